//! Decimals and powers that are set small. A recogniser runs them into the number, or passes over them.

use image::{Rgb, RgbImage};

use super::{Glyph, OcrError, Recogniser, words};
use crate::geometry::Rect;
use crate::ink::Ink;
use crate::layout::{Flaw, Word};
use crate::picture;

const MIN_NUMBER_HEIGHT: i32 = 9;
const MIN_DIGIT_HEIGHT: i32 = 5;
/// Of the number's height. Small letters are about three quarters.
const MAX_SHARE: f32 = 0.72;
const MIN_CONFIDENCE: f32 = 0.7;

/// Marks after a number that may be small digits.
struct Tail {
    /// The number's last large digit.
    digit: Rect,
    /// The small marks of one row, from the first that looks like a digit.
    marks: Vec<Rect>,
    /// A point or a minus before them.
    lead: Option<Rect>,
    /// What the whole line's reading has for the first of them.
    read_as: Option<char>,
}

/// The words of a line, with each number's small digits read apart from it and put in their place.
pub fn split(
    recogniser: &dyn Recogniser,
    picture: &RgbImage,
    line: Rect,
    glyphs: &[Glyph],
) -> Result<Vec<Word>, OcrError> {
    let mut words = words::split(picture, line, glyphs);
    let is_number = |word: &Word| word.size >= MIN_NUMBER_HEIGHT && word.text.contains(|c: char| c.is_ascii_digit());
    if !words.iter().any(is_number) {
        return Ok(words);
    }
    let recognise = |picture: RgbImage| Ok::<_, OcrError>(recogniser.recognise(&[picture])?.pop().unwrap_or_default());
    let ink = Ink::of(picture, line);
    let (mut rest, mut read, mut unread) = (picture.clone(), Vec::<(Tail, Word)>::new(), Vec::new());
    for tail in tails(&ink, line, glyphs) {
        if read.iter().any(|(other, _)| other.digit == tail.digit) {
            continue;
        }
        let (alone, left) = isolated(picture, &tail.marks, ink.ground);
        let reread = recognise(alone)?;
        let mut digits: Vec<&Glyph> = reread
            .iter()
            .skip_while(|glyph| glyph.char == ' ')
            .take_while(|glyph| glyph.char.is_ascii_digit())
            .collect();
        // A lone tiny digit is hard to read. The whole line's reading stands, unless this one names another character.
        let first_reading =
            tail.read_as.filter(char::is_ascii_digit).map(|char| Glyph { char, x: 0.0, confidence: MIN_CONFIDENCE });
        if let Some(first) = first_reading.as_ref().filter(|_| tail.marks.len() == 1)
            && reread.iter().all(|glyph| {
                glyph.char == first.char
                    || glyph.confidence < MIN_CONFIDENCE
                    || !glyph.char.is_alphanumeric() && glyph.char != '°'
            })
        {
            digits = vec![first];
        }
        let confidence = digits.iter().map(|glyph| glyph.confidence).fold(1.0, f32::min);
        if digits.is_empty() || confidence < MIN_CONFIDENCE {
            let is_doubtful =
                tail.read_as.map_or(!digits.is_empty() || reread.is_empty(), |char| char.is_ascii_digit());
            unread.extend(is_doubtful.then_some(tail.digit));
            continue;
        }
        let end = digits.last().map_or(0, |last| left + last.x as i32).max(tail.marks[0].x);
        let own = tail.marks.iter().take(digits.len()).filter(|mark| mark.x <= end + mark.w).chain(&tail.lead);
        let rect = own.clone().copied().fold(tail.marks[0], Rect::union);
        own.for_each(|mark| fill(&mut rest, mark.grown(1, 1), ink.ground));
        let text = digits.iter().map(|glyph| glyph.char).collect();
        read.push((tail, Word { text, rect, min_confidence: confidence, ..Word::default() }));
    }
    if !read.is_empty() {
        words = words::split(&rest, line, &recognise(picture::crop(&rest, line))?);
    }
    for (tail, small) in &read {
        if attach(&mut words, tail, small).is_none() {
            words.iter_mut().for_each(|word| word.flaw = Some(Flaw::SmallDigits));
        }
    }
    unread.retain(|digit| !read.iter().any(|(tail, _)| tail.digit == *digit));
    for word in words.iter_mut().filter(|word| unread.iter().any(|digit| word.rect.overlaps(*digit))) {
        word.flaw = Some(Flaw::SmallDigits);
    }
    Ok(words)
}

