//! The colour of a dial's scale at its needle, such as that of a red zone.

use super::Circle;
use super::scale::Scale;
use crate::color::{chroma, is_red};
use crate::widget::Measured;
use crate::widget::Screen;

/// In degrees from the needle, whose own colour must not count.
const BESIDE: std::ops::RangeInclusive<i32> = 5..=12;
/// In radii of the numbers.
const REACH: [f32; 2] = [0.8, 1.35];
/// In degrees. A red number is narrower.
const MIN_ZONE: i32 = 14;
/// In degrees, as the number at an end may be red too.
const END_MARGIN: i32 = 6;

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

/// The values at which the one red stretch of a scale begins and ends. It may go on beyond the last number that was read.
pub fn red(screen: &Screen, circle: Circle, scale: &Scale, share: Option<f64>) -> Option<[Measured; 2]> {
    let ([from, to], [low, high]) = (scale.sweep, scale.range);
    let needle = share.map(|share| from + (to - from) * share as f32);
    let is_red = |angle: &i32| {
        let radii = (REACH[0] * circle.radius) as i32..(REACH[1] * circle.radius) as i32;
        let colors = radii.map(|radius| screen.color(circle.point(*angle as f32, radius as f32)));
        colors.filter(|color| is_red(*color)).count() >= 2
    };
    let is_clear = |angle: &i32| needle.is_none_or(|needle| (*angle as f32 - needle).abs() >= *BESIDE.start() as f32);
    let angles = (from as i32..=(to as i32).max(-from as i32).min(from as i32 + 350)).filter(is_clear);
    let red: Vec<i32> = angles.filter(is_red).collect();
    let (first, last) = (*red.first()?, *red.last()?);
    let is_one_stretch = last - first >= MIN_ZONE && red.array_windows().all(|[a, b]| b - a <= 2 * BESIDE.start() + 1);
    let per_degree = (high - low) / f64::from(to - from);
    let end = |angle: i32| {
        // The needle may hide the very end.
        let is_hidden = [angle - 1, angle + 1].iter().any(|next| !is_clear(next));
        let doubt = if is_hidden { 2 * BESIDE.start() + END_MARGIN } else { END_MARGIN };
        Measured {
            value: low + f64::from(angle as f32 - from) * per_degree,
            margin: f64::from(doubt) * per_degree.abs(),
        }
    };
    (is_one_stretch && from < to).then(|| [first, last].map(end))
}

/// Red numbers on black are often not read. A red zone that ends on a step, opposite the first number, ends the scale.
pub fn extend(screen: &Screen, scale: &mut Scale, share: Option<f64>) {
    let ([low, high], [from, to]) = (scale.range, scale.sweep);
    let Some([_, end]) = red(screen, scale.circle, scale, share) else { return };
    let last = high + ((end.value - high) / scale.step).round() * scale.step;
    let angle = from + (to - from) * ((last - low) / (high - low)) as f32;
    if last > high && (last - end.value).abs() <= end.margin && (angle + from).abs() <= END_MARGIN as f32 {
        (scale.range[1], scale.sweep[1]) = (last, angle);
    }
}
