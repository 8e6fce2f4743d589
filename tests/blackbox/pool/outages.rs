//! Benches and servers that die, freeze, are cut off or have faulty devices.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, RwLock};

use rustix::process::Signal;

use super::rack::{Bench, GREEN, RED, Rack, lamp};
use super::{IS_GREEN, attempts, gate, note, text, verdicts};
use crate::support::{Rig, test, wait_for};

/// For a bench that is going to be lost. The others have time for any load.
const SOON_LOST: &str = "lost_after = '6s'";
const NEVER_LOST: &str = "lost_after = '3m'";

#[test]
fn no_verdict_changes_with_a_bench_killed_another_frozen_and_the_server_restarted() {
    let mut rack = Rack::start();
    let (killed, frozen) = (rack.lamp_bench("a", GREEN, SOON_LOST), rack.lamp_bench("b", GREEN, SOON_LOST));
    let steady = rack.lamp_bench("c", GREEN, NEVER_LOST);
    rack.await_benches("a idle, b idle, c idle");
    let steps = |index: usize| {
        let check = if index % 4 == 1 { IS_GREEN.replace("green", "red") } else { IS_GREEN.into() };
        let gate = match index {
            9..12 => gate("middle") + ", ",
            _ => String::new(),
        };
        format!("{}, {gate}{check}", note(&format!("t{index}")))
    };
    let plan: String = (0..30).map(|index| test(&format!("t{index}"), &steps(index))).collect();
    let client = rack.begin(rack.run_command(&plan, &[]));
    let held = [&killed, &frozen, &steady].map(|bench| {
        bench.await_note("at-middle");
        bench.notes().into_iter().rev().nth(1).unwrap()
    });

    killed.served.process.signal(Signal::KILL);
    frozen.served.process.signal(Signal::STOP);
    rack.kill_server();
    // The third bench ends its test while there is nobody to tell.
    let ended = |bench: &Bench| bench.history().matches("test_ended").count();
    let before = ended(&steady);
    rack.open_gate("middle");
    wait_for("the test's end", || (ended(&steady) > before).then_some(()));
    rack.start_server();
    steady.await_note(&held[1]);
    // The frozen bench wakes in the middle of a test that it has lost.
    frozen.served.process.signal(Signal::CONT);

    let outcome = rack.finish(client);
    let expected = |index: usize| format!("t{index} {}", if index % 4 == 1 { "failed check_failed" } else { "passed" });
    assert_eq!(verdicts(outcome.assert(1, &["22 passed, 8 failed in"])), (0..30).map(expected).collect::<Vec<_>>());
    let of = |id: &String| outcome.tests().iter().find(|test| test["id"] == **id).unwrap();
    assert!(attempts(of(&held[0])).starts_with("a bench_lost, "), "{outcome}");
    assert!(attempts(of(&held[1])).starts_with("b bench_lost, c "), "{outcome}");
    assert!(attempts(of(&held[2])).starts_with("c ") && of(&held[2])["attempts"].is_null(), "{outcome}");
    assert_eq!(rack.client.read("out/junit.xml").matches("<testcase ").count(), 30);
    assert!(rack.client.read("out/report.html").contains("the bench a went silent during this test"));
    // No test has begun more often than its attempts say.
    let notes = [killed.notes(), frozen.notes(), steady.notes()].concat();
    for test in outcome.tests() {
        let begun = notes.iter().filter(|note| *note == text(&test["id"])).count();
        assert!(begun <= attempts(test).split(", ").count(), "{} began {begun} times: {outcome}", test["id"]);
    }

    rack.await_benches("a lost, b idle, c idle");
    let run = text(&rack.status()["runs"][0]["id"]).to_string();
    assert_eq!(rack.fetch(&run).tests(), outcome.tests());
}

/// Passes a port on, unless its lock is held for writing.
fn cable(to: u16) -> (u16, Arc<RwLock<()>>) {
    let (listener, plug) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(RwLock::new(())));
    let (port, shared) = (listener.local_addr().unwrap().port(), Arc::clone(&plug));
    let pass = |mut from: TcpStream, mut to: TcpStream, plug: Arc<RwLock<()>>| {
        let mut bytes = [0; 8192];
        while let Ok(count @ 1..) = from.read(&mut bytes) {
            drop(plug.read());
            let _ = to.write_all(&bytes[..count]);
        }
        to.shutdown(Shutdown::Both)
    };
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let Ok(far) = TcpStream::connect(("127.0.0.1", to)) else { continue };
            for (from, to) in [(near.try_clone().unwrap(), far.try_clone().unwrap()), (far, near)] {
                let plug = Arc::clone(&shared);
                std::thread::spawn(move || pass(from, to, plug));
            }
        }
    });
    (port, plug)
}

