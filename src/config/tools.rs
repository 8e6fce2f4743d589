//! The bench file's `[tools.NAME]` tables, and the tools that every bench has.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::step::fields::Fields;
use crate::step::{ParseError, PlanDuration, Tool, template};
use crate::util::http::Request;
use crate::util::schema::{self, object, typed};
use crate::util::suggest;

/// The tools that only a model has, since a plan has steps for them.
pub const MODEL_TOOLS: [&str; 23] = [
    "tap",
    "dismiss_popup",
    "long_press",
    "swipe",
    "drag",
    "scroll",
    "scroll_to",
    "type_text",
    "press_key",
    "step",
    "check",
    "wait",
    "wait_until",
    "search_signals",
    "read_signal",
    "set_signal",
    "send_console",
    "read_console",
    "power",
    "load_image",
    "save_screenshot",
    "note",
    "give_up",
];

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, with = "ToolTable")]
pub struct ToolConfig {
    pub description: String,
    pub parameters: Value,
    pub kind: ToolKind,
    pub timeout: Option<PlanDuration>,
}

/// A tool has one of `command`, `url` and `mcp`.
#[derive(JsonSchema)]
#[schemars(inline, transform = crate::util::schema::one_table)]
#[expect(dead_code, reason = "the keys of a `ToolConfig`, for editors")]
struct ToolTable {
    description: String,
    /// Each is a type's name or a JSON schema.
    parameters: Map<String, Value>,
    command: Vec<String>,
    #[schemars(flatten)]
    request: Request,
    /// A URL, or a program and its arguments.
    mcp: Value,
    timeout: PlanDuration,
}

#[derive(Clone)]
pub enum ToolKind {
    Command(Vec<String>),
    Http(Request),
    /// A server whose tools are called `NAME_TOOL`.
    Mcp(McpServer),
    Program(Arc<dyn Tool>),
    ReadFile,
    WriteFile,
    ListFiles,
    Time,
    Ask,
}

#[derive(Clone)]
pub enum McpServer {
    Command(Vec<String>),
    Url(String, BTreeMap<String, String>),
}

impl std::fmt::Debug for ToolConfig {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ToolConfig").field("description", &self.description).finish_non_exhaustive()
    }
}

impl TryFrom<Value> for ToolConfig {
    type Error = ParseError;

    fn try_from(table: Value) -> Result<Self, ParseError> {
        let mut fields = Fields::new(table, "{ description = \"Opens the door\", command = [\"door\", \"open\"] }")?;
        let argv = |words: Vec<String>| {
            if words.is_empty() { Err("a command is a program and its arguments") } else { Ok(words) }
        };
        let timeout = fields.take("timeout")?;
        let (kind, templates) = match fields.one_of(&["command", "url", "mcp"])? {
            None => return Err(fields.lacks("a tool", &["command", "url", "mcp"])),
            Some("mcp") => {
                let server = match fields.need("mcp")? {
                    Value::String(url) => McpServer::Url(url, fields.or_default("headers")?),
                    words => McpServer::Command(argv(
                        serde_json::from_value(words).map_err(|_| "`mcp` is a URL, or a program and its arguments")?,
                    )?),
                };
                return fields.finish().map(|()| Self {
                    description: String::new(),
                    parameters: json!({}),
                    kind: ToolKind::Mcp(server),
                    timeout,
                });
            }
            Some("command") => match argv(fields.need("command")?)? {
                words if template::has_placeholder(&words[0]) => {
                    return Err("the program itself cannot be a parameter".into());
                }
                words => (ToolKind::Command(words.clone()), words),
            },
            Some(_) => {
                let request = Request {
                    url: fields.words("url")?,
                    method: fields.take("method")?,
                    headers: fields.or_default("headers")?,
                    body: fields.take("body")?,
                };
                let texts =
                    [&request.url].into_iter().chain(&request.body).chain(request.headers.values()).cloned().collect();
                (ToolKind::Http(request), texts)
            }
        };
        let (description, mut properties) =
            (fields.words("description")?, fields.or_default::<Map<String, Value>>("parameters")?);
        fields.finish()?;
        properties
            .values_mut()
            .filter(|property| property.is_string())
            .for_each(|kind| *kind = json!({ "type": kind }));
        let mut used = templates.iter().flat_map(|text| template::names(text));
        if let Some(name) =
            used.find(|name| !name.starts_with(template::SECRET_PREFIX) && !properties.contains_key(*name))
        {
            return Err(suggest::unknown("parameter", name, properties.keys().map(String::as_str)).into());
        }
        let required: Vec<&str> = properties
            .iter()
            .filter(|(_, property)| property.get("default").is_none())
            .map(|(name, _)| name.as_str())
            .collect();
        let parameters = object(properties.clone().into(), &required);
        schema::check(&parameters, None)
            .map_err(|error| ParseError::InvalidValue { key: "parameters", cause: error.to_string() })?;
        Ok(Self { description, parameters, kind, timeout })
    }
}

impl ToolConfig {
    pub fn of_program(tool: &Arc<dyn Tool>) -> Self {
        Self {
            description: tool.description().into(),
            parameters: tool.parameters(),
            kind: ToolKind::Program(Arc::clone(tool)),
            timeout: None,
        }
    }

    /// Whether calling it can change anything.
    pub fn has_effect(&self) -> bool {
        !matches!(self.kind, ToolKind::ReadFile | ToolKind::ListFiles | ToolKind::Time)
    }
}

pub(super) fn built_in() -> BTreeMap<String, ToolConfig> {
    let path = || typed("string", "Relative to the granted folder");
    let tools = [
        ("read_file", "Reads a text file.", object(json!({ "path": path() }), &["path"]), ToolKind::ReadFile),
        (
            "write_file",
            "Writes a text file.",
            object(json!({ "path": path(), "text": { "type": "string" } }), &["path", "text"]),
            ToolKind::WriteFile,
        ),
        ("list_files", "Lists a folder.", object(json!({ "path": path() }), &[]), ToolKind::ListFiles),
        ("time", "The bench's date and time.", object(json!({}), &[]), ToolKind::Time),
        (
            "ask",
            "Asks a person at the bench to do or tell something, and waits for the answer.",
            object(json!({ "question": { "type": "string" } }), &["question"]),
            ToolKind::Ask,
        ),
    ];
    tools
        .map(|(name, description, parameters, kind)| {
            (name.into(), ToolConfig { description: description.into(), parameters, kind, timeout: None })
        })
        .into()
}

/// What every provider takes for a tool's name.
pub fn is_tool_name(name: &str) -> bool {
    name.len() <= 64 && name.is_ascii() && template::is_name(name) && name.starts_with(char::is_alphabetic)
}
