//! Signs, points, degrees, trend arrows and ellipses. They are a few pixels that recognisers skip, so the ink decides.

use crate::geometry::Rect;
use crate::ink::Ink;
use crate::layout::{Flaw, Word};

/// A dash this close before a digit is its sign, in heights of the digit.
const SIGN_REACH: f32 = 0.7;

/// `bounds` are those of the ink's picture, and `size` is the line's letter height.
pub fn restore(words: &mut Vec<Word>, ink: &Ink, bounds: Rect, size: i32) {
    restore_signs(words, ink, bounds);
    doubt_stray_sign(words, ink);
    words.iter_mut().for_each(|word| drop_invented_point(word, ink));
    doubt_lost_points(words, ink, size);
    restore_triangles(words, ink, size);
    restore_degrees(words, ink);
    words.iter_mut().for_each(|word| restore_or_equal(word, ink));
    words.iter_mut().for_each(|word| restore_litres(word, ink));
    drop_rule(words, ink, bounds);
    if let Some(last) = words.last_mut() {
        restore_ellipsis(last, ink, bounds);
        drop_caret(last, ink, size);
    }
}

/// Detectors cut a leading minus off, and recognisers skip it. Losing it would pass -22 as 22.
fn restore_signs(words: &mut [Word], ink: &Ink, bounds: Rect) {
    for index in 0..words.len() {
        let taken = index.checked_sub(1).map_or(0, |before| words[before].rect.right());
        let word = &mut words[index];
        if !word.text.starts_with(|c: char| c.is_ascii_digit()) {
            continue;
        }
        let Some(digit) = first_digit(ink, word) else { continue };
        // A seven-segment 1 stands at the right of its cell.
        let reach = if 5 * digit.w < digit.h { 1.3 * SIGN_REACH } else { SIGN_REACH };
        let is_sign = |mark: &&Rect| {
            let is_dash =
                mark.w > mark.h && 3 * mark.h <= digit.h + 1 && 5 * mark.w >= digit.h && mark.w <= digit.h + 2;
            let is_level = (digit.y + digit.h / 4..=digit.bottom() - digit.h / 5).contains(&mark.centre().y);
            let is_close = mark.x < digit.x && mark.gap_x(digit) as f32 <= reach * digit.h as f32;
            is_dash && is_level && is_close && mark.x >= taken && mark.x > bounds.x
        };
        if let Some(sign) = ink.marks.iter().find(is_sign) {
            word.text.insert(0, '-');
            word.rect = word.rect.union(*sign);
        } else if follows_dash(ink, taken, digit) {
            word.flaw = Some(Flaw::LostMark);
        }
    }
}

/// The last ray of a sun before a temperature is read as its minus. It is nearer to the drawing than to the digit.
fn doubt_stray_sign(words: &mut [Word], ink: &Ink) {
    let is_negative =
        |word: &&mut Word| word.text.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let Some(word) = words.first_mut().filter(is_negative) else { return };
    let Some(digit) = first_digit(ink, word) else { return };
    let before: Vec<Rect> = ink.marks_between(digit.x - 2 * digit.h, digit.x).collect();
    let Some(dash) = before.iter().max_by_key(|mark| mark.right()) else { return };
    let gap = dash.gap_x(digit);
    if 3 * gap >= digit.h && before.iter().any(|mark| mark != dash && mark.gap_x(*dash) < gap) {
        word.flaw = Some(Flaw::LostMark);
    }
}

/// The segments of a display's digit do not touch, and each is at most half as high as the digit.
fn first_digit(ink: &Ink, word: &Word) -> Option<Rect> {
    let marks = || ink.marks_between(word.rect.x, word.rect.right());
    let is_segment = |mark: &Rect| 2 * mark.w < mark.h && (word.size / 3..=word.size * 3 / 5).contains(&mark.h);
    let with_segments =
        |mark: Rect| marks().filter(|other| is_segment(other) && other.gap_x(mark) < 0).fold(mark, Rect::union);
    marks().map(|mark| if is_segment(&mark) { with_segments(mark) } else { mark }).find(|mark| 2 * mark.h > word.size)
}

