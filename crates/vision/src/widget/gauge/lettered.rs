//! Small dials that have a letter at each end and no numbers, such as E and F.

use super::{Circle, middle, unwrapped, zone};
use crate::geometry::Rect;
use crate::picture::channel_distance;
use crate::shapes::Shape;
use crate::widget::{Kind, Measured, Screen, Widget};

/// What stands at the low end and at the high end, and the icon that has the dial's meaning.
const ENDS: [(&str, &str, Option<&str>); 6] = [
    ("E", "F", Some("fuel")),
    ("R", "F", Some("fuel")),
    ("0", "1/1", Some("fuel")),
    ("C", "H", Some("coolant")),
    ("L", "H", None),
    ("MIN", "MAX", None),
];
/// In letter heights.
const SPAN: std::ops::RangeInclusive<f32> = 4.0..=26.0;
/// The letters give the ends of the scale only roughly. In percent.
const MARGIN: f64 = 4.0;
const MIN_CONTRAST: u8 = 24;
const SAMPLES: usize = 24;

pub fn find(screen: &Screen) -> Vec<Widget> {
    let spelt = |end: &str| {
        Vec::from_iter(screen.texts.iter().filter(|text| text.text.eq_ignore_ascii_case(end)).map(|text| text.rect))
    };
    let mut found: Vec<Widget> = Vec::new();
    for (low, high, symbol) in ENDS {
        let (lows, highs) = (spelt(low), spelt(high));
        let mut pairs: Vec<(Rect, Rect)> = lows.iter().flat_map(|low| highs.iter().map(|high| (*low, *high))).collect();
        if pairs.is_empty() && ["E", "C"].contains(&low) {
            pairs.extend(lows.iter().flat_map(|low| unread_beside(screen, *low).map(|high| (*low, high))));
            pairs.extend(highs.iter().flat_map(|high| unread_beside(screen, *high).map(|low| (low, *high))));
            pairs.retain(|(low, high)| low.x < high.x);
        }
        for (low, high) in pairs {
            let is_taken = found.iter().any(|dial| dial.rect.encloses(low) || dial.rect.encloses(high));
            found.extend(
                (!is_taken).then(|| between(screen, low, high)).flatten().map(|dial| Widget { symbol, ..dial }),
            );
        }
    }
    found
}

/// A text detector often passes over a lone letter. Its shape is as high as the other's, and on its line.
fn unread_beside(screen: &Screen, letter: Rect) -> impl Iterator<Item = Rect> {
    screen.outlines[2].iter().map(Shape::enclosed).filter(move |own| {
        let is_alike = own.y.abs_diff(letter.y) <= 1 && own.h.abs_diff(letter.h) <= 1 && own.w.abs_diff(letter.w) <= 3;
        is_alike && !screen.texts.iter().any(|text| text.rect.overlaps(*own))
    })
}

fn between(screen: &Screen, low: Rect, high: Rect) -> Option<Widget> {
    let (from, to) = (middle(low), middle(high));
    let span = (to.0 - from.0).hypot(to.1 - from.1);
    let is_in_line = low.shares_row(high) || low.gap_x(high) < 0;
    // The letters of a keyboard, or of a list, have others between them.
    let is_alone = screen.texts_in(low.union(high)).filter(|text| text.is_sure()).count() <= 3;
    // The letters may as well stand at the ends of a bar.
    let is_bar = |own: Rect| low.union(high).grown(4, 4).encloses(own) && 3 * own.w.max(own.h) > 2 * span as i32;
    let has_bar = screen.outlines[1].iter().map(Shape::enclosed).any(is_bar);
    if has_bar || !SPAN.contains(&(span / low.h as f32)) || !is_in_line || !is_alone || low.h.abs_diff(high.h) > 3 {
        return None;
    }
    // The needle turns about a place that is as far from the one letter as from the other.
    let pivots = (-(span as i32) * 6 / 10..=span as i32 * 6 / 10).map(|by| {
        let (across, down) = ((from.1 - to.1) / span * by as f32, (to.0 - from.0) / span * by as f32);
        Circle {
            x: (from.0 + to.0) / 2.0 + across,
            y: (from.1 + to.1) / 2.0 + down,
            radius: (span / 2.0).hypot(by as f32),
        }
    });
    let needles = pivots.flat_map(|circle| {
        let sweep = sweep(circle, from, to);
        (-4..=104).map(move |percent| (circle, sweep, f64::from(percent) / 100.0))
    });
    let scored = needles.map(|(circle, [start, end], share)| {
        (visibility(screen, circle, start + (end - start) * share as f32), circle, [start, end], share)
    });
    let (_, circle, sweep, share) = scored.filter(|needle| needle.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let rim = (0..=8)
        .map(|step| Rect::at(circle.point(sweep[0] + (sweep[1] - sweep[0]) * step as f32 / 8.0, 0.8 * circle.radius)));
    let face = rim.fold(Rect::at(circle.point(0.0, 0.0)).union(low).union(high), Rect::union);
    let numbers = Circle { radius: 0.7 * circle.radius, ..circle };
    Some(Widget {
        percent: Some(Measured { value: 100.0 * share.clamp(0.0, 1.0), margin: MARGIN }),
        zone: zone::around(screen, numbers, sweep, share),
        ..Widget::new(Kind::Gauge, face.clipped(screen.bounds))
    })
}

/// The angles of the two letters, the short way round.
fn sweep(circle: Circle, from: (f32, f32), to: (f32, f32)) -> [f32; 2] {
    let start = circle.polar(from).0;
    [start, unwrapped(circle.polar(to).0, start)]
}

/// How plainly a thin line runs from the middle outwards at that angle, or 0 if none does. It ends at the middle.
fn visibility(screen: &Screen, circle: Circle, angle: f32) -> f32 {
    let aside = 2.0 + circle.radius / 25.0;
    let ridge = |share: f32| {
        let at = circle.point(angle, share * circle.radius);
        let here = Circle { x: at.x as f32, y: at.y as f32, radius: aside };
        let sides = [-90.0, 90.0].map(|turn| screen.color(here.point(angle + turn, aside)));
        sides.iter().map(|side| channel_distance(&screen.color(at), side)).min().unwrap_or(0)
    };
    let along: Vec<u8> = (0..SAMPLES).map(|step| ridge(0.05 + 0.65 * step as f32 / SAMPLES as f32)).collect();
    // The dial's icon may hide a part of it.
    let seen = along.iter().filter(|level| **level >= MIN_CONTRAST).count();
    let goes_on_behind = [-0.3, -0.4].into_iter().all(|share| ridge(share) >= MIN_CONTRAST);
    let strength = along.iter().map(|level| f32::from(*level.min(&128))).sum::<f32>() / (128 * SAMPLES) as f32;
    if 5 * seen >= 3 * SAMPLES && !goes_on_behind { seen as f32 + 4.0 * strength } else { 0.0 }
}
