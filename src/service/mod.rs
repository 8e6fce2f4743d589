//! The headless service: a schedule, a queue, one thread that owns the bench, and an API.

mod api;
mod archive;
pub mod bundle;
pub mod client;
mod comparison;
mod history;
pub mod journal;
mod lease;
pub mod mcp;
mod plan_list;
pub mod pool;
mod record;
pub mod recording;
mod recovery;
mod relay;
mod retention;
mod scheduler;
mod script_run;
mod state;
mod timetable;
mod webhook;
mod worker;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use record::{RunRecord, State};
pub use recovery::{close_dead_runs, run_folders};
pub use scheduler::{Scheduler, upcoming};
pub use script_run::ScriptRun;
pub use state::RunRequest;

use self::archive::Archive;
use self::state::ServiceState;
use self::worker::BenchWorker;
use crate::config::{BenchConfig, FormatError, Problems, SecretError};
use crate::util::files::{self, FileError};
use crate::util::sync::Worker;
use crate::util::tls::TlsError;

/// Why the API has no token.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TokenError {
    #[error(transparent)]
    Secret(#[from] SecretError),
    #[error("it is too short")]
    TooShort,
    #[error("write token = \"${{secret:API_TOKEN}}\"")]
    Missing,
}

#[derive(Debug, thiserror::Error)]
pub enum ServiceError {
    #[error("{0}; name a writable `state_dir` in the bench file, which under systemd is the unit's StateDirectory")]
    File(#[from] FileError),
    #[error("a service is running on {0} already")]
    Running(PathBuf),
    #[error(transparent)]
    History(#[from] history::HistoryError),
    #[error("cannot listen on {address}: {problem}")]
    Listen { address: String, problem: String },
    #[error("`listen` needs a `token` of at least 16 characters under [service]: {0}")]
    Token(TokenError),
    #[error("`tls` under [service]: {0}; `benchpilot init --tls` makes a certificate")]
    Tls(#[from] TlsError),
    #[error("{0} was left as it is: {1}")]
    Format(PathBuf, FormatError),
    #[error(transparent)]
    BenchFile(#[from] Problems),
    #[error("`state_dir`, `socket`, `listen` and `tls` change only with a restart")]
    NeedsRestart,
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

/// Dropping it ends the current run with teardown and a report.
pub struct Service {
    pub state: Arc<ServiceState>,
    // In this order: a pool gets its job back, and clients are told of their run's end, before the API goes.
    _pool: Option<Worker>,
    _worker: Worker,
    _api: Worker,
    _lock: Option<File>,
}

impl Service {
    pub fn start(config: BenchConfig) -> Result<Self, ServiceError> {
        let path = config.state_dir.join("service.lock");
        files::create_folder(&config.state_dir)?;
        let lock = File::create(&path).map_err(FileError::writing(&path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => ServiceError::Running(config.state_dir.clone()),
            TryLockError::Error(cause) => FileError::writing(&path)(cause).into(),
        })?;
        let archive = Archive::open(&config)?;
        let state = Arc::new(ServiceState::new(config, archive));
        recovery::recover(&state);
        recovery::report_unreadable(&state);
        let _api = api::serve(&state, &state.config().socket(), true)?;
        let _worker = BenchWorker::spawn(&state)?;
        Ok(Self { _pool: Some(pool::spawn(&state)?), _worker, state, _api, _lock: Some(lock) })
    }

    /// For the page alone, on the bench file's TCP address and a socket of the caller's. A recording is saved as `plan`.
    pub fn for_recording(config: BenchConfig, socket: &Path, plan: PathBuf) -> Result<Self, ServiceError> {
        let archive = Archive::in_memory(&config)?;
        let mut state = ServiceState::new(config, archive);
        state.recording_file = Some(plan);
        let state = Arc::new(state);
        Ok(Self {
            _api: api::serve(&state, socket, true)?,
            _worker: BenchWorker::spawn(&state)?,
            state,
            _pool: None,
            _lock: None,
        })
    }

    /// For sessions alone, on a socket of the caller's. It holds the bench only while a session does.
    pub fn for_sessions(config: BenchConfig, socket: &Path) -> Result<Self, ServiceError> {
        close_dead_runs(&config);
        let archive = Archive::in_memory(&config)?;
        let mut state = ServiceState::new(config, archive);
        state.holds_bench = false;
        let state = Arc::new(state);
        Ok(Self {
            _api: api::serve(&state, socket, false)?,
            _worker: BenchWorker::spawn(&state)?,
            state,
            _pool: None,
            _lock: None,
        })
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.state.shut_down();
        pool::await_schedules(&self.state);
    }
}
