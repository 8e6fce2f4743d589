//! What a run leaves when it is killed, or when its disk or its history fails.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::Signal;
use serde_json::Value;

use super::{outcome, plan, rig};
use crate::support::served::Served;
use crate::support::{BINARY, Process, Rig, test, wait_for, weights};

/// Each test case's name, and whether it is green.
fn junit(text: &str) -> Vec<(String, bool)> {
    let document = roxmltree::Document::parse(text).unwrap();
    let is_red = |node: roxmltree::Node| ["error", "failure"].contains(&node.tag_name().name());
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    cases.map(|case| (case.attribute("name").unwrap().into(), !case.children().any(is_red))).collect()
}

fn health(served: &Served) -> String {
    served.json("GET /health", "").to_string()
}

#[test]
fn a_killed_run_leaves_reports_that_name_every_test() {
    let rig = rig("");
    let plan =
        test("first", "{ wait = '1ms' }") + &test("second", "{ wait = '1h' }") + &test("third", "{ wait = '1ms' }");
    let killed = rig.run_and(&plan, r#""test_started","id":"second""#, |run| {
        let events = rig.read("out/events.jsonl");
        rig.call(&["run", "good.toml", "--bench", "bench.toml", "--out", "out"]).assert(3, &["another run is writing"]);
        assert!(rig.read("out/events.jsonl").starts_with(&events));
        run.signal(Signal::KILL);
    });
    assert_eq!((&killed.result["verdict"], killed.tests().len()), (&"error".into(), 3));
    assert_eq!(junit(&rig.read("out/junit.xml"))[1..], [("second".into(), false), ("third".into(), false)]);

    // As if it had died between two tests.
    let events = rig.read("out/events.jsonl");
    rig.write("out/events.jsonl", &events[..events.rfind(r#""event":"test_started""#).unwrap()]);
    rig.call(&["report", "merge", "out", "--out", "merged"]).assert(3, &["1 passed, 2 with an error"]);
    let expected = [("first", true), ("second", false), ("third", false)].map(|(id, is_green)| (id.into(), is_green));
    assert_eq!(junit(&rig.read("merged/junit.xml")), expected);
}

/// `KILLS` sets how often.
#[test]
fn every_run_that_is_killed_is_in_the_history_with_a_report_that_is_not_green() {
    let rig = Rig::sim("");
    rig.add_service("[[schedule]]\nname = 'suite'\nplans = ['suite.toml']\nat_start = true");
    let quick = |index: u32| test(&format!("t{index}"), "{ wait = '40ms' }, { expect = 'Signal Media_Volume is 40' }");
    rig.write("suite.toml", (0..4).map(quick).collect::<String>() + &test("endless", "{ wait = '1h' }"));
    let (kills, mut seed) = (std::env::var("KILLS").map_or(20, |count| count.parse().unwrap()), 0x9e37_79b9_u64);
    for kill in 0..kills {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let mut run = rig.command(&["run", "suite.toml", "--bench", "bench.toml"]);
        let _victim = if kill % 2 == 0 {
            Process::start(run.stdout(Stdio::null()).stderr(Stdio::null()))
        } else {
            rig.start_service()
        };
        std::thread::sleep(Duration::from_millis((seed >> 33) % 1200));
    }
    rig.change_sim("");
    rig.add_service("");
    let runs = rig.serve().runs();
    let folders = fs::read_dir(rig.path("state/runs")).unwrap().flatten();
    assert_eq!(runs.len(), folders.filter(|folder| folder.path().join("run.json").exists()).count());
    assert!(["cli", "schedule:suite"].iter().all(|source| runs.iter().any(|run| run["source"] == *source)), "{runs:?}");
    for run in &runs {
        let file = |name: &str| rig.read(&format!("state/runs/{}/{name}", run["id"].as_str().unwrap()));
        let cases = junit(&file("junit.xml"));
        assert_eq!(outcome(run), "interrupted error");
        assert!([1, 5].contains(&cases.len()) && !cases[cases.len() - 1].1, "{run}: {cases:?}");
        assert!(file("report.html").trim_end().ends_with("</html>"));
        assert_eq!(file("result.json").parse::<Value>().unwrap()["verdict"], "error");
    }
    println!("{kills} kills left {} runs", runs.len());
}

#[test]
fn no_run_vanishes_when_the_history_is_deleted_garbled_or_locked() {
    let rig = rig("");
    let (served, path) = (rig.serve(), rig.path("state/history.sqlite"));
    let run_and_count = || {
        assert_eq!(outcome(&served.follow(&served.create("/api/runs", &plan("good")))), "finished passed");
        served.runs().len()
    };
    assert_eq!(run_and_count(), 1);
    fs::remove_file(&path).unwrap();
    assert_eq!(run_and_count(), 2);
    fs::write(&path, vec![b'x'; 50_000]).unwrap();
    assert_eq!(run_and_count(), 3);

    let other = rusqlite::Connection::open(&path).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert_eq!(run_and_count(), 4);
    assert!(["degraded", "locked"].iter().all(|word| health(&served).contains(word)), "{}", health(&served));
    other.execute_batch("COMMIT").unwrap();
    wait_for("health", || health(&served).contains(r#""ok""#).then_some(()));
    assert_eq!(other.query_row("SELECT count(*) FROM runs", [], |row| row.get(0)), Ok(4));
}

#[test]
fn a_full_disk_is_told_and_pruned_and_loses_no_run() {
    let rig = rig("");
    fs::create_dir(rig.path("state")).unwrap();
    let mut command = Command::new("unshare");
    command.args([
        "-rm",
        "sh",
        "-c",
        "mount -t tmpfs -o size=32m small state && exec \"$0\" serve --bench bench.toml",
        BINARY,
    ]);
    command.current_dir(rig.path("")).env("BENCHPILOT_MODELS", weights());
    let served = rig.await_service(Process::start(command.stderr(fs::File::create(rig.path("service.log")).unwrap())));
    let state = std::path::PathBuf::from(format!("/proc/{}/cwd/state", served.process.0.id()));
    let run = || served.follow(&served.create("/api/runs", &plan("good")));
    let fill = || fs::write(state.join("filler"), vec![1; 33 << 20]).unwrap_err();

    assert_eq!(outcome(&run()), "finished passed");
    fill();
    let refused = run();
    assert!(refused["message"].as_str().unwrap().contains("is full"), "{refused}");
    assert!(health(&served).contains("is full") && served.runs().len() == 2);
    fs::remove_file(state.join("filler")).unwrap();
    wait_for("health", || health(&served).contains(r#""ok""#).then_some(()));
    let report = state.join("runs").join(refused["id"].as_str().unwrap()).join("junit.xml");
    assert_eq!(junit(&fs::read_to_string(report).unwrap()), [("run".into(), false)]);

    let record = r#"{"format": 1, "id": "big", "source": "api", "priority": 0, "state": "finished", "queued": "2026-01-01T00:00:00Z"}"#;
    (0..8).for_each(|_| drop(run()));
    fs::create_dir(state.join("runs/big")).unwrap();
    fs::write(
        state.join("runs/big/run.json"),
        record.replace("2026-01-01T00:00:00Z", &(chrono::Utc::now() - chrono::Days::new(1)).to_rfc3339()),
    )
    .unwrap();
    fs::write(state.join("runs/big/can.log"), vec![1; 12 << 20]).unwrap();
    fill();
    assert_eq!(outcome(&run()), "finished passed");
    assert!(!state.join("runs/big").exists() && served.runs().len() == 11);
}

#[test]
fn a_scheduled_run_that_cannot_be_queued_is_an_error() {
    let entry = |name: &str| format!("[[schedule]]\nname = '{name}'\nplans = ['long.toml']\nat_start = true\n");
    let rig = rig(&format!(
        "queue_limit = 1\n{}",
        ["a\\u0000", "b\\u0000", "c\\u0000"].map(entry).concat().replace('\'', "\"")
    ));
    let served = rig.serve();
    let refused = wait_for("a refusal", || served.runs().pop());
    assert_eq!(outcome(&refused), "rejected error");
    rig.await_log("\\u{0} is rejected: the queue is full");
}
