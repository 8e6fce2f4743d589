//! Vessels that are filled from the bottom, and are too wide to be taken for a bar.

use super::{Kind, Measured, Screen, Widget};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::picture::channel_distance;

const MIN_LIQUID_CHROMA: u8 = 60;
/// In letter heights.
const MIN_HEIGHT: i32 = 6;

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    // Beside the middle, where a number may be written.
    let color = |own: Rect| screen.color(Point::new(own.x + own.w / 6, own.centre().y));
    let tank = |(air, liquid): (Rect, Rect)| {
        let whole = air.union(liquid);
        let is_stacked =
            air.x.abs_diff(liquid.x) <= 2 && air.w.abs_diff(liquid.w) <= 3 && (air.bottom() - liquid.y).abs() <= 2;
        let is_sized = whole.h >= MIN_HEIGHT * screen.size
            && 4 * whole.h >= 3 * whole.w
            && screen.bounds.encloses(whole.grown(4, 4));
        let is_filled = || {
            chroma(color(liquid)) >= MIN_LIQUID_CHROMA.max(2 * chroma(color(air)).min(100))
                && channel_distance(&color(liquid), &color(air)) >= 60
        };
        if !is_stacked || !is_sized || !is_filled() {
            return None;
        }
        let inside: Vec<_> = screen.texts_in(whole).collect();
        let is_free = !known.iter().any(|other| !other.is_tentative && other.rect.overlaps(whole));
        let percent = Measured {
            value: 100.0 * f64::from(liquid.h) / f64::from(whole.h),
            margin: 0.5 + 300.0 / f64::from(whole.h),
        };
        (is_free && inside.len() <= 1 && inside.iter().all(|text| text.is_quantity())).then(|| Widget {
            percent: Some(percent),
            text: inside.first().copied().cloned(),
            ..Widget::new(Kind::Progress, whole)
        })
    };
    let pairs = screen.boxes.iter().flat_map(|air| screen.boxes.iter().map(move |liquid| (*air, *liquid)));
    pairs.filter_map(tank).collect()
}
