//! A network from an ONNX file: its trunk and its classifier on our own convolutions where they agree with `rten`, and
//! the rest on `rten`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rten::{Model, NodeId, RunOptions, ThreadPool};
use rten_onnx::onnx::ModelProto;
use rten_tensor::NdTensor;

use super::OcrError;
use super::backbone::{Backbone, Classifier, Tensor};

/// Of the logarithm of any probability. Rounding makes far less, and a wrong layer far more.
const MAX_DEVIATION: f32 = 0.1;

pub type Output = rten_tensor::Tensor<f32>;
type Pool<'a> = Option<&'a Arc<ThreadPool>>;

pub struct Network {
    path: PathBuf,
    model: Model,
    /// The height and width of a small input.
    trial: [usize; 2],
    /// Made on first use, since an idle service should stay small.
    own: OnceLock<Option<OwnParts>>,
}

struct OwnParts {
    backbone: Backbone,
    classifier: Option<Classifier>,
    /// The first and the last node of what is left to `rten`.
    rest: [NodeId; 2],
}

fn failed(error: impl ToString) -> OcrError {
    OcrError::Inference(error.to_string())
}

impl Network {
    pub fn load(path: &Path, trial: [usize; 2]) -> Result<Self, OcrError> {
        let model = Model::load_file(path)
            .map_err(|error| OcrError::BadWeights { path: path.into(), problem: error.to_string() })?;
        Ok(Self { path: path.into(), model, trial, own: OnceLock::new() })
    }

    pub fn metadata(&self, key: &str) -> Option<&str> {
        self.model.metadata().get(key)
    }

    /// Without a `pool`, on every core.
    pub fn run(&self, input: Tensor, pool: Pool) -> Result<Output, OcrError> {
        match self.own(pool) {
            Some(own) => self.run_own(own, input, pool),
            None => self.run_on_rten(&input, pool),
        }
    }

    pub fn run_on_rten(&self, input: &Tensor, pool: Pool) -> Result<Output, OcrError> {
        self.run_part(input, self.ends().ok_or(failed("the network has no input or no output"))?, pool)
    }

    fn own(&self, pool: Pool) -> Option<&OwnParts> {
        self.own.get_or_init(|| self.verified_parts(pool)).as_ref()
    }

    fn ends(&self) -> Option<[NodeId; 2]> {
        Some([*self.model.input_ids().first()?, *self.model.output_ids().first()?])
    }

    fn run_own(&self, own: &OwnParts, input: Tensor, pool: Pool) -> Result<Output, OcrError> {
        let threads = pool.map_or(rten::thread_pool(), Arc::as_ref);
        let trunk = threads.run(|| own.backbone.run(input)).ok_or(failed("its layers do not fit this size"))?;
        let output = self.run_part(&trunk, own.rest, pool)?;
        let Some(classifier) = &own.classifier else { return Ok(output) };
        let classes = threads.run(|| classifier.run(&output.into_data()));
        Ok(Output::from_data(&[1, classes.width, classes.channels], classes.values))
    }

    fn run_part(&self, input: &Tensor, [from, to]: [NodeId; 2], pool: Pool) -> Result<Output, OcrError> {
        let planes = NdTensor::from_data([1, input.channels, input.height, input.width], input.planes());
        if from == to {
            return Ok(planes.into());
        }
        let options = RunOptions::default().with_thread_pool(pool.cloned());
        let [output] = self.model.run_n(vec![(from, planes.into())], [to], Some(options)).map_err(failed)?;
        output.try_into().map_err(failed)
    }

    fn verified_parts(&self, pool: Pool) -> Option<OwnParts> {
        let file = ModelProto::parse_file(std::fs::File::open(&self.path).ok()?).ok()?;
        let theirs = self.run_on_rten(&noise(self.trial), pool).ok()?.into_data();
        // Noise has no text, so nearly all probabilities are tiny, and only their logarithms tell.
        let is_close = |(ours, theirs): (&f32, &f32)| ((ours + 1e-12) / (theirs + 1e-12)).ln().abs() < MAX_DEVIATION;
        let verified = |classifier: Option<Classifier>| {
            let backbone = Backbone::import(&file)?;
            let last = classifier.as_ref().map_or(Some(self.ends()?[1]), |own| self.model.find_node(&own.input))?;
            let own = OwnParts { rest: [self.model.find_node(&backbone.output)?, last], backbone, classifier };
            let ours = self.run_own(&own, noise(self.trial), pool).ok()?.into_data();
            (ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_close)).then_some(own)
        };
        Classifier::import(&file).and_then(|classifier| verified(Some(classifier))).or_else(|| verified(None))
    }
}

/// An input that is the same each time.
pub fn noise([height, width]: [usize; 2]) -> Tensor {
    let values = (0..3 * height * width).map(|index| ((index % 251).pow(2) % 251) as f32 / 125.0 - 1.0).collect();
    Tensor { height, width, channels: 3, values }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_networks_agree_with_rten() {
        let program = std::env::current_exe().unwrap();
        let folder = program.ancestors().map(|folder| folder.join("test-models")).find(|folder| folder.exists());
        let folder = folder.expect("the OCR weights are missing; run `make test-setup`");
        let detector = Network::load(&folder.join("det.onnx"), [320, 64]).unwrap();
        assert!(detector.own(None).is_some_and(|own| own.rest[0] == own.rest[1]));
        let recogniser = Network::load(&folder.join("rec.onnx"), [48, 32]).unwrap();
        assert!(recogniser.own(None).is_some_and(|own| own.backbone.steps.len() >= 40 && own.classifier.is_some()));
    }
}
