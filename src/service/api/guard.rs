//! Who may ask. The socket is guarded by its file's permissions, and TCP by a token.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Form;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::{Problem, Shared};
use crate::config::BenchConfig;
use crate::service::state::ServiceState;
use crate::service::{ServiceError, TokenError};

const MIN_TOKEN_CHARACTERS: usize = 16;
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; style-src 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'";

/// `None` where nothing listens on TCP.
pub fn token(config: &BenchConfig) -> Result<Option<String>, ServiceError> {
    let filled = |_| match config.service.token.as_ref().map(|token| config.secrets.fill(token)) {
        Some(Ok(token)) if token.chars().count() >= MIN_TOKEN_CHARACTERS => Ok(token),
        Some(Ok(_)) => Err(ServiceError::Token(TokenError::TooShort)),
        Some(Err(why)) => Err(ServiceError::Token(why.into())),
        None => Err(ServiceError::Token(TokenError::Missing)),
    };
    config.service.listen.map(filled).transpose()
}

fn is_same(given: &str, wanted: &str) -> bool {
    Sha256::digest(given)[..].ct_eq(&Sha256::digest(wanted)[..]).into()
}

/// Cookies know no ports, so each bench of a box has its own name.
fn cookie(config: &BenchConfig, token: &str) -> String {
    format!(
        "benchpilot-{}={}",
        config.service.listen.map_or(0, |address| address.port()),
        hex::encode(Sha256::digest(format!("page {token}")))
    )
}

/// Another name that leads here is a web page's attempt at DNS rebinding.
fn is_own_host(host: &str, config: &BenchConfig) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    let own = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
    let names = ["localhost", own.trim(), &format!("{}.local", own.trim())].map(String::from);
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || names.iter().chain(&config.service.hosts).any(|known| !name.is_empty() && known.eq_ignore_ascii_case(name))
}

fn has_token(headers: &HeaderMap, config: &BenchConfig) -> bool {
    let Ok(Some(token)) = token(config) else { return false };
    let values = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values(header::AUTHORIZATION).filter_map(|value| value.strip_prefix("Bearer ")).any(|given| is_same(given, &token))
        || values(header::COOKIE)
            .flat_map(|value| value.split(';'))
            .any(|given| is_same(given.trim(), &cookie(config, &token)))
}

fn login_page() -> Response {
    (StatusCode::UNAUTHORIZED, Html(include_str!("page/login.html").replace("/*style*/", crate::report::STYLE)))
        .into_response()
}

pub(super) async fn guard(
    State((service, is_tcp)): State<(Arc<ServiceState>, bool)>,
    request: Request,
    next: Next,
) -> Response {
    let (config, headers) = (service.config(), request.headers());
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let is_foreign_origin = text(header::ORIGIN)
        .is_some_and(|origin| origin.split_once("://").is_none_or(|(_, origin)| !origin.eq_ignore_ascii_case(host)));
    let mut response = if is_foreign_origin || !is_own_host(host, &config) {
        Problem(
            StatusCode::FORBIDDEN,
            "the Host or Origin is foreign; list this machine's other names under `hosts` in [service]".into(),
        )
        .into_response()
    } else if !is_tcp
        || has_token(headers, &config)
        || (request.method(), request.uri().path()) == (&Method::POST, "/login")
    {
        next.run(request).await
    } else if request.uri().path() == "/" {
        login_page()
    } else {
        Problem(
            StatusCode::UNAUTHORIZED,
            "the token is missing or wrong; send it as `Authorization: Bearer TOKEN`".into(),
        )
        .into_response()
    };
    let headers = response.headers_mut();
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

#[derive(serde::Deserialize)]
pub(super) struct Login {
    token: String,
}

pub(super) async fn log_in(State(service): Shared, Form(login): Form<Login>) -> Response {
    let config = service.config();
    match token(&config) {
        Ok(Some(token)) if is_same(login.token.trim(), &token) => {
            let cookie = format!("{}; HttpOnly; SameSite=Strict; Path=/; Max-Age=2592000", cookie(&config, &token));
            ([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response()
        }
        _ => login_page(),
    }
}
