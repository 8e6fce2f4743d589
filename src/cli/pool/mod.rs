//! `run --pool`, and `pool`.

mod server;

use std::path::PathBuf;

use clap::Subcommand;

use super::run::{DEFAULT_OUT, conclude, progress, stop_on_signals};
use super::{Exit, Status, say, warn};
use crate::config::{PoolAddress, Secrets};
use crate::plan::Test;
use crate::report;
use crate::run::{FolderLock, Log, new_id};
use crate::service::RunRequest;
use crate::service::pool::{Access, DEFAULT_WAIT, Follower, Pool, PoolError, PoolStatus};
use crate::step::PlanDuration;
use crate::util::clock::StopFlag;

const ADDRESS: &str = "nats://HOST:PORT/NAME";

#[derive(clap::Args)]
#[group(id = "on_pool")]
pub struct RunArguments {
    /// A pool of benches to run on, whose token is in BENCHPILOT_POOL_TOKEN
    #[arg(long, value_name = ADDRESS, group = "place", conflicts_with = "retries", value_parser = AddressParser)]
    pub pool: Option<PoolAddress>,
    /// How long a test waits for a bench of the pool that can take it, before it is an error [default: 5m]
    #[arg(long, value_name = "DURATION", conflicts_with_all = ["bench", "remote"])]
    wait: Option<PlanDuration>,
    /// Queue the run in the pool, print its id and leave. `benchpilot pool fetch` gets its reports
    #[arg(long, conflicts_with_all = ["bench", "remote", "out", "json"])]
    detach: bool,
}

#[derive(clap::Args)]
pub struct Output {
    /// Where the reports go [default: benchpilot-out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print result.json, and the progress on standard error
    #[arg(long)]
    pub json: bool,
    /// Print each test's steps
    #[arg(short, long)]
    pub verbose: bool,
}

#[derive(clap::Args)]
pub struct Named {
    /// The pool, whose token is in BENCHPILOT_POOL_TOKEN
    #[arg(long, value_name = ADDRESS, value_parser = AddressParser)]
    pool: PoolAddress,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the benches, their health and the queue
    Status {
        #[command(flatten)]
        named: Named,
        #[arg(long)]
        json: bool,
    },
    /// Wait for a run's end, and write its reports. Ctrl-C leaves the run going
    Fetch {
        run: String,
        #[command(flatten)]
        named: Named,
        #[command(flatten)]
        output: Output,
    },
    /// Cancel a run. The tests that are running end with their teardown
    Cancel {
        run: String,
        #[command(flatten)]
        named: Named,
    },
    /// Start the NATS server for a rack's pools, with TLS and a token
    Serve(server::Arguments),
}

/// Unlike clap's own parsers, it does not repeat an address that it refuses, which may hold a secret.
#[derive(Clone)]
struct AddressParser;

impl clap::builder::TypedValueParser for AddressParser {
    type Value = PoolAddress;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        text: &std::ffi::OsStr,
    ) -> Result<PoolAddress, clap::Error> {
        let refusal = |why| clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("--pool: {why}\n"));
        text.to_string_lossy().parse().map_err(refusal)
    }
}

impl From<PoolError> for Exit {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::File(_) | PoolError::Report(_) | PoolError::Thread(_) | PoolError::Unreadable { .. } => {
                Self::error(error)
            }
            _ if error.is_transient() => Self::error(error),
            _ => Self::usage(error),
        }
    }
}

fn connect(address: &PoolAddress) -> Result<Pool, PoolError> {
    Pool::connect(&Access::from_environment(address.server.clone(), &Secrets::default()), &address.name)
}

impl Output {
    /// Before anything can go wrong, so that no earlier run's verdicts are left to be taken for this one's.
    fn claim(&self) -> Result<(PathBuf, FolderLock), Exit> {
        let folder = self.out.clone().unwrap_or(DEFAULT_OUT.into());
        let lock = FolderLock::take(&folder).map_err(Exit::error)?;
        report::remove_old(&folder).map_err(Exit::error)?;
        Log::create(&folder, Secrets::default(), Box::new(|_| {})).map_err(Exit::error)?;
        Ok((folder, lock))
    }

    fn follow(&self, pool: &Pool, run: &str, folder: &std::path::Path, cancel: &StopFlag) -> Result<Status, Exit> {
        let mut progress = progress(self.json, self.verbose);
        let summary = Follower::new(pool, run, folder, &mut |record| progress.show(record))?
            .follow(cancel, &StopFlag::default())?;
        summary.map_or(Ok(Status::Error), |summary| conclude(&summary, folder, self.json))
    }
}

pub fn run(
    address: &PoolAddress,
    arguments: &RunArguments,
    request: RunRequest,
    tests: &[Test],
    output: &Output,
) -> Result<Status, Exit> {
    let claimed = (!arguments.detach).then(|| output.claim()).transpose()?;
    let (pool, id, cancel) = (connect(address)?, new_id(), stop_on_signals()?);
    let title = request.plans.iter().map(|plan| plan.display().to_string()).collect::<Vec<_>>().join(", ");
    pool.submit(&id, &title, request, tests, arguments.wait.unwrap_or(DEFAULT_WAIT))?;
    let Some((folder, _lock)) = claimed else {
        say(id);
        return Ok(Status::Passed);
    };
    warn(format!("note: the pool {} has queued this as the run {id}", pool.name));
    output.follow(&pool, &id, &folder, &cancel)
}

pub fn pool(command: &Command) -> Result<Status, Exit> {
    match command {
        Command::Status { named, json } => {
            let status = connect(&named.pool)?.status()?;
            if *json { say(serde_json::json!(status)) } else { print_status(&status) }
        }
        Command::Fetch { run, named, output } => {
            let (folder, _lock) = output.claim()?;
            return output.follow(&connect(&named.pool)?, run, &folder, &StopFlag::default());
        }
        Command::Cancel { run, named } => {
            let was_open = connect(&named.pool)?.cancel(run)?;
            say(if was_open {
                format!("The run {run} is cancelled.")
            } else {
                format!("The run {run} is over already.")
            });
        }
        Command::Serve(arguments) => return server::serve(arguments),
    }
    Ok(Status::Passed)
}

fn print_status(status: &PoolStatus) {
    // Text from a bench must not steer the terminal.
    let line = |text: String| say(text.replace(char::is_control, " ").trim_end());
    say(format!("Benches of the pool {}:{}", status.name, if status.benches.is_empty() { " none" } else { "" }));
    let width = status.benches.iter().map(|bench| bench.name.chars().count()).max().unwrap_or(0);
    for bench in &status.benches {
        let variant = bench.variant.as_ref().map(|variant| format!("[{variant}] ")).unwrap_or_default();
        line(format!(
            "  {:width$}  {:6}  {variant}{}",
            bench.name,
            bench.state,
            bench.detail.as_deref().unwrap_or_default()
        ));
    }
    say(format!("Runs:{}", if status.runs.is_empty() { " none" } else { "" }));
    for run in &status.runs {
        let left = if run.jobs_left > 0 { format!(", jobs left: {}", run.jobs_left) } else { String::new() };
        line(format!("  {}  {:9}  {} (tests: {}{left})", run.id, run.state, run.title, run.tests));
    }
}
