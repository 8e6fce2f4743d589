//! V4L2: formats, signal loss, mode changes and a grabber's own faults.

use rustix::process::Signal;

use crate::kernel::{
    LOOPBACK, SLOW_CHECKS, SLOW_GRABBER, VIVID, fresh_loopback, fresh_vivid, sh, start_cockpit, vivid,
};
use crate::support::{Rig, test, wait_for};

fn grabber(device: &str, more: &str) -> Rig {
    Rig::new(&format!("{SLOW_CHECKS}[display]\nkind = 'v4l2'\ndevice = '{device}'\n{more}"))
}

fn shot(rig: &Rig) -> image::RgbImage {
    rig.call(&["screen", "shot", "--bench", "bench.toml", "--out", "shot.png"]).assert(0, &[]);
    image::open(rig.path("shot.png")).unwrap().into_rgb8()
}

#[track_caller]
fn assert_near(seen: [u8; 3], wanted: [u8; 3], what: &str) {
    assert!(
        seen.iter().zip(wanted).all(|(seen, wanted)| seen.abs_diff(wanted) <= 6),
        "{what}: {seen:?} is not {wanted:?}"
    );
}

#[track_caller]
fn assert_bars(format: &str) {
    let picture = shot(&grabber(VIVID, &format!("{SLOW_GRABBER}format = '{format}'")));
    assert_eq!(picture.dimensions(), (640, 480));
    for (bar, lit) in (0..).zip([7, 6, 3, 2, 5, 4, 1, 0]) {
        let wanted = [4, 2, 1].map(|channel| if lit & channel != 0 { 255 } else { 0 });
        [5, 474].iter().for_each(|y| assert_near(picture[(40 + 80 * bar, *y)].0, wanted, format));
    }
}

#[test]
#[ignore = "runs in the kernel lab"]
fn each_raw_format_gives_the_drivers_colour_bars() {
    fresh_vivid("");
    ["yuyv", "uyvy", "nv12", "nv16", "nv24", "rgb", "bgr", "bgrx"].into_iter().for_each(assert_bars);
    // Rec. 709 in full range, which the driver reports.
    vivid("colorspace=2,y_cbcr_encoding=2,quantization=1");
    assert_bars("yuyv");
    fresh_vivid("multiplanar=2");
    ["uyvy", "nv12", "bgr"].into_iter().for_each(assert_bars);
}

#[test]
#[ignore = "runs in the kernel lab"]
fn mjpeg_gives_the_cockpits_colours() {
    fresh_loopback();
    let rig = grabber(LOOPBACK, SLOW_GRABBER);
    let _cockpit = start_cockpit(&rig, &format!("--video {LOOPBACK} --format mjpeg --fps 4"));
    let (seen, truth) = (shot(&rig), shot(&Rig::new("display.kind = 'sim'")));
    // The blue tab, the green range bar and the ground.
    for place in [(45, 140), (1000, 517), (700, 140)] {
        assert_near(seen[place].0, truth[place].0, "mjpeg");
    }
}

const WATCH: &str = "{ expect = { color = 'amber', region = [0, 0, 40, 40], absent = true, for = '1h' } }";
const PICTURE: &str = "{ expect = { picture = 'on' } }";

