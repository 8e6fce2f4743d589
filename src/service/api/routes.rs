//! The routes that `openapi.json` describes.

use std::sync::Arc;

use aide::axum::ApiRouter;
use aide::axum::routing::{delete_with, get_with, post_with, put_with};
use axum::extract::DefaultBodyLimit;

use super::description::{self, about, about_media};
use super::{history, metrics, pools, runs, scripts, sessions, steps, views};
use crate::service::bundle;
use crate::service::state::ServiceState;
use crate::util::files::MIB;

/// Each line has a method, a path, a handler, an id, a summary and, for what is not JSON, the types of the answer.
macro_rules! routes {
    ($($method:ident $path:literal $handler:path, $id:literal $summary:literal $($types:expr)?;)*) => {
        ApiRouter::new()$(.api_route($path, $method($handler, routes!(@about $id $summary $($types)?))))*
    };
    (@about $id:literal $summary:literal) => { about($id, $summary) };
    (@about $id:literal $summary:literal $types:expr) => { about_media($id, $summary, &$types) };
}

pub(super) fn all() -> ApiRouter<Arc<ServiceState>> {
    let plans = routes! {
        post_with "/api/runs" runs::submit, "queueRun" "Queues a run. 400 for mistakes in its plans, 503 for a full queue";
    };
    let files = routes! {
        put_with "/api/sessions/{id}/files/{*path}" steps::store_file, "storeFile" "Stores a file that the session's steps can name";
    };
    let others = routes! {
        get_with "/health" views::health, "health" "Whether the service works. 503 when it is hung";
        get_with "/metrics" metrics::metrics, "metrics" "Metrics for Prometheus" ["text/plain"];
        get_with "/api/openapi.json" description::serve, "openapi" "This description" ["application/json"];
        get_with "/api/status" views::status, "status" "The devices, the queue, the lease and the schedule";
        get_with "/api/screenshot" views::screenshot, "screenshot" "The present frame. 304 for If-None-Match with its ETag" ["image/png", "image/jpeg"];
        get_with "/api/signals" views::signals, "signals" "The last value of each signal";
        get_with "/api/plans" views::plans, "plans" "The plans in the bench file's folder";
        get_with "/api/pools" pools::list, "pools" "The benches and the queue of each pool that this bench serves. 503 while their server is away";
        post_with "/api/questions/{id}" sessions::answer, "answer" "Answers the `question` of the status";
        post_with "/api/look" sessions::look, "look" "What a region shows, as `value`. It needs no lease, and gives 409 during a run";

        get_with "/api/runs" runs::list, "listRuns" "The runs that have ended, newest first";
        get_with "/api/runs/{id}" runs::fetch, "fetchRun" "A run, with the names of its files";
        delete_with "/api/runs/{id}" runs::cancel, "cancelRun" "Cancels a run, which ends with its teardown and a report";
        get_with "/api/runs/{id}/events" runs::events, "followRun" "The lines of events.jsonl as they come, from Last-Event-ID on, and last an `end` with the run" ["text/event-stream"];
        get_with "/api/runs/{id}/files/{*path}" runs::file, "fetchFile" "A file of a run, such as report.html" ["*/*"];
        get_with "/api/history/tests" history::tests, "tests" "Each test over time, the failing ones first";
        get_with "/api/history/comparison" history::comparison, "comparison" "A failing test's last good picture, and its first bad one";
        get_with "/api/history/trends" history::trends, "trends" "The last 200 values of each measurement";

        post_with "/api/sessions" sessions::open, "openSession" "Leases the bench. 409 while it is busy";
        delete_with "/api/sessions" sessions::close_any, "closeAnySession" "Ends the lease, whoever holds it";
        put_with "/api/sessions/{id}" sessions::renew, "renewSession" "Renews the lease, as each step does too";
        delete_with "/api/sessions/{id}" sessions::close, "closeSession" "Ends the lease, and makes the bench safe";
        post_with "/api/sessions/{id}/steps" steps::step, "step" "Takes one step. One that fails is answered with 200 and its verdict";
        post_with "/api/sessions/{id}/locate" steps::locate, "locate" "Waits for a target as a tap does, and gives its box as `value`";
        post_with "/api/sessions/{id}/never" steps::open_never, "openNever" "Begins a `never`, whose `during` are the steps that follow";
        post_with "/api/sessions/{id}/never/end" steps::close_never, "closeNever" "Ends the innermost `never`, and gives its verdict";
        put_with "/api/sessions/{id}/tools" steps::set_tools, "setTools" "Names the tools that the client carries out";
        post_with "/api/sessions/{id}/tools/result" steps::tool_result, "toolResult" "Gives a tool's result, and goes on with its step";

        post_with "/api/sessions/{id}/tests" scripts::begin_test, "beginTest" "Begins a test of a script";
        post_with "/api/sessions/{id}/tests/end" scripts::end_test, "endTest" "Ends the test, makes the bench safe, and gives the test's verdict";
        post_with "/api/sessions/{id}/plans/list" scripts::list_plan, "listPlan" "The tests of a plan among the session's files";
        post_with "/api/sessions/{id}/plans/run" scripts::test_of_plan, "runTestOfPlan" "Runs one of them as a test of the script";
        post_with "/api/sessions/{id}/end" scripts::end_run, "endRun" "Writes a script's reports, ends its lease, and gives its run as `value`";

        post_with "/api/sessions/{id}/record" steps::record, "record" "Takes a person's step, and gives it as a plan would have it, with the signals that it changed";
        post_with "/api/recordings" scripts::write_recording, "writeRecording" "Turns recorded steps into a plan or a pytest file";
    };
    let limit = |bytes: u64| DefaultBodyLimit::max(bytes as usize);
    others.merge(plans.layer(limit(bundle::MAX_BYTES + 2 * MIB))).merge(files.layer(limit(steps::MAX_FILE_BYTES)))
}
