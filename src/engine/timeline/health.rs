//! Whose silence it is: a device under test that was declared off may give no picture and no console.

use std::collections::BTreeMap;
use std::time::Duration;

use vision::frame::Frame;

use crate::device::{Outage, Outages};
use crate::step::StepError;
use crate::util::clock::Timestamp;

#[derive(Default)]
pub struct Health {
    /// Outages that were over before this were an earlier test's.
    watched_from: Timestamp,
    expected: Vec<ExpectedOutage>,
    /// While the device starts and has shown nothing that a test looks for, when its time is up.
    boot_end: Option<Timestamp>,
    /// Whether any positive check has held since the device was last switched on.
    has_answered: bool,
    /// For each display, the last frame on which a positive check held.
    proven_frames: BTreeMap<usize, Frame>,
}

/// A time in which the device may be silent.
struct ExpectedOutage {
    from: Timestamp,
    /// `None` while it is declared off.
    until: Option<Timestamp>,
    /// When it first showed something that a test looked for.
    booted: Option<Timestamp>,
}

impl Health {
    /// A declaration that the device is off ends with its test. A start goes on into the next.
    pub(super) fn begin_test(&mut self) {
        let now = Timestamp::now();
        self.expected.retain(|outage| outage.until.is_some_and(|until| until > now));
        self.watched_from = now;
        self.proven_frames.clear();
    }

    pub fn forget_outages(&mut self) {
        self.watched_from = Timestamp::now();
    }

    pub fn declare_off(&mut self) {
        if !self.is_declared_off() {
            self.expected.push(ExpectedOutage { from: Timestamp::now(), until: None, booted: None });
        }
        self.boot_end = None;
        self.proven_frames.clear();
    }

    pub fn declare_on(&mut self, boot: Duration) {
        self.declare_off();
        (self.boot_end, self.has_answered) = (Some(Timestamp::now() + boot), false);
        self.expected.last_mut().into_iter().for_each(|outage| outage.until = self.boot_end);
    }

    pub fn is_declared_off(&self) -> bool {
        self.expected.last().is_some_and(|outage| outage.until.is_none())
    }

    /// Whether the device is declared off, or still has time to start.
    pub fn is_silence_expected(&self) -> bool {
        self.is_declared_off() || self.boot_end.is_some_and(|end| end > Timestamp::now())
    }

    /// The last instant up to `instant` at which the device was allowed to be silent.
    pub fn excused_until(&self, instant: Timestamp) -> Timestamp {
        let begun = self.expected.iter().filter(|outage| outage.from <= instant);
        begun.map(|outage| outage.until.map_or(instant, |until| until.min(instant))).max().unwrap_or_default()
    }

    /// When the device was last declared off or switched, up to `instant`. What it sent before that is void.
    pub fn last_switched(&self, instant: Timestamp) -> Timestamp {
        self.expected.iter().map(|outage| outage.from).filter(|from| *from <= instant).max().unwrap_or_default()
    }

    /// When the device was first declared off or switched after `instant`.
    pub fn next_switch(&self, instant: Timestamp) -> Option<Timestamp> {
        self.expected.iter().map(|outage| outage.from).find(|from| *from > instant)
    }

    pub fn boot_end(&self) -> Option<Timestamp> {
        self.boot_end
    }

    pub fn has_answered(&self) -> bool {
        self.has_answered
    }

    /// A positive check on a signal or the console has held. The screen may still be far behind.
    pub fn note_answer(&mut self) {
        self.has_answered = true;
    }

    /// Something that the test looks for was found on this frame.
    pub fn note_running(&mut self, screen: usize, frame: Frame) {
        self.proven_frames.insert(screen, frame);
        self.has_answered = true;
    }

    pub fn note_booted(&mut self) {
        if let (Some(_), Some(outage)) = (self.boot_end.take(), self.expected.last_mut()) {
            outage.booted = Some(Timestamp::now());
        }
    }

    pub fn proven_frame(&self, screen: usize) -> Option<&Frame> {
        self.proven_frames.get(&screen)
    }

    /// A picture may go again while the device starts, and no check passes without one.
    pub(super) fn ensure_expected(&self, outages: &Outages) -> Result<(), StepError> {
        self.ensure_covered(outages, |expected| expected.until)
    }

    /// A console that goes after the device is up could hide a forbidden line.
    pub(super) fn ensure_expected_before_boot(&self, outages: &Outages) -> Result<(), StepError> {
        self.ensure_covered(outages, |expected| expected.booted.or(expected.until))
    }

    /// `end` says until when an expected outage covers the beginning of a real one.
    fn ensure_covered(
        &self,
        outages: &Outages,
        end: impl Fn(&ExpectedOutage) -> Option<Timestamp>,
    ) -> Result<(), StepError> {
        let is_covered = |outage: &Outage| {
            let overlaps = |expected: &ExpectedOutage| {
                end(expected).is_none_or(|end| outage.from <= end)
                    && outage.until.is_none_or(|until| until >= expected.from)
            };
            outage.is_excusable && self.expected.iter().any(overlaps)
        };
        let unexpected = outages.since(self.watched_from).into_iter().find(|outage| !is_covered(outage));
        unexpected.map_or(Ok(()), |outage| Err(outage.cause.into()))
    }
}
