//! What checks mean over time, on screens that follow a script.

use crate::support::drawing::{Canvas, DARK};
use crate::support::scripted::{Input, Scripted};

fn showing(text: &str) -> Canvas {
    Canvas::lines(&["Status", text])
}

const IDLE: &str = "setup = [{ key = 'a' }, { expect = { text = 'Idle' } }]";

#[test]
fn absent_watches_a_whole_second_and_disappears_needs_a_sighting() {
    let device = Scripted::start(vec![
        vec![(0, showing("Idle"))],
        vec![(0, showing("Busy")), (400, showing("Fault")), (500, showing("Busy"))],
        vec![(0, showing("Saving")), (700, showing("Saved"))],
        vec![(0, showing("Fault"))],
        vec![(0, Canvas::new(480, 220, DARK))],
        vec![(1200, showing("Busy"))],
    ]);
    let cases = [
        ("{ key = 'f' }, { expect = { text = 'Idle', absent = true } }", "passed"),
        ("{ key = 'b' }, { expect = { text = 'Fault', absent = true } }", "failed check_failed"),
        ("{ key = 'b' }, { expect = { text = 'Fault', absent = true, timeout = '9s' } }", "passed"),
        ("{ key = 'c' }, { expect = { text = 'Fault', absent = true } }", "passed"),
        ("{ key = 'c' }, { expect = { text = 'Saving', disappears = true } }", "passed"),
        ("{ key = 'c' }, { expect = { text = 'Fault', disappears = true } }", "failed check_failed: never seen"),
        ("{ key = 'd' }, { expect = { text = 'Fault', disappears = true } }", "failed check_failed"),
        ("{ key = 'e' }, { expect = { text = 'Idle', disappears = true } }", "failed blank_screen"),
    ];
    device.rig("[timing]\ntimeout = '3s'").cases_after(IDLE, &cases, &[]);
}

#[test]
fn a_check_sees_only_what_came_after_the_last_stimulus() {
    let device = Scripted::start(vec![
        vec![(0, showing("Idle"))],
        vec![(150, showing("Busy"))],
        vec![(0, showing("Saved")), (300, showing("Busy"))],
    ]);
    let cases = [
        ("{ key = 'b' }, { expect = { text = 'Idle' } }", "failed check_failed"),
        ("{ key = 'z' }, { expect = { text = 'Idle' } }", "passed"),
        ("{ key = 'c' }, { expect = { text = 'Saved' } }, { expect = { text = 'Busy' } }", "passed"),
        ("{ key = 'c' }, { wait = '1s' }, { key = 'z' }, { expect = { text = 'Saved' } }", "failed check_failed"),
        ("{ key = 'b' }, { expect = { changed = true } }, { expect = { still = '300ms' } }", "passed"),
        ("{ key = 'b' }, { expect = { changed = true, mask = [[0, 60, 480, 60]] } }", "failed check_failed"),
    ];
    device.rig("[timing]\ntimeout = '1s'\nreaction = '900ms'").cases_after(IDLE, &cases, &[]);
}

#[test]
fn timeout_and_within_are_about_the_frames_time() {
    let device = Scripted::start(vec![vec![(0, showing("Idle"))], vec![(1500, showing("Ready"))]]);
    let cases = [
        ("{ key = 'b' }, { expect = { text = 'Ready', timeout = '9s' } }", "passed"),
        ("{ key = 'b' }, { expect = { text = 'Ready', timeout = '700ms' } }", "failed check_failed"),
        ("{ key = 'b' }, { expect = { text = 'Ready', within = '9s' } }", "passed"),
        ("{ key = 'b' }, { expect = { text = 'Ready', within = '700ms' } }", "failed too_late: it took"),
        // A wait is no stimulus, and a key is one.
        ("{ key = 'b' }, { wait = '1s' }, { expect = { text = 'Ready', within = '1s' } }", "failed too_late"),
        (
            "{ key = 'b', id = 'ask' }, { wait = '1s' }, { key = 'z' }, { expect = { text = 'Ready', within = '1400ms', since = 'ask' } }",
            "failed too_late",
        ),
        ("{ key = 'z' }, { expect = { text = 'Idle', within = '1s' } }", "error already_true"),
    ];
    device.rig("").cases_after(IDLE, &cases, &[]);
}

