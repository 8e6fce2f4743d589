//! The schedule, reloading, and the webhook.

use std::io::{Read, Write};
use std::net::TcpListener;

use rustix::process::Signal;

use super::{outcome, plan, rig};
use crate::support::test;

fn entry(name: &str, plan: &str, settings: &str) -> String {
    format!("[[schedule]]\nname = '{name}'\nplans = ['{plan}.toml']\n{settings}\n")
}

#[test]
fn entries_fire_by_the_clock_at_the_start_and_for_a_new_build() {
    let entries = [
        entry("start", "words", "at_start = true\ntags = ['quick']\nparams.word = 'Ready'"),
        entry("cron", "broken", "cron = '*/3 * * * * *'\ntimezone = 'Asia/Tokyo'"),
        entry("build", "good", "watch = 'build.img'"),
    ];
    let rig = rig(&entries.concat());
    rig.write(
        "words.toml",
        test("a", "{ expect = { text = '${word}' } }") + "tags = ['quick']\n" + &rig.read("bad.toml"),
    );
    rig.write("broken.toml", "[[test]");
    let served = rig.serve();
    assert_eq!(served.await_runs("schedule:start", 1)[0]["message"], "1 passed");
    assert_eq!(outcome(&served.await_runs("schedule:cron", 1)[0]), "rejected error");

    rig.write("broken.toml", rig.read("good.toml"));
    let so_far = served.await_runs("schedule:cron", 1).len();
    assert_eq!(outcome(&served.await_runs("schedule:cron", so_far + 2)[so_far + 1]), "finished passed");
    assert!(served.await_runs("schedule:build", 0).is_empty());
    rig.write("build.img", "new");
    assert_eq!(outcome(&served.await_runs("schedule:build", 1)[0]), "finished passed");
    assert_eq!(served.await_runs("schedule:start", 1).len(), 1);
}

#[test]
fn a_reload_takes_a_good_file_and_keeps_the_old_one_for_a_bad() {
    let rig = rig(&entry("nightly", "good", "cron = '0 2 1 1 *'\ntimezone = 'Europe/Berlin'"));
    rig.call(&["schedule", "--bench", "bench.toml"]).assert(0, &["nightly", "-01-01 02:00:00 CET"]);
    let (served, good) = (rig.serve(), rig.read("bench.toml"));
    rig.write("bench.toml", good.replace("Berlin", "Berlim"));
    served.process.signal(Signal::HUP);
    rig.await_log("old one stays in force");
    served.await_status("Europe/Berlin");

    rig.write("bench.toml", good + &entry("often", "long", "every = '1s'"));
    served.process.signal(Signal::HUP);
    rig.await_log("its last run has not ended");
    let status = served.json("GET /api/status", "");
    assert_eq!(
        (&status["running"]["run"]["source"], &status["queue"]),
        (&"schedule:often".into(), &serde_json::json!([]))
    );
}

#[test]
fn the_webhook_tells_of_a_failure_until_it_is_heard_and_of_the_recovery() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let rig = rig(&format!("webhook = 'http://{}/hook'", listener.local_addr().unwrap()));
    let served = rig.serve();
    ["good", "bad", "good", "good", "bad"]
        .iter()
        .for_each(|name| drop(served.follow(&served.create("/api/runs", &plan(name)))));
    listener.set_nonblocking(true).unwrap();
    let events = [500, 200, 200, 200].map(|status| {
        let (mut client, mut request) =
            (crate::support::wait_for("the webhook", || listener.accept().ok()).0, Vec::new());
        let body: serde_json::Value = crate::support::wait_for("its body", || {
            let mut bytes = [0; 4096];
            let count = client.read(&mut bytes).unwrap();
            request.extend(&bytes[..count]);
            String::from_utf8_lossy(&request).split_once("\r\n\r\n")?.1.parse().ok()
        });
        write!(client, "HTTP/1.1 {status} X\r\ncontent-length: 0\r\n\r\n").unwrap();
        body["event"].as_str().unwrap().to_string()
    });
    assert_eq!(events, ["failed", "failed", "recovered", "failed"]);
}
