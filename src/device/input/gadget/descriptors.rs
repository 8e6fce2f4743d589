//! HID report descriptors, and the reports that they describe.

use crate::config::{HidConfig, Role};
use crate::device::input::emulated::{Contact, MAX_FINGERS, Units, notches};
use crate::device::input::keymap::Usage;
use crate::step::{Button, Direction};

const TOUCH_REPORT: u8 = 1;
/// The answer when a host asks how many fingers there can be.
pub const CONTACT_COUNT_FEATURE: [u8; 2] = [2, MAX_FINGERS as u8];

// The tags of short items.
const INPUT: u8 = 0x80;
const OUTPUT: u8 = 0x90;
const FEATURE: u8 = 0xb0;
const COLLECTION: u8 = 0xa0;
const END_COLLECTION: u8 = 0xc0;
const PAGE: u8 = 0x04;
const LOGICAL_MINIMUM: u8 = 0x14;
const LOGICAL_MAXIMUM: u8 = 0x24;
const PHYSICAL_MAXIMUM: u8 = 0x44;
const UNIT_EXPONENT: u8 = 0x54;
const UNIT: u8 = 0x64;
const REPORT_SIZE: u8 = 0x74;
const REPORT_ID: u8 = 0x84;
const REPORT_COUNT: u8 = 0x94;
const USAGE: u8 = 0x08;
const USAGE_MINIMUM: u8 = 0x18;
const USAGE_MAXIMUM: u8 = 0x28;

// Usage pages.
const DESKTOP: i32 = 0x01;
const KEYBOARD: i32 = 0x07;
const LEDS: i32 = 0x08;
const BUTTONS: i32 = 0x09;
const CONSUMER: i32 = 0x0c;
const DIGITIZER: i32 = 0x0d;

// Kinds of fields and collections.
const ARRAY: i32 = 0;
const VARIABLE: i32 = 2;
const PADDING: i32 = 3;
const RELATIVE: i32 = 6;
const PHYSICAL: i32 = 0;
const APPLICATION: i32 = 1;
const LOGICAL: i32 = 2;

#[derive(Default)]
struct Items(Vec<u8>);

impl Items {
    fn add(mut self, items: &[(u8, i32)]) -> Self {
        for (tag, value) in items {
            let (size_code, length) = match value {
                -0x80..0x80 => (1, 1),
                -0x8000..0x8000 => (2, 2),
                _ => (3, 4),
            };
            self.0.push(tag | size_code);
            self.0.extend(&value.to_le_bytes()[..length]);
        }
        self
    }

    fn open(self, page: i32, usage: i32, kind: i32) -> Self {
        self.add(&[(PAGE, page), (USAGE, usage), (COLLECTION, kind)])
    }

    fn close(mut self) -> Self {
        self.0.push(END_COLLECTION);
        self
    }

    fn fields(self, main: (u8, i32), count: i32, bits: i32, (least, most): (i32, i32)) -> Self {
        self.add(&[(LOGICAL_MINIMUM, least), (LOGICAL_MAXIMUM, most), (REPORT_SIZE, bits), (REPORT_COUNT, count), main])
    }

    fn value(self, page: i32, usage: i32, bits: i32, most: i32) -> Self {
        self.add(&[(PAGE, page), (USAGE, usage)]).fields((INPUT, VARIABLE), 1, bits, (0, most))
    }

    fn usages(self, page: i32, first: i32, last: i32) -> Self {
        self.add(&[(PAGE, page), (USAGE_MINIMUM, first), (USAGE_MAXIMUM, last)])
    }

    fn padding(self, tag: u8, bits: i32) -> Self {
        self.fields((tag, PADDING), 1, bits, (0, 1))
    }

    fn finger(self, [right, bottom]: [i32; 2]) -> Self {
        // The contact identifier is what makes Linux bind its multitouch driver.
        let tip_and_id = self
            .open(DIGITIZER, 0x22, LOGICAL)
            .value(DIGITIZER, 0x42, 1, 1)
            .padding(INPUT, 7)
            .value(DIGITIZER, 0x51, 8, 127);
        // Windows wants a physical size: 25 by 14 cm, in tenths of a millimetre.
        let x = tip_and_id
            .add(&[(UNIT, 0x11), (UNIT_EXPONENT, 0x0e), (PHYSICAL_MAXIMUM, 2500)])
            .value(DESKTOP, 0x30, 16, right);
        let y = x.add(&[(PHYSICAL_MAXIMUM, 1400)]).value(DESKTOP, 0x31, 16, bottom);
        y.add(&[(UNIT, 0), (UNIT_EXPONENT, 0), (PHYSICAL_MAXIMUM, 0)]).close()
    }
}