/// Whether the ink between column `left` and a digit may be a minus that has run into an icon or a frame.
fn follows_dash(ink: &Ink, left: i32, digit: Rect) -> bool {
    let level = digit.y + digit.h / 3..digit.bottom() - digit.h / 5;
    let solid_rows = |x: i32| -> Vec<i32> { (digit.y..digit.bottom()).filter(|y| ink.is_solid(x, *y)).collect() };
    let is_stroke = |x: &i32| {
        let rows = solid_rows(*x);
        !rows.is_empty() && 4 * rows.len() as i32 <= digit.h && rows.iter().all(|y| level.contains(y))
    };
    let reach = (digit.x - digit.h / 3 - 2).max(left)..digit.x;
    let Some(end) = reach.rev().find(|x| !solid_rows(*x).is_empty()) else { return false };
    let length = (0..=end).rev().take_while(is_stroke).count() as i32;
    ((digit.h / 5).max(2)..=digit.h + 1).contains(&length)
}

/// A recogniser that passes over a decimal point would pass 4.5 as 45, or as 4.
fn doubt_lost_points(words: &mut [Word], ink: &Ink, size: i32) {
    let (tall, low): (Vec<Rect>, Vec<Rect>) = ink.marks.iter().partition(|mark| 2 * mark.h > size);
    for [left, right] in tall.array_windows().filter(|[left, right]| left.gap_x(*right) <= 3 * size / 2) {
        let is_around = |word: &Word| word.rect.overlaps(left.union(*right));
        let has_hyphen = words.iter().any(|word| is_around(word) && word.text.contains('-'));
        let is_point = |mark: &Rect| {
            let is_between = (left.right()..=right.x).contains(&mark.centre().x);
            let is_hyphen = has_hyphen && mark.w >= 2 * mark.h && mark.bottom() + 1 < left.bottom();
            is_between && !is_hyphen && 2 * mark.w <= size && (mark.bottom() - left.bottom()).abs() <= 1 + size / 4
        };
        let is_read = words.iter().any(|word| is_around(word) && word.text.contains(['.', ',', ':', ';', '!', '?']));
        let numbers =
            words.iter_mut().filter(|word| is_around(word) && word.text.contains(|c: char| c.is_ascii_digit()));
        if low.iter().any(is_point) && !is_read {
            numbers.for_each(|word| word.flaw = Some(Flaw::LostMark));
        }
    }
}

/// The caret of a field is read as a last letter, whenever it blinks on. It reaches above the letters and below them.
fn drop_caret(word: &mut Word, ink: &Ink, size: i32) {
    let Some(typed) = word.text.strip_suffix(['|', 'l', 'I', '1', '!']).filter(|typed| !typed.is_empty()) else {
        return;
    };
    let marks: Vec<Rect> = ink.marks_between(word.rect.x, word.rect.right()).collect();
    let Some((last, letters)) = marks.split_last().filter(|(_, letters)| !letters.is_empty()) else { return };
    let is_taller = |letter: &Rect| letter.y >= last.y && letter.h + 3 <= last.h;
    // The dot of an i, a hyphen and a degree sign end high beside any letter.
    let ends_higher = |letter: &Rect| 5 * letter.h >= 2 * last.h && letter.bottom() + 2 <= last.bottom();
    let is_caret = last.w <= 2 + size / 12 && letters.iter().all(is_taller) && letters.iter().any(ends_higher);
    if is_caret && (word.text.ends_with('|') || letters.len() >= typed.chars().count()) {
        word.text = typed.into();
    }
}

/// The edge of a small unit beside large digits is read as a point.
fn drop_invented_point(word: &mut Word, ink: &Ink) {
    let Some(number) = word.text.strip_suffix('.').filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit())) else {
        return;
    };
    let is_point = |mark: Rect| 3 * mark.h <= word.size && mark.w.abs_diff(mark.h) <= 2;
    if !ink.marks_between(word.rect.x, word.rect.right()).last().is_some_and(is_point) {
        word.text = number.into();
    }
}

/// The ring of `°C` is skipped in small type.
fn restore_degrees(words: &mut [Word], ink: &Ink) {
    for index in 0..words.len() {
        let is_after_number = index > 0 && words[index - 1].text.ends_with(|c: char| c.is_ascii_digit());
        let word = &mut words[index];
        let Some(number) = word.text.strip_suffix(['C', 'F']) else { continue };
        let marks = ink.solid_marks();
        let Some(last) = marks.iter().rposition(|mark| word.rect.contains(mark.centre())).filter(|last| *last > 0)
        else {
            continue;
        };
        let (ring, letter) = (marks[last - 1], marks[last]);
        let is_ring = ring.h >= 3
            && ring.w.abs_diff(ring.h) <= 1 + ring.h as u32 / 4
            && ring.bottom() <= letter.y + letter.h * 2 / 3;
        let is_scale = number.ends_with(|c: char| c.is_ascii_digit()) || number.is_empty() && is_after_number;
        if is_scale && is_ring && 2 * ring.gap_x(letter) <= letter.h {
            word.text.insert(number.len(), '°');
            word.rect = word.rect.union(ring);
        }
    }
}

