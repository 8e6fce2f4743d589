//! The service's log: journald with fields under systemd, and plain lines elsewhere.

use std::sync::OnceLock;

use tracing::Level;
use tracing_journald::{Priority, PriorityMappings};
use tracing_subscriber::Layer;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

use super::ServiceError;
use super::record::RunRecord;
use crate::engine::DeviceState;
use crate::run::Event;
use crate::step::{StepError, Verdict};

// Scripts rely on these, and systemd/benchpilot.catalog explains them.
const SERVICE_STARTED: &str = "364c833aacea4348ad614186af0e5e84";
const SERVICE_STOPPING: &str = "4939309e63044856a77767e42d0321de";
const SERVICE_HUNG: &str = "6cf3f55cf4c445e3841cf77d62e35236";
const RELOADED: &str = "c00592d4089240b4937a1a3c9b8df7f5";
const RELOAD_REJECTED: &str = "bf64ac91875b46158feb2c437d221c4e";
const RUN_QUEUED: &str = "ca41eb93f9d14b9cbebb0038f1167756";
const RUN_STARTED: &str = "65eab154532e443b923a32d3d6167b8b";
const RUN_ENDED: &str = "235059a0af12457d93027eef3fbda5f9";
const TEST_ENDED: &str = "dccb1e664bd243a6b3fc3448290a2ab8";
const STEP_ENDED: &str = "b3f4b87a1d8f46e4b8e7f7d4a766d4ec";
const FIRING_SKIPPED: &str = "2b7c4e2181dc41f2bd4a711d7222be5b";
const DEVICE_MISSING: &str = "3c9e558bbe2e4e8abf97c43a81cb7dfd";
const DEVICE_BACK: &str = "42164f7351784554995f8515105d8b2c";
const STORAGE_PROBLEM: &str = "ac753eefa7844211bd901330e903ebae";
const WEBHOOK_FAILED: &str = "2c48247ad9f8484781f6c0b0c17c5efb";
const POOL_JOINED: &str = "7d0f3b6a52c14e0c9a48e1b7f5d2c963";
const POOL_LEFT: &str = "e4a91c27b83d4f65a0d76c3e58f1b942";

static BENCH: OnceLock<String> = OnceLock::new();

macro_rules! entry {
    ($level:expr, $id:expr, $text:expr $(, $field:ident = $value:expr)*) => {{
        let (text, bench) = (on_one_line(&$text), BENCH.get().map_or("", String::as_str));
        macro_rules! at {
            ($fixed:expr) => { tracing::event!($fixed, MESSAGE_ID = $id, BENCH = bench, $($field = $value,)* "{text}") };
        }
        match $level {
            Level::ERROR => at!(Level::ERROR),
            Level::WARN => at!(Level::WARN),
            Level::INFO => at!(Level::INFO),
            _ => at!(Level::DEBUG),
        }
    }};
}

/// An id or a tool's answer must not forge an entry.
fn on_one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}

/// The variable is inherited, also by a program whose standard error has been sent elsewhere.
fn is_stderr_the_journal() -> bool {
    let own = rustix::fs::fstat(std::io::stderr()).map(|stream| format!("{}:{}", stream.st_dev, stream.st_ino));
    own.is_ok_and(|own| std::env::var("JOURNAL_STREAM") == Ok(own))
}

pub fn init(bench: &str) {
    BENCH.get_or_init(|| bench.into());
    let own_entries = |level: Level| Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let journald = is_stderr_the_journal().then(tracing_journald::layer).and_then(Result::ok).map(|layer| {
        let priorities =
            PriorityMappings { info: Priority::Informational, debug: Priority::Debug, ..PriorityMappings::new() };
        layer.with_field_prefix(None).with_priority_mappings(priorities).with_syslog_identifier("benchpilot".into())
    });
    let lines = journald.is_none().then(|| {
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false).log_internal_errors(false)
    });
    let subscriber = tracing_subscriber::registry()
        .with(journald.with_filter(own_entries(Level::DEBUG)))
        .with(lines.with_filter(own_entries(Level::INFO)));
    // It fails only if it has been done before.
    let _ = tracing::subscriber::set_global_default(subscriber);
}

/// A device that misbehaves is the bench doing its job. A bench that cannot judge needs someone.
fn level_of(verdict: Verdict) -> Level {
    match verdict {
        Verdict::Error => Level::ERROR,
        Verdict::Failed => Level::WARN,
        Verdict::Passed | Verdict::Skipped => Level::INFO,
    }
}

pub fn started(addresses: &str) {
    entry!(
        Level::INFO,
        SERVICE_STARTED,
        format!("benchpilot {} is listening on {addresses}", env!("CARGO_PKG_VERSION"))
    );
}

pub fn stopping() {
    entry!(Level::INFO, SERVICE_STOPPING, "stopping");
}

pub fn hung() {
    entry!(Level::ERROR, SERVICE_HUNG, "the runner is hung, so the watchdog is no longer fed");
}

