//! A pool's benches and queue, for `pool status` and the page.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Pool, PoolError};

/// Runs are looked for among so many of the last that were written.
const MAX_RUNS_READ: u64 = 200;
const MAX_ENDED_RUNS: usize = 10;

#[derive(Serialize, JsonSchema)]
pub struct PoolStatus {
    pub name: String,
    pub benches: Vec<BenchStatus>,
    /// Those that are not over in the order of the queue, and then the last that have ended, newest first.
    pub runs: Vec<RunStatus>,
}

#[derive(Serialize, JsonSchema)]
pub struct BenchStatus {
    pub name: String,
    pub variant: Option<String>,
    /// `idle`, `busy`, `faulty` or `lost`.
    pub state: &'static str,
    /// What it is doing, or what is wrong with it.
    pub detail: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct RunStatus {
    pub id: String,
    pub title: String,
    pub queued: DateTime<Utc>,
    /// `open`, `ended`, `cancelled`, or `abandoned` for lack of a bench.
    pub state: &'static str,
    pub tests: usize,
    /// The tests and groups of tests that are waiting or running.
    pub jobs_left: usize,
}

impl Pool {
    pub fn status(&self) -> Result<PoolStatus, PoolError> {
        Ok(PoolStatus { name: self.name.clone(), benches: self.bench_statuses()?, runs: self.run_statuses()? })
    }

    fn bench_statuses(&self) -> Result<Vec<BenchStatus>, PoolError> {
        let (now_ms, all) = (self.now_ms()?, self.benches.all_from(0)?);
        let mut benches = Vec::new();
        for stored in &all {
            let presence = stored.value.clone();
            let (state, detail) = match (presence.problem, presence.activity) {
                _ if !stored.is_silent(now_ms) && presence.ticket.is_some() => ("busy", stored.value.activity.clone()),
                (Some(problem), _) if !stored.is_silent(now_ms) => ("faulty", Some(problem)),
                (None, activity) if !stored.is_silent(now_ms) => {
                    (activity.as_ref().map_or("idle", |_| "busy"), activity)
                }
                // It has been started again.
                _ if all.iter().any(|other| other.value.bench == presence.bench && other.at_ms > stored.at_ms) => {
                    continue;
                }
                _ => ("lost", Some(format!("silent for {}", crate::report::duration(now_ms - stored.at_ms)))),
            };
            benches.push(BenchStatus { name: presence.bench, variant: presence.variant, state, detail });
        }
        benches.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        Ok(benches)
    }

    fn run_statuses(&self) -> Result<Vec<RunStatus>, PoolError> {
        let (counts, mut runs) = (self.queue.counts()?, Vec::new());
        for stored in self.runs.all_from(self.runs.end()?.saturating_sub(MAX_RUNS_READ))? {
            let header = stored.value;
            let jobs_left = counts.get(&stored.key).copied().filter(|_| header.closed.is_none()).unwrap_or(0);
            let state = match &header.closed {
                Some(_) if header.is_cancelled() => "cancelled",
                Some(_) => "abandoned",
                None if jobs_left > 0 => "open",
                None => "ended",
            };
            let (queued, tests) = (header.queued(), header.tests);
            runs.push(RunStatus { id: stored.key, title: header.title, queued, state, tests, jobs_left });
        }
        runs.sort_by_key(|run| run.queued);
        let (open, ended): (Vec<_>, Vec<_>) = runs.into_iter().partition(|run| run.jobs_left > 0);
        Ok(open.into_iter().chain(ended.into_iter().rev().take(MAX_ENDED_RUNS)).collect())
    }
}
