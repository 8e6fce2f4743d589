//! Healing, interruptions, parameters, variants and retries.

use serde_json::Value;

use crate::support::drawing::Canvas;
use crate::support::scripted::Scripted;
use crate::support::{FRESH, Rig, UPDATE_POP_UP, test};

const REPLAY: &[&str] = &["--cache", "replay"];

fn cache(rig: &Rig, arguments: &[&str]) -> crate::support::Outcome {
    rig.call(&[&["cache", "--bench", "bench.toml"], arguments].concat())
}

fn stored(rig: &Rig) -> Vec<Value> {
    cache(rig, &["list", "--json"]).json().as_array().unwrap().clone()
}

#[test]
fn a_repair_is_stored_only_once_verified_and_keeps_the_old_route() {
    let rig = Rig::sim("");
    let goal = "{ goal = 'Open Climate', until = { text = 'Fan speed', timeout = '1s' } }";
    let is_healed =
        |verdict: &str, more: &[&str]| rig.cases_after("", &[(goal, verdict)], more).tests()[0]["healed"] == true;
    let is_repaired = || stored(&rig)[0]["repaired"] == true;
    assert!(!is_healed("passed", &[]));

    rig.change_sim("shift = [20, 12]\nmisprint = { 'Fan speed' = 'Fan level' }");
    assert!(is_healed("failed check_failed", &[]) && !is_repaired());
    rig.change_sim("shift = [20, 12]");
    assert!(is_healed("failed not_strict", &["--strict"]) && !is_repaired());
    assert!(is_healed("passed", &[]) && is_repaired());
    assert!(
        ["before: the target as it was stored", "after: where it is now"]
            .iter()
            .all(|text| rig.read("out/report.html").contains(text))
    );
    assert!(!is_healed("passed", &["--strict"]));

    cache(&rig, &["show", "open-climate"]).assert(0, &["1280x720, dark", "Before its repair"]);
    cache(&rig, &["revert", "open-climate"]).assert(0, &["reverted"]);
    assert!(is_healed("passed", &[]));
    cache(&rig, &["accept", "--all"]).assert(0, &["accepted"]);
    assert!(!is_repaired());
    cache(&rig, &["show", "close"]).assert(2, &["0 ids"]);
    cache(&rig, &["prune"]).assert(0, &[]);
    cache(&rig, &["prune", "--unused", "0d", "--dry-run"]).assert(0, &["would delete"]);
    assert_eq!(stored(&rig).len(), 1);
    cache(&rig, &["prune", "--unused", "0d"]).assert(0, &["deleted"]);
    assert_eq!(stored(&rig).len(), 0);
}

#[test]
fn a_target_is_found_by_scrolling_and_one_behind_a_dead_button_is_not_sought() {
    let rig = Rig::sim("[timing]\ntimeout = '1s'");
    let goal = "{ goal = 'Open Settings, then turn on Bluetooth' }";
    rig.cases(&[(goal, "passed")]);
    rig.change_sim(
        "misprint = { Bluetooth = 'Parking sensors', 'Parking sensors' = 'Bluetooth' }\n[timing]\ntimeout = '1s'",
    );
    rig.cases_after("", &[(goal, "passed")], REPLAY).assert(0, &["found by scrolling"]);

    let goal = "{ goal = 'Tap Settings, then tap Phone', until = { text = 'Pairing' } }";
    rig.cases(&[(goal, "passed")]);
    rig.change_sim("dead_button = 'Settings'\n[timing]\ntimeout = '1s'");
    rig.cases(&[(goal, "failed route_broken: had no effect")]);
}