pub fn reloaded(outcome: Result<(), ServiceError>) {
    match outcome {
        Ok(()) => entry!(Level::INFO, RELOADED, "the bench file was reloaded"),
        Err(why) => entry!(
            Level::ERROR,
            RELOAD_REJECTED,
            format!("the bench file was rejected, and the old one stays in force: {why}")
        ),
    }
}

pub fn run_queued(run: &RunRecord) {
    entry!(Level::DEBUG, RUN_QUEUED, format!("{} queued a run", run.source), RUN_ID = &*run.id, SOURCE = &*run.source);
}

pub fn run_started(run: &RunRecord, tests: Option<usize>) {
    let count = tests.map_or(String::new(), |tests| format!(" of {tests} tests"));
    entry!(
        Level::INFO,
        RUN_STARTED,
        format!("{} started a run{count}", run.source),
        RUN_ID = &*run.id,
        SOURCE = &*run.source
    );
}

pub fn run_ended(run: &RunRecord) {
    let (verdict, state) = (run.verdict.unwrap_or(Verdict::Error), format!("{:?}", run.state).to_lowercase());
    let text = format!("the run from {} is {state}: {}", run.source, run.message.as_deref().unwrap_or_default());
    entry!(
        level_of(verdict),
        RUN_ENDED,
        text,
        RUN_ID = &*run.id,
        SOURCE = &*run.source,
        STATE = &*state,
        VERDICT = &*verdict.to_string()
    );
}

pub fn firing_skipped(schedule: &str, why: &str) {
    entry!(Level::WARN, FIRING_SKIPPED, format!("the schedule {schedule} starts no run: {why}"), SCHEDULE = schedule);
}

pub fn device_changed(DeviceState { name, problem }: &DeviceState) {
    match problem {
        Some(problem) => entry!(Level::WARN, DEVICE_MISSING, problem, DEVICE = &**name),
        None => entry!(Level::INFO, DEVICE_BACK, format!("the {name} is back"), DEVICE = &**name),
    }
}

pub fn storage_problem(problem: &str) {
    entry!(Level::ERROR, STORAGE_PROBLEM, problem);
}

pub fn webhook_failed(run: &str, why: &str) {
    entry!(Level::ERROR, WEBHOOK_FAILED, format!("the webhook was not delivered: {why}"), RUN_ID = run);
}

pub fn pool_joined() {
    entry!(Level::INFO, POOL_JOINED, "the bench takes tests from its pools");
}

pub fn pool_left(why: &str) {
    entry!(Level::WARN, POOL_LEFT, format!("the bench takes no tests from its pools: {why}"));
}

/// Turns one run's events into entries.
#[derive(Default)]
pub struct Reporter {
    run: String,
    test: String,
    open_steps: Vec<String>,
    broken_step: Option<String>,
}

impl Reporter {
    pub fn new(run: &str) -> Self {
        Self { run: run.into(), ..Self::default() }
    }

    pub fn emit(&mut self, event: &Event) {
        let verdict = |reason: &Option<StepError>| reason.as_ref().map_or(Verdict::Passed, StepError::verdict);
        match event {
            Event::TestStarted { id, .. } => (self.test, self.broken_step) = (id.clone(), None),
            Event::StepStarted { text, .. } => self.open_steps.push(text.clone()),
            Event::StepEnded { reason } => {
                let (step, verdict) = (self.open_steps.pop().unwrap_or_default(), verdict(reason).to_string());
                entry!(
                    Level::DEBUG,
                    STEP_ENDED,
                    format!("{verdict}: {step}"),
                    RUN_ID = &*self.run,
                    TEST_ID = &*self.test,
                    STEP = &*step,
                    VERDICT = &*verdict
                );
                self.broken_step = self.broken_step.take().or(reason.as_ref().map(|_| step));
            }
            Event::TestEnded { reason, .. } => {
                let (word, code) = (verdict(reason).to_string(), reason.as_ref().map(|error| error.code.to_string()));
                let text = format!(
                    "{} {word}{}",
                    self.test,
                    reason.as_ref().map_or(String::new(), |error| format!(": {error}"))
                );
                let (run, test, step) = (&*self.run, &*self.test, self.broken_step.as_deref());
                entry!(
                    level_of(verdict(reason)),
                    TEST_ENDED,
                    text,
                    RUN_ID = run,
                    TEST_ID = test,
                    VERDICT = &*word,
                    STEP = step,
                    REASON = code.as_deref()
                );
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_catalogue_explains_every_message_id_and_no_other() {
        let ids = |text: &str| {
            regex::Regex::new("[0-9a-f]{32}")
                .unwrap()
                .find_iter(text)
                .map(|id| id.as_str().to_string())
                .collect::<Vec<_>>()
        };
        assert_eq!(ids(include_str!("journal.rs")), ids(include_str!("../../systemd/benchpilot.catalog")));
    }
}
