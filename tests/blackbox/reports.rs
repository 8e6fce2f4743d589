//! The files that a run writes.

use crate::support::drawing::Canvas;
use crate::support::{Rig, test};

const HOSTILE: &str = "<script>alert(1)</script> & | ]]> \u{1b}[2J";

#[test]
fn every_report_tells_the_same_and_keeps_users_text_as_text() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let plan = test("ok", "{ expect = { text = 'Ready' } }")
        + &test("bad", "{ expect = { text = '<b>Steady</b>' } }")
        + &format!("name = {}\nrequirements = ['HMI-1']\n", serde_json::json!(HOSTILE))
        + &test("unclear", "{ goal = 'Ponder' }");
    let outcome = rig.run(&plan, &["--markdown"]);
    outcome.assert_verdicts(&["passed", "failed check_failed", "error not_understood"]);
    assert!(!outcome.stdout.contains('\u{1b}'));
    assert_eq!((&outcome.result["format"], &outcome.tests()[1]["name"]), (&1.into(), &HOSTILE.into()));

    let junit = rig.read("out/junit.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let counts = ["tests", "failures", "errors"].map(|name| junit.root_element().attribute(name).unwrap());
    assert_eq!(counts, ["3", "1", "1"]);

    let (html, markdown) = (rig.read("out/report.html"), rig.read("out/report.md"));
    for page in [&html, &markdown] {
        assert!(page.contains("1 passed, 1 failed, 1 with an error") && page.contains("HMI-1"), "{page}");
        assert!(!page.contains("<script>alert") && !page.contains("<b>Steady"), "{page}");
    }
    assert!(html.contains("Expected") && html.contains("href=\"data:image/jpeg") && !html.contains("frames/"));
    assert!(rig.read("out/events.jsonl").lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
}

#[test]
fn a_secret_reaches_the_device_and_no_file() {
    let rig = Rig::sim("[timing]\ntimeout = '1s'");
    let steps = "{ goal = 'Open Settings, open Vehicle name and type \"${secret:PIN}\" into Name' },
        { expect = { regex = 'w.mbat' } }, { send_line = '${secret:PIN}' }, { screenshot = 'typed' }, { expect = { console = 'nothing' } }";
    let output = rig.run_command(&test("a", steps), &[]).env("BENCHPILOT_SECRET_PIN", "wombat").output().unwrap();
    let outcome = rig.outcome(output);
    outcome.assert_verdicts(&["failed check_failed: •••: not found"]);
    assert!(!outcome.to_string().contains("wombat"));

    let (mut folders, mut screenshots) = (vec![rig.path("out"), rig.path("state")], 0);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.to_string_lossy().ends_with("typed.png") {
                rig.call(&["screen", "find", "wombat", "--image", path.to_str().unwrap()]).assert(1, &[]);
                screenshots += 1;
            } else {
                assert!(!String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains("wombat"), "{path:?}");
            }
        }
    }
    assert_eq!(screenshots, 1);
}

#[test]
fn a_large_report_holds_the_failed_steps_picture_and_links_the_others() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let steps = "{ screenshot = 'early' }, { expect = { color = 'red', region = [0, 0, 9, 9], timeout = '200ms' } }";
    rig.run(&test("a", steps), &[]).assert(1, &[]);
    rig.write("out/frames/0002.jpg", vec![0; 17 << 20]);
    rig.call(&["report", "merge", "out", "--out", "merged"]).assert(1, &[]);
    let html = rig.read("merged/report.html");
    assert!(html.contains("data:image/jpeg") && !html.contains("data:image/png"));
    let link = html.split_once("loading=\"lazy\" alt=\"\" src=\"").unwrap().1.split_once('"').unwrap().0;
    assert!(link.ends_with("early.png") && rig.path("merged").join(link.replace("&#x2f;", "/")).exists(), "{link}");
}
