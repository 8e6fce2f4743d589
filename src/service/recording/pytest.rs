//! A recording as a pytest file.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Recording, StepTable};
use crate::step::WidgetKind;

const RELATIONS: [&str; 6] = ["above", "below", "left_of", "right_of", "inside", "near"];
/// The methods that take a locator first.
const TOUCHES: [&str; 4] = ["tap", "long_press", "scroll_to", "adjust"];
const OTHER_METHODS: [(&str, &str); 4] = [("goal", "act"), ("type", "type"), ("key", "key"), ("scroll", "scroll")];

/// The classes that have been named.
type Imports = BTreeSet<String>;

/// A JSON string or number is also a Python one.
fn literal(value: &Value) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Null => "None".into(),
        Value::Bool(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(literal).collect())),
        Value::Object(table) => {
            format!(
                "{{{}}}",
                joined(table.iter().map(|(key, item)| format!("{}: {}", Value::from(&**key), literal(item))).collect())
            )
        }
        plain => plain.to_string(),
    }
}

/// Takes the keys that it has used out of `table`.
fn locator(table: &mut StepTable, imports: &mut Imports) -> Option<String> {
    let key = table
        .keys()
        .find(|key| ["text", "signal"].contains(&key.as_str()) || WidgetKind::of_key(key).is_some())?
        .clone();
    let class = key[..1].to_uppercase() + &key[1..];
    let mut code = format!("{class}({})", literal(&table.shift_remove(&key)?));
    imports.insert(class);
    for relation in RELATIONS {
        code.extend(table.shift_remove(relation).map(|anchor| format!(".{relation}({})", target(&anchor, imports))));
    }
    code.extend(table.shift_remove("index").map(|index| format!(".nth({index})")));
    Some(code)
}

fn target(value: &Value, imports: &mut Imports) -> String {
    let mut table = value.as_object().cloned().unwrap_or_default();
    match table.get("text") {
        Some(text) if table.len() == 1 => literal(text),
        _ => locator(&mut table, imports).filter(|_| table.is_empty()).unwrap_or_else(|| literal(value)),
    }
}

fn statement(step: &StepTable, imports: &mut Imports) -> String {
    let mut options = step.clone();
    let (method, first) = if let Some(check) = options.shift_remove("expect") {
        let mut table = check.as_object().cloned().unwrap_or_default();
        let subject = locator(&mut table, imports).inspect(|_| options.extend(table));
        ("expect", subject.unwrap_or_else(|| literal(&check)))
    } else if let Some((verb, value)) = TOUCHES.iter().find_map(|verb| Some((*verb, options.shift_remove(*verb)?))) {
        (verb, target(&value, imports))
    } else if let Some((method, value)) =
        OTHER_METHODS.iter().find_map(|(verb, method)| Some((*method, options.shift_remove(*verb)?)))
    {
        (method, literal(&value))
    } else {
        ("step", literal(&std::mem::take(&mut options).into()))
    };
    // Two of a plan's keys are words of Python.
    let option = |(key, value): (&String, &Value)| {
        format!(", {key}{}={}", if key == "for" || key == "from" { "_" } else { "" }, literal(value))
    };
    format!("    bench.{method}({first}{})\n", options.iter().map(option).collect::<String>())
}

pub(super) fn write(recording: &Recording) -> String {
    let mut imports = Imports::from(["Bench".into()]);
    let body: String = recording.steps.iter().map(|step| statement(step, &mut imports)).collect();
    let name = recording.id.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    format!(
        "from benchpilot import {}\n\n\ndef test_{name}(bench: Bench) -> None:\n    {}\n{body}",
        Vec::from_iter(imports).join(", "),
        literal(&recording.name.as_str().into())
    )
}
