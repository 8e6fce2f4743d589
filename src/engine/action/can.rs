//! The steps on a bus beyond `set`. The rest-bus, faults of a message and frames need CAN.

use std::sync::Arc;
use std::time::Duration;

use super::signal::{self, await_delivery};
use super::{diagnose, stimulate};
use crate::config::{BusCommand, MessageRef};
use crate::dbc::{CanFrame, CanId};
use crate::device::signal::can::Transmitter;
use crate::engine::{Bench, ObservationKind, Timeline, invalid};
use crate::step::{Action, BusAction, Injection, Running, StepError};
use crate::util::clock::Timestamp;

fn transmitter(timeline: &Timeline, bus: usize) -> Result<&Transmitter, StepError> {
    timeline.recordings().bus(bus)?.as_can().ok_or_else(|| invalid("this step needs a CAN bus"))
}

pub(super) fn perform(bench: &mut Bench, action: &Action, kind: &BusAction) -> Result<(), StepError> {
    let config = Arc::clone(&bench.config);
    match bench.guard.admit_bus_action(&config, kind)? {
        BusCommand::Ramp(lines, duration) => {
            signal::stimulate_by_delivery(bench, action, |bench| signal::ramp(bench, action, &lines, duration))
        }
        BusCommand::BusFault(bus, fault, code) => stimulate(bench, action, |bench| {
            let began = bench.timeline.confirm_bus(bus)?;
            bench.timeline.recordings().bus(bus).map(|open| open.inject(fault, code)).map(|()| began)
        }),
        BusCommand::Restbus(buses, running) => stimulate(bench, action, |bench| {
            for bus in buses {
                transmitter(&bench.timeline, bus)?.set_running(running == Running::Start);
            }
            Ok(Timestamp::now())
        }),
        BusCommand::InjectFault(found, injection) => {
            stimulate(bench, action, |bench| inject_fault(&bench.timeline, found, injection))
        }
        BusCommand::Frames { bus, frames, left_out } => {
            if left_out > 0 {
                bench.note(format!("{} frames are sent, and {left_out} left out that are not writable", frames.len()));
            }
            stimulate(bench, action, |bench| send_frames(bench, bus, &frames))
        }
        BusCommand::Diag { ecu, request, response } => {
            // A dead ECU is as silent as one that suppresses its response.
            if !diagnose::diagnose(bench, action, ecu, &request, response.as_ref())?.is_empty() {
                bench.checks.add();
            }
            Ok(())
        }
        BusCommand::TesterPresent(ecu, running) => {
            match running {
                Running::Start => diagnose::keep_session(bench, action, ecu)?,
                Running::Stop => bench.actions.tester_present.stop(ecu.name),
            }
            bench.emit(ObservationKind::Did, action, None, None);
            Ok(())
        }
    }
}

/// A faulty frame counts from the wire, as a signal does.
fn inject_fault(timeline: &Timeline, found: MessageRef, injection: Injection) -> Result<Timestamp, StepError> {
    let (can, began) = (transmitter(timeline, found.bus)?, Timestamp::now());
    can.inject(found.position, Some(injection).filter(|injection| *injection != Injection::Clear));
    let Some(due_in) = can.set(found.position, &[])?.filter(|wait| !wait.is_zero()) else { return Ok(began) };
    let injected = Timestamp::now();
    Ok(await_delivery(timeline, found.bus, due_in, || {
        can.sent_at(found.message.id, injected, |data| found.message.is_in(data))
    })?
    .unwrap_or(began))
}

/// Returns when the last was on the wire. Of several, the rest-bus leaves their ids to them meanwhile.
fn send_frames(bench: &Bench, bus: usize, frames: &[(Duration, CanFrame)]) -> Result<Timestamp, StepError> {
    let (timeline, began) = (&bench.timeline, Timestamp::now());
    let can = transmitter(timeline, bus)?;
    let mut ids: Vec<CanId> = frames.iter().map(|(_, frame)| frame.id).collect();
    ids.sort();
    ids.dedup();
    let messages = bench.config.catalog.buses[bus].database.messages.iter().enumerate();
    let known: Vec<_> = messages.filter(|(_, message)| ids.iter().any(|id| message.accepts(*id))).collect();
    for (position, message) in &known {
        if frames.iter().any(|(_, frame)| message.accepts(frame.id) && message.is_in(&frame.data)) {
            can.mark_changed(*position);
        }
    }
    can.yield_ids(known.iter().map(|(_, message)| message.id).filter(|_| frames.len() > 1).collect());
    let mut last_sent = began;
    let sent = frames.iter().try_for_each(|(offset, frame)| {
        timeline.sleep_until(began + *offset)?;
        last_sent = Timestamp::now();
        can.send(frame)
            .or_else(|error| if timeline.health.is_silence_expected() { Ok(()) } else { Err(StepError::from(error)) })
    });
    can.yield_ids(Vec::new());
    let Some((_, last)) = sent.map(|()| frames.last())? else { return Ok(began) };
    let id = known.iter().find(|(_, message)| message.accepts(last.id)).map_or(last.id, |(_, message)| message.id);
    let on_wire = || can.sent_at(id, last_sent, |data| data == last.data);
    Ok(await_delivery(timeline, bus, Duration::ZERO, on_wire)?.unwrap_or(last_sent))
}
