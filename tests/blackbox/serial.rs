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

#[test]
fn an_old_prompt_does_not_pass_for_a_new_one() {
    let (rig, terminal) = rig();
    let prompt = |more: &str| format!("{{ expect = {{ console = 'root@hmi:~#'{more} }} }}");
    let steps = format!(
        "{{ send_line = 'a' }}, {}, {{ send_line = 'hang' }}, {{ expect = {{ console = 'working' }} }}, {}",
        prompt(""),
        prompt(", timeout = '0ms'")
    );
    let outcome = rig.run_and(&test("hangs", &steps), "step_started", |_| {
        terminal.await_bytes(b"a\r");
        terminal.print(b"root@hmi:~# ");
        terminal.await_bytes(b"hang\r");
        terminal.print(b"hang\r\nworking\r\n");
    });
    outcome.assert_verdicts(&["failed check_failed: its last line was \"working\""]);
}

#[test]
fn a_forbidden_line_that_answers_the_last_step_fails_that_test() {
    let (rig, terminal) = rig();
    rig.write("bench.toml", rig.read("bench.toml").replace("'60s'", "'60s', reaction = '5s'"));
    for (line, verdict) in [("saved\r\n", "passed"), ("Kernel panic\r\n", "failed forbidden_line")] {
        let plan = test("last", "{ expect.text = 'Ready' }, { send_line = 'save' }");
        let outcome = rig.run_and(&plan, "save", |_| {
            terminal.await_bytes(b"save\r");
            std::thread::sleep(std::time::Duration::from_millis(200));
            terminal.print(line.as_bytes());
        });
        outcome.assert_verdicts(&[verdict]);
    }
}

#[test]
fn a_console_is_excused_neither_after_the_boot_nor_for_good() {
    let (rig, terminal) = rig();
    rig.write("bench.toml", rig.read("bench.toml").replace("'60s'", "'60s', boot = '4s'"));
    let never = "{ never = { console = 'segfault' }, during = [{ wait = '1s' }] }";
    let plan = test(
        "booted",
        "{ dut = 'on' }, { expect = { text = 'Ready' } }, { send_line = 'a' }, { expect = { console = 'x' } }",
    ) + &test("never back", &format!("{{ dut = 'on' }}, {never}"));
    let outcome = rig.run_and(&plan, "step_started", |_| {
        terminal.await_bytes(b"a\r");
        drop(terminal);
    });
    outcome.assert_verdicts(&["error device_lost: vanished", "failed check_failed: has not come back"]);
}

#[test]
fn what_was_printed_during_a_cycle_command_is_from_before_the_cut() {
    let (rig, terminal) = rig();
    let cycle = "['sh', '-c', 'touch asked; until [ -e cut ]; do sleep 0.1; done; sleep 1']";
    rig.write(
        "bench.toml",
        rig.read("bench.toml")
            + &format!("\n[power]\nkind = 'command'\non = ['true']\noff = ['true']\ncycle = {cycle}"),
    );
    let outcome = rig.run_and(
        &test("a", "{ power = 'cycle' }, { expect = { console = 'alive', timeout = '1s' } }"),
        "step_started",
        |_| {
            crate::support::wait_for("the command", || rig.path("asked").exists().then_some(()));
            terminal.print(b"alive\n");
            rig.write("cut", "");
        },
    );
    outcome.assert_verdicts(&["failed check_failed: printed nothing"]);
}
