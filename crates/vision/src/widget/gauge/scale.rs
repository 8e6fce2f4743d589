//! A dial's numbers: those that stand on a circle, and rise evenly along it.

use super::ring::Ring;
use super::{Circle, fit, middle, unwrapped};
use crate::geometry::Rect;
use crate::widget::{Screen, zero};

const MAX_NUMBERS: usize = 120;
const MIN_NUMBERS: usize = 4;
/// In degrees.
const MAX_DEVIATION: f32 = 4.0;

pub struct Scale {
    pub circle: Circle,
    /// The lowest and the highest number, and their angles.
    pub range: [f64; 2],
    pub sweep: [f32; 2],
    /// The least difference between two of its numbers.
    pub step: f64,
    pub numbers: Vec<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    pub value: f64,
    pub rect: Rect,
}

/// The lowest first.
pub fn numbers(screen: &Screen) -> Vec<Number> {
    // A tick beside a number is read as a dash, a point or a quote.
    let number = |word: &crate::layout::Word| {
        let digits = word.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let digits = digits.trim_end_matches(|c: char| !c.is_ascii_digit());
        // No scale writes 1.5 as `1,500`.
        let is_grouped = digits
            .split_once([',', '.'])
            .is_some_and(|(head, tail)| head != "0" && tail.len() == 3 && tail.ends_with('0'));
        let digits = if is_grouped { digits.replace([',', '.'], "") } else { digits.replace(',', ".") };
        let value: f64 = if word.text == "O" { 0.0 } else { digits.parse().ok()? };
        let signs = if word.text.starts_with('-') && value != 0.0 { &[1.0, -1.0][..] } else { &[1.0] };
        Some(signs.iter().map(move |sign| Number { value: sign * value, rect: word.rect }).collect::<Vec<_>>())
    };
    let read = screen.texts.iter().flat_map(|text| &text.words).filter_map(number).flatten();
    let zeros = zero::find(screen).into_iter().map(|rect| Number { value: 0.0, rect });
    let mut all: Vec<Number> = read.chain(zeros).take(MAX_NUMBERS).collect();
    all.sort_by(|a, b| a.value.total_cmp(&b.value));
    all
}

pub fn find(numbers: &[Number]) -> Vec<Scale> {
    let (mut free, mut scales) = (numbers.to_vec(), Vec::new());
    while let Some(scale) = best(&free) {
        free.retain(|number| scale.circle.polar(middle(number.rect)).1 > 1.2 * scale.circle.radius);
        scales.push(scale);
    }
    scales
}

/// Any three numbers of a scale that are evenly apart give all of it.
fn best(numbers: &[Number]) -> Option<Scale> {
    let mut best: Option<Vec<(Number, f32)>> = None;
    for (first, a) in numbers.iter().enumerate() {
        for b in numbers[first..].iter().filter(|b| b.value > a.value) {
            for c in numbers.iter().filter(|c| (c.value - 2.0 * b.value + a.value).abs() < 1e-6) {
                let members = along([a, b, c], numbers).unwrap_or_default();
                best =
                    if members.len() > best.as_ref().map_or(MIN_NUMBERS - 1, Vec::len) { Some(members) } else { best };
            }
        }
    }
    let members = best?;
    let circle = fit(&members.iter().map(|(number, _)| middle(number.rect)).collect::<Vec<_>>())?;
    fitted(circle, &members)
}

/// `members` have about their angles, the lowest first.
fn fitted(circle: Circle, members: &[(Number, f32)]) -> Option<Scale> {
    let marks: Vec<(f64, f64)> = members
        .iter()
        .map(|(number, near)| (number.value, unwrapped(circle.polar(middle(number.rect)).0, *near).into()))
        .collect();
    let mean = |of: fn(&(f64, f64)) -> f64| marks.iter().map(of).sum::<f64>() / marks.len() as f64;
    let (value, angle) = (mean(|mark| mark.0), mean(|mark| mark.1));
    let slope = (mean(|mark| mark.0 * mark.1) - value * angle) / (mean(|mark| mark.0 * mark.0) - value * value);
    let range = [marks.first()?.0, marks.last()?.0];
    let sweep = range.map(|end| (angle + slope * (end - value)) as f32);
    let step = marks.array_windows().map(|[a, b]| b.0 - a.0).filter(|step| *step > 0.0).reduce(f64::min)?;
    Some(Scale { circle, range, sweep, step, numbers: members.iter().map(|(number, _)| number.rect).collect() })
}

