//! The marks that only the detector has seen. It takes some icons and letters for marks, so each needs more evidence.

use image::RgbImage;

use super::Control;
use super::marks::{are_peers, is_before, sure_state};
use crate::color::is_red;
use crate::geometry::Rect;
use crate::glyph::Glyph;
use crate::layout::{Element, Word};
use crate::picture;
use crate::shapes::Shape;
use crate::widget::Kind;

/// As the glyph network would give it.
fn as_glyph(mark: &Control, rect: Rect) -> Glyph {
    let names = match mark.kind {
        Kind::Checkbox => ["checkbox off", "checkbox on"],
        Kind::Radio => ["radio off", "radio on"],
        _ => ["switch left", "switch right"],
    };
    sure_state(mark).map_or(Glyph::either(rect, names), |is_on| Glyph::named(rect, names[usize::from(is_on)]))
}

/// A mark may be read as a word of its own, or as a sign before a capital.
fn is_letter_of(mark: Rect, word: &Word) -> bool {
    word.rect.contains(mark.centre()) && word.text.chars().nth(1).is_some_and(|second| !second.is_uppercase())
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
    let marks = || controls.iter().filter(|own| own.is_sure() && own.kind.is_toggle());
    let settled = || marks().filter(|own| sure_state(own).is_some());
    let is_seen = |mark: &&Control| glyphs.iter().any(|own| own.is_toggle() && mark.fits(own.rect));
    let seen_twice: Vec<&Control> = settled().filter(is_seen).collect();
    for mark in marks() {
        let (own, same) = (mark.rect, glyphs.iter().find(|own| mark.fits(own.rect)));
        let is_known = same.is_some_and(|own| {
            let is_whole = own.is_switch() || !own.best().0.starts_with("switch");
            own.is_toggle() && own.name().is_some() && is_whole
                || own.is_likely("checkbox mixed")
                || own.is_likely("minus")
        });
        let has_label = texts.iter().any(|text| text.is_label() && text.rect.shares_row(own));
        let is_in_column_of_marks = || {
            let is_before_label = |own: Rect| texts.iter().any(|text| is_before(own, text));
            let is_clear = |own: Rect| !texts.iter().flat_map(|text| &text.words).any(|word| is_letter_of(own, word));
            let peers = || marks().filter(|other| are_peers(mark, other) && is_before_label(other.rect));
            is_before_label(own)
                && peers().count() > 1
                && peers().any(|other| sure_state(other).is_some() && is_clear(other.rect))
        };
        let is_borne_out = || {
            let within = || glyphs.iter().filter(|other| own.contains(other.rect.centre()));
            let has_outline = outlines.iter().flatten().any(|shape| mark.fits(shape.enclosed()));
            // Ticks with no box say that something is done, unless an empty box stands in their column.
            let has_empty_peer = || marks().any(|other| are_peers(mark, other) && sure_state(other) == Some(false));
            let is_part = |other: &Glyph| {
                may_be_mark(picture, other)
                    || other.rect.h > 2 * own.h
                    || other.name() == Some("check") && has_empty_peer()
            };
            let is_in_form = is_in_column_of_marks() && within().all(is_part);
            // One whose state is in doubt is added only so that its label is not taken for an item.
            if sure_state(mark).is_none() {
                return is_in_form && mark.kind != Kind::Switch && !within().any(Glyph::is_toggle);
            }
            same.is_some_and(Glyph::is_toggle)
                || is_in_form
                || seen_twice.iter().any(|other| are_peers(mark, other))
                || has_outline
                    && within().all(Glyph::is_toggle)
                    && (within().count() > 0 || settled().any(|other| are_peers(mark, other)))
        };
        let is_sign = |word: &Word| ["?", "!"].contains(&word.text.as_str()) && own.contains(word.rect.centre());
        if is_known || texts.iter().flat_map(|text| &text.words).any(is_sign) || !has_label || !is_borne_out() {
            continue;
        }
        // On a patterned ground, an outline may have taken in a part of the pattern.
        let has_shape = |rect: &Rect| match mark.kind {
            Kind::Switch => 10 * rect.w >= 13 * rect.h,
            _ => 5 * rect.w.abs_diff(rect.h) as i32 <= rect.h,
        };
        let mut places = same.map(|own| own.rect).into_iter().chain([mark.exact_rect(outlines), own]);
        let Some(rect) = places.find(has_shape) else { continue };
        glyphs.retain(|other| !(rect.contains(other.rect.centre()) || other.is_toggle() && other.rect.coincides(rect)));
        glyphs.push(as_glyph(mark, rect));
    }
}
