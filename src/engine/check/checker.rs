//! What a check may use: the records and the finder, and no device.

use vision::change::{Change, NOISE, is_blank};
use vision::frame::Frame;
use vision::geometry::Rect;

use super::sample::{Gap, Interrupted, Judged, Keyframe, Sample};
use crate::config::BenchConfig;
use crate::engine::finder::Content;
use crate::engine::timeline::{PopUpArea, Sources};
use crate::engine::{Finder, Stimulus, Timeline, View, popups};
use crate::step::{Area, PlanDuration, Polarity, Query, ReasonCode, StepError};
use crate::util::clock::Timestamp;

/// An instant to look at, and how.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub instant: Timestamp,
    /// Only what came after this counts.
    pub reference: &'a Stimulus,
    pub polarity: Polarity,
    /// It is the state as the reference stimulus began.
    pub is_baseline: bool,
    /// Whether a miss must say what is there instead, which may cost more reading.
    pub explains: bool,
}

impl<'a> Moment<'a> {
    pub fn new(instant: Timestamp, reference: &'a Stimulus) -> Self {
        Self { instant, reference, polarity: Polarity::Wanted, is_baseline: false, explains: false }
    }

    pub fn before(reference: &'a Stimulus) -> Self {
        Self { is_baseline: true, ..Self::new(reference.began, reference) }
    }

    pub fn at(self, instant: Timestamp) -> Self {
        Self { instant, ..self }
    }

    pub fn forbidding(self) -> Self {
        Self { polarity: Polarity::Forbidden, ..self }
    }

    pub fn explained(self) -> Self {
        Self { explains: true, ..self }
    }

    pub fn baseline(self) -> Self {
        Self { polarity: self.polarity, ..Self::before(self.reference) }
    }
}

pub struct Checker<'a> {
    pub config: &'a BenchConfig,
    pub timeline: &'a Timeline,
    pub finder: &'a mut Finder,
    /// What the check names. A pop-up among these is its subject, and not in its way.
    pub named: Vec<&'a Query>,
    /// Whether a pop-up that is in the way may be closed for this check.
    pub may_dismiss: bool,
    /// Where the state was seen to hold, once it has been. A pop-up elsewhere then hides nothing.
    pub focus: Vec<Rect>,
    /// What a change is measured from. A state that must last keeps those of its own step.
    pub step_stimuli: Vec<Stimulus>,
}

impl Checker<'_> {
    pub fn frame(&self, screen: usize, moment: Moment) -> Result<Frame, StepError> {
        if moment.is_baseline {
            return self.timeline.frame_before(moment.reference, screen);
        }
        Ok(self.timeline.shown(screen, moment.instant)?.frame)
    }

    pub fn change(&self, a: &Frame, b: &Frame, screen: usize, area: &Area) -> Result<Change, StepError> {
        let masks = area.mask.iter().map(|mask| self.finder.area(b, screen, Some(mask)));
        let masks: Vec<Rect> = masks.collect::<Result<_, _>>()?;
        Ok(Change::between(a, b, self.finder.area(b, screen, area.region.as_ref())?, &masks, NOISE))
    }

    fn popup_at(&mut self, screen: usize, instant: Timestamp) -> Result<Option<PopUpArea>, StepError> {
        if let Some(closing) = self.timeline.closing_popup(screen, instant) {
            return Ok(Some(closing));
        }
        let frame = self.timeline.shown(screen, instant)?.frame;
        let found = popups::find(self.finder, &frame, screen, &popups::unnamed(self.config, screen, &self.named))?;
        found.map(|(_, sign)| popups::area(self.timeline, screen, instant, sign)).transpose()
    }

    /// The sample, unless it rests on a declared pop-up or on what that hides. `region` is all that was searched.
    pub fn uncovered(
        &mut self,
        screen: usize,
        instant: Timestamp,
        region: Option<Rect>,
        sample: Sample,
    ) -> Judged<Sample> {
        if popups::unnamed(self.config, screen, &self.named).is_empty() {
            return Ok(sample);
        }
        let mut popup = self.popup_at(screen, instant)?;
        if popup.is_none() && !sample.holds() && !self.focus.is_empty() {
            // One that fades in hides what is behind it before it can be read itself.
            popup = self.popup_at(screen, self.timeline.next_rest(screen, instant)?)?;
        }
        let is_in_the_way = popup.is_some_and(|popup| match (sample.boxes(), &self.focus[..]) {
            (found @ [_, ..], _) if sample.may_hold() => found.iter().all(|place| place.overlaps(popup.body)),
            (_, focus @ [_, ..]) => focus.iter().any(|place| place.overlaps(popup.shade)),
            _ => region.is_none_or(|region| region.overlaps(popup.shade)),
        });
        match is_in_the_way {
            false => Ok(sample),
            true if self.may_dismiss && instant > self.timeline.cleared() => Err(Interrupted::PopUp(screen)),
            true => {
                let frame = self.timeline.shown(screen, instant)?.frame;
                Ok(Sample::unknown(Gap::Covered, "a pop-up was in the way").on(&frame, Vec::new()))
            }
        }
    }

    /// Why a frame shows nothing to be absent, if it does not.
    pub fn not_running(&mut self, screen: usize, moment: Moment) -> Result<Option<Sample>, StepError> {
        let frame = self.frame(screen, moment)?;
        let content = self.finder.content(&frame)?;
        let (code, shown) = match content {
            Content::Application => return Ok(None),
            Content::NoSignal | Content::Black | Content::Plain => return Ok(Some(Sample::blank(&frame))),
            Content::LoneText if !self.was_blank(screen, [moment.reference.began, moment.instant])? => return Ok(None),
            Content::LonePointer => (ReasonCode::BlankScreen, "a pointer"),
            Content::TestPattern => (ReasonCode::Undecided, "a test pattern"),
            Content::Logo | Content::LoneText => (ReasonCode::Undecided, "what may be a boot screen"),
        };
        let proven = self.timeline.health.proven_frame(screen).map(|proven| self.finder.content(proven)).transpose()?;
        let why = format!("the screen shows only {shown}; if that is the application, first expect something on it");
        Ok((proven != Some(content))
            .then(|| Sample::unknown(Gap::NotRunning, why).with_code(code).on(&frame, Vec::new())))
    }

    fn was_blank(&self, screen: usize, span: [Timestamp; 2]) -> Result<bool, StepError> {
        Ok(self.timeline.shown_between(screen, span)?.iter().any(|shown| is_blank(&shown.frame)))
    }

    /// The frames at these instants, each captioned with its time since the stimulus.
    pub fn keyframes<'c>(
        &self,
        sources: &Sources,
        reference: &Stimulus,
        moments: impl IntoIterator<Item = (Timestamp, &'c str)>,
        boxes: &[Rect],
    ) -> Result<Vec<Keyframe>, StepError> {
        let Some(&screen) = sources.screens.first() else { return Ok(Vec::new()) };
        let keyframe = |(at, caption): (Timestamp, &str)| {
            let moment = Moment { is_baseline: at == reference.began, ..Moment::new(at, reference) };
            let view = View::new(self.frame(screen, moment)?, boxes.into());
            Ok((at, format!("+{}, {caption}", PlanDuration(at.since(reference.at()))), view))
        };
        moments.into_iter().map(keyframe).collect()
    }
}
