//! Waiting for a check to hold, and concluding on it.
//!
//! A check walks through the recorded past at its own pace, so its verdict is the one that an
//! infinitely fast reader would give.

use std::time::Duration;

use super::probe::{CheckResult, Probe, Purpose, frames_dropped};
use super::sources::Sources;
use super::timeline::{MAX_MOTION, Stimulus};
use super::{Bench, ObservationKind, View};
use crate::step::{
    Check, Condition, PlanDuration, Presence, ReasonCode, SignalTest, Source, StepError, Verdict, template,
};
use crate::util::clock::Timestamp;

pub(super) struct Outcome {
    pub finding: CheckResult,
    pub instant: Timestamp,
    /// The last instant before that at which it was seen not to hold.
    pub last_false: Timestamp,
}

impl Bench {
    pub fn verify(&mut self, check: &Check) -> Result<(), StepError> {
        let check = self.filled(check)?;
        self.conclude(&check).map(drop)
    }

    /// Whether a check holds now, or within its own `timeout`. Not holding is no failure.
    pub fn holds(&mut self, check: &Check) -> Result<bool, StepError> {
        let check = Check { timeout: check.timeout.or(Some(PlanDuration(Duration::ZERO))), ..self.filled(check)? };
        let sources = self.sources(&check)?;
        self.clear_view_for(&check)?;
        // It decides what to do next, so it is about the present and not about the past.
        self.cursor = self.cursor.max(Timestamp::now() - self.rest());
        for &screen in &sources.screens {
            let settled = self.settle(screen)?;
            self.cursor = self.next_rest(screen, settled.max(self.cursor))?;
        }
        if !sources.messages.is_empty() || sources.console {
            self.cursor = self.cursor.max(self.stimulus.at() + self.config.timing.reaction.0);
        }
        match self.judge(&check, Purpose::Search)? {
            CheckResult { holds: false, code: Some(code), actual, .. } if code.verdict() == Verdict::Error => {
                Err(code.because(actual))
            }
            finding => Ok(finding.holds),
        }
    }

    /// The present, for [`Self::held_at`].
    pub fn remember(&mut self) -> Result<Stimulus, StepError> {
        self.look().map(|_| self.moment(self.cursor))
    }

    pub fn shown_at(&self, moment: &Stimulus) -> Result<vision::frame::Frame, StepError> {
        moment
            .before
            .get(self.screen)
            .cloned()
            .flatten()
            .map_or_else(|| Ok(self.shown(self.screen, moment.began)?.frame), Ok)
    }

    /// Whether a check's state held at a remembered moment, or may have.
    pub fn held_at(&mut self, check: &Check, moment: &Stimulus) -> Result<bool, StepError> {
        let state = Check {
            presence: Presence { absent: check.presence.ends_absent(), ..Presence::default() },
            ..self.filled(check)?.bare()
        };
        let is_cyclic = matches!(&state.condition, Condition::Signal { signal, .. } if self.config.catalog.find(signal).is_ok_and(|found| found.message.cycle.is_some()));
        let was_on = moment.before.iter().flatten().any(vision::frame::Frame::has_signal);
        match self.baseline(&state, moment) {
            Err(fault) if fault.code == ReasonCode::AmbiguousTarget => Ok(false),
            finding => finding.map(|finding| finding.holds || finding.is_unknown && is_cyclic && was_on),
        }
    }

    /// What the console has printed since then.
    pub fn printed_since(&self, moment: &Stimulus) -> Result<Vec<String>, StepError> {
        self.sleep_until(self.reaction_end())?;
        Ok(self
            .devices
            .console()?
            .printed()
            .between(moment.began, Timestamp::now())
            .into_iter()
            .map(|line| line.text)
            .collect())
    }

    /// The value that a `read` step stores.
    pub fn read(&mut self, source: &Source, timeout: Option<PlanDuration>) -> Result<String, StepError> {
        let condition = match self.filled(source)? {
            Source::Screen(query) => return self.read_screen(&query, timeout),
            Source::Diag { request, reading } => return self.read_response(request, reading, timeout),
            Source::Console { console } => Condition::Console { console },
            Source::Signal { signal } => {
                // Any value would do, also one that the device is about to change.
                self.cursor = self.cursor.max(self.reaction_end());
                Condition::Signal { signal, test: SignalTest::default() }
            }
        };
        Ok(self.conclude(&Check { timeout, ..condition.into() })?.unwrap_or_default())
    }

