//! The thread that keeps a grabber streaming, whatever happens to it or to its source.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use image::RgbImage;
use rustix::event::PollFlags;

use super::negotiate::{CaptureError, Grabber, Mode};
use super::no_signal::NoSignalPattern;
use super::pixels::Decoder;
use super::stream::{Captured, Stream};
use crate::config::{CaptureConfig, NoSignalSign, PixelFormat};
use crate::device::DeviceError;
use crate::device::display::{History, viewport};
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::sync::lock;

const POLL_INTERVAL: Duration = millis(100);
/// A source takes this long to notice a new EDID.
const HOTPLUG_DELAY: Duration = millis(4000);

pub struct Shared {
    pub name: String,
    pub config: CaptureConfig,
    pub history: History,
    pub state: Mutex<State>,
    pub changed: Condvar,
}

#[derive(Default)]
pub struct State {
    /// The history is complete up to here.
    pub known_until: Timestamp,
    /// Until then, a lost signal may still turn out to be a change of mode.
    pub undecided_until: Timestamp,
    pub description: String,
    pub damaged: u64,
    pub skipped: u64,
}

pub struct Capture {
    pub shared: Arc<Shared>,
    pub edid: Option<Vec<u8>>,
    pub no_signal_patterns: Vec<NoSignalPattern>,
    /// The mode of the last picture from the source.
    pub shown: Option<Mode>,
    pub last_frame: Timestamp,
}

/// One run of a stream.
pub struct Session {
    decoder: Decoder,
    mode: Mode,
    bytes: Vec<Vec<u8>>,
    picture: RgbImage,
    sequence: Option<u32>,
    damaged_in_a_row: u64,
}

impl Capture {
    pub fn run(mut self, stop: &StopFlag) {
        while !stop.is_raised() {
            if let Err(cause) = self.stream(stop) {
                self.report(cause, Timestamp::now());
                std::thread::sleep(POLL_INTERVAL);
            }
        }
    }

    fn report(&self, cause: CaptureError, at: Timestamp) {
        let (shared, device) = (&self.shared, self.shared.name.clone());
        let mut state = lock(&shared.state);
        match cause {
            CaptureError::NoSignal(problem) => {
                if self.shown.is_some() && shared.history.outages().current().is_none() {
                    state.undecided_until = at + shared.config.mode_change.0;
                }
                shared.history.begin_outage(at, DeviceError::NoSignal { device, problem: problem.into() }, true);
            }
            CaptureError::Grabber(problem) if self.shown.is_none() => {
                shared.history.begin_outage(at, DeviceError::unavailable(device, problem), false)
            }
            CaptureError::Grabber(problem) => {
                shared.history.begin_outage(at, DeviceError::lost(device, problem), false)
            }
        }
        state.known_until = Timestamp::now();
        shared.changed.notify_all();
    }

    /// Streams until the source changes or something halts it.
    fn stream(&mut self, stop: &StopFlag) -> Result<(), CaptureError> {
        let config = &Arc::clone(&self.shared).config;
        let grabber = Grabber::open(config)?;
        if let Some(edid) = &self.edid
            && grabber
                .receiver()
                .ensure_edid(edid)
                .map_err(CaptureError::during("write the EDID; a USB grabber takes none"))?
        {
            lock(&self.shared.state).undecided_until = Timestamp::now() + HOTPLUG_DELAY;
        }
        let source = grabber.follow_source()?;
        let (decoder, rate) = grabber.choose_format(config, source)?;
        let (width, height) = decoder.size();
        let rate_text = rate.map_or(String::new(), |rate| format!(" at {rate:.0} fps"));
        lock(&self.shared.state).description = format!(
            "{}: {width}x{height} {:?}{rate_text}, {:?} range, {:?}",
            grabber.card, decoder.format, decoder.range, decoder.matrix
        );
        let mut session = self.begin(decoder, source.unwrap_or((width, height, 0)));
        let mut stream =
            Stream::start(&grabber.node, grabber.queue).map_err(CaptureError::during("start streaming"))?;
        let began = Timestamp::now();
        while !stop.is_raised() {
            let events = grabber
                .node
                .poll(PollFlags::IN | PollFlags::PRI, POLL_INTERVAL)
                .map_err(CaptureError::during("wait for frames"))?;
            if source.is_some() && grabber.receiver().take_source_change() {
                return Ok(());
            }
            if stream
                .next(|frame| self.take(&mut session, &frame))
                .map_err(CaptureError::during("take a frame"))?
                .is_none()
                && !events.is_empty()
            {
                // A driver that reports readiness and gives nothing must not make us spin.
                std::thread::sleep(millis(5));
            }
            if self.last_frame.max(began).elapsed() > config.stall_after.0 {
                self.report(self.stall(&session), self.last_frame);
                return Ok(());
            }
        }
        Ok(())
    }

