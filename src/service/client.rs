//! Talking to a service, on its socket or over TCP.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reqwest::{Method, RequestBuilder, Response, StatusCode};
use serde_json::Value;

use crate::device::root_cause;
use crate::util::files::folder_of;
use crate::util::tls::{self, TlsError};

pub const TOKEN_VARIABLE: &str = "BENCHPILOT_TOKEN";
const CERTIFICATE_VARIABLE: &str = "BENCHPILOT_CERTIFICATE";

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("cannot reach the service at {0}: {1}")]
    Unreachable(String, String),
    #[error("{1}")]
    Refused(StatusCode, String),
    #[error("{CERTIFICATE_VARIABLE}: {0}")]
    Certificate(#[from] TlsError),
    #[error("{CERTIFICATE_VARIABLE} is set, but {0} would send the token in the clear; write https://")]
    NotEncrypted(String),
}

pub struct Client {
    http: reqwest::Client,
    base: String,
    name: String,
    _folder: Option<File>,
}

/// A socket's path may have only 107 bytes, so a longer one is reached through its open folder.
pub fn short_path(socket: &Path) -> io::Result<(Option<File>, PathBuf)> {
    if socket.as_os_str().len() < 100 {
        return Ok((None, socket.into()));
    }
    let folder = File::open(folder_of(socket))?;
    let path =
        Path::new("/proc/self/fd").join(folder.as_raw_fd().to_string()).join(socket.file_name().unwrap_or_default());
    Ok((Some(folder), path))
}

/// Whether a service is there, even if this user may not talk to it.
pub fn is_listening(socket: &Path) -> bool {
    let connected = short_path(socket).and_then(|(_folder, path)| std::os::unix::net::UnixStream::connect(path));
    connected.map_or_else(|error| error.kind() == io::ErrorKind::PermissionDenied && socket.exists(), |_| true)
}

impl Client {
    /// `address` is a URL, or the path of a socket.
    pub fn new(address: &str) -> Result<Self, ClientError> {
        let unreachable = |error: &dyn std::error::Error| ClientError::Unreachable(address.into(), root_cause(error));
        let builder = crate::util::http::client()
            .connect_timeout(Duration::from_secs(10))
            // The service closes a connection that has been idle for longer.
            .pool_idle_timeout(Duration::from_secs(10))
            .redirect(reqwest::redirect::Policy::none());
        let (builder, base, _folder) = if address.starts_with("http://") || address.starts_with("https://") {
            let builder = match std::env::var_os(CERTIFICATE_VARIABLE).filter(|path| !path.is_empty()) {
                Some(_) if address.starts_with("http://") => return Err(ClientError::NotEncrypted(address.into())),
                Some(path) => builder.tls_backend_preconfigured(tls::pinned_client(path.as_ref())?),
                None => builder,
            };
            (builder, address.trim_end_matches('/').into(), None)
        } else {
            let (folder, path) = short_path(Path::new(address)).map_err(|error| unreachable(&error))?;
            (builder.no_proxy().unix_socket(path), "http://localhost".into(), folder)
        };
        Ok(Self { http: builder.build().map_err(|error| unreachable(&error))?, base, name: address.into(), _folder })
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}{path}", self.base));
        std::env::var(TOKEN_VARIABLE).into_iter().fold(request, |request, token| request.bearer_auth(token.trim()))
    }

    pub fn lost(&self, error: reqwest::Error) -> ClientError {
        let mut cause = root_cause(&error.without_url());
        if cause.contains("invalid peer certificate") {
            cause += &format!("; copy the service's certificate here, and name that file in {CERTIFICATE_VARIABLE}");
        }
        ClientError::Unreachable(self.name.clone(), cause)
    }

    pub async fn send(&self, request: RequestBuilder) -> Result<Response, ClientError> {
        let response = request.send().await.map_err(|error| self.lost(error))?;
        match response.status() {
            status if status.is_success() => Ok(response),
            status @ StatusCode::UNAUTHORIZED => {
                Err(ClientError::Refused(status, format!("the service wants its token in {TOKEN_VARIABLE}")))
            }
            status => {
                let answer: Value = response.json().await.unwrap_or_default();
                Err(ClientError::Refused(
                    status,
                    answer["error"].as_str().map_or_else(|| format!("the service answered {status}"), String::from),
                ))
            }
        }
    }

    pub async fn call(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Value, ClientError> {
        // As long as a session's longest step.
        let request =
            body.into_iter().fold(self.request(method, path).timeout(Duration::from_secs(3700)), RequestBuilder::json);
        self.send(request).await?.json().await.map_err(|error| self.lost(error))
    }
}