/// Tesseract takes far longer to start than these limits allow.
#[test]
fn slow_reading_changes_no_verdict() {
    use std::os::unix::fs::PermissionsExt;
    let device = Scripted::start(vec![vec![(0, showing("Idle"))], vec![(0, showing("Busy")), (900, showing("Ready"))]]);
    let rig = device.rig("[ocr]\nengine = 'tesseract'");
    rig.write("slow/tesseract", "#!/bin/sh\nsleep 2\nexec /usr/bin/tesseract \"$@\"\n");
    std::fs::set_permissions(rig.path("slow/tesseract"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let plan = crate::support::test(
        "slow",
        "{ key = 'b' }, { expect = { text = 'Ready', within = '1900ms' } }, { key = 'a' }, { key = 'b' },
         { expect = { text = 'Ready', timeout = '600ms' } }",
    );
    let output =
        rig.run_command(&plan, &[]).env("PATH", format!("{}:/usr/bin:/bin", rig.path("slow").display())).output();
    rig.outcome(output.unwrap()).assert_verdicts(&["failed check_failed: \"Busy\""]);
}

#[test]
fn a_whole_element_is_tapped_before_part_of_one_and_a_near_match_last() {
    let device = Scripted::start(vec![vec![(0, Canvas::lines(&["System information", "System", "Save...\tEdit"]))]]);
    device.rig("[timing]\ntimeout = '200ms'").cases(&[
        ("{ tap = 'System' }, { tap = 'information' }, { tap = { text = 'Save', offset = [240, 0] } }", "passed"),
        ("{ expect = { text = 'Save' } }", "failed check_failed"),
        ("{ tap = 'Exit' }", "failed target_not_found: \"Edit\""),
    ]);
    let cell = |input: &Input| match input {
        Input::Pointer { x, y, buttons: 1 } => Some((x / 240, (y - 10) / 50)),
        _ => None,
    };
    assert_eq!(device.inputs().iter().filter_map(cell).collect::<Vec<_>>(), [(0, 1), (0, 0), (1, 2)]);
}

#[test]
fn a_remembered_picture_of_a_text_is_no_reading_of_it() {
    let temperature =
        |sign: &str| Canvas::lines(&["Outside"]).text("22 °C", 100, 95, [240; 3]).text(sign, 87, 95, [240; 3]);
    let device = Scripted::start(vec![vec![(0, temperature(""))], vec![(0, temperature("-"))]]);
    let rig = device.rig("[timing]\ntimeout = '300ms'");
    let (plus, minus) = (
        "{ key = 'a' }, { expect = 'The screen shows 22 °C' }",
        "{ key = 'b' }, { expect = 'The screen shows 22 °C' }",
    );
    rig.cases(&[(plus, "passed"), (minus, "failed check_failed: at [8"), (plus, "passed")]);
    rig.cases_after("", &[(minus, "failed check_failed: at [8")], &["--cache", "replay"]);
}

#[test]
fn typing_goes_to_the_labels_field_and_is_looked_for_there() {
    let form = |first: &str, second: &str| {
        let labels = Canvas::lines(&["Search", "Replace", "", "Hint: b"])
            .block([200, 18, 250, 38], [60; 3])
            .block([200, 68, 250, 38], [60; 3]);
        vec![(0, labels.text(first, 210, 45, [240; 3]).text(second, 210, 95, [240; 3]))]
    };
    let device = Scripted::start(vec![form("", ""), form("b", ""), form("", "c")]);
    device.rig("[timing]\ntimeout = '500ms'").cases(&[
        ("{ goal = 'Type \"b\" into Replace' }", "failed check_failed"),
        ("{ goal = 'Type \"c\" into Replace' }", "passed"),
        ("{ goal = 'Type \"Hint\"' }", "failed check_failed: only what was there before"),
    ]);
    assert!(device.inputs().iter().any(|input| matches!(input, Input::Pointer { x: 300..350, y: 80..95, buttons: 1 })));
}
