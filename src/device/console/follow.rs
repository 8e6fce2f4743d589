//! Following a log that the device keeps while nobody is connected, whatever its protocol.
//!
//! Silence proves nothing, so the device is sent pings, whose answers queue up behind its lines. All that comes before
//! a connection's first answer is the backlog. The answer also tells the device's clock, and with it each line's age.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Console, ConsoleLog, MAX_LINE_BYTES, MAX_LINES};
use crate::device::{DeviceError, Unreachable};
use crate::step::PlanDuration;
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::sync::{Worker, lock};

const POLL: Duration = millis(5);
const RETRY_INTERVAL: Duration = millis(250);
const IDLE_PING_INTERVAL: Duration = Duration::from_secs(2);
/// For a backlog or a flood, while lines keep coming and the answer does not.
const MAX_CATCH_UP: Duration = Duration::from_secs(60);
/// For the rounding of the device's timestamps.
const CLOCK_MARGIN: Duration = millis(10);

/// What a log sends. A `clock` is the device's own time, where it can be compared with that of the answers.
#[derive(Debug, PartialEq)]
pub enum Item {
    Line {
        text: String,
        clock: Option<Duration>,
    },
    Answer {
        clock: Option<Duration>,
    },
    /// Lines were dropped, for this reason.
    Loss(String),
    /// The backlog up to here was received on an earlier connection.
    Repeated,
}

pub trait Protocol: Send + 'static {
    fn name(&self) -> String;

    /// How long the device may be silent after a ping.
    fn timeout(&self) -> Duration;

    fn min_ping_interval(&self) -> Duration;

    fn connect(&mut self) -> Result<(), Unreachable>;

    fn disconnect(&mut self);

    fn ping(&mut self) -> io::Result<()>;

    /// `None` if not a byte has come within `wait`.
    fn receive(&mut self, wait: Duration) -> io::Result<Option<Vec<Item>>>;
}

pub struct FollowedLog {
    name: String,
    timeout: Duration,
    shared: Arc<Shared>,
    _thread: Worker,
}

#[derive(Default)]
struct Shared {
    log: ConsoleLog,
    /// When proof was last asked for.
    wanted: Mutex<Timestamp>,
    /// When the last ping that has its answer was sent.
    proven: Mutex<Timestamp>,
}

impl FollowedLog {
    /// A log that cannot be reached is an outage.
    pub fn open(protocol: impl Protocol) -> Result<Self, DeviceError> {
        let (name, timeout, shared) = (protocol.name(), protocol.timeout(), Arc::new(Shared::default()));
        let follower = Follower { protocol, shared: Arc::clone(&shared) };
        let thread = Worker::spawn("log", move |stop| follower.run(&stop));
        let _thread = thread.map_err(|error| DeviceError::unavailable(&name, error))?;
        Ok(Self { name, timeout, shared, _thread })
    }
}

impl Console for FollowedLog {
    fn printed(&self) -> &ConsoleLog {
        &self.shared.log
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let asked = Timestamp::now();
        *lock(&self.shared.wanted) = asked;
        while *lock(&self.shared.proven) < asked && self.printed().outages.current().is_none() {
            if asked.elapsed() > 8 * self.timeout + 2 * MAX_CATCH_UP {
                return Err(DeviceError::lost(&self.name, "it does not answer"));
            }
            sleep_until(Timestamp::now() + POLL);
        }
        Ok(asked)
    }

    fn send_line(&self, _line: &str) -> Result<(), DeviceError> {
        Err(DeviceError::unavailable(&self.name, "a log takes no lines"))
    }
}

struct Follower<P> {
    protocol: P,
    shared: Arc<Shared>,
}

/// The device's clock, and our own at about that moment.
#[derive(Clone, Copy)]
struct ClockPair(Duration, Timestamp);

impl ClockPair {
    fn ours(self, clock: Duration) -> Timestamp {
        self.1 + clock.saturating_sub(self.0) - self.0.saturating_sub(clock)
    }
}

#[derive(Default)]
struct Backlog {
    lines: VecDeque<(String, Option<Duration>)>,
    loss: Option<String>,
}

