//! Metrics for Prometheus.

use std::fmt::Write;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::{Answer, Shared, blocking};
use crate::service::retention::free_bytes;
use crate::util::sync::lock;

pub(super) async fn metrics(State(service): Shared) -> Answer<Response> {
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
        family(
            "running",
            "gauge",
            "Whether a run is going on.",
            one(flag(queue_state.running.is_some() || queue_state.pool.activity.is_some())),
        );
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
                flag(
                    service
                        .archive
                        .ask(|history| history.last_verdict(&format!("schedule:{}", entry.name), &[]))
                        .ok()??
                        == "passed",
                ),
            ))
        });
        family("last_run_passed", "gauge", "Whether a schedule's last run passed.", last.collect());
        Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], text).into_response())
    })
    .await
}
