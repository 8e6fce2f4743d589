//! The one gate that every action passes before any of it reaches the device.

mod places;

use std::sync::Arc;

pub(super) use places::admit_places;
use serde::{Deserialize, Serialize};
use vision::geometry::{PanelPoint, Point, Rect};

use crate::config::Secret;
use crate::config::{BenchConfig, BusCommand, SignalRef};
use crate::device::input::gesture::Gesture;
use crate::device::input::{Event, TrackedInput};
use crate::step::{AppName, BusAction, Button, Key, ReasonCode, Scalar, StepError, template};

/// Labels whose effect cannot be undone, or reaches beyond the bench.
pub const DRASTIC_LABELS: [&str; 11] =
    ["reset", "erase", "delete", "wipe", "factory", "format", "uninstall", "install", "call", "emergency", "sos"];
fn refuse(why: impl std::fmt::Display) -> StepError {
    ReasonCode::Refused.because(why)
}

/// What a goal names, which is all that its route may do beyond touching and typing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Permit {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub signals: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub power: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub console: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub apps: Vec<AppName>,
    /// The verbs of the other steps on a bus.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bus: Vec<String>,
    /// Labels to keep away from while a route is made. Its anchors do that afterwards.
    #[serde(skip)]
    pub avoided: Vec<String>,
}

pub struct Guard {
    config: Arc<BenchConfig>,
    /// While a planner or a stored route is at work.
    permit: Option<Permit>,
}

impl Guard {
    pub(super) fn new(config: Arc<BenchConfig>) -> Self {
        Self { config, permit: None }
    }

    pub(super) fn admit_power(&self) -> Result<(), StepError> {
        if self.permit.as_ref().is_some_and(|permit| !permit.power) {
            return Err(refuse("the goal does not speak of power, so its route may not switch it"));
        }
        Ok(())
    }

    /// Returns the one before.
    pub fn set_permit(&mut self, permit: Option<Permit>) -> Option<Permit> {
        std::mem::replace(&mut self.permit, permit)
    }

