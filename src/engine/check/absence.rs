//! `absent`: every frame from the window's start on, until the forbidden thing has stayed away for long enough.

use std::time::Duration;

use super::checker::{Checker, Moment};
use super::condition::Subject;
use super::formula::{Leaf, MAX_FADE, next_look};
use super::sample::{Gap, Judged, Sample};
use super::window::Window;
use crate::step::PlanDuration;
use crate::util::clock::Timestamp;

/// Two flashes of a slow warning.
const BLINKING_SPAN: Duration = Duration::from_millis(2200);
const MAX_BLINKING_LOOKS: usize = 24;

/// How much time the forbidden thing gets to go.
#[derive(Clone, Copy, PartialEq)]
enum Grace {
    /// It is new, so a warning that came and went must not pass.
    None,
    /// It was there before the stimulus. Once it has gone, it must not come back.
    UntilGone,
    /// Something like it was there before. That may go, but a sure sighting is new.
    WhileDoubtful,
    UntilDeadline,
}

pub struct AbsenceWatch {
    duration: Duration,
    /// The first instant that has not been looked at, once one has.
    next: Option<Timestamp>,
    grace: Grace,
    has_gone: bool,
    /// Since when it has surely not been there, and the first look that said so.
    clear: Option<(Timestamp, Sample)>,
    /// The last look that was not clear, as an answer to "is it absent".
    objection: Option<(Timestamp, Sample)>,
}

impl AbsenceWatch {
    pub fn new(duration: Duration) -> Self {
        Self { duration, next: None, grace: Grace::None, has_gone: false, clear: None, objection: None }
    }

    /// Whether it is absent at `instant`, which never goes back. With `is_whole`, whether it stays so.
    pub fn sample(
        &mut self,
        leaf: &mut Leaf,
        checker: &mut Checker,
        window: &Window,
        instant: Timestamp,
        is_whole: bool,
    ) -> Judged<Sample> {
        let (timeline, sources) = (checker.timeline, leaf.probe.sources());
        let moment = Moment::new(window.forbidden_from, &window.reference).forbidding();
        let end = if is_whole { instant.max(window.absence_from) + self.duration } else { instant };
        let mut at = match self.next {
            Some(next) => next,
            None => self.begin(leaf, checker, window, moment)?,
        };
        if self.grace == Grace::UntilDeadline
            || self.grace == Grace::UntilGone && self.clear.is_none() && !self.has_gone
        {
            // It may come and go as it likes until then, and a closing animation is costly to read.
            self.clear.take_if(|_| at < instant);
            at = at.max(instant);
        }
        while at <= end && !self.is_final() && (at <= instant || self.clear_at(instant).is_some()) {
            timeline.ensure_running()?;
            let shown = leaf.sample(checker, moment.at(at))?;
            let next = next_look(&shown, at, end);
            self.note(leaf, checker, moment.at(at), shown)?;
            at = if at < end && self.clear.is_some() || at < instant && !self.is_final() {
                timeline.next_event(
                    &sources,
                    at,
                    if self.clear_at(instant).is_some() { next } else { next.min(instant.max(at)) },
                )?
            } else {
                at + Duration::from_nanos(1)
            };
        }
        self.next = Some(at);
        match (self.clear_at(instant), &self.objection) {
            (Some(first), _) if is_whole => {
                let from = if self.grace == Grace::None { window.start } else { instant };
                timeline.ensure_kept(&sources, [from, end], Duration::ZERO)?;
                timeline.ensure_read_since(window.reference.began)?;
                timeline.ensure_snapshots_suffice(&sources, [from, end])?;
                let actual = format!("nothing like it was there for {}", PlanDuration(self.duration));
                Ok(Sample { looked_until: Some(end), view: first.view.clone(), ..Sample::new(true, actual) })
            }
            (Some(first), _) => Ok(Sample { view: first.view.clone(), ..Sample::new(true, "") }),
            (None, objection) => {
                let (seen_at, objection) = objection.clone().unwrap_or((instant, Sample::new(false, "it was there")));
                let wake = [Some(seen_at), self.clear.as_ref().map(|(since, _)| *since), objection.expires];
                let expires = wake.into_iter().flatten().filter(|wake| *wake > instant).min();
                Ok(Sample { expires, looked_until: objection.is_final.then_some(seen_at), ..objection })
            }
        }
    }

