//! Whether a match has the colour that a check names.

use vision::color::{self, Color, Hue};
use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::ink::border_color;
use vision::picture::{channel_distance, dominant_color};
use vision::widget::{Handle, Kind, Widget};

use super::{Appearance, Doubt, Match};
use crate::step::{Polarity, Selector, WidgetKind, WidgetState};

/// Of an area that is to lack a colour, no more than this part may have it.
const MAX_STRAY_SHARE: f64 = 0.01;
const SAME_GROUND: u8 = 32;

pub(super) struct ColorReading {
    pub has_it: bool,
    pub description: String,
    /// Where it is lit in another colour.
    pub other: Option<Hue>,
}

fn is_text(found: &Match) -> bool {
    found.text.is_some() && found.widget.as_ref().is_none_or(|widget| matches!(widget.kind, Kind::Label | Kind::Item))
}

fn is_ink(found: &Match) -> bool {
    is_text(found) || found.widget.as_ref().is_some_and(|widget| widget.icon.is_some())
}

/// Ink is told from its ground, of which some must be seen. A bar or a slider has the colour of its filled part.
fn extent(found: &Match) -> Rect {
    let filled = |bar: &Widget| {
        let (own, share) = (bar.rect, bar.percent.filter(|_| bar.kind == Kind::Progress)?.value / 100.0);
        let part = |length: i32| ((f64::from(length) * share) as i32).max(1);
        Some(if own.w >= own.h {
            Rect { w: part(own.w), ..own }
        } else {
            Rect { y: own.bottom() - part(own.h), h: part(own.h), ..own }
        })
    };
    if let Some(Handle::Track { start, knob, .. }) = found.widget.as_ref().and_then(|slider| slider.handle) {
        return Rect::at(start)
            .union(Rect::at(Point::new(start.x.midpoint(knob.x), start.y.midpoint(knob.y))))
            .grown(1, 1);
    }
    if is_ink(found) { found.rect.grown(2, 2) } else { found.widget.as_deref().and_then(filled).unwrap_or(found.rect) }
}

/// That of a text's or an icon's ink, and of anything else's area.
pub(super) fn of_match(frame: &Frame, found: &Match) -> [u8; 3] {
    let picture = frame.crop(extent(found));
    match found.widget.as_deref() {
        _ if is_ink(found) => color::of_letters(&picture),
        Some(Widget { fill: Some(fill), .. }) => *fill,
        Some(field) if field.kind == Kind::Field => of_field(frame, field),
        _ => color::of_area(&picture),
    }
}

/// Whether the colour behind a text ends within three lines above it and below it.
fn has_own_ground(frame: &Frame, text: Rect) -> bool {
    let ground = border_color(&frame.crop(text.grown(2, 2)));
    [text.y - 3 * text.h, text.bottom() + 3 * text.h].into_iter().all(|y| {
        let line = Rect { y: y.clamp(0, frame.bounds().h - 1), h: 1, ..text };
        channel_distance(&ground, &dominant_color(frame.crop(line).chunks_exact(3))) > SAME_GROUND
    })
}

/// A field is marked by its border, its ground or its letters.
fn of_field(frame: &Frame, field: &Widget) -> [u8; 3] {
    let own = field.rect;
    let line = |y: i32| dominant_color(frame.crop(Rect { y, h: 1, ..own }.clipped(frame.bounds())).chunks_exact(3));
    let ground = dominant_color(frame.crop(own).chunks_exact(3));
    let letters = field.text.iter().map(|text| color::of_letters(&frame.crop(text.rect.grown(2, 2))));
    let marks = (own.bottom() - 2..own.bottom() + 3).map(line).chain([ground]).chain(letters);
    marks.filter(|mark| !color::hue_of(mark).is_neutral()).max_by_key(|mark| color::chroma(*mark)).unwrap_or(ground)
}

/// The colour of the bar that marks an open tab, if that is the first line above or below it.
fn bar_of(frame: &Frame, tab: &Widget) -> Option<[u8; 3]> {
    let text = tab.label.as_ref().filter(|_| tab.kind == Kind::Tab)?.rect;
    let ground = border_color(&frame.crop(text.grown(2, 2)));
    let line =
        |y: i32| dominant_color(frame.crop(Rect { y: y.clamp(0, frame.bounds().h - 1), h: 1, ..text }).chunks_exact(3));
    let first_line = |(start, way): (i32, i32)| {
        (0..3 * text.h).map(|by| line(start + way * by)).find(|own| channel_distance(own, &ground) > SAME_GROUND)
    };
    [(text.bottom() + 2, 1), (text.y - 3, -1)]
        .into_iter()
        .filter_map(first_line)
        .find(|own| !color::hue_of(own).is_neutral())
}

pub(super) fn read(
    frame: &Frame,
    found: &Match,
    appearance: &Appearance,
    wanted: Color,
    polarity: Polarity,
) -> ColorReading {
    let (is_text, picture) = (is_text(found), frame.crop(extent(found)));
    let (share, mut seen) = (color::share(&picture, wanted), of_match(frame, found));
    // What is selected has the colour of its highlight, and a button that of its face.
    let is_button = appearance.query.selector.widget().is_some_and(|name| name.kind == WidgetKind::Button);
    let means_ground =
        appearance.state == Some(WidgetState::Selected) || is_button && has_own_ground(frame, found.rect);
    if is_text && means_ground && !color::matches(wanted, &seen) {
        seen = border_color(&picture);
    }
    if appearance.state == Some(WidgetState::Selected)
        && !color::matches(wanted, &seen)
        && let Some(bar) = found.widget.as_deref().and_then(|tab| bar_of(frame, tab))
    {
        seen = bar;
    }
    let is_lamp = matches!(appearance.query.selector, Selector::Telltale { .. });
    if is_lamp && matches!(found.doubt, Some(Doubt::Picture(_))) && !color::matches(wanted, &seen) {
        seen = color::brightened(seen);
    }
    // An icon may be meant to have several colours.
    let is_one_color = !is_text
        && appearance.state != Some(WidgetState::Selected)
        && found.widget.as_ref().is_none_or(|own| own.fill.is_none())
        && !matches!(appearance.query.selector, Selector::Image { .. });
    let second = is_one_color.then(|| color::second_color(&picture, seen)).flatten();
    let as_share = format!("{:.0}% {wanted}", 100.0 * share);
    let (has_it, description) = match (appearance.share, polarity, second) {
        (Some(least), ..) => (share >= least, as_share),
        (_, Polarity::Forbidden, _) if color::matches(wanted, &seen) => (true, color::describe(seen)),
        (_, Polarity::Forbidden, _) if !is_text && (share > MAX_STRAY_SHARE || color::has_spot(&picture, wanted)) => {
            (true, format!("partly {wanted}"))
        }
        (_, _, Some(second)) => (false, format!("{} and {}", color::describe(seen), color::describe(second))),
        _ => (color::matches(wanted, &seen), color::describe(seen)),
    };
    let is_ground = || {
        let margin = found.rect.w.min(found.rect.h).clamp(24, 96);
        channel_distance(&seen, &border_color(&frame.crop(found.rect.grown(margin, margin)))) <= SAME_GROUND
    };
    let is_other =
        |rgb: &[u8; 3]| !has_it && !color::matches(wanted, rgb) && !color::hue_of(rgb).is_neutral() && !is_ground();
    ColorReading {
        has_it,
        description,
        other: [seen].into_iter().chain(second).find(is_other).map(|rgb| color::hue_of(&rgb)),
    }
}
