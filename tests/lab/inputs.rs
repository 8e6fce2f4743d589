//! The gadget and uinput, by the evdev events that a host gets from them.

use rustix::process::Signal;

use crate::kernel::{Host, load_input_drivers, sh};
use crate::support::drawing::Canvas;
use crate::support::{Rig, test, wait_for};

const PORT: &str = "/sys/bus/usb/devices/usb1/1-0:1.0/usb1-port1/disable";

/// A bench whose picture has one pixel for each unit of its input. A gadget is up while it lives.
struct Bench(Rig);

impl Bench {
    fn new(kind: &str) -> Self {
        load_input_drivers();
        let rig = Rig::image(&Canvas::new(400, 200, [90; 3]).0);
        let input = format!(
            "\n[input]\nkind = '{kind}'\nlayout = 'de'\nrange = [399, 199]\ndevices = ['touch', 'keyboard', 'mouse', 'consumer']
             deadline = '5s'\nready_after = '4s'\n[ocr]\nengine = 'tesseract'"
        );
        rig.write("bench.toml", rig.read("bench.toml") + &input);
        if kind == "hid-gadget" {
            rig.call(&["gadget", "up", "--bench", "bench.toml", "--group", "video"])
                .assert(0, &["touch     /dev/hidg"]);
            assert_eq!(sh("stat -c '%G %a' /dev/hidg0"), "video 660\n");
        }
        Self(rig)
    }

    fn with_host(kind: &str) -> (Self, Host) {
        let (bench, host) = (Self::new(kind), Host::start());
        if kind == "hid-gadget" {
            host.await_devices(4);
            assert!(host.has_a_touchscreen());
        }
        (bench, host)
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        self.0.call(&["gadget", "down"]);
    }
}

fn only(events: &[String], wanted: impl Fn(&str) -> bool) -> String {
    events.iter().filter(|event| wanted(event)).cloned().collect::<Vec<_>>().join(" ")
}

fn assert_gestures_and_keys(kind: &str) {
    let (bench, host) = Bench::with_host(kind);
    let steps = "{ tap = [100, 50] }, { drag = [10, 20], to = [390, 180] }, { pinch = [200, 100], scale = 2 }, { key = 'f1' },
        { tap = [30, 40], button = 'right' }, { key = 'f2' },
        { type = 'zÄ@^' }, { key = 'ctrl+a' }, { key = 'f3' }, { key = 'volume_up' }, { key = 'back' }, { key = 'home_screen' }";
    bench.0.cases(&[("{ type = 'abç' }", "error refused: cannot type 'ç'"), (steps, "passed")]);
    let events = host.take_through("-HOMEPAGE");

    let keys = only(&events, |event| event.starts_with(['+', '-']) && !event.contains("BTN"));
    let typed =
        "+Y -Y +LEFTSHIFT +APOSTROPHE -APOSTROPHE -LEFTSHIFT +RIGHTALT +Q -Q -RIGHTALT +GRAVE -GRAVE +SPACE -SPACE";
    let consumer = "+VOLUMEUP -VOLUMEUP +BACK -BACK +HOMEPAGE -HOMEPAGE";
    let chord = "+LEFTCTRL +A -A -LEFTCTRL";
    assert_eq!(keys, format!("+F1 -F1 +F2 -F2 {typed} {chord} +F3 -F3 {consumer}"));

    let touches: Vec<&[String]> = events.split_inclusive(|event| event == "-BTN_TOUCH").collect();
    let places = |touch: &[String], axis: &str| -> Vec<i32> {
        touch.iter().filter_map(|event| event.strip_prefix(axis)?.parse().ok()).collect()
    };
    assert_eq!((places(touches[0], "MT_POSITION_X="), places(touches[0], "MT_POSITION_Y=")), (vec![100], vec![50]));
    let dragged = places(touches[1], "MT_POSITION_X=");
    assert!(
        dragged.is_sorted() && dragged.len() > 10 && (dragged[0], dragged[dragged.len() - 1]) == (10, 390),
        "{dragged:?}"
    );
    let pinched = places(touches[2], "MT_POSITION_X=");
    assert_eq!((&pinched[..2], pinched.iter().min(), pinched.iter().max()), (&[175, 225][..], Some(&150), Some(&250)));
    assert_eq!(only(touches[2], |event| event == "MT_TRACKING_ID=-1").split(' ').count(), 2);
    assert_eq!(
        only(touches[3], |event| event.contains("BTN") || event.starts_with(['X', 'Y'])),
        "X=30 Y=40 +BTN_RIGHT -BTN_RIGHT"
    );

    bench.0.write("bench.toml", bench.0.read("bench.toml").replace("'touch', ", ""));
    bench.0.cases(&[("{ scroll = 'down', at = [5, 5], distance = 60 }, { tap = [9, 9] }", "passed")]);
    let clicks =
        only(&host.take_through("-BTN_LEFT"), |event| event.contains("BTN") || event.starts_with("REL_WHEEL="));
    assert_eq!(clicks, "REL_WHEEL=-1 +BTN_LEFT -BTN_LEFT");
}

