//! Android's log. A ping is a line that the device is made to log, so its answer has come the way of all the others.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::follow::{Item, Protocol};
use crate::config::{LogLevel, NameFilter};
use crate::device::Unreachable;
use crate::device::adb::{Adb, Stream};
use crate::util::clock::millis;

const PING_TAG: &str = "benchpilot";
/// Android's own limit is about 4 KiB.
const MAX_ENTRY_BYTES: usize = 1 << 16;

pub struct Logcat {
    adb: Arc<Adb>,
    stream: Option<Stream>,
    unread: Vec<u8>,
    reader: Reader,
}

#[derive(Default)]
struct Reader {
    tags: NameFilter,
    level: LogLevel,
    /// Tells our pings from those of other runs.
    ping_prefix: String,
    last_sent: u64,
    last_answered: u64,
    /// The time of the last line that came on a connection that had caught up.
    received_until: Duration,
    progress: Progress,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Progress {
    #[default]
    Backlog,
    /// The backlog holds a ping of ours, so the device has not restarted, and is repeating what we have.
    Repeating,
    CaughtUp,
}

struct Entry<'a> {
    clock: Duration,
    priority: &'a str,
    tag: &'a str,
    message: &'a str,
}

/// Such as `  1700000000.123  4321  4330 I Navigation: route found`.
fn parse(line: &str) -> Option<Entry<'_>> {
    let mut rest = line;
    let mut word = || {
        let (word, after) = rest.trim_start().split_once(' ')?;
        rest = after;
        Some(word)
    };
    let (clock, _process, _thread, priority) = (word()?, word()?, word()?, word()?);
    let (tag, message) = rest.split_once(": ").or(rest.strip_suffix(':').map(|tag| (tag, "")))?;
    Some(Entry { clock: Duration::try_from_secs_f64(clock.parse().ok()?).ok()?, priority, tag: tag.trim(), message })
}

fn severity(priority: &str) -> LogLevel {
    match priority {
        "V" => LogLevel::Verbose,
        "D" => LogLevel::Debug,
        "I" => LogLevel::Info,
        "W" => LogLevel::Warn,
        "E" => LogLevel::Error,
        _ => LogLevel::Fatal,
    }
}

impl Reader {
    fn read(&mut self, line: &str) -> Option<Item> {
        let Some(Entry { clock, priority, tag, message }) = parse(line.trim_end_matches(['\r', '\n'])) else {
            let is_divider = line.starts_with("---------") || line.trim().is_empty();
            return (!is_divider).then(|| Item::Loss("a line of logcat could not be read".into()));
        };
        match self.progress {
            Progress::CaughtUp => self.received_until = clock,
            Progress::Repeating if clock <= self.received_until && tag != PING_TAG => return None,
            _ => {}
        }
        if tag == PING_TAG {
            return self.ping_logged(message.strip_prefix(&self.ping_prefix)?.parse().ok()?, clock);
        } else if tag == "chatty" && message.contains(" expire ") {
            return Some(Item::Loss("Android has dropped lines from its buffer".into()));
        }
        let is_kept = self.tags.keeps(tag) && severity(priority) <= self.level;
        is_kept.then(|| Item::Line { text: format!("{priority}/{tag}: {message}"), clock: Some(clock) })
    }

    fn ping_logged(&mut self, number: u64, clock: Duration) -> Option<Item> {
        if number == self.last_sent {
            (self.last_answered, self.received_until, self.progress) = (number, clock, Progress::CaughtUp);
            return Some(Item::Answer { clock: Some(clock) });
        }
        (number <= self.last_answered && self.progress != Progress::CaughtUp).then(|| {
            self.progress = Progress::Repeating;
            Item::Repeated
        })
    }
}

impl Logcat {
    pub fn new(adb: Arc<Adb>, tags: &NameFilter, level: LogLevel) -> Self {
        let ping_prefix = format!("ping-{:016x}-", getrandom::u64().unwrap_or(0));
        let reader = Reader { tags: tags.clone(), level, ping_prefix, ..Reader::default() };
        Self { adb, stream: None, unread: Vec::new(), reader }
    }
}

impl Protocol for Logcat {
    fn name(&self) -> String {
        format!("logcat on {}", self.adb.name())
    }

    fn timeout(&self) -> Duration {
        self.adb.timeout()
    }

    /// Each ping takes room in the device's log.
    fn min_ping_interval(&self) -> Duration {
        millis(100)
    }

    fn connect(&mut self) -> Result<(), Unreachable> {
        // `logcat` takes the shell's place, so that its end is the connection's.
        let pings = format!("while read -r ping; do log -p i -t {PING_TAG} \"$ping\"; done <&3 >/dev/null 2>&1");
        self.stream = Some(self.adb.start(&format!("exec 3<&0; {pings} & exec logcat -v threadtime -v epoch"))?);
        Ok(())
    }

    fn disconnect(&mut self) {
        (self.stream, self.unread, self.reader.progress) = (None, Vec::new(), Progress::Backlog);
    }

    fn ping(&mut self) -> io::Result<()> {
        self.reader.last_sent += 1;
        let ping = format!("{}{}", self.reader.ping_prefix, self.reader.last_sent);
        self.stream.as_mut().ok_or(io::ErrorKind::NotConnected)?.send_line(&ping)
    }

    fn receive(&mut self, wait: Duration) -> io::Result<Option<Vec<Item>>> {
        if self.stream.as_mut().ok_or(io::ErrorKind::NotConnected)?.receive(&mut self.unread, wait)? == 0 {
            return Ok(None);
        }
        let ended = self.unread.iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1);
        let items =
            String::from_utf8_lossy(&self.unread[..ended]).lines().filter_map(|line| self.reader.read(line)).collect();
        self.unread.drain(..ended);
        if self.unread.len() > MAX_ENTRY_BYTES {
            return Err(io::Error::other(format!("it printed a line of more than {} KiB", MAX_ENTRY_BYTES >> 10)));
        }
        Ok(Some(items))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};

    const LOG: &str = "--------- beginning of main
         1700000000.100  1234  1250 W Nav     : no fix: 0 satellites
         1700000000.200  1301  1301 I benchpilot: p1
         1700000000.300  1234  1250 E Nav Engine:
         1700000000.400  1301  1301 I benchpilot: p2
         1700000000.500  1234  1250 I chatty  : uid=1000(system) Binder:1234_2 expire 3 lines
         1700000000.600  1301  1301 I benchpilot: p3";

    fn read(reader: &mut Reader, lines: usize) -> Vec<String> {
        let describe = |item| match item {
            Item::Line { text, .. } => text,
            other => format!("{other:?}")[..4].into(),
        };
        LOG.lines().take(lines).filter_map(|line| reader.read(line)).map(describe).collect()
    }

    #[test]
    fn a_new_connection_gives_only_what_the_last_one_has_not() {
        let reader = &mut Reader { ping_prefix: "p".into(), last_sent: 1, ..Reader::default() };
        assert_eq!(read(reader, 4), ["W/Nav: no fix: 0 satellites", "Answ", "E/Nav Engine: "]);
        // The second ping was logged, but the connection ended before its answer.
        (reader.last_sent, reader.progress) = (3, Progress::Backlog);
        assert_eq!(read(reader, 7), ["W/Nav: no fix: 0 satellites", "Repe", "Loss", "Answ"]);
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn damaged_lines_cause_no_panic(bytes in damaged(&[LOG])) {
            let mut reader = Reader::default();
            String::from_utf8_lossy(&bytes).lines().for_each(|line| drop(reader.read(line)));
        }
    }
}
