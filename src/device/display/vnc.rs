//! A VNC server's framebuffer as a display. The server may go and come, as that of a SIL target does on a restart.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use image::RgbImage;

use super::{Display, History};
use crate::device::DeviceError;
use crate::device::rfb::{Connection, FrameSink, Options, Product};
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::sync::lock;

const RETRY_INTERVAL: Duration = millis(200);
/// A server that polls misses what happens in the first half second of a connection.
const POLLING_STARTS_AFTER: Duration = millis(600);
/// Unless it is told otherwise, x11vnc looks at a screen that has been idle for a minute only every second and a half.
const X11VNC_DOZES_AFTER: Duration = Duration::from_secs(55);
const X11VNC_DOZE: Duration = millis(1500);

#[derive(Clone)]
pub struct VncDisplay(Arc<Shared>);

struct Shared {
    options: Options,
    poll_interval: Option<Duration>,
    history: Arc<History>,
    link: Mutex<Link>,
    last_confirmed: Mutex<Timestamp>,
}

enum Link {
    Up(Arc<Connection>),
    Down { cause: DeviceError, retry_at: Timestamp },
}

impl VncDisplay {
    /// A server that does not answer is an outage. One that refuses us is an error.
    pub fn open(options: Options, poll_interval: Option<Duration>) -> Result<Self, DeviceError> {
        let history = Arc::new(History::empty().sampled_every(poll_interval.unwrap_or_default()));
        let link = Mutex::new(connect(&options, poll_interval, &history)?);
        Ok(Self(Arc::new(Shared {
            options,
            poll_interval,
            history,
            link,
            last_confirmed: Mutex::new(Timestamp::now()),
        })))
    }

    pub fn product(&self) -> Product {
        self.connection().map_or(Product::Other, |connection| connection.product)
    }

    /// It answers from its old copy of the screen meanwhile, so nothing else tells.
    fn note_doze(&self, connection: &Connection, now: Timestamp) {
        let previous = std::mem::replace(&mut *lock(&self.0.last_confirmed), now);
        if connection.product != Product::X11vnc || self.0.poll_interval.is_some() {
            return;
        }
        for shown in self.0.history.between(previous, now) {
            let (end, last_input) = (shown.until.unwrap_or(now), connection.last_input());
            let dozes_from =
                if last_input <= end { shown.from.max(last_input) } else { shown.from } + X11VNC_DOZES_AFTER;
            if dozes_from < end {
                self.0.history.note_pause(dozes_from.max(previous).min(end - X11VNC_DOZE), end);
            }
        }
    }

    pub fn connection(&self) -> Result<Arc<Connection>, DeviceError> {
        match &*lock(&self.0.link) {
            Link::Up(connection) => Ok(Arc::clone(connection)),
            Link::Down { cause, .. } => Err(cause.clone()),
        }
    }
}

fn connect(options: &Options, poll_interval: Option<Duration>, history: &Arc<History>) -> Result<Link, DeviceError> {
    match Connection::open(options, history.clone()) {
        Ok(connection) => {
            if poll_interval.is_some() || connection.product == Product::X11vnc {
                sleep_until(Timestamp::now() + POLLING_STARTS_AFTER);
            }
            Ok(Link::Up(Arc::new(connection)))
        }
        Err((cause, true)) => {
            history.begin_outage(Timestamp::now(), cause.clone(), true);
            Ok(Link::Down { cause, retry_at: Timestamp::now() + RETRY_INTERVAL })
        }
        Err((cause, false)) => Err(cause),
    }
}

impl Display for VncDisplay {
    fn history(&self) -> &History {
        &self.0.history
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let link = &mut *lock(&self.0.link);
        match link {
            Link::Up(connection) => match connection.round_trip() {
                Ok(answered) => {
                    self.note_doze(connection, answered);
                    return Ok(answered);
                }
                Err(cause) => *link = Link::Down { cause, retry_at: Timestamp::now() + RETRY_INTERVAL },
            },
            Link::Down { retry_at, .. } if *retry_at <= Timestamp::now() => {
                *link = connect(&self.0.options, self.0.poll_interval, &self.0.history)?
            }
            Link::Down { .. } => {}
        }
        Ok(Timestamp::now())
    }

    fn remedy_for_pauses(&self) -> &'static str {
        "the VNC server must poll more often: start x11vnc with `-nonap -sb 0`, and give the display its `poll_interval`"
    }
}

impl FrameSink for History {
    fn update(&self, picture: &RgbImage, at: Timestamp) {
        self.push(picture, at);
    }

    fn close(&self, cause: DeviceError, is_gone: bool) {
        self.begin_outage(Timestamp::now(), cause, is_gone);
    }
}
