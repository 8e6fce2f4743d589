//! Making faint text visible to the detector. Text that it misses would count as absent, where it must be unknown.

use image::RgbImage;

use crate::geometry::Rect;
use crate::picture::{bounds, channel_distance, crop, dominant_color};

const TILE: i32 = 16;
/// How far the faintest and the strongest ink that is raised are from their ground. Less is noise.
const FAINT_LEVELS: std::ops::RangeInclusive<u8> = 7..=18;
const GAIN: i32 = 4;

/// The picture with more contrast wherever faint marks stand alone on a flat ground, if there are any.
pub fn raised(picture: &RgbImage) -> Option<RgbImage> {
    let (whole, mut raised) = (bounds(picture), None::<RgbImage>);
    let corners =
        (0..whole.h).step_by(TILE as usize).flat_map(|y| (0..whole.w).step_by(TILE as usize).map(move |x| (x, y)));
    for tile in corners.map(|(x, y)| Rect::new(x, y, TILE, TILE).clipped(whole)) {
        let Some(ground) = faint_ground(picture, tile) else { continue };
        let raised = raised.get_or_insert_with(|| picture.clone());
        for (x, y) in places(tile) {
            for (value, ground) in raised[(x, y)].0.iter_mut().zip(ground.map(i32::from)) {
                *value = (ground + GAIN * (i32::from(*value) - ground)).clamp(0, 255) as u8;
            }
        }
    }
    raised
}

fn places(area: Rect) -> impl Iterator<Item = (u32, u32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x as u32, y as u32)))
}

/// The ground around a tile that has faint marks and nothing else. A gradient or a photograph has no such ground.
fn faint_ground(picture: &RgbImage, tile: Rect) -> Option<[u8; 3]> {
    let first = picture[(tile.x as u32, tile.y as u32)].0;
    let spread = places(tile).map(|at| channel_distance(&picture[at].0, &first)).max()?;
    if spread <= 1 || spread > *FAINT_LEVELS.end() {
        return None;
    }
    let around = crop(picture, tile.grown(TILE, TILE / 2).clipped(bounds(picture)));
    let ground = dominant_color(around.chunks_exact(3));
    let distances = || around.pixels().map(|pixel| channel_distance(&pixel.0, &ground));
    let is_flat = 2 * distances().filter(|distance| *distance <= 2).count() >= around.pixels().len();
    (is_flat && FAINT_LEVELS.contains(&distances().max()?)).then_some(ground)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::painted;

    #[test]
    fn only_faint_marks_are_raised() {
        let stroke = |level: u8| painted((96, 64), [20; 3], &[(Rect::new(40, 20, 3, 20), [level; 3])]);
        let stronger = raised(&stroke(30)).unwrap();
        assert!(stronger[(41, 25)].0[0] - stronger[(50, 25)].0[0] >= 36);
        assert!(raised(&stroke(23)).is_none() && raised(&stroke(200)).is_none());
    }
}
