//! Reading plans and bench files, and what `check` says about them.

use crate::support::{Rig, project, test};

#[test]
fn check_names_every_mistake_with_its_line_and_a_fix() {
    let rig = Rig::sim("");
    let plan = r#"[[test]]
id = "TC-1"
tgas = ["smoke"]
steps = [
  { tpa = "Home" },
  { expect = { text = "Home", timeout = 5 } },
  { set = { VehicleSped = 50 } },
  { set = { VehicleSpeed = 500 } },
  { set = { HVAC_Auto = "On" } },
  { expect = { text = "${pin}" } },
  { expect = { color = "ambre", region = "ABS lamp" } },
  { tap = { text = "Auto", region = "speedomter" } },
  { tap = { image = "gone.png" } },
  { key = "ctrl+escpe" },
  { goal = "Make it cosy" },
]
"#;
    rig.write("plan.toml", plan);
    let outcome = rig.call(&["check", "plan.toml", "--bench", "bench.toml"]);
    outcome.assert(2, &["11 errors, 1 warning"]);
    let fixes = [
        (3, "`tags`"),
        (5, "`tap`"),
        (6, "\"2s\""),
        (7, "`VehicleSpeed`"),
        (8, "300"),
        (9, "`writable`"),
        (10, "`read`"),
        (11, "`amber`"),
        (12, "`speedometer`"),
        (13, "gone.png"),
        (14, "`escape`"),
        (15, "Rephrase"),
    ];
    for (line, fix) in fixes {
        let is_it = |problem: &str| problem.starts_with(&format!("plan.toml:{line}: ")) && problem.contains(fix);
        assert!(outcome.stderr.lines().any(is_it), "line {line} should say {fix}: {outcome}");
    }
    rig.run(plan, &[]).assert(2, &[]);
    assert!(!rig.path("state").exists(), "a broken plan must not touch the bench");
}

#[test]
fn a_bench_file_is_checked_and_newer_formats_are_refused() {
    let check = |bench: &str, plan_head: &str| {
        let rig = Rig::new(bench);
        rig.write("plan.toml", format!("{plan_head}\n{}", test("a", "{ expect = { text = 'A' } }")));
        rig.call(&["check", "plan.toml", "--bench", "bench.toml"])
    };
    check("[display]\nkind = 'vnc'\nadress = 'box:5900'", "").assert(2, &["bench.toml:3", "did you mean `address`"]);
    check("name = 'empty'", "").assert(2, &["no display"]);
    check("format = 2\n[screens]", "").assert(2, &["upgrade benchpilot"]);
    check("display.kind = 'sim'", "format = 2").assert(2, &["upgrade benchpilot"]);
    check("format = 1\ndisplay.kind = 'sim'", "format = 1").assert(0, &[]);
}

#[test]
fn csv_rows_with_the_same_or_no_id_are_one_test() {
    let rig = Rig::new("");
    let plain = "Test case ID,Test case name,Step description,Expected result\nA,First,Open Media,\n,,Tap Play,\"\"\"Läuft\"\" is shown\"\nB,Second,Open Home,\nB,,Go back,\n";
    let steps_of = |bytes: &[u8]| {
        rig.write("plan.csv", bytes);
        rig.call(&["check", "plan.csv", "--json"]).assert(0, &[]).json()["tests"].clone()
    };
    let tests = steps_of(plain.as_bytes());
    let first =
        serde_json::json!([{ "goal": "Open Media" }, { "goal": "Tap Play" }, { "expect": "\"Läuft\" is shown" }]);
    assert_eq!((&tests[0]["steps"], &tests[1]["name"], tests.as_array().unwrap().len()), (&first, &"Second".into(), 2));

    let from_excel = format!("sep=;\r\nNightly;;;\r\n{}", plain.replace(',', ";").replace('\n', "\r\n"));
    assert_eq!(steps_of(&encoding_rs::WINDOWS_1252.encode(&from_excel).0), tests);
    let utf16 = format!("\u{feff}{}", plain.replace(',', "\t"));
    assert_eq!(steps_of(&utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), tests);
}