fn tails(ink: &Ink, line: Rect, glyphs: &[Glyph]) -> Vec<Tail> {
    let glyph_at = |mark: Rect| {
        let off = |glyph: &&Glyph| (line.x + glyph.x as i32 - mark.centre().x).abs();
        glyphs.iter().filter(|glyph| glyph.char != ' ' && off(glyph) <= mark.w / 2 + line.h / 8).min_by_key(off)
    };
    let is_digit = |mark: Rect| glyph_at(mark).is_some_and(|glyph| glyph.char.is_ascii_digit());
    let has_degree_near = |mark: Rect, reach: i32| {
        glyphs.iter().any(|glyph| {
            "°º℃℉".contains(glyph.char) && (line.x + glyph.x as i32 - mark.centre().x).abs() <= reach / 2 + 1
        })
    };
    let marks = ink.solid_marks();
    let tallest = marks.iter().filter(|mark| is_digit(**mark)).map(|mark| mark.h).max().unwrap_or(0);
    let mut tails = Vec::new();
    for &digit in
        marks.iter().filter(|mark| mark.h >= MIN_NUMBER_HEIGHT && 5 * mark.h >= 4 * tallest && is_digit(**mark))
    {
        let small = small_marks_after(digit, &marks);
        let is_point = |mark: &Rect| 5 * mark.h <= digit.h + 2;
        let is_degree = |mark: &Rect| mark.bottom() <= digit.centre().y + 1 && 5 * mark.h < 6 * mark.w;
        for &first in small.iter().filter(|mark| is_like_digit(ink, **mark, digit)) {
            let before = || small.iter().filter(|mark| mark.right() <= first.x + 1);
            let read_as = glyph_at(first).map(|glyph| glyph.char);
            let is_small_letter = read_as.is_some_and(char::is_alphabetic)
                && 10 * first.h >= 6 * digit.h
                && first.bottom() >= digit.bottom() - 1;
            let is_degree_sign = has_degree_near(first, digit.h) && (first.h < 8 || 10 * first.h < 13 * first.w);
            let is_in_percent =
                small.iter().any(|mark| mark.gap_x(first) < 0 && mark.shares_row(first) && mark.h > first.h);
            let is_time = before().filter(|mark| is_point(mark)).count() > 1;
            let is_comma = read_as == Some(',') && first.bottom() > digit.bottom();
            if is_small_letter
                || is_comma
                || is_degree_sign && !small.iter().any(|mark| *mark != first && mark.gap_x(first) < 0)
                || is_time
                || is_in_percent
                || !before().all(|mark| is_point(mark) || is_degree(mark))
            {
                continue;
            }
            tails.push(Tail {
                digit,
                marks: small.iter().copied().filter(|mark| mark.x >= first.x && mark.shares_row(first)).collect(),
                lead: before().copied().find(is_point),
                read_as,
            });
        }
    }
    tails
}

/// Up to the next large mark or wide gap. The rings of a % stand above and below its stroke, and are not among them.
fn small_marks_after(digit: Rect, marks: &[Rect]) -> Vec<Rect> {
    let is_large = |mark: &&Rect| mark.h as f32 > MAX_SHARE * digit.h as f32;
    let band = digit.grown(0, digit.h / 3);
    let after = || marks.iter().filter(|mark| mark.centre().x > digit.right() && mark.gap_y(band) < 0);
    let end = after().filter(is_large).map(|mark| mark.x).min().unwrap_or(i32::MAX);
    let (mut small, mut reached) = (Vec::new(), digit.right());
    for mark in after().filter(|mark| mark.right() <= end) {
        if 20 * (mark.x - reached) > 11 * digit.h {
            break;
        }
        reached = reached.max(mark.right());
        small.push(*mark);
    }
    small
}

/// Taller than a degree sign, and no plain stroke as a quotation mark or the l of litres is.
fn is_like_digit(ink: &Ink, mark: Rect, number: Rect) -> bool {
    let pixels = (mark.y..mark.bottom()).flat_map(|y| (mark.x..mark.right()).map(move |x| (x, y)));
    let solid = pixels.filter(|(x, y)| ink.is_solid(*x, *y)).count() as i64;
    mark.h >= MIN_DIGIT_HEIGHT.max(number.h / 4)
        && (11 * mark.w..=45 * mark.w).contains(&(10 * mark.h))
        && 100 * solid <= 85 * mark.area()
}

/// The marks alone on their ground, and the column at which that picture begins.
fn isolated(picture: &RgbImage, marks: &[Rect], ground: [u8; 3]) -> (RgbImage, i32) {
    let all = marks.iter().copied().reduce(Rect::union).unwrap_or_default();
    let view = all.grown(all.h / 2 + 1, all.h / 3 + 1);
    let mut alone = RgbImage::from_pixel(view.w as u32, view.h as u32, Rgb(ground));
    for part in marks.iter().map(|mark| mark.grown(1, 1).clipped(picture::bounds(picture))) {
        let (x, y) = (part.x - view.x, part.y - view.y);
        image::imageops::replace(&mut alone, &picture::crop(picture, part), x.into(), y.into());
    }
    (alone, view.x)
}

fn fill(picture: &mut RgbImage, area: Rect, color: [u8; 3]) {
    let patch = RgbImage::from_pixel(area.w as u32, area.h as u32, Rgb(color));
    image::imageops::replace(picture, &patch, area.x.into(), area.y.into());
}

/// Puts the small digits after their number: as a power of a raised ten that has a unit, else as decimals.
fn attach(words: &mut [Word], tail: &Tail, small: &Word) -> Option<()> {
    let index = words.iter().position(|word| word.rect.contains(tail.digit.centre()))?;
    let next = words.get(index + 1).map_or(String::new(), |word| word.text.clone());
    let word = &mut words[index];
    let end = word.text.rfind(|c: char| c.is_ascii_digit())? + 1;
    let (number, unit) = word.text.split_at(end);
    let is_raised = small.rect.bottom() < tail.digit.bottom() - tail.digit.h / 5;
    let is_minus = tail.lead.is_some_and(|lead| 2 * lead.w >= 3 * lead.h && lead.bottom() + 1 < tail.marks[0].bottom());
    let is_ten = number.strip_suffix("10").is_some_and(|rest| rest.is_empty() || rest.ends_with(['x', '×', '·']));
    let has_prefixed_unit = [unit, &next].concat().starts_with(char::is_alphabetic);
    let joint = match number {
        _ if is_raised && is_minus => "^-",
        _ if is_raised && is_ten && tail.lead.is_none() && (has_prefixed_unit || number.len() > 2) => "^",
        _ if number.contains(':') => ":",
        _ if number.contains(['.', ',']) && tail.lead.is_none() => "",
        _ => ".",
    };
    word.text = format!("{number}{joint}{}{}", small.text, unit.trim_start_matches(['.', ',']));
    (word.rect, word.min_confidence) = (word.rect.union(small.rect), word.min_confidence.min(small.min_confidence));
    Some(())
}
