//! Dismissing the pop-ups that the bench file declares. That is no stimulus, and no part of any route.

use std::sync::Arc;

use vision::frame::Frame;

use super::finder::MatchMode;
use super::probe::{CheckResult, Purpose};
use super::{Bench, ObservationKind, View};
use crate::config::Interruption;
use crate::step::{Check, Condition, Query, ReasonCode, StepError};
use crate::util::clock::Timestamp;

/// In one step. More is a device that does not let itself be used.
pub(super) const MAX_DISMISSALS: usize = 4;

fn queries(check: &Check) -> Vec<&Query> {
    let own = if let Condition::Seen { query, .. } = &check.condition { Some(&**query) } else { None };
    own.into_iter().chain(check.condition.parts().iter().flat_map(queries)).collect()
}

fn denies(check: &Check) -> bool {
    check.presence.ends_absent() || check.condition.parts().iter().any(denies)
}

/// A step that names a pop-up or its button is about it, and deals with it itself.
fn is_named(interruption: &Interruption, named: &[&Query]) -> bool {
    let buttons =
        interruption.dismiss.iter().flat_map(|action| action.kind.targets()).filter_map(|target| target.query());
    buttons.chain([&interruption.when]).any(|own| named.iter().any(|query| query.selector == own.selector))
}

impl Bench {
    fn may_be_interrupted(&self) -> bool {
        !self.config.interruptions.is_empty() && !self.is_dismissing
    }

    /// Dismisses one that the screen shows now. Returns whether there was one.
    pub fn clear_view(&mut self, named: &[&Query]) -> Result<bool, StepError> {
        if !self.may_be_interrupted() {
            return Ok(false);
        }
        let cursor = self.cursor;
        let frame = self.look()?;
        self.cursor = cursor;
        self.dismiss_in(&frame, named)
    }

    pub(super) fn clear_view_for(&mut self, check: &Check) -> Result<bool, StepError> {
        let is_visual = self.may_be_interrupted() && self.sources(check)?.screens.contains(&self.screen);
        Ok(is_visual && self.clear_view(&queries(check))?)
    }

    /// A pop-up may have covered what was missed, or what was to be absent.
    pub(super) fn judge_undisturbed(&mut self, check: &Check) -> Result<CheckResult, StepError> {
        for _ in 0..MAX_DISMISSALS {
            if check.is_momentary() && self.clear_view_for(check)? {
                continue;
            }
            let finding = self.judge(check, Purpose::Explain)?;
            let is_beyond_doubt = finding.code == Some(ReasonCode::AlreadyTrue) || finding.holds && !denies(check);
            let was_covered = !is_beyond_doubt && self.clear_view_for(check)?;
            let is_timed = check.within.is_some() || check.once || check.presence.disappears;
            if is_timed && (was_covered || !finding.holds && !is_beyond_doubt && self.stimulus.was_interrupted) {
                let actual = "a pop-up came meanwhile".into();
                return Ok(CheckResult { holds: false, code: Some(ReasonCode::Undecided), actual, ..finding });
            } else if !was_covered {
                return Ok(finding);
            }
        }
        Ok(CheckResult::new(false, "pop-ups keep coming"))
    }

    pub(super) fn dismiss_in(&mut self, frame: &Frame, named: &[&Query]) -> Result<bool, StepError> {
        let config = Arc::clone(&self.config);
        for interruption in config.interruptions.iter().filter(|interruption| !is_named(interruption, named)) {
            let is_here =
                self.may_be_interrupted() && config.screen(interruption.display.as_deref()) == Ok(self.screen);
            let found = if is_here {
                self.finder.find(frame, self.screen, &interruption.when, MatchMode::Exact)?.matches
            } else {
                Vec::new()
            };
            if let Some(found) = found.first() {
                self.tell(
                    ObservationKind::Dismissed,
                    format!("the pop-up {}", interruption.when),
                    None,
                    Some(View::new(frame.clone(), vec![found.rect])),
                );
                let (stimulus, permit) = (self.stimulus.clone(), self.permit.take());
                self.is_dismissing = true;
                let outcome = self.dismiss(interruption);
                (self.stimulus, self.permit, self.is_dismissing) = (stimulus, permit, false);
                (self.stimulus.is_answered, self.cursor) = (true, self.cursor.max(Timestamp::now() - self.rest()));
                self.stimulus.was_interrupted = true;
                return outcome.map(|()| true);
            }
        }
        Ok(false)
    }

    fn dismiss(&mut self, interruption: &Interruption) -> Result<(), StepError> {
        interruption.dismiss.iter().try_for_each(|action| self.perform(action).map(drop))?;
        let is_gone = |bench: &mut Self, frame: &Frame| {
            Ok(bench
                .finder
                .find(frame, bench.screen, &interruption.when, MatchMode::Exact)?
                .matches
                .is_empty()
                .then_some(()))
        };
        self.watch(self.timeout(None), is_gone)?.ok_or_else(|| {
            ReasonCode::CheckFailed.because(format!("the pop-up {} does not go away", interruption.when))
        })
    }
}
