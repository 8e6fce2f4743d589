//! Deletes old runs, and keeps room on the disk for the next.

use std::path::Path;

use chrono::{TimeDelta, Utc};

use super::history::StoredRun;
use super::state::{ServiceState, is_run_id};
use crate::util::files::MIB;

/// Neither age nor a full disk deletes these, so that a wrong clock or another program cannot take everything.
const MIN_KEPT_RUNS: usize = 10;
/// With less, a run could not keep its evidence.
const MIN_FREE_BYTES: u64 = 8 * MIB;

pub fn free_bytes(folder: &Path) -> Option<u64> {
    rustix::fs::statvfs(folder).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

impl ServiceState {
    fn missing_bytes(&self) -> u64 {
        free_bytes(&self.config().state_dir).map_or(0, |free| MIN_FREE_BYTES.saturating_sub(free))
    }

    pub(super) fn lack_of_space(&self) -> Option<String> {
        let folder = self.config().state_dir.display().to_string();
        (self.missing_bytes() > 0)
            .then(|| format!("the disk of {folder} is full; free some space, or lower `keep_megabytes`"))
    }

    /// Deletes the oldest runs that are beyond the limits. It touches no folder that the history does not know.
    pub(super) fn prune(&self) {
        let (config, runs) = (self.config(), self.archive.ask(|history| history.runs(u32::MAX, 0)).unwrap_or_default());
        let (oldest, mut bytes) = (Utc::now() - TimeDelta::days(config.service.keep_days.min(100_000).into()), 0);
        let mut expendable = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            bytes += run.bytes;
            if index >= MIN_KEPT_RUNS && run.queued < oldest
                || index >= 1 && bytes > config.service.keep_megabytes.saturating_mul(1_000_000)
            {
                self.delete(run);
            } else if index >= MIN_KEPT_RUNS {
                expendable.push(run);
            }
        }
        // Results are not given up for room that would still be too little.
        if expendable.iter().map(|run| run.bytes).sum::<u64>() >= self.missing_bytes() {
            expendable.into_iter().rev().take_while(|_| self.missing_bytes() > 0).for_each(|run| self.delete(run));
        }
    }

    fn delete(&self, run: &StoredRun) {
        if is_run_id(&run.id) {
            self.archive.delete(&run.id);
        }
        self.runner.beat();
    }
}
