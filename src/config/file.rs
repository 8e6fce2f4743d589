//! The bench file as it is written.

use std::collections::BTreeMap;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;
use vision::geometry::Rect;
use vision::ocr::OcrSettings;

use super::bus::BusTable;
use super::console::ConsoleTable;
use super::doip::DoipTable;
use super::field::modbus::ModbusTable;
use super::field::mqtt::MqttTable;
use super::field::opcua::OpcUaTable;
use super::{
    AdbConfig, DisplayConfig, ExploreConfig, Guard, InputConfig, Interruption, ModelConfig, Planning, PowerConfig,
    ScheduleEntry, ServiceConfig, ToolConfig,
};
use crate::step::fields::Fields;
use crate::step::{ParseError, PlanDuration};
use crate::util::clock::millis;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "A benchpilot bench file")]
pub struct BenchFile {
    #[expect(dead_code, reason = "checked before the rest is read")]
    pub format: Option<u32>,
    pub name: Option<String>,
    pub state_dir: Option<PathBuf>,
    pub secrets_dir: Option<PathBuf>,
    #[schemars(with = "Option<DisplayConfig>")]
    pub display: Option<Spanned<DisplayConfig>>,
    #[schemars(with = "Option<InputConfig>")]
    pub input: Option<Spanned<InputConfig>>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, DisplayConfig>")]
    pub displays: BTreeMap<String, Spanned<DisplayConfig>>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, InputConfig>")]
    pub inputs: BTreeMap<String, Spanned<InputConfig>>,
    #[serde(default)]
    #[schemars(with = "Vec<BusTable>")]
    pub can: Vec<Spanned<BusTable>>,
    #[serde(default)]
    #[schemars(with = "Vec<DoipTable>")]
    pub doip: Vec<Spanned<DoipTable>>,
    #[serde(default)]
    #[schemars(with = "Vec<ModbusTable>")]
    pub modbus: Vec<Spanned<ModbusTable>>,
    #[serde(default)]
    #[schemars(with = "Vec<MqttTable>")]
    pub mqtt: Vec<Spanned<MqttTable>>,
    #[serde(default)]
    #[schemars(with = "Vec<OpcUaTable>")]
    pub opcua: Vec<Spanned<OpcUaTable>>,
    #[schemars(with = "Option<ConsoleTable>")]
    pub console: Option<Spanned<ConsoleTable>>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ConsoleTable>")]
    pub consoles: BTreeMap<String, Spanned<ConsoleTable>>,
    #[schemars(with = "Option<AdbConfig>")]
    pub adb: Option<Spanned<AdbConfig>>,
    #[schemars(with = "Option<PowerConfig>")]
    pub power: Option<Spanned<PowerConfig>>,
    #[serde(default)]
    pub ocr: OcrSettings,
    #[serde(default)]
    pub timing: Timing,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, RegionEntry>")]
    pub regions: BTreeMap<String, Spanned<RegionEntry>>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, PathBuf>")]
    pub images: BTreeMap<String, Spanned<PathBuf>>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Alias>")]
    pub aliases: BTreeMap<String, Spanned<Alias>>,
    #[schemars(with = "Option<ModelConfig>")]
    pub model: Option<Spanned<ModelConfig>>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ModelConfig>")]
    pub models: BTreeMap<String, Spanned<ModelConfig>>,
    #[schemars(with = "Option<Planning>")]
    pub planning: Option<Spanned<Value>>,
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, ToolConfig>")]
    pub tools: BTreeMap<String, Spanned<ToolConfig>>,
    /// Files with more words for sentences.
    #[serde(default)]
    #[schemars(with = "Vec<PathBuf>")]
    pub vocabulary: Vec<Spanned<PathBuf>>,
    pub variant: Option<String>,
    /// Of the plans, DBC files and other texts that are not Unicode, such as "gbk". By default it is guessed for each.
    #[schemars(with = "Option<String>")]
    pub encoding: Option<Spanned<String>>,
    #[serde(default)]
    #[schemars(with = "Vec<Interruption>")]
    pub interruptions: Vec<Spanned<Interruption>>,
    #[serde(default)]
    pub explore: ExploreConfig,
    #[schemars(with = "Option<Guard>")]
    pub guard: Option<Spanned<Guard>>,
    #[serde(default)]
    pub sim: SimOptions,
    #[serde(default)]
    pub service: ServiceConfig,
    #[serde(default)]
    #[schemars(with = "Vec<ScheduleEntry>")]
    pub schedule: Vec<Spanned<ScheduleEntry>>,
    #[schemars(with = "Option<super::PoolConfig>")]
    pub pool: Option<Spanned<super::PoolConfig>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Timing {
    /// How long a check or a target is waited for.
    pub timeout: PlanDuration,
    /// How long the device may take to begin answering a stimulus.
    pub reaction: PlanDuration,
    /// How long a picture must stand before it is judged or touched.
    pub rest: PlanDuration,
    /// How long something must stay away to be absent.
    pub absent_for: PlanDuration,
    /// The limit of a test that names none.
    pub time_limit: PlanDuration,
    /// How long the device may take to come up once it is on.
    pub boot: PlanDuration,
    /// How long a power cycle leaves it off.
    pub off_for: PlanDuration,
    /// The briefest thing that `once`, `never` and `no_flicker` must not miss.
    pub shortest_event: PlanDuration,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            timeout: PlanDuration(millis(5000)),
            reaction: PlanDuration(millis(500)),
            rest: PlanDuration(millis(100)),
            absent_for: PlanDuration(millis(1000)),
            time_limit: PlanDuration(millis(3_600_000)),
            boot: PlanDuration(millis(60_000)),
            off_for: PlanDuration(millis(3000)),
            shortest_event: PlanDuration(millis(150)),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, extend("type" = ["object", "array"]), transform = crate::util::schema::one_table)]
