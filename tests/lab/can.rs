//! SocketCAN on vcan, against the kernel's own tools.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::kernel::{sh, start_cockpit};
use crate::support::terminal::Terminal;
use crate::support::{Process, project, restbus, test, wait_for};

const RECORDING: &str = "restbus-recording";

fn fresh_bus() {
    sh("ip link del vcan1 2>/dev/null || true; ip link add vcan1 type vcan; ip link set vcan1 mtu 72 up");
}

fn await_listeners(count: usize) {
    wait_for("the listeners", || (sh("cat /proc/net/can/rcvlist_*").matches("vcan1 ").count() >= count).then_some(()));
}

#[test]
#[ignore = "runs in the kernel lab"]
fn the_simulator_still_sends_after_a_flood_of_frames() {
    fresh_bus();
    let rig = restbus::rig("vcan1");
    let _cockpit = start_cockpit(&rig, "--can vcan1");
    sh("timeout 5 cangen vcan1 -i -g 0.2 -I 7FF || true");
    assert_eq!(sh("timeout 120 candump -n 3 vcan1,300:7FF").lines().count(), 3);
}

/// Python is slow under emulation, so the recording is judged outside.
#[test]
#[ignore = "runs in the kernel lab"]
fn the_restbus_is_recorded_by_candump() {
    fresh_bus();
    let rig = restbus::rig("vcan1");
    let dump = Process::start(
        Command::new("candump").args(["-L", "vcan1"]).stdout(File::create(rig.path("candump.log")).unwrap()),
    );
    await_listeners(1);
    let steps = "{ wait = '300ms' }, { ramp = { Speed = 120 }, duration = '2s' }, { set = { Slope = -1.5, Right = -7 } }, { wait = '2s' }";
    rig.cases_after("", &[(steps, "passed")], &["--asc"]);
    let count = rig.read("out/can.log").lines().count();
    wait_for("candump", || (rig.read("candump.log").lines().count() >= count).then_some(()));
    drop(dump);
    sh(&format!(
        "mkdir -p {RECORDING}; cd {}; cp candump.log rest.dbc out/can.* \"$OLDPWD\"/{RECORDING}",
        rig.path("").display()
    ));
}

pub fn forget_recording() {
    let _ = std::fs::remove_dir_all(Path::new(env!("CARGO_TARGET_TMPDIR")).join(RECORDING));
}

pub fn judge_recording() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut python = Command::new("python3");
    python
        .arg(project("tests/lab/agree.py"))
        .arg(scratch.join(RECORDING))
        .env("PYTHONPATH", scratch.with_file_name("python-tools"));
    assert!(
        python.status().unwrap().success(),
        "cantools and python-can disagree, or `make test` has not installed them"
    );
}

