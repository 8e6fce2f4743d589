//! What can go wrong with any of the bench's own devices.

use crate::step::{Code, Fault};

#[derive(Clone, Debug, thiserror::Error)]
pub enum DeviceError {
    #[error("cannot open {device}: {problem}")]
    Unavailable { device: String, problem: String },
    #[error("lost {device}: {problem}")]
    Lost { device: String, problem: String },
}

impl From<DeviceError> for Fault {
    fn from(error: DeviceError) -> Self {
        Code::DeviceLost.because(error)
    }
}
