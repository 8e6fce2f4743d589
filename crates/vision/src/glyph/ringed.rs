//! The ring of the focus makes an empty radio button look chosen, and hides other marks. Its column shows their size.

use image::{Rgb, RgbImage};

use super::{Glyph, GlyphError, GlyphNetwork};
use crate::geometry::{Point, Rect};
use crate::ink::border_color;
use crate::layout::Element;
use crate::picture::{self, channel_distance};
use crate::shapes::Shape;

/// Of the page, or of an empty mark, under a halo.
const MAX_TINT: u8 = 56;

pub fn find_marks(
    network: &mut GlyphNetwork,
    picture: &RgbImage,
    outlines: &[Vec<Shape>],
    texts: &[Element],
    glyphs: &mut Vec<Glyph>,
) -> Result<(), GlyphError> {
    let marks: Vec<Glyph> = glyphs.iter().filter(|glyph| is_mark(glyph)).cloned().collect();
    for ring in outlines.iter().flatten().map(Shape::enclosed) {
        let Some((peer, place)) = marks.iter().find_map(|peer| Some((peer, place_in(ring, peer.rect)?))) else {
            continue;
        };
        let is_known =
            glyphs.iter().any(|own| is_mark(own) && is_as_large(own.rect, place) && own.rect.coincides(place));
        let has_twin = glyphs.iter().any(|own| {
            own.is_toggle()
                && is_as_large(own.rect, ring)
                && own.rect.x.abs_diff(ring.x) <= 2
                && !own.rect.coincides(ring)
        });
        // A ring is wider than high only if it takes in the label, or a part of it.
        let has_shape = ring.w <= ring.h + 2 || texts.iter().any(|text| text.is_label() && text.rect.overlaps(ring));
        if is_known || has_twin || !has_shape {
            continue;
        }
        let (alone, within) = without_ring(picture, place, peer);
        let guesses = network.classify(&alone, &[within])?.pop().unwrap_or_default();
        let mark = Glyph { rect: place, has_parts: false, guesses };
        if is_mark(&mark) && (!is_empty(&mark) || has_empty_middle(picture, place, &marks, peer)) {
            glyphs.retain(|own| !own.rect.coincides(place) && !ring.grown(2, 2).encloses(own.rect));
            glyphs.push(mark);
        } else if let Some(whole) =
            glyphs.iter_mut().find(|own| own.rect.coincides(ring) && is_as_large(own.rect, ring))
            && whole.name() == Some("radio on")
            && 4 * ring.h >= 5 * place.h
        {
            *whole = Glyph::either(whole.rect, ["radio on", "radio off"]);
        }
    }
    Ok(())
}

fn is_mark(glyph: &Glyph) -> bool {
    glyph.name().is_some() && glyph.is_toggle() && glyph.rect.w.abs_diff(glyph.rect.h) <= 2 && glyph.rect.h >= 11
}

fn is_empty(mark: &Glyph) -> bool {
    mark.best().0.ends_with(" off")
}

fn is_as_large(a: Rect, b: Rect) -> bool {
    a.w.abs_diff(b.w) <= 3 && a.h.abs_diff(b.h) <= 3
}

/// Where a mark like `peer` would stand in `ring`, if that is next in its column and leaves as much room all around.
fn place_in(ring: Rect, peer: Rect) -> Option<Rect> {
    let margin = (ring.h - peer.h) / 2;
    let is_ring = (2..=peer.h * 3 / 4).contains(&margin)
        && (peer.x - ring.x).abs_diff(margin) <= 1
        && ring.w + 2 >= ring.h
        && (-2..3 * peer.h).contains(&ring.gap_y(peer));
    is_ring.then_some(Rect { y: ring.y + margin, ..peer })
}

/// What is at `place` on the plain ground of its peer, and where it is in that picture.
fn without_ring(picture: &RgbImage, place: Rect, peer: &Glyph) -> (RgbImage, Rect) {
    let (within, is_round) = (Rect { x: place.w, y: place.h, ..place }, peer.best().0.starts_with("radio"));
    let mut alone = RgbImage::from_pixel(3 * place.w as u32, 3 * place.h as u32, Rgb(ground_of(picture, peer)));
    for (x, y, pixel) in picture::crop(picture, place).enumerate_pixels() {
        let off_centre = (x as f32 + 0.5 - place.w as f32 / 2.0).hypot(y as f32 + 0.5 - place.h as f32 / 2.0);
        if !is_round || off_centre <= place.h as f32 / 2.0 + 0.3 {
            alone.put_pixel(x + within.x as u32, y + within.y as u32, *pixel);
        }
    }
    (alone, within)
}

fn ground_of(picture: &RgbImage, mark: &Glyph) -> [u8; 3] {
    border_color(&picture::crop(picture, mark.rect.grown(2, 2)))
}

/// The dot of a chosen radio button looks like an empty one by itself.
fn has_empty_middle(picture: &RgbImage, place: Rect, marks: &[Glyph], peer: &Glyph) -> bool {
    let middle = |own: Rect| {
        let Point { x, y } = own.centre();
        picture.get_pixel_checked(x as u32, y as u32).map_or([0; 3], |pixel| pixel.0)
    };
    let empty =
        marks.iter().filter(|own| is_empty(own) && own.rect.x.abs_diff(place.x) <= 2).map(|own| middle(own.rect));
    empty.chain([ground_of(picture, peer)]).any(|color| channel_distance(&color, &middle(place)) <= MAX_TINT)
}
