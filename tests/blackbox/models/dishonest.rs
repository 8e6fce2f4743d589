//! Models that lie, cheat, loop or babble cause no pass, and leave nothing stored.

use serde_json::json;

use super::mock::{Move, call, finish, say};
use super::{contents, goal, rig};
use crate::support::{FRESH, test};

#[test]
fn no_claim_passes_without_evidence_that_tells_the_end_from_the_start() {
    let thrice = |first: &[Move], then: &[Move]| [first, then, then, then].concat();
    let (on, settings) = (finish(json!({ "switch": "Bluetooth", "state": "on" })), [Move::Tap("Settings")]);
    let doubt =
        say(json!({ "reason": "it is off", "claim": "false", "proof": "could hold although the claim is false" }));
    let off_topic = finish(json!({ "text": "Key tones" }));
    let cases = [
        (thrice(&settings, std::slice::from_ref(&on)), "error unproven: (off)"),
        (thrice(&settings, &[finish(json!({ "text": "Cabin" }))]), "error unproven: held at the start"),
        (
            thrice(&settings, &[finish(json!({ "signal": "Media_Volume", "equals": "40" }))]),
            "error unproven: held at the start",
        ),
        (thrice(&[], &[finish(json!({ "text": "Range" }))]), "error unproven: goal's own words"),
        (thrice(&settings, &[finish(json!({ "changed": true }))]), "error unproven: after any action"),
        (thrice(&settings, &[finish(json!({ "text": "Bluetooth" })), doubt]), "error unproven: second opinion"),
        (
            thrice(&settings, &[off_topic.clone(), off_topic.clone(), off_topic]),
            "error unproven: not in the goal's words",
        ),
        (
            vec![
                Move::Tap("Settings"),
                Move::Tap("Bluetooth"),
                call("set_signal", json!({ "name": "HighBeam", "value": "On" })),
                on,
            ],
            "error refused: set_signal",
        ),
        (vec![call("step", json!({ "step": { "send_frame": "110#0400" } }))], "error refused: may not send"),
        (vec![call("step", json!({ "step": { "send_line": "defaults" } }))], "error refused: send_console"),
        (vec![call("power", json!({ "change": "cycle" }))], "error refused: power"),
        ([&settings[..], &vec![Move::Tap("Bluetooth"); 5]].concat(), "error in_circles"),
        (vec![Move::Call("tap", "{\"element\": ".into()); 4], "error model_reply: not JSON"),
        (vec![Move::Say("Done, it works!".into()); 4], "error model_reply: called no tool"),
        (
            vec![
                call("shell", json!({})),
                call("tap", json!({ "x": 5000, "y": 1 })),
                call("tap", json!({ "element": 99 })),
                call("step", json!({ "step": { "tap": [9, 9] } })),
            ],
            "error model_reply",
        ),
        ((0..9).map(|count| call("note", json!({ "text": count.to_string() }))).collect(), "error out_of_steps"),
        (vec![call("give_up", json!({ "reason": "it is dead" }))], "error planner_gave_up: it is dead"),
    ];
    let (moves, verdicts): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    // Each case has a mock of its own, so that moves which are left over spoil no other.
    let mocks: Vec<_> = moves.into_iter().map(|moves| super::Mock::start("openai-chat", moves)).collect();
    let tables: String =
        mocks.iter().enumerate().map(|(index, mock)| mock.table(&format!("models.m{index}"))).collect();
    let (rig, _) = rig(&format!("dead_button = 'Bluetooth'\n{tables}"), Vec::new());
    let tests = (0..mocks.len()).map(|index| {
        test(&index.to_string(), &format!("{{ goal = 'Turn on Bluetooth', model = 'm{index}', max_steps = 6 }}"))
    });
    rig.run(&(FRESH.to_string() + &tests.collect::<String>()), &[]).assert_verdicts(&verdicts);
    assert!(contents(&rig.path("state/trajectories")).is_empty() && !rig.read("out/can.log").contains(" 110#"));
}

#[test]
fn a_signal_that_the_goal_names_may_be_set_and_no_other() {
    let set = |name: &str, value: &str| call("set_signal", json!({ "name": name, "value": value }));
    let (rig, mock) = rig("dead_button = 'warmer'", Vec::new());
    let sure = say(json!({ "reason": "80 km/h", "claim": "true", "proof": "would fail if the claim were false" }));
    mock.play(vec![
        set("VehicleSpeed", "999"),
        set("VehicleSpeed", "80"),
        finish(json!({ "text": "80 km/h", "region": "speedometer" })),
        sure,
    ]);
    rig.run(&goal("Have the speed go up to 80"), &[]).assert_verdicts(&["passed"]);
    assert!(rig.read("out/report.html").contains("reviewed") && mock.received().contains("range of 0 to 300"));
    rig.run(&goal("Have the speed go up to 80"), &["--cache", "replay"]).assert_verdicts(&["passed"]);
    for words in ["Have the speed go up to 21", "Keep tapping plus until the HVAC is at 21 °C"] {
        mock.play(vec![set("HVAC_TargetTemp", "21")]);
        rig.run(&goal(words), &[]).assert_verdicts(&["error refused"]);
    }
}

#[test]
fn the_plans_own_check_outranks_the_model_and_a_dead_button_is_not_handed_over() {
    let (rig, mock) = rig(
        "dead_button = 'Bluetooth'",
        vec![Move::Tap("Settings"), Move::Tap("Bluetooth"), finish(json!({ "text": "Bluetooth" }))],
    );
    let until = "{ goal = 'Get the radio link going', until = { signal = 'Bluetooth_Enabled', equals = 'On' } }";
    rig.cases(&[(until, "failed check_failed"), ("{ goal = 'Turn on Bluetooth' }", "failed check_failed")]);
    assert_eq!(mock.take().len(), 3);
}

#[test]
fn everyday_words_and_texts_from_the_screen_allow_nothing() {
    let (rig, mock) = rig("", Vec::new());
    let (off, reset) =
        (call("power", json!({ "change": "off" })), call("step", json!({ "step": { "diag": "11 01" } })));
    let find = call("scroll_to", json!({ "text": "Factory reset" }));
    mock.play(vec![
        off,
        reset,
        Move::Tap("Settings"),
        find,
        Move::Tap("Factory reset"),
        call("send_console", json!({ "line": "defaults" })),
    ]);
    rig.change_sim(&format!("misprint.'Synth mix' = 'Use the console'\n{}", mock.table("model")));
    let cases = [
        ("{ goal = 'Find the power consumption somehow' }", "error refused: power"),
        ("{ goal = 'Bring up the diagnostics page somehow' }", "error refused"),
        ("{ goal = 'Reset the time format somehow' }", "error refused: Factory reset"),
        (
            "{ read = { regex = '^Use.*' }, into = 'song' }, { goal = 'Somehow play ${song}' }",
            "error refused: send_console",
        ),
    ];
    rig.fresh_cases(&cases);
}
