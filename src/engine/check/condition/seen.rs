//! A text, a number, a widget, a picture or a colour is on the screen.

use std::time::Duration;

use vision::change::{Change, NOISE};
use vision::frame::Frame;
use vision::geometry::{Rect, merge_overlapping};
use vision::widget::{Kind, Widget};

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::engine::check::sample::Gap;
use crate::engine::finder::{Appearance, Match, MatchMode, list, rects};
use crate::step::{self, Polarity, Query, Region, Selector, StepError, Truth, ValueTest, WidgetKind, WidgetState};

/// In pixels, across its narrower side.
const MAX_SPINNER: i32 = 26;
/// Less time since a test's start shows no more than that the screen equals itself.
const MIN_WAIT: Duration = Duration::from_secs(1);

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
    /// Where a widget has all of its state in these places, a spinner or a pulsing bar elsewhere changes nothing.
    own_places: Option<Vec<Rect>>,
    sample: Sample,
}

impl<'a> Seen<'a> {
    pub fn new(seen: &'a step::Seen, screen: usize) -> Self {
        Self { wanted: Appearance::of(seen), must_be_new: seen.new, screen, last: None }
    }

    /// The matches as they were before the last step that did something, from when they first were on the screen.
    fn before_step(&self, checker: &mut Checker, now: &Frame) -> Result<Vec<Match>, StepError> {
        let timeline = checker.timeline;
        // In a test that has only waited so far, a change counts from its start.
        let has_only_waited =
            checker.step_stimuli.is_empty() && timeline.cursor() >= timeline.stimulus().began + MIN_WAIT;
        let present = checker.finder.find(now, self.screen, self.wanted.query, MatchMode::Exact)?.matches;
        // The page before may have a button of that name.
        let may_be_it = |old: &Match| {
            present.iter().any(|own| own.rect.overlaps(old.rect))
                || old.widget.as_ref().is_some_and(|own| own.number().or(own.percent).is_some())
        };
        for stimulus in checker.step_stimuli.iter().chain(has_only_waited.then(|| timeline.stimulus())) {
            let frame = timeline.frame_before(stimulus, self.screen)?;
            let matches = checker.finder.find(&frame, self.screen, self.wanted.query, MatchMode::Exact)?.matches;
            if matches.iter().any(may_be_it) {
                return Ok(matches);
            }
        }
        Ok(Vec::new())
    }

    fn recall(&self, frame: &Frame, moment: Moment) -> Option<Sample> {
        let last = self.last.as_ref().filter(|last| last.polarity == moment.polarity && !moment.explains)?;
        let is_harmless = |area: &Rect| {
            let is_apart = last.own_places.as_ref().is_some_and(|places| !places.iter().any(|own| own.overlaps(*area)));
            is_apart && area.w.min(area.h) <= MAX_SPINNER
        };
        let changed = || {
            merge_overlapping(
                Change::between(&last.frame, frame, last.rests_on, &[], NOISE)
                    .areas
                    .into_iter()
                    .map(|area| area.grown(1, 1)),
            )
        };
        let is_same = frame.has_signal() == last.frame.has_signal()
            && (frame.is(&last.frame) || changed().iter().all(is_harmless));
        is_same.then(|| last.sample.clone().on(frame, last.sample.boxes().into()))
    }

    fn read(&self, checker: &mut Checker, frame: &Frame, moment: Moment) -> Result<Reading, StepError> {
        let reading = |sample: Sample, rests_on: Rect, own_places: Option<Vec<Rect>>| Reading {
            frame: frame.clone(),
            polarity: moment.polarity,
            rests_on,
            own_places,
            sample,
        };
        let other = self.wanted.value.and_then(ValueTest::other);
        let compared = match &other {
            Some(other) => checker.finder.find(frame, self.screen, other, MatchMode::Exact)?.matches,
            None if self.wanted.value.is_some_and(|test| test.change.is_some()) => self.before_step(checker, frame)?,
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
            // A button on a page that has just opened has not become usable.
            if self.wanted.state == Some(WidgetState::Enabled) {
                let there = checker.finder.find(&before, self.screen, self.wanted.query, MatchMode::Exact)?.matches;
                sighting.matches.retain(|found| there.iter().any(|old| old.rect.overlaps(found.rect)));
            }
            if sighting.matches.is_empty() {
                let sample = Sample::new(false, format!("only what was there before: {}", list(&old)));
                return Ok(reading(sample.on(frame, rects(&old)), frame.bounds(), None));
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
        let is_about_one = moment.polarity == Polarity::Wanted && wanted.count.is_none() && other.is_none();
        let own_places = match &sighting.matches[..] {
            [only] if is_about_one && sample.holds() => own_places(only),
            [] if sample.fails() && is_bare_dialog(query) => Some(Vec::new()),
            doubted if is_about_one && !sample.holds() => places_to_change(doubted.iter().chain(&sighting.rejected)),
            _ => None,
        };
        let rests_on = rests_on.map_or(frame.bounds(), |area| area.clipped(frame.bounds()));
        Ok(reading(sample.on(frame, boxes), rests_on, own_places))
    }
}

/// None for a widget whose state is told from its neighbours, or whose value has no box around it.
fn own_places(found: &Match) -> Option<Vec<Rect>> {
    let is_closed = |widget: &&Widget| {
        let is_boxed = matches!(widget.kind, Kind::Spinbox | Kind::Field | Kind::Dropdown);
        is_boxed || widget.kind.is_toggle() || widget.kind == Kind::Slider && widget.text.is_none()
    };
    let labels = found.context.iter().map(|label| label.grown(2 * label.h.min(16), 2));
    found.widget.as_deref().filter(is_closed).map(|own| labels.chain([own.rect.grown(6, 6)]).collect())
}

/// A widget that is not yet as it should be must change where it is. The last look of a check reads everything again.
fn places_to_change<'a>(candidates: impl Iterator<Item = &'a Match>) -> Option<Vec<Rect>> {
    let around = |found: &Match| {
        let whole = found.context.iter().copied().fold(found.widget.as_ref()?.rect, Rect::union);
        let reach = found.rect.h.clamp(8, 24);
        Some(vec![whole.grown(4 * reach, reach)])
    };
    let places: Vec<Vec<Rect>> =
        candidates.map(|found| own_places(found).or_else(|| around(found))).collect::<Option<_>>()?;
    Some(places.concat()).filter(|places| !places.is_empty())
}

/// Whether it names a dialog by no text, so that no change as small as a spinner can bring that up.
fn is_bare_dialog(query: &Query) -> bool {
    query.selector.widget().is_some_and(|name| {
        name.kind == WidgetKind::Dialog && (name.label.is_empty() || name.loose && !name.label.contains(' '))
    })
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
        let reading = self.read(checker, &frame, moment)?;
        Ok(self.last.insert(reading).sample.clone())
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
