//! `serve`, `schedule` and `mcp`.

use std::path::PathBuf;

use sd_notify::NotifyState;
use serde_json::json;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{Exit, Status, say};
use crate::config::BenchConfig;
use crate::service::client::{Client, is_listening};
use crate::service::{Scheduler, Service, ServiceError, journal, mcp, upcoming};
use crate::util::clock::{Timestamp, millis, sleep_until};

#[derive(clap::Args)]
pub struct ServeArguments {
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
}

#[derive(clap::Args)]
pub struct ScheduleArguments {
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// How many firings of each entry
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..=1000))]
    count: u16,
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct McpArguments {
    /// The bench file. If its service is running, that is used
    #[arg(long, value_name = "FILE", required_unless_present = "remote")]
    bench: Option<PathBuf>,
    /// A service elsewhere, whose token is in BENCHPILOT_TOKEN
    #[arg(long, value_name = "URL|SOCKET", conflicts_with = "bench")]
    remote: Option<String>,
}

/// Outside systemd there is nobody to tell.
fn notify(states: &[NotifyState]) {
    let _ = sd_notify::notify(states);
}

/// This thread is the scheduler, so the watchdog starves when either that or the runner hangs.
pub fn serve(ServeArguments { bench }: &ServeArguments) -> Result<Status, Exit> {
    let config = BenchConfig::load(bench)?;
    journal::init(&config.name);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP]).map_err(Exit::error)?;
    let service = Service::start(config)
        .map_err(|error| if let ServiceError::Token(_) = error { Exit::usage(error) } else { Exit::error(error) })?;
    let (state, mut scheduler) = (&service.state, Scheduler::new(service.state.clone()).map_err(Exit::error)?);
    let (mut headline, mut was_alive, mut last_watchdog_ping) = (String::new(), true, Timestamp::default());
    notify(&[NotifyState::Ready]);
    loop {
        for signal in signals.pending() {
            if signal != SIGHUP {
                journal::stopping();
                notify(&[NotifyState::Stopping]);
                return Ok(Status::Passed);
            }
            journal::reloaded(
                BenchConfig::load(bench).map_err(ServiceError::from).and_then(|config| state.reconfigure(config)),
            );
        }
        scheduler.tick();
        // The runner would notice too, but not in the middle of a long step.
        state.end_lease(|lease| lease.has_expired());
        if std::mem::replace(&mut headline, state.headline()) != headline {
            notify(&[NotifyState::Status(&headline)]);
        }
        let is_alive = state.is_alive();
        if std::mem::replace(&mut was_alive, is_alive) && !is_alive {
            journal::hung();
        }
        if is_alive && last_watchdog_ping.elapsed() > millis(900) {
            last_watchdog_ping = Timestamp::now();
            notify(&[NotifyState::Watchdog]);
        }
        sleep_until(Timestamp::now() + millis(200));
    }
}

pub fn schedule(arguments: &ScheduleArguments) -> Result<Status, Exit> {
    let config = BenchConfig::load(&arguments.bench)?;
    let entries = config.schedule.iter().zip(upcoming(&config, arguments.count.into()).map_err(Exit::error)?);
    if arguments.json {
        say(json!(
            entries
                .map(|(entry, (when, next))| json!({ "name": entry.name, "when": when, "next": next }))
                .collect::<Vec<_>>()
        ));
        return Ok(Status::Passed);
    }
    for (entry, (when, next)) in entries {
        say(format!("{}: {when}", entry.name));
        next.iter()
            .for_each(|time| say(format!("  {}", time.with_timezone(&entry.zone()).format("%a %Y-%m-%d %H:%M:%S %Z"))));
    }
    config.schedule.is_empty().then(|| say("The bench file has no [[schedule]]."));
    Ok(Status::Passed)
}

pub fn mcp(arguments: &McpArguments) -> Result<Status, Exit> {
    let folder = tempfile::tempdir().map_err(Exit::error)?;
    let (address, _own) = match arguments.bench.as_deref().map(BenchConfig::load).transpose()? {
        None => (arguments.remote.clone().unwrap_or_default(), None),
        Some(config) if is_listening(&config.socket()) => (config.socket().display().to_string(), None),
        Some(config) => {
            let socket = folder.path().join("api.sock");
            (socket.display().to_string(), Some(Service::for_sessions(config, &socket).map_err(Exit::error)?))
        }
    };
    let (client, stop, runtime) = (
        Client::new(&address).map_err(Exit::error)?,
        super::run::stop_on_signals()?,
        crate::util::http::runtime().map_err(Exit::error)?,
    );
    let served = runtime.block_on(mcp::serve(client, stop));
    // The read of standard input cannot be cancelled.
    runtime.shutdown_background();
    served.map(|()| Status::Passed).map_err(Exit::error)
}
