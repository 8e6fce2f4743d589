//! One bench's attempt at one job, from the queue's offer to the outcome.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use super::claim::{Claim, Standing, shortened};
use super::evidence::Evidence;
use super::plans::{Objection, Plans};
use super::presence::Vitals;
use super::queue::Offer;
use super::records::{Holder, RunHeader};
use super::routes::SharedRoutes;
use super::share::{Finished, Task, Update};
use super::{Pool, PoolError, planning, random_id};
use crate::config::{BenchConfig, CacheMode, RunOptions};
use crate::plan::Test;
use crate::step::{ReasonCode, StepError};
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::sync::lock;

const PAUSE: Duration = millis(200);
const CHECK_INTERVAL: Duration = millis(1000);
/// Before a job that is another bench's is offered again.
const OFFER_DELAY: Duration = millis(1000);
/// How long a bench keeps a result for a server that is away.
const MAX_DELIVERY_TIME: Duration = Duration::from_secs(600);
/// A server that answers and refuses the evidence so often has no room for it.
const MAX_UPLOAD_TRIES: u32 = 3;

/// What a job has shown of the bench.
pub enum Aftermath {
    NotRun,
    Well,
    Faulty(String),
}

pub struct Attempt<'a> {
    pool: &'a Pool,
    vitals: &'a Vitals,
    offer: Offer,
    header: RunHeader,
    claim: Claim<'a>,
    closing: StopFlag,
    /// The bench's count when the job came.
    freezes: u64,
}

