//! A network from an ONNX file: its trunk on our own convolutions where they agree with `rten`, and the rest on `rten`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rten::{Model, NodeId, RunOptions, ThreadPool};
use rten_onnx::onnx::ModelProto;
use rten_tensor::NdTensor;

use super::OcrError;
use super::backbone::{Backbone, Tensor};

/// Of the largest value. The order of a sum makes far less, and any wrong layer far more.
const MAX_DEVIATION: f32 = 1e-3;

pub struct Network {
    path: PathBuf,
    model: Model,
    /// The height and width of a small input.
    trial: [usize; 2],
    /// With the node at which `rten` goes on. Made on first use, since an idle service should stay small.
    backbone: OnceLock<Option<(Backbone, NodeId)>>,
}

fn failed(error: impl ToString) -> OcrError {
    OcrError::Inference(error.to_string())
}

impl Network {
    pub fn load(path: &Path, trial: [usize; 2]) -> Result<Self, OcrError> {
        let model = Model::load_file(path)
            .map_err(|error| OcrError::BadWeights { path: path.into(), problem: error.to_string() })?;
        Ok(Self { path: path.into(), model, trial, backbone: OnceLock::new() })
    }

    pub fn metadata(&self, key: &str) -> Option<&str> {
        self.model.metadata().get(key)
    }

    /// Without a `pool`, on every core.
    pub fn run(&self, input: Tensor, pool: Option<&Arc<ThreadPool>>) -> Result<rten_tensor::Tensor<f32>, OcrError> {
        match self.backbone(pool).zip(self.ends()) {
            Some(((backbone, joint), [_, end])) => {
                self.run_part(&run_backbone(backbone, input, pool)?, [*joint, end], pool)
            }
            None => self.run_on_rten(&input, pool),
        }
    }

    pub fn run_on_rten(
        &self,
        input: &Tensor,
        pool: Option<&Arc<ThreadPool>>,
    ) -> Result<rten_tensor::Tensor<f32>, OcrError> {
        self.run_part(input, self.ends().ok_or(failed("the network has no input or no output"))?, pool)
    }

    fn backbone(&self, pool: Option<&Arc<ThreadPool>>) -> Option<&(Backbone, NodeId)> {
        self.backbone.get_or_init(|| self.verified_backbone(pool)).as_ref()
    }

    fn ends(&self) -> Option<[NodeId; 2]> {
        Some([*self.model.input_ids().first()?, *self.model.output_ids().first()?])
    }

    fn run_part(
        &self,
        input: &Tensor,
        [from, to]: [NodeId; 2],
        pool: Option<&Arc<ThreadPool>>,
    ) -> Result<rten_tensor::Tensor<f32>, OcrError> {
        let planes = NdTensor::from_data([1, input.channels, input.height, input.width], input.planes());
        let options = RunOptions::default().with_thread_pool(pool.cloned());
        let [output] = self.model.run_n(vec![(from, planes.into())], [to], Some(options)).map_err(failed)?;
        output.try_into().map_err(failed)
    }

    fn verified_backbone(&self, pool: Option<&Arc<ThreadPool>>) -> Option<(Backbone, NodeId)> {
        let backbone = Backbone::import(&ModelProto::parse_file(std::fs::File::open(&self.path).ok()?).ok()?)?;
        let ([start, end], joint) = (self.ends()?, self.model.find_node(&backbone.output)?);
        let theirs = self.run_part(&noise(self.trial), [start, joint], pool).ok()?.into_data();
        let ours = run_backbone(&backbone, noise(self.trial), pool).ok()?;
        let allowed = MAX_DEVIATION * theirs.iter().fold(0.0, |most, value| value.abs().max(most));
        let agrees = ours.values.len() == theirs.len()
            && ours.planes().iter().zip(&theirs).all(|(a, b)| (a - b).abs() < allowed);
        (agrees && self.run_part(&ours, [joint, end], pool).is_ok()).then_some((backbone, joint))
    }
}

/// An input that is the same each time.
pub fn noise([height, width]: [usize; 2]) -> Tensor {
    let values = (0..3 * height * width).map(|index| ((index % 251).pow(2) % 251) as f32 / 125.0 - 1.0).collect();
    Tensor { height, width, channels: 3, values }
}

fn run_backbone(backbone: &Backbone, input: Tensor, pool: Option<&Arc<ThreadPool>>) -> Result<Tensor, OcrError> {
    pool.map_or(rten::thread_pool(), Arc::as_ref)
        .run(|| backbone.run(input))
        .ok_or(failed("its layers do not fit this size"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_trunks_agree_with_rten() {
        let program = std::env::current_exe().unwrap();
        let folder = program.ancestors().map(|folder| folder.join("test-models")).find(|folder| folder.exists());
        let folder = folder.expect("the OCR weights are missing; run `make test-setup`");
        for (file, trial, least_steps) in [("det.onnx", [64, 64], 100), ("rec.onnx", [48, 32], 50)] {
            let network = Network::load(&folder.join(file), trial).unwrap();
            let steps = network.backbone(None).map_or(0, |(backbone, _)| backbone.steps.len());
            assert!(steps >= least_steps, "{file} has {steps} steps in its trunk");
        }
    }
}
