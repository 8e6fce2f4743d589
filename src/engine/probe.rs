//! Whether a check holds at one instant of the device's time.

use std::time::Duration;

use vision::change::{Change, NOISE, is_blank};
use vision::frame::Frame;
use vision::geometry::Rect;

use super::finder::{Appearance, Content, Sighting};
use super::timeline::Stimulus;
use super::{Bench, Measurement, View};
use crate::step::{Area, Check, Condition, PlanDuration, Polarity, ReasonCode, StepError, SwitchState, Truth};
use crate::util::clock::Timestamp;

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub instant: Timestamp,
    pub screen: usize,
    /// Only what came after this counts.
    pub reference: &'a Stimulus,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Search,
    /// The last look, which must say what is there instead.
    Explain,
    /// The state as the reference stimulus began.
    Baseline,
    /// For `never`: whatever might be it counts.
    Forbid,
}

/// A frame, when it was shown, and its caption.
pub(super) type Still = (Timestamp, String, View);

#[derive(Default)]
pub(super) struct CheckResult {
    pub holds: bool,
    pub actual: String,
    pub view: Option<View>,
    /// What a `read` step takes from it.
    pub value: Option<String>,
    /// For a check with a duration, when it was found broken.
    pub broken_at: Option<Timestamp>,
    /// It does not hold only because the device has not said yet.
    pub is_unknown: bool,
    /// A more telling one than that of a check that does not hold.
    pub code: Option<ReasonCode>,
    pub measurements: Vec<Measurement>,
    pub film: Vec<Still>,
}

impl CheckResult {
    pub fn new(holds: bool, actual: impl ToString) -> Self {
        Self { holds, actual: actual.to_string(), ..Self::default() }
    }

    pub fn on(self, frame: &Frame, boxes: Vec<Rect>) -> Self {
        Self { view: Some(View::new(frame.clone(), boxes)), ..self }
    }

    pub fn blank(frame: &Frame) -> Self {
        let (code, actual) = if frame.has_signal() {
            (ReasonCode::BlankScreen, "the screen is blank")
        } else {
            (ReasonCode::NoPicture, "the device gives no picture")
        };
        Self { code: Some(code), ..Self::new(false, actual) }.on(frame, Vec::new())
    }
}

impl Bench {
    pub(super) fn screen_of(&self, check: &Check, inherited: usize) -> Result<usize, StepError> {
        check
            .display
            .as_deref()
            .map_or(Ok(inherited), |name| self.config.screen(Some(name)))
            .map_err(|why| ReasonCode::InvalidStep.because(why))
    }

