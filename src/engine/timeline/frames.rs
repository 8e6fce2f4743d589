//! A display's frames in time: waiting for them, and choosing those that are worth a look.

use std::time::Duration;

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::{Rect, merge_overlapping};

use super::{Sources, Stimulus, Timeline};
use crate::device::display::{Shown, Snapshots};
use crate::step::{ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis};

/// A picture that never rests, such as a video, is looked at this often.
pub const MAX_MOTION: Duration = millis(600);
pub const POLL: Duration = millis(25);
/// Spinners and lamps change less than one part in this many of the picture.
const SMALL_MOTION: i64 = 400;

impl Timeline {
    /// Waits until the display's history is complete up to `instant`, and returns how far it is.
    pub fn reach(&self, screen: usize, instant: Timestamp) -> Result<Timestamp, StepError> {
        const MAX_SILENCE: Duration = millis(500);
        let known = match self.snapshots(screen) {
            Some(snapshots) => Some(snapshots.complete_until()).filter(|live| *live >= instant),
            None => self.confirmed_until(screen).filter(|live| *live > instant),
        };
        if let Some(live) = known {
            self.ensure_running()?;
            return self.health.ensure_expected(self.recordings.display(screen)?.history().outages()).map(|()| live);
        }
        loop {
            self.sleep_until(instant.min(Timestamp::now() + MAX_SILENCE))?;
            match self.confirm_display(screen)? {
                live if live >= instant => return Ok(live),
                _ => {}
            }
        }
    }

    pub fn shown(&self, screen: usize, instant: Timestamp) -> Result<Shown, StepError> {
        Ok(self.recordings.display(screen)?.history().at(instant))
    }

    pub fn shown_between(&self, screen: usize, [start, end]: [Timestamp; 2]) -> Result<Vec<Shown>, StepError> {
        Ok(self.recordings.display(screen)?.history().between(start.min(end), end))
    }

    /// What the display showed as a stimulus began.
    pub fn frame_before(&self, stimulus: &Stimulus, screen: usize) -> Result<Frame, StepError> {
        stimulus.frame_before(screen).cloned().map_or_else(|| Ok(self.shown(screen, stimulus.began)?.frame), Ok)
    }

    /// The first instant from `from` on at which the picture rests, as long as one comes soon.
    pub fn next_rest(&self, screen: usize, from: Timestamp) -> Result<Timestamp, StepError> {
        let (mut instant, mut known_until) = (from, Timestamp::default());
        loop {
            let rested = self.seen_for(&[screen], instant, self.rest())?;
            if known_until < rested {
                known_until = self.reach(screen, rested)?;
            }
            let shown = self.shown(screen, instant)?;
            let (bounds, later) = (shown.frame.bounds(), self.shown(screen, rested)?.frame);
            let is_moving =
                Change::between(&shown.frame, &later, bounds, &[], NOISE).pixels * SMALL_MOTION > bounds.area();
            match shown.until {
                Some(next) if is_moving && next < from + MAX_MOTION => instant = next,
                _ => return Ok(instant.max(shown.from)),
            }
        }
    }

    /// When the picture next changes after `instant`, or `deadline` if it does not before that.
    pub fn next_change(&self, screen: usize, instant: Timestamp, deadline: Timestamp) -> Result<Timestamp, StepError> {
        let mut known_until = instant;
        loop {
            match self.shown(screen, instant)?.until {
                Some(change) => return Ok(change.min(deadline)),
                None if known_until >= deadline => return Ok(deadline),
                None => known_until = self.reach(screen, deadline.min(known_until + POLL))?,
            }
        }
    }

    /// When the screen came to rest after it answered the last stimulus, if it did by `deadline`.
    /// What moved by itself before the stimulus is no answer.
    pub fn answer(&self, screen: usize, deadline: Timestamp) -> Result<Option<Timestamp>, StepError> {
        let stimulus = &self.stimulus;
        let before = self.frame_before(stimulus, screen)?;
        let masks =
            self.moving_areas(screen, [stimulus.idle_since.max(stimulus.began - millis(1000)), stimulus.began])?;
        let mut instant = stimulus.at().max(stimulus.began);
        loop {
            instant = self.next_rest(screen, instant)?;
            let frame = self.shown(screen, instant)?.frame;
            if Change::is_visible_between(&before, &frame, frame.bounds(), &masks) {
                return Ok(Some(instant));
            } else if instant >= deadline {
                return Ok(None);
            }
            instant = self.next_change(screen, instant, deadline)?;
        }
    }

