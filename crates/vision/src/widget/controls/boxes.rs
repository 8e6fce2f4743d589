//! What the detector adds to the buttons and entries that were found by their boxes.

use super::Control;
use crate::geometry::Rect;
use crate::glyph::Glyph;
use crate::layout::Element;
use crate::text::is_unit;
use crate::widget::arrows::with_arrows;
use crate::widget::{Kind, Screen, Widget};

const SURE_KIND: f32 = 0.9;
/// Those that a drop-down or a spin box may have.
const SIGNS: [&str; 6] = ["down", "up", "up down", "forward", "plus", "minus"];

fn sure(controls: &[Control]) -> impl Iterator<Item = &Control> {
    controls.iter().filter(|own| !own.kind.is_toggle() && own.is_sure() && own.kind_chance >= SURE_KIND)
}

pub fn rects(controls: &[Control]) -> Vec<Rect> {
    sure(controls).map(|own| own.rect).collect()
}

/// The two arrows of a spin box are read as a rare character.
pub fn are_arrows(controls: &[Control], text: &Element) -> bool {
    let is_at_end = |own: &Control| {
        matches!(own.kind, Kind::Spinbox | Kind::Dropdown)
            && own.is_sure()
            && own.rect.contains(text.rect.centre())
            && own.rect.right() - text.rect.x <= 2 * own.rect.h
            && text.rect.x > own.rect.centre().x
    };
    text.text.chars().count() == 1 && !text.text.is_ascii() && !is_unit(&text.text) && controls.iter().any(is_at_end)
}

/// Adds those that were missed, and mends the kind of those whose face or arrow was not seen whole.
pub fn review(screen: &Screen, widgets: &mut Vec<Widget>) {
    for control in sure(&screen.controls) {
        let Some(seen) = widget_of(screen, control) else { continue };
        let is_there = |own: &Widget| own.kind != Kind::Gauge && own.rect.coincides(seen.rect);
        if widgets.iter().filter(|own| is_there(own)).all(|own| gives_way(own, &seen)) {
            widgets.retain(|own| !is_there(own));
            widgets.push(seen);
        }
    }
}

fn widget_of(screen: &Screen, control: &Control) -> Option<Widget> {
    let (kind, rect) = (control.kind, control.exact_rect(&screen.outlines));
    let texts: Vec<&Element> = screen.texts_in(rect).filter(|text| text.is_sure()).collect();
    let [text] = texts[..] else { return None };
    let entry = with_arrows(screen, rect, Some(text));
    let is_other_icon = |own: &Glyph| {
        rect.encloses(own.rect) && !own.is_toggle() && own.name().is_some_and(|name| !SIGNS.contains(&name))
    };
    match kind {
        _ if !rect.grown(2, 2).encloses(text.rect) => None,
        // A value may stand at the right of its field.
        Kind::Button if text.is_quantity() || 2 * (text.rect.centre().x - rect.centre().x).abs() > text.size => None,
        Kind::Button => Some(Widget { label: Some(text.clone()), ..Widget::new(kind, rect) }),
        Kind::Spinbox if !text.is_quantity() => None,
        _ if entry.kind == kind || kind == Kind::Field => Some(entry),
        _ if screen.glyphs.iter().any(is_other_icon) => None,
        _ => Some(Widget { text: entry.text, ..Widget::new(kind, rect) }),
    }
}

/// A field is what is left where neither arrows nor a centred text were seen.
fn gives_way(found: &Widget, seen: &Widget) -> bool {
    let (own, rect) = (found.rect, seen.rect);
    let is_within = rect.grown(rect.h / 4, rect.h / 4).encloses(own);
    is_within
        && match found.kind {
            _ if found.is_tentative => true,
            // The line under a field.
            Kind::Progress => 6 * own.h <= rect.h && own.y > rect.centre().y,
            Kind::Field => seen.kind != Kind::Field,
            Kind::Button => matches!(seen.kind, Kind::Dropdown | Kind::Spinbox),
            Kind::Dropdown => seen.kind == Kind::Spinbox,
            // The key of an arrow or a minus.
            Kind::Checkbox | Kind::Radio => matches!(seen.kind, Kind::Dropdown | Kind::Spinbox) && 3 * own.w < rect.w,
            _ => false,
        }
}
