//! Setting signals, and the other steps on a bus.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::{Bench, ObservationKind};
use crate::config::{BusCommand, SignalRef};
use crate::dbc::{Assignment, CanFrame, CanId, Origin};
use crate::step::{Action, BusAction, Injection, Running, Scalar, StepError};
use crate::util::clock::{Timestamp, millis};

/// How long after it is due a frame must have been on the wire.
const WIRE_PATIENCE: Duration = millis(1500);
const RAMP_STEP: Duration = millis(20);

/// Raw values by bus and message.
type Batch = BTreeMap<(usize, usize), Vec<Assignment>>;

fn batch<'a>(values: impl IntoIterator<Item = (SignalRef<'a>, i128)>) -> Batch {
    let mut batch = Batch::new();
    values
        .into_iter()
        .for_each(|(found, raw)| batch.entry((found.bus, found.position)).or_default().push((found.index, raw)));
    batch
}

impl Bench {
    pub(super) fn set_signals(&mut self, action: &Action, values: &BTreeMap<String, Scalar>) -> Result<(), StepError> {
        let config = Arc::clone(&self.config);
        let admitted = values
            .iter()
            .map(|(name, value)| self.admit_signal(&config, name, value))
            .collect::<Result<Vec<_>, _>>()?;
        admitted.iter().for_each(|(found, _)| self.follow(*found, Origin::Tx));
        self.stimulate(action, |bench| bench.send_values(&batch(admitted)))
    }

    /// Waits until all the values have been on the wire, and returns when the first was.
    fn send_values(&mut self, batch: &Batch) -> Result<Timestamp, StepError> {
        let (began, mut waits) = (Timestamp::now(), Vec::new());
        for (&(bus, position), values) in batch {
            let sent = self.devices.bus(bus)?.set(position, values);
            if matches!(sent, Ok(None)) {
                let name = &self.config.catalog.buses[bus].database.messages[position].name;
                self.note(format!("{name} is stopped, so its values go out only when it is started again"));
            }
            waits.push(if self.health.is_silence_expected() { sent.ok().flatten() } else { sent? });
        }
        let (mut first, config) = (None::<Timestamp>, Arc::clone(&self.config));
        for ((&(bus, position), values), wait) in batch.iter().zip(waits) {
            let message = &config.catalog.buses[bus].database.messages[position];
            for (index, raw) in values.iter().filter(|_| wait.is_some()) {
                // A multiplexer goes as the other signals need it, and of two signals with the same bits only one can win.
                let is_final =
                    !message.is_multiplexer(*index) && self.devices.bus(bus)?.current(position, *index) == Some(*raw);
                let carries = |data: &[u8]| !is_final || message.read(*index, data) == Some(*raw);
                let at = self.await_wire(bus, message.id, began, wait.unwrap_or_default(), carries)?;
                first = first.into_iter().chain(at).min();
            }
        }
        Ok(first.unwrap_or(began))
    }

