//! A lease's requests, one after the other, and the tools that its client carries out.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::oneshot::Sender;

use super::task::{Outcome, Reply, Task, ToolDescription};
use crate::config::{BenchConfig, MODEL_TOOLS, ToolConfig, is_tool_name};
use crate::run::Log;
use crate::service::relay::{Notes, Relay};
use crate::service::state::ServiceState;
use crate::step::{ReasonCode, StepError, Tool};
use crate::util::clock::{Timestamp, millis};
use crate::util::schema;
use crate::util::sync::lock;

const MAX_TOOL_TIME: Duration = Duration::from_secs(600);

pub struct Inbox {
    pub service: Arc<ServiceState>,
    pub relay: Arc<Relay>,
    pub config: Arc<BenchConfig>,
    pub lease: String,
    /// For the request that is being served.
    pub reply: Mutex<Option<Sender<Reply>>>,
}

impl Inbox {
    pub fn is_open(&self) -> bool {
        lock(&self.service.queue_state).lease.as_ref().is_some_and(|current| current.id == self.lease)
    }

    /// Waits a little for a task, which must then be answered.
    pub fn next(&self) -> Option<Task> {
        self.service.runner.beat();
        if self.service.end_lease(|lease| lease.has_expired()) {
            return None;
        }
        let mut queue_state = lock(&self.service.queue_state);
        // What is waiting may be the next holder's.
        queue_state.lease.as_ref().filter(|current| current.id == self.lease)?;
        let Some(request) = queue_state.step_requests.pop_front() else {
            self.service.wait(queue_state, millis(200));
            return None;
        };
        let request = Some(request).filter(|request| request.session.as_ref().is_none_or(|id| *id == self.lease))?;
        *lock(&self.reply) = Some(request.reply);
        Some(request.task)
    }

    /// With what the bench has observed since the notes began.
    pub fn answer(&self, outcome: impl Into<Outcome>, log: Option<&Log>) {
        let picture = log.and_then(Log::take_telling_picture);
        self.send(outcome.into().into_reply(self.relay.take_notes(), picture, &self.config.secrets));
    }

    fn send(&self, reply: Reply) {
        // The client may have gone.
        if let Some(sender) = lock(&self.reply).take() {
            let _ = sender.send(reply);
        }
    }

    pub fn tools(self: &Arc<Self>, described: Vec<ToolDescription>) -> Result<BTreeMap<String, ToolConfig>, StepError> {
        let tool = |description: ToolDescription| {
            let (name, invalid) = (description.name.clone(), |why: String| ReasonCode::InvalidStep.because(why));
            if !is_tool_name(&name) {
                return Err(invalid(format!("the tool `{name}` needs a name of up to 64 letters, digits, _ and -")));
            } else if MODEL_TOOLS.contains(&name.as_str()) || name == "finish" || self.config.tool(&name).is_ok() {
                return Err(invalid(format!("there is a tool `{name}` already; choose another name")));
            }
            schema::check(&description.parameters, None).map_err(|why| invalid(format!("the tool `{name}`: {why}")))?;
            let tool: Arc<dyn Tool> = Arc::new(ClientTool { inbox: Arc::clone(self), description });
            Ok((name, ToolConfig::of_program(&tool)))
        };
        described.into_iter().map(tool).collect()
    }
}

struct ClientTool {
    inbox: Arc<Inbox>,
    description: ToolDescription,
}

impl Tool for ClientTool {
    fn name(&self) -> &str {
        &self.description.name
    }

    fn description(&self) -> &str {
        &self.description.description
    }

    fn parameters(&self) -> Value {
        self.description.parameters.clone()
    }

    fn call(&self, arguments: &Value) -> Result<String, Box<dyn Error + Send + Sync>> {
        let (inbox, deadline) = (&self.inbox, Timestamp::now() + MAX_TOOL_TIME);
        inbox.send(Reply::Call { tool: self.name().into(), arguments: arguments.clone() });
        while inbox.is_open() && Timestamp::now() < deadline {
            match inbox.next() {
                Some(Task::ToolResult(result)) => return Ok(result?),
                Some(_) => {
                    let busy =
                        ReasonCode::Refused.because("a step is waiting for a tool's result, and a tool takes no steps");
                    inbox.send(Outcome::from(Err::<(), _>(busy)).into_reply(
                        Notes::default(),
                        None,
                        &inbox.config.secrets,
                    ));
                }
                None => {}
            }
        }
        Err("the script gave no result within ten minutes, or has gone".into())
    }
}