#[test]
fn parameters_come_from_rows_files_and_the_command_line() {
    let rig = Rig::new("");
    rig.write("speeds.csv", "v;unit\n30;km/h\n50;mph\n");
    let steps = "{ expect = { text = '${v} ${unit} ${gear}' } }";
    rig.write("plan.toml", format!("params = {{ gear = 'P' }}\n{}params = 'speeds.csv'", test("S", steps)));
    let tests = rig.call(&["check", "plan.toml", "--json", "--param", "gear=D"]).assert(0, &[]).json()["tests"].clone();
    assert_eq!(tests[1]["id"], "S[v=50,unit=mph]");
    assert_eq!(tests[1]["steps"][0]["expect"]["text"], "50 mph D");
}

#[test]
fn tags_and_ids_select_tests_from_a_folder() {
    let rig = Rig::image(&crate::support::drawing::Canvas::lines(&["Ready"]).0);
    let tagged = |id: &str, tags: &str| test(id, "{ expect = { text = 'Ready' } }") + &format!("tags = [{tags}]\n");
    rig.write("plans/a.toml", tagged("a", "'smoke'") + &tagged("b", "'smoke', 'slow'"));
    rig.write("plans/more/c.toml", tagged("c", ""));
    let ids = |more: &[&str]| {
        let result = rig.call(&[&["run", "plans", "--bench", "bench.toml", "--json"], more].concat()).json();
        result["tests"].as_array().unwrap().iter().map(|test| test["id"].as_str().unwrap()).collect::<String>()
    };
    assert_eq!([ids(&[]), ids(&["--tag", "smoke", "--exclude-tag", "slow"]), ids(&["--test", "c"])], ["abc", "a", "c"]);
}

/// A block is a plan if it has a test, and else a bench file if it has a display.
#[test]
fn the_examples_in_the_manual_are_valid() {
    let pages = std::fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in pages.chain([project("README.md")]).filter(|path| path.extension().is_some_and(|end| end == "md")) {
        let text = std::fs::read_to_string(&page).unwrap();
        let mut earlier = "";
        for block in text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let rig = Rig::sim(earlier);
            rig.write("example.toml", block);
            rig.write("plan.toml", test("a", "{ expect = { text = 'A' } }"));
            let [plan, bench] = match block {
                _ if block.contains("[[test]]") => ["example.toml", "bench.toml"],
                _ if block.contains("[display") => ["plan.toml", "example.toml"],
                _ => {
                    // A page's plans may need the model or the tools that it has shown.
                    let table: toml::Table = toml::from_str(block).unwrap();
                    if table.contains_key("tools") || table.contains_key("model") {
                        earlier = block;
                    }
                    continue;
                }
            };
            let outcome = rig.call(&["check", plan, "--bench", bench]);
            assert!(
                outcome.stdout.contains("0 errors") && !outcome.stderr.contains("understand"),
                "{block}\n{outcome}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 4);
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
    rig.call(&["check", "bomb.xlsx"]).assert(2, &["limit of 128 MiB"]);
    rig.write("text.xlsx", "id,action");
    rig.call(&["check", "text.xlsx"]).assert(2, &["cannot be read as a workbook"]);
}

#[test]
fn the_shipped_examples_are_valid_and_their_plans_pass() {
    let (rig, path) = (Rig::sim(""), |name: &str| project(name).display().to_string());
    for (bench, plan) in [
        ("config/benches/sil-vnc.toml", "navigation.toml"),
        ("config/benches/raspberry-pi.toml", "navigation.toml"),
        ("config/benches/usb-grabber.toml", "cluster.csv"),
        ("packaging/bench.toml", "navigation.toml"),
    ] {
        rig.call(&["check", &path(&format!("config/plans/{plan}")), "--bench", &path(bench)])
            .assert(0, &["0 errors, 0 warnings"]);
    }
    let pipeline = std::fs::read_to_string(project("config/ci/gitlab-ci.yml")).unwrap();
    assert!(yaml_rust2::YamlLoader::load_from_str(&pipeline).unwrap()[0]["hmi"]["script"].is_array());
    rig.call(&["run", &path("config/plans"), "--bench", "bench.toml", "--out", "out"]).assert_verdicts(&["passed"; 5]);
}