impl<'a> Attempt<'a> {
    /// `None` for the job of a run that is over.
    pub fn begin(pool: &'a Pool, vitals: &'a Vitals, offer: Offer) -> Result<Option<Self>, PoolError> {
        let header = match pool.header(&offer.job.run) {
            Ok(header) if header.closed.is_none() => header,
            Ok(_) | Err(PoolError::UnknownRun(_)) => {
                offer.finish();
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        let me =
            Holder { bench: vitals.service.config().name.clone(), member: vitals.member.clone(), ticket: random_id() };
        *lock(&vitals.holding) = Some((offer.clone(), me.ticket.clone()));
        let (claim, closing) =
            (Claim { pool, key: offer.job.key(), me }, lock(&vitals.service.queue_state).pool.closing.clone());
        Ok(Some(Self { pool, vitals, offer, header, claim, closing, freezes: vitals.freezes() }))
    }

    pub fn carry_out(
        mut self,
        plans: &Result<Plans, String>,
        routes: &mut SharedRoutes,
        config: &BenchConfig,
    ) -> Result<Aftermath, PoolError> {
        let plans = plans.as_ref().map_err(|why| Objection::Rejected(why.clone()));
        let (options, tests) =
            match plans.and_then(|plans| Ok((plans.options, plans.job(self.offer.job.index, config)?))) {
                Ok(job) => job,
                Err(Objection::Rejected(why)) => return Ok(self.leave(self.claim.reject(&why)?)),
                Err(Objection::Declined(why)) => return Ok(self.leave(self.claim.decline(&why, self.header.wait.0)?)),
            };
        let is_shared = options.cache != CacheMode::Off && planning::uses_routes(&tests);
        let (mut claims, mut has_passed) = (Vec::new(), None);
        let mut work = || {
            if is_shared && !self.await_routes(&tests, options, routes, &mut claims)? {
                return Ok(self.hand_back());
            }
            let finished = match self.run(&tests, options)? {
                Ok(finished) => finished,
                Err(aftermath) => return Ok(aftermath),
            };
            has_passed = Some(finished.reasons(false).next().is_none());
            if is_shared {
                // What cannot be sent now is sent with the next job's.
                let _ = self.persist(|| routes.push(self.pool));
            }
            self.deliver(finished, options, config)
        };
        let aftermath = work();
        claims.iter().try_for_each(|key| planning::release(self.pool, key, &self.claim.me, has_passed))?;
        aftermath
    }

    fn leave(&self, standing: Standing) -> Aftermath {
        *lock(&self.vitals.holding) = None;
        if standing == Standing::Settled {
            self.offer.finish()
        } else {
            self.offer.hand_back(Some(OFFER_DELAY))
        }
        Aftermath::NotRun
    }

    /// For another bench to take at once.
    fn hand_back(&self) -> Aftermath {
        *lock(&self.vitals.holding) = None;
        self.offer.hand_back(None);
        Aftermath::NotRun
    }

    /// Tries again while the server is away.
    fn persist<T>(&self, mut call: impl FnMut() -> Result<T, PoolError>) -> Result<T, PoolError> {
        let began = Timestamp::now();
        loop {
            match call() {
                Err(error)
                    if error.is_transient() && began.elapsed() < MAX_DELIVERY_TIME && !self.closing.is_raised() =>
                {
                    sleep_until(Timestamp::now() + PAUSE)
                }
                outcome => return outcome,
            }
        }
    }

    fn is_closed(&self) -> Result<bool, PoolError> {
        Ok(self.pool.header(&self.offer.job.run)?.closed.is_some())
    }

    /// Gets the routes that the tests need, or the right to plan them. Returns false if the bench cannot wait for that.
    fn await_routes(
        &self,
        tests: &[Test],
        options: RunOptions,
        routes: &mut SharedRoutes,
        claims: &mut Vec<String>,
    ) -> Result<bool, PoolError> {
        routes.pull(self.pool)?;
        let wanted = planning::unplanned(&self.offer.job.run, tests, routes);
        for key in wanted.iter().filter(|_| options.cache == CacheMode::Auto) {
            while !planning::claim(self.pool, key, &self.claim.me)? {
                if self.closing.is_raised() || !self.vitals.service.ask_for_turn(Duration::ZERO) || self.is_closed()? {
                    return Ok(false);
                }
                sleep_until(Timestamp::now() + PAUSE);
            }
            claims.push(key.clone());
        }
        if !wanted.is_empty() {
            routes.pull(self.pool)?;
        }
        Ok(true)
    }

    /// The inner error is for a job that has come to nothing here, and has been dealt with.
    fn run(&mut self, tests: &[Test], options: RunOptions) -> Result<Result<Finished, Aftermath>, PoolError> {
        self.freezes = self.vitals.freezes();
        match self.persist(|| self.claim.take())? {
            Standing::Mine => {}
            other => return Ok(Err(self.leave(other))),
        }
        let ((updates, received), stop) = (channel(), StopFlag::default());
        let (pool, run, title) = (self.pool.name.clone(), self.offer.job.run.clone(), self.header.title.clone());
        let first = tests.first().map_or("", |test| &test.id);
        let activity = format!("running {first} for the pool {pool}");
        let task = Task { pool, run, title, tests: tests.to_vec(), options, stop: stop.clone(), updates };
        // Asked after the claim, so that whoever closes the run knows of every test that begins.
        if self.persist(|| self.is_closed())? || self.closing.is_raised() || !self.vitals.service.offer(task) {
            self.persist(|| self.claim.release())?;
            return Ok(Err(self.hand_back()));
        }
        lock(&self.vitals.service.queue_state).pool.activity = Some(activity);
        let outcome = self.watch(&received, &stop);
        lock(&self.vitals.service.queue_state).pool.activity = None;
        let (how, aftermath) = match outcome {
            _ if self.vitals.freezes() != self.freezes => ("was frozen during this test".into(), Aftermath::NotRun),
            // A test that has come to its end all the same keeps its verdict.
            Ok(finished) if !self.closing.is_raised() || !stop.is_raised() => return Ok(Ok(finished)),
            Ok(_) => ("was stopped during this test".into(), Aftermath::NotRun),
            Err(why) => (format!("could not run this test: {}", shortened(&why)), Aftermath::Faulty(why)),
        };
        self.persist(|| self.claim.give_up(&how))?;
        self.hand_back();
        Ok(Err(aftermath))
    }

    /// Until the runner is done. It stops the job once its run is cancelled or its result could no longer count.
    fn watch(&self, updates: &Receiver<Update>, stop: &StopFlag) -> Result<Finished, String> {
        let (mut unsent, mut checked) = (Vec::<(usize, StepError)>::new(), Timestamp::now());
        loop {
            match updates.recv_timeout(PAUSE) {
                Ok(Update::Ended(outcome)) => {
                    // The outcome may still be set aside, and these must outlast that.
                    let _ = (!unsent.is_empty()).then(|| self.persist(|| self.claim.note_failures(&unsent)));
                    return outcome;
                }
                Ok(Update::Failed(place, failure)) if self.vitals.freezes() == self.freezes => {
                    unsent.push((place, failure))
                }
                Ok(Update::Failed(..)) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err("benchpilot panicked; see its journal".into()),
            }
            if !unsent.is_empty() && self.claim.note_failures(&unsent).is_ok() {
                unsent.clear();
            }
            let mut is_over = self.closing.is_raised() || self.vitals.freezes() != self.freezes;
            if checked.elapsed() > CHECK_INTERVAL && !stop.is_raised() {
                // A test goes on while the server is away.
                is_over |= self.is_closed().unwrap_or(false) || !self.claim.is_mine().unwrap_or(true);
                checked = Timestamp::now();
            }
            if is_over {
                stop.raise();
            }
        }
    }

    fn deliver(&self, finished: Finished, options: RunOptions, config: &BenchConfig) -> Result<Aftermath, PoolError> {
        let is_own = |reason: &&StepError| {
            matches!(reason.code, ReasonCode::DeviceLost | ReasonCode::FramesDropped | ReasonCode::Storage)
        };
        let own_error = || finished.reasons(true).find(is_own).map(ToString::to_string);
        let fault = finished.has_error().then(|| self.vitals.service.fault().or_else(own_error)).flatten();
        // A picture that goes may be the device's own crash, which a pass on another bench would hide.
        let may_be_device = finished.reasons(true).any(|reason| reason.code == ReasonCode::NoSignal);
        let is_suspect = fault.is_some() && !may_be_device && !options.strict;
        let evidence =
            Evidence::gather(finished.records, &finished.folder, finished.trace, config.catalog.interfaces());
        let (name, mut tries) = (format!("{}.{}", self.claim.key, self.claim.me.ticket), 0);
        let ending = self.persist(|| match evidence.send(self.pool, &name) {
            Err(error @ PoolError::Server { .. }) => {
                tries += 1;
                if tries < MAX_UPLOAD_TRIES { Err(error) } else { Ok(evidence.verdicts_alone(&error.to_string())) }
            }
            outcome => outcome,
        })?;
        // The queue would also take the answer of a bench that has lost the job, and drop it.
        if self.persist(|| self.claim.commit(&ending, is_suspect))? {
            self.leave(Standing::Settled);
        } else {
            self.hand_back();
        }
        Ok(fault.map_or(Aftermath::Well, Aftermath::Faulty))
    }
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        *lock(&self.vitals.holding) = None;
    }
}
