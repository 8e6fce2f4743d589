//! Android, with a script in the place of `adb`. The kernel lab has the real one, and a real `adbd`.

use crate::support::android::{DISPLAY, install};
use crate::support::{Rig, test};

const HOME: &str = "{ stop_app = 'com.example.nav' }, { expect.text = 'Home' }";

/// `timing` goes under `[timing]`, and more tables may follow it.
fn rig(display: &str, timing: &str) -> Rig {
    let adb = "[adb]\nserial = 'unit-1'\nprogram = 'device/bin/adb'\ntimeout = '60s'";
    let rig = Rig::new(&format!(
        "{display}{adb}\n[input]\nkind = 'adb'\ndisplay_id = 2\n[timing]\ntimeout = '60s'\n{timing}"
    ));
    install(&rig, &["adb"]);
    rig.write("device/state", "device\n");
    rig
}

/// Any other display stands for a grabber. Its picture has half as many pixels a side as the device.
fn grabbed(timing: &str) -> Rig {
    rig("[display]\nkind = 'image'\npath = 'device/home.png'\n", timing)
}

#[test]
fn gestures_keys_and_any_text_reach_the_input_command() {
    let rig = grabbed("reaction = '0ms'");
    let touches = "{ tap = [100, 50] }, { swipe = 'left', from = [300, 100], distance = 200 },
        { long_press = [10, 10], duration = '200ms' }, { drag = [10, 20], to = [50, 20], duration = '24ms' }";
    let keys = r#"{ key = 'back' }, { key = 'ctrl+a' }, { type = "it's $(touch a) `touch b`; 5%s\n" }"#;
    rig.cases(&[
        (touches, "passed"),
        (keys, "passed"),
        ("{ type = 'Köln' }", "error refused: only ASCII"),
        ("{ key_down = 'shift' }", "error refused: cannot hold a key"),
        ("{ pinch = [200, 100], scale = 2 }", "error refused: cannot pinch"),
        ("{ pointer_down = [1, 1] }, { pointer_move = [2, 2] }", "passed"),
    ]);
    let expected = "[tap] [201] [101]
        [swipe] [601] [201] [201] [201] [200]
        [motionevent] [DOWN] [21] [21]
        [motionevent] [UP] [21] [21]
        [motionevent] [DOWN] [21] [41]
        [motionevent] [MOVE] [101] [41]
        [motionevent] [UP] [101] [41]
        [keyevent] [KEYCODE_BACK]
        [keycombination] [KEYCODE_CTRL_LEFT] [KEYCODE_A]
        [text] [it's $(touch a) `touch b`; 5%]
        [text] [s]
        [keyevent] [KEYCODE_ENTER]
        [motionevent] [DOWN] [3] [3]
        [motionevent] [MOVE] [5] [5]
        [motionevent] [UP] [5] [5]";
    let expected: String = expected.lines().map(|line| format!("input [-d] [2] {}\n", line.trim())).collect();
    assert_eq!(rig.read("device/calls"), expected);
}

#[test]
fn the_time_that_a_touch_takes_to_send_is_not_the_devices() {
    let rig = grabbed("[console]\nkind = 'logcat'");
    rig.write("device/on-input", "sleep 1; log -p i -t Nav tapped");
    let timed = |limit| format!("{{ tap = [1, 1] }}, {{ expect = {{ console = 'tapped', within = '{limit}' }} }}");
    let outcome = rig.run(&(test("short", &timed("900ms")) + &test("long", &timed("60s"))), &[]);
    // A stalled machine can make the line truly late, but nothing can make it early.
    let verdict = if outcome.status == 1 { "failed too_late: ±" } else { "error undecided: to send" };
    outcome.assert_verdicts(&[verdict, "passed"]);
}

#[test]
fn apps_start_and_stop_as_far_as_the_guard_allows() {
    let rig = rig(DISPLAY, "[guard]\napps = ['com.example.*']");
    let plan = [
        ("{ start_app = 'com.example.nav' }, { expect.text = 'Route' }, { tap = 'Music' }", "passed"),
        ("{ goal = 'Stop the app com.example.nav.', until.text = 'Home' }", "passed"),
        ("{ stop_app = 'com.example.nva' }", "error app_unavailable: is not installed"),
        ("{ start_app = 'com.example.nav/.$Missing' }", "error app_unavailable: does not exist"),
        ("{ goal = 'Start the app \"com.android.settings\"', until.text = 'Route' }", "error refused: `apps`"),
    ];
    rig.cases(&plan);
    let start =
        "am [start] [--display] [2] [-a] [android.intent.action.MAIN] [-c] [android.intent.category.LAUNCHER] [-n]";
    let calls = rig.read("device/calls");
    let calls: Vec<&str> = calls.lines().filter(|call| !call.contains("[tap]")).collect();
    let stop = "am [force-stop] [com.example.nav]";
    assert_eq!(
        calls,
        [&format!("{start} [com.example.nav/.Main]"), stop, &format!("{start} [com.example.nav/.$Missing]")]
    );
    assert_eq!(rig.cases_after("", &plan[..2], &["--cache", "replay"]).planner_calls(), 0);

    for (step, problem) in [
        ("{ start_app = 'com.example.nav; reboot' }", "named by its package"),
        ("{ stop_app = 'com.android.systemui' }", "not among the `apps`"),
    ] {
        rig.run(&test("a", step), &[]).assert(2, &[problem]);
    }
}

#[test]
fn single_pictures_decide_nothing_that_lies_between_them() {
    let rig = rig(DISPLAY, "shortest_event = '1ms'");
    let never = |text| format!("{{ never.text = '{text}', during = [{{ start_app = 'com.example.nav' }}] }}");
    let absent = |text| format!("{{ expect = {{ text = '{text}', absent = true, for = '100ms', timeout = '0ms' }} }}");
    rig.cases(&[
        ("{ tap = [1, 1] }, { expect = { text = 'Route', within = '1h' } }", "error refused: `within` needs every"),
        ("{ expect = { text = 'Home', blinks = { hz = 1 } } }", "error refused: `blinks`"),
        ("{ expect = { text = 'Home', for = '1s' } }", "error refused: `for`"),
        ("{ expect.still = '1s' }", "error refused: `still`"),
        ("{ expect.no_flicker = '1s' }", "error refused: `no_flicker`"),
        ("{ expect = { no_freeze = '2s', longest = '1s' } }", "error refused: `no_freeze`"),
        ("{ expect = { text = 'Fault', once = true, timeout = '100ms' } }", "error undecided: `shortest_event`"),
        (&absent("Fault"), "error undecided: `shortest_event`"),
        (&never("Fault"), "error undecided: `shortest_event`"),
    ]);
    rig.write("bench.toml", rig.read("bench.toml").replace("'1ms'", "'1h'"));
    rig.cases(&[
        (&format!("{}, {}", absent("Fault"), never("Fault")), "passed"),
        (&absent("Route"), "failed check_failed"),
        (&format!("{HOME}, {}", never("Route")), "failed check_failed"),
    ]);
}

#[test]
fn neither_an_old_picture_nor_a_passing_one_is_the_outcome() {
    let rig = rig(DISPLAY, "reaction = '50ms'");
    rig.write("device/slow", "");
    let tap_and_expect = |text| format!("{{ tap = [1, 1] }}, {{ expect = {{ text = '{text}', timeout = '2s' }} }}");
    rig.write("device/on-input", "cp app.png next.png; mv next.png once.png");
    rig.cases(&[(&tap_and_expect("Route"), "failed check_failed")]);
    assert!(!rig.path("device/once.png").exists());
    rig.write("device/on-input", "cp app.png next.png; mv next.png screen.png");
    rig.cases(&[(&tap_and_expect("Home"), "failed check_failed")]);
}

#[test]
fn logcat_gives_the_new_lines_that_its_filter_keeps() {
    let rig = grabbed("[console]\nkind = 'logcat'\ntags = ['Nav*']\nlevel = 'info'\nfail_on = ['^E/']");
    rig.write("device/buffer", "  1700000000.000 1 1 E Nav     : old\n");
    let script = "case $4 in 1) log -p d -t Nav one; log -p e -t Radio one;; 3) log -p i -t NavUi 'PIN 42';; *) log -p e -t Nav two;; esac";
    rig.write("device/on-input", script);
    rig.cases(&[
        ("{ never.console = 'old|one', during = [{ tap = [0, 0] }] }", "passed"),
        ("{ tap = [1, 1] }, { expect.console = '^I/NavUi: PIN 42$' }", "passed"),
        ("{ tap = [2, 2] }", "failed forbidden_line: E/Nav: two"),
    ]);
    assert!(!rig.read("out/console.log").contains("benchpilot"));
    rig.run(&test("a", "{ send_line = 'reboot' }"), &[]).assert(2, &["needs a serial console"]);
}

#[test]
fn a_flood_hides_no_line() {
    let rig = grabbed("[console]\nkind = 'logcat'");
    // In one write, or a ping could land in the middle of a line.
    let flood = "seq $(($4 * 5000)) | sed \"s/^/$(date +%s.%3N) 1 1 I Busy: line /\" >flood
        dd if=flood bs=4M status=none >>buffer";
    rig.write("device/on-input", flood);
    let never = |pattern, x| format!("{{ never.console = '{pattern}', during = [{{ tap = [{x}, 0] }}] }}");
    rig.cases(&[(&never("line 2500$", 0), "failed check_failed: line 2500"), (&never("crashed", 0), "passed")]);
    // More lines than are kept: whether the first is still there when it is looked for depends on the machine.
    let outcome = rig.run(&test("a", &never("line 1$", 2)), &[]);
    outcome.assert_verdicts(&[if outcome.status == 1 { "failed check_failed" } else { "error frames_dropped" }]);
}

#[test]
fn a_script_starts_an_app_and_reads_its_log() {
    let rig = grabbed("[consoles.android]\nkind = 'logcat'");
    let script = "from benchpilot import Bench, Console
with Bench.open('bench.toml') as bench:
    bench.step({'stop_app': 'com.example.nav'})
    bench.start_app('com.example.nav')
    assert bench.read(Console(r'Nav: (\\w+)', source='android')) == 'started'";
    rig.outcome(rig.python_command().args(["-c", script]).output().unwrap()).assert(0, &[]);
    assert!(rig.read("device/calls").starts_with("am [force-stop] [com.example.nav]\nam [start]"));
}

#[test]
fn doctor_says_what_is_wrong_with_adb() {
    let rig = rig(DISPLAY, "[console]\nkind = 'logcat'");
    let doctor = || rig.call(&["doctor", "--bench", "bench.toml"]);
    doctor().assert(0, &["480x220; it gives single pictures", "input main: it is ready", "console: it answers"]);
    let bench = rig.read("bench.toml");
    rig.write("bench.toml", bench.replace("4619827259835644672", "7"));
    doctor().assert(3, &["Display Id is not valid"]);
    for (state, problem) in [
        ("unauthorized\n", "allow debugging from this computer"),
        ("offline\n", "it is offline"),
        ("no permissions (missing udev rules?)\n", "`plugdev`"),
        ("", "does not list it"),
    ] {
        rig.write("device/state", state);
        assert_eq!(doctor().assert(3, &[]).stdout.matches(problem).count(), 4, "{problem}");
    }
    rig.write("bench.toml", bench.replace("bin/adb", "bin/none"));
    doctor().assert(3, &["apt install adb"]);
    rig.write("bench.toml", DISPLAY);
    doctor().assert(2, &["add a [adb] table"]);
}
