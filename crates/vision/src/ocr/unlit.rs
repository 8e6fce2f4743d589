//! Taking the unlit segments out of a seven-segment display. With them, a detector sees one block and no lines.

use image::RgbImage;

use crate::picture::channel_distance;
use crate::shapes::{self, Shape};

/// Two digits' worth.
const MIN_SEGMENTS: usize = 12;
const FAINT_LEVELS: std::ops::RangeInclusive<u8> = 10..=70;
const MIN_LIT_LEVEL: u8 = 120;
const MAX_COLORS: usize = 6;

/// The picture without them, if it has any.
pub fn removed(picture: &RgbImage) -> Option<RgbImage> {
    let colors = usual_colors(picture);
    let pairs = colors.iter().flat_map(|ground| colors.iter().map(move |unlit| (*ground, *unlit)));
    let (ground, unlit, segments) = pairs
        .filter(|(ground, unlit)| colors.iter().any(|lit| is_dimmed(*unlit, *lit, *ground)))
        .map(|(ground, unlit)| (ground, unlit, segments(picture, ground, unlit)))
        .find(|(.., segments)| segments.len() >= MIN_SEGMENTS)?;
    let (mut clean, faint) = (picture.clone(), channel_distance(&ground, &unlit) + 6);
    for area in segments.iter().map(|segment| segment.rect.grown(2, 2)) {
        for (x, y) in (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x as u32, y as u32))) {
            let pixel = clean.get_pixel_mut_checked(x, y).filter(|pixel| channel_distance(&pixel.0, &ground) <= faint);
            pixel.into_iter().for_each(|pixel| pixel.0 = ground);
        }
    }
    Some(clean)
}

fn usual_colors(picture: &RgbImage) -> Vec<[u8; 3]> {
    let mut bins = vec![(0u32, [0; 3]); 1 << 15];
    for pixel in picture.as_chunks::<3>().0.iter().step_by(7) {
        let bin = &mut bins[pixel.iter().fold(0, |index, level| index << 5 | usize::from(level >> 3))];
        *bin = (bin.0 + 1, *pixel);
    }
    bins.retain(|bin| bin.0 >= 60);
    bins.sort_by_key(|bin| std::cmp::Reverse(bin.0));
    bins.iter().take(MAX_COLORS).map(|bin| bin.1).collect()
}

/// Whether `unlit` is a little of the `lit` colour on the ground.
fn is_dimmed(unlit: [u8; 3], lit: [u8; 3], ground: [u8; 3]) -> bool {
    let (faint, strong) = (channel_distance(&unlit, &ground), channel_distance(&lit, &ground));
    let blend = |at: usize| {
        i32::from(ground[at]) + (i32::from(lit[at]) - i32::from(ground[at])) * i32::from(faint) / i32::from(strong)
    };
    FAINT_LEVELS.contains(&faint)
        && strong >= MIN_LIT_LEVEL
        && (0..3).all(|at| (blend(at) - i32::from(unlit[at])).abs() <= 12)
}

/// Short, solid bars, both lying and standing. The letters of a grey text are not solid.
fn segments(picture: &RgbImage, ground: [u8; 3], unlit: [u8; 3]) -> Vec<Shape> {
    let near = channel_distance(&ground, &unlit) / 4;
    let mask = picture.pixels().map(|pixel| channel_distance(&pixel.0, &unlit) <= near).collect();
    let mut shapes = shapes::connected(mask, picture.width() as i32);
    shapes.retain(|Shape { rect, pixels }| {
        let (long, short) = (rect.w.max(rect.h), rect.w.min(rect.h));
        short >= 3 && (2 * short..=8 * short).contains(&long) && long <= 120 && 2 * pixels.len() as i64 >= rect.area()
    });
    let lying = shapes.iter().filter(|shape| shape.rect.w > shape.rect.h).count();
    if 4 * lying.min(shapes.len() - lying) >= shapes.len() { shapes } else { Vec::new() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;
    use crate::testing::painted;

    #[test]
    fn unlit_segments_go_and_faint_bars_stay() {
        let (ground, unlit, lit) = ([16, 20, 28], [24, 48, 38], [60, 255, 110]);
        let bars = |sizes: [(i32, i32); 2]| {
            let bar = |at: i32| {
                Rect::new(10 + 40 * (at % 10), 10 + 40 * (at / 10), sizes[at as usize % 2].0, sizes[at as usize % 2].1)
            };
            painted((420, 140), ground, &Vec::from_iter((0..30).map(|at| (bar(at), if at < 8 { lit } else { unlit }))))
        };
        let clean = removed(&bars([(24, 6), (6, 24)])).unwrap();
        assert_eq!((clean[(12, 12)].0, clean[(12, 52)].0), (lit, ground));
        assert!(removed(&bars([(24, 6), (24, 6)])).is_none());
    }
}
