//! Between a frame's pixels and a model's own coordinates, which are a type of their own.

use image::RgbImage;
use image::imageops::{self, FilterType};
use serde::Deserialize;
use vision::geometry::{Point, Rect};
use vision::picture;

use super::Part;
use crate::config::{Coordinates, ModelConfig, Provider};
use crate::step::{ReasonCode, StepError};

/// No hosted model shrinks a picture of 1280x768.
const DEFAULT_SIZE: u32 = 1280;
const MAX_SHORT_SIDE_RATIO: f64 = 0.6;
const LUX_SIZE: [u32; 2] = [1260, 700];

/// Why a model's coordinates name no place in the frame.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CoordinateError {
    #[error("x={x} y={y} is out of range: {convention}")]
    OutOfRange { x: f64, y: f64, convention: String },
    #[error("a box needs left < right and top < bottom")]
    EmptyBox,
}

#[derive(Clone, Copy, Deserialize)]
pub struct ModelPoint {
    x: f64,
    y: f64,
}

#[derive(Clone, Copy, Deserialize)]
pub struct ModelBox {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

#[derive(Clone, Copy)]
pub struct CoordinateMap {
    /// The part of the frame that the model gets.
    area: Rect,
    size: [u32; 2],
    /// The model's coordinates of the far corner.
    extent: [f64; 2],
    quality: u8,
}

impl CoordinateMap {
    pub fn new(model: &ModelConfig, area: Rect) -> Self {
        let (sides, most, step) = (
            [area.w, area.h].map(f64::from),
            f64::from(model.image_size.unwrap_or(DEFAULT_SIZE)),
            model.image_multiple(),
        );
        let scale = (most / sides[0].max(sides[1])).min(MAX_SHORT_SIDE_RATIO * most / sides[0].min(sides[1])).min(1.0);
        let size = match (model.provider, model.image_size) {
            (Provider::Lux, None) => LUX_SIZE,
            _ => sides.map(|side| ((side * scale / f64::from(step)).round() as u32).max(1) * step),
        };
        let extent = if model.coordinates() == Coordinates::Pixels { size.map(f64::from) } else { [1000.0; 2] };
        Self { area, size, extent, quality: model.jpeg_quality.unwrap_or(85) }
    }

    /// `picture` is that of the area.
    pub fn show(&self, picture: &RgbImage) -> Result<Part, StepError> {
        let resized = (picture.dimensions() != self.size.into())
            .then(|| imageops::resize(picture, self.size[0], self.size[1], FilterType::CatmullRom));
        picture::jpeg(resized.as_ref().unwrap_or(picture), self.quality)
            .map(Part::Jpeg)
            .map_err(|error| ReasonCode::Unreadable.because(error))
    }

    pub fn convention(&self) -> String {
        format!(
            "x runs from 0 at the left to {} at the right, and y from 0 at the top to {} at the bottom",
            self.extent[0], self.extent[1]
        )
    }

    pub fn describe(&self, point: Point) -> String {
        let [x, y] = [
            (point.x - self.area.x, self.area.w, self.extent[0]),
            (point.y - self.area.y, self.area.h, self.extent[1]),
        ];
        let [x, y] = [x, y].map(|(at, side, extent)| (f64::from(at) * extent / f64::from(side)).round());
        format!("x={x} y={y}")
    }

    pub fn point(&self, ModelPoint { x, y }: ModelPoint) -> Result<Point, CoordinateError> {
        if !(0.0..=self.extent[0]).contains(&x) || !(0.0..=self.extent[1]).contains(&y) {
            return Err(CoordinateError::OutOfRange { x, y, convention: self.convention() });
        }
        let scaled = |at: f64, extent: f64, side: i32| ((at / extent * f64::from(side)).round() as i32).min(side - 1);
        Ok(Point::new(
            self.area.x + scaled(x, self.extent[0], self.area.w),
            self.area.y + scaled(y, self.extent[1], self.area.h),
        ))
    }

    pub fn rect(&self, ModelBox { left, top, right, bottom }: ModelBox) -> Result<Rect, CoordinateError> {
        let (first, last) =
            (self.point(ModelPoint { x: left, y: top })?, self.point(ModelPoint { x: right, y: bottom })?);
        if first.x >= last.x || first.y >= last.y {
            return Err(CoordinateError::EmptyBox);
        }
        Ok(Rect::from_edges(first.x, first.y, last.x, last.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_place_comes_back_in_every_convention() {
        let cases = [
            ("anthropic", "claude", [1280, 720], [960.0, 180.0]),
            ("gemini", "gemini", [1280, 720], [750.0, 250.0]),
            ("openai-chat", "qwen2.5-vl", [1288, 728], [966.0, 182.0]),
            ("lux", "lux-actor-1", [1260, 700], [750.0, 250.0]),
        ];
        for (provider, name, size, [x, y]) in cases {
            let coordinates = CoordinateMap::new(
                &toml::from_str(&format!("provider = '{provider}'\nname = '{name}'")).unwrap(),
                Rect::new(0, 0, 1920, 1080),
            );
            assert_eq!(
                (coordinates.size, coordinates.point(ModelPoint { x, y })),
                (size, Ok(Point::new(1440, 270))),
                "{name}"
            );
            assert_eq!(coordinates.describe(Point::new(1440, 270)), format!("x={x} y={y}"));
            assert!(
                coordinates.point(ModelPoint { x: 1440.0, y }).is_err()
                    && coordinates.point(ModelPoint { x, y: -1.0 }).is_err()
            );
        }
    }
}
