//! The HTTP API and the page, on a Unix socket and optionally on TCP.

mod connections;
mod description;
mod guard;
mod history;
mod metrics;
mod page;
mod pools;
mod routes;
mod runs;
mod scripts;
mod sessions;
mod steps;
mod views;

use std::os::unix::fs::{FileTypeExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
pub use guard::token;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::state::ServiceState;
use super::{ServiceError, journal};
use crate::util::clock::millis;
use crate::util::files::MIB;
use crate::util::sync::Worker;
use crate::util::tls;

struct Problem(StatusCode, String);

/// Why a request was refused.
#[derive(Serialize, JsonSchema)]
struct Refusal {
    error: String,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Id<T = String> {
    id: T,
}

/// JSON, whatever type it claims, since `curl -d` claims the wrong one. No body is an empty object.
struct JsonBody<T>(T);

type Answer<T> = Result<T, Problem>;
type Shared = axum::extract::State<Arc<ServiceState>>;

fn problem<E: ToString>(status: StatusCode) -> impl Fn(E) -> Problem {
    move |why| Problem(status, why.to_string())
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.0, Json(Refusal { error: self.1 })).into_response()
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Answer<Self> {
        let body = axum::body::Bytes::from_request(request, state).await;
        let body = body.map_err(|refusal| Problem(refusal.status(), refusal.body_text()))?;
        let parsed = serde_json::from_slice(if body.is_empty() { b"{}" } else { &body });
        parsed.map(Self).map_err(problem(StatusCode::BAD_REQUEST))
    }
}

/// For what reads files, waits for a lock or encodes pictures.
async fn blocking<T: Send + 'static>(
    service: Arc<ServiceState>,
    work: impl FnOnce(&Arc<ServiceState>) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    tokio::task::spawn_blocking(move || work(&service)).await.map_err(problem(StatusCode::INTERNAL_SERVER_ERROR))?
}

fn router(service: &Arc<ServiceState>, is_tcp: bool) -> Router {
    let (router, description) = description::describe(routes::all);
    router
        .route("/", get(page::index))
        .route("/page/{file}", get(page::file))
        .route("/login", get(guard::sign_in).post(guard::sign_in))
        .route("/logout", post(guard::sign_out))
        .fallback(async || Problem(StatusCode::NOT_FOUND, "there is no such route; see /api/openapi.json".into()))
        .layer(Extension(description))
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
        let _ = service.address.set(listener.local_addr()?);
        let tls = config.service.tls.as_ref().map(|files| tls::server(&files.certificate, &files.key)).transpose()?;
        addresses.push(format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr()?));
        runtime.spawn(connections::accept(listener, router(service, true), tls.map(|tls| Arc::new(tls).into())));
    }
    // We hold the service's lock, so a socket that is there is a dead service's.
    if socket.symlink_metadata().is_ok_and(|old| old.file_type().is_socket()) {
        std::fs::remove_file(socket).map_err(failed(addresses[0].clone()))?;
    }
    let (_folder, short) = super::client::short_path(socket).map_err(failed(addresses[0].clone()))?;
    let listener = tokio::net::UnixListener::bind(short).map_err(failed(addresses[0].clone()))?;
    std::fs::set_permissions(socket, std::fs::Permissions::from_mode(0o660)).map_err(failed(addresses[0].clone()))?;
    runtime.spawn(connections::accept(listener, router(service, false), None));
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
