//! Needle gauges, arc gauges and dials. Angles are in degrees, clockwise from the top.

mod lettered;
mod needle;
mod ring;
mod scale;
mod zone;

use needle::Needle;
use ring::Ring;
use scale::Scale;
pub(super) use scale::{Number, numbers};

use super::controls::marks;
use super::runs::{self, Runs};
use super::{Handle, Kind, Measured, Screen, Widget};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::{channel_distance, median_color};
use crate::text::is_unit;

/// Of the full scale.
const MARGIN: f64 = 0.015;
/// How far most knobs turn to either side of the top.
pub const USUAL_SWEEP: f64 = 143.0;
const MAX_RADIUS: f32 = 600.0;

#[derive(Clone, Copy, Debug)]
struct Circle {
    x: f32,
    y: f32,
    radius: f32,
}

impl Circle {
    fn point(self, angle: f32, radius: f32) -> Point {
        let (sin, cos) = angle.to_radians().sin_cos();
        Point::new((self.x + radius * sin).round() as i32, (self.y - radius * cos).round() as i32)
    }

    /// The angle and the distance of a place.
    fn polar(self, (x, y): (f32, f32)) -> (f32, f32) {
        ((x - self.x).atan2(self.y - y).to_degrees(), (x - self.x).hypot(y - self.y))
    }

    fn bounds(self) -> Rect {
        Rect::at(self.point(0.0, 0.0)).grown(self.radius as i32, self.radius as i32)
    }
}

