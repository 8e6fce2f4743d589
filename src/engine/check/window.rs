//! The one place that turns a check's options into the span of time that it looks at.

use std::time::Duration;

use crate::engine::{Stimulus, Timeline, invalid};
use crate::step::{Check, ReasonCode, StepError};
use crate::util::clock::Timestamp;

#[derive(Clone)]
pub struct Window {
    /// Only what came after this counts, and `within` counts from it.
    pub reference: Stimulus,
    pub start: Timestamp,
    /// From when a forbidden thing must not have come. Before `start`, the steps in between waited for nothing.
    pub forbidden_from: Timestamp,
    /// By when the state must have come.
    pub deadline: Timestamp,
    /// Whether the plan gives time for a forbidden thing to go. Otherwise only what was there before gets that.
    pub waits_for_absence: bool,
    /// An absence must last its time from here on, or from where it is found if that is later.
    pub absence_from: Timestamp,
    /// Whether a sure "no" ends the wait too, as it does for `if`.
    pub takes_any_answer: bool,
}

impl Window {
    pub fn of(check: &Check, timeline: &Timeline) -> Result<Self, StepError> {
        let reference = timeline.reference(check.since.as_deref())?.clone();
        let start = match (check.within, reference.completed) {
            (None, _) => timeline.cursor(),
            (Some(_), _) if reference.is_unread => {
                return Err(ReasonCode::Undecided.because(
                    "the device had not read the value, so `within` has nothing to count from; show the page that \
                     has it first, or raise the `timeout` of its bus",
                ));
            }
            (Some(_), Some(completed)) => completed.max(reference.began),
            (Some(_), None) => return Err(invalid("`within` has no stimulus before it to count from")),
        };
        let timeout = timeline.timeout(check.timeout).max(check.within.map_or(Duration::ZERO, |limit| limit.0));
        Ok(Self {
            waits_for_absence: waits_for_absence(check),
            forbidden_from: if waits_for_absence(check) { start } else { timeline.absence_start() },
            deadline: start.max(reference.latest()) + timeout,
            ..Self::at(start, reference)
        })
    }

    /// Whether it only asks that things stay away.
    pub fn is_plain_absence(check: &Check) -> bool {
        let stays_away = |leaf: &&Check| leaf.presence.ends_absent() && !leaf.presence.disappears;
        !waits_for_absence(check) && check.leaves().iter().all(stays_away)
    }

    /// For one look, with no waiting.
    pub fn at(instant: Timestamp, reference: Stimulus) -> Self {
        Self {
            reference,
            start: instant,
            forbidden_from: instant,
            deadline: instant,
            waits_for_absence: true,
            absence_from: instant,
            takes_any_answer: false,
        }
    }

    /// The same wait, begun at a later instant.
    pub fn moved_to(&self, start: Timestamp) -> Self {
        Self { start, forbidden_from: start, deadline: start + self.deadline.since(self.start), ..self.clone() }
    }

    /// What came behind a pop-up can be seen only once that is closed.
    pub fn past_popup(self, cleared: Timestamp, reaction: Duration) -> Self {
        let deadline = if cleared > self.start { self.deadline.max(cleared + reaction) } else { self.deadline };
        Self { deadline, ..self }
    }
}

fn waits_for_absence(check: &Check) -> bool {
    check.timeout.is_some() || check.within.is_some() || check.presence.disappears
}
