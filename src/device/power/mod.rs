//! Switching the device under test on and off.

mod command;
mod http;
mod relay;

use std::time::Duration;

pub use command::CommandSwitch;
pub use http::HttpSwitch;
pub use relay::RelaySwitch;

use crate::device::DeviceError;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

pub trait Power: Send {
    fn switch(&mut self, is_on: bool) -> Result<(), DeviceError>;

    /// Off and on in one go, where the switch has a way of its own.
    fn cycle(&mut self) -> Option<Result<(), DeviceError>> {
        None
    }

    /// As much as can be tried without switching.
    fn probe(&mut self) -> Result<(), DeviceError>;
}
