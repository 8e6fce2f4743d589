//! Keys, and chords such as `ctrl+shift+s`.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ParseError;
use crate::util::suggest;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Function(u8),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Ctrl,
    Shift,
    Alt,
    Meta,
    Menu,
    Back,
    HomeScreen,
    VolumeUp,
    VolumeDown,
    Mute,
    PlayPause,
    NextTrack,
    PreviousTrack,
}

const NAMES: &[(&str, Key)] = &[
    ("enter", Key::Enter),
    ("return", Key::Enter),
    ("escape", Key::Escape),
    ("esc", Key::Escape),
    ("tab", Key::Tab),
    ("space", Key::Char(' ')),
    ("plus", Key::Char('+')),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("insert", Key::Insert),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("home", Key::Home),
    ("end", Key::End),
    ("page_up", Key::PageUp),
    ("page_down", Key::PageDown),
    ("ctrl", Key::Ctrl),
    ("control", Key::Ctrl),
    ("shift", Key::Shift),
    ("alt", Key::Alt),
    ("meta", Key::Meta),
    ("menu", Key::Menu),
    ("back", Key::Back),
    ("home_screen", Key::HomeScreen),
    ("volume_up", Key::VolumeUp),
    ("volume_down", Key::VolumeDown),
    ("mute", Key::Mute),
    ("play_pause", Key::PlayPause),
    ("next_track", Key::NextTrack),
    ("previous_track", Key::PreviousTrack),
];

impl Key {
    /// The key that types `character`, if any does.
    pub fn typing(character: char) -> Option<Self> {
        match character {
            '\n' => Some(Self::Enter),
            '\t' => Some(Self::Tab),
            other => (!other.is_control()).then_some(Self::Char(other)),
        }
    }
}

impl FromStr for Key {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut characters = text.chars();
        if let (Some(only), None) = (characters.next(), characters.next()) {
            return Self::typing(only).ok_or(ParseError::NotAKey { character: only });
        }
        let name = text.to_lowercase().replace([' ', '-'], "_");
        if let Some(number @ 1..=12) = name.strip_prefix('f').and_then(|digits| digits.parse().ok()) {
            return Ok(Self::Function(number));
        }
        let named = NAMES.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
        named.ok_or_else(|| suggest::unknown("key name", text, NAMES.iter().map(|entry| entry.0)).into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|entry| entry.1 == *self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Function(number)) => write!(f, "f{number}"),
            (None, Self::Char(character)) => write!(f, "{character}"),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

/// Keys that go down in this order and come up in reverse.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Chord(pub Vec<Key>);

impl FromStr for Chord {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.chars().count() == 1 {
            return Ok(Self(vec![text.parse()?]));
        }
        // "Ctrl+A" means the key, not the capital letter.
        text.split('+').map(|name| name.trim().to_lowercase().parse()).collect::<Result<_, _>>().map(Self)
    }
}

impl TryFrom<String> for Chord {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}

impl From<Chord> for String {
    fn from(chord: Chord) -> Self {
        chord.to_string()
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Key::to_string).collect::<Vec<_>>().join("+"))
    }
}
