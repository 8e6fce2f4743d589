//! Reaching a goal: finding it reached, following its stored route, or planning one.

use super::cache::CacheSlot;
use super::evidence::{EvidenceValidator, proves_state};
use super::expect::{self, Expected};
use super::interpret::Coverage;
use super::llm::{self, LlmGoal};
use super::phrases::Intent;
use super::proof::{GoalProof, UnprovenGoal};
use super::{GoalRunner, GoalStatus, arrival, builtin, permit};
use crate::config::{Mode, PlannerOptions};
use crate::engine::{Bench, Located, Permit, action, check, popups};
use crate::plan::Expectation;
use crate::route::map::{Navigator, plain_label};
use crate::route::{self, Guide, Key, Recorder, Route, RouteContext};
use crate::step::{Action, Check, ReasonCode, StepError};

struct Goal<'a> {
    runner: &'a GoalRunner,
    /// Without the values of variables, which come from the device and must allow nothing.
    written: &'a str,
    text: &'a str,
    understood: Result<Vec<Intent>, StepError>,
    /// In words, and as checks if those say all of it.
    until: Option<(String, &'a [Check])>,
    options: &'a PlannerOptions,
    /// Whether the built-in planner has no try at it.
    is_for_model: bool,
    proof: GoalProof<'a>,
}

pub fn reach(
    runner: &GoalRunner,
    bench: &mut Bench,
    goal: &str,
    until: Option<&Expectation>,
    builtin_first: bool,
    options: &PlannerOptions,
) -> Result<(), StepError> {
    bench.config().admit_goal(&bench.filled(&goal.to_string())?).map_err(|why| ReasonCode::Refused.because(why))?;
    let label = match until {
        Some(Expectation::Sentence(words)) => builtin::label_to_await(words, bench.config(), &runner.context.borrow()),
        _ => None,
    };
    let label = label.map(|check| Expectation::Check(check.into()));
    let until = label.as_ref().or(until);
    if options.mode != Some(Mode::Tasker) {
        return reach_one(runner, bench, goal, until, builtin_first, options);
    }
    let mut earlier = options.earlier.clone();
    for task in goal.lines().map(str::trim).filter(|task| !task.is_empty()) {
        bench.note(format!("task: {task}"));
        reach_one(
            runner,
            bench,
            task,
            None,
            builtin_first,
            &PlannerOptions { earlier: earlier.clone(), ..options.clone() },
        )?;
        earlier = Some(format!("{}Reached: {task}\n", earlier.unwrap_or_default()));
    }
    until.map_or(Ok(()), |until| expect::expect(runner, bench, until, builtin_first, options))
}

