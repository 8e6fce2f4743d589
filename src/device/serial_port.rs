//! Opening a serial port, with errors that can be explained.

use std::io;
use std::path::Path;

use tokio_serial::{SerialPortBuilder, SerialPortBuilderExt, SerialStream};

pub fn open(
    device: &Path,
    baud: u32,
    settings: impl FnOnce(SerialPortBuilder) -> SerialPortBuilder,
) -> io::Result<SerialStream> {
    // The port library reports only some causes in a form that can be told apart.
    rustix::fs::access(device, rustix::fs::Access::READ_OK | rustix::fs::Access::WRITE_OK)?;
    settings(tokio_serial::new(device.to_string_lossy(), baud)).open_native_async().map_err(|error| match error.kind {
        tokio_serial::ErrorKind::NoDevice => io::ErrorKind::ResourceBusy.into(),
        _ => error.into(),
    })
}
