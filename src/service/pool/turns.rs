//! How a bench is shared: the pool and the bench's own runs and sessions take turns.

use std::sync::Arc;
use std::time::Duration;

use super::{Pool, Task};
use crate::service::record::RunRecord;
use crate::service::state::{QueueState, ServiceState};
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::sync::lock;

pub const STARTING: &str = "its devices are being opened";
/// How long the bench's own work waits for the pool to come up with a job.
const MAX_TURN_WAIT: Duration = millis(5000);

#[derive(Default)]
pub struct PoolState {
    /// Empty while there is no connection.
    pub pools: Vec<Arc<Pool>>,
    /// Why there is none.
    pub problem: Option<String>,
    /// A job that the runner is to take before anything else.
    pub(super) offered: Option<Task>,
    /// The pool and the test that the bench is working on.
    pub activity: Option<String>,
    /// The runs that this bench's schedule has put into a pool, each with the flag that cancels it.
    pub followed: Vec<(RunRecord, StopFlag)>,
    /// Raised when the service stops.
    pub closing: StopFlag,
    wants_turn: bool,
    turn_ends: Timestamp,
}

impl PoolState {
    /// After a run or a session of the bench's own.
    pub fn give_turn(&mut self) {
        if std::mem::take(&mut self.wants_turn) {
            self.turn_ends = Timestamp::now() + MAX_TURN_WAIT;
        }
    }

    pub fn has_turn(&self) -> bool {
        Timestamp::now() < self.turn_ends
    }

    pub fn take_task(&mut self) -> Option<Task> {
        // Where there was one job there may be another.
        self.offered.take().inspect(|_| (self.wants_turn, self.turn_ends) = (true, Timestamp::default()))
    }

    fn end_turn(&mut self) {
        (self.wants_turn, self.turn_ends) = (false, Timestamp::default());
    }
}

impl QueueState {
    fn is_free_for_pool(&self) -> bool {
        self.pool.has_turn() || self.running.is_none() && self.lease.is_none() && self.queue.is_empty()
    }
}

impl ServiceState {
    /// If the bench is not free, the pool gets the next turn.
    pub(super) fn ask_for_turn(&self, patience: Duration) -> bool {
        let mut queue_state = lock(&self.queue_state);
        if queue_state.is_free_for_pool() {
            return true;
        }
        queue_state.pool.wants_turn = true;
        self.wait(queue_state, patience);
        false
    }

    /// The pool has nothing for this bench.
    pub(super) fn pass_turn(&self) {
        lock(&self.queue_state).pool.end_turn();
        self.woken.notify_all();
    }

    /// Returns whether the runner is going to take it. It does not if the bench's own work has come first.
    pub(super) fn offer(&self, task: Task) -> bool {
        let mut queue_state = lock(&self.queue_state);
        let is_free = queue_state.is_free_for_pool();
        queue_state.pool.offered = is_free.then_some(task);
        self.woken.notify_all();
        is_free
    }

    /// Why the bench should take no test.
    pub(super) fn fault(&self) -> Option<String> {
        let (devices, unopened) = (self.monitor.devices(), lock(&self.queue_state).bench_problem.clone());
        let untried = devices.is_empty().then(|| STARTING.to_string());
        unopened.or(untried).or(devices.into_iter().find_map(|device| device.problem)).or_else(|| self.lack_of_space())
    }
}
