//! The Python package's own tests, the Rust example and the tutorial.

use std::process::Command;

use crate::support::{BINARY, Rig, project};

fn pytest(file: &str) {
    let (rig, path) = (Rig::new(""), project("python/tests").join(file));
    let mut python = rig.python_command();
    python.args(["-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", "--basetemp", "scratch"]).arg(path);
    rig.outcome(python.env("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1").output().unwrap()).assert(0, &[" passed"]);
}

#[test]
fn the_python_client() {
    pytest("test_client.py");
}

#[test]
fn pytest_and_robot_framework() {
    pytest("test_frameworks.py");
}

#[test]
fn a_script_gives_a_plans_verdicts() {
    pytest("test_same_verdicts.py");
}

#[test]
fn the_recorder() {
    pytest("test_recorder.py");
}

#[test]
fn the_tutorial() {
    Rig::new("").python("tutorial.py", &[&project("docs/tutorial.md").display().to_string()]);
}

#[test]
fn the_rust_example_passes_and_fails_on_a_dead_button() {
    let example = std::path::Path::new(BINARY).with_file_name("examples/climate_test");
    assert!(example.exists(), "`make test` builds {}", example.display());
    for (defect, status, says) in [("", 0, "Report: "), ("dead_button = 'Auto'", 1, "check_failed")] {
        let rig = Rig::sim(&format!("{defect}\n[timing]\ntimeout = '2s'"));
        rig.outcome(rig.inside(Command::new(&example)).output().unwrap()).assert(status, &[says, "report.html"]);
    }
}

#[test]
fn the_labgrid_driver() {
    pytest("test_labgrid.py");
}
