//! Finding a route's way again, where a target is no longer there.

use super::RouteStep;
use super::map::{plain_label, signature_of};
use super::replay::Replay;
use crate::engine::Anchor;
use crate::step::{Action, ActionKind, Check, PlanDuration, ReasonCode, StepError};

fn is_missing<T>(outcome: &Result<T, StepError>) -> bool {
    outcome.as_ref().is_err_and(|error| error.code == ReasonCode::TargetNotFound)
}

impl Replay<'_, '_> {
    /// Tries the cheapest way first. Returns the next step's index.
    pub fn heal(
        &mut self,
        index: usize,
        action: &Action,
        anchors: &[Anchor],
        error: StepError,
    ) -> Result<usize, StepError> {
        let (route, broken) =
            (self.route, ReasonCode::RouteBroken.because(format!("the stored route no longer works: {error}")));
        let retry = |replay: &mut Self| match replay.act(action, anchors) {
            outcome if is_missing(&outcome) => Ok(false),
            outcome => outcome.map(|()| true),
        };
        for step in &route.steps {
            if self.close_popup(step)? && retry(self)? {
                return Ok(index + 1);
            }
        }
        let dead = self.dead_button()?;
        let target = action.kind.targets().first().copied().filter(|target| target.description().is_none());
        let label =
            target.and_then(|target| plain_label(target.query()?)).filter(|_| route.may_travel && self.last.is_none());
        if let Some(label) = label
            && self.guide.navigator().go_to(self.recorder, label)?
        {
            self.mark_healed(format!("\"{label}\" was not on this screen, and the map has led to it"));
            if matches!(action.kind, ActionKind::ScrollTo { .. }) && retry(self)? {
                return Ok(index + 1);
            }
        }
        if let Some(target) = target.filter(|_| !matches!(action.kind, ActionKind::ScrollTo { .. })) {
            let kind = ActionKind::ScrollTo { scroll_to: target.clone(), at: None };
            let scrolled = self.recorder.act(Action { kind, timeout: Some(PlanDuration::default()) });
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
        let (before, now) = (signature_of(bench, before)?.0, signature_of(bench, &now)?.0);
        Ok(before.distance(&now, &Default::default()).map(|_| action.clone()))
    }

    /// Has a model get to the route's next checks. Returns the index of the first of them.
    pub fn replan(&mut self, index: usize, broken: StepError) -> Result<usize, StepError> {
        let rest = &self.route.steps[index..];
        let is_touch = |step: &&RouteStep| matches!(step, RouteStep::Do { action, .. } if action.kind.needs_input() || !action.kind.is_stimulus());
        let touches = rest.iter().take_while(is_touch).count();
        let check = |step: &RouteStep| if let RouteStep::Expect(check) = step { Some(check.clone()) } else { None };
        let checks: Vec<Check> = rest[touches..].iter().map_while(check).collect();
        match self.guide.find_way(self.recorder, &checks, touches == rest.len(), &broken) {
            Ok(false) => Err(broken),
            Err(error)
                if matches!(error.code, ReasonCode::PlannerGaveUp | ReasonCode::InCircles | ReasonCode::OutOfSteps) =>
            {
                Err(broken.code.because(format!("{broken}; {error}")))
            }
            Err(error) => Err(error.code.because(format!("{broken}; and it could not be healed: {error}"))),
            Ok(true) => {
                if self.is_at_home || self.last.is_some() {
                    self.mark_healed("a model has found another way".into());
                }
                Ok(index + touches)
            }
        }
    }
}
