//! Helpers for unit tests.

use image::RgbImage;
use proptest::test_runner::{Config, RngSeed};

use crate::geometry::{Point, Rect};
use crate::layout::{Element, Word};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The picture as an MJPEG grabber delivers it: compressed, with colour at half resolution.
pub fn through_jpeg(picture: &RgbImage, quality: u8) -> RgbImage {
    let luma = |x: u32, y: u32| {
        picture[(x, y)]
            .0
            .iter()
            .zip([0.299, 0.587, 0.114])
            .map(|(value, weight)| f32::from(*value) * weight)
            .sum::<f32>()
    };
    let subsampled = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| ((x & !1 | dx).min(picture.width() - 1), (y & !1 | dy).min(picture.height() - 1)));
        let chroma = |channel: usize| {
            block.iter().map(|&(x, y)| f32::from(picture[(x, y)][channel]) - luma(x, y)).sum::<f32>() / 4.0
        };
        image::Rgb([0, 1, 2].map(|channel| (luma(x, y) + chroma(channel)).round() as u8))
    });
    image::load_from_memory(&crate::picture::jpeg(&subsampled, quality).unwrap()).unwrap().into_rgb8()
}

/// Boxes on a ground, the last on top.
pub fn painted((width, height): (u32, u32), ground: [u8; 3], boxes: &[(Rect, [u8; 3])]) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let top = boxes.iter().rfind(|(rect, _)| rect.contains(Point::new(x as i32, y as i32)));
        image::Rgb(top.map_or(ground, |(_, color)| *color))
    })
}

/// A clear reading, with letters 20 pixels high and 12 wide.
pub fn element_at(text: &str, x: i32, y: i32) -> Element {
    let mut left = x;
    let word = |text: &str| {
        let rect = Rect::new(left, y, 12 * text.chars().count() as i32, 20);
        left = rect.right() + 10;
        Word { text: text.into(), rect, size: 20, confidence: 1.0, min_confidence: 1.0, ..Word::default() }
    };
    Element::new(text.split(' ').map(word).collect())
}

pub fn element(text: &str) -> Element {
    element_at(text, 0, 0)
}
