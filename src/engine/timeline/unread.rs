//! Values that the bench has put into its own server, and that the device had not read when their step ended.

use crate::device::signal::SignalKey;
use crate::engine::devices::Recordings;
use crate::step::{ReasonCode, StepError};
use crate::util::clock::Timestamp;

pub struct UnreadValue {
    pub bus: usize,
    pub key: SignalKey,
    pub raw: i128,
    pub name: String,
    pub began: Timestamp,
}

#[derive(Default)]
pub struct UnreadValues(Vec<UnreadValue>);

impl UnreadValues {
    pub fn add(&mut self, values: Vec<UnreadValue>) {
        self.0.retain(|old| !values.iter().any(|new| (new.bus, new.key) == (old.bus, old.key)));
        self.0.extend(values);
    }

    /// That nothing has happened says nothing about a value that the device has never seen.
    pub fn ensure_read_since(&self, recordings: &Recordings, instant: Timestamp) -> Result<(), StepError> {
        for UnreadValue { bus, key, raw, name, began } in self.0.iter().filter(|value| value.began >= instant) {
            if recordings.bus(*bus)?.delivered_at(*key, *raw, *began).is_none() {
                return Err(ReasonCode::Undecided.because(format!(
                    "the device has not read {name}, so it proves nothing that it did not react; check the signal's \
                     address, or show the page that has it first"
                )));
            }
        }
        Ok(())
    }
}
