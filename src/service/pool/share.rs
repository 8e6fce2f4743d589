//! The runner's side of a pool's job. The jobs that a bench takes of one run, one after the other, are a run in its
//! own history, which is the record if the server loses a result.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::config::RunOptions;
use crate::engine::{Bench, Observer, Phase};
use crate::plan::Test;
use crate::report;
use crate::run::{self, Event, FolderLock, Log, Record, TRACE_FILE};
use crate::service::record::{RunRecord, State};
use crate::service::relay::Relay;
use crate::service::state::ServiceState;
use crate::service::{journal, worker};
use crate::step::{StepError, Verdict};
use crate::util::clock::{StopFlag, Timestamp};
use crate::util::sync::lock;

/// The pool's name follows it.
pub const POOL_SOURCE: &str = "pool:";
/// With no further job for so long, the bench's share of a run is over.
const MAX_IDLE: Duration = Duration::from_secs(5);
/// Past this, a job's console lines stay on the bench.
const MAX_RECORDS: usize = 200_000;

pub struct Task {
    pub(super) pool: String,
    pub(super) run: String,
    pub(super) title: String,
    pub(super) tests: Vec<Test>,
    pub(super) options: RunOptions,
    pub(super) stop: StopFlag,
    pub(super) updates: Sender<Update>,
}

pub(super) enum Update {
    /// The test at this place in the job can no longer pass.
    Failed(usize, StepError),
    Ended(Result<Finished, String>),
}

pub struct Finished {
    pub(super) records: Vec<Record>,
    pub(super) folder: PathBuf,
    /// The job's part of the CAN trace.
    pub(super) trace: Range<u64>,
}

impl Finished {
    /// Of its tests, and with `of_steps` also of their steps.
    pub(super) fn reasons(&self, of_steps: bool) -> impl Iterator<Item = &StepError> {
        self.records.iter().filter_map(move |record| match &record.event {
            Event::TestEnded { reason, .. } => reason.as_ref(),
            Event::StepEnded { reason } if of_steps => reason.as_ref(),
            _ => None,
        })
    }

    pub fn has_error(&self) -> bool {
        self.reasons(false).any(|reason| reason.verdict() == Verdict::Error)
    }
}

impl Task {
    pub fn end(self, outcome: Result<Finished, String>) {
        // Whoever has stopped waiting has given the job up.
        let _ = self.updates.send(Update::Ended(outcome));
    }
}

/// Takes down the events of one job.
struct Capture {
    records: Vec<Record>,
    updates: Sender<Update>,
    tests_ended: usize,
    open_steps: Vec<Phase>,
}

impl Capture {
    fn add(&mut self, record: &Record) {
        let (place, mut ending) = (self.tests_ended, &None);
        match &record.event {
            Event::Console { .. } if self.records.len() > MAX_RECORDS => return,
            Event::StepStarted { phase, .. } => self.open_steps.push(*phase),
            // A teardown may take minutes, and a failure must be known even if the bench dies in it.
            Event::StepEnded { reason } if self.open_steps == [Phase::Test] => {
                (ending, self.open_steps) = (reason, Vec::new())
            }
            Event::StepEnded { .. } => drop(self.open_steps.pop()),
            Event::TestEnded { reason, .. } => (ending, self.tests_ended) = (reason, place + 1),
            _ => {}
        }
        if let Some(failure) = ending.as_ref().filter(|reason| reason.verdict() == Verdict::Failed) {
            let _ = self.updates.send(Update::Failed(place, failure.clone()));
        }
        self.records.push(record.clone());
    }
}

struct Share {
    pool_run: String,
    record: RunRecord,
    folder: PathBuf,
    log: Arc<Log>,
    capture: Arc<Mutex<Option<Capture>>>,
    last_job: Timestamp,
    _lock: FolderLock,
}