    fn conclude(&mut self, check: &Check) -> Result<Option<String>, StepError> {
        let finding = self.judge_undisturbed(check)?;
        let screen = self.shown(self.screen, self.cursor).ok().map(|shown| View::new(shown.frame, Vec::new()));
        let view = finding
            .view
            .or(screen.filter(|_| !finding.holds))
            .filter(|_| finding.film.is_empty() || !finding.holds && finding.measurements.is_empty());
        self.tell(
            if finding.holds { ObservationKind::Saw } else { ObservationKind::Missed },
            check,
            Some(finding.actual.clone()),
            view,
        );
        for (at, caption, view) in finding.film {
            self.tell_at(at, ObservationKind::Frame, caption, None, Some(view));
        }
        let name = check.name.clone().unwrap_or_else(|| check.to_string());
        finding.measurements.into_iter().for_each(|measurement| self.observer.measured(&name, measurement));
        if finding.holds {
            return Ok(finding.value);
        }
        Err(finding
            .code
            .unwrap_or(ReasonCode::CheckFailed)
            .because(format!("expected that {check}, but {}", finding.actual)))
    }

    /// `ending` is the purpose of the last look.
    pub(super) fn judge(&mut self, check: &Check, ending: Purpose) -> Result<CheckResult, StepError> {
        if !template::placeholders_in(check).is_empty() {
            return Err(ReasonCode::InvalidStep.because("a secret can be typed or sent, but not checked"));
        }
        let sources = self.sources(check)?;
        match (&check.condition, check.blinks) {
            (Condition::Watch(watch), _) => return self.watch_span(check, watch, &sources),
            (_, Some(blink)) => return self.watch_blinking(check, blink, &sources),
            _ => {}
        }
        let reference = match &check.since {
            Some(id) => self
                .marks
                .get(id)
                .ok_or_else(|| ReasonCode::InvalidStep.because(format!("the step `{id}` has not run")))?,
            None => &self.stimulus,
        }
        .clone();
        let mut start = self.cursor;
        if check.within.is_some() {
            start = reference
                .completed
                .ok_or_else(|| ReasonCode::InvalidStep.because("`within` has no stimulus before it to count from"))?
                .max(reference.began);
        }
        let timeout = self.timeout(check.timeout);
        let timeout = timeout.max(check.within.map_or(Duration::ZERO, |limit| limit.0));
        if check.presence.disappears {
            let shown = Check { presence: Presence::default(), within: None, ..check.clone() };
            if !self.baseline(&shown, &reference)?.holds {
                let first = self.search(&shown, &sources, &reference, start, start + timeout, ending)?;
                if !first.finding.holds {
                    let actual = format!("it was never seen: {}", first.finding.actual);
                    return Ok(CheckResult { actual, ..first.finding });
                }
                start = first.instant;
            }
        } else if check.within.is_some() {
            let before = self.baseline(check, &reference)?;
            if before.holds {
                let actual = "it was so before the stimulus, so no time could be measured".into();
                return Ok(CheckResult { holds: false, code: Some(ReasonCode::AlreadyTrue), actual, ..before });
            }
        }
        // Waiting for an absence would pass a warning that came and went. Only what was there before gets time to go.
        let is_at_once = check.presence.absent && check.timeout.is_none() && check.within.is_none();
        let deadline = if is_at_once { start } else { start + timeout };
        let mut outcome = match check.once {
            true => self.search_once(check, &sources, &reference, deadline)?,
            false => self.search(check, &sources, &reference, start, deadline, ending)?,
        };
        if is_at_once && !outcome.finding.holds && !self.baseline(check, &reference)?.holds {
            outcome = self.search(check, &sources, &reference, start, start + timeout, ending)?;
        }
        self.confirm(&sources)?;
        self.cursor = self.cursor.max(outcome.instant);
        if !outcome.finding.holds {
            if let Some(limit) = check.within.filter(|_| ending == Purpose::Explain) {
                let boxes = outcome.finding.view.as_ref().map(|view| view.boxes.clone()).unwrap_or_default();
                let moments = [
                    (reference.began, "at the stimulus"),
                    (reference.at() + limit.0, "at the limit"),
                    (outcome.instant, "at the last look"),
                ];
                outcome.finding.film = self.film(&sources, &reference, moments, &boxes)?;
            }
            return Ok(outcome.finding);
        }
        if matches!(check.condition, Condition::Seen { .. }) && !check.presence.ends_absent() {
            self.health.has_booted();
        }
        let (finding, true_from) = match check.within {
            Some(limit) => self.measure(check, &sources, &reference, outcome, limit)?,
            None => (outcome.finding, self.cursor),
        };
        match check.presence.lasting.filter(|_| finding.holds && !check.presence.ends_absent()) {
            Some(span) => self.hold(check, &sources, &reference, (finding, true_from), span),
            None => Ok(finding),
        }
    }

