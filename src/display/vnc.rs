//! A VNC server's framebuffer as a display.

use std::sync::Arc;

use super::{Display, History};
use crate::clock::Timestamp;
use crate::device::DeviceError;
use crate::rfb::Connection;

impl Display for Arc<Connection<History>> {
    fn history(&self) -> &History {
        self.sink()
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        self.round_trip()
    }
}

impl crate::rfb::FrameSink for History {
    fn start(picture: &image::RgbImage) -> Self {
        History::new(picture)
    }

    fn update(&self, picture: &image::RgbImage, at: Timestamp) {
        self.push(picture, at);
    }
}
