//! Runs tests on a bench, and writes one event log of which every report is a view.

mod event;
mod folder;
mod log;
mod pictures;
mod preflight;
mod runner;
mod script;
mod selection;
#[cfg(test)]
mod tests;
mod trace;

pub use event::{Event, Picture, Record, SelectedTest};
pub use folder::FolderLock;
pub use log::{EVENTS_FILE, Listener, Log};
pub use pictures::narrowed;
pub use preflight::{inspect, preflight, read_plans, sentences};
pub use runner::{announce, run, run_tests};
pub use script::Script;
pub use selection::{Selection, SelectionError, Shard};
pub use trace::TRACE_FILE;

/// The name of a run's folder. Ids sort by time.
pub fn new_id() -> String {
    format!(
        "{}-{:04x}",
        chrono::Utc::now().format("%Y%m%dT%H%M%S%3fZ"),
        getrandom::u32().unwrap_or(std::process::id()) as u16
    )
}
