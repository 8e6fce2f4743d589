//! Finding a reference picture in a frame, by shape and colour.
//!
//! Similarity is set by the worst small block, not by the average: one wrong stroke makes another icon.
//! Blocks are compared by their means, in which JPEG noise cancels out.

use std::path::{Path, PathBuf};

use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};

use crate::geometry::{Point, Rect};
use crate::picture::PictureError;

pub const DEFAULT_SIMILARITY: f64 = 0.85;

const SHAPE_BLOCK: usize = 3;
/// Colour travels at half resolution through most grabbers, so its blocks are larger and count less.
const COLOR_BLOCK: usize = 6;
const COLOR_WEIGHT: f32 = 0.8;
const MIN_CONTRAST: u8 = 24;
/// Faint references are judged as if they had this contrast, or noise alone would reject them.
const JUDGED_CONTRAST: f32 = 64.0;
const MAX_PIXELS: u32 = 3840 * 2160;
const FIRST_BLOCKS: usize = 6;
const MAX_CANDIDATES: usize = 20_000;

#[derive(Debug, thiserror::Error)]
#[error(
    "it shows no shape to look for; crop it with some background around the shape, or check a `telltale` or a `color`"
)]
pub struct Featureless;

#[derive(Debug, thiserror::Error)]
pub enum ReferenceError {
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("{0} cannot be used: it has more pixels than the limit of 3840x2160; crop it to what matters")]
    TooLarge(PathBuf),
    #[error("{path} cannot be used: {cause}")]
    Featureless { path: PathBuf, cause: Featureless },
}

