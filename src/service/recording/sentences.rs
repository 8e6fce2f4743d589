//! A recording as a CSV plan. Each sentence is read back, so none is written that the planner would not understand.

use serde_json::Value;

use super::{Recording, RecordingError, StepTable, inline};
use crate::config::BenchConfig;
use crate::plan::param_text;
use crate::planner::{Context, builtin};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
const RELATIONS: [(&str, &str); 5] =
    [("above", "above"), ("below", "below"), ("left_of", "left of"), ("right_of", "right of"), ("near", "next to")];
const NOUNS: [(&str, &str); 14] = [
    ("checkbox", "checkbox"),
    ("radio", "radio button"),
    ("switch", "switch"),
    ("lamp", "lamp"),
    ("button", "button"),
    ("tab", "tab"),
    ("item", "item"),
    ("dropdown", "drop-down"),
    ("field", "field"),
    ("spinbox", "spin box"),
    ("slider", "slider"),
    ("progress", "progress bar"),
    ("gauge", "gauge"),
    ("icon", "icon"),
];

fn quoted(text: &Value) -> Option<String> {
    Some(param_text(text)).filter(|text| !text.contains('"')).map(|text| format!("\"{text}\""))
}

/// Takes the keys that it has put into words out of `table`.
fn noun(table: &mut StepTable) -> Option<String> {
    let ordinal = match table.remove("index") {
        Some(index) => format!("{} ", ORDINALS.get(index.as_u64()? as usize)?),
        None => String::new(),
    };
    let mut words = match NOUNS.iter().find_map(|(key, noun)| Some((*noun, table.remove(*key)?))) {
        Some((noun, label)) if label == "" => format!("the {ordinal}{noun}"),
        Some(("icon", name)) => format!("the {ordinal}{} icon", name.as_str()?.replace(['_', '-'], " ")),
        Some((noun, label)) => format!("the {ordinal}{} {noun}", quoted(&label)?),
        None if ordinal.is_empty() => quoted(&table.remove("text")?)?,
        None => format!("the {ordinal}{}", quoted(&table.remove("text")?)?),
    };
    for (key, relation) in RELATIONS {
        if let Some(anchor) = table.remove(key) {
            words += &format!(" {relation} {}", target(&anchor)?);
        }
    }
    Some(words)
}

fn target(locator: &Value) -> Option<String> {
    let Value::Object(mut table) = locator.clone() else { return quoted(locator).filter(|_| locator.is_string()) };
    noun(&mut table).filter(|_| table.is_empty())
}

fn goal(verb: &str, value: &Value, step: &StepTable) -> Option<String> {
    Some(match verb {
        "goal" => value.as_str()?.into(),
        "tap" => format!("Tap {}", target(value)?),
        "long_press" => format!("Long-press {}", target(value)?),
        "scroll_to" => format!("Scroll to {}", target(value)?),
        "scroll" => format!("Scroll {}", value.as_str()?),
        "adjust" => format!("Set {} to {}", target(value)?, param_text(step.get("to")?)),
        "type" => format!("Type {}", quoted(value)?),
        "key" => format!("Press the {} key", value.as_str()?.replace('_', " ")),
        _ => return None,
    })
}

fn expectation(check: &Value) -> Option<String> {
    let mut table = check.as_object()?.clone();
    if let Some(signal) = table.remove("signal") {
        return Some(format!("Signal {} is {}", signal.as_str()?, param_text(&table.remove("equals")?)))
            .filter(|_| table.is_empty());
    }
    let (is_text, subject) = (table.contains_key("text"), noun(&mut table)?);
    let tolerance = table.remove("tolerance").map_or(String::new(), |tolerance| format!(" ± {tolerance}"));
    let sentence = match table.iter().next() {
        _ if table.len() > 1 => return None,
        None if is_text => format!("The screen shows {subject}"),
        None => format!("{subject} is shown"),
        Some((key, state)) if key == "state" => format!("{subject} is {}", state.as_str()?),
        Some((key, text)) if key == "value" => format!("{subject} shows {}", quoted(text)?),
        Some((key, number)) if key == "number" => format!("{subject} shows {number}{tolerance}"),
        Some((key, percent)) if key == "percent" => format!("{subject} is at {percent}%{tolerance}"),
        Some(_) => return None,
    };
    Some(sentence.strip_prefix("the ").map_or(sentence.clone(), |rest| format!("The {rest}")))
}

pub(super) fn write(recording: &Recording, config: &BenchConfig) -> Result<String, RecordingError> {
    let mut rows: Vec<[String; 2]> = Vec::new();
    for step in &recording.steps {
        let on_display = |sentence: String| {
            step.get("display").into_iter().fold(sentence, |all, name| format!("{all} on {}", param_text(name)))
        };
        let (context, refusal) = (&mut Context::default(), RecordingError::NoSentence(inline(&step.clone().into())?));
        if let Some(check) = step.get("expect") {
            let sentence =
                expectation(check).map(on_display).filter(|words| builtin::interpret(words, config, context).is_ok());
            match (sentence.ok_or(refusal)?, rows.last_mut()) {
                (sentence, Some([_, result])) if result.is_empty() => *result = sentence,
                (sentence, _) => rows.push([String::new(), sentence]),
            }
        } else {
            let sentence = step.iter().find_map(|(verb, value)| goal(verb, value, step)).map(on_display);
            rows.push([
                sentence.filter(|words| builtin::understand(words, config, context).is_ok()).ok_or(refusal)?,
                String::new(),
            ]);
        }
    }
    let written = || -> Result<String, Box<dyn std::error::Error>> {
        // The mark tells Excel that it is UTF-8.
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        table.write_record(["Test case ID", "Test case name", "Step description", "Expected result"])?;
        for (index, [action, result]) in rows.iter().enumerate() {
            let [id, name] = if index == 0 { [&recording.id, &recording.name].map(String::as_str) } else { [""; 2] };
            table.write_record([id, name, action, result])?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    };
    written().map_err(|why| RecordingError::Unwritable(why.to_string()))
}
