//! Loading, cutting and encoding plain pictures.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use bounded_io::files::{self, FileError, MIB};
use image::{DynamicImage, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use crate::geometry::{MAX_SIDE, Rect};

const MAX_FILE_BYTES: u64 = 64 * MIB;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} is not a PNG or JPEG picture of at most {MAX_SIDE} pixels a side: {cause}")]
    Decode { path: PathBuf, cause: ImageError },
    #[error("cannot encode a picture: {0}")]
    Encode(Box<dyn std::error::Error + Send + Sync>),
}

pub fn load(path: &Path) -> Result<DynamicImage, PictureError> {
    let bytes = files::read(path, MAX_FILE_BYTES)?;
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(FileError::reading(path))?;
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE as u32);
    limits.max_image_height = Some(MAX_SIDE as u32);
    reader.limits(limits);
    reader.decode().map_err(|cause| PictureError::Decode { path: path.into(), cause })
}

pub fn png(picture: &RgbImage) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map_err(|error| PictureError::Encode(error.into()))?;
    Ok(bytes.into_inner())
}

pub fn jpeg(picture: &RgbImage, quality: u8) -> Result<Vec<u8>, PictureError> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, quality);
    // Thin coloured strokes are what a reader must be able to see.
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_4_4);
    encoder
        .encode(picture, picture.width() as u16, picture.height() as u16, jpeg_encoder::ColorType::Rgb)
        .map_err(|error| PictureError::Encode(error.into()))?;
    Ok(bytes)
}

pub fn save_png(picture: &RgbImage, path: &Path) -> Result<(), PictureError> {
    Ok(files::write(path, &png(picture)?)?)
}

pub fn bounds(picture: &RgbImage) -> Rect {
    Rect::new(0, 0, picture.width() as i32, picture.height() as i32)
}

/// The RGB bytes of row `y` in the columns of `area`, which must lie inside the picture.
pub fn row(picture: &RgbImage, area: Rect, y: i32) -> &[u8] {
    let start = (y as usize * picture.width() as usize + area.x as usize) * 3;
    &picture.as_raw()[start..start + area.w as usize * 3]
}

/// For each pixel, the larger of the steps to the one after it and to the one under it.
pub(crate) fn steps(picture: &RgbImage) -> image::GrayImage {
    let (width, height) = picture.dimensions();
    image::GrayImage::from_fn(width, height, |x, y| {
        let step = |to: (u32, u32)| channel_distance(&picture[(x, y)].0, &picture[to].0);
        image::Luma([step(((x + 1).min(width - 1), y)).max(step((x, (y + 1).min(height - 1))))])
    })
}

/// The largest step between two neighbours in row `y`, in the columns of `area`. It is 0 outside the picture.
pub(crate) fn strongest_step(picture: &RgbImage, area: Rect, y: i32) -> u8 {
    let row = crop(picture, Rect { y, h: 1, ..area });
    row.pixels().zip(row.pixels().skip(1)).map(|(a, b)| channel_distance(&a.0, &b.0)).max().unwrap_or(0)
}

/// The pixels of `area`, cut to the picture.
pub fn crop(picture: &RgbImage, area: Rect) -> RgbImage {
    let area = area.clipped(bounds(picture));
    let rows: Vec<&[u8]> = (area.y..area.bottom()).map(|y| row(picture, area, y)).collect();
    RgbImage::from_raw(area.w as u32, area.h as u32, rows.concat()).unwrap_or_default()
}

/// The largest difference in any one channel, so that hue counts as much as brightness.
pub fn channel_distance(a: &[u8], b: &[u8]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// The colour that most of `pixels` have, allowing for noise.
pub fn dominant_color<'a>(pixels: impl Iterator<Item = &'a [u8]>) -> [u8; 3] {
    let mut bins = vec![(0u32, [0u64; 3]); 4096];
    for pixel in pixels {
        let index = pixel[..3].iter().fold(0, |index, value| index << 4 | usize::from(value >> 4));
        let (count, sums) = &mut bins[index];
        *count += 1;
        for (sum, value) in sums.iter_mut().zip(pixel) {
            *sum += u64::from(*value);
        }
    }
    let (count, sums) = bins.into_iter().max_by_key(|bin| bin.0).unwrap_or_default();
    sums.map(|sum| (sum / u64::from(count.max(1))) as u8)
}

/// The middle value of each channel. Black if there is no pixel.
pub fn median_color(pixels: impl Iterator<Item = [u8; 3]>) -> [u8; 3] {
    let mut pixels: Vec<[u8; 3]> = pixels.collect();
    let middle = pixels.len() / 2;
    [0, 1, 2].map(|channel| match pixels.is_empty() {
        true => 0,
        false => pixels.select_nth_unstable_by_key(middle, |pixel| pixel[channel]).1[channel],
    })
}
