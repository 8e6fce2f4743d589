//! Whose fault it is: the device's is `failed`, and any other is `error`.

use rustix::process::Signal;

use crate::support::drawing::Canvas;
use crate::support::scripted::{Input, Scripted};
use crate::support::{Rig, test, wait_for};

#[test]
fn each_cause_has_its_verdict_and_code() {
    Rig::sim("[timing]\ntimeout = '1s'").fresh_cases(&[
        ("{ expect = { text = 'Rang' } }", "failed check_failed: \"Range\""),
        ("{ tap = 'Navigation' }", "failed target_not_found: the nearest texts are"),
        ("{ goal = 'Open Navigation' }", "failed target_not_found"),
        ("{ goal = 'Make the cabin cosy' }", "error not_understood: Rephrase it"),
        ("{ expect = 'The screen never shows \"Home\"' }", "error not_understood"),
        ("{ goal = 'Tap latest message' }", "error planner_gave_up"),
        ("{ tap = 'Climate' }, { tap = 'Auto' }", "error ambiguous_target: 2 places: \"Auto\" at"),
        ("{ tap = [2000, 10] }", "error refused: outside the screen"),
        ("{ goal = 'Set HVAC_FanLevel to 3' }", "error refused: writable"),
        ("{ tap = 'Media', button = 'right' }", "error refused: touchscreen"),
    ]);
}

#[test]
fn injected_defects_are_caught() {
    let lamp = "{ set = { ABS_Warning = 'On' } }, { expect = 'The ABS lamp turns amber within 500 ms' }";
    Rig::sim("wrong_value = true\nwrong_color = true\ndead_button = 'Bluetooth'\n[timing]\ntimeout = '1s'")
        .fresh_cases(&[
            ("{ goal = 'Set HVAC to 22°C and verify display' }", "failed check_failed: \"23 °C\""),
            (lamp, "failed check_failed: is red"),
            ("{ goal = 'Open Settings, then turn on Bluetooth' }", "failed check_failed: (off)"),
        ]);
    Rig::sim("late = '900ms'").cases(&[(lamp, "failed too_late")]);
    Rig::sim("dead_button = 'Media'\n[timing]\ntimeout = '1s'").cases(&[
        ("{ goal = 'Open Media' }", "failed check_failed: no other screen came"),
        ("{ goal = 'Tap Media' }", "error unproven: give it an `until`"),
    ]);
}

#[test]
fn a_failed_setup_is_an_error_and_a_failed_teardown_hides_no_failure() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let (holds, fails) = ("[{ expect = { text = 'Ready' } }]", "[{ expect = { text = 'Gone' } }]");
    let case = |id: &str, [setup, steps, teardown]: [&str; 3]| {
        format!("[[test]]\nid = '{id}'\nsetup = {setup}\nsteps = {steps}\nteardown = {teardown}\n")
    };
    let errors = case("a", [fails, holds, holds]) + &case("b", [holds, holds, fails]);
    rig.run(&errors, &[]).assert_verdicts(&["error setup_failed", "error teardown_failed"]);
    let plan = case("c", [holds, fails, fails]) + &case("d", [holds; 3]) + "skip = 'no phone'\n";
    rig.run(&plan, &[]).assert_verdicts(&["failed check_failed", "skipped skipped: no phone"]);
}

#[test]
fn a_test_ends_at_its_time_limit() {
    let plan = test("a", "{ wait = '1h' }, { expect = { text = 'Ready' } }") + "time_limit = '200ms'";
    Rig::image(&Canvas::lines(&["Ready"]).0).run(&plan, &[]).assert_verdicts(&["error time_limit"]);
}

#[test]
fn a_missing_device_is_an_error_even_for_an_absence() {
    let rig = Rig::new("display = { kind = 'image', path = 'gone.png' }");
    rig.cases(&[("{ expect = { text = 'Fault', absent = true } }", "error device_lost: gone.png")]);
}

#[test]
fn a_run_that_selects_no_test_is_bad_usage() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let plan = test("a", "{ expect = { text = 'Ready' } }");
    rig.run(&plan, &["--tag", "nightly"]).assert(2, &["no test is selected"]);
    rig.run(&plan, &["--test", "b"]).assert(2, &["unknown test"]);
    rig.run("", &[]).assert(2, &["no test"]);
}

#[test]
fn a_signal_ends_the_run_with_teardown_a_report_and_nothing_held() {
    let device = Scripted::start(vec![vec![(0, Canvas::lines(&["Ready"]))]]);
    let rig = device.rig("");
    let plan = test("held", "{ key_down = 'shift' }, { long_press = [50, 50], duration = '1h' }")
        + "teardown = [{ key = 'z' }]\n"
        + &test("next", "{ expect = { text = 'Ready' } }");
    let pressed = Input::Pointer { x: 50, y: 50, buttons: 1 };
    let outcome = rig.run_and(&plan, "long-press", |run| {
        wait_for("the press", || device.inputs().contains(&pressed).then_some(()));
        let second = rig.call(&["act", "Tap Ready", "--bench", "bench.toml", "--out", "second"]);
        second.assert(3, &["another run holds the bench"]);
        run.signal(Signal::TERM);
    });
    outcome.assert_verdicts(&["error cancelled", "skipped skipped: before this test began"]);
    let key = |keysym: u32, down: bool| Input::Key { keysym, down };
    let end =
        [pressed, Input::Pointer { x: 50, y: 50, buttons: 0 }, key(0xffe1, false), key(122, true), key(122, false)];
    assert!(device.inputs().ends_with(&end), "{:?}", device.inputs());
}

#[test]
fn the_lock_dies_with_its_holder_and_no_old_result_is_left() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let killed = rig.run_and(&test("a", "{ wait = '1h' }"), "step_started", |run| run.signal(Signal::KILL));
    assert_eq!(killed.result["verdict"], "error");
    rig.cases(&[("{ expect = { text = 'Ready' } }", "passed")]);
}
