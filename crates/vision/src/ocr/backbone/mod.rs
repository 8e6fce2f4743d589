//! The convolutions with which a network begins, run with each pixel's channels side by side.
//!
//! `rten` keeps a plane for each channel, and so must rearrange the input of each convolution, and runs the depthwise
//! ones without vector instructions. It still runs whatever follows the trunk, and is the measure that this is held to.

mod activation;
mod convolution;
mod import;
mod kernel;
mod layer;
mod window;

use std::ops::Range;

pub use self::import::Classifier;
use self::layer::Layer;

/// The first steps have the largest results, so they take so many rows of a tall input at a time.
pub const BAND_ROWS: usize = 128;
/// How far those steps look beyond a row.
const BAND_OVERLAP: usize = 16;

/// Row by row, and pixel by pixel in a row.
#[derive(Default)]
pub struct Tensor {
    pub height: usize,
    pub width: usize,
    pub channels: usize,
    pub values: Vec<f32>,
}

impl Tensor {
    fn row(&self, y: usize) -> &[f32] {
        self.rows(y..y + 1)
    }

    fn rows(&self, rows: Range<usize>) -> &[f32] {
        &self.values[rows.start * self.width * self.channels..rows.end * self.width * self.channels]
    }

    /// As ONNX has it: a plane for each channel.
    pub fn planes(&self) -> Vec<f32> {
        let pixels = self.height * self.width;
        let mut planes = vec![0.0; self.values.len()];
        for (index, pixel) in self.values.chunks_exact(self.channels).enumerate() {
            planes[index..].iter_mut().step_by(pixels).zip(pixel).for_each(|(to, value)| *to = *value);
        }
        planes
    }
}

pub struct Step {
    layer: Layer,
    /// 0 is the network's input, and any other number the result of the step before that one.
    inputs: Vec<usize>,
}

/// Memory of results that are done with. Fresh memory would cost a page fault for every thousand values.
#[derive(Default)]
struct Spare(Vec<Vec<f32>>);

impl Spare {
    const MAX_BUFFERS: usize = 4;

    fn take(&mut self, length: usize) -> Vec<f32> {
        let fitting = self.0.iter().position(|values| (length..=2 * length).contains(&values.capacity()));
        let Some(mut values) = fitting.map(|index| self.0.remove(index)) else {
            // They would only add to the peak.
            self.0.retain(|values| values.capacity() > length);
            return vec![0.0; length];
        };
        values.resize(length, 0.0);
        values
    }

    fn give(&mut self, values: Vec<f32>) {
        self.0.extend(Some(values).filter(|values| !values.is_empty()));
        self.0.drain(..self.0.len().saturating_sub(Self::MAX_BUFFERS));
    }
}

pub struct Backbone {
    pub steps: Vec<Step>,
    /// What the file calls its result.
    pub output: String,
}

impl Backbone {
    /// In the current thread pool. `None` if the layers do not fit each other at this size.
    pub fn run(&self, input: Tensor) -> Option<Tensor> {
        let (stem, spare) = (if input.height > BAND_ROWS { self.stem() } else { 0 }, &mut Spare::default());
        let input = if stem > 0 { self.run_in_bands(stem, input, spare)? } else { input };
        self.run_steps(stem..self.steps.len(), input, spare)
    }

    /// How many steps at the start look only at nearby pixels, and hand on nothing but their last result.
    fn stem(&self) -> usize {
        let local = self.steps.iter().take_while(|step| !matches!(step.layer, Layer::Mean)).count();
        let is_cut =
            |count: &usize| self.steps[*count..].iter().flat_map(|step| &step.inputs).all(|input| input >= count);
        (0..=local).rfind(is_cut).unwrap_or(0)
    }

    fn run_in_bands(&self, steps: usize, input: Tensor, spare: &mut Spare) -> Option<Tensor> {
        let mut whole = Tensor::default();
        for start in (0..input.height).step_by(BAND_ROWS) {
            let end = (start + BAND_ROWS).min(input.height);
            let seen = start.saturating_sub(BAND_OVERLAP)..(end + BAND_OVERLAP).min(input.height);
            let band = Tensor { height: seen.len(), values: input.rows(seen.clone()).into(), ..input };
            let result = self.run_steps(0..steps, band, spare)?;
            let place = |row: usize| (row - seen.start) * result.height / seen.len();
            let mut values = whole.values;
            values.reserve_exact(result.values.len() * (input.height - start) / seen.len());
            values.extend_from_slice(result.rows(place(start)..place(end)));
            whole = Tensor { height: whole.height + place(end) - place(start), values, ..result };
            spare.give(result.values);
        }
        Some(whole)
    }

    fn run_steps(&self, steps: Range<usize>, input: Tensor, spare: &mut Spare) -> Option<Tensor> {
        let mut results: Vec<Tensor> = (0..steps.start).map(|_| Tensor::default()).chain([input]).collect();
        for index in steps {
            let Step { layer, inputs } = &self.steps[index];
            let is_done = |input: usize| !self.steps[index + 1..].iter().any(|later| later.inputs.contains(&input));
            let shape = layer.shape(&Vec::from_iter(inputs.iter().map(|input| &results[*input])));
            let [height, width, channels] = shape.filter(|shape| !shape.contains(&0))?;
            let values = match inputs[..] {
                [first, last] if layer.changes_first() && first != last && is_done(first) => {
                    std::mem::take(&mut results[first].values)
                }
                _ => spare.take(height * width * channels),
            };
            let mut output = Tensor { height, width, channels, values };
            layer.run(&Vec::from_iter(inputs.iter().map(|input| &results[*input])), &mut output);
            results.push(output);
            for input in inputs.iter().filter(|input| is_done(**input)) {
                spare.give(std::mem::take(&mut results[*input].values));
            }
        }
        results.pop()
    }
}