#[test]
fn the_late_pass_of_a_bench_that_was_cut_off_counts_for_nothing() {
    let (rack, rig) = (Rack::start(), Rig::image(&lamp(GREEN)));
    let (port, plug) = cable(rack.port);
    rack.equip(&rig, "a", port, SOON_LOST);
    let cut_off = Bench::start(rig);
    let steps = format!("{{ tool = 'gate', with = {{ name = 'first' }} }}, {IS_GREEN}");
    let run = rack.detach(&test("t", &steps));
    cut_off.await_note("at-first");
    let unplugged = plug.write().unwrap();
    rack.open_gate("first");
    wait_for("its pass", || cut_off.history().contains(r#""test_ended","checks":1,"reason":null"#).then_some(()));

    // The other bench has the test, and no outcome yet, when the late answer comes.
    std::fs::remove_file(rack.client.path("gates/first")).unwrap();
    let other = rack.lamp_bench("b", RED, NEVER_LOST);
    other.await_note("at-first");
    drop(unplugged);
    rack.await_benches("a idle, b busy");
    rack.open_gate("first");
    assert_eq!(attempts(&rack.fetch(&run).assert(1, &[]).tests()[0]), "a bench_lost, b check_failed");
}

#[test]
fn a_failure_stands_when_its_bench_dies_in_the_teardown_and_a_stopped_bench_hands_its_test_back() {
    let rack = Rack::start();
    let failing = rack.lamp_bench("a", RED, SOON_LOST);
    let run = rack.detach(&format!("teardown = [{}]\n{}", gate("down"), test("t", IS_GREEN)));
    failing.await_note("at-down");
    wait_for("the failure on the server", || rack.has_stored("check_failed").then_some(()));
    failing.served.process.signal(Signal::KILL);
    rack.open_gate("down");
    let passing = rack.lamp_bench("b", GREEN, NEVER_LOST);
    let outcome = rack.fetch(&run);
    outcome.assert_verdicts(&["failed check_failed: in an earlier attempt, on a: "]);
    assert_eq!(attempts(&outcome.tests()[0]), "a check_failed, b check_failed");

    let run = rack.detach(&test(
        "t",
        &format!("{}, {{ expect = {{ color = 'red', region = [10, 10, 60, 60], timeout = '1h' }} }}", note("last")),
    ));
    passing.await_note("last");
    passing.served.process.signal(Signal::TERM);
    rack.await_benches("a lost");
    let _next = rack.lamp_bench("c", RED, NEVER_LOST);
    let outcome = rack.fetch(&run);
    assert_eq!(attempts(&outcome.assert(0, &["was stopped"]).tests()[0]), "b bench_lost, c passed");
    assert_eq!(outcome.tests()[0]["flaky"], false);
}

#[test]
fn a_bench_with_a_faulty_device_leaves_the_pool_until_it_is_well() {
    let rack = Rack::start();
    let faulty = rack.lamp_bench("a", GREEN, NEVER_LOST);
    let first = test("first", &format!("{}, {IS_GREEN}", gate("first")));
    let rest: String = (0..10).map(|index| test(&format!("t{index}"), IS_GREEN)).collect();
    let client = rack.begin(rack.run_command(&(first + &rest), &[]));
    faulty.await_note("at-first");
    // A picture file is read anew for each job, so the next test finds no display.
    std::fs::remove_file(faulty.rig.path("screen.png")).unwrap();
    rack.open_gate("first");
    rack.await_benches("a faulty");
    rack.await_output("a is faulty: ");
    let sound = rack.lamp_bench("b", GREEN, NEVER_LOST);
    let outcome = rack.finish(client);
    let all: Vec<String> = outcome.assert(0, &["11 passed"]).tests().iter().map(attempts).collect();
    assert_eq!(all[..3], ["a passed", "a device_lost, b passed", "b passed"]);
    assert_eq!(all[2..], ["b passed"; 9]);

    sound.served.process.signal(Signal::TERM);
    rack.await_benches("a faulty");
    let unserved = rack.run(&test("t", IS_GREEN), &["--wait", "1s"]);
    unserved.assert_verdicts(&["error no_bench: no bench has served the pool cockpit for 1.0 s; a is faulty: "]);
    lamp(GREEN).save(faulty.rig.path("screen.png")).unwrap();
    assert_eq!(attempts(&rack.run(&test("t", IS_GREEN), &[]).assert(0, &[]).tests()[0]), "a passed");
    // What was given up does not run later.
    assert_eq!(faulty.history().matches(r#""test_started","id":"t","#).count(), 1);
}