    pub(super) fn probe(&mut self, check: &Check, probe: Probe) -> Result<CheckResult, StepError> {
        self.ensure_running()?;
        let probe = Probe { screen: self.screen_of(check, probe.screen)?, ..probe };
        match &check.condition {
            Condition::Picture { picture } => {
                let frame = self.frame_for(probe)?;
                let finding = if is_blank(&frame) {
                    CheckResult::blank(&frame)
                } else {
                    CheckResult::new(true, "the display shows a picture").on(&frame, Vec::new())
                };
                Ok(CheckResult { holds: finding.holds == (*picture == SwitchState::On), ..finding })
            }
            Condition::Seen { .. } | Condition::Changed { .. } | Condition::Still { .. }
                if !self.frame_for(probe)?.has_signal() =>
            {
                Ok(CheckResult::blank(&self.frame_for(probe)?))
            }
            Condition::Seen { query, color, share, state, new } => {
                let look = Appearance { query, color: *color, share: *share, state: *state };
                if check.presence.ends_absent() {
                    self.probe_absent(&look, check.presence.lasting.unwrap_or(self.config.timing.absent_for), probe)
                } else {
                    self.probe_present(&look, *new, probe)
                }
            }
            Condition::Changed { area, .. } => {
                let (before, frame) =
                    (self.frame_for(Probe { purpose: Purpose::Baseline, ..probe })?, self.frame_for(probe)?);
                let change = self.change(&before, &frame, probe.screen, area)?;
                Ok(match change.extent().filter(|_| change.is_visible()) {
                    _ if is_blank(&frame) => CheckResult::blank(&frame),
                    Some(extent) => CheckResult::new(true, format!("it changed at {extent}")).on(&frame, vec![extent]),
                    None => CheckResult::new(false, "nothing changed").on(&frame, Vec::new()),
                })
            }
            Condition::Still { still, area } => {
                let first = self.frame_for(probe)?;
                self.throughout(*still, probe, "nothing moved", |bench, frame| {
                    let change = bench.change(&first, frame, probe.screen, area)?;
                    let moved = change.extent().filter(|_| change.is_visible());
                    Ok(moved
                        .map(|extent| CheckResult::new(false, format!("it moved at {extent}")).on(frame, vec![extent])))
                })
            }
            Condition::Watch(watch) => {
                Err(ReasonCode::InvalidStep
                    .because(format!("\"{watch}\" has no one moment, and needs a step of its own")))
            }
            Condition::Message { message } => {
                let away = check
                    .presence
                    .ends_absent()
                    .then(|| check.presence.lasting.unwrap_or(self.config.timing.absent_for));
                self.probe_message(message, away, probe)
            }
            Condition::Signal { signal, test } => self.probe_signal(signal, test, probe),
            Condition::Console { console } => {
                let lines = self.devices.console()?.printed().between(probe.reference.began, probe.instant);
                let found =
                    lines.iter().rev().find_map(|line| Some((&line.text, console.extract(&line.text, line.old)?)));
                Ok(match (found, lines.last()) {
                    (Some((line, value)), _) => CheckResult {
                        value: Some(value.into()),
                        ..CheckResult::new(true, format!("it printed \"{line}\""))
                    },
                    (None, Some(last)) => CheckResult::new(false, format!("its last line was \"{}\"", last.text)),
                    (None, None) => CheckResult::new(false, "it printed nothing"),
                })
            }
            Condition::All { all } => self.probe_parts(all, all.len(), probe),
            Condition::Any { any, at_least } => self.probe_parts(any, at_least.unwrap_or(1), probe),
        }
    }

    fn probe_parts(&mut self, parts: &[Check], needed: usize, probe: Probe) -> Result<CheckResult, StepError> {
        let mut findings = Vec::new();
        for part in parts {
            findings.push(self.probe(part, probe)?);
        }
        let holds = findings.iter().filter(|finding| finding.holds).count() >= needed;
        findings.retain(|finding| finding.holds == holds);
        let mut view = findings.iter().find_map(|finding| finding.view.clone());
        if let Some(view) = &mut view {
            let on_same_frame =
                findings.iter().filter_map(|finding| finding.view.as_ref()).filter(|other| other.frame.is(&view.frame));
            view.boxes = on_same_frame.flat_map(|other| other.boxes.clone()).collect();
        }
        Ok(CheckResult {
            view,
            broken_at: findings.iter().map(|finding| finding.broken_at).min().flatten(),
            is_unknown: findings.iter().any(|finding| finding.is_unknown),
            code: findings.iter().find_map(|finding| finding.code),
            ..CheckResult::new(
                holds,
                findings.iter().map(|finding| finding.actual.as_str()).collect::<Vec<_>>().join("; "),
            )
        })
    }

    fn frame_for(&self, probe: Probe) -> Result<Frame, StepError> {
        let kept =
            probe.reference.before.get(probe.screen).cloned().flatten().filter(|_| probe.purpose == Purpose::Baseline);
        kept.map_or_else(|| Ok(self.shown(probe.screen, probe.instant)?.frame), Ok)
    }

    pub(super) fn change(&self, a: &Frame, b: &Frame, screen: usize, area: &Area) -> Result<Change, StepError> {
        let masks: Vec<Rect> =
            area.mask.iter().map(|mask| self.finder.area(b, screen, Some(mask))).collect::<Result<_, _>>()?;
        Ok(Change::between(a, b, self.finder.area(b, screen, area.region.as_ref())?, &masks, NOISE))
    }

