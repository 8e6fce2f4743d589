//! A test in Rust, for the simulated cockpit.
//!
//! `cargo run --example climate_test -- config/demo/bench.toml`

use std::process::ExitCode;

use benchpilot::{Bench, Error, Test};
use serde_json::json;

fn temperature_follows_the_bus(test: &mut Test) -> Result<(), Error> {
    test.act("Open Climate")?;
    test.set("HVAC_TargetTemp", 21.5)?;
    test.expect(json!({ "text": "21.5 °C", "region": "climate control" }))?;
    test.never(json!({ "text": "Sensor fault" }), |test| test.tap(json!({ "text": "Auto", "below": "Fan speed" })))?;
    test.expect("Signal HVAC_Auto is On")
}

fn run() -> Result<(), Error> {
    let mut bench = Bench::open(std::env::args().nth(1).unwrap_or("bench.toml".into()))?;
    let verdict = bench.test("TC-001", temperature_follows_the_bus);
    if let Some(folder) = bench.finish()? {
        println!("Report: {}", folder.join("report.html").display());
    }
    verdict
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{}: {error}", error.code());
    ExitCode::from(if error.is_failure() { 1 } else { 3 })
}
