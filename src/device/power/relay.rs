//! Power by a relay board on a serial port.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use tokio_serial::SerialPort;

use super::Power;
use crate::device::{DeviceError, explain_opening};

pub struct RelaySwitch {
    pub device: PathBuf,
    pub baud: u32,
    pub on: Vec<u8>,
    pub off: Vec<u8>,
    /// Kept open, since closing it resets some boards and their relays with them.
    pub port: Option<Box<dyn SerialPort>>,
}

impl RelaySwitch {
    fn name(&self) -> String {
        format!("the power relay {}", self.device.display())
    }

    fn take_port(&mut self) -> Result<Box<dyn SerialPort>, DeviceError> {
        let open = || {
            rustix::fs::access(&self.device, rustix::fs::Access::WRITE_OK)?;
            let settings = tokio_serial::new(self.device.to_string_lossy(), self.baud).timeout(Duration::from_secs(5));
            io::Result::Ok(settings.open()?)
        };
        // One that was unplugged in between no longer knows its speed.
        let port = self.port.take().filter(|port| port.baud_rate().is_ok()).map_or_else(open, Ok);
        port.map_err(|error| DeviceError::unavailable(self.name(), explain_opening(&error, "dialout")))
    }
}

impl Power for RelaySwitch {
    fn switch(&mut self, is_on: bool) -> Result<(), DeviceError> {
        let mut port = self.take_port()?;
        port.write_all(if is_on { &self.on } else { &self.off })
            .map_err(|error| DeviceError::lost(self.name(), error))?;
        self.port = Some(port);
        Ok(())
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        self.take_port().map(|port| self.port = Some(port))
    }
}
