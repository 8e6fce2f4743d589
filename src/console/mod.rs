//! The device's text console: sending lines, and what it printed and when.

mod serial;

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

pub use serial::SerialConsole;

use crate::clock::{Timestamp, millis};
use crate::device::{DeviceError, Outages};
use crate::sync::lock;

const MOST_LINES: usize = 20_000;
const LONGEST_LINE_BYTES: usize = 4096;
/// A prompt has no line end. Text counts as a line once it has stood this long without one.
const PROMPT_QUIET: Duration = millis(100);

pub trait Console: Send {
    fn printed(&self) -> &ConsoleLog;

    /// As [`crate::display::Display::confirm`].
    fn confirm(&self) -> Result<Timestamp, DeviceError>;

    fn send_line(&self, line: &str) -> Result<(), DeviceError>;
}

#[derive(Default)]
pub struct ConsoleLog {
    lines: Mutex<Lines>,
    pub outages: Outages,
}

#[derive(Default)]
struct Lines {
    ended: VecDeque<(Timestamp, String)>,
    open: Vec<u8>,
    last_byte: Timestamp,
    /// How many of the ended lines, from the last, have not been taken.
    new: usize,
    open_taken_at: Timestamp,
}

impl ConsoleLog {
    pub fn push(&self, bytes: &[u8], at: Timestamp) {
        let mut lines = lock(&self.lines);
        lines.last_byte = at;
        for &byte in bytes {
            if byte != b'\n' {
                lines.open.push(byte);
            }
            if byte == b'\n' || lines.open.len() == LONGEST_LINE_BYTES {
                let line = readable(&std::mem::take(&mut lines.open));
                if lines.ended.len() == MOST_LINES {
                    lines.ended.pop_front();
                }
                lines.ended.push_back((at, line));
                lines.new = (lines.new + 1).min(MOST_LINES);
            }
        }
    }

    /// The lines that have ended since this was last asked. An open line that is taken comes again when it ends.
    pub fn take_new(&self, with_open_line: bool) -> Vec<(Timestamp, String)> {
        let lines = &mut *lock(&self.lines);
        let mut new: Vec<_> =
            lines.ended.range(lines.ended.len() - std::mem::take(&mut lines.new)..).cloned().collect();
        if with_open_line
            && !lines.open.is_empty()
            && std::mem::replace(&mut lines.open_taken_at, lines.last_byte) != lines.last_byte
        {
            new.push((lines.last_byte, readable(&lines.open)));
        }
        new
    }

    /// The lines printed after `start` and up to `end`, with their times.
    pub fn between(&self, start: Timestamp, end: Timestamp) -> Vec<(Timestamp, String)> {
        let lines = lock(&self.lines);
        let is_prompt = !lines.open.is_empty() && lines.last_byte > start;
        let prompt = is_prompt.then(|| (lines.last_byte + PROMPT_QUIET, readable(&lines.open)));
        let first = lines.ended.partition_point(|(at, _)| *at <= start);
        lines.ended.range(first..).cloned().chain(prompt).filter(|(at, _)| *at <= end).collect()
    }
}

fn readable(bytes: &[u8]) -> String {
    ::console::strip_ansi_codes(&String::from_utf8_lossy(bytes)).replace('\r', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_line_counts_only_once_nothing_follows() {
        let (log, at) = (ConsoleLog::default(), |time| Timestamp::default() + millis(time));
        let texts = |end| log.between(at(0), at(end)).into_iter().map(|(_, line)| line).collect::<Vec<_>>();
        log.push(b"\x1b[32mup\xff\x1b[0m\r\nPIN 12", at(10));
        assert_eq!(texts(20), ["up\u{fffd}"]);
        log.push(b"34\nlogin: ", at(30));
        assert_eq!(texts(200), ["up\u{fffd}", "PIN 1234", "login: "]);
    }
}
