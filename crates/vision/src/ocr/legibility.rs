//! What makes a text illegible to a person although a recogniser reads it with confidence.

use crate::geometry::Rect;
use crate::ink::Ink;
use crate::layout::{Flaw, Word};

/// In grey levels. Greyed-out text has at least twice as much.
const MIN_CONTRAST: u8 = 22;

/// `line` is the box of the `words` in the picture of the `ink`.
pub fn flag(words: &mut [Word], ink: &Ink, line: Rect) {
    if ink.contrast < MIN_CONTRAST {
        words.iter_mut().for_each(|word| word.flaw = Some(Flaw::Faint));
        return;
    }
    // A line through several words need not pass through the middle of each.
    let all = words.iter().map(|word| word.rect).reduce(Rect::union).filter(|_| words.len() > 1);
    let is_all_struck = all.is_some_and(|all| words.iter().any(can_be_struck) && is_struck(ink, all, words[0].size));
    let boxes = unread_boxes(words, ink, line);
    for word in words {
        if is_all_struck || can_be_struck(word) && is_struck(ink, word.rect, word.size) {
            word.flaw = Some(Flaw::StruckOut);
        } else if lacks_glyphs(word, &boxes) {
            word.flaw = Some(Flaw::MissingGlyphs);
        }
    }
}

/// Scripts such as Arabic and Devanagari join their letters by a line.
fn can_be_struck(word: &Word) -> bool {
    word.text.chars().filter(|c| c.is_alphanumeric() && *c < '\u{530}').count() >= 2
}

/// Whether a thin straight line, level or slanted, runs through all of `text`.
fn is_struck(ink: &Ink, text: Rect, size: i32) -> bool {
    let size = size.clamp(1, text.h.max(1));
    let (left, right) = (text.x + size / 4, text.right() - size / 4 - 1);
    if 4 * (right - left) < 3 * size.max(8) {
        return false;
    }
    let half_rows = || 2 * (text.y - 2)..2 * (text.bottom() + 1);
    half_rows().flat_map(|from| half_rows().map(move |to| (from, to))).any(|(from, to)| {
        let row = |x: i32| (from * (right - x) + to * (x - left)) / (2 * (right - left));
        // A thin line may be shared between two rows.
        let is_as_strong = |percent: u32| {
            (left..=right).all(|x| {
                let (upper, lower) = (u32::from(ink.at(x, row(x))), u32::from(ink.at(x, row(x) + 1)));
                100 * (upper + lower) >= percent * u32::from(ink.contrast)
                    && upper.max(lower) > u32::from(ink.contrast) / 3
            })
        };
        if !is_as_strong(45) {
            return false;
        }
        // Between the letters there is only the line, and unlike an underline it has letters on both sides.
        let (reach, is_inked) = ((size / 12).max(1), |x: i32, y: i32| ink.at(x, y) > ink.contrast / 3);
        let (mut above, mut below, mut gaps, mut was_bare) = (0, 0, 0, true);
        for x in left..=right {
            let over = (text.y..row(x) - reach).filter(|y| is_inked(x, *y)).count();
            let under = (row(x) + reach + 2..text.bottom()).filter(|y| is_inked(x, *y)).count();
            let is_bare = over + under == 0;
            (above, below, gaps) = (above + over, below + under, gaps + i32::from(is_bare && !was_bare));
            was_bare = is_bare;
        }
        // The bars of a few letters can line up by chance.
        let is_long =
            right - left >= if from == to { 3 } else { 4 } * size && gaps >= 2 && (size > 10 || is_as_strong(75));
        6 * above.min(below) >= (above + below).max(1)
            && gaps >= ((right - left) / (4 * size)).max(1)
            && (is_long
                || from == to && is_as_strong(85)
                || overhangs(ink, [text.x, text.x + 1, text.right() - 2, text.right() - 1], text, row))
    })
}

