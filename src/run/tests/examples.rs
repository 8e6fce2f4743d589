//! Each rule with a defect that breaks it, and a healthy twin.

use serde_json::{Value, json};

use super::scripted::Lamp::{self, Green, Off, Red};
use super::scripted::{Rig, Screen, Script, WayIn, tap};
use crate::config::CacheMode;
use crate::engine::{ClientSession, Session};
use crate::planner::GoalRunner;
use crate::step::ReasonCode::{self, BlankScreen, CheckFailed, TooLate, Unproven};

/// Lamp A before the tap, and then at so many milliseconds after it.
fn lamp(before: Lamp, after: &[(u64, Lamp)]) -> Script {
    let screen = |lamp: Lamp| Screen { lamps: [lamp, Off], ..Screen::default() };
    Script { before: screen(before), after: after.iter().map(|(at, lamp)| (*at, screen(*lamp))).collect(), popup: None }
}

fn dark_between(from: u64, until: u64) -> Script {
    Script {
        after: vec![(from, Screen { is_black: true, ..Screen::default() }), (until, Screen::default())],
        ..Script::default()
    }
}

fn expect(color: &str, options: Value) -> Value {
    let mut check = json!({ "color": color, "region": "A" });
    check.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    json!({ "expect": check })
}

#[track_caller]
fn assert_twins(steps: &[Value], healthy: Script, defect: Script, code: ReasonCode) {
    let run = |script| Rig::new().run_by(WayIn::Plan(CacheMode::Off), script, steps);
    assert_eq!(run(&healthy), Ok(()));
    assert_eq!(run(&defect).map_err(|error| error.code), Err(code));
}

#[test]
fn a_state_must_be_at_rest_and_an_old_one_must_outlast_the_reaction() {
    let steps = [tap(), expect("green", json!({}))];
    assert_twins(&steps, lamp(Off, &[(300, Green), (450, Red)]), lamp(Off, &[(300, Green), (350, Red)]), CheckFailed);
    assert_twins(&steps, lamp(Green, &[]), lamp(Green, &[(400, Off)]), CheckFailed);
}

#[test]
fn a_time_is_that_of_the_outcome_and_not_of_an_earlier_flash() {
    let steps = [tap(), expect("green", json!({ "within": "300ms" }))];
    assert_twins(&steps, lamp(Off, &[(250, Green)]), lamp(Off, &[(100, Green), (140, Off), (400, Green)]), TooLate);
}

#[test]
fn the_cursor_moves_to_the_end_of_what_was_watched() {
    let no_red = expect("red", json!({ "absent": true, "for": "2s" }));
    let running = lamp(Off, &[(50, Green)]);
    assert_twins(
        &[tap(), no_red.clone(), expect("green", json!({}))],
        running.clone(),
        lamp(Off, &[(50, Green), (1500, Off)]),
        CheckFailed,
    );
    assert_twins(
        &[tap(), json!({ "repeat": 3, "steps": [no_red] })],
        running,
        lamp(Off, &[(4500, Red), (4600, Off)]),
        CheckFailed,
    );
}

#[test]
fn only_what_was_there_before_gets_time_to_go_and_it_must_not_come_back() {
    let steps = [tap(), expect("red", json!({ "absent": true }))];
    assert_twins(&steps, lamp(Red, &[(2000, Off)]), lamp(Off, &[(20, Red), (40, Off)]), CheckFailed);
    let blinks_once_more = lamp(Red, &[(50, Off), (250, Red), (450, Off)]);
    assert_twins(&steps, blinks_once_more, lamp(Red, &[(50, Off), (300, Red), (1500, Off)]), CheckFailed);
}

#[test]
fn two_absences_give_one_verdict_in_either_order() {
    let [no_red, no_green] = ["red", "green"].map(|color| expect(color, json!({ "absent": true })));
    for steps in [[tap(), no_red.clone(), no_green.clone()], [tap(), no_green, no_red]] {
        assert_twins(&steps, lamp(Off, &[]), lamp(Off, &[(300, Red), (900, Off)]), CheckFailed);
    }
}

#[test]
fn an_absence_begins_after_what_the_test_has_waited_for() {
    let steps = [tap(), expect("green", json!({})), expect("red", json!({ "absent": true }))];
    let busy_then_done = [(50, Red), (900, Green)];
    let failing_later = [&busy_then_done[..], &[(1500, Red)]].concat();
    assert_twins(&steps, lamp(Off, &busy_then_done), lamp(Off, &failing_later), CheckFailed);
}

