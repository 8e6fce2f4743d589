//! What can be asked without a lease and without disturbing a run.

use std::fmt::Write;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};
use vision::picture;

use super::{Answer, Problem, Shared, blocking, problem};
use crate::dbc::Origin;
use crate::service::worker::free_bytes;
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_SIGNALS: usize = 5000;

#[derive(Deserialize)]
pub(super) struct ScreenshotQuery {
    display: Option<String>,
    /// `png` or `jpeg`.
    format: Option<String>,
}

pub(super) async fn page() -> Html<String> {
    Html(include_str!("page/index.html").replace("/*style*/", crate::report::STYLE))
}

pub(super) async fn script(Path(name): Path<String>) -> Answer<impl IntoResponse> {
    let script = match name.as_str() {
        "common.js" => include_str!("page/common.js"),
        "panels.js" => include_str!("page/panels.js"),
        "screen.js" => include_str!("page/screen.js"),
        _ => return Err(Problem(StatusCode::NOT_FOUND, "the page has no such script".into())),
    };
    Ok(([(header::CONTENT_TYPE, "text/javascript; charset=utf-8")], script))
}

pub(super) async fn openapi() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], include_str!("openapi.json"))
}

/// A missing device makes it `degraded` but no failure, since a restart would not bring the device back.
pub(super) async fn health(State(service): Shared) -> (StatusCode, Json<Value>) {
    let problems: Vec<String> = service
        .monitor
        .devices()
        .into_iter()
        .filter_map(|device| device.problem)
        .chain(lock(&service.queue_state).bench_problem.clone())
        .collect();
    let (code, status) = match (service.is_alive(), problems.is_empty()) {
        (false, _) => (StatusCode::SERVICE_UNAVAILABLE, "hung"),
        (true, false) => (StatusCode::OK, "degraded"),
        (true, true) => (StatusCode::OK, "ok"),
    };
    (code, Json(json!({ "status": status, "problems": problems })))
}

pub(super) async fn status(State(service): Shared) -> Json<Value> {
    let (config, headline, schedule) = (service.config(), service.headline(), lock(&service.upcoming).clone());
    let queue_state = lock(&service.queue_state);
    let displays: Vec<Value> = config
        .screens
        .iter()
        .map(|screen| json!({ "name": screen.name, "has_input": screen.input.is_some() }))
        .collect();
    Json(json!({
        "bench": config.name,
        "version": env!("CARGO_PKG_VERSION"),
        "headline": headline,
        "displays": displays,
        "devices": service.monitor.devices(),
        "running": queue_state.running.as_ref().map(|job| json!({ "run": job.record, "test": queue_state.activity.0, "step": queue_state.activity.1 })),
        "queue": queue_state.queue.iter().map(|job| &job.record).collect::<Vec<_>>(),
        "lease": queue_state.lease.as_ref().map(|lease| json!({ "holder": lease.holder, "expires_in_ms": lease.expires.since(Timestamp::now()).as_millis() as u64 })),
        "question": service.monitor.question(),
        "schedule": schedule,
        "runs_ended": queue_state.counts.values().sum::<u64>(),
    }))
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

pub(super) async fn signals(State(service): Shared) -> Answer {
    blocking(service, |service| {
        let mut signals = Vec::new();
        for (index, bus) in service.config().catalog.buses.iter().enumerate() {
            let Some(port) = service.monitor.port(index) else { continue };
            for message in &bus.database.messages {
                let Some((at, origin, data)) = port.log().latest(message.id) else { continue };
                signals.extend(message.decode(&data).take(MAX_SIGNALS - signals.len()).map(|(signal, raw)| {
                    json!({
                        "bus": bus.name, "message": message.name, "name": signal.name, "value": signal.physical(raw), "text": signal.describe(raw),
                        "ours": origin == Origin::Tx, "age_ms": at.elapsed().as_millis() as u64,
                    })
                }));
            }
        }
        Ok(Json(signals.into()))
    })
    .await
}

pub(super) async fn tests(State(service): Shared) -> Answer {
    blocking(service, |service| {
        lock(&service.history).tests().map(|rows| Json(rows.into())).map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))
    })
    .await
}

pub(super) async fn trends(State(service): Shared) -> Answer {
    blocking(service, |service| {
        lock(&service.history)
            .trends()
            .map(|rows| Json(rows.into()))
            .map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))
    })
    .await
}

pub(super) async fn metrics(State(service): Shared) -> Answer<impl IntoResponse> {
    blocking(service, |service| {
        let (config, mut text) = (service.config(), String::new());
        let quoted = |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
        let mut family = |name: &str, kind: &str, help: &str, samples: Vec<(Option<(&str, &str)>, f64)>| {
            let _ = writeln!(text, "# HELP benchpilot_{name} {help}\n# TYPE benchpilot_{name} {kind}");
            for (label, value) in samples {
                let label = label.map_or(String::new(), |(key, value)| format!(",{key}=\"{}\"", quoted(value)));
                let _ = writeln!(text, "benchpilot_{name}{{bench=\"{}\"{label}}} {value}", quoted(&config.name));
            }
        };
        let (flag, one) = (|is_so: bool| f64::from(u8::from(is_so)), |value: f64| vec![(None, value)]);
        let (devices, queue_state) = (service.monitor.devices(), lock(&service.queue_state));
        let runs = ["passed", "failed", "error"]
            .map(|verdict| (Some(("verdict", verdict)), queue_state.counts.get(verdict).copied().unwrap_or(0) as f64));
        family("runs_total", "counter", "Runs that have ended since the service started.", runs.into());
        family("queue_length", "gauge", "Runs that are waiting.", one(queue_state.queue.len() as f64));
        family("running", "gauge", "Whether a run is going on.", one(flag(queue_state.running.is_some())));
        family("leased", "gauge", "Whether a session holds the bench.", one(flag(queue_state.lease.is_some())));
        drop(queue_state);
        let device_up =
            devices.iter().map(|device| (Some(("device", device.name.as_str())), flag(device.problem.is_none())));
        family("device_up", "gauge", "Whether a device worked when it was last tried.", device_up.collect());
        family(
            "runner_silence_seconds",
            "gauge",
            "Time since the runner's last sign of life.",
            one(service.runner.silence().as_secs_f64()),
        );
        family(
            "disk_free_bytes",
            "gauge",
            "Free space in the state folder.",
            one(free_bytes(&config.state_dir).unwrap_or(0) as f64),
        );
        let last = config.schedule.iter().filter_map(|entry| {
            Some((
                Some(("schedule", entry.name.as_str())),
                flag(lock(&service.history).last_verdict(&format!("schedule:{}", entry.name))? == "passed"),
            ))
        });
        family("last_run_passed", "gauge", "Whether a schedule's last run passed.", last.collect());
        Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], text))
    })
    .await
}
