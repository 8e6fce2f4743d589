//! The bench file's consoles: a serial port, and the logs that a device keeps.

use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::load::Loader;
use super::{BenchConfig, BenchFile, plain_name};
use crate::step::{Pattern, PlanDuration};

/// The name of the console in `[console]`.
const MAIN_CONSOLE: &str = "main";
const DEFAULT_BAUD: u32 = 115_200;
const DEFAULT_DLT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConsoleTable {
    #[serde(default)]
    kind: ConsoleKind,
    /// A line like one of these fails the test in which it appears.
    #[serde(default)]
    fail_on: Vec<Pattern>,
    /// The serial port.
    device: Option<PathBuf>,
    baud: Option<u32>,
    line_end: Option<String>,
    /// The DLT daemon's host and port.
    address: Option<String>,
    /// The DLT applications whose messages are kept; by default all.
    apps: Option<Vec<String>>,
    /// The DLT contexts whose messages are kept; by default all.
    contexts: Option<Vec<String>>,
    /// Whether a gap in DLT's message counter means that messages were lost. It does unless this is false.
    check_counter: Option<bool>,
    /// How long the DLT daemon may take to answer.
    timeout: Option<PlanDuration>,
    /// The logcat tags whose lines are kept; by default all.
    tags: Option<Vec<String>>,
    /// The least severe level that is kept, for DLT and logcat.
    level: Option<LogLevel>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum ConsoleKind {
    #[default]
    Serial,
    Dlt,
    Logcat,
    Sim,
}

/// From the most severe.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Fatal,
    Error,
    Warn,
    Info,
    Debug,
    #[default]
    Verbose,
}

