//! What every kind of widget is found from: pixels, texts, outlines, boxes and small drawings.

use image::RgbImage;

use super::surfaces;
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
        let outlines: Vec<_> = OUTLINE_STEPS.iter().map(|step| shapes::outlines(&picture, *step)).collect();
        let mut glyphs = glyph::find(network, &picture, &outlines, texts)?;
        // A narrow spin box looks like a switch, but for its number.
        let is_number = |text: &&Element| text.is_quantity() && text.confidence >= 0.9;
        glyphs.retain(|glyph| 2 * glyph.rect.w < 3 * glyph.rect.h || !glyph.is_toggle() || !texts.iter().filter(is_number).any(|text| glyph.rect.encloses(text.rect) && 10 * text.rect.h < 6 * glyph.rect.h));
        let boxes = surfaces::boxes(&picture);
        let texts = texts.iter().flat_map(|text| without_drawings(text, &glyphs));
        let texts: Vec<Element> = texts.flat_map(|text| parted_at_boxes(text, &boxes)).collect();
        glyphs.retain(|glyph| {
            let is_in = |word: &Word| word.rect.grown(1, 1).encloses(glyph.rect) && glyph.rect.h <= word.size + 2;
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

    /// The smallest box around a text. The highlight of selected letters is none.
    pub fn box_around(&self, text: Rect) -> Option<Rect> {
        // A text's own box may have taken in some of the border.
        let core = text.grown(-3, -text.h / 5 - 1);
        self.boxes.iter().copied().find(|own| own.encloses(core) && own.w >= text.w + 6 && 10 * own.h >= 9 * text.h)
    }
}

/// A label that stands close to its field is read in one with the field's text.
fn parted_at_boxes(text: Element, boxes: &[Rect]) -> Vec<Element> {
    let home = |word: &Word| boxes.iter().find(|own| own.encloses(word.rect) && 2 * own.h >= 3 * word.size && own.w >= 3 * word.size);
    text.words.chunk_by(|a, b| home(a) == home(b)).map(|words| Element::new(words.into())).collect()
}

/// The word, less a first letter that is really the ring or the box before it.
fn without_mark(word: &Word, glyphs: &[Glyph]) -> Word {
    let is_start = |glyph: &&Glyph| glyph.is_toggle() && (glyph.rect.x - word.rect.x).abs() <= 3 && glyph.rect.shares_row(word.rect);
    match (glyphs.iter().find(is_start), word.text.strip_prefix(['O', 'o', '0', '口'])) {
        (Some(mark), Some(rest)) if rest.starts_with(char::is_uppercase) && word.rect.w > 2 * mark.rect.w && mark.rect.h > word.size => {
            let rect = Rect::from_edges(mark.rect.right() + 2, word.rect.y, word.rect.right(), word.rect.bottom());
            Word { text: rest.into(), rect, ..word.clone() }
        }
        _ => word.clone(),
    }
}

/// The text, less the words that are really icons, in the pieces that this leaves.
fn without_drawings(text: &Element, glyphs: &[Glyph]) -> Vec<Element> {
    let is_drawing = |word: &Word| {
        let is_beside_number = text.words.iter().any(|other| {
            other != word && other.text.contains(char::is_numeric) && other.rect.gap_x(word.rect) < other.size
        });
        let is_number = word.text.chars().all(char::is_numeric) && word.confidence >= 0.9;
        glyphs.iter().any(|glyph| {
            let is_covered = glyph.rect.contains(word.rect.centre()) && 3 * glyph.rect.w >= 2 * word.rect.w;
            let is_inside = word.text.chars().count() > 1 && 3 * glyph.rect.w >= 4 * word.rect.w;
            let is_mark = glyph.is_toggle() && 10 * glyph.rect.w >= 9 * glyph.rect.h;
            let is_likelier = glyph.name().is_some() || word.confidence < 0.9;
            // A sign or a digit changes a value, so it stays unless it is plainly something else.
            is_covered && is_likelier && !is_inside && (is_mark || !is_number && !is_beside_number)
        })
    };
    let pieces = text.words.split(is_drawing).filter(|words| !words.is_empty());
    pieces.map(|words| Element::new(words.iter().map(|word| without_mark(word, glyphs)).collect())).collect()
}
