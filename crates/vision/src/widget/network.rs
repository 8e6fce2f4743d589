//! Runs the small networks that find and compare a screen's widgets. `scripts/widget_networks` makes their weights.

use std::sync::OnceLock;

use rten::Model;
use rten_tensor::Tensor;
use rten_tensor::prelude::*;

use crate::glyph::GlyphError;

pub struct Network {
    weights: &'static [u8],
    model: OnceLock<Result<Model, String>>,
}

/// The logarithm of a chance's odds. Two opinions are added in this form.
pub fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(1e-4, 1.0 - 1e-4);
    (chance / (1.0 - chance)).ln()
}

impl Network {
    pub const fn new(weights: &'static [u8]) -> Self {
        Self { weights, model: OnceLock::new() }
    }

    /// The chances for each row in turn. The rows are equally long.
    pub fn chances(&self, rows: &[impl AsRef<[f32]>]) -> Result<Vec<f32>, GlyphError> {
        let Some(first) = rows.first() else { return Ok(Vec::new()) };
        let numbers: Vec<f32> = rows.iter().flat_map(|row| row.as_ref()).copied().collect();
        self.run(&[rows.len(), first.as_ref().len()], numbers)
    }

    pub fn run(&self, shape: &[usize], numbers: Vec<f32>) -> Result<Vec<f32>, GlyphError> {
        let input = Tensor::from_data(shape, numbers);
        let model = self.model.get_or_init(|| Model::load(self.weights.to_vec()).map_err(|error| error.to_string()));
        let output = model.as_ref().map_err(GlyphError::of)?.run_one(input.into(), None).map_err(GlyphError::of)?;
        let answers: Tensor<f32> = output.try_into().map_err(GlyphError::of)?;
        Ok(answers.to_vec())
    }
}
