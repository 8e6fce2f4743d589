//! What a step can do on a bus, beyond setting signals.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU8;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::Fields;
use super::{ParseError, PlanDuration, Scalar};

// Each variant's first field is the key that names it in a file.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum BusAction {
    Ramp {
        ramp: BTreeMap<String, Scalar>,
        /// By default each signal's present value.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<f64>,
        duration: PlanDuration,
    },
    Restbus {
        restbus: Running,
        #[serde(skip_serializing_if = "Option::is_none")]
        bus: Option<String>,
    },
    InjectFault {
        fault: Injection,
        message: String,
    },
    BusFault {
        fault: BusFault,
        #[serde(skip_serializing_if = "Option::is_none")]
        bus: Option<String>,
        /// Of an exception. By default 4, a device failure.
        #[serde(skip_serializing_if = "Option::is_none")]
        code: Option<u8>,
    },
    SendFrame {
        send_frame: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        bus: Option<String>,
    },
    Replay {
        replay: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        bus: Option<String>,
        /// Which of the log's interfaces, where it has several.
        #[serde(skip_serializing_if = "Option::is_none")]
        channel: Option<String>,
    },
    Diag {
        #[serde(flatten)]
        request: Request,
        /// By default any positive response.
        #[serde(skip_serializing_if = "Option::is_none")]
        response: Option<String>,
    },
    /// Keeps an ECU in its diagnostic session, until it is stopped or the test ends.
    TesterPresent {
        tester_present: Running,
        #[serde(skip_serializing_if = "Option::is_none")]
        ecu: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Running {
    Start,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Injection {
    Stop,
    FreezeCounter,
    CorruptCrc,
    /// Ends the message's fault.
    Clear,
}

/// What a server of the bench does wrong for all its signals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BusFault {
    Silence,
    Exception,
    BadQuality,
    /// Ends the bus's fault.
    Clear,
}

/// A diagnostic request, in hexadecimal bytes and quoted ASCII.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Request {
    pub diag: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ecu: Option<String>,
}

/// How a `read` step stores the data of a diagnostic response.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    #[default]
    Hex,
    Text,
    Number,
}

impl Request {
    pub(super) fn take(fields: &mut Fields) -> Result<Self, ParseError> {
        Ok(Self { diag: fields.words("diag")?, ecu: fields.take("ecu")? })
    }

    pub fn bytes(&self) -> Result<Vec<u8>, ParseError> {
        match BytePattern::parse(&self.diag)? {
            BytePattern { bytes, is_open: false } if (1..=4095).contains(&bytes.len()) => bytes.into_iter().collect(),
            _ => None,
        }
        .ok_or_else(|| "a request has from 1 to 4095 bytes, and no `??` or `*`".into())
    }
}

/// Hexadecimal bytes and quoted ASCII. `??` is any byte, and a last `*` any rest.
pub struct BytePattern {
    bytes: Vec<Option<u8>>,
    is_open: bool,
}

impl BytePattern {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let invalid = || ParseError::InvalidBytes { text: text.to_string() };
        let closed = text.trim_end().strip_suffix('*');
        let (pieces, mut bytes) = (closed.unwrap_or(text).split('"').collect::<Vec<_>>(), Vec::new());
        for (index, piece) in pieces.iter().enumerate() {
            if index % 2 == 1 {
                bytes.extend(piece.bytes().map(Some));
                continue;
            }
            for pair in piece.split_whitespace().flat_map(|word| word.trim_start_matches("0x").as_bytes().chunks(2)) {
                bytes.push(if pair == b"??" { None } else { Some(hex::decode(pair).map_err(|_| invalid())?[0]) });
            }
        }
        if pieces.len() % 2 == 0 || bytes.iter().all(Option::is_none) {
            Err(invalid())
        } else {
            Ok(Self { bytes, is_open: closed.is_some() })
        }
    }

    pub fn matches(&self, data: &[u8]) -> bool {
        let is_long_enough = data.len() == self.bytes.len() || self.is_open && data.len() > self.bytes.len();
        is_long_enough && self.bytes.iter().zip(data).all(|(wanted, byte)| wanted.is_none_or(|wanted| wanted == *byte))
    }
}

