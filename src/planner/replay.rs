//! Following a stored route, and healing its actions. Its checks never heal.

use vision::frame::Frame;

use super::goal::Goal;
use super::llm::{self, LlmGoal};
use super::{GoalRunner, GoalStatus, all_hold, permit, travel};
use crate::config::PlannerOptions;
use crate::engine::{Anchor, Bench, Permit};
use crate::route::{Recorder, Route, RouteStep};
use crate::step::{Action, ActionKind, Check, Condition, PlanDuration, ReasonCode, StepError};

struct Replay<'a, 'b> {
    agent: &'a GoalRunner,
    recorder: &'a mut Recorder<'b>,
    route: &'a Route,
    goal: &'a Goal<'a>,
    /// Whether it begins on the screen that the route was recorded from.
    is_at_home: bool,
    is_healed: bool,
    /// The last touch, and the screen before it.
    last: Option<(Action, Frame)>,
}

impl GoalRunner {
    /// Returns the steps as they went, and whether they needed healing.
    pub(super) fn replay(
        &self,
        bench: &mut Bench,
        route: &Route,
        goal: &Goal,
        is_at_home: bool,
    ) -> Result<(Vec<RouteStep>, bool), StepError> {
        let mut recorder = Recorder::new(bench);
        let is_healed = recorder.within(&route.permit, |recorder| {
            let mut replay = Replay { agent: self, recorder, route, goal, is_at_home, is_healed: false, last: None };
            let mut index = 0;
            while index < route.steps.len() {
                index = replay.step(index)?;
            }
            Ok::<_, StepError>(replay.is_healed)
        })?;
        Ok((recorder.finish(), is_healed))
    }
}

fn is_missing<T>(outcome: &Result<T, StepError>) -> bool {
    outcome.as_ref().is_err_and(|fault| fault.code == ReasonCode::TargetNotFound)
}

impl Replay<'_, '_> {
    /// Returns the next step's index.
    fn step(&mut self, index: usize) -> Result<usize, StepError> {
        let (step, position) = (&self.route.steps[index], self.recorder.position());
        let mut next = index + 1;
        match step {
            // It was recorded where the goal was reached already, so it knows the end and no way there.
            RouteStep::Expect(check)
                if index == 0 && self.has_no_way() && !all_hold(self.recorder.bench, std::slice::from_ref(check))? =>
            {
                next = self.replan(
                    index,
                    ReasonCode::RouteBroken.because(format!("no way is stored, and it is not so that {check}")),
                )?;
            }
            RouteStep::Expect(check) => self.recorder.prove(check.clone())?,
            RouteStep::Do { is_optional: true, .. } => {
                self.close_pop_up(step)?;
                self.recorder.keep_step(step.clone());
            }
            RouteStep::Do { action, unless: Some(reached), .. } if self.recorder.bench.holds(reached)? => {
                self.recorder.bench.note(format!("no need to {action}: {reached} already"));
                self.recorder.keep_step(step.clone());
            }
            RouteStep::Do { action, anchors, unless, .. } => {
                match self.act(action, anchors) {
                    Err(fault) if fault.code == ReasonCode::TargetNotFound => {
                        next = self.heal(index, action, anchors, fault)?
                    }
                    outcome => outcome?,
                }
                unless.iter().for_each(|reached| self.recorder.guard_from(position, reached));
            }
        }
        Ok(next)
    }

    fn has_no_way(&self) -> bool {
        self.goal.is_for_model && self.route.steps.iter().all(|step| matches!(step, RouteStep::Expect(_)))
    }

    fn mark_healed(&mut self, how: String) {
        self.recorder.bench.note(format!("healed: {how}"));
        self.agent.tell(GoalStatus::Healed);
        self.is_healed = true;
    }

    fn act(&mut self, action: &Action, anchors: &[Anchor]) -> Result<(), StepError> {
        // A list never stops at quite the same place.
        let has_scrolled = self.recorder.actions().last().is_some_and(|last| {
            matches!(last.kind, ActionKind::Scroll { .. } | ActionKind::ScrollTo { .. } | ActionKind::Swipe { .. })
        });
        let targets = self.recorder.act_anchored(action.clone(), anchors)?;
        for ((target, locator), old) in targets.iter().zip(action.kind.targets()).zip(anchors) {
            if target.moved_from.is_some() && !has_scrolled {
                self.mark_healed(format!("{locator} has moved from {} to {}", old.rect, target.anchor.rect));
                self.recorder.bench.show_repair(old, target);
            }
        }
        self.last = targets.into_iter().next().map(|target| (action.clone(), target.frame)).or(self.last.take());
        Ok(())
    }

    /// Returns whether it was there.
    fn close_pop_up(&mut self, step: &RouteStep) -> Result<bool, StepError> {
        let RouteStep::Do { action, anchors, is_optional: true, .. } = step else { return Ok(false) };
        let is_there = action
            .kind
            .targets()
            .first()
            .map_or(Ok(false), |target| self.recorder.bench.shows(target, anchors.first()))?;
        is_there.then(|| self.recorder.bench.perform_anchored(action, anchors)).transpose().map(|done| done.is_some())
    }

