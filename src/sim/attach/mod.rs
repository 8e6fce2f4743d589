//! The cockpit as a device of its own behind kernel interfaces, for another process to test.

mod pty;
mod touches;
mod video;

use std::path::PathBuf;
use std::sync::Arc;

use super::Simulator;
use crate::config::{CaptureValueError, KeyboardLayout, PixelFormat, Rotation, Size};
use crate::dbc::{BusEvent, Origin};
use crate::device::DeviceError;
use crate::device::signal::can::{CanPort, SocketCan};
use crate::util::sync::Worker;

#[derive(clap::Args)]
pub struct Attachments {
    /// A v4l2loopback device to show the screen on
    #[arg(long, value_name = "DEVICE")]
    video: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "yuyv", requires = "video")]
    format: PixelFormat,
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=120), requires = "video")]
    fps: u32,
    /// Put the screen in the middle of a larger frame, such as 1920x1080
    #[arg(long, value_name = "SIZE", value_parser = |text: &str| Size::try_from(text.to_string()), requires = "video")]
    pad: Option<Size>,
    /// The panel is mounted so that its picture must be turned this far clockwise
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = rotation)]
    rotation: Rotation,
    /// Take touches and keys from the input devices whose names contain this
    #[arg(long, value_name = "NAME")]
    input: Option<String>,
    #[arg(long, value_enum, default_value = "us", requires = "input")]
    layout: KeyboardLayout,
    /// A SocketCAN interface to join
    #[arg(long, value_name = "INTERFACE")]
    can: Option<String>,
    /// Make this path a link to a terminal that is the console
    #[arg(long, value_name = "PATH")]
    console: Option<PathBuf>,
}

fn rotation(text: &str) -> Result<Rotation, CaptureValueError> {
    text.parse::<u16>().unwrap_or(1).try_into()
}

impl Attachments {
    pub fn is_empty(&self) -> bool {
        self.video.is_none() && self.input.is_none() && self.can.is_none() && self.console.is_none()
    }

    /// They last until the threads are dropped. `log_line` gets what happens to them.
    pub fn attach(&self, cockpit: &Simulator, log_line: fn(String)) -> Result<Vec<Worker>, DeviceError> {
        let mut threads = Vec::new();
        if let Some(device) = &self.video {
            let output = video::Output { format: self.format, fps: self.fps, pad: self.pad, rotation: self.rotation };
            threads.push(output.attach(cockpit.clone(), device, log_line)?);
        }
        if let Some(name) = &self.input {
            threads.push(touches::attach(cockpit.clone(), name.clone(), self.layout, self.rotation, log_line)?);
        }
        if let Some(link) = &self.console {
            threads.push(pty::attach(cockpit.clone(), link)?);
        }
        if let Some(interface) = &self.can {
            let (socket, simulator) = (Arc::new(SocketCan::open(interface, false)?), cockpit.clone());
            // As on a real bus, a frame that cannot be delivered is lost.
            socket.log().set_tap(move |_, event| {
                if let BusEvent::Data(frame, Origin::Rx) = event {
                    let _ = simulator.receive_frame(frame);
                }
            });
            cockpit.log().set_tap(move |_, event| {
                if let BusEvent::Data(frame, Origin::Rx) = event {
                    let _ = socket.send(frame);
                }
            });
        }
        Ok(threads)
    }
}