#[test]
fn a_declared_pop_up_is_dismissed_and_logged_and_is_no_part_of_a_route() {
    let rig = Rig::sim(&format!("popup = '0s'\n{UPDATE_POP_UP}"));
    let goal = [("{ goal = 'Open Media' }", "passed")];
    rig.cases(&goal);
    assert!(rig.read("out/events.jsonl").contains("\"dismissed\""));
    assert!(!cache(&rig, &["show", "open-media"]).stdout.contains("Later"));
    // It covers the range, which must not pass for absent.
    rig.cases(&[("{ expect = { text = 'Zoom 1.0', absent = true, timeout = '0s' } }", "failed check_failed")]);
    rig.cases(&[("{ expect = { text = 'Update available' } }, { tap = 'Later' }", "passed")]);
    rig.change_sim(&format!("popup = '0s'\ndead_button = 'Later'\n[timing]\ntimeout = '1s'\n{UPDATE_POP_UP}"));
    rig.cases(&[(goal[0].0, "failed check_failed: does not go away")]);
}

#[test]
fn routes_are_kept_by_value_only_where_they_must_and_by_variant() {
    let rig = Rig::sim("");
    let plan = |params: &str, steps: &str| format!("{FRESH}{}params = [{params}]\n", test("a", steps));
    let calls = |plan: &str| rig.run(plan, &[]).assert(0, &[]).planner_calls();
    assert_eq!(calls(&plan("{ t = 18 }, { t = 25.5 }", "{ goal = 'Set HVAC to ${t}°C and verify display' }")), 1);
    assert_eq!(calls(&plan("{ page = 'Media' }, { page = 'Climate' }", "{ goal = 'Open ${page}' }")), 1);
    let switching = plan("{ state = 'on' }, { state = 'off' }", "{ goal = 'Open Settings, then turn ${state} Wi-Fi' }");
    assert_eq!([calls(&switching), calls(&switching)], [2, 0]);

    let until = |text: &str| test("a", &format!("{{ goal = 'Open Media', until = {{ text = '{text}' }} }}"));
    assert_eq!([calls(&until("Volume")), calls(&until("Volume")), calls(&until("Paused"))], [1, 0, 1]);
    rig.write("bench.toml", format!("variant = 'de'\n{}", rig.read("bench.toml")));
    rig.run(&until("Volume"), REPLAY).assert_verdicts(&["error not_cached: `variant`"]);
    assert_eq!(calls(&until("Volume")), 1);
    assert!(stored(&rig).iter().any(|entry| entry["routes"] == 2));
}

#[test]
fn a_pass_on_a_retry_is_flaky_and_every_attempt_is_kept() {
    let screen = |text: &str| vec![(0, Canvas::lines(&[text]))];
    let rig = Scripted::start(vec![screen("Asleep"), screen("Awake")]).rig("[timing]\ntimeout = '0s'");
    let plan = test("a", "{ expect = { text = 'Awake' } }")
        + "teardown = [{ key = 'b' }, { expect = { text = 'Awake', timeout = '9s' } }]\n";
    let outcome = rig.run(&plan, &["--retries", "2"]);
    let flaky = &outcome.assert_verdicts(&["passed"]).assert(0, &["flaky"]).tests()[0];
    assert_eq!(flaky["flaky"], true);
    assert!(flaky["attempts"].to_string().contains("check_failed"), "{flaky}");
    assert!(rig.read("out/junit.xml").contains("<flakyFailure") && rig.read("out/report.html").contains("Asleep"));
    rig.run(&plan, &["--retries", "1", "--strict"]).assert_verdicts(&["failed not_strict"]);
    let repeated = rig.run(&plan, &["--repeat", "2"]);
    assert_eq!(repeated.assert_verdicts(&["failed check_failed", "passed"]).tests()[1]["id"], "a#2");
    rig.cases_after("", &[("{ expect = { text = 'Gone' } }", "failed check_failed")], &["--retries", "1"]);
}

#[test]
fn a_blinking_cursor_holds_nothing_up() {
    let steps = "{ goal = 'Open Settings, open Vehicle name' }, { tap = 'Space' }, { tap = 'Save' }, { expect.heading = 'Settings' }";
    let still = "{ goal = 'Open Settings, open Vehicle name' }, { expect = { still = '1200ms', mask = [[1200, 200, 60, 60], [16, 16, 200, 80]] } }";
    Rig::sim("").fresh_cases(&[(steps, "passed"), (still, "passed")]);
}
