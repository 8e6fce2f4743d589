//! What every kind of widget is found from: pixels, texts, outlines, boxes and small drawings.

use image::RgbImage;
use rayon::prelude::*;

use super::controls::{self, Control};
use super::fitting::fitted;
use super::parting::{
    parted_at_boxes, parted_at_clock, parted_at_edges, parted_at_switches, parted_at_underline, parted_like_column,
    parted_like_row,
};
use super::ringing::Ringing;
use super::texts::{with_border_doubted, without_badge, without_drawings, without_round_ends};
use super::{Networks, arrows, surfaces, toggle};
use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::glyph::{self, Glyph, GlyphError};
use crate::ink::border_color;
use crate::layout::{Element, Word};
use crate::picture;
use crate::shapes::Shape;
use crate::switch;

/// From a pale track on white to a mark that a glow or a shadow would join to its neighbours.
const OUTLINE_STEPS: [u8; 3] = [6, 20, 56];

/// In letter heights, of a widget that has one line.
pub const MAX_LINE_HEIGHT: i32 = 5;

pub struct Screen<'a> {
    pub frame: &'a Frame,
    pub picture: RgbImage,
    pub bounds: Rect,
    pub texts: Vec<Element>,
    /// For each of the contrasts, the faintest first.
    pub outlines: Vec<Vec<Shape>>,
    /// Filled or outlined, the smallest first.
    pub boxes: Vec<Rect>,
    /// The boxes that are tall enough to be a card or a pane, and no tile. Each has its title bar.
    cards: Vec<Rect>,
    pub glyphs: Vec<Glyph>,
    /// As the detector sees them.
    pub controls: Vec<Control>,
    /// The usual height of a letter.
    pub size: i32,
}

