//! The real `adb` against a real `adbd`, which asks for no key and so runs only here. Scripts stand for Android.

use std::net::TcpStream;
use std::process::{Command, Stdio};

use crate::kernel::assert_in_lab;
use crate::support::android::{DISPLAY, install};
use crate::support::{Process, Rig, test, wait_for};

const SERVER_PORT: u16 = 15037;
const DEVICE_PORT: u16 = 5555;

fn start(command: &mut Command, port: u16) -> Process {
    let process = Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()));
    wait_for("a port", || TcpStream::connect(("127.0.0.1", port)).ok());
    process
}

fn start_adbd(rig: &Rig) -> Process {
    let path = format!("{}:/usr/bin", rig.path("device/bin").display());
    start(Command::new("/usr/lib/android-sdk/platform-tools/adbd").env("PATH", path), DEVICE_PORT)
}

#[test]
#[ignore = "runs in the kernel lab"]
fn pictures_touches_apps_and_logcat_outlive_a_killed_adbd() {
    assert_in_lab();
    let rig = Rig::new(&format!(
        "input.kind = 'adb'\nconsole.kind = 'logcat'\nocr.engine = 'tesseract'\ntiming.timeout = '200s'
         [adb]\nserial = '127.0.0.1:{DEVICE_PORT}'\nserver_port = {SERVER_PORT}\ntimeout = '120s'\n{DISPLAY}interval = '1h'"
    ));
    install(&rig, &[]);
    let mut server = Command::new("adb");
    server.args(["-P", &SERVER_PORT.to_string(), "server", "nodaemon"]).env("HOME", rig.path(""));
    let _server = start(server.envs([("ADB_MDNS", "0"), ("ADB_EMU", "0")]), SERVER_PORT);
    let mut adbd = start_adbd(&rig);

    let lamp = |color| format!("{{ expect = {{ region = [400, 160, 40, 40], color = '{color}' }} }}");
    let started = "{ start_app = 'com.example.nav' }, { expect.console = '^I/Nav: started$' }";
    let watched = "{ never.console = 'crashed', during = [{ wait = '1h' }] }";
    let typed = r#"{ tap = [100, 50] }, { type = "it's $HOME;" }"#;
    let plan = test("killed", &format!("{}, {started}, {watched}", lamp("blue")))
        + &test("back", &format!("{}, {typed}, {started}", lamp("green")));
    let outcome = rig.run_and(&plan, "wait 3600s", |_| {
        adbd.0.kill().unwrap();
        rig.await_event("device_lost");
        adbd = start_adbd(&rig);
    });
    outcome.assert_verdicts(&["error device_lost: the Android device", "passed"]);
    let calls = rig.read("device/calls");
    assert!(calls.contains("input [tap] [201] [101]\ninput [text] [it's $HOME]\ninput [text] [;]\n"), "{calls}");
    assert_eq!(rig.read("out/console.log").matches("Nav: started").count(), 2);
}
