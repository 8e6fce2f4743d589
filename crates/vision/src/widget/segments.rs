//! Bars that are made of separate segments.

use super::{Kind, Measured, Screen, Widget};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::picture::channel_distance;
use crate::shapes::Shape;

/// With no trough around them. Fewer may be an icon.
const MIN_SEGMENTS: usize = 5;
const MIN_IN_TROUGH: usize = 3;
const MIN_THICKNESS: i32 = 8;
const MAX_SIDE: i32 = 90;
const MIN_LIT_CHROMA: u8 = 60;
/// Between a trough and its segments.
const MAX_PADDING: i32 = 8;

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let is_segment = |own: &Rect| {
        let inner = screen.crop(own.grown(-1, -1));
        !screen.texts.iter().any(|text| text.is_clear() && text.rect.overlaps(*own))
            && 10 * inner.pixels().filter(|pixel| channel_distance(&pixel.0, &screen.color(own.centre())) < 24).count()
                >= 9 * inner.pixels().len()
    };
    let mut found: Vec<Widget> = Vec::new();
    // The faintest outlines have the unlit segments too.
    for shapes in &screen.outlines {
        let is_small = |own: &Rect| own.w.min(own.h) >= 3 && (MIN_THICKNESS..=MAX_SIDE).contains(&own.w.max(own.h));
        let parts: Vec<Rect> = shapes.iter().map(Shape::enclosed).filter(is_small).filter(is_segment).collect();
        for bar in [false, true].into_iter().flat_map(|is_upright| bars(screen, &parts, is_upright)) {
            if !found.iter().chain(known).any(|other| !other.is_tentative && other.rect.overlaps(bar.rect)) {
                found.push(bar);
            }
        }
    }
    found
}

fn bars(screen: &Screen, parts: &[Rect], is_upright: bool) -> Vec<Widget> {
    // As if it lay along x, with its low end first.
    let laid = |own: Rect| if is_upright { Rect::new(-own.bottom(), own.x, own.h, own.w) } else { own };
    let mut sorted = parts.to_vec();
    sorted.sort_by_key(|own| (laid(*own).y, laid(*own).x));
    let goes_on = |a: &Rect, b: &Rect| {
        let (a, b) = (laid(*a), laid(*b));
        // Squares that stand further apart are lamps.
        let reach = if a.w.abs_diff(a.h) as i32 <= a.h / 4 { a.h / 4 } else { a.w.min(a.h) };
        (a.y, a.h) == (b.y, b.h) && a.h >= MIN_THICKNESS && a.w.abs_diff(b.w) <= 1 && (1..=reach).contains(&a.gap_x(b))
    };
    let bar = |segments: &[Rect]| {
        let whole = segments.iter().copied().reduce(Rect::union)?;
        let colors: Vec<[u8; 3]> = segments.iter().map(|own| screen.color(own.centre())).collect();
        let lit = colors.iter().take_while(|color| chroma(**color) >= MIN_LIT_CHROMA).count();
        let is_rest_dark = colors[lit..]
            .iter()
            .all(|color| chroma(*color) < MIN_LIT_CHROMA && channel_distance(color, &colors[lit]) < 12);
        let is_trough = |own: &Rect| {
            let (own, whole) = (laid(*own), laid(whole));
            own.encloses(whole) && own.h <= whole.h + 2 * MAX_PADDING && whole.x - own.x <= MAX_PADDING
        };
        let (rect, share, step) = match screen.boxes.iter().copied().find(is_trough).filter(|_| lit == segments.len()) {
            _ if lit == 0 || !is_rest_dark => return None,
            Some(trough) if lit >= MIN_IN_TROUGH => {
                let length = laid(trough).w - 2 * (laid(whole).x - laid(trough).x);
                let share = (f64::from(laid(whole).w) / f64::from(length.max(1))).min(1.0);
                (trough, share, share / lit as f64)
            }
            // Where all are lit, the unlit ones may not be drawn.
            _ if segments.len() >= MIN_SEGMENTS && lit < segments.len() => {
                (whole, lit as f64 / segments.len() as f64, 1.0 / segments.len() as f64)
            }
            _ => return None,
        };
        // One that is too faint to have an outline would make the bar seem fuller.
        let (last, before) = (segments[segments.len() - 1].centre(), segments[segments.len() - 2].centre());
        let beyond = screen.color(last.moved(Point::new(last.x - before.x, last.y - before.y)));
        let goes_further = lit < segments.len() && channel_distance(&beyond, &colors[segments.len() - 1]) < 3;
        let percent = Some(Measured { value: 100.0 * share, margin: 50.0 * step });
        (!goes_further).then(|| Widget { percent, ..Widget::new(Kind::Progress, rect) })
    };
    sorted.chunk_by(goes_on).filter_map(bar).collect()
}
