//! Touches and keys through Android's `input` command.

mod commands;
mod keycodes;

use std::collections::VecDeque;
use std::time::Duration;

use vision::geometry::Rect;

use super::{Abilities, Event, Input};
use crate::device::DeviceError;
use crate::device::adb::Shell;
use crate::step::{Key, ReasonCode, StepError};

pub struct AdbInput {
    shell: Shell,
    /// ` -d ID`, or nothing.
    display_option: String,
    /// The events to come, each with the arguments for `input` that it sends, if any.
    prepared: VecDeque<(Event, Option<String>)>,
    /// The `X Y` of a finger that the device has down.
    finger: Option<String>,
}

impl AdbInput {
    pub fn new(shell: Shell, display_id: Option<u32>) -> Self {
        let display_option = display_id.map_or(String::new(), |id| format!(" -d {id}"));
        Self { shell, display_option, prepared: VecDeque::new(), finger: None }
    }

    /// In the display's own pixels, which a grabber's picture need not have.
    fn size(&mut self) -> Result<(u32, u32), DeviceError> {
        let said = self.shell.text(&format!("wm size{}", self.display_option))?;
        // An override comes last.
        let size = said.rsplit_once("size: ").and_then(|(_, size)| size.trim().split_once('x'));
        let size = size.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        size.filter(|(width, height)| *width > 0 && *height > 0).ok_or_else(|| {
            let problem = "`wm size` knows no such display; correct the input's `display_id`";
            DeviceError::unavailable(self.shell.adb.name(), problem)
        })
    }

    fn input(&mut self, arguments: &str) -> Result<(), DeviceError> {
        // A press whose answer is lost may have arrived, so it is noted first.
        match arguments.strip_prefix("motionevent ").and_then(|motion| motion.split_once(' ')) {
            Some(("UP", _)) => self.finger = None,
            Some((_, place)) => self.finger = Some(place.into()),
            None => {}
        }
        self.shell.text(&format!("input{} {arguments}", self.display_option)).map(drop)
    }
}

impl Input for AdbInput {
    fn abilities(&self) -> Abilities {
        Abilities { fingers: 1, is_mouse: false }
    }

    fn prepare(&mut self, events: &[(Duration, Event)], picture: Rect) -> Result<(), StepError> {
        self.shell.revive()?;
        let has_touch = events.iter().any(|(_, event)| matches!(event, Event::Press(..)));
        let (width, height) = if has_touch { self.size()? } else { (0, 0) };
        // `wm` tells the size before any rotation, and `input` takes places after it.
        let size = if (width > height) == (picture.w > picture.h) { (width, height) } else { (height, width) };
        let commands = commands::translate(events, size, self.finger.clone());
        let commands = commands.map_err(|why| ReasonCode::Refused.because(why))?;
        self.prepared = events.iter().map(|(_, event)| event.clone()).zip(commands).collect();
        Ok(())
    }

    fn send(&mut self, event: &Event) -> Result<(), DeviceError> {
        let arguments = match self.prepared.pop_front() {
            Some((expected, arguments)) if expected == *event => arguments,
            // It is a release after the gesture was broken off, and no key is ever left down.
            _ => {
                self.prepared.clear();
                self.finger.as_ref().filter(|_| *event == Event::Lift).map(|place| format!("motionevent UP {place}"))
            }
        };
        arguments.map_or(Ok(()), |arguments| self.input(&arguments))
    }

    fn objection(&self, key: Key) -> Option<String> {
        matches!(key, Key::Char(character) if !character.is_ascii())
            .then(|| "Android's `input` types only ASCII; use the screen's keyboard".into())
    }

    fn is_delayed(&self) -> bool {
        true
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        self.size().map(drop)
    }
}
