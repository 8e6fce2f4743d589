//! The messages of a cluster in a system description or an extract of one.

use std::collections::HashSet;
use std::sync::Arc;

use super::Output;
use super::node::{Defect, Node};
use super::pdu::{Builder, ByPdu, Place, contained_in};
use crate::dbc::container::{Contained, Container};
use crate::dbc::{CanId, Message};

pub struct System<'a> {
    protections: ByPdu<'a>,
    /// The ECUs that send each PDU, on whichever bus.
    senders: ByPdu<'a>,
    has_big_endian_headers: bool,
}

fn ecu_around(node: Node) -> Option<Node> {
    node.ancestors().find(|node| node.tag() == "ECU-INSTANCE")
}

/// Those of these references that lead somewhere. An extract leaves out other ECUs, and keeps references to them.
fn targets<'a>(node: Node<'a>, tag: &'static str) -> impl Iterator<Item = Node<'a>> {
    node.all(tag).filter_map(|reference| reference.target().ok())
}

fn is_outgoing(node: &Node) -> bool {
    node.word("COMMUNICATION-DIRECTION") == "OUT"
}

fn names<'a>(ecus: impl Iterator<Item = Node<'a>>) -> Vec<String> {
    let mut seen = HashSet::new();
    ecus.map(Node::name).filter(|name| seen.insert(*name)).map(String::from).collect()
}

pub fn frame_id(number: u32, is_extended: bool) -> Option<CanId> {
    CanId::of(number).map(|id| if is_extended { CanId::Extended(number) } else { id })
}

impl<'a> System<'a> {
    pub fn of(root: Node<'a>) -> Self {
        let (mut protections, mut senders) = (ByPdu::new(), ByPdu::new());
        for entry in root.all("END-TO-END-PROTECTION-I-SIGNAL-I-PDU") {
            targets(entry, "I-SIGNAL-I-PDU-REF").for_each(|pdu| protections.entry(pdu.index).or_default().push(entry));
        }
        for ecu in root.all("ECU-INSTANCE") {
            let groups = targets(ecu, "ASSOCIATED-COM-I-PDU-GROUP-REF").filter(is_outgoing);
            let pdus = groups.flat_map(|group| targets(group, "I-SIGNAL-I-PDU-REF"));
            pdus.for_each(|pdu| senders.entry(pdu.index).or_default().push(ecu));
        }
        for node in root.all("CAN-NM-NODE") {
            let ecu = targets(node, "CONTROLLER-REF").find_map(ecu_around);
            targets(node, "TX-NM-PDU-REF").for_each(|pdu| senders.entry(pdu.index).or_default().extend(ecu));
        }
        let order = root.find(&["CONTAINER-I-PDU-HEADER-BYTE-ORDER"]);
        let has_big_endian_headers = order.is_none_or(|order| order.text() != "MOST-SIGNIFICANT-BYTE-LAST");
        Self { protections, senders, has_big_endian_headers }
    }

    pub fn read(&self, cluster: Node<'a>, output: &mut Output) {
        let mut variants = cluster.all("CAN-CLUSTER-CONDITIONAL").chain(cluster.all("J-1939-CLUSTER-CONDITIONAL"));
        let first = variants.next();
        if variants.next().is_some() {
            output.warn(format!("the cluster {} has several variants, of which the first is used", cluster.name()));
        }
        for triggering in first.into_iter().flat_map(|variant| variant.all("CAN-FRAME-TRIGGERING")) {
            if let Err(defect) = self.read_frame(triggering, cluster.tag() == "J-1939-CLUSTER", output) {
                output.warn(format!("the frame {} is left out: {defect}", triggering.name()));
            }
        }
    }

