//! ARXML files in place of DBC files, against cantools and autosar-e2e.

use crate::support::{Rig, restbus, test};

#[test]
fn cantools_reads_the_same_values() {
    restbus::arxml_rig("sim").python("arxml_values.py", &["rest.arxml"]);
}

#[test]
fn the_restbus_sends_each_kind_of_pdu_with_the_protection_of_its_file() {
    let rig = restbus::arxml_rig("sim");
    // A `set` ends when its value is on the wire, so these wait for a frame of each PDU.
    let round = "{ set = { Speed = 12.5, Right = 0, Left = 9, Door = 3, Slope = -1.5, Wiper = 0, Range = 0 } }";
    let changes = "{ set = { Speed = 88.8, Gear = 'D & S', Right = -7, Door = 4, Slope = 2.25, Fan = 5, Wiper = 2 } }";
    let steps = format!("{round}, {changes}, {{ fault = 'corrupt_crc', message = 'Radar' }}, {{ wait = '2s' }}");
    rig.cases(&[(&steps, "passed"), (round, "passed")]);
    rig.python("arxml_trace.py", &[]);
}

#[test]
fn what_may_not_be_sent_in_a_container_is_refused() {
    let rig = restbus::arxml_rig("sim");
    for (step, why) in [
        ("{ set = { Alive = 3 } }", "computed for each frame"),
        ("{ set = { Seat = 1 } }", "`writable`"),
        ("{ send_frame = '103##10000010400000000' }", "\"0x103\""),
    ] {
        rig.run(&test("a", step), &[]).assert(2, &[why]);
    }
    let open = rig.read("bench.toml").replace("'Doors'", "'Bundle'");
    rig.write("bench.toml", open + "[guard]\nranges = { Door = [0, 4] }");
    rig.cases(&[
        ("{ set = { Seat = 1 } }, { send_frame = '103##10000010400000400' }", "passed"),
        ("{ send_frame = '103##100000104000005000000010400000400' }", "error refused: 5 is outside 0 to 4"),
    ]);
}

#[test]
fn a_message_that_the_device_would_drop_is_warned_of() {
    let rig = restbus::arxml_rig("sim");
    rig.write("rest.arxml", rig.read("rest.arxml").replace("PROFILE_07", "PROFILE_08"));
    rig.write("plan.toml", test("a", "{ set = { Range = 1 } }"));
    let check = || rig.call(&["check", "plan.toml", "--bench", "bench.toml"]);
    check().assert(0, &["Secured is secured", "Radar is sent without its E2E protection: E2E profile 8"]);
    rig.write("bench.toml", rig.read("bench.toml") + "messages.Radar.e2e = { profile = 5, data_id = 1, offset = 8 }");
    assert!(!check().assert(0, &[]).to_string().contains("Radar"));
}

#[test]
fn the_can_commands_take_a_container_apart_and_put_it_together() {
    let rig = restbus::arxml_rig("sim");
    let can = |arguments: &[&str]| rig.call(&[&["can"], arguments, &["--arxml", "rest.arxml"]].concat());
    can(&["list", "Door"]).assert(0, &["Doors in Bundle (103, 4 bytes, FD, every 30ms) from Gateway"]);
    can(&["encode", "Status", "Media.Track=2", "Level=9"]).assert(0, &["105##0000011010200001001090000"]);
    can(&["encode", "Status", "Lvel=9"]).assert(2, &["`Level`"]);
    // An unknown PDU is passed over, and one that is cut short is not read.
    rig.write("in.log", "(1.0) can0 105##10000770200000000100109000011050A\n");
    assert!(can(&["decode", "in.log"]).assert(0, &[]).stdout.ends_with("Status: Volume.Level = 9\n"));
}

#[test]
fn files_refer_to_each_other_and_a_cluster_is_chosen_by_name() {
    let rig = restbus::arxml_rig("sim");
    let triggering = "<SHORT-NAME>T</SHORT-NAME><FRAME-REF>/Frames/Motion</FRAME-REF><IDENTIFIER>0x77</IDENTIFIER>";
    let nested =
        |tags: &[&str], inner: String| tags.iter().rfold(inner, |inner, tag| format!("<{tag}>{inner}</{tag}>"));
    let cluster =
        nested(&["CAN-CLUSTER-VARIANTS", "CAN-CLUSTER-CONDITIONAL", "CAN-FRAME-TRIGGERING"], triggering.into());
    let package = nested(&["ELEMENTS", "CAN-CLUSTER"], format!("<SHORT-NAME>Chassis</SHORT-NAME>{cluster}"));
    let file = nested(&["AUTOSAR", "AR-PACKAGES", "AR-PACKAGE"], format!("<SHORT-NAME>Buses</SHORT-NAME>{package}"));
    rig.write("chassis.arxml", format!("\u{feff}{file}"));
    let list = |more: &[&str]| rig.call(&[&["can", "list", "--arxml", "chassis.arxml"], more].concat());
    list(&[]).assert(2, &["no CAN frame can be used", "refers to /Frames/Motion, which is in none of the files"]);
    list(&["--arxml", "rest.arxml"]).assert(2, &["several CAN clusters", "/Buses/Body, /Buses/Chassis"]);
    list(&["--arxml", "rest.arxml", "--cluster", "Chasis"]).assert(2, &["`Chassis`"]);
    list(&["--arxml", "rest.arxml", "--cluster", "/Buses/Body"]).assert(0, &["Motion (101"]);
    let bus = "[[can]]\nname = 'c'\ninterface = 'sim'\narxml = ['rest.arxml', 'chassis.arxml']\ncluster = 'Chassis'";
    rig.write("bench.toml", format!("display.kind = 'sim'\n{bus}"));
    assert!(!rig.call(&["can", "list", "--bench", "bench.toml"]).assert(0, &["Motion (077"]).stdout.contains("Bundle"));
}

#[test]
fn a_broken_file_names_its_cause_and_loses_only_what_is_broken() {
    let (rig, sound) = (Rig::new(""), restbus::ARXML);
    for (text, status, cause) in [
        (
            sound.replace("<V>0</V><V>1</V>", "<V>0</V>"),
            0,
            "Motion.Speed cannot be used: its COMPU-METHOD has no factor",
        ),
        (sound.replace("/Signals/Gear<", "/Signals/Gone<"), 0, "/Pdus/Motion/Gear refers to /Signals/Gone"),
        (sound.replace("<IDENTIFIER>257<", "<IDENTIFIER>x<"), 0, "/Buses/Body/Wire/Motion has `x` as its IDENTIFIER"),
        (sound.replace("<FRAME-LENGTH>64<", "<FRAME-LENGTH>65<"), 0, "/Frames/Bundle is longer than 64 bytes"),
        (sound.replacen("</ELEMENTS>", "</ELEMENT>", 1), 2, "its XML is broken at byte"),
        (sound[..sound.find("</CAN-CLUSTER>").unwrap()].into(), 2, "it ends in the middle of <CAN-CLUSTER>"),
        (sound.replace("AR-PACKAGES", "TOP-LEVEL-PACKAGES"), 2, "AUTOSAR 3"),
        ("<AUTOSAR/>".into(), 2, "there is no CAN frame"),
        ("BO_ 1 Message: 8 Body".into(), 2, "no <AUTOSAR> element"),
    ] {
        rig.write("broken.arxml", text);
        let kept = if status == 0 { "Media in Status" } else { "" };
        rig.call(&["can", "list", "--arxml", "broken.arxml"]).assert(status, &["broken.arxml", cause, kept]);
    }
}
