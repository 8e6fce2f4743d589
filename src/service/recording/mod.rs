//! Turning what a person does on the page into a plan.

mod naming;
mod pytest;
mod sentences;

use std::path::Path;

pub use naming::record;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::config::BenchConfig;
use crate::plan::{self, Origin, PlanError};

type StepTable = Map<String, Value>;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Toml,
    Csv,
    Pytest,
}

#[derive(Deserialize, JsonSchema)]
pub struct Recording {
    id: String,
    name: String,
    /// As a plan has them.
    steps: Vec<StepTable>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordingError {
    #[error("the test needs an id")]
    NoId,
    #[error(
        "nothing is checked after the last action, so the test would pass on a broken device too; point at what should be checked"
    )]
    NoCheck,
    #[error("step {0}: {1}")]
    Step(usize, PlanError),
    #[error("there is no sentence for the step {0}; remove it, or save the test as TOML or pytest")]
    NoSentence(String),
    #[error("it cannot be written: {0}")]
    Unwritable(String),
}

impl Format {
    pub fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "toml" => Some(Self::Toml),
            "csv" => Some(Self::Csv),
            "py" => Some(Self::Pytest),
            _ => None,
        }
    }
}

impl Recording {
    pub fn write(self, format: Format, config: &BenchConfig) -> Result<String, RecordingError> {
        let origin = Origin { file: Path::new("").into(), line: 0 };
        for (step, number) in self.steps.iter().zip(1..) {
            plan::single_step(step.clone().into(), &origin).map_err(|why| RecordingError::Step(number, why))?;
        }
        if self.id.trim().is_empty() {
            return Err(RecordingError::NoId);
        } else if self.steps.last().is_none_or(|step| !step.contains_key("expect") && !step.contains_key("goal")) {
            return Err(RecordingError::NoCheck);
        }
        let name = if self.name.trim().is_empty() { &self.id } else { &self.name };
        let tidy = Self { id: self.id.trim().into(), name: name.trim().into(), steps: tidied(self.steps) };
        match format {
            Format::Toml => tidy.toml(),
            Format::Csv => sentences::write(&tidy, config),
            Format::Pytest => Ok(pytest::write(&tidy)),
        }
    }

    fn toml(&self) -> Result<String, RecordingError> {
        let steps = self.steps.iter().map(|step| Ok(format!("  {},\n", inline(&step.clone().into())?)));
        let (id, name) = (inline(&self.id.as_str().into())?, inline(&self.name.as_str().into())?);
        Ok(format!("[[test]]\nid = {id}\nname = {name}\nsteps = [\n{}]\n", steps.collect::<Result<String, _>>()?))
    }
}

fn inline(value: &Value) -> Result<String, RecordingError> {
    toml::Value::try_from(value)
        .map(|value| value.to_string())
        .map_err(|why| RecordingError::Unwritable(why.to_string()))
}

/// What a step is about, if it is named by more than its place.
fn named_target(step: &StepTable) -> Option<Value> {
    let target = ["tap", "long_press", "adjust"].iter().find_map(|verb| step.get(*verb));
    let text = || Some(json!({ "text": step.get("expect")?.get("text")? }));
    target.filter(|target| !target.is_array()).cloned().or_else(text)
}

/// Joins what was typed key by key, and says what was scrolled to, since how far that is depends on the screen's size.
fn tidied(steps: Vec<StepTable>) -> Vec<StepTable> {
    let mut tidy: Vec<StepTable> = Vec::new();
    for step in steps {
        let is_on_same_display = |last: &StepTable| last.get("display") == step.get("display");
        if let (Some(Value::String(more)), Some(last)) = (step.get("type"), tidy.last_mut())
            && is_on_same_display(last)
            && let Some(Value::String(typed)) = last.get_mut("type")
        {
            typed.push_str(more);
            continue;
        }
        let scrolls =
            tidy.iter().rev().take_while(|last| last.contains_key("scroll") && is_on_same_display(last)).count();
        if let Some(target) = named_target(&step).filter(|_| scrolls > 0) {
            tidy.truncate(tidy.len() - scrolls);
            let display = step.get("display").map(|display| ("display".into(), display.clone()));
            tidy.push([("scroll_to".into(), target)].into_iter().chain(display).collect());
        }
        tidy.push(step);
    }
    tidy
}
