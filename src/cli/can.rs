//! `can`: DBC files and buses by hand.

use std::io::{BufRead, Read};
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::can_live::{Live, set, watch};
use super::{ArgumentError, Exit, Status, say, warn};
use crate::config::{BenchConfig, LookupError, matches};
use crate::dbc::candump::{CandumpError, Line};
use crate::dbc::{BusEvent, Database, Directory, Message, Signal, ValueError};
use crate::step::{PlanDuration, Scalar};
use crate::util::suggest;
use crate::util::suggest::UnknownName;

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Why a line cannot be decoded or encoded.
#[derive(Debug, thiserror::Error)]
enum ConvertError {
    #[error(transparent)]
    Line(#[from] CandumpError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error(transparent)]
    Signal(#[from] LookupError),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("it names no `message`")]
    NoMessage,
    #[error("these signals are on different multiplexer pages, and fit no one frame")]
    SeveralPages,
}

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
        /// Take any value that the bits can hold, whatever range the DBC gives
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
    #[arg(long, value_name = "FILE", required_unless_present = "bench")]
    dbc: Vec<PathBuf>,
    /// A bench file, whose DBC files are meant
    #[arg(long, value_name = "FILE", conflicts_with = "dbc")]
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
            let encode =
                |name: &str, values: &[(String, Scalar)]| encoded(&database, name, values, *beyond_range, files.json);
            match message {
                Some(name) => encode(name, values).map(say).map(|()| Status::Passed).map_err(Exit::usage),
                None => each_line(None, files.json, |line| {
                    let wanted: Value = serde_json::from_str(line)?;
                    // As text, since a float would round a signal of 64 bits.
                    let value = |(name, value): (&String, &Value)| {
                        (name.clone(), Scalar::Text(value.as_str().map_or_else(|| value.to_string(), String::from)))
                    };
                    let values: Vec<_> = wanted["signals"].as_object().into_iter().flatten().map(value).collect();
                    encode(wanted["message"].as_str().ok_or(ConvertError::NoMessage)?, &values)
                }),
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
            say(format!(
                "{} ({}, {} bytes{}{cycle}) from {}",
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
            "cycle_ms": cycle.map(|cycle| cycle.0.as_millis() as u64), "signals": rows,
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

pub fn physical(signal: &Signal, raw: i128) -> Value {
    let exact = serde_json::Number::from_i128(raw).filter(|_| signal.is_unscaled());
    exact.map_or_else(|| signal.physical(raw).into(), Value::Number)
}

fn decoded(database: &Database, directory: &Directory, line: &Line, as_json: bool) -> String {
    let frame = if let BusEvent::Data(frame, _) = &line.event { Some(frame) } else { None };
    let found = frame.and_then(|frame| Some((directory.identify(database, frame.id)?, &frame.data)));
    let values = || found.into_iter().flat_map(|(message, data)| message.decode(data));
    let name = found.map(|(message, _)| message.name.as_str());
    if as_json {
        let signals: Map<String, Value> =
            values().map(|(signal, raw)| (signal.name.clone(), physical(signal, raw))).collect();
        let labels: Map<String, Value> =
            values().filter_map(|(signal, raw)| Some((signal.name.clone(), signal.value_name(raw)?.into()))).collect();
        return json!({ "message": name, "signals": signals, "labels": labels, "time": line.time.as_secs_f64() })
            .to_string();
    }
    let values: Vec<String> =
        values().map(|(signal, raw)| format!("{} = {}", signal.name, signal.describe(raw))).collect();
    name.map_or_else(
        || line.to_string(),
        |name| format!("({:.6}) {} {name}: {}", line.time.as_secs_f64(), line.interface, values.join(", ")),
    )
}

fn encoded(
    database: &Database,
    name: &str,
    values: &[(String, Scalar)],
    beyond_range: bool,
    as_json: bool,
) -> Result<String, ConvertError> {
    let message = database.messages.iter().find(|message| message.name == name);
    let message = message.ok_or_else(|| {
        suggest::unknown("message", name, database.messages.iter().map(|message| message.name.as_str()))
    })?;
    let assign = |(name, value): &(String, Scalar)| {
        let index = message.index_of(name).ok_or_else(|| {
            suggest::unknown("signal", name, message.signals.iter().map(|signal| signal.name.as_str()))
        })?;
        let signal = &message.signals[index];
        signal.unusable.map_or(Ok(()), |why| Err(LookupError::UnusableSignal { name: name.clone(), cause: why }))?;
        let raw = if beyond_range { signal.raw_beyond_range(value) } else { signal.raw(value) };
        raw.map(|raw| (index, raw)).map_err(ConvertError::from)
    };
    let values = values.iter().map(assign).collect::<Result<Vec<_>, ConvertError>>()?;
    let frame = match &message.pages_for(&values)[..] {
        [_, _, ..] => return Err(ConvertError::SeveralPages),
        pages => message.encode(&[&values[..], &pages.concat()].concat()),
    };
    Ok(if as_json {
        json!({ "message": name, "frame": frame.to_string(), "data": hex::encode(&frame.data) }).to_string()
    } else {
        frame.to_string()
    })
}
