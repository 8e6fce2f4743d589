//! Convolutions, in the widest vector instructions that the processor has.

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};

use super::Tensor;

/// So many pixels are summed at once, each in registers of its own.
const PIXELS: usize = 6;
/// Of a task. Its input stays in the cache while the weights pass by.
const TASK_PIXELS: usize = 12 * PIXELS;
const MAX_VECTOR_WIDTH: usize = 16;

/// Each pair is down and across.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub size: [usize; 2],
    pub stride: [usize; 2],
    pub before: [usize; 2],
    pub after: [usize; 2],
}

impl Window {
    const ONE_PIXEL: Self = Self { size: [1; 2], stride: [1; 2], before: [0; 2], after: [0; 2] };

    pub fn places(&self, input: &Tensor) -> Option<[usize; 2]> {
        let along = |axis: usize, length: usize| {
            Some((length + self.before[axis] + self.after[axis]).checked_sub(self.size[axis])? / self.stride[axis] + 1)
        };
        Some([along(0, input.height)?, along(1, input.width)?])
    }

    /// Gives `fill` each row of `output`, with the padded rows of `input` that it is made from.
    pub fn for_each_row(
        &self,
        input: &Tensor,
        padding: f32,
        output: &mut Tensor,
        fill: impl Fn(&[&[f32]], &mut [f32]) + Sync,
    ) {
        let (start, length) = (self.before[1] * input.channels, input.width * input.channels);
        let padded = start + length + self.after[1] * input.channels;
        // A ring of rows, each with its number, since the next row needs most of them again.
        let ring = || vec![(None, vec![padding; padded]); self.size[0]];
        let rows = output.values.par_chunks_mut(output.width * output.channels).enumerate();
        rows.for_each_init(ring, |ring, (y, row)| {
            let needed = y * self.stride[0]..y * self.stride[0] + self.size[0];
            for number in needed.clone() {
                let (held, values) = &mut ring[number % self.size[0]];
                match number.checked_sub(self.before[0]).filter(|y| *y < input.height) {
                    _ if held.replace(number) == Some(number) => {}
                    Some(y) => values[start..][..length].copy_from_slice(input.row(y)),
                    None => values.fill(padding),
                }
            }
            fill(&needed.map(|number| &ring[number % self.size[0]].1[..]).collect::<Vec<_>>(), row);
        });
    }
}

#[derive(Clone, Copy)]
pub enum Activation {
    /// `factor * x + offset`, kept from 0 to `most`.
    Ramp {
        factor: f32,
        offset: f32,
        most: f32,
    },
    Gelu,
}

impl SimdUnaryOp<f32> for Activation {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let ops = isa.f32();
        match *self {
            Self::Ramp { factor, offset, most } => {
                ops.min(ops.max(ops.mul_add(x, ops.splat(factor), ops.splat(offset)), ops.zero()), ops.splat(most))
            }
            Self::Gelu => rten_vecmath::Gelu {}.eval(isa, x),
        }
    }
}

pub struct Convolution {
    pub window: Window,
    pub inputs: usize,
    pub outputs: usize,
    pub activation: Option<Activation>,
    /// Padded to whole blocks.
    pub bias: Vec<f32>,
    /// By block of output channels, then by row, column and input channel of the window, then by channel in the block.
    weights: Vec<f32>,
    /// Where the weights begin, so that no vector of them lies across two cache lines.
    first_weight: usize,
    /// In a block.
    vectors: usize,
    /// Each channel is made from itself alone.
    is_depthwise: bool,
}

struct Lanes;

impl SimdOp for Lanes {
    type Output = usize;

    fn eval<I: Isa>(self, isa: I) -> usize {
        isa.f32().len()
    }
}

impl Convolution {
    /// `weights` are in ONNX's order: by output, input, row and column.
    pub fn new(window: Window, [outputs, inputs]: [usize; 2], groups: usize, weights: &[f32]) -> Option<Self> {
        let (lanes, taps, is_depthwise) = (Lanes.dispatch(), window.size[0] * window.size[1], groups > 1);
        if weights.len() != outputs * inputs * taps
            || is_depthwise && (groups != outputs || inputs != 1 || outputs % lanes != 0)
        {
            return None;
        }
        // AVX2, with its 8 lanes, has too few registers for three.
        let vectors = match outputs.div_ceil(lanes) {
            needed if needed == 1 || is_depthwise => 1,
            needed if needed % 3 == 0 && lanes != 8 => 3,
            _ => 2,
        };
        let block = vectors * lanes;
        let count = outputs.next_multiple_of(block) * inputs * taps;
        let mut packed = vec![0.0f32; count + MAX_VECTOR_WIDTH];
        let first_weight = packed.as_ptr().align_offset(size_of::<[f32; MAX_VECTOR_WIDTH]>()) % MAX_VECTOR_WIDTH;
        packed.truncate(first_weight + count);
        for (output, own) in weights.chunks_exact(inputs * taps).enumerate() {
            let of_block = &mut packed[first_weight + output / block * block * inputs * taps..];
            for (input, own) in own.chunks_exact(taps).enumerate() {
                own.iter()
                    .enumerate()
                    .for_each(|(tap, weight)| of_block[(tap * inputs + input) * block + output % block] = *weight);
            }
        }
        let bias = vec![0.0; outputs.next_multiple_of(block)];
        Some(Self {
            window,
            inputs: inputs * groups,
            outputs,
            activation: None,
            bias,
            weights: packed,
            first_weight,
            vectors,
            is_depthwise,
        })
    }

