//! Goals on applications that know nothing of benchpilot.

use crate::support::Rig;
use crate::support::xvnc::{WIDGET_FACTORY, Xvnc, gallery};

/// Each run gets the application afresh: planned, replayed, and then with a wrong expectation.
fn plan_replay_and_fail(application: &[&str], geometry: &str, sign: &str, steps: &str, wrong: &str) {
    let server = Xvnc::start(geometry, None);
    let rig = Rig::vnc(server.port, "");
    let run = |steps: &str, cache: &str, verdict: &str| {
        let _application = server.open(application, &rig, sign);
        rig.cases_after("", &[(steps, verdict)], &["--cache", cache]).planner_calls()
    };
    assert!(run(steps, "auto", "passed") >= 3);
    assert_eq!(run(steps, "replay", "passed"), 0);
    assert_eq!(run(&format!("{steps}, {{ expect = {wrong} }}"), "replay", "failed check_failed"), 0);
}

#[test]
fn the_gtk_widget_factory() {
    let steps = r#"
        { goal = 'Open Page 2' },
        { expect = 'The screen shows "All systems are operating normally."' },
        { goal = 'Turn on "Row 1"' },
        { goal = 'Open "Page 3"', until = { text = 'Charlemagne' } }"#;
    plan_replay_and_fail(WIDGET_FACTORY, "1366x768", "togglebutton", steps, "{ text = 'Charlemange', timeout = '1s' }");
}

#[test]
fn a_menu_that_is_closing_does_not_pass_for_the_choice() {
    let server = Xvnc::start("480x560", None);
    let rig = Rig::vnc(server.port, "");
    let _application = server.open(&[&gallery(), "-style", "material"], &rig, "Qt Quick Controls");
    let pick = |shown: &str, next: &str, expected: &str| {
        format!(
            "{{ tap = {{ text = '{shown}', index = 0 }} }}, {{ tap = '{next}' }}, {{ expect = '\"{expected}\" is shown' }}"
        )
    };
    rig.cases(&[
        ("{ tap = [24, 24] }, { goal = 'Open ComboBox' }", "passed"),
        (&pick("First", "Second", "Third"), "failed check_failed"),
        (&pick("Second", "Third", "Third"), "passed"),
        (&pick("Third", "Second", "Third"), "failed check_failed"),
    ]);
}

#[test]
fn the_qt_gallery() {
    let steps = r#"
        { tap = [24, 24] },
        { goal = 'Open Switch' },
        { goal = 'Turn on First, then turn off Second' },
        { expect = '"First" is on' }"#;
    let wrong = "{ switch = 'Second', state = 'on', timeout = '1s' }";
    plan_replay_and_fail(&[&gallery(), "-style", "material"], "480x560", "Qt Quick Controls", steps, wrong);
}
