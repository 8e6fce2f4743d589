//! What must be true of every verdict, whatever the device does.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::scripted::{Lamp, Rig, Screen, Script, WayIn, tap, verdict};
use crate::config::CacheMode;
use crate::step::Verdict::{self, Passed};

fn screen(may_be_black: bool) -> impl Strategy<Value = Screen> {
    let lamp = || prop_oneof![Just(Lamp::Off), Just(Lamp::Red), Just(Lamp::Green)];
    (lamp(), lamp(), any::<bool>(), 0..8).prop_map(move |(a, b, has_sign, roll)| Screen {
        lamps: [a, b],
        has_sign,
        is_black: may_be_black && roll == 0,
    })
}

/// Flashes, brief states and lasting ones, all over within the timeout.
fn script(may_be_black: bool) -> impl Strategy<Value = Script> {
    let stay = prop_oneof![Just(20), Just(60), Just(170), Just(330), Just(610)];
    (screen(false), prop::collection::vec((stay, screen(may_be_black)), 0..5)).prop_map(|(before, stays)| {
        let after = stays.into_iter().scan(0, |time, (stay, screen)| {
            *time += stay;
            Some((*time, screen))
        });
        Script { before, after: after.collect(), popup: None }
    })
}

fn lamp_check() -> impl Strategy<Value = Value> {
    (prop_oneof![Just("red"), Just("green")], prop_oneof![Just("A"), Just("B")])
        .prop_map(|(color, region)| json!({ "color": color, "region": region }))
}

fn condition() -> impl Strategy<Value = Value> {
    prop_oneof![3 => lamp_check(), 1 => Just(json!({ "image": "sign" }))]
}

fn with(mut check: Value, key: &str, value: impl Into<Value>) -> Value {
    check[key] = value.into();
    check
}

fn part() -> impl Strategy<Value = Value> {
    (condition(), any::<bool>()).prop_map(|(check, is_absent)| with(check, "absent", is_absent))
}

fn with_options(condition: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    (condition, 0..8).prop_map(|(check, option)| match option {
        0 => with(check, "absent", true),
        1 => with(with(check, "absent", true), "for", "2s"),
        2 => with(check, "for", "1s"),
        3 => with(check, "once", true),
        4 => with(check, "within", "400ms"),
        5 => with(check, "disappears", true),
        _ => check,
    })
}

