//! Input devices in this machine's own kernel, for an interface that runs on it.

use std::collections::BTreeMap;
use std::io;

use evdev::uinput::VirtualDevice;
use evdev::{
    AbsInfo, AbsoluteAxisCode as Axis, AttributeSet, BusType, EventType, InputEvent, InputId, KeyCode, PropType,
    RelativeAxisCode, UinputAbsSetup,
};

use super::emulated::{Contact, MAX_FINGERS, Port, Units, notches};
use super::keymap::{self, Usage};
use crate::config::{HidConfig, Role};
use crate::device::{DeviceError, explain_opening};
use crate::step::{Button, Direction};
use crate::util::clock::Timestamp;

const NAME: &str = "/dev/uinput";
const BUTTONS: [(Button, KeyCode); 3] =
    [(Button::Left, KeyCode::BTN_LEFT), (Button::Right, KeyCode::BTN_RIGHT), (Button::Middle, KeyCode::BTN_MIDDLE)];
const LAST_TRACKING_ID: i32 = 0xffff;

pub struct Uinput {
    devices: BTreeMap<Role, VirtualDevice>,
    tracking_ids: [Option<i32>; MAX_FINGERS],
    last_id: i32,
}

impl Uinput {
    /// Returns once readers have had their time to open the new devices: what is sent before that is lost.
    pub fn open(config: &HidConfig) -> Result<Self, DeviceError> {
        let devices = config.roles().map(|role| Ok((role, create(config, role)?))).collect::<io::Result<_>>();
        let devices = devices.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => DeviceError::unavailable(NAME, "it is not there; run `modprobe uinput`"),
            io::ErrorKind::PermissionDenied => {
                let rule = r#"KERNEL=="uinput", GROUP="input", MODE="0660""#;
                DeviceError::unavailable(
                    NAME,
                    format!("{}; it also needs the udev rule {rule}", explain_opening(&error, "input")),
                )
            }
            _ => DeviceError::unavailable(NAME, error),
        })?;
        crate::util::clock::sleep_until(Timestamp::now() + config.ready_after.0);
        Ok(Self { devices, tracking_ids: [None; MAX_FINGERS], last_id: 0 })
    }

    /// The kernel passes on only what differs from the last state.
    fn emit(&mut self, role: Role, events: &[InputEvent]) -> Result<(), DeviceError> {
        let device = self.devices.get_mut(&role);
        device.map_or(Ok(()), |device| device.emit(events)).map_err(|error| DeviceError::lost(NAME, error))
    }
}

fn create(config: &HidConfig, role: Role) -> io::Result<VirtualDevice> {
    let name = format!("{} {}", config.name, role.name());
    let id = InputId::new(BusType::BUS_USB, config.vendor_id, config.product_id, 1);
    let mut device = VirtualDevice::builder()?.name(&name).input_id(id);
    let [right, bottom] = config.range.map(i32::from);
    let mut axes = vec![(Axis::ABS_X, right), (Axis::ABS_Y, bottom)];
    let keys: AttributeSet<KeyCode> = match role {
        Role::Touch => {
            axes.extend([(Axis::ABS_MT_POSITION_X, right), (Axis::ABS_MT_POSITION_Y, bottom)]);
            axes.extend([(Axis::ABS_MT_SLOT, MAX_FINGERS as i32 - 1), (Axis::ABS_MT_TRACKING_ID, LAST_TRACKING_ID)]);
            // Without it, Android and libinput take the device for a touchpad.
            device = device.with_properties(&AttributeSet::from_iter([PropType::DIRECT]))?;
            AttributeSet::from_iter([KeyCode::BTN_TOUCH])
        }
        Role::Mouse => {
            device = device.with_relative_axes(&AttributeSet::from_iter([
                RelativeAxisCode::REL_WHEEL,
                RelativeAxisCode::REL_HWHEEL,
            ]))?;
            BUTTONS.into_iter().map(|(_, code)| code).collect()
        }
        Role::Keyboard | Role::Consumer => {
            axes.clear();
            keymap::codes().filter(|(usage, _)| usage.role() == role).map(|(_, code)| code).collect()
        }
    };
    for (axis, highest) in axes {
        device = device.with_absolute_axis(&UinputAbsSetup::new(axis, AbsInfo::new(0, 0, highest, 0, 0, 0)))?;
    }
    device.with_keys(&keys)?.build()
}

fn axis(axis: Axis, value: impl Into<i32>) -> InputEvent {
    InputEvent::new(EventType::ABSOLUTE.0, axis.0, value.into())
}

fn key(code: KeyCode, is_down: bool) -> InputEvent {
    InputEvent::new(EventType::KEY.0, code.0, is_down.into())
}

impl Port for Uinput {
    fn touch(&mut self, contacts: [Contact; MAX_FINGERS]) -> Result<(), DeviceError> {
        let mut events = Vec::new();
        for ((Contact { at: [x, y], is_down }, id), slot) in contacts.into_iter().zip(&mut self.tracking_ids).zip(0..) {
            if is_down && id.is_none() {
                self.last_id = (self.last_id + 1) % LAST_TRACKING_ID;
            }
            *id = is_down.then(|| id.unwrap_or(self.last_id));
            events.extend([axis(Axis::ABS_MT_SLOT, slot), axis(Axis::ABS_MT_TRACKING_ID, id.unwrap_or(-1))]);
            events.extend([axis(Axis::ABS_MT_POSITION_X, x), axis(Axis::ABS_MT_POSITION_Y, y)]);
        }
        let Contact { at: [x, y], is_down } = contacts[0];
        events.extend([key(KeyCode::BTN_TOUCH, is_down), axis(Axis::ABS_X, x), axis(Axis::ABS_Y, y)]);
        self.emit(Role::Touch, &events)
    }

    fn mouse(&mut self, [x, y]: Units, button: Option<Button>, wheel: Option<Direction>) -> Result<(), DeviceError> {
        let mut events = vec![axis(Axis::ABS_X, x), axis(Axis::ABS_Y, y)];
        events.extend(BUTTONS.map(|(which, code)| key(code, button == Some(which))));
        let wheels = [RelativeAxisCode::REL_WHEEL, RelativeAxisCode::REL_HWHEEL].into_iter().zip(notches(wheel));
        events.extend(wheels.map(|(code, count)| InputEvent::new(EventType::RELATIVE.0, code.0, count.into())));
        self.emit(Role::Mouse, &events)
    }

    fn keys(&mut self, role: Role, held: &[Usage]) -> Result<(), DeviceError> {
        let own = keymap::codes().filter(|(usage, _)| usage.role() == role);
        self.emit(role, &own.map(|(usage, code)| key(code, held.contains(&usage))).collect::<Vec<_>>())
    }
}