    fn probe_present(&mut self, look: &Appearance, must_be_new: bool, probe: Probe) -> Result<CheckResult, StepError> {
        let frame = self.frame_for(probe)?;
        let polarity = if probe.purpose == Purpose::Forbid { Polarity::Forbidden } else { Polarity::Wanted };
        let mut sighting = self.finder.look(&frame, probe.screen, look, polarity)?;
        if must_be_new && sighting.truth == Truth::Holds {
            let before = self.frame_for(Probe { purpose: Purpose::Baseline, ..probe })?;
            let old = self.finder.look(&before, probe.screen, look, Polarity::Wanted)?.matches;
            sighting.matches.retain(|found| !old.iter().any(|old| old.rect.overlaps(found.rect)));
            sighting.truth = Truth::from(!sighting.matches.is_empty());
        }
        let code = (sighting.truth == Truth::Unknown).then_some(ReasonCode::Undecided);
        let holds = sighting.truth == Truth::Holds || code.is_some() && polarity == Polarity::Forbidden;
        if !holds && probe.purpose != Purpose::Explain {
            return Ok(CheckResult { code, ..CheckResult::default() });
        } else if !holds && is_blank(&frame) {
            return Ok(CheckResult::blank(&frame));
        }
        let (actual, boxes) = self.finder.explain(&frame, probe.screen, look, &sighting)?;
        Ok(CheckResult { code, ..CheckResult::new(holds, actual) }.on(&frame, boxes))
    }

    fn probe_absent(
        &mut self,
        look: &Appearance,
        lasting: PlanDuration,
        probe: Probe,
    ) -> Result<CheckResult, StepError> {
        self.throughout(lasting, probe, "nothing like it was shown", |bench, frame| {
            let content = bench.finder.content(frame)?;
            if !matches!(content, Content::Application | Content::LoneText) {
                return Ok(Some(CheckResult { actual: format!("{content:?}"), ..CheckResult::blank(frame) }));
            }
            let sighting: Sighting = bench.finder.look(frame, probe.screen, look, Polarity::Forbidden)?;
            if sighting.truth == Truth::Fails {
                return Ok(None);
            }
            let (actual, boxes) = bench.finder.explain(frame, probe.screen, look, &sighting)?;
            let code = (sighting.truth == Truth::Unknown).then_some(ReasonCode::Undecided);
            Ok(Some(CheckResult { code, ..CheckResult::new(false, actual) }.on(frame, boxes)))
        })
    }

    /// Holds if `objection` finds nothing in any frame of the span from the probe's instant on.
    fn throughout(
        &mut self,
        span: PlanDuration,
        probe: Probe,
        verdict: &str,
        mut objection: impl FnMut(&mut Self, &Frame) -> Result<Option<CheckResult>, StepError>,
    ) -> Result<CheckResult, StepError> {
        let mut object = |bench: &mut Self, frame: &Frame| {
            bench.ensure_running()?;
            if is_blank(frame) { Ok(Some(CheckResult::blank(frame))) } else { objection(bench, frame) }
        };
        let (first, end) = (self.frame_for(probe)?, probe.instant + span.0);
        if let Some(finding) = object(self, &first)? {
            return Ok(finding);
        }
        if probe.purpose != Purpose::Baseline {
            self.reach(probe.screen, end)?;
            let history = self.devices.display(probe.screen)?.history();
            let (frames, gap) = (history.between(probe.instant, end), history.longest_gap(probe.instant, end));
            // From the last, since what has come to stay is there, and a transition is costly to read.
            for shown in frames.iter().rev().filter(|shown| !shown.frame.is(&first)) {
                if let Some(finding) = object(self, &shown.frame)? {
                    return Ok(CheckResult { broken_at: Some(shown.from), ..finding });
                }
            }
            if gap > Duration::ZERO {
                return Err(frames_dropped(gap));
            }
        }
        Ok(CheckResult::new(true, format!("{verdict} for {span}")).on(&first, Vec::new()))
    }
}

pub(super) fn frames_dropped(gap: Duration) -> StepError {
    ReasonCode::FramesDropped.because(format!(
        "{} of frames that this check needs were dropped, because the screen changes faster than it can be read; \
         narrow the check with a `region`",
        PlanDuration(gap)
    ))
}
