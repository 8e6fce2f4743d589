//! Power by a program, which gets its arguments as they are written: no shell is involved.

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use super::{DEFAULT_TIMEOUT, Power};
use crate::config::{Secret, Secrets};
use crate::device::DeviceError;
use crate::util::process;

pub struct CommandSwitch {
    pub on: Vec<String>,
    pub off: Vec<String>,
    pub cycle: Option<Vec<String>>,
    pub timeout: Option<Duration>,
    /// The bench file's.
    pub folder: PathBuf,
    pub secrets: Secrets,
}

fn describe(words: &[String]) -> String {
    format!("the power command `{}`", words.join(" "))
}

impl CommandSwitch {
    fn program(&self, words: &[String]) -> Result<PathBuf, DeviceError> {
        process::find(words.first().map_or("", String::as_str), &self.folder)
            .map_err(|why| DeviceError::unavailable(describe(words), why))
    }

    fn run(&self, words: &[String]) -> Result<(), DeviceError> {
        let lost = |error: &dyn std::error::Error| DeviceError::lost(describe(words), error);
        let arguments: Vec<Secret> = words
            .iter()
            .skip(1)
            .map(|word| self.secrets.fill_for_program(word))
            .collect::<Result<_, _>>()
            .map_err(|error| lost(&error))?;
        let mut command = Command::new(self.program(words)?);
        let ran = process::run(
            command.args(arguments.iter().map(Secret::expose)).current_dir(&self.folder),
            self.timeout.unwrap_or(DEFAULT_TIMEOUT),
        );
        ran.map(drop).map_err(|error| lost(&error))
    }
}

impl Power for CommandSwitch {
    fn switch(&mut self, is_on: bool) -> Result<(), DeviceError> {
        self.run(if is_on { &self.on } else { &self.off })
    }

    fn cycle(&mut self) -> Option<Result<(), DeviceError>> {
        self.cycle.as_ref().map(|words| self.run(words))
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        [&self.on, &self.off].into_iter().chain(&self.cycle).try_for_each(|words| self.program(words).map(drop))
    }
}
