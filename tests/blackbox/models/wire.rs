//! Each provider's rules and replies, as its documentation has them.

use base64::Engine;
use serde_json::{Value, json};

use super::mock::{KEY, Move, Request, State};

fn ensure(is_kept: bool, rule: &str) -> Result<(), String> {
    if is_kept { Ok(()) } else { Err(rule.into()) }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(table) => table.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

fn jpeg(text: &str) -> Option<&str> {
    Some(text.trim_start_matches("data:image/jpeg;base64,")).filter(|data| data.starts_with("/9j/"))
}

pub fn texts(body: &Value) -> Vec<&str> {
    strings(body).into_iter().filter(|text| jpeg(text).is_none()).collect()
}

pub fn pictures(body: &Value) -> Vec<image::RgbImage> {
    let decode = |data| {
        image::load_from_memory(&base64::engine::general_purpose::STANDARD.decode(data).unwrap()).unwrap().into_rgb8()
    };
    strings(body).into_iter().filter_map(jpeg).map(decode).collect()
}

/// The conversation, after the rules that are this provider's own.
fn history<'a>(provider: &str, Request { line, headers, body, .. }: &'a Request) -> Result<&'a [Value], String> {
    let (header, lacks) = (
        |name: &str| headers.get(name).map_or("", String::as_str),
        |keys: &[&str]| keys.iter().all(|key| body.get(key).is_none()),
    );
    let (path, key, turns) = match provider {
        "openai" => {
            ensure(body["store"] == false && lacks(&["max_tokens", "messages"]), "store must be false")?;
            ensure(
                list(&body["tools"]).iter().all(|tool| tool["strict"] == false && tool["name"].is_string()),
                "strict tools have no optional arguments",
            )?;
            (
                "/v1/responses",
                header("api-key")
                    .strip_prefix("sk")
                    .map_or(header("authorization").replace("Bearer ", ""), |_| KEY.into()),
                &body["input"],
            )
        }
        "anthropic" => {
            ensure(
                header("anthropic-version") == "2026-10-21"
                    && header("authorization").is_empty()
                    && body["max_tokens"].is_u64(),
                "version, one key and max_tokens",
            )?;
            ensure(lacks(&["tool_choice"]) || body["tool_choice"]["type"] == "auto", "no forced tool choice")?;
            ensure(!body["output_config"].to_string().contains("\"maximum\""), "no bounds in an output schema")?;
            ensure(
                list(&body["messages"])
                    .iter()
                    .zip(["user", "assistant"].iter().cycle())
                    .all(|(turn, role)| turn["role"] == *role),
                "roles alternate",
            )?;
            ("/v1/messages", header("x-api-key").into(), &body["messages"])
        }
        "gemini" => {
            ensure(
                list(&body["contents"]).iter().all(|turn| turn["role"] == "user" || turn["role"] == "model"),
                "the roles are user and model",
            )?;
            ensure(
                list(&body["tools"][0]["functionDeclarations"])
                    .iter()
                    .all(|tool| tool["parametersJsonSchema"].is_object()),
                "parametersJsonSchema",
            )?;
            let key = if line.contains("/publishers/google/") {
                header("authorization").replace("Bearer ", "")
            } else {
                header("x-goog-api-key").into()
            };
            ("/models/mock:generateContent", key, &body["contents"])
        }
        "lux" => {
            ensure(
                lacks(&["tools"])
                    && body["task_id"].as_str().is_some_and(|id| id.len() == 32)
                    && pictures(body).is_empty(),
                "no tools, a task_id, and uploaded pictures",
            )?;
            ("/v1/chat/completions", header("authorization").replace("Bearer ", ""), &body["messages"])
        }
        _ => {
            ensure(
                list(&body["messages"]).iter().all(|turn| turn["role"] != "tool" || turn["content"].is_string()),
                "no picture in a tool message",
            )?;
            ensure(
                list(&body["tools"]).iter().all(|tool| tool["function"]["parameters"]["type"] == "object"),
                "tools are nested functions",
            )?;
            ("/v1/chat/completions", header("authorization").replace("Bearer ", ""), &body["messages"])
        }
    };
    ensure(
        line.starts_with("POST") && line.split('?').next().unwrap().ends_with(path) && key == KEY,
        "wrong path or key",
    )?;
    ensure(
        lacks(&["temperature", "top_p", "n", "stop"]) && !body.as_object().unwrap().values().any(Value::is_null),
        "no sampling parameter and no null",
    )?;
    Ok(list(turns))
}

/// Each signed turn is back whole, with nothing before it changed, and its call answered by the very next turn.
fn ensure_unbroken(provider: &str, turns: &[Value], signed: &[Value]) -> Result<(), String> {
    for (index, turn) in turns.iter().enumerate() {
        let own = strings(turn);
        if let Some(number) = own.iter().find_map(|text| text.strip_prefix("signature-")?.parse::<usize>().ok()) {
            ensure(list(&signed[number]) == &turns[..index], "the history before a signature was changed")?;
        }
        let is_call =
            turn["type"] == "function_call" || ["assistant", "model"].map(Value::from).contains(&turn["role"]);
        if let Some(id) = own.iter().find(|text| is_call && text.starts_with("call-")) {
            let signer = if provider == "openai" { &turns[index - 1] } else { turn };
            ensure(
                strings(signer).contains(&id.replace("call", "signature").as_str()),
                "a call came back without its signature",
            )?;
            ensure(turns.get(index + 1).is_some_and(|next| strings(next).contains(id)), "a call was not answered")?;
        }
    }
    Ok(())
}

