//! The sums of a convolution, in the widest vector instructions that the processor has.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

const MAX_LANES: usize = 16;
/// AVX2 has these, and half the registers of AVX-512 and NEON.
const AVX2_LANES: usize = 8;
/// Training has left a tenth of the detector's weights as subnormal floats, on which Intel's processors crawl.
const MIN_WEIGHT: f32 = 1e-12;

pub struct Kernel {
    /// By block of output channels, then by row, column and input channel of the window, then by channel in the block.
    weights: Vec<f32>,
    /// Where the weights begin, so that no vector of them lies across two cache lines.
    first_weight: usize,
    /// In a block.
    vectors: usize,
    /// Each channel is made from itself alone.
    is_depthwise: bool,
}

/// Some neighbouring pixels of a result, and what they are made from.
pub struct Task<'a> {
    pub kernel: &'a Kernel,
    /// Of the window. In each, the columns of a pixel's window and their channels are one `run` of values.
    pub rows: &'a [&'a [f32]],
    pub run: usize,
    /// From one pixel's run to the next.
    pub step: usize,
    /// One for each channel of the result.
    pub bias: &'a [f32],
    pub pixels: &'a mut [f32],
}

struct Lanes;

impl SimdOp for Lanes {
    type Output = usize;

    fn eval<I: Isa>(self, isa: I) -> usize {
        isa.f32().len()
    }
}

impl Kernel {
    /// `weights` are in ONNX's order: by output, input, and place in the window.
    pub fn new(weights: &[f32], [outputs, inputs, taps]: [usize; 3], is_depthwise: bool) -> Option<Self> {
        let lanes = Lanes.dispatch();
        if weights.len() != outputs * inputs * taps || is_depthwise && outputs % lanes != 0 {
            return None;
        }
        let vectors = match outputs.div_ceil(lanes) {
            needed if needed == 1 || is_depthwise => 1,
            needed if needed % 3 == 0 && lanes != AVX2_LANES => 3,
            _ => 2,
        };
        let block = vectors * lanes;
        let count = outputs.next_multiple_of(block) * inputs * taps;
        let mut packed = vec![0.0f32; count + MAX_LANES];
        let first_weight = packed.as_ptr().align_offset(size_of::<[f32; MAX_LANES]>()) % MAX_LANES;
        packed.truncate(first_weight + count);
        for (output, own) in weights.chunks_exact(inputs * taps).enumerate() {
            let of_output = &mut packed[first_weight + output / block * block * inputs * taps + output % block..];
            for (input, own) in own.chunks_exact(taps).enumerate() {
                for (tap, weight) in own.iter().enumerate().filter(|(_, weight)| weight.abs() >= MIN_WEIGHT) {
                    of_output[(tap * inputs + input) * block] = *weight;
                }
            }
        }
        Some(Self { weights: packed, first_weight, vectors, is_depthwise })
    }
}

impl SimdOp for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        match self.kernel.vectors {
            _ if self.kernel.is_depthwise => self.sum::<I, 1, 8, true>(isa),
            1 => self.sum::<I, 1, 8, false>(isa),
            2 if isa.f32().len() == AVX2_LANES => self.sum::<I, 2, 6, false>(isa),
            2 => self.sum::<I, 2, 8, false>(isa),
            _ => self.sum::<I, 3, 8, false>(isa),
        }
    }
}

impl Task<'_> {
    /// Sums `PIXELS` pixels at once, each in `VECTORS` registers of its own.
    #[inline(always)]
    fn sum<I: Isa, const VECTORS: usize, const PIXELS: usize, const IS_DEPTHWISE: bool>(self, isa: I) {
        let (ops, Self { kernel, rows, run, step, bias, pixels }) = (isa.f32(), self);
        let (lanes, outputs) = (ops.len(), bias.len());
        let (block, count) = (VECTORS * lanes, pixels.len() / outputs);
        let depth = if IS_DEPTHWISE { run / outputs } else { run };
        let blocks = kernel.weights[kernel.first_weight..].chunks_exact(rows.len() * depth * block);
        for (weights, channel) in blocks.zip((0..).step_by(block)) {
            let mut start = [ops.zero(); VECTORS];
            for (start, bias) in start.iter_mut().zip(bias[channel..].chunks(lanes)) {
                *start = ops.load_pad(bias).0;
            }
            for group in (0..count).step_by(PIXELS) {
                let mut sums = [start; PIXELS];
                for (row, weights) in rows.iter().zip(weights.chunks_exact(depth * block)) {
                    let mut runs = [*row; PIXELS];
                    for pixel in 0..PIXELS {
                        runs[pixel] = &row[(group + pixel).min(count - 1) * step..][..run];
                    }
                    for (at, weights) in (0..depth).zip(weights.chunks_exact(block)) {
                        let weights = ops.load_many::<VECTORS>(weights);
                        for pixel in 0..PIXELS {
                            let value = match IS_DEPTHWISE {
                                true => ops.load(&runs[pixel][at * outputs + channel..]),
                                false => ops.splat(runs[pixel][at]),
                            };
                            for vector in 0..VECTORS {
                                sums[pixel][vector] = ops.mul_add(value, weights[vector], sums[pixel][vector]);
                            }
                        }
                    }
                }
                let whole = pixels.get_mut(group * outputs + channel..(group + PIXELS - 1) * outputs + channel + block);
                if let Some(whole) = whole.filter(|_| channel + block <= outputs || channel == 0) {
                    // A block that is wider than a pixel spills into the next one, which is stored after it.
                    for pixel in 0..PIXELS {
                        for vector in 0..VECTORS {
                            ops.store(sums[pixel][vector], &mut whole[pixel * outputs + vector * lanes..]);
                        }
                    }
                    continue;
                }
                let mut done = [[0.0; 3 * MAX_LANES]; PIXELS];
                for pixel in 0..PIXELS {
                    for vector in 0..VECTORS {
                        ops.store(sums[pixel][vector], &mut done[pixel][vector * lanes..]);
                    }
                }
                let width = block.min(outputs - channel);
                for (pixel, done) in pixels[group * outputs..].chunks_exact_mut(outputs).zip(&done) {
                    pixel[channel..][..width].copy_from_slice(&done[..width]);
                }
            }
        }
    }
}
