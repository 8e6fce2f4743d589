//! The link to a NATS server, for threads that are not asynchronous, and the rules for trusting one.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, Event, jetstream};
use tokio::runtime::Handle;

use super::PoolError;
use crate::config::{PoolConfig, Secret, Secrets, ServerUrl, is_loopback};
use crate::util::clock::{Timestamp, millis};
use crate::util::files::{self, MIB};
use crate::util::sync::{Worker, lock};
use crate::util::{http, tls};

pub const TOKEN_VARIABLE: &str = "BENCHPILOT_POOL_TOKEN";
const CREDENTIALS_VARIABLE: &str = "BENCHPILOT_POOL_CREDENTIALS";
const CERTIFICATE_VARIABLE: &str = "BENCHPILOT_POOL_CERTIFICATE";
const CALL_TIMEOUT: Duration = Duration::from_secs(15);

/// A server, and what lets one in.
pub struct Access {
    url: ServerUrl,
    token: Option<Secret>,
    credentials: Option<PathBuf>,
    certificate: Option<PathBuf>,
}

impl Access {
    pub fn from_environment(url: ServerUrl, secrets: &Secrets) -> Self {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        Self {
            url,
            token: variable(TOKEN_VARIABLE).map(|token| secrets.mark_secret(token.trim())),
            credentials: variable(CREDENTIALS_VARIABLE).map(PathBuf::from),
            certificate: variable(CERTIFICATE_VARIABLE).map(PathBuf::from),
        }
    }

    pub(super) fn of_bench(config: &PoolConfig, secrets: &Secrets) -> Result<Self, PoolError> {
        let mut access = Self::from_environment(config.url.clone(), secrets);
        if let Some(token) = &config.token {
            (access.token, access.credentials) = (Some(secrets.mark_secret(secrets.fill(token)?.expose())), None);
        }
        access.credentials = config.credentials.clone().or(access.credentials);
        access.certificate = config.certificate.clone().or(access.certificate);
        Ok(access)
    }

    fn options(&self) -> Result<ConnectOptions, PoolError> {
        let options = match (&self.credentials, &self.token) {
            (Some(path), _) => with_credentials(path)?,
            (None, Some(token)) => ConnectOptions::with_token(token.expose().into()),
            (None, None) if self.url.is_loopback() => ConnectOptions::new(),
            (None, None) => return Err(PoolError::NeedsCredentials { url: self.url.as_str().into() }),
        };
        // It fails only if it has been done before.
        let _ = tls::provider().install_default();
        Ok(match &self.certificate {
            Some(path) => options.tls_client_config(tls::pinned_client(path)?).require_tls(true),
            None => options.require_tls(!self.url.is_loopback()),
        })
    }

    fn explain(&self, error: &ConnectError) -> PoolError {
        let (url, cause) = (self.url.as_str().into(), error.to_string());
        let what = match (&self.credentials, &self.token) {
            (Some(_), _) => "the credentials",
            (None, Some(_)) => "the token",
            (None, None) => "a connection without a token",
        };
        match error.kind() {
            ConnectErrorKind::AuthorizationViolation => PoolError::Unauthorized { url, what },
            ConnectErrorKind::Authentication => PoolError::Credentials(cause),
            ConnectErrorKind::Tls | ConnectErrorKind::Configuration => PoolError::NoTls { url, cause },
            _ if is_from_tls(error) => PoolError::NoTls { url, cause },
            _ => PoolError::Unreachable { url, cause },
        }
    }
}

/// A handshake that fails comes as an error of the socket.
fn is_from_tls(error: &ConnectError) -> bool {
    let of_socket = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<std::io::Error>());
    of_socket.and_then(|cause| cause.get_ref()).is_some_and(|cause| cause.is::<rustls::Error>())
}

fn with_credentials(path: &Path) -> Result<ConnectOptions, PoolError> {
    let text = files::read_text(path, MIB).map_err(|error| PoolError::Credentials(error.to_string()))?;
    if text.trim().starts_with("SU") {
        return Ok(ConnectOptions::with_nkey(text.trim().into()));
    }
    let neither = || format!("{} is neither a NATS credentials file nor an NKey's seed", path.display());
    ConnectOptions::with_credentials(&text).map_err(|_| PoolError::Credentials(neither()))
}

