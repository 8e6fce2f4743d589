//! The bench file: what is on a bench, and the names that plans may use for it.

mod adb;
mod admit;
mod bus;
mod capture;
mod catalog;
mod console;
mod devices;
mod doip;
mod ecu;
mod error;
mod field;
mod file;
mod guard;
mod load;
mod load_planning;
mod models;
mod planning;
mod pool;
mod problem;
mod replay;
mod secrets;
mod service;
pub mod table;
mod tools;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use adb::AdbConfig;
pub use admit::BusCommand;
pub use bus::{Bus, CanLink, Link, matches};
pub use capture::{CaptureConfig, CaptureValueError, Edid, Matrix, NoSignalSign, PixelFormat, Range, Rotation, Size};
pub use catalog::{Catalog, MessageRef, SignalRef};
pub use console::{ConsoleConfig, ConsoleSource, DltConfig, LogLevel, NameFilter};
pub use devices::{DisplayConfig, HidConfig, InputConfig, KeyboardLayout, PowerConfig, Role, ScrollMethod};
pub use doip::DoipEntity;
pub use ecu::{Ecu, EcuLink, EcuRef};
pub use error::{BusActionError, FormatError, GuardError, LookupError, ModelConfigError, OptionsError, SecretError};
pub use field::modbus::{DataTable, ModbusAddress, ModbusConfig, ModbusTransport, Parity, SerialLine};
pub use field::mqtt::{BrokerTrust, MqttConfig};
#[cfg(feature = "opcua")]
pub use field::opcua::{OpcUaConfig, Policy, Security};
pub use field::{Access, FieldBus, Protocol, Tag, TagType, WireValue};
pub use file::{Alias, BenchFile, SimOptions, Theme, Timing};
pub use guard::{Guard, has_words};
pub use models::{Coordinates, ModelConfig, Provider};
pub use planning::{Mode, ModelRole, PlannerOptions, Planning};
pub use pool::{PoolAddress, PoolConfig, PoolName, ServerUrl, is_loopback};
pub use problem::{Problem, Problems, SourceText, check_format};
pub use replay::{ExploreConfig, Interruption, RunOptions};
pub use secrets::{Secret, Secrets};
pub use service::{CacheMode, Missed, Overlap, ScheduleEntry, ServiceConfig, TlsFiles};
pub use tools::{MODEL_TOOLS, McpServer, ToolConfig, ToolKind, is_tool_name};
use vision::geometry::Rect;
use vision::ocr::OcrSettings;

use crate::step::Region;
use crate::util::suggest;
use crate::util::suggest::UnknownName;
use crate::vocabulary::Vocabulary;

/// The name of the display in a bench file that has only `[display]`.
const ONLY_DISPLAY: &str = "main";

/// A bench file that has been checked, with its paths resolved and its DBC files loaded.
#[derive(Debug, Default)]
pub struct BenchConfig {
    pub name: String,
    /// The bench file's own.
    pub folder: PathBuf,
    pub state_dir: PathBuf,
    /// Never empty. The first is the one that a test sees unless it names another.
    pub screens: Vec<ScreenConfig>,
    pub catalog: Catalog,
    pub consoles: Vec<ConsoleConfig>,
    pub adb: Option<AdbConfig>,
    pub power: Option<PowerConfig>,
    pub ocr: OcrSettings,
    pub timing: Timing,
    pub regions: BTreeMap<String, NamedRegion>,
    pub images: BTreeMap<String, PathBuf>,
    pub aliases: BTreeMap<String, Alias>,
    pub vocabulary: Vocabulary,
    pub secrets: Secrets,
    /// In the file's order, each with its name there.
    pub models: Vec<(String, ModelConfig)>,
    pub planning: Planning,
    pub tools: BTreeMap<String, ToolConfig>,
    pub guard: Guard,
    /// Of the device, such as its language. Each has routes and a map of its own.
    pub variant: Option<String>,
    /// Of the files that are not Unicode.
    pub encoding: Option<&'static crate::util::text::Encoding>,
    pub interruptions: Vec<Interruption>,
    pub explore: ExploreConfig,
    pub sim: SimOptions,
    pub service: ServiceConfig,
    pub schedule: Vec<ScheduleEntry>,
    pub pool: Option<PoolConfig>,
}

#[derive(Debug)]
pub struct ScreenConfig {
    pub name: String,
    pub display: DisplayConfig,
    pub input: Option<InputConfig>,
}

