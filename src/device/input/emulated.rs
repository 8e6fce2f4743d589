//! A touchscreen, keyboard and mouse that the bench poses as, over a gadget or over uinput.

use vision::geometry::{Affine, PanelPoint};

use super::keymap::{self, Stroke, Usage};
use super::{Abilities, Event, Input};
use crate::config::{HidConfig, Role};
use crate::device::DeviceError;
use crate::step::{Button, Direction, Key};

pub const MAX_FINGERS: usize = 2;

/// A place in the device's own units.
pub type Units = [u16; 2];

#[derive(Clone, Copy, Debug, Default)]
pub struct Contact {
    /// A finger that has lifted keeps its last place.
    pub at: Units,
    pub is_down: bool,
}

/// Carries whole states to the host, so that a lost one is made good by the next.
pub trait Port: Send {
    fn touch(&mut self, contacts: [Contact; MAX_FINGERS]) -> Result<(), DeviceError>;
    fn mouse(&mut self, at: Units, button: Option<Button>, wheel: Option<Direction>) -> Result<(), DeviceError>;
    fn keys(&mut self, role: Role, held: &[Usage]) -> Result<(), DeviceError>;

    /// As [`Input::recover`].
    fn recover(&mut self) -> bool {
        true
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        Ok(())
    }
}

pub struct Emulated<P> {
    port: P,
    config: HidConfig,
    mapping: Affine,
    contacts: [Contact; MAX_FINGERS],
    mouse_down_at: Option<Units>,
    held: Vec<Stroke>,
}

impl<P: Port> Emulated<P> {
    /// `mapping` serves unless the bench file has one.
    pub fn new(port: P, config: &HidConfig, mapping: Affine) -> Self {
        let mapping = config.mapping.unwrap_or(mapping);
        Self {
            port,
            config: config.clone(),
            mapping,
            contacts: Default::default(),
            mouse_down_at: None,
            held: Vec::new(),
        }
    }

    fn units(&self, point: &PanelPoint) -> Units {
        let [width, height] = self.config.range.map(|highest| u32::from(highest) + 1);
        let (x, y) = point.mapped(self.mapping).scaled(width, height);
        [x as u16, y as u16]
    }

    fn stroke(&self, key: Key) -> Option<Stroke> {
        keymap::strokes(self.config.layout).find(|(other, _)| *other == key).map(|(_, stroke)| stroke)
    }

    fn touch(&mut self, fingers: &[PanelPoint]) -> Result<(), DeviceError> {
        for index in 0..MAX_FINGERS {
            let at = fingers.get(index).map(|point| self.units(point));
            self.contacts[index] = Contact { at: at.unwrap_or(self.contacts[index].at), is_down: at.is_some() };
        }
        self.port.touch(self.contacts)
    }

    /// Reports the held keys of that role, and `also`.
    fn report(&mut self, role: Role, also: Option<Usage>) -> Result<(), DeviceError> {
        let usages = self.held.iter().flat_map(|stroke| [stroke.modifier, Some(stroke.usage)]).chain([also]);
        self.port.keys(role, &usages.flatten().filter(|usage| usage.role() == role).collect::<Vec<_>>())
    }

    fn key(&mut self, key: Key, is_down: bool) -> Result<(), DeviceError> {
        let Some(stroke) = self.stroke(key) else { return Ok(()) };
        let role = stroke.usage.role();
        self.held.retain(|held| *held != stroke);
        // Some hosts take a key for unshifted if its modifier comes or goes in the same report.
        if stroke.modifier.is_some() {
            self.report(role, stroke.modifier)?;
        }
        self.held.extend(is_down.then_some(stroke));
        self.report(role, None)?;
        if stroke.is_dead && !is_down {
            self.report(role, Some(keymap::SPACE))?;
            self.report(role, None)?;
        }
        Ok(())
    }
}

impl<P: Port> Input for Emulated<P> {
    fn abilities(&self) -> Abilities {
        let is_mouse = self.config.has(Role::Mouse);
        Abilities { fingers: if self.config.has(Role::Touch) { MAX_FINGERS } else { is_mouse.into() }, is_mouse }
    }

    fn objection(&self, key: Key) -> Option<String> {
        match self.stroke(key).map(|stroke| stroke.usage.role()) {
            None => Some(format!("the keyboard layout `{:?}` has no key for it", self.config.layout).to_lowercase()),
            Some(role) if !self.config.has(role) => {
                Some(format!("it needs \"{}\" among the input's `devices`", role.name()))
            }
            Some(_) => None,
        }
    }

    fn recover(&mut self) -> bool {
        self.port.recover()
    }

    fn probe(&mut self) -> Result<(), DeviceError> {
        self.port.probe()
    }

    fn send(&mut self, event: &Event) -> Result<(), DeviceError> {
        match event {
            Event::Press(points, Button::Left) if self.config.has(Role::Touch) => self.touch(points),
            Event::Press(points, button) => points.iter().take(1).try_for_each(|point| {
                let at = self.units(point);
                // Toolkits ignore a press on a widget that the pointer has not entered.
                if self.mouse_down_at.replace(at).is_none() {
                    self.port.mouse(at, None, None)?;
                }
                self.port.mouse(at, Some(*button), None)
            }),
            Event::Lift => {
                let released = self.mouse_down_at.take().map_or(Ok(()), |at| self.port.mouse(at, None, None));
                if self.contacts[0].is_down { released.and(self.touch(&[])) } else { released }
            }
            Event::Hover(point) => self.port.mouse(self.units(point), None, None),
            Event::Wheel(point, direction) => self.port.mouse(self.units(point), None, Some(*direction)),
            Event::KeyDown(key) => self.key(*key, true),
            Event::KeyUp(key) => self.key(*key, false),
        }
    }
}

/// Notches up and to the right.
pub fn notches(wheel: Option<Direction>) -> [i8; 2] {
    let step = wheel.map(|direction| direction.times(1)).unwrap_or_default();
    [-step.y as i8, step.x as i8]
}
