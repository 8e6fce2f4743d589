//! What the bench tells a run about its work.

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use vision::frame::Frame;
use vision::geometry::{Point, Rect};

use crate::dbc::BusEvent;
use crate::plan::Origin;
use crate::step::StepError;
use crate::util::clock::Timestamp;

pub trait Observer: Send + Sync {
    fn observe(&self, observation: Observation);

    fn step_started(&self, _text: &dyn std::fmt::Display, _origin: &Origin, _phase: Phase) {}

    /// Ends the innermost step that is open.
    fn step_ended(&self, _error: Option<&StepError>) {}

    /// A run whose evidence cannot be kept has no verdict.
    fn ensure_recorded(&self) -> Result<(), StepError> {
        Ok(())
    }

    fn console_line(&self, _at: Timestamp, _line: &str) {}

    /// Called from the buses' threads.
    fn can_frame(&self, _interface: &str, _at: Timestamp, _heard: &BusEvent) {}

    fn measured(&self, _name: &str, _measurement: Measurement) {}

    /// The bench is at work, or waiting as it should.
    fn pulse(&self) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Setup,
    Test,
    Teardown,
}

/// For work that leaves no report.
pub struct NullObserver;

impl Observer for NullObserver {
    fn observe(&self, _: Observation) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ObservationKind {
    /// A choice by a planner, the replay or the runner.
    Decided,
    Did,
    /// A check held, or a value was read.
    Saw,
    /// A check did not hold, or a target was not found.
    Missed,
    Screenshot,
    /// A declared pop-up.
    Dismissed,
    /// One of the frames around a timed check.
    Frame,
    /// The picture that a check which did not hold was looking for.
    Reference,
    /// One of the last frames of a test that did not pass.
    Clip,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Measurement {
    pub quantity: String,
    pub value: f64,
    /// Either way.
    pub uncertainty: f64,
    pub unit: String,
}

impl Measurement {
    pub fn new(quantity: &str, value: f64, uncertainty: f64, unit: &str) -> Self {
        let [value, uncertainty] = [value, uncertainty].map(|number| (number * 1e3).round() / 1e3);
        Self { quantity: quantity.into(), value, uncertainty, unit: unit.into() }
    }

    pub fn time(quantity: &str, value: Duration, uncertainty: Duration) -> Self {
        Self::new(quantity, value.as_secs_f64() * 1e3, uncertainty.as_secs_f64() * 1e3, "ms")
    }
}

pub struct Observation {
    pub at: Timestamp,
    pub kind: ObservationKind,
    /// What was decided, done or expected.
    pub text: String,
    pub actual: Option<String>,
    pub view: Option<View>,
}

/// A frame, and what to draw on it.
#[derive(Clone)]
pub struct View {
    pub frame: Frame,
    pub boxes: Vec<Rect>,
    pub strokes: Vec<[Point; 2]>,
}

impl View {
    pub fn new(frame: Frame, boxes: Vec<Rect>) -> Self {
        Self { frame, boxes, strokes: Vec::new() }
    }
}
