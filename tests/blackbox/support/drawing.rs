//! Screens with known texts.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{Rgb, RgbImage};

pub const INTER: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
pub const DARK: [u8; 3] = [18, 22, 30];
pub const LIGHT: [u8; 3] = [235, 238, 242];

#[derive(Clone)]
pub struct Canvas(pub RgbImage);

impl Canvas {
    pub fn new(width: u32, height: u32, ground: [u8; 3]) -> Self {
        Self(RgbImage::from_pixel(width, height, Rgb(ground)))
    }

    /// A dark screen with these lines, 50 pixels apart. A tab parts a line into columns, 240 pixels apart.
    pub fn lines(lines: &[&str]) -> Self {
        let mut canvas = Self::new(480, 50 * lines.len().max(4) as u32 + 20, DARK);
        for (line, row) in lines.iter().zip(0..) {
            for (text, column) in line.split('\t').zip(0..) {
                canvas = canvas.text(text, 30 + 240 * column, 45 + 50 * row, LIGHT);
            }
        }
        canvas
    }

    pub fn text(self, text: &str, x: i32, baseline: i32, color: [u8; 3]) -> Self {
        self.styled(text, (x, baseline), color, INTER, 26.0)
    }

    pub fn styled(mut self, text: &str, (x, baseline): (i32, i32), color: [u8; 3], font: &[u8], size: f32) -> Self {
        let font = FontRef::try_from_slice(font).unwrap();
        let mut pen = x as f32;
        for letter in text.chars() {
            let glyph = font.glyph_id(letter).with_scale_and_position(size, point(pen, baseline as f32));
            pen += font.as_scaled(size).h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                let Some(pixel) = self.0.get_pixel_mut_checked(corner.x as u32 + x, corner.y as u32 + y) else {
                    return;
                };
                let mix = |index: usize| f32::from(pixel[index]) * (1.0 - cover) + f32::from(color[index]) * cover;
                *pixel = Rgb([0, 1, 2].map(|index| mix(index) as u8));
            });
        }
        self
    }

    pub fn centred(self, text: &str, (middle, baseline): (i32, i32), color: [u8; 3], size: f32) -> Self {
        let font = FontRef::try_from_slice(INTER).unwrap();
        let width: f32 = text.chars().map(|letter| font.as_scaled(size).h_advance(font.glyph_id(letter))).sum();
        self.styled(text, (middle - width as i32 / 2, baseline), color, INTER, size)
    }

    pub fn through_jpeg(&self, quality: u8) -> Self {
        let mut packed = Vec::new();
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut packed, quality).encode_image(&self.0).unwrap();
        Self(image::load_from_memory(&packed).unwrap().into_rgb8())
    }

    pub fn block(mut self, [x, y, width, height]: [u32; 4], color: [u8; 3]) -> Self {
        image::imageops::replace(&mut self.0, &RgbImage::from_pixel(width, height, Rgb(color)), x.into(), y.into());
        self
    }

    pub fn disc(mut self, x: f32, y: f32, radius: f32, color: [u8; 3]) -> Self {
        for (column, row, pixel) in self.0.enumerate_pixels_mut() {
            let cover = (radius + 0.5 - (column as f32 - x).hypot(row as f32 - y)).clamp(0.0, 1.0);
            let mix = |index: usize| f32::from(pixel[index]) * (1.0 - cover) + f32::from(color[index]) * cover;
            *pixel = Rgb([0, 1, 2].map(|index| mix(index) as u8));
        }
        self
    }

    /// A warning triangle of 40 pixels.
    pub fn triangle(self, x: u32, y: u32, color: [u8; 3]) -> Self {
        let filled = (0..36).fold(self, |canvas, row| canvas.block([x + 19 - row / 2, y + row, row + 2, 1], color));
        filled.block([x + 18, y + 12, 4, 12], DARK).block([x + 18, y + 28, 4, 4], DARK)
    }
}
