//! Writes the event log and the pictures that it refers to.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use image::RgbImage;
use vision::frame::Frame;
use vision::picture::{self, PictureError};

use super::trace::{TRACE_FILE, Trace};
use super::{Event, Picture, Record};
use crate::config::Secrets;
use crate::dbc::BusEvent;
use crate::engine::{Measurement, Observation, ObservationKind, Observer, Phase, SignalTrace, View};
use crate::plan::Origin;
use crate::step::{ReasonCode, StepError};
use crate::util::clock::Timestamp;
use crate::util::files::{self, FileError};
use crate::util::sync::lock;

pub const EVENTS_FILE: &str = "events.jsonl";
const FRAMES_FOLDER: &str = "frames";
/// Past this, only failures and screenshots get a picture.
const MAX_ROUTINE_PICTURES: usize = 5000;
const MAX_PICTURE_WIDTH: u32 = 1920;
const MAX_CLIP_WIDTH: u32 = 640;
const JPEG_QUALITY: u8 = 78;

pub type Listener = Box<dyn FnMut(&Record) + Send>;

pub struct Log {
    folder: PathBuf,
    began: Timestamp,
    secrets: Secrets,
    state: Mutex<State>,
    /// Apart from the rest, so that a bus never waits for a picture to be stored.
    trace: Mutex<Trace>,
}

struct State {
    file: File,
    listener: Listener,
    pictures: usize,
    last_picture: Option<(Frame, String)>,
    /// The file of the last picture that showed a miss or a screenshot.
    telling_picture: Option<String>,
    failure: Option<String>,
}

impl Log {
    pub fn create(folder: &Path, secrets: Secrets, listener: Listener) -> Result<Self, FileError> {
        files::create_folder(folder)?;
        remove_old_frames(&folder.join(FRAMES_FOLDER));
        let path = folder.join(EVENTS_FILE);
        let file = File::create(&path).map_err(FileError::writing(&path))?;
        let state = State { file, listener, pictures: 0, last_picture: None, telling_picture: None, failure: None };
        Ok(Self {
            folder: folder.into(),
            began: Timestamp::now(),
            secrets,
            state: Mutex::new(state),
            trace: Mutex::new(Trace::new(folder.join(TRACE_FILE))),
        })
    }

    pub fn write(&self, mut event: Event) {
        event.device_texts().into_iter().for_each(|text| *text = self.secrets.redact(text));
        let record = Record { ms: self.began.elapsed().as_millis() as u64, event };
        let state = &mut *lock(&self.state);
        let line = serde_json::to_string(&record).map_err(std::io::Error::from);
        if let Err(cause) = line.and_then(|line| state.file.write_all((line + "\n").as_bytes())) {
            state.failure.get_or_insert(FileError::writing(&self.folder.join(EVENTS_FILE))(cause).to_string());
        }
        (state.listener)(&record);
    }

    /// The file of the last miss or screenshot since this was last called.
    pub fn take_telling_picture(&self) -> Option<String> {
        lock(&self.state).telling_picture.take()
    }

    pub fn ms(&self, at: Timestamp) -> u64 {
        at.since(self.began).as_millis() as u64
    }

    pub fn write_traces(&self, lanes: Vec<SignalTrace<Timestamp>>) {
        let timed = |SignalTrace { name, kind, changes }| SignalTrace {
            name,
            kind,
            changes: changes.into_iter().map(|(at, value)| (self.ms(at), value)).collect(),
        };
        self.write(Event::SignalTrace { lanes: lanes.into_iter().map(timed).collect() });
    }

    /// Once the buses are closed.
    pub fn end(&self, cancelled: bool) {
        let trace = &mut *lock(&self.trace);
        trace
            .flush()
            .err()
            .map(|error| error.to_string())
            .or(trace.remark())
            .into_iter()
            .for_each(|text| self.write(Event::Notice { text }));
        self.write(Event::RunEnded { cancelled });
    }

