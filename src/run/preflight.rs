//! Everything that can be said about plans before any hardware is touched.

use std::path::PathBuf;

use crate::config::{BenchConfig, Problem};
use crate::plan::{self, Expectation, Params, Question, StepKind, Test};
use crate::planner::{Document, builtin};

/// The tests, and each problem once, in the order of the files.
pub fn preflight(paths: &[PathBuf], params: &Params, bench: Option<&BenchConfig>) -> (Vec<Test>, Vec<Problem>) {
    let (tests, mut problems) = plan::load(paths, params);
    problems.extend(plan::lint(&tests, bench));
    for test in &tests {
        test.walk(&mut |step, _| {
            if let StepKind::Get(Question { file: Some(file), .. }) = &step.kind {
                problems.extend(Document::read(file).err().map(|why| step.origin.error(why)));
            }
            // Only warnings: a stored route may serve, and if none does it costs this one test.
            let Some(bench) = bench.filter(|bench| bench.models.is_empty()) else { return };
            let goal = match &step.kind {
                StepKind::Goal { goal, .. } => builtin::ensure_understood(goal, bench).err().map(|error| error.message),
                StepKind::Expect { .. } => None,
                other => other
                    .may_use_model()
                    .then(|| format!("this step needs a model, but {}", BenchConfig::lacks("model"))),
            };
            let sentence = match step.kind.expectation() {
                Some(Expectation::Sentence(sentence)) => {
                    builtin::interpret(sentence, bench).err().map(|error| error.message)
                }
                _ => None,
            };
            problems.extend(goal.into_iter().chain(sentence).map(|why| step.origin.warning(why)));
        });
    }
    problems.sort();
    problems.dedup();
    (tests, problems)
}
