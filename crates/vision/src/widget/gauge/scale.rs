//! A dial's numbers: those that stand on a circle, and rise evenly along it.

use super::{Circle, middle, unwrapped};
use crate::geometry::Rect;
use crate::widget::Screen;

const MAX_NUMBERS: usize = 120;
const MIN_NUMBERS: usize = 4;
const MAX_RADIUS: f32 = 600.0;

pub struct Scale {
    pub circle: Circle,
    /// The lowest and the highest number, and their angles.
    pub range: [f64; 2],
    pub sweep: [f32; 2],
    pub numbers: Vec<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
struct Number {
    value: f64,
    rect: Rect,
}

fn numbers(screen: &Screen) -> Vec<Number> {
    // A tick beside a number is read as a dash, a point or a quote.
    let number = |word: &crate::layout::Word| {
        let digits = word.text.trim_matches(|c: char| !c.is_ascii_digit());
        let value: f64 = if word.text == "O" { 0.0 } else { digits.replace(',', ".").parse().ok()? };
        let signs = if word.text.starts_with('-') && value != 0.0 { &[1.0, -1.0][..] } else { &[1.0] };
        Some(signs.iter().map(move |sign| Number { value: sign * value, rect: word.rect }).collect::<Vec<_>>())
    };
    screen.texts.iter().flat_map(|text| &text.words).filter_map(number).flatten().take(MAX_NUMBERS).collect()
}

pub fn find(screen: &Screen) -> Vec<Scale> {
    let (mut free, mut scales) = (numbers(screen), Vec::new());
    free.sort_by(|a, b| a.value.total_cmp(&b.value));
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
    let marks: Vec<(f64, f64)> = members
        .iter()
        .map(|(number, near)| (number.value, unwrapped(circle.polar(middle(number.rect)).0, *near).into()))
        .collect();
    let mean = |of: fn(&(f64, f64)) -> f64| marks.iter().map(of).sum::<f64>() / marks.len() as f64;
    let (value, angle) = (mean(|mark| mark.0), mean(|mark| mark.1));
    let slope = (mean(|mark| mark.0 * mark.1) - value * angle) / (mean(|mark| mark.0 * mark.0) - value * value);
    let range = [marks.first()?.0, marks.last()?.0];
    let sweep = range.map(|end| (angle + slope * (end - value)) as f32);
    Some(Scale { circle, range, sweep, numbers: members.iter().map(|(number, _)| number.rect).collect() })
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

/// The circle that is nearest to the places, by least squares.
fn fit(places: &[(f32, f32)]) -> Option<Circle> {
    let count = places.len() as f32;
    let (x, y) = places.iter().fold((0.0, 0.0), |(x, y), place| (x + place.0 / count, y + place.1 / count));
    let sum = |term: fn(f32, f32) -> f32| places.iter().map(|place| term(place.0 - x, place.1 - y)).sum::<f32>();
    let (uu, uv, vv) = (sum(|u, _| u * u), sum(|u, v| u * v), sum(|_, v| v * v));
    let (p, q) = (sum(|u, v| u * (u * u + v * v)) / 2.0, sum(|u, v| v * (u * u + v * v)) / 2.0);
    let determinant = uu * vv - uv * uv;
    let (dx, dy) = ((p * vv - q * uv) / determinant, (q * uu - p * uv) / determinant);
    let radius = (dx * dx + dy * dy + (uu + vv) / count).sqrt();
    (radius < MAX_RADIUS).then_some(Circle { x: x + dx, y: y + dy, radius })
}

/// For an arc that has a number at each end and none between.
pub fn at_ends(screen: &Screen, circle: Circle, sweep: [f32; 2]) -> Option<Scale> {
    let all = numbers(screen);
    let [low, high] = sweep.map(|angle| {
        let end = Rect::at(circle.point(angle, 0.87 * circle.radius));
        let near = all.iter().filter(|number| number.rect.distance(end) < 0.35 * circle.radius);
        near.min_by_key(|number| (number.rect.distance(end) as i32, number.value as i64))
    });
    let (low, high) = low.zip(high).filter(|(low, high)| low.value < high.value && low.rect != high.rect)?;
    Some(Scale { circle, range: [low.value, high.value], sweep, numbers: vec![low.rect, high.rect] })
}
