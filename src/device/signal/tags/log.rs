//! What each tag's value has been, and when the device last stood by it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use crate::device::signal::{Author, Reading};
use crate::util::clock::{Timestamp, millis};

const MAX_UPDATES: usize = 1_000_000;
const MAX_UPDATES_PER_TAG: usize = 16_384;
const MAX_ROUNDS: usize = 65_536;
/// Requests that follow each other more closely than this count as one round.
const MIN_REQUEST_GAP: Duration = millis(10);

/// A raw value, or why what came cannot be taken for one.
pub type Value = Result<i128, Arc<str>>;

/// One poll of all tags, or one request of a client. It stands for every value that it has not changed.
#[derive(Clone, Copy)]
struct Round {
    /// The values are no older than this.
    asked: Timestamp,
    answered: Timestamp,
    /// The longest that a value could have lasted since the round before without being seen.
    unwatched: Duration,
}

struct Update {
    at: Timestamp,
    value: Value,
    author: Author,
}

impl Update {
    /// As [`Reading::at`].
    fn stated(&self) -> Timestamp {
        if self.author == Author::Unknown { Timestamp::default() } else { self.at }
    }
}

#[derive(Default)]
struct Track {
    updates: VecDeque<Update>,
    lost_until: Option<Timestamp>,
}

impl Track {
    fn count_until(&self, instant: Timestamp) -> usize {
        self.updates.partition_point(|update| update.at <= instant)
    }
}

/// It takes its own times under its owner's lock, so that nothing is ever added to the past.
pub struct TagLog {
    tracks: Vec<Track>,
    rounds: VecDeque<Round>,
    is_polled: bool,
    /// All that the other end has had to say up to this instant is on record.
    heard: Option<Timestamp>,
    /// What came before this is no longer known to be so.
    voided: Timestamp,
}

impl TagLog {
    pub fn new(count: usize, is_polled: bool) -> Self {
        let tracks = std::iter::repeat_with(Track::default).take(count).collect();
        Self { tracks, rounds: VecDeque::new(), is_polled, heard: None, voided: Timestamp::default() }
    }

    fn push(&mut self, tag: usize, update: Update) {
        let room = (MAX_UPDATES / self.tracks.len()).min(MAX_UPDATES_PER_TAG);
        let track = &mut self.tracks[tag];
        if track.updates.len() >= room {
            track.updates.pop_front();
            track.lost_until = track.lost_until.max(track.updates.front().map(|first| first.at));
        }
        track.updates.push_back(update);
    }

    fn push_round(&mut self, round: Round) {
        if self.rounds.len() == MAX_ROUNDS {
            self.rounds.pop_front();
        }
        self.rounds.push_back(round);
    }

    /// The device has written or published it.
    pub fn receive(&mut self, tag: usize, value: Value) {
        let now = Timestamp::now();
        self.push(tag, Update { at: now, value, author: Author::Device(now) });
    }

    /// A value of unknown age, such as a server's default. It is no answer until a round stands for it.
    pub fn assume(&mut self, tag: usize, value: Value) {
        self.push(tag, Update { at: Timestamp::now(), value, author: Author::Unknown });
    }

    /// The bench has put it into its own server.
    pub fn hold_own(&mut self, tag: usize, value: Value) {
        self.push(tag, Update { at: Timestamp::now(), value, author: Author::Bench });
    }

    /// A poll's answers, in their order. A tag may have several. `sampling` is given if the device sampled by itself.
    pub fn add_poll(&mut self, asked: Timestamp, sampling: Option<Duration>, values: Vec<(usize, Value)>) {
        let (answered, before) = (Timestamp::now(), self.rounds.back().copied());
        let asked = before.map_or(asked, |before| asked.max(before.asked));
        let earliest = before.map_or(Timestamp::default(), |before| before.answered + Duration::from_nanos(1));
        let mut to_come = vec![0; self.tracks.len()];
        values.iter().for_each(|(tag, _)| to_come[*tag] += 1);
        for (tag, value) in values {
            to_come[tag] -= 1;
            if self.current(tag) != Some(&value) {
                // Each needs an instant of its own to be seen at.
                let at = (answered - Duration::from_nanos(to_come[tag])).max(earliest);
                self.push(tag, Update { at, value, author: Author::Device(at) });
            }
        }
        let unwatched = sampling.unwrap_or(answered.since(before.map_or(asked, |before| before.asked)));
        self.push_round(Round { asked, answered, unwatched });
        self.heard = Some(asked);
    }

