//! What the network is told of a control, as `patch_of` in scripts/widget_networks/appearance/patches.py has it.
//!
//! A patch is a small picture in which the edges of every control fall on the same samples, and the middle is stretched
//! to fit. Lengths are in units, of which a label's box is 12 high.

use std::ops::Range;

use crate::geometry::Point;
use crate::picture::channel_distance;
use crate::widget::{Kind, Screen, Widget};

/// In the order of the network's kinds. The last is a text that is there to compare with.
pub const KINDS: [Kind; 8] =
    [Kind::Checkbox, Kind::Radio, Kind::Switch, Kind::Button, Kind::Dropdown, Kind::Field, Kind::Spinbox, Kind::Label];
const LABEL_HEIGHT: i32 = 12;
// Where the samples end, from an edge outwards, and from the middle of a label up and down.
const OUTSIDE: [f64; 7] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 11.0];
const AROUND_LABEL: [f64; 8] = [6.0, 7.0, 8.0, 9.0, 10.0, 12.0, 14.0, 18.0];
// The samples just inside an edge, and those between the two edges' own.
const RIM: i32 = 4;
const MIDDLE: i32 = 10;
/// In percent of a label's pixels, from the ground's colour to the farthest from it.
const INKS: [usize; 6] = [100, 98, 94, 88, 80, 65];

/// In pixels, the usual height of their labels.
pub fn label_size(controls: &[&Widget]) -> i32 {
    let mut heights: Vec<i32> = controls.iter().filter_map(|own| Some(own.label.as_ref()?.rect.h)).collect();
    heights.sort_unstable();
    heights.get(heights.len() / 2).map_or(LABEL_HEIGHT, |usual| LABEL_HEIGHT.max(*usual))
}

/// Its facts, and then its colours.
pub fn row(screen: &Screen, size: i32, control: &Widget) -> Vec<f32> {
    let (own, unit) = (control.rect, f64::from(size) / f64::from(LABEL_HEIGHT));
    let own_label = control.label.as_ref().filter(|_| !control.kind.is_entry()).map(|label| label.rect);
    let label = own_label.unwrap_or(own);
    let ground = screen.ground_around(label);
    // Letters differ between peers.
    let letters = own_label.filter(|_| !control.kind.is_toggle()).map(|label| label.grown(1, 1));
    let bare = |at: Point| if letters.is_some_and(|own| own.contains(at)) { ground } else { screen.color(at) };
    let mut colors = samples(bare, &limits(own.x, own.w, unit), &limits(own.y, own.h, unit));

    let middle = f64::from(own.y) + f64::from(own.h) / 2.0;
    let rises = AROUND_LABEL.iter().rev().map(|rise| -rise).chain([0.0]).chain(AROUND_LABEL);
    let down: Vec<f64> = rises.map(|rise| middle + rise * unit).collect();
    colors.extend(samples(|at| screen.color(at), &[label.x, label.right()].map(f64::from), &down));
    colors.extend([screen.ground_around(own.grown(size - 2, size - 2)), ground]);
    let mut inks: Vec<[u8; 3]> = screen.crop(label).pixels().map(|pixel| pixel.0).collect();
    inks.sort_by_key(|ink| channel_distance(ink, &ground));
    colors.extend(INKS.map(|percent| *inks.get(inks.len() * percent / 100).or(inks.last()).unwrap_or(&ground)));

    let kind = KINDS.iter().position(|known| *known == control.kind).unwrap_or_default() as i32;
    let state = control.is_on.filter(|_| control.kind.is_toggle()).map_or(0, |is_on| if is_on { 1 } else { -1 });
    let lengths = [own.centre().x, own.centre().y, own.w, own.h].map(|length| length * LABEL_HEIGHT / size);
    let facts = [kind, state, own_label.is_some().into()].into_iter().chain(lengths);
    facts.map(|fact| fact as f32).chain(colors.into_flattened().into_iter().map(f32::from)).collect()
}

/// Where the samples of one axis begin and end, in pixels.
fn limits(start: i32, length: i32, unit: f64) -> Vec<f64> {
    let length = f64::from(length);
    let rim = unit.min(length / f64::from(2 * RIM + MIDDLE));
    let half = || OUTSIDE.iter().rev().map(|own| -own * unit).chain((0..RIM).map(|at| f64::from(at) * rim));
    let inset = f64::from(RIM) * rim;
    let middle = (0..=MIDDLE).map(|at| inset + f64::from(at) * (length - 2.0 * inset) / f64::from(MIDDLE));
    half().chain(middle).chain(half().rev().map(|own| length - own)).map(|own| f64::from(start) + own).collect()
}

/// The mean colours between the limits, row by row.
fn samples(color: impl Fn(Point) -> [u8; 3], across: &[f64], down: &[f64]) -> Vec<[u8; 3]> {
    let mean = |columns: Range<i32>, rows: Range<i32>| {
        let (mut sums, count) = ([0; 3], columns.len() * rows.len());
        for at in rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y))) {
            sums.iter_mut().zip(color(at)).for_each(|(sum, level)| *sum += usize::from(level));
        }
        sums.map(|sum| ((sum + count / 2) / count) as u8)
    };
    pixels(down).flat_map(|rows| pixels(across).map(move |columns| mean(columns, rows.clone()))).collect()
}

/// Those of each sample. One that is thinner than a pixel takes the pixel that it lies in.
fn pixels(limits: &[f64]) -> impl Iterator<Item = Range<i32>> {
    limits.windows(2).map(|ends| {
        let first = (ends[0] + 0.5).min(ends[0].midpoint(ends[1])).floor() as i32;
        first..(first + 1).max((ends[1] + 0.5).floor() as i32)
    })
}
