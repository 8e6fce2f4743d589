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
