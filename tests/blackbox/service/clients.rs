//! The command line, a browser and an MCP client, each against a service.

use super::rig;
use crate::support::served::TOKEN;
use crate::support::{BINARY, Rig, test};

#[test]
fn plans_are_sent_to_a_bench_and_their_shards_joined() {
    let (bench, workstation) = (rig(""), Rig::new(""));
    let served = bench.serve();
    let label = image::open(bench.path("screen.png")).unwrap().crop_imm(0, 0, 200, 100);
    workstation.write("pictures/.keep", "");
    label.save(workstation.path("pictures/label.png")).unwrap();
    let plan = test("one", "{ expect = { image = '../pictures/label.png' } }")
        + &bench.read("bad.toml")
        + &bench.read("good.toml");
    workstation.write("plans/all.toml", plan);
    let remote = |token: &str, more: &[&str]| {
        let mut command = workstation.command(&[&["run", "plans", "--remote", &served.url()], more].concat());
        workstation.outcome(command.env("BENCHPILOT_TOKEN", token).output().unwrap())
    };
    remote("wrong", &[]).assert(2, &["BENCHPILOT_TOKEN"]);
    remote(TOKEN, &["--shard", "1/2", "--out", "a"]).assert(0, &["2 passed"]);
    remote(TOKEN, &["--shard", "2/2", "--out", "b"]).assert(1, &["Steady", "1 failed"]);
    assert!(workstation.read("b/junit.xml").contains("<failure") && workstation.path("b/frames/0001.jpg").exists());

    workstation.call(&["report", "merge", "a", "b", "--out", "out"]).assert_verdicts(&[
        "passed",
        "passed",
        "failed check_failed",
    ]);
    workstation.call(&["report", "merge", "a", "--out", "out"]).assert_verdicts(&[
        "passed",
        "passed",
        "error cancelled: not among",
    ]);
    workstation.call(&["report", "merge", "a", "a", "--out", "out"]).assert(2, &["twice"]);

    bench.call(&["act", "Verify that \"Ready\" is shown", "--bench", "bench.toml"]).assert(0, &["has queued this"]);
    assert_eq!(served.runs().len(), 3);
}

#[test]
fn the_page_works_in_chromium() {
    let rig = Rig::sim("");
    rig.add_service(
        "[[schedule]]\nname = '<i>nightly</i>'\nplans = ['lamp.toml']\ncron = '0 2 1 1 *'\nat_start = true",
    );
    let steps =
        "{ set = { ABS_Warning = 'On' } }, { expect = { color = 'amber', region = 'ABS lamp', within = '4s' } }";
    rig.write("lamp.toml", test("<b>1", steps) + "name = '<img src=x onerror=alert(1)> & </script>'");
    let lamp = "{ set = { HighBeam = 'On' } }, { expect = { color = 'blue', region = 'digital cluster', share = 0.001, timeout = '2s' } }";
    rig.write("plans/range.toml", test("N-2", lamp) + "name = 'The high beam lamp lights'");
    rig.write("plans/twin.toml", test("N-2", "{ expect = { text = '412 km' } }"));
    rig.write("long.toml", test("long", "{ wait = '1h' }"));
    rig.python("service/page.py", &[&rig.serve().url(), TOKEN]);
}

#[test]
fn the_official_mcp_client_takes_a_screenshot_and_taps() {
    let rig = Rig::sim("");
    rig.python("service/mcp_client.py", &[BINARY]);
    rig.add_service("");
    let _served = rig.serve();
    rig.python("service/mcp_client.py", &[BINARY]);
}
