//! Runs tests on a bench, and writes one event log of which every report is a view.

mod event;
mod log;
mod preflight;
mod runner;
mod trace;

pub use event::{Event, Phase, Picture, Record};
pub use log::{EVENTS_FILE, Log};
pub use preflight::preflight;
pub use runner::run;
pub use trace::TRACE_FILE;
