//! The folder, the log and the record of a script's run.

use std::path::PathBuf;
use std::sync::Arc;

use super::record::{RunRecord, State};
use crate::config::{BenchConfig, RunOptions};
use crate::report::{self, Summary};
use crate::run::{self, FolderLock, Listener, Log};
use crate::step::{ReasonCode, StepError};

pub const SCRIPT_SOURCE: &str = "script";

pub struct ScriptRun {
    pub record: RunRecord,
    pub folder: PathBuf,
    pub log: Arc<Log>,
    _lock: FolderLock,
}

fn storage(why: impl std::fmt::Display) -> StepError {
    ReasonCode::Storage.because(why)
}

impl ScriptRun {
    pub fn record(name: String) -> RunRecord {
        RunRecord { state: State::Running, plans: vec![name], ..RunRecord::new(run::new_id(), SCRIPT_SOURCE.into(), 0) }
    }

    pub fn begin(
        config: &BenchConfig,
        record: RunRecord,
        options: RunOptions,
        listener: Listener,
    ) -> Result<Self, StepError> {
        let folder = config.runs_folder().join(&record.id);
        let _lock = FolderLock::take(&folder).map_err(storage)?;
        record.save(&folder).map_err(storage)?;
        let log = Arc::new(Log::create(&folder, config.secrets.clone(), listener).map_err(storage)?);
        run::announce(&log, config, &[], options, None);
        Ok(Self { record, folder, log, _lock })
    }

    /// Writes the reports. A script that `was_cut_short` may have had more tests. One that had none leaves no run.
    pub fn end(&mut self, was_cut_short: bool) -> Result<Option<Summary>, StepError> {
        self.log.end(was_cut_short);
        let summary = report::write(&self.folder, false).map_err(storage)?;
        if summary.tests.is_empty() {
            return std::fs::remove_dir_all(&self.folder).map(|()| None).map_err(storage);
        }
        self.record.end(&summary, was_cut_short);
        self.record.save(&self.folder).map(|()| Some(summary)).map_err(storage)
    }
}
