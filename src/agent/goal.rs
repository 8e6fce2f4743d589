//! Reaching a goal: by its stored route, or by planning one.

use super::interpret::Reach;
use super::pilot::{self, Mission};
use super::{Agent, Way, all_hold, builtin, key, permit, prefers_builtin};
use crate::bench::Bench;
use crate::config::{Guidance, Mode};
use crate::plan::Expectation;
use crate::step::{Check, Code, Fault};
use crate::trajectory::{self, Recorder, Route};

struct Goal<'a> {
    text: String,
    until: Option<(String, &'a [Check])>,
    guidance: &'a Guidance,
    /// Whether the built-in planner has the first try.
    is_builtin: bool,
}

impl Agent {
    pub fn reach(
        &self,
        bench: &mut Bench,
        goal: &str,
        until: Option<&Expectation>,
        of_step: &Guidance,
    ) -> Result<(), Fault> {
        let (guidance, builtin_first) = (self.begin(bench, of_step)?, prefers_builtin(bench.config(), of_step));
        bench.config().admit_goal(&bench.filled(&goal.to_string())?).map_err(|why| Code::Refused.because(why))?;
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
                &Guidance { earlier: earlier.clone(), ..guidance.clone() },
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
        guidance: &Guidance,
    ) -> Result<(), Fault> {
        let proof = until.map(|until| self.proof_of(bench, until, builtin_first, guidance)).transpose()?;
        let at_a_glance = proof
            .iter()
            .filter(|proof| proof.reach == Reach::Whole)
            .flat_map(|proof| proof.checks.clone())
            .collect::<Vec<_>>();
        let mut planned = None;
        if !at_a_glance.is_empty() && all_hold(bench, &at_a_glance)? {
            self.tell(Way::AlreadyReached);
            bench.note("nothing to do: the goal's `until` holds already");
        } else {
            let is_builtin = builtin_first && builtin::permit(written, bench.config()).is_ok();
            let text = if is_builtin { written.into() } else { bench.filled(&written.to_string())? };
            let mut key = key(bench, Some(&text), until.map(Expectation::to_string));
            // "Now turn it off" means nothing without what came before.
            key.earlier = guidance.earlier.clone().filter(|_| !is_builtin);
            match self.stored(bench, &key)? {
                Some(route) => {
                    self.tell(Way::Replayed);
                    if trajectory::replay(bench, &route)? {
                        self.tell(Way::Healed);
                    }
                }
                None => {
                    let until = until.map(|until| (until.to_string(), &at_a_glance[..]));
                    planned = Some((key, self.plan(bench, &Goal { text, until, guidance, is_builtin })?));
                }
            }
        }
        proof.map_or(Ok(()), |proof| self.prove(bench, proof, guidance))?;
        self.keep(planned)
    }

    fn plan(&self, bench: &mut Bench, goal: &Goal) -> Result<Route, Fault> {
        self.tell(Way::Planned);
        let (config, has_model) = (bench.config().clone(), self.may_plan(bench));
        let start = has_model.then(|| bench.remember()).transpose()?;
        let (mut recorder, mut route, mut stuck) = (Recorder::new(bench), Route::default(), None);
        if goal.is_builtin || !has_model {
            route.permit = builtin::permit(&goal.text, &config)?;
            match recorder.within(&route.permit, |recorder| builtin::pursue(&goal.text, goal.until.is_some(), recorder))
            {
                // A check that fails is the device's doing, and nothing for a model to find a way around.
                Err(fault)
                    if has_model
                        && matches!(fault.code, Code::TargetNotFound | Code::AmbiguousTarget | Code::PlannerGaveUp) =>
                {
                    recorder.bench.note(format!("the built-in planner hands over to a model: {fault}"));
                    stuck = Some(fault);
                }
                outcome => outcome?,
            }
        }
        if let Some(start) = start.filter(|_| !goal.is_builtin || stuck.is_some()) {
            let (text, named) = (recorder.bench.filled(&goal.text)?, std::mem::take(&mut route.permit.signals));
            route.permit = permit::of_words(&text, &config);
            route.permit.signals.extend(named);
            let mission = Mission {
                goal: &text,
                until: goal.until.clone(),
                guidance: goal.guidance,
                permit: &route.permit,
                start: &start,
            };
            recorder.within(&route.permit, |recorder| pilot::pursue(self, recorder, &mission)).map_err(|fault| {
                match stuck {
                    Some(stuck) if fault.code == Code::PlannerGaveUp => stuck.code.because(format!("{stuck}; {fault}")),
                    _ => fault,
                }
            })?;
            // Such a route is that of one value, or leads nowhere.
            if text != goal.text || !recorder.has_acted() {
                (!recorder.has_acted()).then(|| self.tell(Way::AlreadyReached));
                return Ok(Route::default());
            }
        }
        if !recorder.has_acted() && !recorder.actions().is_empty() {
            self.tell(Way::AlreadyReached);
        }
        Ok(Route { steps: recorder.finish(), ..route })
    }
}
