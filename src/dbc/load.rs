//! From a DBC file's text to a [`Database`].

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use can_dbc::{
    AttributeDefinition, AttributeValue, AttributeValueType, ByteOrder, Dbc, ExtendedMultiplex, MessageId,
    MultiplexIndicator, NumericValue, SignalExtendedValueType, ValDescription, ValueDescription, ValueType,
};

use super::signal::{Coding, Decimal};
use super::statements::NoMessage;
use super::{CanId, Database, Message, Signal, statements};
use crate::util::files::{self, FileError, MIB};

const MAX_FILE_BYTES: u64 = 32 * MIB;
/// Where editors keep the signals that belong to no message.
const NO_MESSAGE: &str = "VECTOR__INDEPENDENT_SIG_MSG";

#[derive(Debug, thiserror::Error)]
pub enum DbcError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} is not a DBC file that can be read: {problem}")]
    Syntax { path: PathBuf, problem: NoMessage },
}

impl Database {
    pub fn load(path: &Path) -> Result<Self, DbcError> {
        let text = files::read_text(path, MAX_FILE_BYTES)?;
        let mut database = Self::parse(&text).map_err(|problem| DbcError::Syntax { path: path.into(), problem })?;
        database.warnings.iter_mut().for_each(|warning| *warning = format!("{}: {warning}", path.display()));
        Ok(database)
    }

    pub fn parse(text: &str) -> Result<Self, NoMessage> {
        let (dbc, warnings) = statements::parse(text)?;
        let index = Index::of(&dbc);
        let messages: Vec<Message> = dbc
            .messages
            .iter()
            .filter(|message| message.name != NO_MESSAGE)
            .map(|message| index.message(message))
            .collect();
        let mut database = Self { messages, warnings };
        database.warn_of_defects();
        Ok(database)
    }
}

/// A message's id, and a signal's name or nothing.
type Owner<'a> = (CanId, &'a str);

/// The file's scattered statements by whom they are about. The parser's own look-ups search them all each time.
struct Index<'a> {
    dbc: &'a Dbc,
    attributes: HashMap<(Owner<'a>, &'a str), &'a AttributeValue>,
    value_names: HashMap<Owner<'a>, &'a [ValDescription]>,
    codings: HashMap<Owner<'a>, SignalExtendedValueType>,
    selectors: HashMap<Owner<'a>, &'a ExtendedMultiplex>,
}

fn id_of(id: MessageId) -> CanId {
    match id {
        MessageId::Standard(id) => CanId::Standard(id),
        MessageId::Extended(id) => CanId::Extended(id & 0x1fff_ffff),
    }
}

fn number(value: &AttributeValue) -> Option<f64> {
    match value {
        AttributeValue::Uint(value) => Some(*value as f64),
        AttributeValue::Int(value) => Some(*value as f64),
        AttributeValue::Double(value) => Some(*value),
        AttributeValue::String(text) => text.parse().ok(),
    }
}

impl<'a> Index<'a> {
    fn of(dbc: &'a Dbc) -> Self {
        let of_messages = dbc
            .attribute_values_message
            .iter()
            .map(|entry| (((id_of(entry.message_id), ""), &*entry.name), &entry.value));
        let of_signals = dbc
            .attribute_values_signal
            .iter()
            .map(|entry| (((id_of(entry.message_id), &*entry.signal_name), &*entry.name), &entry.value));
        let value_names = dbc.value_descriptions.iter().filter_map(|entry| match entry {
            ValueDescription::Signal { message_id, name, value_descriptions } => {
                Some(((id_of(*message_id), &**name), &value_descriptions[..]))
            }
            ValueDescription::EnvironmentVariable { .. } => None,
        });
        let codings = dbc
            .signal_extended_value_type_list
            .iter()
            .map(|entry| ((id_of(entry.message_id), &*entry.signal_name), entry.signal_extended_value_type));
        Self {
            dbc,
            attributes: of_messages.chain(of_signals).collect(),
            value_names: value_names.collect(),
            codings: codings.collect(),
            selectors: dbc
                .extended_multiplex
                .iter()
                .map(|entry| ((id_of(entry.message_id), &*entry.signal_name), entry))
                .collect(),
        }
    }

