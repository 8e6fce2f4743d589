//! A bench's signs of life, and its own knowledge of whether it has stood still.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::queue::Offer;
use super::records::Presence;
use super::{Pool, PoolError, random_id};
use crate::config::PoolConfig;
use crate::service::state::ServiceState;
use crate::step::PlanDuration;
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::sync::{Worker, lock};

const TICK: Duration = millis(100);
const KEEP_INTERVAL: Duration = millis(1000);
/// So many signs of life go out in the time after which the bench counts as lost.
const SIGNS_PER_PATIENCE: u32 = 6;

/// What a bench's threads for the pool share.
pub struct Vitals {
    pub member: String,
    pub service: Arc<ServiceState>,
    /// The job that the bench has, with its ticket.
    pub holding: Mutex<Option<(Offer, String)>>,
    /// Until when the bench takes no test although its devices seem well, and why.
    pub resting: Mutex<Option<(Timestamp, String)>>,
    /// When the process was last seen to run, and how often it has stood still.
    pulse: Mutex<(Timestamp, u64)>,
}

impl Vitals {
    pub fn new(service: &Arc<ServiceState>) -> Arc<Self> {
        let (service, pulse) = (Arc::clone(service), Mutex::new((Timestamp::now(), 0)));
        Arc::new(Self { member: random_id(), service, holding: Mutex::default(), resting: Mutex::default(), pulse })
    }

    fn lost_after(&self) -> PlanDuration {
        self.service.config().pool.as_ref().map_or_else(PoolConfig::default_lost_after, |pool| pool.lost_after)
    }

    /// How often the process has been frozen. What a test finds across a freeze says nothing of the device.
    pub fn freezes(&self) -> u64 {
        let limit = self.lost_after().0 / 2;
        let (last, count) = &mut *lock(&self.pulse);
        *count += u64::from(std::mem::replace(last, Timestamp::now()).elapsed() > limit);
        *count
    }

    /// On a thread that waits for nothing else.
    pub fn watch_for_freezes(self: &Arc<Self>) -> std::io::Result<Worker> {
        let vitals = Arc::clone(self);
        Worker::spawn("pool pulse", move |stop| {
            while !stop.is_raised() {
                vitals.freezes();
                sleep_until(Timestamp::now() + TICK);
            }
        })
    }

    pub fn problem(&self) -> Option<String> {
        let resting = lock(&self.resting).clone().filter(|(until, _)| Timestamp::now() < *until);
        self.service.fault().or(resting.map(|(_, why)| why))
    }

    fn presence(&self) -> Presence {
        let (config, problem) = (self.service.config(), self.problem());
        let ticket = lock(&self.holding).as_ref().map(|(_, ticket)| ticket.clone());
        let (bench, variant, activity) = (config.name.clone(), config.variant.clone(), self.service.activity());
        Presence { bench, variant, lost_after: self.lost_after(), problem, activity, ticket }
    }

    pub fn announce(&self, pools: &[Arc<Pool>]) -> Result<(), PoolError> {
        let presence = self.presence();
        pools.iter().try_for_each(|pool| pool.benches.put(&self.member, &presence).map(drop))
    }

    /// A hung runner stops the signs of life, so that its test goes to another bench.
    pub fn keep_announcing(self: &Arc<Self>, pools: Vec<Arc<Pool>>) -> std::io::Result<Worker> {
        let vitals = Arc::clone(self);
        Worker::spawn("pool presence", move |stop| {
            let (mut announced, mut kept, mut last_state) = (Timestamp::now(), Timestamp::now(), (false, false));
            while !stop.is_raised() {
                sleep_until(Timestamp::now() + TICK);
                if !vitals.service.is_alive() || kept.elapsed() < KEEP_INTERVAL.min(vitals.lost_after().0 / 12) {
                    continue;
                }
                let holding = lock(&vitals.holding).clone();
                holding.iter().for_each(|(offer, _)| offer.keep());
                kept = Timestamp::now();
                let state = (vitals.problem().is_some(), vitals.service.activity().is_some());
                let is_due = state != last_state || announced.elapsed() > vitals.lost_after().0 / SIGNS_PER_PATIENCE;
                if is_due && vitals.announce(&pools).is_ok() {
                    (announced, last_state) = (Timestamp::now(), state);
                }
            }
        })
    }
}
