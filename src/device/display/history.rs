//! What a display showed and when, so that a verdict does not depend on how fast we read.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use image::RgbImage;
use vision::frame::Frame;
use vision::geometry::Rect;

use crate::device::{DeviceError, Outages};
use crate::util::clock::Timestamp;
use crate::util::sync::lock;

const MAX_BYTES: usize = 160 << 20;
const MAX_FRAMES: usize = 4096;
const MAX_PAUSES: usize = 1 << 17;
const MIN_PAUSE: Duration = Duration::from_millis(10);

/// A frame and its time on the display.
#[derive(Clone)]
pub struct Shown {
    pub frame: Frame,
    pub from: Timestamp,
    /// When the picture next changed, if it has.
    pub until: Option<Timestamp>,
    /// How long the frames just before this one were shown that had to be dropped.
    pub gap_before: Duration,
    /// How much earlier than `from` it may have come: the time since the frame before.
    pub uncertainty: Duration,
    own_bytes: usize,
}

/// When a source that sends frames at a rate has sent them, changed or not.
#[derive(Default)]
struct Samples {
    last: Option<Timestamp>,
    /// The longer pauses.
    pauses: VecDeque<(Timestamp, Timestamp)>,
}

pub struct History {
    /// Never empty, and ordered by time.
    frames: Mutex<VecDeque<Shown>>,
    most_bytes: usize,
    noise: AtomicU8,
    outages: Outages,
    samples: Mutex<Samples>,
    /// How often a source that does not say when it looks at the screen does so.
    sample_interval: Duration,
}

impl History {
    pub fn new(first: &RgbImage) -> Self {
        Self::starting_with(Frame::new(first))
    }

    /// For a source that has yet to give a picture, and whose size is not known.
    pub fn empty() -> Self {
        Self::starting_with(Frame::without_signal(Rect::new(0, 0, 640, 360)))
    }

    fn starting_with(frame: Frame) -> Self {
        let own_bytes = frame.bytes_beyond(None);
        let shown = Shown {
            frame,
            from: Timestamp::default(),
            until: None,
            gap_before: Duration::ZERO,
            uncertainty: Duration::ZERO,
            own_bytes,
        };
        Self {
            frames: Mutex::new([shown].into()),
            most_bytes: MAX_BYTES,
            noise: 0.into(),
            outages: Outages::default(),
            samples: Mutex::default(),
            sample_interval: Duration::ZERO,
        }
    }

    /// Differences up to this are not recorded, so that a grabber's noise does not fill the history.
    pub fn set_noise(&self, noise: u8) {
        self.noise.store(noise, Ordering::Relaxed);
    }

    /// Notes a good frame of a source with a frame rate, after it has been pushed or found unchanged.
    pub fn note_sample(&self, at: Timestamp) {
        let last = lock(&self.samples).last.replace(at);
        last.filter(|last| at.since(*last) > MIN_PAUSE).into_iter().for_each(|last| self.note_pause(last, at));
    }

    pub fn note_pause(&self, from: Timestamp, to: Timestamp) {
        let pauses = &mut lock(&self.samples).pauses;
        if pauses.len() == MAX_PAUSES {
            pauses.pop_front();
        }
        pauses.push_back((from, to));
    }

    pub fn sampled_every(self, sample_interval: Duration) -> Self {
        Self { sample_interval, ..self }
    }

    /// The longest time between two frames of the source, from `start` to `end`.
    pub fn longest_blind(&self, start: Timestamp, end: Timestamp) -> Duration {
        lock(&self.samples)
            .pauses
            .iter()
            .map(|(from, to)| end.min(*to).since(start.max(*from)))
            .fold(self.sample_interval, Duration::max)
    }

    pub fn outages(&self) -> &Outages {
        &self.outages
    }

    /// From `at` until the next picture there is none, so that the last one cannot pass for the present.
    pub fn begin_outage(&self, at: Timestamp, cause: DeviceError, is_excusable: bool) {
        self.outages.begin(at, cause, is_excusable);
        let last = self.latest().frame;
        if last.has_signal() {
            self.add(Frame::without_signal(last.bounds()), &last, at);
        }
    }

    #[cfg(test)]
    pub fn with_budget(self, most_bytes: usize) -> Self {
        Self { most_bytes, ..self }
    }

    pub fn push(&self, picture: &RgbImage, at: Timestamp) {
        let previous = self.latest().frame;
        self.add(Frame::following(Some(&previous), picture, self.noise.load(Ordering::Relaxed)), &previous, at);
        self.outages.end(at);
    }

