//! Field buses in the bench file. Their signals are tags, which stand in the file or in a CSV map.

mod map;
pub mod modbus;
pub mod mqtt;
pub mod opcua;
mod tag;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tag::TagTable;
pub use tag::{Tag, TagType, WireValue};
use toml::Spanned;

use super::load::Loader;
use super::{Bus, Link, Problem};
use crate::dbc::{Database, Message, ValueError};
use crate::step::{BusFault, PlanDuration};
use crate::util::clock::millis;
use crate::util::suggest::UnknownName;

const MAX_TAGS: usize = 20_000;
const MAX_PROBLEMS: usize = 50;
const DEFAULT_POLL: Duration = millis(50);

#[derive(Debug, thiserror::Error)]
pub enum FieldBusError {
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("{0}")]
    BrokenRule(&'static str),
    #[error("the address {address} {problem}")]
    Address { address: String, problem: &'static str },
}

impl From<&'static str> for FieldBusError {
    fn from(rule: &'static str) -> Self {
        Self::BrokenRule(rule)
    }
}

#[derive(Debug)]
pub struct FieldBus {
    pub protocol: Protocol,
    pub access: Access,
    /// How long the other end may take to answer, or to ask.
    pub timeout: Duration,
    /// In the order of the bus's groups.
    pub tags: Vec<Tag>,
}

#[derive(Debug)]
pub enum Protocol {
    Modbus(Arc<modbus::ModbusConfig>),
    Mqtt(Arc<mqtt::MqttConfig>),
    #[cfg_attr(not(feature = "opcua"), allow(dead_code, reason = "only the bus itself reads it"))]
    OpcUa(Arc<opcua::OpcUaConfig>),
}

impl Protocol {
    /// As its table is called.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Modbus(_) => "modbus",
            Self::Mqtt(_) => "mqtt",
            Self::OpcUa(_) => "opcua",
        }
    }
}

impl FieldBus {
    /// What a `fault` step can make it do.
    pub fn faults(&self) -> &'static [BusFault] {
        match (&self.protocol, self.access) {
            (Protocol::Modbus(_), Access::Served) => &[BusFault::Silence, BusFault::Exception, BusFault::Clear],
            (Protocol::OpcUa(_), Access::Served) => &[BusFault::BadQuality, BusFault::Clear],
            _ => &[],
        }
    }
}

/// How values get from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// The bench holds them, and the device reads and writes them when it likes.
    Served,
    /// The device holds them, and the bench samples them.
    Polled,
    /// Either end sends them when it has something to say.
    Published,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BusRole {
    /// The bench plays the PLC.
    Server,
    Client,
}

impl BusRole {
    fn access(self) -> Access {
        if self == Self::Server { Access::Served } else { Access::Polled }
    }

    fn poll_interval(self, written: Option<PlanDuration>) -> Result<Duration, FieldBusError> {
        match written {
            None => Ok(DEFAULT_POLL),
            Some(poll) if self == Self::Client && !poll.0.is_zero() => Ok(poll.0),
            Some(_) => Err("only a client has a `poll`, and it is longer than 0ms".into()),
        }
    }
}

pub struct Login {
    pub user: String,
    /// It may hold `${secret:NAME}`.
    pub password: String,
}

impl std::fmt::Debug for Login {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Login").field("user", &self.user).finish_non_exhaustive()
    }
}

impl Login {
    fn of(user: &Option<String>, password: &Option<String>) -> Result<Option<Self>, FieldBusError> {
        match (user.clone(), password.clone()) {
            (None, Some(_)) => Err("a `password` needs its `user`".into()),
            (user, password) => Ok(user.map(|user| Self { user, password: password.unwrap_or_default() })),
        }
    }
}

/// The keys of a tag that say where it is on its bus.
pub trait Place: DeserializeOwned + Clone {
    const COLUMNS: &[map::Column];
}

/// The keys that every field bus has.
pub struct CommonKeys<'a, P> {
    name: &'a str,
    writable: &'a [String],
    map: &'a Option<PathBuf>,
    signals: &'a BTreeMap<String, TagTable<P>>,
}

/// A field bus's table in the bench file.
pub trait FieldTable {
    type Place: Place;
    /// Where a tag is, once that is checked.
    type Address;

    fn common(&self) -> CommonKeys<'_, Self::Place>;

    fn tag(&self, name: &str, table: &TagTable<Self::Place>) -> Result<(Tag, Self::Address), FieldBusError>;

    fn bus(&self, loader: &Loader, tags: Vec<Tag>, addresses: Vec<Self::Address>) -> Result<FieldBus, FieldBusError>;
}

pub(super) fn load<T: FieldTable>(loader: &mut Loader, entry: &Spanned<T>) -> Option<Bus> {
    let (table, mut warnings, mut problems) = (entry.get_ref(), Vec::new(), Vec::new());
    let CommonKeys { name, writable, map, signals } = table.common();
    let (mut tags, mut addresses, mut names) = (Vec::new(), Vec::new(), HashSet::new());
    let mut add = |name: &str, written: &TagTable<T::Place>| {
        let resolved =
            if names.insert(name.to_string()) { table.tag(name, written) } else { Err("it is listed twice".into()) };
        let (tag, address) = resolved.map_err(|why| format!("signal `{name}`: {why}"))?;
        tags.push(tag);
        addresses.push(address);
        Ok::<_, String>(())
    };
    for (name, written) in signals {
        problems.extend(add(name, written).err().map(|why| loader.source.problem_at(entry.span().start, why)));
    }
    if let Some(path) = map.as_ref().map(|path| loader.path(path)) {
        for row in map::read(&path, &mut warnings).unwrap_or_else(|problem| vec![Err(problem)]) {
            let added =
                row.and_then(|row| add(&row.name, &row.table).map_err(|why| Problem::new(&path, Some(row.line), why)));
            problems.extend(added.err());
        }
    }
    if problems.is_empty() && !(1..=MAX_TAGS).contains(&tags.len()) {
        loader.report(
            entry,
            format!("a bus has from 1 to {MAX_TAGS} signals; list them under `signals`, or in a CSV `map`"),
        );
    }
    loader.problems.extend(problems.into_iter().take(MAX_PROBLEMS));
    // What stands before the last dot, as in `Pump1.Speed`, serves as a CAN signal's message does.
    let message = |tag: &Tag| {
        let group = tag.name.rsplit_once('.').map_or(&*tag.name, |(group, _)| group);
        Message { cycle: tag.cycle, ..Message::of_tag(group, tag.signal.clone()) }
    };
    let database = Database { messages: tags.iter().map(message).collect(), warnings };
    let checked = table.bus(loader, tags, addresses).and_then(|bus| match bus.timeout {
        Duration::ZERO => Err("`timeout` must be longer than 0ms".into()),
        _ => Ok(bus),
    });
    let field_bus = checked.map_err(|why| loader.report(entry, why)).ok()?;
    Some(Bus::new(name, Link::Field(field_bus.into()), database, writable))
}