#[test]
#[ignore = "runs in the kernel lab"]
fn only_the_devices_fresh_frames_count_and_bus_faults_are_named_until_they_end() {
    fresh_bus();
    let rig = restbus::rig("vcan1");
    let hold = |name: &str| {
        format!("{{ screenshot = '{name}' }}, {{ expect = {{ signal = 'Level', equals = 7, timeout = '3m' }} }}")
    };
    let gate = "teardown = [{ power = 'on' }]\n";
    let power = "[power]\nkind = 'command'\ntimeout = '3m'\noff = ['true']\non = ['sh', '-c', 'until rm go; do sleep 0.1; done']";
    rig.write("bench.toml", rig.read("bench.toml") + power);
    let plan = [
        test("answer", &hold("a")),
        test("stale", "{ set = { Speed = 1 } }, { expect = { signal = 'Level', equals = 7, timeout = '1s' } }"),
        test("own", "{ set = { Speed = 2 } }, { expect = { signal = 'Speed', equals = 2, timeout = '1s' } }"),
        test("bus-off", &hold("b")) + gate,
        test("down", &hold("c")) + gate,
        test("removed", &hold("d")) + gate,
        test("back", &hold("e")),
    ];
    let outcome = rig.run_and(&plan.concat(), "-a.png", |_| {
        sh("cansend vcan1 105#07");
        let faults = [
            ("-b.png", "cansend vcan1 20000040#0000000000000000", "cansend vcan1 20000100#0000000000000000"),
            ("-c.png", "ip link set vcan1 down", "ip link set vcan1 up"),
            ("-d.png", "ip link del vcan1", "ip link add vcan1 type vcan; ip link set vcan1 mtu 72 up"),
        ];
        for (index, (mark, cause, cure)) in faults.into_iter().enumerate() {
            rig.await_event(mark);
            sh(cause);
            wait_for("the teardown", || {
                (rig.read("out/events.jsonl").matches("\"phase\":\"teardown\"").count() > index).then_some(())
            });
            sh(cure);
            rig.write("go", "");
        }
        rig.await_event("-e.png");
        sh("cansend vcan1 105#07");
    });
    let silent = "error undecided: sent no";
    let lost = "error device_lost: vcan1";
    outcome.assert_verdicts(&[
        "passed",
        silent,
        silent,
        "error device_lost: bus-off",
        "error device_lost: link is down",
        lost,
        "passed",
    ]);
    assert!(rig.read("out/can.log").contains("20000040#"));
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_queue_that_does_not_drain_is_an_error() {
    fresh_bus();
    // A bucket that lets almost nothing through is a bus on which nobody acknowledges.
    sh("tc qdisc add dev vcan1 root tbf rate 8bit burst 100 limit 200");
    let rig = restbus::rig("vcan1");
    rig.cases(&[
        ("{ wait = '2s' }, { set = { Speed = 5 } }", "error device_lost: no node acknowledges"),
        ("{ dut = 'off' }, { set = { Speed = 5 } }", "passed"),
    ]);
}

#[test]
#[ignore = "runs in the kernel lab"]
fn long_diagnostic_messages_pass_the_kernels_own_isotp() {
    fresh_bus();
    let rig = restbus::rig("vcan1");
    let (request, response) = (format!("2E F1 90{}", " 41".repeat(400)), format!("6E F1 90{}", " 42".repeat(200)));
    // With a block size of 1, there are more flow control frames than an ECU may ask for delays.
    let link = "-s 7E8 -d 7E0 vcan1";
    let script = format!(
        "isotprecv -b 1 {link} >request; echo 7F 2E 78 | isotpsend {link}; echo {response} | isotpsend -b {link}"
    );
    let _ecu = Process::start(Command::new("sh").args(["-c", &script]).current_dir(rig.path("")).stdin(Stdio::null()));
    await_listeners(1);
    rig.cases(&[(&format!("{{ diag = '{request}', response = '{response}', timeout = '1m' }}"), "passed")]);
    assert_eq!(rig.read("request").trim(), request);
}

#[test]
#[ignore = "runs in the kernel lab"]
fn diagnostics_and_tester_present_pass_the_kernels_own_isotp_on_can_fd() {
    fresh_bus();
    let rig = restbus::rig("vcan1");
    rig.write(
        "bench.toml",
        rig.read("bench.toml").replace("0x7E8 }", "0x7E8, fd = true }").replace("simulate = ['Gateway']", ""),
    );
    // One frame with its length in a second byte, several frames, and a response whose length needs four bytes.
    let [short, long] = [37, 400].map(|count| format!("2E F1 90{}", " 41".repeat(count)));
    let response = format!("6E F1 90{}", " 42".repeat(4200));
    rig.write("response", &response);
    // Such a socket takes CAN FD frames alone. It stays open, so that it misses no request.
    let link = "-L 72:64:1 -s 7E8 -d 7E0 vcan1";
    let script = format!(
        "while read -r request; do
             echo $request >>requests
             case $request in
             '{short}') echo 6E F1 90 01 02 03 04 05 06 07 | isotpsend -b {link};;
             2E*) echo 7F 2E 78 | isotpsend -b {link}; isotpsend -b {link} <response;;
             esac
         done"
    );
    let mut receiver = Command::new("stdbuf");
    let mut receiver = Process::start(
        receiver.args(["-oL", "isotprecv", "-l", "-b", "2"]).args(link.split(' ')).stdout(Stdio::piped()),
    );
    let _ecu = Process::start(
        Command::new("sh").args(["-c", &script]).current_dir(rig.path("")).stdin(receiver.0.stdout.take().unwrap()),
    );
    await_listeners(1);
    let steps = format!(
        "{{ tester_present = 'start' }}, {{ wait = '3s' }}, {{ diag = '{short}', response = '6E F1 90 01 02 03 04 05 06 07', timeout = '1m' }},
         {{ diag = '{long}', response = '{response}', timeout = '1m' }}"
    );
    rig.cases(&[(&steps, "passed")]);
    let requests = rig.read("requests");
    let (present, others): (Vec<&str>, Vec<&str>) = requests.lines().partition(|request| *request == "3E 80");
    assert!(present.len() >= 2 && others == [&short, &long], "{requests}");
    let trace = rig.read("out/can.log");
    assert!(
        trace.contains("7E0##100282EF190") && trace.contains("7E0##111932EF190") && !trace.contains("7E0#0"),
        "{trace}"
    );
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_check_sees_each_pdu_of_the_devices_container_and_no_other() {
    fresh_bus();
    let rig = restbus::arxml_rig("vcan1");
    rig.write(
        "bench.toml",
        rig.read("bench.toml").replace("simulate = ['Gateway']", "").replace("idle = { Door = 3 }", ""),
    );
    let then = |name: &str, level: u8| {
        format!("{{ screenshot = '{name}' }}, {{ expect = {{ signal = 'Level', equals = {level}, timeout = '3m' }} }}")
    };
    let plan = [
        test("second", &then("a", 7)),
        test("other", &format!("{{ never = {{ message = 'Media' }}, during = [{}] }}", then("b", 8))),
        test("twice", &format!("{{ never = {{ signal = 'Level', equals = 99 }}, during = [{}] }}", then("c", 9))),
    ];
    let outcome = rig.run_and(&plan.concat(), "-a.png", |_| {
        sh("cansend vcan1 105##1000011010200001001070000");
        rig.await_event("-b.png");
        sh("cansend vcan1 105##10000100108");
        rig.await_event("-c.png");
        sh("cansend vcan1 105##1000010016300001001090000");
    });
    outcome.assert_verdicts(&["passed", "passed", "failed check_failed: 99"]);
}

