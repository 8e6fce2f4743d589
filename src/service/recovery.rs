//! Gives a run that died its report and its verdict.

use std::fs;
use std::path::{Path, PathBuf};

use super::journal;
use super::record::{CLI_SOURCE, RunRecord, State};
use super::script_run::SCRIPT_SOURCE;
use super::state::ServiceState;
use crate::config::BenchConfig;
use crate::report;
use crate::run::{EVENTS_FILE, FolderLock};
use crate::step::Verdict;

/// Each `run` looks for those that died before it, so they are among the newest.
const MAX_FOLDERS_LOOKED_AT: usize = 20;

/// Oldest first.
pub fn run_folders(runs: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(runs).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries.map(|entry| (entry.file_name().to_string_lossy().into(), entry.path())).collect();
    folders.sort();
    folders
}

/// The ended record of a run that has died. `None` if it is over or still going on.
fn close_if_dead(folder: &Path, is_candidate: impl Fn(&RunRecord) -> bool) -> Option<RunRecord> {
    let unfinished = || RunRecord::load(folder).ok()?.filter(|record| !record.is_over() && is_candidate(record));
    let _lock = unfinished().and_then(|_| FolderLock::take(folder).ok())?;
    // It may have ended just before the lock was taken.
    let mut record = unfinished()?;
    let found = folder.join(EVENTS_FILE).exists().then(|| report::write(folder, false).ok()).flatten();
    let who = if record.source == CLI_SOURCE { "benchpilot" } else { "the service" };
    record.end_without_verdict(State::Interrupted, format!("{who} died before this run ended"));
    record.duration_ms = found.as_ref().map(|summary| summary.duration_ms);
    // A failure that it had found stays one. Nothing else that it saw is a verdict on the whole run.
    if found.is_some_and(|summary| summary.verdict() == Verdict::Failed) {
        record.verdict = Some(Verdict::Failed);
    }
    Some(record)
}

/// For a bench that has no service.
pub fn close_dead_runs(config: &BenchConfig) {
    for (_, folder) in run_folders(&config.runs_folder()).iter().rev().take(MAX_FOLDERS_LOOKED_AT) {
        if let Some(record) = close_if_dead(folder, |record| [CLI_SOURCE, SCRIPT_SOURCE].contains(&&*record.source)) {
            // What cannot be stored now is tried again by the next run.
            let _ = record.save_with_report(folder, &config.name);
        }
    }
}

/// Concludes the runs that died, and takes those that the history lacks into it.
pub(super) fn recover(service: &ServiceState) {
    let known = service.archive.ids();
    for (id, folder) in run_folders(&service.runs_folder()).iter().filter(|(id, _)| !known.contains(id)) {
        if let Some(record) = close_if_dead(folder, |_| service.pending(id).is_none()) {
            service.conclude(&record);
        }
        service.runner.beat();
    }
    service.archive.catch_up();
}

/// Once, as the service starts.
pub(super) fn report_unreadable(service: &ServiceState) {
    let known = service.archive.ids();
    for (_, folder) in run_folders(&service.runs_folder()).iter().filter(|(id, _)| !known.contains(id)) {
        if let Err(why) = RunRecord::load(folder) {
            journal::storage_problem(&format!("{} is left as it is: {why}", folder.display()));
        }
    }
}
