//! The client's side of a run: it waits for each job's outcome, and sees that each gets one.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::Duration;

use super::collector::Collector;
use super::records::{Attempt, Ending, JobId, JobState, Order, Presence, RunHeader, unpack};
use super::table::Stored;
use super::{Pool, PoolError};
use crate::report::{self, Summary};
use crate::run::{Event, Record};
use crate::step::{ReasonCode, StepError};
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};

const POLL_INTERVAL: Duration = millis(40);
const REVIEW_INTERVAL: Duration = millis(1000);
/// After so long without news, the client makes sure that the server has lost no job.
const MAX_QUIET: Duration = Duration::from_secs(15);
/// A server that restarts is back sooner.
const MIN_RECONNECT_TIME: Duration = Duration::from_secs(120);

pub struct Follower<'a> {
    pool: &'a Pool,
    run: String,
    header: RunHeader,
    order: Order,
    collector: Collector,
    show: &'a mut dyn FnMut(&Record),
    /// The jobs without an outcome, each with its last state and the time of that.
    open: BTreeMap<usize, (JobState, u64)>,
    rejections: Vec<String>,
    told: HashSet<String>,
    cursor: u64,
    /// Of the last outcome, by the server's clock.
    ended_ms: u64,
    last_news: Timestamp,
    last_served: Timestamp,
    last_review: Timestamp,
    last_search: Timestamp,
}

impl<'a> Follower<'a> {
    /// `show` gets each test's records as they come.
    pub fn new(pool: &'a Pool, run: &str, folder: &Path, show: &'a mut dyn FnMut(&Record)) -> Result<Self, PoolError> {
        let (header, now) = (pool.header(run)?, Timestamp::now());
        let order = Order { files: Default::default(), ..unpack("the run's plans", &pool.object(run)?)? };
        Ok(Self {
            pool,
            run: run.into(),
            collector: Collector::new(folder),
            show,
            open: (0..order.jobs.len()).map(|index| (index, Default::default())).collect(),
            rejections: Vec::new(),
            told: HashSet::new(),
            cursor: 0,
            ended_ms: header.queued_ms,
            last_news: now,
            last_served: now,
            last_review: Timestamp::default(),
            last_search: now,
            header,
            order,
        })
    }

    /// Until the run's end, and then writes its reports. `None` if it was told to `leave` first.
    pub fn follow(mut self, cancel: &StopFlag, leave: &StopFlag) -> Result<Option<Summary>, PoolError> {
        let first = self.first_event();
        (self.show)(&Record { ms: 0, event: first.clone() });
        let mut last_contact = Timestamp::now();
        while !self.open.is_empty() {
            match self.turn(cancel) {
                _ if leave.is_raised() => return Ok(None),
                Ok(()) => last_contact = Timestamp::now(),
                Err(error) if !error.is_transient() => return Err(error),
                Err(error)
                    if cancel.is_raised() || last_contact.elapsed() > self.header.wait.0.max(MIN_RECONNECT_TIME) =>
                {
                    let why = format!("{error}; once it is back, `benchpilot pool fetch` gets the run {}", self.run);
                    self.give_up(&ReasonCode::NoBench.because(why))?;
                }
                Err(error) => {
                    self.tell(format!("{error}; trying again"));
                    self.last_served = Timestamp::now();
                }
            }
            sleep_until(Timestamp::now() + POLL_INTERVAL * u32::from(!self.open.is_empty()));
        }
        // The run may have been cancelled while its last tests were running.
        let header = self.pool.header(&self.run).unwrap_or(self.header);
        let ms = self.ended_ms.saturating_sub(header.queued_ms);
        (self.show)(&Record { ms, event: Event::RunEnded { cancelled: header.is_cancelled() } });
        let summary = self.collector.write(first, &header, &self.order.request, ms)?;
        // They only make the next run's order better.
        let _ = self.pool.remember_durations(&summary);
        match self.rejections.first().filter(|_| self.rejections.len() == self.order.jobs.len()) {
            Some(why) => Err(PoolError::Rejected(why.clone())),
            None => Ok(Some(summary)),
        }
    }

    fn first_event(&self) -> Event {
        let request = &self.order.request;
        let name = format!("pool {}", self.pool.name);
        let mut event = Event::run_started(&name, request.options, Vec::new(), request.selection.shard);
        if let Event::RunStarted { tests, started, .. } = &mut event {
            let queued = self.header.queued().with_timezone(&chrono::Local);
            (*tests, *started) = (self.header.tests, queued.to_rfc3339_opts(chrono::SecondsFormat::Secs, false));
        }
        event
    }

    fn turn(&mut self, cancel: &StopFlag) -> Result<(), PoolError> {
        if cancel.is_raised() && self.header.closed.is_none() {
            self.pool.cancel(&self.run)?;
            self.last_review = Timestamp::default();
        }
        let is_review_due = self.last_review.elapsed() > REVIEW_INTERVAL;
        if is_review_due {
            // Before the news, which then hold every claim that was made while the run was open.
            (self.header, self.last_review) = (self.pool.header(&self.run)?, Timestamp::now());
        }
        loop {
            let mut cursor = self.cursor;
            let Some(stored) = self.pool.jobs.next(&format!("{}.*", self.run), &mut cursor)? else { break };
            self.take(stored)?;
            (self.cursor, self.last_news) = (cursor, Timestamp::now());
            // In a large pool the news may never stop.
            if self.header.closed.is_none() && self.last_review.elapsed() > REVIEW_INTERVAL {
                return Ok(());
            }
        }
        match self.header.closed.clone() {
            _ if !is_review_due || self.open.is_empty() => Ok(()),
            Some(reason) => self.wind_up(&reason),
            None if self.last_news.elapsed() < REVIEW_INTERVAL => Ok(()),
            None => self.ensure_served().and_then(|()| self.replace_lost_jobs()),
        }
    }

