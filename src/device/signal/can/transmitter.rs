//! All that the bench sends on one bus: single frames, and the rest-bus that stands in for absent nodes.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::CanPort;
use crate::config::Bus;
use crate::dbc::{Assignment, CanFrame, CanId, Message, Origin};
use crate::device::DeviceError;
use crate::step::Injection;
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::priority;
use crate::util::sync::{Worker, lock};

/// A queue of ten frames fills for a moment on any busy bus. This long, nobody is acknowledging.
const MAX_TX_BLOCKED_TIME: Duration = millis(1000);
const RETRY_INTERVAL: Duration = millis(1);
const MAX_CATCH_UP_TIME: Duration = millis(50);
const MAX_SLEEP: Duration = millis(100);

pub struct Transmitter {
    shared: Arc<Shared>,
    _restbus: Option<Worker>,
}

struct Shared {
    port: Arc<dyn CanPort>,
    bus: Arc<Bus>,
    state: Mutex<State>,
}

struct State {
    /// For each of the database's messages.
    senders: Vec<Sender>,
    is_stopped: bool,
    /// Ids that a replayed log is sending in our place.
    yielded: Vec<CanId>,
    blocked_since: Option<Timestamp>,
}

#[derive(Default)]
struct Sender {
    /// In the order in which they were set, after the idle ones.
    values: Vec<Assignment>,
    /// The multiplexer pages that a simulated message goes round, the next one first.
    pages: VecDeque<Vec<Assignment>>,
    due: Timestamp,
    /// How many frames each of its protections has been in, by its index.
    counts: HashMap<usize, u64>,
    injection: Option<Injection>,
}

impl Transmitter {
    /// Starts the rest-bus, and sends the idle values of the other messages once.
    pub fn start(port: Arc<dyn CanPort>, bus: Arc<Bus>) -> Result<Self, DeviceError> {
        port.log().know(&bus.database.messages);
        let (now, mut stagger) = (Timestamp::now(), Duration::ZERO);
        let senders = bus.database.messages.iter().zip(&bus.sending).map(|(message, sending)| {
            let Some(cycle) = message.cycle.filter(|_| sending.is_simulated) else { return Sender::default() };
            // Messages that all fell due at once would overrun the queue in every cycle.
            stagger += Duration::from_micros(700);
            let phase = Duration::from_nanos((stagger.as_nanos() % cycle.as_nanos()) as u64);
            Sender { pages: message.pages().into(), due: now + phase, ..Sender::default() }
        });
        let state = Mutex::new(State {
            senders: senders.collect(),
            is_stopped: false,
            yielded: Vec::new(),
            blocked_since: None,
        });
        let shared = Arc::new(Shared { port, bus, state });
        let (for_thread, is_needed) =
            (Arc::clone(&shared), shared.bus.sending.iter().any(|sending| sending.is_simulated));
        let thread = is_needed.then(|| {
            Worker::spawn("restbus", move |stop| {
                priority::wake_promptly();
                while !stop.is_raised() {
                    for_thread.send_due()
                }
            })
        });
        let transmitter =
            Self { _restbus: thread.transpose().map_err(|error| shared.lost(&error.to_string()))?, shared };
        for (position, sending) in
            transmitter.shared.bus.sending.iter().enumerate().filter(|(_, sending)| !sending.idle.is_empty())
        {
            transmitter.send_unless_cyclic(position, &sending.idle)?;
        }
        Ok(transmitter)
    }

    pub fn port(&self) -> &Arc<dyn CanPort> {
        &self.shared.port
    }

    /// Gives signals of one message new values. Returns how long the frames that carry them may take to
    /// be due, or `None` if the message is stopped.
    pub fn set(&self, position: usize, values: &[Assignment]) -> Result<Option<Duration>, DeviceError> {
        let mut state = lock(&self.shared.state);
        let kept = &mut state.senders[position].values;
        kept.retain(|(index, _)| values.iter().all(|value| value.0 != *index));
        kept.extend(values);
        drop(state);
        self.send_unless_cyclic(position, values)
    }