fn reach_one(
    runner: &GoalRunner,
    bench: &mut Bench,
    written: &str,
    until: Option<&Expectation>,
    builtin_first: bool,
    options: &PlannerOptions,
) -> Result<(), StepError> {
    popups::dismiss(bench, &[])?;
    let before = runner.context.borrow().clone();
    let meaning = builtin::understand(written, bench.config(), &mut runner.context.borrow_mut());
    // A route for "tap it" serves only where "it" is the same, and a site's words may come to mean something else.
    let is_relative =
        meaning.as_ref().is_ok_and(|meaning| meaning.refers_back || bench.config().vocabulary.has_site_words);
    let understood = meaning.map(|meaning| meaning.parts);
    let intents = understood.clone().ok();
    if builtin_first && intents.as_ref().is_some_and(|intents| intents.iter().all(|intent| *intent == Intent::Observe))
    {
        bench.note("understood as: do nothing");
        if runner.unproven.borrow().as_ref().is_none_or(|earlier| earlier.ensure_proven(bench, false).is_ok()) {
            runner.unproven.replace(Some(UnprovenGoal::without_action(bench, written)));
        }
        return until.map_or(Ok(()), |until| expect::expect(runner, bench, until, builtin_first, options));
    }
    let expected = until.map(|until| Expected::of(runner, bench, until, builtin_first, options)).transpose()?;
    let whole = expected.iter().filter(|expected| expected.coverage == Coverage::Whole);
    let until_checks: Vec<Check> = whole.flat_map(|expected| expected.checks.clone()).collect();
    if let Some(state) = reached_state(bench, written, intents.as_deref(), &until_checks)? {
        runner.report(GoalStatus::AlreadyReached);
        bench.timeline.skip_to_now();
        bench.note("nothing to do: the goal is reached already");
        let verify = |bench: &mut Bench, check: &Check| check::verify_evidence(bench, check).map(drop);
        state.iter().try_for_each(|check| verify(bench, check))?;
        expected.iter().flat_map(|expected| &expected.checks).try_for_each(|check| verify(bench, check))?;
        return expected.map_or(Ok(()), |expected| expected.conclude(runner, bench, options));
    }
    let is_for_model = !builtin_first || intents.is_none();
    let text = if is_for_model { bench.filled(&written.to_string())? } else { written.into() };
    // "Now turn it off" means nothing without what came before.
    let key = Key {
        goal: Some(text.clone()),
        expect: until.map(Expectation::to_string),
        earlier: if is_for_model {
            options.earlier.clone()
        } else {
            intents.as_deref().filter(|_| is_relative).map(builtin::in_words)
        },
        ..Key::default()
    };
    let start = bench.snapshot()?;
    let context =
        RouteContext::new(bench.config().variant.clone(), Some(&bench.timeline.frame_before(&start, bench.screen())?));
    let mut slot = CacheSlot::new(bench, key, options, context);
    // "Press ${key}" is a tap with one value, and a key with another.
    let general =
        slot.general_goal().and_then(|general| builtin::understand(general, bench.config(), &mut before.clone()).ok());
    if intents.as_deref().zip(general).is_some_and(|(own, general)| !builtin::have_same_shape(own, &general.parts)) {
        slot.keep_to_own_values();
    }
    let intents = intents.filter(|_| !is_for_model).unwrap_or_default();
    let proof = GoalProof::new(EvidenceValidator::new(&text, start), &intents, &until_checks);
    let until = until.map(|until| (until.to_string(), &until_checks[..]));
    let mut goal = Goal { runner, written, text: &text, understood, until, options, is_for_model, proof };
    let stored = runner.cache.stored(bench, &slot)?;
    let recorder = &mut Recorder::new(bench);
    let route = match stored {
        Some(route) => goal.follow(recorder, route, &slot.context)?,
        None => goal.plan(recorder)?,
    };
    if let Some(expected) = expected {
        expected.checks.iter().try_for_each(|check| goal.proof.validator.examine(recorder, check).map(drop))?;
        if expected.coverage == Coverage::Partial {
            goal.proof.validator.set_proven(recorder, true);
        }
        expected.conclude(runner, recorder.bench, options)?;
    }
    if !goal.proof.validator.is_proven(recorder, is_for_model) {
        runner.unproven.replace(Some(UnprovenGoal::new(recorder, written, &goal.proof)?));
    } else if recorder.performed().is_empty() && (is_for_model || !recorder.actions().is_empty()) {
        runner.report(GoalStatus::AlreadyReached);
    }
    route.into_iter().for_each(|route| runner.cache.keep(&slot, route));
    Ok(())
}

/// For a goal that asks for a state and finds it proved, the goal's own checks. An action that it names is always done.
fn reached_state(
    bench: &mut Bench,
    goal: &str,
    intents: Option<&[Intent]>,
    until: &[Check],
) -> Result<Option<Vec<Check>>, StepError> {
    let Some(state) =
        intents.map_or_else(|| permit::asks_for_state(goal).then(Default::default), builtin::wanted_state)
    else {
        return Ok(None);
    };
    let all_hold = |bench: &mut Bench, checks: &[Check]| {
        checks.iter().try_fold(true, |so_far, check| {
            Ok::<_, StepError>(so_far && check.is_state() && check::holds_now(bench, check)?.is_some())
        })
    };
    let any_proves = |bench: &mut Bench, checks: &[Check]| {
        checks.iter().try_fold(false, |so_far, check| Ok::<_, StepError>(so_far || proves_state(bench, goal, check)?))
    };
    if !state.own.is_empty()
        && state
            .own
            .iter()
            .try_fold(true, |so_far, check| Ok::<_, StepError>(so_far && proves_state(bench, goal, check)?))?
    {
        return Ok(Some([state.own, state.stated].concat()));
    }
    let is_told = all_hold(bench, until)? && any_proves(bench, until)? && !any_proves(bench, &state.opposites)?;
    Ok((is_told && !arrival::is_other_page_open(bench, &state.pages)?).then_some(state.stated))
}