#[test]
#[ignore = "runs in the kernel lab"]
fn on_a_serial_adapter_another_program_of_the_box_is_not_the_device() {
    let rig = restbus::rig("slcan0");
    rig.write("bench.toml", rig.read("bench.toml").replace("simulate = ['Gateway']", ""));
    let adapter = Terminal::plug_in(&rig.path("tty"));
    sh("modprobe slcan");
    let tty = std::fs::read_link(rig.path("tty")).unwrap();
    let _daemon = Process::start(Command::new("slcand").arg("-F").arg(tty).arg("slcan0").stdout(Stdio::null()));
    wait_for("slcan0", || sh("ip link set slcan0 up 2>/dev/null && echo up || true").contains("up").then_some(()));
    let plan = test(
        "a",
        "{ screenshot = 'a' }, { read = { signal = 'Level' }, into = 'level', timeout = '3m' }, { expect = { signal = 'Level', equals = 9 } }",
    );
    let outcome = rig.run_and(&plan, "-a.png", |_| {
        sh("cansend slcan0 105#07; sleep 1");
        adapter.print(b"t105109\r");
    });
    outcome.assert_verdicts(&["passed"]).assert(0, &["level = \"9\""]);
    assert!(rig.call(&["doctor"]).stdout.contains("confirms no frame"));
}
