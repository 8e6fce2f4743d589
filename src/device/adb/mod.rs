//! An Android device, reached through the user's own `adb` program.

mod apps;
mod shell;
mod stream;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

pub use apps::AdbApps;
pub use shell::{Shell, quoted};
pub use stream::Stream;

use crate::config::AdbConfig;
use crate::device::{DeviceError, Unreachable};
use crate::util::process;
use crate::util::sync::lock;

/// Each try starts `adb` a few times.
pub const RETRY_INTERVAL: Duration = Duration::from_millis(500);

pub struct Adb {
    config: AdbConfig,
    /// Where a relative `program` starts.
    folder: PathBuf,
    /// So that the display, the input and logcat do not undo each other's connecting.
    connecting: Mutex<()>,
}

impl Adb {
    pub fn new(config: &AdbConfig, folder: &Path) -> Self {
        Self { config: config.clone(), folder: folder.into(), connecting: Mutex::default() }
    }

    pub fn name(&self) -> String {
        format!("the Android device {}", self.config.serial)
    }

    pub fn timeout(&self) -> Duration {
        self.config.timeout.0
    }

    pub fn lost(&self, problem: impl ToString) -> Unreachable {
        Unreachable { cause: DeviceError::lost(self.name(), problem), is_excusable: true }
    }

    fn unavailable(&self, problem: impl ToString, is_excusable: bool) -> Unreachable {
        Unreachable { cause: DeviceError::unavailable(self.name(), problem), is_excusable }
    }

    fn command(&self) -> Result<Command, Unreachable> {
        let program = &self.config.program;
        let found = process::find(program, &self.folder).map_err(|_| {
            let fix = "install it (apt install adb), or give its path as `program` under [adb]";
            self.unavailable(format!("there is no program `{program}`; {fix}"), false)
        })?;
        let mut command = Command::new(found);
        command.args(self.config.server_port.iter().flat_map(|port| ["-P".into(), port.to_string()]));
        Ok(command)
    }

    fn ask_server(&self, arguments: &[&str]) -> Result<String, Unreachable> {
        // adb itself gives up on a connection after ten seconds.
        let limit = self.timeout() + Duration::from_secs(10);
        process::run(self.command()?.args(arguments), limit)
            .map_err(|error| self.unavailable(format!("`adb {}` failed: {error}", arguments[0]), false))
    }

    fn state(&self) -> Result<Option<String>, Unreachable> {
        let listed = self.ask_server(&["devices"])?;
        let mut devices = listed.lines().filter_map(|line| line.split_once('\t'));
        Ok(devices.find(|(serial, _)| *serial == self.config.serial).map(|(_, state)| state.trim().into()))
    }

    /// Connects to a device on the network, and says what is wrong with one that takes no commands.
    fn ensure_online(&self) -> Result<(), Unreachable> {
        let _turn = lock(&self.connecting);
        let (serial, mut state, mut reply) = (self.config.serial.as_str(), self.state()?, None);
        if self.config.is_on_network() && state.as_deref().is_none_or(|state| state == "offline") {
            if state.is_some() {
                // Left to itself, adb tries again only every ten seconds. Whether this has worked shows below.
                let _ = self.ask_server(&["disconnect", serial]);
            }
            reply = Some(self.ask_server(&["connect", serial]).unwrap_or_else(|failure| failure.cause.to_string()));
            state = self.state()?;
        }
        let (problem, is_excusable) = match (state.as_deref(), reply) {
            (Some("device"), _) => return Ok(()),
            (None, Some(reply)) => (process::excerpt(reply.trim()).into(), true),
            (None, None) => {
                ("`adb devices` does not list it; plug it in, turn on USB debugging, or correct `serial`".into(), true)
            }
            (Some("offline"), _) => ("it is offline; plug it in again, or restart its adbd".into(), true),
            (Some("unauthorized"), _) => {
                ("it is unauthorized; allow debugging from this computer in the dialog on its screen".into(), false)
            }
            (Some(state), _) if state.starts_with("no permissions") => {
                ("permission denied; install Android's udev rules, and add this user to `plugdev`".into(), false)
            }
            (Some(state), _) => (format!("its state is `{state}`; let it start Android"), true),
        };
        Err(self.unavailable(problem, is_excusable))
    }

    /// Starts a command line in the device's shell, with no terminal that could change its bytes.
    pub fn start(&self, line: &str) -> Result<Stream, Unreachable> {
        self.ensure_online()?;
        Stream::start(self.command()?.args(["-s", &self.config.serial, "shell", "-T", line]))
            .map_err(|error| self.unavailable(format!("`adb shell` does not start: {error}"), false))
    }
}
