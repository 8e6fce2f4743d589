//! From a line's glyphs to words with exact boxes, by the ink on the screen.

use image::RgbImage;

use super::{Glyph, legibility, marks};
use crate::geometry::Rect;
use crate::ink::{Ink, letter_size};
use crate::layout::{Word, is_angle, is_pictogram};
use crate::picture;
use crate::text::normalise;

// Gaps, in letter heights.
/// Wider than this is a space, even if the recogniser gave none.
const CERTAIN_SPACE: f32 = 0.75;
/// Narrower than this is none inside a number, even if the recogniser gave one.
const CERTAINLY_NO_SPACE: f32 = 0.3;
/// Two letters whose middles are further apart have something between them that is no letter, such as a check box.
const MAX_LETTER_PITCH: f32 = 2.2;
/// Wider than this parts an arrow from its label. A bracket, as in `<none>`, stands closer.
const BESIDE_ARROW: f32 = 0.4;

/// How much of the picture around a line [`split`] wants to see.
pub fn surroundings(line: Rect) -> Rect {
    line.grown(line.h, 1)
}

/// The line's box without spare height. In a box that is much too tall, a 7 is read as a 1.
pub fn tightened(picture: &RgbImage, line: Rect) -> Rect {
    let ink = Ink::of(picture, line);
    let Some(own) = ink.marks_between(line.x, line.right()).reduce(Rect::union).filter(|own| own.h >= 6) else {
        return line;
    };
    let room = if 2 * own.h < line.h { own.grown(0, own.h / 3) } else { line };
    // The tail of a g from the line above is read as an accent.
    let is_intruded = |y: &i32| (own.x..own.right()).any(|x| ink.is_solid(x, *y));
    let top = (room.y.max(0)..own.y - 1).rev().find(is_intruded).map_or(room.y, |y| y + 1);
    Rect::from_edges(line.x, top, line.right(), room.bottom()).intersection(line).unwrap_or(line)
}

/// The pixels of a line, without the short underline that marks a shortcut's letter. With it, a T is read as an I.
pub fn for_recognition(picture: &RgbImage, line: Rect) -> RgbImage {
    let (ink, mut pixels) = (Ink::of(picture, line), picture::crop(picture, line));
    let marks: Vec<Rect> = ink.marks_between(line.x, line.right()).collect();
    let size = letter_size(&marks).unwrap_or(0);
    let is_underline = |mark: &&Rect| {
        let is_under = |letter: &Rect| {
            2 * letter.h > size && letter.gap_x(**mark) < 0 && (0..=3).contains(&(mark.y - letter.bottom()))
        };
        mark.h <= 1 + size / 12 && (3 * mark.h..=3 * size / 2).contains(&mark.w) && marks.iter().any(is_under)
    };
    if let [underline] = marks.iter().filter(is_underline).collect::<Vec<_>>()[..]
        && marks.len() >= 4
    {
        let cover = RgbImage::from_pixel(underline.w as u32 + 2, underline.h as u32 + 1, image::Rgb(ink.ground));
        image::imageops::replace(&mut pixels, &cover, (underline.x - 1 - line.x).into(), (underline.y - line.y).into());
    }
    pixels
}

/// `picture` shows the line's surroundings, and `line` is its box in there.
pub fn split(picture: &RgbImage, line: Rect, glyphs: &[Glyph]) -> Vec<Word> {
    let ink = Ink::of(picture, line);
    let marks: Vec<Rect> = ink.marks_between(line.x, line.right()).collect();
    let size = letter_size(&marks).unwrap_or(line.h * 2 / 3).max(line.h / 3).max(1);
    let gaps = ink.gaps();

    let mut words = Vec::new();
    let mut letters: Vec<Glyph> = Vec::new();
    let (mut left, mut spaced) = (line.x, false);
    let mut glyphs: Vec<Glyph> = glyphs.iter().map(|glyph| Glyph { x: glyph.x + line.x as f32, ..*glyph }).collect();
    restore_arrow(&mut glyphs, &marks, size);
    for glyph in glyphs {
        if glyph.char.is_whitespace() {
            spaced = true;
            continue;
        }
        spaced |= is_pictogram(glyph.char) || letters.last().is_some_and(|last| is_pictogram(last.char));
        if let Some(cut) = letters.last().and_then(|last| cut_between(*last, glyph, spaced, &gaps, size)) {
            words.push(word(&ink, line, size, &std::mem::take(&mut letters), left, cut));
            left = cut;
        }
        letters.push(glyph);
        spaced = false;
    }
    if !letters.is_empty() {
        words.push(word(&ink, line, size, &letters, left, line.right()));
    }
    marks::restore(&mut words, &ink, picture::bounds(picture), size);
    legibility::flag(&mut words, &ink, line);
    for word in &mut words {
        word.color = crate::color::of_text(&picture::crop(picture, word.rect.grown(2, 2)));
    }
    words
}

