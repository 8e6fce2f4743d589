//! Schemas of the TOML files that users write, derived from the types that they are read into.
//!
//! They are for completion and for catching a wrong key or type. Which keys go together is left to `check`.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value, json};

/// In draft 7, which every editor knows.
pub fn for_editors<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07()
        .with_transform(RecursiveTransform(without_null))
        .into_generator()
        .into_root_schema_for::<T>()
}

/// TOML has no null.
fn without_null(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|_, value| !value.is_null());
    if let Some(Value::Array(types)) = keywords.get_mut("type") {
        types.retain(|name| name != "null");
    }
    if let Some(Value::Array(choices)) = keywords.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}

/// Joins a type's alternatives into one table of all their keys, so that an editor names the key that is wrong and
/// does not list every alternative that fails.
pub fn one_table(schema: &mut Schema) {
    let mut keys = Map::new();
    gather_keys(schema.as_value(), &mut keys);
    let table = schema.ensure_object();
    table.retain(|keyword, _| ["type", "description"].contains(&keyword.as_str()));
    table.entry("type").or_insert("object".into());
    table.extend([("properties".into(), keys.into()), ("additionalProperties".into(), false.into())]);
}

fn gather_keys(schema: &Value, keys: &mut Map<String, Value>) {
    for (key, value) in schema["properties"].as_object().into_iter().flatten() {
        let known = keys.entry(key).or_insert(value.clone());
        if known != value && known["anyOf"].as_array().is_none_or(|choices| !choices.contains(value)) {
            *known = json!({ "anyOf": [known.take(), value] });
        }
    }
    for part in ["allOf", "anyOf", "oneOf"].iter().filter_map(|keyword| schema[keyword].as_array()).flatten() {
        let first_key =
            part["properties"].as_object().filter(|_| part.get("anyOf").is_none()).and_then(|own| own.keys().next());
        gather_keys(part, keys);
        // An alternative is named by its first key, which so is the place to describe it.
        if let (Some(Value::Object(first)), Some(text)) =
            (first_key.and_then(|key| keys.get_mut(key)), part.get("description"))
        {
            first.entry("description").or_insert(text.clone());
        }
    }
}

/// For keys that are read into no field of their own.
pub fn add_keys(schema: &mut Schema, keys: Value) {
    if let (Some(Value::Object(known)), Value::Object(keys)) = (schema.get_mut("properties"), keys) {
        known.extend(keys);
    }
}
