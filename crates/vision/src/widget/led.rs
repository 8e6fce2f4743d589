//! Lamps that are a plain disc or square of colour.

use super::{Kind, Screen, Widget};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::picture::channel_distance;
use crate::shapes::Shape;

const MIN_LIT_CHROMA: u8 = 80;
const MIN_SIDE: i32 = 9;
/// In letter heights.
const MAX_SIDE: i32 = 4;

/// The lit ones. One that is dark is found as an empty radio button, and [`settle_kinds`] tells it from one.
pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let is_sized = |rect: &Rect| {
        (MIN_SIDE.max(screen.size * 2 / 3)..=MAX_SIDE * screen.size).contains(&rect.h)
            && rect.w.abs_diff(rect.h) as i32 <= 1 + rect.h / 12
    };
    let mut places: Vec<Rect> = screen.outlines[1..].iter().flatten().map(Shape::enclosed).filter(is_sized).collect();
    places.sort_by_key(|rect| -rect.area());
    let mut found: Vec<Widget> = Vec::new();
    for rect in places {
        let is_part = |other: &Widget| !other.is_tentative && other.rect.grown(2, 2).contains(rect.centre());
        // The dot of a radio button, the knob of a switch and a part of an icon lie in a larger drawing.
        let is_in_drawing = screen.glyphs.iter().any(|glyph| {
            glyph.rect.contains(rect.centre())
                && (2 * glyph.rect.area() > 3 * rect.area() || glyph.name().is_some() && !glyph.is_toggle())
        });
        let is_in_word = screen.texts.iter().any(|text| text.is_label() && text.rect.encloses(rect.grown(-2, -2)));
        let is_lit = fill(screen, rect).is_some_and(|color| {
            chroma(color) >= MIN_LIT_CHROMA && channel_distance(&color, &screen.ground_around(rect)) >= 80
        });
        if is_lit && !is_in_drawing && !is_in_word && !known.iter().chain(&found).any(is_part) {
            found.push(Widget { is_on: Some(true), ..Widget::new(Kind::Lamp, rect) });
        }
    }
    found
}

/// Its colour, if it has only one within its rim.
fn fill(screen: &Screen, rect: Rect) -> Option<[u8; 3]> {
    let (centre, reach) = (rect.centre(), rect.h * 3 / 10);
    let offsets = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x, y)));
    let mut inside = offsets.filter(|by| by.x.pow(2) + by.y.pow(2) <= reach.pow(2));
    let color = screen.color(centre);
    inside.all(|by| channel_distance(&screen.color(centre.moved(by)), &color) < 40).then_some(color)
}

/// A full disc among empty rings is a chosen radio button, and a grey disc among lit ones is a dark lamp.
pub fn settle_kinds(screen: &Screen, widgets: &mut [Widget]) {
    let is_solid = |widget: &Widget| {
        let is_grey = |color: [u8; 3]| color.iter().all(|level| *level < 235) && chroma(color) < 40;
        fill(screen, widget.rect)
            .is_some_and(|color| is_grey(color) && channel_distance(&color, &screen.ground_around(widget.rect)) >= 24)
    };
    let is_same_size = |a: Rect, b: Rect| a.h.abs_diff(b.h) <= 3;
    let lamps: Vec<Rect> = widgets.iter().filter(|widget| widget.kind == Kind::Lamp).map(|lamp| lamp.rect).collect();
    let is_empty_ring = |widget: &Widget| widget.kind == Kind::Radio && widget.is_on != Some(true);
    for ring in widgets.iter_mut().filter(|widget| is_empty_ring(widget) && is_solid(widget)) {
        if lamps.iter().any(|lamp| is_same_size(*lamp, ring.rect)) {
            (ring.kind, ring.is_on) = (Kind::Lamp, Some(false));
        }
    }
    let radios: Vec<Widget> = widgets.iter().filter(|widget| widget.kind == Kind::Radio).cloned().collect();
    for lamp in widgets.iter_mut().filter(|widget| widget.kind == Kind::Lamp && widget.is_on == Some(true)) {
        let is_in_column =
            |other: Rect| other != lamp.rect && other.gap_x(lamp.rect) < 0 && other.gap_y(lamp.rect) < 5 * other.h;
        let peers: Vec<&Widget> =
            radios.iter().filter(|radio| is_in_column(radio.rect) && is_same_size(radio.rect, lamp.rect)).collect();
        if !peers.is_empty()
            && peers.iter().all(|radio| is_empty_ring(radio))
            && !lamps.iter().any(|own| is_in_column(*own))
        {
            lamp.kind = Kind::Radio;
        }
    }
}
