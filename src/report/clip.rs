//! The last seconds of a test that did not pass, as moments to step through: each has a frame and the signals then.

use serde::Serialize;

use super::summary::TestSummary;
use crate::engine::{ObservationKind, TraceKind};
use crate::run::Picture;

const MAX_MOMENTS: usize = 40;

#[derive(Serialize)]
pub struct Moment<'a> {
    /// In the test.
    ms: u64,
    picture: &'a Picture,
    /// What the bench last did.
    action: Option<&'a str>,
    signals: Vec<SignalValue<'a>>,
}

#[derive(Serialize)]
struct SignalValue<'a> {
    name: &'a str,
    is_sent: bool,
    value: Option<&'a str>,
    /// Since the moment before.
    has_changed: bool,
}

fn last_until<T>(timed: &[(u64, T)], ms: u64) -> Option<&(u64, T)> {
    timed.iter().rfind(|(at, _)| *at <= ms)
}

pub fn of(test: &TestSummary) -> Vec<Moment<'_>> {
    let Some((start, _)) = test.clip.first() else { return Vec::new() };
    let lanes: Vec<_> = test.lanes.iter().filter(|lane| lane.kind != TraceKind::Frames).collect();
    let observations = test.steps.iter().filter(|step| step.phase != crate::engine::Phase::Teardown);
    let observations: Vec<_> = observations.flat_map(|step| &step.observations).collect();
    let actions = observations.iter().filter(|seen| seen.kind == ObservationKind::Did);
    let actions: Vec<(u64, &str)> = actions.map(|seen| (seen.at_ms, seen.text.as_str())).collect();
    // What the teardown does to the signals is not in the frames.
    let end = observations.iter().map(|seen| seen.at_ms).chain(test.clip.last().map(|(at, _)| *at)).max();
    let changes =
        lanes.iter().flat_map(|lane| &lane.changes).map(|(at, _)| *at).chain(actions.iter().map(|(at, _)| *at));
    let mut instants: Vec<u64> = changes.filter(|at| at >= start && Some(*at) <= end).collect();
    instants.sort();
    instants.drain(..instants.len().saturating_sub(MAX_MOMENTS.saturating_sub(test.clip.len())));
    instants.extend(test.clip.iter().map(|(at, _)| *at));
    instants.sort();
    instants.dedup();
    let moment = |(index, &ms): (usize, &u64)| {
        let before = index.checked_sub(1).map(|index| instants[index]);
        let signals = lanes.iter().map(|lane| {
            let last = last_until(&lane.changes, ms);
            SignalValue {
                name: &lane.name,
                is_sent: lane.kind == TraceKind::Sent,
                value: last.map(|(_, value)| value.as_str()),
                has_changed: last.zip(before).is_some_and(|((at, _), before)| *at > before),
            }
        });
        Some(Moment {
            ms: ms.saturating_sub(test.started_ms),
            picture: &last_until(&test.clip, ms)?.1,
            action: last_until(&actions, ms).map(|(_, text)| *text),
            signals: signals.collect(),
        })
    };
    instants.iter().enumerate().filter_map(moment).collect()
}