    fn store(&self, state: &mut State, observation: &Observation, view: &View) -> Result<Option<String>, PictureError> {
        if observation.kind == ObservationKind::Screenshot {
            state.pictures += 1;
            let text = self.secrets.redact(&observation.text);
            let name: String = text.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
            let file = format!("{FRAMES_FOLDER}/{:04}-{name}.png", state.pictures);
            return picture::save_png(&view.frame.picture(), &self.folder.join(&file)).map(|()| Some(file));
        }
        match &state.last_picture {
            Some((frame, file)) if frame.is(&view.frame) => return Ok(Some(file.clone())),
            _ if state.pictures >= MAX_ROUTINE_PICTURES && observation.kind != ObservationKind::Missed => {
                return Ok(None);
            }
            _ => state.pictures += 1,
        }
        let is_clip = observation.kind == ObservationKind::Clip;
        let picture = narrowed(view.frame.picture(), if is_clip { MAX_CLIP_WIDTH } else { MAX_PICTURE_WIDTH });
        let file = format!("{FRAMES_FOLDER}/{:04}.jpg", state.pictures);
        files::write(&self.folder.join(&file), &picture::jpeg(&picture, JPEG_QUALITY)?)?;
        state.last_picture = (!is_clip).then(|| (view.frame.clone(), file.clone()));
        Ok(Some(file))
    }
}

impl Observer for Log {
    fn step_started(&self, text: &dyn std::fmt::Display, origin: &Origin, phase: Phase) {
        let (line, file) = (origin.line, origin.file.file_name().unwrap_or_default().to_string_lossy().into());
        self.write(Event::StepStarted { text: text.to_string(), phase, line, file });
    }

    fn step_ended(&self, error: Option<&StepError>) {
        self.write(Event::StepEnded { reason: error.cloned() });
    }

    fn ensure_recorded(&self) -> Result<(), StepError> {
        lock(&self.trace).flush().map_err(|error| ReasonCode::Storage.because(error))?;
        lock(&self.state).failure.as_ref().map_or(Ok(()), |why| Err(ReasonCode::Storage.because(why)))
    }

    fn can_frame(&self, interface: &str, at: Timestamp, event: &BusEvent) {
        lock(&self.trace).add(interface, at, event);
    }

    fn measured(&self, name: &str, measurement: Measurement) {
        self.write(Event::Measured { name: name.into(), measurement });
    }

    fn console_line(&self, at: Timestamp, line: &str) {
        self.write(Event::Console { at_ms: self.ms(at), line: line.into() });
    }

    fn observe(&self, observation: Observation) {
        let picture = observation.view.as_ref().and_then(|view| {
            let state = &mut *lock(&self.state);
            let file = self
                .store(state, &observation, view)
                .map_err(|error| state.failure = Some(error.to_string()))
                .ok()??;
            if matches!(observation.kind, ObservationKind::Missed | ObservationKind::Screenshot) {
                state.telling_picture = Some(file.clone());
            }
            let bounds = view.frame.bounds();
            Some(Picture { file, size: [bounds.w, bounds.h], boxes: view.boxes.clone(), strokes: view.strokes.clone() })
        });
        self.write(Event::Observed {
            at_ms: self.ms(observation.at),
            kind: observation.kind,
            text: observation.text,
            actual: observation.actual,
            picture,
        });
    }
}

/// Scaled down to at most that width.
pub fn narrowed(picture: RgbImage, width: u32) -> RgbImage {
    if picture.width() <= width {
        return picture;
    }
    image::imageops::thumbnail(&picture, width, (picture.height() * width / picture.width()).max(1))
}

/// Only those that an earlier run in this folder numbered, since `--out` may hold the user's own files.
fn remove_old_frames(folder: &Path) {
    if !folder.with_file_name(EVENTS_FILE).exists() {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().get(..4).is_some_and(|start| start.iter().all(u8::is_ascii_digit)) {
            // One that stays does no harm: no event refers to it.
            let _ = fs::remove_file(entry.path());
        }
    }
}
