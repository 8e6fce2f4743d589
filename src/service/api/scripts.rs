//! The tests and the run of a script, and the plan that a recording becomes.

use std::path::PathBuf;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sessions::{folder_of, in_session};
use super::{Answer, Id, JsonBody, Problem, Shared, blocking, problem};
use crate::plan::{Origin, Test};
use crate::service::lease::{Reply, Task};
use crate::service::recording::{Format, Recording};
use crate::service::state::ServiceState;
use crate::service::{RunRequest, bundle};
use crate::step::StepError;
use crate::util::files;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TestHead {
    id: String,
    name: Option<String>,
    /// The script or the plan that it is in.
    #[serde(default)]
    file: String,
    #[serde(default)]
    line: usize,
    #[serde(default)]
    requirements: Vec<String>,
    #[serde(default)]
    tags: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EndOfTest {
    /// What the script itself has found, such as `check_failed` for an assertion of its own.
    reason: Option<StepError>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EndOfRun {
    /// The script was stopped, and may have had more tests.
    #[serde(default)]
    cut_short: bool,
}

/// Among the session's files.
#[derive(Deserialize, JsonSchema)]
pub(super) struct PlanAddress {
    folder: PathBuf,
    /// From that folder.
    plan: PathBuf,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct TestOfPlan {
    #[serde(flatten)]
    address: PlanAddress,
    test: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct RecordingBody {
    #[serde(flatten)]
    recording: Recording,
    /// Under `benchpilot record`, the file's name decides.
    format: Format,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct WrittenPlan {
    text: String,
    /// Under `benchpilot record`, the file that it was saved as.
    saved_as: Option<PathBuf>,
}

pub(super) async fn begin_test(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(head): JsonBody<TestHead>,
) -> Answer<Json<Reply>> {
    let origin = Origin { file: std::path::Path::new(&head.file).into(), line: head.line };
    let test = Test::new(&head.id, head.name.as_ref().unwrap_or(&head.id), origin);
    in_session(&service, &id, Task::BeginTest(Test { requirements: head.requirements, tags: head.tags, ..test }.into()))
        .await
}

pub(super) async fn end_test(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(end): JsonBody<EndOfTest>,
) -> Answer<Json<Reply>> {
    in_session(&service, &id, Task::EndTest(end.reason)).await
}

pub(super) async fn end_run(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(end): JsonBody<EndOfRun>,
) -> Answer<Json<Reply>> {
    in_session(&service, &id, Task::EndRun(end.cut_short)).await
}

fn load(service: &ServiceState, session: &str, PlanAddress { folder, plan }: PlanAddress) -> Answer<Vec<Test>> {
    let bad = problem(StatusCode::BAD_REQUEST);
    if !bundle::is_inside(&folder) {
        return Err(bad(bundle::BundleError::PlanOutside));
    }
    let (root, request) =
        (folder_of(service, session)?, RunRequest { plans: vec![plan.clone()], ..RunRequest::default() });
    let mut tests = bundle::load(&request, Some(&root.path().join(folder)), &service.config()).map_err(bad)?;
    // The history knows it by the name that its client has for it.
    tests.iter_mut().for_each(|test| test.origin.file = plan.as_path().into());
    Ok(tests)
}

pub(super) async fn list_plan(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(address): JsonBody<PlanAddress>,
) -> Answer<Json<Vec<TestHead>>> {
    let head = |Test { id, name, requirements, tags, origin, .. }| TestHead {
        id,
        name: Some(name),
        file: origin.file.display().to_string(),
        line: origin.line,
        requirements,
        tags,
    };
    blocking(service, move |service| Ok(Json(load(service, &id, address)?.into_iter().map(head).collect()))).await
}

pub(super) async fn test_of_plan(
    State(service): Shared,
    Path(Id { id }): Path<Id>,
    JsonBody(wanted): JsonBody<TestOfPlan>,
) -> Answer<Json<Reply>> {
    let session = id.clone();
    let tests = blocking(service.clone(), move |service| load(service, &session, wanted.address)).await?;
    let test = tests.into_iter().find(|test| test.id == wanted.test);
    let test =
        test.ok_or_else(|| Problem(StatusCode::BAD_REQUEST, format!("the plan has no test `{}`", wanted.test)))?;
    in_session(&service, &id, Task::TestOfPlan(test.into())).await
}

pub(super) async fn write_recording(
    State(service): Shared,
    JsonBody(body): JsonBody<RecordingBody>,
) -> Answer<Json<WrittenPlan>> {
    blocking(service, move |service| {
        let saved_as = service.recording_file.clone();
        let format = saved_as.as_deref().and_then(Format::of_file).unwrap_or(body.format);
        let text = body.recording.write(format, &service.config()).map_err(problem(StatusCode::BAD_REQUEST))?;
        if let Some(file) = &saved_as {
            files::write(file, text.as_bytes()).map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))?;
            service.has_recorded.raise();
        }
        Ok(Json(WrittenPlan { text, saved_as }))
    })
    .await
}
