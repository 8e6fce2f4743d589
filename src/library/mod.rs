//! Tests written in Rust.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use crate::config::{BenchConfig, RunOptions};
use crate::engine::{self, Call, ClientSession};
use crate::plan::{self, Origin, Step, StepKind};
use crate::run::Script;
use crate::service::{ScriptRun, close_dead_runs};
use crate::step::{ReasonCode, StepError, Verdict};
use crate::util::clock::StopFlag;

/// Why a step or a test did not pass.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(StepError);

impl Error {
    /// Whether the device misbehaved. Otherwise the bench or the test is at fault, and there is no verdict on the device.
    pub fn is_failure(&self) -> bool {
        self.0.verdict() == Verdict::Failed
    }

    /// The stable reason code of `result.json`, such as `check_failed`.
    pub fn code(&self) -> String {
        self.0.code.to_string()
    }

    fn invalid(why: impl std::fmt::Display) -> Self {
        Self(ReasonCode::InvalidStep.because(why))
    }
}

/// A bench, and one run on it. The run's reports go to `STATE_DIR/runs`, where the service's history finds them.
///
/// ```no_run
/// # fn main() -> Result<(), benchpilot::Error> {
/// let mut bench = benchpilot::Bench::open("bench.toml")?;
/// bench.test("TC-001", |test| {
///     test.act("Open Climate")?;
///     test.expect("The screen shows \"Fan speed\"")
/// })?;
/// bench.finish()?;
/// # Ok(()) }
/// ```
pub struct Bench {
    bench: engine::Bench,
    script: Script,
    /// Until the run has ended.
    run: Option<ScriptRun>,
}

impl Bench {
    /// Takes the bench's lock, so it fails while a service or another run holds the bench.
    #[track_caller]
    pub fn open(bench_file: impl AsRef<Path>) -> Result<Self, Error> {
        let config = Arc::new(BenchConfig::load(bench_file.as_ref()).map_err(Error::invalid)?);
        close_dead_runs(&config);
        let (record, options) = (ScriptRun::record(caller().file.display().to_string()), RunOptions::default());
        let mut run = ScriptRun::begin(&config, record, options, Box::new(|_| ())).map_err(Error)?;
        let opened = engine::Bench::open(config, run.log.clone(), StopFlag::default());
        let mut bench = opened.inspect_err(|_| drop(run.end(true))).map_err(Error)?;
        Ok(Self { script: Script::new(&mut bench, &run.log, options), bench, run: Some(run) })
    }

    /// Runs one test, makes the bench safe, and returns the test's verdict.
    ///
    /// A step that did not pass decides it, even if `steps` goes on.
    #[track_caller]
    pub fn test(&mut self, id: &str, steps: impl FnOnce(&mut Test) -> Result<(), Error>) -> Result<(), Error> {
        let verdict = self.script.test(&mut self.bench, &plan::Test::new(id, id, caller()), |client| {
            if let Err(Error(error)) = steps(&mut Test(client)) {
                client.fail(error);
            }
        });
        verdict.map_err(Error)
    }

    /// Writes the reports, and returns their folder. A run with no test has none.
    pub fn finish(mut self) -> Result<Option<PathBuf>, Error> {
        let Some(mut run) = self.run.take() else { return Ok(None) };
        run.end(false).map(|summary| summary.map(|_| run.folder)).map_err(Error)
    }
}

impl Drop for Bench {
    /// Without [`Bench::finish`], the reports say that the run was cut short.
    fn drop(&mut self) {
        // Nobody is left to tell if they cannot be written.
        let _ = self.run.take().map(|mut run| run.end(true));
    }
}

/// Takes the steps of one test. Its strings mean what they mean in a plan.
pub struct Test<'t, 's, 'a>(&'t mut ClientSession<'s, 'a>);

#[track_caller]
fn caller() -> Origin {
    let place = std::panic::Location::caller();
    // Only the name, so that the files which a step names start at the working folder.
    Origin {
        file: Path::new(Path::new(place.file()).file_name().unwrap_or_default()).into(),
        line: place.line() as usize,
    }
}

impl Test<'_, '_, '_> {
    /// Takes any step of a plan, such as `json!({ "key": "escape" })`. Returns what a `read`, a `get` or an `if` gives.
    #[track_caller]
    pub fn step(&mut self, step: Value) -> Result<Value, Error> {
        let step = self.parse(step)?;
        self.0.step(&step).map_err(Error)
    }

    /// Reaches a goal in words. Its route is stored when the test has passed, and is replayed from then on.
    #[track_caller]
    pub fn act(&mut self, goal: &str) -> Result<(), Error> {
        self.step(json!({ "goal": goal })).map(drop)
    }

    /// Taps a text, or a locator such as `json!({ "text": "Auto", "below": "Fan speed" })`.
    #[track_caller]
    pub fn tap(&mut self, target: impl Into<Value>) -> Result<(), Error> {
        self.step(json!({ "tap": target.into() })).map(drop)
    }

    /// Sends a signal's physical value, or the name of a value.
    #[track_caller]
    pub fn set(&mut self, signal: &str, value: impl Into<Value>) -> Result<(), Error> {
        self.step(json!({ "set": { signal: value.into() } })).map(drop)
    }

    /// Checks a sentence, or a table such as `json!({ "text": "21.5 °C", "within": "300ms" })`.
    #[track_caller]
    pub fn expect(&mut self, check: impl Into<Value>) -> Result<(), Error> {
        self.step(json!({ "expect": check.into() })).map(drop)
    }

    /// Fails if the check, a table, holds at any moment of `during`.
    #[track_caller]
    pub fn never(&mut self, check: Value, during: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let Step { kind: StepKind::Never { never, .. }, origin, .. } =
            self.parse(json!({ "never": check, "during": [] }))?
        else {
            return Err(Error::invalid("`never` takes a check"));
        };
        self.0.open_never(&never, &Call { origin, display: None }).map_err(Error)?;
        let outcome = during(self);
        let closed = self.0.close_never(outcome.is_ok());
        outcome.and(closed.map_err(Error))
    }

    #[track_caller]
    fn parse(&mut self, step: Value) -> Result<Step, Error> {
        plan::single_step(step, &caller()).map_err(Error::invalid).inspect_err(|error| self.0.fail(error.0.clone()))
    }
}
