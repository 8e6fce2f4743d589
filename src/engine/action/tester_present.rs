//! Keeping an ECU in its diagnostic session while other steps run.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::device::diag::Transport;
use crate::step::{ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::sync::{Worker, lock};

/// With its positive response suppressed.
pub const REQUEST: [u8; 2] = [0x3e, 0x80];
/// An ECU leaves its session after five seconds without a request.
const PERIOD: Duration = millis(2000);

#[derive(Default)]
pub struct TesterPresent {
    /// By the ECU's name, each with the lock that [`Self::turn`] gives.
    senders: BTreeMap<String, (Worker, Arc<Mutex<()>>)>,
}

impl TesterPresent {
    /// To be held during a request to this ECU, since another in the middle of a long one would end it.
    pub fn turn(&self, ecu: &str) -> Arc<Mutex<()>> {
        self.senders.get(ecu).map(|(_, turn)| Arc::clone(turn)).unwrap_or_default()
    }

    /// Sends the request once in each period, the first time after one.
    pub fn start(&mut self, ecu: &str, transport: Arc<dyn Transport>) -> Result<(), StepError> {
        let turn = Arc::new(Mutex::default());
        let for_thread = Arc::clone(&turn);
        let sender = Worker::spawn("tester-present", move |stop| {
            let mut due = Timestamp::now() + PERIOD;
            while !stop.is_raised() {
                if due <= Timestamp::now() {
                    let _turn = lock(&for_thread);
                    transport.send_unanswered(&REQUEST);
                    due = Timestamp::now() + PERIOD;
                }
                sleep_until(due.min(Timestamp::now() + millis(50)));
            }
        });
        self.senders.insert(ecu.into(), (sender.map_err(|error| ReasonCode::DeviceLost.because(error))?, turn));
        Ok(())
    }

    pub fn stop(&mut self, ecu: &str) {
        self.senders.remove(ecu);
    }

    pub fn stop_all(&mut self) {
        self.senders.clear();
    }
}
