//! The boxes of a screen: areas of one colour, or of a gentle gradient, that are about rectangular.

use image::RgbImage;
use rayon::prelude::*;

use crate::geometry::Rect;
use crate::picture::channel_distance;

/// A round corner leads from a pale card to its page in tiny steps, while a gradient and JPEG need larger ones.
const STEPS: [u8; 3] = [0, 3, 12];
const MIN_SIZE: (i32, i32) = (14, 11);
const MIN_CARD: (i32, i32) = (120, 56);
/// The two sides of a border are one box.
const MAX_BORDER: i32 = 3;
const MAX_TAIL: usize = 20;

/// The smallest first.
pub fn boxes(picture: &RgbImage) -> Vec<Rect> {
    let mut found: Vec<Rect> = STEPS
        .par_iter()
        .flat_map(|step| {
            let mut boxes = Surfaces::of(picture, *step).boxes();
            // Each ring of a glow has exactly one colour too.
            boxes.retain(|own| *step > 0 || own.w >= MIN_CARD.0 && own.h >= MIN_CARD.1);
            boxes
        })
        .collect();
    found.sort_by_key(|rect| rect.area());
    let mut boxes: Vec<Rect> = Vec::new();
    for next in found {
        if !boxes.iter().any(|known| known.grown(MAX_BORDER, MAX_BORDER).encloses(next) && next.w >= known.w) {
            boxes.push(next);
        }
    }
    boxes
}

struct Surfaces {
    /// For each pixel, the first pixel of its surface.
    first: Vec<u32>,
    width: usize,
}

impl Surfaces {
    fn of(picture: &RgbImage, step: u8) -> Self {
        let (width, (pixels, _)) = (picture.width().max(1) as usize, picture.as_raw().as_chunks::<3>());
        let mut first: Vec<u32> = Vec::with_capacity(pixels.len());
        let root = |first: &[u32], mut at: u32| {
            while first[at as usize] != at {
                at = first[at as usize];
            }
            at
        };
        for (at, pixel) in pixels.iter().enumerate() {
            let joined =
                |other: usize| (channel_distance(pixel, &pixels[other]) <= step).then(|| root(&first, first[other]));
            let left = (at % width > 0).then(|| joined(at - 1)).flatten();
            let above = at.checked_sub(width).and_then(joined);
            let own = left.into_iter().chain(above).min().unwrap_or(at as u32);
            first.push(own);
            left.into_iter().chain(above).for_each(|other| first[other as usize] = own);
        }
        (0..first.len()).for_each(|at| first[at] = first[first[at] as usize]);
        Self { first, width }
    }

    fn boxes(&self) -> Vec<Rect> {
        // The left, right and bottom edge. The top is that of the first pixel.
        let mut edges = vec![[u16::MAX, 0, 0]; self.first.len()];
        for (row, y) in self.first.chunks_exact(self.width).zip(1..) {
            for (first, x) in row.iter().zip(0..) {
                let [left, right, bottom] = &mut edges[*first as usize];
                (*left, *right, *bottom) = ((*left).min(x), (*right).max(x + 1), y);
            }
        }
        let rect = |(first, [left, right, bottom]): (usize, &[u16; 3])| {
            let rect = Rect::from_edges((*left).into(), (first / self.width) as i32, (*right).into(), (*bottom).into());
            let is_box =
                |own: &Rect| own.w >= MIN_SIZE.0 && own.h >= MIN_SIZE.1 && self.is_rectangular(first as u32, *own);
            let is_card = rect.w >= MIN_CARD.0 && rect.h >= MIN_CARD.1;
            Some(rect).filter(is_box).or_else(|| is_card.then(|| self.without_tail(first as u32, rect)).filter(is_box))
        };
        edges.iter().enumerate().filter_map(rect).collect()
    }

    /// A pop-up may have a small tail that points up or down at its button.
    fn without_tail(&self, surface: u32, rect: Rect) -> Rect {
        let is_tail = |y: &i32| {
            let row = &self.first[*y as usize * self.width..][rect.x as usize..rect.right() as usize];
            row.iter().filter(|first| **first == surface).count() <= 3 * MAX_TAIL
        };
        let top = (rect.y..rect.bottom()).take(MAX_TAIL).take_while(is_tail).count() as i32;
        let bottom = (rect.y..rect.bottom()).rev().take(MAX_TAIL).take_while(is_tail).count() as i32;
        Rect::from_edges(rect.x, rect.y + top, rect.right(), rect.bottom() - bottom)
    }

    /// Corners may be round, up to those of a pill.
    fn is_rectangular(&self, surface: u32, rect: Rect) -> bool {
        let has = |x: i32, y: i32| self.first[y as usize * self.width + x as usize] == surface;
        let along = |y: i32, inwards: i32| {
            (rect.x..rect.right()).filter(|x| (0..3).any(|by| has(*x, y + by * inwards))).count()
        };
        let down = |x: i32, inwards: i32| {
            (rect.y..rect.bottom()).filter(|y| (0..3).any(|by| has(x + by * inwards, *y))).count()
        };
        let corners = rect.w.min(rect.h).min(64) * 3 / 4;
        let is_straight = |count: usize, length: i32| 10 * count as i32 >= 8 * (length - corners).max(length / 4);
        is_straight(along(rect.y, 1).min(along(rect.bottom() - 1, -1)), rect.w)
            && is_straight(down(rect.x, 1).min(down(rect.right() - 1, -1)), rect.h)
    }
}
