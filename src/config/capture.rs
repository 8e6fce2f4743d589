//! A grabber's table in the bench file.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Deserialize;
use vision::geometry::{Affine, MAX_SIDE, Rect};

use crate::step::{Check, PlanDuration};
use crate::util::clock::millis;

/// A value that a grabber's table cannot have.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CaptureValueError {
    #[error("\"{text}\" is not a size like \"1920x1080\", of at most {limit} pixels a side")]
    Size { text: String, limit: i32 },
    #[error("a rotation is 0, 90, 180 or 270")]
    Rotation,
    #[error("`{text}` is not \"bars\", \"black\", \"no-frames\" or a picture's file")]
    NoSignalSign { text: String },
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaptureConfig {
    pub device: PathBuf,
    /// What holds once the application has started.
    pub alive: Option<Box<Check>>,
    /// The node that takes EDID and timings, where that is not `device`.
    pub subdevice: Option<PathBuf>,
    pub edid: Option<Edid>,
    pub format: Option<PixelFormat>,
    pub size: Option<Size>,
    #[serde(default = "default_fps")]
    pub fps: u32,
    pub range: Option<Range>,
    pub matrix: Option<Matrix>,
    /// The part of the frame that shows the device's display.
    pub area: Option<Rect>,
    /// Clockwise, to make the picture upright.
    #[serde(default)]
    pub rotation: Rotation,
    pub scale_to: Option<Size>,
    #[serde(default)]
    pub no_signal: Vec<NoSignalSign>,
    /// From the device's output to the driver's timestamp.
    #[serde(default)]
    pub latency: PlanDuration,
    /// The largest difference in a channel that is no change.
    pub noise: Option<u8>,
    #[serde(default = "two_seconds")]
    pub stall_after: PlanDuration,
    /// How long the signal may be away while the source changes its mode.
    #[serde(default = "two_seconds")]
    pub mode_change: PlanDuration,
}

fn default_fps() -> u32 {
    30
}

fn two_seconds() -> PlanDuration {
    PlanDuration(millis(2000))
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PixelFormat {
    Yuyv,
    Uyvy,
    Nv12,
    Nv16,
    Nv24,
    Mjpeg,
    Rgb,
    Bgr,
    Bgrx,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Range {
    Limited,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Matrix {
    Bt601,
    Bt709,
    Bt2020,
}

/// Written `"1920x1080"`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl TryFrom<String> for Size {
    type Error = CaptureValueError;

    fn try_from(text: String) -> Result<Self, CaptureValueError> {
        let side = |side: &str| side.trim().parse().ok().filter(|side| (2..=MAX_SIDE as u32).contains(side));
        let size = text.split_once(['x', 'X', '×']).and_then(|(a, b)| Some(Self { width: side(a)?, height: side(b)? }));
        size.ok_or(CaptureValueError::Size { text, limit: MAX_SIDE })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "u16")]
#[schemars(extend("enum" = [0, 90, 180, 270]))]
pub enum Rotation {
    #[default]
    None = 0,
    Quarter = 90,
    Half = 180,
    ThreeQuarters = 270,
}

impl Rotation {
    pub const ALL: [Self; 4] = [Self::None, Self::Quarter, Self::Half, Self::ThreeQuarters];

    /// From the turned picture back to the panel.
    pub fn undoing(self) -> Affine {
        match self {
            Self::None => [1.0, 0.0, 0.0, 0.0, 1.0, 0.0],
            Self::Quarter => [0.0, 1.0, 0.0, -1.0, 0.0, 1.0],
            Self::Half => [-1.0, 0.0, 1.0, 0.0, -1.0, 1.0],
            Self::ThreeQuarters => [0.0, -1.0, 1.0, 1.0, 0.0, 0.0],
        }
    }
}

impl TryFrom<u16> for Rotation {
    type Error = CaptureValueError;

    fn try_from(degrees: u16) -> Result<Self, CaptureValueError> {
        Self::ALL.into_iter().find(|turn| *turn as u16 == degrees).ok_or(CaptureValueError::Rotation)
    }
}

/// What a grabber that knows no timings does without a signal.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub enum NoSignalSign {
    Bars,
    Black,
    NoFrames,
    Picture(PathBuf),
}

impl TryFrom<String> for NoSignalSign {
    type Error = CaptureValueError;

    fn try_from(text: String) -> Result<Self, CaptureValueError> {
        match text.as_str() {
            "bars" => Ok(Self::Bars),
            "black" => Ok(Self::Black),
            "no-frames" => Ok(Self::NoFrames),
            path if super::is_image_path(path) => Ok(Self::Picture(path.into())),
            _ => Err(CaptureValueError::NoSignalSign { text }),
        }
    }
}

/// A file, or a mode such as `"1920x720@60"`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub enum Edid {
    File(PathBuf),
    Mode { size: Size, fps: u32 },
}

impl From<String> for Edid {
    fn from(text: String) -> Self {
        let (size, fps) = text.split_once('@').unwrap_or((&text, "60"));
        match (Size::try_from(size.to_string()), fps.parse()) {
            (Ok(size), Ok(fps @ 10..=240)) => Self::Mode { size, fps },
            _ => Self::File(text.into()),
        }
    }
}
