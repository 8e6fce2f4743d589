//! `sim`: the cockpit as a process of its own.

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::Signals;

use super::{Exit, Status, say};
use crate::config::SimOptions;
use crate::device::power::Power;
use crate::sim::{Attachments, Simulator};

#[derive(clap::Args)]
#[command(
    after_help = "SIGUSR1 switches the cockpit off, and SIGUSR2 on. While it is off, the video shows colour bars."
)]
pub struct Arguments {
    #[command(flatten)]
    attachments: Attachments,
    /// One of the bench file's [sim] options, such as late=800ms
    #[arg(long = "set", value_name = "KEY=VALUE")]
    options: Vec<String>,
}

pub fn sim(arguments: &Arguments) -> Result<Status, Exit> {
    if arguments.attachments.is_empty() {
        return Err(Exit::usage("name at least one of --video, --input, --can and --console"));
    }
    let option = |text: &String| {
        let (key, value) = text.split_once('=').unwrap_or((text, "true"));
        (key.to_string(), value.parse().map_or_else(|_| value.into(), toml::Value::Boolean))
    };
    let options: SimOptions =
        toml::Table::from_iter(arguments.options.iter().map(option)).try_into().map_err(Exit::usage)?;
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2]).map_err(Exit::error)?;
    let mut cockpit = Simulator::start(&options).map_err(Exit::error)?;
    let _threads = arguments.attachments.attach(&cockpit, say).map_err(Exit::error)?;
    say(format!("the cockpit is running as process {}", std::process::id()));
    for signal in signals.forever().take_while(|signal| [SIGUSR1, SIGUSR2].contains(signal)) {
        cockpit.switch(signal == SIGUSR2).map_err(Exit::error)?;
    }
    Ok(Status::Passed)
}
