//! The convolutions with which a network begins, run with each pixel's channels side by side.
//!
//! `rten` keeps a plane for each channel, and so must rearrange the input of each convolution, and runs the depthwise
//! ones without vector instructions. It still runs whatever follows the trunk, and is the measure that this is held to.

mod convolution;
mod import;
mod layer;

use self::layer::Layer;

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
        &self.values[y * self.width * self.channels..][..self.width * self.channels]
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

pub struct Backbone {
    pub steps: Vec<Step>,
    /// What the file calls its result.
    pub output: String,
}

impl Backbone {
    /// In the current thread pool. `None` if the layers do not fit each other at this size.
    pub fn run(&self, input: Tensor) -> Option<Tensor> {
        // Fresh memory would cost a page fault for every thousand values.
        let (mut results, mut spare) = (vec![input], Vec::<Vec<f32>>::new());
        for (index, step) in self.steps.iter().enumerate() {
            let inputs: Vec<&Tensor> = step.inputs.iter().map(|input| &results[*input]).collect();
            let [height, width, channels] = step.layer.shape(&inputs).filter(|shape| !shape.contains(&0))?;
            let length = height * width * channels;
            let fitting = spare.iter().position(|values| (length..=2 * length).contains(&values.capacity()));
            let mut values = fitting.map_or_else(|| vec![0.0; length], |index| spare.remove(index));
            values.resize(length, 0.0);
            let mut output = Tensor { height, width, channels, values };
            step.layer.run(&inputs, &mut output);
            results.push(output);
            let is_done = |input: &&usize| !self.steps[index + 1..].iter().any(|later| later.inputs.contains(input));
            spare.extend(step.inputs.iter().filter(is_done).map(|input| std::mem::take(&mut results[*input].values)));
            spare.drain(..spare.len().saturating_sub(4));
        }
        results.pop()
    }
}
