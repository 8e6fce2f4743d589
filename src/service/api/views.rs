//! What can be asked without a lease and without disturbing a run.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use vision::picture;

use super::description::WithStatus;
use super::{Answer, Problem, Shared, blocking, problem};
use crate::config::BenchConfig;
use crate::device::signal::{Direction, Latest};
use crate::engine::{DeviceState, Question};
use crate::service::plan_list::{self, ListedPlan};
use crate::service::record::RunRecord;
use crate::service::scheduler::Upcoming;
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_SIGNALS: usize = 5000;

#[derive(Deserialize, JsonSchema)]
pub(super) struct ScreenshotQuery {
    display: Option<String>,
    /// `png` or `jpeg`.
    format: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Health {
    /// `ok`, `degraded` or `hung`.
    status: &'static str,
    problems: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Status {
    bench: String,
    version: &'static str,
    headline: String,
    displays: Vec<DisplayStatus>,
    devices: Vec<DeviceState>,
    /// What someone should see to, from the devices to the disk.
    problems: Vec<String>,
    running: Option<Running>,
    queue: Vec<RunRecord>,
    lease: Option<LeaseStatus>,
    /// What the `ask` tool is waiting to be told.
    question: Option<Question>,
    schedule: Vec<Upcoming>,
    /// Since the service started.
    runs_ended: u64,
    /// The kinds of device that the bench file has, and the names of its displays and buses.
    has: Vec<String>,
    /// Under `benchpilot record`, the file that a recording is saved as.
    records_to: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct DisplayStatus {
    name: String,
    has_input: bool,
}

#[derive(Serialize, JsonSchema)]
struct Running {
    run: RunRecord,
    test: String,
    step: String,
}

#[derive(Serialize, JsonSchema)]
struct LeaseStatus {
    holder: String,
    /// The first eight characters of its id, by which its holder knows it.
    tag: String,
    expires_in_ms: u64,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SignalValue {
    bus: String,
    message: String,
    name: String,
    value: f64,
    /// With its unit, or by its name.
    text: String,
    /// Whether the bench has sent it.
    ours: bool,
    age_ms: u64,
}

/// A missing device makes it `degraded` but no failure, since a restart would not bring the device back.
pub(super) async fn health(State(service): Shared) -> WithStatus<200, Health> {
    let problems = service.problems();
    let (code, status) = match (service.is_alive(), problems.is_empty()) {
        (false, _) => (StatusCode::SERVICE_UNAVAILABLE, "hung"),
        (true, false) => (StatusCode::OK, "degraded"),
        (true, true) => (StatusCode::OK, "ok"),
    };
    WithStatus(code, Health { status, problems })
}

fn equipment(config: &BenchConfig) -> Vec<String> {
    let kinds = [
        ("display", true),
        ("input", config.screens.iter().any(|screen| screen.input.is_some())),
        ("console", !config.consoles.is_empty()),
        ("adb", config.adb.is_some()),
        ("power", config.power.is_some()),
        ("model", !config.models.is_empty()),
    ];
    let names =
        config.screens.iter().map(|screen| &screen.name).chain(config.catalog.buses.iter().map(|bus| &bus.name));
    let mut buses: Vec<_> = config.catalog.buses.iter().map(|bus| bus.kind()).collect();
    buses.dedup();
    let kinds = kinds.into_iter().filter_map(|(kind, is_there)| is_there.then_some(kind)).chain(buses);
    kinds.map(String::from).chain(names.cloned()).collect()
}

pub(super) async fn status(State(service): Shared) -> Json<Status> {
    let (config, headline, problems) = (service.config(), service.headline(), service.problems());
    let schedule = lock(&service.upcoming).clone();
    let queue_state = lock(&service.queue_state);
    let displays = config.screens.iter();
    let (test, step) = queue_state.activity.clone();
    Json(Status {
        bench: config.name.clone(),
        version: env!("CARGO_PKG_VERSION"),
        headline,
        displays: displays
            .map(|own| DisplayStatus { name: own.name.clone(), has_input: own.input.is_some() })
            .collect(),
        devices: service.monitor.devices(),
        problems,
        running: queue_state.running.as_ref().map(|job| Running { run: job.record.clone(), test, step }),
        queue: queue_state.queue.iter().map(|job| job.record.clone()).collect(),
        lease: queue_state.lease.as_ref().map(|lease| LeaseStatus {
            holder: lease.holder.clone(),
            tag: lease.id.chars().take(8).collect(),
            expires_in_ms: lease.expires.since(Timestamp::now()).as_millis() as u64,
        }),
        question: service.monitor.question(),
        schedule,
        runs_ended: queue_state.runs_ended,
        has: equipment(&config),
        records_to: service.recording_file.as_ref().map(|file| file.display().to_string()),
    })
}

pub(super) async fn screenshot(
    State(service): Shared,
    Query(shot): Query<ScreenshotQuery>,
    headers: HeaderMap,
) -> Answer<Response> {
    blocking(service, move |service| {
        let (config, unavailable) = (service.config(), |why: String| Problem(StatusCode::SERVICE_UNAVAILABLE, why));
        let index = config.screen(shot.display.as_deref()).map_err(problem(StatusCode::NOT_FOUND))?;
        let display = service.monitor.display(index).ok_or_else(|| {
            let device = service
                .monitor
                .devices()
                .into_iter()
                .find(|device| device.name == format!("display {}", config.screens[index].name));
            unavailable(
                lock(&service.queue_state)
                    .bench_problem
                    .clone()
                    .or(device.and_then(|device| device.problem))
                    .unwrap_or("the display is not open".into()),
            )
        })?;
        display.history().outages().current().map_or(Ok(()), |outage| Err(unavailable(outage.cause.to_string())))?;
        let shown = display.history().latest();
        drop(display);
        let tag = format!("\"{index}-{}\"", shown.from.since(Timestamp::default()).as_nanos());
        // A first frame has no time to tell it from another by.
        if shown.from > Timestamp::default() && headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
            return Ok(StatusCode::NOT_MODIFIED.into_response());
        }
        let (kind, bytes) = match shot.format.as_deref() {
            None | Some("png") => ("image/png", picture::png(&shown.frame.picture())),
            Some("jpeg") => ("image/jpeg", picture::jpeg(&shown.frame.picture(), 85)),
            Some(_) => return Err(Problem(StatusCode::BAD_REQUEST, "`format` is png or jpeg".into())),
        };
        Ok((
            [(header::CONTENT_TYPE, kind), (header::ETAG, &tag)],
            bytes.map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))?,
        )
            .into_response())
    })
    .await
}

pub(super) async fn signals(State(service): Shared) -> Answer<Json<Vec<SignalValue>>> {
    blocking(service, |service| {
        let mut signals = Vec::new();
        for (index, bus) in service.config().catalog.buses.iter().enumerate() {
            let Some(open) = service.monitor.bus(index) else { continue };
            for (group, message) in bus.database.messages.iter().enumerate() {
                let Some(Latest { at, direction, values }) = open.latest(group) else { continue };
                let values = values.into_iter().map(|(index, raw)| (&message.signals[index], raw));
                signals.extend(values.take(MAX_SIGNALS - signals.len()).map(|(signal, raw)| SignalValue {
                    bus: bus.name.clone(),
                    message: message.name.clone(),
                    name: signal.name.clone(),
                    value: signal.physical(raw),
                    text: signal.describe(raw),
                    ours: direction == Direction::Sent,
                    age_ms: at.elapsed().as_millis() as u64,
                }));
            }
        }
        Ok(Json(signals))
    })
    .await
}

pub(super) async fn plans(State(service): Shared) -> Answer<Json<Vec<ListedPlan>>> {
    blocking(service, |service| Ok(Json(plan_list::list(&service.config())))).await
}
