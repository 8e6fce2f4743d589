//! MQTT against Mosquitto, with its own clients as the device.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Command, Stdio};

use super::{change_bus, openssl, rig, survives_a_restart};
use crate::support::xvnc::free_port;
use crate::support::{Process, Rig, test, wait_for};

const SIGNALS: &str = "writable = ['Speed', 'Pump.*', 'Loop']
[mqtt.signals]
Speed = { topic = 'state/speed', set_topic = 'set/speed', scale = 0.1 }
'Pump.On' = { topic = 'state/pump', set_topic = 'set/pump', json = '/on', type = 'bool', default = false }
'Pump.Mode' = { topic = 'state/pump', set_topic = 'set/pump', json = '/drive/mode', type = 'text', values = ['slow', 'fast'] }
Loop = { topic = 'loop' }
Kept = { topic = 'kept', json = '/value' }
Garbled = { topic = 'garbled', json = '/value' }
";
const EXCHANGE: &str = "{ set = { Speed = 2.3 } }, { expect = { signal = 'Speed', equals = 2.3, within = '20s' } }";

fn start_broker(rig: &Rig, port: u16, settings: &str) -> Process {
    // As root it would otherwise become a user who cannot read the test's files.
    let user = if rustix::process::geteuid().is_root() { "user root" } else { "" };
    rig.write("broker.conf", format!("{user}\nlistener {port} 127.0.0.1\n{settings}\n"));
    let mut command = rig.inside(Command::new("/usr/sbin/mosquitto"));
    let broker = Process::start(command.args(["-c", "broker.conf"]).stderr(Stdio::null()));
    wait_for("the broker", || TcpStream::connect(("127.0.0.1", port)).ok());
    broker
}

