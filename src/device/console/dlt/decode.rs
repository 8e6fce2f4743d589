//! From the bytes of a DLT connection to the lines that the filter keeps, and to the signs that some were lost.

use std::collections::HashMap;
use std::time::Duration;

use dlt_core::dlt::{self, ControlType, Endianness, ExtendedHeader, Message, MessageType, StandardHeader};
use dlt_core::parse::{ParsedMessage, dlt_message};

use super::text;
use crate::config::{DltConfig, LogLevel};
use crate::device::console::follow::Item;

/// A daemon can be told to send this before each message.
const SERIAL_HEADER: &[u8] = b"DLS\x01";
const GET_LOCAL_TIME: u32 = 0x0c;
/// As COVESA's daemon numbers it, and as AUTOSAR does.
const BUFFER_OVERFLOW: [u32; 2] = [0x14, 0x23];
const MAX_COUNTERS: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
#[error("what it sends is not DLT version 1")]
pub struct NotDlt;

/// The ECU, the session, the application and the context.
type Sender = (Option<String>, Option<u32>, String, String);

pub struct Decoder {
    config: DltConfig,
    unread: Vec<u8>,
    /// The daemon's own. A gateway also passes on the messages of others, which have other clocks.
    own_ecu: Option<Option<String>>,
    counters: HashMap<Sender, u8>,
    last_counter: Option<u8>,
}

