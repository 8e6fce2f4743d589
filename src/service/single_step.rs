//! Single steps and looks, for whoever is at the bench by the API, the page or MCP.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use vision::color;

use super::worker::BenchWorker;
use crate::config::{CacheMode, PlannerOptions, is_image_path};
use crate::engine::{Bench, Measurement, Observation, Observer};
use crate::plan::{StepKind, take_model_step};
use crate::planner::GoalRunner;
use crate::step::fields::Fields;
use crate::step::{Action, Region, Source, StepError, Verdict, template};
use crate::util::sync::lock;

const MAX_OBSERVATIONS: usize = 500;

pub struct StepRequest {
    /// The lease that it needs, if it needs one.
    pub session: Option<String>,
    pub task: Task,
    pub answer: tokio::sync::oneshot::Sender<Value>,
}

pub struct Task {
    pub display: Option<String>,
    pub guidance: PlannerOptions,
    pub kind: TaskKind,
}

pub enum TaskKind {
    /// An action, an expectation, a goal, `get` or `verify`.
    Step(StepKind),
    Read(Source),
    /// Tells the texts and the colour there.
    Look(Option<Region>),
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
    pub fn of_step(mut step: Value) -> Result<Self, crate::plan::PlanError> {
        let mut names_file = false;
        template::visit_texts(&mut step, &mut |key, text| {
            names_file |= matches!(key, "replay" | "file" | "knowledge_files")
                || matches!(key, "image" | "telltale") && text.as_str().is_some_and(is_image_path);
        });
        if names_file {
            return Err(crate::step::ParseError::from(
                "a single step cannot name a file; use a name from the bench file's [images]",
            )
            .into());
        }
        let mut fields = Fields::new(step, r#"{"tap": "Home"} or {"goal": "Open Settings"}"#)?;
        let display = fields.take("display")?;
        let (folder, mut guidance) = (std::path::Path::new(""), PlannerOptions::default());
        let kind = match fields.one_of(&["goal", "get", "verify", "expect", "read"])? {
            Some("expect") => TaskKind::Step(StepKind::Expect { expect: fields.need("expect")? }),
            Some("read") => TaskKind::Read(fields.need("read")?),
            Some(verb) => TaskKind::Step(take_model_step(verb, &mut fields, folder, &mut guidance)?),
            None => TaskKind::Step(StepKind::Do(Action::take(&mut fields)?)),
        };
        let guidance = PlannerOptions::take(&mut fields, folder)?.over(&guidance)?;
        Ok(fields.finish().map(|()| Self { display, guidance, kind })?)
    }

    pub fn carry_out(&self, station: &mut BenchWorker) -> Value {
        let (notes, relay) = (Arc::new(Notes::default()), Arc::clone(&station.relay));
        *lock(&relay.target) = Some(notes.clone());
        let (outcome, secrets) = match station.bench() {
            Ok(bench) => (self.on(bench), bench.config().secrets.clone()),
            Err(fault) => (Err(fault), Default::default()),
        };
        *lock(&relay.target) = None;
        let (observations, measurements) = std::mem::take(&mut *lock(&notes.0));
        let verdict = outcome.as_ref().map_or_else(StepError::verdict, |_| Verdict::Passed);
        let mut answer = json!({
            "verdict": verdict, "reason": outcome.as_ref().err(), "value": outcome.as_ref().ok(),
            "observations": observations, "measurements": measurements,
        });
        template::visit_texts(&mut answer, &mut |key, text| {
            if !matches!(key, "verdict" | "code" | "kind") {
                *text = secrets.redact(text.as_str().unwrap_or_default()).into();
            }
        });
        answer
    }

    fn on(&self, bench: &mut Bench) -> Result<Value, StepError> {
        let (agent, guidance) = (GoalRunner::new(bench.config(), CacheMode::Auto.into(), |_| ()), &self.guidance);
        bench.catch_up();
        bench.select_display(self.display.as_deref())?;
        match &self.kind {
            TaskKind::Step(StepKind::Get(question)) => return agent.get(bench, question, guidance),
            TaskKind::Step(step) => agent.take(bench, step, guidance)?,
            TaskKind::Read(source) => return bench.read(source, None).map(Value::from),
            TaskKind::Look(region) => {
                let frame = bench.look()?;
                let (area, elements) = bench.elements_in(&frame, region.as_ref())?;
                let hue = crate::step::Color::Named(color::hue_of(&color::of_area(&frame.crop(area))));
                return Ok(json!({ "region": area, "elements": elements, "color": hue }));
            }
        }
        bench.confirm_background().map(|()| Value::Null)
    }
}
