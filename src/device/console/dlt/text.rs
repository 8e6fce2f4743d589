//! A DLT payload as text.

use dlt_core::dlt::{Argument, FixedPointValue, PayloadContent, Value};

/// `bytes` are those that `payload` was parsed from.
pub fn of_payload(payload: &PayloadContent, bytes: &[u8]) -> String {
    match payload {
        PayloadContent::Verbose(arguments) => {
            let text = arguments.iter().map(of_argument).collect::<Vec<_>>().join(" ");
            // The parser ends a text at its first byte that is not UTF-8, which could hide a forbidden word.
            let is_whole = arguments.iter().map(Argument::len).sum::<usize>() >= bytes.len();
            if is_whole { text } else { format!("{text} |{}|", printable(bytes)) }
        }
        PayloadContent::NonVerbose(id, data) => format!("[{id}] {} |{}|", spaced_hex(data), printable(data)),
        PayloadContent::ControlMsg(..) | PayloadContent::NetworkTrace(_) => spaced_hex(bytes),
    }
}

fn of_argument(argument: &Argument) -> String {
    let value = match &argument.value {
        Value::Bool(value) => (*value != 0).to_string(),
        Value::U8(value) => value.to_string(),
        Value::U16(value) => value.to_string(),
        Value::U32(value) => value.to_string(),
        Value::U64(value) => value.to_string(),
        Value::U128(value) => value.to_string(),
        Value::I8(value) => value.to_string(),
        Value::I16(value) => value.to_string(),
        Value::I32(value) => value.to_string(),
        Value::I64(value) => value.to_string(),
        Value::I128(value) => value.to_string(),
        Value::F32(value) => value.to_string(),
        Value::F64(value) => value.to_string(),
        Value::StringVal(text) => text.clone(),
        Value::Raw(bytes) => spaced_hex(bytes),
    };
    let scaled = argument.fixed_point.as_ref().zip(value.parse::<f64>().ok()).map(|(fixed, raw)| {
        let offset = match fixed.offset {
            FixedPointValue::I32(offset) => f64::from(offset),
            FixedPointValue::I64(offset) => offset as f64,
        };
        // The quantization has no more digits than this.
        ((raw * f64::from(fixed.quantization) + offset) as f32).to_string()
    });
    let name = argument.name.iter().filter(|name| !name.is_empty()).map(|name| format!("{name}="));
    let unit = argument.unit.iter().filter(|unit| !unit.is_empty()).map(|unit| format!(" {unit}"));
    name.chain([scaled.unwrap_or(value)]).chain(unit).collect()
}

fn spaced_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

fn printable(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER, ".")
}
