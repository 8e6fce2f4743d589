//! The lines of `can decode` and `can encode`.

use serde_json::{Map, Value, json};

use crate::config::LookupError;
use crate::dbc::candump::{CandumpError, Line};
use crate::dbc::{BusEvent, CanFrame, Database, Directory, Message, Signal, ValueError};
use crate::step::Scalar;
use crate::util::suggest;
use crate::util::suggest::UnknownName;

/// Why a line cannot be decoded or encoded.
#[derive(Debug, thiserror::Error)]
pub enum ConvertError {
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
    #[error("these PDUs do not fit into one frame of their container")]
    ContainerFull,
}

/// Signals by name, with their values.
type Values = Vec<(String, Scalar)>;

pub fn physical(signal: &Signal, raw: i128) -> Value {
    let exact = serde_json::Number::from_i128(raw).filter(|_| signal.is_unscaled());
    exact.map_or_else(|| signal.physical(raw).into(), Value::Number)
}

/// Under the name of the first message, the signals of all.
fn as_object(found: &[(&Message, &[u8])]) -> Value {
    let (mut signals, mut labels) = (Map::new(), Map::new());
    for (signal, raw) in found.iter().flat_map(|(message, payload)| message.decode_payload(payload)) {
        signals.insert(signal.name.clone(), physical(signal, raw));
        match signal.value_name(raw) {
            Some(name) => labels.insert(signal.name.clone(), name.into()),
            None => labels.shift_remove(&signal.name),
        };
    }
    json!({ "message": found.first().map(|(message, _)| &message.name), "signals": signals, "labels": labels })
}

pub fn decoded(database: &Database, directory: &Directory, line: &Line, as_json: bool) -> String {
    let found = if let BusEvent::Data(frame, _) = &line.event { directory.unpack(database, frame) } else { Vec::new() };
    if as_json {
        let mut object = as_object(&found);
        if let [_, pdus @ ..] = &found[..]
            && !pdus.is_empty()
        {
            object["pdus"] = pdus.chunks(1).map(as_object).collect();
        }
        object["time"] = line.time.as_secs_f64().into();
        return object.to_string();
    }
    let Some((frame, _)) = found.first() else { return line.to_string() };
    let values = found.iter().flat_map(|(message, payload)| {
        let scope = message.container_name().map_or(String::new(), |_| format!("{}.", message.name));
        message
            .decode_payload(payload)
            .map(move |(signal, raw)| format!("{scope}{} = {}", signal.name, signal.describe(raw)))
    });
    let values: Vec<String> = values.collect();
    format!("({:.6}) {} {}: {}", line.time.as_secs_f64(), line.interface, frame.name, values.join(", "))
}

pub struct Encoder<'a> {
    pub database: &'a Database,
    pub beyond_range: bool,
    pub as_json: bool,
}

/// As text, since a float would round a signal of 64 bits.
fn values_in(object: &Value) -> Values {
    let text = |value: &Value| Scalar::Text(value.as_str().map_or_else(|| value.to_string(), String::from));
    object["signals"].as_object().into_iter().flatten().map(|(name, value)| (name.clone(), text(value))).collect()
}

fn position_of(messages: &[Message], name: &str) -> Result<usize, UnknownName> {
    let names = || messages.iter().map(|message| message.name.as_str());
    names().position(|known| known == name).ok_or_else(|| suggest::unknown("message", name, names()))
}

fn message_name(object: &Value) -> Result<&str, ConvertError> {
    object["message"].as_str().ok_or(ConvertError::NoMessage)
}

