//! Queueing, cancelling, following and fetching runs.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;

use super::description::WithStatus;
use super::{Answer, Id, JsonBody, Problem, Shared, blocking, history, problem};
use crate::run::EVENTS_FILE;
use crate::service::bundle::{self, Files};
use crate::service::history::StoredRun;
use crate::service::record::{BUNDLE_FOLDER, RunRecord};
use crate::service::scheduler::submit_entry;
use crate::service::state::{Run, RunRequest, ServiceState, is_run_id};
use crate::util::clock::millis;
use crate::util::suggest;
use crate::util::sync::lock;

/// Above the schedule's default, since someone is waiting.
const DEFAULT_PRIORITY: i8 = 10;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Submission {
    /// An entry of the schedule to run now, in place of the rest.
    schedule: Option<String>,
    /// Contents in Base64, by relative path.
    files: Option<Files>,
    /// 10 by default.
    priority: Option<i8>,
    #[serde(flatten)]
    request: RunRequest,
    #[serde(flatten)]
    #[schemars(skip)]
    unknown: serde_json::Map<String, Value>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct RunWithFiles {
    #[serde(flatten)]
    run: Run,
    files: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct FileAddress {
    id: String,
    path: PathBuf,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PageQuery {
    limit: Option<u32>,
    offset: Option<u32>,
}

fn unknown_run() -> Problem {
    Problem(StatusCode::NOT_FOUND, "there is no such run".into())
}

fn folder_of(service: &ServiceState, id: &str) -> Answer<PathBuf> {
    service.describe(id).filter(|_| is_run_id(id)).map(|_| service.runs_folder().join(id)).ok_or_else(unknown_run)
}

pub(super) async fn submit(
    State(service): Shared,
    JsonBody(body): JsonBody<Submission>,
) -> Answer<WithStatus<202, Run>> {
    blocking(service, move |service| {
        let id = enqueue(service, body)?;
        Ok(WithStatus(StatusCode::ACCEPTED, service.describe(&id).ok_or_else(unknown_run)?))
    })
    .await
}

fn enqueue(
    service: &Arc<ServiceState>,
    Submission { schedule, files, priority, request, unknown }: Submission,
) -> Answer<String> {
    let (config, busy) = (service.config(), problem(StatusCode::SERVICE_UNAVAILABLE));
    // A misspelt filter would run what it was meant to leave out.
    if let Some(key) = unknown.keys().find(|key| {
        !["tests", "tags", "exclude_tags", "shard"].contains(&key.as_str())
            && serde_json::to_value(&request).unwrap_or_default().get(key).is_none()
    }) {
        return Err(Problem(StatusCode::BAD_REQUEST, format!("unknown key `{key}`")));
    }
    if let Some(name) = schedule {
        let entry = config.schedule.iter().find(|entry| entry.name == name);
        let names = config.schedule.iter().map(|entry| entry.name.as_str());
        let unknown = || Problem(StatusCode::BAD_REQUEST, suggest::unknown("schedule", &name, names).to_string());
        return submit_entry(service, entry.ok_or_else(unknown)?).map_err(busy);
    }
    service.ensure_capacity(&lock(&service.queue_state)).map_err(&busy)?;
    let id = crate::run::new_id();
    let folder = service.runs_folder().join(&id);
    let root = if files.is_some() { folder.join(BUNDLE_FOLDER) } else { config.folder.clone() };
    let checked = files
        .map_or(Ok(()), |files| bundle::unpack(&files, &root))
        .and_then(|()| bundle::load(&request, Some(&root), &config));
    let record = RunRecord::new(id.clone(), "api".into(), priority.unwrap_or(DEFAULT_PRIORITY));
    let queued = checked
        .map_err(problem(StatusCode::BAD_REQUEST))
        .and_then(|_| service.submit(record, request, Some(root)).map_err(busy));
    queued.map(|()| id).inspect_err(|_| drop(std::fs::remove_dir_all(folder)))
}

pub(super) async fn list(State(service): Shared, Query(window): Query<PageQuery>) -> Answer<Json<Vec<StoredRun>>> {
    let (limit, offset) = (window.limit.unwrap_or(50).min(1000), window.offset.unwrap_or(0));
    blocking(service, move |service| history::ask(service, |history| history.runs(limit, offset)).map(Json)).await
}

pub(super) async fn fetch(State(service): Shared, Path(Id { id }): Path<Id>) -> Answer<Json<RunWithFiles>> {
    blocking(service, move |service| {
        let (folder, run) = (folder_of(service, &id)?, service.describe(&id).ok_or_else(unknown_run)?);
        let names = |part: &'static str| {
            let files = std::fs::read_dir(folder.join(part))
                .into_iter()
                .flatten()
                .flatten()
                .filter(|entry| entry.path().is_file());
            files.map(move |entry| format!("{part}{}", entry.file_name().to_string_lossy()))
        };
        let mut files: Vec<String> = names("").chain(names("frames/")).filter(|name| !name.starts_with('.')).collect();
        files.sort();
        Ok(Json(RunWithFiles { run, files }))
    })
    .await
}

pub(super) async fn cancel(State(service): Shared, Path(Id { id }): Path<Id>) -> Answer<Json<Run>> {
    blocking(service, move |service| {
        match (service.cancel(&id, "it was cancelled before it began"), service.describe(&id)) {
            (true, Some(run)) => Ok(Json(run)),
            (false, Some(_)) => Err(Problem(StatusCode::CONFLICT, "that run has ended".into())),
            (_, None) => Err(unknown_run()),
        }
    })
    .await
}

/// Whole lines from `offset` on, each with the offset after it.
fn lines_from(path: &FilePath, mut offset: u64) -> VecDeque<(u64, String)> {
    let (mut lines, Ok(mut file)) = (VecDeque::new(), std::fs::File::open(path).map(BufReader::new)) else {
        return VecDeque::new();
    };
    let mut line = String::new();
    if file.seek(SeekFrom::Start(offset)).is_ok() {
        while lines.len() < 1000 && file.read_line(&mut line).is_ok() && line.ends_with('\n') {
            offset += line.len() as u64;
            lines.push_back((offset, std::mem::take(&mut line).trim_end().into()));
        }
    }
    lines
}

/// The event log as it grows, and last an `end` with the run. `Last-Event-ID` takes it up again.
pub(super) async fn events(State(service): Shared, Path(Id { id }): Path<Id>, headers: HeaderMap) -> Answer<Response> {
    let path = folder_of(&service, &id)?.join(EVENTS_FILE);
    let offset = headers.get("last-event-id").and_then(|value| value.to_str().ok()?.parse().ok()).unwrap_or(0);
    let next = move |state: Option<(u64, VecDeque<(u64, String)>)>| {
        let (service, id, path) = (service.clone(), id.clone(), path.clone());
        async move {
            let (offset, mut lines) = state?;
            while lines.is_empty() {
                let is_over = service.pending(&id).is_none();
                lines = lines_from(&path, offset);
                if lines.is_empty() && is_over {
                    return Some((
                        Ok::<_, Infallible>(
                            Event::default().event("end").data(json!(service.describe(&id)).to_string()),
                        ),
                        None,
                    ));
                }
                tokio::time::sleep(millis(if lines.is_empty() { 100 } else { 0 })).await;
            }
            let (offset, line) = lines.pop_front()?;
            Some((Ok(Event::default().id(offset.to_string()).data(line)), Some((offset, lines))))
        }
    };
    Ok(Sse::new(stream::unfold(Some((offset, VecDeque::new())), next)).keep_alive(KeepAlive::default()).into_response())
}

pub(super) async fn file(
    State(service): Shared,
    Path(FileAddress { id, path: name }): Path<FileAddress>,
) -> Answer<Response> {
    let missing = || Problem(StatusCode::NOT_FOUND, "the run has no such file".into());
    let folder = folder_of(&service, &id)?.canonicalize().map_err(|_| missing())?;
    let path =
        Some(&name).filter(|name| bundle::is_inside(name)).and_then(|name| folder.join(name).canonicalize().ok());
    let file =
        tokio::fs::File::open(path.filter(|path| path.starts_with(&folder) && path.is_file()).ok_or_else(missing)?)
            .await
            .map_err(|_| missing())?;
    let kind = match name.extension().and_then(|extension| extension.to_str()) {
        Some("html") if name == FilePath::new(crate::report::HTML_FILE) => "text/html; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("jpg") => "image/jpeg",
        _ => "text/plain; charset=utf-8",
    };
    let chunks = stream::try_unfold(file, async |mut file| {
        let mut chunk = Vec::with_capacity(1 << 16);
        file.read_buf(&mut chunk).await.map(|count| (count > 0).then_some((chunk, file)))
    });
    // A report needs no script, so nothing in a run's folder can act in the page's name.
    let policy = "default-src 'none'; img-src 'self' data:; style-src 'unsafe-inline'";
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, policy)], Body::from_stream(chunks))
        .into_response())
}
