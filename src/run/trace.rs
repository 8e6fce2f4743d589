//! Every CAN frame of a run, as a `candump` log. A thread of its own writes it, so that a slow disk holds up no bus.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use crate::dbc::BusEvent;
use crate::dbc::candump::Line;
use crate::util::clock::Timestamp;
use crate::util::files::{FileError, MIB};
use crate::util::sync::lock;

pub const TRACE_FILE: &str = "can.log";
/// About two hours of a busy bus.
const MAX_BYTES: u64 = 2048 * MIB;
const BATCH_BYTES: usize = 8 << 10;
/// About a minute of a busy bus. Past this, the bus waits for the disk.
const MAX_PENDING_BYTES: usize = 16 << 20;

pub struct Trace {
    /// One instant on both clocks, so that setting the wall clock cannot bend the trace.
    epoch: (Timestamp, Duration),
    shared: Arc<Shared>,
    /// The writer ends when this is dropped.
    wake_writer: SyncSender<()>,
}

struct Shared {
    path: PathBuf,
    pending: Mutex<Pending>,
    /// Made with the first frame.
    file: Mutex<Option<io::Result<File>>>,
}

#[derive(Default)]
struct Pending {
    lines: String,
    /// With those that have been written.
    total_bytes: u64,
}

impl Trace {
    pub fn new(path: PathBuf) -> Result<Self, FileError> {
        let epoch = (Timestamp::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        let shared = Arc::new(Shared { path, pending: Mutex::default(), file: Mutex::default() });
        let ((wake_writer, wakes), own) = (mpsc::sync_channel(1), Arc::clone(&shared));
        let write = move || wakes.iter().for_each(|()| own.write());
        std::thread::Builder::new().name("trace".into()).spawn(write).map_err(FileError::writing(&shared.path))?;
        Ok(Self { epoch, shared, wake_writer })
    }

    pub fn add(&self, interface: &str, at: Timestamp, event: &BusEvent) {
        let time = self.epoch.1 + at.since(self.epoch.0);
        let line = format!("{}\n", Line { time, interface: interface.into(), event: event.clone() });
        let mut pending = lock(&self.shared.pending);
        if pending.total_bytes <= MAX_BYTES {
            pending.total_bytes += line.len() as u64;
            pending.lines += &line;
        }
        let waiting = pending.lines.len();
        drop(pending);
        if waiting > MAX_PENDING_BYTES {
            self.shared.write();
        } else if waiting >= BATCH_BYTES {
            // If it is full, the writer has been told already.
            let _ = self.wake_writer.try_send(());
        }
    }

    pub fn flush(&self) -> Result<(), FileError> {
        self.shared.write();
        match &*lock(&self.shared.file) {
            Some(Err(error)) => {
                Err(FileError::writing(&self.shared.path)(io::Error::new(error.kind(), error.to_string())))
            }
            _ => Ok(()),
        }
    }

    pub fn remark(&self) -> Option<String> {
        let is_cut = lock(&self.shared.pending).total_bytes > MAX_BYTES;
        is_cut.then(|| format!("{TRACE_FILE} ends early, at its limit of {} MiB", MAX_BYTES / MIB))
    }
}

impl Drop for Trace {
    fn drop(&mut self) {
        self.shared.write();
    }
}

impl Shared {
    /// The first failure stays in the file's place.
    fn write(&self) {
        let slot = &mut *lock(&self.file);
        let lines = std::mem::take(&mut lock(&self.pending).lines);
        if !lines.is_empty()
            && let Ok(file) = slot.get_or_insert_with(|| File::create(&self.path))
            && let Err(error) = file.write_all(lines.as_bytes())
        {
            *slot = Some(Err(error));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_taken_while_the_disk_stalls_and_written_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let trace = Trace::new(folder.path().join(TRACE_FILE)).unwrap();
        let frames: Vec<String> = (0..2000).map(|count| format!("123#{count:04X}")).collect();
        let stalled = lock(&trace.shared.file);
        for frame in &frames {
            trace.add("can0", Timestamp::now(), &format!("(0.0) can0 {frame}").parse::<Line>().unwrap().event);
        }
        drop(stalled);
        trace.flush().unwrap();
        let written = std::fs::read_to_string(folder.path().join(TRACE_FILE)).unwrap();
        assert_eq!(Vec::from_iter(written.lines().map(|line| line.split(' ').nth(2).unwrap())), frames);
    }
}