/// The bar of `≤` and `≥` is skipped.
fn restore_or_equal(word: &mut Word, ink: &Ink) {
    let Some((sign, rest)) = word.text.split_at_checked(1).filter(|(sign, _)| ["<", ">"].contains(sign)) else {
        return;
    };
    let marks = || ink.marks_between(word.rect.x, word.rect.right());
    let Some(own) = marks().next().and_then(|first| marks().filter(|mark| mark.gap_x(first) < 0).reduce(Rect::union))
    else {
        return;
    };
    let is_inked = |x: i32, y: i32| ink.at(x, y) > ink.contrast / 3;
    // Each column of a bare angle ends at another row.
    let ends_low = |x: &i32| (own.bottom() - 2..own.bottom()).any(|y| is_inked(*x, y));
    let tip = if sign == "<" { own.x + 1 } else { own.right() - 2 };
    let is_parted = (own.y..own.bottom() - 1).skip_while(|y| !is_inked(tip, *y)).any(|y| !is_inked(tip, y));
    if own.w >= 5 && own.h >= 6 && is_parted && (own.x + 1..own.right() - 1).all(|x| ends_low(&x)) {
        word.text = format!("{}{rest}", if sign == "<" { '≤' } else { '≥' });
    }
}

/// The `l/` of `l/min` is read as a V, with or without the slash.
fn restore_litres(word: &mut Word, ink: &Ink) {
    let Some(per) = word.text.strip_prefix('V').map(|rest| rest.trim_start_matches('/')) else { return };
    let is_stem = |mark: Rect| 4 * mark.w <= mark.h;
    if ["min", "h", "s", "100km"].contains(&per)
        && ink.marks_between(word.rect.x, word.rect.right()).next().is_some_and(is_stem)
    {
        word.text = format!("l/{per}");
    }
}

/// The frame that runs through a group's title is read as a dash at either end.
fn drop_rule(words: &mut Vec<Word>, ink: &Ink, bounds: Rect) {
    const DASHES: [char; 4] = ['-', '_', '—', '–'];
    let Some(last) = words.last() else { return };
    let beyond = last.rect.right() + last.size / 4..bounds.right();
    let runs_on = |y: i32| beyond.clone().all(|x| ink.at(x, y) > 12);
    if (beyond.len() as i32) < last.size / 3 || !(last.rect.y..last.rect.bottom()).any(runs_on) {
        return;
    }
    let shorten = |word: &mut Word, text: String| {
        let letters = ink.marks_between(word.rect.x, word.rect.right()).filter(|mark| 3 * mark.h > word.size);
        word.rect = letters.reduce(Rect::union).and_then(|own| own.intersection(word.rect)).unwrap_or(word.rect);
        word.text = text;
    };
    // Before a digit, it may be a sign.
    let name = words[0].text.trim_start_matches(DASHES).to_string();
    if name != words[0].text && name.starts_with(char::is_alphabetic) {
        shorten(&mut words[0], name);
    }
    if let Some(last) = words.last_mut().filter(|last| last.text.ends_with(DASHES)) {
        shorten(last, last.text.trim_end_matches(DASHES).into());
    }
    words.pop_if(|last| last.text.is_empty());
}

/// A solid triangle beside a number is its trend. It is skipped, or read as an A or a V.
fn restore_triangles(words: &mut Vec<Word>, ink: &Ink, size: i32) {
    if !words.iter().any(|word| word.text.contains(|c: char| c.is_ascii_digit())) {
        return;
    }
    for &mark in ink.marks.iter().filter(|mark| mark.h >= 6 && 2 * mark.h >= size && 2 * mark.h <= 3 * size) {
        let Some(arrow) = triangle(ink, mark) else { continue };
        let arrow =
            Word { text: arrow.into(), rect: mark, size, confidence: 1.0, min_confidence: 1.0, ..Word::default() };
        match words.iter_mut().find(|word| word.rect.contains(mark.centre())) {
            Some(word) if word.text.chars().count() == 1 && !word.text.starts_with(|c: char| c.is_ascii_digit()) => {
                *word = arrow
            }
            Some(_) => {}
            None => {
                let after = words.iter().position(|word| word.rect.x > mark.x);
                // One further on is read with its own line, and one after a value may be a drop-down's.
                if let Some(index) = after.filter(|index| words[*index].rect.gap_x(mark) <= size) {
                    words.insert(index, arrow);
                }
            }
        }
    }
}

