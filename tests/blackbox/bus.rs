//! The rest-bus, faults, raw frames and diagnostics, by the run's trace and by the cockpit's answers.

use crate::support::restbus::{self, traced};
use crate::support::{Rig, test};

/// The runs of equal values, each once.
fn distinct_runs<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.dedup();
    values
}

#[test]
fn values_go_back_to_idle_and_counters_run_on() {
    let rig = restbus::rig("sim");
    rig.cases(&[
        ("{ wait = '100ms' }, { set = { Ignition = 'Off', Speed = 50 } }", "passed"),
        ("{ ramp = { Speed = 10 }, from = 90, duration = '500ms' }", "passed"),
    ]);
    let (plain, motion) = (traced(&rig, "18FF0100"), traced(&rig, "101"));
    assert_eq!(distinct_runs(plain.iter().map(|(_, data)| data[0])), [1, 0, 1]);
    assert!(plain.iter().zip(0u8..).all(|((_, data), count)| data[1] == count % 16 && data[2] == data[0] ^ data[1]));
    assert!(motion.iter().zip(0..).all(|((_, data), count)| u32::from(data[1]) == count % 15));
    assert_eq!(motion[0].1, [0xcc, 0, 0, 0, 0, 0, 0, 0]);

    let speeds = distinct_runs(motion.iter().map(|(_, data)| u16::from_be_bytes([data[2], data[3]]) / 100));
    let ramp = &speeds[3..speeds.len() - 1];
    assert_eq!((&speeds[..3], &speeds[speeds.len() - 2..]), (&[0, 50, 0][..], &[10, 0][..]));
    assert!(ramp.len() > 3 && ramp.iter().rev().is_sorted(), "{speeds:?}");
}

#[test]
fn faults_spoil_their_message_until_they_are_cleared_or_the_test_ends() {
    let rig = restbus::rig("sim");
    let run = |steps: &str| {
        rig.cases(&[
            (&format!("{{ wait = '200ms' }}, {steps}, {{ wait = '600ms' }}"), "passed"),
            ("{ wait = '200ms' }", "passed"),
        ]);
        traced(&rig, "18FF0100")
    };
    let corrupted = run("{ fault = 'corrupt_crc', message = 'Plain' }");
    assert_eq!(distinct_runs(corrupted.iter().map(|(_, data)| data[2] == data[0] ^ data[1])), [true, false, true]);

    let frozen = run(
        "{ fault = 'freeze_counter', message = 'Plain' }, { wait = '300ms' }, { fault = 'clear', message = 'Plain' }",
    );
    assert_eq!(distinct_runs(frozen.windows(2).map(|pair| (16 + pair[1].1[1] - pair[0].1[1]) % 16)), [1, 0, 1]);

    let pause = |frames: &[(f64, Vec<u8>)]| {
        frames.windows(2).find(|pair| pair[1].0 - pair[0].0 > 0.59).map(|pair| pair[0].0 + 0.1..pair[1].0 - 0.1)
    };
    let others_in = |silence: std::ops::Range<f64>| traced(&rig, "101").iter().any(|(at, _)| silence.contains(at));
    assert!(others_in(pause(&run("{ fault = 'stop', message = 'Plain' }")).unwrap()));
    assert!(!others_in(pause(&run("{ restbus = 'stop' }")).unwrap()));
}

#[test]
fn what_may_not_be_sent_is_refused_before_anything_is() {
    let rig = restbus::rig("sim");
    rig.write("bad.log", "(1.0) can0 104#0102\n(1.1) can1 104#0102\n");
    let refusals = [
        ("{ set = { Speed = 301 } }", "range of 0 to 300"),
        ("{ set = { Alive = 3 } }", "computed for each frame"),
        ("{ ramp = { Level = 3 }, duration = '1s' }", "`writable`"),
        ("{ send_frame = '101#00' }", "\"0x101\""),
        ("{ send_frame = '3E0#0' }", "whole hexadecimal bytes"),
        ("{ fault = 'corrupt_crc', message = 'Pages' }", "no `checksum`"),
        ("{ replay = 'bad.log' }", "`channel`"),
        ("{ diag = '22 F1 ??' }", "no `??`"),
        ("{ diag = '3E 00', ecu = 'haed' }", "`head`"),
    ];
    for (step, why) in refusals {
        rig.run(&test("a", &format!("{{ set = {{ Speed = 1 }} }}, {step}")), &[]).assert(2, &[why]);
        assert!(!rig.path("out").exists());
    }
}

