//! Following a stored route. Its actions may heal; its checks never do.

use vision::frame::Frame;

use super::map::Navigator;
use super::{Recorder, Route, RouteStep};
use crate::engine::{Anchor, Bench, Located, action, check};
use crate::step::{Action, ActionKind, Check, ReasonCode, Selector, StepError};

/// What a replay needs from the goal that it serves.
pub trait Guide {
    fn navigator(&self) -> &Navigator;

    /// Whether a state shows that there is nothing to do for it.
    fn is_reached(&mut self, bench: &mut Bench, state: &Check) -> Result<bool, StepError>;

    /// Looks for what the goal's own words promise of an action. Returns the stored check that this replaces.
    fn follow_up(
        &mut self,
        recorder: &mut Recorder,
        action: &Action,
        targets: &[Located],
    ) -> Result<Option<Check>, StepError>;

    fn prove(&mut self, recorder: &mut Recorder, check: &Check) -> Result<(), StepError>;

    fn healed(&mut self);

    fn is_for_model(&self) -> bool;

    /// Has a model get from the present screen to `checks` by touch alone, and with `is_last` to the goal's end.
    /// Returns whether one could be asked.
    fn find_way(
        &mut self,
        recorder: &mut Recorder,
        checks: &[Check],
        is_last: bool,
        broken: &StepError,
    ) -> Result<bool, StepError>;
}

pub(super) struct Replay<'a, 'b> {
    pub guide: &'a mut dyn Guide,
    pub recorder: &'a mut Recorder<'b>,
    pub route: &'a Route,
    /// Whether it begins on the screen that the route was recorded from.
    pub is_at_home: bool,
    pub is_healed: bool,
    /// The last touch, and the screen before it.
    pub last: Option<(Action, Frame)>,
    /// The check that the last action's follow-up has dealt with.
    replaced: Option<Check>,
}

/// Returns whether the route needed healing. The recorder gets the steps as they went.
pub fn replay(
    recorder: &mut Recorder,
    route: &Route,
    is_at_home: bool,
    guide: &mut dyn Guide,
) -> Result<bool, StepError> {
    recorder.within(&route.permit, |recorder| {
        let mut replay = Replay { guide, recorder, route, is_at_home, is_healed: false, last: None, replaced: None };
        let mut index = 0;
        while index < route.steps.len() {
            index = replay.step(index)?;
        }
        Ok(replay.is_healed)
    })
}

impl Replay<'_, '_> {
    /// Returns the next step's index.
    fn step(&mut self, index: usize) -> Result<usize, StepError> {
        let (step, position, replaced) = (&self.route.steps[index], self.recorder.position(), self.replaced.take());
        let mut next = index + 1;
        match step {
            RouteStep::Expect(check) if self.is_replaced(check, replaced)? => {}
            // It was recorded where the goal was reached already, so it knows the end and no way there.
            RouteStep::Expect(check)
                if index == 0 && self.has_no_way() && !self.guide.is_reached(self.recorder.bench, check)? =>
            {
                let why = format!("no way is stored, and nothing shows that the goal is reached, such as that {check}");
                next = self.replan(index, ReasonCode::RouteBroken.because(why))?;
            }
            // A wait on the way is no evidence, and need not last.
            RouteStep::Expect(check) if check.timeout.is_some() => {
                check::verify(self.recorder.bench, check)?;
                self.recorder.keep_check(check.clone());
            }
            RouteStep::Expect(check) => self.guide.prove(self.recorder, check)?,
            RouteStep::Do { is_optional: true, .. } => {
                self.close_popup(step)?;
                self.recorder.keep_step(step.clone());
            }
            RouteStep::Do { action, unless: Some(reached), .. } if self.is_needless(action, reached)? => {
                self.recorder.bench.note(format!("no need to {action}: {reached} already"));
                self.recorder.keep_step(step.clone());
            }
            RouteStep::Do { action, anchors, unless, .. } => {
                match self.act(action, anchors) {
                    Err(error) if error.code == ReasonCode::TargetNotFound => {
                        next = self.heal(index, action, anchors, error)?
                    }
                    outcome => outcome?,
                }
                unless.iter().for_each(|reached| self.recorder.guard_from(position, reached));
            }
        }
        Ok(next)
    }

    /// A switch that comes late may be on already, and a tap would turn it off.
    fn is_needless(&mut self, action: &Action, reached: &Check) -> Result<bool, StepError> {
        let (bench, targets) = (&mut *self.recorder.bench, action.kind.targets());
        let switch = targets.first().and_then(|target| target.query());
        if let Some(switch) = switch.filter(|query| matches!(query.selector, Selector::Switch { .. })) {
            bench.watch(bench.timeline.timeout(None), |bench, frame| Ok(bench.matches(frame, switch)?.pop()))?;
        }
        self.guide.is_reached(bench, reached)
    }

    fn is_replaced(&self, stored: &Check, replaced: Option<Check>) -> Result<bool, StepError> {
        let bench = &self.recorder.bench;
        replaced.map_or(Ok(false), |replaced| Ok(bench.filled(&replaced)? == bench.filled(stored)?))
    }

    fn has_no_way(&self) -> bool {
        self.guide.is_for_model() && self.route.steps.iter().all(|step| matches!(step, RouteStep::Expect(_)))
    }

    pub fn mark_healed(&mut self, how: String) {
        self.recorder.bench.note(format!("healed: {how}"));
        self.guide.healed();
        self.is_healed = true;
    }

    pub fn act(&mut self, action: &Action, anchors: &[Anchor]) -> Result<(), StepError> {
        // A list never stops at quite the same place.
        let has_scrolled = self.recorder.actions().last().is_some_and(|last| {
            matches!(last.kind, ActionKind::Scroll { .. } | ActionKind::ScrollTo { .. } | ActionKind::Swipe { .. })
        });
        let targets = self.recorder.act_anchored(action.clone(), anchors)?;
        for ((target, locator), old) in targets.iter().zip(action.kind.targets()).zip(anchors) {
            if target.moved_from.is_some() && !has_scrolled {
                self.mark_healed(format!("{locator} has moved from {} to {}", old.rect, target.anchor.rect));
                action::show_repair(self.recorder.bench, old, target);
            }
        }
        self.replaced = self.guide.follow_up(self.recorder, action, &targets)?;
        self.last = targets.into_iter().next().map(|target| (action.clone(), target.frame)).or(self.last.take());
        Ok(())
    }

    /// Returns whether it was there.
    pub fn close_popup(&mut self, step: &RouteStep) -> Result<bool, StepError> {
        let RouteStep::Do { action, anchors, is_optional: true, .. } = step else { return Ok(false) };
        let (bench, targets) = (&mut *self.recorder.bench, action.kind.targets());
        let is_there = targets.first().map_or(Ok(false), |target| action::is_shown(bench, target, anchors.first()))?;
        is_there.then(|| action::perform_anchored(bench, action, anchors)).transpose().map(|done| done.is_some())
    }
}
