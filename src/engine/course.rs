//! What a report's timeline shows of a test: how its signals went, and when the picture changed.

use serde::{Deserialize, Serialize};

use super::Bench;
use crate::config::SignalRef;
use crate::dbc::Origin;
use crate::util::clock::Timestamp;

const MAX_SIGNALS: usize = 16;
const MAX_CHANGES: usize = 400;

/// A signal that the test has set or checked.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Followed {
    bus: usize,
    position: usize,
    index: usize,
    origin: Origin,
}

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

impl Bench {
    pub(super) fn follow(&mut self, found: SignalRef, origin: Origin) {
        let followed = Followed { bus: found.bus, position: found.position, index: found.index, origin };
        if self.followed.len() < MAX_SIGNALS && !self.followed.contains(&followed) {
            self.followed.push(followed);
        }
    }

    /// The lanes from `start` until now, as far as the records still reach.
    pub fn course(&self, start: Timestamp) -> Vec<SignalTrace<Timestamp>> {
        let signal = |followed: &Followed| {
            let message = &self.config.catalog.buses[followed.bus].database.messages[followed.position];
            let frames =
                self.devices.bus(followed.bus).ok()?.port().log().after(message.id, followed.origin, start, usize::MAX);
            let mut values: Vec<_> =
                frames.iter().filter_map(|(at, data)| Some((*at, message.read(followed.index, data)?))).collect();
            values.dedup_by_key(|(_, raw)| *raw);
            let signal = &message.signals[followed.index];
            Some(SignalTrace {
                name: signal.name.clone(),
                kind: if followed.origin == Origin::Tx { TraceKind::Sent } else { TraceKind::Received },
                changes: thinned(values).into_iter().map(|(at, raw)| (at, signal.describe(raw))).collect(),
            })
        };
        let frames = |(index, screen): (usize, &crate::config::ScreenConfig)| {
            let shown = self.devices.display(index).ok()?.history().between(start, Timestamp::now());
            let changes =
                shown.iter().filter(|shown| shown.from > start).map(|shown| (shown.from, String::new())).collect();
            Some(SignalTrace {
                name: format!("display {}", screen.name),
                kind: TraceKind::Frames,
                changes: thinned(changes),
            })
        };
        self.followed
            .iter()
            .filter_map(signal)
            .chain(self.config.screens.iter().enumerate().filter_map(frames))
            .collect()
    }
}
