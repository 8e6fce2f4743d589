//! What one frame decides. Each defect stands beside a healthy twin, which must pass.

use crate::support::Rig;
use crate::support::drawing::{Canvas, DARK, INTER, LIGHT};

const PASSED: &str = "passed";
const FAILED: &str = "failed check_failed";
const UNKNOWN: &str = "error undecided";
const AMBER: [u8; 3] = [255, 176, 0];
const RED: [u8; 3] = [230, 40, 40];

#[track_caller]
fn assert_checks(rig: &Rig, checks: &[(&str, &str)]) {
    let briefly = |check: &str| check.replace("absent = true", "absent = true, for = '50ms'");
    let steps: Vec<String> = checks.iter().map(|(check, _)| format!("{{ expect = {} }}", briefly(check))).collect();
    rig.cases(&steps.iter().zip(checks).map(|(steps, (_, verdict))| (steps.as_str(), *verdict)).collect::<Vec<_>>());
}

fn texts(canvas: Canvas, ink: [u8; 3], texts: &[(&str, i32, i32)]) -> Canvas {
    texts.iter().fold(canvas, |canvas, (text, x, y)| canvas.text(text, *x, *y, ink))
}

#[test]
fn a_value_belongs_to_one_label() {
    let table = [("Speed", 160, 40), ("Limit", 330, 40), ("M-11", 30, 85), ("40 Hz", 160, 85), ("55 Hz", 330, 85)];
    let more = [("M-12", 30, 130), ("25 Hz", 160, 130), ("60 Hz", 330, 130), ("Level: 73 %", 30, 390)];
    let tiles = [("Flow", 520, 200), ("61 °C", 520, 235), ("Return", 520, 295), ("38 °C", 520, 330)];
    let screen = texts(Canvas::new(680, 420, LIGHT), DARK, &[&table[..], &more, &tiles].concat());
    assert_checks(
        &Rig::image(&screen.0),
        &[
            ("{ text = '40 Hz', right_of = 'M-11' }", PASSED),
            ("{ text = '25 Hz', right_of = 'M-11' }", FAILED),
            ("{ text = '25 Hz', right_of = 'M-11', absent = true }", PASSED),
            ("{ text = '55 Hz', right_of = 'M-11' }", "error undecided: name both its row and its column"),
            ("{ text = '60 Hz', right_of = 'M-12', below = 'Limit' }", PASSED),
            ("{ text = '25 Hz', right_of = 'M-12', below = 'Limit' }", FAILED),
            ("{ text = '38 °C', below = 'Flow' }", FAILED),
            ("'\"Return\" shows 38 °C'", PASSED),
            ("'\"Return\" shows 61 °C'", FAILED),
            ("'\"Level\" shows 73 %'", PASSED),
            ("{ text = '40 Hz', right_of = 'M-13', absent = true }", "error undecided: not there to search from"),
        ],
    );
}

#[test]
fn small_decimals_and_powers_are_part_of_their_number() {
    let sized = [("23", 30, 90, 80.0), ("5", 122, 64, 40.0), ("17", 300, 90, 80.0), ("4", 384, 90, 40.0)];
    let units = [
        ("30", 30, 220, 80.0),
        ("s", 124, 220, 40.0),
        ("10", 300, 220, 40.0),
        ("4", 336, 210, 24.0),
        ("Pa", 358, 220, 40.0),
    ];
    let draw = |canvas: Canvas, &(text, x, y, size)| canvas.styled(text, (x, y), LIGHT, INTER, size);
    assert_checks(
        &Rig::image(&sized.iter().chain(&units).fold(Canvas::new(520, 260, DARK), draw).0),
        &[
            ("{ number = 23.5 }", PASSED),
            ("{ number = 17.4 }", PASSED),
            ("{ any = [{ number = 23 }, { number = 235 }, { number = 17 }, { number = 174 }] }", FAILED),
            ("{ number = 30 }", PASSED),
            ("{ text = '10⁴ Pa' }", PASSED),
            ("{ text = '104 Pa' }", FAILED),
        ],
    );
}

