//! A gesture as arguments for `input`. Each call of it takes long, so a tap sent in two would be a long press.

use std::time::Duration;

use super::keycodes::keycode;
use crate::device::adb::quoted;
use crate::device::input::Event;
use crate::step::Key;
use crate::util::clock::millis;

const MAX_TAP: Duration = millis(100);
const MAX_FLICK: Duration = millis(1000);
/// Of a finger that is moved call by call, on each straight stretch.
const MOVE_INTERVAL: Duration = millis(100);
const MAX_TEXT_BYTES: usize = 64;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GestureError {
    #[error("Android's `input` cannot hold a key down; use `key`")]
    HeldKey,
    #[error("Android has no key {0} to press together with others")]
    NoKeycode(Key),
}

type Timed = (Duration, Event);

/// The arguments that each event sends. `finger` is the place of one that is down already.
pub fn translate(
    events: &[Timed],
    size: (u32, u32),
    mut finger: Option<String>,
) -> Result<Vec<Option<String>>, GestureError> {
    let mut commands = Vec::new();
    while let rest @ [(_, first), ..] = &events[commands.len()..] {
        commands.extend(match first {
            Event::KeyDown(_) | Event::KeyUp(_) => keys(rest)?,
            _ => stroke(rest, size, finger.take()),
        });
    }
    Ok(commands)
}

/// For the events up to the first lift.
fn stroke(events: &[Timed], (width, height): (u32, u32), finger: Option<String>) -> Vec<Option<String>> {
    let place = |(at, event): &Timed| match event {
        Event::Press(points, _) => points.first().map(|point| (*at, point.scaled(width, height))),
        _ => None,
    };
    let presses: Vec<(Duration, (u32, u32))> = events.iter().map_while(place).collect();
    let lifted = events.get(presses.len()).filter(|(_, event)| *event == Event::Lift).map(|(at, _)| *at);
    let mut commands = vec![None; presses.len()];
    let (Some(&(began, (x, y))), Some(&(moved, (to_x, to_y)))) = (presses.first(), presses.last()) else {
        return vec![lifted.and(finger).map(|place| format!("motionevent UP {place}"))];
    };
    let whole = match lifted.filter(|_| finger.is_none()) {
        Some(end) if presses.len() == 1 && end - began <= MAX_TAP => Some(format!("tap {x} {y}")),
        Some(end) if presses.len() > 1 && end == moved && end - began <= MAX_FLICK => {
            Some(format!("swipe {x} {y} {to_x} {to_y} {}", (end - began).as_millis()))
        }
        _ => None,
    };
    if whole.is_none() {
        let mut sent = began;
        for (index, &(at, (x, y))) in presses.iter().enumerate() {
            // A stretch of a path begins where the one before has ended, and at that time.
            let is_corner = presses.get(index + 1).is_none_or(|(next, _)| *next == at);
            if index == 0 || is_corner || at - sent >= MOVE_INTERVAL {
                let motion = if index == 0 && finger.is_none() { "DOWN" } else { "MOVE" };
                (commands[index], sent) = (Some(format!("motionevent {motion} {x} {y}")), at);
            }
        }
    }
    commands.extend(lifted.map(|_| whole.or(Some(format!("motionevent UP {to_x} {to_y}")))));
    commands
}

/// For the first key or chord, or for the text that the events begin with.
fn keys(events: &[Timed]) -> Result<Vec<Option<String>>, GestureError> {
    let typed = |pair: &[Timed]| match pair {
        [(_, Event::KeyDown(Key::Char(down))), (_, Event::KeyUp(Key::Char(up)))] if down == up => Some(*down),
        _ => None,
    };
    let mut text: String = events.chunks(2).map_while(typed).take(MAX_TEXT_BYTES).collect();
    // `input` would make a space of "%s".
    text.truncate(text.find("%s").map_or(text.len(), |at| at + 1));
    // The last key goes alone, so that the stimulus ends with it and not with the first.
    if text.len() > 1 && 2 * text.len() == events.len() {
        text.pop();
    }
    let down = |(_, event): &Timed| if let Event::KeyDown(key) = event { Some(*key) } else { None };
    let chord: Vec<Key> = events.iter().map_while(down).collect();
    let (count, last_down, command) = if text.is_empty() {
        let releases = events[chord.len()..].iter().take_while(|(_, event)| matches!(event, Event::KeyUp(_)));
        if chord.is_empty() || releases.count() != chord.len() {
            return Err(GestureError::HeldKey);
        }
        let codes = chord.iter().map(|key| keycode(*key).ok_or(GestureError::NoKeycode(*key)));
        let verb = if chord.len() == 1 { "keyevent" } else { "keycombination" };
        (chord.len(), chord.len() - 1, format!("{verb} {}", codes.collect::<Result<Vec<_>, _>>()?.join(" ")))
    } else {
        let count = text.chars().count();
        (count, 2 * count - 2, format!("text {}", quoted(&text)))
    };
    let mut commands = vec![None; 2 * count];
    commands[last_down] = Some(command);
    Ok(commands)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use vision::geometry::{PanelPoint, Point, Rect};

    use super::*;
    use crate::device::input::gesture::Gesture;
    use crate::step::Button;
    use crate::testing::seeded;

    fn sent(gesture: Gesture) -> Result<Vec<String>, GestureError> {
        let place = |point: &Point| PanelPoint::within(Rect::new(0, 0, 100, 100), *point).unwrap();
        let convert = |(at, event): &(Duration, Event<Point>)| match event {
            Event::Press(points, button) => (*at, Event::Press(points.iter().map(place).collect(), *button)),
            Event::KeyDown(key) => (*at, Event::KeyDown(*key)),
            Event::KeyUp(key) => (*at, Event::KeyUp(*key)),
            _ => (*at, Event::Lift),
        };
        let commands = translate(&gesture.events.iter().map(convert).collect::<Vec<_>>(), (100, 100), None)?;
        assert_eq!(commands.len(), gesture.events.len());
        Ok(commands.into_iter().flatten().collect())
    }

    #[test]
    fn a_path_keeps_its_corners() {
        let path = [Point::new(0, 0), Point::new(90, 0), Point::new(90, 90)];
        let motions = sent(Gesture::default().drag_along(&path, millis(120))).unwrap().join(",");
        assert_eq!(motions.replace("motionevent ", ""), "DOWN 0 0,MOVE 90 0,MOVE 90 90,UP 90 90");
    }

    #[test]
    fn two_taps_stay_two_and_a_key_cannot_be_held() {
        assert_eq!(sent(Gesture::default().tap(Point::new(5, 6), Button::Left, 2)).unwrap(), ["tap 5 6"; 2]);
        assert_eq!(sent(Gesture::default().keys_down(&[Key::Shift])), Err(GestureError::HeldKey));
        assert_eq!(sent(Gesture::default().keys_up(&[Key::Shift])), Err(GestureError::HeldKey));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn android_would_type_the_very_text(text in "[%s a']{1,150}") {
            let gesture = text.chars().fold(Gesture::default(), |gesture, key| gesture.chord(&[Key::Char(key)]));
            let typed = |command: &String| {
                let word = command.strip_prefix("text '").unwrap().strip_suffix('\'').unwrap();
                word.replace(r"'\''", "'").replace("%s", " ")
            };
            let pieces: Vec<String> = sent(gesture).unwrap().iter().map(typed).collect();
            prop_assert_eq!(pieces.last().unwrap().len(), 1);
            prop_assert_eq!(pieces.concat(), text);
        }
    }
}
