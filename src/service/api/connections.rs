//! Accepts connections within bounds, so that idle ones can starve neither clients nor runs.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::serve::Listener;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

/// For each listener. With a file open for each, that leaves runs half of the usual 1024 descriptors.
const MAX_CONNECTIONS: usize = 128;
/// For a handshake, and for a request's head, the wait between two requests included.
const MAX_IDLE: Duration = Duration::from_secs(20);
/// After this a connection takes no further request, and after as long again it is cut. No step takes so long.
const MAX_AGE: Duration = Duration::from_secs(2 * 3600);

/// Whether a request on this connection has been let in.
#[derive(Clone, Default)]
pub struct Admission(Arc<AtomicBool>);

impl Admission {
    pub fn grant(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub async fn accept(mut listener: impl Listener, router: Router, tls: Option<TlsAcceptor>) {
    let mut open: VecDeque<(JoinHandle<()>, Admission)> = VecDeque::new();
    loop {
        let (stream, _) = listener.accept().await;
        open.retain(|(task, _)| !task.is_finished());
        if open.len() >= MAX_CONNECTIONS {
            // The stranger who has waited longest makes room. Where all are clients, the new one is turned away.
            let stranger = open.iter().position(|(_, admission)| !admission.0.load(Ordering::Relaxed));
            let Some((task, _)) = stranger.and_then(|index| open.remove(index)) else { continue };
            task.abort();
            let _ = task.await;
        }
        let (admission, tls) = (Admission::default(), tls.clone());
        let router = router.clone().layer(Extension(admission.clone()));
        let task = tokio::spawn(async move {
            let Some(tls) = tls else { return converse(stream, router).await };
            if let Ok(Ok(stream)) = timeout(MAX_IDLE, tls.accept(stream)).await {
                converse(stream, router).await;
            }
        });
        open.push_back((task, admission));
    }
}

async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static, router: Router) {
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(MAX_IDLE)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router))
    );
    if timeout(MAX_AGE, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(MAX_AGE, connection).await;
    }
}
