//! Checks that look at every frame of a stretch: `for`, `once`, `no_freeze` and `no_flicker`.

use std::collections::VecDeque;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use vision::change::is_blank;
use vision::frame::Frame;

use super::Bench;
use super::observation::Measurement;
use super::probe::{CheckResult, Probe, Purpose};
use super::sources::Sources;
use super::timeline::Stimulus;
use super::verify::Outcome;
use crate::step::{Area, Check, PlanDuration, StepError, Watch};
use crate::util::clock::{Timestamp, millis};

/// A picture that goes and is back this soon has flickered.
const FLICKER: Duration = millis(150);

impl Bench {
    /// The first instant of the window at which the check's finding `is_wanted`.
    fn first(
        &mut self,
        check: &Check,
        sources: &Sources,
        reference: &Stimulus,
        window: [Timestamp; 2],
        is_wanted: fn(&CheckResult) -> bool,
    ) -> Result<Option<Outcome>, StepError> {
        let mut last_false = reference.began;
        let found = self.walk(sources, window, |bench, instant| {
            let finding =
                bench.probe(check, Probe { instant, screen: bench.screen, reference, purpose: Purpose::Search })?;
            let outcome = Outcome { finding, instant, last_false: std::mem::replace(&mut last_false, instant) };
            Ok(if is_wanted(&outcome.finding) { Break(outcome) } else { Continue(()) })
        })?;
        if found.is_none() {
            self.ensure_watched(sources, window, self.config.timing.shortest_event.0)?;
        }
        Ok(found)
    }

    fn explained(&mut self, check: &Check, reference: &Stimulus, instant: Timestamp) -> Result<CheckResult, StepError> {
        self.probe(check, Probe { instant, screen: self.screen, reference, purpose: Purpose::Explain })
    }

    pub(super) fn search_once(
        &mut self,
        check: &Check,
        sources: &Sources,
        reference: &Stimulus,
        deadline: Timestamp,
    ) -> Result<Outcome, StepError> {
        // What is left from before the stimulus has not appeared: it must go and come again.
        let mut start = Some(reference.began);
        if reference.completed.is_some() && self.baseline(check, reference)?.holds {
            start = self
                .first(check, sources, reference, [reference.began, deadline], |finding| {
                    !finding.holds && !finding.is_unknown
                })?
                .map(|gone| gone.instant);
        }
        if let Some(found) = start
            .map(|start| self.first(check, sources, reference, [start, deadline], |finding| finding.holds))
            .transpose()?
            .flatten()
        {
            return Ok(found);
        }
        let last = self.explained(check, reference, deadline)?;
        let actual = format!(
            "{}; at the end, {}",
            if start.is_some() { "it never came" } else { "it was there before and never went" },
            last.actual
        );
        Ok(Outcome { finding: CheckResult { holds: false, actual, ..last }, instant: deadline, last_false: deadline })
    }

    /// Goes on from `start`, at which `begun` was found.
    pub(super) fn hold(
        &mut self,
        check: &Check,
        sources: &Sources,
        reference: &Stimulus,
        (begun, start): (CheckResult, Timestamp),
        span: PlanDuration,
    ) -> Result<CheckResult, StepError> {
        self.cursor = self.cursor.max(start + span.0);
        let Some(Outcome { instant, .. }) =
            self.first(check, sources, reference, [start, start + span.0], |finding| !finding.holds)?
        else {
            return Ok(CheckResult { actual: format!("{}, and so for {span}", begun.actual), ..begun });
        };
        let (broken, boxes) =
            (self.explained(check, reference, instant)?, begun.view.map(|view| view.boxes).unwrap_or_default());
        let film = self.film(sources, reference, [(start, "it holds"), (instant, "it no longer does")], &boxes)?;
        Ok(CheckResult {
            actual: format!("it held for only {}, and then {}", PlanDuration(instant.since(start)), broken.actual),
            film,
            ..broken
        })
    }