/// It connects again by itself. Meanwhile each call fails at once.
pub(super) struct Connection {
    pub jetstream: jetstream::Context,
    client: Client,
    url: ServerUrl,
    connected: Arc<Mutex<Timestamp>>,
    runtime: Handle,
    _thread: Worker,
}

impl Connection {
    pub fn open(access: &Access) -> Result<Arc<Self>, PoolError> {
        let (runtime, connected) = (http::runtime()?, Arc::new(Mutex::new(Timestamp::now())));
        let noted = Arc::clone(&connected);
        let options = access
            .options()?
            .name("benchpilot")
            // Another server would not have passed the checks.
            .ignore_discovered_servers()
            .ping_interval(Duration::from_secs(5))
            .connection_timeout(CALL_TIMEOUT)
            .request_timeout(Some(CALL_TIMEOUT))
            .reconnect_delay_callback(|attempts| millis(100 * attempts.saturating_sub(1).min(10) as u64))
            .event_callback(move |event| {
                if matches!(event, Event::Connected | Event::Disconnected) {
                    *lock(&noted) = Timestamp::now();
                }
                std::future::ready(())
            });
        let client = runtime.block_on(options.connect(access.url.as_str())).map_err(|error| access.explain(&error))?;
        let mut jetstream = runtime.block_on(async { jetstream::new(client.clone()) });
        jetstream.set_timeout(CALL_TIMEOUT);
        let handle = runtime.handle().clone();
        let _thread = Worker::spawn("nats", move |stop| {
            runtime.block_on(async {
                while !stop.is_raised() {
                    tokio::time::sleep(millis(100)).await;
                }
            });
            runtime.shutdown_background();
        })?;
        let connection = Self { jetstream, client, url: access.url.clone(), connected, runtime: handle, _thread };
        connection.ensure_guarded()?;
        Ok(Arc::new(connection))
    }

    /// A server that asks for nothing takes any token, and one that is reached on loopback may listen elsewhere too.
    pub fn ensure_guarded(&self) -> Result<(), PoolError> {
        let (server, url) = (self.client.server_info(), self.url.as_str().to_string());
        let is_exposed = !self.url.is_loopback() || !is_loopback(&server.host);
        if is_exposed && !(server.auth_required && server.tls_required) {
            return Err(PoolError::Unguarded { url, lacks: if server.auth_required { "TLS" } else { "credentials" } });
        }
        if server.jetstream { Ok(()) } else { Err(PoolError::NoJetStream { url }) }
    }

    /// For how long the link has been unbroken.
    pub fn uptime(&self) -> Duration {
        lock(&self.connected).elapsed()
    }

    /// `action` completes "the server cannot".
    pub fn call<T, E: Display>(
        &self,
        action: &'static str,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, PoolError> {
        self.call_within(2 * CALL_TIMEOUT, action, work)
    }

    pub fn call_within<T, E: Display>(
        &self,
        limit: Duration,
        action: &'static str,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, PoolError> {
        let connects = || self.client.statistics().connects.load(Ordering::SeqCst);
        let (began, link) = (Timestamp::now(), connects());
        let is_broken = || self.client.connection_state() != State::Connected || connects() != link;
        let unreachable = |cause: &str| PoolError::Unreachable { url: self.url.as_str().into(), cause: cause.into() };
        self.runtime.block_on(async move {
            let mut work = std::pin::pin!(work);
            // An answer that was on its way when the link broke never comes.
            while !is_broken() {
                match tokio::time::timeout(millis(100), &mut work).await {
                    Ok(done) => return done.map_err(|cause| PoolError::Server { action, cause: cause.to_string() }),
                    Err(_) if began.elapsed() > limit => return Err(unreachable("it does not answer")),
                    Err(_) => {}
                }
            }
            Err(unreachable("the connection is lost"))
        })
    }
}
