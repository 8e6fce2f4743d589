//! Views of a run's event log.

mod annotate;
mod asc;
mod clip;
mod html;
mod interim;
mod junit;
mod map;
mod markdown;
mod merge;
mod pictures;
mod progress;
mod summary;
mod timeline;

use std::path::Path;

pub use annotate::annotate;
pub use html::page;
pub use interim::Interim;
pub use map::map_page;
pub use merge::merge;
pub use progress::Progress;
pub use summary::{StepSummary, Summary, TestSummary, duration, write_log};

use crate::config::CacheMode;
use crate::run::{Event, Record, SelectedTest, TRACE_FILE};
use crate::step::ReasonCode;
use crate::util::files::{self, FileError};

pub const HTML_FILE: &str = "report.html";
pub const STYLE: &str = include_str!("style.css");
pub const JSON_FILE: &str = "result.json";
const JUNIT_FILE: &str = "junit.xml";
pub const ASC_FILE: &str = "can.asc";
const CONSOLE_FILE: &str = "console.log";
const MARKDOWN_FILE: &str = "report.md";

#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("cannot make the report: {0}")]
    Render(String),
}

impl ReportError {
    fn render(error: impl std::fmt::Display) -> Self {
        Self::Render(error.to_string())
    }
}

/// So that a run which dies cannot leave an earlier run's verdicts in its place.
pub fn remove_old(folder: &Path) -> Result<(), FileError> {
    for path in [JSON_FILE, JUNIT_FILE, HTML_FILE, MARKDOWN_FILE, CONSOLE_FILE, ASC_FILE, TRACE_FILE]
        .map(|name| folder.join(name))
        .iter()
        .filter(|path| path.exists())
    {
        std::fs::remove_file(path).map_err(FileError::writing(path))?;
    }
    Ok(())
}

/// Writes the reports of the run in `folder` from its event log.
pub fn write(folder: &Path, with_markdown: bool) -> Result<Summary, ReportError> {
    let summary = Summary::read(folder)?;
    files::write(&folder.join(JSON_FILE), summary.json()?.as_bytes())?;
    files::write(&folder.join(JUNIT_FILE), junit::render(&summary)?.as_bytes())?;
    files::write(&folder.join(HTML_FILE), html::render(&summary, folder)?.as_bytes())?;
    if summary.tests.iter().any(|test| !test.console.is_empty()) {
        files::write(&folder.join(CONSOLE_FILE), console_text(folder)?.as_bytes())?;
    }
    if with_markdown {
        files::write(&folder.join(MARKDOWN_FILE), markdown::render(&summary).as_bytes())?;
    }
    Ok(summary)
}

/// The reports of a run that came to no test.
pub fn write_unstarted(folder: &Path, bench: &str, why: &str) -> Result<Summary, ReportError> {
    let run = SelectedTest::stand_in("run".into());
    let events = [
        Event::run_started(bench, CacheMode::default().into(), vec![run.clone()], None),
        run.started(None, false),
        Event::TestEnded { checks: Some(0), reason: Some(ReasonCode::Cancelled.because(why)) },
        Event::RunEnded { cancelled: false },
    ];
    write_log(folder, events.map(|event| Record { ms: 0, event }))?;
    write(folder, false)
}

/// Every console line with its time in the run, under the id of its test.
fn console_text(folder: &Path) -> Result<String, FileError> {
    let mut text = String::new();
    let read = summary::read_log(folder, |record| match record.event {
        Event::TestStarted { id, .. } => text += &format!("--- {id}\n"),
        Event::Console { at_ms, line } => text += &format!("[{:9.3}] {line}\n", at_ms as f64 / 1000.0),
        _ => {}
    });
    read.map(|()| text)
}

pub fn write_asc(folder: &Path, interfaces: &[String]) -> Result<(), FileError> {
    let trace = folder.join(TRACE_FILE);
    if !trace.exists() {
        return Ok(());
    }
    files::write_with(&folder.join(ASC_FILE), |out| asc::convert(&trace, interfaces, out))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{damaged, seeded};

    const LOG: &str = r#"{"ms":0,"event":"run_started","format":1,"version":"1","bench":"b","started":"2026-01-01T00:00:00Z","cache":"auto","tests":1}
{"ms":1,"event":"test_started","id":"a","name":"a","requirements":["r"],"tags":[],"file":"p"}
{"ms":2,"event":"step_started","text":"s\uffff\u0001","phase":"test","line":3}
{"ms":3,"event":"observed","at_ms":2,"kind":"saw","text":"t","picture":{"file":"f.jpg","size":[9,9],"boxes":[[1,1,2,2]],"strokes":[[[1,1],[2,2]]]}}
{"ms":4,"event":"console","at_ms":3,"line":"l"}
{"ms":5,"event":"frames_lost","damaged":1,"skipped":2}
{"ms":6,"event":"step_ended","reason":null}
{"ms":7,"event":"course","lanes":[{"name":"n","kind":"sent","changes":[[2,"x"]]}]}
{"ms":8,"event":"test_ended","reason":null}
{"ms":9,"event":"run_ended"}
"#;

    proptest::proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_damaged_log_gives_whole_reports_and_no_pass_without_the_tests_end(bytes in damaged(&[LOG])) {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join(crate::run::EVENTS_FILE), &bytes).unwrap();
            let summary = Summary::read(folder.path()).unwrap();
            roxmltree::Document::parse(&junit::render(&summary).unwrap()).unwrap();
            html::render(&summary, folder.path()).unwrap();
            markdown::render(&summary);
            let is_passed = summary.verdict() == crate::step::Verdict::Passed;
            assert!(is_passed || bytes != LOG.as_bytes());
            assert!(!is_passed || String::from_utf8_lossy(&bytes).contains("test_ended"));
        }
    }
}
