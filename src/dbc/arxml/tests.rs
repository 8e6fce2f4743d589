use proptest::prelude::*;

use super::*;
use crate::dbc::{CanFrame, CanId};

const SAMPLE: &str = include_str!("../../../tests/blackbox/support/rest.arxml");

fn parse(text: &str) -> Option<Database> {
    let mut tree = Tree::new();
    tree.add(text.as_bytes()).ok()?;
    read(&tree, None).ok()
}

fn changed(changes: &[(&str, &str)]) -> Database {
    let change = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    parse(&changes.iter().fold(SAMPLE.into(), change)).unwrap()
}

fn message<'a>(database: &'a Database, name: &str) -> &'a Message {
    database.messages.iter().find(|message| message.name == name).unwrap()
}

fn encoded(database: &Database, name: &str, signal: &str, raw: i128) -> String {
    let message = message(database, name);
    let (index, frame) = message.index_of(signal).map(|index| (index, message.encode(&[(index, raw)]))).unwrap();
    assert_eq!(message.read(index, &frame.data), Some(raw));
    hex::encode_upper(frame.data)
}

#[test]
fn a_frame_starts_from_its_unused_bits_initial_values_and_update_bits() {
    let frame = message(&changed(&[]), "Motion").encode(&[]);
    assert_eq!(frame.to_string(), "101#04E2B9AAAAAAA0AA");
}

#[test]
fn a_container_has_long_headers_either_byte_order_or_fixed_places() {
    assert_eq!(encoded(&changed(&[]), "Media", "Track", 7), "0000110107");
    let order = "<SYSTEM><CONTAINER-I-PDU-HEADER-BYTE-ORDER>MOST-SIGNIFICANT-BYTE-LAST</CONTAINER-I-PDU-HEADER-BYTE-ORDER></SYSTEM></AUTOSAR>";
    let long = changed(&[("SHORT-HEADER", "LONG-HEADER"), ("</AUTOSAR>", order)]);
    assert_eq!(encoded(&long, "Media", "Track", 7), "110000000100000007000000");
    let fixed = changed(&[
        (">SHORT-HEADER<", ">NO-HEADER<"),
        ("<HEADER-ID-SHORT-HEADER>16</HEADER-ID-SHORT-HEADER>", "<OFFSET>1</OFFSET>"),
        (
            "<HEADER-ID-SHORT-HEADER>17</HEADER-ID-SHORT-HEADER>",
            "<OFFSET>3</OFFSET><UPDATE-INDICATION-BIT-POSITION>1</UPDATE-INDICATION-BIT-POSITION>",
        ),
    ]);
    assert_eq!(encoded(&fixed, "Status", "Track", 7), format!("{:0<32}", "02000007"));
}

#[test]
fn a_secured_pdu_may_have_a_header_and_may_hold_a_container() {
    let header = "<USE-SECURED-PDU-HEADER>SECURED-PDU-HEADER-08-BIT</USE-SECURED-PDU-HEADER></SECURED-I-PDU>";
    let with_header = changed(&[("</SECURED-I-PDU>", header), ("<FRAME-LENGTH>6<", "<FRAME-LENGTH>7<")]);
    assert_eq!(encoded(&with_header, "Secured", "Wiper", 7), "02070000000000");
    assert_eq!(encoded(&with_header, "Secured", "Secured_Freshness", 9), "02000090000000");

    let around = changed(&[("/Pdus/Lock<", "/Pdus/Status<"), ("<FRAME-LENGTH>6<", "<FRAME-LENGTH>20<")]);
    assert_eq!(encoded(&around, "Media", "Track", 7), format!("{:0<40}", "0000110107"));
    assert!(message(&around, "Media").layout.is_secured && !message(&around, "Status_Media").layout.is_secured);
    // The authenticator is not taken for another PDU.
    let data = [&[0, 0, 0x10, 1, 5, 0, 0, 0x99, 7][..], &[0; 7], &[0, 0, 0x11, 0]].concat();
    let frame = CanFrame { id: CanId::Standard(0x104), data, is_fd: true, switches_bit_rate: None };
    let found = around.directory().unpack(&around, &frame);
    assert_eq!(found.iter().map(|(message, _)| &message.name).collect::<Vec<_>>(), ["Secured", "Volume"]);
}

#[test]
fn a_scale_that_is_not_one_line_makes_its_signal_unusable() {
    let second = "<COMPU-RATIONAL-COEFFS><COMPU-NUMERATOR><V>0</V><V>2</V></COMPU-NUMERATOR></COMPU-RATIONAL-COEFFS>";
    for (change, why) in [
        (("<V>0</V><V>1</V>", "<V>0</V><V>1</V><V>3</V>"), Some("not linear")),
        (("<V>0</V><V>1</V>", "<V>0</V><V>1</V><V>0</V>"), None),
        (("<V>100</V>", "<V>0</V>"), Some("out of range")),
        (("<COMPU-CONST><VT>Unknown</VT></COMPU-CONST>", second), Some("several different scales")),
    ] {
        let unusable = message(&changed(&[change]), "Motion").signals[0].unusable;
        assert!(unusable.zip(why).map_or(unusable == why, |(said, why)| said.contains(why)), "{unusable:?}");
    }
    let open = changed(&[("<UPPER-LIMIT>30000", "<UPPER-LIMIT INTERVAL-TYPE=\"OPEN\">30000")]);
    assert_eq!(message(&open, "Motion").signals[0].limits(), (0.0, 299.99));
}

#[test]
fn a_pdu_that_holds_itself_costs_only_its_frame() {
    let database = changed(&[("/Pdus/Second<", "/Pdus/Pages<")]);
    assert!(database.warnings[0].contains("Pages is left out") && database.warnings[0].contains("holds itself"));
    assert_eq!(database.messages.len(), changed(&[]).messages.len() - 1);
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn no_damage_to_a_file_causes_a_panic(
        damages in prop::collection::vec((any::<prop::sample::Index>(), "-?[0-9]{1,2}|[0-9]{1,20}|INF|NaN|1e300|/Pdus/(Pages|Bundle|Secured)|.{0,3}"), 1..8),
        data in prop::collection::vec(0u8..6, 0..64),
    ) {
        let mut pieces: Vec<String> = SAMPLE.split('>').map(String::from).collect();
        let is_value = |piece: &String| piece.contains("</") && piece.starts_with(|first: char| first.is_ascii_digit() || first == '/');
        let values: Vec<usize> = (0..pieces.len()).filter(|at| is_value(&pieces[*at])).collect();
        for (place, text) in damages {
            let piece = &mut pieces[*place.get(&values)];
            *piece = text + &piece[piece.rfind("</").unwrap()..];
        }
        for message in parse(&pieces.join(">")).unwrap_or_default().messages {
            message.decode(&data).for_each(|(signal, raw)| drop(signal.describe(raw)));
            for mut payload in message.pages().iter().map(|page| message.payload(page)) {
                for protection in &message.layout.protections {
                    protection.apply(&message, &mut payload, 3, false);
                    (0..message.signals.len()).filter(|index| message.signals[*index].unusable.is_none()).for_each(|index| _ = protection.owns(&message, index));
                }
                prop_assert!(message.is_in(&message.frame(payload).data));
            }
        }
    }
}
