//! `serve`, and its clients.

mod api;
mod clients;
mod connections;
mod kills;
mod schedule;
mod storage;

use crate::support::drawing::Canvas;
use crate::support::{Rig, test};

/// A bench whose screen says "Ready", with plans that pass, fail and go on for an hour.
fn rig(settings: &str) -> Rig {
    let rig = Rig::image(&Canvas::lines(&["Ready"]).0);
    rig.add_service(settings);
    rig.write("good.toml", test("good", "{ expect = { text = 'Ready' } }"));
    rig.write("bad.toml", test("bad", "{ expect = { text = 'Steady' } }"));
    rig.write("long.toml", test("long", "{ wait = '1h' }") + "teardown = [{ screenshot = 'torn down' }]");
    rig
}

fn plan(name: &str) -> String {
    format!(r#"{{"plans": ["{name}.toml"]}}"#)
}

fn outcome(run: &serde_json::Value) -> String {
    format!("{} {}", run["state"], run["verdict"]).replace('"', "")
}

#[test]
fn the_units_are_hardened_and_the_templates_differ_only_by_their_instance() {
    let unit = |name: &str| crate::support::project(&format!("systemd/{name}.service"));
    for name in ["benchpilot", "benchpilot-gadget"] {
        let [single, template] = [name, &format!("{name}@")].map(|name| std::fs::read_to_string(unit(name)).unwrap());
        let plain = ["-%i", "@%i", " of %i", " %i"]
            .iter()
            .fold(template.replace("%i.toml", "bench.toml"), |text, part| text.replace(part, ""));
        assert_eq!(plain, single);
    }
    for name in ["benchpilot", "benchpilot-pool"] {
        let mut analysis = std::process::Command::new("systemd-analyze");
        let output = analysis.args(["security", "--offline=true", "--threshold=30"]).arg(unit(name)).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}
