//! Single steps and looks, for whoever is at the bench by the API, the page or MCP.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use vision::color;

use super::worker::Relay;
use crate::config::{PlannerOptions, Secrets, is_image_path};
use crate::engine::{Bench, Measurement, Observation, Observer, Session};
use crate::plan::{Origin, PlanError, Step, StepKind, take_model_step};
use crate::step::fields::Fields;
use crate::step::{Action, Color, ParseError, ReasonCode, Region, StepError, Verdict, template};
use crate::util::sync::lock;

const MAX_OBSERVATIONS: usize = 500;

pub struct StepRequest {
    /// The lease that it needs, if it needs one.
    pub session: Option<String>,
    pub task: Task,
    pub answer: tokio::sync::oneshot::Sender<Value>,
}

pub enum Task {
    /// An action, an expectation, a goal, `read`, `get` or `verify`.
    Step(Box<Step>),
    /// Tells the texts and the colour there.
    Look { display: Option<String>, region: Option<Region> },
}

#[derive(Default)]
struct Notes(Mutex<(Vec<Value>, Vec<Measurement>)>);

impl Observer for Notes {
    fn observe(&self, Observation { kind, text, actual, .. }: Observation) {
        let seen = &mut lock(&self.0).0;
        seen.extend((seen.len() < MAX_OBSERVATIONS).then(|| json!({ "kind": kind, "text": text, "actual": actual })));
    }

    fn measured(&self, _: &str, measurement: Measurement) {
        lock(&self.0).1.push(measurement);
    }
}

impl Task {
    /// A step as a plan has it. It may not name files, which would be the bench's and not the client's.
    pub fn of_step(mut step: Value) -> Result<Self, PlanError> {
        let mut names_file = false;
        template::visit_texts(&mut step, &mut |key, text| {
            names_file |= matches!(key, "replay" | "file" | "knowledge_files")
                || matches!(key, "image" | "telltale") && text.as_str().is_some_and(is_image_path);
        });
        if names_file {
            return Err(ParseError::from(
                "a single step cannot name a file; use a name from the bench file's [images]",
            )
            .into());
        }
        let mut fields = Fields::new(step, r#"{"tap": "Home"} or {"goal": "Open Settings"}"#)?;
        let display = fields.take("display")?;
        let (folder, mut planner_options) = (std::path::Path::new(""), PlannerOptions::default());
        let kind = match fields.one_of(&["goal", "get", "verify", "expect", "read"])? {
            Some("expect") => StepKind::Expect { expect: fields.need("expect")? },
            Some("read") => StepKind::Read { read: fields.need("read")?, into: String::new(), timeout: None },
            Some(verb) => take_model_step(verb, &mut fields, folder, &mut planner_options)?,
            None => StepKind::Do(Action::take(&mut fields)?),
        };
        let planner_options = Box::new(PlannerOptions::take(&mut fields, folder)?.over(&planner_options)?);
        let step = Step { display, planner_options, ..Step::new(kind, Origin { file: folder.into(), line: 0 }) };
        Ok(fields.finish().map(|()| Self::Step(Box::new(step)))?)
    }
}

/// What came of a task.
pub struct Outcome {
    pub result: Result<Value, StepError>,
    /// For a goal that was carried out and needs a check after it.
    pub unproven: Option<StepError>,
}

impl From<Result<Value, StepError>> for Outcome {
    fn from(result: Result<Value, StepError>) -> Self {
        Self { result, unproven: None }
    }
}

pub fn take_step(session: &mut Session, step: &Step) -> Outcome {
    let result = session.run_single(step);
    let unproven =
        matches!((&step.kind, &result), (StepKind::Goal { .. }, Ok(_))).then(|| session.lacks_proof()).flatten();
    let bench = session.bench();
    // The client's check may follow, as in a plan. If none does, a dead button must still not have passed.
    let has_effect =
        || bench.timeline.answer(bench.screen(), bench.timeline.stimulus().at() + bench.timeline.timeout(None));
    match unproven {
        Some(error) if !has_effect().is_ok_and(|answered| answered.is_some()) => {
            Err(error.code.because(format!("the screen did not change, and {error}"))).into()
        }
        unproven => Outcome { result, unproven },
    }
}

pub fn look(bench: &mut Bench, display: Option<&str>, region: Option<&Region>) -> Result<Value, StepError> {
    bench.reconnect_devices();
    bench.select_display(display)?;
    let frame = bench.look()?;
    let area = bench.finder.area(&frame, bench.screen(), region)?;
    let (elements, hue) = (bench.finder.read(&frame, area, "")?, color::hue_of(&color::of_area(&frame.crop(area))));
    let screen = bench.screen();
    let widgets = crate::engine::offers(&mut bench.finder, &frame, screen, area)?;
    Ok(json!({ "region": area, "elements": elements, "widgets": widgets, "color": Color::Named(hue) }))
}

pub fn needs_session() -> StepError {
    ReasonCode::Refused.because("a step needs a session")
}

impl StepRequest {
    /// Does the `work`, and answers with what the bench observed meanwhile. Returns whether it passed.
    pub fn answer(
        self,
        relay: &Relay,
        secrets: &Secrets,
        work: impl FnOnce(&Task) -> Outcome,
    ) -> Result<(), StepError> {
        let notes = Arc::new(Notes::default());
        *lock(&relay.target) = Some(notes.clone());
        let Outcome { result, unproven } = work(&self.task);
        *lock(&relay.target) = None;
        let (observations, measurements) = std::mem::take(&mut *lock(&notes.0));
        let mut answer = json!({
            "verdict": result.as_ref().map_or_else(StepError::verdict, |_| Verdict::Passed),
            "reason": result.as_ref().err(), "value": result.as_ref().ok(), "unproven": unproven.map(|error| error.message),
            "observations": observations, "measurements": measurements,
        });
        template::visit_texts(&mut answer, &mut |key, text| {
            if !matches!(key, "verdict" | "code" | "kind") {
                *text = secrets.redact(text.as_str().unwrap_or_default()).into();
            }
        });
        // The client may have gone.
        let _ = self.answer.send(answer);
        result.map(drop)
    }
}
