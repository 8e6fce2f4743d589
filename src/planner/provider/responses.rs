//! OpenAI's Responses API.

use serde_json::{Value, json};

use super::{
    Call, Conversation, Part, Reply, Turn, WireFormat, data_url, items, refused, sum, text, truncated, unusable_reply,
    without_nulls,
};
use crate::config::ModelConfig;

pub(super) const WIRE_FORMAT: WireFormat = WireFormat { path: |_| "responses".into(), body, reply };

fn part(part: &Part) -> Value {
    match part {
        Part::Text(text) | Part::Link(text) => json!({ "type": "input_text", "text": text }),
        // At a lower detail the server would shrink it, and every coordinate with it.
        Part::Jpeg(bytes) => {
            json!({ "type": "input_image", "image_url": data_url("image/jpeg", bytes), "detail": "high" })
        }
        Part::Pdf(bytes) => {
            json!({ "type": "input_file", "filename": "document.pdf", "file_data": data_url("application/pdf", bytes) })
        }
    }
}

fn body(model: &ModelConfig, conversation: &Conversation) -> Value {
    let mut input = Vec::new();
    for turn in &conversation.turns {
        match turn {
            Turn::Model(output) => input.extend(items(output).cloned()),
            Turn::User(answers, parts) => {
                input.extend(answers.iter().map(|answer| json!({ "type": "function_call_output", "call_id": answer.call.id, "output": answer.text() })));
                input.extend(
                    (!parts.is_empty())
                        .then(|| json!({ "role": "user", "content": parts.iter().map(part).collect::<Value>() })),
                );
            }
        }
    }
    let has_tools = !conversation.tools.is_empty();
    // Strict mode, which is the default, has no optional arguments. All is checked here anyway.
    let tools = conversation.tools.iter().map(|tool| json!({ "type": "function", "name": tool.name, "description": tool.description, "parameters": tool.parameters, "strict": false }));
    without_nulls(json!({
        "model": model.name,
        "instructions": conversation.system,
        "input": input,
        "tools": has_tools.then(|| tools.collect::<Value>()),
        "tool_choice": (has_tools && model.force_tools.unwrap_or(true)).then_some("required"),
        "parallel_tool_calls": has_tools.then_some(false),
        "text": conversation.schema.as_ref().map(|schema| json!({ "format": { "type": "json_schema", "name": "answer", "schema": schema, "strict": false } })),
        "reasoning": conversation.thinking.as_ref().map(|effort| json!({ "effort": effort })),
        "max_output_tokens": model.max_tokens,
        "temperature": model.temperature,
        "store": false,
    }))
}

fn reply(body: &Value) -> Reply {
    let of_type = |kind: &'static str| items(&body["output"]).filter(move |item| item["type"] == kind);
    let content = || of_type("message").flat_map(|message| items(&message["content"]));
    let refusal = content().find_map(|part| part["refusal"].as_str());
    Reply {
        text: content().map(|part| text(&part["text"])).collect(),
        calls: of_type("function_call")
            .map(|call| Call::new(&call["call_id"], &call["name"], &call["arguments"]))
            .collect(),
        input_tokens: sum(&body["usage"], &["input_tokens"]),
        output_tokens: sum(&body["usage"], &["output_tokens"]),
        defect: match (text(&body["status"]), text(&body["incomplete_details"]["reason"])) {
            (_, "content_filter") => refused("a content filter stopped it"),
            ("incomplete", _) => truncated(),
            ("completed", _) => refusal.and_then(refused),
            (status, _) => unusable_reply(&format!("its status is \"{status}\" {}", text(&body["error"]["message"]))),
        },
        turn: body["output"].clone(),
    }
}
