//! What the service's threads share: the queue, the lease, and the bench file in force.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::history::StoredRun;
use super::lease::Request;
use super::pool::{POOL_SOURCE, PoolState};
use super::record::{RunRecord, State, plan_name};
use super::scheduler::Upcoming;
use super::webhook::Webhook;
use super::{ServiceError, journal};
use crate::config::{BenchConfig, RunOptions};
use crate::engine::Monitor;
use crate::plan::Params;
use crate::run::Selection;
use crate::util::clock::{StopFlag, Timestamp};
use crate::util::sync::lock;

/// What to run.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RunRequest {
    /// Relative paths in `files`, or else in the bench file's folder.
    pub plans: Vec<PathBuf>,
    #[serde(flatten)]
    pub selection: Selection,
    pub params: Params,
    #[serde(flatten)]
    pub options: RunOptions,
    pub markdown: bool,
    pub asc: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Run {
    Pending(RunRecord),
    Ended(StoredRun),
}

#[derive(Clone)]
pub struct Job {
    pub record: RunRecord,
    pub request: RunRequest,
    /// For plans that a client names or sends, the only folder whose files they may use.
    pub root: Option<PathBuf>,
    pub stop: StopFlag,
}

#[derive(Clone)]
pub struct Lease {
    pub id: String,
    pub holder: String,
    pub ttl: Duration,
    pub expires: Timestamp,
    /// How many of its requests wait for an answer.
    pub open_requests: u32,
    /// For a script, whose steps make a run.
    pub run: Option<RunRecord>,
    pub options: RunOptions,
    /// Holds the files that its client has sent.
    pub folder: Arc<tempfile::TempDir>,
    pub stop: StopFlag,
}

impl Lease {
    pub fn has_expired(&self) -> bool {
        self.open_requests == 0 && self.expires < Timestamp::now()
    }
}

#[derive(Default)]
pub struct QueueState {
    /// The highest priority first, and in the order of arrival within one.
    pub queue: VecDeque<Job>,
    pub running: Option<Job>,
    /// The test and the step that are running.
    pub activity: (String, String),
    pub lease: Option<Lease>,
    pub step_requests: VecDeque<Request>,
    /// Why the bench cannot be opened.
    pub bench_problem: Option<String>,
    /// Since the start, by verdict.
    pub counts: BTreeMap<String, u64>,
    /// Since the start, with those that were cancelled while they waited.
    pub runs_ended: u64,
    pub is_closing: bool,
    pub pool: PoolState,
}

#[derive(Debug, thiserror::Error)]
pub enum SubmitError {
    #[error("the queue is full, at its `queue_limit` of {0}")]
    QueueFull(usize),
    #[error("the service is stopping")]
    Closing,
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

/// When a thread last gave a sign of life.
pub struct Heartbeat(Mutex<Timestamp>);

impl Heartbeat {
    pub fn beat(&self) {
        *lock(&self.0) = Timestamp::now();
    }

