//! Which pixels of a text line are letters. A recogniser says what is written; ink says exactly where.

use image::RgbImage;

use super::shapes::{self, Shape};
use crate::geometry::Rect;
use crate::picture::{self, channel_distance, dominant_color};

/// The colour that most of the picture's edge has.
pub fn border_color(picture: &RgbImage) -> [u8; 3] {
    let (bounds, rows) = (picture::bounds(picture), picture.chunks_exact(3 * picture.width().max(1) as usize));
    let edge = rows.zip(0..).flat_map(|(row, y)| {
        let step = if y == 0 || y == bounds.h - 1 { 1 } else { (bounds.w - 1).max(1) };
        row.chunks_exact(3).step_by(step as usize)
    });
    dominant_color(edge)
}

/// That of its edge, unless the edge lies on the rules of a table or the outline of a button.
fn ground_of(line: &RgbImage) -> [u8; 3] {
    let count = |color: [u8; 3]| line.chunks_exact(3).filter(|pixel| channel_distance(pixel, &color) <= 12).count();
    let (border, most) = (border_color(line), dominant_color(line.chunks_exact(3)));
    if 3 * count(most) > 5 * count(border) { most } else { border }
}

pub struct Ink {
    /// How far each pixel is from the background, row by row.
    pub strength: Vec<u8>,
    /// The strength of the letters.
    pub contrast: u8,
    /// The boxes of the letters and their parts, from left to right.
    pub marks: Vec<Rect>,
    pub ground: [u8; 3],
    width: i32,
}

impl Ink {
    /// The ink in `picture`, with the background taken from `line`, a box around the text.
    pub fn of(picture: &RgbImage, line: Rect) -> Self {
        let bounds = picture::bounds(picture);
        let inside = picture::crop(picture, line);
        let background = ground_of(&inside);
        let mut levels: Vec<u8> = inside.chunks_exact(3).map(|pixel| channel_distance(pixel, &background)).collect();
        levels.sort_unstable();
        let contrast = levels.get(levels.len() * 99 / 100).copied().unwrap_or(0);
        let strength: Vec<u8> = picture.chunks_exact(3).map(|pixel| channel_distance(pixel, &background)).collect();
        let threshold = (contrast / 4).max(16);
        let middle = Rect::new(0, line.y + line.h / 4, bounds.w, line.h - line.h / 4 * 2);
        // Frames run through the box from edge to edge, and neighbouring lines poke in from outside.
        let belongs = |rect: &Rect| {
            let (at_top, at_bottom) = (rect.y == 0, rect.bottom() == bounds.h);
            !(at_top && at_bottom) && (rect.overlaps(middle) || !at_top && !at_bottom && rect.w < 2 * line.h)
        };
        let mut mask: Vec<bool> = strength.iter().map(|level| *level > threshold).collect();
        // The rule of a table or the edge of a button would join the letters that touch it.
        let width = bounds.w.max(1) as usize;
        for ((row, levels), y) in mask.chunks_exact_mut(width).zip(strength.chunks_exact(width)).zip(0..) {
            let is_rule =
                || levels.split(|level| *level <= threshold / 2).any(|run| run.len() as i32 >= line.w.max(2 * line.h));
            if !(middle.y..middle.bottom()).contains(&y) && is_rule() {
                row.fill(false);
            }
        }
        let shapes = shapes::connected(mask, bounds.w);
        let letters = shapes.iter().filter(|shape| belongs(&shape.rect) && !is_frame(shape, &shapes));
        let mut marks: Vec<Rect> = letters.map(|shape| shape.rect).collect();
        marks.sort_by_key(|mark| mark.x);
        Self { strength, contrast, marks, ground: background, width: bounds.w }
    }

    /// Whether a pixel is nearer to the letters' colour than to the background.
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.at(x, y) > self.contrast / 2
    }

    /// A pixel's strength, which is none outside the picture.
    pub fn at(&self, x: i32, y: i32) -> u8 {
        let index = (0..self.width).contains(&x).then_some((y * self.width + x) as usize);
        index.and_then(|index| self.strength.get(index)).copied().unwrap_or(0)
    }

    /// The marks, with those parted that only their blurred edges join.
    pub fn solid_marks(&self) -> Vec<Rect> {
        let solid =
            shapes::connected(self.strength.iter().map(|level| *level > self.contrast / 2).collect(), self.width);
        let parts = |mark: &Rect| {
            let inside: Vec<Rect> = solid.iter().map(|shape| shape.rect).filter(|part| mark.encloses(*part)).collect();
            // Thin strokes fall to pieces instead.
            let is_clean = inside.len() > 1
                && inside.iter().all(|part| 3 * part.h >= mark.h)
                && inside.iter().all(|a| inside.iter().all(|b| a == b || a.gap_x(*b) >= -1))
                && inside.iter().any(|part| 5 * part.h >= 4 * mark.h)
                && 10 * mark.w > 9 * mark.h;
            if is_clean { inside } else { vec![*mark] }
        };
        let mut marks: Vec<Rect> = self.marks.iter().flat_map(parts).collect();
        marks.sort_by_key(|mark| mark.x);
        marks
    }

    pub fn marks_between(&self, left: i32, right: i32) -> impl Iterator<Item = Rect> {
        self.marks.iter().copied().filter(move |mark| (left..right).contains(&mark.centre().x))
    }

    /// The empty columns between marks, as left and right edge.
    pub fn gaps(&self) -> Vec<(i32, i32)> {
        let mut gaps = Vec::new();
        let mut reached: Option<i32> = None;
        for mark in &self.marks {
            gaps.extend(reached.filter(|right| mark.x > *right).map(|right| (right, mark.x)));
            reached = reached.max(Some(mark.right()));
        }
        gaps
    }
}

/// The outline of a button or the ring of a sign, which has letters in it and touches none.
fn is_frame(shape: &Shape, all: &[Shape]) -> bool {
    let is_letter =
        |inner: &Rect| *inner != shape.rect && shape.rect.encloses(*inner) && 4 * inner.h >= shape.rect.h.max(24);
    let letters: Vec<Rect> = all.iter().map(|other| other.rect).filter(is_letter).collect();
    let may_be_zero = letters.len() < 2 && 5 * shape.rect.w < 6 * shape.rect.h;
    let text = letters.into_iter().reduce(Rect::union).filter(|_| !may_be_zero);
    text.is_some_and(|text| !shape.pixels.iter().any(|at| text.grown(text.h / 4 + 1, 0).contains(*at)))
}

/// The height from the tallest letter's top to the baseline, which descenders do not change.
pub fn letter_size(marks: &[Rect]) -> Option<i32> {
    let tallest = marks.iter().map(|mark| mark.h).max()?;
    let letters = || marks.iter().filter(|mark| mark.h * 2 >= tallest);
    let mut bottoms: Vec<i32> = letters().map(|mark| mark.bottom()).collect();
    bottoms.sort_unstable();
    Some((bottoms[(bottoms.len() - 1) / 2] - letters().map(|mark| mark.y).min()?).max(1))
}
