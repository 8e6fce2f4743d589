//! An HDMI grabber as a display.

mod capture;
mod edid;
mod negotiate;
mod no_signal;
mod pixels;
mod stream;
mod sys;

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

pub use pixels::FORMATS;
pub use sys::{Node, Queue};

use self::capture::{Capture, Shared};
use self::no_signal::NoSignalPattern;
use self::pixels::{Decoder, Layout};
use self::stream::Captured;
use super::{CaptureStats, Display, History};
use crate::config::{CaptureConfig, Size};
use crate::device::DeviceError;
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::{Worker, lock};

/// Beyond the bench file's own waits, how long the driver may keep the capture thread.
const DRIVER_TIMEOUT: Duration = Duration::from_secs(20);

pub struct V4l2Display {
    shared: Arc<Shared>,
    _thread: Worker,
}

fn prepare(config: &CaptureConfig) -> Result<Capture, DeviceError> {
    let name = format!("the grabber {}", config.device.display());

    let no_signal_patterns = config.no_signal.iter().filter_map(|sign| NoSignalPattern::load(sign).transpose());
    Ok(Capture {
        edid: config
            .edid
            .as_ref()
            .map(edid::bytes)
            .transpose()
            .map_err(|error| DeviceError::unavailable(&name, error))?,
        no_signal_patterns: no_signal_patterns
            .collect::<Result<_, _>>()
            .map_err(|error| DeviceError::unavailable(&name, error))?,
        shown: None,
        last_frame: Timestamp::now(),
        shared: Arc::new(Shared {
            name,
            config: config.clone(),
            history: History::empty(),
            state: Mutex::default(),
            changed: Condvar::new(),
        }),
    })
}

/// For benchmarks: what the capture thread does with each of a driver's buffers, and whether it was a good one.
pub fn without_driver(config: &CaptureConfig) -> Option<impl FnMut(&[u8]) -> bool + use<>> {
    let (Size { width, height }, mut capture) = (config.size?, prepare(config).ok()?);
    let fourcc = FORMATS.iter().find(|entry| Some(entry.1) == config.format)?.0;
    let layout = Layout { fourcc, width, height, strides: Vec::new(), colorspace: 0, encoding: 0, quantization: 0 };
    let mut session = capture.begin(Decoder::new(layout, config)?, (width, height, 0));
    Some(move |buffer: &[u8]| {
        capture.take(&mut session, &Captured { planes: vec![buffer], at: None, sequence: 0, is_flagged: false });
        lock(&capture.shared.state).damaged == 0
    })
}

impl V4l2Display {
    pub fn open(config: &CaptureConfig) -> Result<Self, DeviceError> {
        let capture = prepare(config)?;
        let shared = Arc::clone(&capture.shared);
        let thread = Worker::spawn("capture", move |stop| capture.run(&stop));
        let thread = thread.map_err(|error| DeviceError::unavailable(&shared.name, error))?;
        let display = Self { shared, _thread: thread };
        display.confirm()?;
        match display.history().outages().current() {
            Some(outage) if !outage.is_excusable => Err(outage.cause),
            _ => Ok(display),
        }
    }
}

impl Display for V4l2Display {
    fn history(&self) -> &History {
        &self.shared.history
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let (asked, config) = (Timestamp::now(), &self.shared.config);
        let mut state = lock(&self.shared.state);
        loop {
            match self.history().outages().current() {
                Some(outage) if outage.is_excusable && Timestamp::now() < state.undecided_until => {}
                // An error needs no proof, and a stalled grabber would make us wait for each.
                Some(outage) if !outage.is_excusable => return Ok(Timestamp::now()),
                _ if state.known_until >= asked => return Ok(state.known_until),
                _ => {}
            }
            if asked.elapsed() > config.stall_after.0 + config.mode_change.0 + config.latency.0 + DRIVER_TIMEOUT {
                return Err(DeviceError::lost(&self.shared.name, "its driver does not answer; plug it in again"));
            }
            state = self.shared.changed.wait_timeout(state, millis(50)).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn capture_stats(&self) -> Option<CaptureStats> {
        let state = lock(&self.shared.state);
        Some(CaptureStats { description: state.description.clone(), damaged: state.damaged, skipped: state.skipped })
    }
}
