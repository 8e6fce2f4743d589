//! Files as people and their programs save them. Each form must read the same as the clean file.

use serde_json::{Value, json};

use crate::support::drawing::{Canvas, DARK};
use crate::support::{Rig, project, test};

const CSV: &str = "Test case ID,Test case name,Step description,Expected result
A,First,Open Media,
,,Tap Play,\"\"\"Läuft\"\" is shown\"
B,Second,Open Home,
B,,Go back,
";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn from_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

fn tests_in(rig: &Rig, plan: &str, bytes: impl AsRef<[u8]>) -> Value {
    rig.write(plan, bytes);
    rig.call(&["check", plan, "--json"]).assert(0, &[]).json()["tests"].take()
}

#[test]
fn a_csv_plan_reads_the_same_in_every_form() {
    let rig = Rig::new("");
    let clean = tests_in(&rig, "plan.csv", CSV);
    let first = json!([{ "goal": "Open Media" }, { "goal": "Tap Play" }, { "expect": "\"Läuft\" is shown" }]);
    assert_eq!((&clean[0]["steps"], &clean[1]["name"], clean.get(2)), (&first, &"Second".into(), None));

    let (semicolons, tabs, rows) = (CSV.replace(',', ";"), CSV.replace(',', "\t"), CSV.split_once('\n').unwrap().1);
    let reversed = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n";
    let forms: [(&str, Vec<u8>); 13] = [
        ("semicolons", semicolons.clone().into()),
        ("tabs", tabs.clone().into()),
        ("a sep= line", format!("sep=;\n{semicolons}").into()),
        ("a BOM and CRLF", from_windows(CSV).into()),
        ("UTF-16 LE", utf16(&tabs, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(CSV, u16::to_be_bytes)),
        ("cp1252", encoding_rs::WINDOWS_1252.encode(&semicolons).0.into()),
        ("a title", format!("Nightly, for release 3;;;\n\n{semicolons}").into()),
        ("empty rows", CSV.replace('\n', "\n,,,\n\n").into()),
        ("another order", CSV.lines().map(reversed).collect::<String>().into()),
        ("capitals", format!("TEST CASE ID, test_case_name ,STEP DESCRIPTION,Expected Result\n{rows}").into()),
        ("synonyms", format!("ID,Title,Action,Expected\n{rows}").into()),
        ("extra columns", CSV.lines().map(|line| format!("Owner,{line},Notes\n")).collect::<String>().into()),
    ];
    for (form, bytes) in forms {
        assert_eq!(tests_in(&rig, "plan.csv", bytes), clean, "{form}");
    }
}

#[test]
fn lines_in_a_cell_are_steps_and_a_decimal_comma_is_a_point() {
    let rig = Rig::sim("[timing]\ntimeout = '1s'");
    let cell = "\"1. Set HVAC to 18,5 °C\r\n2. Set speed to 87\"";
    let rows = format!("A;{cell};Signal HVAC_SetTemp is 18,5\r\nB;{cell};Signal HVAC_SetTemp is 18\r\n");
    rig.write("plan.csv", format!("ID;Action;Expected\r\n{rows}"));
    rig.call(&["run", "plan.csv", "--bench", "bench.toml", "--out", "out"])
        .assert_verdicts(&["passed", "failed check_failed: 18.5"]);
}

#[test]
fn what_is_ambiguous_in_a_csv_plan_is_named() {
    let rig = Rig::new("");
    for (text, cause) in [
        ("ID,Action,Expected\nA,Set HVAC to 18,5,Done", "plan.csv:2: error: the row has more cells than the header"),
        ("ID,Action,Expected\nA,\"Tap Play,Done\nB,Tap Stop,Done", "plan.csv:2: error: a quote opens a cell"),
        ("ID,Action,Action,Expected\nA,Tap Play,Tap Stop,Done", "`Step description` twice"),
    ] {
        rig.write("plan.csv", text);
        rig.call(&["check", "plan.csv"]).assert(2, &[cause]);
    }
}

#[test]
fn a_workbook_is_read_sheet_by_sheet_and_nothing_is_left_out_in_silence() {
    let rig = Rig::new("");
    rig.python("workbook.py", &[]);
    let tests = rig
        .call(&["check", "plan.xlsx", "--json"])
        .assert(0, &["`Old`: it is hidden", "`Sheet`: it has no plan's header"])
        .json()["tests"]
        .clone();
    let first =
        serde_json::json!([{ "goal": "Open Media" }, { "goal": "Tap Play" }, { "expect": "\"Läuft\" is shown" }]);
    assert_eq!(
        (&tests[0]["id"], &tests[0]["steps"], &tests[1]["id"], tests.get(2)),
        (&"1".into(), &first, &"B".into(), None)
    );
    rig.call(&["check", "formula.xlsx"]).assert(2, &["formula.xlsx:4: error: sheet `Media`: a formula has no value"]);
    rig.call(&["check", "edited.xlsx"])
        .assert(0, &["struck-out text", "edited.xlsx:4: warning: sheet `Steps`: the id is the number 1.1"]);
    assert!(!rig.call(&["check", "plan.xlsx"]).stderr.contains("struck"));
    rig.call(&["check", "bomb.xlsx"]).assert(2, &["limit of 128 MiB"]);
    rig.write("text.xlsx", "id,action");
    rig.call(&["check", "text.xlsx"]).assert(2, &["cannot be read as a workbook"]);
}

#[test]
fn toml_dbc_and_candump_files_may_come_from_windows() {
    let rig = Rig::sim("");
    rig.write("plan.toml", std::fs::read(project("config/demo/plan.toml")).unwrap());
    rig.write("can.log", "(1.000000) can0 100#1027000000000000\n(1.100000) can0 100#2027000000000000\n");
    let outputs = || {
        let check = ["check", "plan.toml", "--json"];
        [check.as_slice(), &["can", "list"], &["can", "decode", "can.log"]]
            .map(|command| rig.call(&[command, &["--bench", "bench.toml"]].concat()).assert(0, &[]).stdout.clone())
    };
    let clean = outputs();
    assert!(clean[2].contains("VehicleSpeed = "), "{}", clean[2]);
    for file in ["bench.toml", "plan.toml", "cockpit.dbc", "can.log"] {
        rig.write(file, from_windows(&rig.read(file)));
    }
    assert_eq!(outputs(), clean);
}

#[test]
fn a_reference_picture_may_have_alpha_a_palette_or_16_bits() {
    const AMBER: [u8; 3] = [255, 176, 0];
    let rig = Rig::image(&Canvas::new(200, 100, DARK).triangle(30, 30, AMBER).block([120, 30, 38, 36], AMBER).0);
    Canvas::new(56, 56, DARK).triangle(8, 10, AMBER).0.save(rig.path("plain.png")).unwrap();
    rig.python("pictures.py", &[]);
    let found = |key: &str, file: &str| {
        let check = |x: u32, absent: bool| {
            format!(
                "{{ expect = {{ {key} = '{file}.png', region = [{x}, 0, 100, 100], absent = {absent}{} }} }}",
                if absent { ", for = '1ms'" } else { "" }
            )
        };
        test(&format!("{key} {file}"), &format!("{}, {}", check(0, false), check(100, true)))
    };
    let images = ["plain", "opaque", "cut-corners", "palette", "deep", "deep-alpha"].map(|file| found("image", file));
    let lamps = ["plain", "palette", "deep", "amber-glyph", "black-glyph"].map(|file| found("telltale", file));
    rig.run(&(images.concat() + &lamps.concat()), &[]).assert_verdicts(&["passed"; 11]);
    // Without its ground, a shape of one colour would be found in any patch of that colour.
    rig.run(&test("a", "{ expect = { image = 'amber-glyph.png' } }"), &[]).assert(2, &["shows no shape"]);
}

#[test]
fn an_encoding_is_guessed_or_given_and_check_says_which() {
    let rig = Rig::sim("");
    let plan = |text: &str| format!("ID,Name,Action,Expected\nA,a,,\"\"\"{text}\"\" is not shown\"\n");
    let check = |encoding: &'static encoding_rs::Encoding, text: &str| {
        rig.write("plan.csv", encoding.encode(&plan(text)).0);
        rig.call(&["check", "plan.csv", "--bench", "bench.toml"])
            .assert(0, &[&format!("\"{text}\" is not shown")])
            .stdout
            .clone()
    };
    assert!(check(encoding_rs::GBK, "请系好安全带").contains("plan.csv was read as GBK"));
    assert!(check(encoding_rs::SHIFT_JIS, "シートベルトを締めてください").contains("read as Shift_JIS"));
    assert!(check(encoding_rs::WINDOWS_1251, "Пристегните ремень").contains("read as windows-1251"));
    for western in ["22 °C", "Tür offen", "5 µs", "Arrêt", "12 m³", "5 €", "Prüfen Sie ± 2 °C", "£5", "µs"]
    {
        check(encoding_rs::WINDOWS_1252, western);
    }
    rig.call(&["check", "plan.csv"]).assert(0, &["warning: its encoding is guessed to be windows-1252"]);

    let bench = rig.read("bench.toml");
    rig.write("bench.toml", format!("encoding = 'Big5'\n{bench}"));
    assert!(check(encoding_rs::BIG5, "門").contains("read as Big5"));
    assert!(!check(encoding_rs::UTF_8, "門").contains("was read as"));
    rig.write("plan.csv", encoding_rs::WINDOWS_1252.encode(&plan("5 °")).0);
    rig.call(&["check", "plan.csv", "--bench", "bench.toml"]).assert(2, &["is not in Big5"]);
    rig.write("bench.toml", format!("encoding = 'Klingon'\n{bench}"));
    rig.call(&["check", "plan.csv", "--bench", "bench.toml"])
        .assert(2, &["bench.toml:1: error: this is no name of an encoding"]);
}

