//! `gadget up` and `gadget down`.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{Exit, Status, say};
use crate::config::{BenchConfig, HidConfig, InputConfig, Role};
use crate::device::input::gadget::{self, Gadget};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Set up the USB gadget, as root
    Up {
        #[command(flatten)]
        source: Source,
        /// Let this group use it, so that runs need no root
        #[arg(long, value_name = "NAME")]
        group: Option<String>,
    },
    /// Take it down, as root
    Down {
        #[command(flatten)]
        source: Source,
    },
}

#[derive(clap::Args)]
pub struct Source {
    /// The bench file whose gadgets are meant [default: a gadget with the default settings]
    #[arg(long, value_name = "FILE")]
    bench: Option<PathBuf>,
}

impl Source {
    fn gadgets(&self) -> Result<Vec<HidConfig>, Exit> {
        let Some(path) = &self.bench else { return Ok(vec![HidConfig::default()]) };
        let inputs = BenchConfig::load(path)?.screens.into_iter().filter_map(|screen| screen.input);
        let gadgets: Vec<_> =
            inputs.filter_map(|input| if let InputConfig::HidGadget(hid) = input { Some(hid) } else { None }).collect();
        if gadgets.is_empty() {
            Err(Exit::usage("the bench file has no input with kind = \"hid-gadget\""))
        } else {
            Ok(gadgets)
        }
    }
}

pub fn gadget(command: &Command) -> Result<Status, Exit> {
    match command {
        Command::Up { source, group } => {
            let group = group.as_deref().map(group_id).transpose()?;
            source.gadgets()?.iter().try_for_each(|config| up(config, group))?;
        }
        Command::Down { source } => {
            for config in source.gadgets()? {
                let was_up = gadget::down(&config).map_err(Exit::error)?;
                say(format!("the gadget `{}` {}", config.name, if was_up { "is down" } else { "was not up" }));
            }
        }
    }
    Ok(Status::Passed)
}

fn up(config: &HidConfig, group: Option<u32>) -> Result<(), Exit> {
    let controller = gadget::up(config).map_err(Exit::error)?;
    say(format!("the gadget `{}` is up on {controller}", config.name));
    let answers = Gadget::open(config).map_err(Exit::error)?.offer_contact_count();
    for (role, node) in config.roles().filter_map(|role| Some((role, gadget::node(config, role)?))) {
        group
            .map_or(Ok(()), |group| share(&node, group))
            .map_err(|error| Exit::error(format!("{}: {error}", node.display())))?;
        say(format!("  {:9} {}", role.name(), node.display()));
    }
    if config.has(Role::Touch) && !answers {
        say(
            "note: before Linux 6.12 a gadget cannot tell its number of fingers. Linux and Android hosts do without; Windows does not",
        );
    }
    Ok(())
}

fn share(node: &Path, group: u32) -> std::io::Result<()> {
    std::os::unix::fs::chown(node, None, Some(group))?;
    std::fs::set_permissions(node, std::fs::Permissions::from_mode(0o660))
}

fn group_id(name: &str) -> Result<u32, Exit> {
    let groups = std::fs::read_to_string("/etc/group").unwrap_or_default();
    let listed = groups.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')?.split(':').nth(1));
    listed
        .unwrap_or(name)
        .parse()
        .map_err(|_| Exit::usage(format!("there is no group `{name}`; give its name or number")))
}
