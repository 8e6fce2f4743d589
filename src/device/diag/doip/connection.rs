//! The one connection to a DoIP entity, which its ECUs share. A thread makes it, reads it and makes it again.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Mutex;
use std::time::Duration;

use super::wire::{self, Incoming, WireError};
use crate::config::DoipEntity;
use crate::device::{DeviceError, Outages};
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::host::connect_tcp;
use crate::util::sync::lock;

/// For connecting, routing activation and acknowledgements. The standard gives an entity 2 s.
pub const ENTITY_TIMEOUT: Duration = millis(5000);
const RETRY_INTERVAL: Duration = millis(200);
const READ_INTERVAL: Duration = millis(20);
/// An entity closes a connection after five minutes without a message.
const MAX_IDLE_TIME: Duration = millis(60_000);
/// How long after its last response to a request to restart an entity may close the connection.
const RESTART_TIME: Duration = millis(10_000);
const MAX_UNREAD_RESPONSES: usize = 256;

#[derive(Debug, thiserror::Error)]
enum LinkError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error("it closed the connection")]
    Closed,
    #[error("{}", wire::explain_activation(*.0))]
    NotActivated(u8),
    #[error("it does not answer the routing activation; check `version` and `tester_address`")]
    NoActivation,
    #[error("it has not acknowledged a request within 5s{}", .0.map_or(String::new(), |kind| format!(", but sent a message of the type {kind:04X}")))]
    NoAcknowledgement(Option<u16>),
    #[error("it sends more than 256 responses to one request")]
    Flood,
}

pub struct EntityConnection {
    pub entity: DoipEntity,
    pub state: Mutex<State>,
    pub outages: Outages,
}

#[derive(Default)]
pub struct State {
    /// Once routing is active.
    stream: Option<TcpStream>,
    /// When the last attempt to connect failed, and why.
    pub failure: Option<(Timestamp, DeviceError)>,
    /// An entity takes the next request only when it has acknowledged the last.
    unacknowledged: Option<Sent>,
    /// The request of the exchange that is going on.
    pub awaited: Option<Awaited>,
    /// After a reset or a change to the programming session, an entity closes its connections.
    may_close_until: Option<Timestamp>,
    last_sent: Timestamp,
    last_heard: Timestamp,
}

struct Sent {
    target: u16,
    at: Timestamp,
    is_awaited: bool,
    restarts: bool,
    stray_type: Option<u16>,
}

pub struct Awaited {
    target: u16,
    pub sent_at: Timestamp,
    pub is_acknowledged: bool,
    pub responses: VecDeque<Vec<u8>>,
    /// Why no more will come.
    pub end: Option<End>,
}

pub enum End {
    Refused(DeviceError),
    Lost(DeviceError),
    /// After a request to restart.
    Closed(DeviceError),
}

impl State {
    pub fn is_connected(&self) -> bool {
        self.stream.is_some()
    }

    /// A write that fails ends the connection, which the reading thread then finds.
    fn write(&mut self, bytes: &[u8]) {
        if let Some(stream) = &mut self.stream
            && stream.write_all(bytes).is_err()
        {
            let _ = stream.shutdown(std::net::Shutdown::Both);
        }
        self.last_sent = Timestamp::now();
    }
}

impl EntityConnection {
    pub fn new(entity: DoipEntity) -> Self {
        Self { entity, state: Mutex::default(), outages: Outages::default() }
    }

    pub fn name(&self) -> String {
        format!("the DoIP entity at {}", self.entity.address)
    }

    /// Sends a request if the entity is ready for one, and returns whether it was.
    pub fn try_send(&self, state: &mut State, target: u16, request: &[u8], is_awaited: bool) -> bool {
        if state.stream.is_none() || state.unacknowledged.is_some() {
            return false;
        }
        let (at, restarts) = (Timestamp::now(), matches!(request, [0x11, ..] | [0x10, 0x02 | 0x82, ..]));
        state.unacknowledged = Some(Sent { target, at, is_awaited, restarts, stray_type: None });
        if is_awaited {
            let responses = VecDeque::new();
            state.awaited = Some(Awaited { target, sent_at: at, is_acknowledged: false, responses, end: None });
        }
        state.write(&wire::diagnostic(&self.entity, target, request));
        true
    }

    /// Keeps a connection until `stop` is raised.
    pub fn run(&self, stop: &StopFlag) {
        while !stop.is_raised() {
            let Err(error) = self.serve(stop) else { break };
            let was_connected = lock(&self.state).is_connected();
            if was_connected {
                self.note_loss(&error);
            } else {
                lock(&self.state).failure = Some((Timestamp::now(), DeviceError::unavailable(self.name(), error)));
            }
            let next_attempt = Timestamp::now() + RETRY_INTERVAL;
            while !stop.is_raised() && Timestamp::now() < next_attempt {
                sleep_until(Timestamp::now() + READ_INTERVAL);
            }
        }
        *lock(&self.state) = State::default();
    }

