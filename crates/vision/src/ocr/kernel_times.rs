//! Times our own convolutions against those of `rten`. They are worth their code only while they win clearly.

use std::path::Path;
use std::time::{Duration, Instant};

use super::OcrError;
use super::backbone::Tensor;
use super::network::{Network, noise};
use super::weights::{DETECTOR_FILE, RECOGNISER_FILE};

const ROUNDS: usize = 5;

pub struct KernelTimes {
    pub work: &'static str,
    pub ours: Duration,
    pub rten: Duration,
}

/// The quickest of a few runs of each whole network, on every core.
pub fn kernel_times(weights: &Path) -> Result<Vec<KernelTimes>, OcrError> {
    let works = [("detecting in 720p", DETECTOR_FILE, [736, 1280]), ("reading a word", RECOGNISER_FILE, [48, 160])];
    let measure = |(work, file, size): (&'static str, &str, [usize; 2])| {
        let network = Network::load(&weights.join(file), size)?;
        let quickest = |run: &dyn Fn(Tensor) -> Result<rten_tensor::Tensor<f32>, OcrError>| {
            (0..ROUNDS).try_fold(Duration::MAX, |least, _| {
                let (input, began) = (noise(size), Instant::now());
                run(input).map(|_| least.min(began.elapsed()))
            })
        };
        let ours = quickest(&|input| network.run(input, None))?;
        Ok(KernelTimes { work, ours, rten: quickest(&|input| network.run_on_rten(&input, None))? })
    };
    works.into_iter().map(measure).collect()
}
