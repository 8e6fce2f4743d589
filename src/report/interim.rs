//! Writes the reports while a run goes on, since nothing can write them once it is killed.

use std::path::PathBuf;
use std::time::Duration;

use crate::run::Event;
use crate::util::clock::Timestamp;

const MIN_PAUSE: Duration = Duration::from_secs(5);
/// The pause is at least so many times as long as the writing took, which grows with the run.
const PAUSE_FACTOR: u32 = 100;

pub struct Interim {
    folder: PathBuf,
    due: Timestamp,
}

impl Interim {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, due: Timestamp::default() }
    }

    /// Only between tests, where it holds up no check. A test that has not ended is an error in what it writes.
    pub fn follow(&mut self, event: &Event) {
        let began = Timestamp::now();
        if matches!(event, Event::RunStarted { .. } | Event::TestEnded { .. }) && began >= self.due {
            // A fault of the disk is told when the last reports are written.
            let _ = super::write(&self.folder, false);
            self.due = Timestamp::now() + MIN_PAUSE.max(began.elapsed() * PAUSE_FACTOR);
        }
    }
}