/// Whether the line is all that there is at either end. Two letters whose bars touch end in their stems.
fn overhangs(ink: &Ink, ends: [i32; 4], text: Rect, row: impl Fn(i32) -> i32) -> bool {
    ends.into_iter().all(|x| {
        let on_line = row(x) - text.h / 16..=row(x) + 1 + text.h / 16;
        let mut inked = (text.y..text.bottom()).filter(|y| ink.at(x, *y) > ink.contrast / 3).peekable();
        inked.peek().is_some() && inked.all(|y| on_line.contains(&y))
    })
}

/// The hollow rectangles of a letter's size that are in no word, or that a word has no letter for.
fn unread_boxes(words: &[Word], ink: &Ink, line: Rect) -> Vec<Rect> {
    let is_read = |mark: &Rect| {
        words.iter().any(|word| {
            let marks = ink.marks_between(word.rect.x, word.rect.right()).filter(|other| 2 * other.h > word.size);
            word.rect.contains(mark.centre())
                && word.text.contains(char::is_alphanumeric)
                && marks.count() <= word.text.chars().filter(|c| !".,:-".contains(*c)).count()
        })
    };
    let is_box = |mark: &Rect| {
        let is_sized = mark.h >= 7 && mark.h <= line.h && (3 * mark.h..=11 * mark.h).contains(&(10 * mark.w));
        let is_inked = |x: i32, y: i32| ink.at(x, y) > ink.contrast / 4;
        let (right, bottom) = (mark.right() - 1, mark.bottom() - 1);
        let has_rim = (mark.x + 1..right).all(|x| is_inked(x, mark.y) && is_inked(x, bottom))
            && (mark.y + 1..bottom).all(|y| is_inked(mark.x, y) && is_inked(right, y));
        let inside = (mark.y..bottom).flat_map(|y| (mark.x..right).map(move |x| (x, y)));
        is_sized && has_rim && 4 * inside.filter(|(x, y)| ink.is_solid(*x, *y)).count() as i64 <= 3 * mark.area()
    };
    ink.marks.iter().copied().filter(|mark| is_box(mark) && !is_read(mark)).collect()
}

/// One square at a distance is a check box. A missing glyph is narrower, is in the word, or has company.
fn lacks_glyphs(word: &Word, boxes: &[Rect]) -> bool {
    boxes.iter().any(|own| {
        let (gap, size) = (own.gap_x(word.rect), word.size);
        let has_company = boxes.iter().any(|other| other != own && 2 * other.gap_x(*own) <= size);
        let is_letter_high = (6 * size..=14 * size).contains(&(10 * own.h));
        is_letter_high && (4 * gap < size || gap <= size && (has_company || 5 * own.w <= 4 * own.h))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::painted;

    /// Of a word of four stems, with the `extra` boxes in the same ink.
    fn flaw(level: u8, extra: &[Rect]) -> Option<Flaw> {
        let stems = [40, 52, 64, 76].map(|x| Rect::new(x, 8, 4, 16));
        let boxes: Vec<_> = stems.iter().chain(extra).map(|rect| (*rect, [level; 3])).collect();
        let line = Rect::new(0, 0, 120, 32);
        let mut words = [Word { text: "Ill1".into(), rect: Rect::new(38, 8, 44, 19), size: 16, ..Word::default() }];
        flag(&mut words, &Ink::of(&painted((120, 32), [20; 3], &boxes), line), line);
        words[0].flaw
    }

    fn hollow(x: i32, w: i32) -> [Rect; 4] {
        [Rect::new(x, 8, w, 1), Rect::new(x, 23, w, 1), Rect::new(x, 8, 1, 16), Rect::new(x + w - 1, 8, 1, 16)]
    }

    #[test]
    fn greyed_underlined_and_ticked_texts_are_legible_and_their_likes_are_not() {
        assert_eq!(flaw(70, &[]), None);
        assert_eq!(flaw(32, &[]), Some(Flaw::Faint));
        assert_eq!(flaw(230, &[Rect::new(38, 25, 44, 2)]), None);
        assert_eq!(flaw(230, &[Rect::new(38, 16, 44, 1)]), Some(Flaw::StruckOut));
        assert_eq!(flaw(230, &hollow(14, 16)), None);
        assert_eq!(flaw(230, &hollow(22, 9)), Some(Flaw::MissingGlyphs));
    }
}
