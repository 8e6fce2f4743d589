//! Calling the bench's tools: programs, HTTP requests, MCP servers and files.

mod error;
mod folder;
mod mcp;
mod request;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

pub use error::ToolError;
pub use folder::inside_granted;
use serde_json::{Map, Value};

use crate::config::{BenchConfig, Secrets, ToolConfig, ToolKind};
use crate::step::template::{self, SECRET_PREFIX};
use crate::util::suggest::UnknownName;
use crate::util::{process, schema};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// A tool as a model is told of it.
#[derive(Clone)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub parameters: Value,
}

pub struct Toolbox {
    config: Arc<BenchConfig>,
    /// Each is started when it is first needed, and again after an error.
    servers: BTreeMap<String, mcp::Connection>,
    /// Those that the session's client carries out.
    pub of_client: BTreeMap<String, ToolConfig>,
}

fn timeout(tool: &ToolConfig) -> Duration {
    tool.timeout.map_or(DEFAULT_TIMEOUT, |duration| duration.0)
}

/// A template of the bench file, with its secrets and with each argument as `quote` makes it.
fn filled(
    text: &str,
    arguments: &Value,
    secrets: &Secrets,
    quote: impl Fn(&str) -> String,
) -> Result<String, ToolError> {
    template::finish(text, |name| match &arguments[name] {
        _ if name.starts_with(SECRET_PREFIX) => Ok(secrets.fill_for_program(&format!("${{{name}}}"))?.expose().into()),
        Value::String(text) => Ok(quote(text)),
        other => Ok(quote(&other.to_string())),
    })
}

/// A program of the bench file with its arguments. No shell is involved.
pub fn command(words: &[String], arguments: &Value, config: &BenchConfig) -> Result<Command, ToolError> {
    let mut command = Command::new(process::find(words.first().map_or("", String::as_str), &config.folder)?);
    for word in words.iter().skip(1) {
        let argument = filled(word, arguments, &config.secrets, str::to_string)?;
        let is_given = template::names(word).any(|name| !name.starts_with(SECRET_PREFIX));
        if is_given && argument.starts_with('-') && !word.starts_with('-') && argument.parse::<f64>().is_err() {
            return Err(ToolError::LooksLikeOption { argument });
        }
        command.arg(argument);
    }
    // What a tool prints may reach a model.
    let is_secret = |name: &str| {
        name.starts_with("BENCHPILOT_SECRET_")
            || ["BENCHPILOT_TOKEN", "BENCHPILOT_POOL_TOKEN"].contains(&name)
            || name.ends_with("_API_KEY")
    };
    for (name, _) in std::env::vars_os().filter(|(name, _)| is_secret(&name.to_string_lossy())) {
        command.env_remove(name);
    }
    command.current_dir(&config.folder);
    Ok(command)
}

impl Toolbox {
    pub fn new(config: Arc<BenchConfig>) -> Self {
        Self { config, servers: BTreeMap::new(), of_client: BTreeMap::new() }
    }

    /// A tool, and the name that it or its server has in the bench file.
    pub fn find(&self, name: &str) -> Result<(String, ToolConfig), UnknownName> {
        let found = self.of_client.get(name).map_or_else(|| self.config.tool(name), |tool| Ok((name, tool)));
        found.map(|(owner, tool)| (owner.into(), tool.clone()))
    }

    fn server(&mut self, name: &str, tool: &ToolConfig) -> Result<Option<&mcp::Connection>, ToolError> {
        let ToolKind::Mcp(server) = &tool.kind else { return Ok(None) };
        Ok(Some(match self.servers.entry(name.into()) {
            Entry::Occupied(open) => open.into_mut(),
            Entry::Vacant(new) => {
                let opened = mcp::Connection::open(server, &self.config, timeout(tool));
                new.insert(opened.map_err(|why| ToolError::Server { name: name.to_string(), cause: Box::new(why) })?)
            }
        }))
    }

    /// The tools that `is_wanted` takes, by their own name and by their server's.
    pub fn tool_specs(&mut self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<ToolSpec>, ToolError> {
        let (config, of_client, mut tool_specs) = (Arc::clone(&self.config), self.of_client.clone(), Vec::new());
        for (name, tool) in config.tools.iter().chain(&of_client).filter(|(name, _)| is_wanted(name)) {
            let needs_folder = matches!(tool.kind, ToolKind::ReadFile | ToolKind::WriteFile | ToolKind::ListFiles);
            match self.server(name, tool)? {
                Some(server) => tool_specs.extend(
                    server
                        .tool_specs
                        .iter()
                        .map(|tool_spec| ToolSpec { name: format!("{name}_{}", tool_spec.name), ..tool_spec.clone() }),
                ),
                None if needs_folder && config.planning.folder.is_none() => {}
                None => tool_specs.push(ToolSpec {
                    name: name.clone(),
                    description: tool.description.clone(),
                    parameters: tool.parameters.clone(),
                }),
            }
        }
        tool_specs.retain(|tool_spec| is_wanted(&tool_spec.name) && crate::config::is_tool_name(&tool_spec.name));
        Ok(tool_specs)
    }

    /// `given` has no placeholders left but secrets. The bench itself answers `ask`.
    pub fn call(&mut self, name: &str, given: &Map<String, Value>) -> Result<String, ToolError> {
        let config = Arc::clone(&self.config);
        let ((owner, tool), mut given, mut unset) = (&self.find(name)?, Value::from(given.clone()), None);
        template::visit_texts(&mut given, &mut |_, text| match config
            .secrets
            .fill_for_program(text.as_str().unwrap_or_default())
        {
            Ok(whole) => *text = whole.expose().into(),
            Err(why) => unset = Some(why),
        });
        let given = unset.map_or(Ok(given.as_object().cloned().unwrap_or_default()), Err)?;
        if let Some(server) = self.server(owner, tool)? {
            return server.call(&name[owner.len() + 1..], &given).inspect_err(|_| drop(self.servers.remove(owner)))?;
        }
        let arguments = schema::arguments(&tool.parameters, &given)?;
        let text = |key: &str| arguments[key].as_str().unwrap_or_default();
        match &tool.kind {
            ToolKind::Command(words) => {
                process::run(&mut command(words, &arguments, &config)?, timeout(tool)).map_err(ToolError::from)
            }
            ToolKind::Http(request) => request::send(request, &arguments, &config.secrets, timeout(tool)),
            ToolKind::Program(tool) => tool.call(&arguments).map_err(|error| ToolError::Failed(error.to_string())),
            ToolKind::ReadFile => folder::read(&config, text("path")),
            ToolKind::WriteFile => folder::write(&config, text("path"), &config.secrets.redact(text("text"))),
            ToolKind::ListFiles => folder::list(&config, text("path")),
            ToolKind::Time => Ok(chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, false)),
            ToolKind::Ask | ToolKind::Mcp(_) => Ok(text("question").into()),
        }
    }
}
