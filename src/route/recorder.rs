//! The bench as a planner gets it: whatever it does and proves becomes the route.

use vision::geometry::Rect;

use super::RouteStep;
use crate::engine::{Anchor, Bench, Located, Permit, action, redact};
use crate::step::{Action, ActionKind, Check, StepError, template};

pub struct Recorder<'a> {
    pub bench: &'a mut Bench,
    steps: Vec<RouteStep>,
    performed: Vec<Performed>,
}

/// An action that was carried out, with its variables filled in, and where its targets were.
#[derive(Clone)]
pub struct Performed {
    pub action: Action,
    pub places: Vec<Rect>,
    /// Whether it gave a signal another value than it had.
    pub has_changed_signal: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(bench: &'a mut Bench) -> Self {
        Self { bench, steps: Vec::new(), performed: Vec::new() }
    }

    pub fn within<T>(&mut self, permit: &Permit, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, result) = (self.bench.guard.set_permit(Some(permit.clone())), work(self));
        self.bench.guard.set_permit(outer);
        result
    }

    pub fn act(&mut self, action: Action) -> Result<Vec<Located>, StepError> {
        self.act_anchored(action, &[])
    }

    pub fn act_anchored(&mut self, action: Action, anchors: &[Anchor]) -> Result<Vec<Located>, StepError> {
        let has_changed_signal = matches!(&action.kind, ActionKind::Set { set } if set.iter().any(|(name, value)| {
            // What is refused is reported by the action itself.
            action::would_change(self.bench, name, value).unwrap_or(true)
        }));
        let (targets, mut anchors) = (action::perform_anchored(self.bench, &action, anchors)?, Vec::new());
        // The patch of one value of a variable must not be tapped for another.
        let varies = !template::placeholders_in(&action.kind.targets()).is_empty();
        for target in targets.iter().filter(|_| !varies) {
            let (secrets, mut anchor) = (redact::secret_areas(self.bench, &target.frame)?, target.anchor.clone());
            anchor.patches.retain(|(area, _)| !secrets.iter().any(|secret| secret.overlaps(*area)));
            anchors.push(anchor);
        }
        let places = targets.iter().map(|target| target.anchor.rect).collect();
        self.performed.push(Performed { action: self.bench.filled(&action)?, places, has_changed_signal });
        self.steps.push(RouteStep::Do { action, anchors, unless: None, is_optional: false });
        Ok(targets)
    }

    /// Stores an action that was not needed this time, for a replay that starts elsewhere.
    pub fn keep(&mut self, action: Action) {
        self.steps.push(RouteStep::Do { action, anchors: Vec::new(), unless: None, is_optional: false });
    }

    pub fn keep_step(&mut self, step: RouteStep) {
        self.steps.push(step);
    }

    /// For a touch that has only closed a pop-up.
    pub fn make_last_optional(&mut self) {
        if let Some(RouteStep::Do { is_optional, .. }) = self.steps.last_mut() {
            *is_optional = true;
        }
    }

    /// Makes the way to the action at `position` as needless as that action is.
    pub fn guard_before(&mut self, position: usize) {
        if let Some(RouteStep::Do { unless: Some(reached), .. }) = self.steps.get(position).cloned() {
            let later = self.steps.split_off(position);
            self.guard_from(0, &reached);
            self.steps.extend(later);
        }
    }

    pub fn position(&self) -> usize {
        self.steps.len()
    }

    /// Makes a replay leave out the actions from `position` on wherever `reached` holds.
    pub fn guard_from(&mut self, position: usize, reached: &Check) {
        for step in &mut self.steps[position..] {
            if let RouteStep::Do { unless, is_optional: false, .. } = step {
                *unless = Some(reached.clone());
            }
        }
    }

    /// For a check that has just held.
    pub fn keep_check(&mut self, check: Check) {
        self.steps.push(RouteStep::Expect(check));
    }

    pub fn actions(&self) -> Vec<&Action> {
        self.steps
            .iter()
            .filter_map(
                |step| if let RouteStep::Do { action, is_optional: false, .. } = step { Some(action) } else { None },
            )
            .collect()
    }

    pub fn performed(&self) -> &[Performed] {
        &self.performed
    }

    pub fn steps(&self) -> &[RouteStep] {
        &self.steps
    }
}
