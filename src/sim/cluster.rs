//! The strip along the top: speed, gear, telltales, temperatures and the clock.

use vision::geometry::Rect;

use super::cockpit::Cockpit;
use super::icons::{self, Icon};
use super::scene::{AMBER, BLUE, Control, Font, GREEN, RED, Scene};
use crate::util::clock::Timestamp;

/// On for half of it: 90 flashes a minute.
const BLINK_PERIOD_MS: u128 = 666;
/// The clock shows 10:08 at power-on, so that pictures of the cockpit are alike.
const CLOCK_START_MINUTES: u64 = 10 * 60 + 8;

pub fn draw(scene: &mut Scene, cockpit: &Cockpit, now: Timestamp) {
    let (palette, vehicle) = (scene.palette, &cockpit.vehicle);
    let strip = Rect::new(16, 16, 1248, 80);
    scene.card(strip);
    scene.control(strip, Control::Shield);

    let minutes =
        CLOCK_START_MINUTES + u64::from(cockpit.options.clock_ahead) + now.since(cockpit.powered_at).as_secs() / 60;
    scene.text(&format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60), 46, 66, Font::Bold(26.0), palette.text);

    let period = BLINK_PERIOD_MS / if cockpit.options.wrong_blink { 2 } else { 1 };
    let is_blink_on = now.since(vehicle.changed_at("TurnIndicator")).as_millis() % period < period / 2;
    let turn = if is_blink_on { vehicle.value("TurnIndicator") as u8 } else { 0 };
    let is_set =
        |signal: &str| vehicle.value(cockpit.options.miswired.get(signal).map_or(signal, String::as_str)) != 0.0;
    let lamps = [
        (Icon::Abs, 230.0, is_set("ABS_Warning"), if cockpit.options.wrong_color { RED } else { AMBER }),
        (Icon::Seatbelt, 310.0, is_set("Seatbelt_Warning"), RED),
        (Icon::HighBeam, 390.0, is_set("HighBeam"), BLUE),
        (Icon::TurnLeft, 490.0, turn & 1 != 0, GREEN),
        (Icon::TurnRight, 790.0, turn & 2 != 0, GREEN),
    ];
    for (icon, x, is_lit, color) in lamps {
        icons::draw(scene, icon, (x, 56.0), 42.0, if is_lit { color } else { palette.unlit });
    }

    scene.aligned(&format!("{:.0}", vehicle.value("VehicleSpeed")), 662, 75, Font::Bold(52.0), palette.text, 1.0);
    scene.text("km/h", 672, 75, Font::Regular(20.0), palette.muted);
    let gear = ["P", "R", "N", "D"][vehicle.value("Gear") as usize % 4];
    scene.centred(gear, 876, 68, Font::Bold(32.0), palette.text);

    let outside = format!("{} °C", vehicle.value("OutsideTemp"));
    for (label, value, x) in [("Outside", outside, 970), ("Cabin", cockpit.shown_temperature(), 1120)] {
        scene.text(label, x, 44, Font::Regular(16.0), palette.muted);
        scene.text(&value, x, 78, Font::Bold(26.0), palette.text);
    }
    if is_set("SensorFault") {
        scene.panel(Rect::new(1054, 120, 210, 52), 26.0, AMBER);
        scene.centred("Sensor fault", 1159, 154, Font::Bold(22.0), super::scene::rgb(0x201500));
    }
}
