//! A pool beside a bench's own schedule, runs, sessions and page.

use super::rack::{Bench, GREEN, RED, Rack, lamp};
use super::{IS_GREEN, gate, note, text};
use crate::support::served::TOKEN;
use crate::support::{Rig, test, wait_for};

#[test]
fn a_schedule_fires_once_however_many_benches_carry_it() {
    let rack = Rack::start();
    let entry = |name: &str, when: &str| {
        format!("[[schedule]]\nname = '{name}'\nplans = ['{name}.toml']\npool = 'cockpit'\n{when}\n")
    };
    let build = rack.client.path("build.img");
    let entries = [
        entry("start", "at_start = true"),
        entry("build", &format!("watch = {build:?}")),
        entry("often", "cron = '*/3 * * * * *'\noverlap = 'queue'"),
    ];
    let benches = ["a", "b", "c"].map(|name| {
        let rig = Rig::image(&lamp(GREEN));
        for plan in ["start", "build", "often"] {
            rig.write(&format!("{plan}.toml"), test("t", &format!("{}, {IS_GREEN}", note(plan))));
        }
        rack.join(rig, name, &entries.concat())
    });
    rack.await_benches("a idle, b idle, c idle");
    rack.client.write("build.img", "new");
    let count = |plan: &str| benches.iter().flat_map(Bench::notes).filter(|note| note == plan).count();
    let runs = |plan: &str| {
        let all = benches.iter().flat_map(|bench| bench.served.runs());
        all.filter(|run| run["source"] == format!("schedule:{plan}")).collect::<Vec<_>>()
    };
    wait_for("the runs", || (!runs("start").is_empty() && !runs("build").is_empty()).then_some(()));
    let so_far = runs("often").len();
    let often = wait_for("two more", || Some(runs("often")).filter(|runs| runs.len() >= so_far + 2));
    assert_eq!((count("start"), runs("start").len(), count("build"), runs("build").len()), (1, 1, 1, 1));
    assert!(often.iter().all(|run| run["message"] == "1 passed"), "{often:?}");
    let slot = |run: &serde_json::Value| {
        text(&run["queued"]).parse::<chrono::DateTime<chrono::Utc>>().unwrap().timestamp() / 3
    };
    let slots: std::collections::BTreeSet<i64> = often.iter().map(slot).collect();
    assert_eq!(slots.len(), often.len(), "{often:?}");

    let asked = benches[0].served.create("/api/runs", r#"{"schedule": "start"}"#);
    assert_eq!(benches[0].served.follow(&asked)["message"], "1 passed");
    assert_eq!(count("start"), 2);
}

#[test]
fn a_benchs_own_runs_and_sessions_take_turns_with_the_pool() {
    let rack = Rack::start();
    let bench = rack.lamp_bench("a", GREEN, "");
    bench.rig.write("own.toml", test("own", &format!("{}, {}", note("own"), gate("own"))));
    let pooled = |index: usize| test(&format!("t{index}"), &format!("{}, {IS_GREEN}", gate(&format!("t{index}"))));
    let plan = format!("setup_once = [{}]\n{}", note("prepared"), (0..4).map(pooled).collect::<String>());
    let client = rack.begin(rack.run_command(&plan, &[]));
    bench.await_note("at-t0");
    bench.served.await_status("running t0 for the pool cockpit");

    // A session gets the bench after the test that is running, and keeps the pool out.
    let session = bench.served.create("/api/sessions", "");
    rack.open_gate("t0");
    let step = r#"{"tool": "jot", "with": {"word": "session"}}"#;
    assert_eq!(bench.served.json(&format!("POST /api/sessions/{session}/steps"), step)["verdict"], "passed");
    bench.served.json(&format!("DELETE /api/sessions/{session}"), "");
    bench.await_note("at-t1");

    let own = [(); 2].map(|()| bench.served.create("/api/runs", r#"{"plans": ["own.toml"]}"#));
    rack.open_gate("t1");
    bench.await_note("at-own");
    ["t2", "t3", "own"].iter().for_each(|name| rack.open_gate(name));
    rack.finish(client).assert(0, &["4 passed"]);
    own.iter().for_each(|run| assert_eq!(bench.served.follow(run)["verdict"], "passed"));
    let expected = "prepared at-t0 session prepared at-t1 own at-own prepared at-t2 own at-own prepared at-t3";
    assert_eq!(bench.notes().join(" "), expected);
    assert_eq!(bench.served.await_runs("pool:cockpit", 3)[0]["message"], "1 passed");
}

#[test]
fn a_bench_serves_several_pools_and_its_page_shows_them() {
    let (rack, rig) = (Rack::start(), Rig::image(&lamp(GREEN)));
    rack.equip(&rig, "<b>rack3-a", rack.port, "");
    rig.write("bench.toml", rig.read("bench.toml").replace("['cockpit']", "['cluster', 'cockpit']"));
    let (bench, faulty) = (Bench::start(rig), Rig::image(&lamp(RED)));
    std::fs::remove_file(faulty.path("screen.png")).unwrap();
    let _faulty = rack.join(faulty, "rack3-b", "");
    rack.client.write("other.toml", test("other", IS_GREEN));
    let mut other = rack.client.command(&[
        "run",
        "other.toml",
        "--out",
        "out",
        "--pool",
        &rack.address().replace("cockpit", "cluster"),
    ]);
    other.envs(rack.command(&[]).get_envs().filter_map(|(name, value)| Some((name, value?))));
    rack.finish(rack.begin(other)).assert_verdicts(&["passed"]);

    rack.detach(&(test("waits", &gate("never")) + &test("next", IS_GREEN)));
    bench.await_note("at-never");
    bench.rig.python("pool/page.py", &[&bench.served.url(), TOKEN]);
}

#[test]
fn several_can_be_the_first_to_use_a_pool() {
    let rack = Rack::start();
    let ask = || rack.command(&["pool", "status"]).output().unwrap();
    for output in std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(ask)).map(|asked| asked.join().unwrap())) {
        rack.client.outcome(output).assert(0, &["pool cockpit"]);
    }
}
