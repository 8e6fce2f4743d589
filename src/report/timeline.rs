//! A test's actions, checks, signals, console lines and frames on one time axis, ready to be drawn.

use serde::Serialize;

use super::summary::TestSummary;
use crate::engine::{ObservationKind, TraceKind};

const MAX_MARKS: usize = 400;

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
    let observed = |name: &str, kinds: &[(ObservationKind, &'static str)]| {
        let all = test.steps.iter().flat_map(|step| &step.observations);
        let marks =
            all.filter_map(|seen| Some(mark(seen.at_ms, &seen.text, kinds.iter().find(|kind| kind.0 == seen.kind)?.1)));
        Row { name: name.into(), marks: marks.rev().take(MAX_MARKS).collect() }
    };
    let mut rows = vec![
        observed("actions", &[(ObservationKind::Did, "did")]),
        observed("checks", &[(ObservationKind::Saw, "passed"), (ObservationKind::Missed, "failed")]),
    ];
    for lane in &test.lanes {
        let (arrow, class) = match lane.kind {
            TraceKind::Sent => ("→ ", "did"),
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
    let step = steps.find(|step| length / step < 10).unwrap_or(length);
    Some(Timeline {
        rows,
        ticks: (0..length).step_by(step as usize).map(|ms| (place(ms), super::duration(ms))).collect(),
    })
}
