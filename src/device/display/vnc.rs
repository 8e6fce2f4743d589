//! A VNC server's framebuffer as a display. The server may go and come, as that of a SIL target does on a restart.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use image::RgbImage;

use super::{Display, History};
use crate::device::DeviceError;
use crate::device::rfb::{Connection, FrameSink, Options};
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::lock;

const RETRY_INTERVAL: Duration = millis(200);

#[derive(Clone)]
pub struct VncDisplay(Arc<Shared>);

struct Shared {
    options: Options,
    history: Arc<History>,
    link: Mutex<Link>,
}

enum Link {
    Up(Arc<Connection>),
    Down { cause: DeviceError, retry_at: Timestamp },
}

impl VncDisplay {
    /// A server that does not answer is an outage. One that refuses us is an error.
    pub fn open(options: Options) -> Result<Self, DeviceError> {
        let history = Arc::new(History::empty());
        let link = Mutex::new(connect(&options, &history)?);
        Ok(Self(Arc::new(Shared { options, history, link })))
    }

    pub fn connection(&self) -> Result<Arc<Connection>, DeviceError> {
        match &*lock(&self.0.link) {
            Link::Up(connection) => Ok(Arc::clone(connection)),
            Link::Down { cause, .. } => Err(cause.clone()),
        }
    }
}

fn connect(options: &Options, history: &Arc<History>) -> Result<Link, DeviceError> {
    match Connection::open(options, history.clone()) {
        Ok(connection) => Ok(Link::Up(Arc::new(connection))),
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
                Ok(answered) => return Ok(answered),
                Err(cause) => *link = Link::Down { cause, retry_at: Timestamp::now() + RETRY_INTERVAL },
            },
            Link::Down { retry_at, .. } if *retry_at <= Timestamp::now() => {
                *link = connect(&self.0.options, &self.0.history)?
            }
            Link::Down { .. } => {}
        }
        Ok(Timestamp::now())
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
