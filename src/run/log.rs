//! Writes the event log.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use vision::picture::PictureError;

use super::pictures::Pictures;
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

pub type Listener = Box<dyn FnMut(&Record) + Send>;

pub struct Log {
    folder: PathBuf,
    began: Timestamp,
    secrets: Secrets,
    state: Mutex<State>,
    /// Apart from the rest, so that a bus never waits for a picture to be stored.
    trace: Trace,
}

struct State {
    file: File,
    listener: Listener,
    pictures: Pictures,
    /// The file of the last picture that showed a miss or a screenshot.
    telling_picture: Option<String>,
    failure: Option<String>,
}

impl Log {
    pub fn create(folder: &Path, secrets: Secrets, listener: Listener) -> Result<Self, FileError> {
        files::create_folder(folder)?;
        let (path, pictures) = (folder.join(EVENTS_FILE), Pictures::new(folder));
        if path.exists() {
            pictures.remove_old();
        }
        let file = File::create(&path).map_err(FileError::writing(&path))?;
        let state = State { file, listener, pictures, telling_picture: None, failure: None };
        Ok(Self {
            folder: folder.into(),
            began: Timestamp::now(),
            secrets,
            state: Mutex::new(state),
            trace: Trace::new(folder.join(TRACE_FILE))?,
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
        self.flush();
        self.trace
            .flush()
            .err()
            .map(|error| error.to_string())
            .or(self.trace.remark())
            .into_iter()
            .for_each(|text| self.write(Event::Notice { text }));
        self.write(Event::RunEnded { cancelled });
    }

    /// Waits for the last picture, so that [`Observer::ensure_recorded`] speaks for all that has been observed.
    pub fn flush(&self) {
        let state = &mut *lock(&self.state);
        if let Err(error) = state.pictures.flush() {
            state.failure.get_or_insert(error.to_string());
        }
    }

    fn store(&self, state: &mut State, observation: &Observation, view: &View) -> Result<Option<String>, PictureError> {
        let pictures = &mut state.pictures;
        let file = match observation.kind {
            ObservationKind::Screenshot => {
                Some(pictures.store_screenshot(&view.frame, &self.secrets.redact(&observation.text))?)
            }
            kind => pictures.store(&view.frame, kind)?,
        };
        if matches!(observation.kind, ObservationKind::Missed | ObservationKind::Screenshot) {
            // A script is told of this file as soon as its step has ended.
            pictures.flush()?;
            state.telling_picture.clone_from(&file);
        }
        Ok(file)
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
        self.trace.flush().map_err(|error| ReasonCode::Storage.because(error))?;
        lock(&self.state).failure.as_ref().map_or(Ok(()), |why| Err(ReasonCode::Storage.because(why)))
    }

    fn can_frame(&self, interface: &str, at: Timestamp, event: &BusEvent) {
        self.trace.add(interface, at, event);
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
