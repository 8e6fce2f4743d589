//! The tools of an MCP server.

use std::error::Error;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use rmcp::model::{CallToolRequestParams, ProtocolVersion};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, RunningService};
use rmcp::transport::streamable_http_client::{StreamableHttpClientTransport, StreamableHttpClientTransportConfig};
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::{Map, Value};
use tokio::net::unix::pipe;
use tokio::runtime::Runtime;

use super::{ToolError, ToolSpec};
use crate::config::{BenchConfig, McpServer};
use crate::device::root_cause;
use crate::step::PlanDuration;
use crate::util::{schema, suggest};

pub struct Connection {
    pub tool_specs: Vec<ToolSpec>,
    timeout: Duration,
    client: RunningService<rmcp::RoleClient, ()>,
    _server: Option<Process>,
    runtime: Runtime,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

fn within<T>(
    runtime: &Runtime,
    limit: Duration,
    work: impl Future<Output = Result<T, Box<dyn Error>>>,
) -> Result<T, ToolError> {
    let outcome = runtime.block_on(async { tokio::time::timeout(limit, work).await });
    outcome
        .map_err(|_| ToolError::Timeout { limit: PlanDuration(limit) })?
        .map_err(|error| ToolError::Request(root_cause(&*error)))
}

impl Connection {
    pub fn open(server: &McpServer, config: &BenchConfig, timeout: Duration) -> Result<Self, ToolError> {
        let (runtime, mut _server) =
            (crate::util::http::runtime().map_err(|error| ToolError::Request(error.to_string()))?, None);
        let mode =
            ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::V_2026_07_28], legacy_version: None };
        let (tools, client) = within(&runtime, timeout, async {
            let client = match server {
                McpServer::Command(words) => {
                    let mut command = super::command(words, &Value::Null, config)?;
                    let child = &mut _server
                        .insert(Process(command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
                        .0;
                    let (output, input) = child.stdout.take().zip(child.stdin.take()).ok_or("it has no pipes")?;
                    ().serve_with_lifecycle(
                        (pipe::Receiver::from_owned_fd(output.into())?, pipe::Sender::from_owned_fd(input.into())?),
                        mode,
                    )
                    .await?
                }
                McpServer::Url(url, headers) => {
                    let mut settings =
                        StreamableHttpClientTransportConfig::with_uri(config.secrets.fill_for_program(url)?.expose());
                    for (name, value) in headers {
                        settings
                            .custom_headers
                            .insert(name.parse()?, config.secrets.fill_for_program(value)?.expose().parse()?);
                    }
                    ().serve_with_lifecycle(
                        StreamableHttpClientTransport::with_client(
                            crate::util::http::equipment_client().build()?,
                            settings,
                        ),
                        mode,
                    )
                    .await?
                }
            };
            Ok((client.list_all_tools().await?, client))
        })?;
        let tool_spec = |tool: rmcp::model::Tool| ToolSpec {
            name: tool.name.into(),
            description: tool.description.unwrap_or_default().into(),
            parameters: Value::Object((*tool.input_schema).clone()),
        };
        Ok(Self { tool_specs: tools.into_iter().map(tool_spec).collect(), timeout, client, _server, runtime })
    }

    /// The outer error is the connection's, and the inner one the tool's.
    pub fn call(&self, name: &str, given: &Map<String, Value>) -> Result<Result<String, ToolError>, ToolError> {
        let tool_spec = self.tool_specs.iter().find(|tool_spec| tool_spec.name == name).ok_or_else(|| {
            suggest::unknown("tool", name, self.tool_specs.iter().map(|tool_spec| tool_spec.name.as_str()))
        });
        let mut request = CallToolRequestParams::new(name.to_string());
        request.arguments = match tool_spec
            .map_err(ToolError::from)
            .and_then(|tool_spec| Ok(schema::arguments(&tool_spec.parameters, given)?))
        {
            Ok(arguments) => arguments.as_object().cloned(),
            Err(why) => return Ok(Err(why)),
        };
        let result = within(&self.runtime, self.timeout, async { Ok(self.client.call_tool(request).await?) })?;
        let texts: Vec<&str> = result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str())).collect();
        let text = result
            .structured_content
            .as_ref()
            .filter(|_| texts.is_empty())
            .map_or_else(|| texts.join("\n"), Value::to_string);
        Ok(if result.is_error == Some(true) { Err(ToolError::Failed(text)) } else { Ok(text) })
    }
}
