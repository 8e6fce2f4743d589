//! The bench file's `[adb]`: which Android device is meant, and how it is reached.

use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::load::Loader;
use super::{BenchConfig, BenchFile, DisplayConfig, InputConfig};
use crate::step::PlanDuration;
use crate::util::clock::millis;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AdbConfig {
    /// As `adb devices` lists it. A host and a port are connected to.
    pub serial: String,
    /// A name in PATH, or a path.
    #[serde(default = "default_program")]
    pub program: String,
    /// Of the adb server on this machine; by default adb's own choice.
    pub server_port: Option<NonZeroU16>,
    /// How long the device may take to answer a command.
    #[serde(default = "default_timeout")]
    pub timeout: PlanDuration,
}

fn default_program() -> String {
    "adb".into()
}

fn default_timeout() -> PlanDuration {
    PlanDuration(millis(10_000))
}

impl AdbConfig {
    pub fn is_on_network(&self) -> bool {
        super::has_port(&self.serial)
    }
}

pub(super) fn load(loader: &mut Loader, file: &BenchFile) -> Option<AdbConfig> {
    let Some(written) = &file.adb else {
        let mut displays = file.display.iter().chain(file.displays.values());
        let mut inputs = file.input.iter().chain(file.inputs.values());
        let display = displays.find(|display| matches!(display.get_ref(), DisplayConfig::Adb { .. }));
        let input = inputs.find(|input| matches!(input.get_ref(), InputConfig::Adb { .. }));
        let place = display.map(Spanned::span).or(input.map(Spanned::span))?;
        loader.report(&Spanned::new(place, ()), BenchConfig::lacks("adb"));
        return None;
    };
    let adb = written.get_ref();
    if adb.serial.is_empty() || adb.serial.starts_with('-') || adb.serial.contains(char::is_whitespace) {
        loader.report(written, "`serial` is the first word of the device's line in `adb devices`");
    }
    if adb.timeout.0.is_zero() {
        loader.report(written, "`timeout` must be longer than 0ms");
    }
    Some(adb.clone())
}
