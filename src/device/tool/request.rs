//! A tool that is an HTTP request. An argument stays a value, wherever it goes.

use std::time::Duration;

use serde_json::Value;

use super::{ToolError, filled};
use crate::config::Secrets;
use crate::device::root_cause;
use crate::util::http::Request;

fn for_url(text: &str) -> String {
    text.bytes()
        .map(|byte| {
            if byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) {
                char::from(byte).into()
            } else {
                format!("%{byte:02X}")
            }
        })
        .collect()
}

fn for_json(text: &str) -> String {
    let quoted = Value::from(text).to_string();
    quoted[1..quoted.len() - 1].into()
}

fn for_xml(text: &str) -> String {
    text.chars().map(|c| if "<>&\"'".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() }).collect()
}

pub(super) fn send(
    request: &Request,
    arguments: &Value,
    secrets: &Secrets,
    timeout: Duration,
) -> Result<String, ToolError> {
    let url = filled(&request.url, arguments, secrets, for_url)?;
    if url.split('?').next().is_some_and(|path| path.split('/').any(|part| part == "..")) {
        return Err(ToolError::LeavesAddress);
    }
    let (quote, kind): (fn(&str) -> String, _) = match request.body.as_deref().map(str::trim_start) {
        Some(body) if body.starts_with('<') => (for_xml, "application/xml"),
        Some(body) if !body.starts_with(['{', '[']) => (for_url, "application/x-www-form-urlencoded"),
        _ => (for_json, "application/json"),
    };
    let is_writing = request
        .method
        .as_deref()
        .is_some_and(|method| ["POST", "PUT", "PATCH"].contains(&method.to_uppercase().as_str()));
    let body = request
        .body
        .as_ref()
        .map(|body| filled(body, arguments, secrets, quote))
        .transpose()?
        .or(is_writing.then(|| arguments.to_string()));
    let mut whole = Request { url, method: request.method.clone(), headers: Default::default(), body };
    whole.headers.extend(whole.body.as_ref().map(|_| ("content-type".into(), kind.into())));
    for (name, value) in &request.headers {
        whole.headers.insert(name.to_lowercase(), filled(value, arguments, secrets, str::to_string)?);
    }
    crate::util::http::call(&whole, timeout).map_err(|error| ToolError::Request(root_cause(&*error)))
}
