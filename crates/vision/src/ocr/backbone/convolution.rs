//! A convolution with its bias and its activation, and sharing it out among the cores.

use std::cell::RefCell;

use rayon::prelude::*;
use rten_simd::SimdOp;

use super::Tensor;
use super::activation::Activation;
use super::kernel::{Kernel, Task};
use super::window::Window;

/// Of a task. Its input stays in the cache while the weights pass by.
const TASK_PIXELS: usize = 72;

thread_local! {
    /// A task's pixels between a convolution and the one that narrows them.
    static BETWEEN: RefCell<Vec<f32>> = RefCell::default();
}

pub struct Convolution {
    pub window: Window,
    pub inputs: usize,
    /// One for each channel of the result.
    pub bias: Vec<f32>,
    pub activation: Option<Activation>,
    /// One of a single pixel that follows. It takes each task's result while that is in the cache.
    pub then: Option<Box<Self>>,
    kernel: Kernel,
}

impl Convolution {
    /// `weights` are in ONNX's order: by output, input, row and column.
    pub fn new(window: Window, [outputs, inputs]: [usize; 2], groups: usize, weights: &[f32]) -> Option<Self> {
        let is_depthwise = groups > 1;
        if is_depthwise && (groups != outputs || inputs != 1) {
            return None;
        }
        let kernel = Kernel::new(weights, [outputs, inputs, window.size[0] * window.size[1]], is_depthwise)?;
        Some(Self { window, inputs: inputs * groups, bias: vec![0.0; outputs], activation: None, then: None, kernel })
    }

    /// For so many channels. A window of one pixel takes them as several pixels, if they are a multiple of its own.
    pub fn outputs(&self, channels: usize) -> Option<usize> {
        let fits = channels == self.inputs || self.is_pointwise() && channels.is_multiple_of(self.inputs);
        let own = fits.then_some(channels / self.inputs * self.bias.len())?;
        self.then.as_ref().map_or(Some(own), |then| then.outputs(own))
    }

    pub fn is_pointwise(&self) -> bool {
        self.window == Window::ONE_PIXEL
    }

    pub fn run(&self, input: &Tensor, output: &mut Tensor) {
        let outputs = output.channels;
        if self.is_pointwise() {
            let tasks = output.values.par_chunks_mut(TASK_PIXELS * outputs);
            tasks
                .zip(input.values.par_chunks(TASK_PIXELS * input.channels))
                .for_each(|(pixels, own)| self.run_task(&[own], pixels));
            return;
        }
        let [run, step] = self.run_and_step();
        self.window.for_each_row(input, 0.0, output, |rows, pixels| {
            for (pixels, first) in pixels.chunks_mut(TASK_PIXELS * outputs).zip((0..).step_by(TASK_PIXELS * step)) {
                let length = (pixels.len() / outputs - 1) * step + run;
                self.run_task(&Vec::from_iter(rows.iter().map(|row| &row[first..][..length])), pixels);
            }
        });
    }

    fn run_and_step(&self) -> [usize; 2] {
        [self.window.size[1] * self.inputs, self.window.stride[1] * self.inputs]
    }

    fn run_task(&self, rows: &[&[f32]], pixels: &mut [f32]) {
        let [run, step] = self.run_and_step();
        let sum = |pixels: &mut [f32]| {
            Task { kernel: &self.kernel, rows, run, step, bias: &self.bias, pixels }.dispatch();
            self.activation.inspect(|activation| activation.apply(pixels));
        };
        let Some(then) = &self.then else { return sum(pixels) };
        let (mut between, length) = (BETWEEN.take(), ((rows[0].len() - run) / step + 1) * self.bias.len());
        between.resize(between.len().max(length), 0.0);
        sum(&mut between[..length]);
        then.run_task(&[&between[..length]], pixels);
        BETWEEN.set(between);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ocr::backbone::activation::Ramp;

    fn noise(count: usize, salt: usize) -> Vec<f32> {
        (0..count).map(|index| ((index + salt).pow(2) % 23) as f32 - 11.0).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        /// Small whole numbers sum exactly, in any order.
        #[test]
        fn a_convolution_is_the_plain_sum(
            size in [1..4usize, 1..4], stride in [1..3usize, 1..3], before in [0..2usize, 0..2],
            (height, width) in (3..6usize, 3..170usize), (inputs, outputs) in (1..7usize, 1..100usize),
            is_depthwise in prop::bool::weighted(0.3), is_pointwise in prop::bool::weighted(0.2),
        ) {
            let window = if is_pointwise { Window::ONE_PIXEL } else { Window { size, stride, before, after: [1, 0] } };
            let (channels, inputs, outputs) = if is_depthwise { (32, 1, 32) } else { (inputs, inputs, outputs) };
            let (taps, across) = (window.size[0] * window.size[1], window.size[1]);
            let (weights, bias) = (noise(outputs * inputs * taps, 5), noise(outputs, 9));
            let plain = Convolution::new(window, [outputs, inputs], channels / inputs, &weights).unwrap();
            let activation = Some(Activation::Ramp(Ramp { factor: 2.0, offset: 300.0, most: 900.0 }));
            let convolution = Convolution { bias: bias.clone(), activation, ..plain };
            let input = Tensor { height, width, channels, values: noise(height * width * channels, 0) };
            let [rows, columns] = window.places(&input).unwrap();
            let values = vec![f32::NAN; rows * columns * outputs];
            let mut output = Tensor { height: rows, width: columns, channels: outputs, values };
            convolution.run(&input, &mut output);

            for (index, value) in output.values.iter().enumerate() {
                let (y, x, own) = (index / outputs / columns, index / outputs % columns, index % outputs);
                let term = |(at, weight): (usize, &f32)| {
                    let y = (y * window.stride[0] + at % taps / across).checked_sub(window.before[0])?;
                    let x = (x * window.stride[1] + at % across).checked_sub(window.before[1])?;
                    let channel = if is_depthwise { own } else { at / taps };
                    (y < height && x < width).then(|| weight * input.row(y)[x * channels + channel])
                };
                let sum: f32 = weights[own * inputs * taps..][..inputs * taps].iter().enumerate().filter_map(term).sum();
                prop_assert_eq!(*value, (2.0 * (sum + bias[own]) + 300.0).clamp(0.0, 900.0));
            }
        }
    }
}