fn middle(rect: Rect) -> (f32, f32) {
    (rect.x as f32 + (rect.w - 1) as f32 / 2.0, rect.y as f32 + (rect.h - 1) as f32 / 2.0)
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

/// The angle that is the same direction and nearest to `near`.
fn unwrapped(angle: f32, near: f32) -> f32 {
    near + (angle - near + 180.0).rem_euclid(360.0) - 180.0
}

pub fn find(screen: &Screen) -> Vec<Widget> {
    let (numbers, rings) = (scale::numbers(screen), ring::find(screen));
    let mut scales = scale::find(&numbers);
    let is_around = |ring: &Ring, scale: &Scale| {
        let (own, other) = (ring.circle, scale.circle);
        own.polar((other.x, other.y)).1 < 0.2 * own.radius && own.radius < 2.0 * other.radius
    };
    for ring in &rings {
        // A ring gives a truer centre than the numbers do, and with it a few numbers are enough.
        let Some(own) = scale::on_ring(&numbers, ring) else { continue };
        match scales.iter_mut().find(|scale| is_around(ring, scale)) {
            Some(known) if known.numbers.len() <= own.numbers.len() => *known = own,
            Some(_) => {}
            None => scales.push(own),
        }
    }
    for scale in &mut scales {
        let share = needle_on(screen, scale).and_then(|needle| pointed_at(screen, scale, Some(needle), None));
        zone::extend(screen, scale, share);
    }
    let numbered = scales.iter().filter_map(|scale| {
        let ring = rings.iter().find(|ring| is_around(ring, scale));
        let face = scale
            .numbers
            .iter()
            .fold(ring.map_or(scale.circle.bounds(), |ring| ring.face), |face, number| face.union(*number));
        let needle = needle_on(screen, scale);
        let dial = gauge(screen, face, scale.circle, Some(scale), pointed_at(screen, scale, needle, ring));
        let dial = Widget { needle: needle.map(|own| own.color), ..dial };
        // The numbers of a table may happen to lie on a circle.
        (ring.is_some() || dial.percent.is_some()).then(|| with_fill(screen, dial, ring))
    });
    let bare = rings.iter().filter(|ring| !scales.iter().any(|scale| is_around(ring, scale))).filter_map(|ring| {
        let scale = ring.sweep.and_then(|sweep| scale::at_ends(&numbers, ring.circle, sweep));
        let needle = scale.as_ref().and_then(|_| needle::find(screen, ring.circle, needle::ALL_ROUND));
        let share = ring.sweep.and_then(|sweep| match needle {
            Some(Needle { angle, .. }) => Some(f64::from((unwrapped(angle, 0.0) - sweep[0]) / (sweep[1] - sweep[0]))),
            None => filled_share(screen, ring.circle, sweep, 0.5..1.0),
        });
        let face = scale.iter().flat_map(|scale| &scale.numbers).fold(ring.face, |face, number| face.union(*number));
        let mut dial = gauge(screen, face, ring.circle, scale.as_ref(), share);
        dial.needle = needle.map(|own| own.color);
        let marker = ring.marker(screen).or(ring
            .sweep
            .zip(share)
            .map(|([from, to], share)| (from + (to - from) * share as f32, 0.93 * ring.circle.radius)));
        dial.handle = marker.map(|(angle, radius)| Handle::Dial { centre: ring.circle.point(0.0, 0.0), radius, angle });
        // A knob with no scale is taken to turn as far as most do.
        dial.percent = dial.percent.or(marker.filter(|_| dial.text.is_none()).map(|(angle, _)| {
            let turn = f64::from(unwrapped(angle, 0.0)) / (2.0 * USUAL_SWEEP);
            Measured { value: (50.0 + 100.0 * turn).clamp(0.0, 100.0), margin: 1.5 + 8.0 * turn.abs() }
        }));
        // The round end of a switch is a ring with a knob too.
        let is_switch = screen
            .glyphs
            .iter()
            .any(|glyph| glyph.is_toggle() && glyph.name().is_some() && glyph.rect.grown(3, 3).encloses(dial.rect))
            || marks::has_switch_at(screen, dial.rect);
        (dial.text.is_some() || dial.handle.is_some() && !is_switch).then(|| with_fill(screen, dial, Some(ring)))
    });
    let mut found: Vec<Widget> = numbered.chain(bare).collect();
    for dial in lettered::find(screen) {
        found.retain(|other| other.measured.is_some() || !other.rect.coincides(dial.rect));
        found.push(dial);
    }
    found
}

/// The fill is the widest band that has one colour all the way up to the value, and another beyond it.
fn with_fill(screen: &Screen, dial: Widget, ring: Option<&Ring>) -> Widget {
    let fill = ring.zip(dial.percent).and_then(|(ring, percent)| {
        let ([from, to], share) = (ring.sweep?, percent.value as f32 / 100.0);
        let color =
            |radius: i32, share: f32| screen.color(ring.circle.point(from + (to - from) * share, radius as f32));
        let filled = |radius: i32| {
            let (own, beyond) = (color(radius, share / 2.0), color(radius, (share + 0.04).min(0.99)));
            let is_plain = [0.2, 0.8].iter().all(|part| channel_distance(&color(radius, share * part), &own) < 24);
            (is_plain && chroma(own) >= 60 && (share > 0.95 || channel_distance(&beyond, &own) >= 40)).then_some(own)
        };
        let colors: Vec<[u8; 3]> =
            (ring.circle.radius as i32 / 2..ring.circle.radius as i32).filter_map(filled).collect();
        (colors.len() >= 3).then(|| median_color(colors.into_iter()))
    });
    Widget { fill, ..dial }
}

fn needle_on(screen: &Screen, scale: &Scale) -> Option<Needle> {
    let [from, to] = scale.sweep;
    needle::find(screen, scale.circle, needle::ALL_ROUND)
        .or_else(|| (to - from < 220.0).then(|| needle::find(screen, scale.circle, scale.sweep))?)
}

/// How far along its scale the needle stands, or else the arc is filled.
fn pointed_at(screen: &Screen, scale: &Scale, needle: Option<Needle>, ring: Option<&Ring>) -> Option<f64> {
    let [from, to] = scale.sweep;
    if let Some(Needle { angle, .. }) = needle {
        return Some(f64::from((unwrapped(angle, (from + to) / 2.0) - from) / (to - from)));
    }
    // The ring gives a truer centre than the numbers do.
    let circle = ring.map_or(scale.circle, |ring| Circle { radius: scale.circle.radius, ..ring.circle });
    filled_share(screen, circle, scale.sweep, 0.5..1.8)
}

/// Where the colour changes along an arc, on which several radii agree.
fn filled_share(screen: &Screen, circle: Circle, [from, to]: [f32; 2], reach: std::ops::Range<f32>) -> Option<f64> {
    const STEPS: usize = 300;
    let share_at = |radius: i32| {
        let angles = (0..STEPS).map(|step| from + (to - from) * (step as f32 + 0.5) / STEPS as f32);
        let colors: Vec<[u8; 3]> = angles.map(|angle| screen.color(circle.point(angle, radius as f32))).collect();
        match runs::of(&colors[2..STEPS - 2])? {
            // A scale's last tick, or its red zone, changes the colour too.
            Runs::Two(share, [fill, rest])
                if (0.03..0.97).contains(&share)
                    && chroma(fill) >= chroma(rest)
                    && chroma(fill).max(channel_distance(&fill, &rest)) >= 60 =>
            {
                Some((2.0 + share * (STEPS - 4) as f64) / STEPS as f64)
            }
            _ => None,
        }
    };
    let radii = (reach.start * circle.radius) as i32..(reach.end * circle.radius) as i32;
    let shares: Vec<f64> = radii.step_by(1 + circle.radius as usize / 120).filter_map(share_at).collect();
    let agreeing = |share: &f64| Vec::from_iter(shares.iter().copied().filter(|other| (other - share).abs() < 0.015));
    let most = shares
        .iter()
        .map(agreeing)
        .max_by_key(Vec::len)
        .filter(|most| most.len() >= 3 && 2 * most.len() > shares.len())?;
    Some(most.iter().sum::<f64>() / most.len() as f64)
}

fn gauge(screen: &Screen, face: Rect, circle: Circle, scale: Option<&Scale>, share: Option<f64>) -> Widget {
    let share = share.filter(|share| (-0.12..=1.12).contains(share));
    let is_on_face = |text: &&Element| {
        let is_scale = scale.is_some_and(|scale| scale.numbers.iter().any(|number| number.coincides(text.rect)));
        circle.polar(middle(text.rect)).1 < 0.8 * circle.radius && !is_scale
    };
    let may_be_needle =
        |text: &Element| text.text.chars().count() == 1 && (text.rect.h > 2 * screen.size || !text.is_sure());
    // A unit may stand between the two ends of the scale.
    let is_in_gap = |text: &Element| {
        let (angle, distance) = circle.polar(middle(text.rect));
        distance < 1.1 * circle.radius && angle.abs() > 165.0
    };
    let least = scale.and_then(|scale| scale.numbers.iter().map(|number| number.h).min()).unwrap_or(0);
    // A short needle that leans is read as a 1.
    let is_needle = |text: &Element| text.text == "1" && 5 * text.rect.w > 4 * text.rect.h;
    let is_readout = |text: &&Element| {
        text.is_quantity()
            && !is_needle(text)
            && text.confidence >= 0.9
            && text.rect.h >= least
            && (middle(text.rect).0 - circle.x).abs() < 0.25 * circle.radius
    };
    let unit = screen
        .texts
        .iter()
        .filter(|text| (is_on_face(text) || is_in_gap(text)) && !may_be_needle(text))
        .flat_map(|text| match factor(text) {
            Some(_) => text.words.iter().map(|word| word.text.clone()).collect(),
            None => vec![text.text.clone()],
        })
        .find(|text| is_unit(text));
    // A rev counter's "x1000" is often too small to read.
    let is_in_thousands = unit.as_ref().is_some_and(|unit| unit.eq_ignore_ascii_case("rpm"))
        && scale.is_some_and(|scale| scale.range[1] <= 16.0);
    Widget {
        text: screen.texts.iter().filter(is_on_face).filter(is_readout).max_by_key(|text| text.size).cloned(),
        unit,
        percent: share.map(|share| Measured { value: 100.0 * share.clamp(0.0, 1.0), margin: 100.0 * MARGIN }),
        measured: scale.zip(share).map(|(Scale { range: [low, high], .. }, share)| Measured {
            value: low + share * (high - low),
            margin: MARGIN * (high - low).abs(),
        }),
        // A scale that is longer on one side may have a number at the other that was not read.
        scale: scale
            .filter(|scale| unwrapped(scale.sweep[0] + scale.sweep[1], 0.0).abs() <= 6.0)
            .map(|scale| scale.range),
        factor: screen.texts.iter().filter(is_on_face).find_map(factor).or(is_in_thousands.then_some(1000.0)),
        zone: scale.zip(share).and_then(|(scale, share)| zone::around(screen, circle, scale.sweep, share)),
        red_zone: scale.and_then(|scale| zone::red(screen, circle, scale, share)),
        ..Widget::new(Kind::Gauge, face.clipped(screen.bounds))
    }
}

pub(super) fn factor(text: &Element) -> Option<f64> {
    let digits = text
        .text
        .replace(' ', "")
        .split_once(['x', 'X', '×'])?
        .1
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .to_string();
    ["100", "1000"].contains(&digits.as_str()).then(|| digits.parse().ok())?
}
