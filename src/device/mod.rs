//! The bench's own devices: a small trait for each kind, and a file or folder for each back end.

pub mod adb;
pub mod apps;
pub mod console;
pub mod diag;
pub mod display;
mod health;
pub mod input;
pub mod power;
pub mod rfb;
mod serial_port;
pub mod signal;
pub mod tool;

pub use health::{DeviceError, Outage, Outages, Unreachable, explain_opening, root_cause};
