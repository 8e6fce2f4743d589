//! benchpilot runs goal-based test plans against a device's display, touch input and CAN bus.
//!
//! [`Bench`] runs tests that are written in Rust, and [`Tool`] adds a tool of your own to the command line.

pub mod cli;
mod config;
mod dbc;
mod device;
mod engine;
mod library;
mod plan;
mod planner;
mod report;
mod route;
mod run;
mod service;
mod sim;
mod step;
#[cfg(test)]
mod testing;
mod util;
mod vocabulary;

pub use library::{Bench, Error, Test};
pub use step::Tool;
