//! Keeping the run folders and the history in step: recovering, indexing and deleting runs.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::Value;

use super::journal;
use super::record::{RunRecord, State};
use super::state::ServiceState;
use crate::config::check_format;
use crate::report;
use crate::run::EVENTS_FILE;
use crate::step::Verdict;
use crate::util::files::{self, MIB};
use crate::util::sync::lock;

/// Age alone never deletes these, so that a clock which jumps ahead cannot take everything.
const MIN_KEPT_RUNS: usize = 10;

fn bytes_in(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| {
        entry.metadata().map_or(0, |data| if data.is_dir() { bytes_in(&entry.path()) } else { data.len() })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}

fn result_in(folder: &Path) -> Value {
    let result = files::read(&folder.join(report::JSON_FILE), 256 * MIB)
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    result.filter(|result| check_format(result["format"].as_i64()).is_ok()).unwrap_or_default()
}

/// For a run that `benchpilot run` made by itself.
fn record_of(id: &str, result: &Value) -> Option<RunRecord> {
    Some(RunRecord {
        state: State::Finished,
        queued: result["started"].as_str()?.parse().ok()?,
        verdict: serde_json::from_value(result["verdict"].clone()).ok(),
        duration_ms: result["duration_ms"].as_u64(),
        ..RunRecord::new(id.into(), "cli".into(), 0)
    })
}

impl ServiceState {
    /// Marks the runs that the last service left unfinished, and makes the history agree with the folders.
    pub(super) fn recover(&self) {
        let known = lock(&self.history).runs(u32::MAX, 0).unwrap_or_default();
        let mut gone: HashSet<&str> = known.iter().filter_map(|run| run["id"].as_str()).collect();
        for entry in fs::read_dir(self.runs_folder()).into_iter().flatten().flatten() {
            let (folder, id) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            match RunRecord::load(&folder) {
                Ok(Some(mut record)) if !record.is_over() => {
                    // A failure that it had found stays one. Nothing else that it saw is a verdict on the whole run.
                    let found = folder.join(EVENTS_FILE).exists().then(|| report::write(&folder, false).ok()).flatten();
                    record.end_without_verdict(State::Interrupted, "the service died before this run ended");
                    record.duration_ms = found.as_ref().map(|summary| summary.duration_ms);
                    record.verdict = found
                        .map(|summary| summary.verdict())
                        .filter(|verdict| *verdict == Verdict::Failed)
                        .or(record.verdict);
                    self.conclude(&record);
                }
                _ if gone.contains(id.as_str()) => {}
                Ok(record) => {
                    record.or_else(|| record_of(&id, &result_in(&folder))).iter().for_each(|record| self.index(record))
                }
                Err(why) => journal::storage_problem(&format!("{} is left as it is: {why}", folder.display())),
            }
            gone.remove(id.as_str());
        }
        gone.into_iter().for_each(|id| drop(lock(&self.history).remove(id)));
    }

    pub(super) fn index(&self, record: &RunRecord) {
        let folder = self.runs_folder().join(&record.id);
        if let Err(error) = lock(&self.history).add(record, &result_in(&folder), bytes_in(&folder)) {
            journal::storage_problem(&error.to_string());
        }
    }

    /// Deletes the oldest runs that are beyond the limits. It touches no folder that the history does not know.
    pub(super) fn prune(&self) {
        let (config, runs) = (self.config(), lock(&self.history).runs(u32::MAX, 0).unwrap_or_default());
        let (oldest, mut bytes) = (Utc::now() - TimeDelta::days(config.service.keep_days.min(100_000).into()), 0);
        for (index, run) in runs.iter().enumerate() {
            bytes += run["bytes"].as_u64().unwrap_or(0);
            let is_old = run["queued"]
                .as_str()
                .and_then(|time| time.parse::<DateTime<Utc>>().ok())
                .is_some_and(|time| time < oldest);
            let is_beyond = index >= MIN_KEPT_RUNS && is_old
                || index >= 1 && bytes > config.service.keep_megabytes.saturating_mul(1_000_000);
            let Some(id) = run["id"].as_str().filter(|id| is_beyond && super::state::is_run_id(id)) else { continue };
            match fs::remove_dir_all(self.runs_folder().join(id)) {
                Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                    journal::storage_problem(&format!("cannot delete the run {id}: {error}"))
                }
                _ => drop(lock(&self.history).remove(id)),
            }
            self.runner.beat();
        }
    }
}
