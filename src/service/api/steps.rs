//! Single steps under a lease, and the files and tools that they need.

use std::path::PathBuf;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::sessions::{folder_of, in_session};
use super::{Answer, Id, JsonBody, Problem, Shared, blocking, problem};
use crate::engine::Call;
use crate::plan::{self, Origin, Step, StepKind};
use crate::service::bundle;
use crate::service::lease::{Reply, Task, ToolDescription, resolve_files};
use crate::service::state::ServiceState;
use crate::step::{Action, ActionKind};
use crate::util::files::{self, MIB};

pub(super) const MAX_FILE_BYTES: u64 = 128 * MIB;
const MAX_SESSION_BYTES: u64 = 512 * MIB;

/// A step as a plan has it, such as `{"tap": "Home"}`.
#[derive(Deserialize, JsonSchema)]
pub(super) struct StepBody {
    /// The file and the line of the call, for the report.
    origin: Option<(String, usize)>,
    #[serde(flatten)]
    step: Map<String, Value>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct FileAddress {
    id: String,
    path: PathBuf,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EndOfNever {
    /// Whether the steps inside have passed.
    passed: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum ToolResult {
    Output(String),
    Error(String),
}

fn bad(why: impl ToString) -> Problem {
    Problem(StatusCode::BAD_REQUEST, why.to_string())
}

impl StepBody {
    fn parse(self, service: &ServiceState, session: &str) -> Answer<Step> {
        let (mut step, (file, line)) = (self.step.into(), self.origin.unwrap_or_default());
        resolve_files(&mut step, "", folder_of(service, session)?.path()).map_err(bad)?;
        plan::single_step(step, &Origin { file: std::path::Path::new(&file).into(), line }).map_err(bad)
    }
}

pub(super) async fn step(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(body): JsonBody<StepBody>,
) -> Answer<Json<Reply>> {
    in_session(&service, &id, Task::Step(body.parse(&service, &id)?.into())).await
}

pub(super) async fn record(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(body): JsonBody<StepBody>,
) -> Answer<Json<Reply>> {
    in_session(&service, &id, Task::Record(body.parse(&service, &id)?.into())).await
}

/// It takes what a `tap` takes, under the key `locate`.
pub(super) async fn locate(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(mut body): JsonBody<StepBody>,
) -> Answer<Json<Reply>> {
    let target = body.step.remove("locate").ok_or_else(|| bad(r#"write it as {"locate": "Home"}"#))?;
    body.step.insert("tap".into(), target);
    let Step { kind, origin, display, .. } = body.parse(&service, &id)?;
    match kind {
        StepKind::Do(Action { kind: ActionKind::Tap { tap, .. }, timeout }) if tap.description().is_none() => {
            in_session(&service, &id, Task::Locate(tap.into(), timeout, Call { origin, display })).await
        }
        _ => Err(bad("`locate` cannot `describe`; tap what is described, or ask about it with `get`")),
    }
}

pub(super) async fn open_never(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(mut body): JsonBody<StepBody>,
) -> Answer<Json<Reply>> {
    body.step.insert("during".into(), json!([]));
    let Step { kind: StepKind::Never { never, .. }, origin, display, .. } = body.parse(&service, &id)? else {
        return Err(bad(r#"write it as {"never": {"text": "Sensor fault"}}"#));
    };
    in_session(&service, &id, Task::OpenNever(never, Call { origin, display })).await
}

pub(super) async fn close_never(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(body): JsonBody<EndOfNever>,
) -> Answer<Json<Reply>> {
    in_session(&service, &id, Task::CloseNever { has_passed: body.passed }).await
}

pub(super) async fn set_tools(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(tools): JsonBody<Vec<ToolDescription>>,
) -> Answer<Json<Reply>> {
    in_session(&service, &id, Task::SetTools(tools)).await
}

pub(super) async fn tool_result(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(result): JsonBody<ToolResult>,
) -> Answer<Json<Reply>> {
    let result = match result {
        ToolResult::Output(output) => Ok(output),
        ToolResult::Error(error) => Err(error),
    };
    in_session(&service, &id, Task::ToolResult(result)).await
}

pub(super) async fn store_file(
    State(service): Shared,
    Path(FileAddress { id, path }): Path<FileAddress>,
    content: Bytes,
) -> Answer<Json<Id>> {
    blocking(service, move |service| {
        let folder = folder_of(service, &id)?;
        let sizes = crate::service::archive::file_sizes(folder.path());
        if !bundle::is_inside(&path) {
            return Err(bad(bundle::BundleError::FileOutside { path }));
        } else if sizes.iter().sum::<u64>() + content.len() as u64 > MAX_SESSION_BYTES {
            return Err(bad(format!("a session's files are larger than the limit of {} MiB", MAX_SESSION_BYTES / MIB)));
        } else if sizes.len() >= bundle::MAX_FILES {
            return Err(bad(bundle::BundleError::TooManyFiles { limit: bundle::MAX_FILES }));
        }
        files::write(&folder.path().join(path), &content).map_err(problem(StatusCode::INSUFFICIENT_STORAGE))?;
        Ok(Json(Id { id }))
    })
    .await
}
