//! Check boxes, radio buttons, switches and lamps.

use super::{Kind, Screen, Widget};
use crate::color::chroma;
use crate::geometry::Point;
use crate::glyph::Glyph;
use crate::picture::channel_distance;
use crate::switch::{self, SwitchState};

/// In letter heights.
const MAX_HEIGHT: i32 = 5;
const SURE_STATE: f32 = 0.9;

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let is_free = |glyph: &&Glyph| {
        let is_part = |other: &Widget| !other.is_tentative && other.rect.grown(2, 2).contains(glyph.rect.centre());
        (screen.size * 2 / 3..=MAX_HEIGHT * screen.size).contains(&glyph.rect.h) && !known.iter().any(is_part)
    };
    screen.glyphs.iter().filter(is_free).filter_map(|glyph| toggle(screen, glyph)).collect()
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
    let is_sure = |ending: &str| glyph.share(|name| name.ends_with(ending) && name.contains(' ') && name != "eye off") >= SURE_STATE;
    let (on, off) = if kind == Kind::Switch { ("switch right", "switch left") } else { (" on", " off") };
    let is_on = is_sure(on).then_some(true).or(is_sure(off).then_some(false));
    let (fill, ground) = (screen.color(rect.centre()), screen.ground_around(rect));
    let is_lit = chroma(fill) >= 80 && channel_distance(&fill, &ground) >= 80;
    // A dash or a square is as wide on its left as on its right, where a tick and a cross have gaps.
    let beside = |by: i32| screen.color(rect.centre().moved(Point::new(by, 0)));
    let is_solid = (-rect.w / 6..=rect.w / 6).all(|by| channel_distance(&beside(by), &beside(0)) < 24);
    let is_tick = [-1, 1].iter().any(|side| {
        let corner = |across: i32| screen.color(rect.centre().moved(Point::new(across * rect.w / 5, side * rect.h / 5)));
        channel_distance(&corner(-1), &corner(1)) >= 40
    });
    Some(match is_on {
        _ if glyph.name() == Some("checkbox mixed") => Widget { is_mixed: true, ..Widget::new(kind, rect) },
        // A square in a box says "mixed" in some themes, and "on" in others.
        Some(true) if kind == Kind::Checkbox && is_solid && !is_tick => Widget::new(kind, rect),
        Some(false) if is_lit && kind != Kind::Switch => Widget { is_on: Some(true), ..Widget::new(Kind::Lamp, rect) },
        _ => Widget { is_on, ..Widget::new(kind, rect) },
    })
}

/// Until its label is known, a switch's state is only the side of its knob.
pub fn read_switch(screen: &Screen, widget: &mut Widget) {
    if let (Kind::Switch, Some(is_knob_right), Some(label)) = (widget.kind, widget.is_on, &widget.label) {
        let state = switch::state_of(screen.frame, widget.rect, is_knob_right, label, &screen.texts);
        widget.is_on = state.map(|state| state == SwitchState::On);
    }
}
