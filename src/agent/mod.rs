//! Goals and expectation sentences: replayed where a route is stored, else handed to a planner.

mod builtin;
mod navigate;
mod phrases;

pub use builtin::BuiltinPlanner;
use serde::{Deserialize, Serialize};

use crate::bench::{Bench, Permit};
use crate::config::{BenchConfig, CacheMode, plain_name};
use crate::plan::Expectation;
use crate::step::{Check, Code, Fault};
use crate::trajectory::{self, Key, Lookup, Recorder, Route, RouteStep, Store};

/// A planner proposes. It has no way to report success but checks that the bench then evaluates.
pub trait Planner {
    fn permit(&self, goal: &str, config: &BenchConfig) -> Result<Permit, Fault>;

    /// Works towards `goal`, and proves each part of it. With `has_until`, the plan's own check follows.
    fn pursue(&self, goal: &str, has_until: bool, recorder: &mut Recorder) -> Result<(), Fault>;

    /// The checks that together say all that `sentence` says.
    fn interpret(&self, sentence: &str, config: &BenchConfig) -> Result<Vec<Check>, Fault>;
}

/// How a goal or a sentence is being dealt with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// One call of a planner.
    Planned,
    Replayed,
    Healed,
    AlreadyReached,
}

/// A route that is stored once its checks have held.
type Draft = (Key, Route);

pub struct Agent {
    pub planner: Box<dyn Planner>,
    pub store: Store,
    pub cache: CacheMode,
    pub on_way: Box<dyn Fn(Way)>,
}

impl Agent {
    pub fn reach(&self, bench: &mut Bench, goal: &str, until: Option<&Expectation>) -> Result<(), Fault> {
        let (checks, interpretation) = match until {
            Some(until) => self.checks_of(bench, until)?,
            None => (Vec::new(), None),
        };
        if !checks.is_empty() && all_hold(bench, &checks)? {
            (self.on_way)(Way::AlreadyReached);
            bench.note("nothing to do: the goal's `until` holds already");
            checks.iter().try_for_each(|check| bench.verify(check))?;
            return self.keep(interpretation);
        }
        let key = key(bench, Some(goal), until.map(Expectation::to_string));
        let planned = match self.stored(bench, &key)? {
            Some(route) => {
                (self.on_way)(Way::Replayed);
                if trajectory::replay(bench, &route)? {
                    (self.on_way)(Way::Healed);
                }
                None
            }
            None => Some((key, self.plan(bench, goal, until.is_some())?)),
        };
        checks.iter().try_for_each(|check| bench.verify(check))?;
        self.keep(interpretation)?;
        self.keep(planned)
    }

    pub fn expect(&self, bench: &mut Bench, expectation: &Expectation) -> Result<(), Fault> {
        let (checks, interpretation) = self.checks_of(bench, expectation)?;
        checks.iter().try_for_each(|check| bench.verify(check))?;
        self.keep(interpretation)
    }

    fn plan(&self, bench: &mut Bench, goal: &str, has_until: bool) -> Result<Route, Fault> {
        (self.on_way)(Way::Planned);
        let permit = self.planner.permit(goal, bench.config())?;
        let (steps, has_acted) = bench.as_planner(permit.clone(), |bench| {
            let mut recorder = Recorder::new(bench);
            self.planner.pursue(goal, has_until, &mut recorder).map(|()| recorder.finish())
        })?;
        if !has_acted && steps.iter().any(|step| matches!(step, RouteStep::Do { .. })) {
            (self.on_way)(Way::AlreadyReached);
        }
        Ok(Route { steps, permit })
    }

    /// The checks, and the route to store once they have held if a planner has just made them.
    fn checks_of(&self, bench: &mut Bench, expectation: &Expectation) -> Result<(Vec<Check>, Option<Draft>), Fault> {
        let sentence = match expectation {
            Expectation::Check(check) => return Ok((vec![(**check).clone()], None)),
            Expectation::Sentence(sentence) => sentence,
        };
        let key = key(bench, None, Some(sentence.clone()));
        if let Some(route) = self.stored(bench, &key)? {
            (self.on_way)(Way::Replayed);
            let check =
                |step: RouteStep| match step {
                    RouteStep::Expect(check) => Ok(check),
                    RouteStep::Do { .. } => Err(Code::Storage
                        .because("the stored checks of a sentence hold an action; run with --cache record")),
                };
            return Ok((route.steps.into_iter().map(check).collect::<Result<_, _>>()?, None));
        }
        (self.on_way)(Way::Planned);
        let checks = self.planner.interpret(sentence, bench.config())?;
        bench
            .note(format!("understood as: {}", checks.iter().map(Check::to_string).collect::<Vec<_>>().join(", and ")));
        let route = Route { steps: checks.iter().cloned().map(RouteStep::Expect).collect(), permit: Permit::default() };
        Ok((checks, Some((key, route))))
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
        verified.filter(|_| self.cache != CacheMode::Off).map_or(Ok(()), |(key, route)| self.store.save(&key, &route))
    }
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
    }
}
