//! Language models: one conversation type, and a file for each provider's wire format.

mod anthropic;
mod chat;
mod coordinates;
mod gemini;
mod lux;
mod responses;
mod transport;

use base64::Engine;
pub use coordinates::{CoordinateError, CoordinateMap};
pub use lux::ACTIONS as LUX_ACTIONS;
use serde_json::Value;

use self::transport::Transport;
use crate::config::{BenchConfig, ModelConfig, Provider};
use crate::device::tool::ToolSpec;
use crate::step::{ReasonCode, StepError};

/// Why a model's call of a tool cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CallError {
    #[error("the arguments are not JSON: {cause}")]
    NotJson { cause: String },
    #[error("the arguments are no object")]
    NotAnObject,
    #[error("it holds no action")]
    NoAction,
    #[error("`{action}` is no action")]
    UnknownAction { action: String },
}

/// Asked again and again while a request is under way. Its error ends the request.
pub type CancelCheck<'a> = &'a dyn Fn() -> Result<(), StepError>;

#[derive(Clone)]
pub enum Part {
    Text(String),
    Jpeg(Vec<u8>),
    Pdf(Vec<u8>),
    /// A picture that has been uploaded.
    Link(String),
}

#[derive(Clone)]
pub struct Call {
    pub id: Option<String>,
    pub name: String,
    pub arguments: Result<Value, CallError>,
}

pub struct Answer {
    pub call: Call,
    pub outcome: Result<String, String>,
}

pub enum Turn {
    User(Vec<Answer>, Vec<Part>),
    /// As it came, since providers sign their turns.
    Model(Value),
}

/// Turns are only ever added: a signature covers all that came before it.
#[derive(Default)]
pub struct Conversation {
    pub system: String,
    pub turns: Vec<Turn>,
    pub tools: Vec<ToolSpec>,
    /// Of the answer, where that is to be JSON.
    pub schema: Option<Value>,
    pub thinking: Option<String>,
    task: Option<String>,
}

#[derive(Default)]
pub struct Reply {
    pub text: String,
    pub calls: Vec<Call>,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// Why nothing of it may be used. Its tokens count all the same.
    pub defect: Option<StepError>,
    turn: Value,
}

/// One provider's wire format.
struct WireFormat {
    path: fn(&ModelConfig) -> String,
    body: fn(&ModelConfig, &Conversation) -> Value,
    reply: fn(&Value) -> Reply,
}

pub struct Model {
    /// In the bench file.
    pub name: String,
    pub config: ModelConfig,
    transport: Transport,
}

impl Conversation {
    pub fn new(system: String, thinking: Option<String>) -> Self {
        Self { system, thinking, ..Self::default() }
    }
}

impl Model {
    pub fn open((name, config): &(String, ModelConfig), bench: &BenchConfig) -> Result<Self, StepError> {
        let transport = Transport::new(config, bench)
            .map_err(|why| ReasonCode::ModelUnavailable.because(format!("the model `{name}` cannot be used: {why}")))?;
        Ok(Self { name: name.clone(), config: config.clone(), transport })
    }

    /// Adds the reply to the conversation, unless it has a defect.
    pub fn send(&self, conversation: &mut Conversation, check_cancelled: CancelCheck) -> Result<Reply, StepError> {
        let wire_format = match self.config.provider {
            Provider::OpenaiChat => chat::WIRE_FORMAT,
            Provider::Openai => responses::WIRE_FORMAT,
            Provider::Anthropic => anthropic::WIRE_FORMAT,
            Provider::Gemini => gemini::WIRE_FORMAT,
            Provider::Lux => lux::WIRE_FORMAT,
        };
        let named = |error: StepError| match error.code {
            ReasonCode::Cancelled | ReasonCode::TimeLimit | ReasonCode::ForbiddenLine | ReasonCode::FramesDropped => {
                error
            }
            code => code.because(format!("the model `{}` {error}", self.name)),
        };
        if self.config.provider == Provider::Lux {
            lux::prepare(conversation, &self.transport, check_cancelled).map_err(named)?;
        }
        conversation.thinking = conversation.thinking.take().or(self.config.thinking.clone());
        let mut body = (wire_format.body)(&self.config, conversation);
        merge(&mut body, &self.config.extra.clone().into());
        let mut reply = (wire_format.reply)(
            &self.transport.post(&(wire_format.path)(&self.config), &body, check_cancelled).map_err(named)?,
        );
        reply.defect = reply.defect.map(named);
        if reply.defect.is_none() {
            conversation.turns.push(Turn::Model(reply.turn.take()));
        }
        Ok(reply)
    }
}

