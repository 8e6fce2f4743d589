//! The network that names a drawing. `scripts/glyph_network` makes its weights.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use rten::Model;
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::{CLUTTER, POSSIBLE, TEXT, UNKNOWN_SYMBOL, is_toggle};
use crate::geometry::Rect;
use crate::picture::{self, median_color};

const CLASSES: &str = include_str!("glyphs.txt");
const WEIGHTS: &[u8] = include_bytes!("glyphs.onnx");
const PATCH_SIDE: usize = 32;
const MIN_CONTRAST: f32 = 24.0;
/// The network learnt from far more unknown icons than a screen has, and takes an unusual drawing for one too readily.
const UNKNOWN_SYMBOL_WEIGHT: f32 = 0.3;
const MAX_BATCH: usize = 64;
const MAX_REMEMBERED: usize = 20_000;

type Guesses = Vec<(&'static str, f32)>;

#[derive(Debug, thiserror::Error)]
#[error("a built-in network for icons and widgets failed: {0}")]
pub struct GlyphError(String);

impl GlyphError {
    pub(crate) fn of(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

pub fn icon_names() -> impl Iterator<Item = &'static str> {
    CLASSES.lines().filter(|name| ![TEXT, CLUTTER, UNKNOWN_SYMBOL].contains(name) && !is_toggle(name))
}

#[derive(Default)]
pub struct GlyphNetwork {
    /// Loaded on first use, since an idle service should stay small.
    model: Option<Model>,
    /// By a hash of the pixels.
    remembered: HashMap<u64, Guesses>,
    hasher: RandomState,
}

impl GlyphNetwork {
    pub(super) fn classify(&mut self, picture: &RgbImage, rects: &[Rect]) -> Result<Vec<Guesses>, GlyphError> {
        if self.remembered.len() > MAX_REMEMBERED {
            self.remembered.clear();
        }
        let crops: Vec<RgbImage> = rects.iter().map(|rect| picture::crop(picture, rect.grown(2, 2))).collect();
        let keys: Vec<u64> = crops.iter().map(|crop| self.hasher.hash_one((crop.width(), crop.as_raw()))).collect();
        let new: HashMap<u64, &RgbImage> =
            keys.iter().copied().zip(&crops).filter(|(key, _)| !self.remembered.contains_key(key)).collect();
        for batch in Vec::from_iter(new).chunks(MAX_BATCH) {
            let levels: Vec<f32> = batch.iter().flat_map(|(_, crop)| patch(crop)).collect();
            let scores = self.run(NdTensor::from_data([batch.len(), 2, PATCH_SIDE, PATCH_SIDE], levels))?;
            for ((key, _), scores) in batch.iter().zip(scores.chunks_exact(scores.len() / batch.len())) {
                self.remembered.insert(*key, guesses(scores));
            }
        }
        Ok(keys.iter().map(|key| self.remembered.get(key).cloned().unwrap_or_default()).collect())
    }

    fn run(&mut self, patches: NdTensor<f32, 4>) -> Result<Vec<f32>, GlyphError> {
        let model = match &mut self.model {
            Some(model) => model,
            unloaded => unloaded.insert(Model::load(WEIGHTS.to_vec()).map_err(GlyphError::of)?),
        };
        let scores: NdTensor<f32, 2> =
            model.run_one(patches.into(), None).map_err(GlyphError::of)?.try_into().map_err(GlyphError::of)?;
        Ok(scores.to_vec())
    }
}

fn guesses(scores: &[f32]) -> Guesses {
    let mut guesses: Guesses = CLASSES.lines().zip(scores.iter().copied()).collect();
    let is_icon = |name: &str| ![TEXT, CLUTTER].contains(&name) && !is_toggle(name);
    let weighted =
        |(name, score): (&str, f32)| score * if name == UNKNOWN_SYMBOL { UNKNOWN_SYMBOL_WEIGHT } else { 1.0 };
    // The chance that it is an icon at all stays the same.
    let icons = || guesses.iter().copied().filter(|guess| is_icon(guess.0));
    let scale = icons().map(|guess| guess.1).sum::<f32>() / icons().map(weighted).sum::<f32>().max(f32::MIN_POSITIVE);
    guesses.iter_mut().filter(|guess| is_icon(guess.0)).for_each(|guess| guess.1 = scale * weighted(*guess));
    guesses.retain(|guess| guess.1 >= POSSIBLE);
    guesses.sort_by(|a, b| b.1.total_cmp(&a.1));
    guesses
}

/// Two planes that know no theme and no size: how far each pixel is from the ground, and whether it is lighter.
/// `crop` has a margin of two pixels.
fn patch(crop: &RgbImage) -> Vec<f32> {
    let (width, height) = crop.dimensions();
    let rim = crop.enumerate_pixels().filter(|(x, y, _)| *x == 0 || *y == 0 || x + 1 == width || y + 1 == height);
    let ground = median_color(rim.map(|(_, _, pixel)| pixel.0));
    let side = (width.max(height).saturating_sub(4) as f32 * 1.16).round() as u32 + 1;
    let mut square = RgbImage::from_pixel(side, side, Rgb(ground));
    let inner = imageops::crop_imm(crop, 1, 1, width.saturating_sub(2), height.saturating_sub(2)).to_image();
    let offset = |length: u32| (i64::from(side) - i64::from(length)) / 2;
    imageops::replace(&mut square, &inner, offset(inner.width()), offset(inner.height()));
    let small = imageops::resize(&square, PATCH_SIDE as u32, PATCH_SIDE as u32, FilterType::Triangle);
    let offsets = || small.pixels().map(|pixel| [0, 1, 2].map(|at| f32::from(pixel[at]) - f32::from(ground[at])));
    let strengths: Vec<f32> = offsets().map(|[r, g, b]| r.abs().max(g.abs()).max(b.abs())).collect();
    let contrast = strengths.iter().copied().fold(MIN_CONTRAST, f32::max);
    let levels = strengths.iter().copied().chain(offsets().map(|[r, g, b]| (r + g + b) / 3.0));
    levels.map(|level| (level.abs() / contrast).sqrt().copysign(level)).collect()
}
