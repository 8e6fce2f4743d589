//! The map of screens, as runs teach it and as `explore` builds it.

use crate::support::xvnc::{WIDGET_FACTORY, Xvnc};
use crate::support::{FRESH, Rig};

const EXPLORE: &[&str] = &["explore", "--bench", "bench.toml", "--out", "map.html"];

#[test]
fn a_run_teaches_the_way_and_a_dead_button_on_it_fails() {
    let rig = Rig::sim("[timing]\ntimeout = '1s'");
    let far = "{ goal = 'Open Vehicle name' }";
    rig.fresh_cases(&[
        (far, "failed target_not_found"),
        ("{ goal = 'Open Climate' }, { goal = 'Open Settings' }", "passed"),
        (far, "passed"),
        ("{ goal = 'Open Media' }, { goal = 'Turn on Bluetooth' }, { expect = 'Bluetooth_Enabled is On' }", "passed"),
    ]);
    rig.cases_after(FRESH, &[(&format!("{{ tap = 'Climate' }}, {far}"), "passed")], &["--cache", "replay"]);
    rig.change_sim("dead_button = 'Settings'\n[timing]\ntimeout = '1s'");
    rig.cases(&[("{ goal = 'Turn on Key tones' }", "failed check_failed: does nothing")]);

    rig.write("state/maps/main/map.json", "{\"format\": 1, \"scr");
    rig.call(&["map", "--bench", "bench.toml"]).assert(0, &["set aside", "0 screens"]);
}

#[test]
fn another_theme_or_layout_adds_no_screen_and_moves_no_mark() {
    let rig = Rig::sim("");
    let tour = "{ goal = 'Open Climate' }, { goal = 'Open Media' }, { goal = 'Open Settings' }, { goal = 'Turn on Bluetooth' }, { tap = 'Phone' }, { expect = { text = 'Pairing' } },
        { tap = 'Cancel' }, { expect = { text = 'Pairing', disappears = true } }";
    let pages = ["", "moved_layout = true", "theme = 'light'"].map(|look| {
        rig.change_sim(look);
        rig.cases(&[(tour, "passed")]);
        rig.call(&["map", "--bench", "bench.toml", "--out", "map.html"]).assert(0, &["5 screens"]);
        let mut marks: Vec<String> =
            rig.read("map.html").lines().filter(|line| line.contains("<rect")).map(String::from).collect();
        marks.sort();
        marks
    });
    assert!(pages[0].len() > 3 && pages[0] == pages[1] && pages[0] == pages[2], "{pages:#?}");
}

#[test]
fn exploring_keeps_to_its_budget_and_away_from_what_is_drastic_or_forbidden() {
    let rig = Rig::sim("[guard]\nforbidden_labels = ['Phone']");
    let begun = rig.call(&[EXPLORE, &["--max-actions", "2"]].concat());
    assert_eq!(begun.assert(0, &["budget is spent"]).stderr.matches("tap ").count(), 2);
    let whole = rig.call(EXPLORE);
    whole.assert(0, &["Every label within reach"]);
    assert!(!["reset", "Phone", "Save"].iter().any(|label| whole.stderr.contains(label)), "{whole}");
    assert!(rig.read("map.html").contains("System information"));
    let page = rig.read("map.html");
    let home = page.split("<section").find(|screen| screen.contains("<h2>Home</h2>")).unwrap();
    assert!(home.contains(">Settings</a>"), "{}", home.rsplit("</svg>").next().unwrap());
    rig.cases(&[("{ goal = 'Open System information', until = { text = 'Serial number' } }", "passed")]);
}

#[test]
fn a_real_application_is_explored_and_a_far_goal_replays_at_another_size() {
    let server = Xvnc::start("1366x768", None);
    let rig = Rig::vnc(server.port, "");
    rig.call(EXPLORE).assert(2, &["allowed = true"]);
    rig.write("bench.toml", rig.read("bench.toml") + "[explore]\nallowed = true\n");
    let application = server.open(WIDGET_FACTORY, &rig, "togglebutton");
    rig.call(&[EXPLORE, &["--max-actions", "2"]].concat()).assert(0, &["2 screens"]);
    // The whole application would take minutes.
    rig.write("bench.toml", rig.read("bench.toml") + "avoid = ['Page']");
    rig.call(&[EXPLORE, &["--max-actions", "6"]].concat()).assert(0, &["tap \"View\""]);
    drop(application);

    let goal = [("{ goal = 'Open \"Select Background\"', until = { text = 'Choose one' } }", "passed")];
    let application = server.launch(WIDGET_FACTORY);
    rig.cases_after("setup = [{ expect = { text = 'Page 2', timeout = '60s' } }]", &goal, &[])
        .assert(0, &["tap \"Page 2\"", "tap \"View\""]);
    drop(application);

    let _application = server.launch(WIDGET_FACTORY);
    server.resize_window("factory", 1700, 900);
    let resized = "setup = [{ expect = { text = 'Page 2', region = [800, 0, 100, 50], timeout = '60s' } }]";
    assert_eq!(rig.cases_after(resized, &goal, &["--cache", "replay"]).tests()[0]["healed"], true);
}
