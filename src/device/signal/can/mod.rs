//! CAN buses: sending frames, and what was on the wire and when.

mod link;
mod log;
mod signal_bus;
mod socket;
mod transmitter;

use link::LinkKind;
pub use link::interfaces;
pub use log::CanLog;
pub use socket::SocketCan;
pub use transmitter::Transmitter;

use crate::dbc::CanFrame;
use crate::device::DeviceError;
use crate::util::clock::Timestamp;

pub trait CanPort: Send + Sync {
    fn log(&self) -> &CanLog;

    /// As [`crate::device::display::Display::confirm`].
    fn confirm(&self) -> Result<Timestamp, DeviceError>;

    /// Queues a frame. It is in the log once it has been on the wire. `false` means that the queue is full.
    fn send(&self, frame: &CanFrame) -> Result<bool, DeviceError>;
}