fn merge(into: &mut Value, extra: &Value) {
    match (into.as_object_mut(), extra.as_object()) {
        (Some(into), Some(extra)) => {
            extra.iter().for_each(|(key, value)| merge(into.entry(key).or_insert(Value::Null), value))
        }
        _ => into.clone_from(extra),
    }
}

/// An object without the keys whose value is null, since what is not configured must not be sent.
fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|table| table.retain(|_, value| !value.is_null()));
    object
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn sum(usage: &Value, keys: &[&str]) -> u64 {
    keys.iter().filter_map(|key| usage[key].as_u64()).fold(0, u64::saturating_add)
}

fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", base64(bytes))
}

impl Call {
    /// `arguments` is an object, or JSON in a text, which may well be broken.
    fn new(id: &Value, name: &Value, arguments: &Value) -> Self {
        let arguments = match arguments {
            Value::Null => Ok(serde_json::json!({})),
            Value::String(json) if json.trim().is_empty() => Ok(serde_json::json!({})),
            Value::String(json) => {
                serde_json::from_str(json).map_err(|error| CallError::NotJson { cause: error.to_string() })
            }
            other => Ok(other.clone()),
        };
        let arguments =
            arguments.and_then(|value| if value.is_object() { Ok(value) } else { Err(CallError::NotAnObject) });
        Self { id: id.as_str().map(String::from), name: text(name).into(), arguments }
    }
}

impl Answer {
    fn text(&self) -> String {
        self.outcome.clone().unwrap_or_else(|why| format!("Error: {why}"))
    }
}

fn refused(why: &str) -> Option<StepError> {
    Some(ReasonCode::ModelRefused.because(format!("refused: {why}")))
}

fn truncated() -> Option<StepError> {
    Some(
        ReasonCode::ModelTruncated
            .because("was cut off; raise `max_tokens` or its server's context, or lower `thinking`"),
    )
}

fn unusable_reply(why: &str) -> Option<StepError> {
    Some(ReasonCode::ModelReply.because(format!("gave a reply that cannot be used: {why}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{damaged, seeded};

    const REPLIES: [&str; 5] = [
        r#"{"choices":[{"finish_reason":"stop","message":{"tool_calls":[{"id":"1","function":{"name":"tap","arguments":"{\"x\":1}"}}]}}],"usage":{"prompt_tokens":9}}"#,
        r#"{"status":"completed","output":[{"type":"function_call","call_id":"1","name":"tap","arguments":"{}"}],"usage":{"output_tokens":9}}"#,
        r#"{"stop_reason":"tool_use","content":[{"type":"tool_use","id":"1","name":"tap","input":{"x":1}}],"usage":{"input_tokens":9,"cache_read_input_tokens":9}}"#,
        r#"{"candidates":[{"finishReason":"STOP","content":{"parts":[{"functionCall":{"name":"tap","args":{"x":1}}}]}}],"usageMetadata":{"thoughtsTokenCount":9}}"#,
        r#"{"choices":[{"message":{"content":"<|think_start|>x<|think_end|><|action_start|>click(1, 2) & scroll(1, 2, up, 3) & hotkey(a, 2)<|action_end|>"}}]}"#,
    ];

    proptest::proptest! {
        #![proptest_config(seeded(2000))]

        /// Each provider also gets the others' replies, and must be able to go on from whatever it took.
        #[test]
        fn no_reply_causes_a_panic(bytes in damaged(&REPLIES)) {
            let config: ModelConfig = toml::from_str("provider = 'lux'\nname = 'x'").unwrap();
            let dialects = [chat::WIRE_FORMAT, responses::WIRE_FORMAT, anthropic::WIRE_FORMAT, gemini::WIRE_FORMAT, lux::WIRE_FORMAT];
            for (wire_format, own) in dialects.iter().zip(REPLIES) {
                let reply = (wire_format.reply)(&serde_json::from_slice(&bytes).unwrap_or_default());
                assert!(bytes != own.as_bytes() || reply.defect.is_none() && reply.calls[0].name == "tap");
                let answers = reply.calls.into_iter().map(|call| Answer { call, outcome: Ok("done".into()) }).collect();
                let turns = vec![Turn::Model(reply.turn), Turn::User(answers, Vec::new())];
                (wire_format.body)(&config, &Conversation { turns, ..Conversation::default() });
            }
        }
    }
}
