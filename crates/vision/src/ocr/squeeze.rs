//! Leaving a picture's empty stretches out, since a detector takes its time by the pixel.

use image::RgbImage;

use crate::geometry::Rect;

/// Of a run of equal rows or columns, so many stay at each end. Only the strokes of huge letters are longer than both.
const KEPT: usize = 32;
/// Compression noise, and fainter than any text that can be read.
const TOLERANCE: u8 = 6;

pub struct Squeezed {
    pub picture: RgbImage,
    /// Where each of its columns and rows was.
    columns: Vec<usize>,
    rows: Vec<usize>,
}

impl Squeezed {
    pub fn of(whole: &RgbImage) -> Self {
        let lines: Vec<&[u8]> = whole.chunks_exact(3 * whole.width().max(1) as usize).collect();
        let is_close =
            |a: &[u8], b: &[u8]| a.iter().zip(b).fold(0, |most, (a, b)| a.abs_diff(*b).max(most)) <= TOLERANCE;
        let rows = kept(lines.len(), |a, b| is_close(lines[a], lines[b]));
        let columns = kept(whole.width() as usize, |a, b| {
            rows.iter().all(|y| is_close(&lines[*y][3 * a..][..3], &lines[*y][3 * b..][..3]))
        });
        let mut bytes = Vec::with_capacity(3 * columns.len() * rows.len());
        for y in &rows {
            for run in columns.chunk_by(|a, b| a + 1 == *b) {
                bytes.extend_from_slice(&lines[*y][3 * run[0]..][..3 * run.len()]);
            }
        }
        Self {
            picture: RgbImage::from_raw(columns.len() as u32, rows.len() as u32, bytes).unwrap_or_default(),
            columns,
            rows,
        }
    }

    /// Where a part of its picture is in the whole one.
    pub fn restored(&self, part: Rect) -> Option<Rect> {
        let part = part.intersection(crate::picture::bounds(&self.picture))?;
        let span =
            |places: &[usize], from: i32, to: i32| (places[from as usize] as i32, places[to as usize - 1] as i32 + 1);
        let ((left, right), (top, bottom)) =
            (span(&self.columns, part.x, part.right()), span(&self.rows, part.y, part.bottom()));
        Some(Rect::new(left, top, right - left, bottom - top))
    }
}

fn kept(count: usize, are_equal: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let (mut kept, mut start) = (Vec::new(), 0);
    while start < count {
        let end = (start + 1..count).find(|next| !are_equal(start, *next)).unwrap_or(count);
        let is_all = end - start == count;
        // Towards the picture's edge there is nothing to keep apart.
        let is_near =
            |place: &usize| (start > 0 || is_all) && *place < start + KEPT || end < count && place + KEPT >= end;
        kept.extend((start..end).filter(is_near));
        start = end;
    }
    kept
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::geometry::Point;

    #[test]
    fn marks_keep_their_margins_and_are_traced_back() {
        let marks = [Rect::new(100, 50, 10, 10), Rect::new(400, 300, 10, 10)];
        let is_marked = |x: u32, y: u32| marks.iter().any(|mark| mark.contains(Point::new(x as i32, y as i32)));
        let squeezed =
            Squeezed::of(&RgbImage::from_fn(640, 400, |x, y| Rgb([if is_marked(x, y) { 19 } else { 10 }; 3])));
        assert_eq!(squeezed.picture.dimensions(), (148, 148));
        assert_eq!([32, 106].map(|at| squeezed.restored(Rect::new(at, at, 10, 10)).unwrap()), marks);
        assert_eq!(Squeezed::of(&RgbImage::new(640, 20)).picture.dimensions(), (32, 20));
    }
}
