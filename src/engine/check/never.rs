//! `never`: a check that must hold at no moment of some steps, on a device that was there to be watched.

use std::ops::ControlFlow::{Break, Continue};

use super::checker::{Checker, Moment};
use super::formula::{Depth, Formula};
use super::judge::running_from;
use super::sample::{Gap, Judged, Sample};
use super::window::Window;
use crate::engine::{Stimulus, Timeline};
use crate::step::Check;
use crate::util::clock::Timestamp;

/// A look that keeps a `never` from passing, and its time.
pub type Breach = (Timestamp, Sample);

/// A `never` whose steps are running.
#[derive(Clone)]
pub struct NeverCheck {
    pub check: Check,
    pub screen: usize,
    pub opened: Stimulus,
    /// The first instant that has not been looked at.
    pub next: Timestamp,
    /// The first look at which it may have been so. A sure one may still follow.
    doubt: Option<Breach>,
    /// The first look of the stretch, going on still, in which there was nothing to see.
    blind: Option<Breach>,
}

impl NeverCheck {
    pub fn open(check: Check, screen: usize, timeline: &Timeline) -> Self {
        let next = timeline.cursor();
        Self { check, screen, opened: timeline.moment(next), next, doubt: None, blind: None }
    }

    pub fn covered_since(&self) -> Option<Timestamp> {
        self.blind.as_ref().filter(|(_, sample)| sample.gap == Some(Gap::Covered)).map(|(since, _)| *since)
    }

    /// Looks at what has happened up to `end`, and returns the first sure breach.
    pub fn scan(&mut self, checker: &mut Checker, end: Timestamp) -> Judged<Option<Breach>> {
        let (check, opened, start) = (self.check.clone(), self.opened.clone(), self.next.min(end));
        let (timeline, timing) = (checker.timeline, checker.config.timing);
        let (mut formula, mut from) = (Formula::new(&check, self.screen, checker.config)?, start);
        loop {
            let found = formula.walk(checker, Moment::new(from, &opened).forbidding(), end, |at, sample| {
                // A picture may go between two screens. If it goes for longer out of the blue, the application is down.
                let is_down = |(since, first): &Breach| {
                    let is_unprompted = !timeline.is_in_transition(*since);
                    let is_on = *since > opened.began && timeline.health.excused_until(*since) < *since;
                    let allowed = if is_unprompted { timing.reaction } else { timing.timeout };
                    first.gap == Some(Gap::NotRunning) && is_on && at.since(*since) > allowed.0
                };
                self.doubt = self.doubt.take().or(self.blind.clone().filter(is_down));
                match sample.gap {
                    None if sample.holds() => return Break((at, sample)),
                    None => self.blind = None,
                    Some(Gap::Doubt) => drop(self.doubt.get_or_insert((at, sample))),
                    gap if self.blind.as_ref().is_some_and(|(_, first)| first.gap == gap) => {}
                    Some(_) => self.blind = Some((at, sample)),
                }
                Continue(())
            })?;
            let Some((at, sample)) = found else { break };
            if !formula.has_absence() {
                return Ok(Some((at, sample)));
            }
            // What is forbidden is itself an absence, which must last its time.
            let (window, mut afresh) =
                (Window::at(at, opened.clone()), Formula::new(&check, self.screen, checker.config)?);
            match afresh.sample_to(checker, Moment::new(at, &opened).forbidding(), Depth::Whole(&window))? {
                whole if whole.holds() => return Ok(Some((at, whole))),
                _ if at >= end => break,
                _ => from = timeline.next_event(&formula.sources, at, end)?,
            }
        }
        timeline.ensure_watched(&formula.sources, [start, end], timing.shortest_event.0)?;
        self.next = self.next.max(end);
        Ok(None)
    }

    /// Gives the device its time to answer the last step, or to start, and waits for a look that can tell.
    pub fn close(&mut self, checker: &mut Checker) -> Judged<Option<Breach>> {
        let (timeline, timing) = (checker.timeline, checker.config.timing);
        if !Formula::new(&self.check, self.screen, checker.config)?.sources.lines.is_empty() {
            // A line that is on its way was printed in time.
            timeline.sleep_until(timeline.reaction_end())?;
            timeline.await_logs()?;
        }
        let mut end = timeline.reaction_end().max(Timestamp::now());
        let deadline = end.max(timeline.cleared()) + timeline.timeout(None);
        match running_from(checker, self.screen)? {
            Ok(running) if running > self.opened.began => end = end.max(running + timing.absent_for.0),
            Ok(_) => {}
            Err(not_started) => {
                return Ok(self.scan(checker, not_started.end)?.or(Some((not_started.end, not_started.sample))));
            }
        }
        loop {
            let was_blind = self.blind.is_some() && self.next > self.opened.began;
            if let Some(breach) = self.scan(checker, end)? {
                return Ok(Some(breach));
            }
            match &self.blind {
                // What is declared off shows nothing, and is not meant to.
                _ if timeline.health.is_declared_off() => return Ok(self.doubt.clone()),
                _ if self.doubt.is_some() => return Ok(self.doubt.clone()),
                None if was_blind => end = end + timing.reaction.0,
                None => return Ok(timeline.ensure_read_since(self.opened.began).map(|()| None)?),
                Some(blind) if end >= deadline => return Ok(Some(blind.clone())),
                Some(_) => end = end + timeline.rest(),
            }
        }
    }
}
