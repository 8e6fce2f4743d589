//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::{
    Call, Conversation, Part, Reply, Turn, WireFormat, base64, items, refused, sum, text, truncated, unusable_reply,
    without_nulls,
};
use crate::config::ModelConfig;

pub(super) const WIRE_FORMAT: WireFormat = WireFormat { path: |_| "messages".into(), body, reply };
pub(super) const VERSION: &str = "2026-10-21";
const DEFAULT_MAX_TOKENS: u32 = 16_000;
const MIN_THINKING_TOKENS: u32 = 1024;
const BOUNDS: [&str; 9] = [
    "minimum",
    "maximum",
    "exclusiveMinimum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
];

fn part(part: &Part) -> Value {
    let source = |kind: &str, bytes: &[u8]| json!({ "type": "base64", "media_type": kind, "data": base64(bytes) });
    match part {
        Part::Text(text) | Part::Link(text) => json!({ "type": "text", "text": text }),
        Part::Jpeg(bytes) => json!({ "type": "image", "source": source("image/jpeg", bytes) }),
        Part::Pdf(bytes) => json!({ "type": "document", "source": source("application/pdf", bytes) }),
    }
}

/// An answer's schema may have no bounds and no open objects. The whole of it is checked here.
fn narrowed(schema: &Value) -> Value {
    match schema {
        Value::Array(schemas) => schemas.iter().map(narrowed).collect(),
        Value::Object(table) => {
            let kept = table.iter().filter(|(key, value)| !(BOUNDS.contains(&key.as_str()) && value.is_number()));
            let closed = (schema["type"] == "object").then(|| ("additionalProperties".into(), false.into()));
            kept.map(|(key, value)| (key.clone(), narrowed(value))).chain(closed).collect()
        }
        other => other.clone(),
    }
}

/// The `thinking` field and the effort for a level, which each generation of models takes in its own way.
fn thinking<'a>(model: &ModelConfig, level: Option<&'a str>) -> (Option<Value>, Option<&'a str>) {
    match level {
        None => (None, None),
        Some("none") if model.always_reasons() => (None, Some("low")),
        Some("none") => (Some(json!({ "type": "disabled" })), None),
        Some(level) if model.is_of(&["haiku45", "sonnet45", "opus45"]) => {
            let room = model.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS) / 2;
            let budget = if level == "low" { MIN_THINKING_TOKENS } else { room.max(MIN_THINKING_TOKENS) };
            (Some(json!({ "type": "enabled", "budget_tokens": budget })), None)
        }
        Some(level) => (Some(json!({ "type": "adaptive" })), Some(level)),
    }
}

fn body(model: &ModelConfig, conversation: &Conversation) -> Value {
    let message = |turn: &Turn| match turn {
        Turn::Model(content) => json!({ "role": "assistant", "content": content }),
        Turn::User(answers, parts) => {
            let results = answers.iter().map(|answer| json!({ "type": "tool_result", "tool_use_id": answer.call.id, "content": answer.text(), "is_error": answer.outcome.is_err() }));
            json!({ "role": "user", "content": results.chain(parts.iter().map(part)).collect::<Value>() })
        }
    };
    let has_tools = !conversation.tools.is_empty();
    let tools = conversation
        .tools
        .iter()
        .map(|tool| json!({ "name": tool.name, "description": tool.description, "input_schema": tool.parameters }));
    let (thinking, effort) = thinking(model, conversation.thinking.as_deref());
    let output = without_nulls(
        json!({ "effort": effort, "format": conversation.schema.as_ref().map(|schema| json!({ "type": "json_schema", "schema": narrowed(schema) })) }),
    );
    // Newer models reject a forced call.
    let choice = if model.force_tools == Some(true) { "any" } else { "auto" };
    without_nulls(json!({
        "model": model.name,
        "max_tokens": model.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS),
        "system": conversation.system,
        "messages": conversation.turns.iter().map(message).collect::<Value>(),
        "tools": has_tools.then(|| tools.collect::<Value>()),
        "tool_choice": has_tools.then(|| json!({ "type": choice, "disable_parallel_tool_use": true })),
        "thinking": thinking,
        "output_config": (output != json!({})).then_some(output),
        "cache_control": has_tools.then(|| json!({ "type": "ephemeral" })),
        "temperature": model.temperature,
    }))
}

fn reply(body: &Value) -> Reply {
    let of_type = |kind: &'static str| items(&body["content"]).filter(move |block| block["type"] == kind);
    Reply {
        text: of_type("text").map(|block| text(&block["text"])).collect(),
        calls: of_type("tool_use").map(|call| Call::new(&call["id"], &call["name"], &call["input"])).collect(),
        input_tokens: sum(&body["usage"], &["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"]),
        output_tokens: sum(&body["usage"], &["output_tokens"]),
        defect: match text(&body["stop_reason"]) {
            "refusal" => refused(body["stop_details"]["explanation"].as_str().unwrap_or("it gave no reason")),
            "max_tokens" | "model_context_window_exceeded" => truncated(),
            "schema_enforcement_failed" => unusable_reply("it does not fit its schema"),
            _ if items(&body["content"]).next().is_none() => unusable_reply("it is empty"),
            _ => None,
        },
        turn: body["content"].clone(),
    }
}