    fn add(&self, frame: Frame, previous: &Frame, at: Timestamp) {
        let own_bytes = frame.bytes_beyond(Some(previous));
        if own_bytes == 0 {
            return;
        }
        let mut frames = lock(&self.frames);
        let at = frames.back().map_or(at, |last| at.max(last.from));
        if let Some(last) = frames.back_mut() {
            last.until = Some(at);
        }
        let uncertainty = lock(&self.samples).last.map_or(self.sample_interval, |last| at.since(last));
        frames.push_back(Shown { frame, from: at, until: None, gap_before: Duration::ZERO, uncertainty, own_bytes });
        while frames.len() > 2
            && (frames.len() > MAX_FRAMES
                || frames.iter().map(|shown| shown.own_bytes).sum::<usize>() > self.most_bytes)
        {
            drop_one_frame(&mut frames, at);
        }
    }

    /// Keeps only the frame on display. For when nothing will ask about an earlier time again.
    pub fn forget_past(&self) {
        let mut frames = lock(&self.frames);
        let past = frames.len() - 1;
        frames.drain(..past);
        frames[0].own_bytes = frames[0].frame.bytes_beyond(None);
    }

    pub fn latest(&self) -> Shown {
        let frames = lock(&self.frames);
        frames[frames.len() - 1].clone()
    }

    /// The frame on display at `instant`. If that one was dropped, the next one that is kept.
    pub fn at(&self, instant: Timestamp) -> Shown {
        let frames = lock(&self.frames);
        let index = frames.partition_point(|shown| shown.until.is_some_and(|until| until <= instant));
        frames[index.min(frames.len() - 1)].clone()
    }

    /// The frames on display at some time from `start` to `end`.
    pub fn between(&self, start: Timestamp, end: Timestamp) -> Vec<Shown> {
        let frames = lock(&self.frames);
        let first = frames.partition_point(|shown| shown.until.is_some_and(|until| until <= start));
        frames.range(first..).take_while(|shown| shown.from <= end).cloned().collect()
    }

    /// The longest stretch from `start` to `end` whose frames were dropped.
    pub fn longest_gap(&self, start: Timestamp, end: Timestamp) -> Duration {
        let frames = lock(&self.frames);
        let overlap = |shown: &Shown| shown.from.min(end).since((shown.from - shown.gap_before).max(start));
        frames.iter().map(overlap).max().unwrap_or_default()
    }
}

/// Drops the frame whose loss leaves the smallest gap for its age: the recent past stays whole, the
/// older past gets coarse, and a picture that stood for long outlives an animation's frames.
fn drop_one_frame(frames: &mut VecDeque<Shown>, now: Timestamp) {
    let gap = |index: usize| frames[index + 1].from.since(frames[index].from) + frames[index].gap_before;
    let loss = |index: usize| gap(index).as_secs_f64() / now.since(frames[index + 1].from).as_secs_f64().max(1e-3);
    let dropped = (0..frames.len() - 1).min_by(|a, b| loss(*a).total_cmp(&loss(*b))).unwrap_or(0);
    let gap_before = gap(dropped);
    frames.remove(dropped);
    let own_bytes = frames[dropped].frame.bytes_beyond(dropped.checked_sub(1).map(|before| &frames[before].frame));
    frames[dropped] = Shown { gap_before, own_bytes, ..frames[dropped].clone() };
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::util::clock::millis;

    #[test]
    fn a_full_history_stays_in_its_budget_and_admits_its_gaps() {
        let grey = |level: u8| RgbImage::from_pixel(64, 64, Rgb([level; 3]));
        let history = History::new(&grey(0)).with_budget(20 * 64 * 64 * 3);
        let at = |tick: u64| Timestamp::default() + millis(1000 + 10 * tick);
        for tick in 1..=200 {
            history.push(&grey(tick as u8), at(tick));
        }
        assert_eq!(history.between(at(0), at(200)).len(), 20);
        assert_eq!(history.at(at(199) + millis(5)).frame.picture(), grey(199));
        assert_eq!(history.longest_gap(at(198), at(200)), Duration::ZERO);
        assert!(history.longest_gap(at(1), at(100)) > millis(50));

        history.forget_past();
        history.push(&grey(0), at(300));
        let kept: Vec<_> = history.between(at(0), at(300)).iter().map(|shown| shown.frame.picture()).collect();
        assert_eq!(kept, [grey(200), grey(0)]);
    }
}
