//! The colour of a dial's scale at its needle, such as that of a red zone.

use super::Circle;
use crate::color::chroma;
use crate::widget::Screen;

/// In degrees from the needle, whose own colour must not count.
const BESIDE: std::ops::RangeInclusive<i32> = 5..=12;
/// In radii of the numbers.
const REACH: [f32; 2] = [0.8, 1.35];

/// The most vivid colour just before the needle and just after it. At an end of the scale, one side serves for both.
pub fn around(screen: &Screen, circle: Circle, [from, to]: [f32; 2], share: f64) -> Option<[[u8; 3]; 2]> {
    let needle = from + (to - from) * share as f32;
    let side = |way: f32| {
        let angles =
            BESIDE.map(|by| needle + way * by as f32).filter(|angle| (from.min(to)..from.max(to)).contains(angle));
        let radii = || (REACH[0] * circle.radius) as i32..(REACH[1] * circle.radius) as i32;
        let places = angles.flat_map(|angle| radii().map(move |radius| circle.point(angle, radius as f32)));
        let mut colors: Vec<[u8; 3]> = places.map(|place| screen.color(place)).collect();
        colors.sort_by_key(|color| chroma(*color));
        colors.get(colors.len() * 49 / 50).copied()
    };
    let (before, after) = (side(-1.0), side(1.0));
    Some([before.or(after)?, after.or(before)?])
}
