//! The bench file as it is written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::bus::BusTable;
use super::{
    ConsoleConfig, DisplayConfig, ExploreConfig, Guard, InputConfig, Interruption, ModelConfig, PowerConfig,
    ScheduleEntry, ServiceConfig, ToolConfig,
};
use crate::clock::millis;
use crate::geometry::Rect;
use crate::step::Span;
use crate::step::fields::Fields;
use crate::vision::ocr::OcrSettings;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BenchFile {
    #[expect(dead_code, reason = "checked before the rest is read")]
    pub format: Option<u32>,
    pub name: Option<String>,
    pub state_dir: Option<PathBuf>,
    pub secrets_dir: Option<PathBuf>,
    pub display: Option<Spanned<DisplayConfig>>,
    pub input: Option<Spanned<InputConfig>>,
    #[serde(default)]
    pub displays: BTreeMap<String, Spanned<DisplayConfig>>,
    #[serde(default)]
    pub inputs: BTreeMap<String, Spanned<InputConfig>>,
    #[serde(default)]
    pub can: Vec<Spanned<BusTable>>,
    pub console: Option<Spanned<ConsoleConfig>>,
    pub power: Option<Spanned<PowerConfig>>,
    #[serde(default)]
    pub ocr: OcrSettings,
    #[serde(default)]
    pub timing: Timing,
    #[serde(default)]
    pub regions: BTreeMap<String, Spanned<RegionEntry>>,
    #[serde(default)]
    pub images: BTreeMap<String, Spanned<PathBuf>>,
    #[serde(default)]
    pub aliases: BTreeMap<String, Spanned<Alias>>,
    pub model: Option<Spanned<ModelConfig>>,
    #[serde(default)]
    pub models: BTreeMap<String, Spanned<ModelConfig>>,
    pub planning: Option<Spanned<Value>>,
    #[serde(default)]
    pub tools: BTreeMap<String, Spanned<ToolConfig>>,
    pub variant: Option<String>,
    #[serde(default)]
    pub interruptions: Vec<Spanned<Interruption>>,
    #[serde(default)]
    pub explore: ExploreConfig,
    pub guard: Option<Spanned<Guard>>,
    #[serde(default)]
    pub sim: SimOptions,
    #[serde(default)]
    pub service: ServiceConfig,
    #[serde(default)]
    pub schedule: Vec<Spanned<ScheduleEntry>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timing {
    /// How long a check or a target is waited for.
    pub timeout: Span,
    /// How long the device may take to begin answering a stimulus.
    pub reaction: Span,
    /// How long something must stay away to be absent.
    pub absent_for: Span,
    /// The limit of a test that names none.
    pub time_limit: Span,
    /// How long the device may take to come up once it is on.
    pub boot: Span,
    /// How long a power cycle leaves it off.
    pub off_for: Span,
    /// The briefest thing that `once`, `never` and `no_flicker` must not miss.
    pub shortest_event: Span,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            timeout: Span(millis(5000)),
            reaction: Span(millis(500)),
            absent_for: Span(millis(1000)),
            time_limit: Span(millis(3_600_000)),
            boot: Span(millis(60_000)),
            off_for: Span(millis(3000)),
            shortest_event: Span(millis(150)),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct RegionEntry {
    pub rect: Rect,
    pub display: Option<String>,
}

impl TryFrom<Value> for RegionEntry {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let table = if value.is_array() { serde_json::json!({ "region": value }) } else { value };
        let mut fields = Fields::new(table, "{ region = [0, 0, 90, 40], display = \"cluster\" }, or a rectangle")?;
        let entry = Self { rect: fields.need("region")?, display: fields.take("display")? };
        fields.finish().map(|()| entry)
    }
}

/// A plain name for a signal, and where the screen shows its value.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Alias {
    pub signal: String,
    pub region: Option<String>,
}

impl TryFrom<Value> for Alias {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let table = if value.is_string() { serde_json::json!({ "signal": value }) } else { value };
        let mut fields = Fields::new(table, "{ signal = \"Speed\", region = \"speedometer\" }, or a signal's name")?;
        let alias = Self { signal: fields.words("signal")?, region: fields.take("region")? };
        fields.finish().map(|()| alias)
    }
}

/// Defects, which tests must catch, and harmless changes, which they must survive.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SimOptions {
    pub wrong_value: bool,
    pub wrong_color: bool,
    /// The indicator blinks twice as fast, as with a broken bulb.
    pub wrong_blink: bool,
    pub late: Option<Span>,
    /// The label of a button that lights up but does nothing.
    pub dead_button: Option<String>,
    pub theme: Theme,
    pub moved_layout: bool,
    /// How long after the start a pop-up opens.
    pub popup: Option<Span>,
    /// Start with the boot sequence, not on the home screen.
    pub boot: bool,
    /// Draw a dot under each finger, as Android's "show taps" does.
    pub show_touches: bool,
    /// It stays dark once it has been off.
    pub never_wakes: bool,
    /// Texts, each with what is shown in its place.
    pub misprint: BTreeMap<String, String>,
    /// Signals, each with the one that its lamp follows instead. With "", it stays dark.
    pub miswired: BTreeMap<String, String>,
    /// The picture stands, or goes black, from this input or CAN frame on, counted from 1.
    pub frozen_from: Option<u32>,
    pub black_from: Option<u32>,
    /// Moves everything right and down.
    pub shift: [i16; 2],
    pub font_scale: Option<f32>,
    pub scale: Option<f32>,
    pub jpeg_quality: Option<u8>,
    pub limited_range: bool,
    /// How long a page takes to slide in.
    pub transition: Option<Span>,
    /// How far the clock is ahead, in minutes.
    pub clock_ahead: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}
