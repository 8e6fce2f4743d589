//! Runs each test in a session of its own, with retries, and logs its verdict.

use std::sync::Arc;

use super::{Event, Log, Shard};
use crate::config::{BenchConfig, RunOptions};
use crate::engine::{Bench, Observer, Session, signal_traces};
use crate::plan::Test;
use crate::planner::{GoalRunner, PlannerEvent};
use crate::step::{ReasonCode, StepError, Verdict};
use crate::util::clock::{StopFlag, Timestamp};

/// Opens the bench for these tests alone.
pub fn run(
    config: &Arc<BenchConfig>,
    tests: &[Test],
    options: (RunOptions, Option<Shard>),
    log: &Arc<Log>,
    stop: &StopFlag,
) {
    let mut bench = Bench::open(Arc::clone(config), log.clone(), stop.clone());
    run_tests(bench.as_mut().map_err(|error| error.clone()), config, tests, options, log, stop);
    drop(bench);
    log.end();
}

/// On a bench that tells `log` what it does. The caller ends the log.
pub fn run_tests(
    mut bench: Result<&mut Bench, StepError>,
    config: &BenchConfig,
    tests: &[Test],
    (options, shard): (RunOptions, Option<Shard>),
    log: &Arc<Log>,
    stop: &StopFlag,
) {
    let rounds = options.repeat.max(1);
    log.write(Event::RunStarted {
        format: 1,
        version: env!("CARGO_PKG_VERSION").into(),
        bench: config.name.clone(),
        started: chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
        cache: options.cache,
        tests: tests.len() * usize::from(rounds),
        shard,
    });
    let events = Arc::clone(log);
    let planner = GoalRunner::new(config, options, move |event| match event {
        PlannerEvent::Status(way) => events.write(Event::Goal { way }),
        PlannerEvent::Notice(text) => events.write(Event::Notice { text }),
        PlannerEvent::Request(usage) => events.write(Event::ModelRequest(usage)),
    });
    if let Ok(bench) = &mut bench {
        log.write(Event::Engine { name: bench.finder.ocr.name().into() });
        pass_on_notices(bench, log);
    }
    for (round, test) in (1..=rounds).flat_map(|round| tests.iter().map(move |test| (round, test))) {
        let mut failure = None;
        for attempt in 1..=u16::from(options.retries) + 1 {
            log.write(Event::TestStarted {
                id: if rounds > 1 { format!("{}#{round}", test.id) } else { test.id.clone() },
                name: test.name.clone(),
                requirements: test.requirements.clone(),
                tags: test.tags.clone(),
                file: test.origin.file.display().to_string(),
                bench: None,
                is_retry: attempt > 1,
            });
            let mut checks = 0;
            let outcome = match (&test.skip, &mut bench) {
                (Some(why), _) => Err(ReasonCode::Skipped.because(why)),
                (None, Err(error)) => Err(error.clone()),
                (None, Ok(_)) if stop.is_raised() => {
                    Err(ReasonCode::Cancelled.because("the run was cancelled before this test"))
                }
                (None, Ok(bench)) => run_test(bench, &planner, log, test, options.strict, &mut checks),
            };
            let outcome = outcome.and(log.ensure_recorded());
            let is_last = outcome.as_ref().err().is_none_or(|error| error.code == ReasonCode::Skipped)
                || stop.is_raised()
                || bench.is_err();
            let reason = match outcome {
                Ok(()) => (options.strict && attempt > 1)
                    .then(|| ReasonCode::NotStrict.because("it passed only on a retry, and the run is strict")),
                Err(error) if error.verdict() == Verdict::Failed => Some(failure.insert(error).clone()),
                // A error of the bench does not undo what an earlier attempt has found.
                Err(error) => Some(failure.clone().unwrap_or(error)),
            };
            log.write(Event::TestEnded { checks: Some(checks), reason });
            if is_last {
                break;
            }
        }
    }
}

fn pass_on_notices(bench: &mut Bench, log: &Log) {
    bench.finder.ocr.take_notices().into_iter().for_each(|text| log.write(Event::Notice { text }));
}

fn run_test(
    bench: &mut Bench,
    planner: &GoalRunner,
    log: &Log,
    test: &Test,
    is_strict: bool,
    checks: &mut u32,
) -> Result<(), StepError> {
    let (began, display, lost_before) = (Timestamp::now(), test.display.as_deref(), bench.frames_lost());
    let mut session = Session::begin(bench, planner, test.time_limit);
    let mut outcome = session.run_setup(&test.setup, display);
    if outcome.is_ok() {
        (outcome, *checks) = session.run_test(&test.steps, display);
    }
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
    verdict
}