pub(crate) fn load(path: &Path) -> Result<RgbaImage, ReferenceError> {
    let loaded = crate::picture::load(path)?;
    if loaded.width() * loaded.height() > MAX_PIXELS {
        return Err(ReferenceError::TooLarge(path.into()));
    }
    Ok(loaded.into_rgba8())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImageMatch {
    pub rect: Rect,
    pub similarity: f64,
}

pub struct Reference {
    width: usize,
    height: usize,
    /// Corner and brightness sum of each block, brightest and darkest in turn, so that a wrong place
    /// is given up after a block or two.
    shape: Vec<(usize, usize, u16)>,
    color: Vec<(usize, usize, [u16; 3])>,
    contrast: f32,
}

impl Reference {
    /// Transparent pixels and those in `mask` do not count.
    pub fn new(picture: &RgbaImage, mask: &[Rect]) -> Result<Self, Featureless> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let counts = |x: usize, y: usize| {
            picture[(x as u32, y as u32)][3] >= 250
                && !mask.iter().any(|rect| rect.contains(Point::new(x as i32, y as i32)))
        };
        let is_plain = mask.is_empty() && picture.pixels().all(|pixel| pixel[3] == u8::MAX);
        let blocks = |side: usize, step: usize| -> Vec<(usize, usize)> {
            let starts = |length: usize| (0..(length + 1).saturating_sub(side)).step_by(step);
            let whole =
                |&(x, y): &(usize, usize)| is_plain || (0..side * side).all(|at| counts(x + at % side, y + at / side));
            starts(height).flat_map(|y| starts(width).map(move |x| (x, y))).filter(whole).collect()
        };
        let rgb: RgbImage = picture.convert();
        let sums = brightness_sums(&rgb);
        let mut sorted: Vec<_> = blocks(SHAPE_BLOCK, 2).into_iter().map(|(x, y)| (x, y, sums[y * width + x])).collect();
        sorted.sort_by_cached_key(|block| (block.2, (block.0 * 7919 + block.1 * 104_729) % 1009));
        let range = |channel: usize| {
            let values = || sorted.iter().map(|&(x, y, _)| rgb[(x as u32 + 1, y as u32 + 1)][channel]);
            values().max().unwrap_or(0) - values().min().unwrap_or(0)
        };
        let contrast = range(0).max(range(1)).max(range(2));
        if contrast < MIN_CONTRAST {
            return Err(Featureless);
        }
        let from_both_ends =
            |turn: usize| sorted[if turn.is_multiple_of(2) { turn / 2 } else { sorted.len() - 1 - turn / 2 }];
        Ok(Self {
            width,
            height,
            shape: (0..sorted.len()).map(from_both_ends).collect(),
            color: blocks(COLOR_BLOCK, 3).into_iter().map(|(x, y)| (x, y, color_sums(&rgb, x, y))).collect(),
            contrast: f32::from(contrast).max(JUDGED_CONTRAST),
        })
    }

    pub fn size(&self) -> (i32, i32) {
        (self.width as i32, self.height as i32)
    }

    /// Every place at least as similar as `least`, best first. No position is left untried.
    pub fn search(&self, picture: &RgbImage, least: f64) -> Vec<ImageMatch> {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        if width < self.width || height < self.height {
            return Vec::new();
        }
        let sums = brightness_sums(picture);
        let allowed = (1.0 - least as f32) * self.contrast;
        let (mut candidates, mut first_errors) = (Vec::new(), vec![0; width - self.width + 1]);
        'rows: for y in 0..=height - self.height {
            // A few blocks rule out nearly every place, and for a whole row at once they take vector instructions.
            first_errors.fill(0);
            for &(dx, dy, wanted) in self.shape.iter().take(FIRST_BLOCKS) {
                for (error, sum) in first_errors.iter_mut().zip(&sums[(y + dy) * width + dx..]) {
                    *error = sum.abs_diff(wanted).max(*error);
                }
            }
            if first_errors.iter().fold(u16::MAX, |least, error| least.min(*error)) > as_sum(allowed) {
                continue;
            }
            for (x, _) in first_errors.iter().enumerate().filter(|(_, error)| **error <= as_sum(allowed)) {
                if let Some(error) = self.error_at(picture, &sums, x, y, allowed) {
                    let rect = Rect::new(x as i32, y as i32, self.width as i32, self.height as i32);
                    candidates.push(ImageMatch { rect, similarity: f64::from(1.0 - error / self.contrast) });
                    if candidates.len() == MAX_CANDIDATES {
                        break 'rows;
                    }
                }
            }
        }
        candidates.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        let mut sightings: Vec<ImageMatch> = Vec::new();
        for candidate in candidates {
            if !sightings.iter().any(|better| better.rect.contains(candidate.rect.centre())) {
                sightings.push(candidate);
            }
        }
        sightings
    }

    /// The worst block's difference in levels, unless it exceeds `allowed`.
    fn error_at(&self, picture: &RgbImage, sums: &[u16], x: usize, y: usize, allowed: f32) -> Option<f32> {
        let width = picture.width() as usize;
        let allowed_sum = as_sum(allowed);
        let mut worst_sum = 0;
        for &(dx, dy, wanted) in &self.shape {
            worst_sum = worst_sum.max(sums[(y + dy) * width + x + dx].abs_diff(wanted));
            if worst_sum > allowed_sum {
                return None;
            }
        }
        let mut worst = f32::from(worst_sum) / (SHAPE_BLOCK * SHAPE_BLOCK) as f32;
        for &(dx, dy, wanted) in &self.color {
            for (found, wanted) in color_sums(picture, x + dx, y + dy).into_iter().zip(wanted) {
                worst =
                    worst.max(COLOR_WEIGHT * f32::from(found.abs_diff(wanted)) / (COLOR_BLOCK * COLOR_BLOCK) as f32);
            }
            if worst > allowed {
                return None;
            }
        }
        Some(worst)
    }
}

fn as_sum(levels: f32) -> u16 {
    (levels * (SHAPE_BLOCK * SHAPE_BLOCK) as f32) as u16
}

/// For each pixel, the summed brightness of the shape block whose corner it is.
fn brightness_sums(picture: &RgbImage) -> Vec<u16> {
    let width = picture.width() as usize;
    // Not by `yuv`: on aarch64 it rounds the end of a row otherwise, so a crop would differ from its place.
    let brightness = |[red, green, blue]: [u16; 3]| ((77 * red + 150 * green + 29 * blue + 128) >> 8) as u8;
    let grey: Vec<u8> = picture.as_chunks::<3>().0.iter().map(|pixel| brightness(pixel.map(u16::from))).collect();
    let (mut sums, mut columns) = (Vec::with_capacity(grey.len()), vec![0; width + 2]);
    for start in (0..grey.len().saturating_sub(2 * width)).step_by(width.max(1)) {
        let [top, middle, bottom] = [0, 1, 2].map(|row| &grey[start + row * width..][..width]);
        for (((column, top), middle), bottom) in columns.iter_mut().zip(top).zip(middle).zip(bottom) {
            *column = u16::from(*top) + u16::from(*middle) + u16::from(*bottom);
        }
        sums.extend(columns.iter().zip(&columns[1..]).zip(&columns[2..]).map(|((a, b), c)| a + b + c));
    }
    sums
}

