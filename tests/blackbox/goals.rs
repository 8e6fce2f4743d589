//! Planning, storing and replaying.

use std::path::PathBuf;

use crate::support::{FRESH, Rig};

const REPLAY: &[&str] = &["--cache", "replay"];
const BLUETOOTH: &str =
    "{ goal = 'Open Settings, then turn on Bluetooth' }, { expect = { signal = 'Bluetooth_Enabled', equals = 'On' } }";

fn routes(rig: &Rig) -> Vec<PathBuf> {
    let folders = std::fs::read_dir(rig.path("state/trajectories")).into_iter().flatten();
    folders.map(|folder| folder.unwrap().path().join("route.json")).collect()
}

#[test]
fn a_route_survives_new_looks_and_fails_on_a_dead_button() {
    let rig = Rig::sim("");
    let cases = [(BLUETOOTH, "passed")];
    assert_eq!(rig.fresh_cases(&cases).planner_calls(), 1);
    let unchanged = rig.fresh_cases(&cases);
    assert_eq!((unchanged.planner_calls(), &unchanged.tests()[0]["healed"]), (0, &false.into()));

    rig.change_sim("theme = 'light'\nmoved_layout = true");
    let moved = rig.cases_after(FRESH, &cases, REPLAY);
    assert_eq!((moved.planner_calls(), &moved.tests()[0]["healed"]), (0, &true.into()));

    rig.change_sim("dead_button = 'Bluetooth'\n[timing]\ntimeout = '1s'");
    rig.cases_after(FRESH, &[(BLUETOOTH, "failed check_failed")], REPLAY);
    rig.change_sim("late = '700ms'\n[timing]\nreaction = '1500ms'");
    rig.cases_after(FRESH, &cases, REPLAY);
}

#[test]
fn a_replay_toggles_nothing_back() {
    let twice = format!("{BLUETOOTH}, {BLUETOOTH}");
    assert_eq!(Rig::sim("").cases(&[(&twice, "passed")]).planner_calls(), 1);
}

#[test]
fn a_replay_never_taps_blind() {
    use crate::support::drawing::Canvas;
    use crate::support::scripted::{Input, Scripted};
    let screen = |button: &str, state: &str| vec![(0, Canvas::lines(&[button, state]))];
    let device = Scripted::start(vec![screen("Start", "Idle"), screen("Start", "Running"), screen("Erase", "Idle")]);
    let rig = device.rig("[timing]\ntimeout = '1s'");
    let goal = "{ goal = 'Tap Start, then press the b key', until = { text = 'Running' } }";
    rig.cases(&[(goal, "passed")]);
    let touches = || device.inputs().iter().filter(|input| matches!(input, Input::Pointer { buttons: 1, .. })).count();
    let before = touches();
    rig.cases_after("setup = [{ key = 'c' }]", &[(goal, "failed route_broken: \"Erase\"")], REPLAY);
    assert_eq!(touches(), before);
}

#[test]
fn only_what_was_verified_is_stored() {
    let rig = Rig::sim("[timing]\ntimeout = '1s'");
    let outcome = rig.fresh_cases(&[
        ("{ goal = 'Open Media', until = { text = 'Fan speed' } }", "failed check_failed"),
        ("{ expect = 'The screen shows \"Fan speed\"' }", "failed check_failed"),
        ("{ goal = 'Open Home', until = { text = 'Range' } }", "passed"),
        ("{ goal = 'Open Media', until = { text = 'Range' } }", "failed check_failed"),
    ]);
    assert_eq!(outcome.tests()[2]["planner_calls"], 0);
    assert!(rig.read("out/events.jsonl").contains("already_reached"));
    rig.cases_after("", &[("{ goal = 'Open Media' }", "passed")], &["--cache", "off"]);
    assert!(routes(&rig).is_empty());
    assert_eq!(rig.cases_after("", &[("{ goal = 'Open Media' }", "error not_cached")], REPLAY).planner_calls(), 0);
}

#[test]
fn a_stored_file_cannot_widen_a_goal_and_a_newer_one_is_left_alone() {
    let rig = Rig::sim("");
    let goal = "{ goal = 'Open Media' }";
    rig.call(&["act", "Open Media", "--bench", "bench.toml", "--out", "out"]).assert_verdicts(&["passed"]);
    let route = routes(&rig).remove(0);
    let text = std::fs::read_to_string(&route).unwrap();
    assert!(text.contains(r#""do": {"tap":{"text":"Media"}}"#) && text.len() < 1000, "{text}");
    assert_eq!(rig.cases_after("", &[(goal, "passed")], &["--cache", "record"]).planner_calls(), 1);

    std::fs::write(&route, text.replace(r#"{"tap":{"text":"Media"}}"#, r#"{"set":{"Gear":"D"}}"#)).unwrap();
    rig.cases(&[(goal, "error refused: does not name the signal")]);

    let newer = text.replace("\"format\": 1", "\"format\": 2");
    std::fs::write(&route, &newer).unwrap();
    rig.cases_after("", &[(goal, "error storage: upgrade benchpilot")], &["--cache", "record"]);
    assert_eq!(std::fs::read_to_string(&route).unwrap(), newer);

    std::fs::write(&route, &text[..50]).unwrap();
    rig.cases_after("", &[(goal, "error not_cached: damaged")], REPLAY);
    assert_eq!(rig.cases(&[(goal, "passed")]).planner_calls(), 1);
}

#[test]
fn the_planner_scrolls_types_and_stops_at_the_right_page() {
    let cases = [
        ("{ goal = 'Open Settings, then open System' }, { expect = { text = 'Units' } }", "passed"),
        (
            "{ goal = 'Open Settings, open Vehicle name, type \"Van\" into Name and tap Save', until = { text = 'Van', right_of = 'Vehicle name' } }",
            "passed",
        ),
        ("{ goal = 'Open Settings and turn off Wi-Fi' }, { expect = 'Wi-Fi is off' }", "passed"),
    ];
    let rig = Rig::sim("");
    rig.fresh_cases(&cases);
    assert_eq!(rig.cases_after(FRESH, &cases, REPLAY).planner_calls(), 0);
}
