//! CAN as a [`SignalBus`]: a group is a message.

use std::time::Duration;

use super::Transmitter;
use crate::dbc::Origin;
use crate::device::signal::{Direction, SignalBus, SignalKey};
use crate::device::{DeviceError, Outages};
use crate::util::clock::{Timestamp, millis};

/// A cyclic signal's value is stale once this many of its frames have failed to come.
const STALE_CYCLES: u32 = 5;
const MIN_FRESHNESS: Duration = millis(500);

impl SignalBus for Transmitter {
    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        self.port().confirm()
    }

    fn outages(&self) -> &Outages {
        &self.port().log().outages
    }

    fn value_at(&self, signal: SignalKey, instant: Timestamp) -> Option<(Timestamp, i128)> {
        let message = self.message(signal.group);
        self.port().log().last(message.id, instant, |data| message.read(signal.index, data))
    }

    fn freshness(&self, signal: SignalKey) -> Option<Duration> {
        let message = self.message(signal.group);
        // How often a multiplexed page comes round is not in the file.
        let cycle = message.cycle.filter(|_| message.page_of(signal.index).is_empty());
        cycle.map(|cycle| (cycle * STALE_CYCLES).max(MIN_FRESHNESS))
    }

    fn last_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp> {
        self.port().log().last(self.message(group).id, instant, |_| Some(())).map(|(at, ())| at)
    }

    fn next_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp> {
        self.port().log().after(self.message(group).id, Origin::Rx, instant, 1).first().map(|(at, _)| *at)
    }

    fn is_complete_since(&self, group: usize, instant: Timestamp) -> bool {
        self.port().log().is_whole_since(self.message(group).id, instant)
    }

    fn trace(&self, signal: SignalKey, direction: Direction, instant: Timestamp) -> Vec<(Timestamp, i128)> {
        let (message, origin) =
            (self.message(signal.group), if direction == Direction::Sent { Origin::Tx } else { Origin::Rx });
        let frames = self.port().log().after(message.id, origin, instant, usize::MAX);
        frames.iter().filter_map(|(at, data)| Some((*at, message.read(signal.index, data)?))).collect()
    }

    fn write(&self, group: usize, values: &[(usize, i128)]) -> Result<Option<Duration>, DeviceError> {
        self.set(group, values)
    }

    fn delivered_at(&self, signal: SignalKey, raw: i128, began: Timestamp) -> Option<Timestamp> {
        let message = self.message(signal.group);
        // A multiplexer goes as the other signals need it, and of two signals with the same bits only one can win.
        let is_final = !message.is_multiplexer(signal.index) && self.written(signal) == Some(raw);
        self.sent_at(message.id, began, |data| !is_final || message.read(signal.index, data) == Some(raw))
    }

    fn undelivered(&self) -> DeviceError {
        self.unacknowledged()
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