#[test]
fn raw_frames_and_logs_reach_the_device_and_are_undone() {
    let rig = Rig::sim("");
    rig.write(
        "drive.log",
        "\u{feff}(5.000) can0 100#0FA0000000000000\r\n(5.1) can0 300#FF\r\n\r\n(5.3) can0 100#1770000000000000 R\r\n",
    );
    let speed = |value: u8| format!("{{ expect = {{ number = {value}, region = 'speedometer' }} }}");
    rig.cases(&[
        (&format!("{{ send_frame = '100#2710000000000000' }}, {}", speed(100)), "passed"),
        (&format!("{}, {{ replay = 'drive.log' }}, {}", speed(0), speed(60)), "passed"),
    ]);
    let sent = traced(&rig, "100");
    assert_eq!(sent.iter().map(|(_, data)| data[0]).collect::<Vec<_>>(), [0x27, 0, 0x0f, 0x17, 0]);
    assert!(sent[3].0 - sent[2].0 > 0.2 && rig.read("out/events.jsonl").contains("1 left out"));
}

#[test]
fn the_silence_after_a_suppressed_request_is_no_check() {
    Rig::sim("").cases_after(
        "",
        &[("{ diag = '3E 80' }", "error nothing_checked"), ("{ diag = '3E 00' }", "passed")],
        &["--strict"],
    );
}

#[test]
fn tester_present_goes_on_behind_other_steps_and_ends_with_its_test() {
    let rig = Rig::sim("");
    let steps = "{ tester_present = 'start' }, { wait = '2500ms' }, { diag = '22 F1 89' }";
    rig.cases(&[(steps, "passed"), ("{ diag = '3E 00' }, { wait = '2500ms' }", "passed")]);
    let requests: Vec<Vec<u8>> = traced(&rig, "7E0").into_iter().map(|(_, data)| data[..3].into()).collect();
    assert!(requests[..2] == [[2, 0x3e, 0x80]; 2] && requests.last().unwrap() == &[2, 0x3e, 0], "{requests:?}");
}

#[test]
fn diagnostics_read_write_and_reset() {
    Rig::sim("[timing]\ntimeout = '2s'").fresh_cases(&[
        ("{ diag = '22 F1 89', response = '62 F1 89 \"4.2\" *' }", "passed"),
        ("{ diag = '22 F1 89', response = '62 F1 89 \"4.2\"' }", "failed check_failed: (\"4.2.1\")"),
        ("{ diag = '3E 80' }", "passed"),
        ("{ diag = '10 83' }", "failed check_failed: service not supported"),
        ("{ read = { diag = '3E 80' }, into = 'data' }", "error invalid_step: nothing to read"),
        ("{ diag = '22 12 34' }", "failed check_failed: request out of range"),
        ("{ set = { SensorFault = 'On' } }, { diag = '19 02 FF', response = '59 02 ?? 9A 61 15 ??' }", "passed"),
        (
            "{ diag = '2E F1 97 \"Rack three\"' }, { read = { diag = '22 F1 97', as = 'text' }, into = 'name' }, { tap = 'Settings' },
             { expect = { all = [{ text = '${name}' }, { text = 'Rack three' }] } }",
            "passed",
        ),
        ("{ dut = 'on' }, { diag = '11 01' }, { diag = '22 F1 89', timeout = '100ms' }", "failed check_failed: no answer came on 7E8"),
    ]);
}

#[test]
fn messages_are_checked_for_their_cycle_and_their_absence() {
    let outcome = Rig::sim("[timing]\ntimeout = '1s'").cases(&[
        ("{ expect = { message = 'Cockpit_Status', cycle = '50ms', name = 'status' } }", "passed"),
        ("{ expect = { message = 'Cockpit_Status', cycle = '40ms' } }", "failed check_failed: 50.0ms apart"),
        ("{ expect = { message = 'Cockpit_Status', absent = true } }", "failed check_failed"),
        ("{ expect = { message = 'Vehicle_Lamps' } }", "failed check_failed"),
        ("{ key = 'volume_up' }, { expect = { signal = 'Media_Volume', equals = 45, within = '5s', for = '700ms' } }", "passed"),
        ("{ power = 'off' }, { expect = { message = 'Cockpit_Status', absent = true } }, { power = 'on' }, { expect = { message = 'Cockpit_Status', within = '20s' } }", "passed"),
    ]);
    let cycle =
        serde_json::json!({ "name": "status", "quantity": "cycle", "value": 50.0, "uncertainty": 0.0, "unit": "ms" });
    assert_eq!(outcome.tests()[0]["measurements"][0], cycle);
}