fn triangle(ink: &Ink, mark: Rect) -> Option<&'static str> {
    let follows = |width_at: &dyn Fn(i32) -> i32| {
        (0..mark.h).all(|row| {
            let solid: Vec<i32> = (mark.x..mark.right()).filter(|x| ink.is_solid(*x, mark.y + row)).collect();
            let is_centred = solid.first().zip(solid.last()).is_none_or(|(left, right)| {
                right - left + 1 == solid.len() as i32 && (left + right + 1 - 2 * mark.x - mark.w).abs() <= 3
            });
            let is_soft_edge = (row == 0 || row == mark.h - 1) && solid.len() <= 2;
            is_soft_edge || is_centred && (solid.len() as i32 - width_at(row)).abs() <= 1 + mark.w / 6
        })
    };
    let is_sized = (8 * mark.h..=14 * mark.h).contains(&(10 * mark.w));
    let up = is_sized && follows(&|row| mark.w * (2 * row + 1) / (2 * mark.h));
    if up {
        Some("▲")
    } else {
        (is_sized && follows(&|row| mark.w * (2 * (mark.h - row) - 1) / (2 * mark.h))).then_some("▼")
    }
}

/// A text that is cut short is read with one dot, or none.
fn restore_ellipsis(word: &mut Word, ink: &Ink, bounds: Rect) {
    let is_low = |mark: &Rect| 4 * mark.h <= word.size + 3;
    let near: Vec<Rect> = ink.marks_between(word.rect.x, word.rect.right() + word.size * 3).collect();
    let Some(last) = near.iter().rposition(|mark| !is_low(mark) && mark.centre().x < word.rect.right()) else { return };
    let is_dot = |mark: &&Rect| {
        is_low(mark) && mark.y >= near[last].y + near[last].h / 3 && mark.bottom() <= near[last].bottom() + 1
    };
    let dots: Vec<Rect> = near[last + 1..].iter().take_while(is_dot).copied().collect();
    // In a monospaced font, the third dot is beyond what was cut out with the line.
    if let [first, .., end] = dots[..]
        && (dots.len() == 3 || dots.len() == 2 && 2 * end.x - first.x + end.w > bounds.right())
        && (first.y - end.y).abs() <= 1
        && first.w <= 2 * first.h
    {
        return end_in_ellipsis(word, end);
    }
    // The dots of a monospaced … run together, and a lone letter before it may not have been read.
    let is_next = |before: Rect, mark: Rect, room: i32| before.gap_x(mark) <= room && mark.w <= word.size + 2;
    let (letter, bar) = match near[last + 1..] {
        // The seam between two tabs is taller than a letter.
        [seam, ..] if 2 * seam.h > 3 * word.size => return,
        [letter, bar, ..] if !is_low(&letter) && is_next(near[last], letter, 3 * word.size / 2) => (letter, bar),
        [bar, ..] => (near[last], bar),
        [] => return,
    };
    let is_low_beside = is_low(&bar) && bar.y >= letter.y + letter.h / 3 && bar.bottom() <= letter.bottom() + 1;
    // After such a letter, the picture may end with the first dot.
    let is_ellipsis = letter != near[last] && bar.w >= bar.h.min(2) || is_dotted(ink, bar, bounds);
    if is_low_beside && is_next(letter, bar, word.size / 2) && is_ellipsis {
        end_in_ellipsis(word, bar);
    }
}

fn end_in_ellipsis(word: &mut Word, last_dot: Rect) {
    // One rare character is a check box or an icon, and no label that was cut short.
    if word.text.chars().count() == 1 && !word.text.is_ascii() {
        return;
    }
    word.text = format!("{}...", word.text.trim_end_matches(['.', ',', '_']));
    word.rect = word.rect.union(last_dot);
}

/// Whether a bar has three strong stretches, or two before the picture ends. An underscore has one.
fn is_dotted(ink: &Ink, bar: Rect, bounds: Rect) -> bool {
    let levels: Vec<u8> = (bar.x..bar.right()).map(|x| ink.at(x, bar.centre().y)).collect();
    let strongest = levels.iter().copied().max().unwrap_or(0);
    let dots = levels.split(|level| *level < strongest - strongest / 5).filter(|run| !run.is_empty()).count();
    dots == 3 || dots == 2 && bar.right() >= bounds.right()
}
