//! Finds text lines by their outlines, for benches without PP-OCRv6's weights.
//!
//! Tesseract's own page analysis expects dark text on paper, and loses half of an interface's labels.

use image::RgbImage;

use super::{Detector, OcrError};
use crate::geometry::Rect;
use crate::picture;
use crate::vision::shapes::{self, Shape};

const OUTLINE_STEP: u8 = 28;
const LETTER_HEIGHTS: std::ops::RangeInclusive<i32> = 6..=160;
/// A photograph has this many outlines; an interface does not.
const MOST_SHAPES: usize = 20_000;

pub struct OutlineDetector;

impl Detector for OutlineDetector {
    fn lines(&self, picture: &RgbImage) -> Result<Vec<Rect>, OcrError> {
        let mut shapes = shapes::outlines(picture, OUTLINE_STEP);
        shapes.retain(|shape| shape.rect.h <= *LETTER_HEIGHTS.end() && shape.pixels.len() >= 3);
        shapes.sort_by_key(|shape| -shape.rect.h);
        shapes.truncate(MOST_SHAPES);
        let (mut letters, mut marks) = (Vec::new(), Vec::new());
        for shape in shapes.iter().filter(|shape| !is_frame(shape)) {
            if LETTER_HEIGHTS.contains(&shape.rect.h) { &mut letters } else { &mut marks }.push(shape.rect);
        }
        letters.sort_by_key(|letter| letter.x);
        let mut lines: Vec<Rect> = Vec::new();
        for letter in letters {
            match lines.iter_mut().rev().find(|line| joins(**line, letter)) {
                Some(line) => *line = line.union(letter),
                None => lines.push(letter),
            }
        }
        // Dots, dashes, accents and degree signs are too small to start a line, but belong to one.
        for line in &mut lines {
            let reach = line.grown(line.h * 2 / 3, line.h / 4);
            let near = marks.iter().filter(|mark| mark.w <= reach.h && reach.overlaps(**mark));
            *line = near.fold(*line, |line, mark| line.union(*mark));
        }
        let all = lines.clone();
        lines.retain(|line| !all.iter().any(|other| other != line && other.encloses(*line)));
        let bounds = picture::bounds(picture);
        Ok(lines.iter().filter_map(|line| line.grown(line.h / 4 + 1, line.h / 5 + 1).intersection(bounds)).collect())
    }
}

fn joins(line: Rect, letter: Rect) -> bool {
    let (low, high) = (line.h.min(letter.h), line.h.max(letter.h));
    let reach = if high <= 2 * low { high * 4 / 5 } else { high / 4 };
    line.shares_row(letter) && line.gap_x(letter) <= reach
}

/// The outline of a button, field or dial: no letter is that wide, or that round and that large.
fn is_frame(shape: &Shape) -> bool {
    let rect = shape.rect;
    let along = |y: i32| shape.pixels.iter().filter(|at| at.y == y).count() as i32;
    let is_ruled = |rows: [i32; 2]| rows.into_iter().any(|y| 2 * along(y) > rect.w - rect.h / 2);
    let is_boxy = is_ruled([rect.y, rect.y + 1]) && is_ruled([rect.bottom() - 1, rect.bottom() - 2]);
    let is_thin = (shape.pixels.len() as i32) < 5 * (rect.w + rect.h);
    rect.h >= 20 && is_thin && (is_boxy && 10 * rect.w >= 9 * rect.h || rect.h >= 40 && (rect.w - rect.h).abs() <= 2)
        || rect.w > 8 * rect.h && is_thin
}