impl Encoder<'_> {
    /// In a container, a signal is named `PDU.Signal`, or `Signal` if one PDU alone has it.
    pub fn of_arguments(&self, name: &str, values: &[(String, Scalar)]) -> Result<String, ConvertError> {
        let position = position_of(&self.database.messages, name)?;
        let (frame, contained) = (&self.database.messages[position], self.database.contained_in(position));
        let (mut own, mut pdus) = (Values::new(), Vec::<(&Message, Values)>::new());
        for (written, value) in values {
            let (scope, signal) = written.split_once('.').unwrap_or(("", written));
            let has_it = |pdu: &&Message| ["", &pdu.name].contains(&scope) && pdu.index_of(signal).is_some();
            match contained.iter().filter(has_it).collect::<Vec<_>>()[..] {
                [] if !contained.is_empty() && frame.index_of(written).is_none() => {
                    let known = contained.iter().flat_map(|pdu| &pdu.signals).map(|signal| signal.name.as_str());
                    return Err(suggest::unknown("signal", written, known).into());
                }
                [] => own.push((written.clone(), value.clone())),
                [pdu] => match pdus.iter_mut().find(|(other, _)| other.name == pdu.name) {
                    Some((_, values)) => values.push((signal.into(), value.clone())),
                    None => pdus.push((pdu, vec![(signal.into(), value.clone())])),
                },
                ref several => {
                    let paths: Vec<String> = several.iter().map(|pdu| format!("{}.{signal}", pdu.name)).collect();
                    let candidates = paths.join(", ");
                    return Err(LookupError::Ambiguous { kind: "signal", name: written.clone(), candidates }.into());
                }
            }
        }
        self.line(frame, &own, &pdus)
    }

    /// `object` is a line of `decode --json`.
    pub fn of_json(&self, object: &Value) -> Result<String, ConvertError> {
        let (name, mut values) = (message_name(object)?, values_in(object));
        let Some(listed) = object["pdus"].as_array() else { return self.of_arguments(name, &values) };
        let position = position_of(&self.database.messages, name)?;
        let (frame, contained) = (&self.database.messages[position], self.database.contained_in(position));
        let pdu = |entry: &Value| Ok((&contained[position_of(contained, message_name(entry)?)?], values_in(entry)));
        values.retain(|(name, _)| frame.index_of(name).is_some());
        self.line(frame, &values, &listed.iter().map(pdu).collect::<Result<Vec<_>, ConvertError>>()?)
    }

    fn line(&self, message: &Message, own: &Values, pdus: &[(&Message, Values)]) -> Result<String, ConvertError> {
        let mut frame: CanFrame = message.frame(self.payload(message, own)?);
        let mut packed = Vec::new();
        for (pdu, values) in pdus {
            packed.extend(pdu.layout.contained.as_ref().zip(Some(self.payload(pdu, values)?)));
        }
        if let Some((first, _)) = packed.first() {
            frame.data =
                first.container.pack_into(&frame.data, packed.iter().cloned()).ok_or(ConvertError::ContainerFull)?;
        }
        let as_object =
            || json!({ "message": message.name, "frame": frame.to_string(), "data": hex::encode(&frame.data) });
        Ok(if self.as_json { as_object().to_string() } else { frame.to_string() })
    }

    fn payload(&self, message: &Message, values: &Values) -> Result<Vec<u8>, ConvertError> {
        let assign = |(name, value): &(String, Scalar)| {
            let index = message.index_of(name).ok_or_else(|| {
                suggest::unknown("signal", name, message.signals.iter().map(|signal| signal.name.as_str()))
            })?;
            let signal = &message.signals[index];
            signal
                .unusable
                .map_or(Ok(()), |why| Err(LookupError::UnusableSignal { name: name.clone(), cause: why }))?;
            let raw = if self.beyond_range { signal.raw_beyond_range(value) } else { signal.raw(value) };
            raw.map(|raw| (index, raw)).map_err(ConvertError::from)
        };
        let values = values.iter().map(assign).collect::<Result<Vec<_>, ConvertError>>()?;
        match &message.pages_for(&values)[..] {
            [_, _, ..] => Err(ConvertError::SeveralPages),
            pages => Ok(message.payload(&[&values[..], &pages.concat()].concat())),
        }
    }
}