    pub fn run(&self, input: &Tensor, output: &mut Tensor) {
        let fill = |rows: &[&[f32]], pixels: &mut [f32]| {
            for (index, pixels) in pixels.chunks_mut(TASK_PIXELS * self.outputs).enumerate() {
                Task { convolution: self, rows, first: index * TASK_PIXELS, pixels }.dispatch();
                self.activation.inspect(|activation| activation.map_mut(pixels));
            }
        };
        if self.window == Window::ONE_PIXEL {
            let tasks = output.values.par_chunks_mut(TASK_PIXELS * self.outputs);
            tasks
                .zip(input.values.par_chunks(TASK_PIXELS * self.inputs))
                .for_each(|(pixels, own)| fill(&[own], pixels));
        } else {
            self.window.for_each_row(input, 0.0, output, fill);
        }
    }
}

/// Some neighbouring pixels of a result, from the `first` of their row on.
struct Task<'a> {
    convolution: &'a Convolution,
    rows: &'a [&'a [f32]],
    first: usize,
    pixels: &'a mut [f32],
}

impl SimdOp for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        match self.convolution.vectors {
            _ if self.convolution.is_depthwise => self.sum::<I, 1, true>(isa),
            1 => self.sum::<I, 1, false>(isa),
            2 => self.sum::<I, 2, false>(isa),
            _ => self.sum::<I, 3, false>(isa),
        }
    }
}

impl Task<'_> {
    #[inline(always)]
    fn sum<I: Isa, const VECTORS: usize, const IS_DEPTHWISE: bool>(self, isa: I) {
        let (ops, Convolution { window, inputs, outputs, bias, .. }) = (isa.f32(), self.convolution);
        let weights = &self.convolution.weights[self.convolution.first_weight..];
        let (block, count) = (VECTORS * ops.len(), self.pixels.len() / outputs);
        // In a row, the columns of a window and their channels are one run of values.
        let (run, step) = (window.size[1] * inputs, window.stride[1] * inputs);
        let depth = if IS_DEPTHWISE { window.size[1] } else { run };
        for (weights, channel) in weights.chunks_exact(window.size[0] * depth * block).zip((0..).step_by(block)) {
            for group in (0..count).step_by(PIXELS) {
                let mut sums = [ops.load_many::<VECTORS>(&bias[channel..]); PIXELS];
                for (row, weights) in self.rows.iter().zip(weights.chunks_exact(depth * block)) {
                    let mut runs = [*row; PIXELS];
                    for pixel in 0..PIXELS {
                        runs[pixel] = &row[(self.first + (group + pixel).min(count - 1)) * step..][..run];
                    }
                    for (at, weights) in (0..depth).zip(weights.chunks_exact(block)) {
                        let weights = ops.load_many::<VECTORS>(weights);
                        for pixel in 0..PIXELS {
                            let value = match IS_DEPTHWISE {
                                true => ops.load(&runs[pixel][at * inputs + channel..]),
                                false => ops.splat(runs[pixel][at]),
                            };
                            for vector in 0..VECTORS {
                                sums[pixel][vector] = ops.mul_add(value, weights[vector], sums[pixel][vector]);
                            }
                        }
                    }
                }
                let mut done = [[0.0; 3 * MAX_VECTOR_WIDTH]; PIXELS];
                for pixel in 0..PIXELS {
                    for vector in 0..VECTORS {
                        ops.store(sums[pixel][vector], &mut done[pixel][vector * ops.len()..]);
                    }
                }
                for (pixel, done) in self.pixels[group * outputs..].chunks_exact_mut(*outputs).zip(&done) {
                    match pixel.get_mut(channel..channel + block) {
                        Some(whole) => whole.copy_from_slice(&done[..block]),
                        None => pixel[channel..].copy_from_slice(&done[..outputs - channel]),
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn noise(count: usize, salt: usize) -> Vec<f32> {
        (0..count).map(|index| ((index + salt).pow(2) % 23) as f32 - 11.0).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        /// Small whole numbers sum exactly, in any order.
        #[test]
        fn a_convolution_is_the_plain_sum(
            size in [1..4usize, 1..4], stride in [1..3usize, 1..3], before in [0..2usize, 0..2],
            (height, width) in (3..6usize, 3..90usize), (inputs, outputs) in (1..6usize, 1..100usize),
            is_depthwise: bool, is_pointwise in prop::bool::weighted(0.2),
        ) {
            let window = if is_pointwise { Window::ONE_PIXEL } else { Window { size, stride, before, after: [1, 0] } };
            let (channels, inputs, outputs) = if is_depthwise { (32, 1, 32) } else { (inputs, inputs, outputs) };
            let (taps, across) = (window.size[0] * window.size[1], window.size[1]);
            let weights = noise(outputs * inputs * taps, 5);
            let mut convolution = Convolution::new(window, [outputs, inputs], channels / inputs, &weights).unwrap();
            convolution.bias[outputs - 1] = 7.0;
            convolution.activation = Some(Activation::Ramp { factor: 2.0, offset: 300.0, most: 900.0 });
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
                prop_assert_eq!(*value, (2.0 * (sum + convolution.bias[own]) + 300.0).clamp(0.0, 900.0));
            }
        }
    }
}
