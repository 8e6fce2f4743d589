//! What a report's timeline shows of a test: how its signals went, and when the picture changed.

use serde::{Deserialize, Serialize};

use super::Bench;
use crate::config::SignalRef;
use crate::device::signal::{Direction, SignalKey};
use crate::util::clock::Timestamp;

const MAX_SIGNALS: usize = 16;
const MAX_CHANGES: usize = 400;

/// The signals that the test has set or checked, each with its bus.
#[derive(Default)]
pub(super) struct TracedSignals(Vec<(usize, SignalKey, Direction)>);

/// `T` is an instant.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SignalTrace<T> {
    pub name: String,
    pub kind: TraceKind,
    pub changes: Vec<(T, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TraceKind {
    Sent,
    Received,
    Frames,
}

/// Every so many, and the last.
fn thinned<T>(changes: Vec<T>) -> Vec<T> {
    let (count, stride) = (changes.len(), changes.len().div_ceil(MAX_CHANGES).max(1));
    changes
        .into_iter()
        .enumerate()
        .filter(|(index, _)| index % stride == 0 || index + 1 == count)
        .map(|(_, change)| change)
        .collect()
}

impl TracedSignals {
    pub fn add(&mut self, found: SignalRef, direction: Direction) {
        let traced = (found.bus, found.into(), direction);
        if self.0.len() < MAX_SIGNALS && !self.0.contains(&traced) {
            self.0.push(traced);
        }
    }
}

/// From `start` until now, as far as the records still reach.
pub fn signal_traces(bench: &Bench, start: Timestamp) -> Vec<SignalTrace<Timestamp>> {
    let signal = |&(bus, key, direction): &(usize, SignalKey, Direction)| {
        let signal = &bench.config.catalog.buses[bus].database.messages[key.group].signals[key.index];
        let mut values = bench.timeline.recordings().bus(bus).ok()?.trace(key, direction, start);
        values.dedup_by_key(|(_, raw)| *raw);
        Some(SignalTrace {
            name: signal.name.clone(),
            kind: if direction == Direction::Sent { TraceKind::Sent } else { TraceKind::Received },
            changes: thinned(values).into_iter().map(|(at, raw)| (at, signal.describe(raw))).collect(),
        })
    };
    let frames = |(index, screen): (usize, &crate::config::ScreenConfig)| {
        let shown = bench.timeline.shown_between(index, [start, Timestamp::now()]).ok()?;
        let changes =
            shown.iter().filter(|shown| shown.from > start).map(|shown| (shown.from, String::new())).collect();
        Some(SignalTrace {
            name: format!("display {}", screen.name),
            kind: TraceKind::Frames,
            changes: thinned(changes),
        })
    };
    bench.traced.0.iter().filter_map(signal).chain(bench.config.screens.iter().enumerate().filter_map(frames)).collect()
}