pub fn answer(provider: &str, request: &Request, state: &mut State) -> Result<(&'static str, String), String> {
    let has_key = request.headers.values().any(|value| value.contains(KEY));
    if request.line == "GET /v1/file/upload" {
        ensure(request.headers.get("x-api-key").is_some_and(|key| key == KEY), "x-api-key")?;
        return Ok((
            "200 OK",
            json!({ "url": format!("http://{}/bucket", state.address), "download_url": "https://bucket.test/1" })
                .to_string(),
        ));
    } else if request.line == "PUT /bucket" {
        let size = image::load_from_memory(&request.bytes).map(|picture| (picture.width(), picture.height())).ok();
        return ensure(!has_key && size == Some((1260, 700)), "a picture of 1260x700, and no key")
            .map(|()| ("200 OK", String::new()));
    }
    if let Some(Move::Http(head, body)) = state.moves.pop_front_if(|next| matches!(next, Move::Http(..))) {
        return Ok((head, body.into()));
    }
    let turns = history(provider, request)?;
    ensure_unbroken(provider, turns, &state.signed)?;
    let (signature, id) = (format!("signature-{}", state.signed.len()), format!("call-{}", state.signed.len()));
    state.signed.push(turns.into());

    let planned = state.moves.pop_front().ok_or("the script is over")?;
    let (tool, arguments) = match &planned {
        Move::Tap(label) => {
            let screen = texts(&request.body).into_iter().rfind(|text| text.contains("Its elements:")).unwrap();
            let line = screen
                .lines()
                .rfind(|line| line.contains(&format!(": \"{label}\" x=")))
                .ok_or(format!("no {label} in {screen}"))?;
            ("tap", format!("{{\"element\": {}}}", line.split(':').next().unwrap()))
        }
        Move::TapAt(x, y) => {
            let (width, height) =
                if provider == "gemini" { (1000, 1000) } else { pictures(&request.body).pop().unwrap().dimensions() };
            ("tap", json!({ "x": x * width / 1280, "y": y * height / 720, "about": "the control" }).to_string())
        }
        Move::Call(tool, arguments) => (*tool, arguments.clone()),
        _ => ("", String::new()),
    };
    let (text, object) = (
        if let Move::Say(text) = &planned { text.as_str() } else { "" },
        arguments.parse::<Value>().unwrap_or_default(),
    );
    let (is_call, is_cut, is_refusal) =
        (!tool.is_empty(), matches!(planned, Move::Truncate), matches!(planned, Move::Refuse));
    let end = |ends: [&'static str; 3]| ends[usize::from(is_cut) + 2 * usize::from(is_refusal)];
    let reply = match provider {
        "openai" => {
            let content = if is_refusal {
                json!({ "type": "refusal", "refusal": "no" })
            } else {
                json!({ "type": "output_text", "text": text })
            };
            let item = if is_call {
                json!({ "type": "function_call", "call_id": id, "name": tool, "arguments": arguments })
            } else {
                json!({ "type": "message", "content": [content] })
            };
            json!({ "status": end(["completed", "incomplete", "completed"]), "incomplete_details": is_cut.then(|| json!({ "reason": "max_output_tokens" })),
                "output": [{ "type": "reasoning", "encrypted_content": signature }, item], "usage": { "input_tokens": 100, "output_tokens": 10 } })
        }
        "anthropic" => {
            let block = if is_call {
                json!({ "type": "tool_use", "id": id, "name": tool, "input": object })
            } else {
                json!({ "type": "text", "text": text })
            };
            json!({ "stop_reason": end(["end_turn", "max_tokens", "refusal"]), "content": [{ "type": "thinking", "thinking": "", "signature": signature }, block],
                "usage": { "input_tokens": 10, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 30, "output_tokens": 10 } })
        }
        "gemini" => {
            let part = if is_call {
                json!({ "functionCall": { "id": id, "name": tool, "args": object }, "thoughtSignature": signature })
            } else {
                json!({ "text": text })
            };
            json!({ "candidates": [{ "finishReason": end(["STOP", "MAX_TOKENS", "SAFETY"]), "content": { "role": "model", "parts": [part] } }],
                "usageMetadata": { "promptTokenCount": 100, "candidatesTokenCount": 4, "thoughtsTokenCount": 6 } })
        }
        _ => {
            let content = if provider == "lux" {
                format!("<|think_start|>So.<|think_end|>\n<|action_start|>{text}<|action_end|>")
            } else {
                text.into()
            };
            let calls = is_call.then(
                || json!([{ "id": id, "type": "function", "function": { "name": tool, "arguments": arguments } }]),
            );
            json!({ "choices": [{ "finish_reason": end(["stop", "length", "content_filter"]),
                "message": { "role": "assistant", "content": content, "reasoning_content": signature, "tool_calls": calls } }],
                "usage": { "prompt_tokens": 100, "completion_tokens": 10 } })
        }
    };
    Ok(("200 OK", reply.to_string()))
}
