//! Steps, setup and teardown, and which of their faults becomes a test's verdict.

use std::sync::Arc;

use super::{Event, Log, Phase, Shard};
use crate::config::{BenchConfig, RunOptions};
use crate::engine::Bench;
use crate::plan::{Step, StepKind, Test};
use crate::planner::{GoalRunner, PlannerEvent};
use crate::step::{ReasonCode, StepError, Verdict};
use crate::util::clock::{StopFlag, Timestamp};

struct Runner<'a> {
    bench: &'a mut Bench,
    agent: &'a GoalRunner,
    log: &'a Log,
    phase: Phase,
}

/// Opens the bench for these tests alone.
pub fn run(
    config: &Arc<BenchConfig>,
    tests: &[Test],
    manner: (RunOptions, Option<Shard>),
    log: &Arc<Log>,
    stop: &StopFlag,
) {
    let mut bench = Bench::open(Arc::clone(config), log.clone(), stop.clone());
    run_tests(bench.as_mut().map_err(|fault| fault.clone()), config, tests, manner, log, stop);
    drop(bench);
    log.end();
}

/// On a bench that tells `log` what it does. The caller ends the log.
pub fn run_tests(
    mut bench: Result<&mut Bench, StepError>,
    config: &BenchConfig,
    tests: &[Test],
    (manner, shard): (RunOptions, Option<Shard>),
    log: &Arc<Log>,
    stop: &StopFlag,
) {
    let rounds = manner.repeat.max(1);
    log.write(Event::RunStarted {
        format: 1,
        version: env!("CARGO_PKG_VERSION").into(),
        bench: config.name.clone(),
        started: chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
        cache: manner.cache,
        tests: tests.len() * usize::from(rounds),
        shard,
    });
    let ways = Arc::clone(log);
    let agent = GoalRunner::new(config, manner, move |doing| match doing {
        PlannerEvent::GoalStatus(way) => ways.write(Event::Goal { way }),
        PlannerEvent::Notice(text) => ways.write(Event::Notice { text }),
        PlannerEvent::Request(usage) => ways.write(Event::ModelRequest(usage)),
    });
    if let Ok(bench) = &mut bench {
        log.write(Event::Engine { name: bench.engine().into() });
        pass_on_notices(bench, log);
    }
    for (round, test) in (1..=rounds).flat_map(|round| tests.iter().map(move |test| (round, test))) {
        let mut failure = None;
        for attempt in 1..=u16::from(manner.retries) + 1 {
            log.write(Event::TestStarted {
                id: if rounds > 1 { format!("{}#{round}", test.id) } else { test.id.clone() },
                name: test.name.clone(),
                requirements: test.requirements.clone(),
                tags: test.tags.clone(),
                file: test.origin.file.display().to_string(),
                bench: None,
                is_retry: attempt > 1,
            });
            let outcome = match (&test.skip, &mut bench) {
                (Some(why), _) => Err(ReasonCode::Skipped.because(why)),
                (None, Err(fault)) => Err(fault.clone()),
                (None, Ok(_)) if stop.is_raised() => {
                    Err(ReasonCode::Cancelled.because("the run was cancelled before this test"))
                }
                (None, Ok(bench)) => run_test(bench, &agent, log, test),
            };
            let outcome = outcome.and(log.ensure_whole());
            let is_last = outcome.as_ref().err().is_none_or(|fault| fault.code == ReasonCode::Skipped)
                || stop.is_raised()
                || bench.is_err();
            let reason = match outcome {
                Ok(()) => (manner.strict && attempt > 1)
                    .then(|| ReasonCode::NotStrict.because("it passed only on a retry, and the run is strict")),
                Err(fault) if fault.verdict() == Verdict::Failed => Some(failure.insert(fault).clone()),
                // A fault of the bench does not undo what an earlier attempt has found.
                Err(fault) => Some(failure.clone().unwrap_or(fault)),
            };
            log.write(Event::TestEnded { reason });
            if is_last {
                break;
            }
        }
    }
}

fn pass_on_notices(bench: &mut Bench, log: &Log) {
    bench.take_notices().into_iter().for_each(|text| log.write(Event::Notice { text }));
}