#[test]
#[ignore = "runs in the kernel lab"]
fn gestures_and_keys_arrive_through_the_gadget() {
    assert_gestures_and_keys("hid-gadget");
}

#[test]
#[ignore = "runs in the kernel lab"]
fn gestures_and_keys_arrive_through_uinput() {
    assert_gestures_and_keys("uinput");
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_signal_in_the_middle_of_a_gesture_leaves_nothing_down() {
    let plan = test("held", "{ key_down = 'shift' }, { pinch = [200, 100], scale = 2, duration = '1h' }");
    for (kind, signal) in [("hid-gadget", Signal::INT), ("hid-gadget", Signal::TERM), ("uinput", Signal::TERM)] {
        let (bench, host) = Bench::with_host(kind);
        // With uinput, the teardown keeps the devices there until the host has read the releases.
        let outcome = bench.0.run_and(&(plan.clone() + "teardown = [{ wait = '1s' }]"), "pinch", |run| {
            assert!(host.take_through("+BTN_TOUCH").contains(&"+LEFTSHIFT".into()));
            run.signal(signal);
        });
        outcome.assert_verdicts(&["error cancelled"]);
        let mut events = host.take_through("-LEFTSHIFT");
        if !events.contains(&"-BTN_TOUCH".into()) {
            events.extend(host.take_through("-BTN_TOUCH"));
        }
        assert_eq!(only(&events, |event| event == "MT_TRACKING_ID=-1").split(' ').count(), 2, "{kind}");
    }
}

#[test]
#[ignore = "runs in the kernel lab"]
fn a_host_that_is_unplugged_or_not_polling_is_an_error() {
    let bench = Bench::new("hid-gadget");
    wait_for("the host", || sh("cat /proc/bus/input/devices").contains("benchpilot").then_some(()));
    let tap = "{ tap = [10, 10] }";
    bench.0.cases(&[(tap, "error device_lost: fetched no touch report")]);

    let host = Host::start();
    host.await_devices(4);
    let wait = |file: &str| format!("['sh', '-c', 'until test -e {file}; do sleep 0.1; done']");
    let power =
        format!("\n[power]\nkind = 'command'\ntimeout = '5m'\noff = {}\non = {}", wait("unplugged"), wait("replugged"));
    bench.0.write("bench.toml", bench.0.read("bench.toml") + &power);
    let plan = test("fault", &format!("{tap}, {{ power = 'off' }}, {tap}")) + &test("next", "{ tap = [77, 10] }");
    let outcome = bench.0.run_and(&plan, "power off", |_| {
        sh(&format!("echo 1 >'{PORT}'"));
        host.await_devices(0);
        bench.0.write("unplugged", "");
        bench.0.await_event("device_lost");
        sh(&format!("echo 0 >'{PORT}'"));
        host.await_devices(4);
        bench.0.write("replugged", "");
    });
    outcome.assert_verdicts(&["error device_lost: unplugged", "passed"]);
    host.take_through("MT_POSITION_X=77");

    bench.0.write("second.toml", "display.kind = 'sim'\ninput = { kind = 'hid-gadget', name = 'second' }");
    bench.0.call(&["gadget", "up", "--bench", "second.toml"]).assert(3, &["only four HID functions"]);
    bench.0.call(&["gadget", "down", "--bench", "bench.toml"]).assert(0, &["is down"]);
    bench.0.cases(&[(tap, "error device_lost: gadget up")]);
}
