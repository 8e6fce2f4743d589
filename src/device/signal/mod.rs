//! Sources of signals. Each protocol is a folder that implements [`SignalBus`].

pub mod can;

use std::time::Duration;

use super::{DeviceError, Outages};
use crate::config::SignalRef;
use crate::util::clock::Timestamp;

/// A signal by its place in its bus's catalogue. A group holds signals that travel together, as a CAN message does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignalKey {
    pub group: usize,
    pub index: usize,
}

impl From<SignalRef<'_>> for SignalKey {
    fn from(found: SignalRef) -> Self {
        Self { group: found.position, index: found.index }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// By the bench. It is never the device's answer.
    Sent,
    Received,
}

/// Values are raw; the catalogue knows their scale and names. Times are taken at the source.
pub trait SignalBus: Send + Sync {
    /// As [`crate::device::display::Display::confirm`].
    fn confirm(&self) -> Result<Timestamp, DeviceError>;

    fn outages(&self) -> &Outages;

    /// The last value that the device sent up to `instant`, and when.
    fn value_at(&self, signal: SignalKey, instant: Timestamp) -> Option<(Timestamp, i128)>;

    /// How long a value stays valid without an update. `None` is for ever.
    fn freshness(&self, signal: SignalKey) -> Option<Duration>;

    /// When the device last sent the group, up to `instant`.
    fn last_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp>;

    /// When the device first sent the group after `instant`.
    fn next_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp>;

    /// Whether every update of the group since `instant` is on record.
    fn is_complete_since(&self, group: usize, instant: Timestamp) -> bool;

    /// Every value on record after `instant`.
    fn trace(&self, signal: SignalKey, direction: Direction, instant: Timestamp) -> Vec<(Timestamp, i128)>;

    /// Gives signals of one group, by index, new values. Returns how long they may take to be due for sending, or
    /// `None` if the group is stopped.
    fn write(&self, group: usize, values: &[(usize, i128)]) -> Result<Option<Duration>, DeviceError>;

    /// When a value that was written at `began` reached the device.
    fn delivered_at(&self, signal: SignalKey, raw: i128, began: Timestamp) -> Option<Timestamp>;

    /// Why a value that is overdue has not reached it.
    fn undelivered(&self) -> DeviceError;

    /// The value that was last written, or else the default.
    fn written(&self, signal: SignalKey) -> Option<i128>;

    /// Returns to the defaults. Returns how long that takes to reach the device, if anything had changed.
    fn reset(&self) -> Result<Option<Duration>, DeviceError>;

    /// For the steps that only CAN has: frames, the rest-bus, faults and diagnostics.
    fn as_can(&self) -> Option<&can::Transmitter> {
        None
    }
}