pub struct RegionEntry {
    #[schemars(rename = "region")]
    pub rect: Rect,
    pub display: Option<String>,
}

impl TryFrom<Value> for RegionEntry {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        let table = if value.is_array() { serde_json::json!({ "region": value }) } else { value };
        let mut fields = Fields::new(table, "{ region = [0, 0, 90, 40], display = \"cluster\" }, or a rectangle")?;
        let entry = Self { rect: fields.need("region")?, display: fields.take("display")? };
        fields.finish().map(|()| entry)
    }
}

/// A plain name for a signal, and where the screen shows its value.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Value")]
#[schemars(!try_from, extend("type" = ["object", "string"]), transform = crate::util::schema::one_table)]
pub struct Alias {
    pub signal: String,
    pub region: Option<String>,
}

impl TryFrom<Value> for Alias {
    type Error = ParseError;

    fn try_from(value: Value) -> Result<Self, ParseError> {
        let table = if value.is_string() { serde_json::json!({ "signal": value }) } else { value };
        let mut fields = Fields::new(table, "{ signal = \"Speed\", region = \"speedometer\" }, or a signal's name")?;
        let alias = Self { signal: fields.words("signal")?, region: fields.take("region")? };
        fields.finish().map(|()| alias)
    }
}

/// Defects, which tests must catch, and harmless changes, which they must survive.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SimOptions {
    pub wrong_value: bool,
    pub wrong_color: bool,
    /// The indicator blinks twice as fast, as with a broken bulb.
    pub wrong_blink: bool,
    pub late: Option<PlanDuration>,
    /// The label of a button that lights up but does nothing.
    pub dead_button: Option<String>,
    pub theme: Theme,
    pub moved_layout: bool,
    /// How long after the start a pop-up opens.
    pub popup: Option<PlanDuration>,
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
    pub transition: Option<PlanDuration>,
    /// How far the clock is ahead, in minutes.
    pub clock_ahead: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}
