//! Goals and sentences: replayed where a route is stored, else handed to the built-in planner or a model.
//!
//! A planner proposes. It has no way to report success but checks that the bench then evaluates.

pub mod builtin;
mod claim;
mod expect;
mod goal;
mod interpret;
mod models;
mod navigate;
mod permit;
mod phrases;
mod pilot;
mod prompts;
mod scene;
mod signals;
mod single;

use std::cell::RefCell;

pub use models::Usage;
use serde::{Deserialize, Serialize};
pub use single::Document;

use crate::bench::Bench;
use crate::config::{BenchConfig, CacheMode, Guidance, plain_name};
use crate::plan::{StepKind, param_text};
use crate::step::{Check, Code, Fault};
use crate::trajectory::{Key, Lookup, Route, Store};

/// How a goal or a sentence is being dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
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

pub enum Doing {
    Way(Way),
    Request(Usage),
}

/// A route that is stored once its checks have held.
type Draft = (Key, Route);

pub struct Agent {
    store: Store,
    cache: CacheMode,
    listener: Box<dyn Fn(Doing)>,
    models: models::Models,
    /// Anchors that only the rest of their test can prove right.
    unproven: RefCell<Vec<Draft>>,
}

impl Agent {
    pub fn new(config: &BenchConfig, cache: CacheMode, listener: impl Fn(Doing) + 'static) -> Self {
        Self {
            store: Store::new(&config.state_dir),
            cache,
            listener: Box::new(listener),
            models: Default::default(),
            unproven: RefCell::default(),
        }
    }

    /// Takes a step that holds no other steps and may need a planner.
    pub fn take(&self, bench: &mut Bench, step: &StepKind, guidance: &Guidance) -> Result<(), Fault> {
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
            other => Err(Code::InvalidStep.because(format!("\"{other}\" needs a plan"))),
        }
    }

    pub fn end_test(&self, has_passed: bool) -> Result<(), Fault> {
        self.unproven.take().into_iter().filter(|_| has_passed).try_for_each(|draft| self.keep(Some(draft)))
    }

    fn tell(&self, way: Way) {
        (self.listener)(Doing::Way(way));
    }

    /// Starts a step's budget, and returns its whole guidance.
    fn begin(&self, bench: &Bench, of_step: &Guidance) -> Result<Guidance, Fault> {
        self.models.goal_tokens.set(0);
        bench.config().guidance(of_step).map_err(|why| Code::InvalidStep.because(why))
    }

    fn may_plan(&self, bench: &Bench) -> bool {
        self.cache != CacheMode::Replay && !bench.config().models.is_empty()
    }

    /// The route to follow, or `None` if a planner is to be called.
    fn stored(&self, bench: &mut Bench, key: &Key) -> Result<Option<Route>, Fault> {
        let not_cached = |why: &str| Code::NotCached.because(format!("{why}; run once with --cache auto to plan it"));
        if self.cache == CacheMode::Off {
            return Ok(None);
        }
        match (self.store.load(key)?, self.cache) {
            (_, CacheMode::Record) => Ok(None),
            (Lookup::Found(route), _) => Ok(Some(route)),
            (Lookup::Missing, CacheMode::Replay) => Err(not_cached("nothing is stored for this sentence")),
            (Lookup::Damaged(why), CacheMode::Replay) => Err(not_cached(&why)),
            (Lookup::Damaged(why), _) => {
                bench.note(format!("planning anew: {why}"));
                Ok(None)
            }
            (Lookup::Missing, _) => Ok(None),
        }
    }

    fn keep(&self, verified: Option<Draft>) -> Result<(), Fault> {
        let is_kept = |(_, route): &Draft| self.cache != CacheMode::Off && (route.is_judged || !route.steps.is_empty());
        verified.filter(is_kept).map_or(Ok(()), |(key, route)| self.store.save(&key, &route))
    }
}

/// Whether the built-in planner gets the first try.
pub fn prefers_builtin(config: &BenchConfig, of_step: &Guidance) -> bool {
    config.models.is_empty() || !config.planning.skips_builtin && of_step.model.is_none()
}

/// A check about a change is never true before the goal has done anything.
fn all_hold(bench: &mut Bench, checks: &[Check]) -> Result<bool, Fault> {
    for check in checks {
        if check.is_about_change() || !bench.holds(&Check { timeout: None, ..check.clone() })? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn key(bench: &Bench, goal: Option<&str>, expect: Option<String>) -> Key {
    let config = bench.config();
    let text = plain_name(&format!("{} {}", goal.unwrap_or_default(), expect.as_deref().unwrap_or_default()));
    let aliases = config.aliases.iter().map(|(name, alias)| {
        (name, format!("signal {} in {}", alias.signal, alias.region.as_deref().unwrap_or("any region")))
    });
    let regions = config
        .regions
        .iter()
        .map(|(name, region)| (name, format!("region of {}", region.display.as_deref().unwrap_or("any display"))));
    let images = config.images.keys().map(|name| (name, "image".into()));
    let names = aliases.chain(regions).chain(images).filter(|(name, _)| text.contains(&plain_name(name)));
    Key {
        goal: goal.map(String::from),
        expect,
        display: bench.display_name().into(),
        names: names.map(|(name, meaning)| format!("{name}: {meaning}")).collect(),
        ..Key::default()
    }
}
