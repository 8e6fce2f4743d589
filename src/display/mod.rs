//! Sources of frames. Each back end fills a [`History`] for as long as it is open.

mod history;
mod image;
mod vnc;

pub use history::{History, Shown};
pub use image::ImageDisplay;

use crate::clock::Timestamp;
use crate::device::DeviceError;

pub trait Display: Send {
    /// Holds at least one frame from the moment the display is open.
    fn history(&self) -> &History;

    /// Proves that the source is live. The history is complete up to the returned instant, which is
    /// not earlier than the call.
    fn confirm(&self) -> Result<Timestamp, DeviceError>;
}
