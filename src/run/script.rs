//! A run whose tests are not known beforehand: a script begins and ends each, and takes its steps.

use std::sync::Arc;

use super::runner::{goal_runner, name_engine, run_steps, run_test};
use super::{Event, Log, SelectedTest};
use crate::config::RunOptions;
use crate::engine::{Bench, ClientSession, Observer, Session};
use crate::plan::Test;
use crate::planner::GoalRunner;
use crate::step::{ReasonCode, StepError};

pub struct Script {
    log: Arc<Log>,
    planner: GoalRunner,
    is_strict: bool,
}

impl Script {
    /// On a bench that tells `log` what it does, once that has been announced.
    pub fn new(bench: &mut Bench, log: &Arc<Log>, options: RunOptions) -> Self {
        name_engine(bench, log);
        Self { log: Arc::clone(log), planner: goal_runner(bench.config(), options, log), is_strict: options.strict }
    }

    /// A test whose steps are those that `take_steps` takes.
    pub fn test(
        &self,
        bench: &mut Bench,
        test: &Test,
        take_steps: impl FnOnce(&mut ClientSession),
    ) -> Result<(), StepError> {
        self.run(bench, test, |session| {
            let mut client = ClientSession::new(session, true);
            take_steps(&mut client);
            client.end()
        })
    }

    pub fn test_of_plan(&self, bench: &mut Bench, test: &Test) -> Result<(), StepError> {
        self.run(bench, test, |session| run_steps(session, test, &mut None))
    }

    fn run(
        &self,
        bench: &mut Bench,
        test: &Test,
        take_steps: impl FnOnce(&mut Session) -> (Result<(), StepError>, u32),
    ) -> Result<(), StepError> {
        self.log.write(SelectedTest::from(test).started(None, false));
        let mut checks = 0;
        let outcome = match &test.skip {
            Some(why) => Err(ReasonCode::Skipped.because(why)),
            None => run_test(bench, &self.planner, &self.log, test, self.is_strict, &mut checks, take_steps),
        };
        let outcome = outcome.and(self.log.ensure_recorded());
        self.log.write(Event::TestEnded { checks: Some(checks), reason: outcome.clone().err() });
        outcome
    }
}
