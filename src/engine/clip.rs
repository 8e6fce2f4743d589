//! The last seconds of a test that did not pass, for its report.

use std::time::Duration;

use vision::frame::Frame;

use super::{Bench, ObservationKind, View};
use crate::util::clock::Timestamp;

/// Longer than a check waits by default, so that it takes in the last stimulus.
const LENGTH: Duration = Duration::from_secs(10);
const MAX_FRAMES: usize = 24;

/// Of a test that `began` then, each with its time.
pub(super) fn take(bench: &Bench, began: Timestamp) -> Vec<(Timestamp, Frame)> {
    let (start, end) = (began.max(Timestamp::now() - LENGTH), Timestamp::now());
    let mut frames = bench.timeline.shown_between(bench.screen, [start, end]).unwrap_or_default();
    frames.retain(|shown| shown.frame.has_signal());
    // Of an animation, the frames that stood for the shortest time say least.
    while frames.len() > MAX_FRAMES {
        let stood = |index: &usize| frames[index + 1].from.since(frames[*index].from);
        frames.remove((1..frames.len() - 1).min_by_key(stood).unwrap_or(1));
    }
    frames.into_iter().map(|shown| (shown.from.max(start), shown.frame)).collect()
}

pub(super) fn store(bench: &mut Bench, frames: Vec<(Timestamp, Frame)>) {
    for (at, frame) in frames {
        bench.emit_at(at, ObservationKind::Clip, "", None, Some(View::new(frame, Vec::new())));
    }
}
