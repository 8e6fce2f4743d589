//! What the network is told of a control: the colours along lines across its edges, from the inside to the outside.

use crate::widget::line::Line;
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
        for (start, way) in [(edges.start - 1, -1), (edges.end, 1)] {
            let line = Line { is_sideways, start, way, span: span.clone() };
            numbers.extend(line.colors(screen, -REACH..REACH, LABEL_HEIGHT, size));
        }
    }
    numbers.into_iter().map(|number| number as f32).collect()
}
