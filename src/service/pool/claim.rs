//! The changes that a bench makes to a job's state. Each holds only if nobody has changed that state meanwhile.

use std::time::Duration;

use super::records::{Attempt, Declined, Ending, Holder, JobState};
use super::table::Stored;
use super::{Pool, PoolError};
use crate::step::{ReasonCode, StepError};

const MAX_REASONS: usize = 3;
const MAX_MESSAGE_CHARACTERS: usize = 400;

/// What is to become of the queue's message.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Mine,
    /// It has its outcome.
    Settled,
    /// Another bench has it, or should.
    Later,
}

pub struct Claim<'a> {
    pub pool: &'a Pool,
    pub key: String,
    pub me: Holder,
}

pub fn shortened(text: &str) -> String {
    text.chars().take(MAX_MESSAGE_CHARACTERS).collect()
}

impl Claim<'_> {
    /// Lets `decide` change a job that has no outcome and no live holder. It returns the standing, and whether it has
    /// changed anything.
    fn if_free(
        &self,
        mut decide: impl FnMut(&mut JobState) -> Result<(Standing, bool), PoolError>,
    ) -> Result<Standing, PoolError> {
        let mut standing = Standing::Later;
        self.pool.jobs.swap(&self.key, |stored| {
            let (mut state, at_ms) = stored.map(|Stored { value, at_ms, .. }| (value, at_ms)).unwrap_or_default();
            let holder = state.holder.clone();
            standing = match &holder {
                _ if state.outcome.is_some() => Standing::Settled,
                // The answer to an earlier try was lost.
                Some(holder) if *holder == self.me => Standing::Mine,
                Some(holder) if holder.member != self.me.member && !self.pool.is_lost(holder, at_ms)? => {
                    Standing::Later
                }
                _ => {
                    holder.iter().for_each(|holder| state.set_aside(holder.lost("went silent during this test")));
                    let (standing_now, is_changed) =
                        if state.outcome.is_some() { (Standing::Settled, true) } else { decide(&mut state)? };
                    standing = standing_now;
                    return Ok((is_changed || holder.is_some()).then_some(state));
                }
            };
            Ok(None)
        })?;
        Ok(standing)
    }

    /// A job that has come to nothing on this bench is left to another, if there is one.
    pub fn take(&self) -> Result<Standing, PoolError> {
        self.if_free(|state| {
            let was_last_here = state.earlier.last().is_some_and(|last| last.bench.as_ref() == Some(&self.me.bench));
            if was_last_here && self.others(state)?.iter().any(|(bench, is_well)| *is_well && *bench != self.me.bench) {
                return Ok((Standing::Later, false));
            }
            state.holder = Some(self.me.clone());
            Ok((Standing::Mine, true))
        })
    }

    /// The other live benches that have not declined the job, and whether each is well.
    fn others(&self, state: &JobState) -> Result<Vec<(String, bool)>, PoolError> {
        let has_declined =
            |member: &String| state.declined.as_ref().is_some_and(|declined| declined.by.contains(member));
        let mut benches = self.pool.live_benches()?;
        benches.retain(|bench| bench.key != self.me.member && !has_declined(&bench.key));
        Ok(benches.into_iter().map(|bench| (bench.value.bench, bench.value.problem.is_none())).collect())
    }

    pub fn reject(&self, why: &str) -> Result<Standing, PoolError> {
        self.if_free(|state| Ok(settle(state, Ending::Rejected(shortened(why)))))
    }

    /// The job is an error once it has waited for `wait`, and each bench that is well has declined it.
    pub fn decline(&self, why: &str, wait: Duration) -> Result<Standing, PoolError> {
        let now_ms = self.pool.now_ms()?;
        self.if_free(|state| {
            let why = shortened(&format!("the bench {} cannot take a test: {why}", self.me.bench));
            let declined = state.declined.get_or_insert(Declined { since_ms: now_ms, ..Declined::default() });
            let is_new = !declined.by.contains(&self.me.member);
            declined.by.extend(is_new.then(|| self.me.member.clone()));
            declined.reasons.extend((is_new && declined.reasons.len() < MAX_REASONS).then_some(why));
            let waited = Duration::from_millis(now_ms.saturating_sub(declined.since_ms));
            let wait_text = crate::report::duration(wait.as_millis() as u64);
            let reason = ReasonCode::NoBench
                .because(format!("no bench has taken it in {wait_text}; {}", declined.reasons.join("; ")));
            if waited > wait && !self.others(state)?.iter().any(|(_, is_well)| *is_well) {
                return Ok(settle(state, Ending::NotRun(reason)));
            }
            Ok((Standing::Later, is_new))
        })
    }

    /// This is the fence: a bench that has lost the job changes nothing. Returns whether it still had it.
    fn if_mine(&self, mut change: impl FnMut(&mut JobState)) -> Result<bool, PoolError> {
        self.pool.jobs.swap(&self.key, |stored| {
            let mut state = stored.map(|stored| stored.value).filter(|state| state.holder.as_ref() == Some(&self.me));
            state.iter_mut().for_each(&mut change);
            Ok(state)
        })
    }

    pub fn is_mine(&self) -> Result<bool, PoolError> {
        Ok(self.pool.jobs.get(&self.key)?.is_some_and(|stored| stored.value.holder.as_ref() == Some(&self.me)))
    }

    /// For a job that has not begun, which costs it no attempt.
    pub fn release(&self) -> Result<bool, PoolError> {
        self.if_mine(|state| state.holder = None)
    }

    pub fn note_failures(&self, failures: &[(usize, StepError)]) -> Result<bool, PoolError> {
        self.if_mine(|state| {
            state
                .failures
                .extend(failures.iter().map(|(place, error)| (*place, error.code.because(shortened(&error.message)))))
        })
    }

    pub fn give_up(&self, how: &str) -> Result<bool, PoolError> {
        self.if_mine(|state| state.set_aside(self.me.lost(how)))
    }

    /// With `is_suspect`, the errors may be this bench's own, and the job gets one attempt on another. Returns whether
    /// the job now has its outcome from this bench.
    pub fn commit(&self, ending: &Ending, is_suspect: bool) -> Result<bool, PoolError> {
        let mut is_settled = false;
        let was_mine = self.if_mine(|state| {
            // A test that brings down the devices of two benches is not given a third.
            let is_first = state.earlier.iter().all(|attempt| matches!(attempt.ending, Ending::NotRun(_)));
            if is_suspect && is_first {
                state.set_aside(ending.clone());
            } else {
                state.outcome = Some(state.take_attempt(ending.clone()));
            }
            is_settled = state.outcome.is_some();
        })?;
        Ok(was_mine && is_settled)
    }
}

fn settle(state: &mut JobState, ending: Ending) -> (Standing, bool) {
    state.outcome = Some(Attempt { bench: None, ending, failures: Default::default() });
    (Standing::Settled, true)
}