/// It leaves out Windows 8's certification feature, with which Linux lifts a finger that rests.
pub fn descriptor(role: Role, config: &HidConfig) -> Vec<u8> {
    let (items, range) = (Items::default(), config.range.map(i32::from));
    let items = match role {
        Role::Touch => {
            let screen = items.open(DIGITIZER, 0x04, APPLICATION).add(&[(REPORT_ID, TOUCH_REPORT.into())]);
            let counted = (0..MAX_FINGERS).fold(screen, |items, _| items.finger(range)).value(DIGITIZER, 0x54, 8, 127);
            let feature = counted.add(&[(REPORT_ID, CONTACT_COUNT_FEATURE[0].into()), (USAGE, 0x55)]);
            feature.fields((FEATURE, VARIABLE), 1, 8, (0, MAX_FINGERS as i32))
        }
        Role::Keyboard => {
            let modifiers = items.open(DESKTOP, 0x06, APPLICATION).usages(KEYBOARD, 0xe0, 0xe7);
            let leds = modifiers.fields((INPUT, VARIABLE), 8, 1, (0, 1)).padding(INPUT, 8).usages(LEDS, 1, 5);
            let keys = leds.fields((OUTPUT, VARIABLE), 5, 1, (0, 1)).padding(OUTPUT, 3).usages(KEYBOARD, 0, 0x65);
            keys.fields((INPUT, ARRAY), 6, 8, (0, 0x65))
        }
        Role::Mouse => {
            let buttons = items.open(DESKTOP, 0x02, APPLICATION).open(DESKTOP, 0x01, PHYSICAL).usages(BUTTONS, 1, 3);
            let place = buttons.fields((INPUT, VARIABLE), 3, 1, (0, 1)).padding(INPUT, 5);
            let wheels = place.value(DESKTOP, 0x30, 16, range[0]).value(DESKTOP, 0x31, 16, range[1]);
            let wheel = |items: Items, (page, usage): (i32, i32)| {
                items.add(&[(PAGE, page), (USAGE, usage)]).fields((INPUT, RELATIVE), 1, 8, (-127, 127))
            };
            [(DESKTOP, 0x38), (CONSUMER, 0x238)].into_iter().fold(wheels, wheel).close()
        }
        Role::Consumer => {
            items.open(CONSUMER, 0x01, APPLICATION).usages(CONSUMER, 0, 0x2ff).fields((INPUT, ARRAY), 2, 16, (0, 0x2ff))
        }
    };
    items.close().0
}

/// The report in which nothing is down.
pub fn idle_report(role: Role) -> Vec<u8> {
    match role {
        Role::Touch => touch_report(Default::default(), MAX_FINGERS),
        Role::Mouse => mouse_report([0; 2], None, None),
        Role::Keyboard | Role::Consumer => keys_report(role, &[]),
    }
}

/// The first `count` contacts are valid.
pub fn touch_report(contacts: [Contact; MAX_FINGERS], count: usize) -> Vec<u8> {
    let finger = |(contact, id): (Contact, u8)| {
        [[contact.is_down.into(), id], contact.at[0].to_le_bytes(), contact.at[1].to_le_bytes()]
    };
    let fingers = contacts.into_iter().zip(0..).flat_map(finger).flatten();
    [TOUCH_REPORT].into_iter().chain(fingers).chain([count as u8]).collect()
}

pub fn mouse_report(at: Units, button: Option<Button>, wheel: Option<Direction>) -> Vec<u8> {
    let buttons = match button {
        None => 0,
        Some(Button::Left) => 1,
        Some(Button::Right) => 2,
        Some(Button::Middle) => 4,
    };
    [&[buttons][..], &at[0].to_le_bytes(), &at[1].to_le_bytes(), &notches(wheel).map(i8::cast_unsigned)].concat()
}

pub fn keys_report(role: Role, held: &[Usage]) -> Vec<u8> {
    let mut report = if role == Role::Keyboard { vec![0; 2] } else { Vec::new() };
    for usage in held {
        match *usage {
            Usage::Keyboard(modifier @ 0xe0..=0xe7) => report[0] |= 1 << (modifier - 0xe0),
            Usage::Keyboard(key) => report.push(key),
            Usage::Consumer(key) => report.extend(key.to_le_bytes()),
        }
    }
    report.resize(if role == Role::Keyboard { 8 } else { 4 }, 0);
    report
}
