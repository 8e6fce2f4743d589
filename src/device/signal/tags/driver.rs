//! The thread that speaks a protocol, and what it shares with the bench.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::ErrorKind;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{Notify, oneshot};

use super::{Outbox, TagLog, Value};
use crate::config::{Access, FieldBus};
use crate::device::{DeviceError, Outages};
use crate::step::BusFault;
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::http;
use crate::util::sync::{Worker, lock};

const RETRY_INTERVAL: Duration = millis(250);
/// Beyond the bus's timeout. A first connection may have a key to make.
const MAX_FIRST_CONNECTION: Duration = millis(20_000);

/// Why a connection could not be made, or has ended.
pub struct Disconnect(pub String);

impl Disconnect {
    pub fn listening(error: std::io::Error) -> Self {
        Self(match error.kind() {
            ErrorKind::AddrInUse => "another program listens on that port; end it, or choose another".into(),
            ErrorKind::PermissionDenied => {
                "a port below 1024 needs the capability CAP_NET_BIND_SERVICE; grant it, or choose a higher port".into()
            }
            ErrorKind::AddrNotAvailable => "that is no address of this machine".into(),
            _ => error.to_string(),
        })
    }
}

impl<E: std::error::Error> From<E> for Disconnect {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub struct State {
    pub log: TagLog,
    pub outbox: Outbox,
    /// With its exception code.
    pub fault: Option<(BusFault, u8)>,
    /// Of a server: the clients that are connected, and when one last read each tag.
    pub clients: usize,
    last_read: Vec<Option<Timestamp>>,
    /// Of a server: what is wrong with the last request that it turned down.
    pub bad_request: Option<String>,
    /// For each tag that a test has written, how many were written before it, and what it is to return to.
    pub(super) changed: BTreeMap<usize, (usize, Option<i128>)>,
}

impl State {
    /// A client has written to the bench's server.
    pub fn receive_write(&mut self, tag: usize, value: Value) {
        if let Some(own) = self.outbox.last(tag).filter(|own| value != Ok(own.raw)) {
            self.outbox.settle(own, Err("the device wrote another value before it had read the bench's".into()));
        }
        self.log.receive(tag, value);
    }

    /// A client of the bench's server got this tag's value at that instant.
    pub fn note_read(&mut self, tag: usize, at: Timestamp) {
        self.last_read[tag] = Some(at);
        self.outbox.note_read(tag, at);
    }

    /// A client of the bench's server is subscribed to this tag.
    #[cfg(feature = "opcua")]
    pub fn note_watched(&mut self, tag: usize) {
        self.last_read[tag] = Some(Timestamp::now());
    }

    /// What the present test has last written to a tag of a client.
    pub fn set_by_test(&self, tag: usize) -> Option<i128> {
        self.outbox.last(tag).filter(|_| self.changed.contains_key(&tag)).map(|write| write.raw)
    }

    pub(super) fn last_read(&self, tag: usize) -> Option<Timestamp> {
        self.last_read[tag]
    }
}

pub struct SharedBus {
    /// As error messages call the other end, or the bench's server.
    pub name: String,
    pub config: Arc<FieldBus>,
    pub(super) outages: Outages,
    /// Raised when there is something to send or to ask.
    pub wake: Notify,
    state: Mutex<State>,
    is_connected: AtomicBool,
}

impl SharedBus {
    pub fn new(name: String, config: Arc<FieldBus>) -> Self {
        let state = State {
            log: TagLog::new(config.tags.len(), config.access == Access::Polled),
            outbox: Outbox::default(),
            fault: None,
            clients: 0,
            bad_request: None,
            last_read: vec![None; config.tags.len()],
            changed: BTreeMap::new(),
        };
        let (outages, wake, is_connected) = Default::default();
        Self { name, config, outages, wake, state: Mutex::new(state), is_connected }
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// The driver has its first values, or listens.
    pub fn note_connected(&self) {
        if !self.is_connected.swap(true, Ordering::SeqCst) {
            self.outages.end(Timestamp::now());
        }
    }

    /// A request, which the other end must answer within the bus's timeout.
    pub async fn in_time<T>(&self, request: impl Future<Output = T>) -> Result<T, Disconnect> {
        let late = |_| Disconnect(format!("no answer came in {}", crate::step::PlanDuration(self.config.timeout)));
        tokio::time::timeout(self.config.timeout, request).await.map_err(late)
    }

    fn note_disconnect(&self, Disconnect(why): Disconnect) {
        let cause = match self.is_connected.swap(false, Ordering::SeqCst) {
            true => DeviceError::lost(&self.name, why),
            false => DeviceError::unavailable(&self.name, why),
        };
        // The other end may be part of a device that is switched off.
        self.outages.begin(Timestamp::now(), cause, true);
    }
}

pub struct Driver {
    // Dropped before the thread is joined, which ends it.
    _stop: oneshot::Sender<()>,
    _thread: Worker,
}

impl Driver {
    /// Runs `connection` again each time that it ends. Returns once the first has come about or failed.
    pub fn start(
        shared: &Arc<SharedBus>,
        mut connection: impl AsyncFnMut(&Arc<SharedBus>) -> Result<Infallible, Disconnect> + Send + 'static,
    ) -> Result<Self, DeviceError> {
        let ((_stop, stopped), for_thread) = (oneshot::channel(), Arc::clone(shared));
        let thread = http::runtime().and_then(|runtime| {
            Worker::spawn("field bus", move |_| {
                let reconnecting = async {
                    loop {
                        // What the other end sends may be more than a protocol's library can take.
                        let ended = AssertUnwindSafe(connection(&for_thread)).catch_unwind().await;
                        let Err(disconnect) = ended.unwrap_or(Err(Disconnect("it sent what cannot be read".into())));
                        for_thread.note_disconnect(disconnect);
                        tokio::time::sleep(RETRY_INTERVAL).await;
                    }
                };
                runtime.block_on(async {
                    tokio::select! { _ = stopped => {}, () = reconnecting => {} }
                });
                // A name that is still being looked up must not hold up the end.
                runtime.shutdown_timeout(RETRY_INTERVAL);
            })
        });
        let driver = Self { _stop, _thread: thread.map_err(|error| DeviceError::unavailable(&shared.name, error))? };
        let deadline = Timestamp::now() + shared.config.timeout + MAX_FIRST_CONNECTION;
        while !shared.is_connected.load(Ordering::SeqCst) && shared.outages.current().is_none() {
            if Timestamp::now() > deadline {
                return Err(DeviceError::unavailable(&shared.name, "it does not finish connecting"));
            }
            sleep_until(Timestamp::now() + millis(2));
        }
        Ok(driver)
    }
}
