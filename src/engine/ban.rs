//! `never`: a check that must hold at no moment of some steps, on a device that was there to be watched.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use vision::change::is_blank;

use super::probe::{CheckResult, Probe, Purpose};
use super::timeline::Stimulus;
use super::traffic::freshness;
use super::{Bench, ObservationKind};
use crate::step::{Check, Condition, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

/// A `never` whose steps are running.
#[derive(Clone)]
pub(super) struct NeverCheck {
    check: Check,
    screen: usize,
    opened: Stimulus,
    /// The first instant that has not been looked at.
    next: Timestamp,
}

impl Bench {
    pub fn open_ban(&mut self, check: &Check) -> Result<(), StepError> {
        let (check, opened) = (self.filled(check)?, self.moment(self.cursor));
        self.bans.push(NeverCheck { check, screen: self.screen, next: self.cursor, opened });
        Ok(())
    }

    /// Looks at what has happened since the last look. That is done after each step, while the history is whole.
    pub fn enforce_bans(&mut self) -> Result<(), StepError> {
        (0..self.bans.len()).try_for_each(|index| self.enforce(index, Timestamp::now()))
    }

    /// With `has_passed`, the device first gets its time to answer the last step, or to start.
    pub fn close_ban(&mut self, has_passed: bool) -> Result<(), StepError> {
        let outcome = self.bans.len().checked_sub(1).filter(|_| has_passed).map_or(Ok(()), |index| self.see_out(index));
        self.bans.pop();
        outcome
    }

    fn see_out(&mut self, index: usize) -> Result<(), StepError> {
        let (ban, mut end) = (self.bans[index].clone(), self.reaction_end().max(Timestamp::now()));
        self.enforce(index, end)?;
        // Silence shows nothing forbidden, and proves nothing.
        let has_started = self.health.excused_until(end) > ban.opened.began;
        let since = if has_started { end } else { ban.opened.began };
        let mut silence =
            self.silence(&ban.check, ban.screen, [since, end])?.filter(|_| !self.health.is_declared_off());
        // The wait for a message ends where `enforce` finds it overdue.
        while silence.as_ref().is_some_and(|silence| silence.is_unknown || self.health.excused_until(end) == end) {
            end = Timestamp::now() + self.rest();
            self.enforce(index, end)?;
            silence = self.silence(&ban.check, ban.screen, [end, end])?;
            if silence.is_none() {
                end = end + self.config.timing.reaction.0;
                self.enforce(index, end)?;
            }
        }
        if let Some(silence) = silence {
            return Err(self.breach(&ban, end, silence));
        }
        let actual = format!("it was not so in {}", PlanDuration(end.since(ban.opened.began)));
        self.tell(ObservationKind::Saw, format!("never: {}", ban.check), Some(actual), None);
        Ok(())
    }

    fn enforce(&mut self, index: usize, end: Timestamp) -> Result<(), StepError> {
        let (ban, start) = (self.bans[index].clone(), std::mem::replace(&mut self.bans[index].next, end).min(end));
        let step_screen = std::mem::replace(&mut self.screen, ban.screen);
        let sources = self.sources(&ban.check);
        self.screen = step_screen;
        let sources = sources?;
        let breach = self.walk(&sources, [start, end], |bench, instant| {
            let probe = Probe { instant, screen: ban.screen, reference: &ban.opened, purpose: Purpose::Forbid };
            let finding = Some(bench.probe(&ban.check, probe)?).filter(|finding| finding.holds);
            let heard_from = ban.opened.began.max(bench.health.excused_until(instant));
            Ok(finding
                .or(bench.stale(&ban.check, heard_from, instant)?)
                .map_or(Continue(()), |finding| Break((instant, finding))))
        })?;
        match breach {
            Some((instant, finding)) => Err(self.breach(&ban, instant, finding)),
            None => self.ensure_watched(&sources, [start, end], self.config.timing.shortest_event.0),
        }
    }

    fn breach(&mut self, ban: &NeverCheck, instant: Timestamp, finding: CheckResult) -> StepError {
        let actual = format!("after {}, {}", PlanDuration(instant.since(ban.opened.began)), finding.actual);
        self.tell(ObservationKind::Missed, format!("never: {}", ban.check), Some(actual.clone()), finding.view);
        finding
            .code
            .unwrap_or(ReasonCode::CheckFailed)
            .because(format!("it must never be that {}, but {actual}", ban.check))
    }

    /// A cyclic signal of the check whose message is overdue at `instant`. It is not missed before `from`.
    fn stale(&self, check: &Check, from: Timestamp, instant: Timestamp) -> Result<Option<CheckResult>, StepError> {
        let Condition::Signal { signal, .. } = &check.condition else {
            let mut parts = check.condition.parts().iter().map(|part| self.stale(part, from, instant).transpose());
            return parts.find_map(|part| part).transpose();
        };
        let found = self.config.catalog.find(signal).map_err(|why| ReasonCode::InvalidStep.because(why))?;
        let last = self.devices.bus(found.bus)?.port().log().last(found.message.id, instant, |_| Some(()));
        let away = instant.since(last.map_or(from, |(at, ())| at.max(from)));
        let is_stale = away > found.message.cycle.map_or(Duration::MAX, freshness);
        let why = || format!("{} does not come, so its value is not known", found.message.name);
        Ok(is_stale.then(|| CheckResult { is_unknown: true, ..CheckResult::new(false, why()) }))
    }

    /// A source of the check that gave no sign of life in the window.
    fn silence(&self, check: &Check, screen: usize, window: [Timestamp; 2]) -> Result<Option<CheckResult>, StepError> {
        let screen = self.screen_of(check, screen)?;
        Ok(match &check.condition {
            Condition::All { all: parts } | Condition::Any { any: parts, .. } => {
                return parts.iter().find_map(|part| self.silence(part, screen, window).transpose()).transpose();
            }
            Condition::Signal { .. } => self.stale(check, Timestamp::default(), window[1])?,
            Condition::Console { .. } => {
                let outage = self.devices.console()?.printed().outages.current();
                outage.map(|outage| CheckResult::new(false, format!("the console has not come back: {}", outage.cause)))
            }
            Condition::Picture { .. } | Condition::Message { .. } => None,
            _ => {
                let frames = self.devices.display(screen)?.history().between(window[0], window[1]);
                let last = frames.last().filter(|_| frames.iter().rev().all(|shown| is_blank(&shown.frame)));
                last.map(|last| CheckResult::blank(&last.frame))
            }
        })
    }
}