#[test]
fn a_comment_that_ends_in_a_backslash_hides_nothing_and_other_logs_are_refused_once() {
    let rig = Rig::new("");
    let signal = "BO_ 288 Door: 8 N\n SG_ Latch : 0|1@1+ (1,0) [0|1] \"\" N\n";
    rig.write("door.dbc", format!("{signal}CM_ BO_ 288 \"See D:\\\";\nVAL_ 288 Latch 0 \"Shut\" 1 \"Open\";\n"));
    rig.call(&["can", "list", "--dbc", "door.dbc"]).assert(0, &["Shut, Open"]);
    for (start, remedy) in
        [("date Mon", "can_logconvert"), (";$FILEVERSION=2.1", "TRC"), ("LOGG\0", "BLF"), (" can0 120 [1] 01", "-L")]
    {
        rig.write("drive", format!("{start}\nmore\nmore\n"));
        let refused = rig.call(&["can", "decode", "drive", "--dbc", "door.dbc"]);
        assert_eq!(refused.assert(2, &[remedy]).stderr.lines().count(), 1, "{refused}");
    }
}

#[test]
fn a_time_zone_may_be_a_name_a_path_or_a_rule() {
    let rig = Rig::sim("[[schedule]]\nname = 'night'\ncron = '0 2 1 1,7 *'\nplans = ['plan.toml']");
    let firings = |zone: &str| {
        let mut command = rig.command(&["schedule", "--bench", "bench.toml", "--json"]);
        rig.outcome(command.env("TZ", zone).output().unwrap()).json()[0]["next"].take()
    };
    assert_ne!(firings("Europe/Berlin"), firings("UTC0"));
    for zone in [":/usr/share/zoneinfo/Europe/Berlin", "CET-1CEST,M3.5.0,M10.5.0/3"] {
        assert_eq!(firings(zone), firings("Europe/Berlin"), "{zone}");
    }
}
