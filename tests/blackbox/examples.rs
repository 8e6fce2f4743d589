//! The examples in the manual and in `config/`, and the schemas for editors.

use std::fs::{read_dir, read_to_string};
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Rig, project, test};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect()
}

fn schema_text(kind: &str) -> String {
    read_to_string(project(&format!("config/schemas/{kind}.schema.json"))).unwrap()
}

/// What the schema of bench files or of plans has against a TOML text.
fn schema_error(kind: &str, text: &str) -> Option<String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", serde_json::from_str(&schema_text(kind)).unwrap()).unwrap();
    let schema = compiler.compile("urn:schema", &mut schemas).unwrap();
    schemas.validate(&toml::from_str::<Value>(text).unwrap(), schema).err().map(|error| format!("{error:#}"))
}

#[test]
fn the_schemas_are_current_and_take_the_examples_but_no_mistake() {
    for kind in ["bench", "plan"] {
        let printed = Rig::new("").call(&["schema", kind]).stdout;
        assert!(printed == schema_text(kind), "config/schemas is out of date; run `make schemas`");
    }
    for path in ["config/benches", "config/demo", "config/industrial", "config/plans", "packaging"]
        .map(|folder| files(folder, "toml"))
        .concat()
    {
        let text = read_to_string(&path).unwrap();
        assert_eq!(schema_error(if text.contains("[[test]]") { "plan" } else { "bench" }, &text), None, "{path:?}");
    }
    for step in [
        "{ tpa = 'A' }",
        "{ tap = { txt = 'A' } }",
        "{ swipe = 'sideways' }",
        "{ expect = { text = 'A', absent = 'yes' } }",
    ] {
        assert!(schema_error("plan", &test("a", step)).is_some(), "{step}");
    }
    assert_eq!(
        schema_error("plan", &test("a", "{ swipe = '${way}', distance = '${far}' }, { tap = { text = 21 } }")),
        None
    );
    for bench in ["display = { kind = 'vnc', adress = 'x' }", "timing.timeout = 5", "planning.judges = true"] {
        assert!(schema_error("bench", bench).is_some(), "{bench}");
    }
}

/// A block is a plan if it has a test, and a bench file if it has a display. Any other is a part of either.
#[test]
fn the_examples_in_the_manual_are_valid() {
    let mut checked = 0;
    for page in files("docs", "md").into_iter().chain([project("README.md")]) {
        let text = read_to_string(&page).unwrap();
        let mut earlier = "";
        for block in text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let objections = ["bench", "plan"].map(|kind| schema_error(kind, block));
            assert!(objections.contains(&None), "{block}\n{objections:#?}");
            let rig = Rig::sim(earlier);
            rig.write("example.toml", block);
            rig.write("plan.toml", test("a", "{ expect = { text = 'A' } }"));
            let [plan, bench] = match block {
                _ if block.contains("[[test]]") => ["example.toml", "bench.toml"],
                _ if block.contains("[adb]") => {
                    earlier = "[adb]\nserial = 'any'";
                    ["plan.toml", "example.toml"]
                }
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
fn the_first_plan_of_the_readme_passes() {
    let (rig, readme) = (Rig::sim(""), read_to_string(project("README.md")).unwrap());
    rig.write("plan.csv", readme.split("```csv\n").nth(1).unwrap().split("```").next().unwrap());
    rig.call(&["run", "plan.csv", "--bench", "bench.toml"]).assert(0, &["3 passed"]);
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
    rig.call(&["check", &path("config/industrial/plan.csv"), "--bench", &path("config/industrial/bench.toml")])
        .assert(0, &["0 errors, 0 warnings"]);
    let pipeline = std::fs::read_to_string(project("config/ci/gitlab-ci.yml")).unwrap();
    assert!(yaml_rust2::YamlLoader::load_from_str(&pipeline).unwrap()[0]["hmi"]["script"].is_array());
    rig.call(&["run", &path("config/plans"), "--bench", "bench.toml", "--out", "out"]).assert_verdicts(&["passed"; 5]);
}