fn color_sums(picture: &RgbImage, x: usize, y: usize) -> [u16; 3] {
    let block = Rect::new(x as i32, y as i32, COLOR_BLOCK as i32, COLOR_BLOCK as i32);
    let mut columns = [0; 3 * COLOR_BLOCK];
    for y in block.y..block.bottom() {
        for (column, value) in columns.iter_mut().zip(crate::picture::row(picture, block, y)) {
            *column += u16::from(*value);
        }
    }
    [0, 1, 2].map(|channel| columns[channel..].iter().step_by(3).sum())
}

#[cfg(test)]
mod tests {
    use image::{DynamicImage, Rgb};

    use super::*;

    /// Rings 50 pixels apart, each in its colour; a `true` one has a bar through it.
    fn rings(rings: &[([u8; 3], bool)]) -> RgbImage {
        RgbImage::from_fn(50 * rings.len() as u32, 50, |x, y| {
            let (color, barred) = rings[x as usize / 50];
            let (dx, dy) = ((x % 50) as f32 - 25.0, y as f32 - 25.0);
            let inked = (dx.hypot(dy) - 14.0).abs() < 2.0 || barred && dx.abs() < 1.5 && dy.abs() < 6.0;
            Rgb(if inked { color } else { [16, 20, 30] })
        })
    }

    fn found(reference: &RgbImage, mask: &[Rect], picture: &RgbImage) -> Vec<i32> {
        let reference = Reference::new(&DynamicImage::from(reference.clone()).into_rgba8(), mask).unwrap();
        let mut columns: Vec<i32> = reference.search(picture, DEFAULT_SIMILARITY).iter().map(|at| at.rect.x).collect();
        columns.sort_unstable();
        columns
    }

    const RED: [u8; 3] = [240, 50, 50];
    const GREEN_AS_BRIGHT: [u8; 3] = [30, 160, 40];

    #[test]
    fn shape_and_colour_must_both_agree_even_through_jpeg() {
        let screen =
            rings(&[(GREEN_AS_BRIGHT, false), (RED, false), (RED, true), ([255, 176, 0], false), (RED, false)]);
        let reference = rings(&[(RED, false)]);
        assert_eq!(found(&reference, &[], &screen), [50, 200]);
        assert_eq!(found(&reference, &[], &crate::testing::through_jpeg(&screen, 60)), [50, 200]);
    }

    #[test]
    fn any_part_of_a_picture_is_found_in_its_place_to_the_level() {
        let picture =
            RgbImage::from_fn(203, 40, |x, y| Rgb([x * y + x, x * x / 3 + y, 7 * x + y * y].map(|level| level as u8)));
        for area in (0..24).map(|turn| Rect::new(7 * turn, turn, 19 + turn, 17)) {
            let reference = Reference::new(&crate::picture::crop(&picture, area).convert(), &[]).unwrap();
            assert_eq!(reference.search(&picture, 1.0), [ImageMatch { rect: area, similarity: 1.0 }]);
        }
    }

    #[test]
    fn a_mask_hides_a_difference() {
        let screen = rings(&[(RED, true), (GREEN_AS_BRIGHT, true)]);
        assert_eq!(found(&rings(&[(RED, false)]), &[Rect::new(20, 17, 10, 16)], &screen), [0]);
    }

    #[test]
    fn a_flat_reference_is_refused() {
        assert!(Reference::new(&RgbaImage::from_pixel(20, 20, image::Rgba([9, 9, 9, 255])), &[]).is_err());
        assert!(Reference::new(&RgbaImage::new(1, 1), &[]).is_err());
    }
}
