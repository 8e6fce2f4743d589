//! The bench file's tables for displays, inputs and power.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use vision::geometry::Affine;

use super::CaptureConfig;
use crate::step::{Check, PlanDuration};
use crate::util::clock::millis;
use crate::util::http::Request;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum DisplayConfig {
    V4l2(Box<CaptureConfig>),
    Vnc {
        address: String,
        user: Option<String>,
        password: Option<String>,
        /// The server's own, as a PEM file. With it the connection is encrypted, and no other server is accepted.
        certificate: Option<PathBuf>,
        compress: Option<bool>,
        /// The longest time between two looks at the screen, for a server that polls it.
        poll_interval: Option<PlanDuration>,
        alive: Option<Box<Check>>,
    },
    /// Single pictures from the Android device under `[adb]`.
    Adb {
        /// The physical display, as `dumpsys SurfaceFlinger --display-id` lists it.
        display_id: Option<u64>,
        /// The time from one picture to the next while no step waits for one.
        interval: Option<PlanDuration>,
        alive: Option<Box<Check>>,
    },
    Image {
        path: PathBuf,
        alive: Option<Box<Check>>,
    },
    Sim {
        alive: Option<Box<Check>>,
    },
}

impl DisplayConfig {
    /// What holds once the application has started.
    pub fn alive(&self) -> Option<&Check> {
        match self {
            Self::V4l2(capture) => capture.alive.as_deref(),
            Self::Vnc { alive, .. } | Self::Adb { alive, .. } | Self::Image { alive, .. } | Self::Sim { alive } => {
                alive.as_deref()
            }
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum InputConfig {
    HidGadget(HidConfig),
    Uinput(HidConfig),
    Vnc {
        scroll: Option<ScrollMethod>,
        /// Whether the pointer goes to the top right corner after a tap. It does unless this is false.
        park: Option<bool>,
    },
    /// Touches and keys for the Android device under `[adb]`.
    Adb {
        /// The logical display, as `dumpsys display` lists it. Apps start there too.
        display_id: Option<u32>,
    },
    Sim {},
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ScrollMethod {
    Wheel,
    Drag,
}

impl InputConfig {
    pub fn display_id(&self) -> Option<u32> {
        if let Self::Adb { display_id } = self { *display_id } else { None }
    }

    pub fn parks_pointer(&self) -> bool {
        matches!(self, Self::Vnc { park: None | Some(true), .. })
    }

    pub fn scroll_method(&self, has_wheel: bool) -> ScrollMethod {
        match self {
            Self::Vnc { scroll, .. } => {
                scroll.unwrap_or(if has_wheel { ScrollMethod::Wheel } else { ScrollMethod::Drag })
            }
            Self::HidGadget(hid) | Self::Uinput(hid) if !hid.has(Role::Touch) => ScrollMethod::Wheel,
            _ => ScrollMethod::Drag,
        }
    }
}

/// The input devices that the bench poses as.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HidConfig {
    pub name: String,
    pub devices: Vec<Role>,
    pub layout: KeyboardLayout,
    pub vendor_id: u16,
    pub product_id: u16,
    /// The highest x and y that are reported.
    pub range: [u16; 2],
    /// From the upright picture to the touch panel. By default it undoes the display's rotation.
    pub mapping: Option<Affine>,
    /// The gadget's USB device controller; by default the only one.
    pub udc: Option<String>,
    /// How long the host may take to fetch a report.
    pub deadline: PlanDuration,
    /// How long readers need to open a new uinput device.
    pub ready_after: PlanDuration,
}

impl Default for HidConfig {
    fn default() -> Self {
        Self {
            name: "benchpilot".into(),
            devices: vec![Role::Touch, Role::Keyboard, Role::Consumer],
            layout: KeyboardLayout::Us,
            // The Linux Foundation's ids for a composite gadget.
            vendor_id: 0x1d6b,
            product_id: 0x0104,
            range: [0x7fff; 2],
            mapping: None,
            udc: None,
            deadline: PlanDuration(millis(1000)),
            ready_after: PlanDuration(millis(1000)),
        }
    }
}

impl HidConfig {
    pub fn has(&self, role: Role) -> bool {
        self.devices.contains(&role)
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        [Role::Touch, Role::Keyboard, Role::Mouse, Role::Consumer].into_iter().filter(|role| self.has(*role))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Touch,
    Keyboard,
    Mouse,
    /// Volume, media, home and back keys.
    Consumer,
}

impl Role {
    pub fn name(self) -> &'static str {
        ["touch", "keyboard", "mouse", "consumer"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum KeyboardLayout {
    Us,
    De,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum PowerConfig {
    Command { on: Vec<String>, off: Vec<String>, cycle: Option<Vec<String>>, timeout: Option<PlanDuration> },
    Http { on: Request, off: Request, timeout: Option<PlanDuration> },
    Serial { device: PathBuf, baud: Option<u32>, on: RelayBytes, off: RelayBytes },
    Sim {},
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a text, or a list of bytes like [0xA0, 0x01, 0x01, 0xA2]")]
pub enum RelayBytes {
    Text(String),
    Bytes(Vec<u8>),
}

impl RelayBytes {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}
