//! A check as a tree of conditions, each wanted or absent, that can be sampled at an instant.

use std::ops::ControlFlow;
use std::time::Duration;

use vision::change::is_blank;

use super::absence::AbsenceWatch;
use super::checker::{Checker, Moment};
use super::condition::{Probe, Subject, probe};
use super::sample::{Gap, Judged, Sample};
use super::window::Window;
use crate::config::BenchConfig;
use crate::engine::invalid;
use crate::engine::timeline::Sources;
use crate::step::{Check, Condition, Polarity, StepError};
use crate::util::clock::Timestamp;

pub struct Formula<'a> {
    root: Node<'a>,
    pub sources: Sources,
}

enum Node<'a> {
    Wanted(Leaf<'a>),
    Absent(Leaf<'a>, Box<AbsenceWatch>),
    AtLeast(usize, Vec<Node<'a>>),
}

/// A condition, under the rules that its subject brings.
pub struct Leaf<'a> {
    pub probe: Box<dyn Probe + 'a>,
    screen: usize,
}

/// How far an absence is looked at.
#[derive(Clone, Copy)]
pub enum Depth<'a> {
    /// At this instant alone.
    Instant,
    /// From the window's start up to this instant.
    SoFar(&'a Window),
    /// And on, for as long as it must last.
    Whole(&'a Window),
}

impl Leaf<'_> {
    pub fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Judged<Sample> {
        let (subject, screen) = (self.probe.subject(), self.screen);
        let mut sample = self.probe.sample(checker, moment)?;
        if !matches!(subject, Subject::ScreenContent | Subject::ScreenChange) {
            return Ok(sample);
        }
        let frame = checker.frame(screen, moment)?;
        if !sample.may_hold() && subject == Subject::ScreenContent {
            sample = match moment.polarity {
                Polarity::Forbidden => checker.not_running(screen, moment)?.unwrap_or(sample),
                Polarity::Wanted if is_blank(&frame) => Sample::blank(&frame),
                Polarity::Wanted => sample,
            };
        }
        if moment.is_baseline {
            return Ok(sample);
        }
        let region = self.probe.region().map(|region| checker.finder.area(&frame, screen, Some(region))).transpose()?;
        checker.uncovered(screen, moment.instant, region, sample)
    }
}

impl<'a> Node<'a> {
    fn new(check: &'a Check, screen: usize, config: &'a BenchConfig) -> Result<Self, StepError> {
        let screen = check.display.as_deref().map_or(Ok(screen), |name| config.screen(Some(name))).map_err(invalid)?;
        let parts =
            || check.condition.parts().iter().map(|part| Self::new(part, screen, config)).collect::<Result<_, _>>();
        Ok(match &check.condition {
            Condition::All { all } => Self::AtLeast(all.len(), parts()?),
            Condition::Any { at_least, .. } => Self::AtLeast(at_least.unwrap_or(1), parts()?),
            condition => {
                let leaf = Leaf { probe: probe(condition, screen, config)?, screen };
                if !check.presence.ends_absent() {
                    return Ok(Self::Wanted(leaf));
                }
                let duration = check.presence.lasting.unwrap_or(config.timing.absent_for).0;
                let watch = AbsenceWatch::new(duration.max(leaf.probe.min_absence()));
                Self::Absent(leaf, Box::new(watch))
            }
        })
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment, depth: Depth) -> Judged<Sample> {
        match (self, depth) {
            (Self::Wanted(leaf), _) => leaf.sample(checker, moment),
            (Self::Absent(leaf, _), Depth::Instant) => leaf.sample(checker, moment.forbidding()).map(Sample::negated),
            (Self::Absent(leaf, watch), Depth::SoFar(window)) => {
                watch.sample(leaf, checker, window, moment.instant, false)
            }
            (Self::Absent(leaf, watch), Depth::Whole(window)) => {
                watch.sample(leaf, checker, window, moment.instant, true)
            }
            (Self::AtLeast(needed, parts), _) => {
                let samples =
                    parts.iter_mut().map(|part| part.sample(checker, moment, depth)).collect::<Judged<_>>()?;
                Ok(Sample::at_least(*needed, samples))
            }
        }
    }

    /// Each condition, and whether it is to be absent.
    fn leaves(&self) -> Vec<(&Leaf<'a>, bool)> {
        match self {
            Self::Wanted(leaf) => vec![(leaf, false)],
            Self::Absent(leaf, _) => vec![(leaf, true)],
            Self::AtLeast(_, parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    fn needs(&self, subjects: &[Subject]) -> bool {
        match self {
            Self::Wanted(leaf) => subjects.contains(&leaf.probe.subject()),
            Self::Absent(..) => false,
            Self::AtLeast(needed, parts) => parts.iter().filter(|part| !part.needs(subjects)).count() < *needed,
        }
    }

    fn is_left_over(&mut self, checker: &mut Checker, now: Moment, before: Moment) -> Judged<bool> {
        match self {
            Self::Wanted(leaf) => Ok(leaf.probe.subject() != Subject::Event
                && leaf.sample(checker, now)?.holds()
                // An old screen on which the check makes no sense does not hold it.
                && leaf.probe.sample_anywhere(checker, before).is_ok_and(|old| old.may_hold())),
            Self::Absent(..) => Ok(false),
            Self::AtLeast(_, parts) => {
                parts.iter_mut().try_fold(false, |is_so, part| Ok(is_so || part.is_left_over(checker, now, before)?))
            }
        }
    }
}

impl<'a> Formula<'a> {
    pub fn new(check: &'a Check, screen: usize, config: &'a BenchConfig) -> Result<Self, StepError> {
        let root = Node::new(check, screen, config)?;
        let sources = root.leaves().iter().map(|(leaf, _)| leaf.probe.sources()).fold(Sources::default(), Sources::and);
        Ok(Self { root, sources })
    }

    pub fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Judged<Sample> {
        self.sample_to(checker, moment, Depth::Instant)
    }

    pub fn sample_to(&mut self, checker: &mut Checker, moment: Moment, depth: Depth) -> Judged<Sample> {
        checker.timeline.ensure_running()?;
        self.root.sample(checker, moment, depth)
    }

    pub fn has_absence(&self) -> bool {
        self.root.leaves().iter().any(|(_, is_absent)| *is_absent)
    }

    /// Whether it wants something of a display, where a passing frame is not enough.
    pub fn wants_picture(&self) -> bool {
        self.root.leaves().iter().any(|(leaf, is_absent)| !is_absent && !leaf.probe.sources().screens.is_empty())
    }

    /// Whether it cannot hold unless a condition with one of these subjects does.
    pub fn needs(&self, subjects: &[Subject]) -> bool {
        self.root.needs(subjects)
    }

    /// Whether it rests on a state that was anywhere before the last stimulus, which the device may be about to end.
    pub fn is_left_over(&mut self, checker: &mut Checker, now: Moment) -> Judged<bool> {
        let timeline = checker.timeline;
        self.root.is_left_over(checker, now, Moment::before(timeline.stimulus()))
    }

    /// Reads the old screen for [`Self::is_left_over`], while the device is still busy with its answer.
    pub fn read_ahead(&self, checker: &mut Checker) -> Result<(), StepError> {
        let mut wanted = self.root.leaves().into_iter().filter(|(_, is_absent)| !is_absent);
        wanted.try_for_each(|(leaf, _)| leaf.probe.read_ahead(checker))
    }

    /// Samples the first moment, every instant at which the answer may have changed, and `end`, until `visit` breaks.
    pub fn walk<T>(
        &mut self,
        checker: &mut Checker,
        first: Moment,
        end: Timestamp,
        mut visit: impl FnMut(Timestamp, Sample) -> ControlFlow<T>,
    ) -> Judged<Option<T>> {
        let mut instant = first.instant;
        checker.timeline.reach_all(&self.sources, instant)?;
        loop {
            let sample = self.sample(checker, first.at(instant))?;
            let next_look = next_look(&sample, instant, end);
            if let ControlFlow::Break(found) = visit(instant, sample) {
                return Ok(Some(found));
            } else if instant >= end {
                return Ok(None);
            }
            instant = checker.timeline.next_event(&self.sources, instant, next_look)?;
        }
    }

    /// What fades in or out is doubtful at first. Returns the sure answer that follows a doubt, if it is `feared`.
    pub fn resolve(
        &mut self,
        checker: &mut Checker,
        moment: Moment,
        doubt: Sample,
        feared: fn(&Sample) -> bool,
    ) -> Judged<Sample> {
        if doubt.gap != Some(Gap::Doubt) {
            return Ok(doubt);
        }
        let next = self.walk(checker, moment, moment.instant + MAX_FADE, |_, sample| {
            if sample.gap == Some(Gap::Doubt) { ControlFlow::Continue(()) } else { ControlFlow::Break(sample) }
        })?;
        Ok(next.filter(feared).unwrap_or(doubt))
    }
}

pub const MAX_FADE: Duration = Duration::from_secs(1);

/// When to look again if nothing new comes.
pub fn next_look(sample: &Sample, instant: Timestamp, end: Timestamp) -> Timestamp {
    sample.expires.filter(|expires| *expires > instant).map_or(end, |expires| expires.min(end))
}
