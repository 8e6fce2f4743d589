//! The signals, messages and ECUs of all of a bench's buses, by name.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Access, Bus, DoipEntity, EcuLink, EcuRef, LookupError};
use crate::dbc::{Database, Message, Signal};
use crate::util::suggest;

#[derive(Debug, Default)]
pub struct Catalog {
    pub buses: Vec<Arc<Bus>>,
    pub doip: Vec<DoipEntity>,
}

#[derive(Clone, Copy)]
pub struct SignalRef<'a> {
    pub bus: usize,
    /// Of the message in its database.
    pub position: usize,
    pub message: &'a Message,
    /// Of the signal in its message.
    pub index: usize,
    pub signal: &'a Signal,
}

#[derive(Clone, Copy)]
pub struct MessageRef<'a> {
    pub bus: usize,
    pub position: usize,
    pub message: &'a Message,
}

/// Where a bus has its signals, by their names in any case and spacing.
#[derive(Debug)]
pub struct SignalIndex(HashMap<String, Vec<(usize, usize)>>);

fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "")
}

impl SignalIndex {
    pub fn of(database: &Database) -> Self {
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for (position, message) in database.messages.iter().enumerate() {
            for (index, signal) in message.signals.iter().enumerate() {
                places.entry(plain(&signal.name)).or_default().push((position, index));
            }
        }
        Self(places)
    }
}

fn signals_matching<'a>(words: &str, bus: usize, entry: &'a Bus) -> impl Iterator<Item = SignalRef<'a>> + use<'a> {
    entry.signal_index.0.get(&plain(words)).into_iter().flatten().map(move |&(position, index)| {
        let message = &entry.database.messages[position];
        SignalRef { bus, position, message, index, signal: &message.signals[index] }
    })
}

/// The one of `found`, each with its full name, or why there is not exactly one.
fn only<'a, T>(
    kind: &'static str,
    name: &str,
    mut found: Vec<(String, T)>,
    known: impl Iterator<Item = &'a str>,
) -> Result<T, LookupError> {
    if found.len() > 1 {
        let paths: Vec<&str> = found.iter().map(|(path, _)| path.as_str()).collect();
        return Err(LookupError::Ambiguous { kind, name: name.to_string(), candidates: paths.join(", ") });
    }
    found.pop().map(|(_, item)| item).ok_or_else(|| suggest::unknown(kind, name, known).into())
}

/// Each with its full name.
fn signals_named<'a>(buses: impl Iterator<Item = (usize, &'a Bus)>, name: &str) -> Vec<(String, SignalRef<'a>)> {
    let (scope, short) = name.rsplit_once('.').unwrap_or(("", name));
    let alike =
        buses.flat_map(|(index, bus)| signals_matching(short, index, bus).map(move |found| (&*bus.name, found)));
    let is_match = |(bus, found): &(&str, SignalRef)| {
        let message = &*found.message.name;
        found.signal.name == short
            && (["", bus, message].contains(&scope) || scope.split_once('.') == Some((bus, message)))
    };
    alike.filter(is_match).map(|(bus, found)| (format!("{bus}.{}.{short}", found.message.name), found)).collect()
}

pub(super) fn find_among<'a>(
    buses: impl Iterator<Item = (usize, &'a Bus)> + Clone,
    name: &str,
) -> Result<SignalRef<'a>, LookupError> {
    let known = buses.clone().flat_map(|(_, bus)| bus.database.signals().map(|(_, signal)| signal.name.as_str()));
    let found = only("signal", name, signals_named(buses, name), known)?;
    found
        .signal
        .unusable
        .map_or(Ok(found), |why| Err(LookupError::UnusableSignal { name: name.to_string(), cause: why }))
}

impl Catalog {
    fn numbered(&self) -> Result<impl Iterator<Item = (usize, &Bus)> + Clone, LookupError> {
        if self.buses.is_empty() {
            return Err(LookupError::NoBus);
        }
        Ok(self.buses.iter().map(Arc::as_ref).enumerate())
    }