fn expecting(rig: &Rig, script: &Script, check: Value) -> Verdict {
    rig.run(script, &[tap(), json!({ "expect": check })])
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn a_check_and_its_negation_never_both_pass(script in script(true), check in condition()) {
        let (rig, absent) = (Rig::new(), with(check.clone(), "absent", true));
        prop_assert_ne!(expecting(&rig, &script, json!({ "all": [check, absent] })), Passed);
        // Each over all the time in which the script plays.
        let passes = [&check, &absent].map(|check| expecting(&rig, &script, with(check.clone(), "for", "3s")) == Passed);
        prop_assert_ne!(passes, [true; 2]);
        let never = rig.run(&script, &[json!({ "never": check, "during": [tap(), { "wait": "3s" }] })]);
        prop_assert_ne!([never, expecting(&rig, &script, check)], [Passed; 2]);
    }

    #[test]
    fn an_unknown_never_passes(before in screen(false), delay in 0u64..100, check in with_options(condition())) {
        // The old screen cannot vouch for what follows the tap, and the new one shows nothing.
        let (rig, black) = (Rig::new(), Screen { is_black: true, ..before });
        let script = Script { before, after: vec![(delay, black)], popup: None };
        prop_assert_ne!(expecting(&rig, &script, check.clone()), Passed);
        let bare = json!({ "color": check.get("color").unwrap_or(&"red".into()), "region": "A" });
        for condition in [with(bare.clone(), "absent", true), bare.clone()] {
            let branch = json!({ "if": condition, "then": [{ "wait": "1ms" }], "else": [{ "wait": "1ms" }] });
            prop_assert_eq!(rig.run(&script, &[tap(), branch]), Verdict::Error);
        }
        // It has not been seen, and at the end it cannot be told.
        prop_assert_ne!(rig.run(&script, &[json!({ "never": bare, "during": [tap()] })]), Passed);
    }

    #[test]
    fn never_fails_whenever_once_passes(script in script(true), check in condition()) {
        let rig = Rig::new();
        if expecting(&rig, &script, with(check.clone(), "once", true)) == Passed {
            let never = json!({ "never": check, "during": [tap(), { "wait": "3s" }] });
            prop_assert_eq!(rig.run(&script, &[never]), Verdict::Failed);
        }
    }

    #[test]
    fn the_order_of_parts_changes_no_verdict(
        script in script(true),
        parts in prop::collection::vec(part(), 2..4),
        key in prop_oneof![Just("all"), Just("any")],
        next in part(),
    ) {
        let (rig, reversed) = (Rig::new(), parts.iter().rev().cloned().collect());
        // The step after it shows that the cursor is in the same place too.
        let run = |parts: Vec<Value>| rig.run(&script, &[tap(), json!({ "expect": { key: parts } }), json!({ "expect": next })]);
        prop_assert_eq!(run(parts), run(reversed));
    }

    #[test]
    fn the_wording_of_a_sentence_changes_no_verdict(script in script(true)) {
        let rig = Rig::new();
        let table = json!({ "all": [{ "color": "green", "region": "A" }, { "color": "red", "region": "B", "absent": true }] });
        for sentence in ["The A region is green and the B region is not red", "The B region is not red, and the A region is green"] {
            prop_assert_eq!(expecting(&rig, &script, sentence.into()), expecting(&rig, &script, table.clone()));
        }
    }

    #[test]
    fn the_way_in_changes_no_verdict(
        script in script(true),
        checks in prop::collection::vec(with_options(condition()), 1..3),
        pause in 0u64..4000,
    ) {
        let rig = Rig::new();
        let steps: Vec<Value> = [tap()].into_iter().chain(checks.iter().map(|check| json!({ "expect": check }))).collect();
        for way_in in [WayIn::Client(pause), WayIn::Script(pause)] {
            prop_assert_eq!(verdict(&rig.run_by(way_in, &script, &steps)), rig.run(&script, &steps), "{:?}", way_in);
        }
    }

    #[test]
    fn the_cache_mode_changes_no_verdict(script in script(true), next in with_options(condition())) {
        let (rig, until) = (Rig::new(), json!({ "color": "green", "region": "A" }));
        let goal = json!({ "goal": "Tap the start icon", "until": until });
        let steps = [goal.clone(), json!({ "expect": next })];
        let run = |cache| verdict(&rig.run_by(WayIn::Plan(cache), &script, &steps));
        let (off, first) = (run(CacheMode::Off), run(CacheMode::Auto));
        prop_assert_eq!((first, rig.has_routes()), (off, off == Passed));
        let working = Script { after: vec![(50, Screen { lamps: [Lamp::Green; 2], ..Screen::default() })], ..Script::default() };
        prop_assert_eq!(rig.run_by(WayIn::Plan(CacheMode::Record), &working, &[goal]), Ok(()));
        prop_assert_eq!([run(CacheMode::Replay), run(CacheMode::Auto)], [off; 2]);
    }

    #[test]
    fn a_popup_elsewhere_changes_no_verdict(script in script(false), check in with_options(lamp_check()), popup in 0u64..2500) {
        let rig = Rig::new();
        let interrupted = Script { popup: Some(popup), ..script.clone() };
        prop_assert_eq!(expecting(&rig, &interrupted, check.clone()), expecting(&rig, &script, check));
    }

    #[test]
    fn a_popup_that_could_hide_it_never_turns_a_failure_into_a_pass(
        script in script(false),
        check in with_options(Just(json!({ "image": "sign" }))),
        popup in 0u64..2500,
    ) {
        let rig = Rig::new();
        if expecting(&rig, &Script { popup: Some(popup), ..script.clone() }, check.clone()) == Passed {
            prop_assert_eq!(expecting(&rig, &script, check), Passed);
        }
    }
}