    fn attribute(&self, owner: Owner<'a>, name: &'a str) -> Option<&'a AttributeValue> {
        self.attributes.get(&(owner, name)).copied().or_else(|| self.dbc.attribute_default(name))
    }

    /// A text, or an enum's value by its name, since files order their enums differently.
    fn word(&self, owner: Owner<'a>, name: &'a str) -> Option<&'a str> {
        let word = match self.attribute(owner, name)? {
            AttributeValue::String(text) => text,
            position => self.dbc.attribute_definitions.iter().find_map(|definition| match definition {
                AttributeDefinition::Message(defined, AttributeValueType::Enum(words)) if defined == name => {
                    words.get(number(position)? as usize)
                }
                _ => None,
            })?,
        };
        Some(word.as_str()).filter(|word| !word.is_empty())
    }

    fn cycle(&self, id: CanId) -> Option<Duration> {
        let millis =
            number(self.attribute((id, ""), "GenMsgCycleTime")?).filter(|millis| (1.0..=3.6e6).contains(millis))?;
        let send_type = self.word((id, ""), "GenMsgSendType").map(str::to_lowercase);
        let says = |words: &[&str]| send_type.as_ref().map(|kind| words.iter().any(|word| kind.contains(word)));
        // The default cycle time reaches event messages too.
        let is_own = self.attributes.contains_key(&((id, ""), "GenMsgCycleTime"))
            && says(&["event", "spontan", "onchange", "onwrite"]) != Some(true);
        (is_own || says(&["cycl", "periodic"]) != Some(false)).then(|| Duration::from_secs_f64(millis / 1000.0))
    }

    fn message(&self, parsed: &'a can_dbc::Message) -> Message {
        let id = id_of(parsed.id);
        let format = self.word((id, ""), "VFrameFormat").unwrap_or_default();
        let is_j1939 = format.contains("J1939") && matches!(id, CanId::Extended(_));
        let fits_a_frame = parsed.size <= if is_j1939 { 8 } else { 64 };
        let length = if fits_a_frame { parsed.size as usize } else { 0 };
        let others = self
            .dbc
            .message_transmitters
            .iter()
            .filter(|entry| id_of(entry.message_id) == id)
            .flat_map(|entry| &entry.transmitter);
        let mut message = Message {
            name: self.word((id, ""), "SystemMessageLongSymbol").unwrap_or(&parsed.name).into(),
            id,
            length,
            is_fd: length > 8 || format.ends_with("_FD"),
            is_j1939,
            senders: parsed.transmitter.iter().chain(others).cloned().collect(),
            cycle: self.cycle(id),
            signals: parsed.signals.iter().map(|signal| self.signal(parsed, length, signal)).collect(),
            layout: Default::default(),
        };
        if !fits_a_frame {
            message.signals.iter_mut().for_each(|signal| signal.unusable = Some("its message is longer than a frame"));
        }
        message.disable_unreachable_signals();
        message
    }

    fn signal(&self, message: &'a can_dbc::Message, length: usize, parsed: &'a can_dbc::Signal) -> Signal {
        let owner = (id_of(message.id), &*parsed.name);
        let [min, max] = [&parsed.min, &parsed.max].map(|limit| match *limit {
            NumericValue::Uint(value) => value as f64,
            NumericValue::Int(value) => value as f64,
            NumericValue::Double(value) => value,
        });
        let position = |is_it: &dyn Fn(&can_dbc::Signal) -> bool| message.signals.iter().position(is_it);
        let selector = match (self.selectors.get(&owner), parsed.multiplexer_indicator) {
            (Some(entry), _) => {
                let pages = entry.mappings.iter().map(|range| range.min_value.into()..=range.max_value.into());
                Some((position(&|signal| signal.name == entry.multiplexor_signal_name), pages.collect()))
            }
            (
                None,
                MultiplexIndicator::MultiplexedSignal(page) | MultiplexIndicator::MultiplexorAndMultiplexedSignal(page),
            ) => Some((
                position(&|signal| signal.multiplexer_indicator == MultiplexIndicator::Multiplexor),
                vec![page.into()..=page.into()],
            )),
            _ => None,
        };
        let mut signal = Signal {
            name: self.word(owner, "SystemSignalLongSymbol").unwrap_or(&parsed.name).into(),
            unit: parsed.unit.clone(),
            start_bit: parsed.start_bit as usize,
            bits: parsed.size as usize,
            big_endian: parsed.byte_order == ByteOrder::BigEndian,
            coding: match self.codings.get(&owner) {
                Some(SignalExtendedValueType::IEEEfloat32Bit | SignalExtendedValueType::IEEEdouble64bit) => {
                    Coding::Float
                }
                _ if parsed.value_type == ValueType::Signed => Coding::Signed,
                _ => Coding::Unsigned,
            },
            factor: parsed.factor,
            offset: parsed.offset,
            range: (min < max).then_some((min, max)),
            value_names: self
                .value_names
                .get(&owner)
                .into_iter()
                .copied()
                .flatten()
                .map(|entry| (entry.id.into(), entry.description.clone()))
                .collect(),
            selector: selector.clone().and_then(|(above, pages)| Some((above?, pages))),
            ..Signal::default()
        };
        signal.decimal = Decimal::of(&signal);
        let lacks_multiplexer = selector.is_some() != signal.selector.is_some();
        signal.unusable = signal.defect(length).or(lacks_multiplexer.then_some("its message has no multiplexer"));
        if let (None, Some(start)) = (signal.unusable, self.attribute(owner, "GenSigStartValue")) {
            signal.start_value = match start {
                AttributeValue::Uint(exact) if signal.coding != Coding::Float => (*exact).into(),
                other => signal.coded(number(other).unwrap_or_default()),
            };
        }
        signal
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const UNTIDY: &str = r#"VERSION ""
NS_ :
    BA_
    VAL_
BS_:
BO_ 274923520 Long: 2
 SG_ State : 0|8@1+ (1,0) [0|0] ""
 SG_ Broken : 8|8@1+ (one,0) [0|0] "" A
 SG_ Outside : 12|8@1+ (1,0) [0|0] "" A B
BO_ x Nonsense: 8 A
 SG_ Stray : 0|8@1+ (1,0) [0|0] "" A
CM_ BO_ 274923520 "a quote is lost;
BO_ 2 Pages: 3 A
 SG_ Page M : 0|8@1+ (1,0) [0|0] "" A
 SG_ Left m1 : 8|8@1+ (1,0) [0|0] "" A
 SG_ Right m2 : 8|8@1+ (1,0) [0|0] "" A
 SG_ Always : 16|8@1+ (1,0) [0|0] "" A
BA_DEF_ BO_ "GenMsgSendType" ENUM "Event","Cyclic";
BA_DEF_DEF_ "GenMsgSendType" "Event";
BA_DEF_DEF_ "GenMsgCycleTime" 100;
BA_ "GenMsgSendType" BO_ 274923520 1;
BA_ "GenSigStartValue" SG_ 2 Right 9;
VAL_ 274923520 State 1 "On"
   0 "Off" ;
"#;

    #[test]
    fn an_untidy_file_loses_only_what_is_broken() {
        let Database { messages, warnings } = Database::parse(UNTIDY).unwrap();
        assert_eq!((messages[0].id, messages[0].signals[0].value_name(0)), (CanId::Extended(0x1063_0000), Some("Off")));
        assert_eq!((messages[0].cycle, messages[1].cycle), (Some(Duration::from_millis(100)), None));
        let starts: Vec<&str> = warnings.iter().map(|warning| &warning[..12]).collect();
        assert_eq!(starts, ["line 8 is le", "line 10 is l", "line 11 is l", "Long.Outside"]);
        assert!(Database::parse("<html>").is_err());
    }

    #[test]
    fn a_frame_carries_the_signals_of_its_page_alone() {
        let message = &Database::parse(UNTIDY).unwrap().messages[1];
        let frames = |wanted: &[(usize, i128)]| -> Vec<Vec<u8>> {
            message.pages_for(wanted).iter().map(|page| message.encode(&[wanted, page].concat()).data).collect()
        };
        assert_eq!(frames(&[(3, 5), (1, 7)]), [[1, 7, 5]]);
        assert_eq!(frames(&[(1, 7), (2, 8)]), [[1, 7, 0], [2, 8, 0]]);
        assert_eq!(frames(&[(0, 2)]), [[2, 9, 0]]);
        assert_eq!(
            (message.read(1, &[2, 8, 0]), message.read(2, &[2, 8, 0]), message.pages().len()),
            (None, Some(8), 2)
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn no_damage_to_a_file_causes_a_panic(at in 0..UNTIDY.len(), length in 0usize..4, insert in "[0-9 \"mM|:;\n-]{0,22}", data: [u8; 3]) {
            let text = [&UNTIDY[..at], &insert, &UNTIDY[(at + length).min(UNTIDY.len())..]].concat();
            for message in Database::parse(&text).unwrap_or_default().messages {
                message.decode(&data).for_each(|(signal, raw)| drop(signal.describe(raw)));
                message.pages().iter().for_each(|page| drop(message.encode(page)));
            }
        }
    }
}
