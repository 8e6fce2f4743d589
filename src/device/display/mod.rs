//! Sources of frames. Each back end fills a [`History`] for as long as it is open.

mod history;
mod image;
mod screencap;
mod snapshots;
pub mod v4l2;
pub mod viewport;
mod vnc;

pub use history::{History, Shown};
pub use image::ImageDisplay;
pub use screencap::ScreencapDisplay;
pub use snapshots::Snapshots;
pub use vnc::VncDisplay;

use crate::device::DeviceError;
use crate::util::clock::Timestamp;

pub trait Display: Send + Sync {
    fn history(&self) -> &History;

    /// Proves that the source is live, or else records an outage. The history is complete up to the
    /// returned instant, which is not earlier than the call.
    fn confirm(&self) -> Result<Timestamp, DeviceError>;

    /// Whether the picture is the device's own as it goes, and so goes with its power.
    fn follows_device(&self) -> bool {
        true
    }

    /// For a source that gives single pictures, too far apart to time anything by.
    fn snapshots(&self) -> Option<&Snapshots> {
        None
    }

    fn remedy_for_pauses(&self) -> &'static str {
        "the grabber needs a higher frame rate"
    }

    fn capture_stats(&self) -> Option<CaptureStats> {
        None
    }
}

/// What a grabber delivers, and how many frames it has lost since it was opened.
pub struct CaptureStats {
    pub description: String,
    /// Truncated, or flagged by the driver.
    pub damaged: u64,
    /// Never delivered, by their sequence numbers.
    pub skipped: u64,
}