/// Brings a fault about during a check that would never end by itself, and clears it during that test's teardown.
#[track_caller]
fn assert_fault_and_recovery(rig: &Rig, cause: impl FnOnce(), verdict: &str, clear: impl FnOnce()) {
    let hold = "[power]\nkind = 'command'\noff = ['sh', '-c', 'until test -e cleared; do sleep 0.1; done']\non = ['true']\ntimeout = '5m'\n";
    let bench = rig.read("bench.toml");
    rig.write("bench.toml", format!("{bench}\n{hold}"));
    let plan = test("fault", WATCH) + "teardown = [{ power = 'off' }]\n" + &test("next", PICTURE);
    let outcome = rig.run_and(&plan, "step_started", |_| {
        cause();
        rig.await_event("teardown");
        clear();
        rig.write("cleared", "");
    });
    outcome.assert_verdicts(&[verdict, "passed"]);
    std::fs::remove_file(rig.path("cleared")).unwrap();
    rig.write("bench.toml", bench);
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_lost_signal_and_a_removed_grabber_are_errors_until_they_are_back() {
    fresh_vivid("");
    let rig = grabber(VIVID, SLOW_GRABBER);
    let restore = || vivid("dv_timings_signal_mode=4");
    assert_fault_and_recovery(&rig, || vivid("dv_timings_signal_mode=1"), "error no_signal: HDMI cable", restore);
    // The driver plugs itself in again once its last reader has let go.
    assert_fault_and_recovery(&rig, || vivid("disconnect=1"), "error device_lost: unplugged", || ());
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_stall_and_a_sticks_colour_bars_are_errors_until_they_end() {
    fresh_loopback();
    let rig = grabber(LOOPBACK, "stall_after = '6s'\nno_signal = ['bars']");
    let cockpit = start_cockpit(&rig, &format!("--video {LOOPBACK} --format rgb --fps 4"));
    assert_fault_and_recovery(
        &rig,
        || cockpit.signal(Signal::STOP),
        "error device_lost: stalled",
        || cockpit.signal(Signal::CONT),
    );
    let switch_on = || {
        cockpit.signal(Signal::USR2);
        std::thread::sleep(std::time::Duration::from_secs(4));
    };
    assert_fault_and_recovery(&rig, || cockpit.signal(Signal::USR1), "error no_signal: colour bars", switch_on);

    cockpit.signal(Signal::USR1);
    let plain = grabber(LOOPBACK, SLOW_GRABBER);
    wait_for("the bars", || (shot(&plain)[(5, 5)][0] > 150).then_some(()));
    let taught = grabber(LOOPBACK, &format!("{SLOW_GRABBER}no_signal = ['{}']", plain.path("shot.png").display()));
    taught.cases(&[
        (PICTURE, "error no_signal: no-signal picture"),
        ("{ dut = 'off' }, { expect = { picture = 'off' } }", "passed"),
    ]);
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_mode_change_is_followed_and_a_flagged_frame_is_counted() {
    fresh_vivid("");
    let rig = grabber(VIVID, SLOW_GRABBER);
    // At 640x480 this place is in the third bar, which is cyan, and 720 pixels wide in the second.
    let steps = "{ expect = { color = 'cyan', region = [164, 10, 12, 12] } }, { screenshot = 'first' },
        { expect = { color = 'yellow', region = [164, 10, 12, 12] } }, { screenshot = 'second' }";
    let outcome = rig.run_and(&test("mode", steps), "first.png", |_| {
        vivid("inject_v4l2_buf_flag_error=1");
        std::thread::sleep(std::time::Duration::from_secs(2));
        vivid("dv_timings=2");
    });
    assert_eq!(outcome.assert_verdicts(&["passed"]).tests()[0]["frames_damaged"], 1);
    assert!(rig.read("out/events.jsonl").contains("\"size\":[720,"), "{}", rig.read("out/events.jsonl"));
}

#[test]
#[ignore = "runs in the kernel lab"]
fn init_finds_a_bridge_and_doctor_writes_its_edid() {
    fresh_vivid("");
    sh("rmmod v4l2loopback 2>/dev/null || true");
    let rig = Rig::new("");
    rig.call(&["init", "--force"]).assert(0, &[VIVID]);
    let found =
        rig.read("bench.toml").replace("# edid = \"1920x1080@30\"", &format!("{SLOW_GRABBER}edid = '1920x720@60'"));
    rig.write("bench.toml", found + SLOW_CHECKS);
    rig.call(&["doctor"]).assert(0, &["a picture of 640x480 from vivid", "Tesseract reads a sample"]);
    let edid = sh(&format!("v4l2-ctl -d {VIVID} --get-edid=format=hex"));
    let bytes: Vec<u8> = edid.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
    let side = |at: usize| u16::from(bytes[at]) | u16::from(bytes[at + 2] >> 4) << 8;
    assert_eq!((side(56), side(59), bytes.iter().fold(0u8, |sum, byte| sum.wrapping_add(*byte))), (1920, 720, 0));

    vivid("dv_timings_signal_mode=2");
    rig.call(&["doctor"]).assert(3, &["problem display main", "unstable"]);
}
