//! Goals and sentences: replayed where a route is stored, else handed to the built-in planner or a model.
//!
//! A planner proposes. It has no way to report success but checks that the bench then evaluates.

pub mod builtin;
mod cache;
mod evidence;
mod expect;
mod explore;
mod goal;
mod interpret;
mod llm;
mod models;
mod navigate;
mod permit;
mod phrases;
mod prompts;
mod provider;
mod replay;
mod scene;
mod signals;
mod single;
mod travel;

use std::cell::{Cell, RefCell};

pub use models::Usage;
use serde::{Deserialize, Serialize};
pub use single::Document;

use crate::config::{BenchConfig, CacheMode, PlannerOptions, RunOptions};
use crate::engine::Bench;
use crate::plan::{StepKind, param_text};
use crate::route::{Route, Store};
use crate::step::{Check, ReasonCode, StepError, template};

/// How a goal or a sentence is being dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GoalStatus {
    /// One call of a planner.
    Planned,
    Replayed,
    Healed,
    AlreadyReached,
    /// Its checks were not in the sentence's own words, and a second opinion confirmed them.
    Reviewed,
    /// It rests on a model's word, on this run and on every other.
    Judged,
}

pub enum PlannerEvent {
    GoalStatus(GoalStatus),
    Request(Usage),
    Notice(String),
}

pub struct GoalRunner {
    store: Store,
    cache: CacheMode,
    listener: Box<dyn Fn(PlannerEvent)>,
    models: models::Models,
    /// Anchors that only the rest of their test can prove right.
    unproven: RefCell<Vec<(cache::CacheSlot, Route)>>,
    is_strict: bool,
    has_healed: Cell<bool>,
}

impl GoalRunner {
    pub fn new(
        config: &BenchConfig,
        RunOptions { cache, strict, .. }: RunOptions,
        listener: impl Fn(PlannerEvent) + 'static,
    ) -> Self {
        Self {
            store: Store::new(&config.state_dir),
            cache,
            listener: Box::new(listener),
            models: Default::default(),
            unproven: RefCell::default(),
            is_strict: strict,
            has_healed: Cell::new(false),
        }
    }

    /// Takes a step that holds no other steps and may need a planner.
    pub fn take(&self, bench: &mut Bench, step: &StepKind, guidance: &PlannerOptions) -> Result<(), StepError> {
        match step {
            StepKind::Do(action) => self.perform(bench, action, guidance),
            StepKind::Expect { expect } => self.expect(bench, expect, guidance),
            StepKind::Goal { goal, until } => self.reach(bench, goal, until.as_ref(), guidance),
            StepKind::Verify { verify } => self.verify(bench, verify, guidance),
            StepKind::Get(question) => {
                let answer = self.get(bench, question, guidance)?;
                for (name, key) in question.variables() {
                    key.map_or(Some(&answer), |key| answer.get(key))
                        .inspect(|value| bench.set_variable(&name, param_text(value)));
                }
                Ok(())
            }
            other => Err(ReasonCode::InvalidStep.because(format!("\"{other}\" needs a plan"))),
        }
    }

    /// The test's last word.
    pub fn end_test(&self, outcome: Result<(), StepError>) -> Result<(), StepError> {
        let (unproven, has_healed) = (self.unproven.take(), self.has_healed.take());
        outcome?;
        if has_healed && self.is_strict {
            return Err(ReasonCode::NotStrict.because("it passed only by healing a route, and the run is strict"));
        }
        unproven.into_iter().try_for_each(|(slot, route)| self.keep(&slot, route))
    }

    fn tell(&self, way: GoalStatus) {
        self.has_healed.update(|so_far| so_far || way == GoalStatus::Healed);
        (self.listener)(PlannerEvent::GoalStatus(way));
    }

    /// Starts a step's budget, and returns its whole guidance.
    fn begin(&self, bench: &Bench, of_step: &PlannerOptions) -> Result<PlannerOptions, StepError> {
        self.models.goal_tokens.set(0);
        let guidance = bench.config().guidance(of_step).map_err(|why| ReasonCode::InvalidStep.because(why))?;
        // The screen may show a secret that the knowledge names. One that is not set is refused where it is used.
        for name in guidance.knowledge.iter().flat_map(|text| template::names(text)) {
            let _ = bench.config().secrets.enter(&format!("${{{name}}}"));
        }
        Ok(guidance)
    }

    fn may_plan(&self, bench: &Bench) -> bool {
        self.cache != CacheMode::Replay && !bench.config().models.is_empty()
    }
}

/// Whether the built-in planner gets the first try.
pub fn prefers_builtin(config: &BenchConfig, of_step: &PlannerOptions) -> bool {
    config.models.is_empty() || !config.planning.skips_builtin && of_step.model.is_none()
}

/// A check about a change is never true before the goal has done anything.
fn all_hold(bench: &mut Bench, checks: &[Check]) -> Result<bool, StepError> {
    for check in checks {
        if check.is_about_change() || !bench.holds(&Check { timeout: None, ..check.clone() })? {
            return Ok(false);
        }
    }
    Ok(true)
}