fn run_test(bench: &mut Bench, agent: &GoalRunner, log: &Log, test: &Test) -> Result<(), StepError> {
    let phase = |bench: &mut Bench, phase: Phase, steps: &[Step]| {
        Runner { bench, agent, log, phase }.steps(steps, test.display.as_deref())
    };
    let began = Timestamp::now();
    bench.begin_test(test.time_limit);
    let outcome = phase(bench, Phase::Setup, &test.setup)
        .map_err(|fault| match fault.code {
            ReasonCode::Cancelled => fault,
            _ => ReasonCode::SetupFailed.because(format!("setup failed: {fault}")),
        })
        .and_then(|()| phase(bench, Phase::Test, &test.steps));
    agent.learn(bench, outcome.is_ok());
    // A finger that a broken step left down would spoil the teardown.
    let released = bench.release_all();
    let powered = bench.restore_power();
    let teardown = bench.uninterrupted(|bench| phase(bench, Phase::Teardown, &test.teardown));
    let teardown = released.and(powered).and(teardown).and(bench.make_safe());
    pass_on_notices(bench, log);
    log.write_course(bench.course(began));
    if let (damaged @ 1.., skipped) | (damaged, skipped @ 1..) = bench.frames_lost_in_test() {
        log.write(Event::FramesLost { damaged, skipped });
    }
    let outcome =
        outcome.and(teardown.map_err(|fault| ReasonCode::TeardownFailed.because(format!("teardown failed: {fault}"))));
    agent.end_test(bench.forbidden_line().map_or(outcome, Err))
}

impl Runner<'_> {
    fn steps(&mut self, steps: &[Step], display: Option<&str>) -> Result<(), StepError> {
        let mut outcome = Ok(());
        for step in steps {
            let started = Timestamp::now();
            self.log.write(Event::StepStarted {
                text: step.kind.to_string(),
                phase: self.phase,
                line: step.origin.line,
            });
            let ended = match (self.step(step, step.display.as_deref().or(display)), self.bench.confirm_background()) {
                // A failure on a bench that was not whole is no verdict.
                (Err(fault), Ok(())) => Err(fault),
                (Err(fault), Err(_)) if fault.verdict() == Verdict::Error => Err(fault),
                (_, background) => background.and_then(|()| self.bench.enforce_bans()),
            };
            self.log.write(Event::StepEnded { reason: ended.clone().err() });
            step.id.iter().for_each(|id| self.bench.mark(id, started));
            outcome = outcome.and(ended);
            // Each step of a teardown may undo something else, so one that fails does not stop the rest.
            if outcome.is_err() && self.phase != Phase::Teardown {
                break;
            }
        }
        outcome
    }

    fn step(&mut self, step: &Step, display: Option<&str>) -> Result<(), StepError> {
        self.log.ensure_whole()?;
        self.bench.ensure_running()?;
        self.bench.select_display(display)?;
        match &step.kind {
            StepKind::Do(_)
            | StepKind::Expect { .. }
            | StepKind::Goal { .. }
            | StepKind::Verify { .. }
            | StepKind::Get(_) => self.agent.take(self.bench, &step.kind, &step.guidance),
            StepKind::Read { read, into, timeout } => {
                let value = self.bench.read(read, *timeout)?;
                self.bench.note(format!("{into} = \"{value}\""));
                self.bench.set_variable(into, value);
                Ok(())
            }
            StepKind::If { condition, then, otherwise } => {
                let holds = self.bench.holds(condition)?;
                self.bench.note(if holds { "it holds" } else { "it does not hold" });
                self.steps(if holds { then } else { otherwise }, display)
            }
            StepKind::Never { never, during } => {
                self.bench.open_ban(never)?;
                let outcome = self.steps(during, display);
                self.bench.close_ban(outcome.is_ok()).and(outcome)
            }
            StepKind::Repeat { repeat, steps } => (1..=*repeat).try_for_each(|round| {
                self.steps(steps, display)
                    .map_err(|fault| fault.code.because(format!("in round {round} of {repeat}: {fault}")))
            }),
            StepKind::Use { steps, .. } => self.steps(steps, display),
        }
    }
}
