//! The numbers along a bar or a slider, which give its value as a dial's give that of its needle.

use std::cell::LazyCell;

use super::gauge::{Number, numbers};
use super::{Handle, Kind, Measured, Screen, Widget, runs};
use crate::geometry::{Point, Rect};

/// Two numbers may be a value and a limit.
const MIN_NUMBERS: usize = 3;
/// Of the bar, from the first number to the last.
const MIN_SPAN: f64 = 0.7;
/// In letter heights.
const REACH: i32 = 4;
const MIN_THICKNESS: i32 = 6;

pub fn read(screen: &Screen, widgets: &mut [Widget]) {
    let all = LazyCell::new(|| numbers(screen));
    for bar in widgets.iter_mut().filter(|own| matches!(own.kind, Kind::Progress | Kind::Slider)) {
        if let Some(measured) = value(screen, bar, &all) {
            // A rule under a row of numbers is no bar.
            bar.is_tentative &= bar.rect.w.min(bar.rect.h) < MIN_THICKNESS;
            bar.measured = Some(measured);
        }
    }
}

fn value(screen: &Screen, bar: &Widget, all: &[Number]) -> Option<Measured> {
    let (own, is_upright) = (bar.rect, bar.rect.h > bar.rect.w);
    // From the low end.
    let along = |at: Point| f64::from(if is_upright { own.bottom() - at.y } else { at.x - own.x });
    let length = f64::from(own.w.max(own.h));
    let is_beside = |rect: Rect| {
        let gap = if is_upright { rect.gap_x(own) } else { rect.gap_y(own) };
        (0..=REACH * rect.h.max(screen.size)).contains(&gap) && (-8.0..length + 8.0).contains(&along(rect.centre()))
    };
    // The tabs Page 1, Page 2 and Page 3 are no scale.
    let is_in_name = |number: Rect| screen.texts.iter().any(|text| text.is_label() && text.rect.overlaps(number));
    let beside =
        Vec::from_iter(all.iter().filter(|own| own.rect.w > 2 && is_beside(own.rect) && !is_in_name(own.rect)));
    // A tick before a number is read as a minus, which shows at a 0 and at a negative number.
    let words = || screen.texts.iter().flat_map(|text| &text.words).filter(|word| is_beside(word.rect));
    let has_ticks = words().any(|word| word.text == "-0" || word.text.starts_with("--"));
    let has_its_sign = |own: &&&Number| {
        !has_ticks || (own.value < 0.0) == words().any(|word| word.rect == own.rect && word.text.starts_with("--"))
    };
    let marks: Vec<(f64, f64)> =
        beside.iter().filter(has_its_sign).map(|own| (along(own.rect.centre()), own.value)).collect();
    let places = beside.iter().filter(|own| own.value >= 0.0).count();
    // The line that most of them lie on. A number at an end may be set in, so that it does not jut out.
    let slack = 2.0 + length / 100.0;
    let on_line = |(a, b): (&(f64, f64), &(f64, f64))| {
        let slope = (b.1 - a.1) / (b.0 - a.0);
        let count = marks.iter().filter(|(at, value)| ((value - a.1) / slope - (at - a.0)).abs() <= slack).count();
        (count, (b.0 - a.0) as i32, *a, slope)
    };
    let pairs = marks.iter().flat_map(|a| marks.iter().map(move |b| (a, b)));
    let lines =
        pairs.filter(|(a, b)| (b.1 > a.1 || has_ticks && b.1 < a.1) && b.0 - a.0 >= MIN_SPAN * length).map(on_line);
    let (count, _, (start, low), slope) = lines.max_by_key(|line| (line.0, line.1))?;
    let place = match bar.handle {
        Some(Handle::Track { knob, .. }) => along(knob),
        _ if is_filled_from_far_end(screen, own) => return None,
        _ => bar.percent?.value / 100.0 * length,
    };
    (count >= MIN_NUMBERS && 3 * count >= 2 * places)
        .then_some(Measured { value: low + (place - start) * slope, margin: slack * slope.abs() })
}

fn is_filled_from_far_end(screen: &Screen, bar: Rect) -> bool {
    let (inner, middle) = (bar.grown(-3, -3), bar.centre());
    let ends = match bar.h > bar.w {
        true => [inner.bottom(), inner.y].map(|y| Point::new(middle.x, y)),
        false => [inner.x, inner.right()].map(|x| Point::new(x, middle.y)),
    };
    runs::is_reversed(ends.map(|at| screen.color(at)))
}
