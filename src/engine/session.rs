//! The one executor of steps, for plans, the API, MCP and the page.

use serde_json::Value;

use super::{Bench, Phase, action, check, clip};
use crate::config::PlannerOptions;
use crate::plan::{Step, StepKind};
use crate::step::{PlanDuration, ReasonCode, StepError, Verdict};
use crate::util::clock::Timestamp;

/// What takes the steps that may need planning: goals, sentences, descriptions and questions.
pub trait Planner {
    /// Returns the answer to a question, and else null.
    fn take(&self, bench: &mut Bench, step: &StepKind, options: &PlannerOptions) -> Result<Value, StepError>;

    /// Refuses a goal that has no proof and no check after it. With `may_wait`, a proof that is due gets its time.
    fn ensure_proven(&self, bench: &mut Bench, may_wait: bool) -> Result<(), StepError>;

    /// Learns from the steps of a test that has passed, before its teardown.
    fn learn(&self, bench: &mut Bench);

    /// Has the last word on a test, and stores its routes if it has passed.
    fn end_test(&self, outcome: Result<(), StepError>) -> Result<(), StepError>;
}

/// One holder's steps: a test, or a lease. However it ends, it leaves the bench safe.
pub struct Session<'a> {
    bench: &'a mut Bench,
    planner: &'a dyn Planner,
    phase: Phase,
    began: Timestamp,
    is_safe: bool,
}

impl<'a> Session<'a> {
    pub fn begin(bench: &'a mut Bench, planner: &'a dyn Planner, time_limit: Option<PlanDuration>) -> Self {
        bench.begin_test(time_limit);
        Self { bench, planner, phase: Phase::Test, began: Timestamp::now(), is_safe: false }
    }

    pub fn bench(&mut self) -> &mut Bench {
        self.bench
    }

    pub fn run_setup(&mut self, steps: &[Step], display: Option<&str>) -> Result<(), StepError> {
        self.phase = Phase::Setup;
        let outcome = self.run_steps(steps, display).and_then(|()| check::await_lasting(self.bench));
        self.phase = Phase::Test;
        outcome.map_err(|error| match error.code {
            ReasonCode::Cancelled => error,
            _ => ReasonCode::SetupFailed.because(format!("setup failed: {error}")),
        })
    }

    /// Returns once the verdict of these steps is known, and how many checks it rests on.
    pub fn run_test(&mut self, steps: &[Step], display: Option<&str>) -> (Result<(), StepError>, u32) {
        let before = self.bench.checks.count();
        let outcome = self.run_steps(steps, display).and_then(|()| self.conclude());
        (outcome, self.bench.checks.count() - before)
    }

    /// After a test's last step, waits for all that its verdict still depends on.
    pub(super) fn conclude(&mut self) -> Result<(), StepError> {
        self.await_verdict()?;
        self.planner.learn(self.bench);
        Ok(())
    }

    pub(super) fn await_verdict(&mut self) -> Result<(), StepError> {
        self.await_outcome()?;
        self.planner.ensure_proven(self.bench, true)?;
        check::await_lasting(self.bench)
    }

    /// Why the steps so far could not pass as a test, if it ended here.
    pub fn lacks_proof(&mut self) -> Option<StepError> {
        self.planner.ensure_proven(self.bench, false).err()
    }

    /// Runs the teardown, makes the bench safe, and turns the outcome of the steps into the verdict.
    pub fn finish(
        mut self,
        outcome: Result<(), StepError>,
        teardown: &[Step],
        display: Option<&str>,
    ) -> Result<(), StepError> {
        self.bench.checks.abandon();
        let is_broken = outcome.as_ref().is_err_and(|error| error.code != ReasonCode::Cancelled);
        let last_frames = if is_broken { clip::take(self.bench, self.began) } else { Vec::new() };
        // A finger that a broken step left down would spoil the teardown.
        let restored = self.bench.devices.release_all().and(action::restore_power(self.bench));
        let (planner, began) = (self.planner, self.began);
        let torn_down = self.bench.uninterrupted(|bench| {
            let mut session = Session { bench, planner, phase: Phase::Teardown, began, is_safe: true };
            session.run_steps(teardown, display).and_then(|()| session.await_outcome())
        });
        let ended = restored.and(torn_down).and(self.make_safe());
        clip::store(self.bench, last_frames);
        let outcome =
            outcome.and(ended.map_err(|error| ReasonCode::TeardownFailed.because(format!("teardown failed: {error}"))));
        let timeline = &self.bench.timeline;
        timeline.console.read(timeline.recordings(), true);
        self.planner.end_test(timeline.console.first_forbidden().map_or(outcome, Err))
    }

