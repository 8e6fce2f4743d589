//! Finds text lines by their outlines, for benches without PP-OCRv6's weights.
//!
//! Tesseract's own page analysis expects dark text on paper, and loses half of an interface's labels.

use image::RgbImage;

use super::{Detector, OcrError};
use crate::geometry::Rect;
use crate::ink::border_color;
use crate::picture;
use crate::shapes::{self, Shape};

const OUTLINE_STEP: u8 = 28;
const LETTER_HEIGHTS: std::ops::RangeInclusive<i32> = 6..=160;
/// A photograph has this many outlines; an interface does not.
const MAX_SHAPES: usize = 20_000;

pub struct OutlineDetector;

struct Line {
    rect: Rect,
    letters: usize,
}

impl Detector for OutlineDetector {
    fn lines(&self, picture: &RgbImage) -> Result<Vec<Rect>, OcrError> {
        let mut shapes = shapes::outlines(picture, OUTLINE_STEP);
        shapes.retain(|shape| shape.rect.h <= *LETTER_HEIGHTS.end() && shape.pixels.len() >= 3);
        shapes.sort_by_key(|shape| -shape.rect.h);
        shapes.truncate(MAX_SHAPES);
        let (mut letters, mut marks): (Vec<Rect>, Vec<Rect>) = shapes
            .iter()
            .filter(|shape| !is_frame(picture, shape))
            .map(|shape| shape.rect)
            .partition(|rect| LETTER_HEIGHTS.contains(&rect.h));
        letters.sort_by_key(|letter| letter.x);
        let mut lines = join(letters.into_iter().map(|rect| Line { rect, letters: 1 }));
        // Counters, and the dots and degree signs of large letters, are no lines of their own.
        let all: Vec<Rect> = lines.iter().map(|line| line.rect).collect();
        let is_mark = |line: &mut Line| {
            let is_of = |other: &Rect| {
                let is_beside =
                    other.h > 2 * line.rect.h && other.grown(other.h * 2 / 3, other.h / 4).contains(line.rect.centre());
                *other != line.rect && 2 * line.rect.w <= other.h && is_beside
            };
            line.letters <= 2 && all.iter().any(is_of)
        };
        marks.extend(lines.extract_if(.., is_mark).map(|line| line.rect));
        // Dots, dashes and accents are too small to start a line, but belong to one.
        for Line { rect, .. } in &mut lines {
            let reach = rect.grown(rect.h * 2 / 3, rect.h / 4);
            let near = marks.iter().filter(|mark| mark.w <= rect.h && reach.contains(mark.centre()));
            *rect = near.fold(*rect, |line, mark| line.union(*mark));
        }
        let with_margin = |Line { rect, .. }: Line| rect.grown(rect.h / 4 + 1, rect.h / 5 + 1);
        Ok(join(lines)
            .into_iter()
            .filter_map(|line| with_margin(line).intersection(picture::bounds(picture)))
            .collect())
    }
}

/// Joins the pieces, which come from left to right, that are close and of a like height.
fn join(pieces: impl IntoIterator<Item = Line>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for piece in pieces {
        let continues = |line: &&mut Line| {
            let (low, high) = (line.rect.h.min(piece.rect.h), line.rect.h.max(piece.rect.h));
            10 * high <= 22 * low && line.rect.shares_row(piece.rect) && line.rect.gap_x(piece.rect) <= high * 4 / 5
        };
        match lines.iter_mut().rev().find(continues) {
            Some(line) => *line = Line { rect: line.rect.union(piece.rect), letters: line.letters + piece.letters },
            None => lines.push(piece),
        }
    }
    lines
}

/// A button, field, rule or dial: its box is nearly empty or nearly full, and a letter's is neither.
fn is_frame(picture: &RgbImage, shape: &Shape) -> bool {
    let rect = shape.rect;
    if rect.h < 15 {
        return rect.w > 8 * rect.h && (shape.pixels.len() as i32) < 3 * rect.w;
    }
    if 4 * rect.w <= rect.h {
        return rect.h > 12 * rect.w;
    }
    let patch = picture::crop(picture, rect.grown(1, 1));
    let ground = border_color(&patch);
    let inked = patch.chunks_exact(3).filter(|pixel| picture::channel_distance(pixel, &ground) > OUTLINE_STEP).count();
    let share = inked as f32 / rect.area() as f32;
    let is_wide = 2 * rect.w > 3 * rect.h;
    share < if is_wide { 0.24 } else { 0.17 } || share > 0.82 && 2 * rect.w > rect.h
}
