//! Expectations: the checks that a sentence stands for, and concluding on them.

use super::cache::CacheSlot;
use super::interpret::{self, Coverage};
use super::{GoalRunner, GoalStatus, builtin};
use crate::config::PlannerOptions;
use crate::engine::{Bench, check};
use crate::plan::Expectation;
use crate::route::{Key, Route, RouteContext, RouteStep};
use crate::step::{Check, ReasonCode, StepError};

pub(super) struct Expected {
    pub checks: Vec<Check>,
    pub coverage: Coverage,
    sentence: String,
    /// Where it is to be stored once it has held, if a planner has just made it.
    new: Option<CacheSlot>,
}

pub fn expect(
    runner: &GoalRunner,
    bench: &mut Bench,
    expectation: &Expectation,
    builtin_first: bool,
    options: &PlannerOptions,
) -> Result<(), StepError> {
    let expected = Expected::of(runner, bench, expectation, builtin_first, options)?;
    for check in &expected.checks {
        let held = check::verify(bench, check)?;
        runner.unproven.borrow_mut().iter_mut().for_each(|goal| goal.discount(check, &held));
    }
    expected.conclude(runner, bench, options)
}

impl Expected {
    pub fn of(
        runner: &GoalRunner,
        bench: &mut Bench,
        expectation: &Expectation,
        builtin_first: bool,
        options: &PlannerOptions,
    ) -> Result<Self, StepError> {
        let written = match expectation {
            Expectation::Sentence(sentence) => sentence,
            Expectation::Check(check) => {
                let checks = vec![(**check).clone()];
                return Ok(Self { checks, coverage: Coverage::Whole, sentence: String::new(), new: None });
            }
        };
        let known = Some(
            builtin::interpret(written, bench.config(), &mut runner.context.borrow_mut()).map(|meaning| meaning.parts),
        )
        .filter(|known| builtin_first && (known.is_ok() || bench.config().models.is_empty()));
        // The built-in planner leaves variables in its checks. A model gets their values.
        let sentence = if matches!(known, Some(Ok(_))) { written.clone() } else { bench.filled(written)? };
        let key = Key { expect: Some(sentence.clone()), ..Key::default() };
        let slot = CacheSlot::new(bench, key, options, RouteContext::new(bench.config().variant.clone(), None));
        if let Some(route) = runner.cache.stored(bench, &slot)? {
            runner.report(GoalStatus::Replayed);
            // What the phrases say is taken afresh, so that no stored file can change a sentence's meaning.
            let (checks, coverage) =
                known.and_then(Result::ok).map_or_else(|| stored_checks(route), |own| Ok((own, Coverage::Whole)))?;
            return Ok(Self { checks, coverage, sentence, new: None });
        }
        runner.report(GoalStatus::Planned);
        let (checks, coverage) = match known {
            Some(known) => (known?, Coverage::Whole),
            None => interpret::interpret(runner, bench, &sentence, options)?,
        };
        let judged = (coverage == Coverage::Partial).then(|| "a model judges it".into());
        let listed: Vec<String> = checks.iter().map(Check::to_string).chain(judged).collect();
        bench.note(format!("understood as: {}", listed.join(", and ")));
        Ok(Self { checks, coverage, sentence, new: Some(slot) })
    }

    /// Once its checks have held: has a model confirm or judge what they may not say, and keeps them.
    pub fn conclude(self, runner: &GoalRunner, bench: &mut Bench, options: &PlannerOptions) -> Result<(), StepError> {
        let Self { checks, coverage, sentence, new } = self;
        let opinion = (coverage == Coverage::Doubtful)
            .then(|| interpret::second_opinion(runner, bench, &sentence, &checks, None, options))
            .transpose()?;
        if let Some(opinion) = opinion.as_ref().filter(|opinion| !opinion.is_true) {
            let why = format!("the checks for `{sentence}` hold, but a second opinion doubts it: {}", opinion.reason);
            return Err(ReasonCode::Unproven.because(why));
        }
        let is_judged = coverage == Coverage::Partial || opinion.is_some_and(|opinion| !opinion.checks_suffice);
        if is_judged {
            interpret::judge(runner, bench, &sentence, options)?;
        }
        let route = Route { steps: checks.into_iter().map(RouteStep::Expect).collect(), is_judged, ..Route::default() };
        new.inspect(|slot| runner.cache.keep(slot, route));
        Ok(())
    }
}

fn stored_checks(route: Route) -> Result<(Vec<Check>, Coverage), StepError> {
    let check = |step: RouteStep| match step {
        RouteStep::Expect(check) => Ok(check),
        RouteStep::Do { .. } => {
            Err(ReasonCode::Storage.because("the stored checks of a sentence hold an action; run with --cache record"))
        }
    };
    let checks = route.steps.into_iter().map(check).collect::<Result<_, _>>()?;
    Ok((Check::conjunction(checks), if route.is_judged { Coverage::Partial } else { Coverage::Whole }))
}
