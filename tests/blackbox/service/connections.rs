//! Idle connections, long steps and TLS.

use std::io::Read;
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, prlimit};

use super::{outcome, plan, rig};
use crate::support::served::TOKEN;

#[test]
fn idle_connections_starve_no_run_and_are_timed_out() {
    let rig = rig("");
    let served = rig.serve();
    let few = Rlimit { current: Some(256), maximum: Some(256) };
    prlimit(Some(Pid::from_child(&served.process.0)), Resource::Nofile, few).unwrap();
    let mut idle: Vec<TcpStream> = (0..300).map(|_| TcpStream::connect(&served.address).unwrap()).collect();
    assert_eq!(outcome(&served.follow(&served.create("/api/runs", &plan("good")))), "finished passed");
    let mut last = idle.pop().unwrap();
    last.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    last.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn a_step_may_take_longer_than_its_session_lives() {
    let rig = rig("");
    let served = rig.serve();
    let steps = format!("POST /api/sessions/{}/steps", served.create("/api/sessions", r#"{"ttl": "2s"}"#));
    assert_eq!(served.json(&steps, r#"{"wait": "3s"}"#)["verdict"], "passed");
    assert_eq!(served.json(&steps, r#"{"wait": "1ms"}"#)["verdict"], "passed");
}

#[test]
fn a_client_trusts_the_certificate_that_init_made_and_no_other() {
    let rig = rig("tls = { certificate = 'bench.crt', key = 'bench.key' }");
    rig.call(&["serve", "--bench", "bench.toml"]).assert(3, &["init --tls"]);
    rig.call(&["init", "--tls"]).assert(0, &[r#"tls = { certificate = "bench.crt", key = "bench.key" }"#]);
    rig.call(&["init", "--tls"]).assert(2, &["is there already"]);
    rig.call(&["init", "--tls", "--out", "other.toml"]).assert(0, &[]);
    assert_eq!(rig.path("bench.key").metadata().unwrap().permissions().mode() & 0o077, 0);

    let served = rig.serve();
    let run = |scheme: &str, certificate: &str| {
        let mut command = rig.command(&["run", "good.toml", "--remote", &format!("{scheme}://{}", served.address)]);
        rig.outcome(
            command.envs([("BENCHPILOT_TOKEN", TOKEN), ("BENCHPILOT_CERTIFICATE", certificate)]).output().unwrap(),
        )
    };
    run("https", "bench.crt").assert(0, &["1 passed"]);
    run("https", "other.crt").assert(3, &["is not the one in other.crt"]);
    run("https", "").assert(3, &["BENCHPILOT_CERTIFICATE"]);
    run("http", "bench.crt").assert(3, &["in the clear"]);
    run("http", "").assert(3, &["cannot reach"]);
}
