//! Setting and ramping signals, on whichever kind of bus.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::stimulate;
use crate::config::SignalRef;
use crate::device::signal::{Direction, SignalKey};
use crate::engine::{Bench, Timeline};
use crate::step::{Action, Scalar, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};

/// How long after it is due a value must have reached the device.
const DELIVERY_TIMEOUT: Duration = millis(1500);
const RAMP_STEP: Duration = millis(20);
const MAX_RESET_WAIT: Duration = millis(5000);

/// Raw values with their signals' indexes, by bus and group.
type Batch = BTreeMap<(usize, usize), Vec<(usize, i128)>>;

fn batch<'a>(values: impl IntoIterator<Item = (SignalRef<'a>, i128)>) -> Batch {
    let mut batch = Batch::new();
    for (found, raw) in values {
        batch.entry((found.bus, found.position)).or_default().push((found.index, raw));
    }
    batch
}

pub(super) fn set(bench: &mut Bench, action: &Action, values: &BTreeMap<String, Scalar>) -> Result<(), StepError> {
    let config = Arc::clone(&bench.config);
    let admitted = values.iter().map(|(name, value)| bench.guard.admit_signal(&config, name, value));
    let admitted = admitted.collect::<Result<Vec<_>, _>>()?;
    admitted.iter().for_each(|(found, _)| bench.traced.add(*found, Direction::Sent));
    stimulate(bench, action, |bench| deliver(bench, &batch(admitted)))
}

/// Waits until all the values have reached the device, and returns when the first did.
fn deliver(bench: &mut Bench, batch: &Batch) -> Result<Timestamp, StepError> {
    let (began, mut waits) = (Timestamp::now(), Vec::new());
    for (&(bus, group), values) in batch {
        let written = bench.timeline.recordings().bus(bus)?.write(group, values);
        if matches!(written, Ok(None)) {
            let name = &bench.config.catalog.buses[bus].database.messages[group].name;
            bench.note(format!("{name} is stopped, so its values go out only when it is started again"));
        }
        waits.push(if bench.timeline.health.is_silence_expected() { written.ok().flatten() } else { written? });
    }
    let mut first = None::<Timestamp>;
    for ((&(bus, group), values), wait) in batch.iter().zip(waits) {
        let (Some(wait), open) = (wait, bench.timeline.recordings().bus(bus)?) else { continue };
        for &(index, raw) in values {
            let delivered = || open.delivered_at(SignalKey { group, index }, raw, began);
            first = first.into_iter().chain(await_delivery(&bench.timeline, bus, wait, delivered)?).min();
        }
    }
    Ok(first.unwrap_or(began))
}

/// Asks `delivered` until it knows a time. `None` if the device is off and did not take it.
pub(super) fn await_delivery(
    timeline: &Timeline,
    bus: usize,
    due_in: Duration,
    delivered: impl Fn() -> Option<Timestamp>,
) -> Result<Option<Timestamp>, StepError> {
    let deadline = Timestamp::now() + due_in + DELIVERY_TIMEOUT;
    loop {
        let asked = timeline.confirm_bus(bus)?;
        match delivered() {
            Some(at) => return Ok(Some(at)),
            None if asked <= deadline => timeline.sleep_until(Timestamp::now() + millis(2))?,
            None if timeline.health.is_silence_expected() => return Ok(None),
            None => return Err(timeline.recordings().bus(bus)?.undelivered().into()),
        }
    }
}

/// Whether sending this value would change what the device has last been told.
pub fn would_change(bench: &Bench, name: &str, value: &Scalar) -> Result<bool, StepError> {
    let (found, raw) = bench.guard.admit_signal(&bench.config, name, &bench.filled(value)?)?;
    Ok(bench.timeline.recordings().bus(found.bus)?.written(found.into()) != Some(raw))
}

/// Each line has a signal, its first physical value if that is given, and its last raw one.
pub(super) fn ramp(
    bench: &mut Bench,
    lines: &[(SignalRef, Option<f64>, i128)],
    duration: Duration,
) -> Result<Timestamp, StepError> {
    let mut starts = Vec::new();
    for (found, from, _) in lines {
        bench.traced.add(*found, Direction::Sent);
        let present = bench.timeline.recordings().bus(found.bus)?.written((*found).into()).unwrap_or_default();
        let (min, max) = found.signal.limits();
        starts.push(from.unwrap_or(found.signal.physical(present)).max(min).min(max));
    }
    let began = Timestamp::now();
    while let part @ ..1.0 = began.elapsed().div_duration_f64(duration) {
        let value = |((found, _, to), from): (&(SignalRef<'_>, _, i128), &f64)| {
            // Rounding would send the last value early, and a time counts from the ramp's end.
            match found.signal.nearest(from + (found.signal.physical(*to) - from) * part) {
                raw if raw == *to => raw + (found.signal.nearest(*from) - raw).signum(),
                raw => raw,
            }
        };
        for ((bus, group), values) in batch(lines.iter().zip(&starts).map(|line| (line.0.0, value(line)))) {
            bench.timeline.recordings().bus(bus)?.write(group, &values)?;
        }
        bench.timeline.sleep_until((Timestamp::now() + RAMP_STEP).min(began + duration))?;
    }
    deliver(bench, &batch(lines.iter().map(|(found, _, to)| (*found, *to))))
}

/// Returns every signal to its default and waits until that has reached the device. Returns whether any had changed.
pub(super) fn reset(bench: &Bench) -> Result<bool, StepError> {
    let outcomes: Vec<_> = bench.devices.buses.iter().flatten().map(|bus| bus.reset()).collect();
    let longest = outcomes.iter().flatten().flatten().max().copied();
    if let Some(wait) = longest.filter(|wait| !wait.is_zero()) {
        sleep_until(Timestamp::now() + (wait + RAMP_STEP).min(MAX_RESET_WAIT));
    }
    match outcomes.into_iter().find_map(Result::err) {
        Some(error) if !bench.timeline.health.is_silence_expected() => Err(error.into()),
        _ => Ok(longest.is_some()),
    }
}
