//! A session whose steps come one at a time from a client, who may pause between them.

use std::fmt::Display;
use std::time::Duration;

use serde_json::Value;

use super::{Bench, Located, Phase, Session, action, check};
use crate::plan::{Origin, Step, StepKind};
use crate::step::{Check, Locator, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

/// A client's pause changes no verdict, unless it is so long that its next step can only be about the present.
const MAX_PAUSE: Duration = Duration::from_secs(30);
const MAX_OPEN_NEVERS: usize = 16;

/// Where a client's call stands in its source, and which display it is about.
#[derive(Clone)]
pub struct Call {
    pub origin: Origin,
    pub display: Option<String>,
}

pub struct ClientSession<'s, 'a> {
    session: &'s mut Session<'a>,
    /// Whether the steps make a test, which gets a verdict at its end. Otherwise each answer must be final.
    is_test: bool,
    /// The client may go on after a step that did not pass, but its test has not passed.
    first_error: Option<StepError>,
    /// What went wrong while the client paused. Its next call is told.
    untold: Option<StepError>,
    open_nevers: usize,
    has_just_failed: bool,
}

impl<'s, 'a> ClientSession<'s, 'a> {
    pub fn new(session: &'s mut Session<'a>, is_test: bool) -> Self {
        Self { session, is_test, first_error: None, untold: None, open_nevers: 0, has_just_failed: false }
    }

    pub fn bench(&mut self) -> &mut Bench {
        self.session.bench()
    }

    /// Why the steps so far could not pass as a test, if it ended here.
    pub fn lacks_proof(&mut self) -> Option<StepError> {
        self.session.lacks_proof()
    }

    pub fn step(&mut self, step: &Step) -> Result<Value, StepError> {
        self.call(|own| {
            let checks = check::count(own.bench());
            let value = own.session.run_step(step, None)?;
            if check::count(own.bench()) > checks {
                // A client acts on the answer, so a state must have lasted. In a test, a forbidden line can come later.
                if own.is_test { check::await_lasting(own.bench())? } else { own.session.await_outcome()? }
            }
            Ok(value)
        })
    }

    /// Waits for a target as a tap does, and does not touch it.
    pub fn locate(
        &mut self,
        target: &Locator,
        timeout: Option<PlanDuration>,
        call: &Call,
    ) -> Result<Located, StepError> {
        self.call(|own| {
            let located = own.begin_step(&format!("locate {target}"), call).and_then(|()| {
                let target = own.bench().filled(target)?;
                action::locate(own.bench(), &target, timeout, None)
            });
            own.session.end_step(located)
        })
    }

    /// The steps from here to [`Self::close_never`] are its `during`.
    pub fn open_never(&mut self, never: &Check, call: &Call) -> Result<(), StepError> {
        self.call(|own| {
            if own.open_nevers == MAX_OPEN_NEVERS {
                return Err(super::invalid(format!(
                    "more `never` blocks are open than the limit of {MAX_OPEN_NEVERS}"
                )));
            }
            let text = StepKind::Never { never: never.clone().into(), during: Vec::new() };
            match own.begin_step(&text, call).and_then(|()| check::open_never(own.bench(), never)) {
                Ok(()) => own.open_nevers += 1,
                failed => return own.session.end_step(failed),
            }
            Ok(())
        })
    }

    /// Of the innermost. One whose steps have not `passed` is given up, as in a plan.
    pub fn close_never(&mut self, has_passed: bool) -> Result<(), StepError> {
        self.open_nevers = self.open_nevers.checked_sub(1).ok_or_else(|| super::invalid("no `never` is open"))?;
        let untold = self.untold.take();
        let closed = check::close_never(self.bench(), has_passed && untold.is_none());
        let closed = untold.map_or(closed, Err);
        if has_passed || closed.is_err() {
            let outcome = self.session.end_step(closed);
            return self.note(outcome);
        }
        let reason =
            self.first_error.clone().unwrap_or_else(|| ReasonCode::Cancelled.because("its block was left early"));
        self.session.bench().observer.step_ended(Some(&reason));
        self.fail(reason);
        Ok(())
    }

    /// While the client pauses: looks at what a `never` must see, before the history drops it.
    pub fn keep_up(&mut self) {
        if self.open_nevers > 0 && self.untold.is_none() {
            self.untold = check::enforce_open(self.bench()).err();
        }
    }

    /// Not while a `never` is open, from which a device that is opened anew would hide its gap.
    pub fn reconnect_devices(&mut self) {
        if self.open_nevers == 0 {
            self.bench().reconnect_devices();
        }
    }

    /// For what the client itself has found.
    pub fn fail(&mut self, error: StepError) {
        self.first_error.get_or_insert(error);
    }

    /// For a client that has gone on after an error: what the end of its test would have told it without that error.
    pub fn later_error(&mut self) -> Option<StepError> {
        self.first_error.as_ref()?;
        let (has_gone_on, mut outcome) = (!self.has_just_failed, Ok(()));
        while self.open_nevers > 0 {
            outcome = outcome.and(self.close_never(true));
        }
        if has_gone_on {
            outcome = outcome.and_then(|()| self.session.await_verdict());
        }
        outcome.err()
    }

    /// The outcome of the steps, and how many checks it rests on.
    pub fn end(mut self) -> (Result<(), StepError>, u32) {
        while self.open_nevers > 0 {
            // Its error is kept as the first.
            let _ = self.close_never(self.first_error.is_none());
        }
        let outcome = match self.first_error.take().or(self.untold.take()) {
            Some(error) => Err(error),
            None if self.is_test => self.session.conclude(),
            None => self.session.lacks_proof().map_or(Ok(()), Err),
        };
        (outcome, check::count(self.bench()))
    }

    fn begin_step(&mut self, text: &dyn Display, call: &Call) -> Result<(), StepError> {
        self.bench().observer.step_started(text, &call.origin, Phase::Test);
        self.session.begin_step(call.display.as_deref())
    }

    fn call<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, StepError>) -> Result<T, StepError> {
        if !self.is_test || self.has_just_failed {
            self.reconnect_devices();
        }
        let is_watching = self.open_nevers > 0;
        let timeline = &mut self.bench().timeline;
        if timeline.stimulus().completed.is_none() || timeline.cursor().elapsed() > MAX_PAUSE {
            timeline.advance_to(Timestamp::now());
            if !is_watching {
                timeline.health.forget_outages();
            }
        }
        let outcome = self.untold.take().map_or_else(|| work(self), Err);
        self.note(outcome)
    }

    fn note<T>(&mut self, outcome: Result<T, StepError>) -> Result<T, StepError> {
        self.has_just_failed = outcome.is_err();
        if let Err(error) = &outcome {
            self.fail(error.clone());
            // It has been told, and may go on.
            let bench = self.bench();
            bench.timeline.health.forget_outages();
            bench.timeline.cut_wait();
            bench.checks.abandon();
        }
        outcome
    }
}