/// A device that reports under `state/` what it is told under `set/`, and writes that into `told`.
fn start_device(rig: &Rig, port: u16) -> Process {
    let at = format!("-h 127.0.0.1 -p {port}");
    let mut listener = rig.inside(Command::new("mosquitto_sub"));
    listener.args(at.split(' ')).args(["-v", "-t", "set/#", "-t", "ready"]).stdout(Stdio::piped());
    let mut listener = Process::start(&mut listener);
    let publish = move |topic: &str, payload: &str, more: &[&str]| {
        Command::new("mosquitto_pub")
            .args(at.split(' '))
            .args(["-t", topic, "-m", payload])
            .args(more)
            .status()
            .unwrap();
    };
    [("kept", r#"{"value": 4}"#), ("garbled", "<4>"), ("ready", "1")]
        .iter()
        .for_each(|(topic, payload)| publish(topic, payload, &["-r"]));
    let mut lines = BufReader::new(listener.0.stdout.take().unwrap()).lines().map_while(Result::ok);
    assert_eq!(lines.next().as_deref(), Some("ready 1"));
    let (mut told, path) = (String::new(), rig.path("told"));
    std::thread::spawn(move || {
        for line in lines {
            told += &format!("{line}\n");
            let _ = std::fs::write(&path, &told);
            let Some((topic, payload)) = line.strip_prefix("set/").and_then(|line| line.split_once(' ')) else {
                continue;
            };
            publish(&format!("state/{topic}"), payload, &[]);
        }
    });
    listener
}

fn bus(url: &str, more: &str) -> String {
    format!("[[mqtt]]\nname = 'plant'\nurl = '{url}'\ntimeout = '20s'\n{more}\n{SIGNALS}")
}

#[test]
fn only_what_the_device_publishes_after_a_step_is_its_answer() {
    let port = free_port();
    let rig = rig(&bus(&format!("mqtt://127.0.0.1:{port}"), ""));
    let start = || {
        let broker = start_broker(&rig, port, "allow_anonymous true");
        (start_device(&rig, port), broker)
    };
    let peers = start();
    rig.cases(&[
        (EXCHANGE, "passed"),
        (
            "{ set = { 'Pump.On' = true, 'Pump.Mode' = 'fast' } }, { expect = { message = 'Speed', absent = true } },
             { expect = { all = [{ signal = 'Pump.On', equals = 'On' }, { signal = 'Pump.Mode', equals = 'fast' }] } }",
            "passed",
        ),
        (
            &format!(
                "{}, {{ expect = {{ signal = 'Speed', min = 3, timeout = '100ms' }} }}",
                EXCHANGE.replace("2.3", "2")
            ),
            "failed check_failed: it is 2",
        ),
        (
            "{ set = { Loop = 1 } }, { expect = { signal = 'Loop', equals = 1, timeout = '500ms' } }",
            "error undecided: has sent no Loop",
        ),
        ("{ expect = { signal = 'Kept', equals = 4, timeout = '300ms' } }", "error undecided: retained"),
        ("{ expect = { signal = 'Kept', equals = 5, absent = true, timeout = '300ms' } }", "error undecided: retained"),
        ("{ never = { signal = 'Kept', equals = 4 }, during = [{ wait = '10ms' }] }", "failed check_failed"),
        ("{ expect = { signal = 'Garbled', equals = 4, timeout = '100ms' } }", "error undecided: no JSON"),
    ]);
    let told =
        "set/speed 23\nset/pump {\"drive\":{\"mode\":\"fast\"},\"on\":true}\nset/pump {\"on\":false}\nset/speed 20\n";
    assert_eq!(rig.read("told"), told);
    survives_a_restart(&rig, peers, start, EXCHANGE, "{ signal = 'Speed', equals = 9 }");
}

#[test]
fn a_frozen_broker_proves_no_absence() {
    let port = free_port();
    let rig = rig(&bus(&format!("mqtt://127.0.0.1:{port}"), "").replace("'20s'", "'3s'"));
    let broker = start_broker(&rig, port, "allow_anonymous true");
    let plan = test("a", "{ screenshot = 'connected' }, { expect = { message = 'Loop', absent = true, for = '5s' } }");
    let outcome = rig.run_and(&plan, r#""kind":"screenshot""#, |_| broker.signal(rustix::process::Signal::STOP));
    outcome.assert_verdicts(&["error device_lost: no answer came"]);
}

#[test]
fn tls_and_a_login_are_checked() {
    let (rig, port) = (rig(""), free_port());
    let new_key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
    for name in ["ca", "other"] {
        openssl(&rig, &format!("{new_key} -keyout {name}.key -out {name}.pem -subj /CN={name}"));
    }
    for name in ["broker", "bench"] {
        let leaf = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
        openssl(&rig, &format!("{new_key} -keyout {name}.key -out {name}.pem -subj /CN={name} {leaf}"));
    }
    let mut users = rig.inside(Command::new("mosquitto_passwd"));
    assert!(users.args(["-c", "-b", "users", "bench", "right"]).status().unwrap().success());
    let settings = "password_file users\ncafile ca.pem\ncertfile broker.pem\nkeyfile broker.key";
    let try_with = |keys: &str, verdict: &str| {
        change_bus(&rig, &bus(&format!("mqtts://127.0.0.1:{port}"), &format!("user = 'bench'\n{keys}")));
        rig.cases(&[("{ set = { Loop = 1 } }", verdict)]);
    };
    let broker = start_broker(&rig, port, settings);
    try_with("password = 'right'\nca = 'ca.pem'", "passed");
    try_with("password = 'right'\ncertificate = 'broker.pem'", "passed");
    try_with("password = 'wrong'\nca = 'ca.pem'", "error device_lost: check `user` and `password`");
    try_with("password = 'right'\nca = 'other.pem'", "error device_lost: certificate");
    drop(broker);
    let _broker = start_broker(&rig, port, &format!("{settings}\nrequire_certificate true"));
    try_with("password = 'right'\nca = 'ca.pem'", "error device_lost");
    try_with("password = 'right'\nca = 'ca.pem'\nclient_certificate = 'bench.pem'\nclient_key = 'bench.key'", "passed");
}
