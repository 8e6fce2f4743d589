//! The RFB client against TigerVNC.

use image::{Rgb, RgbImage};
use rustix::process::Signal;

use crate::support::drawing::Canvas;
use crate::support::scripted::Scripted;
use crate::support::xvnc::{WIDGET_FACTORY, Xvnc};
use crate::support::{Rig, test};

const GEOMETRY: &str = "640x400";
const ABSENT: &str = "{ expect = { text = 'Sensor fault', absent = true, for = '1h' } }";

#[test]
fn a_killed_server_is_an_error_even_for_an_absence() {
    let server = Xvnc::start(GEOMETRY, None);
    let rig = Rig::vnc(server.port, "");
    let _application = server.open(WIDGET_FACTORY, &rig, "entry");
    let plan = test("absent", ABSENT) + &test("later", ABSENT);
    rig.run_and(&plan, "step_started", |_| server.server.signal(Signal::KILL))
        .assert_verdicts(&["error device_lost: lost the VNC server", "error device_lost: nothing listens"])
        .assert(3, &[]);
}

#[test]
fn a_frozen_server_is_an_error_and_the_next_test_connects_again() {
    let server = Xvnc::start(GEOMETRY, None);
    let rig = Rig::vnc(server.port, "");
    let _application = server.open(WIDGET_FACTORY, &rig, "entry");
    let plan = test("absent", ABSENT) + &test("later", "{ expect = { text = 'entry' } }");
    let outcome = rig.run_and(&plan, "step_started", |_| {
        server.server.signal(Signal::STOP);
        rig.await_event("device_lost");
        server.server.signal(Signal::CONT);
    });
    outcome.assert_verdicts(&["error device_lost: does not answer", "passed"]);
}

#[test]
fn a_short_drop_costs_one_test_and_not_those_after_it() {
    let device = Scripted::start(vec![vec![(0, Canvas(RgbImage::from_pixel(64, 64, Rgb([255, 0, 0]))))]]);
    let is_red = "{ expect = { color = 'red', region = [0, 0, 9, 9] } }";
    let plan = test("dropped", &format!("{{ key = 'q' }}, {ABSENT}")) + &test("later", is_red);
    device
        .rig("[timing]\ntimeout = '1m'")
        .run(&plan, &[])
        .assert_verdicts(&["error device_lost: VNC server", "passed"]);
}

#[test]
fn a_password_is_needed_and_checked() {
    let server = Xvnc::start(GEOMETRY, Some("rack3"));
    let shoot = |password: &str| {
        let rig = Rig::vnc(server.port, password);
        let mut command = rig.command(&["screen", "shot", "--bench", "bench.toml", "--out", "shot.png"]);
        rig.outcome(command.env("BENCHPILOT_SECRET_VNC", "rack3").output().unwrap())
    };
    shoot("").assert(3, &["wants a password"]);
    shoot("password = 'rack4'").assert(3, &["rejected the password"]);
    shoot("password = '${secret:VNC}'").assert(0, &["640x400"]);
}

#[test]
fn compressed_frames_equal_raw_ones_and_show_no_cursor() {
    let server = Xvnc::start(GEOMETRY, None);
    let rig = Rig::vnc(server.port, "");
    let _application = server.open(WIDGET_FACTORY, &rig, "entry");
    // Labels and check boxes, away from the spinners and from the entry with the blinking caret.
    let area = "0,300,130,95";
    let crop = |compress: &str| {
        let rig = Rig::vnc(server.port, compress);
        rig.call(&["screen", "crop", "--bench", "bench.toml", "--region", area, "--out", "crop.png"]).assert(0, &[]);
        image::open(rig.path("crop.png")).unwrap().into_rgb8()
    };
    let raw = crop("compress = false");
    assert!(raw.pixels().any(|pixel| *pixel != raw[(0, 0)]) && raw == crop("compress = true"));
    let hover = "{ pointer_move = [4, 200] }, { pointer_move = [4, 330] }, { expect = { changed = true, region = [0, 300, 40, 70], timeout = '1s' } }";
    rig.cases(&[(hover, "failed check_failed: nothing changed")]);
}
