//! The devices that a check depends on, and the instants at which they had something new.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Bench;
use super::timeline::POLL;
use crate::dbc::{CanId, Origin};
use crate::step::{Check, Condition, ReasonCode, StepError, Watch};
use crate::util::clock::{Timestamp, millis};

/// A signal goes stale between two frames, with no event to tell of it.
const MAX_STRIDE: Duration = millis(100);

#[derive(Default)]
pub(super) struct Sources {
    pub screens: Vec<usize>,
    pub messages: Vec<(usize, CanId)>,
    pub console: bool,
}

impl Bench {
    pub(super) fn sources(&self, check: &Check) -> Result<Sources, StepError> {
        let (mut sources, catalog) = (Sources::default(), &self.config.catalog);
        let (mut pending, invalid) =
            (vec![(check, self.screen)], |why: crate::config::LookupError| ReasonCode::InvalidStep.because(why));
        while let Some((check, screen)) = pending.pop() {
            let screen = self.screen_of(check, screen)?;
            match &check.condition {
                Condition::All { all: parts } | Condition::Any { any: parts, .. } => {
                    pending.extend(parts.iter().map(|part| (part, screen)))
                }
                Condition::Console { .. } => sources.console = true,
                Condition::Signal { signal, .. } => sources
                    .messages
                    .push(catalog.find(signal).map(|found| (found.bus, found.message.id)).map_err(invalid)?),
                Condition::Message { message } | Condition::Watch(Watch::Cycle { message, .. }) => {
                    sources
                        .messages
                        .push(catalog.message(message).map(|found| (found.bus, found.message.id)).map_err(invalid)?);
                }
                _ if sources.screens.contains(&screen) => {}
                _ => sources.screens.push(screen),
            }
        }
        Ok(sources)
    }

    /// Proves every source live, and returns how far all their records are complete.
    pub(super) fn confirm(&self, sources: &Sources) -> Result<Timestamp, StepError> {
        let asked = Timestamp::now();
        sources.screens.iter().try_for_each(|screen| self.confirm_display(*screen).map(drop))?;
        sources.messages.iter().try_for_each(|(bus, _)| self.confirm_bus(*bus).map(drop))?;
        if sources.console {
            self.devices.console()?;
            self.confirm_console()?;
        }
        Ok(asked)
    }

    /// When any source first had something new after `instant`, as far as is recorded.
    pub(super) fn recorded_event(&self, sources: &Sources, instant: Timestamp) -> Result<Option<Timestamp>, StepError> {
        let mut events = Vec::new();
        for &screen in &sources.screens {
            let shown = self.shown(screen, instant)?;
            events.extend(if shown.from > instant { Some(shown.from) } else { shown.until });
        }
        for &(bus, id) in &sources.messages {
            events.extend(
                self.devices.bus(bus)?.port().log().after(id, Origin::Rx, instant, 1).first().map(|(at, _)| *at),
            );
        }
        if sources.console {
            let lines = self.devices.console()?.printed().between(self.stimulus.began.min(instant), Timestamp::now());
            events.extend(lines.iter().map(|line| line.at).find(|at| *at > instant));
        }
        Ok(events.into_iter().min())
    }

    pub(super) fn next_event(
        &self,
        sources: &Sources,
        instant: Timestamp,
        deadline: Timestamp,
    ) -> Result<Timestamp, StepError> {
        let mut known_until = instant;
        loop {
            match self.recorded_event(sources, instant)? {
                Some(event) if event <= deadline => return Ok(event),
                _ if known_until >= deadline => return Ok(deadline),
                _ => self.sleep_until(deadline.min(known_until + POLL))?,
            }
            known_until = self.confirm(sources)?;
        }
    }

    /// Visits `start`, every instant at which a source had something new, and `end`.
    pub(super) fn walk<T>(
        &mut self,
        sources: &Sources,
        [start, end]: [Timestamp; 2],
        mut visit: impl FnMut(&mut Self, Timestamp) -> Result<ControlFlow<T>, StepError>,
    ) -> Result<Option<T>, StepError> {
        self.sleep_until(start)?;
        self.confirm(sources)?;
        let mut instant = start;
        loop {
            if let ControlFlow::Break(found) = visit(self, instant)? {
                return Ok(Some(found));
            }
            if instant >= end {
                return self.confirm(sources).map(|_| None);
            }
            instant = self.next_event(
                sources,
                instant,
                if sources.messages.is_empty() { end } else { end.min(instant + MAX_STRIDE) },
            )?;
        }
    }

    /// The longest stretch whose frames were captured, and then dropped from the history.
    pub(super) fn longest_gap(
        &self,
        sources: &Sources,
        start: Timestamp,
        end: Timestamp,
    ) -> Result<Duration, StepError> {
        let gaps =
            sources.screens.iter().map(|screen| Ok(self.devices.display(*screen)?.history().longest_gap(start, end)));
        gaps.into_iter().try_fold(Duration::ZERO, |longest, gap: Result<_, StepError>| Ok(longest.max(gap?)))
    }

    /// Refuses a verdict on a stretch in which something that lasts `shortest` could have gone unseen.
    pub(super) fn ensure_watched(
        &self,
        sources: &Sources,
        [start, end]: [Timestamp; 2],
        shortest: Duration,
    ) -> Result<(), StepError> {
        let gap = self.longest_gap(sources, start, end)?;
        if gap >= shortest {
            return Err(super::probe::frames_dropped(gap));
        }
        for &screen in &sources.screens {
            let blind = self.devices.display(screen)?.history().longest_blind(start, end);
            if blind >= shortest {
                let [blind, shortest] = [blind, shortest].map(crate::step::PlanDuration);
                return Err(ReasonCode::Undecided.because(format!(
                    "the grabber gave no frame for {blind}, and this check must not miss anything of {shortest}; it needs a higher frame rate"
                )));
            }
        }
        for &(bus, id) in &sources.messages {
            if !self.devices.bus(bus)?.port().log().is_whole_since(id, start) {
                return Err(super::traffic::overrun());
            }
        }
        Ok(())
    }

    /// How much earlier than `instant` a change that was first seen then may have happened.
    pub(super) fn uncertainty_at(&self, sources: &Sources, instant: Timestamp) -> Result<Duration, StepError> {
        let shown = sources.screens.iter().map(|screen| self.shown(*screen, instant)).collect::<Result<Vec<_>, _>>()?;
        Ok(shown
            .iter()
            .filter(|shown| shown.from == instant)
            .map(|shown| shown.uncertainty + shown.gap_before)
            .max()
            .unwrap_or_default())
    }
}
