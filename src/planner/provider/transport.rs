//! Reaching a model's server: keys, proxies, certificates, and trying again.

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use reqwest::header::{HeaderMap, HeaderValue};
use reqwest::{Certificate, Client, Method, Proxy, RequestBuilder, StatusCode, Url};
use serde_json::Value;

use super::{CancelCheck, anthropic};
use crate::config::{BenchConfig, ModelConfig, ModelConfigError, Provider, Secret, SecretError, Secrets};
use crate::device::root_cause;
use crate::step::{PlanDuration, ReasonCode, StepError};
use crate::util::clock::millis;
use crate::util::files::{self, FileError, MIB};
use crate::util::process::ProcessError;
use crate::util::{http, process};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);
const DEFAULT_RETRIES: u8 = 4;
const MAX_PAUSE: Duration = Duration::from_secs(120);
const MAX_REPLY_BYTES: u64 = 16 * MIB;
const QUOTA_WORDS: [&str; 6] =
    ["insufficient_quota", "credit balance", "spend limit", "spend cap", "usage limit", "perday"];

/// Why no request to a model can be made.
#[derive(Debug, thiserror::Error)]
pub(super) enum TransportError {
    #[error(transparent)]
    Config(#[from] ModelConfigError),
    #[error(transparent)]
    Secret(#[from] SecretError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Program(#[from] ProcessError),
    #[error(transparent)]
    Runtime(#[from] std::io::Error),
    #[error("{0}")]
    Client(String),
    #[error("{path} holds no certificate in PEM")]
    NoCertificate { path: PathBuf },
    #[error("its `token_command` failed: {cause}")]
    TokenCommand { cause: ProcessError },
    #[error("the header `{name}` has a character that no header may have")]
    InvalidHeader { name: String },
}

pub(super) struct Transport {
    client: Client,
    config: ModelConfig,
    base: Url,
    folder: PathBuf,
    secrets: Secrets,
    /// The key, or the last token from the command.
    key: RefCell<Option<Secret>>,
    runtime: tokio::runtime::Runtime,
}

/// An attempt that has failed.
struct AttemptError {
    error: StepError,
    may_retry: bool,
    pause: Option<Duration>,
}

fn unavailable(why: impl std::fmt::Display) -> StepError {
    ReasonCode::ModelUnavailable.because(why)
}

impl Transport {
    pub fn new(config: &ModelConfig, bench: &BenchConfig) -> Result<Self, TransportError> {
        let (base, secrets, cause) = (config.base()?, bench.secrets.clone(), |error: reqwest::Error| {
            TransportError::Client(root_cause(&error.without_url()))
        });
        // A redirect would take the key along to wherever it leads.
        let mut builder =
            http::client().redirect(reqwest::redirect::Policy::none()).connect_timeout(Duration::from_secs(15));
        let is_local =
            base.host_str().is_some_and(|host| ["localhost", "[::1]"].contains(&host) || host.starts_with("127."));
        builder = match config.proxy.as_deref() {
            None if !is_local => builder,
            None | Some("") => builder.no_proxy(),
            Some(proxy) => builder.proxy(Proxy::all(secrets.fill_for_program(proxy)?.expose()).map_err(cause)?),
        };
        if let Some(path) = &config.ca_file {
            let certificates =
                Certificate::from_pem_bundle(&files::read(path, MIB)?).ok().filter(|all| !all.is_empty());
            builder = builder
                .tls_certs_merge(certificates.ok_or_else(|| TransportError::NoCertificate { path: path.clone() })?);
        }
        let key = config
            .key()?
            .map(|key| secrets.fill(&key))
            .transpose()?
            .map(|key| secrets.mark_secret(key.expose().trim()));
        let client =
            builder.timeout(config.timeout.map_or(DEFAULT_TIMEOUT, |duration| duration.0)).build().map_err(cause)?;
        let runtime = http::runtime()?;
        Ok(Self {
            client,
            config: config.clone(),
            base,
            folder: bench.folder.clone(),
            secrets,
            key: RefCell::new(key),
            runtime,
        })
    }

    pub fn post(&self, path: &str, body: &Value, check_cancelled: CancelCheck) -> Result<Value, StepError> {
        let usual = match self.config.provider {
            _ if self.config.token_command.is_some() => "authorization",
            Provider::Anthropic => "x-api-key",
            Provider::Gemini => "x-goog-api-key",
            _ if self.config.is_on("azure.com") => "api-key",
            _ => "authorization",
        };
        json_of(&self.send_with_retries(
            || Ok(self.request(Method::POST, path, self.config.key_header.as_deref().unwrap_or(usual))?.json(body)),
            check_cancelled,
        )?)
    }

    pub fn get(&self, path: &str, check_cancelled: CancelCheck) -> Result<Value, StepError> {
        json_of(&self.send_with_retries(|| self.request(Method::GET, path, "x-api-key"), check_cancelled)?)
    }

    pub fn put_without_key(&self, url: &str, bytes: &[u8], check_cancelled: CancelCheck) -> Result<(), StepError> {
        self.send_with_retries(|| Ok(self.client.put(url).body(bytes.to_vec())), check_cancelled).map(drop)
    }

    fn request(&self, method: Method, path: &str, key_header: &str) -> Result<RequestBuilder, TransportError> {
        let (mut url, mut headers, mut key) = (self.base.clone(), HeaderMap::new(), self.key.borrow_mut());
        url.set_path(&format!("{}/{path}", self.base.path().trim_end_matches('/')));
        if let (None, Some([program, arguments @ ..])) = (&*key, self.config.token_command.as_deref()) {
            let printed = process::run(
                Command::new(process::find(program, &self.folder)?).args(arguments).current_dir(&self.folder),
                Duration::from_secs(60),
            );
            *key = Some(
                self.secrets
                    .mark_secret(printed.map_err(|error| TransportError::TokenCommand { cause: error })?.trim()),
            );
        }
        let version = (self.config.provider == Provider::Anthropic)
            .then(|| Ok::<_, TransportError>(("anthropic-version", anthropic::VERSION.into())));
        let key = key.iter().map(Secret::expose).map(|key| {
            Ok((
                key_header,
                if key_header.eq_ignore_ascii_case("authorization") { format!("Bearer {key}") } else { key.into() },
            ))
        });
        for header in version.into_iter().chain(key).chain(
            self.config
                .headers
                .iter()
                .map(|(name, value)| Ok((name.as_str(), self.secrets.fill_for_program(value)?.expose().into()))),
        ) {
            let (name, value) = header?;
            let parsed = name.parse::<reqwest::header::HeaderName>().ok().zip(HeaderValue::from_str(&value).ok());
            let (name, value) = parsed.ok_or_else(|| TransportError::InvalidHeader { name: name.to_string() })?;
            headers.insert(name, value);
        }
        Ok(self.client.request(method, url).headers(headers))
    }

    fn send_with_retries(
        &self,
        request: impl Fn() -> Result<RequestBuilder, TransportError>,
        check_cancelled: CancelCheck,
    ) -> Result<Vec<u8>, StepError> {
        let (retries, mut attempt) = (self.config.retries.unwrap_or(DEFAULT_RETRIES), 0);
        loop {
            let request = request().map_err(|why| unavailable(format!("cannot be used: {why}")))?;
            let failure = match self.run_cancellable(self.attempt(request, attempt == 0), check_cancelled)? {
                Ok(body) => return Ok(body),
                Err(failure) => failure,
            };
            let jitter = millis(u64::from(getrandom::u32().unwrap_or(0) % 250));
            let pause = failure.pause.unwrap_or(millis(500 << attempt.min(6)) + jitter);
            let remark = match failure.may_retry {
                true if pause > MAX_PAUSE => format!("; it asks to wait for {}", PlanDuration(pause)),
                true if attempt < retries => {
                    self.run_cancellable(async { tokio::time::sleep(pause).await }, check_cancelled)?;
                    attempt += 1;
                    continue;
                }
                _ if attempt > 0 => format!("; it was tried {} times", attempt + 1),
                _ => String::new(),
            };
            return Err(failure.error.code.because(self.secrets.redact(&format!("{}{remark}", failure.error))));
        }
    }

    fn run_cancellable<T>(&self, work: impl Future<Output = T>, check_cancelled: CancelCheck) -> Result<T, StepError> {
        let mut work = std::pin::pin!(work);
        loop {
            check_cancelled()?;
            if let Ok(done) = self.runtime.block_on(async { tokio::time::timeout(millis(100), &mut work).await }) {
                return Ok(done);
            }
        }
    }

    async fn attempt(&self, request: RequestBuilder, is_first: bool) -> Result<Vec<u8>, AttemptError> {
        let lost = |why: String| {
            let may_retry = !why.contains("certificate") && !why.contains("larger than");
            let hint = if why.contains("UnknownIssuer") { "; name its authority as `ca_file`" } else { "" };
            AttemptError {
                error: unavailable(format!(
                    "cannot be reached at {}: {why}{hint}",
                    self.base.origin().ascii_serialization()
                )),
                may_retry,
                pause: None,
            }
        };
        let response = request.send().await.map_err(|error| lost(root_cause(&error.without_url())))?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = http::body_of(response, MAX_REPLY_BYTES).await.map_err(|error| lost(root_cause(&*error)))?;
        if status.is_success() {
            return Ok(body);
        }
        let mut failure = status_error(status, &headers, &String::from_utf8_lossy(&body));
        if status == StatusCode::UNAUTHORIZED && self.config.token_command.is_some() && is_first {
            self.key.take();
            (failure.may_retry, failure.pause) = (true, Some(Duration::ZERO));
        }
        Err(failure)
    }
}

fn json_of(body: &[u8]) -> Result<Value, StepError> {
    serde_json::from_slice(body)
        .map_err(|error| ReasonCode::ModelReply.because(format!("did not answer in JSON ({error}); check its `url`")))
}

fn status_error(status: StatusCode, headers: &HeaderMap, body: &str) -> AttemptError {
    let (json, header) =
        (body.parse::<Value>().unwrap_or_default(), |name: &str| headers.get(name)?.to_str().ok().map(str::trim));
    let message: String =
        json["error"]["message"].as_str().or(json["error"].as_str()).unwrap_or(body).chars().take(500).collect();
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let until = |date: &str| {
        Some(
            (chrono::DateTime::parse_from_rfc2822(date).ok()?.to_utc() - chrono::Utc::now())
                .to_std()
                .unwrap_or_default(),
        )
    };
    let hinted = || {
        super::items(&json["error"]["details"])
            .find_map(|detail| seconds(detail["retryDelay"].as_str()?.trim_end_matches('s')))
    };
    let pause = header("retry-after-ms")
        .and_then(seconds)
        .map(|pause| pause / 1000)
        .or(header("retry-after").and_then(|text| seconds(text).or(until(text))))
        .or_else(hinted);
    let says = |words: &[&str]| words.iter().any(|word| body.to_lowercase().contains(word));
    let (code, what) = match status.as_u16() {
        400..500 if status == StatusCode::PAYMENT_REQUIRED || says(&QUOTA_WORDS) => {
            (ReasonCode::ModelQuota, "has spent its quota")
        }
        400 if says(&["content_filter", "content_policy"]) => (ReasonCode::ModelRefused, "refused"),
        400 | 413 if says(&["context size", "context length", "context_length", "prompt is too long"]) => {
            (ReasonCode::ModelTruncated, "has too small a context")
        }
        401 | 403 => (ReasonCode::ModelUnavailable, "does not accept the key"),
        _ => (ReasonCode::ModelUnavailable, "cannot be used"),
    };
    let is_transient = code == ReasonCode::ModelUnavailable && matches!(status.as_u16(), 408 | 409 | 429 | 500..);
    AttemptError {
        error: code.because(format!("{what}: {status}: {message}")),
        may_retry: header("x-should-retry").map_or(is_transient, |value| value == "true"),
        pause,
    }
}
