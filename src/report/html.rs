//! One self-contained HTML file with every step and its pictures, which needs no script.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde_json::json;

use super::summary::TestSummary;
use super::{ReportError, Summary, clip, duration, pictures, timeline};
use crate::step::Verdict;

/// Many mail servers take no more.
const DEFAULT_MEGABYTES: u16 = 10;

/// Renders a page. Everything that a template prints is escaped.
pub fn page(template: &str, context: &serde_json::Value) -> Result<String, ReportError> {
    let mut environment = Environment::new();
    environment.add_filter("duration", duration);
    let parts = [("style.css", super::STYLE), ("report.css", include_str!("report.css"))];
    parts.into_iter().try_for_each(|(name, text)| environment.add_template(name, text)).map_err(ReportError::render)?;
    environment.render_named_str("page.html", template, Value::from(Serde(context))).map_err(ReportError::render)
}

pub(super) fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:image/{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

fn is_plain_pass(test: &TestSummary) -> bool {
    test.verdict == Verdict::Passed && test.caveats().is_empty()
}

/// The worst of them, since a requirement holds only if all its tests have passed.
fn verdict_of<'a>(tests: impl Iterator<Item = &'a &'a TestSummary> + Clone) -> Verdict {
    let has = |verdict: &Verdict| tests.clone().any(|test| test.verdict == *verdict);
    [Verdict::Failed, Verdict::Error, Verdict::Skipped].into_iter().find(has).unwrap_or(Verdict::Passed)
}

fn requirements(summary: &Summary) -> Vec<serde_json::Value> {
    let mut by_id = BTreeMap::<&str, Vec<&TestSummary>>::new();
    for test in &summary.tests {
        test.requirements.iter().for_each(|id| by_id.entry(id).or_default().push(test));
    }
    let mut rows = Vec::from_iter(by_id);
    rows.sort_by(|a, b| alphanumeric_sort::compare_str(a.0, b.0));
    let row = |(id, tests): (&str, Vec<&TestSummary>)| {
        let listed: Vec<_> = tests.iter().map(|test| json!({ "id": test.id, "verdict": test.verdict })).collect();
        json!({ "id": id, "verdict": verdict_of(tests.iter()), "tests": listed })
    };
    rows.into_iter().map(row).collect()
}

/// The tests under their headings, the most urgent first.
fn sections(summary: &Summary, with_plain_passes: bool) -> Vec<serde_json::Value> {
    type Belongs = fn(&TestSummary) -> bool;
    let headings: [(&str, Belongs); 5] = [
        ("Failed", |test| test.verdict == Verdict::Failed),
        ("With an error, and so with no verdict", |test| test.verdict == Verdict::Error),
        ("Passed, and worth a look", |test| test.verdict == Verdict::Passed && !is_plain_pass(test)),
        ("Passed", is_plain_pass),
        ("Skipped", |test| test.verdict == Verdict::Skipped),
    ];
    let entry = |attempt: &TestSummary, was_retried: bool| {
        if is_plain_pass(attempt) && !with_plain_passes {
            return json!({ "result": attempt, "is_brief": true });
        }
        let console = attempt.console.iter().map(|(ms, line)| (ms.saturating_sub(attempt.started_ms), line));
        json!({
            "result": attempt, "was_retried": was_retried, "steps": attempt.steps, "console": console.collect::<Vec<_>>(),
            "place": attempt.broken_step().map(|step| step.place()), "timeline": timeline::of(attempt), "clip": clip::of(attempt),
        })
    };
    let section = |(heading, belongs): (&str, Belongs)| {
        let tests = summary.tests.iter().filter(|test| belongs(test));
        let entries =
            tests.flat_map(|test| test.attempts.iter().map(|earlier| entry(earlier, true)).chain([entry(test, false)]));
        Some(entries.collect::<Vec<_>>())
            .filter(|tests| !tests.is_empty())
            .map(|tests| json!({ "heading": heading, "tests": tests }))
    };
    headings.into_iter().filter_map(section).collect()
}

pub fn render(summary: &Summary, folder: &Path) -> Result<String, ReportError> {
    let megabytes = summary.report_megabytes.unwrap_or(DEFAULT_MEGABYTES);
    // The rest is for the notices about pictures, which are not in the draft.
    let limit = usize::from(megabytes) * 990_000;
    // Its indentation would take a tenth of a long report.
    let template: String = include_str!("report.html").lines().map(str::trim_start).collect();
    let mut context = json!({
        "bench": summary.bench,
        "version": summary.version,
        "started": summary.started.replace('T', " "),
        "engine": summary.engine,
        "cache": summary.cache,
        "duration_ms": summary.duration_ms,
        "notices": summary.notices,
        "tally": summary.tally(),
        "tally_parts": summary.tally_parts(),
        "totals": summary.totals(),
        "count": summary.tests.len(),
        "sections": sections(summary, true),
        "requirements": requirements(summary),
        "pictures": pictures::Embedded::default(),
        "megabytes": megabytes,
        "is_draft": true,
    });
    // The draft has the markup of every picture, and the data of none.
    let mut draft = page(&template, &context)?.len();
    let is_brief = draft > limit * 2 / 3;
    if is_brief {
        (context["sections"], context["is_brief"]) = (sections(summary, false).into(), true.into());
        draft = page(&template, &context)?.len();
    }
    let shown = summary.attempts().filter(|test| !is_brief || !is_plain_pass(test));
    context["pictures"] = json!(pictures::embed(shown, folder, limit.saturating_sub(draft)));
    context["is_draft"] = false.into();
    page(&template, &context)
}
