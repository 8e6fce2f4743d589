//! Everything that can be said about plans before any hardware is touched.

use std::path::PathBuf;

use crate::agent::{BuiltinPlanner, Planner};
use crate::config::{BenchConfig, Problem};
use crate::plan::{self, Expectation, Params, StepKind, Test};

/// The tests, and each problem once, in the order of the files.
pub fn preflight(paths: &[PathBuf], params: &Params, bench: Option<&BenchConfig>) -> (Vec<Test>, Vec<Problem>) {
    let (tests, mut problems) = plan::load(paths, params);
    problems.extend(plan::lint(&tests, bench));
    for (test, bench) in tests.iter().zip(std::iter::from_fn(|| bench)) {
        test.walk(&mut |step, _| {
            let goal = match &step.kind {
                StepKind::Goal { goal, .. } => BuiltinPlanner.permit(goal, bench).err(),
                _ => None,
            };
            let sentence = match step.kind.expectation() {
                Some(Expectation::Sentence(sentence)) => BuiltinPlanner.interpret(sentence, bench).err(),
                _ => None,
            };
            // Only warnings: a stored route may serve, and if none does it costs this one test.
            problems.extend(goal.into_iter().chain(sentence).map(|fault| step.origin.warning(fault)));
        });
    }
    problems.sort();
    problems.dedup();
    (tests, problems)
}
