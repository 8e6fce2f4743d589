//! The recent frames of a bus, by id.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use crate::dbc::{BusEvent, CanId, Message, Origin};
use crate::device::Outages;
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_FRAMES_PER_ID: usize = 16_384;
/// Past this, as on a bus whose ids carry data, each id keeps only its last few.
const MAX_FRAMES: usize = 1_000_000;
const MAX_IDS: usize = 16_384;

type Tap = Box<dyn FnMut(Timestamp, &BusEvent) + Send>;

#[derive(Default)]
pub struct CanLog {
    frames: Mutex<Frames>,
    tap: Mutex<Option<Tap>>,
    /// The J1939 messages, whose frames are kept under their own id whichever they come with.
    groups: Mutex<Vec<Message>>,
    pub outages: Outages,
}

#[derive(Default)]
struct Frames {
    by_id: HashMap<(CanId, Origin), IdLog>,
    count: usize,
    /// When frames of any id were last lost before we could read them.
    overrun_at: Option<Timestamp>,
}

#[derive(Default)]
struct IdLog {
    payloads: VecDeque<(Timestamp, Vec<u8>)>,
    forgotten_until: Option<Timestamp>,
}

impl CanLog {
    /// Passes every event from now on to `tap` as well.
    pub fn set_tap(&self, tap: impl FnMut(Timestamp, &BusEvent) + Send + 'static) {
        *lock(&self.tap) = Some(Box::new(tap));
    }

    pub fn know(&self, messages: &[Message]) {
        *lock(&self.groups) = messages
            .iter()
            .filter(|message| message.is_j1939)
            .map(|message| Message { signals: Vec::new(), ..message.clone() })
            .collect();
    }

    pub fn push(&self, at: Timestamp, event: BusEvent) {
        lock(&self.tap).iter_mut().for_each(|tap| tap(at, &event));
        let BusEvent::Data(mut frame, origin) = event else { return };
        let accepted = lock(&self.groups)
            .iter()
            .filter(|message| message.accepts(frame.id))
            .map(|message| message.id)
            .min_by_key(|id| *id != frame.id);
        frame.id = accepted.unwrap_or(frame.id);
        let Frames { by_id, count, overrun_at } = &mut *lock(&self.frames);
        if by_id.len() == MAX_IDS && !by_id.contains_key(&(frame.id, origin)) {
            *overrun_at = Some(at);
            return;
        }
        let track = by_id.entry((frame.id, origin)).or_default();
        if track.payloads.len() >= if *count < MAX_FRAMES { MAX_FRAMES_PER_ID } else { 16 } {
            track.forgotten_until = track.payloads.pop_front().map(|(at, _)| at);
        } else {
            *count += 1;
        }
        let at = track.payloads.back().map_or(at, |(last, _)| at.max(*last));
        track.payloads.push_back((at, frame.data));
    }

    pub fn note_overrun(&self, at: Timestamp) {
        lock(&self.frames).overrun_at = Some(at);
    }

    /// Whether every frame of the device with this id since `instant` is here.
    pub fn is_whole_since(&self, id: CanId, instant: Timestamp) -> bool {
        let frames = lock(&self.frames);
        frames.by_id.get(&(id, Origin::Rx)).and_then(|track| track.forgotten_until).max(frames.overrun_at)
            < Some(instant)
    }

    /// What `pick` makes of the last frame up to `instant` that it takes.
    pub fn last<T>(&self, id: CanId, instant: Timestamp, pick: impl Fn(Timestamp, &[u8]) -> Option<T>) -> Option<T> {
        let frames = lock(&self.frames);
        let payloads = &frames.by_id.get(&(id, Origin::Rx))?.payloads;
        payloads
            .range(..payloads.partition_point(|(at, _)| *at <= instant))
            .rev()
            .find_map(|(at, data)| pick(*at, data))
    }

    /// What `pick` makes of the first frame after `instant` that it takes.
    pub fn first<T>(&self, id: CanId, instant: Timestamp, pick: impl Fn(Timestamp, &[u8]) -> Option<T>) -> Option<T> {
        let frames = lock(&self.frames);
        let payloads = &frames.by_id.get(&(id, Origin::Rx))?.payloads;
        payloads.range(payloads.partition_point(|(at, _)| *at <= instant)..).find_map(|(at, data)| pick(*at, data))
    }

    /// The device's frame that comes after `instant` and `skipped` others.
    pub fn nth_after(&self, id: CanId, instant: Timestamp, skipped: usize) -> Option<Vec<u8>> {
        let frames = lock(&self.frames);
        let payloads = &frames.by_id.get(&(id, Origin::Rx))?.payloads;
        payloads.get(payloads.partition_point(|(at, _)| *at <= instant) + skipped).map(|(_, data)| data.clone())
    }

    /// The last frame with this id that `is_meant`, whoever sent it.
    pub fn latest(&self, id: CanId, is_meant: impl Fn(&[u8]) -> bool) -> Option<(Timestamp, Origin, Vec<u8>)> {
        let frames = lock(&self.frames);
        let last = |origin: Origin| {
            let (at, data) = frames.by_id.get(&(id, origin))?.payloads.iter().rfind(|(_, data)| is_meant(data))?;
            Some((*at, origin, data.clone()))
        };
        [Origin::Tx, Origin::Rx].into_iter().filter_map(last).max_by_key(|(at, ..)| *at)
    }

    /// The frames with this id after `instant`.
    pub fn after(&self, id: CanId, origin: Origin, instant: Timestamp) -> Vec<(Timestamp, Vec<u8>)> {
        let frames = lock(&self.frames);
        let Some(IdLog { payloads, .. }) = frames.by_id.get(&(id, origin)) else { return Vec::new() };
        payloads.range(payloads.partition_point(|(at, _)| *at <= instant)..).cloned().collect()
    }
}
