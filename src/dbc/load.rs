//! From a DBC file's text to a [`Database`].

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use can_dbc::{
    AttributeValue, ByteOrder, Dbc, MessageId, MultiplexIndicator, NumericValue, SignalExtendedValueType, ValueType,
};
use regex::{Captures, Regex};

use super::{CanId, Database, Message, Signal};
use crate::files::{self, FileError, MIB};

const MAX_FILE_BYTES: u64 = 32 * MIB;
const MAX_FRAME_BYTES: u64 = 64;

#[derive(Debug, thiserror::Error)]
pub enum DbcError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} is not a DBC file that can be read: {problem}")]
    Syntax { path: PathBuf, problem: String },
}

impl Database {
    pub fn load(path: &Path) -> Result<Self, DbcError> {
        let text = files::read_text(path, MAX_FILE_BYTES)?;
        Self::parse(&text).map_err(|problem| DbcError::Syntax { path: path.into(), problem })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let dbc = Dbc::try_from(flag_long_ids(text).as_str()).map_err(|error| error.to_string())?;
        let messages = dbc.messages.iter().map(|message| {
            let length = message.size.min(MAX_FRAME_BYTES) as usize;
            Message {
                name: message.name.clone(),
                id: match message.id {
                    MessageId::Standard(id) => CanId::Standard(id),
                    MessageId::Extended(id) => CanId::Extended(id),
                },
                length,
                signals: message.signals.iter().map(|signal| convert(&dbc, message.id, length, signal)).collect(),
            }
        });
        Ok(Self { messages: messages.collect() })
    }
}

/// Real files hold 29-bit ids without the flag in bit 31, and `can-dbc` would cut those to 16 bits.
fn flag_long_ids(text: &str) -> String {
    #[expect(clippy::expect_used, reason = "a constant pattern")]
    static MESSAGE_ID: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b((?:BO_|SG_|VAL_|SIG_VALTYPE_) +)(\d+)\b").expect("the pattern is valid"));
    let flag = |groups: &Captures| match groups[2].parse::<u32>() {
        Ok(id) if id > 0x7FF => format!("{}{}", &groups[1], id | 1 << 31),
        _ => groups[0].to_string(),
    };
    MESSAGE_ID.replace_all(text, flag).into_owned()
}

fn convert(dbc: &Dbc, id: MessageId, length: usize, parsed: &can_dbc::Signal) -> Signal {
    let number = |value: &NumericValue| match *value {
        NumericValue::Uint(value) => value as f64,
        NumericValue::Int(value) => value as f64,
        NumericValue::Double(value) => value,
    };
    let (min, max) = (number(&parsed.min), number(&parsed.max));
    let value_names = dbc.value_descriptions_for_signal(id, &parsed.name).unwrap_or_default();
    let mut signal = Signal {
        name: parsed.name.clone(),
        unit: parsed.unit.clone(),
        start_bit: parsed.start_bit as usize,
        bits: parsed.size as usize,
        big_endian: parsed.byte_order == ByteOrder::BigEndian,
        signed: parsed.value_type == ValueType::Signed,
        factor: parsed.factor,
        offset: parsed.offset,
        range: (min < max).then_some((min, max)),
        value_names: value_names.iter().map(|entry| (entry.id.into(), entry.description.clone())).collect(),
        start_value: match dbc.resolved_signal_attribute(id, &parsed.name, "GenSigStartValue") {
            Some(AttributeValue::Uint(value)) => (*value).into(),
            Some(AttributeValue::Int(value)) => (*value).into(),
            Some(AttributeValue::Double(value)) => *value as i128,
            _ => 0,
        },
        unusable: None,
    };
    let is_float = dbc
        .extended_value_type_for_signal(id, &parsed.name)
        .is_some_and(|kind| *kind != SignalExtendedValueType::SignedOrUnsignedInteger);
    signal.unusable = if !signal.fits(length) {
        Some("its bits lie outside its message")
    } else if signal.factor == 0.0 {
        Some("its factor is 0")
    } else if is_float {
        Some("this version does not code float signals")
    } else if !matches!(parsed.multiplexer_indicator, MultiplexIndicator::Plain | MultiplexIndicator::Multiplexor) {
        Some("this version does not code multiplexed signals")
    } else {
        None
    };
    signal
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_id_without_its_flag_keeps_all_bits() {
        let text = "VERSION \"\"\nNS_ :\nBS_:\nBU_: A\nBO_ 274923520 M: 1 A\n SG_ S : 0|8@1+ (1,0) [0|0] \"\" A\nVAL_ 274923520 S 1 \"On\" ;\n";
        let database = Database::parse(text).unwrap();
        assert_eq!(database.messages[0].id, CanId::Extended(0x1063_0000));
        assert_eq!(database.messages[0].signals[0].value_name(1), Some("On"));
    }
}
