//! A PDU's E2E settings, from a signal group's transformer or from an END-TO-END-PROTECTION.

use std::ops::Range;

use super::node::{Defect, Node};
use crate::dbc::profile::Profile;
use crate::dbc::{DataIdMode, ProfileSettings};

const TRANSFORMER_PROPS: &str = "END-TO-END-TRANSFORMATION-I-SIGNAL-PROPS-CONDITIONAL";

/// A profile, and the bytes of its PDU that it covers.
type Covered = (Profile, Range<usize>);

/// `entries` are the END-TO-END-PROTECTION-I-SIGNAL-I-PDU elements that name the PDU.
pub fn of_pdu(pdu: Node, length: usize, entries: &[Node]) -> Vec<Result<Covered, Defect>> {
    let groups = pdu.all("I-SIGNAL-GROUP-REF").map(Node::target);
    let groups: Vec<_> = groups
        .filter(|group| group.as_ref().ok().is_none_or(|group| group.find(&[TRANSFORMER_PROPS]).is_some()))
        .collect();
    // A file that has both forms means them for different tools.
    if groups.is_empty() {
        return entries.iter().filter_map(|entry| of_protection(*entry, length).transpose()).collect();
    }
    let is_alone = groups.len() == 1;
    groups.into_iter().map(|group| of_group(pdu, group?, length, is_alone)).collect()
}

fn of_protection(entry: Node, pdu_length: usize) -> Result<Option<Covered>, Defect> {
    let owner = entry.ancestors().find_map(|node| node.child("END-TO-END-PROFILE"));
    let Some(description) = owner.filter(|description| description.word("CATEGORY") != "NONE") else { return Ok(None) };
    let start = usize::from(entry.optional::<u16>("DATA-OFFSET")?.unwrap_or(0)) / 8;
    let end = data_length(description)?.map_or(pdu_length, |length| start + length);
    Ok(Some((profile(description.word("CATEGORY"), description, description)?, start..end)))
}

fn of_group(pdu: Node, group: Node, pdu_length: usize, is_alone: bool) -> Result<Covered, Defect> {
    let props = group.find(&[TRANSFORMER_PROPS]).ok_or_else(|| group.missing(TRANSFORMER_PROPS))?;
    let (transformer, tag) = (props.referred("TRANSFORMER-REF")?, "END-TO-END-TRANSFORMATION-DESCRIPTION");
    let description = transformer.find(&[tag]).ok_or_else(|| transformer.missing(tag))?;
    let bytes = match data_length(props)? {
        Some(length) => {
            let start = span(pdu, group)?.start.min(pdu_length.saturating_sub(length));
            start..start + length
        }
        None if is_alone => 0..pdu_length,
        None => span(pdu, group)?,
    };
    Ok((profile(description.word("PROFILE-NAME"), description, props)?, bytes))
}

/// In bytes, where it is fixed.
fn data_length(node: Node) -> Result<Option<usize>, Defect> {
    let (least, most) = (node.optional::<u32>("MIN-DATA-LENGTH")?, node.optional("MAX-DATA-LENGTH")?);
    Ok(node.optional("DATA-LENGTH")?.or(most.filter(|_| most == least)).map(|bits| bits.div_ceil(8) as usize))
}

/// The bytes from a group's first signal to its last.
fn span(pdu: Node, group: Node) -> Result<Range<usize>, Defect> {
    let members =
        group.all("I-SIGNAL-REF").map(|member| Ok(member.target()?.index)).collect::<Result<Vec<_>, Defect>>()?;
    let mut whole: Option<Range<usize>> = None;
    for mapping in pdu.all("I-SIGNAL-TO-I-PDU-MAPPING") {
        let signal = mapping.follow(&["I-SIGNAL-REF"]).ok().flatten();
        let Some(signal) = signal.filter(|signal| members.contains(&signal.index)) else { continue };
        let start = usize::from(mapping.required::<u16>("START-POSITION")?);
        let first_bit = if mapping.is_big_endian("PACKING-BYTE-ORDER") { start ^ 7 } else { start };
        let own = start / 8..(first_bit + usize::from(signal.required::<u16>("LENGTH")?)).div_ceil(8);
        whole = Some(whole.map_or(own.clone(), |known| known.start.min(own.start)..known.end.max(own.end)));
    }
    whole.ok_or_else(|| group.unsupported("has no signal in its PDU"))
}

/// `name` is like `PROFILE_01` or `Profile1`. The two forms write the mode differently.
fn profile(name: &str, description: Node, with_ids: Node) -> Result<Profile, Defect> {
    let number = name.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse();
    let number = number.map_err(|_| description.unsupported("names an E2E profile that is not supported"))?;
    let mut settings = ProfileSettings {
        number,
        data_ids: with_ids.all("DATA-ID").map(Node::integer).collect::<Result<_, _>>()?,
        offset: description.optional("OFFSET")?.unwrap_or(0),
        ..ProfileSettings::default()
    };
    if let 1 | 11 = number {
        settings.mode = Some(match description.word("DATA-ID-MODE") {
            "" | "0" | "ALL-16-BIT" => DataIdMode::Both,
            "1" | "ALTERNATING-8-BIT" => DataIdMode::Alt,
            "2" | "LOWER-8-BIT" => DataIdMode::Low,
            "3" | "LOWER-12-BIT" => DataIdMode::Nibble,
            _ => return Err(description.unsupported("has an unknown DATA-ID-MODE")),
        });
        settings.offset = description.optional("CRC-OFFSET")?.unwrap_or(settings.offset);
        settings.counter_offset = description.optional("COUNTER-OFFSET")?;
        settings.nibble_offset = description.optional("DATA-ID-NIBBLE-OFFSET")?;
    }
    Ok(settings.resolve()?)
}
