//! benchpilot runs goal-based test plans against a device's display, touch input and CAN bus.

pub mod cli;
mod config;
mod dbc;
mod device;
mod engine;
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

pub use step::Tool;
