use crate::support::{Rig, project};

fn demo_on(engine: &str, weights: Option<&str>) -> String {
    let rig = Rig::new("");
    let mut command = rig.command(&["demo", "--out", "demo"]);
    command.envs(weights.map(|folder| ("BENCHPILOT_MODELS", folder)));
    let outcome = rig.outcome(command.output().unwrap());
    outcome.assert(0, &["demo/defect/report.html", &format!("Text was read by {engine}")]);
    let row = |label: &str| {
        let line = outcome.stdout.lines().find_map(|line| line.strip_prefix(label));
        line.unwrap().split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!(row("TC-101"), ["passed", "passed", "failed"]);
    assert_eq!(row("TC-002"), ["passed"; 3]);
    assert!(row("planner calls")[0] != "0" && row("planner calls")[1..] == ["0", "0"]);
    assert!(rig.read("demo/planned/report.html").contains(engine));
    outcome.to_string()
}

#[test]
fn the_demo_plans_replays_and_catches_its_defect() {
    demo_on("PP-OCRv6", None);
}

#[test]
fn without_weights_the_demo_passes_on_tesseract_and_says_so() {
    assert!(demo_on("Tesseract", Some("nowhere")).contains("benchpilot models fetch"));
}

#[test]
fn the_demos_routes_pass_in_another_layout_and_theme() {
    let rig = Rig::sim("");
    let plans = ["plan.toml", "plan.csv"].map(|name| project("config/demo").join(name));
    let run =
        || rig.outcome(rig.command(&["run", "--bench", "bench.toml", "--out", "out"]).args(&plans).output().unwrap());
    run().assert(0, &["8 passed"]);
    rig.change_sim("moved_layout = true\ntheme = 'light'");
    run().assert(0, &["8 passed"]);
}
