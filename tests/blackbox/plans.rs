//! Reading plans and bench files, and what `check` says about them.

use crate::support::{Rig, test};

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
    check("display.kind = 'sim'\nservice.listen = '127.0.0.1:8080'", "").assert(2, &["needs a token"]);
    check("format = 2\n[screens]", "").assert(2, &["upgrade benchpilot"]);
    check("display.kind = 'sim'", "format = 2").assert(2, &["upgrade benchpilot"]);
    check("format = 1\ndisplay.kind = 'sim'", "format = 1").assert(0, &[]);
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
