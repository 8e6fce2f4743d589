//! What the detector adds to the check boxes, radio buttons and switches that were found by their outlines.

use image::{RgbImage, imageops};

use super::Control;
use crate::geometry::Rect;
use crate::glyph::Glyph;
use crate::layout::Element;
use crate::picture::{self, channel_distance, dominant_color};
use crate::widget::{Kind, Screen, Widget};

const SURE_STATE: f32 = 0.97;
/// Enough to put the opposite state in doubt.
const LIKELY_STATE: f32 = 0.8;

pub(super) fn sure_state(mark: &Control) -> Option<bool> {
    let [off, on] = mark.states;
    (mark.is_sure() && mark.kind.is_toggle() && off.max(on) >= SURE_STATE).then_some(on > off)
}

/// Such a switch is stuck, or on its way. The detector would go by its colour.
pub(super) fn has_knob_in_middle(picture: &RgbImage, mark: &Control) -> bool {
    let is_own_mirror_image = |shift: i32| {
        let drawn = picture::crop(picture, Rect { w: mark.rect.w + shift, ..mark.rect });
        let (usual, mirrored) = (dominant_color(drawn.chunks_exact(3)), imageops::flip_horizontal(&drawn));
        let contrast = drawn.pixels().map(|own| channel_distance(&own.0, &usual)).max().unwrap_or(0);
        let unlike = drawn.pixels().zip(mirrored.pixels()).filter(|(a, b)| channel_distance(&a.0, &b.0) > contrast / 4);
        8 * unlike.count() < drawn.pixels().len()
    };
    let slack = mark.rect.h / 6;
    mark.kind == Kind::Switch && (-slack..=slack).any(is_own_mirror_image)
}

/// Whether two stand in one column, and are about equally large.
pub fn are_in_column(own: Rect, other: Rect) -> bool {
    let is_as_large = [(own.w, other.w), (own.h, other.h)].iter().all(|(a, b)| 3 * a.min(b) >= 2 * a.max(b));
    is_as_large && 4 * (own.centre().x - other.centre().x).abs() <= own.w && other.gap_y(own) < 10 * own.h.max(16)
}

pub(super) fn are_peers(mark: &Control, other: &Control) -> bool {
    other.rect != mark.rect && are_in_column(mark.rect, other.rect)
}

/// The box of a label may have taken in its mark.
pub fn is_before(mark: Rect, label: &Element) -> bool {
    let text = label.rect;
    label.is_label()
        && mark.shares_row(text)
        && ((0..2 * mark.h).contains(&(text.x - mark.right())) || text.x.abs_diff(mark.x) <= 2 && text.w > 3 * mark.w)
}

/// Whether the detector is sure that a toggle is on, or has its knob at the right.
pub fn is_on(screen: &Screen, toggle: &Widget) -> Option<bool> {
    sure_state(super::of(screen, toggle).filter(|mark| toggle.kind != Kind::Lamp && mark.fits(toggle.rect))?)
}

/// Settles the states that are in doubt, and puts those in doubt that the detector contradicts.
pub fn review_states(screen: &Screen, toggles: &mut [Widget]) {
    for toggle in toggles {
        let seen = is_on(screen, toggle);
        let is_opposed = toggle.is_on.is_some_and(|is_on| chance_of(screen, toggle, !is_on) >= LIKELY_STATE);
        toggle.is_on = if toggle.is_mixed || is_opposed { None } else { toggle.is_on.or(seen) };
        toggle.is_mixed &= [false, true].iter().all(|is_on| chance_of(screen, toggle, *is_on) < 0.5);
    }
}

/// The mark may be larger than the toggle, as when the dot of a radio button was taken for an empty one.
fn chance_of(screen: &Screen, toggle: &Widget, is_on: bool) -> f32 {
    let is_own =
        |mark: &&Control| mark.fits(toggle.rect) || mark.kind != Kind::Switch && mark.rect.encloses(toggle.rect);
    let mark = super::of(screen, toggle).filter(|mark| toggle.kind != Kind::Lamp && mark.is_sure()).filter(is_own);
    mark.map_or(0.0, |own| own.states[usize::from(is_on)])
}

/// Whether the detector is sure of a switch there.
pub fn has_switch_at(screen: &Screen, place: Rect) -> bool {
    screen.controls.iter().any(|own| {
        own.kind == Kind::Switch && sure_state(own).is_some() && own.rect.coincides(place) && place.h < 3 * own.rect.h
    })
}

/// Whether the detector sees a toggle that is on just before a text.
pub fn is_on_before(screen: &Screen, text: &Element) -> bool {
    screen.controls.iter().any(|own| sure_state(own) == Some(true) && is_before(own.rect, text))
}

/// Those that the detector is sure of, in whatever state.
pub fn switches<'a>(screen: &'a Screen) -> impl Iterator<Item = Rect> + 'a {
    screen.controls.iter().filter(|own| own.kind == Kind::Switch && own.is_sure()).map(|own| own.rect)
}

/// Whether texts may be the labels of toggles that were not found.
pub fn may_stand_before(screen: &Screen, texts: &[&Element]) -> bool {
    let detected = || screen.controls.iter().filter(|own| own.kind.is_toggle()).map(|own| own.rect);
    let drawn =
        |is_counted: fn(&Glyph) -> bool| screen.glyphs.iter().filter(move |own| is_counted(own)).map(|own| own.rect);
    let count = |is_counted: fn(&Glyph) -> bool| {
        texts.iter().filter(|text| detected().chain(drawn(is_counted)).any(|own| is_before(own, text))).count()
    };
    2 * count(Glyph::is_toggle) > texts.len() || count(|own| own.is_toggle() || own.name().is_none()) == texts.len()
}

/// Whether the detector is sure that this is a chosen radio button or its dot, and of an empty one in its column.
pub fn is_chosen_radio(screen: &Screen, place: Rect) -> bool {
    let radios = |is_on: bool| {
        screen.controls.iter().filter(move |own| own.kind == Kind::Radio && sure_state(own) == Some(is_on))
    };
    let is_there = |own: Rect| own.contains(place.centre()) && (own.h / 2..=own.h * 4 / 3).contains(&place.h);
    radios(true).any(|own| is_there(own.rect) && radios(false).any(|other| are_peers(own, other)))
}

/// The kind of the check box or the radio button there, if the detector is sure that it is off.
pub fn empty_one_at(screen: &Screen, place: Rect) -> Option<Kind> {
    let is_it = |own: &&Control| own.kind != Kind::Switch && own.fits(place) && sure_state(own) == Some(false);
    screen.controls.iter().find(is_it).map(|own| own.kind)
}

/// Whether a frame begins with a check box or a radio button that both networks see, as that of the focus may.
pub fn is_framed_by(screen: &Screen, frame: Rect) -> bool {
    let is_first = |own: Rect| frame.encloses(own) && own.x - frame.x < own.w && own.w < frame.w / 2;
    let is_drawn = |own: &Control| screen.glyphs.iter().any(|glyph| glyph.is_toggle() && own.fits(glyph.rect));
    let mut marks = screen.controls.iter().filter(|own| own.kind != Kind::Switch && sure_state(own).is_some());
    marks.any(|own| is_first(own.rect) && is_drawn(own))
}
