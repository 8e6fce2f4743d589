//! The caret of a field, which joins the letter beside it: `|48` is read as 4.8, and `7|` as 1.

use std::ops::Range;

use image::{Rgb, RgbImage};

use crate::geometry::Rect;
use crate::ink::Ink;
use crate::picture;

const MIN_LETTER_HEIGHT: i32 = 6;
const MAX_WIDTH: usize = 2;
/// Empty columns between it and its letter. The bar in `A | B` has more.
const MAX_GAP: i32 = 1;

/// The picture without the caret, if `line` has one at either end.
pub fn erased(picture: &RgbImage, line: Rect) -> Option<RgbImage> {
    let ink = Ink::of(picture, line);
    let marks: Vec<Rect> = ink.marks_between(line.x, line.right()).collect();
    let (first, rest) = marks.split_first()?;
    let is_taller_by = |margin: i32| rest.iter().all(|mark| mark.h + margin <= first.h);
    // Its round corners make an edge wider.
    let is_edge_of_field =
        first.w as usize <= MAX_WIDTH && is_taller_by(2) || 4 * first.w <= first.h && is_taller_by(6);
    let caret = is_edge_of_field.then(|| find(&ink, rest)).flatten().or_else(|| find(&ink, &marks))?;
    let (mut bare, area) = (picture.clone(), caret.grown(0, 1).clipped(picture::bounds(picture)));
    let cover = RgbImage::from_pixel(area.w as u32, area.h as u32, Rgb(ink.ground));
    image::imageops::replace(&mut bare, &cover, area.x.into(), area.y.into());
    Some(bare)
}

/// A stroke at one end that begins above all letters and ends below their baseline.
fn find(ink: &Ink, marks: &[Rect]) -> Option<Rect> {
    let whole = marks.iter().copied().reduce(Rect::union)?;
    let inked = |x: i32| {
        let mut rows = (whole.y..whole.bottom()).filter(|y| ink.is_solid(x, *y));
        let first = rows.next()?;
        Some(first..rows.next_back().unwrap_or(first) + 1)
    };
    let columns: Vec<(i32, Range<i32>)> = (whole.x..whole.right()).filter_map(|x| Some((x, inked(x)?))).collect();
    let is_stroke =
        |(x, rows): &&(i32, Range<i32>)| rows.len() as i32 + 1 >= whole.h && rows.clone().all(|y| ink.is_solid(*x, y));
    let [leading, trailing] =
        [columns.iter().take_while(is_stroke).count(), columns.iter().rev().take_while(is_stroke).count()];
    let (caret, letters) = match (leading, trailing) {
        (1..=MAX_WIDTH, 0) => columns.split_at(leading),
        (0, 1..=MAX_WIDTH) => {
            let (letters, caret) = columns.split_at(columns.len() - trailing);
            (caret, letters)
        }
        _ => return None,
    };
    let mut bottoms: Vec<i32> = letters.iter().map(|(_, rows)| rows.end).collect();
    bottoms.sort_unstable();
    // Few columns belong to a descender, and some end high.
    let baseline = *bottoms.get(bottoms.len() * 3 / 5)?;
    let [caret, letters] = [caret, letters]
        .map(|part| part.iter().map(|(x, rows)| Rect::from_edges(*x, rows.start, x + 1, rows.end)).reduce(Rect::union));
    let (caret, letters) = caret.zip(letters)?;
    let is_caret = caret.y < letters.y
        && caret.bottom() >= letters.bottom().max(baseline + 2)
        && letters.h >= MIN_LETTER_HEIGHT.max(caret.h / 2)
        && caret.gap_x(letters) <= MAX_GAP;
    is_caret.then_some(caret)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::painted;

    #[test]
    fn only_a_stroke_that_reaches_beyond_its_letters_on_both_sides_is_erased() {
        let line = Rect::new(10, 2, 40, 20);
        let digits = [Rect::new(21, 7, 6, 10), Rect::new(29, 7, 6, 10)];
        let with = |stroke: &[Rect]| {
            painted((60, 24), [255; 3], &Vec::from_iter(digits.iter().chain(stroke).map(|own| (*own, [0; 3]))))
        };
        assert_eq!(erased(&with(&[Rect::new(20, 4, 1, 16)]), line), Some(with(&[])));
        assert_eq!(erased(&with(&[Rect::new(36, 4, 1, 16)]), line), Some(with(&[])));
        let descender = Rect::new(34, 17, 1, 3);
        assert_eq!(erased(&with(&[descender, Rect::new(36, 4, 1, 16)]), line), Some(with(&[descender])));
        let edge = Rect::new(16, 2, 1, 20);
        assert_eq!(erased(&with(&[edge, Rect::new(36, 4, 1, 16)]), line), Some(with(&[edge])));
        // An l, the stem of a p, and a bar that stands apart.
        for stroke in [Rect::new(19, 4, 1, 13), Rect::new(20, 7, 1, 13), Rect::new(15, 4, 1, 16)] {
            assert_eq!(erased(&with(&[stroke]), line), None);
        }
    }
}
