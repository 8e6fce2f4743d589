//! `can`: DBC and ARXML files, and buses by hand.

use std::io::{BufRead, Read};
use std::path::PathBuf;

use serde_json::json;

use super::can_codec::{ConvertError, Encoder, decoded};
use super::can_live::{Live, set, watch};
use super::{ArgumentError, Exit, Status, say, warn};
use crate::config::{BenchConfig, matches};
use crate::dbc::candump::CandumpError;
use crate::dbc::{Database, Message, Signal, arxml};
use crate::step::{PlanDuration, Scalar};

const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List messages and signals
    List {
        /// Only messages or signals with such a name; * stands for any text
        names: Vec<String>,
        #[command(flatten)]
        files: Files,
    },
    /// Decode `candump -L` lines, a line out for each line in
    Decode {
        /// [default: standard input]
        log: Option<PathBuf>,
        #[command(flatten)]
        files: Files,
    },
    /// Print a message's frame as `cansend` takes it; with no message, for each line of `decode --json` on standard input
    Encode {
        message: Option<String>,
        #[arg(value_name = "SIGNAL=VALUE", value_parser = assignment)]
        values: Vec<(String, Scalar)>,
        #[command(flatten)]
        files: Files,
        /// Take any value that the bits can hold, whatever range the file gives
        #[arg(long)]
        beyond_range: bool,
    },
    /// Send signals. With a rest-bus or --for, hold them until Ctrl-C or that long, and then go back to idle
    Set {
        #[arg(required = true, value_name = "SIGNAL=VALUE", value_parser = assignment)]
        values: Vec<(String, Scalar)>,
        #[command(flatten)]
        live: Live,
    },
    /// Print signals as they change, and send nothing
    Watch {
        /// Only messages or signals with such a name; * stands for any text
        names: Vec<String>,
        #[command(flatten)]
        live: Live,
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub struct Files {
    #[arg(long, value_name = "FILE", required_unless_present_any = ["arxml", "bench"])]
    dbc: Vec<PathBuf>,
    /// An AUTOSAR 4 file; several may refer to each other
    #[arg(long, value_name = "FILE")]
    arxml: Vec<PathBuf>,
    /// Which of the ARXML files' CAN clusters, where they have several
    #[arg(long, value_name = "NAME", requires = "arxml")]
    cluster: Option<String>,
    /// A bench file, whose DBC and ARXML files are meant
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dbc", "arxml"])]
    bench: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

fn assignment(text: &str) -> Result<(String, Scalar), ArgumentError> {
    text.split_once('=')
        .map(|(name, value)| (name.into(), Scalar::Text(value.into())))
        .ok_or(ArgumentError::Form("SIGNAL=VALUE"))
}

impl Files {
    fn load(&self) -> Result<Database, Exit> {
        let mut database = Database::default();
        for path in &self.dbc {
            database.extend(Database::load(path).map_err(Exit::usage)?);
        }
        database.extend(arxml::load(&self.arxml, self.cluster.as_deref()).map_err(Exit::usage)?);
        for bus in
            self.bench.as_deref().map(BenchConfig::load).transpose()?.iter().flat_map(|bench| &bench.catalog.buses)
        {
            database.extend(bus.can().map(|_| bus.database.clone()).unwrap_or_default());
        }
        database.warnings.iter().for_each(|warning| warn(format!("warning: {warning}")));
        Ok(database)
    }
}

pub fn can(command: &Command) -> Result<Status, Exit> {
    match command {
        Command::List { names, files } => list(&files.load()?, names, files.json),
        Command::Decode { log, files } => {
            let database = files.load()?;
            let directory = database.directory();
            each_line(log.as_ref(), files.json, |line| Ok(decoded(&database, &directory, &line.parse()?, files.json)))
        }
        Command::Encode { message, values, files, beyond_range } => {
            let database = files.load()?;
            let encoder = Encoder { database: &database, beyond_range: *beyond_range, as_json: files.json };
            match message {
                Some(name) => encoder.of_arguments(name, values).map(say).map(|()| Status::Passed).map_err(Exit::usage),
                None => each_line(None, files.json, |line| encoder.of_json(&serde_json::from_str(line)?)),
            }
        }
        Command::Set { values, live } => set(values, live),
        Command::Watch { names, live, json } => watch(names, live, *json),
    }
}

pub fn is_named(names: &[String], message: &Message, signal: &Signal) -> bool {
    names.is_empty() || names.iter().any(|name| matches(name, &message.name) || matches(name, &signal.name))
}

fn list(database: &Database, names: &[String], as_json: bool) -> Result<Status, Exit> {
    let mut listed = Vec::new();
    for message in &database.messages {
        let signals: Vec<&Signal> = message.signals.iter().filter(|signal| is_named(names, message, signal)).collect();
        if signals.is_empty() && !names.is_empty() {
            continue;
        }
        let (cycle, mut rows) = (message.cycle.map(PlanDuration), Vec::new());
        if !as_json {
            let cycle = cycle.map_or(String::new(), |cycle| format!(", every {cycle}"));
            let container = message.container_name().map_or(String::new(), |frame| format!(" in {frame}"));
            let senders = if message.senders.is_empty() { "" } else { " from " };
            say(format!(
                "{}{container} ({}, {} bytes{}{cycle}){senders}{}",
                message.name,
                message.id,
                message.length,
                if message.is_fd { ", FD" } else { "" },
                message.senders.join(", ")
            ));
        }
        for signal in signals {
            let limits = signal.unusable.is_none().then(|| signal.limits());
            let values: Vec<&str> = signal.value_names.iter().map(|entry| entry.1.as_str()).collect();
            rows.push(json!({ "name": signal.name, "unit": signal.unit, "range": limits, "values": values, "unusable": signal.unusable }));
            if !as_json {
                let range = limits.map_or("unusable".into(), |(min, max)| {
                    format!("{} to {} {}", json!(min), json!(max), signal.unit)
                });
                say(format!("  {:32} {range:28} {}", signal.name, values.join(", ")).trim_end());
            }
        }
        listed.push(json!({
            "name": message.name, "id": message.id.number(), "length": message.length, "fd": message.is_fd, "senders": message.senders,
            "cycle_ms": cycle.map(|cycle| cycle.0.as_millis() as u64), "container": message.container_name(), "signals": rows,
        }));
    }
    as_json.then(|| say(json!(listed)));
    Ok(if listed.is_empty() { Status::Failed } else { Status::Passed })
}

/// A line that cannot be converted gets its line too, so that the output keeps in step with the input.
fn each_line(
    path: Option<&PathBuf>,
    as_json: bool,
    convert: impl Fn(&str) -> Result<String, ConvertError>,
) -> Result<Status, Exit> {
    let name = path.map_or("standard input".into(), |path| path.display().to_string());
    let unreadable = |error: std::io::Error| Exit::usage(format!("cannot read {name}: {error}"));
    let mut input: Box<dyn BufRead> = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => Box::new(std::io::BufReader::new(std::fs::File::open(path).map_err(unreadable)?)),
        None => Box::new(std::io::stdin().lock()),
    };
    let (mut status, mut bytes) = (Status::Passed, Vec::new());
    for number in 1u64.. {
        bytes.clear();
        match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(unreadable)? as u64 {
            0 => break,
            MAX_LINE_BYTES => {
                return Err(Exit::usage(format!("line {number} of {name} is longer than the limit of 1 MiB")));
            }
            _ if bytes.trim_ascii().is_empty() => continue,
            _ => {}
        }
        let converted = convert(&String::from_utf8_lossy(&bytes));
        if let (1, Err(ConvertError::Line(other @ CandumpError::OtherFormat(..)))) = (number, &converted) {
            return Err(Exit::usage(format!("cannot read {name}: {other}")));
        }
        say(converted.unwrap_or_else(|why| {
            warn(format!("error: line {number} of {name}: {why}"));
            status = Status::Usage;
            if as_json {
                json!({ "message": null, "signals": {}, "error": why.to_string() }).to_string()
            } else {
                "?".into()
            }
        }));
    }
    Ok(status)
}