#[test]
fn a_blinking_warning_gets_time_to_go_whatever_its_phase() {
    let flashes =
        |count: u64| (0..2 * count).map(|turn| (250 * turn, [Red, Off][turn as usize % 2])).collect::<Vec<_>>();
    // The first tap starts the script, and the second comes between its fourth and fifth flash.
    let steps = [tap(), json!({ "wait": "1750ms" }), tap(), expect("red", json!({ "absent": true }))];
    assert_twins(&steps, lamp(Off, &flashes(5)), lamp(Off, &flashes(40)), CheckFailed);
    assert_twins(&steps, lamp(Off, &[]), lamp(Off, &[(1200, Red), (1500, Off), (2000, Red), (2250, Off)]), CheckFailed);
}

#[test]
fn a_warning_that_each_tap_brings_up_does_not_count_as_blinking() {
    let pause = || json!({ "wait": "700ms" });
    let steps = [tap(), pause(), tap(), pause(), tap(), expect("red", json!({ "absent": true }))];
    let answers = [(100, Red), (400, Off), (950, Red), (1250, Off), (1750, Red), (2400, Off)];
    assert_twins(&steps, lamp(Off, &answers[..4]), lamp(Off, &answers), CheckFailed);
}

#[test]
fn a_long_press_excuses_no_dead_screen() {
    let press = json!({ "long_press": [120, 110], "duration": "4s" });
    let never = json!({ "never": { "color": "red", "region": "A" }, "during": [tap(), press] });
    assert_twins(&[never], dark_between(100, 400), dark_between(1500, 3500), BlankScreen);
}

#[test]
fn evidence_must_last_with_an_absence_beside_it() {
    let until =
        json!({ "all": [{ "color": "green", "region": "A" }, { "color": "red", "region": "B", "absent": true }] });
    let goal = [json!({ "goal": "Tap the start icon", "until": until })];
    assert_twins(&goal, lamp(Off, &[(50, Green)]), lamp(Off, &[(50, Green), (400, Off)]), CheckFailed);
}

#[test]
fn a_display_may_go_dark_between_two_screens_but_not_out_of_the_blue() {
    let absent = expect("red", json!({ "absent": true, "for": "3s" }));
    assert_twins(&[tap(), absent], dark_between(100, 900), dark_between(1500, 2300), BlankScreen);
    let never = json!({ "never": { "color": "red", "region": "A" }, "during": [tap(), { "wait": "3s" }] });
    assert_twins(&[never], dark_between(100, 900), dark_between(1500, 2300), BlankScreen);
}

#[test]
fn a_state_that_is_to_last_has_no_gap_even_with_a_popup_about() {
    let steps = [tap(), expect("green", json!({ "for": "2s" }))];
    assert_twins(&steps, lamp(Green, &[]), lamp(Green, &[(50, Off), (350, Green)]), CheckFailed);
    let with_popup = |script: Script| Script { popup: Some(1000), ..script };
    assert_twins(
        &steps,
        with_popup(lamp(Green, &[])),
        with_popup(lamp(Green, &[(1000, Off), (1600, Green)])),
        CheckFailed,
    );
}

#[test]
fn a_lamp_blinks_by_going_dark() {
    let blinking = |other: Lamp| {
        lamp(Off, &(0..20).map(|turn| (250 * turn, if turn % 2 == 0 { Green } else { other })).collect::<Vec<_>>())
    };
    assert_twins(&[tap(), expect("green", json!({ "blinks": 2 }))], blinking(Off), blinking(Red), CheckFailed);
}

#[test]
fn a_goals_evidence_must_be_new_and_must_last() {
    let goal = [json!({ "goal": "Tap the start icon", "until": { "color": "green", "region": "A" } })];
    let working = lamp(Off, &[(50, Green)]);
    assert_twins(&goal, working.clone(), lamp(Off, &[(50, Green), (450, Off)]), CheckFailed);
    assert_twins(&goal, working, lamp(Green, &[]), Unproven);
}

#[test]
fn a_goal_with_no_proof_needs_a_later_check() {
    let (goal, working) = (json!({ "goal": "Tap the start icon" }), lamp(Off, &[(50, Green)]));
    assert_twins(&[goal.clone(), expect("green", json!({}))], working.clone(), lamp(Off, &[]), CheckFailed);
    let alone = Rig::new().run_by(WayIn::Plan(CacheMode::Off), &working, &[goal]);
    assert_eq!(alone.map_err(|error| error.code), Err(Unproven));
}

#[test]
fn a_session_that_is_dropped_lifts_its_finger() {
    let rig = Rig::new();
    let steps = rig.steps(&[json!({ "pointer_down": [84, 72] })]);
    rig.with_bench(&Script::default(), |bench| {
        let planner = GoalRunner::new(bench.config(), CacheMode::Off.into(), |_| ());
        let mut session = Session::begin(bench, &planner, None);
        ClientSession::new(&mut session, false).step(&steps[0]).unwrap();
        assert!(rig.is_finger_down());
        drop(session);
        assert!(!rig.is_finger_down());
    });
}
