//! The same work through the VNC servers that devices run, and through their kinds of security and pixels.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::Signal;

use crate::support::xvnc::{Xvnc, free_port};
use crate::support::{Process, Rig, project, wait_for};

const SIZE: &str = "480x400";
const QUIET: &str = "{ never = { text = 'Sensor fault' }, during = [{ wait = '300ms' }] }";

fn panel() -> String {
    project("tests/blackbox/support/panel.qml").display().to_string()
}

fn show_panel(server: &Xvnc, rig: &Rig) -> Process {
    server.open(&["env", "QT_QUICK_BACKEND=software", "qmlscene", &panel()], rig, "Flash")
}

fn await_text(rig: &Rig, text: &str) {
    wait_for(text, || (rig.call(&["screen", "find", text, "--bench", "bench.toml"]).status == 0).then_some(()));
}

fn taps_types_scrolls_and_catches_a_flash(rig: &Rig) {
    rig.cases(&[
        ("{ tap = 'Start' }, { expect = { text = 'Running' } }", "passed"),
        ("{ type = 'Tank: 5%' }, { expect = { text = 'Tank: 5%' } }", "passed"),
        ("{ scroll_to = 'Station 15' }, { expect = { text = 'Station 15' } }", "passed"),
        (QUIET, "passed"),
        ("{ never = { text = 'Sensor fault' }, during = [{ tap = 'Flash' }, { wait = '1s' }] }", "failed check_failed"),
    ]);
}

#[test]
fn tigervnc_at_16_bits_and_compressed() {
    let server = Xvnc::with(free_port(), &["-geometry", SIZE, "-depth", "16", "-SecurityTypes", "None"], None);
    let rig = Rig::vnc(server.port, "compress = true");
    let _panel = show_panel(&server, &rig);
    taps_types_scrolls_and_catches_a_flash(&rig);
}

#[test]
fn x11vnc_which_polls() {
    let (server, port) = (Xvnc::start(SIZE, None), free_port());
    let options =
        format!("x11vnc -rfbport {port} -localhost -no6 -noipv6 -rfbportv6 0 -nopw -forever -shared -nonap -sb 0");
    let _x11vnc = server.launch(&options.split(' ').collect::<Vec<_>>());
    wait_for("x11vnc", || TcpStream::connect(("127.0.0.1", port)).ok());
    let rig = Rig::vnc(port, "poll_interval = '80ms'");
    let _panel = show_panel(&server, &rig);
    taps_types_scrolls_and_catches_a_flash(&rig);
    Rig::vnc(port, "poll_interval = '1500ms'").cases(&[(QUIET, "error undecided: -nonap -sb 0")]);
    let dozing = format!("{{ wait = '56s' }}, {QUIET}");
    Rig::vnc(port, "").cases(&[(QUIET, "passed"), (&dozing, "error undecided: -nonap -sb 0")]);
}

#[test]
fn qt_which_has_no_wheel_and_drops_keys() {
    let port = free_port();
    let rig = Rig::vnc(port, "");
    let mut compiler = Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "-o"])
        .arg(rig.path("loopback.so"))
        .arg(project("tests/blackbox/support/loopback.c"));
    assert!(compiler.status().unwrap().success());
    let mut command = Command::new("qmlscene");
    command.args(["-platform", &format!("vnc:size={SIZE}:port={port}"), &panel()]).stderr(Stdio::null());
    let _panel = Process::start(command.env("LD_PRELOAD", rig.path("loopback.so")).env("QT_QUICK_BACKEND", "software"));
    await_text(&rig, "Flash");
    taps_types_scrolls_and_catches_a_flash(&rig);
    rig.cases(&[("{ type = '5 €' }", "error refused: drops that key")]);
}

