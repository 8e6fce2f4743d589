//! The console's lines as they come: recording them, `fail_on`, and what we sent ourselves.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use crate::config::BenchConfig;
use crate::device::console::Line;
use crate::engine::Observer;
use crate::engine::devices::Recordings;
use crate::step::{Pattern, ReasonCode, StepError};

const MAX_SENT_LINES: usize = 8;

pub struct ConsoleMonitor {
    fail_on: Vec<Pattern>,
    observer: Arc<dyn Observer>,
    /// Kept until a step takes it, so that a line between two steps fails the next one.
    unreported: RefCell<Option<StepError>>,
    /// The test's first forbidden line.
    first_forbidden: RefCell<Option<StepError>>,
    is_muted: bool,
    sent: VecDeque<String>,
}

impl ConsoleMonitor {
    pub(super) fn new(config: &BenchConfig, observer: Arc<dyn Observer>) -> Self {
        Self {
            fail_on: config.console.iter().flat_map(|console| console.fail_on.clone()).collect(),
            observer,
            unreported: RefCell::default(),
            first_forbidden: RefCell::default(),
            is_muted: false,
            sent: VecDeque::new(),
        }
    }

    pub(super) fn begin_test(&mut self) {
        self.unreported.take();
        self.first_forbidden.take();
        self.sent.clear();
    }

    pub fn forbids_lines(&self) -> bool {
        !self.fail_on.is_empty()
    }

    /// Records the lines that are new, and notes one that is forbidden.
    pub fn read(&self, recordings: &Recordings, with_open_line: bool) {
        let Ok(console) = recordings.console() else { return };
        let (lines, lost) = console.printed().take_new(with_open_line);
        let mut unreported = self.unreported.borrow_mut();
        for Line { at, text, .. } in lines {
            self.observer.console_line(at, &text);
            if let Some(pattern) = self.fail_on.iter().find(|pattern| pattern.regex().is_match(&text)) {
                let error = ReasonCode::ForbiddenLine
                    .because(format!("the console printed \"{text}\", which `fail_on` forbids by {pattern}"));
                self.first_forbidden.borrow_mut().get_or_insert_with(|| error.clone());
                unreported.get_or_insert(error);
            }
        }
        if lost > 0 {
            let why = format!("the console printed faster than it can be read, and {lost} lines were lost");
            unreported.get_or_insert(ReasonCode::FramesDropped.because(why));
        }
    }

    pub(super) fn take_error(&self) -> Result<(), StepError> {
        self.unreported.take().filter(|_| !self.is_muted).map_or(Ok(()), Err)
    }

    /// The failure that a forbidden line has earned the test, in whichever of its phases.
    pub fn first_forbidden(&self) -> Option<StepError> {
        self.first_forbidden.borrow().clone()
    }

    /// With `is_muted`, a forbidden line still fails the test but stops no step, as teardown must go on.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.is_muted = is_muted;
    }

    pub fn note_sent(&mut self, line: &str) {
        self.sent.truncate(MAX_SENT_LINES - 1);
        self.sent.push_front(line.into());
    }

    /// The last lines that were sent, which the device may echo.
    pub fn sent(&self) -> impl Iterator<Item = &str> {
        self.sent.iter().map(String::as_str)
    }
}