impl<'a> Screen<'a> {
    pub fn new(networks: &mut Networks, frame: &'a Frame, texts: &[Element]) -> Result<Self, GlyphError> {
        let picture = frame.picture();
        let ringing = Ringing::of(&picture, texts);
        let outlines: Vec<_> = OUTLINE_STEPS.par_iter().map(|step| ringing.outlines(*step)).collect();
        let boxes = surfaces::boxes(&picture);
        let mut glyphs = glyph::find(&mut networks.glyphs, &picture, &outlines, texts, &boxes)?;
        // Shrunk as far as the letters allow, a small mark would be a mere dot.
        let small_marks = glyphs.iter().filter(|own| toggle::is_small_mark(own, &glyphs, texts));
        let size = small_marks.map(|own| own.rect.h * 5 / 4).fold(usual_size(texts), i32::min);
        let controls = controls::find(&mut networks.detector, &picture, size)?;
        controls::missed::add_to_glyphs(&picture, &controls, &outlines, texts, &mut glyphs);
        let is_box = |glyph: &Glyph| is_box_like_switch(glyph, &picture, &outlines[2], texts);
        let switches: Vec<Rect> =
            glyphs.iter().filter(|own| own.is_switch() && !is_box(own)).map(|own| own.rect).collect();
        glyphs.retain(|glyph| {
            switches.iter().any(|other| toggle::is_next_in_column(*other, glyph.rect)) || !is_box(glyph)
        });
        // The outline of a button is no drawing.
        let is_label = |word: &Word| {
            word.confidence >= 0.9 && word.text.len() >= 5 && word.text.chars().all(|c| c.is_ascii_alphabetic())
        };
        glyphs.retain(|glyph| {
            glyph.is_toggle()
                || !texts
                    .iter()
                    .flat_map(|text| &text.words)
                    .any(|word| is_label(word) && glyph.rect.encloses(word.rect) && glyph.rect.w > 2 * glyph.rect.h)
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
            .filter(|text| !is_boxes(text) && !is_block(text) && !controls::boxes::are_arrows(&controls, text))
            .flat_map(|text| without_drawings(text, &glyphs));
        let detected = controls::boxes::rects(&controls);
        // The detector may see the start of a field between two of its words.
        let is_in_entry = |text: &Element| {
            let has_same_end = |own: &Rect| {
                detected
                    .iter()
                    .any(|seen| seen.coincides(*own) && seen.right().abs_diff(own.right()) as i32 <= own.h / 2)
            };
            boxes.iter().any(|own| own.encloses(text.rect) && own.h <= MAX_LINE_HEIGHT * text.size && has_same_end(own))
        };
        let texts: Vec<Element> = texts
            .flat_map(|text| parted_at_switches(text, &glyphs))
            .flat_map(|text| parted_at_boxes(text, &boxes))
            .flat_map(|text| {
                let seen = if is_in_entry(&text) { &[][..] } else { &detected };
                parted_at_boxes(text, seen)
            })
            .filter_map(|text| without_round_ends(text, &detected))
            .map(|text| fitted(with_border_doubted(without_badge(text, &boxes), &boxes), &picture))
            .flat_map(|text| parted_at_clock(text, frame.bounds()))
            .flat_map(|text| parted_at_underline(text, &outlines[2]))
            .flat_map(|text| parted_at_edges(text, &picture))
            .collect();
        let texts: Vec<Element> = texts.iter().flat_map(|text| parted_like_row(text, &texts)).collect();
        let texts: Vec<Element> = texts.iter().flat_map(|text| parted_like_column(text, &texts)).collect();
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
        let size = usual_size(&texts);
        let mut screen = Self {
            frame,
            bounds: frame.bounds(),
            boxes,
            cards: Vec::new(),
            picture,
            texts,
            outlines,
            glyphs,
            controls,
            size,
        };
        screen.cards = screen.find_cards();
        Ok(screen)
    }

    fn find_cards(&self) -> Vec<Rect> {
        let is_bar = |own: &Rect| own.h <= MAX_LINE_HEIGHT * self.size && 10 * own.w < 9 * self.bounds.w;
        let with_bar = |body: Rect| {
            let mut bars = self.boxes.iter().copied().filter(is_bar);
            bars.find(|bar| self.body_under(*bar) == Some(body)).map_or(body, |bar| bar.union(body))
        };
        let is_card = |own: &Rect| own.h >= 7 * self.size && self.texts_in(*own).count() > 2;
        self.boxes.iter().copied().filter(is_card).map(with_bar).collect()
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

    /// The smallest card around a text.
    pub fn card_around(&self, text: Rect) -> Option<Rect> {
        self.cards.iter().copied().find(|own| own.encloses(text))
    }

    /// The boxes that go on under this one, as wide as it is.
    pub fn boxes_under(&self, above: Rect) -> impl Iterator<Item = Rect> {
        self.boxes.iter().copied().filter(move |own| {
            own.x.abs_diff(above.x) <= 2 && own.w.abs_diff(above.w) <= 3 && own.y.abs_diff(above.bottom()) <= 3
        })
    }

    /// The body of the card that has this box for its title bar.
    pub fn body_under(&self, bar: Rect) -> Option<Rect> {
        self.boxes_under(bar).find(|own| own.h >= 2 * bar.h)
    }

    /// The smallest box around a text. The highlight of selected letters is none.
    pub fn box_around(&self, text: Rect) -> Option<Rect> {
        // A text's own box may have taken in some of the border.
        let core = text.grown(-3, -text.h / 5 - 1);
        self.boxes.iter().copied().find(|own| own.encloses(core) && own.w >= text.w + 6 && 10 * own.h >= 9 * text.h)
    }
}

fn usual_size(texts: &[Element]) -> i32 {
    let mut sizes: Vec<i32> = texts.iter().filter(|text| text.is_label()).map(Element::cap_height).collect();
    sizes.sort_unstable();
    sizes.get(sizes.len() / 2).copied().unwrap_or(14)
}

/// A narrow spin box or drop-down looks like a switch, but for what it holds and for its arrows.
fn is_box_like_switch(glyph: &Glyph, picture: &RgbImage, outlines: &[Shape], texts: &[Element]) -> bool {
    let own = glyph.rect;
    let is_value = |text: &Element| {
        let is_digits =
            text.is_quantity() && (text.text.len() > 2 || 5 * text.rect.w <= 4 * text.rect.h * text.text.len() as i32);
        let is_word = |word: &Word| {
            word.text.len() > 2 && word.text.chars().all(char::is_alphabetic) && !switch::may_be_state_word(&word.text)
        };
        own.encloses(text.rect) && text.is_sure() && (is_digits || text.is_clear() && text.words.iter().any(is_word))
    };
    // So does a value at one end of a long box, where a knob would be nearly as high as its track.
    let has_small_mark = || {
        let shapes = || outlines.iter().map(Shape::enclosed);
        let marks: Vec<Rect> = shapes().filter(|mark| own.grown(-3, -3).encloses(*mark)).collect();
        let has_knob = outlines
            .iter()
            .any(|shape| shape.rect.coincides(own) && 2 * shape.rect.h > own.h && shape.rect.w < 2 * shape.rect.h);
        !has_knob && !marks.is_empty() && marks.iter().all(|mark| 2 * mark.h < own.h && mark.w < mark.h)
    };
    glyph.is_toggle()
        && (2 * own.w >= 3 * own.h && (texts.iter().any(is_value) || arrows::has_stepper(picture, own))
            || 2 * own.w >= 5 * own.h && own.h >= 28 && has_small_mark())
}
