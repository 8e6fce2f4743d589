//! Switching the device, and whose fault a missing picture is.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use rustix::process::Signal;

use crate::support::drawing::Canvas;
use crate::support::scripted::Scripted;
use crate::support::terminal::Terminal;
use crate::support::xvnc::{WIDGET_FACTORY, Xvnc};
use crate::support::{Rig, test};

fn with_power(power: &str) -> Rig {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    rig.write("bench.toml", rig.read("bench.toml") + "\n[power]\n" + power);
    rig
}

#[test]
fn a_boot_is_timed_and_power_that_a_test_left_off_comes_back() {
    let cycle = "{ power = 'cycle', duration = '100ms' }";
    Rig::sim("[timing]\ntimeout = '300ms'\noff_for = '100ms'").cases(&[
        ("{ power = 'off' }, { expect = { picture = 'off' } }, { power = 'on' }, { expect = { heading = 'Home', within = '30s' } }", "passed"),
        (&format!("{cycle}, {{ expect = {{ heading = 'Home', within = '1s' }} }}"), "failed too_late"),
        ("{ expect.text = 'Range' }, { power = 'off' }, { expect.text = 'Range' }", "failed no_picture"),
        ("{ power = 'off' }, { expect = { text = 'Fault', absent = true } }", "failed no_picture"),
        ("{ goal = 'Open Media' }, { goal = 'Power-cycle the device' }, { expect = 'The Home page is open' }", "passed"),
        (&format!("{{ never = {{ any = [{{ text = 'Fault' }}, {{ signal = 'HVAC_Auto', equals = 'On' }}] }}, during = [{cycle}] }}"), "passed"),
        ("{ dut = 'asleep' }, { expect = 'The display goes off' }", "failed check_failed: shows a picture"),
    ]);
}

#[test]
fn a_device_that_never_comes_back_has_failed() {
    Rig::sim("never_wakes = true\n[timing]\ntimeout = '300ms'\nboot = '1s'\noff_for = '100ms'").cases(&[
        ("{ power = 'cycle' }, { expect = { text = 'Range' } }", "failed no_picture"),
        ("{ power = 'on' }, { tap = 'Media' }", "failed no_picture"),
        ("{ power = 'on' }, { never = { text = 'Fault' }, during = [{ wait = '10ms' }] }", "failed no_picture"),
        ("{ power = 'on' }, { never = { any = [{ signal = 'HVAC_Auto', equals = 'On' }] }, during = [{ wait = '10ms' }] }", "error undecided: not known"),
        ("{ expect = { picture = 'off' } }", "error no_signal"),
    ]);
}

#[test]
fn a_stuck_relay_is_no_power_cycle() {
    let device = Scripted::start(vec![vec![(0, Canvas::lines(&["Status", "Ready"]))]]);
    let rig = device.rig("[timing]\ntimeout = '500ms'\n[power]\nkind = 'command'\non = ['true']\noff = ['true']");
    rig.cases(&[("{ power = 'cycle', duration = '200ms' }, { expect.text = 'Ready' }", "error power_not_cut: relay")]);
}

#[test]
fn an_absence_after_a_start_waits_for_the_application() {
    let (logo, running) = (Canvas::lines(&["Acme Motors", "Starting up"]), |text| Canvas::lines(&["Range", text]));
    let device = Scripted::start(vec![
        vec![(0, logo.clone()), (3000, running("420 km"))],
        vec![(0, logo.clone()), (3000, running("Sensor fault"))],
        vec![(0, logo)],
    ]);
    let start = |key: &str| {
        format!(
            "{{ key = 'c' }}, {{ wait = '200ms' }}, {{ dut = 'on' }}, {{ key = '{key}' }}, {{ expect = {{ text = 'Sensor fault', absent = true }} }}"
        )
    };
    let cases = [(start("a"), "passed"), (start("b"), "failed check_failed"), (start("c"), "failed check_failed")];
    let cases = cases.each_ref().map(|(steps, verdict)| (steps.as_str(), *verdict));
    device.rig("alive = { text = 'Range' }\n[timing]\nboot = '6s'").cases(&cases);
    device.rig("[timing]\nboot = '6s'").cases(&cases[..2]);
}

#[test]
fn a_sil_target_may_take_its_vnc_server_down_with_it() {
    let server = Xvnc::start("640x400", None);
    let rig = Rig::vnc(server.port, "");
    let _application = server.open(WIDGET_FACTORY, &rig, "entry");
    let steps = "{ dut = 'off' }, { expect = { picture = 'off', timeout = '5m' } }, { dut = 'on' },
        { expect = { text = 'entry', timeout = '5m' } }, { tap = { text = 'entry', index = -1 } }";
    let mut restarted = None;
    let outcome = rig.run_and(&test("restart", steps), "picture is off", |_| {
        server.server.signal(Signal::TERM);
        rig.await_event("declare the device on");
        let again = Xvnc::on_port(server.port, "640x400", None);
        restarted = Some((again.launch(WIDGET_FACTORY), again));
    });
    outcome.assert_verdicts(&["passed"]);
}

#[test]
fn a_command_gets_its_arguments_without_a_shell_and_has_a_deadline() {
    let rig =
        with_power("kind = 'command'\non = ['touch', 'on; $(id)']\noff = ['sh', '-c', 'echo no relay >&2; exit 4']");
    rig.cases(&[("{ power = 'on' }", "passed"), ("{ power = 'off' }", "error device_lost: no relay")]);
    assert!(rig.path("on; $(id)").exists());
    with_power("kind = 'command'\non = ['sleep', '600']\noff = ['relay 1 off']\ntimeout = '200ms'").cases(&[
        ("{ power = 'on' }", "error device_lost: did not end"),
        ("{ power = 'off' }", "error device_lost: of its own"),
    ]);
}

#[test]
fn a_request_must_be_answered_with_success_and_keeps_its_secret() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let socket = std::thread::spawn(move || {
        ["200 OK", "302 Found", "200 OK"].map(|status| {
            let (mut client, _) = listener.accept().unwrap();
            let head: Vec<String> =
                BufReader::new(&client).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            write!(client, "HTTP/1.1 {status}\r\nlocation: /login\r\ncontent-length: 0\r\n\r\n").unwrap();
            head.join("\n")
        })
    });
    let rig = with_power(&format!(
        "kind = 'http'\non.url = 'http://{address}/on'
         off = {{ url = 'http://{address}/off?key=${{secret:PDU}}', method = 'put', headers = {{ x-outlet = '3' }} }}"
    ));
    let plan = test("on", "{ power = 'on' }") + &test("off", "{ power = 'off' }");
    let outcome = rig.outcome(rig.run_command(&plan, &[]).env("BENCHPILOT_SECRET_PDU", "wombat").output().unwrap());
    outcome.assert_verdicts(&["passed", "error device_lost: 302"]);
    assert!(!rig.read("out/events.jsonl").contains("wombat"));
    let [on, off, _] = socket.join().unwrap();
    assert!(
        on.starts_with("GET /on ") && off.starts_with("PUT /off?key=wombat ") && off.contains("x-outlet: 3"),
        "{off}"
    );
}

#[test]
fn a_relay_gets_its_bytes() {
    let rig = with_power("kind = 'serial'\ndevice = 'relay'\non = [0xA0, 1, 1, 0xA2]\noff = 'OFF;'");
    let relay = Terminal::plug_in(&rig.path("relay"));
    rig.cases(&[("{ power = 'cycle', duration = '10ms' }", "passed")]);
    relay.await_bytes(b"OFF;\xa0\x01\x01\xa2");
}
