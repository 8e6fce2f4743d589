//! Touching the device and pressing its keys.

mod adb;
mod emulated;
pub mod gadget;
pub mod gesture;
pub mod keymap;
mod tracked;
mod uinput;
mod vnc;

use std::time::Duration;

pub use adb::AdbInput;
pub use emulated::Emulated;
pub use tracked::TrackedInput;
pub use uinput::Uinput;
use vision::geometry::{PanelPoint, Rect};
pub use vnc::VncInput;

use crate::device::DeviceError;
use crate::step::{Button, Direction, Key, StepError};

/// One thing that an input sends, at places of type `P`.
#[derive(Clone, Debug, PartialEq)]
pub enum Event<P = PanelPoint> {
    /// The fingers that are down from now on, or the pointer with its button held.
    Press(Vec<P>, Button),
    Lift,
    Hover(P),
    /// One notch.
    Wheel(P, Direction),
    KeyDown(Key),
    KeyUp(Key),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Abilities {
    pub fingers: usize,
    /// It can hover, and has three buttons and a wheel.
    pub is_mouse: bool,
}

pub trait Input: Send {
    fn abilities(&self) -> Abilities;
    fn send(&mut self, event: &Event) -> Result<(), DeviceError>;

    /// Shows it a whole gesture before the first event is sent, and the picture that the gesture was aimed by.
    fn prepare(&mut self, _events: &[(Duration, Event)], _picture: Rect) -> Result<(), StepError> {
        Ok(())
    }

    /// Whether sending takes long, and the event happens at an unknown time during that.
    fn is_delayed(&self) -> bool {
        false
    }

    /// Why this key cannot be pressed, if it cannot.
    fn objection(&self, _key: Key) -> Option<String> {
        None
    }

    /// Whether the device hears of a wheel, where the input can send one.
    fn has_wheel(&self) -> bool {
        true
    }

    /// Makes up for releases that did not get through. `false` asks for the input to be opened anew.
    fn recover(&mut self) -> bool {
        true
    }

    /// As much as can be tried without pressing anything.
    fn probe(&mut self) -> Result<(), DeviceError> {
        Ok(())
    }
}