    pub(super) fn watch_span(
        &mut self,
        check: &Check,
        watch: &Watch,
        sources: &Sources,
    ) -> Result<CheckResult, StepError> {
        let (span, area) = match watch {
            Watch::Cycle { message, cycle, tolerance, longest } => {
                return self.watch_cycle(message, cycle.0, [*tolerance, *longest], check);
            }
            Watch::NoFreeze { no_freeze: span, area, .. } | Watch::NoFlicker { no_flicker: span, area } => {
                (span.0, area)
            }
        };
        let screen = sources.screens[0];
        let start = self.settle(screen)?;
        self.cursor = start + span;
        match watch {
            Watch::NoFreeze { longest, .. } => self.watch_motion(sources, [start, self.cursor], area, longest.0),
            _ => self.watch_flicker(sources, [start, self.cursor], area),
        }
    }

    fn watch_motion(
        &mut self,
        sources: &Sources,
        window: [Timestamp; 2],
        area: &Area,
        allowed: Duration,
    ) -> Result<CheckResult, StepError> {
        let (screen, mut standing, mut longest) = (sources.screens[0], None::<(Frame, Timestamp)>, [window[0]; 2]);
        self.walk(sources, window, |bench, instant| {
            let frame = bench.shown(screen, instant)?.frame;
            let (before, since) = standing.get_or_insert_with(|| (frame.clone(), instant));
            if instant.since(*since) > longest[1].since(longest[0]) {
                longest = [*since, instant];
            }
            if frame.has_signal() && bench.change(before, &frame, screen, area)?.is_visible() {
                standing = Some((frame, instant));
            }
            Ok(Continue::<()>(()))
        })?;
        let stood = longest[1].since(longest[0]);
        if stood > allowed {
            // Frames that we missed look like a picture that stands.
            self.ensure_watched(sources, longest, (stood - allowed).min(allowed))?;
        }
        let film = self.film(
            sources,
            &self.stimulus,
            [(longest[0], "it stops"), (longest[1], "after its longest stand")],
            &[],
        )?;
        let measurements = vec![Measurement::time("longest_stand", stood, self.uncertainty_at(sources, longest[1])?)];
        Ok(CheckResult {
            film,
            measurements,
            ..CheckResult::new(stood <= allowed, format!("it stood for at most {}", PlanDuration(stood)))
        })
    }

    fn watch_flicker(
        &mut self,
        sources: &Sources,
        window: [Timestamp; 2],
        area: &Area,
    ) -> Result<CheckResult, StepError> {
        // The different pictures of the last moments, each with when it came.
        let (screen, mut recent) = (sources.screens[0], VecDeque::<(Timestamp, Frame)>::new());
        let flicker = self.walk(sources, window, |bench, instant| {
            let frame = bench.shown(screen, instant)?.frame;
            let differs = |other: &Frame| {
                Ok::<_, StepError>(!frame.has_signal() || bench.change(other, &frame, screen, area)?.is_visible())
            };
            if recent.back().map_or(Ok(true), |(_, last)| differs(last))? {
                while recent.get(1).is_some_and(|(left, _)| instant.since(*left) > FLICKER) {
                    recent.pop_front();
                }
                for ((came, old), (left, _)) in recent.iter().zip(recent.iter().skip(1)) {
                    if !differs(old)? {
                        return Ok(Break([*came, *left, instant]));
                    }
                }
                recent.push_back((instant, frame));
            }
            Ok(Continue(()))
        })?;
        let Some([came, left, back]) = flicker else {
            self.ensure_watched(sources, window, self.config.timing.shortest_event.0)?;
            let last = self.shown(screen, window[1])?.frame;
            return Ok(if is_blank(&last) {
                CheckResult::blank(&last)
            } else {
                CheckResult::new(true, "nothing went and came back at once").on(&last, Vec::new())
            });
        };
        let changed =
            self.change(&self.shown(screen, came)?.frame, &self.shown(screen, left)?.frame, screen, area)?.extent();
        let film =
            self.film(sources, &self.stimulus, [(came, "before"), (left, "gone"), (back, "back")], changed.as_slice())?;
        Ok(CheckResult {
            film,
            ..CheckResult::new(
                false,
                format!("the picture changed for {}, and came back", PlanDuration(back.since(left))),
            )
        })
    }
}
