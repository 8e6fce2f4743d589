//! Checks that watch a stretch of time, and the pictures that explain them.

use crate::support::Rig;
use crate::support::drawing::{Canvas, LIGHT};
use crate::support::scripted::Scripted;

fn showing(text: &str) -> Canvas {
    Canvas::lines(&["Status", text])
}

#[test]
fn a_brief_state_is_seen_by_once_never_and_for() {
    let device = Scripted::start(vec![
        vec![(0, showing("Idle"))],
        vec![(0, showing("Busy")), (400, showing("Saved")), (450, showing("Busy"))],
        vec![(0, showing("Busy"))],
        vec![(0, Canvas::new(480, 220, [0; 3]))],
    ]);
    let never = |during: &str| format!("{{ never = {{ text = 'Saved' }}, during = [{during}] }}");
    let cases = [
        ("{ key = 'b' }, { wait = '1s' }, { expect = { text = 'Saved', once = true } }", "passed"),
        ("{ key = 'b' }, { expect = '\"Saved\" appears at least once' }", "passed"),
        ("{ key = 'c' }, { expect = { text = 'Saved', once = true } }", "failed check_failed: it never came"),
        ("{ key = 'z' }, { expect = { text = 'Idle', once = true } }", "failed check_failed: there before"),
        (&never("{ key = 'b' }, { wait = '1s' }, { key = 'c' }"), "failed check_failed: must never be"),
        (&never("{ key = 'c' }, { expect = { text = 'Busy' } }"), "passed"),
        (&format!("{{ key = 'd' }}, {{ wait = '500ms' }}, {}", never("{ key = 'z' }")), "failed blank_screen"),
        ("{ key = 'b' }, { expect = { text = 'Busy', for = '2s' } }", "failed check_failed: it held for only"),
        (
            "{ key = 'b', id = 'b' }, { wait = '2s' }, { expect = { text = 'Busy', within = '2s', since = 'b', for = '1s' } }",
            "failed check_failed: it held for only",
        ),
        ("{ key = 'c' }, { expect = '\"Busy\" is shown for 1 second' }", "passed"),
    ];
    device.rig("[timing]\ntimeout = '2s'").cases_after(
        "setup = [{ key = 'a' }, { expect = { text = 'Idle' } }]",
        &cases,
        &[],
    );
}

#[test]
fn a_freeze_and_a_flicker_are_caught() {
    let bar = |length: u32| showing("Map").block([100, 150, 4 * length + 4, 20], LIGHT);
    let moving = |steps: u32| (0..steps).map(|step| (100 * u64::from(step), bar(step))).collect();
    let device = Scripted::start(vec![moving(80), moving(5), vec![(0, bar(0)), (500, bar(9)), (520, bar(0))]]);
    let (no_freeze, no_flicker) =
        ("{ expect = { no_freeze = '2s', longest = '1s' } }", "{ expect = { no_flicker = '1s' } }");
    device.rig("").cases(&[
        (&format!("{{ key = 'a' }}, {no_freeze}, {no_flicker}"), "passed"),
        (&format!("{{ key = 'b' }}, {no_freeze}"), "failed check_failed: it stood"),
        (&format!("{{ key = 'c' }}, {no_flicker}"), "failed check_failed: came back"),
    ]);
}

/// The captions of the frames that the report shows for the test with this id.
fn captions(rig: &Rig, id: &str) -> Vec<String> {
    let events: Vec<serde_json::Value> =
        rig.read("out/events.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    let own = events.iter().skip_while(|event| event["id"] != id).take_while(|event| event["event"] != "test_ended");
    let frames = own.filter(|event| event["kind"] == "frame" && event["picture"]["file"].is_string());
    frames.map(|event| event["text"].as_str().unwrap().split(", ").last().unwrap().into()).collect()
}

#[test]
fn a_wrong_colour_a_wrong_rate_and_a_late_lamp_fail_with_their_frames() {
    let rig = Rig::sim("");
    let lamp = "{ set = { ABS_Warning = 'On' } }, { expect = { telltale = 'abs.png', color = 'amber', within = '600ms', timeout = '2s' } }";
    let blinking = "{ set = { TurnIndicator = 'Left' } }, { expect = 'The left indicator blinks green at 1.5 Hz' }";
    let outcome = rig.cases(&[
        (lamp, "passed"),
        (blinking, "passed"),
        ("{ set = { Seatbelt_Warning = 'On' } }, { expect = { telltale = 'abs.png', timeout = '1s' } }", "failed check_failed"),
        ("{ set = { HighBeam = 'On' } }, { expect = { color = 'blue', region = [360, 28, 60, 56], blinks = 1.5, timeout = '1s' } }", "failed check_failed: did not blink"),
        ("{ set = { TurnIndicator = 'Left' } }, { expect = { color = 'green', region = 'left indicator', blinks = { hz = 1.5, duty = 0.2 } } }", "failed check_failed: duty of 0."),
    ]);
    let measured = |test: usize| &outcome.tests()[test]["measurements"][0];
    assert_eq!(
        (&measured(0)["quantity"], (measured(1)["value"].as_f64().unwrap() * 2.0).round()),
        (&"latency".into(), 3.0)
    );
    assert!(rig.read("out/report.html").contains("→ ABS_Warning"));

    rig.change_sim("wrong_color = true\nwrong_blink = true");
    rig.cases(&[(lamp, "failed check_failed: is red"), (blinking, "failed check_failed: it blinked at")]);
    assert_eq!(captions(&rig, "0"), ["at the stimulus", "at the limit", "at the last look"]);
    assert!(captions(&rig, "1").concat().contains("onoffon"));
    rig.change_sim("late = '900ms'");
    rig.cases(&[(lamp, "failed too_late")]);
    assert_eq!(captions(&rig, "0"), ["at the stimulus", "at the limit", "just before", "first true"]);
}
