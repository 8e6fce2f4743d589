//! A captured picture, kept as tiles so that successive frames share what did not change.

use std::sync::Arc;

use image::RgbImage;

use crate::geometry::Rect;

const TILE_SIDE: i32 = 64;

/// The RGB bytes of a rectangle. A row that repeats the one above is not stored, which saves two thirds of a usual screen.
#[derive(Clone)]
pub struct Tile {
    /// For each row, which of the stored rows it is. Those follow.
    bytes: Arc<[u8]>,
    width: u8,
    height: u8,
}

impl Tile {
    /// `draft` is only working memory.
    fn new<'a>(size: Rect, rows: impl Iterator<Item = &'a [u8]>, draft: &mut Vec<u8>) -> Self {
        let (mut stored, mut above) = (0, None);
        draft.clear();
        draft.resize(size.h as usize, 0);
        for (y, row) in rows.enumerate() {
            if above.replace(row) != Some(row) {
                draft.extend_from_slice(row);
                stored += 1;
            }
            draft[y] = stored - 1;
        }
        Self { bytes: Arc::from(&draft[..]), width: size.w as u8, height: size.h as u8 }
    }

    pub fn row(&self, y: i32) -> &[u8] {
        let length = 3 * usize::from(self.width);
        &self.bytes[usize::from(self.height) + usize::from(self.bytes[y as usize]) * length..][..length]
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height.into()).map(|y| self.row(y))
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
    }
}

#[derive(Clone)]
pub struct Frame {
    bounds: Rect,
    /// Row by row.
    tiles: Arc<[Tile]>,
    has_signal: bool,
}

impl Frame {
    pub fn new(picture: &RgbImage) -> Self {
        Self::following(None, picture, 0)
    }

    /// The black that stands for a time without a picture.
    pub fn without_signal(bounds: Rect) -> Self {
        Self { has_signal: false, ..Self::new(&RgbImage::new(bounds.w as u32, bounds.h as u32)) }
    }

    pub fn has_signal(&self) -> bool {
        self.has_signal
    }

    /// A frame of `picture` that keeps each tile of `previous` from which it differs by no more than `noise`.
    pub fn following(previous: Option<&Frame>, picture: &RgbImage, noise: u8) -> Self {
        let is_same = |(old, new): (&[u8], &[u8])| {
            old == new || old.iter().zip(new).fold(0, |most, (old, new)| old.abs_diff(*new).max(most)) <= noise
        };
        let bounds = crate::picture::bounds(picture);
        let previous = previous.filter(|frame| frame.bounds == bounds && frame.has_signal);
        let mut draft = Vec::new();
        let tiles = tile_rects(bounds).enumerate().map(|(index, rect)| {
            let rows = || (rect.y..rect.bottom()).map(|y| crate::picture::row(picture, rect, y));
            match previous.map(|frame| &frame.tiles[index]) {
                Some(old) if old.rows().zip(rows()).all(is_same) => old.clone(),
                _ => Tile::new(rect, rows(), &mut draft),
            }
        });
        Self { bounds, tiles: tiles.collect(), has_signal: true }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn picture(&self) -> RgbImage {
        self.crop(self.bounds)
    }

    /// The pixels of `area`, cut to the frame.
    pub fn crop(&self, area: Rect) -> RgbImage {
        let area = area.clipped(self.bounds);
        let mut picture = RgbImage::new(area.w as u32, area.h as u32);
        let bytes: &mut [u8] = &mut picture;
        for (rect, tile) in tile_rects(self.bounds).zip(self.tiles.iter()) {
            let Some(part) = rect.intersection(area) else { continue };
            let length = part.w as usize * 3;
            for y in part.y..part.bottom() {
                let from = (part.x - rect.x) as usize * 3;
                let to = ((y - area.y) * area.w + part.x - area.x) as usize * 3;
                bytes[to..to + length].copy_from_slice(&tile.row(y - rect.y)[from..from + length]);
            }
        }
        picture
    }

    /// Every pixel, in no useful order.
    pub fn pixels(&self) -> impl Iterator<Item = &[u8]> {
        self.tiles.iter().flat_map(Tile::rows).flat_map(|row| row.chunks_exact(3))
    }

    /// Each tile whose pixels differ in `other`, which must be of the same size, with both versions.
    pub fn differing_tiles<'a>(&'a self, other: &'a Frame) -> impl Iterator<Item = (Rect, &'a Tile, &'a Tile)> {
        tile_rects(self.bounds)
            .zip(self.tiles.iter().zip(other.tiles.iter()))
            .filter(|(_, (ours, theirs))| !ours.is(theirs) && ours.bytes != theirs.bytes)
            .map(|(rect, (ours, theirs))| (rect, ours, theirs))
    }

    /// The bytes of the pixels that it does not share with `other`. They take about that much memory at most.
    pub fn bytes_beyond(&self, other: Option<&Frame>) -> usize {
        let other = other.filter(|frame| frame.bounds == self.bounds);
        let shared = |index: usize| other.is_some_and(|frame| frame.tiles[index].is(&self.tiles[index]));
        let own = tile_rects(self.bounds).enumerate().filter(|(index, _)| !shared(*index));
        own.map(|(_, rect)| 3 * rect.area() as usize).sum()
    }

    /// Whether both are the very same capture, without comparing pixels.
    pub fn is(&self, other: &Frame) -> bool {
        Arc::ptr_eq(&self.tiles, &other.tiles)
    }
}

fn tile_rects(bounds: Rect) -> impl Iterator<Item = Rect> {
    (0..bounds.h).step_by(TILE_SIDE as usize).flat_map(move |y| {
        (0..bounds.w).step_by(TILE_SIDE as usize).map(move |x| Rect::new(x, y, TILE_SIDE, TILE_SIDE).clipped(bounds))
    })
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn a_frame_gives_its_pixels_back_and_pays_only_for_changed_tiles() {
        let mut picture = RgbImage::from_fn(150, 70, |x, y| Rgb([x as u8, y as u8, (x ^ y) as u8]));
        let first = Frame::new(&picture);
        picture.put_pixel(149, 69, Rgb([1, 2, 3]));
        let second = Frame::following(Some(&first), &picture, 0);

        assert_eq!(second.picture(), picture);
        let area = Rect::new(60, 60, 80, 9);
        assert_eq!(second.crop(area), crate::picture::crop(&picture, area));
        assert_eq!(second.bytes_beyond(Some(&first)), 22 * 6 * 3);
    }

    #[test]
    fn rows_that_repeat_are_stored_once() {
        let striped = RgbImage::from_fn(64, 64, |x, y| Rgb([x as u8, (y / 16 % 2) as u8, 0]));
        let frame = Frame::new(&striped);
        assert_eq!(frame.tiles[0].bytes.len(), 64 + 4 * 64 * 3);
        assert_eq!(frame.picture(), striped);
        assert!(frame.pixels().eq(striped.chunks_exact(3)));
    }
}
