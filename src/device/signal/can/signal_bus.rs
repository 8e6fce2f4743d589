//! CAN as a [`SignalBus`]: a group is a message.

use std::time::Duration;

use super::{LinkKind, Transmitter};
use crate::dbc::{Message, Origin};
use crate::device::signal::{Author, Direction, Latest, Reading, SignalBus, SignalKey, freshness};
use crate::device::{DeviceError, Outages};
use crate::util::clock::Timestamp;

/// A container may hold a PDU several times. They count as this far apart, so that a check sees each.
const REPEAT_INTERVAL: Duration = Duration::from_nanos(1);
const MAX_REPEATS: u32 = 16;

/// A message's payloads in a frame that came at `at`, each with its time.
fn updates<'a>(message: &Message, at: Timestamp, data: &'a [u8]) -> impl Iterator<Item = (Timestamp, &'a [u8])> {
    message.payloads(data).zip(0..).map(move |(payload, repeat)| (at + REPEAT_INTERVAL * repeat, payload))
}

impl SignalBus for Transmitter {
    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        self.port().confirm()
    }

    fn outages(&self) -> &Outages {
        &self.port().log().outages
    }

    fn value_at(&self, signal: SignalKey, instant: Timestamp) -> Option<Reading> {
        let message = self.message(signal.group);
        let (at, raw) = self.port().log().last(message.id, instant, |at, data| {
            let past = updates(message, at, data).filter(|(at, _)| *at <= instant);
            past.filter_map(|(at, payload)| Some((at, message.read_payload(signal.index, payload)?))).last()
        })?;
        Some(Reading { at, value: Ok(raw), author: Author::Device(at), next: None })
    }

    fn freshness(&self, signal: SignalKey) -> Option<Duration> {
        let message = self.message(signal.group);
        // How often a multiplexed page comes round is not in the file.
        freshness(message.cycle.filter(|_| message.page_of(signal.index).is_empty()))
    }

    fn last_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp> {
        let message = self.message(group);
        let last_in = |at, data: &[u8]| updates(message, at, data).map(|(at, _)| at).filter(|at| *at <= instant).last();
        self.port().log().last(message.id, instant, last_in)
    }

    fn next_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp> {
        let message = self.message(group);
        let first_in = |at, data: &[u8]| updates(message, at, data).map(|(at, _)| at).find(|at| *at > instant);
        self.port().log().first(message.id, instant - REPEAT_INTERVAL * MAX_REPEATS, first_in)
    }

    fn is_complete_since(&self, group: usize, instant: Timestamp) -> bool {
        self.port().log().is_whole_since(self.message(group).id, instant)
    }

    fn latest(&self, group: usize) -> Option<Latest> {
        let message = self.message(group);
        let (at, origin, data) = self.port().log().latest(message.id, |data| message.is_in(data))?;
        let values = (0..message.signals.len()).filter_map(|index| Some((index, message.read(index, &data)?)));
        let direction = if origin == Origin::Tx { Direction::Sent } else { Direction::Received };
        Some(Latest { at, direction, values: values.collect() })
    }

    fn describe_traffic(&self) -> String {
        let known = self.bus().database.messages.len();
        let received = (0..known).filter(|group| self.last_update(*group, Timestamp::now()).is_some()).count();
        let caveat = match self.bus().can().map(|link| LinkKind::of(&link.interface)) {
            Some(Ok(LinkKind::AdapterWithoutEcho)) => {
                "; its driver, like slcan, confirms no frame, so a wiring fault will look like a fault of the device"
            }
            _ => "",
        };
        format!("{received} of its {known} messages came within a second{caveat}")
    }

    fn trace(&self, signal: SignalKey, direction: Direction, instant: Timestamp) -> Vec<(Timestamp, i128)> {
        let (message, origin) =
            (self.message(signal.group), if direction == Direction::Sent { Origin::Tx } else { Origin::Rx });
        let frames = self.port().log().after(message.id, origin, instant);
        let payloads = frames.iter().flat_map(|(at, data)| updates(message, *at, data));
        payloads.filter_map(|(at, payload)| Some((at, message.read_payload(signal.index, payload)?))).collect()
    }

    fn write(&self, group: usize, values: &[(usize, i128)]) -> Result<Option<Duration>, DeviceError> {
        self.set(group, values)
    }

    fn delivered_at(&self, signal: SignalKey, raw: i128, began: Timestamp) -> Option<Timestamp> {
        let message = self.message(signal.group);
        // A multiplexer goes as the other signals need it, and of two signals with the same bits only one can win.
        let is_final = !message.is_multiplexer(signal.index) && self.written(signal) == Some(raw);
        let has_value = |data: &[u8]| !is_final || message.read(signal.index, data) == Some(raw);
        self.sent_at(message.id, began, |data| message.is_in(data) && has_value(data))
    }

    fn undelivered(&self) -> Result<(), DeviceError> {
        Err(self.unacknowledged())
    }

    fn written(&self, signal: SignalKey) -> Option<i128> {
        self.current(signal.group, signal.index)
    }

    fn reset(&self) -> Result<Option<Duration>, DeviceError> {
        Transmitter::reset(self)
    }

    fn as_can(&self) -> Option<&Transmitter> {
        Some(self)
    }
}
