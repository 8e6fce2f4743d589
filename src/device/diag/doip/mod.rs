//! Diagnostics over Ethernet. A test connects with its first request, and leaves the entity free when it ends.

mod connection;
mod wire;

use std::sync::{Arc, Mutex};

use connection::{ENTITY_TIMEOUT, End, EntityConnection};

use super::{Exchange, Progress, Transport};
use crate::config::DoipEntity;
use crate::device::{DeviceError, Outages};
use crate::step::{PlanDuration, ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::sync::{Worker, lock};

pub struct Doip {
    connection: Arc<EntityConnection>,
    thread: Mutex<Option<Worker>>,
}

impl Doip {
    pub fn new(entity: &DoipEntity) -> Self {
        Self { connection: Arc::new(EntityConnection::new(entity.clone())), thread: Mutex::default() }
    }

    /// The way to the ECU with this logical address.
    pub fn open(&self, target: u16) -> Result<Arc<dyn Transport>, DeviceError> {
        self.connect()?;
        Ok(Arc::new(Target { connection: Arc::clone(&self.connection), address: target }))
    }

    fn connect(&self) -> Result<(), DeviceError> {
        let (mut thread, connection) = (lock(&self.thread), Arc::clone(&self.connection));
        if thread.is_none() {
            let started = Worker::spawn("doip", move |stop| connection.run(&stop));
            *thread = Some(started.map_err(|error| DeviceError::unavailable(self.connection.name(), error))?);
        }
        Ok(())
    }

    pub fn close(&self) {
        lock(&self.thread).take();
    }

    pub fn outages(&self) -> &Outages {
        &self.connection.outages
    }

    /// Makes one attempt to connect and to activate routing, and sends no request.
    pub fn probe(&self) -> Result<(), DeviceError> {
        self.connect()?;
        loop {
            let state = lock(&self.connection.state);
            if state.is_connected() || state.failure.is_some() {
                return state.failure.clone().map_or(Ok(()), |(_, cause)| Err(cause));
            }
            drop(state);
            sleep_until(Timestamp::now() + millis(5));
        }
    }
}

struct Target {
    connection: Arc<EntityConnection>,
    address: u16,
}

impl Transport for Target {
    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        Ok(Timestamp::now())
    }

    fn outages(&self) -> &Outages {
        &self.connection.outages
    }

    fn begin<'a>(&'a self, request: &'a [u8], _: bool) -> Box<dyn Exchange + 'a> {
        Box::new(DoipExchange {
            target: self,
            request,
            began: Timestamp::now(),
            is_delivered: false,
            is_repeated: false,
        })
    }

    fn send_unanswered(&self, request: &[u8]) {
        let deadline = Timestamp::now() + ENTITY_TIMEOUT;
        // Another ECU's request may be waiting for its acknowledgement.
        while Timestamp::now() < deadline {
            let mut state = lock(&self.connection.state);
            if !state.is_connected() || self.connection.try_send(&mut state, self.address, request, false) {
                return;
            }
            drop(state);
            sleep_until(Timestamp::now() + millis(2));
        }
    }
}

struct DoipExchange<'a> {
    target: &'a Target,
    request: &'a [u8],
    began: Timestamp,
    is_delivered: bool,
    is_repeated: bool,
}

impl Exchange for DoipExchange<'_> {
    fn poll(&mut self) -> Result<Progress, StepError> {
        let connection = &self.target.connection;
        let state = &mut *lock(&connection.state);
        let Some(awaited) = &mut state.awaited else {
            if connection.try_send(state, self.target.address, self.request, true) {
                return Ok(Progress::Moved);
            }
            // However short the step's timeout, one attempt to connect is seen to its end.
            let has_failed = state.failure.as_ref().is_some_and(|(at, _)| *at > self.began);
            let is_given_up = has_failed || !state.is_connected() && self.began.elapsed() > 2 * ENTITY_TIMEOUT;
            return Ok(if is_given_up { Progress::Waiting } else { Progress::Busy });
        };
        if awaited.is_acknowledged {
            if !std::mem::replace(&mut self.is_delivered, true) {
                return Ok(Progress::Sent(awaited.sent_at));
            }
            if let Some(response) = awaited.responses.pop_front() {
                return Ok(Progress::Response(response));
            }
        }
        match &awaited.end {
            None if awaited.is_acknowledged => Ok(Progress::Waiting),
            None => Ok(Progress::Busy),
            // A restart that suppresses its response ends with the connection.
            Some(End::Closed(_)) if awaited.is_acknowledged && matches!(self.request, [_, 0x80..=0xff, ..]) => {
                Ok(Progress::Waiting)
            }
            // The request went into a connection that was already dead. Unless that was to be expected, its outage
            // ends the step before the next poll.
            Some(End::Lost(_) | End::Closed(_))
                if !awaited.is_acknowledged && awaited.responses.is_empty() && !self.is_repeated =>
            {
                (state.awaited, self.is_repeated, self.began) = (None, true, Timestamp::now());
                Ok(Progress::Busy)
            }
            Some(End::Lost(cause) | End::Closed(cause) | End::Refused(cause)) => Err(cause.clone().into()),
        }
    }

    fn overdue(&self, waited: PlanDuration) -> StepError {
        let Target { connection, address } = self.target;
        if self.is_delivered {
            return ReasonCode::CheckFailed.because(format!("no answer came from {address:04X} within {waited}"));
        }
        let failure = lock(&connection.state).failure.clone().map(|(_, cause)| cause);
        failure.unwrap_or_else(|| DeviceError::unavailable(connection.name(), "it does not keep a connection")).into()
    }
}

impl Drop for DoipExchange<'_> {
    fn drop(&mut self) {
        lock(&self.target.connection.state).awaited = None;
    }
}
