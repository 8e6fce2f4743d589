//! What a step of a trunk can be.

use rayon::prelude::*;

use super::Tensor;
use super::convolution::Convolution;
use super::window::Window;

pub enum Layer {
    Convolve(Convolution),
    MaxPool(Window),
    /// Of each channel, over the whole picture.
    Mean,
    /// Repeats each pixel, so many times down and across.
    Enlarge([usize; 2]),
    /// Makes two pixels down and two across of each, with a quarter of its channels in each.
    Spread,
    /// Joins the channels of its inputs.
    Concat,
    Add,
    /// By a factor for each channel.
    Scale,
}

impl Layer {
    /// Of the result: its height, width and channels.
    pub fn shape(&self, inputs: &[&Tensor]) -> Option<[usize; 3]> {
        let size = |tensor: &Tensor| [tensor.height, tensor.width];
        let (first, last) = (*inputs.first()?, *inputs.last()?);
        let is_same_size = inputs.iter().all(|input| size(input) == size(first));
        let ([height, width], channels) = match self {
            Self::Convolve(convolution) => (convolution.window.places(first)?, convolution.outputs(first.channels)?),
            Self::Spread if first.channels % 4 == 0 => (size(first).map(|side| 2 * side), first.channels / 4),
            Self::MaxPool(window) => (window.places(first)?, first.channels),
            Self::Mean => ([1, 1], first.channels),
            Self::Enlarge([down, across]) => ([first.height * down, first.width * across], first.channels),
            Self::Concat if is_same_size => (size(first), inputs.iter().map(|input| input.channels).sum()),
            Self::Add if is_same_size && first.channels == last.channels => (size(first), first.channels),
            Self::Scale if size(last) == [1, 1] && first.channels == last.channels => (size(first), first.channels),
            _ => return None,
        };
        Some([height, width, channels])
    }

    /// Whether its output may take the values of its first input, and so need no memory of its own.
    pub fn changes_first(&self) -> bool {
        matches!(self, Self::Add | Self::Scale)
    }

    /// `output` has the [`Self::shape`]. It has the values of the first input if that has none, and else any.
    pub fn run(&self, inputs: &[&Tensor], output: &mut Tensor) {
        let (first, last, channels) = (inputs[0], inputs[inputs.len() - 1], output.channels);
        let begin_with_first = |y: usize, row: &mut [f32]| {
            if !first.values.is_empty() {
                row.copy_from_slice(first.row(y));
            }
        };
        match self {
            Self::Convolve(convolution) => convolution.run(first, output),
            Self::MaxPool(window) => window.for_each_row(first, f32::MIN, output, |rows, row| {
                for (pixel, x) in row.chunks_exact_mut(channels).zip((0..).step_by(window.stride[1] * channels)) {
                    pixel.fill(f32::MIN);
                    for other in rows.iter().flat_map(|row| row[x..].chunks_exact(channels).take(window.size[1])) {
                        pixel
                            .iter_mut()
                            .zip(other)
                            .for_each(|(most, value)| *most = if value > most { *value } else { *most });
                    }
                }
            }),
            Self::Mean => {
                // Row by row, since one long sum would lose the small values.
                let sums: Vec<Vec<f32>> =
                    (0..first.height).into_par_iter().map(|y| mean(first.row(y), channels)).collect();
                output.values.copy_from_slice(&mean(&sums.concat(), channels));
            }
            Self::Enlarge([down, across]) => for_each_row(output, |y, row| {
                for (run, pixel) in
                    row.chunks_exact_mut(across * channels).zip(first.row(y / down).chunks_exact(channels))
                {
                    run.chunks_exact_mut(channels).for_each(|copy| copy.copy_from_slice(pixel));
                }
            }),
            Self::Spread => for_each_row(output, |y, row| {
                let halves = first.row(y / 2).chunks_exact(2 * channels).skip(y % 2).step_by(2);
                row.chunks_exact_mut(2 * channels).zip(halves).for_each(|(pair, half)| pair.copy_from_slice(half));
            }),
            Self::Concat => for_each_row(output, |y, row| {
                let mut start = 0;
                for input in inputs {
                    for (pixel, part) in row.chunks_exact_mut(channels).zip(input.row(y).chunks_exact(input.channels)) {
                        pixel[start..][..part.len()].copy_from_slice(part);
                    }
                    start += input.channels;
                }
            }),
            Self::Add => for_each_row(output, |y, row| {
                begin_with_first(y, row);
                row.iter_mut().zip(last.row(y)).for_each(|(sum, more)| *sum += more);
            }),
            Self::Scale => for_each_row(output, |y, row| {
                begin_with_first(y, row);
                for pixel in row.chunks_exact_mut(channels) {
                    pixel.iter_mut().zip(&last.values).for_each(|(value, factor)| *value *= factor);
                }
            }),
        }
    }
}

fn for_each_row(output: &mut Tensor, fill: impl Fn(usize, &mut [f32]) + Sync) {
    output.values.par_chunks_mut(output.width * output.channels).enumerate().for_each(|(y, row)| fill(y, row));
}

fn mean(pixels: &[f32], channels: usize) -> Vec<f32> {
    let mut sums = vec![0.0; channels];
    for pixel in pixels.chunks_exact(channels) {
        sums.iter_mut().zip(pixel).for_each(|(sum, value)| *sum += value);
    }
    sums.iter().map(|sum| sum / (pixels.len() / channels) as f32).collect()
}
