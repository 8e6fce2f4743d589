//! Commands in one shell that stays open. That saves starting `adb` for each, and keeps typed secrets out of `ps`.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::{Adb, RETRY_INTERVAL, Stream};
use crate::device::{DeviceError, Unreachable};
use crate::step::PlanDuration;
use crate::util::clock::{StopFlag, Timestamp, millis, sleep_until};
use crate::util::process::excerpt;

const MAX_OUTPUT_BYTES: usize = 64 << 20;
const POLL: Duration = millis(50);

pub struct Shell {
    pub adb: Arc<Adb>,
    stream: Option<Stream>,
    /// Comes after each command's output, with its exit status.
    end_mark: String,
    stop: StopFlag,
}

pub struct Reply {
    /// Standard output and standard error together.
    pub bytes: Vec<u8>,
    has_succeeded: bool,
}

impl Reply {
    /// The output, or else the complaint. Many of Android's commands complain and still exit with 0.
    pub fn text(&self) -> Result<String, String> {
        let text = String::from_utf8_lossy(&self.bytes);
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_complaint = |line: &&str| line.starts_with("Error:") || line.contains("Exception: ");
        match lines.clone().find(is_complaint) {
            None if self.has_succeeded => Ok(text.trim().into()),
            complaint => Err(excerpt(complaint.or(lines.next()).unwrap_or("it gave no reason")).into()),
        }
    }
}

/// One word for the device's shell, whatever the text holds.
pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

impl Shell {
    /// It connects when it is first used.
    pub fn new(adb: Arc<Adb>) -> Self {
        let end_mark = format!("benchpilot-{:016x}=", getrandom::u64().unwrap_or(0));
        Self { adb, stream: None, end_mark, stop: StopFlag::default() }
    }

    /// On this flag, the wait for a command is given up.
    pub fn stopped_by(self, stop: StopFlag) -> Self {
        Self { stop, ..self }
    }

    /// It is sent only once: a tap whose answer was lost may still have happened.
    pub fn run(&mut self, command: &str) -> Result<Reply, Unreachable> {
        let mut stream = self.stream.take().map_or_else(|| self.adb.start("sh"), Ok)?;
        let reply = self.exchange(&mut stream, command).map_err(|error| self.adb.lost(error))?;
        self.stream = Some(stream);
        Ok(reply)
    }

    /// Proves the connection. One that has gone, as it does when the device restarts, is made again.
    pub fn revive(&mut self) -> Result<(), DeviceError> {
        if self.stream.is_some() && self.run("true").is_ok() {
            return Ok(());
        }
        let deadline = Timestamp::now() + self.adb.timeout();
        loop {
            match self.run("true") {
                Err(failure) if failure.is_excusable && Timestamp::now() < deadline && !self.stop.is_raised() => {
                    sleep_until(Timestamp::now() + RETRY_INTERVAL)
                }
                outcome => return Ok(outcome.map(drop)?),
            }
        }
    }

    /// The output of a command that must succeed.
    pub fn text(&mut self, command: &str) -> Result<String, DeviceError> {
        let program = command.split(' ').next().unwrap_or_default();
        let reply = self.run(command)?;
        reply.text().map_err(|said| DeviceError::unavailable(self.adb.name(), format!("`{program}` failed: {said}")))
    }

    fn exchange(&self, stream: &mut Stream, command: &str) -> io::Result<Reply> {
        stream.send_line(&format!("{command} </dev/null 2>&1; echo {}$?", self.end_mark))?;
        let (mut bytes, began) = (Vec::new(), Timestamp::now());
        loop {
            let is_idle = stream.receive(&mut bytes, POLL)? == 0;
            if let Some((length, has_succeeded)) = self.find_end(&bytes) {
                bytes.truncate(length);
                return Ok(Reply { bytes, has_succeeded });
            } else if bytes.len() > MAX_OUTPUT_BYTES {
                return Err(io::Error::other(format!("a command printed more than {} MiB", MAX_OUTPUT_BYTES >> 20)));
            } else if began.elapsed() > self.adb.timeout() || is_idle && self.stop.is_raised() {
                let limit = PlanDuration(self.adb.timeout());
                return Err(io::Error::other(format!("it did not answer within the `timeout` of {limit}")));
            }
        }
    }

    /// The length of the output, and whether the status is 0.
    fn find_end(&self, bytes: &[u8]) -> Option<(usize, bool)> {
        let line = bytes.strip_suffix(b"\n")?;
        let status = line.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let (rest, status) = line.split_at(line.len() - status);
        Some((rest.strip_suffix(self.end_mark.as_bytes())?.len(), status == b"0"))
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;

    use super::quoted;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_real_shell_takes_a_quoted_text_for_one_word(text in r#"[a '"\\$`;&|()<>*~#!\n%-]{0,12}"#) {
            let line = format!("printf '[%s]' {}", quoted(&text));
            let printed = Command::new("sh").args(["-c", &line]).output().unwrap().stdout;
            prop_assert_eq!(String::from_utf8(printed).unwrap(), format!("[{text}]"));
        }
    }
}
