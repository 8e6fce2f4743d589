//! Short texts one above the other, such as the tags of a table, which a detector takes for one line.

use image::RgbImage;

use super::{OcrError, Recogniser, words};
use crate::geometry::Rect;
use crate::ink::Ink;
use crate::layout::Word;
use crate::picture;

const MIN_ROW_HEIGHT: usize = 7;
const MIN_ROW_GAP: i32 = 3;

/// The words of each row, if empty rows part the `line` into several of one height.
pub fn read(recogniser: &dyn Recogniser, picture: &RgbImage, line: Rect) -> Result<Option<Vec<Word>>, OcrError> {
    if line.w >= 2 * line.h {
        return Ok(None);
    }
    let ink = Ink::of(picture, line);
    let is_inked = |y: &i32| (line.x..line.right()).any(|x| ink.is_solid(x, *y));
    let inked: Vec<i32> = (line.y..line.bottom()).filter(is_inked).collect();
    let rows: Vec<&[i32]> =
        inked.chunk_by(|a, b| b - a <= MIN_ROW_GAP).filter(|row| row.len() >= MIN_ROW_HEIGHT).collect();
    let tallest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    if rows.len() < 2 || rows.iter().any(|row| 3 * row.len() < 2 * tallest) {
        return Ok(None);
    }
    let mut found = Vec::new();
    for row in rows {
        let band = Rect::new(0, row[0], picture.width() as i32, row.len() as i32)
            .grown(0, MIN_ROW_GAP)
            .clipped(picture::bounds(picture));
        let (own, inside) = (picture::crop(picture, band), Rect::new(line.x, 0, line.w, band.h));
        let glyphs = recogniser.recognise(&[picture::crop(&own, inside)])?.pop().unwrap_or_default();
        found.extend(
            words::split(&own, inside, &glyphs)
                .into_iter()
                .map(|word| Word { rect: word.rect.moved(0, band.y), ..word }),
        );
    }
    Ok(Some(found))
}
