//! Goals and sentences: replayed where a route is stored, else handed to the built-in planner or a model.
//!
//! A planner proposes. It has no way to report success but checks that the engine then judges, and that the
//! [`evidence`] validator takes for proof.

mod arrival;
pub mod builtin;
mod cache;
mod document;
mod evidence;
mod expect;
mod goal;
mod interpret;
mod llm;
mod models;
mod permit;
mod phrases;
mod prompts;
mod proof;
mod provider;
mod query;
mod scene;
mod seek;
mod signals;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use document::Document;
pub use models::Usage;
pub use phrases::Context;
pub use query::locate;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::cache::RouteCache;
use self::models::Models;
use self::proof::UnprovenGoal;
use crate::config::{BenchConfig, CacheMode, PlannerOptions, RunOptions};
use crate::engine::{Bench, Planner};
use crate::plan::{StepKind, param_text};
use crate::route::map::Navigator;
use crate::step::{ReasonCode, StepError, template};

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
    Status(GoalStatus),
    Request(Usage),
    Notice(String),
}

type Listener = Rc<dyn Fn(PlannerEvent)>;

/// Replays, heals or plans one goal at a time, and proves it.
pub struct GoalRunner {
    cache: RouteCache,
    models: Models,
    navigator: Navigator,
    listener: Listener,
    is_strict: bool,
    has_healed: Cell<bool>,
    /// The test's last goal, if that had no proof.
    unproven: RefCell<Option<UnprovenGoal>>,
    /// What the test's sentences have spoken of so far.
    context: RefCell<Context>,
}

impl GoalRunner {
    pub fn new(config: &BenchConfig, options: RunOptions, listener: impl Fn(PlannerEvent) + 'static) -> Self {
        let listener: Listener = Rc::new(listener);
        let notices = Rc::clone(&listener);
        Self {
            cache: RouteCache::new(config, options.cache, Rc::clone(&listener)),
            models: Models::new(options.cache, Rc::clone(&listener)),
            navigator: Navigator::new(options.cache != CacheMode::Off, move |text| notices(PlannerEvent::Notice(text))),
            listener,
            is_strict: options.strict,
            has_healed: Cell::new(false),
            unproven: RefCell::default(),
            context: RefCell::default(),
        }
    }

    fn report(&self, status: GoalStatus) {
        self.has_healed.update(|so_far| so_far || status == GoalStatus::Healed);
        (self.listener)(PlannerEvent::Status(status));
    }

    /// Starts a step's budget, and returns its options together with the bench's.
    fn begin_step(&self, bench: &Bench, of_step: &PlannerOptions) -> Result<PlannerOptions, StepError> {
        self.models.begin_goal();
        let options = bench.config().planner_options(of_step).map_err(|why| ReasonCode::InvalidStep.because(why))?;
        // The screen may show a secret that the knowledge names. One that is not set is refused where it is used.
        for name in options.knowledge.iter().flat_map(|text| template::names(text)) {
            let _ = bench.config().secrets.enter(&format!("${{{name}}}"));
        }
        Ok(options)
    }
}

impl Planner for GoalRunner {
    fn take(&self, bench: &mut Bench, step: &StepKind, of_step: &PlannerOptions) -> Result<Value, StepError> {
        let (options, builtin_first) = (&self.begin_step(bench, of_step)?, prefers_builtin(bench.config(), of_step));
        match step {
            StepKind::Do(action) => query::perform_described(self, bench, action, options)?,
            StepKind::Expect { expect } => expect::expect(self, bench, expect, builtin_first, options)?,
            StepKind::Goal { goal, until } => goal::reach(self, bench, goal, until.as_ref(), builtin_first, options)?,
            StepKind::Verify { verify } => interpret::judge(self, bench, verify, options)?,
            StepKind::Get(question) => {
                let answer = query::get(self, bench, question, options)?;
                for (name, key) in question.variables() {
                    key.map_or(Some(&answer), |key| answer.get(key))
                        .inspect(|value| bench.set_variable(&name, param_text(value)));
                }
                return Ok(answer);
            }
            other => return Err(ReasonCode::InvalidStep.because(format!("\"{other}\" is no step for a planner"))),
        }
        Ok(Value::Null)
    }

    fn ensure_proven(&self, bench: &mut Bench, may_wait: bool) -> Result<(), StepError> {
        self.unproven.borrow().as_ref().map_or(Ok(()), |goal| goal.ensure_proven(bench, may_wait))
    }

    fn learn(&self, bench: &mut Bench) {
        self.navigator.learn(bench);
    }

    fn end_test(&self, outcome: Result<(), StepError>) -> Result<(), StepError> {
        let (routes, has_healed) = (self.cache.take_pending(), self.has_healed.take());
        self.unproven.take();
        self.context.take();
        outcome?;
        if has_healed && self.is_strict {
            return Err(ReasonCode::NotStrict.because("it passed only by healing a route, and the run is strict"));
        }
        self.cache.save(routes)
    }
}

/// Whether the built-in planner gets the first try.
fn prefers_builtin(config: &BenchConfig, of_step: &PlannerOptions) -> bool {
    config.models.is_empty() || !config.planning.skips_builtin && of_step.model.is_none()
}
