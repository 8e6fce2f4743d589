//! Leasing the bench, and single steps under a lease.

use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::json;

use super::{Answer, Problem, Shared, parse, problem};
use crate::service::single_step::{StepRequest, Task};
use crate::service::state::{Lease, ServiceState};
use crate::step::{PlanDuration, Region};
use crate::util::clock::{StopFlag, Timestamp, millis};
use crate::util::sync::lock;

const DEFAULT_TTL: Duration = Duration::from_secs(120);
const MAX_TTL: Duration = Duration::from_secs(3600);
const MAX_ERRANDS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OpenSessionBody {
    holder: Option<String>,
    ttl: Option<PlanDuration>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Place {
    display: Option<String>,
    region: Option<Region>,
}

fn no_session() -> Problem {
    Problem(StatusCode::NOT_FOUND, "that session has ended or expired".into())
}

fn busy(why: impl ToString) -> Problem {
    Problem(StatusCode::CONFLICT, why.to_string())
}

pub(super) async fn open(State(service): Shared, body: Bytes) -> Answer {
    let request: OpenSessionBody = parse(&body)?;
    let ttl = request.ttl.map_or(DEFAULT_TTL, |ttl| ttl.0);
    if !(millis(1000)..=MAX_TTL).contains(&ttl) {
        return Err(Problem(StatusCode::BAD_REQUEST, "`ttl` is from 1s to 1h".into()));
    }
    let mut random = [0; 16];
    getrandom::fill(&mut random).map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))?;
    let mut queue_state = lock(&service.queue_state);
    match (queue_state.running.iter().chain(&queue_state.queue).next(), &queue_state.lease) {
        (_, Some(lease)) => return Err(busy(format!("the bench is leased by {}", lease.holder))),
        (Some(job), _) => return Err(busy(format!("the bench is busy with the run {}", job.record.id))),
        _ if queue_state.is_closing => return Err(busy("the service is stopping")),
        _ => {}
    }
    let (id, holder) = (hex::encode(random), request.holder.unwrap_or("a client".into()).chars().take(80).collect());
    queue_state.lease =
        Some(Lease { id: id.clone(), holder, ttl, expires: Timestamp::now() + ttl, stop: StopFlag::default() });
    service.woken.notify_all();
    Ok(Json(json!({ "id": id, "ttl": PlanDuration(ttl) })))
}

fn extend(service: &ServiceState, id: &str) -> Answer<Duration> {
    let mut queue_state = lock(&service.queue_state);
    let lease = queue_state
        .lease
        .as_mut()
        .filter(|lease| lease.id == id && lease.expires >= Timestamp::now())
        .ok_or_else(no_session)?;
    lease.expires = Timestamp::now() + lease.ttl;
    Ok(lease.ttl)
}

pub(super) async fn renew(State(service): Shared, Path(id): Path<String>) -> Answer {
    extend(&service, &id).map(|ttl| Json(json!({ "id": id, "ttl": PlanDuration(ttl) })))
}

pub(super) async fn close(State(service): Shared, Path(id): Path<String>) -> Answer {
    service.end_lease(|lease| lease.id == id).then(|| Json(json!({ "id": id }))).ok_or_else(no_session)
}

pub(super) async fn step(State(service): Shared, Path(id): Path<String>, body: Bytes) -> Answer {
    let task = Task::of_step(parse(&body)?).map_err(problem(StatusCode::BAD_REQUEST))?;
    extend(&service, &id)?;
    let answer = delegate(&service, Some(id.clone()), task).await;
    let _ = extend(&service, &id);
    answer
}

/// It touches nothing, so it needs no lease. A run has the OCR engine to itself.
pub(super) async fn look(State(service): Shared, body: Bytes) -> Answer {
    let Place { display, region } = parse(&body)?;
    delegate(&service, None, Task::Look { display, region }).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
    answer: String,
}

pub(super) async fn answer(State(service): Shared, Path(id): Path<u32>, body: Bytes) -> Answer {
    let is_taken = service.monitor.answer(id, parse::<Reply>(&body)?.answer);
    is_taken
        .then(|| Json(json!({ "id": id })))
        .ok_or_else(|| Problem(StatusCode::NOT_FOUND, "that question is no longer asked".into()))
}

async fn delegate(service: &ServiceState, session: Option<String>, task: Task) -> Answer {
    let (answer, mut answered) = tokio::sync::oneshot::channel();
    {
        let mut queue_state = lock(&service.queue_state);
        if queue_state.running.is_some() || queue_state.step_requests.len() == MAX_ERRANDS {
            return Err(busy("the bench is busy"));
        }
        queue_state.step_requests.push_back(StepRequest { session, task, answer });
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
