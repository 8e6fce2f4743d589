//! Modbus TCP and RTU against pymodbus, which plays the PLC or the panel.

use std::net::{TcpListener, TcpStream};

use super::{change_bus, rig, start_peer, survives_a_restart};
use crate::support::xvnc::free_port;
use crate::support::{Rig, wait_for};

const SIGNALS: &str =
    "writable = ['Level', 'Flow', 'Count', 'Flag*', 'Start', 'Gauge', 'Switch', 'Missing', 'Word', 'Speed']
[modbus.signals]
Level = { table = 'holding', register = 0, scale = 0.1, unit = '%' }
Flow = { address = 40002, type = 'f32' }
Count = { table = 'holding', register = 3, type = 'i32', word_order = 'little' }
Flag2 = { table = 'holding', register = 5, bit = 2 }
Flag9 = { address = '40006.9' }
Start = { table = 'coil', register = 0 }
Gauge = { address = 30001 }
Switch = { table = 'discrete', register = 0 }
Negated = { table = 'holding', register = 100, type = 'i32', scale = 0.1 }
Doubled = { table = 'holding', register = 102, type = 'f32', word_order = 'little' }
Counted = { table = 'holding', register = 104, type = 'f64' }
Word = { table = 'holding', register = 108 }
GaugeRead = { table = 'holding', register = 109 }
Trouble = { table = 'holding', register = 110 }
Running = { table = 'coil', register = 100 }
SwitchRead = { table = 'coil', register = 101 }
Speed = { table = 'holding', register = 1, type = 'f32', scale = 3.6 }
Missing = { table = 'holding', register = 5000 }
";
const EXCHANGE: &str = "{ set = { Level = 12.3 } }, { expect = { signal = 'Negated', equals = -12.3 } }";
const RUNNING: &str = "{ signal = 'Running', equals = 'On' }";

/// What holds in either role, and over either transport.
const VALUES: [(&str, &str); 5] = [
    (EXCHANGE, "passed"),
    (
        "{ set = { Flow = 21.3, Count = -70000, Flag2 = true, Flag9 = 'on' } },
         { expect = { all = [{ signal = 'Doubled', equals = 42.6 }, { signal = 'Counted', equals = -70000 }] } },
         { expect = { signal = 'Word', equals = 516 } },
         { set = { Flag2 = false } }, { expect = { signal = 'Word', equals = 512 } }",
        "passed",
    ),
    (
        "{ expect = { signal = 'Word', equals = 0 } },
         { goal = 'Set Start to On' }, { expect = 'Running is On within 20 s' },
         { ramp = { Level = 50 }, from = 40, duration = '200ms' }, { expect = { signal = 'Negated', equals = -50 } }",
        "passed",
    ),
    (
        "{ set = { Level = 12.3 } }, { expect = { signal = 'Negated', equals = -12.3 } },
         { expect = { signal = 'Negated', equals = -1.2, timeout = '300ms' } }",
        "failed check_failed: -12.3",
    ),
    (
        "{ expect = { signal = 'Running', equals = 'Off' } },
         { never = { signal = 'Running', equals = 'On' }, during = [
           { set = { Start = true } }, { expect = { signal = 'Running', equals = 'On' } }, { set = { Start = false } }] }",
        "failed check_failed",
    ),
];

fn bus(role: &str, place: &str) -> String {
    let link = if place.parse::<u16>().is_ok() { "address" } else { "device" };
    format!("[[modbus]]\nname = 'plc'\nrole = '{role}'\n{link} = '{place}'\ntimeout = '5s'\n{SIGNALS}")
}

fn tcp_rig(role: &str) -> (Rig, String) {
    let port = free_port().to_string();
    (rig(&bus(role, &port)), port)
}

#[test]
fn a_client_reads_and_writes_a_plc_and_puts_its_values_back() {
    let (rig, port) = tcp_rig("client");
    rig.cases(&[("{ set = { Level = 1 } }", "error device_lost: refused")]);
    let start = || start_peer(&rig, "modbus_peer.py", &["server", &port]);
    let plc = start();
    let own = [
        ("{ expect = { signal = 'Level', equals = 7 } }, { expect = { signal = 'Gauge', equals = 70 } }", "passed"),
        ("{ set = { Start = true } }, { expect = { signal = 'Switch', equals = true } }", "passed"),
        ("{ expect = { signal = 'Missing', equals = 0, timeout = '200ms' } }", "error undecided: exception 2"),
        ("{ expect = { signal = 'Missing', equals = 1, absent = true } }", "error undecided: exception 2"),
        ("{ set = { Speed = 50 } }, { expect = { signal = 'Speed', equals = 50 } }", "passed"),
        ("{ set = { Missing = 1 } }", "error refused: Missing could not be set: the device answers with exception 2"),
    ];
    rig.cases(&[&VALUES[..], &own].concat());
    rig.call(&["doctor", "--bench", "bench.toml"]).assert(0, &["17 of its 18 signals have a value; Missing has none"]);
    for (step, says) in [
        ("{ set = { Gauge = 1 } }", "can only read"),
        ("{ set = { Running = 1 } }", "list it under `writable`"),
        ("{ set = { Level = 7000 } }", "outside its range"),
        ("{ fault = 'silence' }", "another kind of bus"),
        ("{ send_frame = '123#00' }", "another kind of bus"),
        ("{ expect = { message = 'Level' } }", "check it as a `signal`"),
    ] {
        rig.run(&crate::support::test("a", step), &[]).assert(2, &[says]);
    }
    survives_a_restart(&rig, plc, start, EXCHANGE, RUNNING);
}

