//! One self-contained HTML file with every step and its pictures.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde_json::json;

use super::summary::TestSummary;
use super::{ReportError, Summary, duration};
use crate::files::{self, MIB};
use crate::run::Picture;
use crate::step::Verdict;

/// Past this, pictures are linked and not embedded, those of passed tests first.
const MOST_EMBEDDED_BYTES: usize = 48 << 20;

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

pub fn render(summary: &Summary, folder: &Path) -> Result<String, ReportError> {
    let mut by_urgency: Vec<&TestSummary> = summary.attempts().collect();
    by_urgency.sort_by_key(|test| test.verdict == Verdict::Passed);
    let (mut pictures, mut embedded) = (BTreeMap::new(), 0);
    for picture in by_urgency
        .iter()
        .flat_map(|test| &test.steps)
        .flat_map(|step| &step.observations)
        .filter_map(|seen| seen.picture.as_ref())
    {
        let (Picture { file, size, .. }, index) = (picture, pictures.len());
        pictures.entry(file).or_insert_with(|| {
            let bytes = Some(folder.join(file))
                .filter(|_| embedded < MOST_EMBEDDED_BYTES)
                .and_then(|path| files::read(&path, 64 * MIB).ok());
            embedded += bytes.as_ref().map_or(0, Vec::len);
            let source = bytes.map(|bytes| data_url(if file.ends_with("png") { "png" } else { "jpeg" }, &bytes));
            json!({ "index": index, "size": size, "embedded": source })
        });
    }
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
        "pictures": pictures,
    });
    page(include_str!("report.html"), &context)
}
