//! A rack as one pool, against a real `nats-server`.

mod outages;
mod rack;
mod refusals;
mod sharing;
mod suites;

use serde_json::Value;

use crate::support::Outcome;

/// Holds on a bench whose lamp is green. It needs no OCR.
const IS_GREEN: &str = "{ expect = { color = 'green', region = [10, 10, 60, 60] } }";

/// Waits until the test opens that gate of the rack.
fn gate(name: &str) -> String {
    format!("{{ tool = 'gate', with = {{ name = '{name}' }} }}")
}

/// Adds a word to the bench's notes.
fn note(word: &str) -> String {
    format!("{{ tool = 'jot', with = {{ word = '{word}' }} }}")
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Like `a failed check_failed`, in the order of the report.
fn verdicts(outcome: &Outcome) -> Vec<String> {
    let line =
        |test: &Value| format!("{} {} {}", text(&test["id"]), text(&test["verdict"]), text(&test["reason"]["code"]));
    outcome.tests().iter().map(|test| line(test).trim().into()).collect()
}

/// Each attempt at a test, like `a bench_lost, b passed`.
fn attempts(test: &Value) -> String {
    let all = test["attempts"].as_array().into_iter().flatten().chain([test]);
    let line = |one: &Value| format!("{} {}", text(&one["bench"]), one["reason"]["code"].as_str().unwrap_or("passed"));
    all.map(line).collect::<Vec<_>>().join(", ")
}