impl LogLevel {
    pub fn name(self) -> &'static str {
        ["fatal", "error", "warn", "info", "debug", "verbose"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub struct ConsoleConfig {
    pub name: String,
    pub source: ConsoleSource,
    pub fail_on: Vec<Pattern>,
}

#[derive(Clone, Debug)]
pub enum ConsoleSource {
    Serial { device: PathBuf, baud: u32, line_end: String },
    Dlt(DltConfig),
    Logcat { tags: NameFilter, level: LogLevel },
    Sim,
}

#[derive(Clone, Debug, Default)]
pub struct DltConfig {
    pub address: String,
    pub apps: NameFilter,
    pub contexts: NameFilter,
    pub level: LogLevel,
    pub check_counter: bool,
    pub timeout: Duration,
}

/// Names, in which `*` stands for any text. Without a list, every name is kept.
#[derive(Clone, Debug, Default)]
pub struct NameFilter(pub Option<Vec<String>>);

impl NameFilter {
    pub fn keeps(&self, name: &str) -> bool {
        self.0.as_ref().is_none_or(|patterns| patterns.iter().any(|pattern| super::matches(pattern, name)))
    }
}

impl ConsoleConfig {
    /// A log only gives lines, and keeps them while nobody is connected.
    pub fn is_log(&self) -> bool {
        matches!(self.source, ConsoleSource::Dlt(_) | ConsoleSource::Logcat { .. })
    }

    /// As messages name it.
    pub fn title(&self) -> String {
        if self.name == MAIN_CONSOLE { "console".into() } else { format!("console {}", self.name) }
    }
}

impl ConsoleTable {
    /// A key that is given although it is another kind's.
    fn foreign_key(&self) -> Option<&'static str> {
        use ConsoleKind::{Dlt, Logcat, Serial, Sim};
        let keys: [(_, _, &[ConsoleKind]); 10] = [
            ("device", self.device.is_some(), &[Serial]),
            ("baud", self.baud.is_some(), &[Serial, Sim]),
            ("line_end", self.line_end.is_some(), &[Serial, Sim]),
            ("address", self.address.is_some(), &[Dlt]),
            ("apps", self.apps.is_some(), &[Dlt]),
            ("contexts", self.contexts.is_some(), &[Dlt]),
            ("check_counter", self.check_counter.is_some(), &[Dlt]),
            ("timeout", self.timeout.is_some(), &[Dlt]),
            ("tags", self.tags.is_some(), &[Logcat]),
            ("level", self.level.is_some(), &[Dlt, Logcat]),
        ];
        keys.iter().find(|(_, is_given, kinds)| *is_given && !kinds.contains(&self.kind)).map(|(key, ..)| *key)
    }

    /// A filter that can keep nothing would let every `never` pass.
    fn first_error(&self) -> Option<String> {
        let mut ids = self.apps.iter().chain(&self.contexts).flatten();
        let errors = [
            (
                self.kind == ConsoleKind::Serial && self.device.is_none(),
                "a console has either a serial `device`, or kind = \"dlt\", \"logcat\" or \"sim\"",
            ),
            (
                self.kind == ConsoleKind::Dlt && !self.address.as_deref().is_some_and(super::has_port),
                "`address` needs a host and a TCP port, like \"192.168.0.2:3490\"",
            ),
            (
                [&self.apps, &self.contexts, &self.tags].into_iter().flatten().any(Vec::is_empty),
                "an empty list would keep no line; leave the key out to keep all",
            ),
            (
                ids.any(|id| id.is_empty() || id.replace('*', "").len() > 4),
                "the id of a DLT application or context has one to four characters",
            ),
            (self.timeout.is_some_and(|timeout| timeout.0.is_zero()), "`timeout` must be longer than 0ms"),
        ];
        let foreign = self.foreign_key().map(|key| format!("`{key}` does not go with this `kind` of console"));
        foreign.or(errors.iter().find(|(is_violated, _)| *is_violated).map(|(_, why)| why.to_string()))
    }
}

pub(super) fn load(loader: &mut Loader, file: &BenchFile) -> Vec<ConsoleConfig> {
    let named = file.consoles.iter().map(|(name, table)| (name.as_str(), table));
    let mut consoles: Vec<ConsoleConfig> = Vec::new();
    for (name, table) in file.console.iter().map(|table| (MAIN_CONSOLE, table)).chain(named) {
        let console = resolve(loader, name, table);
        if consoles.iter().any(|other| plain_name(&other.name) == plain_name(name)) {
            loader.report(table, "each console needs a name of its own, and that of [console] is `main`");
        }
        if !console.is_log() && consoles.iter().any(|other| !other.is_log()) {
            loader.report(table, "a bench has one console that takes lines; the others are \"dlt\" or \"logcat\"");
        }
        if table.get_ref().kind == ConsoleKind::Logcat && file.adb.is_none() {
            loader.report(table, BenchConfig::lacks("adb"));
        }
        consoles.push(console);
    }
    consoles
}

fn resolve(loader: &mut Loader, name: &str, written: &Spanned<ConsoleTable>) -> ConsoleConfig {
    let table = written.get_ref().clone();
    table.first_error().into_iter().for_each(|why| loader.report(written, why));
    let level = table.level.unwrap_or_default();
    let source = match table.kind {
        ConsoleKind::Serial => ConsoleSource::Serial {
            device: loader.path(table.device.unwrap_or_default()),
            baud: table.baud.unwrap_or(DEFAULT_BAUD),
            line_end: table.line_end.unwrap_or("\r".into()),
        },
        ConsoleKind::Dlt => ConsoleSource::Dlt(DltConfig {
            address: table.address.unwrap_or_default(),
            apps: NameFilter(table.apps),
            contexts: NameFilter(table.contexts),
            level,
            check_counter: table.check_counter.unwrap_or(true),
            timeout: table.timeout.map_or(DEFAULT_DLT_TIMEOUT, |timeout| timeout.0),
        }),
        ConsoleKind::Logcat => ConsoleSource::Logcat { tags: NameFilter(table.tags), level },
        ConsoleKind::Sim => ConsoleSource::Sim,
    };
    ConsoleConfig { name: name.into(), source, fail_on: table.fail_on }
}
