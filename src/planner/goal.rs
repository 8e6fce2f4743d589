//! Reaching a goal: by its stored route, or by planning one.

use super::cache::CacheSlot;
use super::interpret::Coverage;
use super::llm::{self, LlmGoal};
use super::{GoalRunner, GoalStatus, all_hold, builtin, permit, prefers_builtin, travel};
use crate::config::{Mode, PlannerOptions};
use crate::engine::{Bench, Stimulus};
use crate::plan::Expectation;
use crate::route::{Key, Recorder, Route, RouteContext};
use crate::step::{Check, ReasonCode, StepError};

pub(super) struct Goal<'a> {
    /// Without the values of variables, which come from the device and must allow nothing.
    pub written: &'a str,
    pub text: String,
    pub until: Option<(String, &'a [Check])>,
    pub guidance: &'a PlannerOptions,
    /// Whether the built-in planner has no try at it.
    pub is_for_model: bool,
}

impl GoalRunner {
    pub fn reach(
        &self,
        bench: &mut Bench,
        goal: &str,
        until: Option<&Expectation>,
        of_step: &PlannerOptions,
    ) -> Result<(), StepError> {
        let (guidance, builtin_first) = (self.begin(bench, of_step)?, prefers_builtin(bench.config(), of_step));
        bench.config().admit_goal(&bench.filled(&goal.to_string())?).map_err(|why| ReasonCode::Refused.because(why))?;
        if guidance.mode != Some(Mode::Tasker) {
            return self.reach_one(bench, goal, until, builtin_first, &guidance);
        }
        let mut earlier = guidance.earlier.clone();
        for task in goal.lines().map(str::trim).filter(|task| !task.is_empty()) {
            bench.note(format!("task: {task}"));
            self.reach_one(
                bench,
                task,
                None,
                builtin_first,
                &PlannerOptions { earlier: earlier.clone(), ..guidance.clone() },
            )?;
            earlier = Some(format!("{}Reached: {task}\n", earlier.unwrap_or_default()));
        }
        until.map_or(Ok(()), |until| self.expect(bench, until, of_step))
    }

    fn reach_one(
        &self,
        bench: &mut Bench,
        written: &str,
        until: Option<&Expectation>,
        builtin_first: bool,
        guidance: &PlannerOptions,
    ) -> Result<(), StepError> {
        bench.clear_view(&[])?;
        let proof = until.map(|until| self.proof_of(bench, until, builtin_first, guidance)).transpose()?;
        let at_a_glance: Vec<Check> = proof
            .iter()
            .filter(|proof| proof.reach == Coverage::Whole)
            .flat_map(|proof| proof.checks.clone())
            .collect();
        let mut draft = None;
        if !at_a_glance.is_empty() && all_hold(bench, &at_a_glance)? {
            self.tell(GoalStatus::AlreadyReached);
            bench.note("nothing to do: the goal's `until` holds already");
        } else {
            let is_for_model = !builtin_first || builtin::permit(written, bench.config()).is_err();
            let text = if is_for_model { bench.filled(&written.to_string())? } else { written.into() };
            // "Now turn it off" means nothing without what came before.
            let key = Key {
                goal: Some(text.clone()),
                expect: until.map(Expectation::to_string),
                earlier: guidance.earlier.clone().filter(|_| is_for_model),
                ..Key::default()
            };
            let start = bench.remember()?;
            let slot = CacheSlot::new(
                bench,
                key,
                guidance,
                RouteContext::new(bench.config().variant.clone(), Some(&bench.shown_at(&start)?)),
            );
            let goal = Goal {
                written,
                text,
                until: until.map(|until| (until.to_string(), &at_a_glance[..])),
                guidance,
                is_for_model,
            };
            draft = match self.stored(bench, &slot)? {
                Some(route) => self.follow(bench, route, &goal, &slot.setting)?,
                None => Some(self.plan(bench, &goal, &start)?),
            }
            .map(|route| (slot, route));
        }
        proof.map_or(Ok(()), |proof| self.prove(bench, proof, guidance))?;
        draft.map_or(Ok(()), |(slot, route)| self.keep(&slot, route))
    }

    /// Returns the route to keep, if it was repaired or is one for another setting.
    fn follow(
        &self,
        bench: &mut Bench,
        route: Route,
        goal: &Goal,
        setting: &RouteContext,
    ) -> Result<Option<Route>, StepError> {
        self.tell(GoalStatus::Replayed);
        let is_at_home = route.setting.is_like(setting);
        let (steps, is_healed) = self.replay(bench, &route, goal, is_at_home)?;
        let is_kept = if is_healed { !self.is_strict } else { steps.len() != route.steps.len() };
        let previous = route.previous.clone().filter(|_| is_at_home).or(is_healed.then(|| route.steps.clone()));
        Ok(is_kept.then_some(Route { steps, previous, ..route }))
    }

    fn plan(&self, bench: &mut Bench, goal: &Goal, start: &Stimulus) -> Result<Route, StepError> {
        self.tell(GoalStatus::Planned);
        let (config, has_model) = (bench.config().clone(), self.may_plan(bench));
        let (mut recorder, mut route, mut stuck) = (Recorder::new(bench), Route::default(), None);
        if !goal.is_for_model || !has_model {
            route.permit = builtin::permit(&goal.text, &config)?;
            let destination = builtin::destination(&goal.text, &config);
            let label = destination.as_ref().and_then(travel::plain_label);
            route.may_travel = label.is_some();
            let pursued = recorder.within(&route.permit, |recorder| {
                label.map(|label| self.travel(recorder, label)).transpose()?;
                let arrival = recorder.position();
                builtin::pursue(&goal.text, goal.until.is_some(), recorder).map(|()| recorder.guard_before(arrival))
            });
            match pursued {
                // A check that fails is the device's doing, and nothing for a model to find a way around.
                Err(fault)
                    if has_model
                        && matches!(
                            fault.code,
                            ReasonCode::TargetNotFound | ReasonCode::AmbiguousTarget | ReasonCode::PlannerGaveUp
                        ) =>
                {
                    recorder.bench.note(format!("the built-in planner hands over to a model: {fault}"));
                    stuck = Some(fault);
                }
                outcome => outcome?,
            }
        }
        let is_by_model = has_model && (goal.is_for_model || stuck.is_some());
        if is_by_model {
            let (text, named) = (recorder.bench.filled(&goal.text)?, std::mem::take(&mut route.permit.signals));
            (route.permit, route.may_travel) = (permit::of_words(goal.written, &config), false);
            route.permit.signals.extend(named);
            let mission = LlmGoal {
                goal: &text,
                until: goal.until.clone(),
                guidance: goal.guidance,
                permit: &route.permit,
                start,
            };
            recorder.within(&route.permit, |recorder| llm::pursue(self, recorder, &mission)).map_err(|fault| {
                match stuck {
                    Some(stuck) if fault.code == ReasonCode::PlannerGaveUp => {
                        stuck.code.because(format!("{stuck}; {fault}"))
                    }
                    _ => fault,
                }
            })?;
            // It is the route of one value of a variable, and its key that of all.
            if text != goal.text {
                return Ok(Route::default());
            }
        }
        if !recorder.has_acted() && (is_by_model || !recorder.actions().is_empty()) {
            self.tell(GoalStatus::AlreadyReached);
        }
        route.permit.avoided.clear();
        Ok(Route { steps: recorder.finish(), ..route })
    }
}
