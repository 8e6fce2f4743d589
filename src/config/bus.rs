//! A bus's table in the bench file, checked against its DBC and ARXML files.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::catalog::{SignalIndex, find_among};
use super::ecu::{Ecu, EcuTable};
use super::{FieldBus, LookupError};
use crate::dbc::{
    Assignment, CanId, Checksum, DataIdMode, Database, Message, ProfileError, ProfileSettings, Protection, ValueError,
};
use crate::step::{PlanDuration, Scalar};
use crate::util::suggest;
use crate::util::suggest::UnknownName;

/// Where a bus's table does not fit its DBC files.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum BusTableError {
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error("`id` has more than 29 bits")]
    IdTooLarge,
    #[error("`{pattern}` has no cycle time in its file; give one as `cycle` under [can.messages.NAME]")]
    NoCycle { pattern: String },
    #[error("`{name}` may not be sent; list it under `writable`, or its message under `simulate`")]
    IdleNotWritable { name: String },
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error("it travels in the container `{0}`, which has the id")]
    IdOfContained(String),
    #[error("`e2e` has its own counter and checksum")]
    TwoProtections,
    #[error("it is too short for that profile")]
    TooShortForProfile,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BusTable {
    pub name: String,
    interface: String,
    #[serde(default)]
    pub dbc: Vec<PathBuf>,
    /// AUTOSAR 4 files, which may refer to each other.
    #[serde(default)]
    pub arxml: Vec<PathBuf>,
    /// Which of their CAN clusters this bus is, where they have several.
    pub cluster: Option<String>,
    #[serde(default)]
    writable: Vec<String>,
    #[serde(default)]
    simulate: Vec<String>,
    #[serde(default)]
    idle: BTreeMap<String, Scalar>,
    bit_rate_switch: Option<bool>,
    #[serde(default)]
    messages: BTreeMap<String, MessageTable>,
    #[serde(default)]
    ecus: BTreeMap<String, EcuTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MessageTable {
    cycle: Option<PlanDuration>,
    /// In place of the DBC's, such as for a J1939 source address.
    id: Option<u32>,
    e2e: Option<E2eTable>,
    counter: Option<String>,
    checksum: Option<ChecksumTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct E2eTable {
    profile: u8,
    data_id: Option<u32>,
    data_ids: Option<[u8; 16]>,
    mode: Option<DataIdMode>,
    /// Of the profile's header, in bits.
    #[serde(default)]
    offset: u16,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ChecksumTable {
    signal: String,
    kind: Checksum,
    #[serde(default)]
    start: u8,
}

#[derive(Debug)]
pub struct Bus {
    pub name: String,
    pub link: Link,
    pub database: Database,
    pub(super) signal_index: SignalIndex,
    /// Names of messages or signals, in which `*` stands for any text, and ids such as `0x3E0`.
    pub writable: Vec<String>,
    /// For each of the database's messages.
    pub sending: Vec<Sending>,
    pub ecus: Vec<Ecu>,
}

#[derive(Clone, Debug)]
pub enum Link {
    Can(CanLink),
    Field(Arc<FieldBus>),
}

#[derive(Clone, Debug)]
pub struct CanLink {
    pub interface: String,
    pub switches_bit_rate: bool,
}

/// How the bench sends a message.
#[derive(Clone, Debug, Default)]
pub struct Sending {
    /// Whether the rest-bus stands in for its sender.
    pub is_simulated: bool,
    pub idle: Vec<Assignment>,
    pub protections: Vec<Protection>,
}

impl BusTable {
    pub fn resolve(&self, database: Database, errors: &mut Vec<String>) -> Bus {
        let link =
            CanLink { interface: self.interface.clone(), switches_bit_rate: self.bit_rate_switch.unwrap_or(true) };
        let mut bus = Bus::new(&self.name, Link::Can(link), database, &self.writable);
        if !(1..16).contains(&self.interface.len()) || self.interface.contains(|c: char| c.is_whitespace() || c == '/')
        {
            errors.push("`interface` is the name of a network interface, such as can0, or \"sim\"".into());
        }
        errors.extend(self.messages.iter().filter_map(|(name, table)| {
            bus.adjust(name, table).map_err(|why| format!("message `{name}`: {why}")).err()
        }));
        errors.extend(
            self.simulate.iter().filter_map(|pattern| bus.simulate(pattern).err()).map(|error| error.to_string()),
        );
        errors.extend(
            self.idle
                .iter()
                .filter_map(|(name, value)| bus.set_idle(name, value).map_err(|why| format!("`idle`: {why}")).err()),
        );
        for (name, table) in &self.ecus {
            match table.resolve(name) {
                Ok(ecu) => bus.ecus.push(ecu),
                Err(need) => errors.push(format!("the ECU `{name}` needs {need}")),
            }
        }
        if self.cluster.is_some() && self.arxml.is_empty() {
            errors.push("`cluster` chooses among the clusters of `arxml`, and there is no such file".into());
        }
        bus.warn_of_unprotected_messages();
        bus
    }
}

impl Sending {
    fn of(message: &Message) -> Self {
        Self { protections: message.layout.protections.clone(), ..Self::default() }
    }
}

/// The names by which `simulate` can mean a message.
fn simulated_as(message: &Message) -> impl Iterator<Item = &str> {
    message.senders.iter().chain([&message.name]).map(String::as_str).chain(message.container_name())
}

impl Bus {
    pub(super) fn new(name: &str, link: Link, database: Database, writable: &[String]) -> Self {
        Self {
            name: name.into(),
            link,
            sending: database.messages.iter().map(Sending::of).collect(),
            signal_index: SignalIndex::of(&database),
            database,
            writable: writable.into(),
            ecus: Vec::new(),
        }
    }

    /// The same bus with no rest-bus and no idle values, so that opening it sends nothing.
    pub fn listening_only(&self) -> Self {
        Self::new(&self.name, self.link.clone(), self.database.clone(), &[])
    }

    pub fn can(&self) -> Option<&CanLink> {
        if let Link::Can(link) = &self.link { Some(link) } else { None }
    }

    pub fn field_bus(&self) -> Option<&FieldBus> {
        if let Link::Field(link) = &self.link { Some(link) } else { None }
    }

    /// As its table in the bench file is called.
    pub fn kind(&self) -> &'static str {
        self.field_bus().map_or("can", |link| link.protocol.name())
    }

    fn adjust(&mut self, name: &str, table: &MessageTable) -> Result<(), BusTableError> {
        let messages = &mut self.database.messages;
        let index = messages.iter().position(|message| message.name == name);
        let index = index
            .ok_or_else(|| suggest::unknown("message", name, messages.iter().map(|message| message.name.as_str())))?;
        let message = &mut messages[index];
        if let Some(cycle) = table.cycle {
            message.cycle = Some(cycle.0).filter(|cycle| !cycle.is_zero());
        }
        if let Some(protection) = protection(message, table)? {
            (self.sending[index].protections, message.layout.unprotected_because) = (vec![protection], None);
        }
        if let Some(id) = table.id {
            message.container_name().map_or(Ok(()), |frame| Err(BusTableError::IdOfContained(frame.into())))?;
            let id = CanId::of(id).ok_or(BusTableError::IdTooLarge)?;
            let last = index + self.database.contained_in(index).len();
            self.database.messages[index..=last].iter_mut().for_each(|message| message.id = id);
        }
        Ok(())
    }

    /// A device drops such a message, and a test would blame it for that.
    fn warn_of_unprotected_messages(&mut self) {
        let mut warnings = Vec::new();
        for (message, sending) in self.database.messages.iter().zip(&self.sending) {
            let (name, layout) = (&message.name, &message.layout);
            let is_sent = || {
                sending.is_simulated || message.signals.iter().any(|signal| self.allows(message, Some(&signal.name)))
            };
            if layout.is_secured && is_sent() {
                warnings.push(format!(
                    "{name} is secured, and the bench computes no authenticator; turn the device's SecOC check off"
                ));
            }
            if let Some(why) = layout.unprotected_because.as_ref().filter(|_| is_sent()) {
                warnings.push(format!("{name} is sent without its E2E protection: {why}"));
            }
        }
        self.database.warnings.append(&mut warnings);
    }

    /// A node's event messages are sent when they are set. A message that is named alone must have a cycle.
    fn simulate(&mut self, pattern: &str) -> Result<(), BusTableError> {
        let (mut matched, mut cyclic) = (0, 0);
        for (message, sending) in self.database.messages.iter().zip(&mut self.sending) {
            if simulated_as(message).any(|name| matches(pattern, name)) {
                sending.is_simulated = message.cycle.is_some();
                (matched, cyclic) = (matched + 1, cyclic + usize::from(sending.is_simulated));
            }
        }
        let names = self.database.messages.iter().flat_map(simulated_as);
        match (matched, cyclic) {
            (0, _) => Err(suggest::unknown("node or message", pattern, names).into()),
            (_, 0) => Err(BusTableError::NoCycle { pattern: pattern.to_string() }),
            _ => Ok(()),
        }
    }

    fn set_idle(&mut self, name: &str, value: &Scalar) -> Result<(), BusTableError> {
        let found = find_among(std::iter::once((0, &*self)), name)?;
        let (message, assignment) = (found.position, (found.index, found.signal.raw(value)?));
        if !self.sending[message].is_simulated && !self.allows(found.message, Some(&found.signal.name)) {
            return Err(BusTableError::IdleNotWritable { name: name.to_string() });
        }
        self.sending[message].idle.push(assignment);
        Ok(())
    }

    /// Whether `writable` names the whole message, its container, or this signal of it.
    pub fn allows(&self, message: &Message, signal: Option<&str>) -> bool {
        let is_named = |pattern: &String| match signal {
            Some(signal) if pattern.contains('.') && matches(pattern, &format!("{}.{signal}", message.name)) => true,
            _ => [Some(&*message.name), message.container_name(), signal]
                .iter()
                .flatten()
                .any(|name| matches(pattern, name)),
        };
        self.writable.iter().any(is_named)
    }

    /// Whether a frame with this id may be sent with any data.
    pub fn allows_id(&self, id: CanId) -> bool {
        let names_it = |pattern: &String| {
            pattern == "*"
                || pattern.strip_prefix("0x").is_some_and(|digits| u32::from_str_radix(digits, 16) == Ok(id.number()))
        };
        // One writable PDU does not open the rest of its container.
        let mut frames = self.database.messages.iter().filter(|message| message.container_name().is_none());
        self.writable.iter().any(names_it) || frames.any(|message| message.accepts(id) && self.allows(message, None))
    }
}

fn protection(message: &Message, table: &MessageTable) -> Result<Option<Protection>, BusTableError> {
    let signal = |name: &String| {
        let index = message.index_of(name).filter(|index| message.signals[*index].unusable.is_none());
        index.ok_or_else(|| suggest::unknown("signal", name, message.signals.iter().map(|signal| signal.name.as_str())))
    };
    let protection = match (&table.e2e, &table.counter, &table.checksum) {
        (None, None, None) => return Ok(None),
        (None, counter, checksum) => Protection::Plain {
            counter: counter.as_ref().map(signal).transpose()?,
            checksum: checksum
                .as_ref()
                .map(|sum| signal(&sum.signal).map(|index| (index, sum.kind, sum.start)))
                .transpose()?,
        },
        (Some(E2eTable { profile, data_id, data_ids, mode, offset }), None, None) => {
            let data_ids = data_id.iter().copied().chain(data_ids.iter().flatten().map(|id| u32::from(*id))).collect();
            let settings =
                ProfileSettings { number: *profile, data_ids, mode: *mode, offset: *offset, ..Default::default() };
            Protection::whole(settings.resolve()?, message)
        }
        _ => return Err(BusTableError::TwoProtections),
    };
    if protection.fits(message) { Ok(Some(protection)) } else { Err(BusTableError::TooShortForProfile) }
}

pub fn matches(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let Some(rest) = name.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return rest.is_empty() };
    pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)).is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn only_a_star_is_wild() {
        assert!(matches("HVAC_*", "HVAC_Temp") && matches("*", "A") && matches("A*B*C", "AxBxC") && matches("A", "A"));
        assert!(!matches("HVAC", "HVAC_Temp") && !matches("AB*BA", "ABA") && !matches("*Temp", "TempOut"));
    }
}