/// A drop-down's arrow is read as a V, which is never so flat.
fn restore_arrow(glyphs: &mut [Glyph], marks: &[Rect], size: i32) {
    let ([.., before, last], [.., letter, mark]) = (glyphs, marks) else { return };
    let is_flat = 2 * mark.w >= 3 * mark.h && 5 * mark.h < 4 * size;
    let is_its_own = before.x < mark.x as f32 && last.x > letter.right() as f32;
    if "Vvν".contains(last.char)
        && is_flat
        && is_its_own
        && letter.gap_x(*mark) as f32 >= CERTAINLY_NO_SPACE * size as f32
    {
        last.char = '▾';
    }
}

/// The column at which a new word starts between the two glyphs, if one does.
fn cut_between(last: Glyph, next: Glyph, spaced: bool, gaps: &[(i32, i32)], size: i32) -> Option<i32> {
    let middle = |gap: &(i32, i32)| (gap.0 + gap.1) / 2;
    let are_letters = (last.char.is_ascii_alphabetic() || last.char == ':') && next.char.is_ascii_uppercase();
    let spaced = spaced || are_letters && next.x - last.x > MAX_LETTER_PITCH * size as f32;
    let between = gaps.iter().filter(|gap| (last.x..next.x).contains(&(middle(gap) as f32)));
    let Some(widest) = between.max_by_key(|gap| gap.1 - gap.0) else {
        return spaced.then_some((last.x + next.x) as i32 / 2);
    };
    let width = (widest.1 - widest.0) as f32 / size as f32;
    let is_numeric = |glyph: Glyph| glyph.char.is_ascii_digit() || "-.,:".contains(glyph.char);
    let is_space = match (is_numeric(last) && is_numeric(next), spaced) {
        (true, true) => width >= CERTAINLY_NO_SPACE,
        // Tabular and seven-segment digits leave much room around a 1.
        (true, false) => width >= 1.5 * CERTAIN_SPACE,
        (false, false) if is_angle(last.char) || is_angle(next.char) => width >= BESIDE_ARROW,
        (false, _) => spaced || width >= CERTAIN_SPACE,
    };
    is_space.then(|| middle(widest))
}

