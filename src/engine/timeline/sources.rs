//! The devices that a check depends on: proving them live, and the instants at which they had something new.

use std::time::Duration;

use super::{POLL, Timeline};
use crate::device::diag::Transport;
use crate::step::{Pattern, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

#[derive(Clone, Default)]
pub struct Sources {
    pub screens: Vec<usize>,
    /// Each as a bus and a group of signals on it.
    pub groups: Vec<(usize, usize)>,
    pub lines: Vec<LineWatch>,
}

/// The lines of one console that can change an answer. A log has far too many others to look again at each.
#[derive(Clone)]
pub struct LineWatch {
    pub console: usize,
    pub pattern: Pattern,
}

impl Sources {
    pub fn screen(screen: usize) -> Self {
        Self { screens: vec![screen], ..Self::default() }
    }

    pub fn group(bus: usize, group: usize) -> Self {
        Self { groups: vec![(bus, group)], ..Self::default() }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.screens
            .extend(other.screens.into_iter().filter(|screen| !self.screens.contains(screen)).collect::<Vec<_>>());
        self.groups.extend(other.groups);
        self.lines.extend(other.lines);
        self
    }
}

pub fn frames_dropped(gap: Duration) -> StepError {
    ReasonCode::FramesDropped.because(format!(
        "{} of frames that this check needs were dropped, because the screen changes faster than it can be read; \
         narrow the check with a `region`",
        PlanDuration(gap)
    ))
}

pub fn updates_lost() -> StepError {
    ReasonCode::FramesDropped.because("bus frames that this check needs were lost before they could be read")
}

impl Timeline {
    /// Proves a display live, and returns how far its history is complete.
    pub(super) fn confirm_display(&self, screen: usize) -> Result<Timestamp, StepError> {
        let display = self.recordings.display(screen)?;
        let live = display.confirm()?;
        self.confirmed.borrow_mut().insert(screen, live);
        self.health.ensure_expected(display.history().outages()).map(|()| live)
    }

    /// How far a working display's history is known to be complete. A new proof costs a grabber a frame.
    pub(super) fn confirmed_until(&self, screen: usize) -> Option<Timestamp> {
        let display = self.recordings.display(screen).ok()?;
        let is_streaming = display.snapshots().is_none() && display.history().outages().current().is_none();
        self.confirmed.borrow().get(&screen).copied().filter(|_| is_streaming)
    }

    pub fn confirm_bus(&self, bus: usize) -> Result<Timestamp, StepError> {
        let bus = self.recordings.bus(bus)?;
        let live = bus.confirm()?;
        self.health.ensure_expected(bus.outages()).map(|()| live)
    }

    /// Waits until the other end of a bus has shown that it was still there after `instant`.
    pub fn await_bus(&self, bus: usize, instant: Timestamp) -> Result<(), StepError> {
        loop {
            self.confirm_bus(bus)?;
            match self.recordings.bus(bus)?.is_heard_since(instant) {
                Ok(true) => return Ok(()),
                _ if self.health.is_declared_off() => return Ok(()),
                Ok(false) => self.sleep_until(Timestamp::now() + POLL)?,
                Err(_) if self.health.is_silence_expected() => return Ok(()),
                Err(error) => return Err(error.into()),
            }
        }
    }

    pub fn confirm_transport(&self, transport: &dyn Transport) -> Result<Timestamp, StepError> {
        let live = transport.confirm()?;
        self.health.ensure_expected(transport.outages()).map(|()| live)
    }

    pub fn confirm_consoles(&self) -> Result<(), StepError> {
        (0..self.config.consoles.len()).try_for_each(|index| self.confirm_console(index))
    }

    fn confirm_console(&self, index: usize) -> Result<(), StepError> {
        let console = self.recordings.console(index)?;
        console.confirm()?;
        self.console.read(&self.recordings, false);
        self.console.take_error()?;
        let (outages, now) = (&console.printed().outages, Timestamp::now());
        self.health.ensure_expected_before_boot(outages)?;
        match outages.current().filter(|_| self.health.excused_until(now) < now) {
            Some(outage) => {
                Err(ReasonCode::CheckFailed
                    .because(format!("the device's console has not come back: {}", outage.cause)))
            }
            None => Ok(()),
        }
    }

    /// A log may come up long after the picture, and only then tells what the device printed while it started.
    pub fn await_logs(&self) -> Result<(), StepError> {
        for (index, _) in self.config.consoles.iter().enumerate().filter(|(_, console)| console.is_log()) {
            let outages = &self.recordings.console(index)?.printed().outages;
            while outages.current().is_some() && !self.health.is_declared_off() {
                self.confirm_console(index)?;
                self.sleep_until(Timestamp::now() + POLL)?;
            }
            self.confirm_console(index)?;
        }
        Ok(())
    }

    /// Every step relies on these: a console that is gone could be hiding a forbidden line, and a device
    /// without its rest-bus or its diagnostic session misbehaves with good reason.
    pub fn confirm_background(&self) -> Result<(), StepError> {
        for (index, bus) in self.config.catalog.buses.iter().enumerate() {
            if bus.sending.iter().any(|sending| sending.is_simulated) {
                self.confirm_bus(index)?;
            }
        }
        self.recordings.doip.iter().try_for_each(|entity| self.health.ensure_expected_before_boot(entity.outages()))?;
        self.confirm_consoles()
    }

    /// Proves every source live, and returns how far all their records are complete.
    pub fn confirm(&self, sources: &Sources) -> Result<Timestamp, StepError> {
        let asked = Timestamp::now();
        sources.screens.iter().try_for_each(|screen| self.confirm_display(*screen).map(drop))?;
        sources.groups.iter().try_for_each(|(bus, _)| self.confirm_bus(*bus).map(drop))?;
        (!sources.lines.is_empty()).then(|| self.confirm_consoles()).transpose()?;
        Ok(asked)
    }

    /// Waits until the records of all sources are complete up to `instant`.
    pub fn reach_all(&self, sources: &Sources, instant: Timestamp) -> Result<(), StepError> {
        self.sleep_until(instant)?;
        sources.screens.iter().try_for_each(|screen| self.reach(*screen, instant).map(drop))?;
        self.confirm(&Sources { screens: Vec::new(), ..sources.clone() }).map(drop)
    }

    /// When any source first had something new after `instant`, as far as is recorded.
    pub fn recorded_event(&self, sources: &Sources, instant: Timestamp) -> Result<Option<Timestamp>, StepError> {
        let mut events = Vec::new();
        for &screen in &sources.screens {
            let shown = self.shown(screen, instant)?;
            events.extend(if shown.from > instant { Some(shown.from) } else { shown.until });
        }
        for &(bus, group) in &sources.groups {
            events.extend(self.recordings.bus(bus)?.next_update(group, instant));
        }
        for LineWatch { console, pattern } in &sources.lines {
            let printed = self.recordings.console(*console)?.printed();
            let lines = printed.between(self.stimulus.began.min(instant), Timestamp::now());
            let next = lines.iter().find(|line| line.at > instant && pattern.regex().is_match(&line.text));
            events.extend(next.map(|line| line.at));
        }
        Ok(events.into_iter().min())
    }

    /// Waits for the next event after `instant`, and returns `deadline` if there is none by then.
    pub fn next_event(
        &self,
        sources: &Sources,
        instant: Timestamp,
        deadline: Timestamp,
    ) -> Result<Timestamp, StepError> {
        let are_screens = sources.groups.is_empty() && sources.lines.is_empty();
        let confirmed = sources.screens.iter().map(|screen| self.confirmed_until(*screen)).min().flatten();
        let mut known_until = confirmed.filter(|_| are_screens).map_or(instant, |confirmed| confirmed.max(instant));
        loop {
            match self.recorded_event(sources, instant)? {
                Some(event) if event <= deadline => return Ok(event),
                _ if known_until >= deadline => return Ok(deadline),
                _ => self.sleep_until(deadline.min(known_until + POLL))?,
            }
            known_until = self.confirm(sources)?;
        }
    }

    /// The longest stretch whose frames were captured, and then dropped from the history.
    pub fn longest_gap(&self, sources: &Sources, [start, end]: [Timestamp; 2]) -> Result<Duration, StepError> {
        sources.screens.iter().try_fold(Duration::ZERO, |longest, screen| {
            Ok(longest.max(self.recordings.display(*screen)?.history().longest_gap(start, end)))
        })
    }

    /// Refuses a verdict on a stretch from which the records have lost anything that lasts `shortest`.
    pub fn ensure_kept(&self, sources: &Sources, span: [Timestamp; 2], shortest: Duration) -> Result<(), StepError> {
        let gap = self.longest_gap(sources, span)?;
        if !gap.is_zero() && gap >= shortest {
            return Err(frames_dropped(gap));
        }
        for &(bus, group) in &sources.groups {
            self.await_bus(bus, span[1])?;
            if !self.recordings.bus(bus)?.is_complete_since(group, span[0]) {
                return Err(updates_lost());
            }
        }
        for watch in &sources.lines {
            if !self.recordings.console(watch.console)?.printed().is_complete_since(span[0]) {
                let why = "the console printed more lines than are kept; narrow a log with its filters";
                return Err(ReasonCode::FramesDropped.because(why));
            }
        }
        Ok(())
    }

    /// As [`Self::ensure_kept`], and the grabber too must have been fast enough to catch it.
    pub fn ensure_watched(&self, sources: &Sources, span: [Timestamp; 2], shortest: Duration) -> Result<(), StepError> {
        self.confirm(sources)?;
        self.ensure_kept(sources, span, shortest)?;
        sources.screens.iter().try_for_each(|screen| self.ensure_not_blind(*screen, span, shortest))?;
        for &(bus, _) in &sources.groups {
            let blind = self.recordings.bus(bus)?.longest_unwatched(span);
            if !blind.is_zero() && blind >= shortest {
                let [blind, shortest] = [blind, shortest].map(PlanDuration);
                return Err(ReasonCode::Undecided.because(format!(
                    "the bus was not read for {blind}, and this check must not miss anything of {shortest}; shorten \
                     its `poll`, or raise `shortest_event` under [timing]"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn ensure_not_blind(
        &self,
        screen: usize,
        [start, end]: [Timestamp; 2],
        shortest: Duration,
    ) -> Result<(), StepError> {
        let display = self.recordings.display(screen)?;
        let blind = match display.snapshots() {
            Some(snapshots) => snapshots.longest_blind(start, end),
            None => display.history().longest_blind(start, end),
        };
        if blind < shortest {
            return Ok(());
        }
        let ([blind, shortest], remedy) = ([blind, shortest].map(PlanDuration), display.remedy_for_pauses());
        Err(ReasonCode::Undecided.because(format!(
            "the display gave no frame for {blind}, and this check must not miss anything of {shortest}; {remedy}"
        )))
    }

    /// How much earlier than `instant` a change that was first seen then may have happened.
    pub fn uncertainty_at(&self, sources: &Sources, instant: Timestamp) -> Result<Duration, StepError> {
        let of_buses = sources.groups.iter().try_fold(Duration::ZERO, |longest, (bus, group)| {
            self.recordings.bus(*bus).map(|bus| longest.max(bus.uncertainty_at(*group, instant)))
        });
        let mut delay = of_buses?;
        for LineWatch { console, pattern } in &sources.lines {
            let lines =
                self.recordings.console(*console)?.printed().between(instant - Duration::from_nanos(1), instant);
            let matching = lines.iter().filter(|line| pattern.regex().is_match(&line.text));
            delay = matching.map(|line| line.delay).fold(delay, Duration::max);
        }
        sources.screens.iter().try_fold(delay, |longest, screen| {
            let shown = self.shown(*screen, instant)?;
            Ok(if shown.from == instant { longest.max(shown.uncertainty + shown.gap_before) } else { longest })
        })
    }
}