    /// Waits until the screen has answered the last stimulus and rests, or has had its time to answer.
    pub fn settle(&self, screen: usize) -> Result<Timestamp, StepError> {
        let end = self.reaction_end();
        if self.settled.get().is_none() && self.stimulus.completed.is_some() && self.cursor < end {
            self.settled.set(Some(self.answer(screen, end)?.unwrap_or(end)));
        }
        Ok(self.settled.get().map_or(self.cursor, |settled| settled.max(self.cursor)))
    }

    /// Whether the wait for the answer to the last stimulus is over.
    pub fn has_settled(&self) -> bool {
        self.settled.get().is_some() || self.cursor > self.stimulus.at()
    }

    fn moving_areas(&self, screen: usize, span: [Timestamp; 2]) -> Result<Vec<Rect>, StepError> {
        let frames = self.shown_between(screen, span)?;
        let changes = frames.windows(2).flat_map(|pair| {
            let bounds = pair[1].frame.bounds();
            let areas = Change::between(&pair[0].frame, &pair[1].frame, bounds, &[], NOISE).areas;
            areas.into_iter().map(move |area| area.grown(8, 8).clipped(bounds))
        });
        Ok(merge_overlapping(changes))
    }

    /// The parts of the screen that move by themselves, from watching it untouched for a blink or two.
    pub fn animated_regions(&self, screen: usize) -> Result<Vec<Rect>, StepError> {
        const WATCHED: Duration = millis(1100);
        let settled = self.settle(screen)?.max(self.reaction_end());
        let start = self.next_rest(screen, settled.max(Timestamp::now() - WATCHED))?;
        let end = self.reach(screen, start + WATCHED)?;
        self.moving_areas(screen, [start, end])
    }

    /// The latest instant at which the screen rests, once it has answered the last stimulus.
    pub fn present(&self, screen: usize) -> Result<Timestamp, StepError> {
        self.next_rest(screen, self.settle(screen)?.max(Timestamp::now() - self.rest()))
    }

    /// For a display that gives single pictures, too far apart to tell what happened between them.
    pub fn snapshots(&self, screen: usize) -> Option<&Snapshots> {
        self.recordings.display(screen).ok()?.snapshots()
    }

    /// Refuses a check that measures time, or that a picture could satisfy by being the same now and then.
    pub fn ensure_continuous(&self, sources: &Sources, check: &str) -> Result<(), StepError> {
        let Some(&screen) = sources.screens.iter().find(|screen| self.snapshots(**screen).is_some()) else {
            return Ok(());
        };
        Err(ReasonCode::Refused.because(format!(
            "`{check}` needs every frame, and the display `{}` gives only single pictures; use an HDMI grabber",
            self.config.screens[screen].name
        )))
    }

    /// Refuses an absence where something that matters could have come and gone between two pictures.
    pub fn ensure_snapshots_suffice(&self, sources: &Sources, span: [Timestamp; 2]) -> Result<(), StepError> {
        let mut screens = sources.screens.iter().filter(|screen| self.snapshots(**screen).is_some());
        screens.try_for_each(|screen| self.ensure_not_blind(*screen, span, self.config.timing.shortest_event.0))
    }

    /// Takes a picture for a stimulus to be compared with. A display that is lost says so when it is looked at.
    pub fn refresh_snapshots(&self, except: Option<usize>) {
        for screen in (0..self.config.screens.len()).filter(|screen| Some(*screen) != except) {
            if self.snapshots(screen).is_some() {
                let _ = self.confirm_display(screen);
            }
        }
    }

    /// Until when what the displays show at `instant` must stay, to have been seen for `duration`. One picture
    /// stands for a long time, and yet shows only a moment.
    pub fn seen_for(&self, screens: &[usize], instant: Timestamp, duration: Duration) -> Result<Timestamp, StepError> {
        let mut seen = instant;
        for &screen in screens {
            if let Some(snapshots) = self.snapshots(screen) {
                self.reach(screen, instant)?;
                seen = seen.max(snapshots.taken_by(instant));
            }
        }
        Ok(seen + duration)
    }
}
