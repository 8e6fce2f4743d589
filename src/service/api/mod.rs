//! The HTTP API and the page, on a Unix socket and optionally on TCP.

mod guard;
mod runs;
mod sessions;
mod views;

use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
pub use guard::token;
use serde::de::DeserializeOwned;

use super::state::ServiceState;
use super::{ServiceError, bundle, journal};
use crate::util::clock::millis;
use crate::util::files::MIB;
use crate::util::sync::Worker;

/// An answer of `{"error": "..."}`.
struct Problem(StatusCode, String);

type Answer<T = axum::Json<serde_json::Value>> = Result<T, Problem>;
type Shared = axum::extract::State<Arc<ServiceState>>;

fn problem<E: ToString>(status: StatusCode) -> impl Fn(E) -> Problem {
    move |why| Problem(status, why.to_string())
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.0, axum::Json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}

/// Whatever type it claims, since `curl -d` claims the wrong one. No body is an empty object.
fn parse<T: DeserializeOwned>(body: &[u8]) -> Answer<T> {
    serde_json::from_slice(if body.is_empty() { b"{}" } else { body }).map_err(problem(StatusCode::BAD_REQUEST))
}

/// For what reads files, waits for a lock or encodes pictures.
async fn blocking<T: Send + 'static>(
    service: Arc<ServiceState>,
    work: impl FnOnce(&ServiceState) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    tokio::task::spawn_blocking(move || work(&service)).await.map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))?
}

fn router(service: &Arc<ServiceState>, is_tcp: bool) -> Router {
    let upload = DefaultBodyLimit::max((bundle::MAX_BYTES + 2 * MIB) as usize);
    Router::new()
        .route("/", get(views::page))
        .route("/page/{script}", get(views::script))
        .route("/login", post(guard::log_in))
        .route("/health", get(views::health))
        .route("/metrics", get(views::metrics))
        .route("/api/openapi.json", get(views::openapi))
        .route("/api/status", get(views::status))
        .route("/api/screenshot", get(views::screenshot))
        .route("/api/signals", get(views::signals))
        .route("/api/history/tests", get(views::tests))
        .route("/api/history/trends", get(views::trends))
        .route("/api/questions/{id}", post(sessions::answer))
        .route("/api/look", post(sessions::look))
        .route("/api/runs", get(runs::list).merge(post(runs::submit).layer(upload)))
        .route("/api/runs/{id}", get(runs::fetch).delete(runs::cancel))
        .route("/api/runs/{id}/events", get(runs::events))
        .route("/api/runs/{id}/files/{*path}", get(runs::file))
        .route("/api/sessions", post(sessions::open))
        .route("/api/sessions/{id}", delete(sessions::close).put(sessions::renew))
        .route("/api/sessions/{id}/steps", post(sessions::step))
        .fallback(async || Problem(StatusCode::NOT_FOUND, "there is no such route; see /api/openapi.json".into()))
        .layer(DefaultBodyLimit::max(MIB as usize))
        .layer(from_fn_with_state((Arc::clone(service), is_tcp), guard::guard))
        .with_state(Arc::clone(service))
}

/// With `is_public`, also on the bench file's TCP address.
pub fn serve(service: &Arc<ServiceState>, socket: &Path, is_public: bool) -> Result<Worker, ServiceError> {
    let (config, runtime) = (service.config(), crate::util::http::runtime()?);
    let failed =
        |address: String| move |error: std::io::Error| ServiceError::Listen { address, problem: error.to_string() };
    let mut addresses = vec![socket.display().to_string()];
    let _entered = runtime.enter();
    if let Some(address) = config.service.listen.filter(|_| is_public) {
        token(&config)?;
        let listener = runtime.block_on(tokio::net::TcpListener::bind(address)).map_err(failed(address.to_string()))?;
        addresses.push(format!("http://{}", listener.local_addr()?));
        runtime.spawn(axum::serve(listener, router(service, true)).into_future());
    }
    // We hold the service's lock, so a socket that is there is a dead service's.
    if socket.symlink_metadata().is_ok_and(|old| old.file_type().is_socket()) {
        std::fs::remove_file(socket).map_err(failed(addresses[0].clone()))?;
    }
    let (_folder, short) = super::client::short_path(socket).map_err(failed(addresses[0].clone()))?;
    let listener = tokio::net::UnixListener::bind(short).map_err(failed(addresses[0].clone()))?;
    std::fs::set_permissions(socket, std::fs::Permissions::from_mode(0o660)).map_err(failed(addresses[0].clone()))?;
    runtime.spawn(axum::serve(listener, router(service, false)).into_future());
    journal::started(&addresses.join(" and "));
    drop(_entered);

    let socket = socket.to_owned();
    Ok(Worker::spawn("api", move |stop| {
        runtime.block_on(async {
            while !stop.is_raised() {
                tokio::time::sleep(millis(100)).await;
            }
            // Time for a client to hear that its run has ended.
            tokio::time::sleep(millis(300)).await;
        });
        runtime.shutdown_background();
        let _ = std::fs::remove_file(socket);
    })?)
}
