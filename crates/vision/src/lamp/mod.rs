//! A lamp's shape apart from its colour.

mod drawing;
mod outline;
mod template;

use image::{Rgb, RgbImage, RgbaImage};
pub use template::{LAMP_SIMILARITY, PictureDoubt, PictureMatch, Template};

use super::ink::border_color;
use crate::picture::channel_distance;

/// A lit lamp stands at least this far from its ground; an unlit one does not.
const LIT: u32 = 128;

/// White where the picture is lit in any colour, and black where it is `ground`.
fn silhouette(picture: &RgbImage, ground: [u8; 3]) -> RgbImage {
    let distance = |pixel: &Rgb<u8>| u32::from(channel_distance(&pixel.0, &ground));
    // Edges are blends, so the level is taken from a lamp's own brightness where that is known.
    let brightest = picture.pixels().map(distance).max().unwrap_or(0).clamp(LIT, 200);
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        Rgb([(distance(&picture[(x, y)]) * 255 / brightest).min(255) as u8; 3])
    })
}

/// The silhouette of a user's picture. What is transparent in it is ground: black, or white behind a dark shape.
fn shape_of(picture: &RgbaImage) -> RgbImage {
    let is_lit = picture.pixels().any(|pixel| pixel[3] > 127 && u32::from(channel_distance(&pixel.0, &[0; 3])) >= LIT);
    let ground = if is_lit { 0 } else { 255 };
    let flat = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, cover] = picture[(x, y)].0.map(u32::from);
        Rgb([red, green, blue].map(|level| ((level * cover + ground * (255 - cover)) / 255) as u8))
    });
    silhouette(&flat, border_color(&flat))
}
