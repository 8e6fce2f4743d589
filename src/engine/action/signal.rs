//! Setting and ramping signals, on whichever kind of bus.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::stimulate;
use crate::config::{Access, SignalRef};
use crate::device::DeviceError;
use crate::device::signal::{DELIVERY_TIMEOUT, Direction, SignalKey};
use crate::engine::timeline::UnreadValue;
use crate::engine::{Bench, Measurement, Timeline};
use crate::step::{Action, PlanDuration, ReasonCode, Scalar, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};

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
    stimulate_by_delivery(bench, action, |bench| deliver(bench, action, &batch(admitted)))
}

/// `send` returns when the values reached the device, or `None` if the device has not come to read them.
pub(super) fn stimulate_by_delivery(
    bench: &mut Bench,
    action: &Action,
    send: impl FnOnce(&mut Bench) -> Result<Option<Timestamp>, StepError>,
) -> Result<(), StepError> {
    let mut delivered = None;
    stimulate(bench, action, |bench| {
        delivered = send(bench)?;
        Ok(delivered.unwrap_or_else(Timestamp::now))
    })?;
    if delivered.is_none() {
        bench.timeline.note_unread();
    }
    Ok(())
}

/// Returns how long each group may take to be due.
fn write(timeline: &Timeline, batch: &Batch) -> Result<Vec<Result<Option<Duration>, DeviceError>>, StepError> {
    let bus = |index: usize| timeline.recordings().bus(index);
    let written = batch.iter().map(|(&(index, group), values)| Ok(bus(index)?.write(group, values))).collect();
    batch.keys().flat_map(|(index, _)| bus(*index)).for_each(|open| open.flush());
    written
}

/// Waits until all the values have reached the device, and returns when the first did.
fn deliver(bench: &mut Bench, action: &Action, batch: &Batch) -> Result<Option<Timestamp>, StepError> {
    let (began, config) = (Timestamp::now(), Arc::clone(&bench.config));
    let (mut first, mut first_read, mut unread) = (None::<Timestamp>, None::<Timestamp>, Vec::new());
    for ((&(bus, group), values), written) in batch.iter().zip(write(&bench.timeline, batch)?) {
        let (name, health) = (&config.catalog.buses[bus].database.messages[group].name, &bench.timeline.health);
        let wait = match written {
            Ok(Some(wait)) => wait,
            Ok(None) => {
                bench.note(match config.catalog.buses[bus].field_bus() {
                    Some(_) => format!("the bus has a fault, so the device gets {name} only when that is cleared"),
                    None => format!("{name} is stopped, so its values go out only when it is started again"),
                });
                continue;
            }
            Err(_) if health.is_silence_expected() => continue,
            Err(error) => return Err(error.into()),
        };
        let open = bench.timeline.recordings().bus(bus)?;
        let is_served = open.access() == Access::Served;
        for &(index, raw) in values {
            let key = SignalKey { group, index };
            let delivered = || open.delivered_at(key, raw, began).or_else(|| open.refusal(key).map(|_| began));
            let at = match is_served {
                // A device that has left one value unread has had its time for all.
                true if health.is_declared_off() || !unread.is_empty() => delivered(),
                _ => await_delivery(&bench.timeline, bus, wait, delivered)?,
            };
            if let Some(why) = open.refusal(key) {
                return Err(ReasonCode::Refused.because(format!("{name} could not be set: {why}")));
            }
            first = first.into_iter().chain(at).min();
            first_read = first_read.into_iter().chain(at.filter(|_| is_served)).min();
            unread.extend((is_served && at.is_none()).then(|| UnreadValue {
                bus,
                key,
                raw,
                name: name.clone(),
                began,
            }));
        }
    }
    if let Some(wait) = first_read.map(|at| at.since(began)) {
        bench.note(format!("the device read it after {}", PlanDuration(wait)));
        bench.observer.measured(&action.to_string(), Measurement::time("poll_wait", wait, Duration::ZERO));
    }
    if unread.is_empty() {
        return Ok(first.or(Some(began)));
    }
    let names: Vec<_> = unread.iter().map(|value| value.name.as_str()).collect();
    bench.note(format!("the device has not read {} yet", names.join(", ")));
    bench.timeline.unread.add(unread);
    Ok(first)
}

/// Asks `delivered` until it knows a time. `None` if the device is off, or has not asked for it.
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
            None => return Ok(timeline.recordings().bus(bus)?.undelivered().map(|()| None)?),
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
    action: &Action,
    lines: &[(SignalRef, Option<f64>, i128)],
    duration: Duration,
) -> Result<Option<Timestamp>, StepError> {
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
        let step = batch(lines.iter().zip(&starts).map(|line| (line.0.0, value(line))));
        write(&bench.timeline, &step)?.into_iter().try_for_each(|written| written.map(drop))?;
        bench.timeline.sleep_until((Timestamp::now() + RAMP_STEP).min(began + duration))?;
    }
    deliver(bench, action, &batch(lines.iter().map(|(found, _, to)| (*found, *to))))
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