    fn begin(&mut self, leaf: &mut Leaf, checker: &mut Checker, window: &Window, moment: Moment) -> Judged<Timestamp> {
        let is_event = leaf.probe.subject() == Subject::Event;
        self.grace = if window.waits_for_absence {
            Grace::UntilDeadline
        } else if is_event || leaf.sample(checker, moment)?.may_hold() {
            match leaf.sample(checker, moment.baseline())? {
                // A cyclic message is gone between any two of its frames.
                before if before.holds() && is_event => Grace::UntilDeadline,
                before if before.holds() => Grace::UntilGone,
                before if before.may_hold() => Grace::WhileDoubtful,
                _ => Grace::None,
            }
        } else {
            Grace::None
        };
        Ok(window.forbidden_from)
    }

    fn is_final(&self) -> bool {
        self.objection.as_ref().is_some_and(|(_, objection)| objection.is_final)
    }

    fn clear_at(&self, instant: Timestamp) -> Option<&Sample> {
        self.clear.as_ref().filter(|(since, _)| *since <= instant).map(|(_, first)| first)
    }

    fn note(&mut self, leaf: &mut Leaf, checker: &mut Checker, moment: Moment, mut shown: Sample) -> Judged<()> {
        let (timeline, at) = (checker.timeline, moment.instant);
        if shown.fails() {
            self.clear.get_or_insert((at, shown));
            return Ok(());
        }
        let was_clear = self.clear.take().map(|(since, _)| at.since(since));
        self.has_gone |= was_clear.is_some_and(|clear_for| clear_for >= timeline.rest());
        if self.grace == Grace::None
            && shown.may_hold()
            && at < timeline.reaction_end()
            && was_blinking(leaf, checker, moment)?
        {
            self.grace = Grace::UntilGone;
        }
        let is_final = match (shown.gap, self.grace) {
            (_, Grace::UntilDeadline) | (Some(Gap::NoPlace | Gap::Covered), _) => false,
            // An application may go dark between two screens, but not out of the blue.
            (Some(Gap::NotRunning), _) => was_clear.is_some() && !timeline.is_in_transition(at),
            (_, Grace::UntilGone) | (Some(Gap::Doubt), Grace::WhileDoubtful) if !self.has_gone => false,
            // A blinking one may flash once more before the device has taken the stimulus in.
            (_, Grace::UntilGone) if at < timeline.reaction_end() => {
                shown.expires = Some(timeline.reaction_end());
                false
            }
            _ => true,
        };
        let mut instant = at;
        while is_final && shown.gap == Some(Gap::Doubt) && instant < at + MAX_FADE {
            // What fades in is doubtful at first.
            instant = timeline.next_event(&leaf.probe.sources(), instant, at + MAX_FADE)?;
            shown = Some(leaf.sample(checker, moment.at(instant))?).filter(Sample::holds).unwrap_or(shown);
        }
        self.objection = Some((at, Sample { is_final, ..shown.negated() }));
        Ok(())
    }
}

/// Whether it came twice in the moments before the stimulus, which may have caught it between two flashes.
fn was_blinking(leaf: &mut Leaf, checker: &mut Checker, moment: Moment) -> Judged<bool> {
    let (&[screen], Subject::ScreenContent) = (&leaf.probe.sources().screens[..], leaf.probe.subject()) else {
        return Ok(false);
    };
    let (began, mut flashes, mut was_lit) = (moment.reference.began, 0, false);
    // A warning that two earlier stimuli have each brought up does not blink.
    let from = checker.timeline.previous_stimulus(began).into_iter().fold(began - BLINKING_SPAN, Timestamp::max);
    let frames = checker.timeline.shown_between(screen, [from.min(began), began])?;
    for shown in frames.iter().rev().step_by(frames.len().div_ceil(MAX_BLINKING_LOOKS).max(1)) {
        let is_lit = leaf.probe.sample(checker, moment.at(shown.from))?.holds();
        flashes += u32::from(is_lit && !was_lit);
        was_lit = is_lit;
        if flashes == 2 {
            return Ok(true);
        }
    }
    Ok(false)
}
