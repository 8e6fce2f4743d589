//! The device sends a message.

use std::time::Duration;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::config::MessageRef;
use crate::step::{Polarity, StepError};

/// Where it is forbidden, a message is there for this long after each arrival.
const ARRIVAL: Duration = Duration::from_micros(100);

pub struct Message<'a>(pub MessageRef<'a>);

impl Probe for Message<'_> {
    fn subject(&self) -> Subject {
        Subject::Event
    }

    fn sources(&self) -> Sources {
        Sources::group(self.0.bus, self.0.position)
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let last = checker.timeline.recordings().bus(self.0.bus)?.last_update(self.0.position, moment.instant);
        let counts_after = match moment.polarity {
            _ if moment.is_baseline => moment.instant - checker.config.timing.absent_for.0.max(self.min_absence()),
            Polarity::Wanted => moment.reference.began,
            Polarity::Forbidden => moment.instant - ARRIVAL,
        };
        Ok(match last.filter(|last| *last > counts_after) {
            Some(last) => Sample { expires: Some(last + ARRIVAL), ..Sample::new(true, "it came") },
            None => Sample::new(false, "it has not come since the last stimulus"),
        })
    }

    fn min_absence(&self) -> Duration {
        self.0.message.cycle.unwrap_or_default() * 2
    }
}