impl BusAction {
    pub(super) fn take(verb: &'static str, fields: &mut Fields) -> Result<Option<Self>, ParseError> {
        Ok(Some(match verb {
            "ramp" => match fields.need::<BTreeMap<String, Scalar>>(verb)? {
                ramp if ramp.is_empty() => return Err("`ramp` names no signal".into()),
                ramp => Self::Ramp { ramp, from: fields.take("from")?, duration: fields.need("duration")? },
            },
            "restbus" => Self::Restbus { restbus: fields.need(verb)?, bus: fields.take("bus")? },
            "fault" => Self::take_fault(fields)?,
            "send_frame" => Self::SendFrame { send_frame: fields.words(verb)?, bus: fields.take("bus")? },
            "replay" => {
                Self::Replay { replay: fields.words(verb)?, bus: fields.take("bus")?, channel: fields.take("channel")? }
            }
            "diag" => Self::Diag { request: Request::take(fields)?, response: fields.text("response")? },
            "tester_present" => Self::TesterPresent { tester_present: fields.need(verb)?, ecu: fields.take("ecu")? },
            _ => return Ok(None),
        }))
    }

    fn take_fault(fields: &mut Fields) -> Result<Self, ParseError> {
        let written: serde_json::Value = fields.need("fault")?;
        match (Injection::deserialize(&written), BusFault::deserialize(&written)) {
            (_, Ok(fault)) if !fields.has("message") => {
                let code = if fault == BusFault::Exception { fields.take::<NonZeroU8>("code")? } else { None };
                Ok(Self::BusFault { fault, bus: fields.take("bus")?, code: code.map(u8::from) })
            }
            (Ok(fault), _) => Ok(Self::InjectFault { fault, message: fields.need("message")? }),
            _ => Err("`fault` is \"stop\", \"freeze_counter\", \"corrupt_crc\" or \"clear\" with a `message`, \
                      or \"silence\", \"exception\", \"bad_quality\" or \"clear\" for a whole `bus`"
                .into()),
        }
    }
}

pub(super) fn assignments(values: &BTreeMap<String, Scalar>, sign: &str) -> String {
    values.iter().map(|(name, value)| format!("{name} {sign} {value}")).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the request {}", self.diag)?;
        self.ecu.iter().try_for_each(|ecu| write!(f, " to {ecu}"))
    }
}

impl fmt::Display for BusAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on = |bus: &Option<String>| bus.as_ref().map_or(String::new(), |bus| format!(" on {bus}"));
        match self {
            Self::Ramp { ramp, duration, .. } => write!(f, "ramp {} over {duration}", assignments(ramp, "to")),
            Self::Restbus { restbus: Running::Start, bus } => write!(f, "start the rest-bus{}", on(bus)),
            Self::Restbus { restbus: Running::Stop, bus } => write!(f, "stop the rest-bus{}", on(bus)),
            Self::InjectFault { fault: Injection::Stop, message } => write!(f, "stop sending {message}"),
            Self::InjectFault { fault: Injection::FreezeCounter, message } => {
                write!(f, "freeze the counter of {message}")
            }
            Self::InjectFault { fault: Injection::CorruptCrc, message } => {
                write!(f, "corrupt the checksum of {message}")
            }
            Self::InjectFault { fault: Injection::Clear, message } => write!(f, "end the fault of {message}"),
            Self::BusFault { fault, bus, code } => {
                f.write_str(match fault {
                    BusFault::Silence => "stop answering",
                    BusFault::Exception => "answer with an exception",
                    BusFault::BadQuality => "give every value a bad status",
                    BusFault::Clear => "end the fault",
                })?;
                code.iter().try_for_each(|code| write!(f, " of code {code}"))?;
                f.write_str(&on(bus))
            }
            Self::SendFrame { send_frame, bus } => write!(f, "send the frame {send_frame}{}", on(bus)),
            Self::Replay { replay, bus, .. } => {
                write!(f, "replay {}{}", replay.rsplit('/').next().unwrap_or(replay), on(bus))
            }
            Self::Diag { request, .. } => write!(f, "send {request}"),
            Self::TesterPresent { tester_present, ecu } => {
                write!(
                    f,
                    "{} sending tester-present",
                    if *tester_present == Running::Start { "start" } else { "stop" }
                )?;
                ecu.iter().try_for_each(|ecu| write!(f, " to {ecu}"))
            }
        }
    }
}
