//! The applications of a device that can start and stop them.

use crate::step::{AppName, StepError};

/// The part of the work that acts on the device. What is looked up before it is no part of the stimulus.
pub type AppCommand<'a> = Box<dyn FnOnce() -> Result<(), StepError> + 'a>;

pub trait Apps: Send {
    fn prepare_start(&mut self, app: &AppName, display_id: Option<u32>) -> Result<AppCommand<'_>, StepError>;

    fn prepare_stop(&mut self, app: &AppName) -> Result<AppCommand<'_>, StepError>;

    /// As much as can be tried without starting or stopping anything.
    fn probe(&mut self) -> Result<(), StepError>;
}
