//! Sending signals, and judging the values that the device sends.

use std::collections::BTreeMap;

use crate::can::CanPort;
use crate::config::SignalRef;
use crate::dbc::{CanFrame, CanId, Message, Signal};
use crate::device::DeviceError;
use crate::step::SignalTest;

pub(super) struct Bus {
    pub port: Box<dyn CanPort>,
    /// Each message that we have sent: as it was last, and at its start values.
    sent: BTreeMap<CanId, (CanFrame, CanFrame)>,
}

impl Bus {
    pub fn new(port: Box<dyn CanPort>) -> Self {
        Self { port, sent: BTreeMap::new() }
    }

    /// Sends `message` once, with these raw values and its other signals as they were.
    pub fn send(&mut self, message: &Message, values: &[(&Signal, i128)]) -> Result<(), DeviceError> {
        let (frame, _) = self.sent.entry(message.id).or_insert_with(|| (message.start_frame(), message.start_frame()));
        values.iter().for_each(|(signal, raw)| signal.write(*raw, &mut frame.data));
        self.port.send(frame).map(drop)
    }

    /// The raw value that we have sent last, or else the start value.
    pub fn current(&self, found: SignalRef) -> Option<i128> {
        let sent = self.sent.get(&found.message.id).map(|(frame, _)| frame.clone());
        found.signal.read(&sent.unwrap_or_else(|| found.message.start_frame()).data)
    }

    pub fn has_changed(&self) -> bool {
        self.sent.values().any(|(last, start)| last != start)
    }

    pub fn reset(&mut self) -> Result<(), DeviceError> {
        let changed = std::mem::take(&mut self.sent).into_values().filter(|(last, start)| last != start);
        changed.map(|(_, start)| self.port.send(&start).map(drop)).fold(Ok(()), Result::and)
    }
}

pub(super) fn passes(test: &SignalTest, signal: &Signal, raw: i128) -> Result<bool, String> {
    let value = signal.physical(raw);
    let is_equal = match &test.equals {
        None => true,
        Some(wanted) => match wanted.number() {
            Some(number) if test.tolerance > 0.0 => (value - number).abs() <= test.tolerance + 1e-9,
            _ => signal.raw(wanted).map_err(|error| error.to_string())? == raw,
        },
    };
    Ok(is_equal && test.min.is_none_or(|min| value >= min) && test.max.is_none_or(|max| value <= max))
}
