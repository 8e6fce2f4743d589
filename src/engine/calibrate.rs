//! Measuring where the device's picture is in the frame, where touches land, and how late they show.
//! The bench must have been opened with no area, rotation or mapping.

use std::time::Duration;

use vision::change::Change;
use vision::geometry::{Affine, Point, Rect};
use vision::picture::channel_distance;

use super::{Bench, action};
use crate::step::{ActionKind, Button, Locator, StepError};
use crate::util::clock::{Timestamp, millis};

/// A grabber's own bars are as black as its noise allows.
const BLACK: u8 = 6;
/// A touch marker stands out more than a pressed button does.
const MARKER_CONTRAST: u8 = 70;

/// A touch: on the panel from 0 to 1, and where it showed in the frame.
type Sample = ([f64; 2], [f64; 2]);

/// Why a part of the calibration is not known.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CalibrationGap {
    #[error("the picture is black")]
    Black,
    #[error("the lit part, {0}, is not centred, so its black margins may be the interface's own")]
    OffCentre(Rect),
    #[error("the device was not touched; add --touch")]
    NotTouched,
    #[error("{0} of 9 touches made a small mark, and six must agree; have the device show its touches")]
    TooFewMarks(usize),
}

pub struct Touches {
    /// From the panel to the frame's pixels, or why that is not known.
    pub panel_to_frame: Result<Affine, CalibrationGap>,
    pub quickest: Option<Duration>,
}

/// The frame's bounds, and the part of it that is not black bars or why that cannot be told.
pub fn find_area(bench: &mut Bench) -> Result<(Rect, Result<Rect, CalibrationGap>), StepError> {
    let picture = bench.look()?.picture();
    let lit = picture.enumerate_pixels().filter(|(_, _, pixel)| channel_distance(&pixel.0, &[0; 3]) > BLACK);
    let (frame, lit) = (
        vision::picture::bounds(&picture),
        lit.map(|(x, y, _)| Rect::at(Point::new(x as i32, y as i32))).reduce(Rect::union),
    );
    let is_centred =
        |lit: &Rect| (lit.x - (frame.w - lit.right())).abs() <= 2 && (lit.y - (frame.h - lit.bottom())).abs() <= 2;
    let area = match lit {
        None => Err(CalibrationGap::Black),
        Some(lit) if is_centred(&lit) => Ok(lit),
        Some(lit) => Err(CalibrationGap::OffCentre(lit)),
    };
    Ok((frame, area))
}

/// Presses nine places, and looks for the marker that the device draws under a finger.
pub fn probe_touches(bench: &mut Bench) -> Result<Touches, StepError> {
    let (mut samples, mut quickest) = (Vec::new(), None::<Duration>);
    for place in [0.2, 0.5, 0.8].into_iter().flat_map(|y| [0.2, 0.5, 0.8].map(|x| [x, y])) {
        let masks = bench.timeline.animated_regions(bench.screen)?;
        let before = bench.look()?;
        let bounds = before.bounds();
        let point = Point::new((place[0] * f64::from(bounds.w)) as i32, (place[1] * f64::from(bounds.h)) as i32);
        action::perform(
            bench,
            &ActionKind::PointerDown { pointer_down: Locator::Point(point), button: Button::Left }.into(),
        )?;
        let (pressed, during) = (bench.timeline.stimulus().at(), bench.look()?);
        let change = |frame| Change::between(&before, frame, bounds, &masks, MARKER_CONTRAST);
        let shown = bench.timeline.shown_between(bench.screen, [pressed, Timestamp::now()])?;
        let took = shown.iter().find(|shown| change(&shown.frame).is_visible()).map(|shown| shown.from.since(pressed));
        quickest = took.into_iter().chain(quickest).min();
        let marker = change(&during).extent().filter(|extent| extent.w.max(extent.h) <= bounds.w.max(bounds.h) / 12);
        let middle = |start: i32, length: i32| f64::from(start) + f64::from(length) / 2.0;
        samples.extend(marker.map(|marker| (place, [middle(marker.x, marker.w), middle(marker.y, marker.h)])));
        // A finger that has moved taps nothing when it lifts.
        action::perform(
            bench,
            &ActionKind::PointerMove { pointer_move: Locator::Point(point.moved(Point::new(bounds.w / 25, 0))) }.into(),
        )?;
        bench.timeline.sleep_until(Timestamp::now() + millis(100))?;
        action::perform(bench, &ActionKind::PointerUp { pointer_up: true }.into())?;
    }
    let tolerance = f64::from(bench.look()?.bounds().w) / 200.0;
    Ok(Touches { panel_to_frame: fit(samples, tolerance), quickest })
}

