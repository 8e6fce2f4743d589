//! A schedule's entry that names a pool. Of the benches that carry it, the first to fire queues the run and keeps its
//! reports.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::records::Firing;
use super::table::Stored;
use super::{DEFAULT_WAIT, Follower, Pool, PoolError, key_of};
use crate::config::{Overlap, ScheduleEntry};
use crate::run::FolderLock;
use crate::service::record::{RunRecord, State};
use crate::service::state::{RunRequest, ServiceState, SubmitError};
use crate::service::{bundle, journal};
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::sync::lock;

/// The benches of a rack that is switched on come up within this time.
const SAME_START: Duration = Duration::from_secs(300);
/// By so much, an interval's firing may be early.
const MAX_JITTER: Duration = millis(2000);
const MAX_LEAVING_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Clock,
    Start,
    NewFile,
    /// Somebody has asked for it.
    Request,
}

/// Returns the id that the run has if this bench is the one to queue it.
pub fn fire(
    service: &Arc<ServiceState>,
    entry: &ScheduleEntry,
    cause: Cause,
    overlap: Overlap,
) -> Result<String, SubmitError> {
    let record = RunRecord::new(crate::run::new_id(), format!("schedule:{}", entry.name), entry.priority);
    let (id, cancel) = (record.id.clone(), StopFlag::default());
    let mut queue_state = lock(&service.queue_state);
    match service.config().service.queue_limit {
        _ if queue_state.is_closing => return Err(SubmitError::Closing),
        limit if queue_state.pool.followed.len() >= limit => return Err(SubmitError::QueueFull(limit)),
        _ => {}
    }
    let (closing, entry, service) = (queue_state.pool.closing.clone(), entry.clone(), Arc::clone(service));
    let followed = (record.clone(), cancel.clone());
    let thread = std::thread::Builder::new().name("pool schedule".into()).spawn(move || {
        let mut run = ScheduledRun { service: &service, entry: &entry, record, cancel, closing };
        match run.carry_out(cause, overlap) {
            Ok(false) => {}
            outcome => {
                outcome.err().into_iter().for_each(|error| run.record.end_without_verdict(State::Rejected, error));
                service.conclude(&run.record);
            }
        }
        lock(&service.queue_state).pool.followed.retain(|(other, _)| other.id != run.record.id);
    });
    thread?;
    queue_state.pool.followed.push(followed);
    Ok(id)
}

/// As the service stops, gives each of its runs the time to note that it goes on without this bench.
pub fn await_schedules(service: &ServiceState) {
    let deadline = Timestamp::now() + MAX_LEAVING_TIME;
    while !lock(&service.queue_state).pool.followed.is_empty() && Timestamp::now() < deadline {
        sleep_until(Timestamp::now() + millis(50));
    }
}

struct ScheduledRun<'a> {
    service: &'a ServiceState,
    entry: &'a ScheduleEntry,
    record: RunRecord,
    cancel: StopFlag,
    closing: StopFlag,
}

