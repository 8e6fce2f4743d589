//! Which physical keys make a character, on the host's keyboard layout.

use evdev::KeyCode;

use crate::config::{KeyboardLayout, Role};
use crate::step::Key;

/// A key as USB HID numbers it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    Keyboard(u8),
    Consumer(u16),
}

pub const SHIFT: Usage = Usage::Keyboard(0xe1);
pub const ALT_GR: Usage = Usage::Keyboard(0xe6);
pub const SPACE: Usage = Usage::Keyboard(0x2c);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub usage: Usage,
    pub modifier: Option<Usage>,
    /// It makes its character only when a space follows.
    pub is_dead: bool,
}

/// The keys that make characters: letters, digits, punctuation, and ISO's key beside the left shift.
fn printing_keys() -> impl Iterator<Item = u8> {
    (0x04..=0x27).chain(0x2d..=0x31).chain(0x33..=0x38).chain([0x64])
}

/// What [`printing_keys`] make alone, with shift and with AltGr. A space stands for nothing.
fn levels(layout: KeyboardLayout) -> [&'static str; 3] {
    match layout {
        KeyboardLayout::Us => {
            ["abcdefghijklmnopqrstuvwxyz1234567890-=[]\\;'`,./", "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()_+{}|:\"~<>?", ""]
        }
        KeyboardLayout::De => [
            "abcdefghijklmnopqrstuvwxzy1234567890ß´ü+#öä^,.-<",
            "ABCDEFGHIJKLMNOPQRSTUVWXZY!\"§$%&/()=?`Ü*'ÖÄ°;:_>",
            "    €       µ   @          ²³   {[]}\\  ~       |",
        ],
    }
}

const NAMED: [(Key, Usage, KeyCode); 29] = [
    (Key::Enter, Usage::Keyboard(0x28), KeyCode::KEY_ENTER),
    (Key::Escape, Usage::Keyboard(0x29), KeyCode::KEY_ESC),
    (Key::Backspace, Usage::Keyboard(0x2a), KeyCode::KEY_BACKSPACE),
    (Key::Tab, Usage::Keyboard(0x2b), KeyCode::KEY_TAB),
    (Key::Char(' '), SPACE, KeyCode::KEY_SPACE),
    (Key::Insert, Usage::Keyboard(0x49), KeyCode::KEY_INSERT),
    (Key::Home, Usage::Keyboard(0x4a), KeyCode::KEY_HOME),
    (Key::PageUp, Usage::Keyboard(0x4b), KeyCode::KEY_PAGEUP),
    (Key::Delete, Usage::Keyboard(0x4c), KeyCode::KEY_DELETE),
    (Key::End, Usage::Keyboard(0x4d), KeyCode::KEY_END),
    (Key::PageDown, Usage::Keyboard(0x4e), KeyCode::KEY_PAGEDOWN),
    (Key::Right, Usage::Keyboard(0x4f), KeyCode::KEY_RIGHT),
    (Key::Left, Usage::Keyboard(0x50), KeyCode::KEY_LEFT),
    (Key::Down, Usage::Keyboard(0x51), KeyCode::KEY_DOWN),
    (Key::Up, Usage::Keyboard(0x52), KeyCode::KEY_UP),
    (Key::Menu, Usage::Keyboard(0x65), KeyCode::KEY_COMPOSE),
    (Key::Ctrl, Usage::Keyboard(0xe0), KeyCode::KEY_LEFTCTRL),
    (Key::Shift, SHIFT, KeyCode::KEY_LEFTSHIFT),
    (Key::Alt, Usage::Keyboard(0xe2), KeyCode::KEY_LEFTALT),
    (Key::Alt, ALT_GR, KeyCode::KEY_RIGHTALT),
    (Key::Meta, Usage::Keyboard(0xe3), KeyCode::KEY_LEFTMETA),
    (Key::NextTrack, Usage::Consumer(0xb5), KeyCode::KEY_NEXTSONG),
    (Key::PreviousTrack, Usage::Consumer(0xb6), KeyCode::KEY_PREVIOUSSONG),
    (Key::PlayPause, Usage::Consumer(0xcd), KeyCode::KEY_PLAYPAUSE),
    (Key::Mute, Usage::Consumer(0xe2), KeyCode::KEY_MUTE),
    (Key::VolumeUp, Usage::Consumer(0xe9), KeyCode::KEY_VOLUMEUP),
    (Key::VolumeDown, Usage::Consumer(0xea), KeyCode::KEY_VOLUMEDOWN),
    (Key::HomeScreen, Usage::Consumer(0x223), KeyCode::KEY_HOMEPAGE),
    (Key::Back, Usage::Consumer(0x224), KeyCode::KEY_BACK),
];

