//! The pointer and keyboard of a VNC display's connection.

use vision::geometry::PanelPoint;

use super::{Abilities, Event, Input};
use crate::device::DeviceError;
use crate::device::display::VncDisplay;
use crate::device::rfb::Product;
use crate::step::{Button, Direction, Key};

/// What needs Shift on a US keyboard. QEMU presses the key of a symbol and adds no Shift. Other servers take it away if it is wrong.
const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";

pub struct VncInput {
    display: VncDisplay,
    pressed_at: Option<PanelPoint>,
    is_shift_held: bool,
}

impl VncInput {
    pub fn new(display: VncDisplay) -> Self {
        Self { display, pressed_at: None, is_shift_held: false }
    }
}

impl Input for VncInput {
    fn abilities(&self) -> Abilities {
        Abilities { fingers: 1, is_mouse: true }
    }

    fn send(&mut self, event: &Event) -> Result<(), DeviceError> {
        let connection = self.display.connection()?;
        match event {
            Event::Press(points, button) => points.iter().take(1).try_for_each(|at| {
                // Toolkits ignore a press on a widget that the pointer has not entered.
                if self.pressed_at.replace(*at).is_none() {
                    connection.pointer(*at, 0)?;
                }
                connection.pointer(*at, button_bit(*button))
            }),
            Event::Lift => self.pressed_at.take().map_or(Ok(()), |at| connection.pointer(at, 0)),
            Event::Hover(at) => connection.pointer(*at, 0),
            Event::Wheel(at, direction) => {
                [0, wheel_bit(*direction), 0].into_iter().try_for_each(|bits| connection.pointer(*at, bits))
            }
            Event::KeyDown(key @ Key::Char(symbol))
                if SHIFTED.contains(*symbol) && !self.is_shift_held && connection.product == Product::Other =>
            {
                [Key::Shift, *key].into_iter().try_for_each(|key| connection.key(keysym(key), true))?;
                connection.key(keysym(Key::Shift), false)
            }
            Event::KeyDown(key) | Event::KeyUp(key) => {
                let is_down = matches!(event, Event::KeyDown(_));
                self.is_shift_held = if *key == Key::Shift { is_down } else { self.is_shift_held };
                connection.key(keysym(*key), is_down)
            }
        }
    }

    fn objection(&self, key: Key) -> Option<String> {
        let is_dropped = keysym(key) > 0xffff || matches!(key, Key::Meta | Key::Menu);
        (is_dropped && self.display.product() == Product::Qt).then(|| "Qt's VNC server drops that key".into())
    }

    fn has_wheel(&self) -> bool {
        self.display.product() != Product::Qt
    }
}

fn button_bit(button: Button) -> u8 {
    match button {
        Button::Left => 1,
        Button::Middle => 2,
        Button::Right => 4,
    }
}

fn wheel_bit(direction: Direction) -> u8 {
    match direction {
        Direction::Up => 8,
        Direction::Down => 16,
        Direction::Left => 32,
        Direction::Right => 64,
    }
}

fn keysym(key: Key) -> u32 {
    match key {
        Key::Char(latin @ ..='\u{ff}') => latin.into(),
        Key::Char(other) => 0x0100_0000 | u32::from(other),
        Key::Function(number) => 0xffbd + u32::from(number),
        Key::Backspace => 0xff08,
        Key::Tab => 0xff09,
        Key::Enter => 0xff0d,
        Key::Escape => 0xff1b,
        Key::Home => 0xff50,
        Key::Left => 0xff51,
        Key::Up => 0xff52,
        Key::Right => 0xff53,
        Key::Down => 0xff54,
        Key::PageUp => 0xff55,
        Key::PageDown => 0xff56,
        Key::End => 0xff57,
        Key::Insert => 0xff63,
        Key::Menu => 0xff67,
        Key::Shift => 0xffe1,
        Key::Ctrl => 0xffe3,
        Key::Alt => 0xffe9,
        Key::Meta => 0xffeb,
        Key::Delete => 0xffff,
        Key::VolumeDown => 0x1008_ff11,
        Key::Mute => 0x1008_ff12,
        Key::VolumeUp => 0x1008_ff13,
        Key::PlayPause => 0x1008_ff14,
        Key::PreviousTrack => 0x1008_ff16,
        Key::NextTrack => 0x1008_ff17,
        Key::HomeScreen => 0x1008_ff18,
        Key::Back => 0x1008_ff26,
    }
}
