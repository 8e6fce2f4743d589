//! What the detector adds to the check boxes, radio buttons and switches that were found by their outlines.

use image::{RgbImage, imageops};

use super::Control;
use crate::color::is_red;
use crate::geometry::Rect;
use crate::glyph::Glyph;
use crate::layout::{Element, Word};
use crate::picture::{self, channel_distance, dominant_color};
use crate::shapes::Shape;
use crate::widget::{Kind, Screen, Widget};

const SURE_STATE: f32 = 0.97;
/// Enough to put the opposite state in doubt.
const LIKELY_STATE: f32 = 0.8;

fn sure_state(mark: &Control) -> Option<bool> {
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

/// As the glyph network names it.
fn name_of(mark: &Control) -> Option<&'static str> {
    let names = match mark.kind {
        Kind::Checkbox => ["checkbox off", "checkbox on"],
        Kind::Radio => ["radio off", "radio on"],
        _ => ["switch left", "switch right"],
    };
    Some(names[usize::from(sure_state(mark)?)])
}

/// Whether two stand in one column, and are equally large.
fn are_peers(mark: &Control, other: &Control) -> bool {
    let (own, other) = (mark.rect, other.rect);
    other != own && mark.fits(Rect { y: own.y, ..other }) && other.gap_y(own) < 10 * own.h
}

fn is_before(mark: Rect, text: Rect) -> bool {
    mark.shares_row(text) && (0..2 * mark.h).contains(&(text.x - mark.right()))
}

/// Some themes draw a cross or a dot that is an icon too. In red, it says that something has failed.
fn may_be_mark(picture: &RgbImage, glyph: &Glyph) -> bool {
    let has_red = || picture::crop(picture, glyph.rect).pixels().any(|pixel| is_red(pixel.0));
    glyph.is_toggle() || glyph.name().is_none_or(|name| ["close", "stop"].contains(&name)) && !has_red()
}

/// Makes a drawing of each sure mark that the outlines have missed, or have left in doubt.
pub fn add_to_glyphs(
    picture: &RgbImage,
    controls: &[Control],
    outlines: &[Vec<Shape>],
    texts: &[Element],
    glyphs: &mut Vec<Glyph>,
) {
    let marks = || controls.iter().filter_map(|own| Some((own, name_of(own)?)));
    let is_seen = |mark: &&Control| glyphs.iter().any(|own| own.is_toggle() && mark.fits(own.rect));
    let seen_twice: Vec<&Control> = marks().map(|(mark, _)| mark).filter(is_seen).collect();
    for (mark, name) in marks() {
        let (own, same) = (mark.rect, glyphs.iter().find(|own| mark.fits(own.rect)));
        let is_known = same.is_some_and(|own| {
            own.is_toggle() && own.name().is_some() || own.is_likely("checkbox mixed") || own.is_likely("minus")
        });
        let has_label = texts.iter().any(|text| text.is_label() && text.rect.shares_row(own));
        let is_in_column_of_marks = || {
            let is_before_label = |own: Rect| texts.iter().any(|text| text.is_label() && is_before(own, text.rect));
            let peers = marks()
                .filter(|(other, _)| other.kind == mark.kind && are_peers(mark, other) && is_before_label(other.rect));
            is_before_label(own) && peers.count() > 1
        };
        // By itself, the detector takes some icons, keys and lines for marks.
        let is_borne_out = || {
            let within = || glyphs.iter().filter(|other| own.contains(other.rect.centre()));
            let has_outline = outlines.iter().flatten().any(|shape| mark.fits(shape.enclosed()));
            same.is_some_and(Glyph::is_toggle)
                || is_in_column_of_marks() && within().all(|other| may_be_mark(picture, other))
                || seen_twice.iter().any(|other| are_peers(mark, other))
                || has_outline
                    && within().all(Glyph::is_toggle)
                    && (within().count() > 0 || marks().any(|(other, _)| are_peers(mark, other)))
        };
        let is_sign = |word: &Word| ["?", "!"].contains(&word.text.as_str()) && own.contains(word.rect.centre());
        if is_known || texts.iter().flat_map(|text| &text.words).any(is_sign) || !has_label || !is_borne_out() {
            continue;
        }
        // On a patterned ground, an outline may have taken in a part of the pattern.
        let has_shape = |rect: &Rect| mark.kind == Kind::Switch || 5 * rect.w.abs_diff(rect.h) as i32 <= rect.h;
        let mut places = same.map(|own| own.rect).into_iter().chain([mark.exact_rect(outlines), own]);
        let Some(rect) = places.find(has_shape) else { continue };
        glyphs.retain(|other| !(rect.contains(other.rect.centre()) || other.is_toggle() && other.rect.coincides(rect)));
        glyphs.push(Glyph::named(rect, name));
    }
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
pub fn is_on_before(screen: &Screen, text: Rect) -> bool {
    screen.controls.iter().any(|own| sure_state(own) == Some(true) && is_before(own.rect, text))
}

/// Whether the detector is sure that something is a part of a switch, in whatever state.
pub fn is_on_switch(screen: &Screen, part: Rect) -> bool {
    screen.controls.iter().any(|own| own.kind == Kind::Switch && own.is_sure() && own.rect.contains(part.centre()))
}
