//! A bus of tags as a [`SignalBus`]: a group is one tag. A protocol adds only a driver that moves the values.

mod driver;
mod log;
mod outbox;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use driver::Driver;
pub use driver::{Disconnect, SharedBus, State};
pub use log::{TagLog, Value};
pub use outbox::{Outbox, Write};

use super::{Author, DELIVERY_TIMEOUT, Direction, Latest, Reading, SignalBus, SignalKey};
use crate::config::{Access, Bus, FieldBus};
use crate::device::{DeviceError, Outages};
use crate::step::{BusFault, PlanDuration};
use crate::util::clock::{Timestamp, millis, sleep_until};

/// A panel that has lost its PLC tries again only every few seconds.
const RECONNECTION_TIME: Duration = millis(10_000);

pub struct TagBus {
    bus: Arc<Bus>,
    shared: Arc<SharedBus>,
    /// What a server holds at the start of a test.
    initial: Vec<i128>,
    opened: Timestamp,
    _driver: Driver,
}

impl TagBus {
    /// `peer` is what error messages call the other end. Only a server has `initial` values.
    pub fn start(
        bus: &Arc<Bus>,
        config: &Arc<FieldBus>,
        peer: &str,
        initial: Vec<i128>,
        connection: impl AsyncFnMut(&Arc<SharedBus>) -> Result<Infallible, Disconnect> + Send + 'static,
    ) -> Result<Self, DeviceError> {
        let shared = Arc::new(SharedBus::new(format!("the bus `{}` ({peer})", bus.name), Arc::clone(config)));
        initial.iter().enumerate().for_each(|(tag, raw)| shared.lock().log.assume(tag, Ok(*raw)));
        Ok(Self {
            bus: Arc::clone(bus),
            _driver: Driver::start(&shared, connection)?,
            shared,
            initial,
            opened: Timestamp::now(),
        })
    }

    fn timeout(&self) -> Duration {
        self.shared.config.timeout
    }

    fn lost(&self, problem: impl ToString) -> DeviceError {
        DeviceError::lost(&self.shared.name, problem)
    }

    fn has_client(&self, state: &State) -> bool {
        state.clients > 0 || self.has_heard_lately(state)
    }

    fn has_heard_lately(&self, state: &State) -> bool {
        state.log.heard().is_some_and(|heard| heard.elapsed() < self.timeout())
    }

    /// Returns the tags that a client shows and must read again, if any had changed.
    fn reset_server(&self, state: &mut State) -> Option<Vec<usize>> {
        let (had_fault, now) = (state.fault.take().is_some(), Timestamp::now());
        let mut changed = Vec::new();
        for (tag, raw) in self.initial.iter().copied().enumerate() {
            let last = state.log.reading(tag, now);
            if last.as_ref().is_none_or(|last| last.value != Ok(raw)) {
                state.outbox.queue(tag, raw);
                changed.push(tag);
            }
            if last.is_none_or(|last| last.author == Author::Bench || last.value != Ok(raw)) {
                state.log.assume(tag, Ok(raw));
            }
        }
        let has_changed = had_fault || !changed.is_empty();
        changed.retain(|tag| state.last_read(*tag).is_some_and(|read| had_fault || read.elapsed() < self.timeout()));
        has_changed.then_some(changed)
    }

    /// Returns the tags that are being written back, if any had changed.
    fn reset_client(state: &mut State) -> Option<Vec<usize>> {
        let mut changed = Vec::from_iter(std::mem::take(&mut state.changed));
        // The last first, since a register and its bits may each have a tag.
        changed.sort_by_key(|(_, (order, _))| Reverse(*order));
        for &(tag, (_, raw)) in &changed {
            match raw {
                Some(raw) => state.outbox.queue(tag, raw),
                None => state.outbox.withdraw(tag),
            }
        }
        let restored: Vec<usize> = changed.into_iter().filter_map(|(tag, (_, raw))| raw.and(Some(tag))).collect();
        (!restored.is_empty()).then_some(restored)
    }
}

