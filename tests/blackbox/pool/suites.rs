//! What a pool makes of a suite while all goes well.

use std::collections::BTreeSet;

use rustix::process::Signal;

use super::rack::{GREEN, Rack};
use super::{IS_GREEN, gate, note, text, verdicts};
use crate::support::{FRESH, Rig, test, wait_for};

const QUICK: &str = "[timing]\nreaction = '0ms'\ntimeout = '60s'\n";

/// Six tests share a goal, 48 use the bus or the console, and six depend on their order.
fn write_suite(rig: &Rig) {
    let goal = "{ goal = 'Open Climate', until = { text = 'Fan speed' } }";
    let goals: String = (0..6).map(|index| test(&format!("goal-{index}"), goal)).collect();
    rig.write("plans/1-goals.toml", format!("{FRESH}{goals}"));
    let line = "{ send_line = 'defaults' }, { expect = { console = 'restored' } }";
    let others = (0..48).map(|index| match index % 12 {
        3 => test(
            &format!("fails-{index}"),
            "{ send_line = 'defaults' }, { expect = { console = 'x1', timeout = '50ms' } }",
        ),
        7 => test(&format!("errs-{index}"), "{ tool = 'needs', with = { word = 'nothing' } }"),
        11 => test(&format!("skips-{index}"), line) + "skip = true\n",
        _ => test(&format!("passes-{index}"), &format!("{{ set = {{ VehicleSpeed = {index} }} }}, {line}")),
    });
    let needs = |word: &str| format!("{{ tool = 'needs', with = {{ word = '{word}' }} }}");
    let head = format!("setup_once = [{}]\nsetup = [{}]\n", note("prepared"), needs("prepared"));
    rig.write("plans/2-others.toml", head + &others.collect::<String>());
    let link = |index: usize| {
        let before = if index == 0 { String::new() } else { needs(&format!("link-{}", index - 1)) + ", " };
        test(&format!("link-{index}"), &format!("{before}{}, {line}", note(&format!("link-{index}"))))
    };
    rig.write("plans/3-chain.toml", format!("ordered = true\n{}", (0..6).map(link).collect::<String>()));
}

fn cockpit() -> Rig {
    let needs = "description = 'Looks'\ncommand = ['grep', '-qx', '${word}', 'notes']\nparameters.word = 'string'";
    Rig::sim(&format!("{QUICK}[tools.needs]\n{needs}\n"))
}