    /// A client has shown that it is there, and so stands by what it has not changed.
    pub fn add_request(&mut self) {
        let now = Timestamp::now();
        if self.rounds.back().is_none_or(|last| now.since(last.answered) >= MIN_REQUEST_GAP) {
            self.push_round(Round { asked: now, answered: now, unwatched: Duration::ZERO });
        }
        self.heard = Some(now);
    }

    /// Messages may have been missed up to now.
    pub fn void_values(&mut self) {
        self.voided = Timestamp::now();
    }

    pub fn note_heard(&mut self, until: Timestamp) {
        self.heard = self.heard.max(Some(until));
    }

    #[cfg(feature = "opcua")]
    pub fn note_loss(&mut self, tag: usize) {
        self.tracks[tag].lost_until = Some(Timestamp::now());
    }

    pub fn heard(&self) -> Option<Timestamp> {
        self.heard
    }

    pub fn current(&self, tag: usize) -> Option<&Value> {
        self.tracks[tag].updates.back().map(|update| &update.value)
    }

    fn rounds_until(&self, instant: Timestamp) -> usize {
        self.rounds.partition_point(|round| round.answered <= instant)
    }

    pub fn reading(&self, tag: usize, instant: Timestamp) -> Option<Reading> {
        let (track, rounds) = (&self.tracks[tag], self.rounds_until(instant));
        let count = track.count_until(instant);
        let update =
            track.updates.get(count.checked_sub(1)?).filter(|last| !(last.at..=instant).contains(&self.voided))?;
        let round = rounds.checked_sub(1).map(|last| self.rounds[last]).filter(|round| round.answered >= update.at);
        let is_between_rounds = update.at != instant && round.is_none_or(|round| round.answered != instant);
        let next = track.updates.get(count).filter(|next| {
            let telling = self.rounds.range(rounds..).find(|round| round.asked >= instant);
            is_between_rounds && telling.is_none_or(|round| next.at <= round.answered)
        });
        Some(Reading {
            at: round.map_or(update.stated(), |round| round.asked.max(update.stated())),
            value: update.value.clone(),
            author: update.author,
            next: next.map(|next| next.value.clone()),
        })
    }

    /// When the tag last came, up to `instant`.
    pub fn last_update(&self, tag: usize, instant: Timestamp) -> Option<Timestamp> {
        let track = &self.tracks[tag];
        Some(track.updates.get(track.count_until(instant).checked_sub(1)?)?.stated())
    }

    pub fn next_event(&self, tag: usize, instant: Timestamp) -> Option<Timestamp> {
        let track = &self.tracks[tag];
        let update = track.updates.get(track.count_until(instant)).map(|update| update.at);
        update.into_iter().chain(self.rounds.get(self.rounds_until(instant)).map(|round| round.answered)).min()
    }

    pub fn is_complete_since(&self, tag: usize, instant: Timestamp) -> bool {
        let lacks_rounds = self.rounds.len() == MAX_ROUNDS && self.rounds_until(instant) == 0;
        !lacks_rounds && self.tracks[tag].lost_until < Some(instant)
    }

    /// How much earlier than `instant` a change that a poll found then may have happened.
    pub fn uncertainty(&self, tag: usize, instant: Timestamp) -> Duration {
        let track = &self.tracks[tag];
        let has_changed =
            track.count_until(instant).checked_sub(1).is_some_and(|last| track.updates[last].at == instant);
        let before = self.rounds.partition_point(|round| round.answered < instant).checked_sub(1);
        before
            .filter(|_| self.is_polled && has_changed)
            .map_or(Duration::ZERO, |last| instant.since(self.rounds[last].asked))
    }

    pub fn longest_unwatched(&self, [start, end]: [Timestamp; 2]) -> Duration {
        let (first, last) = (self.rounds_until(start), self.rounds_until(end));
        self.rounds
            .range(first..)
            .take(last.saturating_sub(first) + 1)
            .map(|round| round.unwatched)
            .max()
            .unwrap_or_default()
    }

    /// The device's values after `instant`.
    pub fn trace(&self, tag: usize, instant: Timestamp) -> Vec<(Timestamp, i128)> {
        let track = &self.tracks[tag];
        let updates = track.updates.range(track.count_until(instant)..).filter(|update| update.author != Author::Bench);
        updates.filter_map(|update| Some((update.at, update.value.clone().ok()?))).collect()
    }
}
