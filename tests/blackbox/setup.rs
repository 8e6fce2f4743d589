//! `init`, `doctor` and `calibrate`, as far as they go without a kernel's devices.

use crate::support::drawing::{Canvas, DARK, LIGHT};
use crate::support::{Rig, test};

#[test]
fn init_writes_a_valid_file_and_replaces_none() {
    let rig = Rig::new("mine");
    rig.call(&["init"]).assert(2, &["--force"]);
    assert_eq!(rig.read("bench.toml"), "mine");
    rig.call(&["init", "--out", "new.toml"]).assert(0, &["serial ports"]);
    rig.write("plan.toml", test("a", "{ expect = { text = 'A' } }"));
    rig.call(&["check", "plan.toml", "--bench", "new.toml"]).assert(0, &[]);
}

#[test]
fn doctor_names_each_problem_with_its_fix() {
    Rig::sim("").call(&["doctor"]).assert(0, &["PP-OCRv6 reads a sample", "a picture of 1280x720", "messages came"]);
    let rig = Rig::new(
        "display = { kind = 'v4l2', device = 'video' }\ninput = { kind = 'hid-gadget', name = 'absent' }\nconsole.device = 'port'
         power = { kind = 'command', on = ['no-such-relay'], off = ['true'] }\nocr = { engine = 'pp-ocr', models = 'none' }",
    );
    let outcome = rig.call(&["doctor"]);
    outcome.assert(
        3,
        &["models fetch", "grabber video: it is not there", "gadget up", "port: it is not there", "install it"],
    );
    assert_eq!(outcome.stdout.lines().filter(|line| line.starts_with("problem")).count(), 5, "{outcome}");
}

#[test]
fn calibrate_finds_what_the_device_lets_it_and_says_what_it_could_not() {
    let calibrate = |picture: Canvas| Rig::image(&picture.0).call(&["calibrate"]);
    calibrate(Canvas::new(480, 270, [0; 3]).block([0, 45, 480, 180], DARK))
        .assert(0, &["area = [0, 45, 480, 180]", "add --touch"]);
    calibrate(Canvas::new(480, 270, [0; 3]).block([30, 60, 99, 20], LIGHT)).assert(1, &["area was not found"]);
    let touched = Rig::sim("show_touches = true").call(&["calibrate", "--touch"]);
    touched.assert(0, &["needs no `area`", "needs no `mapping`", "latency is at most"]);
}
