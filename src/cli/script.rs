//! `record`, and `session`, which the Python package starts.

use std::io::Read;
use std::path::PathBuf;

use super::run::stop_on_signals;
use super::{Exit, Status, say};
use crate::config::BenchConfig;
use crate::service::Service;
use crate::service::client::is_listening;
use crate::service::recording::Format;
use crate::util::clock::{Timestamp, millis, sleep_until};

#[derive(clap::Args)]
pub struct SessionArguments {
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
}

#[derive(clap::Args)]
pub struct RecordArguments {
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// The plan to write: a .toml or .csv file, or a .py file for pytest
    #[arg(long, value_name = "PLAN")]
    out: PathBuf,
    /// Where the page is served. The default is a free port for this machine alone
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:0")]
    listen: std::net::SocketAddr,
    /// Replace the plan if it is there
    #[arg(long)]
    force: bool,
}

/// Standard input closes however the script ends, so the bench is never left held.
pub fn session(SessionArguments { bench }: &SessionArguments) -> Result<Status, Exit> {
    let (config, folder) = (BenchConfig::load(bench)?, tempfile::tempdir().map_err(Exit::error)?);
    if is_listening(&config.socket()) {
        say(crate::util::files::resolved(&config.socket()).display());
        return Ok(Status::Passed);
    }
    let (socket, stop) = (folder.path().join("api.sock"), stop_on_signals()?);
    let _service = Service::for_sessions(config, &socket).map_err(Exit::error)?;
    say(socket.display());
    let at_end = stop.clone();
    std::thread::spawn(move || {
        while std::io::stdin().read(&mut [0; 64]).is_ok_and(|count| count > 0) {}
        at_end.raise();
    });
    while !stop.is_raised() {
        sleep_until(Timestamp::now() + millis(50));
    }
    Ok(Status::Passed)
}

pub fn record(arguments: &RecordArguments) -> Result<Status, Exit> {
    let RecordArguments { bench, out, listen, force } = arguments;
    let (mut config, folder) = (BenchConfig::load(bench)?, tempfile::tempdir().map_err(Exit::error)?);
    if Format::of_file(out).is_none() {
        return Err(Exit::usage("--out names a .toml, .csv or .py file"));
    } else if out.exists() && !force {
        return Err(Exit::usage(format!("{} is there already; --force replaces it", out.display())));
    } else if is_listening(&config.socket()) {
        return Err(Exit::usage("this bench's service is running; open its page, and choose Record there"));
    }
    let mut random = [0; 16];
    getrandom::fill(&mut random).map_err(Exit::error)?;
    let (token, scheme) = (hex::encode(random), if config.service.tls.is_some() { "https" } else { "http" });
    (config.service.listen, config.service.token) = (Some(*listen), Some(token.clone()));
    let service = Service::for_recording(config, &folder.path().join("api.sock"), out.clone()).map_err(Exit::error)?;
    let (address, stop) = (service.state.address.get().unwrap_or(listen), stop_on_signals()?);
    say(format!("Open this in a browser, and choose Record:\n\n  {scheme}://{address}/login?token={token}\n"));
    while !service.state.has_recorded.is_raised() {
        if stop.is_raised() {
            return Err(Exit::error("it was stopped before a recording was saved"));
        }
        sleep_until(Timestamp::now() + millis(100));
    }
    say(format!("Wrote {}.", out.display()));
    Ok(Status::Passed)
}