impl SignalBus for TagBus {
    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let _nothing_is_half_recorded = self.shared.lock();
        Ok(Timestamp::now())
    }

    fn outages(&self) -> &Outages {
        &self.shared.outages
    }

    fn access(&self) -> Access {
        self.shared.config.access
    }

    fn is_heard_since(&self, instant: Timestamp) -> Result<bool, DeviceError> {
        if self.shared.lock().log.heard() >= Some(instant) {
            return Ok(true);
        }
        self.shared.wake.notify_one();
        match self.outages().current() {
            Some(outage) => Err(outage.cause),
            // A driver of ours times its own requests.
            None if self.access() != Access::Served || instant.elapsed() < self.timeout() => Ok(false),
            None => Err(self.lost(format!("no client has asked for anything in {}", PlanDuration(self.timeout())))),
        }
    }

    fn value_at(&self, signal: SignalKey, instant: Timestamp) -> Option<Reading> {
        self.shared.lock().log.reading(signal.group, instant)
    }

    fn freshness(&self, signal: SignalKey) -> Option<Duration> {
        match self.access() {
            Access::Served => Some(self.timeout()),
            _ => super::freshness(self.bus.database.messages[signal.group].cycle),
        }
    }

    fn last_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp> {
        self.shared.lock().log.last_update(group, instant)
    }

    fn next_update(&self, group: usize, instant: Timestamp) -> Option<Timestamp> {
        self.shared.lock().log.next_event(group, instant)
    }

    fn is_complete_since(&self, group: usize, instant: Timestamp) -> bool {
        self.shared.lock().log.is_complete_since(group, instant)
    }

    fn uncertainty_at(&self, group: usize, instant: Timestamp) -> Duration {
        self.shared.lock().log.uncertainty(group, instant)
    }

    fn longest_unwatched(&self, span: [Timestamp; 2]) -> Duration {
        self.shared.lock().log.longest_unwatched(span)
    }

    fn trace(&self, signal: SignalKey, direction: Direction, instant: Timestamp) -> Vec<(Timestamp, i128)> {
        let state = self.shared.lock();
        match direction {
            Direction::Sent => state.outbox.trace(signal.group, instant),
            Direction::Received => state.log.trace(signal.group, instant),
        }
    }

    fn latest(&self, group: usize) -> Option<Latest> {
        let state = self.shared.lock();
        let (reading, sent) = (state.log.reading(group, Timestamp::now()), state.outbox.last_sent(group));
        let (at, direction, raw) = match (reading, sent) {
            (Some(reading), _) if self.access() == Access::Served && !matches!(reading.author, Author::Device(_)) => {
                (reading.at, Direction::Sent, reading.value.ok()?)
            }
            (Some(reading), sent) if self.access() == Access::Served || sent.is_none_or(|(at, _)| at < reading.at) => {
                (reading.at, Direction::Received, reading.value.ok()?)
            }
            (_, sent) => sent.map(|(at, raw)| (at, Direction::Sent, raw))?,
        };
        Some(Latest { at: at.max(self.opened), direction, values: vec![(0, raw)] })
    }

    fn write(&self, group: usize, values: &[(usize, i128)]) -> Result<Option<Duration>, DeviceError> {
        if let Some(outage) = self.outages().current() {
            return Err(outage.cause);
        }
        // No poll may have come since the last test put the value back.
        let before = self.written(SignalKey { group, index: 0 });
        let (state, mut wait) = (&mut *self.shared.lock(), self.timeout());
        for &(_, raw) in values {
            match self.access() {
                Access::Served => state.log.hold_own(group, Ok(raw)),
                access => {
                    // What a device has published is not ours to publish again.
                    let back_to =
                        self.shared.config.tags[group].default.or(before.filter(|_| access == Access::Polled));
                    let order = state.changed.len();
                    state.changed.entry(group).or_insert((order, back_to));
                }
            }
            state.outbox.queue(group, raw);
        }
        if self.access() == Access::Served {
            wait =
                if self.has_client(state) { wait } else { wait + RECONNECTION_TIME }.saturating_sub(DELIVERY_TIMEOUT);
        }
        Ok(state.fault.is_none().then_some(wait))
    }

    fn flush(&self) {
        self.shared.wake.notify_one();
    }

    fn delivered_at(&self, signal: SignalKey, _: i128, _: Timestamp) -> Option<Timestamp> {
        self.shared.lock().outbox.outcome(signal.group)?.ok()
    }

    fn refusal(&self, signal: SignalKey) -> Option<String> {
        self.shared.lock().outbox.outcome(signal.group)?.err()
    }

    fn as_carried(&self, signal: SignalKey, raw: i128) -> i128 {
        self.shared.config.tags[signal.group].as_carried(raw)
    }

    fn undelivered(&self) -> Result<(), DeviceError> {
        let state = self.shared.lock();
        let problem = match (self.access(), &state.bad_request) {
            (Access::Served, _) if self.has_heard_lately(&state) => return Ok(()),
            (Access::Served, Some(why)) => why,
            (Access::Served, None) if state.clients > 0 => return Ok(()),
            (Access::Served, None) => {
                "no client has come to read the value; check that the device is set to this address, and can reach it"
            }
            _ => "a value was not acknowledged",
        };
        Err(self.lost(problem))
    }

    fn written(&self, signal: SignalKey) -> Option<i128> {
        self.latest(signal.group).map(|latest| latest.values[0].1).or(self.shared.config.tags[signal.group].default)
    }

    fn inject(&self, fault: BusFault, code: u8) {
        self.shared.lock().fault = (fault != BusFault::Clear).then_some((fault, code));
        self.flush();
    }

    fn reset(&self) -> Result<Option<Duration>, DeviceError> {
        let is_server = self.access() == Access::Served;
        let reset = |state: &mut State| if is_server { self.reset_server(state) } else { Self::reset_client(state) };
        let Some(awaited) = reset(&mut self.shared.lock()) else { return Ok(None) };
        self.flush();
        let deadline = Timestamp::now() + self.timeout();
        while !awaited.iter().all(|tag| self.shared.lock().outbox.outcome(*tag).is_some()) {
            match self.outages().current() {
                Some(outage) => return Err(outage.cause),
                None if Timestamp::now() < deadline => sleep_until(Timestamp::now() + millis(2)),
                None if is_server => break,
                None => self.undelivered()?,
            }
        }
        let refusal = |group: &usize| {
            let why = self.refusal(SignalKey { group: *group, index: 0 }).filter(|_| !is_server)?;
            Some(self.lost(format!("{} could not be put back: {why}", self.shared.config.tags[*group].name)))
        };
        awaited.iter().find_map(refusal).map_or(Ok(Some(Duration::ZERO)), Err)
    }

    fn describe_traffic(&self) -> String {
        let (state, tags) = (self.shared.lock(), &self.shared.config.tags);
        if self.access() == Access::Served {
            let read = (0..tags.len()).filter(|tag| state.last_read(*tag).is_some()).count();
            return match self.has_client(&state) {
                true => format!("it listens, and a client has read {read} of its {} signals", tags.len()),
                false => "it listens, and no client has come yet".into(),
            } + &state.bad_request.as_ref().map(|why| format!("; {why}")).unwrap_or_default();
        }
        let values = || tags.iter().enumerate().filter_map(|(index, tag)| Some((tag, state.log.current(index)?)));
        let bad = values().find_map(|(tag, value)| Some(format!("; {} has none: {}", tag.name, value.as_ref().err()?)));
        let good = values().filter(|(_, value)| value.is_ok()).count();
        format!("{good} of its {} signals have a value{}", tags.len(), bad.unwrap_or_default())
    }
}
