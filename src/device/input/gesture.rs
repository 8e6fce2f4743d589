//! Gestures as timed events in capture pixels. Their pauses shape the gesture; none waits for the device.

use std::time::Duration;

use vision::geometry::{Point, Rect};

use super::Event;
use crate::step::{Button, Direction, Key};
use crate::util::clock::millis;

/// Long enough for a panel that is polled 60 times a second to see the finger.
const TAP_DURATION: Duration = millis(40);
const TAP_INTERVAL: Duration = millis(70);
const MOVE_INTERVAL: Duration = millis(12);
/// A finger that rests before it lifts leaves a list no momentum.
const REST_BEFORE_LIFT: Duration = millis(160);
const KEY_HOLD: Duration = millis(10);

/// Events, each with its time from the start.
#[derive(Debug, Default)]
pub struct Gesture {
    pub events: Vec<(Duration, Event<Point>)>,
    length: Duration,
}

impl Gesture {
    pub fn then(mut self, event: Event<Point>) -> Self {
        self.events.push((self.length, event));
        self
    }

    pub fn pause(mut self, duration: Duration) -> Self {
        self.length += duration;
        self
    }

    pub fn hold(self, at: Point, button: Button, duration: Duration) -> Self {
        self.then(Event::Press(vec![at], button)).pause(duration).then(Event::Lift).pause(TAP_INTERVAL)
    }

    pub fn tap(self, at: Point, button: Button, count: u32) -> Self {
        (0..count).fold(self, |gesture, _| gesture.hold(at, button, TAP_DURATION))
    }

    /// Puts each finger down at its first point and moves it to its second.
    fn slide(self, fingers: &[(Point, Point)], duration: Duration) -> Self {
        let steps = (duration.as_millis() / MOVE_INTERVAL.as_millis()).clamp(2, 1000) as i32;
        let at = |step: i32| {
            let between = |(from, to): &(Point, Point)| {
                Point::new(from.x + (to.x - from.x) * step / steps, from.y + (to.y - from.y) * step / steps)
            };
            Event::Press(fingers.iter().map(between).collect(), Button::Left)
        };
        (1..=steps).fold(self.then(at(0)), |gesture, step| gesture.pause(duration / steps as u32).then(at(step)))
    }

    pub fn swipe(self, from: Point, to: Point, duration: Duration) -> Self {
        self.slide(&[(from, to)], duration).then(Event::Lift)
    }

    pub fn drag(self, from: Point, to: Point, duration: Duration) -> Self {
        self.slide(&[(from, to)], duration).pause(REST_BEFORE_LIFT).then(Event::Lift)
    }

    /// `duration` is that of the whole way.
    pub fn drag_along(self, path: &[Point], duration: Duration) -> Self {
        let each = duration / path.len().max(2) as u32;
        let moved = path.array_windows().fold(self, |gesture, [from, to]| gesture.slide(&[(*from, *to)], each));
        moved.pause(REST_BEFORE_LIFT).then(Event::Lift)
    }

    pub fn pinch(self, centre: Point, scale: f64, screen: Rect, duration: Duration) -> Self {
        let widest = f64::from((centre.x - screen.x).min(screen.right() - 1 - centre.x).min(screen.h / 4));
        let (start, end) = if scale > 1.0 { (widest / scale, widest) } else { (widest, widest * scale) };
        let finger =
            |side: f64| [start, end].map(|reach| centre.moved(Point::new((side * reach).round() as i32, 0))).into();
        self.slide(&[finger(-1.0), finger(1.0)], duration).pause(REST_BEFORE_LIFT).then(Event::Lift)
    }

    pub fn wheel(self, at: Point, direction: Direction, notches: u32) -> Self {
        (0..notches).fold(self, |gesture, _| gesture.pause(2 * MOVE_INTERVAL).then(Event::Wheel(at, direction)))
    }

    pub fn keys_down(self, keys: &[Key]) -> Self {
        keys.iter().fold(self, |gesture, key| gesture.then(Event::KeyDown(*key)).pause(KEY_HOLD))
    }

    pub fn keys_up(self, keys: &[Key]) -> Self {
        keys.iter().rev().fold(self, |gesture, key| gesture.then(Event::KeyUp(*key)).pause(KEY_HOLD))
    }

    pub fn chord(self, keys: &[Key]) -> Self {
        self.keys_down(keys).keys_up(keys)
    }

    /// Each finger's first and last point, to draw on a frame.
    pub fn strokes(&self) -> Vec<[Point; 2]> {
        let (mut strokes, mut first_down) = (Vec::<[Point; 2]>::new(), 0);
        for (_, event) in &self.events {
            match event {
                Event::Press(points, _) => {
                    for (point, index) in points.iter().zip(first_down..) {
                        match strokes.get_mut(index) {
                            Some(stroke) => stroke[1] = *point,
                            None => strokes.push([*point; 2]),
                        }
                    }
                }
                Event::Hover(point) | Event::Wheel(point, _) => strokes.push([*point; 2]),
                _ => first_down = strokes.len(),
            }
        }
        strokes.dedup();
        strokes
    }
}