impl Goal<'_> {
    /// Returns the route to keep, if it was repaired or is one for another context.
    fn follow(
        &mut self,
        recorder: &mut Recorder,
        route: Route,
        context: &RouteContext,
    ) -> Result<Option<Route>, StepError> {
        self.runner.report(GoalStatus::Replayed);
        let is_at_home = route.context.is_like(context);
        let is_healed = route::replay(recorder, &route, is_at_home, self)?;
        let steps = recorder.steps().to_vec();
        let actions = |steps: &[route::RouteStep]| {
            steps.iter().filter(|step| matches!(step, route::RouteStep::Do { .. })).count()
        };
        let is_kept = if is_healed { !self.runner.is_strict } else { actions(&steps) != actions(&route.steps) };
        let previous = route.previous.clone().filter(|_| is_at_home).or(is_healed.then(|| route.steps.clone()));
        Ok(is_kept.then_some(Route { steps, previous, ..route }))
    }

    /// Returns the route to keep, if there is one.
    fn plan(&mut self, recorder: &mut Recorder) -> Result<Option<Route>, StepError> {
        self.runner.report(GoalStatus::Planned);
        let (config, has_model) = (recorder.bench.config().clone(), self.runner.models.may_plan(recorder.bench));
        let (mut route, mut stuck) = (Route::default(), None);
        if !self.is_for_model || !has_model {
            let intents = self.understood.clone()?;
            let label = builtin::destination(&intents).and_then(plain_label);
            (route.permit, route.may_travel) = (builtin::permit(&intents, &config), label.is_some());
            let outcome = recorder.within(&route.permit, |recorder| {
                label.map(|label| self.runner.navigator.go_to(recorder, label)).transpose()?;
                let arrival = recorder.position();
                builtin::pursue(&intents, self.until.is_some(), recorder, &mut self.proof)
                    .map(|()| recorder.guard_before(arrival))
            });
            // A check that fails is the device's doing, and nothing for a model to find a way around.
            let is_stuck = |code| {
                matches!(
                    code,
                    ReasonCode::TargetNotFound
                        | ReasonCode::AmbiguousTarget
                        | ReasonCode::PlannerGaveUp
                        | ReasonCode::NotLocated
                )
            };
            match outcome {
                Err(error) if has_model && is_stuck(error.code) => {
                    recorder.bench.note(format!("the built-in planner hands over to a model: {error}"));
                    stuck = Some(error);
                }
                outcome => outcome?,
            }
        }
        if has_model && (self.is_for_model || stuck.is_some()) {
            let (text, named) =
                (recorder.bench.filled(&self.text.to_string())?, std::mem::take(&mut route.permit.signals));
            (route.permit, route.may_travel) = (permit::of_words(self.written, &config), false);
            route.permit.signals.extend(named);
            let goal = LlmGoal { goal: &text, until: self.until.clone(), options: self.options, permit: &route.permit };
            let outcome = recorder
                .within(&route.permit, |recorder| llm::pursue(self.runner, recorder, &goal, &mut self.proof.validator));
            outcome.map_err(|error| match stuck {
                Some(stuck) if error.code == ReasonCode::PlannerGaveUp => {
                    stuck.code.because(format!("{stuck}; {error}"))
                }
                _ => error,
            })?;
            // A model that did nothing has found no way. With a variable, its way is that of one value alone.
            if recorder.performed().is_empty() || text != self.text {
                return Ok(None);
            }
        }
        route.permit.avoided.clear();
        Ok(Some(Route { steps: recorder.steps().to_vec(), ..route }))
    }
}

impl Guide for Goal<'_> {
    fn navigator(&self) -> &Navigator {
        &self.runner.navigator
    }

    fn is_reached(&mut self, bench: &mut Bench, state: &Check) -> Result<bool, StepError> {
        proves_state(bench, self.text, state)
    }

    fn follow_up(
        &mut self,
        recorder: &mut Recorder,
        action: &Action,
        targets: &[Located],
    ) -> Result<Option<Check>, StepError> {
        self.proof.follow(recorder, action, targets)
    }

    fn prove(&mut self, recorder: &mut Recorder, check: &Check) -> Result<(), StepError> {
        self.proof.prove(recorder, check)
    }

    fn healed(&mut self) {
        self.runner.report(GoalStatus::Healed);
    }

    fn is_for_model(&self) -> bool {
        self.is_for_model
    }

    fn find_way(
        &mut self,
        recorder: &mut Recorder,
        checks: &[Check],
        is_last: bool,
        broken: &StepError,
    ) -> Result<bool, StepError> {
        let bench = &mut *recorder.bench;
        let until = self.until.iter().filter(|_| is_last).flat_map(|(_, checks)| *checks);
        let checks: Vec<Check> =
            checks.iter().chain(until).map(|check| bench.filled(check)).collect::<Result<_, _>>()?;
        // Only checks that do not hold yet can vouch for a new way.
        if !self.runner.models.may_plan(bench) || checks.is_empty() || llm::all_hold(bench, &checks)? {
            return Ok(false);
        }
        let (config, goal) = (bench.config().clone(), bench.filled(&self.text.to_string())?);
        let until = Some((checks.iter().map(Check::to_string).collect::<Vec<_>>().join(", and "), &checks[..]));
        let exclude_tools = [action::tool_names(bench), self.options.exclude_tools.clone()].concat();
        let options = &PlannerOptions { exclude_tools, ..self.options.clone() };
        let permit = &Permit { avoided: permit::of_words(self.written, &config).avoided, ..Permit::default() };
        self.runner.report(GoalStatus::Planned);
        bench.note(format!("a model looks for another way: {broken}"));
        let goal = LlmGoal { goal: &goal, until, options, permit };
        recorder
            .within(permit, |recorder| llm::pursue(self.runner, recorder, &goal, &mut self.proof.validator))
            .map(|()| true)
    }
}
