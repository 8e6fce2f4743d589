//! HTTP clients for code that is not asynchronous.

use reqwest::ClientBuilder;

/// It trusts the system's certificates, so that it works behind a company's proxy.
#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but cross-compiles with a plain C compiler")]
pub fn client() -> ClientBuilder {
    // It fails only if it has been done before.
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder()
}

pub fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(16).build()
}
