//! The consoles' lines as they come: recording them, `fail_on`, and what we sent ourselves.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

use crate::config::BenchConfig;
use crate::device::console::Line;
use crate::engine::Observer;
use crate::engine::devices::Recordings;
use crate::step::{ReasonCode, StepError};
use crate::util::clock::Timestamp;

const MAX_SENT_LINES: usize = 8;

pub struct ConsoleMonitor {
    config: Arc<BenchConfig>,
    observer: Arc<dyn Observer>,
    /// Kept until a step takes it, so that a line between two steps fails the next one.
    unreported: RefCell<Option<StepError>>,
    /// The test's first forbidden line.
    first_forbidden: RefCell<Option<StepError>>,
    test_began: Timestamp,
    is_muted: bool,
    sent: VecDeque<String>,
}

impl ConsoleMonitor {
    pub(super) fn new(config: Arc<BenchConfig>, observer: Arc<dyn Observer>) -> Self {
        Self {
            config,
            test_began: Timestamp::now(),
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
        self.test_began = Timestamp::now();
        self.sent.clear();
    }

    pub fn forbids_lines(&self) -> bool {
        self.config.consoles.iter().any(|console| !console.fail_on.is_empty())
    }

    /// Records the lines that are new, and notes one that is forbidden.
    pub fn read(&self, recordings: &Recordings, with_open_line: bool) {
        let mut unreported = self.unreported.borrow_mut();
        let (mut lines, mut loss) = (Vec::new(), None);
        for (index, config) in self.config.consoles.iter().enumerate() {
            let Ok(printed) = recordings.console(index).map(|console| console.printed()) else { continue };
            let (new, lost) = printed.take_new(with_open_line);
            lines.extend(new.into_iter().map(|line| (line, config)));
            let title = || config.title();
            if lost > 0 {
                loss = Some(format!("the {} printed faster than it can be read, and {lost} lines were lost", title()));
            } else if !config.fail_on.is_empty()
                && let Some(why) = printed.loss(self.test_began, Timestamp::now())
            {
                loss = Some(format!("the {} has lost lines, which `fail_on` may forbid: {why}", title()));
            }
        }
        lines.sort_by_key(|(line, _)| line.at);
        for (Line { at, text, .. }, config) in lines {
            self.observer.console_line(at, &text);
            if let Some(pattern) = config.fail_on.iter().find(|pattern| pattern.regex().is_match(&text)) {
                let error = ReasonCode::ForbiddenLine.because(format!(
                    "the {} printed \"{text}\", which `fail_on` forbids by {pattern}",
                    config.title()
                ));
                self.first_forbidden.borrow_mut().get_or_insert_with(|| error.clone());
                unreported.get_or_insert(error);
            }
        }
        if let Some(why) = loss {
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