    pub fn silence(&self) -> Duration {
        lock(&self.0).elapsed()
    }
}

pub struct ServiceState {
    config: Mutex<Arc<BenchConfig>>,
    pub queue_state: Mutex<QueueState>,
    pub woken: Condvar,
    pub archive: Archive,
    pub monitor: Monitor,
    pub runner: Heartbeat,
    pub upcoming: Mutex<Vec<Upcoming>>,
    /// Whether the bench stays open between runs and sessions.
    pub holds_bench: bool,
    /// Where `benchpilot record` saves a recording, and whether it has.
    pub recording_file: Option<PathBuf>,
    pub has_recorded: StopFlag,
    /// Once it listens on TCP.
    pub address: OnceLock<SocketAddr>,
    webhook: Webhook,
}

pub fn is_run_id(id: &str) -> bool {
    (1..=80).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl ServiceState {
    pub fn new(config: BenchConfig, archive: Archive) -> Self {
        Self {
            config: Mutex::new(Arc::new(config)),
            queue_state: Mutex::default(),
            woken: Condvar::new(),
            archive,
            monitor: Monitor::default(),
            runner: Heartbeat(Mutex::new(Timestamp::now())),
            upcoming: Mutex::default(),
            holds_bench: true,
            recording_file: None,
            has_recorded: StopFlag::default(),
            address: OnceLock::new(),
            webhook: Webhook::default(),
        }
    }

    pub fn config(&self) -> Arc<BenchConfig> {
        Arc::clone(&lock(&self.config))
    }

    /// The bench follows once it is idle.
    pub fn reconfigure(&self, config: BenchConfig) -> Result<(), ServiceError> {
        let fixed = |config: &BenchConfig| {
            (config.state_dir.clone(), config.socket(), config.service.listen, config.service.tls.clone())
        };
        if fixed(&config) != fixed(&self.config()) {
            return Err(ServiceError::NeedsRestart);
        }
        super::api::token(&config)?;
        *lock(&self.config) = Arc::new(config);
        Ok(())
    }

    pub fn runs_folder(&self) -> PathBuf {
        self.config().runs_folder()
    }

    pub fn is_alive(&self) -> bool {
        self.runner.silence() < self.config().service.hung_after.0
    }

    pub fn ensure_capacity(&self, queue_state: &QueueState) -> Result<(), SubmitError> {
        match self.config().service.queue_limit {
            _ if queue_state.is_closing => Err(SubmitError::Closing),
            limit if queue_state.queue.len() >= limit => Err(SubmitError::QueueFull(limit)),
            _ => Ok(()),
        }
    }

    pub fn submit(&self, mut record: RunRecord, request: RunRequest, root: Option<PathBuf>) -> Result<(), SubmitError> {
        let name =
            |plan: &PathBuf| plan_name(&root.clone().unwrap_or_default().join(plan), &record.id, &self.config().folder);
        record.plans = request.plans.iter().map(name).filter(|name| !name.is_empty()).collect();
        let mut queue_state = lock(&self.queue_state);
        self.ensure_capacity(&queue_state)?;
        // On a full disk it is the run that says so.
        let _ = record.save(&self.runs_folder().join(&record.id));
        journal::run_queued(&record);
        let place = queue_state.queue.partition_point(|job| job.record.priority >= record.priority);
        queue_state.queue.insert(place, Job { record, request, root, stop: StopFlag::default() });
        self.woken.notify_all();
        Ok(())
    }

    /// The record of a run that is queued or running.
    pub fn pending(&self, id: &str) -> Option<RunRecord> {
        let queue_state = lock(&self.queue_state);
        let of_script = queue_state.lease.iter().flat_map(|lease| &lease.run);
        let jobs = queue_state.running.iter().chain(&queue_state.queue);
        let in_pools = queue_state.pool.followed.iter().map(|(record, _)| record);
        jobs.map(|job| &job.record).chain(of_script).chain(in_pools).find(|record| record.id == id).cloned()
    }

    /// Returns whether the run was queued or running.
    pub fn cancel(&self, id: &str, why: &str) -> bool {
        if self.end_lease(|lease| lease.run.as_ref().is_some_and(|run| run.id == id)) {
            return true;
        }
        let mut queue_state = lock(&self.queue_state);
        if let Some(running) = queue_state.running.as_ref().filter(|job| job.record.id == id) {
            running.stop.raise();
            return true;
        }
        if let Some((_, cancel)) = queue_state.pool.followed.iter().find(|(record, _)| record.id == id) {
            cancel.raise();
            return true;
        }
        let Some(mut job) = queue_state
            .queue
            .iter()
            .position(|job| job.record.id == id)
            .and_then(|index| queue_state.queue.remove(index))
        else {
            return false;
        };
        job.record.end_without_verdict(State::Cancelled, why);
        // Still under the queue's lock, so that the run is at no moment unknown.
        self.archive.add(&job.record);
        queue_state.runs_ended += 1;
        journal::run_ended(&job.record);
        true
    }

    /// Records a run's end, and tells of it.
    pub fn conclude(&self, record: &RunRecord) {
        // Each script is a source of its own.
        let script = if record.source == super::script_run::SCRIPT_SOURCE { &record.plans[..] } else { &[] };
        let before = self.archive.ask(|history| history.last_verdict(&record.source, script)).unwrap_or_default();
        self.archive.add(record);
        journal::run_ended(record);
        let verdict = record.verdict.map_or(String::new(), |verdict| verdict.to_string());
        let mut queue_state = lock(&self.queue_state);
        *queue_state.counts.entry(verdict).or_default() += 1;
        queue_state.runs_ended += 1;
        drop(queue_state);
        // A pool's run has one verdict, of which a bench's share is only a part.
        if !record.source.starts_with(POOL_SOURCE) {
            self.webhook.notify(&self.config(), record, before.as_deref());
        }
    }

    /// What someone should see to, from the devices to the disk.
    pub fn problems(&self) -> Vec<String> {
        let devices = self.monitor.devices().into_iter().filter_map(|device| device.problem);
        let queue_state = lock(&self.queue_state);
        let (bench, pool) = (queue_state.bench_problem.clone(), queue_state.pool.problem.clone());
        drop(queue_state);
        devices.chain(bench).chain(self.lack_of_space()).chain(self.archive.problems()).chain(pool).collect()
    }

    pub fn end_lease(&self, matches: impl FnOnce(&Lease) -> bool) -> bool {
        let ended = lock(&self.queue_state).lease.take_if(|lease| matches(lease));
        self.woken.notify_all();
        ended.inspect(|lease| lease.stop.raise()).is_some()
    }

    pub fn wait<'a>(&self, queue_state: std::sync::MutexGuard<'a, QueueState>, limit: Duration) {
        drop(self.woken.wait_timeout(queue_state, limit).unwrap_or_else(PoisonError::into_inner));
    }

    pub fn shut_down(&self) {
        let mut queue_state = lock(&self.queue_state);
        queue_state.is_closing = true;
        queue_state.pool.closing.raise();
        let ids: Vec<String> =
            queue_state.queue.iter().chain(&queue_state.running).map(|job| job.record.id.clone()).collect();
        drop(queue_state);
        ids.iter().for_each(|id| _ = self.cancel(id, "the service was stopped before this run began"));
        self.end_lease(|_| true);
    }

    /// What the bench is doing, unless it is idle.
    pub fn activity(&self) -> Option<String> {
        let queue_state = lock(&self.queue_state);
        let running = |job: &Job| format!("running {} ({})", job.record.title(), queue_state.activity.0);
        let leased = queue_state.lease.as_ref().map(|lease| format!("leased by {}", lease.holder));
        queue_state.pool.activity.clone().or(queue_state.running.as_ref().map(running)).or(leased)
    }

    /// One line, for `systemctl status` and the page.
    pub fn headline(&self) -> String {
        let (problem, activity) = (self.problems().into_iter().next(), self.activity());
        let (queue_state, next) = (
            lock(&self.queue_state),
            lock(&self.upcoming).iter().filter_map(|entry| Some((entry.next?, entry.name.clone()))).min(),
        );
        let activity = match (activity, next) {
            (Some(activity), _) => activity,
            (_, Some((time, name))) => format!("idle; next is {name} at {}", time.format("%Y-%m-%d %H:%M UTC")),
            _ => "idle".into(),
        };
        let queued = (!queue_state.queue.is_empty()).then(|| format!("{} queued", queue_state.queue.len()));
        [activity]
            .into_iter()
            .chain(queued)
            .chain(problem)
            .collect::<Vec<_>>()
            .join("; ")
            .replace(char::is_control, " ")
    }

    pub fn describe(&self, id: &str) -> Option<Run> {
        self.pending(id).map(Run::Pending).or_else(|| self.archive.ask(|history| history.run(id)).ok()?.map(Run::Ended))
    }
}
