//! Every CAN frame of a run, as a `candump` log.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::dbc::BusEvent;
use crate::dbc::candump::Line;
use crate::util::clock::Timestamp;
use crate::util::files::{FileError, MIB};

pub const TRACE_FILE: &str = "can.log";
/// About two hours of a busy bus.
const MAX_BYTES: u64 = 2048 * MIB;

pub struct Trace {
    path: PathBuf,
    /// One instant on both clocks, so that setting the wall clock cannot bend the trace.
    epoch: (Timestamp, Duration),
    /// Made with the first frame.
    file: Option<io::Result<BufWriter<File>>>,
    bytes: u64,
}

impl Trace {
    pub fn new(path: PathBuf) -> Self {
        let epoch = (Timestamp::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        Self { path, epoch, file: None, bytes: 0 }
    }

    pub fn add(&mut self, interface: &str, at: Timestamp, event: &BusEvent) {
        let slot = self.file.get_or_insert_with(|| File::create(&self.path).map(BufWriter::new));
        let (Ok(file), false) = (&mut *slot, self.bytes > MAX_BYTES) else { return };
        let line = format!(
            "{}\n",
            Line { time: self.epoch.1 + at.since(self.epoch.0), interface: interface.into(), event: event.clone() }
        );
        self.bytes += line.len() as u64;
        if let Err(error) = file.write_all(line.as_bytes()) {
            *slot = Err(error);
        }
    }

    pub fn flush(&mut self) -> Result<(), FileError> {
        match &mut self.file {
            Some(Ok(file)) => file.flush(),
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            None => Ok(()),
        }
        .map_err(FileError::writing(&self.path))
    }

    pub fn remark(&self) -> Option<String> {
        (self.bytes > MAX_BYTES).then(|| format!("{TRACE_FILE} ends early, at its limit of {} MiB", MAX_BYTES / MIB))
    }
}
