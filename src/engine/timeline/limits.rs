//! What ends a test from outside: a request to stop, and its time limit.

use std::sync::Arc;

use crate::engine::Observer;
use crate::step::{PlanDuration, ReasonCode, StepError};
use crate::util::clock::{StopFlag, Timestamp};

#[derive(Clone)]
pub struct Limits {
    stop: StopFlag,
    /// When the time is up, and how much there was.
    time: Option<(Timestamp, PlanDuration)>,
    observer: Arc<dyn Observer>,
}

impl Limits {
    pub fn new(stop: StopFlag, observer: Arc<dyn Observer>) -> Self {
        Self { stop, time: None, observer }
    }

    /// With no time limit until one is set.
    pub fn set_stop(&mut self, stop: StopFlag) {
        (self.stop, self.time) = (stop, None);
    }

    pub fn set_time(&mut self, limit: PlanDuration) {
        self.time = Some((Timestamp::now() + limit.0, limit));
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    pub(super) fn ensure_within(&self) -> Result<(), StepError> {
        self.observer.pulse();
        match self.time {
            _ if self.is_stopped() => Err(ReasonCode::Cancelled.because("the run was cancelled")),
            Some((end, limit)) if Timestamp::now() > end => Err(ReasonCode::TimeLimit
                .because(format!("the time limit of {limit} has passed; raise `time_limit` if it is too short"))),
            _ => Ok(()),
        }
    }
}