    /// Waits for what the device may still do about the last stimulus: take a state back, or print a forbidden line.
    pub(super) fn await_outcome(&mut self) -> Result<(), StepError> {
        check::await_lasting(self.bench)?;
        let timeline = &self.bench.timeline;
        if timeline.console.forbids_lines() && timeline.reaction_end() > Timestamp::now() {
            timeline.sleep_until(timeline.reaction_end())?;
            timeline.confirm_consoles()?;
        }
        if timeline.console.forbids_lines() { timeline.await_logs() } else { Ok(()) }
    }

    fn make_safe(&mut self) -> Result<(), StepError> {
        self.is_safe = true;
        action::make_safe(self.bench)
    }

    fn run_steps(&mut self, steps: &[Step], display: Option<&str>) -> Result<(), StepError> {
        let mut outcome = Ok(());
        for step in steps {
            outcome = outcome.and(self.run_step(step, display).map(drop));
            // Each step of a teardown may undo something else, so one that fails does not stop the rest.
            if outcome.is_err() && self.phase != Phase::Teardown {
                break;
            }
        }
        outcome
    }

    pub(super) fn run_step(&mut self, step: &Step, display: Option<&str>) -> Result<Value, StepError> {
        let (started, display) = (Timestamp::now(), step.display.as_deref().or(display));
        self.bench.observer.step_started(&step.kind, &step.origin, self.phase);
        let taken = self.begin_step(display).and_then(|()| self.take(step, display));
        let outcome = self.end_step(taken);
        step.id.iter().for_each(|id| self.bench.timeline.mark(id, started));
        outcome
    }

    pub(super) fn begin_step(&mut self, display: Option<&str>) -> Result<(), StepError> {
        self.bench.observer.ensure_recorded()?;
        self.bench.timeline.ensure_running()?;
        self.bench.select_display(display)?;
        self.bench.timeline.begin_step();
        Ok(())
    }

    pub(super) fn end_step<T>(&mut self, taken: Result<T, StepError>) -> Result<T, StepError> {
        let outcome = match (taken, self.bench.timeline.confirm_background()) {
            (Ok(value), Ok(())) => check::enforce_open(self.bench).map(|()| value),
            (Err(error), Ok(())) => Err(error),
            (Err(error), Err(_)) if error.verdict() == Verdict::Error => Err(error),
            // A failure on a bench that was not whole is no verdict.
            (_, Err(background)) => Err(background),
        };
        self.bench.observer.step_ended(outcome.as_ref().err());
        outcome
    }

    fn take(&mut self, step: &Step, display: Option<&str>) -> Result<Value, StepError> {
        match &step.kind {
            StepKind::Do(action) if !step.kind.may_use_model() => drop(action::perform(self.bench, action)?),
            StepKind::Do(_)
            | StepKind::Expect { .. }
            | StepKind::Goal { .. }
            | StepKind::Verify { .. }
            | StepKind::Get(_) => return self.planner.take(self.bench, &step.kind, &step.planner_options()),
            StepKind::Read { read, into, timeout } => {
                let value = check::read(self.bench, read, *timeout)?;
                if !into.is_empty() {
                    self.bench.note(format!("{into} = \"{value}\""));
                    self.bench.set_variable(into, value.clone());
                }
                return Ok(value.into());
            }
            StepKind::If { condition, then, otherwise } => {
                let holds = check::decide(self.bench, condition)?;
                self.bench.note(if holds { "it holds" } else { "it does not hold" });
                self.run_steps(if holds { then } else { otherwise }, display)?;
                return Ok(holds.into());
            }
            StepKind::Never { never, during } => {
                check::open_never(self.bench, never)?;
                let outcome = self.run_steps(during, display);
                check::close_never(self.bench, outcome.is_ok()).and(outcome)?;
            }
            StepKind::Repeat { repeat, steps } => (1..=*repeat).try_for_each(|round| {
                self.run_steps(steps, display)
                    .map_err(|error| error.code.because(format!("in round {round} of {repeat}: {error}")))
            })?,
            StepKind::Use { steps, .. } => self.run_steps(steps, display)?,
        }
        Ok(Value::Null)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        if !self.is_safe {
            // Nobody is left to tell. Whatever is wrong with a device shows when it is next used.
            let _ = action::restore_power(self.bench).and(self.make_safe());
        }
    }
}