#[test]
fn an_encrypted_server_is_taken_by_its_certificate_alone() {
    let keys = Rig::new("");
    let [certificate, key, other] =
        ["server.crt", "server.key", "other.crt"].map(|name| keys.path(name).display().to_string());
    for name in ["server.toml", "other.toml"] {
        keys.call(&["init", "--tls", "--out", name]).assert(0, &[]);
    }
    let options = ["-geometry", SIZE, "-X509Cert", &certificate, "-X509Key", &key, "-SecurityTypes", "X509Vnc"];
    let server = Xvnc::with(free_port(), &options, Some("rack3"));
    let rig = |port: u16, password: &str, pinned: &str| {
        Rig::vnc(port, &format!("password = '{password}'\ncertificate = '{pinned}'"))
    };
    let trusting = rig(server.port, "rack3", &certificate);
    let _panel = show_panel(&server, &trusting);
    taps_types_scrolls_and_catches_a_flash(&trusting);

    let plain = Xvnc::start(SIZE, Some("rack3"));
    for (rig, why) in [
        (rig(server.port, "rack3", &other), "is not the one in"),
        (rig(server.port, "rack4", &certificate), "rejected the password"),
        (rig(plain.port, "rack3", &certificate), "offers none of X509None"),
        (Rig::vnc(server.port, "password = 'rack3'"), "give its `certificate`"),
    ] {
        rig.call(&["screen", "shot", "--bench", "bench.toml", "--out", "shot.png"]).assert(3, &[why]);
    }
}

#[test]
fn a_server_that_trickles_its_first_picture_holds_up_neither_a_run_nor_a_stop() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let rig = Rig::vnc(listener.local_addr().unwrap().port(), "");
    let (began, has_begun) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let desktop = [&[0, 0, 0, 1, 4, 0, 4, 0][..], &[0; 20]].concat();
            if client.write_all(b"RFB 003.003\n").and_then(|()| client.read_exact(&mut [0; 12])).is_err() {
                continue;
            }
            client.write_all(&[&desktop[..], &[0, 0, 0, 1, 0, 0, 0, 0, 4, 0, 4, 0, 0, 0, 0, 0]].concat()).unwrap();
            let _ = began.send(());
            while client.write_all(&[0; 4]).is_ok() {
                std::thread::sleep(Duration::from_millis(50));
            }
        }
    });
    let mut service = rig.start_service();
    has_begun.recv().unwrap();
    service.signal(Signal::TERM);
    assert!(wait_for("the stop", || service.0.try_wait().unwrap()).success());
    assert!(rig.read("service.log").contains("benchpilot is stopping"), "{}", rig.read("service.log"));
    rig.call(&["screen", "shot", "--bench", "bench.toml", "--out", "shot.png"]).assert(3, &["too slow"]);
}

#[test]
#[ignore = "`make vnc-servers` installs wayvnc and sway"]
fn wayvnc_on_a_headless_compositor() {
    let (port, home) = (free_port(), Rig::new(""));
    home.write("sway", format!("output * resolution {SIZE}\ndefault_border none\nxwayland disable"));
    let start = |words: &[&str]| {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(home.path("")).env("XDG_RUNTIME_DIR", home.path(""));
        command.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WAYLAND_DISPLAY", "wayland-1")]);
        command.envs([("QT_QPA_PLATFORM", "wayland"), ("QT_QUICK_BACKEND", "software")]);
        Process::start(command.env("QT_WAYLAND_DISABLE_WINDOWDECORATION", "1"))
    };
    // Sway does not run as root.
    let _compositor = start(&["unshare", "--map-user=1000", "--map-group=1000", "sway", "--config", "sway"]);
    wait_for("sway", || home.path("wayland-1").exists().then_some(()));
    let _server = start(&["wayvnc", "127.0.0.1", &port.to_string()]);
    let _panel = start(&["qmlscene", &panel()]);
    let rig = Rig::vnc(port, "");
    await_text(&rig, "Flash");
    taps_types_scrolls_and_catches_a_flash(&rig);
}

/// With no guest there is nothing to tap, so it types into QEMU's monitor.
#[test]
#[ignore = "`make vnc-servers` installs QEMU"]
fn qemu_showing_its_monitor() {
    let port = free_port();
    let address = format!("127.0.0.1:{}", port - 5900);
    let options = ["-nodefaults", "-S", "-machine", "none", "-monitor", "vc:640x400", "-vnc", &address];
    let _qemu = Process::start(Command::new("qemu-system-x86_64").args(options));
    for compress in [false, true] {
        let rig = Rig::vnc(port, &format!("compress = {compress}"));
        await_text(&rig, "monitor");
        let command = if compress { "info kvm" } else { "info status" };
        let answer = if compress { "support" } else { "paused" };
        let steps =
            format!("{{ type = '{command}' }}, {{ key = 'enter' }}, {{ expect = {{ contains = '{answer}' }} }}");
        rig.cases(&[
            (&steps, "passed"),
            ("{ expect = { contains = 'running', timeout = '1s' } }", "failed check_failed"),
        ]);
    }
}