impl Decoder {
    pub fn new(config: &DltConfig) -> Self {
        Self { config: config.clone(), unread: Vec::new(), own_ecu: None, counters: HashMap::new(), last_counter: None }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Item>, NotDlt> {
        let (mut buffer, mut items) = (std::mem::take(&mut self.unread), Vec::new());
        buffer.extend(bytes);
        let mut rest = &buffer[..];
        while let Some(&[kind, _, high, low]) = rest.first_chunk() {
            let length = usize::from(u16::from_be_bytes([high, low]));
            if let Some(after) = rest.strip_prefix(SERIAL_HEADER) {
                rest = after;
                continue;
            } else if kind >> 5 != 1 || length < 4 {
                return Err(NotDlt);
            }
            let Some((frame, after)) = rest.split_at_checked(length) else { break };
            match parse(frame) {
                Some(message) => {
                    self.take(&message, &frame[length - usize::from(message.header.payload_length)..], &mut items)
                }
                None => items.push(Item::Loss("a message could not be read".into())),
            }
            rest = after;
        }
        self.unread = rest.into();
        Ok(items)
    }

    fn take(&mut self, message: &Message, payload: &[u8], items: &mut Vec<Item>) {
        let (header, extended) = (&message.header, message.extended_header.as_ref());
        let kind = extended.map(|extended| &extended.message_type);
        if let Some(MessageType::Control(control)) = kind {
            items.extend((*control == ControlType::Response).then(|| self.response(header, payload)).flatten());
            return;
        }
        // Without an extended header, only a FIBEX file would tell whose message it is.
        let (app, context) = extended.map_or(("", ""), |extended| (&extended.application_id, &extended.context_id));
        let previous = self.last_counter.replace(header.message_counter);
        if !self.config.apps.keeps(app) || !self.config.contexts.keeps(context) {
            return;
        }
        if let Some(extended) = extended.filter(|_| self.config.check_counter)
            && self.has_gap(header, extended, previous)
        {
            items.push(Item::Loss(format!("the message counter of {app}/{context} has a gap")));
        }
        let prefix = match kind {
            Some(MessageType::Log(level)) if severity(*level) <= self.config.level => {
                format!("{app}/{context} {}: ", severity(*level).name())
            }
            Some(_) => return,
            None => String::new(),
        };
        let text = text::of_payload(&message.payload, payload);
        let lines = text.trim_end_matches('\n').split('\n');
        items.extend(lines.map(|line| Item::Line { text: format!("{prefix}{line}"), clock: self.clock(header) }));
    }

    fn response(&mut self, header: &StandardHeader, payload: &[u8]) -> Option<Item> {
        let (service, parameters) = payload.split_first_chunk()?;
        let service = match header.endianness {
            Endianness::Big => u32::from_be_bytes(*service),
            Endianness::Little => u32::from_le_bytes(*service),
        };
        // A daemon greets each client with a response, before its backlog.
        self.own_ecu.get_or_insert_with(|| header.ecu_id.clone());
        match parameters {
            _ if service == GET_LOCAL_TIME => Some(Item::Answer { clock: self.clock(header) }),
            [_status, count @ ..] if BUFFER_OVERFLOW.contains(&service) && count.iter().any(|byte| *byte != 0) => {
                Some(Item::Loss("a buffer on the device has overflowed".into()))
            }
            _ => None,
        }
    }

    fn clock(&self, header: &StandardHeader) -> Option<Duration> {
        let ticks = header.timestamp.filter(|ticks| *ticks > 0 && self.own_ecu.as_ref() == Some(&header.ecu_id))?;
        Some(Duration::from_micros(100) * ticks)
    }

    /// COVESA's library counts for each context, and AUTOSAR's for all together. Either begins at 0.
    fn has_gap(&mut self, header: &StandardHeader, extended: &ExtendedHeader, previous: Option<u8>) -> bool {
        if self.counters.len() == MAX_COUNTERS {
            self.counters.clear();
        }
        let (app, context, counter) =
            (extended.application_id.clone(), extended.context_id.clone(), header.message_counter);
        let own = self.counters.insert((header.ecu_id.clone(), header.session_id, app, context), counter);
        own.is_some() && counter != 0 && ![own, previous].contains(&Some(counter - 1))
    }
}

/// Arguments that the parser does not know, such as arrays, are left as bytes.
fn parse(frame: &[u8]) -> Option<Message> {
    let whole = |frame: &[u8]| match dlt_message(frame, None, false) {
        Ok((_, ParsedMessage::Item(message))) => Some(message),
        _ => None,
    };
    whole(frame).or_else(|| {
        // The ECU, the session and the timestamp each have a flag, and the verbose flag comes after them.
        let (mut plain, optional_fields) = (frame.to_vec(), (frame[0] & 0b1_1100).count_ones() as usize);
        *plain.get_mut(4 + 4 * optional_fields)? &= !1;
        whole(&plain)
    })
}

fn severity(level: dlt::LogLevel) -> LogLevel {
    match level {
        dlt::LogLevel::Fatal => LogLevel::Fatal,
        dlt::LogLevel::Error => LogLevel::Error,
        dlt::LogLevel::Warn => LogLevel::Warn,
        dlt::LogLevel::Info => LogLevel::Info,
        dlt::LogLevel::Debug => LogLevel::Debug,
        dlt::LogLevel::Verbose | dlt::LogLevel::Invalid(_) => LogLevel::Verbose,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};

    // As dlt-daemon 2.18.8 sent them.
    const ANSWER: &[u8] = b"5\x00\x00\x1bECU1\x00@\xa5\xd3&\x01DA1\x00DC1\x00\x0c\x00\x00\x00\x00";
    const OVERFLOW: &[u8] = b"5\x00\x00 ECU1\x00@\xa5\xd1&\x01DA1\x00DC1\x00\x14\x00\x00\x00\x00\x01|\x00\x00\x00";
    const VERBOSE: &[u8] =
        b"=\x00\x000ECU1\x00\x00<\x13\x00@\xe0\x81!\x02NAV\x00GPS\x00#\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\
        \x00\x02\x00\x00\x04\x00new\x00";
    const NON_VERBOSE: &[u8] = b"=\x04\x00*ECU1\x00\x00<b\x00AD\x17@\x01LOG\x00TEST\x0e\x00\x00\x00\n\x00DEAD BEEF\x00";

    fn decoded(frames: &[&[u8]]) -> Vec<String> {
        let mut decoder = Decoder::new(&DltConfig { check_counter: true, ..DltConfig::default() });
        let items = frames.concat().into_iter().flat_map(|byte| decoder.feed(&[byte]).unwrap());
        let describe = |item| match item {
            Item::Line { text, .. } | Item::Loss(text) => text,
            other => format!("{other:?}"),
        };
        items.map(describe).collect()
    }

    fn with(frame: &[u8], at: usize, byte: u8) -> Vec<u8> {
        [&frame[..at], &[byte], &frame[at + 1..]].concat()
    }

    #[test]
    fn messages_are_read_from_any_pieces() {
        let expected = [
            "Answer { clock: Some(423.6755s) }",
            "NAV/GPS error: 0 new",
            "LOG/TEST info: [14] 0a 00 44 45 41 44 20 42 45 45 46 00 |..DEAD BEEF.|",
            "a buffer on the device has overflowed",
        ];
        assert_eq!(decoded(&[ANSWER, SERIAL_HEADER, VERBOSE, NON_VERBOSE, OVERFLOW]), expected);
        assert!(Decoder::new(&DltConfig::default()).feed(b"SSH-2.0").is_err());
    }

    #[test]
    fn no_word_is_lost_to_a_bad_byte_or_an_unknown_argument() {
        for (at, byte, word) in [(44, 0xb0, "ew"), (26, 0, "new")] {
            let lines = decoded(&[&with(VERBOSE, at, byte)]);
            assert!(lines[0].starts_with("NAV/GPS error: ") && lines[0].contains(word), "{lines:?}");
        }
    }

    #[test]
    fn a_gap_is_one_in_both_ways_of_counting() {
        let gaps = |counters: &[(&[u8], u8)]| {
            let frames: Vec<u8> = counters.iter().flat_map(|(frame, counter)| with(frame, 1, *counter)).collect();
            decoded(&[&frames]).iter().filter(|line| line.contains("gap")).count()
        };
        assert_eq!(gaps(&[(VERBOSE, 255), (NON_VERBOSE, 9), (VERBOSE, 0), (NON_VERBOSE, 10), (VERBOSE, 1)]), 0);
        assert_eq!(gaps(&[(VERBOSE, 5), (NON_VERBOSE, 6), (VERBOSE, 7), (NON_VERBOSE, 8)]), 0);
        assert_eq!(gaps(&[(VERBOSE, 5), (NON_VERBOSE, 9), (VERBOSE, 7)]), 1);
    }

    proptest! {
        #![proptest_config(seeded(4096))]

        #[test]
        fn damaged_messages_cause_no_panic(bytes in damaged(&[ANSWER, OVERFLOW, VERBOSE, NON_VERBOSE])) {
            let _ = Decoder::new(&DltConfig::default()).feed(&[&bytes[..], &[0x21; 64]].concat());
        }
    }
}
