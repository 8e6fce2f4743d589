//! `run.json`: what the service knows of a run beyond its results. The history is rebuilt from these.

use std::path::Path;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::config::{FormatError, check_format};
use crate::step::Verdict;
use crate::util::files::{self, FileError, MIB};

const FILE: &str = "run.json";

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Queued,
    Running,
    Finished,
    /// Its plans had errors, or selected no test.
    Rejected,
    Cancelled,
    /// By a crash or a power cut.
    Interrupted,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunRecord {
    pub format: i64,
    pub id: String,
    /// `schedule:NAME`, `api` or `cli`.
    pub source: String,
    pub priority: i8,
    pub state: State,
    pub queued: DateTime<Utc>,
    pub verdict: Option<Verdict>,
    /// The tally of its tests, or why it has none.
    pub message: Option<String>,
    pub duration_ms: Option<u64>,
}

impl RunRecord {
    pub fn new(id: String, source: String, priority: i8) -> Self {
        Self {
            format: 1,
            id,
            source,
            priority,
            state: State::Queued,
            queued: Utc::now(),
            verdict: None,
            message: None,
            duration_ms: None,
        }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.state, State::Queued | State::Running)
    }

    pub fn end_without_verdict(&mut self, state: State, why: impl ToString) {
        (self.state, self.verdict, self.message) = (state, Some(Verdict::Error), Some(why.to_string()));
    }

    /// `Ok(None)` for a folder that the service did not make.
    pub fn load(folder: &Path) -> Result<Option<Self>, RecordError> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let json: serde_json::Value = serde_json::from_slice(&files::read(&path, 16 * MIB)?)?;
        check_format(json["format"].as_i64())?;
        serde_json::from_value(json).map(Some).map_err(RecordError::from)
    }

    pub fn save(&self, folder: &Path) -> Result<(), FileError> {
        files::write_with(&folder.join(FILE), |out| writeln!(out, "{}", serde_json::to_string_pretty(self)?))
    }
}
