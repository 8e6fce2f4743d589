//! Where two frames differ, and whether a frame shows anything.

use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::picture::{channel_distance, dominant_color};

/// Differences up to this are compression noise.
pub const NOISE: u8 = 20;

#[derive(Clone, Debug, Default)]
pub struct Change {
    /// Tight around the changed pixels, one for each tile of the frame.
    pub areas: Vec<Rect>,
    pub pixels: i64,
}

impl Change {
    /// The pixels in `area` and outside `masks` that differ by more than `tolerance`.
    pub fn between(a: &Frame, b: &Frame, area: Rect, masks: &[Rect], tolerance: u8) -> Self {
        Self::until(a, b, area, masks, tolerance, |_| false)
    }

    /// Whether there is a visible change beyond noise. It looks no further than it must.
    pub fn is_visible_between(a: &Frame, b: &Frame, area: Rect, masks: &[Rect]) -> bool {
        Self::until(a, b, area, masks, NOISE, Self::is_visible).is_visible()
    }

    fn until(a: &Frame, b: &Frame, area: Rect, masks: &[Rect], tolerance: u8, is_enough: fn(&Self) -> bool) -> Self {
        if a.bounds() != b.bounds() {
            return Self { areas: vec![area], pixels: area.area() };
        }
        let mut change = Self::default();
        for (tile, ours, theirs) in a.differing_tiles(b) {
            let Some(part) = tile.intersection(area) else { continue };
            let masks: Vec<&Rect> = masks.iter().filter(|mask| mask.overlaps(part)).collect();
            let mut changed: Option<Rect> = None;
            for y in part.y..part.bottom() {
                let start = (part.x - tile.x) as usize * 3;
                let [ours, theirs] = [ours, theirs].map(|own| &own.row(y - tile.y)[start..][..part.w as usize * 3]);
                if ours.iter().zip(theirs).fold(0, |most, (a, b)| a.abs_diff(*b).max(most)) <= tolerance {
                    continue;
                }
                let (mut left, mut right) = (i32::MAX, i32::MIN);
                for ((ours, theirs), x) in ours.chunks_exact(3).zip(theirs.chunks_exact(3)).zip(part.x..) {
                    if channel_distance(ours, theirs) > tolerance
                        && !masks.iter().any(|mask| mask.contains(Point::new(x, y)))
                    {
                        (change.pixels, left, right) = (change.pixels + 1, left.min(x), x);
                    }
                }
                let row = (left <= right).then(|| Rect::new(left, y, right + 1 - left, 1));
                changed = changed.into_iter().chain(row).reduce(Rect::union);
            }
            change.areas.extend(changed);
            if is_enough(&change) {
                break;
            }
        }
        change
    }

    /// More than a few stray pixels.
    pub fn is_visible(&self) -> bool {
        self.pixels >= 4
    }

    pub fn extent(&self) -> Option<Rect> {
        self.areas.iter().copied().reduce(Rect::union)
    }
}

/// One colour all over, but for at most a speck: what a switched-off display gives.
pub fn is_blank(frame: &Frame) -> bool {
    const SPECK_PIXELS: usize = 40;
    let background = dominant_color(frame.pixels().step_by(67));
    let mut standing_out = frame.pixels().filter(|pixel| channel_distance(pixel, &background) > NOISE);
    standing_out.nth(SPECK_PIXELS).is_none()
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    fn with_square(square: Rect, color: [u8; 3]) -> Frame {
        let inside = |x: u32, y: u32| square.contains(Point::new(x as i32, y as i32));
        Frame::new(&RgbImage::from_fn(200, 100, |x, y| Rgb(if inside(x, y) { color } else { [10; 3] })))
    }

    #[test]
    fn change_is_found_in_its_place_unless_masked_or_faint() {
        let square = Rect::new(60, 20, 10, 10);
        let (dark, lit) = (with_square(square, [10; 3]), with_square(square, [10, 200, 10]));
        let all = dark.bounds();
        assert_eq!(Change::between(&dark, &lit, all, &[], NOISE).extent(), Some(square));
        assert!(!Change::between(&dark, &lit, all, &[square], NOISE).is_visible());
        assert!(!Change::between(&dark, &lit, Rect::new(0, 0, 60, 100), &[], NOISE).is_visible());
        assert!(!Change::between(&dark, &with_square(square, [25; 3]), all, &[], NOISE).is_visible());
        assert!(
            Change::is_visible_between(&dark, &lit, all, &[])
                && !Change::is_visible_between(&dark, &lit, all, &[square])
        );
        assert!(is_blank(&dark) && !is_blank(&lit));
    }
}
