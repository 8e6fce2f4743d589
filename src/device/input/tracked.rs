//! An input that remembers what it holds down, so that nothing stays down however a run ends.

use std::time::Duration;

use vision::geometry::Rect;

use super::{Abilities, Event, Input};
use crate::device::DeviceError;
use crate::step::{Button, Key, StepError};

pub struct TrackedInput {
    input: Box<dyn Input>,
    button: Option<Button>,
    keys: Vec<Key>,
}

impl TrackedInput {
    pub fn new(input: Box<dyn Input>) -> Self {
        Self { input, button: None, keys: Vec::new() }
    }

    pub fn abilities(&self) -> Abilities {
        self.input.abilities()
    }

    pub fn objection(&self, key: Key) -> Option<String> {
        self.input.objection(key)
    }

    pub fn prepare(&mut self, events: &[(Duration, Event)], picture: Rect) -> Result<(), StepError> {
        self.input.prepare(events, picture)
    }

    pub fn is_delayed(&self) -> bool {
        self.input.is_delayed()
    }

    pub fn has_wheel(&self) -> bool {
        self.input.has_wheel()
    }

    pub fn recover(&mut self) -> bool {
        self.input.recover()
    }

    pub fn probe(&mut self) -> Result<(), DeviceError> {
        self.input.probe()
    }

    pub fn held_button(&self) -> Option<Button> {
        self.button
    }

    pub fn send(&mut self, event: &Event) -> Result<(), DeviceError> {
        match event {
            Event::Press(_, button) => self.button = Some(*button),
            Event::Lift => self.button = None,
            Event::KeyDown(key) if !self.keys.contains(key) => self.keys.push(*key),
            Event::KeyUp(key) => self.keys.retain(|held| held != key),
            _ => {}
        }
        self.input.send(event)
    }

    pub fn release_all(&mut self) -> Result<(), DeviceError> {
        let keys = self.keys.iter().rev().map(|key| Event::KeyUp(*key));
        let releases: Vec<Event> = self.button.map(|_| Event::Lift).into_iter().chain(keys).collect();
        releases.iter().map(|event| self.send(event)).fold(Ok(()), Result::and)
    }
}

impl Drop for TrackedInput {
    fn drop(&mut self) {
        // A lost device holds nothing any more.
        let _ = self.release_all();
    }
}
