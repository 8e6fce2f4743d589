//! The step at which a test first broke, and the same step when it last passed.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;

use super::history::TestHistory;
use crate::report::{StepSummary, Summary, TestSummary};
use crate::run::Picture;

#[derive(Default, Serialize, JsonSchema)]
pub struct Comparison {
    /// The step that broke.
    step: Option<String>,
    last_good: Option<RunPicture>,
    first_bad: Option<RunPicture>,
}

#[derive(Serialize, JsonSchema)]
struct RunPicture {
    run: String,
    /// Among that run's files.
    file: String,
    size: [i32; 2],
    /// Each is `[x, y, width, height]`.
    boxes: Vec<[i32; 4]>,
}

fn result_in(runs: &Path, run: &str, id: &str) -> Option<TestSummary> {
    Summary::read(&runs.join(run)).ok()?.tests.into_iter().find(|test| test.id == id)
}

/// Of that step, or else of the nearest before it.
fn last_picture(run: &str, steps: &[StepSummary]) -> Option<RunPicture> {
    let Picture { file, size, boxes, .. } = steps.iter().rev().find_map(StepSummary::picture)?;
    let boxes = boxes.iter().map(|place| [place.x, place.y, place.w, place.h]).collect();
    Some(RunPicture { run: run.into(), file: file.clone(), size: *size, boxes })
}

pub fn compare(runs: &Path, test: &TestHistory) -> Option<Comparison> {
    let since = test.since.as_ref()?;
    let bad = result_in(runs, &since.run, &test.id)?;
    let broken = bad.broken_step()?;
    let position = bad.steps.iter().position(|step| std::ptr::eq(step, broken))?;
    let last_good = test.last_passed.as_ref().and_then(|passed| {
        let good = result_in(runs, &passed.run, &test.id)?;
        // The plan may have changed in between.
        let twins = good.steps.iter().enumerate().filter(|(_, step)| step.text == broken.text);
        let twin = twins.map(|(index, _)| index).min_by_key(|index| index.abs_diff(position));
        last_picture(&passed.run, good.steps.get(..=twin.unwrap_or(position)).unwrap_or(&good.steps))
    });
    let first_bad = last_picture(&since.run, &bad.steps[..=position]);
    Some(Comparison { step: Some(broken.text.clone()), last_good, first_bad })
}