    /// A cyclic message keeps its phase, and carries the values when it is next due. Any other goes out now.
    fn send_unless_cyclic(&self, position: usize, values: &[Assignment]) -> Result<Option<Duration>, DeviceError> {
        let (shared, message) = (&self.shared, &self.shared.bus.database.messages[position]);
        if shared.is_muted(&lock(&shared.state), position) {
            return Ok(None);
        }
        let pages = message.pages_for(values);
        if let Some(cycle) = message.cycle.filter(|_| shared.bus.sending[position].is_simulated) {
            let round = &mut lock(&shared.state).senders[position].pages;
            round.make_contiguous().sort_by_key(|page| !pages.contains(page));
            return Ok(Some(cycle * round.len() as u32));
        }
        for page in pages {
            let (frame, protections) = shared.build(&lock(&shared.state).senders[position], position, &page);
            self.send(&frame)?;
            lock(&shared.state).senders[position].advance(protections);
        }
        Ok(Some(Duration::ZERO))
    }

    pub fn send(&self, frame: &CanFrame) -> Result<(), DeviceError> {
        let deadline = Timestamp::now() + MAX_TX_BLOCKED_TIME;
        while !self.shared.port.send(frame)? {
            if Timestamp::now() > deadline {
                return Err(self.unacknowledged());
            }
            sleep_until(Timestamp::now() + RETRY_INTERVAL);
        }
        Ok(())
    }

    pub(super) fn bus(&self) -> &Bus {
        &self.shared.bus
    }

    pub(super) fn message(&self, position: usize) -> &Message {
        &self.shared.bus.database.messages[position]
    }

    /// When a frame of ours that `carries` what was sent at `began` was on the wire.
    pub fn sent_at(&self, id: CanId, began: Timestamp, carries: impl Fn(&[u8]) -> bool) -> Option<Timestamp> {
        let sent = self.port().log().after(id, Origin::Tx, began - Duration::from_nanos(1));
        sent.into_iter().find(|(_, data)| carries(data)).map(|(at, _)| at)
    }

    pub fn unacknowledged(&self) -> DeviceError {
        self.shared.blocked_error()
    }

    /// The raw value that a signal was last set to, or else its idle or start value.
    pub fn current(&self, position: usize, index: usize) -> Option<i128> {
        let (shared, message) = (&self.shared, &self.shared.bus.database.messages[position]);
        let values = [
            &shared.bus.sending[position].idle[..],
            &lock(&shared.state).senders[position].values,
            &message.page_of(index),
        ]
        .concat();
        message.read(index, &message.encode(&values).data)
    }

    pub fn set_running(&self, is_running: bool) {
        lock(&self.shared.state).is_stopped = !is_running;
    }

    pub fn inject(&self, position: usize, injection: Option<Injection>) {
        lock(&self.shared.state).senders[position].injection = injection;
    }

    pub fn yield_ids(&self, ids: Vec<CanId>) {
        lock(&self.shared.state).yielded = ids;
    }

    /// Notes that a frame was sent as it came, so that the message is put back afterwards.
    pub fn mark_changed(&self, position: usize) {
        let message = &self.shared.bus.database.messages[position];
        let unchanged = (0..message.signals.len()).filter_map(|index| Some((index, self.current(position, index)?)));
        let unchanged: Vec<Assignment> = unchanged.filter(|(index, _)| !message.is_multiplexer(*index)).collect();
        lock(&self.shared.state).senders[position].values = unchanged;
    }

    /// Ends faults, starts the rest-bus and returns to the idle values. Returns how long that takes to be on the
    /// wire, if anything had changed.
    pub fn reset(&self) -> Result<Option<Duration>, DeviceError> {
        let (mut longest, mut outcome) = (None, Ok(()));
        let was_stopped = std::mem::take(&mut lock(&self.shared.state).is_stopped);
        self.yield_ids(Vec::new());
        for (position, sending) in self.shared.bus.sending.iter().enumerate() {
            let mut state = lock(&self.shared.state);
            let (changed, injection) =
                (std::mem::take(&mut state.senders[position].values), state.senders[position].injection.take());
            drop(state);
            if !changed.is_empty() || sending.is_simulated && (was_stopped || injection.is_some()) {
                let idle: Vec<Assignment> =
                    changed.iter().filter_map(|(index, _)| Some((*index, self.current(position, *index)?))).collect();
                match self.send_unless_cyclic(position, &idle) {
                    Ok(wait) => longest = longest.max(wait),
                    Err(error) => outcome = Err(error),
                }
            }
        }
        outcome.map(|()| longest)
    }
}

