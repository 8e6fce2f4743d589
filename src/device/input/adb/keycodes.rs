//! Android's names for keys.

use crate::step::Key;

pub fn keycode(key: Key) -> Option<String> {
    let name = match key {
        Key::Char(plain) if plain.is_ascii_alphanumeric() => &plain.to_ascii_uppercase().to_string(),
        Key::Char(' ') => "SPACE",
        Key::Char('+') => "PLUS",
        Key::Char('-') => "MINUS",
        Key::Char(_) => return None,
        Key::Function(number) => &format!("F{number}"),
        Key::Enter => "ENTER",
        Key::Escape => "ESCAPE",
        Key::Tab => "TAB",
        Key::Backspace => "DEL",
        Key::Delete => "FORWARD_DEL",
        Key::Insert => "INSERT",
        Key::Up => "DPAD_UP",
        Key::Down => "DPAD_DOWN",
        Key::Left => "DPAD_LEFT",
        Key::Right => "DPAD_RIGHT",
        Key::Home => "MOVE_HOME",
        Key::End => "MOVE_END",
        Key::PageUp => "PAGE_UP",
        Key::PageDown => "PAGE_DOWN",
        Key::Ctrl => "CTRL_LEFT",
        Key::Shift => "SHIFT_LEFT",
        Key::Alt => "ALT_LEFT",
        Key::Meta => "META_LEFT",
        Key::Menu => "MENU",
        Key::Back => "BACK",
        Key::HomeScreen => "HOME",
        Key::VolumeUp => "VOLUME_UP",
        Key::VolumeDown => "VOLUME_DOWN",
        Key::Mute => "VOLUME_MUTE",
        Key::PlayPause => "MEDIA_PLAY_PAUSE",
        Key::NextTrack => "MEDIA_NEXT",
        Key::PreviousTrack => "MEDIA_PREVIOUS",
    };
    Some(format!("KEYCODE_{name}"))
}
