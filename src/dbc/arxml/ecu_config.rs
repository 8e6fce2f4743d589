//! The messages in an ECU's configuration, which has them in the parameters of its Com and CanIf modules.

use std::collections::HashMap;

use super::node::{Defect, Node};
use super::system::frame_id;
use super::{Output, pdu};
use crate::dbc::signal::{Coding, Decimal};
use crate::dbc::{Message, Signal};

/// A vendor's definitions have a path of their own, and the standard's last name.
fn kind<'a>(node: Node<'a>) -> &'a str {
    node.word("DEFINITION-REF").rsplit('/').next().unwrap_or_default()
}

/// The values of the parameters or references with this name, in a container or below it.
fn values<'a>(container: Node<'a>, name: &str) -> impl Iterator<Item = Node<'a>> {
    let entries = container.all("DEFINITION-REF").filter_map(|definition| definition.ancestors().nth(1));
    entries
        .filter(move |entry| kind(*entry) == name)
        .filter_map(|entry| entry.child("VALUE").or(entry.child("VALUE-REF")))
}

/// The first of these that the container has, since sending and receiving name theirs differently.
fn value<'a>(container: Node<'a>, names: &[&'static str]) -> Result<Node<'a>, Defect> {
    names.iter().find_map(|name| values(container, name).next()).ok_or_else(|| container.missing(names[0]))
}

pub fn read(root: Node, output: &mut Output) {
    let containers =
        |kinds: &'static [&str]| root.all("ECUC-CONTAINER-VALUE").filter(move |node| kinds.contains(&kind(*node)));
    let frames: HashMap<&str, Node> = containers(&["CanIfTxPduCfg", "CanIfRxPduCfg"])
        .filter_map(|frame| Some((value(frame, &["CanIfTxPduRef", "CanIfRxPduRef"]).ok()?.text(), frame)))
        .collect();
    for pdu in containers(&["ComIPdu"]) {
        match message(pdu, &frames, output) {
            Ok(message) => output.push(message),
            Err(defect) => output.warn(format!("the PDU {} is left out: {defect}", pdu.name())),
        }
    }
}

fn message(pdu: Node, frames: &HashMap<&str, Node>, output: &mut Output) -> Result<Message, Defect> {
    let global = value(pdu, &["ComPduIdRef"])?;
    let frame = *frames.get(global.text()).ok_or_else(|| pdu.unsupported("is not among the PDUs of CanIf"))?;
    let format = value(frame, &["CanIfTxPduCanIdType", "CanIfRxPduCanIdType"])?.text();
    let id =
        frame_id(value(frame, &["CanIfTxPduCanId", "CanIfRxPduCanId"])?.integer()?, format.starts_with("EXTENDED"));
    let id = id.ok_or_else(|| frame.unsupported("has an id of more than 29 bits"))?;
    let length = value(frame, &["CanIfTxPduDlc", "CanIfRxPduDlc", "CanIfRxPduDataLength"])
        .or_else(|_| value(global.target()?, &["PduLength"]))?;
    let length = usize::from(length.integer::<u16>()?);
    if length > 64 {
        return Err(frame.unsupported("is longer than 64 bytes"));
    }
    let name = output.free_name(pdu.name(), || format!("{}_{id}", pdu.name()));
    let groups = values(pdu, "ComIPduSignalGroupRef").map(Node::target).collect::<Result<Vec<_>, _>>()?;
    let members = groups
        .iter()
        .flat_map(|group| group.all("ECUC-CONTAINER-VALUE"))
        .filter(|node| kind(*node) == "ComGroupSignal");
    let mut signals = Vec::new();
    for source in values(pdu, "ComIPduSignalRef").map(Node::target).chain(members.map(Ok)) {
        match source.and_then(|source| signal(source, length)) {
            Ok(signal) if !output.admit(&signal) => break,
            Ok(signal) => signals.push(signal),
            Err(defect) => output.warn(format!("a signal of {name} is left out: {defect}")),
        }
    }
    if signals.iter().any(|signal| signal.big_endian && signal.bits > 1) {
        output.warn(format!(
            "in {name}, ComBitPosition is taken for the highest bit of a big-endian signal, though some tools mean \
             the lowest; a system description leaves no doubt"
        ));
    }
    let is_periodic =
        values(pdu, "ComTxModeMode").next().is_some_and(|mode| matches!(mode.text(), "PERIODIC" | "MIXED"));
    let period = values(pdu, "ComTxModeTimePeriod").next().filter(|_| is_periodic);
    Ok(Message {
        name,
        id,
        length,
        is_fd: length > 8 || format.ends_with("_FD_CAN") && !format.contains("_NO_FD"),
        is_j1939: false,
        senders: Vec::new(),
        cycle: period.map(pdu::cycle).transpose()?.flatten(),
        signals,
        layout: Default::default(),
    })
}

fn signal(source: Node, length: usize) -> Result<Signal, Defect> {
    let word = |name| values(source, name).next().map_or("", Node::text);
    let mut signal = Signal {
        name: source.name().into(),
        start_bit: value(source, &["ComBitPosition"])?.integer::<u16>()?.into(),
        bits: value(source, &["ComBitSize"])?.integer::<u16>()?.into(),
        big_endian: word("ComSignalEndianness") == "BIG_ENDIAN",
        coding: match word("ComSignalType") {
            kind if kind.starts_with("SINT") => Coding::Signed,
            kind if kind.starts_with("FLOAT") => Coding::Float,
            _ => Coding::Unsigned,
        },
        factor: 1.0,
        ..Signal::default()
    };
    (signal.decimal, signal.unusable) = (Decimal::of(&signal), signal.defect(length));
    let initial = values(source, "ComSignalInitValue").next().and_then(|initial| initial.float().ok());
    signal.start_value = initial.map_or(0, |initial| signal.coded(initial));
    Ok(signal)
}
