//! Colours as plans name them.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hue {
    Red,
    Amber,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    Pink,
    White,
    Grey,
    Black,
}

pub const NAMES: [(&str, Hue); 14] = [
    ("red", Hue::Red),
    ("amber", Hue::Amber),
    ("orange", Hue::Amber),
    ("yellow", Hue::Yellow),
    ("green", Hue::Green),
    ("cyan", Hue::Cyan),
    ("blue", Hue::Blue),
    ("purple", Hue::Purple),
    ("pink", Hue::Pink),
    ("magenta", Hue::Pink),
    ("white", Hue::White),
    ("grey", Hue::Grey),
    ("gray", Hue::Grey),
    ("black", Hue::Black),
];

impl Hue {
    pub fn is_neutral(self) -> bool {
        matches!(self, Self::White | Self::Grey | Self::Black)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub enum Color {
    Named(Hue),
    Exact([u8; 3]),
    /// Of any hue, as a theme is.
    Dark,
    Light,
}

#[derive(Debug, thiserror::Error)]
pub enum ColorError {
    #[error("\"{0}\" is not a colour like \"#ffb000\"")]
    BadDigits(String),
    #[error("unknown colour `{0}`")]
    UnknownName(String),
}

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        if let Some(digits) = text.strip_prefix('#') {
            let mut rgb = [0; 3];
            hex::decode_to_slice(digits, &mut rgb).map_err(|_| ColorError::BadDigits(text.into()))?;
            return Ok(Self::Exact(rgb));
        }
        match NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            Some((_, hue)) => Ok(Self::Named(*hue)),
            None if text.eq_ignore_ascii_case("dark") => Ok(Self::Dark),
            None if text.eq_ignore_ascii_case("light") => Ok(Self::Light),
            None => Err(ColorError::UnknownName(text.into())),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = ColorError;

    fn try_from(text: String) -> Result<Self, ColorError> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(hue) => f.write_str(NAMES.iter().find(|entry| entry.1 == *hue).map_or("", |entry| entry.0)),
            Self::Exact(rgb) => write!(f, "#{}", hex::encode(rgb)),
            Self::Dark => f.write_str("dark"),
            Self::Light => f.write_str("light"),
        }
    }
}
