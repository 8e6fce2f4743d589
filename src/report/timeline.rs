//! A test's actions, checks, signals, console lines and frames on one time axis, ready to be drawn.

use serde::Serialize;

use super::summary::TestSummary;
use crate::engine::{ObservationKind, TraceKind};
use crate::step::Verdict;

const MAX_MARKS: usize = 400;
/// So many labels fit on a phone.
const MAX_TICKS: u64 = 6;

#[derive(Serialize)]
pub struct Timeline {
    rows: Vec<Row>,
    /// Each with its place from 0 to 100.
    ticks: Vec<(f64, String)>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    marks: Vec<Mark>,
}

#[derive(Serialize)]
struct Mark {
    /// From 0 to 100.
    at: f64,
    /// How far a signal's value lasts.
    width: Option<f64>,
    ms: u64,
    text: String,
    class: &'static str,
}

pub fn of(test: &TestSummary) -> Option<Timeline> {
    let length = Some(test.duration_ms).filter(|length| *length > 0 && !test.lanes.is_empty())?;
    let place = |ms: u64| (1e4 * ms.min(length) as f64 / length as f64).round() / 100.0;
    let mark = |at_ms: u64, text: &str, class: &'static str| {
        let ms = at_ms.saturating_sub(test.started_ms);
        Mark { at: place(ms), width: None, ms, text: text.into(), class }
    };
    let observed = |name: &str, class_of: fn(ObservationKind, Verdict) -> Option<&'static str>| {
        let all = test.steps.iter().flat_map(|step| step.observations.iter().map(move |seen| (step, seen)));
        let marks =
            all.filter_map(|(step, seen)| Some(mark(seen.at_ms, &seen.text, class_of(seen.kind, step.verdict)?)));
        Row { name: name.into(), marks: marks.rev().take(MAX_MARKS).collect() }
    };
    let of_check = |kind, verdict| match (kind, verdict) {
        (ObservationKind::Saw, _) => Some("check passed"),
        (ObservationKind::Missed, Verdict::Failed) => Some("check failed"),
        // In a step that has passed, it is a target that was then found in another way.
        (ObservationKind::Missed, _) => Some("check error"),
        _ => None,
    };
    let mut rows = vec![
        observed("actions", |kind, _| (kind == ObservationKind::Did).then_some("action")),
        observed("checks", of_check),
    ];
    for lane in &test.lanes {
        let (arrow, class) = match lane.kind {
            TraceKind::Sent => ("→ ", "sent"),
            TraceKind::Received => ("← ", "heard"),
            TraceKind::Frames => ("", "frame"),
        };
        let mut marks: Vec<Mark> = lane.changes.iter().map(|(at_ms, value)| mark(*at_ms, value, class)).collect();
        let ends: Vec<f64> = marks.iter().skip(1).map(|next| next.at).chain([100.0]).collect();
        marks
            .iter_mut()
            .zip(ends)
            .for_each(|(mark, end)| mark.width = (lane.kind != TraceKind::Frames).then_some(end - mark.at));
        rows.push(Row { name: format!("{arrow}{}", lane.name), marks });
    }
    rows.push(Row {
        name: "console".into(),
        marks: test.console.iter().map(|(at_ms, line)| mark(*at_ms, line, "heard")).collect(),
    });
    rows.retain(|row| !row.marks.is_empty());

    let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| length / step < MAX_TICKS).unwrap_or(length);
    Some(Timeline {
        rows,
        ticks: (0..length).step_by(step as usize).map(|ms| (place(ms), super::duration(ms))).collect(),
    })
}
