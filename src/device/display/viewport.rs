//! From a grabber's frame to the device's own upright picture.

use std::borrow::Cow;

use image::RgbImage;
use image::imageops::{self, FilterType};
use vision::picture;

use crate::config::{CaptureConfig, Rotation};

/// A frame that is too small for the area, as a boot loader's may be, is taken whole.
pub fn upright<'a>(frame: &'a RgbImage, config: &CaptureConfig) -> Cow<'a, RgbImage> {
    let area = config.area.filter(|area| picture::bounds(frame).encloses(*area));
    let cut = area.map_or(Cow::Borrowed(frame), |area| Cow::Owned(picture::crop(frame, area)));
    let turned = turn(cut, config.rotation);
    match config.scale_to.filter(|size| (size.width, size.height) != turned.dimensions()) {
        Some(size) => Cow::Owned(imageops::resize(&*turned, size.width, size.height, FilterType::Triangle)),
        None => turned,
    }
}

pub fn turn(picture: Cow<'_, RgbImage>, clockwise: Rotation) -> Cow<'_, RgbImage> {
    match clockwise {
        Rotation::None => picture,
        Rotation::Quarter => Cow::Owned(imageops::rotate90(&*picture)),
        Rotation::Half => Cow::Owned(imageops::rotate180(&*picture)),
        Rotation::ThreeQuarters => Cow::Owned(imageops::rotate270(&*picture)),
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;
    use vision::geometry::{PanelPoint, Point};

    use super::*;

    #[test]
    fn a_touch_goes_back_to_the_panels_own_pixel() {
        let mut frame = RgbImage::new(192, 108);
        frame.put_pixel(30, 18 + 5, Rgb([255; 3]));
        for degrees in [0, 90, 180, 270] {
            let text = format!("device = 'x'\narea = [0, 18, 192, 72]\nrotation = {degrees}");
            let config: CaptureConfig = toml::from_str(&text).unwrap();
            let picture = upright(&frame, &config);
            let (x, y, _) = picture.enumerate_pixels().find(|(_, _, pixel)| pixel[0] == 255).unwrap();
            let seen = PanelPoint::within(picture::bounds(&picture), Point::new(x as i32, y as i32)).unwrap();
            assert_eq!(seen.mapped(config.rotation.undoing()).scaled(192, 72), (30, 5), "{degrees}");
        }
    }
}
