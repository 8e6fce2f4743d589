//! Whose silence it is: a device under test that was declared off may give no picture and no console.

use std::cell::RefCell;
use std::time::Duration;

use super::Bench;
use crate::device::Outages;
use crate::device::console::Line;
use crate::step::{PlanDuration, ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};

#[derive(Default)]
pub(super) struct Health {
    /// Outages that were over before this were an earlier test's.
    watched_from: Timestamp,
    excused: Vec<ExpectedOutage>,
    /// While the device starts and has shown nothing that a test looks for, when its time is up.
    boot_end: Option<Timestamp>,
    /// Whether the test has switched the power off, and not on again.
    pub has_cut_power: bool,
    /// The first forbidden line that the console printed in this test.
    fatal: RefCell<Option<StepError>>,
    /// Each display's lost frames when the test began.
    lost_frames: Vec<(u64, u64)>,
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
    pub fn forget_outages(&mut self) {
        self.watched_from = Timestamp::now();
    }

    pub fn declare_off(&mut self) {
        if !self.is_declared_off() {
            self.excused.push(ExpectedOutage { from: Timestamp::now(), until: None, booted: None });
        }
        self.boot_end = None;
    }

    pub fn declare_on(&mut self, boot: Duration) {
        self.declare_off();
        self.boot_end = Some(Timestamp::now() + boot);
        self.excused.last_mut().into_iter().for_each(|excuse| excuse.until = self.boot_end);
    }

    pub fn is_declared_off(&self) -> bool {
        self.excused.last().is_some_and(|excuse| excuse.until.is_none())
    }

    /// Whether the device is declared off, or still has time to start.
    pub fn is_silence_expected(&self) -> bool {
        self.is_declared_off() || self.boot_end.is_some_and(|end| end > Timestamp::now())
    }

    /// The last instant up to `instant` at which the device was allowed to be silent.
    pub fn excused_until(&self, instant: Timestamp) -> Timestamp {
        let begun = self.excused.iter().filter(|excuse| excuse.from <= instant);
        begun.map(|excuse| excuse.until.map_or(instant, |until| until.min(instant))).max().unwrap_or_default()
    }

    pub fn has_booted(&mut self) {
        if let (Some(_), Some(excuse)) = (self.boot_end.take(), self.excused.last_mut()) {
            excuse.booted = Some(Timestamp::now());
        }
    }

    /// A picture may go again while the device starts, and no check passes without one.
    pub fn ensure_no(&self, outages: &Outages) -> Result<(), StepError> {
        self.ensure_excused(outages, |excuse| excuse.until)
    }

    /// `end` says until when an excuse covers an outage's beginning.
    fn ensure_excused(
        &self,
        outages: &Outages,
        end: impl Fn(&ExpectedOutage) -> Option<Timestamp>,
    ) -> Result<(), StepError> {
        let is_excused = |outage: &crate::device::Outage| {
            let overlaps = |excuse: &ExpectedOutage| {
                end(excuse).is_none_or(|end| outage.from <= end)
                    && outage.until.is_none_or(|until| until >= excuse.from)
            };
            outage.is_excusable && self.excused.iter().any(overlaps)
        };
        outages
            .since(self.watched_from)
            .into_iter()
            .find(|outage| !is_excused(outage))
            .map_or(Ok(()), |outage| Err(outage.cause.into()))
    }
}

impl Bench {
    /// Opens the devices, and gives those that have just gone the time to come back. Otherwise a drop of one second
    /// would turn every test that remains into an error. One that stays away is waited for once.
    pub(super) fn await_devices(&mut self) {
        let (before, deadline) = (self.devices.monitor.devices(), Timestamp::now() + self.config.timing.timeout.0);
        let was_working = |name: &str| before.iter().any(|device| device.name == name && device.problem.is_none());
        loop {
            self.devices.open_missing(true);
            let devices = self.devices.monitor.devices();
            let is_awaited = devices.iter().any(|device| device.problem.is_some() && was_working(&device.name));
            if !is_awaited || self.health.is_silence_expected() || self.stop.is_raised() || deadline <= Timestamp::now()
            {
                return;
            }
            sleep_until(Timestamp::now() + millis(250));
        }
    }

