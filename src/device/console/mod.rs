//! The device's text console and its logs: sending lines, and what it printed and when.

mod dlt;
mod follow;
mod logcat;
mod serial;

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

pub use dlt::Dlt;
pub use follow::FollowedLog;
pub use logcat::Logcat;
pub use serial::SerialConsole;

use crate::device::{DeviceError, Outages};
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::lock;

const MAX_LINES: usize = 20_000;
const MAX_LINE_BYTES: usize = 4096;
const MAX_LOSSES: usize = 1024;
/// A prompt has no line end. Text counts as a line once it has stood this long without one.
const PROMPT_IDLE_TIME: Duration = millis(100);
/// No prompt ends in a letter or digit, so such text is more likely a line whose rest is late.
const WORD_IDLE_TIME: Duration = millis(1000);

pub trait Console: Send + Sync {
    fn printed(&self) -> &ConsoleLog;

    /// As [`crate::device::display::Display::confirm`].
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
    ended: VecDeque<RawLine>,
    open: RawLine,
    /// How many lines have ended since they were last taken. Those beyond `ended` are lost.
    new: usize,
    open_taken_at: Timestamp,
    /// When the last line came that is no longer among `ended`.
    forgotten_until: Timestamp,
    /// When it turned out that the device had dropped lines, and why.
    losses: VecDeque<(Timestamp, String)>,
}

#[derive(Default)]
struct RawLine {
    bytes: Vec<u8>,
    /// When each piece came, and where in `bytes` it begins.
    pieces: Vec<(Timestamp, usize)>,
    /// For a line of a log, which may have waited in a buffer.
    printed: Option<Timestamp>,
}

#[derive(Default)]
pub struct Line {
    pub at: Timestamp,
    /// How much earlier than `at` the device may have printed it.
    pub delay: Duration,
    pub text: String,
    /// How many bytes of `text` were printed before the time that was asked for, such as an old prompt.
    pub old: usize,
}

impl RawLine {
    fn last_byte(&self) -> Timestamp {
        self.pieces.last().map_or(Timestamp::default(), |(at, _)| *at)
    }

    fn read(&self, start: Timestamp) -> Line {
        let cut = self.pieces.iter().find(|(at, _)| *at > start).map_or(self.bytes.len(), |(_, offset)| *offset);
        let text = readable(&self.bytes);
        let delay = self.printed.map_or(Duration::ZERO, |printed| self.last_byte().since(printed));
        Line { at: self.last_byte(), delay, old: text.floor_char_boundary(readable(&self.bytes[..cut]).len()), text }
    }
}

impl ConsoleLog {
    pub fn push(&self, bytes: &[u8], at: Timestamp) {
        self.append(bytes, at, None);
    }

    fn push_line(&self, text: &str, at: Timestamp, printed: Timestamp) {
        self.append(format!("{text}\n").as_bytes(), at, Some(printed));
    }

    fn append(&self, bytes: &[u8], at: Timestamp, printed: Option<Timestamp>) {
        let lines = &mut *lock(&self.lines);
        for &byte in bytes {
            if lines.open.pieces.is_empty() || lines.open.last_byte() != at {
                lines.open.pieces.push((at, lines.open.bytes.len()));
            }
            if byte != b'\n' {
                lines.open.bytes.push(byte);
            }
            if byte == b'\n' || lines.open.bytes.len() == MAX_LINE_BYTES {
                if lines.ended.len() == MAX_LINES {
                    lines.forgotten_until = lines.ended.pop_front().unwrap_or_default().last_byte();
                }
                lines.ended.push_back(RawLine { printed, ..std::mem::take(&mut lines.open) });
                lines.new += 1;
            }
        }
    }

    fn note_loss(&self, at: Timestamp, why: String) {
        let losses = &mut lock(&self.lines).losses;
        if losses.len() == MAX_LOSSES {
            losses.pop_front();
        }
        losses.push_back((at, why));
    }

    /// Why lines are missing that the device printed after `start` and up to `end`, if any are.
    pub fn loss(&self, start: Timestamp, end: Timestamp) -> Option<String> {
        let losses = &lock(&self.lines).losses;
        // Those that were pushed out may have been in that time.
        let is_full = losses.len() == MAX_LOSSES;
        losses.iter().find(|(at, _)| *at > start && (*at <= end || is_full && start < end)).map(|(_, why)| why.clone())
    }

    /// Whether all the lines that came after `instant` are still kept.
    pub fn is_complete_since(&self, instant: Timestamp) -> bool {
        lock(&self.lines).forgotten_until <= instant
    }

    /// The lines that have ended since this was last asked, and how many more were lost before that.
    /// An open line that is taken comes again when it ends.
    pub fn take_new(&self, with_open_line: bool) -> (Vec<Line>, usize) {
        let lines = &mut *lock(&self.lines);
        let (count, kept, last_byte) = (std::mem::take(&mut lines.new), lines.ended.len(), lines.open.last_byte());
        let is_open_new = with_open_line
            && !lines.open.bytes.is_empty()
            && std::mem::replace(&mut lines.open_taken_at, last_byte) != last_byte;
        let new = lines.ended.range(kept.saturating_sub(count)..).chain(is_open_new.then_some(&lines.open));
        (new.map(|line| line.read(Timestamp::default())).collect(), count.saturating_sub(kept))
    }

    /// The lines printed after `start` and up to `end`.
    pub fn between(&self, start: Timestamp, end: Timestamp) -> Vec<Line> {
        let lines = lock(&self.lines);
        let prompt = (!lines.open.bytes.is_empty() && lines.open.last_byte() > start)
            .then(|| lines.open.read(start))
            .map(|line| Line {
                at: line.at
                    + if line.text.ends_with(char::is_alphanumeric) { WORD_IDLE_TIME } else { PROMPT_IDLE_TIME },
                ..line
            });
        let first = lines.ended.partition_point(|line| line.last_byte() <= start);
        let ended = lines.ended.range(first..).take_while(|line| line.last_byte() <= end);
        ended.map(|line| line.read(start)).chain(prompt.filter(|line| line.at <= end)).collect()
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
        let texts = |end| log.between(at(0), at(end)).into_iter().map(|line| line.text).collect::<Vec<_>>();
        log.push(b"\x1b[32mup\xff\x1b[0m\r\nPIN 12", at(10));
        assert_eq!(texts(900), ["up\u{fffd}"]);
        log.push(b"34\nlogin: ", at(900));
        assert_eq!(texts(1000), ["up\u{fffd}", "PIN 1234", "login: "]);
    }

    #[test]
    fn lines_that_a_flood_pushes_out_are_counted() {
        let log = ConsoleLog::default();
        log.push(&b"x\n".repeat(MAX_LINES + 3), Timestamp::now());
        let (lines, lost) = log.take_new(false);
        assert_eq!((lines.len(), lost, log.take_new(false).1), (MAX_LINES, 3, 0));
    }
}
