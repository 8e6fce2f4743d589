//! `run.json`: what the service knows of a run beyond its results. The history is rebuilt from these.

use std::path::{Component, Path, PathBuf};

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::{BenchConfig, FormatError, check_format};
use crate::report::{self, ReportError, Summary};
use crate::run::EVENTS_FILE;
use crate::step::Verdict;
use crate::util::files::{self, FileError, MIB};

const FILE: &str = "run.json";
/// In a run's folder, the plans that a client has sent.
pub const BUNDLE_FOLDER: &str = "plans";
/// Of a run that `benchpilot run` makes without a service.
pub const CLI_SOURCE: &str = "cli";

/// Why a `run.json` cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Format(#[from] FormatError),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Queued,
    Running,
    Finished,
    /// Its plans had errors or selected no test, or the queue was full.
    Rejected,
    Cancelled,
    /// By a crash or a power cut.
    Interrupted,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RunRecord {
    pub format: i64,
    pub id: String,
    /// `schedule:NAME`, `api`, `cli` or `script`.
    pub source: String,
    /// The files and folders that it was asked to run.
    #[serde(default)]
    pub plans: Vec<String>,
    pub priority: i8,
    pub state: State,
    pub queued: DateTime<Utc>,
    pub verdict: Option<Verdict>,
    /// The tally of its tests, or why it has none.
    pub message: Option<String>,
    pub duration_ms: Option<u64>,
}

/// A plan's path from the bench file's `folder`, or from the root of the bundle that the run `run` was sent.
pub fn plan_name(file: &Path, run: &str, folder: &Path) -> String {
    let text = file.to_string_lossy();
    let bundled = text.split_once(&format!("{run}/{BUNDLE_FOLDER}/")).map(|(_, inside)| Path::new(inside));
    let whole = files::resolved(file);
    let in_folder = whole.strip_prefix(files::resolved(folder)).ok().filter(|_| !text.is_empty());
    let parts = bundled.or(in_folder).unwrap_or(file).components().filter(|part| *part != Component::CurDir);
    parts.collect::<PathBuf>().to_string_lossy().into()
}

impl RunRecord {
    pub fn new(id: String, source: String, priority: i8) -> Self {
        Self {
            format: 1,
            id,
            source,
            plans: Vec::new(),
            priority,
            state: State::Queued,
            queued: Utc::now(),
            verdict: None,
            message: None,
            duration_ms: None,
        }
    }

    /// For a run that begins without a service. `None` if its folder is not among the bench's runs.
    pub fn of_own_run(folder: &Path, config: &BenchConfig) -> Option<Self> {
        let folder = files::resolved(folder);
        let id = folder.file_name().filter(|_| folder.parent() == Some(&files::resolved(&config.runs_folder())))?;
        Some(Self { state: State::Running, ..Self::new(id.to_string_lossy().into(), CLI_SOURCE.into(), 0) })
    }

    pub fn end(&mut self, summary: &Summary, is_cancelled: bool) {
        self.state = if is_cancelled { State::Cancelled } else { State::Finished };
        (self.verdict, self.message, self.duration_ms) =
            (Some(summary.verdict()), Some(summary.tally()), Some(summary.duration_ms));
    }

    /// What a person would call it.
    pub fn title(&self) -> String {
        if self.source.starts_with("schedule:") || self.plans.is_empty() {
            self.source.clone()
        } else {
            self.plans.join(", ")
        }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.state, State::Queued | State::Running)
    }

    pub fn end_without_verdict(&mut self, state: State, why: impl ToString) {
        (self.state, self.verdict, self.message) = (state, Some(Verdict::Error), Some(why.to_string()));
    }

    /// `Ok(None)` for a folder that has none.
    pub fn load(folder: &Path) -> Result<Option<Self>, RecordError> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let json: serde_json::Value = serde_json::from_slice(&files::read(&path, 16 * MIB)?)?;
        check_format(json["format"].as_i64())?;
        serde_json::from_value(json).map(Some).map_err(RecordError::from)
    }

    /// For a run that is over. One that left no report gets it from its log, or else one that says why it has none.
    pub fn save_with_report(&self, folder: &Path, bench: &str) -> Result<(), ReportError> {
        if self.duration_ms.is_none() {
            if folder.join(EVENTS_FILE).metadata().is_ok_and(|log| log.len() > 0) {
                report::write(folder, false)?;
            } else {
                report::write_unstarted(folder, bench, self.message.as_deref().unwrap_or_default())?;
            }
        }
        Ok(self.save(folder)?)
    }

    pub fn save(&self, folder: &Path) -> Result<(), FileError> {
        files::write_with(&folder.join(FILE), |out| writeln!(out, "{}", serde_json::to_string_pretty(self)?))
    }
}