/// Linux's codes for [`printing_keys`].
const PRINTING_CODES: [u16; 48] = [
    30, 48, 46, 32, 18, 33, 34, 35, 23, 36, 37, 38, 50, 49, 24, 25, 16, 19, 31, 20, 22, 47, 17, 45, 21, 44, 2, 3, 4, 5,
    6, 7, 8, 9, 10, 11, 12, 13, 26, 27, 43, 39, 40, 41, 51, 52, 53, 86,
];
const F1: u8 = 0x3a;

impl Usage {
    pub fn role(self) -> Role {
        match self {
            Self::Keyboard(_) => Role::Keyboard,
            Self::Consumer(_) => Role::Consumer,
        }
    }
}

/// Every key that can be pressed, with Linux's code for it.
pub fn codes() -> impl Iterator<Item = (Usage, KeyCode)> {
    let numbered = printing_keys().zip(PRINTING_CODES).chain((F1..).zip((59..=68).chain(87..=88)));
    let named = NAMED.iter().map(|(_, usage, code)| (*usage, *code));
    numbered.map(|(usage, code)| (Usage::Keyboard(usage), KeyCode(code))).chain(named)
}

/// Every key and character of the layout.
pub fn strokes(layout: KeyboardLayout) -> impl Iterator<Item = (Key, Stroke)> {
    let plain = |usage: Usage| Stroke { usage, modifier: None, is_dead: false };
    let characters =
        levels(layout).into_iter().zip([None, Some(SHIFT), Some(ALT_GR)]).flat_map(move |(level, modifier)| {
            level.chars().zip(printing_keys()).filter(|(made, _)| *made != ' ').map(move |(made, usage)| {
                let is_dead = layout == KeyboardLayout::De && "´`^".contains(made);
                (Key::Char(made), Stroke { usage: Usage::Keyboard(usage), modifier, is_dead })
            })
        });
    let functions = (1..=12).map(move |number| (Key::Function(number), plain(Usage::Keyboard(F1 + number - 1))));
    NAMED.iter().map(move |(key, usage, _)| (*key, plain(*usage))).chain(functions).chain(characters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_layouts_have_all_of_ascii_once() {
        for layout in [KeyboardLayout::Us, KeyboardLayout::De] {
            for character in ' '..='~' {
                assert_eq!(strokes(layout).filter(|(key, _)| *key == Key::Char(character)).count(), 1, "{character}");
            }
            assert!(strokes(layout).all(|(_, stroke)| codes().any(|(usage, _)| usage == stroke.usage)));
        }
    }

    #[test]
    fn german_characters_are_on_their_keys() {
        let code = |character: char| {
            let (_, stroke) = strokes(KeyboardLayout::De).find(|(key, _)| *key == Key::Char(character)).unwrap();
            codes().find(|(usage, _)| *usage == stroke.usage).unwrap().1
        };
        let names: Vec<String> =
            "€µ@²{\\~|zß#Ä°_".chars().map(|character| format!("{:?}", code(character))[4..].into()).collect();
        assert_eq!(names.join(" "), "E M Q 2 7 MINUS RIGHTBRACE 102ND Y MINUS BACKSLASH APOSTROPHE GRAVE SLASH");
    }
}