#[test]
fn a_slow_poll_proves_neither_a_short_time_nor_an_absence() {
    let (rig, port) = tcp_rig("client");
    let _plc = start_peer(&rig, "modbus_peer.py", &["server", &port]);
    let bench = rig.read("bench.toml").replace("timeout = '5s'", "poll = '1s'").replace("'20s'", "'500ms'");
    rig.write("bench.toml", bench);
    let outcome = rig.cases(&[
        (&format!("{{ never = {RUNNING}, during = [{{ wait = '100ms' }}] }}"), "error undecided: shorten its `poll`"),
        // The poll before the answer still has the old value.
        ("{ set = { Start = true } }, { expect = { signal = 'Running', equals = 'Off', for = '3s', timeout = '4s' } }", "failed check_failed"),
        ("{ set = { Level = 1 } }, { expect = { signal = 'Negated', equals = -1, within = '20s' } }", "passed"),
    ]);
    assert!(outcome.tests()[2]["measurements"][0]["uncertainty"].as_f64().unwrap() > 0.0, "{}", outcome.result);
}

#[test]
fn a_server_plays_the_plc_for_a_panel() {
    let (rig, port) = tcp_rig("server");
    let start = || start_peer(&rig, "modbus_peer.py", &["client", &port]);
    let panel = start();
    let after_fault = |fault: &str, lasting: &str, code: u8| {
        format!(
            "{{ fault = {fault} }}, {{ wait = '{lasting}' }}, {{ fault = 'clear', bus = 'plc' }},
             {{ expect = {{ signal = 'Trouble', equals = {code} }} }}"
        )
    };
    let unread = format!("{{ never = {RUNNING}, during = [{{ set = {{ Missing = 5 }} }}] }}");
    let (exception, silence) = (after_fault("'exception', code = 6", "2s", 6), after_fault("'silence'", "3s", 99));
    let own = [
        (
            "{ set = { Gauge = 44, Switch = true } },
             { expect = { all = [{ signal = 'GaugeRead', equals = 44 }, { signal = 'SwitchRead', equals = 1 }] } }",
            "passed",
        ),
        (
            "{ set = { Level = 5 } }, { expect = { signal = 'Level', equals = 5, timeout = '2s' } }",
            "error undecided: the bench has set that value itself",
        ),
        (
            "{ set = { Missing = 5 } }, { expect = { signal = 'Running', equals = 1, within = '1s' } }",
            "error undecided: had not read the value",
        ),
        (&unread, "error undecided: has not read Missing"),
        ("{ set = { Word = 5 } }", "error refused: the device wrote another value"),
        (&exception, "passed"),
        (&silence, "passed"),
    ];
    let outcome = rig.cases(&[&VALUES[..], &own].concat());
    assert_eq!(outcome.tests()[0]["measurements"][0]["quantity"], "poll_wait");
    assert!(rig.read("out/report.html").contains("Negated"));
    survives_a_restart(&rig, panel, start, EXCHANGE, RUNNING);
}

#[test]
fn a_server_with_no_panel_proves_nothing() {
    let (rig, port) = tcp_rig("server");
    rig.write("bench.toml", rig.read("bench.toml").replace("'5s'", "'300ms'"));
    rig.cases(&[
        ("{ expect = { signal = 'Running', equals = 'Off', timeout = '500ms' } }", "error undecided: no client"),
        ("{ expect = { signal = 'Running', equals = 'On', timeout = '100ms' } }", "error undecided: no client"),
        (
            "{ expect = { signal = 'Running', equals = 'On', absent = true, timeout = '100ms' } }",
            "error undecided: no client",
        ),
    ]);
    let plan = crate::support::test("a", "{ screenshot = 'listening' }, { set = { Level = 1 } }");
    let outcome = rig.run_and(&plan, r#""kind":"screenshot""#, |_| {
        // With no host given, it is not to be reached at another address of this machine.
        assert!(TcpStream::connect(format!("127.0.0.2:{port}")).is_err());
    });
    outcome.assert_verdicts(&["error device_lost: no client has come"]);
    let _taken = wait_for("the port", || TcpListener::bind(format!("127.0.0.1:{port}")).ok());
    rig.cases(&[("{ set = { Level = 1 } }", "error device_lost: another program listens")]);
}

#[test]
fn both_roles_work_on_a_serial_line() {
    let rig = rig("");
    for (role, other) in [("client", "server"), ("server", "client")] {
        change_bus(&rig, &bus(role, "tty"));
        let start = || start_peer(&rig, "modbus_peer.py", &[other, "tty"]);
        let peer = start();
        rig.cases(&VALUES[..2]);
        survives_a_restart(&rig, peer, start, EXCHANGE, RUNNING);
    }
}
