//! Runs each test in a session of its own, with retries, and logs its verdict.

use std::path::Path;
use std::sync::Arc;

use super::{Event, Log, SelectedTest, Shard};
use crate::config::{BenchConfig, RunOptions};
use crate::engine::{Bench, Observer, Session, signal_traces};
use crate::plan::Test;
use crate::planner::{GoalRunner, PlannerEvent};
use crate::step::{ReasonCode, StepError, Verdict};
use crate::util::clock::{StopFlag, Timestamp};

/// Begins the log. It comes before the bench is opened, which can take long enough for the run to be killed.
pub fn announce(log: &Log, config: &BenchConfig, tests: &[Test], options: RunOptions, shard: Option<Shard>) {
    log.write(Event::run_started(&config.name, options, tests.iter().map(SelectedTest::from).collect(), shard));
}

/// Opens the bench for these tests alone.
pub fn run(config: &Arc<BenchConfig>, tests: &[Test], options: RunOptions, log: &Arc<Log>, stop: &StopFlag) {
    let mut bench = Bench::open(Arc::clone(config), log.clone(), stop.clone());
    let opened = bench.as_mut().map_err(|error| error.clone());
    let was_cut_short = run_tests(opened, config, tests, options, log, stop, &mut None);
    drop(bench);
    log.end(was_cut_short);
}

/// On a bench that tells `log` what it does. The caller begins and ends the log. Returns whether tests were left
/// out because the run was cancelled. `prepared` is the plan whose `setup_once` is in force on the bench.
pub fn run_tests(
    mut bench: Result<&mut Bench, StepError>,
    config: &BenchConfig,
    tests: &[Test],
    options: RunOptions,
    log: &Arc<Log>,
    stop: &StopFlag,
    prepared: &mut Option<Arc<Path>>,
) -> bool {
    let mut was_cut_short = false;
    let rounds = usize::from(options.repeat.max(1));
    let planner = goal_runner(config, options, log);
    if let Ok(bench) = &mut bench {
        name_engine(bench, log);
    }
    for (round, test) in (1..=rounds).flat_map(|round| tests.iter().map(move |test| (round, test))) {
        let mut failure = None;
        for attempt in 1..=u16::from(options.retries) + 1 {
            log.write(SelectedTest::from(test).started((rounds > 1).then_some(round), attempt > 1));
            let mut checks = 0;
            let outcome = match (&test.skip, &mut bench) {
                (Some(why), _) => Err(ReasonCode::Skipped.because(why)),
                (None, _) if stop.is_raised() && attempt == 1 => {
                    was_cut_short = true;
                    Err(ReasonCode::Skipped.because("the run was cancelled before this test began"))
                }
                (None, Err(error)) => Err(error.clone()),
                (None, Ok(bench)) => run_test(bench, &planner, log, test, options.strict, &mut checks, |session| {
                    run_steps(session, test, prepared)
                }),
            };
            let outcome = outcome.and(log.ensure_recorded());
            let is_last = outcome.as_ref().err().is_none_or(|error| error.code == ReasonCode::Skipped)
                || stop.is_raised()
                || bench.is_err();
            let reason = match outcome {
                Ok(()) => (options.strict && attempt > 1)
                    .then(|| ReasonCode::NotStrict.because("it passed only on a retry, and the run is strict")),
                Err(error) if error.verdict() == Verdict::Failed => Some(failure.insert(error).clone()),
                // An error of the bench does not undo what an earlier attempt has found.
                Err(error) => Some(failure.clone().unwrap_or(error)),
            };
            log.write(Event::TestEnded { checks: Some(checks), reason });
            if is_last {
                break;
            }
        }
    }
    was_cut_short
}

pub(super) fn goal_runner(config: &BenchConfig, options: RunOptions, log: &Arc<Log>) -> GoalRunner {
    let log = Arc::clone(log);
    GoalRunner::new(config, options, move |event| match event {
        PlannerEvent::Status(way) => log.write(Event::Goal { way }),
        PlannerEvent::Notice(text) => log.write(Event::Notice { text }),
        PlannerEvent::Request(usage) => log.write(Event::ModelRequest(usage)),
    })
}

pub(super) fn name_engine(bench: &mut Bench, log: &Log) {
    log.write(Event::Engine { name: bench.finder.ocr.name().into() });
    pass_on_notices(bench, log);
}

fn pass_on_notices(bench: &mut Bench, log: &Log) {
    bench.finder.ocr.take_notices().into_iter().for_each(|text| log.write(Event::Notice { text }));
}

pub(super) fn run_steps(
    session: &mut Session,
    test: &Test,
    prepared: &mut Option<Arc<Path>>,
) -> (Result<(), StepError>, u32) {
    let is_prepared = prepared.take().is_some_and(|plan| plan == test.origin.file) || test.setup_once.is_empty();
    let once = if is_prepared { Ok(()) } else { session.run_setup(&test.setup_once, None) };
    *prepared = once.is_ok().then(|| Arc::clone(&test.origin.file));
    match once.and_then(|()| session.run_setup(&test.setup, test.display.as_deref())) {
        Ok(()) => session.run_test(&test.steps, test.display.as_deref()),
        failed => (failed, 0),
    }
}

/// `take_steps` returns their outcome, and how many checks they made.
pub(super) fn run_test(
    bench: &mut Bench,
    planner: &GoalRunner,
    log: &Log,
    test: &Test,
    is_strict: bool,
    checks: &mut u32,
    take_steps: impl FnOnce(&mut Session) -> (Result<(), StepError>, u32),
) -> Result<(), StepError> {
    let (began, display, lost_before) = (Timestamp::now(), test.display.as_deref(), bench.frames_lost());
    let mut session = Session::begin(bench, planner, test.time_limit);
    let mut outcome;
    (outcome, *checks) = take_steps(&mut session);
    let nothing_checked = "it made no check, so it would pass on a broken device too; add an expectation";
    if is_strict && *checks == 0 {
        outcome = outcome.and(Err(ReasonCode::NothingChecked.because(nothing_checked)));
    }
    let verdict = session.finish(outcome, &test.teardown, display);
    if verdict.is_ok() && *checks == 0 {
        log.write(Event::Notice { text: format!("warning: {} passed, but {nothing_checked}", test.id) });
    }
    pass_on_notices(bench, log);
    log.write_traces(signal_traces(bench, began));
    let [damaged, skipped] = [0, 1].map(|kind| bench.frames_lost()[kind].saturating_sub(lost_before[kind]));
    if damaged + skipped > 0 {
        log.write(Event::FramesLost { damaged, skipped });
    }
    log.flush();
    verdict
}