    pub(super) fn admit_signal<'a>(
        &self,
        config: &'a BenchConfig,
        name: &str,
        value: &Scalar,
    ) -> Result<(SignalRef<'a>, i128), StepError> {
        let found = config.catalog.find_writable(name).map_err(refuse)?;
        if self.permit.as_ref().is_some_and(|permit| !permit.signals.contains(&found.signal.name)) {
            return Err(refuse(format!("the goal does not name the signal `{name}`, so its route may not set it")));
        }
        let raw = found.signal.raw(value).map_err(refuse)?;
        config.admit_value(found, found.signal.physical(raw)).map(|()| (found, raw)).map_err(refuse)
    }

    pub(super) fn admit_bus_action<'a>(
        &self,
        config: &'a BenchConfig,
        kind: &BusAction,
    ) -> Result<BusCommand<'a>, StepError> {
        let written = serde_json::to_value(kind).unwrap_or_default();
        if let BusAction::Ramp { ramp, from, .. } = kind {
            for (name, to) in ramp {
                [Some(to.clone()), from.map(Scalar::Number)]
                    .iter()
                    .flatten()
                    .try_for_each(|value| self.admit_signal(config, name, value).map(drop))?;
            }
        } else if self.permit.as_ref().is_some_and(|permit| !permit.bus.iter().any(|verb| written.get(verb).is_some()))
        {
            return Err(refuse(format!("the goal does not speak of that, so its route may not {kind}")));
        }
        let command = config.catalog.admit(kind).map_err(refuse)?;
        if let BusCommand::Frames { bus, frames, .. } = &command {
            for found in config
                .guard
                .ranges
                .keys()
                .filter_map(|name| config.catalog.find(name).ok())
                .filter(|found| found.bus == *bus)
            {
                let mut values = frames
                    .iter()
                    .filter(|(_, frame)| found.message.accepts(frame.id))
                    .flat_map(|(_, frame)| found.message.read_all(found.index, &frame.data));
                values.try_for_each(|raw| config.admit_value(found, found.signal.physical(raw))).map_err(refuse)?;
            }
        }
        Ok(command)
    }

    /// The keys for a text with its secrets filled in. Of a secret, a refusal does not say which character it was.
    pub(super) fn admit_typing(&self, text: &str, input: &TrackedInput) -> Result<Vec<Key>, StepError> {
        let filled = self.config.secrets.enter(text).map_err(refuse)?;
        let key = |character: char| {
            let key = Key::typing(character).ok_or_else(|| "no key types a control character".to_string());
            key.and_then(|key| input.objection(key).map_or(Ok(key), Err)).map_err(|why| {
                let which =
                    if template::has_placeholder(text) { "a character".into() } else { format!("{character:?}") };
                refuse(format!("cannot type {which} of \"{}\": {why}", text.escape_debug()))
            })
        };
        filled.expose().chars().map(key).collect()
    }

    pub(super) fn admit_app(&self, app: &AppName) -> Result<(), StepError> {
        // A route names the app as its goal does, which may be by a variable.
        let is_named = |named: &AppName| named == app || template::has_placeholder(&named.to_string());
        if self.permit.as_ref().is_some_and(|permit| !permit.apps.iter().any(is_named)) {
            return Err(refuse(format!("the goal does not name the app {app}, so its route may not start or stop it")));
        }
        self.config.admit_app(app).map_err(refuse)
    }

    pub(super) fn admit_line(&self, line: &str) -> Result<Secret, StepError> {
        if self.permit.as_ref().is_some_and(|permit| !permit.console) {
            return Err(refuse("the goal does not speak of the console, so its route may not use it"));
        }
        self.config.admit_line(line).map_err(refuse)?;
        let filled = self.config.secrets.enter(line).map_err(refuse)?;
        if filled.expose().contains(['\n', '\r']) {
            return Err(refuse("`send_line` sends one line; use a step for each"));
        }
        Ok(filled)
    }
}

/// A whole gesture in the input's terms, or a refusal before any of it is sent.
pub(super) fn admit_gesture(
    gesture: &Gesture,
    panel: Rect,
    input: &TrackedInput,
) -> Result<Vec<(std::time::Duration, Event)>, StepError> {
    let abilities = input.abilities();
    let place = |point: &Point| {
        PanelPoint::within(panel, *point)
            .ok_or_else(|| refuse(format!("{point} is outside the screen of {}x{}", panel.w, panel.h)))
    };
    let convert = |event: &Event<Point>| {
        Ok(match event {
            Event::Press(..) if abilities.fingers == 0 => {
                return Err(refuse("this input has neither \"touch\" nor \"mouse\" among its `devices`"));
            }
            Event::KeyDown(key) if input.objection(*key).is_some() => {
                return Err(refuse(format!("cannot press {key}: {}", input.objection(*key).unwrap_or_default())));
            }
            Event::Press(points, _) if points.len() > abilities.fingers => {
                return Err(refuse("this input has one pointer, and cannot pinch"));
            }
            Event::Press(_, Button::Middle | Button::Right) | Event::Hover(_) | Event::Wheel(..)
                if !abilities.is_mouse =>
            {
                return Err(refuse(
                    "this input is a touchscreen, with no other buttons and no pointer to move while it is up",
                ));
            }
            Event::Press(points, button) => Event::Press(points.iter().map(place).collect::<Result<_, _>>()?, *button),
            Event::Lift => Event::Lift,
            Event::Hover(point) => Event::Hover(place(point)?),
            Event::Wheel(point, direction) => Event::Wheel(place(point)?, *direction),
            Event::KeyDown(key) => Event::KeyDown(*key),
            Event::KeyUp(key) => Event::KeyUp(*key),
        })
    };
    gesture.events.iter().map(|(at, event)| Ok((*at, convert(event)?))).collect()
}
