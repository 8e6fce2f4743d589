//! The history, retention, and what a crash leaves.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use super::{outcome, plan, rig};
use crate::support::{Rig, test};

fn files(rig: &Rig, folder: &str) -> Vec<PathBuf> {
    fs::read_dir(rig.path(folder)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn the_history_knows_flaky_tests_and_is_rebuilt_from_the_folders() {
    let rig = rig("");
    let served = rig.serve();
    for word in ["Ready", "Gone", "Ready", "Gone"] {
        rig.write(
            "both.toml",
            test("a); --", &format!("{{ expect = {{ text = '{word}' }} }}")) + &rig.read("bad.toml"),
        );
        served.follow(&served.create("/api/runs", &plan("both")));
    }
    let history = |served: &crate::support::served::Served| served.json("GET /api/history/tests", "");
    let before = history(&served);
    assert_eq!(
        [0, 1].map(|row| format!("{} {}", before[row]["id"], before[row]["flaky"])),
        ["\"a); --\" true", "\"bad\" false"]
    );
    drop(served);
    rig.write("state/history.sqlite", "not a database, and long enough to be taken for none");
    assert_eq!(history(&rig.serve()), before);

    let mut newer = fs::read(rig.path("state/history.sqlite")).unwrap();
    newer[63] = 3;
    rig.write("state/history.sqlite", &newer);
    rig.call(&["serve", "--bench", "bench.toml"]).assert(3, &["left as it is"]);
    assert_eq!(fs::read(rig.path("state/history.sqlite")).unwrap(), newer);
}

#[test]
fn a_test_is_its_plan_and_its_id_and_fails_since_its_first_failure_however_long_ago() {
    let rig = rig("");
    let served = rig.serve();
    let run = |name: &str, word: &str| {
        rig.write(&format!("{name}.toml"), test("N-2", &format!("{{ expect = {{ text = '{word}' }} }}")));
        served.follow(&served.create("/api/runs", &plan(name)))["id"].take()
    };
    let (good, first_bad) = (run("a", "Ready"), run("a", "Gone"));
    (0..22).for_each(|round| drop((run("a", "Gone"), (round < 3).then(|| run("b", "Ready")))));
    let tests = served.json("GET /api/history/tests", "");
    let rows = [0, 1].map(|row| ["plan", "verdict", "flaky"].map(|key| tests[row][key].to_string()).join(" "));
    assert_eq!(rows, ["\"a.toml\" \"failed\" false", "\"b.toml\" \"passed\" false"]);
    assert_eq!((&tests[0]["since"]["run"], &tests[0]["last_passed"]["run"]), (&first_bad, &good));
}

#[test]
fn a_run_that_is_cancelled_between_two_tests_is_not_green() {
    let rig = rig("");
    let plan =
        rig.read("good.toml") + "teardown = [{ screenshot = 'last' }, { wait = '3s' }]\n" + &rig.read("bad.toml");
    let outcome = rig.run_and(&plan, "-last.png", |run| run.signal(rustix::process::Signal::INT));
    outcome.assert(3, &["1 passed, 1 skipped, as the run was cancelled"]);
    assert!(outcome.result["verdict"] == "error" && rig.read("out/junit.xml").contains("<error"));
}

#[test]
fn old_runs_go_by_age_and_by_size_and_other_folders_stay() {
    let rig = rig("keep_days = 30\nkeep_megabytes = 2");
    let stored = |id: &str, queued: &str| {
        let record = format!(
            r#"{{"format": 1, "id": "{id}", "source": "api", "priority": 0, "state": "finished", "queued": "{queued}T00:00:00Z"}}"#
        );
        rig.write(&format!("state/runs/{id}/run.json"), record);
    };
    (10..23).for_each(|day| stored(&format!("day{day}"), &format!("2001-01-{day}")));
    rig.write("state/runs/notes/mine.txt", "");
    let run_once = || {
        let served = rig.serve();
        served.follow(&served.create("/api/runs", &plan("good")));
        served.runs()
    };
    assert_eq!(run_once()[0]["id"], "day13");
    stored("big", "2002-01-01");
    rig.write("state/runs/big/can.log", vec![b'x'; 3_000_000]);
    assert_eq!((run_once().len(), files(&rig, "state/runs").len()), (2, 3));
    assert!(rig.path("state/runs/notes/mine.txt").exists());
}

#[test]
fn fifty_kills_damage_nothing_and_the_schedule_goes_on() {
    let rig = Rig::sim("");
    let entry = |name: &str, priority: u8| {
        format!(
            "[[schedule]]\nname = '{name}'\nplans = ['{name}.toml']\nevery = '1s'\nat_start = true\ncache = 'record'\npriority = {priority}\n"
        )
    };
    rig.add_service(&(entry("quick", 1) + &entry("goal", 0)));
    rig.write("quick.toml", test("quick", "{ expect = 'Signal Media_Volume is 40' }"));
    rig.write("goal.toml", test("goal", "{ goal = 'Press escape', until = { color = 'green', region = 'left indicator', absent = true, for = '50ms' } }, { goal = 'Set the speed to 50' }, { expect = 'Signal Media_Volume is 40' }"));
    let mut seed = 0x2545_f491_4f6c_dd1d_u64;
    for _ in 0..50 {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mut service = rig.start_service();
        std::thread::sleep(Duration::from_millis((seed >> 33) % 2000));
        assert!(service.0.try_wait().unwrap().is_none(), "{}", rig.read("service.log"));
        drop(service);
        assert!(!rig.read("service.log").contains("damaged"), "{}", rig.read("service.log"));
    }

    let served = rig.serve();
    let so_far = served.await_runs("schedule:goal", 0).len();
    assert_eq!(outcome(&served.await_runs("schedule:goal", so_far + 2)[so_far + 1]), "finished passed");
    let runs = served.runs();
    let count = |wanted: &str| runs.iter().filter(|run| outcome(run) == wanted).count();
    let (finished, interrupted) = (count("finished passed"), count("interrupted error"));
    println!("{finished} runs finished, and {interrupted} were interrupted");
    assert!(finished + interrupted == runs.len() && interrupted > 0, "{runs:?}");
    for run in runs.iter().filter(|run| !run["duration_ms"].is_null()) {
        let file = |name: &str| rig.read(&format!("state/runs/{}/{name}", run["id"].as_str().unwrap()));
        let verdict = file("result.json").parse::<Value>().unwrap()["verdict"].take();
        assert!(verdict == "passed" || run["state"] == "interrupted", "{run}");
        roxmltree::Document::parse(&file("junit.xml")).unwrap();
        assert!(file("report.html").trim_end().ends_with("</html>"));
    }
    drop(served);
    rig.call(&["run", "quick.toml", "goal.toml", "--bench", "bench.toml", "--cache", "replay"])
        .assert(0, &["2 passed"]);
}
