//! Waiting for the device, and choosing the moments that are worth a look.

use std::time::Duration;

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::{Rect, merge_overlapping};

use super::Bench;
use crate::device::display::Shown;
use crate::step::StepError;
use crate::util::clock::{Timestamp, millis};

/// A picture that never rests, such as a video, is looked at this often.
pub(super) const MAX_MOTION: Duration = millis(600);
pub(super) const POLL: Duration = millis(25);
/// Spinners and lamps change less than one part in this many of the picture.
const SMALL_MOTION: i64 = 400;

#[derive(Clone)]
pub struct Stimulus {
    /// Before its first event.
    pub began: Timestamp,
    /// At its last event; `None` for a moment at which nothing was done.
    pub completed: Option<Timestamp>,
    /// What each display showed as it began, kept here because the history may drop it.
    pub before: Vec<Option<Frame>>,
    /// When the device was last left alone before it.
    idle_since: Timestamp,
    /// Whether the device has been seen to answer it.
    pub is_answered: bool,
    /// Whether a pop-up has been dismissed since.
    pub was_interrupted: bool,
}

impl Stimulus {
    pub fn none(began: Timestamp) -> Self {
        Self {
            began,
            completed: None,
            before: Vec::new(),
            idle_since: began,
            is_answered: true,
            was_interrupted: false,
        }
    }

    pub fn complete(&mut self, at: Timestamp) {
        (self.completed, self.is_answered) = (Some(at), false);
    }

    pub fn at(&self) -> Timestamp {
        self.completed.unwrap_or(self.began)
    }
}

impl Bench {
    pub(super) fn moment(&self, instant: Timestamp) -> Stimulus {
        let frame = |index: usize| Some(self.devices.display(index).ok()?.history().at(instant).frame);
        let before = (0..self.config.screens.len()).map(frame).collect();
        Stimulus { before, idle_since: self.reaction_end(), ..Stimulus::none(instant) }
    }

    pub(super) fn adopt(&mut self, stimulus: Stimulus) {
        self.end_move(&stimulus);
        self.cursor = stimulus.at();
        self.stimulus = stimulus;
    }

    /// Lets a later `since` refer to the step that has just ended, which began at `started`.
    pub fn mark(&mut self, id: &str, started: Timestamp) {
        let mark = if self.stimulus.completed.is_some_and(|at| at >= started) {
            self.stimulus.clone()
        } else {
            Stimulus { completed: Some(self.cursor), ..self.moment(self.cursor) }
        };
        self.marks.insert(id.into(), mark);
    }

    /// Until when the device may still be about to answer the last stimulus.
    pub(super) fn reaction_end(&self) -> Timestamp {
        self.stimulus.completed.map_or(self.stimulus.began, |at| at + self.config.timing.reaction.0)
    }

    /// A picture that stands this long is at rest. Less than a frame at 60 a second would say nothing.
    pub(super) fn rest(&self) -> Duration {
        self.config.timing.rest.0.max(millis(20))
    }

    pub(super) fn sleep_until(&self, instant: Timestamp) -> Result<(), StepError> {
        loop {
            self.ensure_running()?;
            match instant.since(Timestamp::now()) {
                Duration::ZERO => return Ok(()),
                left => crate::util::clock::sleep_until(Timestamp::now() + left.min(POLL)),
            }
        }
    }

    /// Waits until the display's history is complete up to `instant`, and returns how far it is.
    pub(super) fn reach(&self, screen: usize, instant: Timestamp) -> Result<Timestamp, StepError> {
        const MAX_SILENCE: Duration = millis(500);
        loop {
            self.sleep_until(instant.min(Timestamp::now() + MAX_SILENCE))?;
            match self.confirm_display(screen)? {
                live if live >= instant => return Ok(live),
                _ => {}
            }
        }
    }

    pub(super) fn shown(&self, screen: usize, instant: Timestamp) -> Result<Shown, StepError> {
        Ok(self.devices.display(screen)?.history().at(instant))
    }

    /// The first instant from `from` on at which the picture rests, as long as one comes soon.
    pub(super) fn next_rest(&self, screen: usize, from: Timestamp) -> Result<Timestamp, StepError> {
        let (mut instant, mut known_until) = (from, Timestamp::default());
        loop {
            if known_until < instant + self.rest() {
                known_until = self.reach(screen, instant + self.rest())?;
            }
            let shown = self.shown(screen, instant)?;
            let (bounds, later) = (shown.frame.bounds(), self.shown(screen, instant + self.rest())?.frame);
            let is_moving =
                Change::between(&shown.frame, &later, bounds, &[], NOISE).pixels * SMALL_MOTION > bounds.area();
            match shown.until {
                Some(next) if is_moving && next < from + MAX_MOTION => instant = next,
                _ => return Ok(instant.max(shown.from)),
            }
        }
    }