    pub fn begin(&self, decoder: Decoder, mode: Mode) -> Session {
        let usual_noise = if decoder.format == PixelFormat::Mjpeg { 8 } else { 2 };
        self.shared.history.set_noise(self.shared.config.noise.unwrap_or(usual_noise));
        Session { decoder, mode, bytes: Vec::new(), picture: RgbImage::default(), sequence: None, damaged_in_a_row: 0 }
    }

    fn stall(&self, session: &Session) -> CaptureError {
        let config = &self.shared.config;
        match session.damaged_in_a_row {
            0 if config.no_signal.contains(&NoSignalSign::NoFrames) => CaptureError::NoSignal("it sends no frames"),
            0 => CaptureError::Grabber(format!("it has stalled: no frame came for {}", config.stall_after)),
            count => CaptureError::Grabber(format!(
                "its last {count} frames were all damaged; try another USB port, `size` or `format`"
            )),
        }
    }

    pub fn take(&mut self, session: &mut Session, frame: &Captured) {
        let (shared, now) = (&*self.shared, Timestamp::now());
        let skipped = session
            .sequence
            .replace(frame.sequence)
            .map_or(0, |last| frame.sequence.saturating_sub(last).saturating_sub(1));
        lock(&shared.state).skipped += u64::from(skipped);
        let is_new = session.bytes != frame.planes;
        // v4l2loopback overwrites a buffer that a slow reader still holds. Were the buffer itself decoded, the
        // bytes that are kept could be newer than the picture, and no later frame would ever count as new.
        if is_new {
            session.bytes.resize(frame.planes.len(), Vec::new());
            session.bytes.iter_mut().zip(&frame.planes).for_each(|(kept, plane)| (*plane).clone_into(kept));
        }
        let planes: Vec<&[u8]> = session.bytes.iter().map(Vec::as_slice).collect();
        if frame.is_flagged || is_new && session.decoder.decode(&planes, &mut session.picture).is_err() {
            session.bytes.clear();
            session.damaged_in_a_row += 1;
            lock(&shared.state).damaged += 1;
            return;
        }
        let at =
            frame.at.filter(|at| *at <= now && *at > Timestamp::default()).unwrap_or(now) - shared.config.latency.0;
        if is_new {
            match self.no_signal_patterns.iter().find_map(|pattern| pattern.recognise(&session.picture)) {
                Some(problem) => self.report(CaptureError::NoSignal(problem), at),
                None => {
                    if self.shown.replace(session.mode) != Some(session.mode)
                        && now < lock(&shared.state).undecided_until
                    {
                        shared.history.outages().cancel_current();
                    }
                    shared.history.push(&viewport::upright(&session.picture, &shared.config), at);
                }
            }
        }
        shared.history.note_sample(at);
        (self.last_frame, session.damaged_in_a_row) = (Timestamp::now(), 0);
        lock(&shared.state).known_until = at;
        shared.changed.notify_all();
    }
}