/// The numbers of the scale through these three, each with its angle.
fn along(three: [&Number; 3], numbers: &[Number]) -> Option<Vec<(Number, f32)>> {
    let places = three.map(|number| middle(number.rect));
    let chord = |a: (f32, f32), b: (f32, f32)| (a.0 - b.0).hypot(a.1 - b.1);
    let (first, second) = (chord(places[0], places[1]), chord(places[1], places[2]));
    let circle = fit(&places).filter(|_| (first - second).abs() < 0.25 * first)?;
    let [start, between, end] = places.map(|place| circle.polar(place).0);
    let between = unwrapped(between, start);
    let per_unit = (unwrapped(end, between) - start) / (three[2].value - three[0].value) as f32;
    let height = three[1].rect.h;
    let member = |number: &Number| {
        let (angle, radius) = circle.polar(middle(number.rect));
        let expected = start + per_unit * (number.value - three[0].value) as f32;
        let is_there = (radius - circle.radius).abs() < 0.14 * circle.radius
            && (unwrapped(angle, expected) - expected).abs() < 7.0;
        (is_there && (expected - start).abs() < 350.0 && 2 * (number.rect.h - height).abs() <= height)
            .then_some((*number, expected))
    };
    let members: Vec<(Number, f32)> = numbers.iter().filter_map(member).collect();
    let sweep = (members.last()?.1 - members.first()?.1).abs();
    // In a table or a calendar, a few numbers always happen to lie on some circle.
    let mut within: Vec<Rect> = numbers.iter().map(|number| number.rect).collect();
    within.retain(|rect| circle.polar(middle(*rect)).1 < 1.15 * circle.radius);
    let is_sparse = 3 * within.len() <= 5 * members.len() + 3;
    ((80.0..360.0).contains(&sweep) && is_sparse && circle.radius > 2.0 * height as f32).then_some(members)
}

/// The numbers that rise evenly around a ring. Those that are turned with the rim are often not read.
pub fn on_ring(numbers: &[Number], ring: &Ring) -> Option<Scale> {
    let placed = numbers.iter().map(|number| (*number, ring.circle.polar(middle(number.rect))));
    let near: Vec<_> = placed.filter(|(_, (_, radius))| (0.5..1.4).contains(&(radius / ring.circle.radius))).collect();
    let through = |(low, (start, radius)): (Number, (f32, f32)), (high, (end, _)): (Number, (f32, f32))| {
        let per_unit = (end - start) / (high.value - low.value) as f32;
        let member = |(number, (angle, own)): &(Number, (f32, f32))| {
            let expected = start + per_unit * (number.value - low.value) as f32;
            ((angle - expected).abs() < MAX_DEVIATION && (own - radius).abs() < 0.15 * radius)
                .then_some((*number, *angle))
        };
        near.iter().filter_map(member).collect::<Vec<_>>()
    };
    let pairs = near.iter().flat_map(|low| near.iter().map(move |high| (*low, *high)));
    let rising = pairs.filter(|(low, high)| low.0.value < high.0.value && high.1.0 - low.1.0 > 35.0);
    let members = rising.map(|(low, high)| through(low, high)).max_by_key(Vec::len)?;
    let radius = members.iter().map(|(number, _)| ring.circle.polar(middle(number.rect)).1).sum::<f32>();
    let mut scale = fitted(Circle { radius: radius / members.len() as f32, ..ring.circle }, &members)?;
    let value_at = |angle: f32| {
        let ([low, high], [from, to]) = (scale.range, scale.sweep);
        low + (high - low) * f64::from((angle - from) / (to - from))
    };
    let range = ring.sweep.map(|sweep| sweep.map(value_at));
    // Any two numbers rise evenly, but only those of the scale put its start at 0.
    let starts_at_zero = range.is_some_and(|[low, high]| low.abs() < 0.015 * high) && members[0].0.value > 0.0;
    if let Some((range, sweep)) = range.zip(ring.sweep).filter(|_| starts_at_zero) {
        (scale.range, scale.sweep) = (range, sweep);
    }
    let is_undisputed = members.len() > 2 || near.len() <= 3;
    (members.len() >= if starts_at_zero && is_undisputed { 2 } else { MIN_NUMBERS }).then_some(scale)
}

/// For an arc that has a number at each end and none between.
pub fn at_ends(all: &[Number], circle: Circle, sweep: [f32; 2]) -> Option<Scale> {
    let [low, high] = sweep.map(|angle| {
        let end = Rect::at(circle.point(angle, 0.87 * circle.radius));
        let near = all.iter().filter(|number| number.rect.distance(end) < 0.35 * circle.radius);
        near.min_by_key(|number| (number.rect.distance(end) as i32, number.value as i64))
    });
    let (low, high) = low.zip(high).filter(|(low, high)| low.value < high.value && low.rect != high.rect)?;
    // A number between them shows that an end was misread.
    let is_at_odds = |number: &Number| {
        let (angle, radius) = circle.polar(middle(number.rect));
        let expected = low.value + (high.value - low.value) * f64::from((angle - sweep[0]) / (sweep[1] - sweep[0]));
        let is_between =
            (0.9..1.3).contains(&(radius / circle.radius)) && (sweep[0] + 20.0..sweep[1] - 20.0).contains(&angle);
        is_between && number.value > 0.0 && (number.value - expected).abs() > 0.05 * (high.value - low.value)
    };
    (!all.iter().any(is_at_odds)).then(|| Scale {
        circle,
        range: [low.value, high.value],
        sweep,
        step: high.value - low.value,
        numbers: vec![low.rect, high.rect],
    })
}
