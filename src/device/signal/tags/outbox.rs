//! What the bench has written to each tag, and whether that has reached the device.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::util::clock::Timestamp;

const MAX_TRACE: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub struct Write {
    pub tag: usize,
    pub raw: i128,
    at: Timestamp,
}

#[derive(Default)]
struct Writes {
    recent: VecDeque<Write>,
    /// When the device took the last, or why it never will.
    outcome: Option<Result<Timestamp, String>>,
}

/// It holds one value for each tag. A newer one takes the place of one that has not gone out.
#[derive(Default)]
pub struct Outbox {
    by_tag: BTreeMap<usize, Writes>,
    queued: BTreeSet<usize>,
}

impl Outbox {
    pub fn queue(&mut self, tag: usize, raw: i128) {
        let writes = self.by_tag.entry(tag).or_default();
        if writes.recent.len() == MAX_TRACE {
            writes.recent.pop_front();
        }
        writes.recent.push_back(Write { tag, raw, at: Timestamp::now() });
        writes.outcome = None;
        self.queued.insert(tag);
    }

    pub fn last(&self, tag: usize) -> Option<Write> {
        self.by_tag.get(&tag)?.recent.back().copied()
    }

    /// They stay queued until they are settled, so that a lost connection loses none.
    pub fn queued(&self) -> Vec<Write> {
        let mut writes: Vec<Write> = self.queued.iter().filter_map(|tag| self.last(*tag)).collect();
        writes.sort_by_key(|write| write.at);
        writes
    }

    /// When the device took a write, or why it did not.
    pub fn settle(&mut self, write: Write, outcome: Result<Timestamp, String>) {
        if self.last(write.tag) == Some(write) {
            self.withdraw(write.tag);
            self.by_tag.entry(write.tag).or_default().outcome.get_or_insert(outcome);
        }
    }

    pub fn withdraw(&mut self, tag: usize) {
        self.queued.remove(&tag);
    }

    /// For a server, which holds them until they are read.
    pub fn take_queued(&mut self) -> Vec<Write> {
        let writes = self.queued();
        self.queued.clear();
        writes
    }

    /// The device got the tag's value at this instant.
    pub fn note_read(&mut self, tag: usize, at: Timestamp) {
        let writes = self.by_tag.get_mut(&tag).filter(|_| !self.queued.contains(&tag));
        if let Some(writes) = writes.filter(|writes| writes.recent.back().is_some_and(|last| last.at <= at)) {
            writes.outcome.get_or_insert(Ok(at));
        }
    }

    pub fn outcome(&self, tag: usize) -> Option<Result<Timestamp, String>> {
        self.by_tag.get(&tag)?.outcome.clone()
    }

    pub fn trace(&self, tag: usize, instant: Timestamp) -> Vec<(Timestamp, i128)> {
        let writes = self.by_tag.get(&tag).into_iter().flat_map(|writes| &writes.recent);
        writes.filter(|write| write.at > instant).map(|write| (write.at, write.raw)).collect()
    }

    pub fn last_sent(&self, tag: usize) -> Option<(Timestamp, i128)> {
        self.last(tag).map(|write| (write.at, write.raw))
    }
}