impl Share {
    fn open(service: &Arc<ServiceState>, task: &Task) -> Result<Self, Box<dyn std::error::Error>> {
        service.prune();
        let (config, source) = (service.config(), format!("{POOL_SOURCE}{}", task.pool));
        let mut record = RunRecord::new(run::new_id(), source, 0);
        (record.state, record.plans) = (State::Running, vec![format!("{} (pool {})", task.title, task.pool)]);
        let folder = service.runs_folder().join(&record.id);
        let _lock = FolderLock::take(&folder)?;
        record.save(&folder)?;
        journal::run_started(&record, None);
        let (capture, mut others) = (Arc::<Mutex<Option<Capture>>>::default(), worker::listener(service, &record.id));
        let captured = Arc::clone(&capture);
        let listener = Box::new(move |record: &Record| {
            others(record);
            lock(&captured).iter_mut().for_each(|capture| capture.add(record));
        });
        let log = Arc::new(Log::create(&folder, config.secrets.clone(), listener)?);
        run::announce(&log, &config, &[], task.options, None);
        log.write(Event::Notice { text: format!("this is one bench's share of the pool's run {}", task.run) });
        Ok(Self { pool_run: task.run.clone(), record, folder, log, capture, last_job: Timestamp::now(), _lock })
    }

    fn trace_length(&self) -> u64 {
        // That flushes the trace. If it fails, so does the test.
        let _ = self.log.ensure_recorded();
        self.folder.join(TRACE_FILE).metadata().map_or(0, |trace| trace.len())
    }
}

#[derive(Default)]
pub struct Shares {
    open: Option<Share>,
    /// The pool's run, and its plan whose `setup_once` is in force.
    prepared: (String, Option<Arc<Path>>),
}

impl Shares {
    pub fn run(
        &mut self,
        service: &Arc<ServiceState>,
        relay: &Relay,
        task: &Task,
        mut bench: Result<&mut Bench, StepError>,
    ) -> Result<Finished, String> {
        if self.open.as_ref().is_some_and(|share| share.pool_run != task.run) {
            self.close(service, bench.as_deref_mut().ok());
        }
        if self.prepared.0 != task.run {
            self.prepared = (task.run.clone(), None);
        }
        let share = self.open.take().map_or_else(|| Share::open(service, task), Ok);
        let share = self.open.insert(share.map_err(|error| error.to_string())?);
        let (updates, trace_start) = (task.updates.clone(), share.trace_length());
        *lock(&share.capture) = Some(Capture { records: Vec::new(), updates, tests_ended: 0, open_steps: Vec::new() });
        bench.iter_mut().for_each(|bench| bench.begin_run(task.stop.clone()));
        *lock(&relay.target) = Some(share.log.clone());
        run::run_tests(
            bench,
            &service.config(),
            &task.tests,
            task.options,
            &share.log,
            &task.stop,
            &mut self.prepared.1,
        );
        *lock(&relay.target) = None;
        share.last_job = Timestamp::now();
        let records = lock(&share.capture).take().map(|capture| capture.records).unwrap_or_default();
        Ok(Finished { records, folder: share.folder.clone(), trace: trace_start..share.trace_length() })
    }

    pub fn is_over(&self) -> bool {
        self.open.as_ref().is_some_and(|share| share.last_job.elapsed() > MAX_IDLE)
    }

    /// Before the bench's own work, which may undo what a plan's `setup_once` has done.
    pub fn make_way(&mut self, service: &ServiceState, bench: Option<&mut Bench>) {
        self.close(service, bench);
        self.forget_setup();
    }

    pub fn forget_setup(&mut self) {
        self.prepared.1 = None;
    }

    pub fn close(&mut self, service: &ServiceState, bench: Option<&mut Bench>) {
        let Some(Share { mut record, folder, log, _lock, .. }) = self.open.take() else { return };
        log.end(false);
        bench.into_iter().for_each(Bench::end_run);
        match report::write(&folder, false) {
            Ok(summary) => record.end(&summary, false),
            Err(error) => record.end_without_verdict(State::Finished, error),
        }
        service.conclude(&record);
        crate::util::heap::give_back();
    }
}
