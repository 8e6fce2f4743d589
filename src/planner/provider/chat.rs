//! OpenAI's Chat Completions, which vLLM, llama.cpp and Ollama speak too.

use serde_json::{Value, json};

use super::{
    Call, Conversation, Part, Reply, Turn, WireFormat, data_url, items, refused, sum, text, truncated, unusable_reply,
    without_nulls,
};
use crate::config::ModelConfig;

pub(super) const WIRE_FORMAT: WireFormat = WireFormat { path: |_| "chat/completions".into(), body, reply };
const OLLAMA_PORT: u16 = 11434;

pub(super) fn part(part: &Part) -> Value {
    match part {
        Part::Text(text) => json!({ "type": "text", "text": text }),
        Part::Jpeg(bytes) => json!({ "type": "image_url", "image_url": { "url": data_url("image/jpeg", bytes) } }),
        Part::Link(url) => json!({ "type": "image_url", "image_url": { "url": url } }),
        Part::Pdf(bytes) => {
            json!({ "type": "file", "file": { "filename": "document.pdf", "file_data": data_url("application/pdf", bytes) } })
        }
    }
}

fn body(model: &ModelConfig, conversation: &Conversation) -> Value {
    let mut messages = vec![json!({ "role": "system", "content": conversation.system })];
    for turn in &conversation.turns {
        match turn {
            Turn::Model(message) => messages.push(message.clone()),
            Turn::User(answers, parts) => {
                messages.extend(
                    answers.iter().map(
                        |answer| json!({ "role": "tool", "tool_call_id": answer.call.id, "content": answer.text() }),
                    ),
                );
                // The templates of some text-only models take no list.
                let texts: Option<Vec<&str>> =
                    parts.iter().map(|part| if let Part::Text(text) = part { Some(&**text) } else { None }).collect();
                let content =
                    texts.map_or_else(|| parts.iter().map(part).collect(), |texts| Value::from(texts.join("\n\n")));
                messages.extend((!parts.is_empty()).then(|| json!({ "role": "user", "content": content })));
            }
        }
    }
    let has_tools = !conversation.tools.is_empty();
    let is_hosted = model.is_on("openai.com")
        || model.is_on("azure.com")
        || model.name.starts_with("gpt-") && !model.name.starts_with("gpt-oss");
    let is_ollama = model.base().is_ok_and(|url| url.port() == Some(OLLAMA_PORT));
    // On this API, these take tools only with their reasoning turned off.
    let must_not_reason =
        has_tools && ["gpt-5.", "gpt-6"].iter().any(|family| model.name.starts_with(family)) && !model.always_reasons();
    let tools = conversation.tools.iter().map(|tool| json!({ "type": "function", "function": { "name": tool.name, "description": tool.description, "parameters": tool.parameters } }));
    without_nulls(json!({
        "model": model.name,
        "messages": messages,
        "tools": has_tools.then(|| tools.collect::<Value>()),
        "tool_choice": (has_tools && model.force_tools.unwrap_or(!is_ollama)).then_some("required"),
        "parallel_tool_calls": has_tools.then_some(false),
        "response_format": conversation.schema.as_ref().map(|schema| json!({ "type": "json_schema", "json_schema": { "name": "answer", "schema": schema } })),
        "reasoning_effort": conversation.thinking.as_deref().or(must_not_reason.then_some("none")),
        if is_hosted { "max_completion_tokens" } else { "max_tokens" }: model.max_tokens,
        "temperature": model.temperature,
        "store": is_hosted.then_some(false),
    }))
}

pub(super) fn reply(body: &Value) -> Reply {
    let (message, end) = (&body["choices"][0]["message"], text(&body["choices"][0]["finish_reason"]));
    Reply {
        text: message["content"]
            .as_str()
            .map_or_else(|| items(&message["content"]).map(|part| text(&part["text"])).collect(), String::from),
        calls: items(&message["tool_calls"])
            .map(|call| Call::new(&call["id"], &call["function"]["name"], &call["function"]["arguments"]))
            .collect(),
        input_tokens: sum(&body["usage"], &["prompt_tokens"]),
        output_tokens: sum(&body["usage"], &["completion_tokens"]),
        defect: match (end, text(&message["refusal"])) {
            ("content_filter", "") => refused("a content filter stopped it"),
            ("length", "") => truncated(),
            _ if !message.is_object() => unusable_reply("it holds no message"),
            (_, "") => None,
            (_, refusal) => refused(refusal),
        },
        turn: message.clone(),
    }
}
