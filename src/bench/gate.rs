//! The one gate that every action passes before any of it reaches the device.

use super::Bench;
use crate::config::SignalRef;
use crate::geometry::{PanelPoint, Point, Rect};
use crate::input::gesture::Gesture;
use crate::input::{Abilities, Event};
use crate::step::{Button, Code, Fault, Key, Scalar};

fn refuse(why: impl std::fmt::Display) -> Fault {
    Code::Refused.because(why)
}

impl Bench {
    /// Runs a planner's work, during which only the signals that its goal names may be sent.
    pub fn as_planner<T>(&mut self, signals: Vec<String>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.planner_signals.replace(signals);
        let result = work(self);
        self.planner_signals = outer;
        result
    }

    pub(super) fn admit_signal<'a>(
        &self,
        config: &'a crate::config::BenchConfig,
        name: &str,
        value: &Scalar,
    ) -> Result<(SignalRef<'a>, i128), Fault> {
        let found = config.catalog.find_writable(name).map_err(refuse)?;
        if self.planner_signals.as_ref().is_some_and(|named| !named.contains(&found.signal.name)) {
            return Err(refuse(format!("the goal does not name the signal `{name}`, so its route may not set it")));
        }
        Ok((found, found.signal.raw(value).map_err(refuse)?))
    }

    /// The keys for a text with its secrets filled in. A refusal does not say which character it was.
    pub(super) fn admit_typing(&self, text: &str) -> Result<Vec<Key>, Fault> {
        let keys = self.config.secrets.enter(text).map_err(refuse)?.chars().map(Key::typing).collect::<Option<_>>();
        keys.ok_or_else(|| refuse(format!("\"{}\" holds a control character, which no key types", text.escape_debug())))
    }

    pub(super) fn admit_line(&self, line: &str) -> Result<String, Fault> {
        let filled = self.config.secrets.enter(line).map_err(refuse)?;
        if filled.contains(['\n', '\r']) {
            return Err(refuse("`send_line` sends one line; use a step for each"));
        }
        Ok(filled)
    }
}

/// A whole gesture in the input's terms, or a refusal before any of it is sent.
pub(super) fn admit_gesture(
    gesture: &Gesture,
    panel: Rect,
    abilities: Abilities,
) -> Result<Vec<(std::time::Duration, Event)>, Fault> {
    let place = |point: &Point| {
        PanelPoint::within(panel, *point)
            .ok_or_else(|| refuse(format!("{point} is outside the screen of {}x{}", panel.w, panel.h)))
    };
    let convert = |event: &Event<Point>| {
        Ok(match event {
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
