//! When a display that must be asked for each picture took them.
//!
//! A picture stands for the time before it was asked for, back to the picture before. So what the history shows at an
//! instant was on the screen then or later, and an old screen cannot pass for the answer to a stimulus.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_SNAPSHOTS: usize = 1 << 16;

#[derive(Default)]
pub struct Snapshots(Mutex<State>);

#[derive(Default)]
struct State {
    taken: VecDeque<Snapshot>,
    pinned: Timestamp,
}

/// The picture is from some moment between the two.
#[derive(Clone, Copy)]
struct Snapshot {
    asked: Timestamp,
    arrived: Timestamp,
}

impl Snapshots {
    /// `store` puts the picture, or the lack of one, into the history from the instant that it is given.
    pub fn add(&self, asked: Timestamp, arrived: Timestamp, store: impl FnOnce(Timestamp)) {
        let state = &mut *lock(&self.0);
        let previous = state.taken.back().map_or(Timestamp::default(), |last| last.asked);
        store(previous.max(state.pinned) + Duration::from_nanos(1));
        if state.taken.len() == MAX_SNAPSHOTS {
            state.taken.pop_front();
        }
        state.taken.push_back(Snapshot { asked, arrived });
    }

    /// Keeps later pictures from standing for the time up to `instant`, at which a stimulus may begin.
    pub fn pin(&self, instant: Timestamp) {
        let pinned = &mut lock(&self.0).pinned;
        *pinned = instant.max(*pinned);
    }

    pub fn complete_until(&self) -> Timestamp {
        lock(&self.0).taken.back().map_or(Timestamp::default(), |last| last.asked)
    }

    /// By when the picture that stands for `instant` was taken.
    pub fn taken_by(&self, instant: Timestamp) -> Timestamp {
        let taken = &lock(&self.0).taken;
        taken.get(taken.partition_point(|snapshot| snapshot.asked < instant)).map_or(instant, |next| next.arrived)
    }

    /// The longest that something may have been shown, at some time from `start` to `end`, and be in no picture.
    pub fn longest_blind(&self, start: Timestamp, end: Timestamp) -> Duration {
        let taken = &lock(&self.0).taken;
        let first = taken.partition_point(|snapshot| snapshot.asked < start).saturating_sub(1);
        let pairs = taken.range(first..).zip(taken.range(first..).skip(1));
        let gaps = pairs
            .take_while(|(before, _)| before.asked <= end)
            .map(|(before, after)| after.arrived.since(before.asked));
        gaps.max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::clock::millis;

    #[test]
    fn a_picture_stands_for_the_time_before_it_and_a_short_span_hides_no_gap() {
        let (snapshots, at) = (Snapshots::default(), |time| Timestamp::default() + millis(time));
        let add = |asked, arrived| {
            let mut stored = at(0);
            snapshots.add(at(asked), at(arrived), |from| stored = from);
            stored.since(at(0)).as_millis()
        };
        assert_eq!([add(100, 400), add(400, 700)], [0, 100]);
        snapshots.pin(at(710));
        assert_eq!([add(700, 1500), add(1500, 1600)], [710, 710]);
        assert_eq!([snapshots.taken_by(at(400)), snapshots.taken_by(at(401))], [at(700), at(1500)]);
        assert_eq!(snapshots.longest_blind(at(200), at(210)), millis(600));
        assert_eq!(snapshots.longest_blind(at(200), at(410)), millis(1100));
    }
}
