//! CAN buses: sending frames, and what the device sent and when.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use crate::clock::Timestamp;
use crate::dbc::{CanFrame, CanId};
use crate::device::DeviceError;
use crate::sync::lock;

const MOST_FRAMES_PER_ID: usize = 8192;

pub trait CanPort: Send {
    /// The frames of other nodes. Our own are never among them.
    fn received(&self) -> &CanLog;

    /// As [`crate::display::Display::confirm`].
    fn confirm(&self) -> Result<Timestamp, DeviceError>;

    fn send(&mut self, frame: &CanFrame) -> Result<(), DeviceError>;
}

pub type Payload = (Timestamp, Vec<u8>);

#[derive(Default)]
pub struct CanLog(Mutex<HashMap<CanId, VecDeque<Payload>>>);

impl CanLog {
    pub fn push(&self, frame: CanFrame, at: Timestamp) {
        let mut by_id = lock(&self.0);
        let frames = by_id.entry(frame.id).or_default();
        if frames.len() == MOST_FRAMES_PER_ID {
            frames.pop_front();
        }
        frames.push_back((at, frame.data));
    }

    /// The last payload with this id up to `instant`.
    pub fn at(&self, id: CanId, instant: Timestamp) -> Option<Payload> {
        lock(&self.0).get(&id)?.iter().rfind(|(at, _)| *at <= instant).cloned()
    }

    /// When the first frame with this id after `instant` came.
    pub fn next_after(&self, id: CanId, instant: Timestamp) -> Option<Timestamp> {
        lock(&self.0).get(&id)?.iter().map(|(at, _)| *at).find(|at| *at > instant)
    }
}
