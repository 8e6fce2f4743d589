//! Gemini's generateContent, also on Vertex.

use serde_json::{Value, json};

use super::{
    Answer, Call, Conversation, Part, Reply, Turn, WireFormat, base64, items, refused, sum, text, truncated,
    unusable_reply, without_nulls,
};
use crate::config::ModelConfig;

pub(super) const WIRE_FORMAT: WireFormat = WireFormat {
    path: |model| format!("models/{}:generateContent", model.name.trim_start_matches("models/")),
    body,
    reply,
};

fn part(part: &Part) -> Value {
    match part {
        Part::Text(text) | Part::Link(text) => json!({ "text": text }),
        Part::Jpeg(bytes) => json!({ "inlineData": { "mimeType": "image/jpeg", "data": base64(bytes) } }),
        Part::Pdf(bytes) => json!({ "inlineData": { "mimeType": "application/pdf", "data": base64(bytes) } }),
    }
}

fn response(Answer { call, outcome }: &Answer) -> Value {
    let response = outcome.as_ref().map_or_else(|why| json!({ "error": why }), |output| json!({ "output": output }));
    json!({ "functionResponse": without_nulls(json!({ "id": call.id, "name": call.name, "response": response })) })
}

fn body(model: &ModelConfig, conversation: &Conversation) -> Value {
    let mut contents = Vec::new();
    for turn in &conversation.turns {
        match turn {
            Turn::Model(content) => contents.push(content.clone()),
            Turn::User(answers, parts) => {
                let both: [Vec<Value>; 2] = [answers.iter().map(response).collect(), parts.iter().map(part).collect()];
                contents.extend(
                    both.into_iter()
                        .filter(|parts| !parts.is_empty())
                        .map(|parts| json!({ "role": "user", "parts": parts })),
                );
            }
        }
    }
    let has_tools = !conversation.tools.is_empty();
    let tools = conversation.tools.iter().map(
        |tool| json!({ "name": tool.name, "description": tool.description, "parametersJsonSchema": tool.parameters }),
    );
    without_nulls(json!({
        "systemInstruction": { "parts": [{ "text": conversation.system }] },
        "contents": contents,
        "tools": has_tools.then(|| json!([{ "functionDeclarations": tools.collect::<Value>() }])),
        "toolConfig": (has_tools && model.force_tools.unwrap_or(true)).then(|| json!({ "functionCallingConfig": { "mode": "ANY" } })),
        "generationConfig": without_nulls(json!({
            "responseMimeType": conversation.schema.as_ref().map(|_| "application/json"),
            "responseJsonSchema": conversation.schema,
            "thinkingConfig": conversation.thinking.as_ref().map(|level| json!({ "thinkingLevel": level.to_uppercase() })),
            "maxOutputTokens": model.max_tokens,
            "temperature": model.temperature,
        })),
    }))
}

fn reply(body: &Value) -> Reply {
    let candidate = &body["candidates"][0];
    let parts = || items(&candidate["content"]["parts"]);
    Reply {
        text: parts().filter(|part| part["thought"] != true).map(|part| text(&part["text"])).collect(),
        calls: parts()
            .filter_map(|part| part.get("functionCall"))
            .map(|call| Call::new(&call["id"], &call["name"], &call["args"]))
            .collect(),
        input_tokens: sum(&body["usageMetadata"], &["promptTokenCount"]),
        output_tokens: sum(&body["usageMetadata"], &["candidatesTokenCount", "thoughtsTokenCount"]),
        defect: match (text(&candidate["finishReason"]), text(&body["promptFeedback"]["blockReason"])) {
            ("STOP", _) if parts().next().is_some() => None,
            ("MAX_TOKENS" | "CONTINUATION", _) => truncated(),
            (end, _)
                if ["SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED", "SPII"]
                    .iter()
                    .any(|word| end.contains(word)) =>
            {
                refused(end)
            }
            ("" | "STOP", "") => unusable_reply("it is empty"),
            (end, "") => unusable_reply(end),
            (_, blocked) => refused(blocked),
        },
        turn: candidate["content"].clone(),
    }
}