fn word(ink: &Ink, line: Rect, size: i32, letters: &[Glyph], left: i32, right: i32) -> Word {
    let (first, last) = (letters[0].x as i32, letters[letters.len() - 1].x as i32);
    // Ink further from the glyphs than a letter is wide is an icon that the recogniser passed over.
    let span =
        Rect::from_edges(left.max(first - size * 3 / 4), line.y, right.min(last + size * 3 / 4 + 1), line.bottom());
    let inked = ink.marks.iter().filter(|mark| span.contains(mark.centre()) || 2 * -mark.gap_x(span) > span.w);
    let rect = inked
        .copied()
        .reduce(Rect::union)
        .and_then(|rect| rect.intersection(Rect::from_edges(left, line.y, right, line.bottom())));
    let text = normalise(&letters.iter().map(|glyph| glyph.char).collect::<String>()).replace(char::is_whitespace, "");
    let confidences = || letters.iter().map(|glyph| glyph.confidence);
    Word {
        // The dictionary's ideographs for ten, one and two are a plus, a minus and an equals sign when they stand alone.
        text: match text.as_str() {
            "十" => "+".into(),
            "一" => "-".into(),
            "二" => "=".into(),
            _ => text,
        },
        rect: rect.unwrap_or(Rect { w: span.w.max(1), ..span }),
        size,
        confidence: confidences().sum::<f32>() / letters.len() as f32,
        min_confidence: confidences().fold(1.0, f32::min),
        ..Word::default()
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::layout::Flaw;

    /// Each character is drawn as its box, in a line of letters that are 12 pixels high and stand on row 18.
    /// A NUL is drawn, and not read.
    fn words(characters: &[(char, [u32; 4])]) -> Vec<String> {
        let mut picture = RgbImage::new(100, 24);
        for (_, [x, y, w, h]) in characters {
            let mark = RgbImage::from_pixel(*w, *h, Rgb([255; 3]));
            image::imageops::replace(&mut picture, &mark, (*x).into(), (*y).into());
        }
        let glyph =
            |(char, [x, _, w, _]): &(char, [u32; 4])| Glyph { char: *char, x: (x + w / 2) as f32, confidence: 1.0 };
        let glyphs: Vec<Glyph> = characters.iter().filter(|(char, _)| *char != '\0').map(glyph).collect();
        let show = |word: Word| if word.flaw == Some(Flaw::LostMark) { word.text + "?" } else { word.text };
        split(&picture, picture::bounds(&picture), &glyphs).into_iter().map(show).collect()
    }

    #[test]
    fn an_arrow_is_parted_from_its_label_and_a_bracket_or_a_letter_is_not() {
        let ending = |char, mark| words(&[('M', [10, 6, 8, 12]), ('S', [20, 6, 8, 12]), (char, mark)]);
        assert_eq!(ending('>', [33, 8, 5, 8]), ["MS", ">"]);
        assert_eq!(ending('>', [30, 8, 5, 8]), ["MS>"]);
        assert_eq!(ending('V', [33, 9, 14, 7]), ["MS", "▾"]);
        assert_eq!(ending('V', [33, 6, 18, 12]), ["MSV"]);
        assert_eq!(ending('v', [33, 9, 9, 9]), ["MSv"]);
    }

    #[test]
    fn a_check_box_between_two_labels_parts_them() {
        let (first, mark, second) = (('A', [10, 6, 8, 12]), ('\0', [23, 6, 12, 12]), ('B', [39, 6, 8, 12]));
        assert_eq!(words(&[first, mark, second]), ["A", "B"]);
    }

    #[test]
    fn an_ellipsis_whose_dots_run_together_is_restored_and_an_underscore_is_none() {
        let read = |has_unread_letter: bool, seam: u8| {
            let x = if has_unread_letter { 38 } else { 20 };
            let mut marks = vec![(Rect::new(10, 6, 8, 12), [255; 3]), (Rect::new(x, 16, 8, 2), [255; 3])];
            marks.extend([2, 5].map(|along| (Rect::new(x + along, 16, 1, 2), [seam; 3])));
            marks.extend(has_unread_letter.then_some((Rect::new(30, 6, 6, 12), [255; 3])));
            let picture = crate::testing::painted((100, 24), [0; 3], &marks);
            split(&picture, Rect::new(0, 0, 24, 24), &[Glyph { char: 'A', x: 14.0, confidence: 1.0 }]).remove(0).text
        };
        assert_eq!([read(false, 150), read(true, 150), read(false, 255)], ["A...", "A...", "A"]);
    }

    #[test]
    fn the_bar_under_an_angle_is_restored() {
        let (angle, digit) = (('>', [10, 8, 8, 6]), ('5', [30, 6, 8, 12]));
        assert_eq!(words(&[angle, digit]), [">", "5"]);
        assert_eq!(words(&[angle, ('\0', [10, 16, 8, 2]), digit]), ["≥", "5"]);
    }

    #[test]
    fn a_minus_that_is_not_read_is_restored_or_doubted() {
        let (digit, minus) = (('5', [30, 6, 8, 12]), ('\0', [22, 12, 6, 1]));
        let (frame, icon) = (('\0', [21, 0, 1, 24]), ('\0', [12, 6, 10, 12]));
        assert_eq!(words(&[minus, digit]), ["-5"]);
        for neighbour in [frame, icon] {
            assert_eq!(words(&[neighbour, digit]), ["5"]);
            assert_eq!(words(&[neighbour, minus, digit]), ["5?"]);
        }
    }

    #[test]
    fn a_low_hyphen_is_no_lost_point() {
        let between = |char, mark| words(&[('4', [10, 6, 8, 12]), (char, mark), ('5', [27, 6, 8, 12])]);
        assert_eq!(between('-', [19, 13, 6, 2]), ["4-5"]);
        assert_eq!(between('-', [21, 16, 2, 2]), ["4-5?"]);
        assert_eq!(between('\0', [19, 13, 6, 2]), ["45?"]);
        assert_eq!(between('\0', [21, 16, 2, 2]), ["45?"]);
    }
}
