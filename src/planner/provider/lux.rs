//! OAGI Lux, which has no tools: it writes its actions as text, and they are made into calls here.

use serde_json::{Value, json};

use super::transport::Transport;
use super::{
    Call, CallError, CancelCheck, Conversation, Part, Reply, Turn, WireFormat, chat, text, unusable_reply,
    without_nulls,
};
use crate::config::ModelConfig;
use crate::step::{ReasonCode, StepError};

pub(super) const WIRE_FORMAT: WireFormat = WireFormat { path: |_| "chat/completions".into(), body, reply };

/// What Lux is told in place of tools.
pub const ACTIONS: &str = "Answer in this form:\n\
    <|think_start|> your reasoning <|think_end|>\n<|action_start|> one action, or several joined by & <|action_end|>\n\
    Coordinates are whole numbers from 0 to 1000 across the screenshot. The actions are click(x, y), left_double(x, y), \
    left_triple(x, y), right_single(x, y), drag(x1, y1, x2, y2), hotkey(key, count), type(text), \
    scroll(x, y, up or down, count), wait(), finish() once the task is done, and fail() if it cannot be done.";

/// Uploads the pictures that are new.
pub(super) fn prepare(
    conversation: &mut Conversation,
    transport: &Transport,
    check_cancelled: CancelCheck,
) -> Result<(), StepError> {
    conversation
        .task
        .get_or_insert_with(|| (0..2).map(|_| format!("{:016x}", getrandom::u64().unwrap_or(0))).collect());
    let parts = conversation
        .turns
        .iter_mut()
        .filter_map(|turn| if let Turn::User(_, parts) = turn { Some(parts) } else { None });
    for part in parts.flatten() {
        let Part::Jpeg(bytes) = part else { continue };
        let place = transport.get("file/upload", check_cancelled)?;
        let (Some(upload), Some(download)) = (place["url"].as_str(), place["download_url"].as_str()) else {
            return Err(ReasonCode::ModelReply.because("named no place to upload the screenshot to"));
        };
        transport.put_without_key(upload, bytes, check_cancelled)?;
        *part = Part::Link(download.into());
    }
    Ok(())
}

fn body(model: &ModelConfig, conversation: &Conversation) -> Value {
    let message = |(index, turn): (usize, &Turn)| match turn {
        Turn::Model(message) => message.clone(),
        Turn::User(answers, parts) => {
            // After the first turn it expects pictures alone, so it is told only of what went wrong.
            let errors = answers.iter().filter(|answer| answer.outcome.is_err()).map(|answer| answer.text());
            let texts = (index == 0).then(|| conversation.system.clone()).into_iter().chain(errors);
            let parts = parts.iter().filter(|part| index == 0 || !matches!(part, Part::Text(_))).map(chat::part);
            json!({ "role": "user", "content": texts.map(|text| chat::part(&Part::Text(text))).chain(parts).collect::<Value>() })
        }
    };
    let messages: Value = conversation.turns.iter().enumerate().map(message).collect();
    without_nulls(
        json!({ "model": model.name, "messages": messages, "task_id": conversation.task, "temperature": model.temperature }),
    )
}

fn reply(body: &Value) -> Reply {
    let mut reply = chat::reply(body);
    let whole = std::mem::take(&mut reply.text);
    let section = |name: &str| {
        Some(whole.split_once(&format!("<|{name}_start|>"))?.1.split_once(&format!("<|{name}_end|>"))?.0.trim())
    };
    reply.text = section("think").unwrap_or_default().into();
    match section("action").ok_or(CallError::NoAction).and_then(|actions| calls(actions, &reply.text)) {
        Ok(calls) => reply.calls = calls,
        Err(why) => reply.defect = reply.defect.or(unusable_reply(&why.to_string())),
    }
    reply.turn = json!({ "role": "assistant", "content": text(&reply.turn["content"]) });
    reply
}

/// An action that is not understood voids them all, since those after it rely on it.
fn calls(actions: &str, thought: &str) -> Result<Vec<Call>, CallError> {
    let mut depth = 0;
    let joins = |character: char| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == '&' && depth <= 0
    };
    let each = actions.split(joins).map(|action| {
        calls_of(action.trim(), thought).ok_or_else(|| CallError::UnknownAction { action: action.trim().to_string() })
    });
    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
}

fn calls_of(action: &str, thought: &str) -> Option<Vec<Call>> {
    let (verb, inside) = action.strip_suffix(')')?.split_once('(')?;
    let given: Vec<&str> = inside.split(',').map(str::trim).collect();
    let number = |index: usize| given.get(index)?.parse::<u32>().ok();
    let count = |index: usize| {
        if given.len() > index { number(index).filter(|count| (1..=100).contains(count)) } else { Some(1) }
    };
    let at = |index: usize| Some(json!({ "x": number(index)?, "y": number(index + 1)? }));
    let call = |name: &str, arguments: Value| Call { id: None, name: name.into(), arguments: Ok(arguments) };
    let tap = |repeat: u32| Some(call("tap", json!({ "x": number(0)?, "y": number(1)?, "repeat": repeat })));
    Some(match verb.trim() {
        "click" => vec![tap(1)?],
        "left_double" => vec![tap(2)?],
        "left_triple" => vec![tap(3)?],
        "right_single" => vec![call("step", json!({ "step": { "tap": at(0)?, "button": "right" } }))],
        "drag" => vec![call("drag", json!({ "from": at(0)?, "to": at(2)? }))],
        "hotkey" => vec![call("press_key", json!({ "key": given[0], "repeat": count(1)? }))],
        "scroll" => {
            vec![call("scroll", json!({ "direction": given.get(2)?, "at": at(0)? })); count(3)?.min(5) as usize]
        }
        "type" => {
            let line = |(index, line): (usize, &str)| {
                let enter = (index > 0).then(|| call("press_key", json!({ "key": "enter" })));
                enter.into_iter().chain((!line.is_empty()).then(|| call("type_text", json!({ "text": line }))))
            };
            inside.split('\n').enumerate().flat_map(line).collect()
        }
        "wait" => vec![call("wait", json!({ "seconds": 1 }))],
        "finish" => vec![call("finish", json!({}))],
        "fail" => vec![call("give_up", json!({ "reason": thought }))],
        "call_user" => vec![call("ask", json!({ "question": thought }))],
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    fn names(actions: &str) -> Result<String, super::CallError> {
        super::calls(actions, "").map(|calls| {
            calls
                .iter()
                .map(|call| format!("{} {}", call.name, call.arguments.as_ref().unwrap()))
                .collect::<Vec<_>>()
                .join("; ")
        })
    }

    #[test]
    fn actions_become_calls_and_an_unknown_one_is_not_dropped() {
        assert_eq!(
            names("type(R&D (2), x\n) & fail()").unwrap(),
            r#"type_text {"text":"R&D (2), x"}; press_key {"key":"enter"}; give_up {"reason":""}"#
        );
        assert!(names("click(1, 2) & shake()").unwrap_err().to_string().contains("shake"));
        assert!(names("click(-1, 2)").is_err() && names("click(1)").is_err());
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn no_text_panics(text in "(click|type|scroll|hotkey|drag|[(),&\n 0-9é-]){0,12}") {
            drop(names(&text));
        }
    }
}