#[test]
fn the_can_commands_list_encode_decode_set_and_watch() {
    let rig = restbus::rig("sim");
    let can = |arguments: &[&str]| rig.call(&[&["can"], arguments].concat());
    can(&["list", "Ign*", "--dbc", "rest.dbc"]).assert(0, &["Plain (18FF0100, 3 bytes)", "Off, On"]);
    can(&["encode", "Pages", "Right=-7", "--dbc", "rest.dbc"]).assert(0, &["104#02F9"]);
    can(&["encode", "Pages", "Right=1", "Left=1", "--dbc", "rest.dbc"]).assert(2, &["different multiplexer pages"]);

    rig.write("in.log", "(1.0) can0 104#02F9\n(1.1) can0 7FF#00\nnonsense\n(1.2) can0 101#0005\n");
    let decoded = can(&["decode", "in.log", "--dbc", "rest.dbc", "--json"]);
    let lines: Vec<serde_json::Value> =
        decoded.assert(2, &["line 3"]).stdout.lines().map(|line| line.parse().unwrap()).collect();
    let signals: Vec<String> = lines.iter().map(|line| format!("{} {}", line["message"], line["signals"])).collect();
    assert_eq!(signals, [r#""Pages" {"Page":2,"Right":-7}"#, "null {}", "null {}", r#""Motion" {"Crc":0,"Alive":5}"#]);

    can(&["set", "Speed=50", "--bench", "bench.toml", "--for", "50ms"]).assert(0, &["holding"]);
    can(&["set", "Level=1", "--bench", "bench.toml"]).assert(2, &["`writable`"]);
    let watched = Rig::sim("").call(&["can", "watch", "Media_Volume", "--bench", "bench.toml", "--for", "1s"]);
    assert_eq!(watched.assert(0, &["Cockpit_Status.Media_Volume = 40 %"]).stdout.lines().count(), 1);
}

#[test]
fn a_signal_that_is_not_heard_has_neither_gone_nor_stayed_away() {
    Rig::sim("[timing]\ntimeout = '1s'").cases(&[
        ("{ wait = '200ms' }, { set = { Gear = 'D' } }, { expect = { signal = 'Media_Volume', equals = 40, once = true } }", "failed check_failed: never went"),
        ("{ never = { signal = 'HVAC_Auto', equals = 'On' }, during = [{ wait = '200ms' }, { send_line = 'reboot' }, { wait = '3s' }] }", "error undecided: has not come"),
        ("{ dut = 'on' }, { expect = { heading = 'Home' } }, { diag = '11 01' }, { wait = '300ms' }, { expect = { message = 'Cockpit_Status', cycle = '50ms', timeout = '20s' } }", "passed"),
    ]);
}

#[test]
fn a_time_counts_from_the_end_of_a_ramp() {
    let ramp = "{ ramp = { HVAC_TargetTemp = 22 }, from = 21, duration = '4s' }";
    Rig::sim("late = '800ms'").cases(&[
        (
            &format!("{ramp}, {{ expect = {{ signal = 'HVAC_SetTemp', equals = 22, within = '100ms' }} }}"),
            "failed too_late",
        ),
        (
            &format!(
                "{{ wait = '1s' }}, {ramp}, {{ expect = {{ signal = 'HVAC_SetTemp', min = 21.5, within = '100ms' }} }}"
            ),
            "error already_true",
        ),
    ]);
}

#[test]
fn a_cycle_keeps_its_phase_when_a_signal_changes() {
    let rig = restbus::rig("sim");
    rig.write("bench.toml", rig.read("bench.toml").replace("30ms", "300ms"));
    let changes = "{ wait = '100ms' }, { set.Ignition = 'Off' }, { wait = '100ms' }, { set.Ignition = 'On' }";
    rig.cases(&[(&format!("{{ repeat = 4, steps = [{changes}] }}"), "passed")]);
    let times: Vec<f64> = traced(&rig, "18FF0100").into_iter().map(|(time, _)| time).collect();
    // A restart would move each frame by a third of the cycle. A busy machine delays only some.
    let in_phase = |first: &f64| times.iter().filter(|time| (*time - first).rem_euclid(0.3) < 0.07).count();
    assert!(times.len() > 7 && 3 * times.iter().map(in_phase).max().unwrap() > 2 * times.len(), "{times:?}");
}
