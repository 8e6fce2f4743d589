//! Tells taps, long presses, drags, swipes and pinches apart.

use std::time::Duration;

use vision::geometry::{Point, Rect};

use super::cockpit::{Cockpit, Command, Slider};
use super::scene::Control;
use super::settings;
use crate::util::clock::{Timestamp, millis};

/// A finger that has moved further than this no longer taps.
const MAX_TAP_MOVEMENT: i32 = 12;
const MIN_SWIPE_DISTANCE: i32 = 80;
const LONG_PRESS: Duration = millis(600);

/// One contact with the screen, from the first finger down to the last one up.
pub struct Touch {
    control: Option<Control>,
    is_in_list: bool,
    began: Timestamp,
    first: Vec<Point>,
    pub last: Point,
    has_moved: bool,
    scroll_at_start: i32,
    zoom_at_start: f32,
}

impl Touch {
    pub fn begin(fingers: &[Point], controls: &[(Rect, Control)], cockpit: &Cockpit, now: Timestamp) -> Option<Self> {
        let last = *fingers.first()?;
        let mut under = controls.iter().rev().filter(|(rect, _)| rect.contains(last)).map(|(_, control)| control);
        Some(Self {
            control: under.next().cloned(),
            is_in_list: cockpit.dialog.is_none()
                && controls.iter().any(|(rect, control)| *control == Control::List && rect.contains(last)),
            began: now,
            first: fingers.to_vec(),
            last,
            has_moved: false,
            scroll_at_start: cockpit.scroll,
            zoom_at_start: cockpit.zoom,
        })
    }

    pub fn held(&self) -> Option<Control> {
        self.control.clone().filter(|_| !self.has_moved)
    }

    pub fn follow(&mut self, fingers: &[Point], cockpit: &mut Cockpit) {
        let (Some(&at), start) = (fingers.first(), self.first[0]) else { return };
        self.last = at;
        self.has_moved |= (at.x - start.x).abs().max((at.y - start.y).abs()) > MAX_TAP_MOVEMENT;
        match (&self.control, &self.first[..], fingers) {
            (Some(Control::Slider(slider, track)), ..) => {
                let part = (f64::from(at.x - track.x) / f64::from(track.w)).clamp(0.0, 1.0);
                match slider {
                    Slider::Fan => cockpit.fan = (part * 7.0).round() as u8,
                    Slider::Volume => cockpit.volume = (part * 100.0).round() as u8,
                }
            }
            (Some(Control::Map), [a, b], [c, d]) => {
                let spread = |a: &Point, b: &Point| ((a.x - b.x) as f32).hypot((a.y - b.y) as f32).max(1.0);
                cockpit.zoom = (self.zoom_at_start * spread(c, d) / spread(a, b)).clamp(0.5, 4.0);
            }
            _ if self.is_in_list && self.has_moved => {
                cockpit.scroll = (self.scroll_at_start + start.y - at.y).clamp(0, settings::MAX_SCROLL);
            }
            _ => {}
        }
    }

    pub fn end(self, cockpit: &mut Cockpit, now: Timestamp) {
        let sideways = self.last.x - self.first[0].x;
        match self.control {
            Some(Control::Button { label, command })
                if !self.has_moved && cockpit.options.dead_button.as_ref() != Some(&label) =>
            {
                cockpit.execute(command, now);
            }
            Some(Control::Artwork) if sideways.abs() > MIN_SWIPE_DISTANCE => {
                cockpit.execute(Command::Skip(-sideways.signum() as isize), now)
            }
            Some(Control::Trip) if now.since(self.began) >= LONG_PRESS => cockpit.trip_km = 0.0,
            _ => {}
        }
    }
}
