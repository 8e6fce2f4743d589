//! Leasing the bench.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Answer, Id, JsonBody, Problem, Shared, problem};
use crate::config::{CacheMode, RunOptions};
use crate::service::ScriptRun;
use crate::service::lease::{Place, Reply, Request, Task};
use crate::service::state::{Lease, ServiceState};
use crate::step::PlanDuration;
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::files;
use crate::util::sync::lock;

const DEFAULT_TTL: Duration = Duration::from_secs(120);
const MAX_TTL: Duration = Duration::from_secs(3600);
const MAX_STEP_REQUESTS: usize = 64;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OpenSessionBody {
    holder: Option<String>,
    /// From 1s to 1h; 2m by default.
    ttl: Option<PlanDuration>,
    /// A name, which makes the session a run with tests, reports and a place in the history.
    script: Option<String>,
    #[serde(default)]
    cache: CacheMode,
    #[serde(default)]
    strict: bool,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct OpenedSession {
    id: String,
    ttl: PlanDuration,
    /// Of a script, the run's id and its folder on the bench.
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    folder: Option<String>,
}

fn no_session() -> Problem {
    Problem(StatusCode::NOT_FOUND, "that session has ended or expired".into())
}

fn busy(why: impl ToString) -> Problem {
    Problem(StatusCode::CONFLICT, why.to_string())
}

pub(super) async fn open(
    State(service): Shared,
    JsonBody(request): JsonBody<OpenSessionBody>,
) -> Answer<Json<OpenedSession>> {
    let ttl = request.ttl.map_or(DEFAULT_TTL, |ttl| ttl.0);
    if !(millis(1000)..=MAX_TTL).contains(&ttl) {
        return Err(Problem(StatusCode::BAD_REQUEST, "`ttl` is from 1s to 1h".into()));
    }
    let mut random = [0; 16];
    getrandom::fill(&mut random).map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))?;
    let folder = Arc::new(tempfile::tempdir().map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))?);
    let record = request.script.map(|name| ScriptRun::record(name.chars().take(200).collect()));
    let run = record.as_ref().map(|record| record.id.clone());
    let mut queue_state = lock(&service.queue_state);
    match (queue_state.running.iter().chain(&queue_state.queue).next(), &queue_state.lease) {
        (_, Some(lease)) => return Err(busy(format!("the bench is leased by {}", lease.holder))),
        (Some(job), _) => return Err(busy(format!("the bench is busy with the run {}", job.record.id))),
        _ if queue_state.is_closing => return Err(busy("the service is stopping")),
        _ => {}
    }
    let (id, holder) = (hex::encode(random), request.holder.unwrap_or("a client".into()).chars().take(80).collect());
    queue_state.lease = Some(Lease {
        id: id.clone(),
        holder,
        ttl,
        expires: Timestamp::now() + ttl,
        open_requests: 0,
        run: record,
        options: RunOptions { strict: request.strict, ..request.cache.into() },
        folder,
        stop: StopFlag::default(),
    });
    service.woken.notify_all();
    let folder = run.as_ref().map(|run| files::resolved(&service.runs_folder()).join(run).display().to_string());
    Ok(Json(OpenedSession { id, ttl: PlanDuration(ttl), run, folder }))
}

/// Starts the lease's time anew, and adds to its count of open requests.
fn extend(service: &ServiceState, id: &str, more_requests: i32) -> Answer<Duration> {
    let mut queue_state = lock(&service.queue_state);
    let lease =
        queue_state.lease.as_mut().filter(|lease| lease.id == id && !lease.has_expired()).ok_or_else(no_session)?;
    lease.expires = Timestamp::now() + lease.ttl;
    lease.open_requests = lease.open_requests.saturating_add_signed(more_requests);
    Ok(lease.ttl)
}

/// Keeps a lease from expiring until its step is answered, or its client has gone.
struct OpenRequest<'a>(&'a ServiceState, &'a str);

impl Drop for OpenRequest<'_> {
    fn drop(&mut self) {
        let _ = extend(self.0, self.1, -1);
    }
}

pub(super) async fn renew(State(service): Shared, Path(Id { id }): Path<Id>) -> Answer<Json<OpenedSession>> {
    extend(&service, &id, 0).map(|ttl| Json(OpenedSession { id, ttl: PlanDuration(ttl), run: None, folder: None }))
}

pub(super) async fn close(State(service): Shared, Path(Id { id }): Path<Id>) -> Answer<Json<Id>> {
    service.end_lease(|lease| lease.id == id).then_some(Json(Id { id })).ok_or_else(no_session)
}

/// For a lease whose holder has gone.
pub(super) async fn close_any(State(service): Shared) -> Answer<Json<Id>> {
    let id = lock(&service.queue_state).lease.as_ref().map(|lease| lease.id.clone()).ok_or_else(no_session)?;
    close(State(service), Path(Id { id })).await
}

/// Holds the files that the session's client has sent.
pub(super) fn folder_of(service: &ServiceState, id: &str) -> Answer<Arc<tempfile::TempDir>> {
    let queue_state = lock(&service.queue_state);
    queue_state
        .lease
        .as_ref()
        .filter(|lease| lease.id == id)
        .map(|lease| Arc::clone(&lease.folder))
        .ok_or_else(no_session)
}

pub(super) async fn in_session(service: &ServiceState, id: &str, task: Task) -> Answer<Json<Reply>> {
    let _open = extend(service, id, 1).map(|_| OpenRequest(service, id))?;
    delegate(service, Some(id.into()), task).await
}

/// It touches nothing, so it needs no lease. A run has the OCR engine to itself.
pub(super) async fn look(State(service): Shared, JsonBody(place): JsonBody<Place>) -> Answer<Json<Reply>> {
    delegate(&service, None, Task::Look(place)).await
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PersonsAnswer {
    answer: String,
}

pub(super) async fn answer(
    State(service): Shared,
    Path(Id { id }): Path<Id<u32>>,
    JsonBody(reply): JsonBody<PersonsAnswer>,
) -> Answer<Json<Id<u32>>> {
    let is_taken = service.monitor.answer(id, reply.answer);
    is_taken
        .then_some(Json(Id { id }))
        .ok_or_else(|| Problem(StatusCode::NOT_FOUND, "that question is no longer asked".into()))
}

async fn delegate(service: &ServiceState, session: Option<String>, task: Task) -> Answer<Json<Reply>> {
    let (reply, mut answered) = tokio::sync::oneshot::channel();
    {
        let mut queue_state = lock(&service.queue_state);
        // A session's step waits for the end of a pool's test.
        let is_running = queue_state.running.is_some() || session.is_none() && queue_state.pool.activity.is_some();
        if is_running || queue_state.step_requests.len() == MAX_STEP_REQUESTS {
            return Err(busy("the bench is busy"));
        }
        queue_state.step_requests.push_back(Request { session, task, reply });
        service.woken.notify_all();
    }
    loop {
        match tokio::time::timeout(millis(250), &mut answered).await {
            Ok(answer) => return answer.map(Json).map_err(|_| no_session()),
            Err(_) if service.is_alive() => {}
            Err(_) => return Err(Problem(StatusCode::SERVICE_UNAVAILABLE, "the runner is hung".into())),
        }
    }
}