#[test]
fn sixty_tests_on_three_benches_give_the_verdicts_of_one_and_a_route_is_planned_once() {
    let (rack, single) = (Rack::start(), cockpit());
    rack.equip(&single, "single", rack.port, "");
    write_suite(&single);
    let alone = single.call(&["run", "plans", "--bench", "bench.toml", "--out", "out"]);
    alone.assert(1, &["48 passed, 4 failed, 4 with an error, 4 skipped"]);
    assert_eq!((alone.planner_calls(), single.read("notes").matches("prepared").count()), (1, 1));

    let benches = ["a", "b", "c"].map(|name| rack.join(cockpit(), name, ""));
    rack.await_benches("a idle, b idle, c idle");
    write_suite(&rack.client);
    let pooled = rack.call(&["run", "plans", "--out", "out", "--asc", "--markdown"]);
    pooled.assert(1, &["48 passed, 4 failed, 4 with an error, 4 skipped"]);
    assert_eq!(verdicts(&pooled), verdicts(&alone));
    assert_eq!(pooled.planner_calls(), 1, "{pooled}");

    let benches_of = |prefix: &str| {
        let tests = pooled.tests().iter().filter(|test| text(&test["id"]).starts_with(prefix));
        tests.map(|test| text(&test["bench"])).collect::<BTreeSet<_>>()
    };
    assert_eq!(benches_of(""), BTreeSet::from(["a", "b", "c"]));
    assert!(benches_of("goal").len() > 1, "no other bench has replayed the route: {pooled}");
    assert_eq!(benches_of("link").len(), 1);
    for (name, bench) in ["a", "b", "c"].iter().zip(&benches) {
        let takes_part = ["passes", "fails", "errs"].iter().any(|kind| benches_of(kind).contains(name));
        assert_eq!(bench.notes().iter().filter(|note| *note == "prepared").count(), usize::from(takes_part));
    }

    // The evidence has come along.
    let bench = text(&pooled.tests()[6]["bench"]);
    assert!(rack.client.read(&format!("out/benches/{bench}/can.log")).contains('#'));
    assert!(rack.client.read(&format!("out/benches/{bench}/can.asc")).contains("base hex"));
    assert!(rack.client.read("out/junit.xml").contains(&format!(r#"name="bench" value="{bench}""#)));
    assert!(rack.client.read("out/report.md").contains(&format!("passed on {bench}")));
    let report = rack.client.read("out/report.html");
    assert!(report.contains("data:image/") && !report.contains("Picture not included"));
}

#[test]
fn the_tests_that_took_longest_are_handed_out_first() {
    let rack = Rack::start();
    let bench = rack.lamp_bench("a", GREEN, "");
    let plan = test("short", &note("short")) + &test("long", &format!("{}, {}", note("long"), gate("end")));
    let client = rack.begin(rack.run_command(&plan, &[]));
    bench.await_note("at-end");
    let short_ms = wait_for("the first test's time", || {
        let ended = bench.history().lines().find(|line| line.contains("test_ended"))?.parse::<serde_json::Value>();
        ended.ok()?["ms"].as_u64()
    });
    std::thread::sleep(std::time::Duration::from_millis(short_ms + 100));
    rack.open_gate("end");
    rack.finish(client).assert(0, &[]);
    let again = rack.run(&(plan + &test("new", &note("new"))), &[]);
    assert_eq!(verdicts(&again), ["short passed", "long passed", "new passed"]);
    assert_eq!(bench.notes()[3..], ["new", "long", "at-end", "short"]);
}

#[test]
fn a_client_can_leave_and_fetch_its_run_and_a_run_can_be_cancelled() {
    let rack = Rack::start();
    // The run waits in the queue for a bench.
    let run = rack.detach(&(test("a", IS_GREEN) + &test("b", &IS_GREEN.replace("green", "red"))));
    rack.call(&["pool", "status"]).assert(0, &["pool cockpit: none", &run, "plan.toml (tests: 2, jobs left: 2)"]);
    let bench = rack.lamp_bench("a", GREEN, "");
    rack.fetch(&run).assert_verdicts(&["passed", "failed check_failed"]);
    wait_for("the queue to be empty", || (rack.status()["runs"][0]["state"] == "ended").then_some(()));
    rack.call(&["pool", "cancel", &run]).assert(0, &["over already"]);
    rack.fetch(&run).assert_verdicts(&["passed", "failed check_failed"]);
    rack.fetch("no-such-run").assert(2, &["the pool has no run `no-such-run`"]);

    for way in ["command", "signal"] {
        let long =
            test("long", &format!("{}, {{ wait = '1h' }}", note(way))) + &format!("teardown = [{}]\n", note("down"));
        let client = rack.begin(rack.run_command(&(long + &test("never", &note("never"))), &[]));
        bench.await_note(way);
        let run = text(
            &wait_for("the run", || Some(rack.status()["runs"][0].take()).filter(|run| run["state"] == "open"))["id"],
        )
        .to_string();
        match way {
            "signal" => client.signal(Signal::INT),
            _ => assert!(rack.command(&["pool", "cancel", &run]).output().unwrap().status.success()),
        }
        let expected = ["long error cancelled", "never skipped skipped"];
        assert_eq!(verdicts(rack.finish(client).assert(3, &["the run was cancelled"])), expected);
        assert_eq!(verdicts(rack.fetch(&run).assert(3, &[])), expected);
    }
    rack.run(&test("next", IS_GREEN), &["--repeat", "2"]).assert_verdicts(&["passed", "passed"]);
    assert_eq!(bench.notes(), ["command", "down", "signal", "down"]);
}
