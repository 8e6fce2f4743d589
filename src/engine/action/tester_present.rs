//! Keeping an ECU in its diagnostic session while other steps run.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::step::{ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::sync::{Worker, lock};

/// With its positive response suppressed.
pub const REQUEST: [u8; 2] = [0x3e, 0x80];
/// An ECU leaves its session after five seconds without a request.
const PERIOD: Duration = millis(2000);

#[derive(Default)]
pub struct TesterPresent {
    /// By the ECU's name.
    senders: BTreeMap<String, Worker>,
    /// Held during a request, since another in the middle of a long one would end it.
    pub turn: Arc<Mutex<()>>,
}

impl TesterPresent {
    /// Calls `send` once in each period, the first time after one.
    pub fn start(&mut self, ecu: &str, send: impl Fn() + Send + 'static) -> Result<(), StepError> {
        let turn = Arc::clone(&self.turn);
        let sender = Worker::spawn("tester-present", move |stop| {
            let mut due = Timestamp::now() + PERIOD;
            while !stop.is_raised() {
                if due <= Timestamp::now() {
                    let _turn = lock(&turn);
                    send();
                    due = Timestamp::now() + PERIOD;
                }
                sleep_until(due.min(Timestamp::now() + millis(50)));
            }
        });
        self.senders.insert(ecu.into(), sender.map_err(|error| ReasonCode::DeviceLost.because(error))?);
        Ok(())
    }

    pub fn stop(&mut self, ecu: &str) {
        self.senders.remove(ecu);
    }

    pub fn stop_all(&mut self) {
        self.senders.clear();
    }
}
