//! A short report in Markdown, for a merge request or a ticket.

use super::{Summary, duration};
use crate::step::Verdict;

pub fn render(summary: &Summary) -> String {
    let mut text = format!(
        "# {}: {}\n\nStarted {}, took {}. Text read by {}.\n\n",
        escape(&summary.bench),
        summary.tally(),
        summary.started,
        duration(summary.duration_ms),
        summary.engine.as_deref().unwrap_or("no engine"),
    );
    text.extend(summary.notices.iter().map(|notice| format!("> {}\n\n", escape(notice))));
    text += "| Test | Name | Verdict | Requirements | Planner calls | Time |\n|---|---|---|---|--:|--:|\n";
    for test in &summary.tests {
        let [id, name, requirements] = [&test.id, &test.name, &test.requirements.join(", ")].map(|cell| escape(cell));
        let bench = test.bench.as_ref().map(|bench| format!(" on {}", escape(bench)));
        let healed = bench.unwrap_or_default() + &test.caveats();
        text += &format!(
            "| {id} | {name} | {}{healed} | {requirements} | {} | {} |\n",
            test.verdict,
            test.planner_calls,
            duration(test.duration_ms)
        );
    }
    for test in summary.tests.iter().filter(|test| matches!(test.verdict, Verdict::Failed | Verdict::Error)) {
        text += &format!("\n## {}: {}\n\n", escape(&test.id), test.verdict);
        let step = test.broken_step();
        text.extend(step.map(|step| format!("{}: {}\n\n", escape(&step.place()), escape(&step.text))));
        text.extend(test.reason.as_ref().map(|reason| format!("`{}`: {}\n", reason.code, escape(&reason.message))));
        let picture = step.and_then(|step| step.picture());
        text.extend(picture.map(|picture| format!("\n![The screen at that step]({})\n", picture.file)));
    }
    text
}

fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '&' | '~' | '$' => format!("\\{c}"),
        other if other.is_control() => " ".into(),
        other => other.into(),
    };
    text.chars().map(escaped).collect()
}
