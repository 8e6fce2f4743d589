//! What proves a goal, what is stored of it, and what counts as a check. Each defect has its healthy twin.

use crate::support::drawing::{Canvas, INTER, LIGHT};
use crate::support::scripted::Scripted;
use crate::support::{FRESH, Rig, contents, test};

const QUICK: &str = "[timing]\ntimeout = '1s'";

fn page(title: &str, lines: &[&str]) -> Canvas {
    let titled = Canvas::lines(&[]).styled(title, (30, 60), LIGHT, INTER, 44.0);
    (0..).zip(lines).fold(titled, |canvas, (row, line)| canvas.text(line, 30, 125 + 45 * row, LIGHT))
}

/// A menu with "Media" in it, which shows `after` when it is tapped.
fn menu_leading_to(after: Vec<(u64, Canvas)>) -> Scripted {
    Scripted::start_tappable(vec![vec![(0, page("Home", &["Media", "Phone"]))], after])
}

fn stored_routes(rig: &Rig) -> String {
    let files = contents(&rig.path("state/trajectories")).into_iter();
    files.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned()).collect()
}

#[test]
fn a_page_is_opened_only_if_it_comes_and_stays() {
    let (media, crash) = (|| page("Media", &["Radio", "USB"]), || page("Error", &["The app has stopped", "Close"]));
    let cases = [
        (vec![(50, media())], "passed"),
        (vec![(50, crash())], "error unproven"),
        (vec![(50, media()), (350, crash())], "failed check_failed: held for only"),
    ];
    for (after, verdict) in cases {
        let device = menu_leading_to(after);
        let rig = device.rig(&format!("{QUICK}\nreaction = '2s'"));
        rig.cases(&[("{ goal = 'Open Media' }", verdict)]);
        let stored = stored_routes(&rig);
        assert_eq!(stored.contains("Media"), verdict == "passed", "{stored}");
        assert!(!stored.contains("Radio"), "an expectation was taken from the screen: {stored}");
    }
}

#[test]
fn a_route_is_stored_only_when_its_whole_test_has_passed() {
    let device = menu_leading_to(vec![(50, page("Media", &["Radio", "USB"]))]);
    let rig = device.rig(QUICK);
    rig.cases(&[("{ goal = 'Open Media' }, { expect = { text = 'Podcasts' } }", "failed check_failed")]);
    assert_eq!(stored_routes(&rig), "");
    rig.cases(&[("{ goal = 'Open Media' }, { expect = { text = 'USB' } }", "passed")]);
    assert!(stored_routes(&rig).contains("Media"));
}

#[test]
fn the_tapped_label_and_what_held_before_prove_nothing() {
    let device = menu_leading_to(Vec::new());
    device.rig(QUICK).cases(&[
        ("{ goal = 'Tap Media', until = { text = 'Media' } }", "error unproven"),
        ("{ goal = 'Tap Media', until = { text = 'Phone' } }", "error unproven: held at the start"),
        ("{ goal = 'Tap Media', until = { text = 'Fault', absent = true } }", "error unproven"),
        ("{ goal = 'Tap Media' }, { expect.text = 'Media' }", "error unproven"),
    ]);
    let taps = device.inputs().into_iter().filter(|input| input.is_press());
    assert_eq!(taps.count(), 4, "an action that the sentence names was left out");
    let healthy = menu_leading_to(vec![(50, page("Media", &["Radio", "USB"]))]);
    healthy.rig(QUICK).cases(&[("{ goal = 'Tap Media', until = { text = 'Radio' } }", "passed")]);
}

#[test]
fn a_goal_is_not_reached_while_its_way_is_untried_or_another_page_is_open() {
    let steps = ["{ goal = 'Open Media, then go to Home' }", "{ goal = 'Open Media', until = { text = 'Cabin' } }"];
    Rig::sim(QUICK).fresh_cases(&steps.map(|steps| (steps, "passed")));
    Rig::sim(&format!("dead_button = 'Media'\n{QUICK}"))
        .fresh_cases(&steps.map(|steps| (steps, "failed check_failed")));
}

#[test]
fn a_test_begins_when_the_last_teardown_has_been_answered() {
    let (home, media) = (|| page("Home", &["Media"]), || page("Media", &["Radio"]));
    let device = Scripted::start(vec![vec![(0, home())], vec![(0, media())], vec![(350, home())]]);
    let cases =
        [("{ key = 'b' }, { expect.text = 'Radio' }", "passed"), ("{ expect.text = 'Radio' }", "failed check_failed")];
    device.rig(&format!("{QUICK}\nreaction = '2s'")).cases_after("teardown = [{ key = 'c' }]", &cases, &[]);
}

#[test]
fn a_route_gives_each_value_the_verdict_that_planning_would() {
    let rows =
        |goal: &str, values: &str| format!("[[test]]\nid = 'a'\nparams = [{values}]\nsteps = [{{ goal = '{goal}' }}]");
    let temperatures = |values| rows("Set OutsideTemp to ${t} °C and verify display", values);
    let rig = Rig::sim(QUICK);
    rig.run(&temperatures("{ t = 25 }, { t = 14 }"), &[]).assert_verdicts(&["passed", "passed"]);
    let pages = FRESH.to_string() + &rows("Open ${page}", "{ page = 'Media' }, { page = 'Settings > System' }");
    rig.run(&pages, &[]).assert_verdicts(&["passed", "passed"]);

    // It is 14 °C outside to begin with, and the cabin shows 20 °C.
    rig.run(&temperatures("{ t = 14 }"), &["--cache", "record"]).assert_verdicts(&["passed"]);
    rig.change_sim(&format!("frozen_from = 1\n{QUICK}"));
    rig.run(&temperatures("{ t = 20 }"), &[]).assert_verdicts(&["failed check_failed"]);
}

#[test]
fn checks_are_counted_and_a_test_with_none_warns() {
    let rig = Rig::image(&Canvas::lines(&["Ready", "Pump on"]).0);
    let plan =
        test("idle", "{ wait = '1ms' }") + &test("two", "{ expect.text = 'Ready' }, { expect.text = 'Pump on' }");
    let outcome = rig.run(&plan, &[]);
    outcome.assert_verdicts(&["passed", "passed"]).assert(0, &["no check"]);
    assert_eq!([0, 1].map(|test| outcome.tests()[test]["checks"].as_u64()), [Some(0), Some(2)]);
    rig.run(&plan, &["--strict"]).assert_verdicts(&["error nothing_checked", "passed"]);
}
