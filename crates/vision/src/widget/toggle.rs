//! Check boxes, radio buttons, switches and lamps.

use super::{Kind, Screen, Widget};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::picture::channel_distance;
use crate::switch::{self, SwitchState};

/// In letter heights.
const MAX_HEIGHT: i32 = 5;
/// With no chance at all of the other state.
const SURE_STATE: f32 = 0.7;

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let is_free = |glyph: &&Glyph| {
        let is_part = |other: &Widget| !other.is_tentative && other.rect.grown(2, 2).contains(glyph.rect.centre());
        (screen.size * 2 / 3..=MAX_HEIGHT * screen.size).contains(&glyph.rect.h) && !known.iter().any(is_part)
    };
    let mut found: Vec<Widget> =
        screen.glyphs.iter().filter(is_free).filter_map(|glyph| toggle(screen, glyph)).collect();
    // A dash in a disc is a sign, unless it stands in a column of toggles.
    for glyph in screen.glyphs.iter().filter(is_free).filter(|glyph| glyph.name() == Some("minus")) {
        let (own, is_like) = (glyph.rect, |a: i32, b: i32| (a - b).abs() <= 2);
        let is_peer = |other: Rect| {
            is_like(other.x, own.x)
                && is_like(other.w, own.w)
                && is_like(other.h, own.h)
                && other.gap_y(own) < 3 * own.h
        };
        let kind = found.iter().find(|widget| is_peer(widget.rect)).map(|peer| peer.kind);
        found.extend(kind.map(|kind| Widget { is_mixed: true, ..Widget::new(kind, own) }));
    }
    // A square in a box says "mixed" where others have a tick. Alone, it may be that theme's "on".
    let is_ticked = |widget: &Widget| widget.kind == Kind::Checkbox && widget.is_on == Some(true);
    let has_ticks = found.iter().any(|widget| is_ticked(widget) && !has_square(screen, widget.rect));
    for widget in found.iter_mut().filter(|widget| is_ticked(widget) && has_square(screen, widget.rect)) {
        (widget.is_on, widget.is_mixed) = (None, has_ticks);
    }
    found
}

fn toggle(screen: &Screen, glyph: &Glyph) -> Option<Widget> {
    let (rect, name) = (glyph.rect, glyph.best().0);
    let kind = match name.split_once(' ')?.0 {
        "checkbox" => Kind::Checkbox,
        "radio" => Kind::Radio,
        "switch" if 10 * rect.w >= 13 * rect.h => Kind::Switch,
        _ => return None,
    };
    if kind != Kind::Switch && 4 * rect.w.abs_diff(rect.h) as i32 > rect.h {
        return None;
    }
    // A box with round corners may be taken for a ring, which changes nothing about its state.
    let classes: [&[&str]; 2] = match kind {
        Kind::Switch => [&["switch right"], &["switch left"]],
        _ => [&["checkbox on", "radio on", "check"], &["checkbox off", "radio off"]],
    };
    let [on, off] = classes.map(|classes| glyph.share(|name| classes.contains(&name)));
    let is_on =
        (on.max(off) >= SURE_STATE && on.min(off) == 0.0 && !glyph.may_be("checkbox mixed")).then_some(on > off);
    let (fill, ground) = (screen.color(rect.centre()), screen.ground_around(rect));
    let is_lit = chroma(fill) >= 80 && channel_distance(&fill, &ground) >= 80;
    Some(match is_on {
        _ if glyph.name() == Some("checkbox mixed") => Widget { is_mixed: true, ..Widget::new(kind, rect) },
        Some(false) if is_lit && kind != Kind::Switch => Widget { is_on: Some(true), ..Widget::new(Kind::Lamp, rect) },
        _ => Widget { is_on, ..Widget::new(kind, rect) },
    })
}

/// A square is its own mirror image, which a tick is not, and has no gap at its side, which a cross has.
fn has_square(screen: &Screen, rect: Rect) -> bool {
    let (inner, middle) = (rect.grown(-rect.w / 6, -rect.h / 6), rect.centre());
    let is_mirrored = |at: &Point| {
        channel_distance(&screen.color(*at), &screen.color(Point::new(rect.x + rect.right() - 1 - at.x, at.y))) < 48
    };
    let places: Vec<Point> =
        (inner.y..inner.bottom()).flat_map(|y| (inner.x..inner.right()).map(move |x| Point::new(x, y))).collect();
    let is_solid = (-rect.w / 6..=rect.w / 6)
        .all(|by| channel_distance(&screen.color(middle.moved(Point::new(by, 0))), &screen.color(middle)) < 24);
    is_solid && 100 * places.iter().filter(|at| is_mirrored(at)).count() >= 97 * places.len()
}

/// Until its label is known, a switch's state is only the side of its knob.
pub fn read_switch(screen: &Screen, widget: &mut Widget) {
    if let (Kind::Switch, Some(is_knob_right), Some(label)) = (widget.kind, widget.is_on, &widget.label) {
        let state = switch::state_of(screen.frame, widget.rect, is_knob_right, label, &screen.texts);
        widget.is_on = state.map(|state| state == SwitchState::On);
    }
}
