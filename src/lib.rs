//! benchpilot runs goal-based test plans against a device's display, touch input and CAN bus.

mod agent;
mod bench;
mod can;
pub mod cli;
mod clock;
mod config;
mod console;
mod dbc;
mod device;
mod display;
mod files;
mod frame;
mod geometry;
mod heap;
mod http;
mod input;
mod map;
mod model;
mod picture;
mod plan;
mod power;
mod process;
mod report;
mod rfb;
mod run;
mod schema;
mod service;
mod setup;
mod sim;
mod step;
mod suggest;
mod sync;
#[cfg(test)]
mod testing;
mod tools;
mod trajectory;
mod vision;

pub use step::Tool;
