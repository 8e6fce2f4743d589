//! A text, a number, a widget, a picture or a colour is on the screen.

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::Rect;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::engine::check::sample::Gap;
use crate::engine::finder::{Appearance, Match, MatchMode, list, rects};
use crate::step::{self, Polarity, Query, Region, Selector, StepError, Truth, ValueTest};

pub struct Seen<'a> {
    wanted: Appearance<'a>,
    /// Only a match that was not there before the stimulus counts.
    must_be_new: bool,
    screen: usize,
    last: Option<Reading>,
}

/// An answer, which stands for as long as the pixels that it rests on do.
struct Reading {
    frame: Frame,
    polarity: Polarity,
    rests_on: Rect,
    sample: Sample,
}

impl<'a> Seen<'a> {
    pub fn new(seen: &'a step::Seen, screen: usize) -> Self {
        Self { wanted: Appearance::of(seen), must_be_new: seen.new, screen, last: None }
    }

    /// The matches as they were before the last step that did something, from when they first were on the screen.
    fn before_step(&self, checker: &mut Checker) -> Result<Vec<Match>, StepError> {
        let timeline = checker.timeline;
        for stimulus in timeline.step_stimuli() {
            let frame = timeline.frame_before(stimulus, self.screen)?;
            let matches = checker.finder.find(&frame, self.screen, self.wanted.query, MatchMode::Exact)?.matches;
            if !matches.is_empty() {
                return Ok(matches);
            }
        }
        Ok(Vec::new())
    }

    fn recall(&self, frame: &Frame, moment: Moment) -> Option<Sample> {
        let last = self.last.as_ref().filter(|last| last.polarity == moment.polarity && !moment.explains)?;
        let is_same = frame.has_signal() == last.frame.has_signal()
            && (frame.is(&last.frame) || Change::between(&last.frame, frame, last.rests_on, &[], NOISE).pixels == 0);
        is_same.then(|| last.sample.clone().on(frame, last.sample.boxes().into()))
    }

    /// Also returns the part of the frame that the answer rests on.
    fn read(&self, checker: &mut Checker, frame: &Frame, moment: Moment) -> Result<(Sample, Rect), StepError> {
        let other = self.wanted.value.and_then(ValueTest::other);
        let compared = match &other {
            Some(other) => checker.finder.find(frame, self.screen, other, MatchMode::Exact)?.matches,
            None if self.wanted.value.is_some_and(|test| test.change.is_some()) => self.before_step(checker)?,
            None => Vec::new(),
        };
        let wanted = Appearance { compared: &compared, ..self.wanted };
        let mut sighting = checker.finder.look(frame, self.screen, &wanted, moment.polarity)?;
        if self.must_be_new && sighting.truth == Truth::Holds {
            let before = checker.frame(self.screen, moment.baseline())?;
            let old = checker.finder.look(&before, self.screen, &self.wanted, Polarity::Wanted)?.matches;
            let items = |found: &Match| found.widget.as_ref().and_then(|widget| widget.items.clone());
            sighting
                .matches
                .retain(|found| !old.iter().any(|old| old.rect.overlaps(found.rect) && items(old) == items(found)));
            if sighting.matches.is_empty() {
                let sample = Sample::new(false, format!("only what was there before: {}", list(&old)));
                return Ok((sample.on(frame, rects(&old)), frame.bounds()));
            }
        }
        let (actual, boxes) = match sighting.truth {
            Truth::Fails if !moment.explains => Default::default(),
            _ => checker.finder.explain(frame, self.screen, &wanted, &sighting)?,
        };
        let sample = match sighting.truth {
            Truth::Unknown => Sample::unknown(if sighting.is_blind { Gap::NoPlace } else { Gap::Doubt }, actual),
            truth => Sample { other_color: sighting.other_color, ..Sample::new(truth == Truth::Holds, actual) },
        };
        // What makes a heading, or the second of its kind, is the rest of the screen.
        let query = self.wanted.query;
        let is_relative = query.index.is_some() || wanted.count.is_some() || query.selector.heading().is_some();
        let is_local = sample.holds() && !is_relative && other.is_none();
        let places = sighting.matches.iter().flat_map(|found| found.context.iter().chain([&found.rect]));
        let rests_on =
            places.map(|place| place.grown(3 * place.h, 2 * place.h)).reduce(Rect::union).filter(|_| is_local);
        Ok((sample.on(frame, boxes), rests_on.map_or(frame.bounds(), |area| area.clipped(frame.bounds()))))
    }
}

impl Probe for Seen<'_> {
    fn subject(&self) -> Subject {
        Subject::ScreenContent
    }

    fn sources(&self) -> Sources {
        Sources::screen(self.screen)
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let frame = checker.frame(self.screen, moment)?;
        if !frame.has_signal() {
            return Ok(Sample::blank(&frame));
        } else if let Some(known) = self.recall(&frame, moment) {
            return Ok(known);
        }
        let (sample, rests_on) = self.read(checker, &frame, moment)?;
        self.last = Some(Reading { frame, polarity: moment.polarity, rests_on, sample: sample.clone() });
        Ok(sample)
    }

    fn sample_anywhere(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let query = match &self.wanted.query.selector {
            Selector::Area {} => self.wanted.query,
            selector => &Query::new(selector.clone()),
        };
        Seen { wanted: Appearance { query, ..self.wanted }, must_be_new: false, screen: self.screen, last: None }
            .sample(checker, moment)
    }

    fn read_ahead(&self, checker: &mut Checker) -> Result<(), StepError> {
        let (timeline, query) = (checker.timeline, self.wanted.query);
        let is_text = query.selector.reference().is_none() && !matches!(query.selector, Selector::Area {});
        // A region is quick to read, and must not wait. A display of single pictures takes none meanwhile.
        if is_text && query.region.is_none() && timeline.snapshots(self.screen).is_none() {
            let before = timeline.frame_before(timeline.stimulus(), self.screen)?;
            // An error comes again where the reading is needed.
            let _ = before.has_signal().then(|| checker.finder.read(&before, before.bounds(), ""));
        }
        Ok(())
    }

    fn region(&self) -> Option<&Region> {
        self.wanted.query.region.as_ref().filter(|_| self.wanted.query.relations.is_empty())
    }
}
