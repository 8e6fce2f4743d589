//! What the network is told of a control: the colours along lines across its edges, from the inside to the outside.

use std::ops::Range;

use crate::geometry::Point;
use crate::widget::{Kind, Screen, Widget};

/// In the order of the network's kinds.
pub const KINDS: [Kind; 7] =
    [Kind::Checkbox, Kind::Radio, Kind::Switch, Kind::Button, Kind::Dropdown, Kind::Field, Kind::Spinbox];
/// Samples on either side of an edge.
const REACH: i32 = 14;
/// A label's box is so many samples high.
const LABEL_HEIGHT: i32 = 12;

/// A row of numbers for each, as `row_of` in scripts/widget_networks/focus/profiles.py makes them.
pub fn rows(screen: &Screen, controls: &[&Widget]) -> Vec<Vec<f32>> {
    let mut heights: Vec<i32> = controls.iter().filter_map(|own| Some(own.label.as_ref()?.rect.h)).collect();
    heights.sort_unstable();
    let size = heights.get(heights.len() / 2).map_or(LABEL_HEIGHT, |usual| LABEL_HEIGHT.max(*usual));
    controls.iter().map(|own| row(screen, size, own)).collect()
}

fn row(screen: &Screen, size: i32, control: &Widget) -> Vec<f32> {
    let (own, is_toggle) = (control.rect, control.kind.is_toggle());
    let middle = own.centre();
    let (half, end) = (size / 6, own.w.min(own.h) / 2);
    let inward = if is_toggle { half } else { half.max(own.w / 2 - end) };
    let text = match &control.label {
        Some(label) if !control.kind.is_entry() => label.rect.x..label.rect.right(),
        _ => own.x + end / 2..own.x + 2 * end + 1,
    };
    let upright = own.y..own.bottom();
    let crossings = [
        (true, own.x..own.right(), middle.y - half..middle.y + half),
        (false, upright.clone(), own.x + end - half..own.x + end + inward),
        (false, upright.clone(), own.right() - end - inward..own.right() - end + half),
        (false, if is_toggle { middle.y - size / 2..middle.y + size / 2 } else { upright }, text),
    ];
    let sign = |flag: Option<bool>| flag.map_or(0, |is_so| if is_so { 1 } else { -1 });
    let kind = KINDS.iter().position(|known| *known == control.kind).unwrap_or_default() as i32;
    let mut numbers = vec![kind, sign(control.is_on.filter(|_| is_toggle)), sign(control.is_enabled)];
    numbers.extend([own.h, middle.x, middle.y].map(|length| length * LABEL_HEIGHT / size));
    for (is_sideways, edges, span) in crossings {
        for (first_outside, way) in [(edges.start - 1, -1), (edges.end, 1)] {
            let color = |outward: i32, along: i32| {
                let across = first_outside + way * outward;
                screen.color(if is_sideways { Point::new(across, along) } else { Point::new(along, across) })
            };
            let limit = |number: i32| (number * size).div_euclid(LABEL_HEIGHT);
            numbers.extend((-REACH..REACH).flat_map(|number| sample(color, limit(number)..limit(number + 1), &span)));
        }
    }
    numbers.into_iter().map(|number| number as f32).collect()
}

/// The mean red, green and blue, and how much the green varies along the edge, as it does on a dotted line.
fn sample(color: impl Fn(i32, i32) -> [u8; 3], depths: Range<i32>, span: &Range<i32>) -> [i32; 4] {
    let (mut sums, count) = ([0; 4], (depths.len() * span.len()).max(1) as i32);
    for outward in depths {
        let mut last_green = color(outward, span.start)[1];
        for [red, green, blue] in span.clone().map(|along| color(outward, along)) {
            let levels = [red, green, blue, green.abs_diff(last_green)];
            sums.iter_mut().zip(levels).for_each(|(sum, level)| *sum += i32::from(level));
            last_green = green;
        }
    }
    sums.map(|sum| sum / count)
}