    /// When a frame of ours that `carries` what was sent was on the wire. `None` if the device is off and did not take it.
    pub(super) fn await_wire(
        &self,
        bus: usize,
        id: CanId,
        began: Timestamp,
        wait: Duration,
        carries: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<Timestamp>, StepError> {
        let (transmitter, deadline) = (self.devices.bus(bus)?, Timestamp::now() + wait + WIRE_PATIENCE);
        loop {
            let asked = self.confirm_bus(bus)?;
            let ours = transmitter.port().log().after(id, Origin::Tx, began - Duration::from_nanos(1), usize::MAX);
            match ours.iter().find(|(_, data)| carries(data)) {
                Some((at, _)) => return Ok(Some(*at)),
                None if asked <= deadline => self.sleep_until(Timestamp::now() + millis(2))?,
                None if self.health.is_silence_expected() => return Ok(None),
                None => return Err(transmitter.unacknowledged().into()),
            }
        }
    }

    /// Whether sending this value would change what the device has last been told.
    pub fn would_change(&mut self, name: &str, value: &Scalar) -> Result<bool, StepError> {
        let config = Arc::clone(&self.config);
        let (found, raw) = self.admit_signal(&config, name, &self.filled(value)?)?;
        Ok(self.devices.bus(found.bus)?.current(found.position, found.index) != Some(raw))
    }

    pub(super) fn use_bus(&mut self, action: &Action, kind: &BusAction) -> Result<(), StepError> {
        let config = Arc::clone(&self.config);
        match self.admit_order(&config, kind)? {
            BusCommand::Ramp(lines, duration) => self.stimulate(action, |bench| bench.ramp(&lines, duration)),
            BusCommand::Restbus(buses, running) => self.stimulate(action, |bench| {
                buses.iter().try_for_each(|bus| {
                    bench.devices.bus(*bus).map(|bus| bus.set_running(running == Running::Start))
                })?;
                Ok(Timestamp::now())
            }),
            BusCommand::InjectFault(found, injection) => self.stimulate(action, |bench| {
                let began = Timestamp::now();
                bench
                    .devices
                    .bus(found.bus)?
                    .inject(found.position, Some(injection).filter(|injection| *injection != Injection::Clear));
                // A spoilt frame counts from the wire, as a signal does.
                let due = bench.devices.bus(found.bus)?.set(found.position, &[])?.filter(|wait| !wait.is_zero());
                let sent = due
                    .map(|wait| bench.await_wire(found.bus, found.message.id, Timestamp::now(), wait, |_| true))
                    .transpose()?;
                Ok(sent.flatten().unwrap_or(began))
            }),
            BusCommand::Frames { bus, frames, left_out } => {
                if left_out > 0 {
                    self.note(format!(
                        "{} frames are sent, and {left_out} left out that are not writable",
                        frames.len()
                    ));
                }
                self.stimulate(action, |bench| bench.send_frames(bus, &frames))
            }
            BusCommand::Diag { bus, ecu, request, response } => {
                self.diagnose(action, bus, ecu, &request, response.as_ref()).map(drop)
            }
        }
    }

    fn ramp(&mut self, lines: &[(SignalRef, Option<f64>, i128)], duration: Duration) -> Result<Timestamp, StepError> {
        let mut starts = Vec::new();
        for (found, from, _) in lines {
            self.follow(*found, Origin::Tx);
            let present = self.devices.bus(found.bus)?.current(found.position, found.index).unwrap_or_default();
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
            let values = lines.iter().zip(&starts).map(|line| (line.0.0, value(line)));
            for ((bus, position), values) in batch(values) {
                self.devices.bus(bus)?.set(position, &values)?;
            }
            self.sleep_until((Timestamp::now() + RAMP_STEP).min(began + duration))?;
        }
        self.send_values(&batch(lines.iter().map(|(found, _, to)| (*found, *to))))
    }

    /// Returns when the last was on the wire. Of several, the rest-bus leaves their ids to them meanwhile.
    fn send_frames(&self, bus: usize, frames: &[(Duration, CanFrame)]) -> Result<Timestamp, StepError> {
        let (transmitter, began) = (self.devices.bus(bus)?, Timestamp::now());
        let mut ids: Vec<CanId> = frames.iter().map(|(_, frame)| frame.id).collect();
        ids.sort();
        ids.dedup();
        let messages = self.config.catalog.buses[bus].database.messages.iter().enumerate();
        let known: Vec<_> = messages.filter(|(_, message)| ids.iter().any(|id| message.accepts(*id))).collect();
        known.iter().for_each(|(position, _)| transmitter.mark_changed(*position));
        transmitter.yield_ids(known.iter().map(|(_, message)| message.id).filter(|_| frames.len() > 1).collect());
        let mut last_sent = began;
        let sent = frames.iter().try_for_each(|(offset, frame)| {
            self.sleep_until(began + *offset)?;
            last_sent = Timestamp::now();
            transmitter
                .send(frame)
                .or_else(|error| if self.health.is_silence_expected() { Ok(()) } else { Err(StepError::from(error)) })
        });
        transmitter.yield_ids(Vec::new());
        let Some((_, last)) = sent.map(|()| frames.last())? else { return Ok(began) };
        let id = known.iter().find(|(_, message)| message.accepts(last.id)).map_or(last.id, |(_, message)| message.id);
        Ok(self.await_wire(bus, id, last_sent, Duration::ZERO, |data| data == last.data)?.unwrap_or(last_sent))
    }

    /// Returns every signal to its idle value and waits until that is on the wire. Returns whether any had changed.
    pub(super) fn reset_buses(&mut self) -> Result<bool, StepError> {
        let outcomes: Vec<_> = self.devices.buses.iter().flatten().map(|bus| bus.reset()).collect();
        let longest = outcomes.iter().flatten().flatten().max().copied();
        crate::util::clock::sleep_until(
            Timestamp::now()
                + longest
                    .filter(|wait| !wait.is_zero())
                    .map_or(Duration::ZERO, |wait| (wait + RAMP_STEP).min(millis(5000))),
        );
        match outcomes.into_iter().find_map(Result::err) {
            Some(error) if !self.health.is_silence_expected() => Err(error.into()),
            _ => Ok(longest.is_some()),
        }
    }

    /// `send` returns the instant that the stimulus counts from.
    pub(super) fn stimulate(
        &mut self,
        action: &Action,
        send: impl FnOnce(&mut Self) -> Result<Timestamp, StepError>,
    ) -> Result<(), StepError> {
        let mut stimulus = self.moment(Timestamp::now());
        stimulus.complete(send(self)?.max(stimulus.began));
        self.adopt(stimulus);
        self.tell(ObservationKind::Did, action, None, None);
        Ok(())
    }
}
