//! Switching the device, seeing that it went off, and being told that it is off.

use std::time::Duration;

use vision::change::{Change, NOISE};

use crate::engine::finder::Content;
use crate::engine::timeline::POLL;
use crate::engine::{Bench, ObservationKind, Stimulus, Timeline};
use crate::step::{Action, DutState, PlanDuration, PowerChange, ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis};

/// A device is meant to ride out a shorter drop, so its picture need not go.
const MIN_NOTICED_CUT: Duration = millis(100);

pub(super) fn declare(bench: &mut Bench, state: DutState) {
    match state {
        DutState::Off | DutState::Asleep => bench.timeline.health.declare_off(),
        DutState::On => bench.timeline.health.declare_on(bench.config.timing.boot.0),
    }
}

pub(super) fn switch(
    bench: &mut Bench,
    action: &Action,
    change: PowerChange,
    off_for: Option<PlanDuration>,
) -> Result<(), StepError> {
    bench.guard.admit_power()?;
    bench.devices.power()?;
    declare(bench, DutState::Off);
    // A time counts from before the switch is asked, so that it is never measured too short.
    let mut stimulus = bench.timeline.moment(Timestamp::now());
    let mut asked = stimulus.began;
    if change != PowerChange::On {
        bench.actions.power_cut.get_or_insert_with(|| stimulus.clone());
    }
    let own_cycle =
        if change == PowerChange::Cycle && off_for.is_none() { bench.devices.power()?.cycle() } else { None };
    if let Some(outcome) = own_cycle {
        outcome?;
        // The cut came at some time during the command, and nothing from before it may pass for what follows.
        stimulus.began = Timestamp::now();
    } else {
        if change != PowerChange::On {
            bench.devices.power()?.switch(false)?;
        }
        if change == PowerChange::Cycle {
            bench.timeline.sleep_until(Timestamp::now() + off_for.unwrap_or(bench.config.timing.off_for).0)?;
            stimulus = bench.timeline.moment(Timestamp::now());
            asked = stimulus.began;
        }
        if change != PowerChange::Off {
            bench.devices.power()?.switch(true)?;
        }
    }
    bench.add_stimulus(stimulus.completed_at(asked));
    let cut = bench.actions.power_cut.take_if(|_| change != PowerChange::Off);
    if change != PowerChange::Off {
        declare(bench, DutState::On);
    }
    bench.emit(ObservationKind::Did, action, None, None);
    match cut.filter(|_| off_for.is_none_or(|off_for| off_for.0 >= MIN_NOTICED_CUT)) {
        Some(cut) => await_loss(bench, &cut).map(|lost| bench.timeline.advance_to(lost)),
        None => Ok(()),
    }
}

/// When the device was seen to go off. Behind a stuck relay, every check after a power cycle would pass.
fn await_loss(bench: &mut Bench, cut: &Stimulus) -> Result<Timestamp, StepError> {
    let (deadline, mut looked_until) = (Timestamp::now() + bench.config.timing.timeout.0, cut.began);
    loop {
        let mut consoles =
            (0..bench.config.consoles.len()).flat_map(|index| bench.timeline.recordings().console(index));
        if consoles.any(|console| !console.printed().outages.since(cut.began).is_empty()) {
            return Ok(cut.began);
        }
        let now = Timestamp::now();
        for screen in 0..bench.config.screens.len() {
            if let Some(lost) = picture_lost(bench, screen, cut, [looked_until, now])? {
                return Ok(lost);
            }
        }
        if now > deadline {
            return Err(ReasonCode::PowerNotCut.because(
                "the power was switched off and on, but the picture never went; look for a stuck relay or a second \
                 supply, or lengthen `off_for`. If this switch is not the display's, work it with a tool step",
            ));
        }
        looked_until = now;
        bench.timeline.sleep_until(now + POLL)?;
    }
}

fn picture_lost(
    bench: &mut Bench,
    screen: usize,
    cut: &Stimulus,
    span: [Timestamp; 2],
) -> Result<Option<Timestamp>, StepError> {
    if !bench.timeline.recordings().display(screen)?.follows_device() {
        return Ok(Some(cut.began));
    }
    bench.timeline.reach(screen, span[1])?;
    let before = bench.timeline.frame_before(cut, screen)?;
    let (bounds, content_before) = (before.bounds(), bench.finder.content(&before)?);
    for shown in bench.timeline.shown_between(screen, span)? {
        let is_lost = match bench.finder.content(&shown.frame)? {
            Content::NoSignal | Content::Black => true,
            Content::Application => {
                2 * Change::between(&before, &shown.frame, bounds, &[], NOISE).pixels > bounds.area()
            }
            other => other != content_before,
        };
        if is_lost {
            return Ok(Some(shown.from));
        }
    }
    Ok(None)
}

/// Switches on what a test's steps left off, so that one failure does not cost the rest of the night.
pub fn restore_power(bench: &mut Bench) -> Result<(), StepError> {
    if bench.actions.power_cut.take().is_some() {
        bench.devices.power()?.switch(true)?;
        declare(bench, DutState::On);
    }
    Ok(())
}

/// Waits for a console whose adapter comes back with the device.
pub(super) fn await_console(timeline: &Timeline, index: usize) -> Result<(), StepError> {
    let deadline = Timestamp::now() + timeline.timeout(None);
    loop {
        timeline.confirm_consoles()?;
        match timeline.recordings().console(index)?.printed().outages.current() {
            None => return Ok(()),
            Some(outage) if Timestamp::now() > deadline => {
                let why = format!("the device's console has not come back: {}", outage.cause);
                return Err(ReasonCode::CheckFailed.because(why));
            }
            Some(_) => timeline.sleep_until(Timestamp::now() + millis(100))?,
        }
    }
}
