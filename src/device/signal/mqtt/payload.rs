//! A tag's value in a payload, alone or as part of a JSON document.

use serde_json::Value as Json;

use crate::config::{Tag, TagType, WireValue};
use crate::device::signal::tags::Value;

/// Parsed once for all the tags of its topic.
pub enum Payload {
    Document(Json),
    Text(String),
}

impl Payload {
    pub fn parse(bytes: &[u8]) -> Self {
        serde_json::from_slice(bytes).map_or_else(|_| Self::Text(String::from_utf8_lossy(bytes).into()), Self::Document)
    }
}

/// `None` for a document that has other things to say.
pub fn decode(tag: &Tag, pointer: Option<&str>, payload: &Payload) -> Option<Value> {
    let value = match (payload, pointer) {
        (Payload::Document(document), pointer) => document.pointer(pointer.unwrap_or(""))?.clone(),
        (Payload::Text(text), None) => text.as_str().into(),
        (Payload::Text(_), Some(_)) => return Some(Err("its payload is no JSON".into())),
    };
    let value = match value {
        Json::Bool(flag) => WireValue::Integer(flag.into()),
        Json::Number(number) => {
            number.as_i128().map_or(WireValue::Float(number.as_f64().unwrap_or(f64::NAN)), WireValue::Integer)
        }
        Json::String(text) => WireValue::Text(text),
        Json::Null => return Some(Err("it is null".into())),
        _ => return Some(Err("it is a JSON object or list; say where the value is with `json`".into())),
    };
    Some(tag.raw(&value).map_err(Into::into))
}

fn json(tag: &Tag, raw: i128) -> Json {
    match tag.wire_value(raw) {
        _ if tag.kind == TagType::Bool => (raw != 0).into(),
        WireValue::Integer(integer) => serde_json::Number::from_i128(integer).into(),
        // A device that expects a whole number may not take 5.0 for one.
        WireValue::Float(float) if float == float as i64 as f64 => (float as i64).into(),
        WireValue::Float(float) => float.into(),
        WireValue::Text(text) => text.into(),
    }
}

pub fn plain(tag: &Tag, raw: i128) -> Vec<u8> {
    match json(tag, raw) {
        Json::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

/// Each value at its pointer, with the objects on the way to it.
pub fn document<'a>(values: impl Iterator<Item = (&'a Tag, &'a str, i128)>) -> Vec<u8> {
    let mut document = Json::Null;
    for (tag, pointer, raw) in values {
        let mut place = &mut document;
        for key in pointer.split('/').skip(1).map(|key| key.replace("~1", "/").replace("~0", "~")) {
            if !place.is_object() {
                *place = Json::Object(Default::default());
            }
            place = &mut place[key];
        }
        *place = json(tag, raw);
    }
    document.to_string().into()
}
