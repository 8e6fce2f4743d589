//! Field buses, each against a counterpart that others wrote.

mod faulty_devices;
mod maps;
mod modbus;
mod mqtt;
#[cfg(feature = "opcua")]
mod opcua;
mod panel;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{Process, Rig, project, test, weights};

/// A bench with nothing to see. A busy machine may hold up a poll, and that is not what these tests are about.
fn rig(bus: &str) -> Rig {
    let rig = Rig::new("");
    image::RgbImage::new(64, 64).save(rig.path("screen.png")).unwrap();
    change_bus(&rig, bus);
    rig
}

fn change_bus(rig: &Rig, bus: &str) {
    let timing = "timing = { timeout = '30s', reaction = '200ms', absent_for = '300ms', shortest_event = '20s' }";
    rig.write("bench.toml", format!("display = {{ kind = 'image', path = 'screen.png' }}\n{timing}\n{bus}"));
}

/// Starts a script of this folder, and waits until it says that it is ready.
fn start_peer(rig: &Rig, script: &str, arguments: &[&str]) -> Process {
    let mut python = rig.inside(Command::new("python3"));
    python.arg(project("tests/blackbox/field_buses").join(script)).args(arguments).stdout(Stdio::piped());
    python.stderr(std::fs::File::create(rig.path("peer.err")).unwrap());
    let mut peer = Process::start(python.env("PYTHONPATH", weights().with_file_name("python-tools")));
    let mut line = String::new();
    BufReader::new(peer.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(
        line,
        "ready\n",
        "{script} did not start; `make test` installs what it needs:\n{}",
        rig.read("peer.err")
    );
    peer
}

fn openssl(rig: &Rig, arguments: &str) {
    let output = rig.inside(Command::new("openssl")).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// The peer is killed while `forbidden` is watched for, and is back for `exchange` in the next test.
fn survives_a_restart<P>(rig: &Rig, peer: P, start: impl FnOnce() -> P, exchange: &str, forbidden: &str) {
    let gate = "{ tool = 'gate' }";
    let bench = rig.read("bench.toml");
    let tool = "\n[tools.gate]\ndescription = 'Waits'\ncommand = ['sh', '-c', 'until rm open; do sleep 0.05; done']\ntimeout = '200s'\n";
    rig.write("bench.toml", bench.clone() + tool);
    let watched = format!("{exchange}, {{ never = {forbidden}, during = [{{ screenshot = 'watching' }}, {gate}] }}");
    let plan = test("killed", &watched) + &test("restart", gate) + &test("again", exchange);
    let _ = std::fs::remove_file(rig.path("open"));
    let mut restarted = None;
    let outcome = rig.run_and(&plan, r#""kind":"screenshot""#, |_| {
        drop(peer);
        rig.write("open", "");
        rig.await_event("test_ended");
        restarted = Some(start());
        rig.write("open", "");
    });
    let verdicts: Vec<_> = outcome.tests().iter().map(|test| &test["verdict"]).collect();
    assert_eq!([verdicts[0], verdicts[2]], ["error", "passed"], "{outcome}");
    rig.write("bench.toml", bench);
}
