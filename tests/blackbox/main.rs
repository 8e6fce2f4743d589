//! Tests through the real binary. They are one program, since each program costs a link.
#![allow(clippy::unwrap_used, clippy::expect_used, reason = "a helper that fails must fail its test")]

mod actions;
mod applications;
mod architecture;
mod bus;
mod corpus;
mod demo;
mod evidence;
mod examples;
mod field_buses;
mod forms;
mod goals;
mod labels;
mod limits;
mod map;
mod meanings;
mod models;
mod over_time;
mod pixels;
mod plans;
mod power;
mod releases;
mod replay;
mod reports;
mod screen;
mod scripting;
mod serial;
mod service;
mod setup;
mod support;
mod timing;
mod trial;
mod verdicts;
mod vnc;
mod vnc_servers;
mod widgets;
