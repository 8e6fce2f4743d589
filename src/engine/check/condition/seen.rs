//! A text, a number, a switch, a picture or a colour is on the screen.

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::Rect;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::engine::check::sample::Gap;
use crate::engine::finder::{Appearance, list, rects};
use crate::step::{Polarity, Query, Region, Selector, StepError, Truth};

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
    pub fn new(wanted: Appearance<'a>, must_be_new: bool, screen: usize) -> Self {
        Self { wanted, must_be_new, screen, last: None }
    }

    fn recall(&self, frame: &Frame, moment: Moment) -> Option<Sample> {
        let last = self.last.as_ref().filter(|last| last.polarity == moment.polarity && !moment.explains)?;
        let is_same = frame.has_signal() == last.frame.has_signal()
            && (frame.is(&last.frame) || Change::between(&last.frame, frame, last.rests_on, &[], NOISE).pixels == 0);
        is_same.then(|| last.sample.clone().on(frame, last.sample.boxes().into()))
    }

    /// Also returns the part of the frame that the answer rests on.
    fn read(&self, checker: &mut Checker, frame: &Frame, moment: Moment) -> Result<(Sample, Rect), StepError> {
        let mut sighting = checker.finder.look(frame, self.screen, &self.wanted, moment.polarity)?;
        if self.must_be_new && sighting.truth == Truth::Holds {
            let before = checker.frame(self.screen, moment.baseline())?;
            let old = checker.finder.look(&before, self.screen, &self.wanted, Polarity::Wanted)?.matches;
            sighting.matches.retain(|found| !old.iter().any(|old| old.rect.overlaps(found.rect)));
            if sighting.matches.is_empty() {
                let sample = Sample::new(false, format!("only what was there before: {}", list(&old)));
                return Ok((sample.on(frame, rects(&old)), frame.bounds()));
            }
        }
        let (actual, boxes) = match sighting.truth {
            Truth::Fails if !moment.explains => Default::default(),
            _ => checker.finder.explain(frame, self.screen, &self.wanted, &sighting)?,
        };
        let sample = match sighting.truth {
            Truth::Unknown => Sample::unknown(if sighting.is_blind { Gap::NoPlace } else { Gap::Doubt }, actual),
            truth => Sample { other_color: sighting.other_color, ..Sample::new(truth == Truth::Holds, actual) },
        };
        // What makes a heading, or the second of its kind, is the rest of the screen.
        let query = self.wanted.query;
        let is_local = sample.holds() && query.index.is_none() && !matches!(query.selector, Selector::Heading { .. });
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
        Seen::new(Appearance { query, ..self.wanted }, false, self.screen).sample(checker, moment)
    }

    fn region(&self) -> Option<&Region> {
        self.wanted.query.region.as_ref().filter(|_| self.wanted.query.relations.is_empty())
    }
}
