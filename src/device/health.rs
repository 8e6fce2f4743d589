//! What can go wrong with any of the bench's own devices, and when it did.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::Mutex;

use crate::step::{ReasonCode, StepError};
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_OUTAGES: usize = 1024;

#[derive(Clone, Debug, thiserror::Error)]
pub enum DeviceError {
    #[error("cannot open {device}: {problem}")]
    Unavailable { device: String, problem: String },
    #[error("lost {device}: {problem}")]
    Lost { device: String, problem: String },
    #[error("{device} has no signal: {problem}")]
    NoSignal { device: String, problem: String },
}

impl DeviceError {
    pub fn unavailable(device: impl ToString, problem: impl ToString) -> Self {
        Self::Unavailable { device: device.to_string(), problem: problem.to_string() }
    }

    pub fn lost(device: impl ToString, problem: impl ToString) -> Self {
        Self::Lost { device: device.to_string(), problem: problem.to_string() }
    }
}

impl From<DeviceError> for StepError {
    fn from(error: DeviceError) -> Self {
        if matches!(error, DeviceError::NoSignal { .. }) { ReasonCode::NoSignal } else { ReasonCode::DeviceLost }
            .because(error)
    }
}

/// Why a device gives nothing at present.
#[derive(Clone, Debug)]
pub struct Unreachable {
    pub cause: DeviceError,
    /// As that of an [`Outage`].
    pub is_excusable: bool,
}

impl From<Unreachable> for DeviceError {
    fn from(unreachable: Unreachable) -> Self {
        unreachable.cause
    }
}

impl From<Unreachable> for StepError {
    fn from(unreachable: Unreachable) -> Self {
        unreachable.cause.into()
    }
}

/// Why a device node cannot be opened, with the fix. Its users are usually in `group`.
pub fn explain_opening(error: &io::Error, group: &str) -> String {
    match error.kind() {
        ErrorKind::NotFound => {
            "it is not there; plug it in, or correct its path (`benchpilot init` lists the devices)".into()
        }
        ErrorKind::PermissionDenied => {
            format!(
                "permission denied; add this user to the group `{group}` (usermod -aG {group} USER), and log in again"
            )
        }
        ErrorKind::ResourceBusy => "another program is using it; end that program".into(),
        _ if error.raw_os_error() == Some(libc::ENODEV) => "it was unplugged".into(),
        _ => error.to_string(),
    }
}

pub fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

/// A time in which a device gave nothing.
#[derive(Clone, Debug)]
pub struct Outage {
    pub from: Timestamp,
    pub until: Option<Timestamp>,
    pub cause: DeviceError,
    /// Whether a device under test that is off would explain it.
    pub is_excusable: bool,
}

#[derive(Default)]
pub struct Outages(Mutex<VecDeque<Outage>>);

impl Outages {
    /// An outage of the same kind that is going on keeps its first cause.
    pub fn begin(&self, at: Timestamp, cause: DeviceError, is_excusable: bool) {
        if self.current().is_some_and(|current| current.is_excusable == is_excusable) {
            return;
        }
        self.end(at);
        let mut outages = lock(&self.0);
        if outages.len() == MAX_OUTAGES {
            outages.pop_front();
        }
        outages.push_back(Outage { from: at, until: None, cause, is_excusable });
    }

    pub fn end(&self, at: Timestamp) {
        if let Some(last) = lock(&self.0).back_mut() {
            last.until.get_or_insert(at);
        }
    }

    /// Takes back the outage that is going on, which has turned out to be none.
    pub fn cancel_current(&self) {
        lock(&self.0).pop_back_if(|last| last.until.is_none());
    }

    pub fn current(&self) -> Option<Outage> {
        lock(&self.0).back().filter(|last| last.until.is_none()).cloned()
    }

    /// Those that were not over by `instant`.
    pub fn since(&self, instant: Timestamp) -> Vec<Outage> {
        lock(&self.0).iter().filter(|outage| outage.until.is_none_or(|until| until > instant)).cloned().collect()
    }
}
