//! What the service's threads share: the queue, the lease, and the bench file in force.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::history::History;
use super::record::{RunRecord, State};
use super::scheduler::Upcoming;
use super::single_step::StepRequest;
use super::webhook::Webhook;
use super::{ServiceError, journal};
use crate::config::{BenchConfig, RunOptions};
use crate::engine::Monitor;
use crate::plan::Params;
use crate::run::Selection;
use crate::util::clock::{StopFlag, Timestamp};
use crate::util::sync::lock;

const MAX_REMEMBERED_RUNS: usize = 20;

/// What to run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRequest {
    pub plans: Vec<PathBuf>,
    #[serde(flatten)]
    pub selection: Selection,
    pub params: Params,
    #[serde(flatten)]
    pub options: RunOptions,
    pub markdown: bool,
    pub asc: bool,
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
    pub stop: StopFlag,
}

#[derive(Default)]
pub struct QueueState {
    /// The highest priority first, and in the order of arrival within one.
    pub queue: VecDeque<Job>,
    pub running: Option<Job>,
    /// The test and the step that are running.
    pub activity: (String, String),
    pub lease: Option<Lease>,
    pub step_requests: VecDeque<StepRequest>,
    /// Why the bench cannot be opened.
    pub bench_problem: Option<String>,
    /// Since the start, by verdict.
    pub counts: BTreeMap<String, u64>,
    pub is_closing: bool,
    /// The last runs to end, which on a full disk are known nowhere else.
    ended: VecDeque<RunRecord>,
}

#[derive(Debug, thiserror::Error)]
pub enum SubmitError {
    #[error("the queue is full, at its `queue_limit` of {0}")]
    QueueFull(usize),
    #[error("the service is stopping")]
    Closing,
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
    pub history: Mutex<History>,
    pub monitor: Monitor,
    pub runner: Heartbeat,
    pub upcoming: Mutex<Vec<Upcoming>>,
    /// Whether the bench stays open between runs and sessions.
    pub holds_bench: bool,
    webhook: Webhook,
}

pub fn is_run_id(id: &str) -> bool {
    (1..=80).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

impl ServiceState {
    pub fn new(config: BenchConfig, history: History) -> Self {
        Self {
            config: Mutex::new(Arc::new(config)),
            queue_state: Mutex::default(),
            woken: Condvar::new(),
            history: Mutex::new(history),
            monitor: Monitor::default(),
            runner: Heartbeat(Mutex::new(Timestamp::now())),
            upcoming: Mutex::default(),
            holds_bench: true,
            webhook: Webhook::default(),
        }
    }

    pub fn config(&self) -> Arc<BenchConfig> {
        Arc::clone(&lock(&self.config))
    }

    /// The bench follows once it is idle.
    pub fn reconfigure(&self, config: BenchConfig) -> Result<(), ServiceError> {
        let fixed = |config: &BenchConfig| (config.state_dir.clone(), config.socket(), config.service.listen);
        if fixed(&config) != fixed(&self.config()) {
            return Err(ServiceError::NeedsRestart);
        }
        super::api::token(&config)?;
        *lock(&self.config) = Arc::new(config);
        Ok(())
    }

    pub fn runs_folder(&self) -> PathBuf {
        self.config().state_dir.join("runs")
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

    pub fn submit(&self, record: RunRecord, request: RunRequest, root: Option<PathBuf>) -> Result<(), SubmitError> {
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
        queue_state
            .running
            .iter()
            .chain(&queue_state.queue)
            .find(|job| job.record.id == id)
            .map(|job| job.record.clone())
    }

    /// Returns whether the run was queued or running.
    pub fn cancel(&self, id: &str, why: &str) -> bool {
        let mut queue_state = lock(&self.queue_state);
        if let Some(running) = queue_state.running.as_ref().filter(|job| job.record.id == id) {
            running.stop.raise();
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
        self.store(&job.record);
        journal::run_ended(&job.record);
        true
    }

    fn store(&self, record: &RunRecord) {
        if let Err(error) = record.save(&self.runs_folder().join(&record.id)) {
            journal::storage_problem(&error.to_string());
        }
        self.index(record);
    }

    /// Records a run's end, and tells of it.
    pub fn conclude(&self, record: &RunRecord) {
        let before = lock(&self.history).last_verdict(&record.source);
        self.store(record);
        journal::run_ended(record);
        let verdict = record.verdict.map_or(String::new(), |verdict| verdict.to_string());
        let mut queue_state = lock(&self.queue_state);
        *queue_state.counts.entry(verdict).or_default() += 1;
        queue_state.ended.truncate(MAX_REMEMBERED_RUNS);
        queue_state.ended.push_front(record.clone());
        drop(queue_state);
        self.webhook.notify(&self.config(), record, before.as_deref());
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
        let ids: Vec<String> =
            queue_state.queue.iter().chain(&queue_state.running).map(|job| job.record.id.clone()).collect();
        drop(queue_state);
        ids.iter().for_each(|id| _ = self.cancel(id, "the service was stopped before this run began"));
        self.end_lease(|_| true);
    }

    /// One line, for `systemctl status` and the page.
    pub fn headline(&self) -> String {
        let (queue_state, next) = (
            lock(&self.queue_state),
            lock(&self.upcoming).iter().filter_map(|entry| Some((entry.next?, entry.name.clone()))).min(),
        );
        let activity = match (&queue_state.running, &queue_state.lease, next) {
            (Some(job), ..) => format!("running {} ({})", job.record.source, queue_state.activity.0),
            (_, Some(lease), _) => format!("leased by {}", lease.holder),
            (_, _, Some((time, name))) => format!("idle; next is {name} at {}", time.format("%Y-%m-%d %H:%M UTC")),
            _ => "idle".into(),
        };
        let missing = self
            .monitor
            .devices()
            .into_iter()
            .filter_map(|device| device.problem)
            .chain(queue_state.bench_problem.clone());
        let queued = (!queue_state.queue.is_empty()).then(|| format!("{} queued", queue_state.queue.len()));
        [activity]
            .into_iter()
            .chain(queued)
            .chain(missing.take(1))
            .collect::<Vec<_>>()
            .join("; ")
            .replace(char::is_control, " ")
    }

    pub fn describe(&self, id: &str) -> Option<Value> {
        let pending = self.pending(id).and_then(|record| serde_json::to_value(record).ok());
        let stored = pending.or_else(|| lock(&self.history).run(id).ok()?);
        stored
            .or_else(|| serde_json::to_value(lock(&self.queue_state).ended.iter().find(|record| record.id == id)?).ok())
    }
}
