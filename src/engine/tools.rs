//! Tool steps, and asking a person.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde_json::{Map, Value};

use super::timeline::POLL;
use super::{Bench, ObservationKind};
use crate::config::ToolKind;
use crate::device::tool::ToolSpec;
use crate::step::{Action, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

const DEFAULT_PATIENCE: Duration = Duration::from_secs(600);
const MAX_OUTPUT_CHARACTERS: usize = 16_000;

impl Bench {
    pub fn tool_offers(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<ToolSpec>, StepError> {
        self.toolbox.offers(is_wanted).map_err(|why| ReasonCode::ToolFailed.because(why))
    }

    /// What the last tool step gave.
    pub fn tool_output(&self) -> &str {
        &self.tool_output
    }

    pub(super) fn use_tool(
        &mut self,
        action: &Action,
        name: &str,
        with: &Map<String, Value>,
        into: Option<&str>,
    ) -> Result<(), StepError> {
        let config = Arc::clone(&self.config);
        let tool = config.tool(name).map_err(|why| ReasonCode::InvalidStep.because(why))?.1;
        let mut stimulus = self.moment(Timestamp::now());
        let mut output = self
            .toolbox
            .call(name, with)
            .map_err(|why| ReasonCode::ToolFailed.because(format!("the tool `{name}` failed: {why}")))?;
        stimulus.complete(stimulus.began);
        if let ToolKind::Ask = tool.kind {
            output = self.ask(&config.secrets.redact(&output))?;
        }
        if tool.has_effect() {
            self.adopt(stimulus);
            self.cursor = Timestamp::now();
        }
        self.tool_output = config.secrets.redact(output.trim_end()).chars().take(MAX_OUTPUT_CHARACTERS).collect();
        self.tell(ObservationKind::Did, action, None, None);
        if !self.tool_output.is_empty() {
            self.note(format!("it gave: {}", self.tool_output.chars().take(500).collect::<String>()));
        }
        into.inspect(|name| self.set_variable(name, self.tool_output.clone()));
        Ok(())
    }

    /// Through the service if there is one, and else on the terminal.
    fn ask(&mut self, question: &str) -> Result<String, StepError> {
        let patience = self.config.planning.ask_timeout.map_or(DEFAULT_PATIENCE, |span| span.0);
        let (monitor, deadline, mut typed) = (self.devices.monitor.clone(), Timestamp::now() + patience, Vec::new());
        self.note(format!("asking: {question}"));
        if !self.is_served {
            let _ = write!(std::io::stderr(), "\n{}\n> ", question.replace(char::is_control, " "));
        }
        monitor.pose(Some(question));
        let mut wait = || {
            while Timestamp::now() < deadline {
                if let Some(answer) = if self.is_served { monitor.take_answer() } else { typed_line(&mut typed)? } {
                    return Ok(answer);
                }
                self.sleep_until(Timestamp::now() + POLL)?;
            }
            Err(ReasonCode::ToolFailed.because(format!("nobody answered within {}", PlanDuration(patience))))
        };
        let answer = wait();
        monitor.pose(None);
        answer
    }
}

/// Takes what has come on standard input, without waiting.
fn typed_line(typed: &mut Vec<u8>) -> Result<Option<String>, StepError> {
    let (input, mut byte) = (std::io::stdin(), [0]);
    while poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&Timespec::default())).is_ok_and(|ready| ready > 0) {
        match rustix::io::read(&input, &mut byte) {
            Ok(1) if byte != *b"\n" && typed.len() < MAX_OUTPUT_CHARACTERS => typed.extend(byte),
            Ok(count) if count > 0 || !typed.is_empty() => return Ok(Some(String::from_utf8_lossy(typed).into())),
            _ => return Err(ReasonCode::ToolFailed.because("nobody is there to ask: standard input is closed")),
        }
    }
    Ok(None)
}
