//! Tool steps, and asking a person.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde_json::{Map, Value};

use crate::config::{ToolConfig, ToolKind};
use crate::device::tool::ToolSpec;
use crate::engine::timeline::POLL;
use crate::engine::{Bench, ObservationKind};
use crate::step::{Action, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

const DEFAULT_ASK_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_OUTPUT_CHARACTERS: usize = 16_000;

pub fn tool_specs(bench: &mut Bench, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<ToolSpec>, StepError> {
    bench.actions.toolbox.tool_specs(is_wanted).map_err(|why| ReasonCode::ToolFailed.because(why))
}

/// Replaces those that the session's client carries out.
pub fn set_client_tools(bench: &mut Bench, tools: BTreeMap<String, ToolConfig>) {
    bench.actions.toolbox.of_client = tools;
}

pub fn find_tool(bench: &Bench, name: &str) -> Result<ToolConfig, StepError> {
    bench.actions.toolbox.find(name).map(|(_, tool)| tool).map_err(|why| ReasonCode::InvalidStep.because(why))
}

/// Those of servers go by their server's name.
pub fn tool_names(bench: &Bench) -> Vec<String> {
    bench.config.tools.keys().chain(bench.actions.toolbox.of_client.keys()).cloned().collect()
}

/// What the last tool step gave.
pub fn tool_output(bench: &Bench) -> &str {
    &bench.actions.tool_output
}

pub(super) fn call(
    bench: &mut Bench,
    action: &Action,
    name: &str,
    with: &Map<String, Value>,
    into: Option<&str>,
) -> Result<(), StepError> {
    let config = Arc::clone(&bench.config);
    let tool = find_tool(bench, name)?;
    let stimulus = bench.timeline.moment(Timestamp::now());
    let mut output = bench
        .actions
        .toolbox
        .call(name, with)
        .map_err(|why| ReasonCode::ToolFailed.because(format!("the tool `{name}` failed: {why}")))?;
    if let ToolKind::Ask = tool.kind {
        output = ask(bench, &config.secrets.redact(&output))?;
    }
    if tool.has_effect() {
        let began = stimulus.began;
        bench.add_stimulus(stimulus.completed_at(began));
        bench.timeline.advance_to(Timestamp::now());
    }
    bench.actions.tool_output = config.secrets.redact(output.trim_end()).chars().take(MAX_OUTPUT_CHARACTERS).collect();
    bench.emit(ObservationKind::Did, action, None, None);
    if !bench.actions.tool_output.is_empty() {
        bench.note(format!("it gave: {}", bench.actions.tool_output.chars().take(500).collect::<String>()));
    }
    into.inspect(|name| bench.set_variable(name, bench.actions.tool_output.clone()));
    Ok(())
}

/// Through the service if there is one, and else on the terminal.
fn ask(bench: &mut Bench, question: &str) -> Result<String, StepError> {
    let timeout = bench.config.planning.ask_timeout.map_or(DEFAULT_ASK_TIMEOUT, |span| span.0);
    let (monitor, deadline, mut typed) = (bench.devices.monitor.clone(), Timestamp::now() + timeout, Vec::new());
    bench.note(format!("asking: {question}"));
    if !bench.actions.is_served {
        let _ = write!(std::io::stderr(), "\n{}\n> ", question.replace(char::is_control, " "));
    }
    monitor.pose(Some(question));
    let mut wait = || {
        while Timestamp::now() < deadline {
            if let Some(answer) = if bench.actions.is_served { monitor.take_answer() } else { typed_line(&mut typed)? }
            {
                return Ok(answer);
            }
            bench.timeline.sleep_until(Timestamp::now() + POLL)?;
        }
        Err(ReasonCode::ToolFailed.because(format!("nobody answered within {}", PlanDuration(timeout))))
    };
    let answer = wait();
    monitor.pose(None);
    answer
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