    /// The cheapest way first.
    fn heal(
        &mut self,
        index: usize,
        action: &Action,
        anchors: &[Anchor],
        fault: StepError,
    ) -> Result<usize, StepError> {
        let (route, broken) =
            (self.route, ReasonCode::RouteBroken.because(format!("the stored route no longer works: {fault}")));
        let retry = |replay: &mut Self| match replay.act(action, anchors) {
            outcome if is_missing(&outcome) => Ok(false),
            outcome => outcome.map(|()| true),
        };
        for step in &route.steps {
            if self.close_pop_up(step)? && retry(self)? {
                return Ok(index + 1);
            }
        }
        let (dead, target) = (
            self.dead_button()?,
            action.kind.targets().first().copied().filter(|target| target.description().is_none()),
        );
        let label = target
            .and_then(|target| travel::plain_label(target.query()?))
            .filter(|_| route.may_travel && self.last.is_none());
        if let Some(label) = label
            && self.agent.travel(self.recorder, label)?
        {
            if self.is_at_home {
                self.mark_healed(format!("\"{label}\" is on another screen now"));
            }
            if matches!(action.kind, ActionKind::ScrollTo { .. }) && retry(self)? {
                return Ok(index + 1);
            }
        }
        if let Some(target) = target.filter(|_| !matches!(action.kind, ActionKind::ScrollTo { .. })) {
            let scrolled = self.recorder.act(Action {
                kind: ActionKind::ScrollTo { scroll_to: target.clone(), at: None },
                timeout: Some(PlanDuration::default()),
            });
            if !is_missing(&scrolled) && scrolled.and_then(|_| retry(self))? {
                // Each value of a parameter has its own place in a list, and each start its own way.
                if anchors.first().is_some_and(Anchor::is_known) && self.is_at_home && !self.is_healed {
                    self.mark_healed(format!("{target} was found by scrolling"));
                }
                return Ok(index + 1);
            }
        }
        match dead {
            Some(touch) => Err(ReasonCode::RouteBroken
                .because(format!("{broken}; to {touch} had no effect, and no way around that is sought"))),
            None => self.replan(index, broken),
        }
    }

    /// The last touch, if the screen is still the one before it.
    fn dead_button(&mut self) -> Result<Option<Action>, StepError> {
        let (Some((action, before)), bench) = (&self.last, &mut *self.recorder.bench) else { return Ok(None) };
        let now = bench.look()?;
        let (before, now) = (travel::look_at(bench, before)?.0, travel::look_at(bench, &now)?.0);
        Ok(before.distance(&now, &Default::default()).map(|_| action.clone()))
    }

    /// Has a model get from the present screen to the route's next checks, by touch alone.
    fn replan(&mut self, index: usize, broken: StepError) -> Result<usize, StepError> {
        let rest = &self.route.steps[index..];
        let touches = rest.iter().take_while(|step| matches!(step, RouteStep::Do { action, .. } if action.kind.needs_input() || !action.kind.is_stimulus())).count();
        let mut checks: Vec<Check> = rest[touches..]
            .iter()
            .map_while(|step| if let RouteStep::Expect(check) = step { Some(check.clone()) } else { None })
            .collect();
        checks.extend(self.goal.until.iter().filter(|_| touches == rest.len()).flat_map(|(_, checks)| checks.to_vec()));
        // Only checks that do not hold yet, and say more than that something changed, can vouch for a new way.
        let is_telling =
            !checks.is_empty() && !checks.iter().any(|check| matches!(check.condition, Condition::Changed { .. }));
        let (bench, agent) = (&mut *self.recorder.bench, self.agent);
        if !agent.may_plan(bench) || !is_telling || all_hold(bench, &checks)? {
            return Err(broken);
        }
        let (config, goal, start) = (bench.config().clone(), bench.filled(&self.goal.text)?, bench.remember()?);
        let checks: Vec<Check> = checks.iter().map(|check| bench.filled(check)).collect::<Result<_, _>>()?;
        let until = Some((checks.iter().map(Check::to_string).collect::<Vec<_>>().join(", and "), &checks[..]));
        let guidance = &PlannerOptions {
            exclude_tools: config.tools.keys().chain(&self.goal.guidance.exclude_tools).cloned().collect(),
            ..self.goal.guidance.clone()
        };
        let permit = &Permit { avoided: permit::of_words(self.goal.written, &config).avoided, ..Permit::default() };
        agent.tell(GoalStatus::Planned);
        bench.note(format!("a model looks for another way: {broken}"));
        let flown = self.recorder.within(permit, |recorder| {
            llm::pursue(agent, recorder, &LlmGoal { goal: &goal, until, guidance, permit, start: &start })
        });
        match flown {
            Err(fault)
                if matches!(fault.code, ReasonCode::PlannerGaveUp | ReasonCode::InCircles | ReasonCode::OutOfSteps) =>
            {
                Err(broken.code.because(format!("{broken}; {fault}")))
            }
            Err(fault) => Err(fault.code.because(format!("{broken}; and it could not be healed: {fault}"))),
            Ok(()) => {
                if self.is_at_home || self.last.is_some() {
                    self.mark_healed("a model has found another way".into());
                }
                Ok(index + touches)
            }
        }
    }
}
