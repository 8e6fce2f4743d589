//! What every kind of widget is found from: pixels, texts, outlines, boxes and small drawings.

use image::RgbImage;
use rayon::prelude::*;

use super::texts::{parted_at_boxes, without_badge, without_drawings, without_edges};
use super::{arrows, surfaces};
use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::glyph::{self, Glyph, GlyphError, GlyphNetwork};
use crate::ink::border_color;
use crate::layout::{Element, Word};
use crate::picture;
use crate::shapes::{self, Shape};

/// From a pale track on white to a mark that a glow or a shadow would join to its neighbours.
const OUTLINE_STEPS: [u8; 3] = [6, 20, 56];

pub struct Screen<'a> {
    pub frame: &'a Frame,
    pub picture: RgbImage,
    pub bounds: Rect,
    pub texts: Vec<Element>,
    /// For each of the contrasts, the faintest first.
    pub outlines: Vec<Vec<Shape>>,
    /// Filled or outlined, the smallest first.
    pub boxes: Vec<Rect>,
    pub glyphs: Vec<Glyph>,
    /// The usual height of a letter.
    pub size: i32,
}

impl<'a> Screen<'a> {
    pub fn new(network: &mut GlyphNetwork, frame: &'a Frame, texts: &[Element]) -> Result<Self, GlyphError> {
        let picture = frame.picture();
        let outlines: Vec<_> = OUTLINE_STEPS.par_iter().map(|step| shapes::outlines(&picture, *step)).collect();
        let boxes = surfaces::boxes(&picture);
        let mut glyphs = glyph::find(network, &picture, &outlines, texts, &boxes)?;
        // A narrow spin box looks like a switch, but for its number and its arrows.
        let has_number = |glyph: &Glyph| {
            let is_digits = |text: &Element| {
                text.is_quantity()
                    && (text.text.len() > 2 || 5 * text.rect.w <= 4 * text.rect.h * text.text.len() as i32)
            };
            texts.iter().any(|text| glyph.rect.encloses(text.rect) && is_digits(text) && text.is_sure())
        };
        glyphs.retain(|glyph| {
            !(glyph.is_toggle()
                && 2 * glyph.rect.w >= 3 * glyph.rect.h
                && (has_number(glyph) || arrows::has_stepper(&picture, glyph.rect)))
        });
        // So does a value at one end of a long box, where a knob would be nearly as high as its track.
        let has_small_mark = |glyph: &Glyph| {
            let marks = outlines[2].iter().map(Shape::enclosed).filter(|mark| glyph.rect.grown(-3, -3).encloses(*mark));
            let is_in_box = outlines[2].iter().any(|shape| {
                shape.rect.coincides(glyph.rect) && 2 * shape.rect.h > glyph.rect.h && shape.rect.w < 2 * shape.rect.h
            });
            !is_in_box
                && marks.clone().count() > 0
                && marks.into_iter().all(|mark| 2 * mark.h < glyph.rect.h && mark.w < mark.h)
        };
        glyphs.retain(|glyph| {
            !(glyph.is_toggle() && 2 * glyph.rect.w >= 5 * glyph.rect.h && glyph.rect.h >= 28 && has_small_mark(glyph))
        });
        // A stack of empty fields is read as one huge letter.
        let is_boxes = |text: &&Element| {
            text.text.chars().count() == 1
                && boxes.iter().any(|own| {
                    own.w >= 3 * own.h
                        && own.h > 20
                        && text.rect.overlaps(*own)
                        && text.rect.h > 2 * own.h
                        && 3 * text.rect.w > 2 * own.w
                })
        };
        // So is the short fill of a bar.
        let is_block = |text: &&Element| {
            let is_plain = || {
                let core = picture::crop(&picture, text.rect.grown(-text.rect.w / 5, -text.rect.h / 5));
                core.pixels().all(|pixel| picture::channel_distance(&pixel.0, &core[(0, 0)].0) < 16)
            };
            text.text.chars().count() == 1
                && text.rect.w.min(text.rect.h) >= 10
                && 3 * text.rect.w >= 2 * text.rect.h
                && is_plain()
        };
        let texts = texts
            .iter()
            .filter(|text| !is_boxes(text) && !is_block(text))
            .flat_map(|text| without_drawings(text, &glyphs));
        let texts: Vec<Element> = texts
            .flat_map(|text| parted_at_boxes(text, &boxes))
            .map(|text| without_edges(without_badge(text, &boxes), &picture))
            .collect();
        glyphs.retain(|glyph| {
            let is_mark = |word: &Word| {
                let is_first =
                    glyph.rect.x <= word.rect.x + 1 && !word.text.starts_with(['O', '0', 'o', 'D', 'Q', '°']);
                glyph.is_toggle() && is_first && word.text.len() > 2
            };
            let is_in = |word: &Word| {
                word.rect.grown(2, 2).encloses(glyph.rect) && glyph.rect.h <= word.size + 2 && !is_mark(word)
            };
            !texts.iter().flat_map(|text| &text.words).any(is_in)
        });
        let mut sizes: Vec<i32> = texts.iter().filter(|text| text.is_label()).map(Element::cap_height).collect();
        sizes.sort_unstable();
        let size = sizes.get(sizes.len() / 2).copied().unwrap_or(14);
        Ok(Self { frame, bounds: frame.bounds(), boxes, picture, texts, outlines, glyphs, size })
    }

    /// Beyond the picture, that of its edge.
    pub fn color(&self, at: Point) -> [u8; 3] {
        self.picture.get_pixel(at.x.clamp(0, self.bounds.w - 1) as u32, at.y.clamp(0, self.bounds.h - 1) as u32).0
    }

    pub fn crop(&self, area: Rect) -> RgbImage {
        picture::crop(&self.picture, area)
    }

    pub fn ground_around(&self, rect: Rect) -> [u8; 3] {
        border_color(&self.crop(rect.grown(2, 2)))
    }

    pub fn texts_in(&self, area: Rect) -> impl Iterator<Item = &Element> {
        self.texts.iter().filter(move |text| area.contains(text.rect.centre()))
    }

    /// The smallest box around a text that is tall enough to be a card or a pane, and no tile.
    pub fn card_around(&self, text: Rect) -> Option<Rect> {
        let is_card = |own: &Rect| own.h >= 7 * self.size && own.encloses(text) && self.texts_in(*own).count() > 2;
        self.boxes.iter().copied().find(is_card)
    }

    /// The body of the card that has this box for its title bar.
    pub fn body_under(&self, bar: Rect) -> Option<Rect> {
        let is_body = |own: &Rect| {
            own.x.abs_diff(bar.x) <= 2
                && own.w.abs_diff(bar.w) <= 3
                && (own.y - bar.bottom()).abs() <= 3
                && own.h >= 2 * bar.h
        };
        self.boxes.iter().copied().find(is_body)
    }

    /// The smallest box around a text. The highlight of selected letters is none.
    pub fn box_around(&self, text: Rect) -> Option<Rect> {
        // A text's own box may have taken in some of the border.
        let core = text.grown(-3, -text.h / 5 - 1);
        self.boxes.iter().copied().find(|own| own.encloses(core) && own.w >= text.w + 6 && 10 * own.h >= 9 * text.h)
    }
}
