//! The files that a run writes.

use crate::support::drawing::Canvas;
use crate::support::{FRESH, Rig, test};

const HOSTILE: &str = "<script>alert(1)</script> & | ]]> \u{1b}[2J";

#[test]
fn every_report_tells_the_same_and_keeps_users_text_as_text() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let plan = test("ok", "{ expect = { text = 'Ready' } }")
        + &test("bad", "{ expect = { text = '<b>Steady</b>' } }")
        + &format!("name = {}\nrequirements = ['HMI-1']\n", serde_json::json!(HOSTILE))
        + &test("unclear", "{ goal = 'Ponder on what it could be' }");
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
        { expect = { regex = 'w.mbat' } }, { send_line = '${secret:PIN}' }, { screenshot = 'typed' },
        { read = { regex = '(w.mbat)' }, into = 'seen' }, { screenshot = '${seen}' }, { expect = { console = 'nothing' } }";
    let output = rig.run_command(&test("a", steps), &[]).env("BENCHPILOT_SECRET_PIN", "wombat").output().unwrap();
    let outcome = rig.outcome(output);
    outcome.assert_verdicts(&["failed check_failed: •••: not found"]);
    assert!(!outcome.to_string().contains("wombat"));

    let (mut folders, mut screenshots) = (vec![rig.path("out"), rig.path("state")], 0);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            assert!(!path.to_string_lossy().contains("wombat"), "{path:?}");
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

/// A frame that JPEG cannot make small.
fn noise(seed: u32) -> image::RgbImage {
    let mix = |value: u32| (value ^ value >> 15).wrapping_mul(0x2c1b_3c6d);
    image::RgbImage::from_fn(480, 270, |x, y| image::Rgb([(mix(mix(x + 480 * y + seed * 200_000)) >> 24) as u8; 3]))
}

#[test]
fn a_large_report_stays_under_its_size_and_says_what_it_leaves_out() {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let shots = "{ screenshot = 'early' },".repeat(40);
    let steps = shots + "{ expect = { color = 'red', region = [0, 0, 9, 9], timeout = '200ms' } }";
    rig.run(&test("a", &steps), &["--report-megabytes", "1"]).assert(1, &[]);
    assert_eq!(rig.read("out/report.html").matches("data:image/png").count(), 1, "equal pictures are held once");
    (1..=40).for_each(|number| noise(number).save(rig.path(&format!("out/frames/{number:04}-early.png"))).unwrap());
    rig.call(&["report", "merge", "out", "--out", "merged"]).assert(1, &[]);
    let html = rig.read("merged/report.html");
    assert!((800_000..1_000_000).contains(&html.len()), "{}", html.len());
    let (passed, failed) = html.split_once("class=\"missed pictured\"").unwrap();
    assert!(html.contains("pictures at a small size and does not include") && !failed.contains("not included"));
    let link = passed.split_once("Picture not included: <a href=\"").unwrap().1.split_once('"').unwrap().0;
    assert!(link.ends_with("early.png") && rig.path("merged").join(link.replace("&#x2f;", "/")).exists(), "{link}");
}

#[test]
fn a_report_answers_what_broke_and_when_in_chromium() {
    let rig = Rig::sim("[timing]\ntimeout = '1s'");
    let far = "{ goal = 'Open Vehicle name' }";
    rig.fresh_cases(&[("{ goal = 'Open Settings' }", "passed"), (&format!("{{ tap = 'Settings' }}, {far}"), "passed")]);
    let needing =
        |id: &str, steps: &str, requirement: &str| test(id, steps) + &format!("requirements = ['{requirement}']\n");
    let blink = "{ set = { TurnIndicator = 'Left' } },
        { expect = { color = 'green', region = 'left indicator', within = '3s', for = '2s' } }";
    let plan = [
        FRESH.into(),
        needing("good", "{ wait = '3s' }, { expect = { heading = 'Home' } }", "R-10"),
        needing("healed", far, "R-10"),
        needing("blink", blink, "R-9"),
        test("picture", "{ expect = { image = 'ABS lamp' } }"),
        test("twins", "{ tap = 'Climate' }, { expect = { text = 'Fan speed' } }, { tap = 'Auto' }"),
    ];
    let verdicts = ["passed", "passed", "failed check_failed", "failed check_failed", "error ambiguous_target"];
    rig.run(&plan.concat(), &[]).assert_verdicts(&verdicts).assert(1, &["1 of them healed", "plan.toml, line"]);
    Canvas::lines(&["Front\tAuto", "Rear\tAuto"]).0.save(rig.path("shot.png")).unwrap();
    rig.call(&["screen", "annotate", "--image", "shot.png", "--region", "0,0,480,60", "--out", "annotated.html"])
        .assert(0, &[]);
    rig.python("report.py", &[]);
}
