//! A rack as one pool: a queue of tests on NATS JetStream, which benches work off.
//!
//! The queue only offers a job, and may do so twice. Who holds a job and how it has ended is in its
//! [`records::JobState`], which changes by compare-and-swap alone. That is what gives each test one verdict.

mod attempt;
mod claim;
mod collector;
mod connection;
mod evidence;
mod follower;
mod member;
mod planning;
mod plans;
mod presence;
mod queue;
mod records;
mod routes;
mod schedule;
mod server;
mod share;
mod split;
mod status;
mod submit;
mod table;
mod turns;

pub use connection::{Access, TOKEN_VARIABLE};
pub use follower::Follower;
pub(super) use member::spawn;
pub(super) use schedule::{Cause, await_schedules, fire};
pub use server::Pool;
pub(super) use share::{POOL_SOURCE, Shares, Task};
pub use status::PoolStatus;
pub use submit::DEFAULT_WAIT;
pub(super) use turns::PoolState;

use super::bundle::BundleError;
use crate::config::SecretError;
use crate::report::ReportError;
use crate::util::files::FileError;
use crate::util::tls::TlsError;

#[derive(Debug, thiserror::Error)]
pub enum PoolError {
    #[error("cannot reach the pool's server at {url}: {cause}")]
    Unreachable { url: String, cause: String },
    #[error("the pool's server at {url} has refused {what}; set BENCHPILOT_POOL_TOKEN to the server's token")]
    Unauthorized { url: String, what: &'static str },
    #[error("{url} is not on loopback, so it needs credentials; set BENCHPILOT_POOL_TOKEN")]
    NeedsCredentials { url: String },
    #[error(
        "there is no TLS with the pool's server at {url}: {cause}. Off loopback TLS is required; name the server's \
         certificate as `certificate` under [pool], or in BENCHPILOT_POOL_CERTIFICATE"
    )]
    NoTls { url: String, cause: String },
    #[error(
        "the server at {url} can be reached from other machines and asks for no {lacks}, so anyone could drive the \
         benches; start it with `benchpilot pool serve`"
    )]
    Unguarded { url: String, lacks: &'static str },
    #[error("the server at {url} has no JetStream; start it with `benchpilot pool serve`")]
    NoJetStream { url: String },
    #[error("`token` under [pool]: {0}")]
    Secret(#[from] SecretError),
    #[error("the pool's certificate: {0}")]
    Certificate(#[from] TlsError),
    #[error("the pool's credentials cannot be used: {0}")]
    Credentials(String),
    #[error("the pool's server cannot {action}: {cause}")]
    Server { action: &'static str, cause: String },
    #[error("{what} in the pool cannot be read: {cause}")]
    Unreadable { what: String, cause: String },
    #[error("the pool has no run `{0}`; `benchpilot pool status` lists those of the last seven days")]
    UnknownRun(String),
    #[error("the run has more than the limit of {limit} tests{place}")]
    TooManyTests { limit: usize, place: &'static str },
    #[error("the benches have refused the plans: {0}")]
    Rejected(String),
    #[error(transparent)]
    Bundle(#[from] BundleError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Report(#[from] ReportError),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

impl PoolError {
    /// Whether it may pass without anybody's doing.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Unreachable { .. } | Self::Server { .. })
    }

    fn unreadable(what: impl ToString, cause: impl ToString) -> Self {
        Self::Unreadable { what: what.to_string(), cause: cause.to_string() }
    }
}

/// Makes any text a part of a key.
fn key_of(text: impl AsRef<[u8]>) -> String {
    crate::route::short_hash(text.as_ref())
}

fn random_id() -> String {
    format!("{:016x}", getrandom::u64().unwrap_or_else(|_| chrono::Utc::now().timestamp_micros() as u64))
}
