//! A tag's value in registers or in a bit. A coil or a discrete input is a cell that holds 0 or 1.

use crate::config::{ModbusAddress, Tag, TagType, WireValue};
use crate::device::signal::tags::Value;

/// `cells` are the tag's own.
pub fn decode(tag: &Tag, address: &ModbusAddress, cells: &[u16]) -> Value {
    let append = |bits: u64, word: &u16| bits << 16 | u64::from(*word);
    let bits = if address.is_low_word_first { cells.iter().rfold(0, append) } else { cells.iter().fold(0, append) };
    let value = match (tag.kind, address.bit) {
        (_, Some(bit)) => WireValue::Integer((bits >> bit & 1).into()),
        (TagType::Bool, None) => WireValue::Integer((bits != 0).into()),
        (TagType::Signed(width), _) => WireValue::Integer(((bits << (64 - width)) as i64 >> (64 - width)).into()),
        (TagType::Float(32), _) => f32::from_bits(bits as u32).into(),
        (TagType::Float(_), _) => WireValue::Float(f64::from_bits(bits)),
        (TagType::Unsigned(_) | TagType::Text, _) => WireValue::Integer(bits.into()),
    };
    Ok(tag.raw(&value)?)
}

/// A bit leaves the rest of its register as it is.
pub fn encode(tag: &Tag, address: &ModbusAddress, raw: i128, cells: &mut [u16]) {
    let bits = match (tag.wire_value(raw), address.bit) {
        (_, Some(bit)) => u64::from(cells[0]) & !(1 << bit) | (raw as u64) << bit,
        (WireValue::Float(float), _) if cells.len() == 2 => (float as f32).to_bits().into(),
        (WireValue::Float(float), _) => float.to_bits(),
        _ => raw as u64,
    };
    cells.iter_mut().enumerate().for_each(|(index, cell)| *cell = (bits >> (16 * index)) as u16);
    if !address.is_low_word_first {
        cells.reverse();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::config::{BenchConfig, Protocol};
    use crate::testing::{damaged, seeded};

    const LIST: &str = "name;address;type;scale;offset;word_order;values;default\nA;40001;i16;0,1;-40;;;3\n\
        B;40002;u32;;;little;0=Off,7=On;On\nC;40004;f32;0,25;1;;;\nD;30001.15;;;;;;\nE;1;;;;;;1\nF;40010;i64;;;cdab;;\n\
        G;40020;f64;;;;;-2,5";

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_damaged_list_is_refused_or_its_values_survive_their_registers(list in damaged(&[LIST]), noise: [u16; 4]) {
            let folder = tempfile::tempdir().unwrap();
            let bench = "display.kind = 'sim'\n[[modbus]]\nname = 'a'\nrole = 'server'\naddress = '1'\nmap = 'a.csv'";
            std::fs::write(folder.path().join("bench.toml"), bench).unwrap();
            std::fs::write(folder.path().join("a.csv"), &list).unwrap();
            let Ok(config) = BenchConfig::load(&folder.path().join("bench.toml")) else {
                prop_assert_ne!(list, LIST.as_bytes());
                return Ok(());
            };
            let bus = config.catalog.buses[0].field_bus().unwrap();
            let Protocol::Modbus(modbus) = &bus.protocol else { unreachable!() };
            for (tag, address) in bus.tags.iter().zip(&modbus.addresses) {
                let original = &noise[..address.cells.len()];
                let Ok(raw) = decode(tag, address, original) else { continue };
                let mut cells = Vec::from_iter(original.iter().map(|cell| !cell));
                encode(tag, address, raw, &mut cells);
                match (tag.kind, address.bit) {
                    (_, Some(bit)) => prop_assert_eq!(cells[0] ^ !original[0], 1 << bit),
                    (TagType::Signed(_) | TagType::Unsigned(_), _) => prop_assert_eq!(&cells, original),
                    (TagType::Float(_), _) if list != LIST.as_bytes() => {}
                    _ => prop_assert_eq!(decode(tag, address, &cells), Ok(raw)),
                }
            }
        }
    }
}