impl Backlog {
    fn add(&mut self, mut text: String, clock: Option<Duration>) {
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
            self.loss = Some(format!("more than {MAX_LINES} lines came while it was not connected"));
        }
        if text.len() > MAX_LINE_BYTES {
            text.truncate(text.floor_char_boundary(MAX_LINE_BYTES));
            self.loss = Some(format!("a buffered line was longer than {MAX_LINE_BYTES} bytes"));
        }
        self.lines.push_back((text, clock));
    }

    /// `ping` holds when it was sent, so no line seems newer than it is. One of unknown age is as old as can be.
    fn store(self, log: &ConsoleLog, ping: Option<ClockPair>, now: Timestamp) {
        for (text, clock) in self.lines {
            let printed =
                ping.zip(clock).filter(|(ping, clock)| *clock <= ping.0).map(|(ping, clock)| ping.ours(clock));
            log.push_line(&text, now, printed.unwrap_or_default());
        }
        self.loss.into_iter().for_each(|why| log.note_loss(now, why));
    }
}

impl<P: Protocol> Follower<P> {
    fn run(mut self, stop: &StopFlag) {
        while !stop.is_raised() {
            let (name, tried) = (self.protocol.name(), Timestamp::now());
            let lost = |error| Unreachable { cause: DeviceError::lost(name, error), is_excusable: true };
            let outcome = self.protocol.connect().and_then(|()| self.follow(stop).map_err(lost));
            self.protocol.disconnect();
            if let Err(Unreachable { cause, is_excusable }) = outcome {
                // A device that loses its power says nothing, and is missed only when a ping has timed out.
                let (outages, proven) = (&self.shared.log.outages, *lock(&self.shared.proven));
                outages.begin(tried.max(proven), cause, is_excusable);
                sleep_until(Timestamp::now() + RETRY_INTERVAL);
            }
        }
    }

    fn follow(&mut self, stop: &StopFlag) -> io::Result<()> {
        let (Shared { log, wanted, proven }, protocol) = (&*self.shared, &mut self.protocol);
        let (mut backlog, mut answer) = (Some(Backlog::default()), None::<ClockPair>);
        let (mut pinged, mut heard, mut is_waiting) = (Timestamp::default(), Timestamp::now(), false);
        while !stop.is_raised() {
            let interval = if *lock(wanted) > pinged { protocol.min_ping_interval() } else { IDLE_PING_INTERVAL };
            if !is_waiting && (backlog.is_some() || pinged.elapsed() >= interval) {
                (pinged, is_waiting) = (Timestamp::now(), true);
                protocol.ping()?;
            }
            let (items, now) = (protocol.receive(POLL)?, Timestamp::now());
            heard = if items.is_some() { now } else { heard };
            for item in items.into_iter().flatten() {
                match (item, &mut backlog) {
                    (Item::Line { text, clock }, Some(backlog)) => backlog.add(text, clock),
                    (Item::Loss(why), Some(backlog)) => backlog.loss = Some(why),
                    (Item::Repeated, backlog) => backlog.iter_mut().for_each(|backlog| *backlog = Backlog::default()),
                    // An application too keeps its lines while the daemon is away, and sends them late.
                    (Item::Line { text, clock }, None) => {
                        let printed = answer.zip(clock).map(|(answer, clock)| answer.ours(clock) + CLOCK_MARGIN);
                        log.push_line(&text, now, printed.map_or(now, |printed| printed.min(now)));
                    }
                    (Item::Loss(why), None) => log.note_loss(now, why),
                    (Item::Answer { .. }, _) if !is_waiting => {}
                    (Item::Answer { clock }, backlog) => {
                        // Without an outage before it, the backlog is from before the bench was opened.
                        if let Some(backlog) = backlog.take().filter(|_| log.outages.current().is_some()) {
                            backlog.store(log, clock.map(|clock| ClockPair(clock, pinged)), now);
                        }
                        log.outages.end(now);
                        (answer, is_waiting) = (clock.map(|clock| ClockPair(clock, now)), false);
                        *lock(proven) = pinged;
                    }
                }
            }
            let timeout = protocol.timeout();
            if is_waiting && (now.since(heard.max(pinged)) > timeout || now.since(pinged) > timeout + MAX_CATCH_UP) {
                let waited = PlanDuration(now.since(pinged));
                return Err(io::Error::other(format!("it has not answered for {waited}")));
            }
        }
        Ok(())
    }
}