    pub(super) fn baseline(&mut self, check: &Check, reference: &Stimulus) -> Result<CheckResult, StepError> {
        self.probe(
            check,
            Probe { instant: reference.began, screen: self.screen, reference, purpose: Purpose::Baseline },
        )
    }

    /// Looks from `start` to `deadline` until the check holds.
    fn search(
        &mut self,
        check: &Check,
        sources: &Sources,
        reference: &Stimulus,
        start: Timestamp,
        mut deadline: Timestamp,
        ending: Purpose,
    ) -> Result<Outcome, StepError> {
        let (mut instant, mut last_false) = (start, reference.began);
        if check.presence.ends_absent() && check.since.is_none() && !sources.screens.is_empty() {
            // The second that counts is the one after the answer, whose transition is then not read.
            instant = self.settle(self.screen_of(check, self.screen)?)?.max(start);
            deadline = deadline.max(instant);
        }
        loop {
            for &screen in &sources.screens {
                instant = self.next_rest(screen, instant.min(deadline))?;
            }
            instant = instant.min(deadline);
            self.sleep_until(instant)?;
            self.confirm(sources)?;
            let is_last = instant == deadline;
            if is_last {
                let gap = self.longest_gap(sources, start, deadline)?;
                if gap >= MAX_MOTION {
                    return Err(frames_dropped(gap));
                }
            }
            let purpose = if is_last { ending } else { Purpose::Search };
            let finding = self.probe(check, Probe { instant, screen: self.screen, reference, purpose })?;
            if finding.holds && instant < self.reaction_end() && self.is_left_over(check, self.screen, &finding)? {
                instant = self.reaction_end();
                deadline = deadline.max(instant);
            } else if finding.holds || is_last {
                return Ok(Outcome { finding, instant, last_false });
            } else {
                last_false = finding.broken_at.unwrap_or(instant);
                let changed = self.next_event(sources, last_false, deadline)?;
                instant = match finding.broken_at {
                    Some(broken_at) if broken_at > instant => broken_at,
                    _ if sources.screens.is_empty() => changed,
                    _ => changed.max(instant + self.rest()),
                };
            }
        }
    }

    /// Whether the check rests on a state from before the stimulus, which the device may be about to end.
    fn is_left_over(&mut self, check: &Check, screen: usize, finding: &CheckResult) -> Result<bool, StepError> {
        let (reference, screen) = (self.stimulus.clone(), self.screen_of(check, screen)?);
        if check.within.is_some() || check.presence.ends_absent() {
            return Ok(false);
        }
        if !check.condition.parts().is_empty() {
            let mut parts =
                check.condition.parts().iter().map(|part| self.is_left_over(part, screen, &CheckResult::default()));
            return parts.find(|part| *part != Ok(false)).unwrap_or(Ok(false));
        }
        let mut check = check.clone();
        // Reading the old frame costs little where it is narrowed to the places of the matches.
        if let (Condition::Seen { query, .. }, Some(view)) = (&mut check.condition, &finding.view)
            && !query.is_narrowed()
            && query.index.is_none()
        {
            query.region =
                view.boxes.iter().copied().reduce(vision::geometry::Rect::union).map(crate::step::Region::Rect);
        }
        let before = self.probe(
            &check,
            Probe { instant: reference.began, screen, reference: &reference, purpose: Purpose::Baseline },
        );
        // An old screen on which the check makes no sense does not hold it.
        Ok(before.is_ok_and(|before| before.holds))
    }
}
