//! A small drawing apart from its size and its colours, to find it on a screen of another scale or theme.

use image::RgbImage;

use crate::geometry::Rect;
use crate::glyph::proposals;
use crate::ink::border_color;
use crate::picture::{self, channel_distance, median_color};
use crate::shapes;

/// In cells.
const SIDE: usize = 24;
/// From the middle of the ink to the edge of the cells, in its standard deviations.
const REACH: f32 = 2.3;
const SAMPLES_PER_SIDE: usize = 4;
const MIN_CONTRAST: u8 = 48;
/// In pixels. With less, a stroke that tells two symbols apart is lost.
const MIN_SPREAD: f32 = 3.5;
const OUTLINE_STEPS: [u8; 2] = [20, 56];

pub struct Drawing {
    pub rect: Rect,
    pub color: [u8; 3],
    pub ground: [u8; 3],
    /// Of its ink, across and down.
    spread: [f32; 2],
    /// From 0 to 1, row by row.
    cells: Vec<f32>,
}

impl Drawing {
    /// `rect` has some ground around the ink.
    pub fn of(picture: &RgbImage, rect: Rect) -> Option<Self> {
        let own = picture::crop(picture, rect);
        let (ground, width, height) = (border_color(&own), own.width() as usize, own.height() as usize);
        let distances: Vec<u8> = own.pixels().map(|pixel| channel_distance(&pixel.0, &ground)).collect();
        let full = *distances.iter().max().filter(|most| **most >= MIN_CONTRAST)?;
        // The lowest levels are noise, or a glow.
        let levels: Vec<f32> =
            distances.iter().map(|own| (f32::from(*own) / f32::from(full) * 1.25 - 0.12).clamp(0.0, 1.0)).collect();
        let total: f32 = levels.iter().sum();
        let mean = |term: &dyn Fn(usize) -> f32| {
            levels.iter().enumerate().map(|(at, level)| level * term(at)).sum::<f32>() / total
        };
        let place = |at: usize| [(at % width) as f32 + 0.5, (at / width) as f32 + 0.5];
        let middle = [0, 1].map(|axis| mean(&|at| place(at)[axis]));
        let spread = [0, 1].map(|axis| mean(&|at| (place(at)[axis] - middle[axis]).powi(2)).sqrt());
        let level_at = |sample: [usize; 2]| {
            let [x, y] = [0, 1].map(|axis| {
                let share = (sample[axis] as f32 + 0.5) / (SIDE * SAMPLES_PER_SIDE) as f32;
                middle[axis] + (2.0 * share - 1.0) * REACH * spread[axis]
            });
            let is_inside = (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y);
            if is_inside { levels[y as usize * width + x as usize] } else { 0.0 }
        };
        let cell = |at: usize| {
            let sample = |own: usize| {
                [
                    at % SIDE * SAMPLES_PER_SIDE + own % SAMPLES_PER_SIDE,
                    at / SIDE * SAMPLES_PER_SIDE + own / SAMPLES_PER_SIDE,
                ]
            };
            (0..SAMPLES_PER_SIDE.pow(2)).map(|own| level_at(sample(own))).sum::<f32>() / SAMPLES_PER_SIDE.pow(2) as f32
        };
        let ink = own.pixels().zip(&levels).filter(|(_, level)| **level > 0.9).map(|(pixel, _)| pixel.0);
        (spread[0].max(spread[1]) >= MIN_SPREAD).then(|| Self {
            rect,
            color: median_color(ink),
            ground,
            spread,
            cells: (0..SIDE * SIDE).map(cell).collect(),
        })
    }

    /// Each drawing of the picture that has about these proportions.
    pub fn like_it(&self, picture: &RgbImage) -> Vec<Self> {
        let outlines: Vec<_> = OUTLINE_STEPS.iter().map(|step| shapes::outlines(picture, *step)).collect();
        let proportion = |own: &Self| own.spread[0] / own.spread[1];
        let places = proposals::of(&outlines, &[], &[]).into_iter().filter(|proposal| proposal.stands_alone);
        let drawings = places
            .filter_map(|proposal| Self::of(picture, proposal.rect.grown(2, 2).clipped(picture::bounds(picture))));
        drawings.filter(|other| (proportion(other) / proportion(self) - 1.0).abs() < 0.08).collect()
    }

    /// How much larger the other is.
    pub fn scale_of(&self, other: &Self) -> f32 {
        other.spread[0].hypot(other.spread[1]) / self.spread[0].hypot(self.spread[1])
    }

    /// From 0 to 1, in the block of 3 by 3 cells where they differ most.
    pub fn difference(&self, other: &Self) -> f32 {
        let block = |corner: usize| {
            let cells = (0..9).map(|at| corner + at / 3 * SIDE + at % 3);
            cells.map(|at| (self.cells[at] - other.cells[at]).abs()).sum::<f32>() / 9.0
        };
        (0..SIDE - 2).flat_map(|y| (0..SIDE - 2).map(move |x| y * SIDE + x)).map(block).fold(0.0, f32::max)
    }
}