    fn note_loss(&self, error: &LinkError) {
        let (mut state, now) = (lock(&self.state), Timestamp::now());
        let cause = DeviceError::lost(self.name(), error);
        // A device that loses its power says nothing, so that shows only with the next request.
        let from = if state.unacknowledged.take().is_some() { state.last_heard } else { now };
        let end = if state.may_close_until.take() >= Some(from) {
            End::Closed(cause)
        } else {
            self.note_outage(from, cause.clone());
            End::Lost(cause)
        };
        state.stream = None;
        if let Some(awaited) = &mut state.awaited {
            awaited.end.get_or_insert(end);
        }
    }

    /// It is over at once: whether the entity can be reached again is for the next request to find.
    fn note_outage(&self, from: Timestamp, cause: DeviceError) {
        self.outages.begin(from, cause, true);
        self.outages.end(Timestamp::now());
    }

    fn serve(&self, stop: &StopFlag) -> Result<(), LinkError> {
        let mut stream = connect_tcp(&self.entity.address, ENTITY_TIMEOUT)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(READ_INTERVAL))?;
        stream.set_write_timeout(Some(ENTITY_TIMEOUT))?;
        stream.write_all(&wire::activation_request(&self.entity))?;
        let (began, mut received, mut chunk) = (Timestamp::now(), Vec::new(), [0; 16 << 10]);
        while !stop.is_raised() {
            match stream.read(&mut chunk) {
                Ok(0) => return Err(LinkError::Closed),
                Ok(count) => received.extend(&chunk[..count]),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Err(error) => return Err(error.into()),
            }
            let state = &mut *lock(&self.state);
            while let Some(incoming) = wire::take(&mut received)? {
                state.last_heard = Timestamp::now();
                self.take(state, incoming, &stream)?;
            }
            match &state.unacknowledged {
                Some(sent) if sent.at.elapsed() > ENTITY_TIMEOUT => {
                    return Err(LinkError::NoAcknowledgement(sent.stray_type));
                }
                None if state.stream.is_none() && began.elapsed() > ENTITY_TIMEOUT => {
                    return Err(LinkError::NoActivation);
                }
                None if state.stream.is_some() && state.last_sent.elapsed() > MAX_IDLE_TIME => {
                    state.write(&wire::alive_check_response(&self.entity))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn take(&self, state: &mut State, incoming: Incoming, mut stream: &TcpStream) -> Result<(), LinkError> {
        match incoming {
            Incoming::Activation(wire::ACTIVATED) => {
                (state.stream, state.failure, state.last_sent) = (Some(stream.try_clone()?), None, Timestamp::now());
            }
            Incoming::Activation(code) => return Err(LinkError::NotActivated(code)),
            Incoming::AliveCheck => stream.write_all(&wire::alive_check_response(&self.entity))?,
            Incoming::Acknowledgement(refusal) => {
                let Some(sent) = state.unacknowledged.take() else { return Ok(()) };
                let refusal =
                    refusal.map(|code| DeviceError::lost(self.name(), wire::explain_refusal(sent.target, code)));
                // Tester-present may still get through between a reset's response and the reset.
                if sent.is_awaited {
                    state.may_close_until = (sent.restarts && refusal.is_none()).then(|| sent.at + RESTART_TIME);
                }
                match (state.awaited.as_mut().filter(|_| sent.is_awaited), refusal) {
                    (Some(awaited), None) => awaited.is_acknowledged = true,
                    (Some(awaited), Some(cause)) => awaited.end = Some(End::Refused(cause)),
                    (None, Some(cause)) if state.may_close_until < Some(sent.at) => self.note_outage(sent.at, cause),
                    (None, _) => {}
                }
            }
            Incoming::Diagnostic { source, target, data } => {
                let is_ours = |awaited: &&mut Awaited| (source, target) == (awaited.target, self.entity.tester);
                let Some(awaited) = state.awaited.as_mut().filter(is_ours) else { return Ok(()) };
                if awaited.responses.len() == MAX_UNREAD_RESPONSES {
                    return Err(LinkError::Flood);
                }
                let is_refusal = matches!(data[..], [0x7f, 0x10 | 0x11, code, ..] if code != 0x78);
                state.may_close_until =
                    state.may_close_until.filter(|_| !is_refusal).map(|_| Timestamp::now() + RESTART_TIME);
                awaited.responses.push_back(data);
            }
            Incoming::Other(kind) => state.unacknowledged.iter_mut().for_each(|sent| sent.stray_type = Some(kind)),
        }
        Ok(())
    }
}