#[derive(Debug)]
pub struct NamedRegion {
    pub rect: Rect,
    /// The display that it is on, where the bench has several.
    pub display: Option<String>,
}

/// Names match whatever their case, and whether written with spaces, `_` or `-`.
pub fn plain_name(name: &str) -> String {
    name.to_lowercase().split([' ', '_', '-']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn find_named<'a, T>(table: &'a BTreeMap<String, T>, name: &str) -> Option<(&'a String, &'a T)> {
    let name = plain_name(name);
    table.iter().find(|(key, _)| plain_name(key) == name)
}

impl BenchConfig {
    /// A bench that is nothing but a picture.
    pub fn of_image(path: &std::path::Path) -> Self {
        let screen = ScreenConfig {
            name: ONLY_DISPLAY.into(),
            display: DisplayConfig::Image { path: path.into(), alive: None },
            input: None,
        };
        Self { screens: vec![screen], ..Self::default() }
    }

    pub fn socket(&self) -> PathBuf {
        self.service.socket.clone().unwrap_or_else(|| self.state_dir.join("api.sock"))
    }

    pub fn runs_folder(&self) -> PathBuf {
        self.state_dir.join("runs")
    }

    pub fn lacks(table: &'static str) -> LookupError {
        LookupError::MissingTable { table }
    }

    /// The index of the named display, or of the default one.
    pub fn screen(&self, name: Option<&str>) -> Result<usize, UnknownName> {
        let Some(name) = name else { return Ok(0) };
        let index = self.screens.iter().position(|screen| plain_name(&screen.name) == plain_name(name));
        index.ok_or_else(|| suggest::unknown("display", name, self.screens.iter().map(|screen| screen.name.as_str())))
    }

    /// The index of the named console, or those of all.
    pub fn consoles_named(&self, name: Option<&str>) -> Result<Vec<usize>, LookupError> {
        let names = || self.consoles.iter().map(|console| console.name.as_str());
        match name {
            _ if self.consoles.is_empty() => Err(Self::lacks("console")),
            None => Ok((0..self.consoles.len()).collect()),
            Some(name) => match names().position(|own| plain_name(own) == plain_name(name)) {
                Some(index) => Ok(vec![index]),
                None => Err(suggest::unknown("console", name, names()).into()),
            },
        }
    }

    /// The index of the console that `send_line` writes to.
    pub fn terminal(&self) -> Result<usize, LookupError> {
        self.consoles_named(None)?;
        self.consoles.iter().position(|console| !console.is_log()).ok_or(LookupError::OnlyLogs)
    }

    pub fn region(&self, region: &Region, screen: usize) -> Result<Rect, LookupError> {
        let name = match region {
            Region::Rect(rect) => return Ok(*rect),
            Region::Named(name) => name,
        };
        let (_, named) = find_named(&self.regions, name)
            .ok_or_else(|| suggest::unknown("region", name, self.regions.keys().map(String::as_str)))?;
        match &named.display {
            Some(display) if self.screen(Some(display))? != screen => {
                Err(LookupError::RegionOnOtherDisplay { name: name.clone(), display: display.clone() })
            }
            _ => Ok(named.rect),
        }
    }

    /// The part of a picture that a region names. A region that lies mostly outside it is an error.
    pub fn area(&self, region: Option<&Region>, screen: usize, picture: Rect) -> Result<Rect, LookupError> {
        let Some(region) = region else { return Ok(picture) };
        let rect = match region {
            Region::Named(name)
                if find_named(&self.regions, name).is_none()
                    && let Some(zone) = zone(name, picture) =>
            {
                zone
            }
            _ => self.region(region, screen)?,
        };
        let outside =
            || LookupError::RegionOutsidePicture { region: region.clone(), width: picture.w, height: picture.h };
        rect.intersection(picture).filter(|_| picture.contains(rect.centre())).ok_or_else(outside)
    }

    /// The file for a locator's `image`, which is a name from `[images]` or a path.
    pub fn image(&self, image: &str) -> Result<PathBuf, UnknownName> {
        match find_named(&self.images, image) {
            Some((_, path)) => Ok(path.clone()),
            None if is_image_path(image) => Ok(image.into()),
            None => Err(suggest::unknown("image name", image, self.images.keys().map(String::as_str))),
        }
    }
    /// A step's planner options together with the bench's.
    pub fn planner_options(&self, of_step: &PlannerOptions) -> Result<PlannerOptions, OptionsError> {
        let options = of_step.over(&self.planning.planner_options)?;
        self.ensure_tools(&options.exclude_tools)?;
        options.model.as_deref().map(|name| self.named_model(name)).transpose()?;
        Ok(options)
    }

    fn named_model(&self, name: &str) -> Result<&(String, ModelConfig), UnknownName> {
        self.models
            .iter()
            .find(|model| model.0 == name)
            .ok_or_else(|| suggest::unknown("model", name, self.models.iter().map(|model| model.0.as_str())))
    }

    /// The step's model if it is fit for the role, else the role's own, else the first that is fit.
    pub fn model(&self, role: ModelRole, options: &PlannerOptions) -> Result<&(String, ModelConfig), LookupError> {
        let is_fit = |(_, model): &&(String, ModelConfig)| role == ModelRole::Plan || model.provider != Provider::Lux;
        let named = |name: &Option<String>| name.as_deref().map(|name| self.named_model(name)).transpose();
        let is_own = options.model != self.planning.planner_options.model;
        let (chosen, of_role) =
            (named(&options.model)?.filter(is_fit), named(&self.planning.role_models[role as usize])?);
        match chosen.filter(|_| is_own).or(of_role).or(chosen).or_else(|| self.models.iter().find(is_fit)) {
            Some(model) if is_fit(&model) => Ok(model),
            _ if self.models.is_empty() => Err(Self::lacks("model")),
            _ => Err(LookupError::OnlyLux),
        }
    }

    /// The tool, or the MCP server that would have it, with its name in the bench file.
    pub fn tool(&self, name: &str) -> Result<(&str, &ToolConfig), UnknownName> {
        let is_server = |tool: &ToolConfig| matches!(tool.kind, ToolKind::Mcp(_));
        let served = || {
            self.tools.iter().rev().find(|(server, tool)| {
                is_server(tool) && name.strip_prefix(server.as_str()).is_some_and(|rest| rest.starts_with('_'))
            })
        };
        let found = self.tools.get_key_value(name).filter(|(_, tool)| !is_server(tool)).or_else(served);
        found
            .map(|(name, tool)| (name.as_str(), tool))
            .ok_or_else(|| suggest::unknown("tool", name, self.tools.keys().map(String::as_str)))
    }

    /// A misspelt exclusion would leave its tool in the model's hands.
    pub fn ensure_tools(&self, patterns: &[String]) -> Result<(), UnknownName> {
        let names = || MODEL_TOOLS.into_iter().chain(self.tools.keys().map(String::as_str));
        let is_known = |pattern: &&String| names().any(|name| matches(pattern, name)) || self.tool(pattern).is_ok();
        patterns
            .iter()
            .find(|pattern| !is_known(pattern))
            .map_or(Ok(()), |pattern| Err(suggest::unknown("tool", pattern, names())))
    }
}

/// The part of a picture that a word such as `top left` names: a half, a quarter, or the middle.
pub fn zone(name: &str, picture: Rect) -> Option<Rect> {
    let (width, height) = (picture.w, picture.h);
    let half = |word: &str| match word {
        "top" => Some(Rect::new(0, 0, width, height / 2)),
        "bottom" => Some(Rect::from_edges(0, height / 2, width, height)),
        "left" => Some(Rect::new(0, 0, width / 2, height)),
        "right" => Some(Rect::from_edges(width / 2, 0, width, height)),
        "centre" => Some(picture.grown(-width / 4, -height / 6)),
        _ => None,
    };
    match name {
        STATUS_BAR | WHOLE_SCREEN => Some(picture),
        "top bar" => Some(Rect::new(0, 0, width, height / 4)),
        _ => plain_name(name).split(' ').try_fold(picture, |zone, word| zone.intersection(half(word)?)),
    }
}

pub const WHOLE_SCREEN: &str = "whole screen";
/// A zone that only the finder can narrow, as it may be at either edge.
pub const STATUS_BAR: &str = "status bar";

/// Whether it is a host and a TCP port.
fn has_port(address: &str) -> bool {
    address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok())
}

pub fn is_image_path(image: &str) -> bool {
    image.contains(['.', '/'])
}

impl ScreenConfig {
    pub fn lacks_input(&self) -> LookupError {
        LookupError::NoInput { display: self.name.clone() }
    }
}
