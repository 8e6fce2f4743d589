//! The serial console.

use crate::support::drawing::Canvas;
use crate::support::terminal::Terminal;
use crate::support::{Rig, test};

fn rig() -> (Rig, Terminal) {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    let console = "\n[console]\ndevice = 'port'\nfail_on = ['Kernel panic']";
    rig.write("bench.toml", rig.read("bench.toml").replace("'0ms'", "'60s'") + console);
    let terminal = Terminal::plug_in(&rig.path("port"));
    (rig, terminal)
}

#[test]
fn lines_are_sent_expected_and_all_recorded() {
    let (rig, terminal) = rig();
    let plan = test(
        "a",
        "{ send_line = 'uname' }, { expect = { console = '^Linux \\d' } }, { expect = { console = 'login: $' } }",
    );
    let outcome = rig.run_and(&plan, "step_started", |_| {
        terminal.await_bytes(b"uname\r");
        terminal.print(b"\xff\xfe<noise>\r\n\x1b[1mLinux 6\x1b[0m\r\nlogin: ");
    });
    outcome.assert_verdicts(&["passed"]);
    let lines: Vec<String> = rig.read("out/console.log").lines().skip(1).map(|line| line[12..].into()).collect();
    assert_eq!(lines, ["\u{fffd}\u{fffd}<noise>", "Linux 6", "login: "]);
    assert!(rig.read("out/report.html").contains("&lt;noise&gt;"));
}

#[test]
fn a_forbidden_line_fails_the_test_that_it_appears_in() {
    let (rig, terminal) = rig();
    let ready = "{ expect = { text = 'Ready' } }";
    let plan = test("waits", "{ send_line = 'a' }, { wait = '1h' }")
        + &test("tears down", ready)
        + "teardown = [{ send_line = 'b' }, { expect = { console = 'done' } }]\n"
        + &test("quiet", ready);
    let outcome = rig.run_and(&plan, "step_started", |_| {
        for line in [b"a\r", b"b\r"] {
            terminal.await_bytes(line);
            terminal.print(b"Kernel panic - not syncing\ndone\n");
        }
    });
    outcome.assert_verdicts(&["failed forbidden_line: not syncing", "failed forbidden_line", "passed"]);
}

#[test]
fn a_vanished_port_is_an_error_unless_the_device_is_off_and_is_taken_up_again() {
    let (rig, terminal) = rig();
    let plan = test("unplugged", "{ send_line = 'a' }, { expect = { console = 'never' } }")
        + &test("still gone", "{ expect = { text = 'Ready' } }")
        + &test(
            "off",
            "{ dut = 'off' }, { expect = { text = 'Ready' } }, { dut = 'on' }, { send_line = 'b' }, { expect = { console = 'up' } }",
        )
        + &test("back", "{ expect = { text = 'Ready' } }");
    let mut replugged = None;
    let outcome = rig.run_and(&plan, "step_started", |_| {
        terminal.await_bytes(b"a\r");
        drop(terminal);
        rig.await_event("declare the device on");
        let terminal = replugged.insert(Terminal::plug_in(&rig.path("port")));
        terminal.await_bytes(b"b\r");
        terminal.print(b"up\n");
    });
    outcome.assert_verdicts(&["error device_lost: vanished", "error device_lost: vanished", "passed", "passed"]);
}
