//! The pixels of an input that one pixel of a result is made from.

use rayon::prelude::*;

use super::Tensor;

/// Each pair is down and across.
#[derive(Clone, Copy, PartialEq)]
pub struct Window {
    pub size: [usize; 2],
    pub stride: [usize; 2],
    pub before: [usize; 2],
    pub after: [usize; 2],
}

impl Window {
    pub const ONE_PIXEL: Self = Self { size: [1; 2], stride: [1; 2], before: [0; 2], after: [0; 2] };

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
