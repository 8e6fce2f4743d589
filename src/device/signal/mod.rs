//! Sources of signals. Each protocol is a folder that implements [`SignalBus`].

pub mod can;
mod modbus;
mod mqtt;
#[cfg(feature = "opcua")]
mod opcua;
mod tags;

use std::sync::Arc;
use std::time::Duration;

use super::{DeviceError, Outages};
use crate::config::{Access, BenchConfig, Bus, FieldBus, Protocol, SignalRef};
use crate::step::BusFault;
use crate::util::clock::{Timestamp, millis};

/// How long after it is due a value must have reached the device.
pub const DELIVERY_TIMEOUT: Duration = millis(1500);
/// A cyclic signal's value is stale once this many of its updates have failed to come.
const STALE_CYCLES: u32 = 5;
const MIN_FRESHNESS: Duration = millis(500);

pub fn open_field_bus(
    bench: &BenchConfig,
    bus: &Arc<Bus>,
    link: &Arc<FieldBus>,
) -> Result<Arc<dyn SignalBus>, DeviceError> {
    Ok(Arc::new(match &link.protocol {
        Protocol::Modbus(config) => modbus::open(bus, link, config)?,
        Protocol::Mqtt(config) => mqtt::open(bus, link, config, &bench.secrets)?,
        #[cfg(feature = "opcua")]
        Protocol::OpcUa(config) => opcua::open(bus, link, config, bench)?,
        #[cfg(not(feature = "opcua"))]
        Protocol::OpcUa(_) => return Err(DeviceError::unavailable(&bus.name, "this build has no OPC UA")),
    }))
}

fn freshness(cycle: Option<Duration>) -> Option<Duration> {
    cycle.map(|cycle| (cycle * STALE_CYCLES).max(MIN_FRESHNESS))
}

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

/// A signal's value at some instant.
pub struct Reading {
    /// When the device last stood by it.
    pub at: Timestamp,
    /// Or why what came is no value, such as a bad status.
    pub value: Result<i128, Arc<str>>,
    pub author: Author,
    /// Between two polls or requests, what the later one had instead.
    pub next: Option<Result<i128, Arc<str>>>,
}

/// Where a value comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// With the time at which it came.
    Device(Timestamp),
    /// It has put the value into its own server.
    Bench,
    /// A server's default, or a message that a broker has retained.
    Unknown,
}

/// What a group last carried, whoever sent it.
pub struct Latest {
    pub at: Timestamp,
    pub direction: Direction,
    /// By index.
    pub values: Vec<(usize, i128)>,
}

/// Values are raw; the catalogue knows their scale and names. Times are taken at the source.
pub trait SignalBus: Send + Sync {
    /// As [`crate::device::display::Display::confirm`].
    fn confirm(&self) -> Result<Timestamp, DeviceError>;

    fn outages(&self) -> &Outages;

    fn access(&self) -> Access {
        Access::Published
    }

    /// Whether the other end has shown that it was still there after `instant`. An error once that is overdue.
    fn is_heard_since(&self, _instant: Timestamp) -> Result<bool, DeviceError> {
        Ok(true)
    }

    /// The last value up to `instant`.
    fn value_at(&self, signal: SignalKey, instant: Timestamp) -> Option<Reading>;

    /// How long a value stays valid without an update. `None` is for ever.
    fn freshness(&self, signal: SignalKey) -> Option<Duration>;

    /// When the device last sent the group, up to `instant`.
    fn last_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp>;

    /// When the device first sent or confirmed the group after `instant`.
    fn next_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp>;

    /// Whether every update of the group since `instant` is on record.
    fn is_complete_since(&self, group: usize, instant: Timestamp) -> bool;

    /// How much earlier than `instant` a change that was recorded then may have happened.
    fn uncertainty_at(&self, _group: usize, _instant: Timestamp) -> Duration {
        Duration::ZERO
    }

    /// The longest that a value could have lasted in this span without being recorded.
    fn longest_unwatched(&self, _span: [Timestamp; 2]) -> Duration {
        Duration::ZERO
    }

    fn latest(&self, group: usize) -> Option<Latest>;

    /// What has been on the bus since it was opened, for `doctor`.
    fn describe_traffic(&self) -> String;

    /// Every value on record after `instant`.
    fn trace(&self, signal: SignalKey, direction: Direction, instant: Timestamp) -> Vec<(Timestamp, i128)>;

    /// Gives signals of one group, by index, new values. Returns how long they may take to be due for sending, or
    /// `None` if the group is stopped.
    fn write(&self, group: usize, values: &[(usize, i128)]) -> Result<Option<Duration>, DeviceError>;

    /// Follows the writes that belong together.
    fn flush(&self) {}

    /// When a value that was written at `began` reached the device.
    fn delivered_at(&self, signal: SignalKey, raw: i128, began: Timestamp) -> Option<Timestamp>;

    /// Why the value that was last written will never reach it.
    fn refusal(&self, _signal: SignalKey) -> Option<String> {
        None
    }

    /// What a value becomes on its way over the bus, as in a float with fewer digits.
    fn as_carried(&self, _signal: SignalKey, raw: i128) -> i128 {
        raw
    }

    /// Why a value that is overdue has not reached it. It is no error if the device is there and has not asked.
    fn undelivered(&self) -> Result<(), DeviceError>;

    /// The catalogue knows which faults a bus has. `code` is that of an exception.
    fn inject(&self, _fault: BusFault, _code: u8) {}

    /// The value that was last written, or else the default.
    fn written(&self, signal: SignalKey) -> Option<i128>;

    /// Returns to the defaults. Returns how long that takes to reach the device, if anything had changed.
    fn reset(&self) -> Result<Option<Duration>, DeviceError>;

    /// For the steps that only CAN has: frames, the rest-bus, faults and diagnostics.
    fn as_can(&self) -> Option<&can::Transmitter> {
        None
    }
}
