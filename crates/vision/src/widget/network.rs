//! Runs the small networks that compare a screen's widgets. `scripts/widget_networks` makes their weights.

use std::sync::OnceLock;

use rten::Model;
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use crate::glyph::GlyphError;

pub struct Network {
    weights: &'static [u8],
    model: OnceLock<Result<Model, String>>,
}

impl Network {
    pub const fn new(weights: &'static [u8]) -> Self {
        Self { weights, model: OnceLock::new() }
    }

    /// A chance for each row. The rows are equally long.
    pub fn chances(&self, rows: &[impl AsRef<[f32]>]) -> Result<Vec<f32>, GlyphError> {
        let Some(first) = rows.first() else { return Ok(Vec::new()) };
        let numbers: Vec<f32> = rows.iter().flat_map(|row| row.as_ref()).copied().collect();
        let input = NdTensor::from_data([rows.len(), first.as_ref().len()], numbers);
        let model = self.model.get_or_init(|| Model::load(self.weights.to_vec()).map_err(|error| error.to_string()));
        let output = model.as_ref().map_err(GlyphError::of)?.run_one(input.into(), None).map_err(GlyphError::of)?;
        let chances: NdTensor<f32, 1> = output.try_into().map_err(GlyphError::of)?;
        Ok(chances.to_vec())
    }
}
