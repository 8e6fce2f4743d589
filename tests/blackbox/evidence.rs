//! What proves a goal, what is stored of it, and what counts as a check. Each defect has its healthy twin.

use crate::support::drawing::{Canvas, INTER, LIGHT};
use crate::support::scripted::Scripted;
use crate::support::{Rig, contents, test};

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
    ]);
    let taps = device.inputs().into_iter().filter(|input| input.is_press());
    assert_eq!(taps.count(), 3, "an action that the sentence names was left out");
    let healthy = menu_leading_to(vec![(50, page("Media", &["Radio", "USB"]))]);
    healthy.rig(QUICK).cases(&[("{ goal = 'Tap Media', until = { text = 'Radio' } }", "passed")]);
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
