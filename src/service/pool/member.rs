//! The thread that makes a bench a member of its pools: it connects, and takes jobs while the bench is well and free.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::attempt::{Aftermath, Attempt};
use super::connection::{Access, Connection};
use super::plans::Plans;
use super::presence::Vitals;
use super::queue::Offer;
use super::routes::SharedRoutes;
use super::turns::STARTING;
use super::{Pool, PoolError};
use crate::config::{BenchConfig, PoolConfig};
use crate::service::journal;
use crate::service::state::ServiceState;
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::sync::{Worker, lock};

const PAUSE: Duration = millis(200);
const RETRY_INTERVAL: Duration = millis(1000);
const IDLE_PATIENCE: Duration = millis(1000);
/// For the routes that a bench's own runs make and need. Those of a pool's job are shared at once.
const SYNC_INTERVAL: Duration = Duration::from_secs(30);
/// The jobs of one run come together, but for those that are offered again.
const MAX_UNPACKED_RUNS: usize = 3;
/// A device can be faulty and still open, such as a grabber that drops frames.
const MAX_FAULTS_IN_A_ROW: u32 = 3;
const FIRST_REST: Duration = Duration::from_secs(60);
const MAX_REST: Duration = Duration::from_secs(1800);

struct Member {
    vitals: Arc<Vitals>,
    stop: StopFlag,
    /// By run, newest first.
    unpacked: VecDeque<(String, Result<Plans, String>)>,
    faults_in_a_row: u32,
}

/// The thread is there even without a `[pool]`, which a reload may add.
pub fn spawn(service: &Arc<ServiceState>) -> std::io::Result<Worker> {
    let vitals = Vitals::new(service);
    Worker::spawn("pool", move |stop| {
        let _ = std::fs::remove_dir_all(Plans::folder(&vitals.service.config()));
        let mut member = Member { vitals, stop, unpacked: VecDeque::new(), faults_in_a_row: 0 };
        let mut next_try = Timestamp::default();
        while !member.stop.is_raised() {
            let config = member.vitals.service.config();
            match &config.pool {
                Some(_) if Timestamp::now() < next_try => sleep_until(Timestamp::now() + PAUSE),
                Some(settings) => {
                    let outcome = member.serve(&config, settings);
                    next_try = Timestamp::now() + RETRY_INTERVAL * u32::from(outcome.is_err());
                    member.publish(Vec::new(), outcome.err());
                }
                None => {
                    member.publish(Vec::new(), None);
                    sleep_until(Timestamp::now() + PAUSE);
                }
            }
        }
    })
}

impl Member {
    /// Tells the rest of the service, and the journal of each change.
    fn publish(&self, pools: Vec<Arc<Pool>>, problem: Option<PoolError>) {
        let problem = problem.map(|error| error.to_string());
        let mut queue_state = lock(&self.vitals.service.queue_state);
        let _closed_outside_the_lock = std::mem::replace(&mut queue_state.pool.pools, pools);
        let before = std::mem::replace(&mut queue_state.pool.problem, problem.clone());
        drop(queue_state);
        problem.filter(|problem| before.as_ref() != Some(problem)).inspect(|problem| journal::pool_left(problem));
    }

    /// Until the service stops, the bench file changes or the connection breaks.
    fn serve(&mut self, config: &Arc<BenchConfig>, settings: &PoolConfig) -> Result<(), PoolError> {
        let connection = Connection::open(&Access::of_bench(settings, &config.secrets)?)?;
        let open = |name| Pool::open(&connection, name).map(Arc::new);
        let pools = settings.names.iter().map(open).collect::<Result<Vec<_>, _>>()?;
        self.vitals.announce(&pools)?;
        let threads = (self.vitals.watch_for_freezes()?, self.vitals.keep_announcing(pools.clone())?);
        self.publish(pools.clone(), None);
        let outcome = self.take_jobs(config, &pools);
        self.vitals.service.pass_turn();
        drop(threads);
        outcome?;
        pools.iter().try_for_each(|pool| pool.benches.delete(&self.vitals.member))
    }