/// Leaves out the worst samples, which may be a button's highlight, as long as six are left.
fn fit(mut samples: Vec<Sample>, tolerance: f64) -> Result<Affine, CalibrationGap> {
    let found = samples.len();
    while samples.len() >= 6 {
        let [[a, b, c], [d, e, f]] = [0, 1].map(|axis| least_squares(&samples, axis));
        let miss = |([x, y], seen): &Sample| (a * x + b * y + c - seen[0]).hypot(d * x + e * y + f - seen[1]);
        samples.sort_by(|first, second| miss(first).total_cmp(&miss(second)));
        // A marker that shows in one place whatever is touched fits perfectly, and means nothing.
        let spans_the_frame = (a * e - b * d).abs() > (20.0 * tolerance).powi(2);
        if samples.pop().is_some_and(|worst| miss(&worst) <= tolerance) && spans_the_frame {
            return Ok([a, b, c, d, e, f]);
        }
    }
    Err(CalibrationGap::TooFewMarks(found))
}

fn least_squares(samples: &[Sample], axis: usize) -> [f64; 3] {
    let mean = |value: &dyn Fn(&Sample) -> f64| samples.iter().map(value).sum::<f64>() / samples.len() as f64;
    let (x, y, seen) = (mean(&|sample| sample.0[0]), mean(&|sample| sample.0[1]), mean(&|sample| sample.1[axis]));
    let centred = |sample: &Sample| [sample.0[0] - x, sample.0[1] - y, sample.1[axis] - seen];
    let [xx, xy, yy, xs, ys] =
        [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2)].map(|(i, j)| mean(&|sample| centred(sample)[i] * centred(sample)[j]));
    let [a, b] = [xs * yy - ys * xy, ys * xx - xs * xy].map(|top| top / (xx * yy - xy * xy));
    [a, b, seen - a * x - b * y]
}

/// The area that the panel covers in the frame, and the mapping to the panel from that area once it is turned by `undoing`'s inverse.
pub fn area_and_mapping([a, b, c, d, e, f]: Affine, frame: Rect, [p, q, r, s, t, u]: Affine) -> (Rect, Affine) {
    let (left, right) = (c + a.min(0.0) + b.min(0.0), c + a.max(0.0) + b.max(0.0));
    let (top, bottom) = (f + d.min(0.0) + e.min(0.0), f + d.max(0.0) + e.max(0.0));
    let [x0, y0, x1, y1] = [left, top, right, bottom].map(|edge| (edge / 2.0).round() as i32 * 2);
    let area = Rect::from_edges(x0, y0, x1, y1).clipped(frame);
    let to_panel = |x: f64, y: f64| {
        let (x, y) = (p * x + q * y + r, s * x + t * y + u);
        let (x, y) = (f64::from(area.x) + x * f64::from(area.w) - c, f64::from(area.y) + y * f64::from(area.h) - f);
        [e * x - b * y, a * y - d * x].map(|value| value / (a * e - b * d))
    };
    let (origin, across, down) = (to_panel(0.0, 0.0), to_panel(1.0, 0.0), to_panel(0.0, 1.0));
    let mapping =
        [across[0] - origin[0], down[0] - origin[0], origin[0], across[1] - origin[1], down[1] - origin[1], origin[1]];
    // Within a hundredth, a factor is taken for the whole number that it surely is.
    (area, mapping.map(|factor| if (factor - factor.round()).abs() < 0.01 { factor.round() } else { (factor * 1e3).round() / 1e3 } + 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Rotation;

    #[test]
    fn a_mirrored_panel_in_a_padded_frame_is_found_despite_a_stray_mark() {
        let places = [0.2, 0.5, 0.8].into_iter().flat_map(|y| [0.2, 0.5, 0.8].map(|x| [x, y]));
        let mut samples: Vec<Sample> = places.map(|[x, y]| ([x, y], [1920.0 * (1.0 - x), 180.0 + 720.0 * y])).collect();
        samples[4].1 = [700.0, 300.0];
        let found =
            area_and_mapping(fit(samples.clone(), 9.0).unwrap(), Rect::new(0, 0, 1920, 1080), Rotation::None.undoing());
        assert_eq!(found, (Rect::new(0, 180, 1920, 720), [-1.0, 0.0, 1.0, 0.0, 1.0, 0.0]));
        assert!(fit(samples.iter().map(|(place, _)| (*place, [5.0, 5.0])).collect(), 9.0).is_err());
    }
}
