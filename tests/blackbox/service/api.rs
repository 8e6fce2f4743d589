//! The HTTP API.

use rustix::process::Signal;

use super::{outcome, plan, rig};
use crate::support::drawing::Canvas;
use crate::support::scripted::Scripted;
use crate::support::served::TOKEN;
use crate::support::xvnc::Xvnc;
use crate::support::{Rig, test, wait_for};

#[test]
fn requests_without_the_token_from_elsewhere_or_for_other_files_are_refused() {
    let rig = rig("hosts = ['rack.test']");
    let served = rig.serve();
    let id = served.create("/api/runs", &plan("good"));
    served.follow(&id);

    let description = served.json("GET /api/openapi.json", "");
    for (path, operations) in description["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys() {
            let line = format!(
                "{} {}",
                method.to_uppercase(),
                path.replace("runs/{id}", &format!("runs/{id}")).replace("{id}", "1").replace("{path}", "run.json")
            );
            for token in ["", "authorization: Bearer wrong\r\n", "cookie: benchpilot-0=\r\n"] {
                assert_eq!(served.raw(&line, &format!("host: localhost\r\n{token}"), "").0, 401, "{line}");
            }
            let (status, answer) = served.ask(&line, "[");
            assert!(status != 405 && !answer.contains("no such route"), "{line} is described, but not there");
        }
    }
    let from =
        |headers: &str| served.raw("GET /health", &format!("authorization: Bearer {TOKEN}\r\n{headers}\r\n"), "").0;
    let senders = [
        "host: rack.test:80",
        "host: other.test",
        "host: localhost\r\norigin: http://other.test",
        "host: localhost\r\norigin: null",
    ];
    assert_eq!(senders.map(from), [200, 403, 403, 403]);

    std::os::unix::fs::symlink(rig.path("bench.toml"), rig.path(&format!("state/runs/{id}/link"))).unwrap();
    let whole = rig.path("bench.toml").display().to_string();
    for name in ["../../../bench.toml", "..%2f..%2f..%2fbench.toml", "%2e%2e/%2e%2e/schedule.json", "link", &whole] {
        served.refuses(&format!("GET /api/runs/{id}/files/{name}"), "", 404, "no such file");
    }
    served.refuses("GET /api/runs/..%2f../files/bench.toml", "", 404, "no such run");
    served.refuses("POST /api/runs", r#"{"plans": ["../x.toml"]}"#, 400, "without `..`");
    served.refuses("POST /api/runs", r#"{"plans": ["a.toml"], "files": {"../../../a.toml": ""}}"#, 400, "without `..`");
    served.refuses("POST /api/runs", r#"{"plans": ["good.toml"], "tag": ["x"]}"#, 400, "unknown key `tag`");
    let elsewhere = Rig::new("");
    std::fs::copy(rig.path("screen.png"), elsewhere.path("x.png")).unwrap();
    rig.write("nosy.toml", test("a", &format!("{{ expect = {{ image = '{}' }} }}", elsewhere.path("x.png").display())));
    served.refuses("POST /api/runs", &plan("nosy"), 400, "outside");
    assert_eq!(std::fs::read_dir(rig.path("state/runs")).unwrap().count(), 1);

    elsewhere.write("bench.toml", "display.kind = 'sim'\nservice.listen = '127.0.0.1:0'");
    elsewhere.call(&["serve", "--bench", "bench.toml"]).assert(2, &["needs a `token`"]);
    rig.call(&["serve", "--bench", "bench.toml"]).assert(3, &["running", "already"]);
}

#[test]
fn the_queue_is_bounded_and_ordered_and_a_stopped_run_is_torn_down() {
    let rig = rig("queue_limit = 3");
    let mut served = rig.serve();
    let long = served.create("/api/runs", &plan("long"));
    served.await_status("\"step\":\"wait");
    let [low, dropped, high] = [0, 0, 50]
        .map(|priority| served.create("/api/runs", &format!(r#"{{"plans": ["bad.toml"], "priority": {priority}}}"#)));
    served.refuses("POST /api/runs", &plan("good"), 503, "queue is full");
    served.refuses("POST /api/sessions", "", 409, "busy");
    let queue = served.json("GET /api/status", "")["queue"].take();
    assert_eq!([0, 1, 2].map(|place| queue[place]["id"].as_str().unwrap()), [&high, &low, &dropped]);

    [&dropped, &long].iter().for_each(|id| drop(served.json(&format!("DELETE /api/runs/{id}"), "")));
    let outcomes = [&long, &dropped, &high, &low].map(|id| outcome(&served.follow(id)));
    assert_eq!(outcomes, ["cancelled error", "cancelled error", "finished failed", "finished failed"]);
    assert!(served.ask(&format!("GET /api/runs/{long}/events"), "").1.contains("torn down"));
    assert!(served.ask("GET /metrics", "").1.contains("verdict=\"failed\"} 2\n"));

    let last = served.create("/api/runs", &plan("long"));
    served.await_status("\"step\":\"wait");
    served.process.signal(Signal::TERM);
    assert!(wait_for("its end", || served.process.0.try_wait().unwrap()).success());
    assert!(rig.read(&format!("state/runs/{last}/report.html")).contains("torn down"));
}

#[test]
fn a_session_holds_the_bench_until_it_expires_and_leaves_it_safe() {
    let rig = Rig::sim("[timing]\ntimeout = '1s'");
    rig.add_service("");
    rig.write("idle.toml", test("idle", "{ expect = { number = 0, region = 'speedometer' } }"));
    let served = rig.serve();
    let steps =
        format!("POST /api/sessions/{}/steps", served.create("/api/sessions", r#"{"holder": "a desk", "ttl": "1h"}"#));
    let take = |step: &str| served.json(&steps, step)["verdict"].as_str().unwrap().to_string();
    served.refuses("POST /api/sessions", "", 409, "leased by a desk");
    let waiting = served.create("/api/runs", &plan("idle"));

    assert_eq!(take(r#"{"goal": "Open Media"}"#), "passed");
    assert_eq!(take(r#"{"expect": {"heading": "Climate"}}"#), "failed");
    assert_eq!(take(r#"{"set": {"HVAC_Auto": "On"}}"#), "error");
    assert_eq!(take(r#"{"set": {"VehicleSpeed": 88}}"#), "passed");
    assert_eq!(served.json(&steps, r#"{"read": {"signal": "Media_Volume"}}"#)["value"], "40");
    served.refuses(&steps, r#"{"tap": {"image": "abs.png"}}"#, 400, "cannot name a file");
    assert!(served.ask("GET /api/signals", "").1.contains("88 km/h"));
    assert_eq!(served.json(&format!("GET /api/runs/{waiting}"), "")["state"], "queued");

    served.json(&steps.replace("POST", "DELETE").replace("/steps", ""), "");
    assert_eq!(outcome(&served.follow(&waiting)), "finished passed");
    let brief = served.create("/api/sessions", r#"{"ttl": "1s"}"#);
    assert_eq!(outcome(&served.follow(&served.create("/api/runs", &plan("idle")))), "finished passed");
    served.refuses(&format!("POST /api/sessions/{brief}/steps"), r#"{"tap": "Home"}"#, 404, "expired");
}

#[test]
fn a_session_judges_as_a_plan_does_however_slow_its_client_is() {
    let showing = |text| Canvas::lines(&["Status", text]);
    let device = Scripted::start(vec![
        vec![(0, showing("Idle"))],
        vec![(100, showing("Overheat")), (600, showing("Running"))],
        vec![(100, showing("Running"))],
    ]);
    let rig = device.rig("");
    rig.add_service("");
    let served = rig.serve();
    let steps = format!("POST /api/sessions/{}/steps", served.create("/api/sessions", "{}"));
    for (key, verdict) in [("b", "failed"), ("c", "passed")] {
        for step in [r#"{"key": "a"}"#, r#"{"expect": {"text": "Idle"}}"#, &format!(r#"{{"key": "{key}"}}"#)] {
            assert_eq!(served.json(&steps, step)["verdict"], "passed");
        }
        std::thread::sleep(std::time::Duration::from_millis(1500));
        assert_eq!(served.json(&steps, r#"{"expect": {"text": "Overheat", "absent": true}}"#)["verdict"], verdict);
    }
}

#[test]
fn an_input_goes_with_its_vnc_server_and_a_display_without_one_is_offered_no_tap() {
    let server = Xvnc::start("320x200", None);
    let over_vnc = Rig::vnc(server.port, "");
    over_vnc.add_service("");
    let served = over_vnc.serve();
    served.await_status(r#""input main","problem":null"#);
    drop(server);
    served.await_status(r#""input main","problem":""#);

    let rig = rig("");
    let offers = rig.serve().json("POST /api/look", r#"{"point": [60, 35]}"#)["value"]["offers"].take();
    assert_eq!(offers, serde_json::json!([{ "expect": { "text": "Ready" } }]));
}

#[test]
fn a_device_that_is_missing_at_the_start_is_taken_up_when_it_comes() {
    let rig = rig("");
    std::fs::rename(rig.path("screen.png"), rig.path("later.png")).unwrap();
    let served = rig.serve();
    let await_health =
        |status: &str| wait_for(status, || (served.json("GET /health", "")["status"] == status).then_some(()));
    await_health("degraded");
    served.refuses("GET /api/screenshot", "", 503, "screen.png");
    assert_eq!(outcome(&served.follow(&served.create("/api/runs", &plan("good")))), "finished error");
    std::fs::rename(rig.path("later.png"), rig.path("screen.png")).unwrap();
    await_health("ok");
    rig.await_log("is back");
    assert_eq!(outcome(&served.follow(&served.create("/api/runs", &plan("good")))), "finished passed");
}
