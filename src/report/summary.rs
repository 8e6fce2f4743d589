//! The event log folded into tests and steps. Every total in every report comes from here.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::Serialize;

use super::ReportError;
use crate::config::CacheMode;
use crate::engine::{Measurement, ObservationKind, Phase, SignalTrace};
use crate::planner::GoalStatus;
use crate::run::{EVENTS_FILE, Event, Picture, Record, SelectedTest};
use crate::step::{ReasonCode, StepError, Verdict};
use crate::util::files::{self, FileError};

const MAX_CONSOLE_LINES: usize = 300;
/// More than these are counted, and not listed.
const MAX_UNBEGUN_TESTS: usize = 100_000;

#[derive(Default)]
pub struct Summary {
    pub bench: String,
    pub version: String,
    pub started: String,
    pub engine: Option<String>,
    pub cache: CacheMode,
    pub duration_ms: u64,
    pub notices: Vec<String>,
    pub tests: Vec<TestSummary>,
    pub was_cancelled: bool,
    pub(super) report_megabytes: Option<u16>,
    expected_tests: usize,
    selected: Vec<SelectedTest>,
    has_ended: bool,
    /// The steps of the last test that have not ended, outermost first.
    open_steps: Vec<usize>,
}

#[derive(Serialize)]
pub struct TestSummary {
    pub id: String,
    pub name: String,
    pub verdict: Verdict,
    pub reason: Option<StepError>,
    pub healed: bool,
    /// Whether it passed only on a retry.
    pub flaky: bool,
    /// Those before this one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attempts: Vec<TestSummary>,
    /// Whether it rests on a model's word.
    pub judged: bool,
    pub planner_calls: u64,
    /// How many checks its steps made, leaving out setup and teardown.
    pub checks: u32,
    pub model_requests: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub duration_ms: u64,
    pub requirements: Vec<String>,
    pub tags: Vec<String>,
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bench: Option<String>,
    pub measurements: Vec<Measured>,
    #[serde(skip)]
    pub lanes: Vec<SignalTrace<u64>>,
    pub frames_damaged: u64,
    pub frames_skipped: u64,
    /// The last lines, each with its time in the run.
    #[serde(skip)]
    pub console: VecDeque<(u64, String)>,
    #[serde(skip)]
    pub steps: Vec<StepSummary>,
    /// The last frames of one that did not pass, each with its time in the run.
    #[serde(skip)]
    pub clip: Vec<(u64, Picture)>,
    #[serde(skip)]
    pub started_ms: u64,
}

#[derive(Serialize)]
pub struct Measured {
    /// The check's `name`, or else its text.
    pub name: String,
    #[serde(flatten)]
    pub measurement: Measurement,
}

#[derive(Serialize)]
pub struct StepSummary {
    pub text: String,
    pub phase: Phase,
    pub file: String,
    pub line: usize,
    pub depth: usize,
    pub verdict: Verdict,
    pub reason: Option<StepError>,
    pub ways: Vec<GoalStatus>,
    pub duration_ms: u64,
    pub observations: Vec<Observed>,
    started_ms: u64,
}

#[derive(Serialize)]
pub struct Observed {
    pub at_ms: u64,
    pub kind: ObservationKind,
    pub text: String,
    pub actual: Option<String>,
    pub picture: Option<Picture>,
}

#[derive(Default, Serialize)]
pub struct Totals {
    pub passed: usize,
    pub failed: usize,
    pub error: usize,
    pub skipped: usize,
    pub flaky: usize,
    /// Of those that passed.
    pub healed: usize,
    pub planner_calls: u64,
    pub model_requests: u64,
    pub tokens: u64,
}

fn verdict_of(reason: Option<&StepError>) -> Verdict {
    reason.map_or(Verdict::Passed, StepError::verdict)
}

pub fn duration(milliseconds: u64) -> String {
    match milliseconds {
        ..1000 => format!("{milliseconds} ms"),
        1000..120_000 => format!("{:.1} s", milliseconds as f64 / 1000.0),
        _ => format!("{} min {} s", milliseconds / 60_000, milliseconds / 1000 % 60),
    }
}

