//! Icons, and whether a tell-tale is lit.

use super::{Handle, Kind, Screen, Widget};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::glyph::{self, Glyph};
use crate::layout::Element;
use crate::picture::channel_distance;

/// Meanings that have no drawing of their own, or several.
const SHARED_DRAWINGS: [(&str, &[&str]); 12] = [
    ("redo", &["redo", "refresh"]),
    ("turn left", &["back"]),
    ("turn right", &["forward"]),
    ("turn signal", &["back", "forward"]),
    ("battery", &["battery", "car battery"]),
    ("fog", &["front fog", "rear fog"]),
    ("brake", &["brake", "parking brake"]),
    ("coolant", &["coolant", "thermometer"]),
    ("headlight", &["low beam", "high beam"]),
    ("defrost", &["front defrost", "rear defrost"]),
    ("navigation", &["navigation", "compass"]),
    ("chat", &["message", "mail"]),
];
const TELLTALES: &str = "abs,brake,parking brake,headlight,high beam,low beam,front fog,rear fog,fog,seat belt,\
    airbag,engine,oil,coolant,car battery,esp,tyre pressure,door,hazard,cruise control,turn left,turn right,turn signal";

/// Every meaning that a plan can name.
pub fn icon_names() -> Vec<&'static str> {
    let mut names: Vec<&str> = glyph::icon_names().chain(SHARED_DRAWINGS.map(|shared| shared.0)).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// The drawings that stand for a meaning.
pub fn drawings_of(name: &str) -> Vec<&str> {
    SHARED_DRAWINGS.iter().find(|shared| shared.0 == name).map_or(vec![name], |shared| shared.1.into())
}

/// Whether it is a lamp, which may be drawn dark when it is off.
pub fn is_telltale(name: &str) -> bool {
    TELLTALES.split(',').any(|telltale| telltale == name)
}

/// Whether a cluster has a lamp with this drawing.
pub fn may_be_telltale(drawing: &str) -> bool {
    TELLTALES.split(',').flat_map(drawings_of).chain(["fuel", "battery"]).any(|own| own == drawing)
}

/// Before a button's label, a solid square is no larger than the letters. A check box is.
pub fn is_stop_sign(screen: &Screen, mark: &Glyph, label: &Element) -> bool {
    mark.name() == Some("checkbox off") && mark.rect.h <= label.cap_height() + 1 && is_solid(screen, mark.rect)
}

fn is_solid(screen: &Screen, square: Rect) -> bool {
    let [rim, centre] = [Point::new(square.centre().x, square.y + 1), square.centre()].map(|at| screen.color(at));
    channel_distance(&centre, &screen.ground_around(square)) >= 90 && channel_distance(&centre, &rim) < 24
}

/// A solid square is an empty check box in some themes, but not without a label.
pub fn take_stop_signs(screen: &Screen, widgets: &mut [Widget]) {
    for widget in
        widgets.iter_mut().filter(|widget| matches!(widget.kind, Kind::Checkbox | Kind::Lamp) && widget.label.is_none())
    {
        let is_square =
            screen.glyphs.iter().any(|glyph| glyph.rect == widget.rect && glyph.name() == Some("checkbox off"));
        if is_square && is_solid(screen, widget.rect) {
            *widget = Widget { icon: Some("stop"), ..Widget::new(Kind::Icon, widget.rect) };
        }
    }
}

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let icon = |glyph: &Glyph| {
        let name = glyph.name().filter(|_| !glyph.is_toggle())?;
        // A dial's ticks, a slider's knob and a drop-down's arrow are no icons.
        let is_part = |widget: &Widget| match widget.kind {
            Kind::Gauge => ["minus", "more", "menu", "pause", "edit", "navigation"].contains(&name),
            Kind::Spinbox => name == "up down",
            kind => matches!(kind, Kind::Slider | Kind::Dropdown) || kind.is_toggle(),
        };
        if known.iter().any(|widget| widget.rect.contains(glyph.rect.centre()) && is_part(widget)) {
            return None;
        }
        let ground = screen.ground_around(glyph.rect);
        let ink =
            screen.crop(glyph.rect).pixels().map(|pixel| pixel.0).max_by_key(|ink| channel_distance(ink, &ground))?;
        let contrast = channel_distance(&ink, &ground);
        // A step in a slanted edge, as on a map, has the colour of one of its sides.
        let stands_out = |y: i32| channel_distance(&ink, &screen.color(Point::new(glyph.rect.centre().x, y))) >= 40;
        if name == "minus" && !(stands_out(glyph.rect.y - 2) && stands_out(glyph.rect.bottom() + 1)) {
            return None;
        }
        // White is a lit lamp on some clusters, and an unlit one on others.
        let is_on = match (chroma(ink), contrast) {
            (90.., 100..) => Some(true),
            (_, ..70) | (..40, ..120) => Some(false),
            _ => None,
        };
        let is_enabled = (contrast >= 130).then_some(true).or((contrast < 80).then_some(false));
        Some(Widget { icon: Some(name), is_on, is_enabled, ..Widget::new(Kind::Icon, glyph.rect) })
    };
    let mut icons: Vec<Widget> = screen.glyphs.iter().filter_map(icon).collect();
    // The ticks of a scale follow each other closely.
    let dashes: Vec<Rect> = icons.iter().filter(|own| own.icon == Some("minus")).map(|own| own.rect).collect();
    let is_tick = |own: Rect| {
        dashes.iter().any(|other| {
            *other != own
                && other.gap_x(own) < 0
                && other.gap_y(own) < 3 * own.w.min(other.w)
                && own.h <= 2
                && own.w < screen.size
        })
    };
    icons.retain(|own| own.icon != Some("minus") || !is_tick(own.rect));
    // A spin box's arrows are too small for the network.
    for handle in known.iter().filter_map(|widget| widget.handle) {
        let Handle::Stepper { down, up } = handle else { continue };
        for (name, place) in [("down", down), ("up", up)].map(|(name, at)| (name, Rect::at(at).grown(3, 2))) {
            let is_drawn = icons.iter().any(|icon| icon.icon == Some(name) && icon.rect.overlaps(place));
            icons.extend((!is_drawn).then(|| Widget {
                icon: Some(name),
                is_tentative: true,
                ..Widget::new(Kind::Icon, place)
            }));
        }
    }
    icons
}