#[test]
fn a_line_of_a_wrapped_text_is_no_text_and_an_item_of_a_list_is() {
    let wrapped = [("Backup finished", 30, 40), ("with warnings", 30, 68), ("Valve dis-", 30, 150), ("abled", 30, 178)];
    let list = [("Radio", 330, 40), ("Phone", 330, 68), ("Media", 330, 96)];
    assert_checks(
        &Rig::image(&texts(Canvas::new(480, 220, DARK), LIGHT, &[&wrapped[..], &list].concat()).0),
        &[
            ("{ text = 'Backup finished' }", FAILED),
            ("{ text = 'Backup finished', region = [20, 15, 220, 28] }", FAILED),
            ("{ text = 'Backup finished with warnings' }", PASSED),
            ("{ contains = 'abled' }", FAILED),
            ("{ text = 'Valve disabled' }", PASSED),
            ("{ text = 'Phone' }", PASSED),
        ],
    );
}

#[test]
fn a_forbidden_text_is_seen_however_it_is_set() {
    let shown = [("Coolant", 90, 40), ("leak", 130, 85), ("Filter pressure lo…", 250, 40), ("E_PUMP_STALL", 250, 110)];
    let others = [("FIRE", 30, 190), ("ALARM", 130, 190), ("Line B down", 280, 190)];
    let mut screen = texts(Canvas::new(560, 230, DARK), LIGHT, &[&shown[..], &others].concat());
    let upright = image::imageops::rotate270(&Canvas::new(150, 40, DARK).text("Hatch open", 6, 28, LIGHT).0);
    image::imageops::replace(&mut screen.0, &upright, 500, 50);
    assert_checks(
        &Rig::image(&screen.0),
        &[
            ("{ text = 'Coolant leak', absent = true }", FAILED),
            ("{ regex = 'Coolant\\s+leak', absent = true }", FAILED),
            ("{ text = 'Filter pressure low', absent = true }", FAILED),
            ("{ text = 'Pump stall', absent = true }", FAILED),
            ("{ text = 'Fire alarm', absent = true }", FAILED),
            ("{ text = 'Hatch open', absent = true }", FAILED),
            ("{ text = 'Line A down', absent = true }", PASSED),
            ("{ text = 'Filter blocked', absent = true }", PASSED),
        ],
    );
}

#[test]
fn a_text_that_a_person_cannot_rely_on_is_unknown() {
    let screen = Canvas::lines(&["Cruise active\tPrivacy policy"])
        .block([26, 37, 140, 2], LIGHT)
        .block([270, 48, 140, 2], LIGHT)
        .text("Greyed out", 30, 110, DARK.map(|level| level + 55))
        .text("Brake warning", 270, 110, DARK.map(|level| level + 18));
    assert_checks(
        &Rig::image(&screen.0),
        &[
            ("{ text = 'Cruise active' }", "error undecided: struck out"),
            ("{ text = 'Cruise active', absent = true }", UNKNOWN),
            ("{ text = 'Privacy policy' }", PASSED),
            ("{ text = 'Greyed out' }", PASSED),
            ("{ text = 'Brake warning' }", "error undecided: too faint"),
        ],
    );
}

#[test]
fn a_lit_lamp_is_never_absent() {
    let lamps = [(30, AMBER), (130, [110, 76, 0]), (230, [50, 54, 60]), (330, AMBER)];
    let screen = lamps.into_iter().fold(Canvas::lines(&["Lamps"]), |canvas, (x, color)| canvas.triangle(x, 90, color));
    let rig = Rig::image(&screen.block([341, 75, 2, 70], LIGHT).block([240, 196, 6, 6], RED).0);
    Canvas::new(48, 44, DARK).triangle(4, 4, AMBER).0.save(rig.path("lamp.png")).unwrap();
    let absent = |x: u32| format!("{{ telltale = 'lamp.png', region = [{}, 70, 80, 80], absent = true }}", x - 20);
    assert_checks(
        &rig,
        &[
            (&absent(30), FAILED),
            (&absent(130), "error undecided: too dim"),
            (&absent(230), PASSED),
            (&absent(330), "error undecided: partly covered"),
            ("{ color = 'red', region = [0, 180, 480, 40], absent = true }", FAILED),
            ("{ color = 'green', region = [0, 180, 480, 40], absent = true }", PASSED),
        ],
    );
}
