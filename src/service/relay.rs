//! What the bench tells, on its way to the run or the client that is using it.

use std::sync::{Arc, Mutex};

use schemars::JsonSchema;
use serde::Serialize;

use super::state::ServiceState;
use crate::dbc::BusEvent;
use crate::engine::{Measurement, Observation, ObservationKind, Observer, Phase};
use crate::plan::Origin;
use crate::step::StepError;
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_OBSERVATIONS: usize = 500;

#[derive(Default, Serialize, JsonSchema)]
pub struct Notes {
    pub observations: Vec<Noted>,
    measurements: Vec<Measurement>,
}

#[derive(Serialize, JsonSchema)]
pub struct Noted {
    kind: ObservationKind,
    pub text: String,
    pub actual: Option<String>,
}

pub struct Relay {
    service: Arc<ServiceState>,
    /// The log of the run that is going on.
    pub target: Mutex<Option<Arc<dyn Observer>>>,
    /// For the answer to a client's request.
    notes: Mutex<Option<Notes>>,
}

impl Relay {
    pub fn new(service: &Arc<ServiceState>) -> Arc<Self> {
        Arc::new(Self { service: Arc::clone(service), target: Mutex::default(), notes: Mutex::default() })
    }

    pub fn begin_notes(&self) {
        *lock(&self.notes) = Some(Notes::default());
    }

    pub fn take_notes(&self) -> Notes {
        lock(&self.notes).take().unwrap_or_default()
    }

    fn pass(&self, emit: impl FnOnce(&dyn Observer)) {
        let target = lock(&self.target).clone();
        target.as_deref().map(emit);
    }
}

impl Observer for Relay {
    fn observe(&self, observation: Observation) {
        let Observation { kind, text, actual, .. } = &observation;
        if let Some(Notes { observations, .. }) = &mut *lock(&self.notes)
            && observations.len() < MAX_OBSERVATIONS
            && *kind != ObservationKind::Clip
        {
            observations.push(Noted { kind: *kind, text: text.clone(), actual: actual.clone() });
        }
        self.pass(|target| target.observe(observation));
    }

    fn step_started(&self, text: &dyn std::fmt::Display, origin: &Origin, phase: Phase) {
        self.pass(|target| target.step_started(text, origin, phase));
    }

    fn step_ended(&self, error: Option<&StepError>) {
        self.pass(|target| target.step_ended(error));
    }

    fn ensure_recorded(&self) -> Result<(), StepError> {
        let target = lock(&self.target).clone();
        target.map_or(Ok(()), |target| target.ensure_recorded())
    }

    fn console_line(&self, at: Timestamp, line: &str) {
        self.pass(|target| target.console_line(at, line));
    }

    fn can_frame(&self, interface: &str, at: Timestamp, event: &BusEvent) {
        self.pass(|target| target.can_frame(interface, at, event));
    }

    fn measured(&self, name: &str, measurement: Measurement) {
        lock(&self.notes).iter_mut().for_each(|notes| notes.measurements.push(measurement.clone()));
        self.pass(|target| target.measured(name, measurement));
    }

    fn pulse(&self) {
        self.service.runner.beat();
    }
}