    /// `name` is `Signal`, `Message.Signal`, `bus.Signal` or `bus.Message.Signal`.
    pub fn find(&self, name: &str) -> Result<SignalRef<'_>, LookupError> {
        find_among(self.numbered()?, name)
    }

    /// Whether [`Self::find`] would, without its slow search for what else may have been meant.
    pub fn has(&self, name: &str) -> bool {
        let found = self.numbered().map(|buses| signals_named(buses, name));
        matches!(found.as_deref(), Ok([(_, only)]) if only.signal.unusable.is_none())
    }

    /// The one signal whose name is these words, whatever their case and spacing.
    pub fn find_by_words(&self, words: &str) -> Option<&str> {
        let mut alike = self.numbered().ok()?.flat_map(|(index, bus)| signals_matching(words, index, bus));
        alike.next().filter(|_| alike.next().is_none()).map(|found| found.signal.name.as_str())
    }

    pub fn find_writable(&self, name: &str) -> Result<SignalRef<'_>, LookupError> {
        let found = self.find(name)?;
        let bus = &self.buses[found.bus];
        if !bus.allows(found.message, Some(&found.signal.name)) {
            return Err(LookupError::SignalNotWritable { name: name.to_string(), bus: bus.name.clone() });
        }
        if bus.field_bus().is_some_and(|link| link.tags[found.position].is_read_only) {
            return Err(LookupError::SignalReadOnly { name: name.to_string() });
        }
        if bus.sending[found.position].protections.iter().any(|protection| protection.owns(found.message, found.index))
        {
            return Err(LookupError::SignalComputed { name: name.to_string() });
        }
        Ok(found)
    }

    pub fn interfaces(&self) -> Vec<String> {
        self.buses.iter().filter_map(|bus| Some(bus.can()?.interface.clone())).collect()
    }

    pub fn is_simulated(&self, signal: &str) -> bool {
        self.find(signal).is_ok_and(|found| self.buses[found.bus].sending[found.position].is_simulated)
    }

    /// `name` is `Message` or `bus.Message`.
    pub fn message(&self, name: &str) -> Result<MessageRef<'_>, LookupError> {
        let (buses, (scope, short)) = (self.numbered()?, name.split_once('.').unwrap_or(("", name)));
        let all = buses.flat_map(|(bus, entry)| {
            entry
                .database
                .messages
                .iter()
                .enumerate()
                .map(move |(position, message)| (&*entry.name, MessageRef { bus, position, message }))
        });
        let found = all.clone().filter(|(bus, found)| found.message.name == short && ["", bus].contains(&scope));
        let found = only(
            "message",
            name,
            found.map(|(bus, found)| (format!("{bus}.{short}"), found)).collect(),
            all.map(|(_, found)| found.message.name.as_str()),
        )?;
        match self.buses[found.bus].field_bus() {
            Some(link) if link.access != Access::Published => Err(LookupError::NoMessage { name: name.to_string() }),
            _ => Ok(found),
        }
    }

    /// The named CAN bus, or the only one.
    pub fn bus(&self, name: Option<&str>) -> Result<usize, LookupError> {
        self.bus_among(name, |bus| bus.can().is_some())
    }

    /// The named one of the buses that are suited, or the only one.
    pub fn bus_among(&self, name: Option<&str>, is_suited: impl Fn(&Bus) -> bool) -> Result<usize, LookupError> {
        let suited: Vec<_> = self.numbered()?.filter(|(_, bus)| is_suited(bus)).collect();
        let found = suited.iter().copied().filter(|(_, bus)| name.is_none_or(|name| name == bus.name));
        if found.clone().next().is_none() && self.buses.iter().any(|bus| name.is_none_or(|name| name == bus.name)) {
            return Err(LookupError::UnsuitedBus);
        }
        let known = suited.iter().map(|(_, bus)| bus.name.as_str());
        only(
            "bus",
            name.unwrap_or("bus"),
            found.map(|(index, bus)| (format!("bus = \"{}\"", bus.name), index)).collect(),
            known,
        )
    }

    /// The named ECU, or the only one.
    pub fn ecu(&self, name: Option<&str>) -> Result<EcuRef<'_>, LookupError> {
        let on_can = self.buses.iter().enumerate().flat_map(|(bus, entry)| {
            entry.ecus.iter().map(move |ecu| EcuRef { name: &ecu.name, link: EcuLink::Can { bus, ecu } })
        });
        let all = on_can.chain(self.doip.iter().enumerate().flat_map(|(entity, entry)| {
            entry.ecus.iter().map(move |&(ref name, address)| EcuRef { name, link: EcuLink::Doip { entity, address } })
        }));
        if all.clone().next().is_none() {
            return Err(LookupError::NoEcu);
        }
        let found = all.clone().filter(|ecu| name.is_none_or(|name| name == ecu.name));
        let found = found.map(|ecu| (format!("ecu = \"{}\"", ecu.name), ecu)).collect();
        only("ECU", name.unwrap_or("ecu"), found, all.map(|ecu| ecu.name))
    }
}