    fn take(&mut self, Stored { key, value: state, at_ms }: Stored<JobState>) -> Result<(), PoolError> {
        let index = key.rsplit('.').next().and_then(|index| index.parse().ok());
        let Some(index) = index.filter(|index| self.open.contains_key(index)) else { return Ok(()) };
        state.declined.iter().flat_map(|declined| &declined.reasons).for_each(|why| self.tell(why.clone()));
        let Some(outcome) = &state.outcome else {
            self.open.insert(index, (state, at_ms));
            return Ok(());
        };
        self.end_job(index, &state.earlier, outcome)?;
        self.ended_ms = self.ended_ms.max(at_ms);
        Ok(())
    }

    fn end_job(&mut self, index: usize, earlier: &[Attempt], outcome: &Attempt) -> Result<(), PoolError> {
        let attempts: Vec<&Attempt> = earlier.iter().chain([outcome]).collect();
        self.collector.add(self.pool, &self.order.jobs[index], &attempts)?.iter().for_each(&mut *self.show);
        if let Ending::Rejected(why) = &outcome.ending {
            self.rejections.push(why.clone());
        }
        self.open.remove(&index);
        Ok(())
    }

    /// In this client's reports alone.
    fn end_open_jobs(&mut self, reason: &StepError) -> Result<(), PoolError> {
        for (index, (mut state, _)) in self.open.clone() {
            let outcome = state.take_attempt(Ending::NotRun(reason.clone()));
            self.end_job(index, &state.earlier, &outcome)?;
        }
        Ok(())
    }

    /// Ends the run without the server, and so without the evidence that it holds.
    fn give_up(&mut self, reason: &StepError) -> Result<(), PoolError> {
        let earlier = self.open.values_mut().flat_map(|(state, _)| &mut state.earlier);
        for attempt in earlier.filter(|attempt| matches!(attempt.ending, Ending::Stored(_))) {
            attempt.ending = Ending::NotRun(ReasonCode::DeviceLost.because("a device of the bench was faulty"));
        }
        self.end_open_jobs(reason)
    }

    /// Of a closed run, waits for the tests that are still running. No other can begin.
    fn wind_up(&mut self, reason: &StepError) -> Result<(), PoolError> {
        let held = Vec::from_iter(self.open.iter().filter(|(_, (state, _))| state.holder.is_some()).map(|job| *job.0));
        for index in &held {
            self.pool.jobs.swap(&self.key(*index), |stored| {
                let Some(Stored { value: mut state, at_ms, .. }) = stored else { return Ok(None) };
                let Some(holder) = state.holder.clone() else { return Ok(None) };
                state.outcome = Some(state.take_attempt(holder.lost("went silent")));
                Ok(self.pool.is_lost(&holder, at_ms)?.then_some(state))
            })?;
        }
        if held.is_empty() {
            self.ended_ms = self.pool.runs.get(&self.run)?.map_or(0, |header| header.at_ms).max(self.ended_ms);
            self.end_open_jobs(reason)?;
        }
        Ok(())
    }

    /// Closes the run once it has waited too long for a bench that is well. One that is merely busy will come.
    fn ensure_served(&mut self) -> Result<(), PoolError> {
        let (benches, name) = (self.pool.live_benches()?, &self.pool.name);
        if benches.iter().any(|bench| bench.value.problem.is_none() || bench.value.ticket.is_some()) {
            self.last_served = Timestamp::now();
            return Ok(());
        }
        let fault = |bench: &Stored<Presence>| {
            format!("; {} is faulty: {}", bench.value.bench, bench.value.problem.as_deref().unwrap_or_default())
        };
        let faults: String = benches.iter().take(3).map(fault).collect();
        let wait = report::duration(self.header.wait.0.as_millis() as u64);
        if self.last_served.max(self.last_news).elapsed() > self.header.wait.0 {
            let why = format!("no bench has served the pool {name} for {wait}{faults}");
            return self.pool.close(&self.run, &ReasonCode::NoBench.because(why)).map(drop);
        }
        self.tell(format!("no bench serves the pool {name}{faults}; the tests wait for {wait}"));
        Ok(())
    }

    /// A server may lose its last writes in a power cut, and a client may die while it queues a run.
    fn replace_lost_jobs(&mut self) -> Result<(), PoolError> {
        if self.last_news.max(self.last_search).elapsed() < MAX_QUIET {
            return Ok(());
        }
        self.last_search = Timestamp::now();
        let queued = self.pool.queue.counts()?.get(&self.run).copied().unwrap_or(0);
        if queued > 0 && !self.pool.queue.is_handed_out()? {
            return Ok(());
        }
        let mut unheld = Vec::new();
        for index in Vec::from_iter(self.open.keys().copied()) {
            // After a loss the server numbers its writes anew, so the cursor may have passed over some.
            self.pool.jobs.get(&self.key(index))?.map(|stored| self.take(stored)).transpose()?;
            match self.open.get(&index) {
                Some((JobState { holder: Some(holder), .. }, at_ms)) if !self.pool.is_lost(holder, *at_ms)? => {}
                Some(_) => unheld.push(index),
                None => {}
            }
        }
        if queued < self.open.len() { self.pool.queue.add(&self.run, &unheld, "again") } else { Ok(()) }
    }

    fn key(&self, index: usize) -> String {
        JobId { run: self.run.clone(), index }.key()
    }

    /// Each thing once.
    fn tell(&mut self, text: String) {
        if self.told.len() < 100 && self.told.insert(text.clone()) {
            (self.show)(&Record { ms: 0, event: Event::Notice { text } });
        }
    }
}
