//! Lays a PDU, and the PDUs inside it, out in a message.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Duration;

use super::node::{Defect, Node};
use super::{Output, e2e, signal};
use crate::dbc::signal::Decimal;
use crate::dbc::{Assignment, Message, Protection, Signal};

/// PDUs that hold each other more deeply than this, or in a circle, are refused.
const MAX_DEPTH: usize = 8;
const MAX_SIGNALS: usize = 10_000;

/// Where in its message a PDU lies.
#[derive(Clone, Copy, Default)]
pub struct Place {
    start: usize,
    page: Option<Assignment>,
    /// How many PDUs it is in, and how many of those are multiplexed.
    depth: usize,
    multiplexers: usize,
}

impl Place {
    pub fn at_byte(start: usize) -> Self {
        Self { start, ..Self::default() }
    }
}

/// Elements that speak of a PDU from elsewhere in the files, by the PDU.
pub type ByPdu<'a> = HashMap<u32, Vec<Node<'a>>>;

pub struct Builder<'a, 'b> {
    pub message: Message,
    /// All that were laid out.
    pub pdus: Vec<Node<'a>>,
    /// A container with headers, and its bytes. Its PDUs become messages of their own.
    pub container: Option<(Node<'a>, Range<usize>)>,
    frame_name: &'a str,
    protections: &'b ByPdu<'a>,
    output: &'b mut Output,
}

/// In seconds.
pub fn cycle(period: Node) -> Result<Option<Duration>, Defect> {
    let seconds = Some(period.float()?).filter(|seconds| (0.001..=3600.0).contains(seconds));
    Ok(seconds.map(|seconds| Duration::from_micros((seconds * 1e6).round() as u64)))
}

fn unscaled(name: String, start_bit: usize, bits: usize, big_endian: bool, length: usize) -> Signal {
    let signal = Signal { name, start_bit, bits, big_endian, factor: 1.0, ..Signal::default() };
    Signal { decimal: Decimal::of(&signal), unusable: signal.defect(length), ..signal }
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(mut message: Message, frame_name: &'a str, protections: &'b ByPdu<'a>, output: &'b mut Output) -> Self {
        message.layout.blank = vec![0; message.length];
        Self { message, pdus: Vec::new(), container: None, frame_name, protections, output }
    }

    pub fn add(&mut self, pdu: Node<'a>, place: Place) -> Result<(), Defect> {
        if place.depth == MAX_DEPTH || !self.output.spend(size_of::<Message>()) {
            return Err(pdu.unsupported("holds PDUs more than 8 levels deep, or holds itself"));
        }
        self.pdus.push(pdu);
        let length = pdu.optional::<u32>("LENGTH")?.map_or(self.message.length, |length| length as usize);
        let bytes = place.start.min(self.message.length)..(place.start + length).min(self.message.length);
        if let (None, Some(pattern)) = (place.page, pdu.optional("UNUSED-BIT-PATTERN")?) {
            self.message.layout.blank[bytes.clone()].fill(pattern);
        }
        let inner = Place { depth: place.depth + 1, ..place };
        match pdu.tag() {
            "MULTIPLEXED-I-PDU" => self.add_multiplexed(pdu, inner),
            "SECURED-I-PDU" => self.add_secured(pdu, inner),
            "CONTAINER-I-PDU" if pdu.word("HEADER-TYPE") == "NO-HEADER" => self.add_fixed_container(pdu, inner),
            "CONTAINER-I-PDU" if self.container.is_some() || place.page.is_some() => {
                Err(pdu.unsupported("is a container beside another, or on a multiplexer's page"))
            }
            "CONTAINER-I-PDU" => {
                self.message.layout.blank[bytes.clone()].fill(0);
                self.container = Some((pdu, bytes));
                Ok(())
            }
            _ => self.add_signals(pdu, place, length),
        }
    }

    fn add_signals(&mut self, pdu: Node<'a>, place: Place, length: usize) -> Result<(), Defect> {
        if let Some(period) = pdu.find(&["TRANSMISSION-MODE-TRUE-TIMING", "CYCLIC-TIMING", "TIME-PERIOD", "VALUE"]) {
            self.message.cycle = self.message.cycle.into_iter().chain(cycle(period)?).min();
        }
        for mapping in pdu.all("I-SIGNAL-TO-I-PDU-MAPPING") {
            if self.message.signals.len() >= MAX_SIGNALS || !self.output.spend(size_of::<Signal>()) {
                return Err(pdu.unsupported("has more than the limit of 10,000 signals in one frame"));
            }
            self.add_update_bit(mapping, place)?;
            let Some(reference) = mapping.child("I-SIGNAL-REF") else { continue };
            match reference.target().and_then(|source| signal::read(mapping, source, place.start, self.message.length))
            {
                Ok((signal, caveat)) => {
                    caveat
                        .inspect(|caveat| self.output.warn(format!("{}.{} {caveat}", self.message.name, signal.name)));
                    self.push(signal, pdu, place);
                }
                Err(defect) => self.output.warn(format!("a signal of {} is left out: {defect}", self.message.name)),
            }
        }
        for found in e2e::of_pdu(pdu, length, self.protections.get(&pdu.index).map_or(&[], Vec::as_slice)) {
            let protection = found.and_then(|(profile, bytes)| {
                let bytes = place.start + bytes.start..place.start + bytes.end;
                Some(Protection::Profile { profile, bytes, page: place.page })
                    .filter(|protection| protection.fits(&self.message))
                    .ok_or_else(|| pdu.unsupported("is too short for its E2E settings"))
            });
            match protection {
                Ok(protection) => self.message.layout.protections.push(protection),
                Err(defect) => self.message.layout.unprotected_because = Some(defect.to_string()),
            }
        }
        Ok(())
    }

    fn add_update_bit(&mut self, node: Node, place: Place) -> Result<(), Defect> {
        let bit = node.optional::<u16>("UPDATE-INDICATION-BIT-POSITION")?.map(|bit| 8 * place.start + usize::from(bit));
        self.message.layout.update_bits.extend(bit.map(|bit| (bit, place.page)));
        Ok(())
    }

    /// Returns the index of the signal that stands for it.
    fn push(&mut self, mut signal: Signal, pdu: Node, place: Place) -> usize {
        let signals = &mut self.message.signals;
        let bits = |signal: &Signal| (signal.start_bit, signal.bits, signal.big_endian && signal.bits > 1);
        if let Some((above, code)) = place.page {
            // Each page repeats the selector as a signal, and only that has names for its values.
            if bits(&signals[above]) == bits(&signal) {
                signal.value_names.retain(|entry| !signals[above].value_names.contains(entry));
                signals[above].value_names.append(&mut signal.value_names);
                return above;
            }
            let is_same = |other: &Signal| other.name == signal.name && bits(other) == bits(&signal);
            if let Some(index) = signals.iter().position(is_same)
                && let Some((_, pages)) = signals[index].selector.as_mut().filter(|selector| selector.0 == above)
            {
                pages.push(code..=code);
                return index;
            }
            signal.selector = Some((above, vec![code..=code]));
        }
        if signals.iter().any(|other| other.name == signal.name) {
            signal.name = format!("{}_{}", pdu.name(), signal.name);
        }
        self.output.admit(&signal);
        signals.push(signal);
        signals.len() - 1
    }

    fn add_multiplexed(&mut self, pdu: Node<'a>, place: Place) -> Result<(), Defect> {
        let place = Place { multiplexers: place.multiplexers + 1, ..place };
        let selector = unscaled(
            format!("{}_selector{}", self.frame_name, place.multiplexers),
            8 * place.start + usize::from(pdu.required::<u16>("SELECTOR-FIELD-START-POSITION")?),
            pdu.required::<u8>("SELECTOR-FIELD-LENGTH")?.into(),
            pdu.is_big_endian("SELECTOR-FIELD-BYTE-ORDER"),
            self.message.length,
        );
        let selector = self.push(selector, pdu, place);
        for part in pdu.all("STATIC-PART") {
            self.add(part.referred("I-PDU-REF")?, place)?;
        }
        for alternative in pdu.all("DYNAMIC-PART-ALTERNATIVE") {
            let code = alternative.required::<u32>("SELECTOR-FIELD-CODE")?.into();
            if alternative.is_set("INITIAL-DYNAMIC-PART") {
                self.message.signals[selector].start_value = code;
            }
            self.add(alternative.referred("I-PDU-REF")?, Place { page: Some((selector, code)), ..place })?;
        }
        Ok(())
    }

    /// An optional header with the payload's length, the payload, the freshness value and the authenticator.
    fn add_secured(&mut self, pdu: Node<'a>, place: Place) -> Result<(), Defect> {
        self.message.layout.is_secured = true;
        let payload = pdu.referred("PAYLOAD-REF")?.referred("I-PDU-REF")?;
        let (length, mut end) = (payload.required::<u16>("LENGTH")?, place.start);
        // A cryptographic PDU travels apart from its payload.
        if !pdu.is_set("USE-AS-CRYPTOGRAPHIC-I-PDU") {
            let header = match pdu.word("USE-SECURED-PDU-HEADER").replace('-', "").as_str() {
                "SECUREDPDUHEADER08BIT" => 1,
                "SECUREDPDUHEADER16BIT" => 2,
                "SECUREDPDUHEADER32BIT" => 4,
                _ => 0,
            };
            if let Some(bytes) = self.message.layout.blank.get_mut(end..end + header) {
                bytes.copy_from_slice(&u32::from(length).to_be_bytes()[4 - header..]);
            }
            self.add(payload, Place { start: end + header, ..place })?;
            end += header + usize::from(length);
        }
        let mut bit = 8 * end;
        for (suffix, props, tag) in [
            ("Freshness", "FRESHNESS-PROPS-REF", "FRESHNESS-VALUE-TX-LENGTH"),
            ("Authenticator", "AUTHENTICATION-PROPS-REF", "AUTH-INFO-TX-LENGTH"),
        ] {
            let size = pdu.follow(&[props])?.and_then(|props| props.child(tag)).or(pdu.find(&[tag]));
            let bits = size.map(Node::integer::<u16>).transpose()?.map_or(0, usize::from);
            if bits > 0 {
                let name = format!("{}_{suffix}", self.message.name);
                self.push(unscaled(name, bit ^ 7, bits, true, self.message.length), pdu, place);
            }
            bit += bits;
        }
        Ok(())
    }

    /// With no headers, each PDU has its own place in every frame.
    fn add_fixed_container(&mut self, pdu: Node<'a>, place: Place) -> Result<(), Defect> {
        for (contained, props) in contained_in(pdu).collect::<Result<Vec<_>, _>>()? {
            self.add(contained, Place { start: place.start + usize::from(props.required::<u16>("OFFSET")?), ..place })?;
            self.add_update_bit(props, place)?;
        }
        Ok(())
    }
}

/// Each PDU of a container, with the element that has its header's id or its offset. Newer files keep that in the container.
pub fn contained_in<'a>(container: Node<'a>) -> impl Iterator<Item = Result<(Node<'a>, Node<'a>), Defect>> {
    container.all("CONTAINED-PDU-TRIGGERING-REF").map(|reference| {
        let (pdu, tag) = (reference.target()?.referred("I-PDU-REF")?, "CONTAINED-I-PDU-PROPS");
        let props = reference.ancestors().find(|node| node.tag() == tag).or(pdu.child(tag));
        Ok((pdu, props.ok_or_else(|| pdu.missing(tag))?))
    })
}