    fn read_frame(&self, triggering: Node<'a>, is_j1939: bool, output: &mut Output) -> Result<(), Defect> {
        let frame = triggering.referred("FRAME-REF")?;
        let id = frame_id(triggering.required("IDENTIFIER")?, triggering.word("CAN-ADDRESSING-MODE") == "EXTENDED");
        let id = id.ok_or_else(|| triggering.unsupported("has an IDENTIFIER of more than 29 bits"))?;
        let length = frame.required::<u32>("FRAME-LENGTH")? as usize;
        if length > 64 {
            return Err(frame.unsupported("is longer than 64 bytes"));
        }
        let behaviours = ["CAN-FRAME-TX-BEHAVIOR", "CAN-FRAME-RX-BEHAVIOR"].map(|tag| triggering.word(tag));
        let empty = Message {
            name: output.free_name(frame.name(), || format!("{}_{id}", frame.name())),
            id,
            length,
            is_fd: length > 8 || behaviours.contains(&"CAN-FD") || triggering.is_set("CAN-FD-FRAME-SUPPORT"),
            is_j1939: is_j1939 && matches!(id, CanId::Extended(_)),
            senders: names(targets(triggering, "FRAME-PORT-REF").filter(is_outgoing).filter_map(ecu_around)),
            cycle: None,
            signals: Vec::new(),
            layout: Default::default(),
        };
        let mut builder = Builder::new(empty.clone(), frame.name(), &self.protections, output);
        for mapping in frame.all("PDU-TO-FRAME-MAPPING") {
            let start = usize::from(mapping.optional::<u16>("START-POSITION")?.unwrap_or(0)) / 8;
            builder.add(mapping.referred("PDU-REF")?, Place::at_byte(start))?;
        }
        let container = builder.container.take();
        let message = self.finish(builder);
        let Some((pdu, bytes)) = container else {
            output.push(message);
            return Ok(());
        };
        let container = Arc::new(Container {
            frame: message.name.clone(),
            has_long_headers: pdu.word("HEADER-TYPE") == "LONG-HEADER",
            is_big_endian: self.has_big_endian_headers,
            surroundings: if bytes.start > 0 || !message.signals.is_empty() {
                message.payload(&[])
            } else {
                Vec::new()
            },
            bytes,
        });
        let mut template = empty;
        template.layout.is_secured = message.layout.is_secured;
        output.push(message);
        for found in contained_in(pdu) {
            match found.and_then(|found| self.read_contained(found, &template, frame.name(), &container, output)) {
                Ok(message) => output.push(message),
                Err(defect) => output.warn(format!("a PDU of {} is left out: {defect}", container.frame)),
            }
        }
        Ok(())
    }

    fn read_contained(
        &self,
        (pdu, props): (Node<'a>, Node<'a>),
        template: &Message,
        frame_name: &'a str,
        container: &Arc<Container>,
        output: &mut Output,
    ) -> Result<Message, Defect> {
        let (tag, id_limit) = if container.has_long_headers {
            ("HEADER-ID-LONG-HEADER", u32::MAX)
        } else {
            ("HEADER-ID-SHORT-HEADER", 0xff_ffff)
        };
        let contained = Contained { container: Arc::clone(container), header_id: props.required(tag)? };
        let length = usize::from(pdu.required::<u16>("LENGTH")?);
        if !(1..=id_limit).contains(&contained.header_id) || container.pack([(&contained, vec![0; length])]).is_none() {
            return Err(pdu.unsupported("has a header id or a length that its container cannot carry"));
        }
        let name = output.free_name(pdu.name(), || format!("{}_{}", container.frame, pdu.name()));
        let mut message = Message { name, length, ..template.clone() };
        message.layout.contained = Some(contained);
        let mut builder = Builder::new(message, frame_name, &self.protections, output);
        builder.add(pdu, Place::default())?;
        match builder.container {
            Some(_) => Err(pdu.unsupported("is a container inside a container")),
            None => Ok(self.finish(builder)),
        }
    }

    /// A frame's ports name its sender on this bus. A PDU that a gateway passes on has others too.
    fn finish(&self, Builder { mut message, pdus, .. }: Builder<'a, '_>) -> Message {
        if message.senders.is_empty() {
            message.senders = names(pdus.iter().filter_map(|pdu| self.senders.get(&pdu.index)).flatten().copied());
        }
        message
    }
}
