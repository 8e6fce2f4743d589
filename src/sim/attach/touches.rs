//! Touches and keys from evdev devices, which may come and go.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, KeyCode};
use vision::geometry::{PanelPoint, Point, Rect};

use crate::config::{KeyboardLayout, Rotation};
use crate::device::DeviceError;
use crate::device::input::keymap::{self, Usage};
use crate::device::input::{Event, Input};
use crate::sim::Simulator;
use crate::step::{Button, Key};
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::Worker;

struct Source {
    device: Device,
    panel: Rect,
    slot: i32,
    /// By slot: the last place, and whether the finger is down.
    fingers: BTreeMap<i32, (Point, bool)>,
    reported: Vec<PanelPoint>,
    modifier: Option<Usage>,
    held: Vec<(KeyCode, Key)>,
}

pub fn attach(
    mut cockpit: Simulator,
    name: String,
    layout: KeyboardLayout,
    rotation: Rotation,
    log_line: fn(String),
) -> Result<Worker, DeviceError> {
    let thread = Worker::spawn("touches", move |stop| {
        let (mut sources, mut scanned) = (BTreeMap::<PathBuf, Source>::new(), Timestamp::default());
        while !stop.is_raised() {
            if scanned.elapsed() > millis(200) {
                scanned = Timestamp::now();
                for path in std::fs::read_dir("/dev/input").into_iter().flatten().flatten().map(|entry| entry.path()) {
                    if !sources.contains_key(&path)
                        && let Some(title) = title_of(&path).filter(|title| title.contains(&name))
                        && let Ok(source) = Device::open(&path).and_then(Source::new)
                    {
                        log_line(format!("reading {}", title.trim()));
                        sources.insert(path, source);
                    }
                }
            }
            sources.retain(|_, source| {
                let events = source.read(layout, rotation);
                events.iter().flatten().for_each(|event| drop(cockpit.send(event)));
                events.is_ok()
            });
            std::thread::sleep(millis(4));
        }
    });
    thread.map_err(|error| DeviceError::unavailable("the input devices", error))
}

/// From sysfs, so that the user's own keyboard is never opened.
fn title_of(node: &std::path::Path) -> Option<String> {
    std::fs::read_to_string(PathBuf::from("/sys/class/input").join(node.file_name()?).join("device/name")).ok()
}

impl Source {
    fn new(device: Device) -> io::Result<Self> {
        device.set_nonblocking(true)?;
        let side =
            |axis: Axis| device.get_absinfo().ok()?.find(|(code, _)| *code == axis).map(|(_, info)| info.maximum() + 1);
        let panel = Rect::new(0, 0, side(Axis::ABS_X).unwrap_or(1), side(Axis::ABS_Y).unwrap_or(1));
        Ok(Self {
            device,
            panel,
            slot: 0,
            fingers: BTreeMap::new(),
            reported: Vec::new(),
            modifier: None,
            held: Vec::new(),
        })
    }

    fn read(&mut self, layout: KeyboardLayout, rotation: Rotation) -> io::Result<Vec<Event>> {
        let raw: Vec<_> = match self.device.fetch_events() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Vec::new(),
            events => events?.collect(),
        };
        let is_mouse =
            !self.device.supported_absolute_axes().is_some_and(|axes| axes.contains(Axis::ABS_MT_POSITION_X));
        let upright = Rotation::try_from((360 - rotation as u16) % 360).unwrap_or_default().undoing();
        let mut events = Vec::new();
        for event in raw {
            let (at, is_down) = self.fingers.entry(self.slot).or_default();
            match event.destructure() {
                EventSummary::AbsoluteAxis(_, axis, value) => match (axis, is_mouse) {
                    (Axis::ABS_MT_SLOT, _) => self.slot = value,
                    (Axis::ABS_MT_TRACKING_ID, _) => *is_down = value >= 0,
                    (Axis::ABS_MT_POSITION_X, _) | (Axis::ABS_X, true) => at.x = value,
                    (Axis::ABS_MT_POSITION_Y, _) | (Axis::ABS_Y, true) => at.y = value,
                    _ => {}
                },
                EventSummary::Key(_, KeyCode::BTN_LEFT, value) => *is_down = value != 0,
                EventSummary::Key(_, code, value @ (0 | 1)) => events.extend(self.key(code, value == 1, layout)),
                EventSummary::Synchronization(..) => {
                    let down = self.fingers.values().filter(|(_, is_down)| *is_down);
                    let fingers: Vec<_> =
                        down.filter_map(|(at, _)| Some(PanelPoint::within(self.panel, *at)?.mapped(upright))).collect();
                    if std::mem::replace(&mut self.reported, fingers.clone()) != fingers {
                        events.push(if fingers.is_empty() { Event::Lift } else { Event::Press(fingers, Button::Left) });
                    }
                }
                _ => {}
            }
        }
        Ok(events)
    }

    fn key(&mut self, code: KeyCode, is_down: bool, layout: KeyboardLayout) -> Option<Event> {
        let (usage, _) = keymap::codes().find(|entry| entry.1 == code)?;
        if [keymap::SHIFT, keymap::ALT_GR].contains(&usage) {
            self.modifier = is_down.then_some(usage);
        }
        if !is_down {
            return self.held.extract_if(.., |(held, _)| *held == code).last().map(|(_, key)| Event::KeyUp(key));
        }
        let with =
            |modifier| keymap::strokes(layout).find(|(_, stroke)| stroke.usage == usage && stroke.modifier == modifier);
        let (key, _) = with(self.modifier).or_else(|| with(None))?;
        self.held.push((code, key));
        Some(Event::KeyDown(key))
    }
}
