//! HTTP clients for code that is not asynchronous.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use reqwest::{ClientBuilder, RequestBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::util::files::MIB;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub url: String,
    /// By default POST if there is a body, and else GET.
    pub method: Option<String>,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    pub body: Option<String>,
}

/// It trusts the system's certificates, so that it works behind a company's proxy.
pub fn client() -> ClientBuilder {
    // It fails only if it has been done before.
    let _ = super::tls::provider().install_default();
    reqwest::Client::builder()
}

pub fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    // Idle threads take work in turn, so with the usual ten seconds a client that polls keeps every one alive.
    let keep_alive = Duration::from_millis(100);
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(16)
        .thread_keep_alive(keep_alive)
        .build()
}

/// For equipment in the rack, where a redirect is more likely a login page than a success.
pub fn equipment_client() -> ClientBuilder {
    client().no_proxy().redirect(reqwest::redirect::Policy::none())
}

pub async fn body_of(mut response: reqwest::Response, limit: u64) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        body.extend(chunk);
        if body.len() as u64 > limit {
            return Err(format!("its answer is larger than the limit of {} MiB", limit / MIB).into());
        }
    }
    Ok(body)
}

/// Sends a request whose texts are final, and returns the text of a successful answer. No error holds the address.
pub fn call(request: &Request, timeout: Duration) -> Result<String, Box<dyn Error>> {
    let method = request.method.as_deref().unwrap_or(if request.body.is_some() { "POST" } else { "GET" });
    let call = equipment_client().timeout(timeout).build()?.request(method.to_uppercase().parse()?, &request.url);
    let call = request.headers.iter().fold(call, |call, (name, value)| call.header(name, value));
    runtime()?.block_on(async {
        let response = request
            .body
            .clone()
            .into_iter()
            .fold(call, RequestBuilder::body)
            .send()
            .await
            .map_err(reqwest::Error::without_url)?;
        let (status, text) =
            (response.status(), String::from_utf8_lossy(&body_of(response, 16 * MIB).await?).into_owned());
        if status.is_success() {
            Ok(text)
        } else {
            Err(format!("it answered {status} {}", crate::util::process::excerpt(&text)).trim_end().into())
        }
    })
}
