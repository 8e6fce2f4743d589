//! The options that change a finished scene or its picture.

use std::io::Cursor;

use image::RgbImage;
use image::imageops::{self, FilterType};
use vision::picture;

use super::scene::{Figure, Font, SCREEN, Scene};
use crate::config::SimOptions;

pub fn scene(scene: &mut Scene, options: &SimOptions) {
    let ([right, down], size) = (options.shift, options.font_scale.unwrap_or(1.0));
    scene.controls.iter_mut().for_each(|(rect, _)| *rect = rect.moved(right.into(), down.into()));
    for (index, mark) in scene.marks.iter_mut().enumerate() {
        // The first is the ground.
        if index > 0 {
            mark.shift = (mark.shift.0 + f32::from(right), mark.shift.1 + f32::from(down));
        }
        if let Figure::Text { text, font: Font::Regular(points) | Font::Bold(points), .. } = &mut mark.figure {
            *points *= size.clamp(0.5, 2.0);
            options.misprint.get(text).inspect(|wrong| text.clone_from(wrong));
        }
    }
}

/// As a grabber would give it.
pub fn captured(mut picture: RgbImage, options: &SimOptions) -> RgbImage {
    if let Some(scale) = options.scale {
        let [width, height] = [SCREEN.w, SCREEN.h].map(|side| (side as f32 * scale.clamp(0.25, 3.0)).round() as u32);
        picture = imageops::resize(&picture, width, height, FilterType::Triangle);
    }
    if options.limited_range {
        picture.iter_mut().for_each(|value| *value = (16 + u32::from(*value) * 219 / 255) as u8);
    }
    let compressed = options.jpeg_quality.and_then(|quality| picture::jpeg(&picture, quality.clamp(1, 100)).ok());
    compressed
        .and_then(|bytes| image::load(Cursor::new(bytes), image::ImageFormat::Jpeg).ok())
        .map_or(picture, |decoded| decoded.into_rgb8())
}