    /// When the picture next changes after `instant`, or `deadline` if it does not before that.
    pub(super) fn next_change(
        &self,
        screen: usize,
        instant: Timestamp,
        deadline: Timestamp,
    ) -> Result<Timestamp, StepError> {
        let mut known_until = instant;
        loop {
            match self.shown(screen, instant)?.until {
                Some(change) => return Ok(change.min(deadline)),
                None if known_until >= deadline => return Ok(deadline),
                None => known_until = self.reach(screen, deadline.min(known_until + POLL))?,
            }
        }
    }

    /// Waits until the screen has answered the last stimulus and rests, or has had its time to answer.
    pub(super) fn settle(&mut self, screen: usize) -> Result<Timestamp, StepError> {
        let stimulus = self.stimulus.clone();
        let before = stimulus.before.get(screen).cloned().flatten().filter(|_| !stimulus.is_answered);
        let Some(before) = before else { return Ok(self.cursor) };
        let masks =
            self.moving_areas(screen, stimulus.idle_since.max(stimulus.began - millis(1000)), stimulus.began)?;
        let (mut instant, end) = (self.cursor, self.reaction_end());
        loop {
            instant = self.next_rest(screen, instant)?;
            let frame = self.shown(screen, instant)?.frame;
            if instant >= end || Change::between(&before, &frame, frame.bounds(), &masks, NOISE).is_visible() {
                self.stimulus.is_answered = true;
                return Ok(instant);
            }
            instant = self.next_change(screen, instant, end)?;
        }
    }

    fn moving_areas(&self, screen: usize, start: Timestamp, end: Timestamp) -> Result<Vec<Rect>, StepError> {
        let frames = self.devices.display(screen)?.history().between(start.min(end), end);
        let changes = frames.windows(2).flat_map(|pair| {
            let bounds = pair[1].frame.bounds();
            let areas = Change::between(&pair[0].frame, &pair[1].frame, bounds, &[], NOISE).areas;
            areas.into_iter().map(move |area| area.grown(8, 8).clipped(bounds))
        });
        Ok(merge_overlapping(changes))
    }

    /// The parts of the screen that move by themselves, from watching it untouched for a blink or two.
    pub fn animated_regions(&mut self) -> Result<Vec<Rect>, StepError> {
        const WATCHED: Duration = millis(1100);
        let settled = self.settle(self.screen)?.max(self.reaction_end());
        let start = self.next_rest(self.screen, settled.max(Timestamp::now() - WATCHED))?;
        let end = self.reach(self.screen, start + WATCHED)?;
        self.moving_areas(self.screen, start, end)
    }

    /// The screen as it is now, once it has answered the last stimulus and rests.
    pub fn look(&mut self) -> Result<Frame, StepError> {
        let settled = self.settle(self.screen)?;
        self.cursor = self.next_rest(self.screen, settled.max(Timestamp::now() - self.rest()))?;
        Ok(self.shown(self.screen, self.cursor)?.frame)
    }

    /// Shows `judge` the present screen, again after each change, until it returns `Some` or `timeout` is over.
    pub fn watch<T>(
        &mut self,
        timeout: Duration,
        mut judge: impl FnMut(&mut Self, &Frame) -> Result<Option<T>, StepError>,
    ) -> Result<Option<T>, StepError> {
        let settled = self.settle(self.screen)?;
        let deadline = Timestamp::now() + timeout;
        let mut instant = settled;
        loop {
            instant = self.next_rest(self.screen, instant.max(Timestamp::now() - self.rest()))?;
            let frame = self.shown(self.screen, instant)?.frame;
            let found = if frame.has_signal() { judge(self, &frame)? } else { None };
            if found.is_some() || instant >= deadline {
                self.cursor = self.cursor.max(instant);
                return Ok(found);
            }
            // A judge may be waiting for nothing but the reaction time to pass.
            instant = self.next_change(
                self.screen,
                instant,
                deadline.min(instant + self.config.timing.reaction.0.max(self.rest())),
            )?;
        }
    }
}
