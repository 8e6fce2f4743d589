//! OPC UA against asyncua, which plays the PLC or the panel.

use super::{change_bus, openssl, rig, start_peer, survives_a_restart};
use crate::support::xvnc::free_port;
use crate::support::{Rig, contents, test, wait_for};

const SIGNALS: &str = "writable = ['*']
[opcua.signals]
Level = { node = 'ns=2;s=Level', type = 'f32' }
Doubled = { node = 'ns=2;s=Doubled' }
Start = { node = 'ns=2;s=Start', type = 'bool' }
Mode = { node = 'ns=2;s=Mode', type = 'text', values = ['idle', 'running'] }
Count = { node = 'ns=2;s=Count' }
Sensor = { node = 'ns=2;s=Sensor', type = 'i32' }
Missing = { node = 'ns=3;i=7' }
";
const EXCHANGE: &str =
    "{ set = { Level = 21.25 } }, { expect = { signal = 'Doubled', equals = 42.5, within = '20s' } }";
const STARTING: &str = "{ set = { Start = true } }, { expect = { signal = 'Mode', equals = 'running' } }";
const RUNNING: &str = "{ signal = 'Mode', equals = 'running' }";
const PASSWORD: &str = "tr0ub4dor-3";

fn bus(role: &str, port: &str, security: &str) -> String {
    format!("[[opcua]]\nname = 'line'\nrole = '{role}'\nurl = 'opc.tcp://127.0.0.1:{port}'\n{security}\n{SIGNALS}")
}

/// With the peer's certificate, and the password as a secret.
fn secure_rig() -> Rig {
    let rig = rig("");
    openssl(
        &rig,
        "req -x509 -newkey rsa:2048 -nodes -keyout peer.pem -outform DER -out peer.der -subj /CN=peer \
         -addext subjectAltName=URI:urn:peer",
    );
    rig.write("secrets/PLC", PASSWORD);
    rig
}

fn secure(rig: &Rig, role: &str, port: &str, trust: &str, password: &str) {
    let security = format!("timeout = '20s'\ntrust = [{trust}]\nuser = 'bench'\npassword = '{password}'");
    change_bus(rig, &format!("secrets_dir = 'secrets'\n{}", bus(role, port, &security)));
}

#[test]
fn a_client_subscribes_to_a_plc_and_keeps_each_status() {
    let port = free_port().to_string();
    let rig = rig(&bus("client", &port, ""));
    let start = || start_peer(&rig, "opcua_peer.py", &["server", &port]);
    let plc = start();
    rig.cases(&[(EXCHANGE, "error device_lost: no endpoint with this `url`, `security` and `policy`")]);
    change_bus(&rig, &bus("client", &port, "security = 'none'"));
    let uncertain =
        format!("{STARTING}, {{ expect = {{ signal = 'Sensor', equals = 5, for = '2s', timeout = '2s' }} }}");
    rig.cases(&[
        (EXCHANGE, "passed"),
        ("{ expect = { signal = 'Level', equals = 7 } }, { expect = { signal = 'Sensor', equals = 5 } }", "passed"),
        ("{ set = { Level = 21.3, Count = -3 } }, { expect = 'Level is 21.3' }, { expect = 'Count is -3' }", "passed"),
        (&uncertain, "error undecided: UncertainSensorNotAccurate"),
        ("{ expect = { signal = 'Doubled', equals = 1, timeout = '2s' } }", "failed check_failed: it is 14"),
        ("{ expect = { signal = 'Missing', equals = 0, timeout = '1s' } }", "error undecided: BadNodeIdUnknown"),
        ("{ set = { Count = 2.5 } }", "error refused: Int16, which cannot hold 2.5"),
    ]);
    survives_a_restart(&rig, plc, start, EXCHANGE, RUNNING);
}

#[test]
fn a_client_signs_encrypts_and_logs_in() {
    let (rig, port) = (secure_rig(), free_port().to_string());
    let _plc = start_peer(&rig, "opcua_peer.py", &["server", &port, PASSWORD]);
    for (trust, password, verdict) in [
        ("", "${secret:PLC}", "error device_lost: its certificate is not trusted"),
        ("'peer.der'", "guess", "error device_lost: check `user` and `password`"),
        ("'peer.der'", "${secret:PLC}", "passed"),
    ] {
        secure(&rig, "client", &port, trust, password);
        rig.cases(&[(EXCHANGE, verdict)]);
    }
    assert!(!contents(&rig.path("out")).iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(PASSWORD)));
}

#[test]
fn a_server_plays_the_plc_for_a_panel() {
    let port = free_port().to_string();
    let rig = rig(&bus("server", &port, "security = 'none'"));
    let start = || start_peer(&rig, "opcua_peer.py", &["client", &port]);
    let panel = start();
    rig.cases(&[
        (STARTING, "passed"),
        (EXCHANGE, "passed"),
        (
            "{ fault = 'bad_quality' }, { expect = { signal = 'Doubled', equals = -1 } },
             { fault = 'clear' }, { expect = { signal = 'Doubled', equals = 0 } }",
            "passed",
        ),
        ("{ expect = { signal = 'Mode', equals = 'running', timeout = '2s' } }", "failed check_failed: it is idle"),
        (
            "{ set = { Level = 5 } }, { expect = { signal = 'Level', equals = 5, timeout = '2s' } }",
            "error undecided: the bench has set that value itself",
        ),
    ]);
    survives_a_restart(&rig, panel, start, EXCHANGE, RUNNING);
}

#[test]
fn a_server_admits_only_a_trusted_panel_with_the_password() {
    let (rig, port) = (secure_rig(), free_port().to_string());
    let _panel = start_peer(&rig, "opcua_peer.py", &["client", &port, PASSWORD]);
    for (trust, password, refusal) in
        [("", "${secret:PLC}", "BadCertificateUntrusted"), ("'peer.der'", "other", "BadIdentityTokenRejected")]
    {
        secure(&rig, "server", &port, trust, password);
        let plan = test("a", "{ expect = { signal = 'Doubled', equals = 0, timeout = '200s' } }");
        let outcome = rig.run_and(&plan, "step_started", |run| {
            wait_for(refusal, || rig.read("peer.err").contains(refusal).then_some(()));
            run.signal(rustix::process::Signal::TERM);
        });
        assert_eq!(outcome.tests()[0]["verdict"], "error");
    }
    secure(&rig, "server", &port, "'peer.der'", "${secret:PLC}");
    rig.cases(&[(EXCHANGE, "passed")]);
}

#[test]
fn more_than_a_thousand_values_arrive_in_one_answer() {
    let port = free_port();
    let signals: String = (1..=1500).map(|tag| format!("signals.T{tag} = {{ node = 'ns=2;i={tag}' }}\n")).collect();
    let with = |role: &str| {
        let url = format!("url = 'opc.tcp://127.0.0.1:{port}'");
        rig(&format!("[[opcua]]\nname = 'line'\n{url}\nsecurity = 'none'\ntimeout = '60s'\n{role}\n{signals}"))
    };
    with("role = 'server'").run_and(&test("a", "{ wait = '200s' }"), "step_started", |server| {
        with("role = 'client'\npoll = '2s'").cases(&[("{ expect = { signal = 'T1500', equals = 0 } }", "passed")]);
        server.signal(rustix::process::Signal::TERM);
    });
}
