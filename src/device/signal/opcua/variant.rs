//! A tag's value as an OPC UA variant with its status.

use opcua::types::{DataValue, Variant, VariantScalarTypeId as Type};

use crate::config::{Tag, TagType, WireValue};
use crate::device::signal::tags::Value;

pub fn decode(tag: &Tag, value: &DataValue) -> Value {
    if !value.status().is_good() {
        return Err(format!("its status is {}", value.status()).into());
    }
    let value = match value.value.as_ref().unwrap_or(&Variant::Empty) {
        Variant::Boolean(flag) => WireValue::Integer((*flag).into()),
        Variant::Int64(integer) => WireValue::Integer((*integer).into()),
        Variant::UInt64(integer) => WireValue::Integer((*integer).into()),
        Variant::Float(single) => (*single).into(),
        Variant::String(text) => WireValue::Text(text.as_ref().into()),
        Variant::LocalizedText(text) => WireValue::Text(text.text.as_ref().into()),
        other => WireValue::Float(other.as_f64().ok_or("it is no single number, bool or text")?),
    };
    Ok(tag.raw(&value)?)
}

/// `None` if that type cannot hold it. A server takes no other type than its node's.
pub fn encode(tag: &Tag, raw: i128, kind: Type) -> Option<Variant> {
    let (float, integer) = match tag.wire_value(raw) {
        WireValue::Float(float) => (float, (float.fract() == 0.0).then_some(float as i128)),
        _ => (raw as f64, Some(raw)),
    };
    Some(match kind {
        Type::Boolean => (integer.filter(|integer| (0..=1).contains(integer))? == 1).into(),
        Type::SByte => i8::try_from(integer?).ok()?.into(),
        Type::Byte => u8::try_from(integer?).ok()?.into(),
        Type::Int16 => i16::try_from(integer?).ok()?.into(),
        Type::UInt16 => u16::try_from(integer?).ok()?.into(),
        Type::Int32 => i32::try_from(integer?).ok()?.into(),
        Type::UInt32 => u32::try_from(integer?).ok()?.into(),
        Type::Int64 => i64::try_from(integer?).ok()?.into(),
        Type::UInt64 => u64::try_from(integer?).ok()?.into(),
        Type::Float => Some(float as f32).filter(|single| single.is_finite())?.into(),
        Type::Double => float.into(),
        Type::String => tag.signal.value_name(raw).map_or_else(|| float.to_string(), String::from).into(),
        _ => return None,
    })
}

pub fn type_of(tag: &Tag) -> Type {
    match tag.kind {
        TagType::Bool => Type::Boolean,
        TagType::Signed(8) => Type::SByte,
        TagType::Signed(16) => Type::Int16,
        TagType::Signed(32) => Type::Int32,
        TagType::Signed(_) => Type::Int64,
        TagType::Unsigned(8) => Type::Byte,
        TagType::Unsigned(16) => Type::UInt16,
        TagType::Unsigned(32) => Type::UInt32,
        TagType::Unsigned(_) => Type::UInt64,
        TagType::Float(32) => Type::Float,
        TagType::Float(_) => Type::Double,
        TagType::Text => Type::String,
    }
}