impl ScheduledRun<'_> {
    /// Returns whether there is a run to conclude.
    fn carry_out(&mut self, cause: Cause, overlap: Overlap) -> Result<bool, PoolError> {
        let (wait, fired) = (self.entry.wait.unwrap_or(DEFAULT_WAIT), Timestamp::now());
        let digest = self.entry.watch.as_deref().and_then(digest_of);
        let firing = Firing { time: self.record.queued, digest, runs: vec![self.record.id.clone()] };
        let pool = loop {
            match self.pool().and_then(|pool| Ok(self.claim(&pool, &firing, cause, overlap)?.then_some(pool))) {
                Ok(Some(pool)) => break pool,
                Ok(None) => return Ok(false),
                Err(_) if self.closing.is_raised() || self.cancel.is_raised() => return Ok(false),
                Err(error) if fired.elapsed() > wait.0 => return Err(error),
                Err(_) => sleep_until(Timestamp::now() + millis(200)),
            }
        };
        let (id, request) = (self.record.id.clone(), RunRequest::of_entry(self.entry));
        let tests = bundle::select(&request)?;
        let folder = self.service.runs_folder().join(&id);
        let _lock = FolderLock::take(&folder).ok();
        self.record.state = State::Running;
        self.record.save(&folder)?;
        pool.submit(&id, &self.record.source, request, &tests, wait)?;
        journal::run_started(&self.record, Some(tests.len()));
        let mut queue_state = lock(&self.service.queue_state);
        queue_state
            .pool
            .followed
            .iter_mut()
            .filter(|(run, _)| run.id == id)
            .for_each(|(run, _)| run.state = State::Running);
        drop(queue_state);
        match Follower::new(&pool, &id, &folder, &mut |_| {})?.follow(&self.cancel, &self.closing)? {
            Some(summary) => self.record.end(&summary, summary.was_cancelled),
            None => self.record.end_without_verdict(
                State::Interrupted,
                format!("the service was stopped, and the run goes on in the pool; `benchpilot pool fetch` gets {id}"),
            ),
        }
        Ok(true)
    }

    fn pool(&self) -> Result<Arc<Pool>, PoolError> {
        let state = &lock(&self.service.queue_state).pool;
        let name = self.entry.pool.as_ref().map_or("", |name| name.as_str());
        state.pools.iter().find(|pool| pool.name == name).cloned().ok_or_else(|| PoolError::Server {
            action: "take the run",
            cause: state.problem.clone().unwrap_or("the bench is not connected to it".into()),
        })
    }

    /// Returns whether this bench is to queue the run.
    fn claim(&self, pool: &Pool, firing: &Firing, cause: Cause, overlap: Overlap) -> Result<bool, PoolError> {
        let (now_ms, mut is_mine, mut is_busy) = (pool.now_ms()?, false, false);
        let is_stored = pool.firings.swap(&key_of(&self.entry.name), |last| {
            (is_mine, is_busy) = (last.as_ref().is_some_and(|last| last.value.runs.contains(&self.record.id)), false);
            let Some(last) = last else { return Ok(Some(firing.clone())) };
            if is_mine || !self.is_new(firing, &last, cause, now_ms) {
                return Ok(None);
            }
            let (queued, mut runs) = (pool.queue.counts()?, last.value.runs);
            runs.retain(|run| queued.contains_key(run));
            is_busy = cause != Cause::Request && runs.len() > usize::from(overlap == Overlap::Queue);
            runs.splice(..0, firing.runs.iter().filter(|_| !is_busy).cloned());
            runs.truncate(2);
            // A firing that is skipped is noted too, or a bench whose clock is behind would make up for it.
            Ok(Some(Firing { runs, ..firing.clone() }))
        })?;
        if is_busy {
            journal::firing_skipped(&self.entry.name, "its last run has not ended");
        }
        Ok(is_mine || is_stored && !is_busy)
    }

    /// Whether no other bench has fired for the same cause.
    fn is_new(&self, firing: &Firing, last: &Stored<Firing>, cause: Cause, now_ms: u64) -> bool {
        let (entry, age) = (self.entry, Duration::from_millis(now_ms.saturating_sub(last.at_ms)));
        match (cause, entry.every, &entry.cron) {
            (Cause::Clock, Some(every), _) => age + MAX_JITTER.min(every.0 / 4) >= every.0,
            // Each bench fires once its own clock is past the due time, so clocks that differ still name the same one.
            (Cause::Clock, _, Some(cron)) => {
                let [last, own] = [last.value.time, firing.time].map(|time| cron.after(time, entry.zone()));
                own > last || own < last && age > SAME_START
            }
            (Cause::Start, ..) => age > SAME_START,
            (Cause::NewFile, ..) => firing.digest != last.value.digest,
            (Cause::Clock | Cause::Request, ..) => true,
        }
    }
}

/// By its content, since each bench may have a copy of its own.
fn digest_of(path: &Path) -> Option<String> {
    let (mut file, mut hasher, mut part) = (std::fs::File::open(path).ok()?, Sha256::new(), vec![0; 1 << 16]);
    while let count @ 1.. = file.read(&mut part).ok()? {
        hasher.update(&part[..count]);
    }
    Some(hex::encode(hasher.finalize()))
}