pub(super) fn read_log(folder: &Path, mut take: impl FnMut(Record)) -> Result<(), FileError> {
    let path = folder.join(EVENTS_FILE);
    for line in BufReader::new(File::open(&path).map_err(FileError::reading(&path))?).split(b'\n') {
        // What follows a torn line cannot be trusted. The test that it was in stays unfinished.
        let Ok(record) = serde_json::from_slice(&line.map_err(FileError::reading(&path))?) else { break };
        take(record);
    }
    Ok(())
}

pub fn write_log(folder: &Path, records: impl IntoIterator<Item = Record>) -> Result<(), FileError> {
    files::write_with(&folder.join(EVENTS_FILE), |file| {
        records.into_iter().try_for_each(|record| writeln!(file, "{}", serde_json::to_string(&record)?))
    })
}

impl Summary {
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let mut summary = Self::of_begun_tests(folder)?;
        summary.unbegun_tests().into_iter().for_each(|record| summary.add(record));
        Ok(summary)
    }

    pub(super) fn of_begun_tests(folder: &Path) -> Result<Self, FileError> {
        let mut summary = Self::default();
        read_log(folder, |record| summary.add(record)).map(|()| summary)
    }

    /// What the log would say of the tests that a run which died never came to.
    pub(super) fn unbegun_tests(&self) -> Vec<Record> {
        let (begun, count) = (self.tests.len(), self.selected.len());
        let starts: Vec<Event> = if count > 0 {
            let round = |index: usize| (self.expected_tests > count).then_some(index / count + 1);
            let start = |index: usize| self.selected[index % count].started(round(index), false);
            (begun..self.expected_tests).take(MAX_UNBEGUN_TESTS).map(start).collect()
        } else if begun < self.expected_tests || begun == 0 && !self.has_ended {
            vec![SelectedTest::stand_in("remaining tests".into()).started(None, false)]
        } else {
            Vec::new()
        };
        let reason = ReasonCode::Cancelled.because("the run ended before this test began");
        let end = Event::TestEnded { checks: Some(0), reason: Some(reason) };
        starts
            .into_iter()
            .flat_map(|start| [start, end.clone()])
            .map(|event| Record { ms: self.duration_ms, event })
            .collect()
    }

    pub fn add(&mut self, Record { ms, event }: Record) {
        self.duration_ms = ms;
        match event {
            Event::RunStarted { version, bench, started, cache, report_megabytes, tests, selected, .. } => {
                (self.version, self.bench, self.started, self.cache) = (version, bench, started, cache);
                (self.expected_tests, self.selected, self.report_megabytes) = (tests, selected, report_megabytes);
            }
            Event::RunEnded { cancelled } => (self.has_ended, self.was_cancelled) = (true, cancelled),
            Event::Engine { name } => self.engine = Some(name),
            Event::Notice { text } => self.notices.push(text),
            Event::TestStarted { id, name, requirements, tags, file, bench, is_retry } => {
                let mut last = self.tests.pop_if(|_| is_retry);
                let attempts = last
                    .as_mut()
                    .map(|last| std::mem::take(&mut last.attempts))
                    .into_iter()
                    .flatten()
                    .chain(last)
                    .collect();
                self.open_steps.clear();
                self.tests.push(TestSummary {
                    id,
                    name,
                    verdict: Verdict::Error,
                    reason: Some(ReasonCode::Cancelled.because("the run ended before this test did")),
                    healed: false,
                    flaky: false,
                    attempts,
                    judged: false,
                    planner_calls: 0,
                    checks: 0,
                    model_requests: 0,
                    input_tokens: 0,
                    output_tokens: 0,
                    duration_ms: 0,
                    requirements,
                    tags,
                    file,
                    bench,
                    measurements: Vec::new(),
                    lanes: Vec::new(),
                    frames_damaged: 0,
                    frames_skipped: 0,
                    console: VecDeque::new(),
                    steps: Vec::new(),
                    clip: Vec::new(),
                    started_ms: ms,
                });
            }
            other => {
                self.tests.last_mut().into_iter().for_each(|test| test.add(ms, other.clone(), &mut self.open_steps))
            }
        }
    }

    /// Every attempt at every test, in order.
    pub fn attempts(&self) -> impl Iterator<Item = &TestSummary> {
        self.tests.iter().flat_map(|test| test.attempts.iter().chain([test]))
    }

    pub fn totals(&self) -> Totals {
        let count = |verdict: Verdict| self.tests.iter().filter(|test| test.verdict == verdict).count();
        Totals {
            passed: count(Verdict::Passed),
            failed: count(Verdict::Failed),
            error: count(Verdict::Error) + self.expected_tests.saturating_sub(self.tests.len()),
            skipped: count(Verdict::Skipped),
            flaky: self.tests.iter().filter(|test| test.flaky).count(),
            healed: self.tests.iter().filter(|test| test.healed && test.verdict == Verdict::Passed).count(),
            planner_calls: self.attempts().map(|test| test.planner_calls).sum(),
            model_requests: self.attempts().map(|test| test.model_requests).sum(),
            tokens: self.attempts().map(TestSummary::tokens).fold(0, u64::saturating_add),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.totals() {
            Totals { failed: 1.., .. } => Verdict::Failed,
            Totals { error: 1.., .. } => Verdict::Error,
            _ if self.was_cancelled => Verdict::Error,
            Totals { passed: 1.., .. } => Verdict::Passed,
            Totals { skipped: 1.., .. } => Verdict::Skipped,
            _ => Verdict::Error,
        }
    }

    /// Like `3 passed`, each with the verdict whose colour it has.
    pub fn tally_parts(&self) -> Vec<(Verdict, String)> {
        let totals = self.totals();
        let counts = [
            (Verdict::Passed, totals.passed, "passed"),
            (Verdict::Error, totals.healed, "of them healed"),
            (Verdict::Error, totals.flaky, "of them flaky"),
            (Verdict::Failed, totals.failed, "failed"),
            (Verdict::Error, totals.error, "with an error"),
            (
                Verdict::Skipped,
                totals.skipped,
                if self.was_cancelled { "skipped, as the run was cancelled" } else { "skipped" },
            ),
        ];
        let counted = counts.into_iter().filter(|(_, count, _)| *count > 0);
        let cut =
            (self.was_cancelled && totals.skipped == 0).then(|| (Verdict::Error, "and the run was cut short".into()));
        counted.map(|(tone, count, words)| (tone, format!("{count} {words}"))).chain(cut).collect()
    }

    /// `3 passed, 1 failed`.
    pub fn tally(&self) -> String {
        self.tally_parts().into_iter().map(|(_, part)| part).collect::<Vec<_>>().join(", ")
    }

    /// The text of `result.json`.
    pub fn json(&self) -> Result<String, ReportError> {
        let result = serde_json::json!({
            "format": 1,
            "bench": self.bench,
            "started": self.started,
            "duration_ms": self.duration_ms,
            "ocr_engine": self.engine,
            "cache": self.cache,
            "verdict": self.verdict(),
            "totals": self.totals(),
            "notices": self.notices,
            "tests": self.tests,
        });
        serde_json::to_string_pretty(&result).map(|text| text + "\n").map_err(ReportError::render)
    }
}