    /// A declaration that the device is off ends with its test. A start goes on into the next.
    pub(super) fn reset_health(&mut self) {
        let now = Timestamp::now();
        self.health.excused.retain(|excuse| excuse.until.is_some_and(|until| until > now));
        (self.health.watched_from, self.health.has_cut_power) = (now, false);
        self.health.fatal.take();
        self.health.lost_frames = self.lost_frames();
    }

    /// How long to wait for a check or a target.
    pub fn timeout(&self, given: Option<PlanDuration>) -> Duration {
        let booting = self.health.boot_end.map_or(Duration::ZERO, |end| end.since(self.cursor));
        given.map_or(self.config.timing.timeout.0.max(booting), |span| span.0)
    }

    /// Proves a display live, and returns how far its history is complete.
    pub(super) fn confirm_display(&self, screen: usize) -> Result<Timestamp, StepError> {
        let display = self.devices.display(screen)?;
        let live = display.confirm()?;
        self.health.ensure_no(display.history().outages()).map(|()| live)
    }

    pub(super) fn confirm_bus(&self, bus: usize) -> Result<Timestamp, StepError> {
        let port = self.devices.bus(bus)?.port();
        let live = port.confirm()?;
        self.health.ensure_no(&port.log().outages).map(|()| live)
    }

    /// Every step relies on these: a console that is gone could be hiding a forbidden line, and a device
    /// without its rest-bus misbehaves with good reason.
    pub fn confirm_background(&self) -> Result<(), StepError> {
        for (index, bus) in self.config.catalog.buses.iter().enumerate() {
            if bus.sending.iter().any(|sending| sending.is_simulated) {
                self.confirm_bus(index)?;
            }
        }
        self.confirm_console()
    }

    pub(super) fn confirm_console(&self) -> Result<(), StepError> {
        if self.config.console.is_none() {
            return Ok(());
        }
        let console = self.devices.console()?;
        console.confirm()?;
        self.pass_on_console(false)?;
        let (outages, now) = (&console.printed().outages, Timestamp::now());
        self.health.ensure_excused(outages, |excuse| excuse.booted.or(excuse.until))?;
        match outages.current().filter(|_| self.health.excused_until(now) < now) {
            Some(outage) => {
                Err(ReasonCode::CheckFailed
                    .because(format!("the device's console has not come back: {}", outage.cause)))
            }
            None => Ok(()),
        }
    }

    /// Records the console's new lines, and fails once for the first that is forbidden.
    pub(super) fn pass_on_console(&self, with_open_line: bool) -> Result<(), StepError> {
        let (Ok(console), Some(config)) = (self.devices.console(), &self.config.console) else { return Ok(()) };
        let (mut outcome, (lines, lost)) = (Ok(()), console.printed().take_new(with_open_line));
        if lost > 0 {
            outcome = Err(ReasonCode::FramesDropped
                .because(format!("the console printed faster than it can be read, and {lost} lines were lost")));
        }
        for Line { at, text: line, .. } in lines {
            self.observer.console_line(at, &line);
            if let Some(pattern) = config.fail_on.iter().find(|pattern| pattern.regex().is_match(&line))
                && self.health.fatal.borrow().is_none()
            {
                let fault = ReasonCode::ForbiddenLine
                    .because(format!("the console printed \"{line}\", which `fail_on` forbids by {pattern}"));
                self.health.fatal.replace(Some(fault.clone()));
                outcome = Err(fault);
            }
        }
        outcome
    }

    /// The failure that a forbidden console line has earned the test, in whichever of its phases.
    pub fn forbidden_line(&self) -> Option<StepError> {
        let _ = self.pass_on_console(true);
        self.health.fatal.borrow().clone()
    }

    fn lost_frames(&self) -> Vec<(u64, u64)> {
        let capture_stats = |index: usize| self.devices.display(index).ok()?.capture_stats();
        (0..self.config.screens.len())
            .map(|index| {
                capture_stats(index).map_or((0, 0), |capture_stats| (capture_stats.damaged, capture_stats.skipped))
            })
            .collect()
    }

    /// The frames that the grabbers lost during this test: damaged ones, and skipped ones.
    pub fn frames_lost_in_test(&self) -> (u64, u64) {
        let now = self.lost_frames();
        let pairs = now.iter().zip(&self.health.lost_frames);
        pairs.fold((0, 0), |sum, (now, then)| {
            (sum.0 + now.0.saturating_sub(then.0), sum.1 + now.1.saturating_sub(then.1))
        })
    }
}
