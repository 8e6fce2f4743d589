//! One self-contained HTML file with every step and its pictures.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde_json::json;

use super::summary::TestSummary;
use super::{ReportError, Summary, duration};
use crate::run::Picture;
use crate::step::Verdict;
use crate::util::files::{self, MIB};

/// Past this, pictures are linked and not embedded, those of passed tests first and those of failed steps last.
const MAX_EMBEDDED_BYTES: usize = 16 << 20;

/// Renders a page. Everything that a template prints is escaped.
pub(super) fn page(template: &str, context: &serde_json::Value) -> Result<String, ReportError> {
    let mut environment = Environment::new();
    environment.add_filter("duration", duration);
    environment.add_template("style.css", super::STYLE).map_err(ReportError::render)?;
    environment.render_named_str("page.html", template, Value::from(Serde(context))).map_err(ReportError::render)
}

pub(super) fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:image/{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

/// The pictures that fit, by their files.
fn embedded<'a>(summary: &'a Summary, folder: &Path) -> BTreeMap<&'a str, serde_json::Value> {
    let mut by_urgency: Vec<_> = summary
        .attempts()
        .flat_map(|test| test.steps.iter().map(move |step| (test, step)))
        .flat_map(|(test, step)| step.observations.iter().map(move |seen| (test, step, seen)))
        .collect();
    by_urgency.sort_by_key(|(test, step, _)| (step.verdict == Verdict::Passed, test.verdict == Verdict::Passed));
    let (mut pictures, mut total) = (BTreeMap::new(), 0);
    for Picture { file, size, .. } in by_urgency.iter().filter_map(|(.., seen)| seen.picture.as_ref()) {
        if total < MAX_EMBEDDED_BYTES
            && !pictures.contains_key(file.as_str())
            && let Ok(bytes) = files::read(&folder.join(file), 64 * MIB)
        {
            total += bytes.len();
            let source = data_url(if file.ends_with("png") { "png" } else { "jpeg" }, &bytes);
            pictures.insert(file.as_str(), json!({ "index": pictures.len(), "size": size, "source": source }));
        }
    }
    pictures
}

pub fn render(summary: &Summary, folder: &Path) -> Result<String, ReportError> {
    let is_superseded = |attempt: &TestSummary| !summary.tests.iter().any(|test| std::ptr::eq(test, attempt));
    let (mut tests, mut requirements) = (Vec::new(), BTreeMap::<&str, Vec<usize>>::new());
    for test in summary.attempts() {
        let was_retried = test.verdict != Verdict::Passed && is_superseded(test);
        test.requirements
            .iter()
            .filter(|_| !was_retried)
            .for_each(|id| requirements.entry(id).or_default().push(tests.len()));
        tests.push(json!({ "result": test, "was_retried": was_retried, "steps": test.steps, "console": test.console, "timeline": super::timeline::of(test) }));
    }
    let context = json!({
        "bench": summary.bench,
        "version": summary.version,
        "started": summary.started.replace('T', " "),
        "engine": summary.engine,
        "cache": summary.cache,
        "duration_ms": summary.duration_ms,
        "notices": summary.notices,
        "verdict": summary.verdict(),
        "tally": summary.tally(),
        "totals": summary.totals(),
        "tests": tests,
        "requirements": requirements,
        "pictures": embedded(summary, folder),
    });
    page(include_str!("report.html"), &context)
}
