//! The ways of diagnostic requests to an ECU. They carry bytes, and leave what those mean and all waiting to their user.

mod can;
mod doip;
pub mod isotp;

pub use can::IsoTp;
pub use doip::Doip;

use super::{DeviceError, Outages};
use crate::step::{PlanDuration, StepError};
use crate::util::clock::Timestamp;

pub const MAX_RESPONSE_BYTES: usize = 64 << 10;

pub trait Transport: Send + Sync {
    /// As [`crate::device::display::Display::confirm`].
    fn confirm(&self) -> Result<Timestamp, DeviceError>;

    fn outages(&self) -> &Outages;

    /// What the ECU sent before the request is no part of the exchange. `may_be_off` says that the device is declared
    /// off or is starting.
    fn begin<'a>(&'a self, request: &'a [u8], may_be_off: bool) -> Box<dyn Exchange + 'a>;

    /// Sends a request of a few bytes that has no response. Trouble with it becomes an outage.
    fn send_unanswered(&self, request: &[u8]);
}

/// One request, and what the ECU sends after it.
pub trait Exchange {
    /// Does what can be done without waiting. An ECU that breaks the protocol is `check_failed`.
    fn poll(&mut self) -> Result<Progress, StepError>;

    /// What it means that [`Progress::Waiting`] has lasted this long.
    fn overdue(&self, waited: PlanDuration) -> StepError;
}

#[derive(Debug, PartialEq)]
pub enum Progress {
    /// For the other side. The step's timeout applies.
    Waiting,
    /// For something that has a deadline of its own.
    Busy,
    /// A part of a message has gone or come.
    Moved,
    /// The whole request has been delivered, and began to go out at this time. It comes once, before any response.
    Sent(Timestamp),
    /// Never empty.
    Response(Vec<u8>),
}