impl StepSummary {
    /// `climate.toml, line 3`.
    pub fn place(&self) -> String {
        if self.file.is_empty() { format!("line {}", self.line) } else { format!("{}, line {}", self.file, self.line) }
    }

    /// The one that says most: of what was missed, or else the last.
    pub fn picture(&self) -> Option<&Picture> {
        let mut pictured = self.observations.iter().filter(|seen| seen.kind != ObservationKind::Reference).rev();
        let missed =
            pictured.clone().find(|seen| seen.kind == ObservationKind::Missed && self.verdict != Verdict::Passed);
        missed.and_then(|seen| seen.picture.as_ref()).or_else(|| pictured.find_map(|seen| seen.picture.as_ref()))
    }
}

impl TestSummary {
    fn add(&mut self, ms: u64, event: Event, open: &mut Vec<usize>) {
        let innermost = open.last().and_then(|index| self.steps.get_mut(*index));
        match (event, innermost) {
            (Event::StepStarted { text, phase, line, file }, _) => {
                // An older log names only the test's file.
                let own = || Path::new(&self.file).file_name().unwrap_or_default().to_string_lossy().into();
                let file = if file.is_empty() { own() } else { file };
                self.steps.push(StepSummary {
                    text,
                    phase,
                    file,
                    line,
                    depth: open.len(),
                    verdict: Verdict::Error,
                    reason: None,
                    ways: Vec::new(),
                    duration_ms: 0,
                    observations: Vec::new(),
                    started_ms: ms,
                });
                open.push(self.steps.len() - 1);
            }
            (Event::Goal { way }, Some(step)) => {
                self.planner_calls += u64::from(way == GoalStatus::Planned);
                self.healed |= way == GoalStatus::Healed;
                self.judged |= way == GoalStatus::Judged;
                step.ways.extend((!step.ways.contains(&way)).then_some(way));
            }
            (Event::Observed { at_ms, kind: ObservationKind::Clip, picture, .. }, _) => {
                self.clip.extend(picture.map(|picture| (at_ms, picture)))
            }
            (Event::Observed { at_ms, kind, text, actual, picture }, Some(step)) => {
                step.observations.push(Observed { at_ms, kind, text, actual, picture })
            }
            (Event::ModelRequest(usage), _) => {
                self.model_requests += 1;
                self.input_tokens = self.input_tokens.saturating_add(usage.input_tokens);
                self.output_tokens = self.output_tokens.saturating_add(usage.output_tokens);
            }
            (Event::Measured { name, measurement }, _) => self.measurements.push(Measured { name, measurement }),
            (Event::SignalTrace { lanes }, _) => self.lanes = lanes,
            (Event::StepEnded { reason }, Some(step)) => {
                (step.verdict, step.duration_ms) = (verdict_of(reason.as_ref()), ms.saturating_sub(step.started_ms));
                step.reason = reason;
                open.pop();
            }
            (Event::Console { at_ms, line }, _) => {
                if self.console.len() == MAX_CONSOLE_LINES {
                    self.console.pop_front();
                }
                self.console.push_back((at_ms, line));
            }
            (Event::FramesLost { damaged, skipped }, _) => {
                (self.frames_damaged, self.frames_skipped) = (damaged, skipped)
            }
            (Event::TestEnded { reason, checks }, _) => {
                // A log that lacks the count has a line for each check.
                let seen =
                    self.steps.iter().filter(|step| step.phase == Phase::Test).flat_map(|step| &step.observations);
                let judged = seen.filter(|seen| matches!(seen.kind, ObservationKind::Saw | ObservationKind::Missed));
                self.checks = checks.unwrap_or(judged.count() as u32);
                (self.verdict, self.duration_ms) = (verdict_of(reason.as_ref()), ms.saturating_sub(self.started_ms));
                // An attempt whose bench was lost says nothing of the device.
                let has_ended =
                    |attempt: &Self| attempt.reason.as_ref().is_none_or(|why| why.code != ReasonCode::BenchLost);
                (self.flaky, self.reason) = (reason.is_none() && self.attempts.iter().any(has_ended), reason);
            }
            _ => {}
        }
    }

    pub fn tokens(&self) -> u64 {
        self.input_tokens.saturating_add(self.output_tokens)
    }

    /// What a reader of its verdict should know, like `, healed`.
    pub fn caveats(&self) -> String {
        [
            (self.verdict == Verdict::Passed && self.checks == 0, ", with no check"),
            (self.healed, ", healed"),
            (self.flaky, ", flaky"),
            (self.judged, ", judged by a model"),
        ]
        .iter()
        .filter(|(is_so, _)| *is_so)
        .map(|(_, word)| *word)
        .collect()
    }

    /// The innermost step of the first that did not pass.
    pub fn broken_step(&self) -> Option<&StepSummary> {
        let first = self.steps.iter().position(|step| step.verdict != Verdict::Passed)?;
        let inside = self.steps[first + 1..].iter().take_while(|step| step.depth > self.steps[first].depth);
        inside.filter(|step| step.verdict != Verdict::Passed).last().or(self.steps.get(first))
    }
}