    fn take_jobs(&mut self, config: &Arc<BenchConfig>, pools: &[Arc<Pool>]) -> Result<(), PoolError> {
        let service = Arc::clone(&self.vitals.service);
        let mut members: VecDeque<_> = pools.iter().map(|pool| (&**pool, SharedRoutes::new(config))).collect();
        let mut next_sync = Timestamp::default();
        let (closing, mut was_well) = (lock(&service.queue_state).pool.closing.clone(), None);
        self.unpacked.clear();
        while !self.stop.is_raised() && !closing.is_raised() && Arc::ptr_eq(config, &service.config()) {
            let problem = self.vitals.problem();
            if problem.as_deref() != Some(STARTING) && was_well.replace(problem.is_none()) != Some(problem.is_none()) {
                problem.as_deref().map_or_else(journal::pool_joined, journal::pool_left);
                self.vitals.announce(pools)?;
            }
            if problem.is_some() {
                service.pass_turn();
                sleep_until(Timestamp::now() + PAUSE);
            } else if !service.ask_for_turn(PAUSE) {
                continue;
            } else if next_sync <= Timestamp::now() {
                members.iter_mut().try_for_each(|(pool, routes)| routes.pull(pool).and_then(|()| routes.push(pool)))?;
                next_sync = Timestamp::now() + SYNC_INTERVAL;
            } else if let Some(offer) = self.next_offer(&mut members)?
                && let Some((pool, routes)) = members.back_mut()
            {
                self.attempt(pool, routes, offer, config)?;
            }
        }
        Ok(())
    }

    /// The pools take turns too. The one that the job is from is then the last of them.
    fn next_offer(&self, pools: &mut VecDeque<(&Pool, SharedRoutes)>) -> Result<Option<Offer>, PoolError> {
        let mut ask_next = |patience| {
            pools.rotate_left(1);
            pools.back().map_or(Ok(None), |(pool, _)| pool.queue.next(patience))
        };
        for _ in 0..self.vitals.service.config().pool.as_ref().map_or(0, |pool| pool.names.len()) {
            if let Some(offer) = ask_next(None)? {
                return Ok(Some(offer));
            }
        }
        self.vitals.service.pass_turn();
        ask_next(Some(IDLE_PATIENCE))
    }

    fn attempt(
        &mut self,
        pool: &Pool,
        routes: &mut SharedRoutes,
        offer: Offer,
        config: &BenchConfig,
    ) -> Result<(), PoolError> {
        let run = offer.job.run.clone();
        let Some(attempt) = Attempt::begin(pool, &self.vitals, offer)? else { return Ok(()) };
        if !self.unpacked.iter().any(|(known, _)| *known == run) {
            self.unpacked.truncate(MAX_UNPACKED_RUNS - 1);
            self.unpacked.push_front((run.clone(), Plans::fetch(pool, &run, config)?));
        }
        let Some((_, plans)) = self.unpacked.iter().find(|(known, _)| *known == run) else { return Ok(()) };
        match attempt.carry_out(plans, routes, config)? {
            Aftermath::NotRun => {}
            Aftermath::Well => self.faults_in_a_row = 0,
            Aftermath::Faulty(why) => self.count_fault(&why),
        }
        Ok(())
    }

    /// After a rest the bench gets one test, and a longer rest if that goes the same way.
    fn count_fault(&mut self, why: &str) {
        self.faults_in_a_row += 1;
        if let Some(rests) = self.faults_in_a_row.checked_sub(MAX_FAULTS_IN_A_ROW) {
            let why = format!("its last {} tests ended in an error of the bench: {why}", self.faults_in_a_row);
            *lock(&self.vitals.resting) =
                Some((Timestamp::now() + MAX_REST.min(FIRST_REST * (1 << rests.min(8))), why));
        }
    }
}
