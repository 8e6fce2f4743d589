//! Who may ask. The socket is guarded by its file's permissions, and TCP by a token.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Form;
use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::connections::Admission;
use super::page::sign_in_form;
use super::{Problem, Shared};
use crate::config::{BenchConfig, Secret};
use crate::service::state::ServiceState;
use crate::service::{ServiceError, TokenError};

const MIN_TOKEN_CHARACTERS: usize = 16;
const COOKIE_SECONDS: u32 = 30 * 24 * 3600;
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; style-src 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'";

/// `None` where nothing listens on TCP.
pub fn token(config: &BenchConfig) -> Result<Option<Secret>, ServiceError> {
    let filled = |_| match config.service.token.as_ref().map(|token| config.secrets.fill(token)) {
        Some(Ok(token)) if token.expose().chars().count() >= MIN_TOKEN_CHARACTERS => Ok(token),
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
fn cookie_name(config: &BenchConfig) -> String {
    format!("benchpilot-{}", config.service.listen.map_or(0, |address| address.port()))
}

fn cookie(config: &BenchConfig, token: &Secret) -> String {
    format!("{}={}", cookie_name(config), hex::encode(Sha256::digest(format!("page {}", token.expose()))))
}

/// Another name that leads here is a web page's attempt at DNS rebinding.
fn is_own_host(host: &str, config: &BenchConfig) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    let names = crate::util::host::usual_names();
    name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || names.iter().chain(&config.service.hosts).any(|known| !name.is_empty() && known.eq_ignore_ascii_case(name))
}

fn has_token(headers: &HeaderMap, config: &BenchConfig) -> bool {
    let Ok(Some(token)) = token(config) else { return false };
    let values = |name| headers.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values(header::AUTHORIZATION)
        .filter_map(|value| value.strip_prefix("Bearer "))
        .any(|given| is_same(given, token.expose()))
        || values(header::COOKIE)
            .flat_map(|value| value.split(';'))
            .any(|given| is_same(given.trim(), &cookie(config, &token)))
}

/// Only the token of `benchpilot record`, which serves once, may be in a link.
fn is_signing_in_or_out(request: &Request, service: &ServiceState) -> bool {
    let is_link = service.recording_file.is_some() && request.uri().query().is_some();
    (request.method() == Method::POST || is_link) && ["/login", "/logout"].contains(&request.uri().path())
}

/// A person who follows a link, and not a program.
fn wants_page(request: &Request) -> bool {
    let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    request.method() == Method::GET
        && (accepted.contains("text/html") || ["/", "/login"].contains(&request.uri().path()))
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
    } else if !is_tcp || has_token(headers, &config) {
        request.extensions().get().map(Admission::grant);
        next.run(request).await
    } else if is_signing_in_or_out(&request, &service) {
        next.run(request).await
    } else if wants_page(&request) {
        sign_in_form(request.uri().path_and_query().map_or("/", |address| address.as_str()), false)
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
pub(super) struct SignIn {
    #[serde(default)]
    token: String,
    #[serde(default)]
    next: String,
}

/// A link in a mail comes from another site, and must still carry the cookie. Other requests from there are refused.
fn set_cookie(config: &BenchConfig, cookie: &str, seconds: u32, next: &str) -> Response {
    let secure = if config.service.tls.is_some() { "; Secure" } else { "" };
    let cookie = format!("{cookie}; HttpOnly; SameSite=Lax; Path=/; Max-Age={seconds}{secure}");
    ([(header::SET_COOKIE, cookie)], Redirect::to(next)).into_response()
}

pub(super) async fn sign_in(
    State(service): Shared,
    headers: HeaderMap,
    Form(SignIn { token: given, next }): Form<SignIn>,
) -> Response {
    let config = service.config();
    if given.is_empty() && has_token(&headers, &config) {
        return Redirect::to("/").into_response();
    }
    let is_here =
        next.starts_with('/') && !next.starts_with("//") && next.chars().all(|c| c.is_ascii_graphic() && c != '\\');
    let next = if is_here { &next } else { "/" };
    match token(&config) {
        Ok(Some(token)) if is_same(given.trim(), token.expose()) => {
            set_cookie(&config, &cookie(&config, &token), COOKIE_SECONDS, next)
        }
        _ => sign_in_form(next, true),
    }
}

pub(super) async fn sign_out(State(service): Shared) -> Response {
    set_cookie(&service.config(), &format!("{}=", cookie_name(&service.config())), 0, "/")
}
