//! An Android display, as one `screencap` after another.

use std::io::Cursor;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use image::{ImageFormat, ImageReader, Limits, RgbImage};
use vision::geometry::MAX_SIDE;

use super::{Display, History, Snapshots};
use crate::device::adb::{Adb, RETRY_INTERVAL, Shell};
use crate::device::{DeviceError, Unreachable};
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::sync::{Worker, lock};

const DEFAULT_INTERVAL: Duration = millis(200);
const POLL: Duration = millis(5);
/// Beyond the waits of `adb`, each of which has its own limit.
const THREAD_TIMEOUT: Duration = Duration::from_secs(120);
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub struct ScreencapDisplay {
    capturer: Arc<Capturer>,
    _thread: Worker,
}

struct Capturer {
    adb: Arc<Adb>,
    history: History,
    snapshots: Snapshots,
    /// When a picture was last waited for.
    wanted: Mutex<Timestamp>,
}

impl ScreencapDisplay {
    /// A device that is not there is an outage.
    pub fn open(adb: Arc<Adb>, display_id: Option<u64>, interval: Option<Duration>) -> Result<Self, DeviceError> {
        let (history, snapshots) = (History::empty(), Snapshots::default());
        let capturer = Arc::new(Capturer { adb, history, snapshots, wanted: Mutex::default() });
        let command = display_id.map_or("screencap -p".into(), |id| format!("screencap -p -d {id}"));
        let own = Arc::clone(&capturer);
        let thread =
            Worker::spawn("screencap", move |stop| own.run(&command, interval.unwrap_or(DEFAULT_INTERVAL), &stop));
        let _thread = thread.map_err(|error| DeviceError::unavailable(capturer.adb.name(), error))?;
        let display = Self { capturer, _thread };
        display.confirm()?;
        Ok(display)
    }
}

impl Capturer {
    fn run(&self, command: &str, interval: Duration, stop: &StopFlag) {
        let mut shell = Shell::new(Arc::clone(&self.adb)).stopped_by(stop.clone());
        while !stop.is_raised() {
            let asked = Timestamp::now();
            let picture = self.capture(&mut shell, command);
            let (arrived, has_failed) = (Timestamp::now(), picture.is_err());
            // A picture is dated back, but the beginning and the end of an outage are not.
            self.snapshots.add(asked, arrived, |from| match picture {
                Ok(picture) => {
                    self.history.outages().end(arrived);
                    self.history.push(&picture, from);
                }
                Err(Unreachable { cause, is_excusable }) => {
                    self.history.outages().begin(asked, cause.clone(), is_excusable);
                    self.history.begin_outage(from, cause, is_excusable);
                }
            });
            let next = if has_failed { arrived + RETRY_INTERVAL } else { asked + interval };
            while Timestamp::now() < next && !stop.is_raised() && (has_failed || *lock(&self.wanted) <= asked) {
                sleep_until(Timestamp::now() + POLL);
            }
        }
    }

    fn capture(&self, shell: &mut Shell, command: &str) -> Result<RgbImage, Unreachable> {
        let reply = shell.run(command)?;
        // A device with several displays prints a warning first.
        let Some(start) = reply.bytes.windows(PNG_SIGNATURE.len()).position(|bytes| bytes == PNG_SIGNATURE) else {
            let said = reply.text().err().unwrap_or("it printed no PNG".into());
            return Err(self.adb.lost(format!("`{command}` gave no picture: {said}")));
        };
        let (mut reader, mut limits) =
            (ImageReader::with_format(Cursor::new(&reply.bytes[start..]), ImageFormat::Png), Limits::default());
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE as u32), Some(MAX_SIDE as u32));
        reader.limits(limits);
        let decoded = reader.decode().map_err(|error| self.adb.lost(format!("its picture cannot be read: {error}")))?;
        Ok(decoded.into_rgb8())
    }
}

impl Display for ScreencapDisplay {
    fn history(&self) -> &History {
        &self.capturer.history
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let asked = Timestamp::now();
        *lock(&self.capturer.wanted) = asked;
        // An outage needs no proof, and each try to connect may take long.
        if self.history().outages().current().is_some() {
            self.capturer.snapshots.pin(asked);
            return Ok(asked);
        }
        loop {
            match self.capturer.snapshots.complete_until() {
                complete if complete >= asked => return Ok(complete),
                _ if asked.elapsed() > 8 * self.capturer.adb.timeout() + THREAD_TIMEOUT => {
                    return Err(DeviceError::lost(self.capturer.adb.name(), "`adb` does not answer"));
                }
                _ => sleep_until(Timestamp::now() + POLL),
            }
        }
    }

    fn snapshots(&self) -> Option<&Snapshots> {
        Some(&self.capturer.snapshots)
    }

    fn remedy_for_pauses(&self) -> &'static str {
        "`screencap` is slow, so use an HDMI grabber, or raise `shortest_event` if nothing briefer matters"
    }
}