impl Sender {
    fn advance(&mut self, protections: Vec<usize>) {
        for index in protections {
            *self.counts.entry(index).or_default() += u64::from(self.injection != Some(Injection::FreezeCounter));
        }
    }
}

impl Shared {
    fn lost(&self, problem: &str) -> DeviceError {
        let interface = self.bus.can().map_or(&self.bus.name, |link| &link.interface);
        DeviceError::lost(format!("the CAN interface {interface}"), problem)
    }

    fn blocked_error(&self) -> DeviceError {
        self.lost("its transmit queue does not drain, since no node acknowledges; check the device's power, the wiring and the bit rate")
    }

    fn is_muted(&self, state: &State, position: usize) -> bool {
        state.senders[position].injection == Some(Injection::Stop)
            || state.is_stopped && self.bus.sending[position].is_simulated
            || state.yielded.contains(&self.bus.database.messages[position].id)
    }

    /// The frame, and the indexes of the protections that are in it.
    fn build(&self, sender: &Sender, position: usize, page: &[Assignment]) -> (CanFrame, Vec<usize>) {
        let (message, sending) = (&self.bus.database.messages[position], &self.bus.sending[position]);
        // A multiplexer that was given a value stays on it in a cyclic message.
        let (before, after) = if sending.is_simulated { (page, &[][..]) } else { (&[][..], page) };
        let mut payload = message.payload(&[before, &sending.idle, &sender.values, after].concat());
        let has = |fault| sender.injection == Some(fault);
        let applied = (0..sending.protections.len()).filter(|index| {
            // A frozen counter stays at the value of the last frame.
            let count = sender.counts.get(index).unwrap_or(&0).saturating_sub(has(Injection::FreezeCounter).into());
            sending.protections[*index].apply(message, &mut payload, count, has(Injection::CorruptCrc))
        });
        let applied = applied.collect();
        (message.frame(payload), applied)
    }

    /// Sends what is due, and sleeps until the next is. A counter moves on only with a frame that was queued.
    fn send_due(&self) {
        let mut state = lock(&self.state);
        let mut wake = Timestamp::now() + MAX_SLEEP;
        for (position, message) in self.bus.database.messages.iter().enumerate() {
            let Some(cycle) = message.cycle.filter(|_| self.bus.sending[position].is_simulated) else { continue };
            let now = Timestamp::now();
            if state.senders[position].due <= now {
                if !self.is_muted(&state, position) && !self.send_next(&mut state, position) {
                    wake = now + RETRY_INTERVAL;
                    continue;
                }
                state.senders[position].due = next_due(state.senders[position].due, now, cycle);
            }
            wake = wake.min(state.senders[position].due);
        }
        drop(state);
        sleep_until(wake);
    }

    fn send_next(&self, state: &mut State, position: usize) -> bool {
        let (sender, now, outages) = (&mut state.senders[position], Timestamp::now(), &self.port.log().outages);
        let (frame, protections) = self.build(sender, position, sender.pages.front().map_or(&[], Vec::as_slice));
        match self.port.send(&frame) {
            Ok(true) => {
                sender.advance(protections);
                sender.pages.rotate_left(1.min(sender.pages.len()));
                state.blocked_since = None;
                return true;
            }
            Ok(false)
                if now.since(*state.blocked_since.get_or_insert(now)) > MAX_TX_BLOCKED_TIME
                    && outages.current().is_none() =>
            {
                outages.begin(now, self.blocked_error(), true)
            }
            Ok(false) => {}
            Err(error) => {
                outages.begin(now, error, false);
                return true;
            }
        }
        false
    }
}

/// A busy scheduler must cost no frame, and a long stall must not end in a burst.
fn next_due(due: Timestamp, sent: Timestamp, cycle: Duration) -> Timestamp {
    let skipped = Some(sent.since(due)).filter(|late| *late > MAX_CATCH_UP_TIME).unwrap_or_default();
    due + cycle * (1 + skipped.div_duration_f64(cycle) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_delay_is_made_up_for_and_a_long_one_only_keeps_the_phase() {
        let due = Timestamp::now();
        let next = |late: u64| next_due(due, due + millis(late), millis(10)).since(due).as_millis();
        assert_eq!([0, 25, 50, 55, 1003].map(next), [10, 10, 10, 60, 1010]);
    }
}
