//! `within`: the very frame at which a check became true, and what its time allows to be said.

use super::Bench;
use super::observation::Measurement;
use super::probe::{CheckResult, Probe, Purpose};
use super::sources::Sources;
use super::timeline::Stimulus;
use super::verify::Outcome;
use crate::step::{Check, PlanDuration, ReasonCode, StepError};
use crate::util::clock::Timestamp;

impl Bench {
    /// Also returns when it was first true.
    pub(super) fn measure(
        &mut self,
        check: &Check,
        sources: &Sources,
        reference: &Stimulus,
        outcome: Outcome,
        limit: PlanDuration,
    ) -> Result<(CheckResult, Timestamp), StepError> {
        let mut instants = Vec::new();
        while let Some(next) = self
            .recorded_event(sources, *instants.last().unwrap_or(&outcome.last_false))?
            .filter(|next| *next <= outcome.instant)
        {
            instants.push(next);
        }
        let (mut finding, mut first_true) = (outcome.finding, instants.pop().unwrap_or(outcome.instant));
        while !instants.is_empty() {
            let middle = instants.len() / 2;
            let earlier = self.probe(
                check,
                Probe { instant: instants[middle], screen: self.screen, reference, purpose: Purpose::Search },
            )?;
            if earlier.holds {
                (finding, first_true) = (earlier, instants[middle]);
                instants.truncate(middle);
            } else {
                instants.drain(..=middle);
            }
        }
        // It happened after the frame before, and by this one.
        let latest = first_true.since(reference.at());
        let earliest = latest.saturating_sub(self.uncertainty_at(sources, first_true)?);
        let (took, margin) = ((earliest + latest) / 2, (latest - earliest) / 2);
        let plus_minus = if margin.as_millis() > 0 { format!(" ± {}", PlanDuration(margin)) } else { String::new() };
        let mut actual = format!("it took {}{plus_minus}: {}", PlanDuration(took), finding.actual);
        let code = if first_true < reference.at() && first_true.since(reference.began) > limit.0 {
            actual =
                format!("it came while the stimulus was going on, so no time could be measured: {}", finding.actual);
            return Ok((
                CheckResult { holds: false, code: Some(ReasonCode::AlreadyTrue), actual, ..finding },
                first_true,
            ));
        } else if latest <= limit.0 {
            None
        } else if earliest < limit.0 {
            actual = format!("the frames are too far apart to tell; {actual}");
            Some(if self.longest_gap(sources, reference.at(), first_true)?.is_zero() {
                ReasonCode::Undecided
            } else {
                ReasonCode::FramesDropped
            })
        } else {
            Some(ReasonCode::TooLate)
        };
        let before = (first_true - (latest - earliest).max(std::time::Duration::from_micros(1)), "just before");
        let at_limit = code.map(|_| (reference.at() + limit.0, "at the limit"));
        let moments =
            [Some((reference.began, "at the stimulus")), at_limit, Some(before), Some((first_true, "first true"))];
        let boxes = finding.view.as_ref().map(|view| view.boxes.clone()).unwrap_or_default();
        let film = self.film(sources, reference, moments.into_iter().flatten(), &boxes)?;
        let measurements = vec![Measurement::time("latency", took, margin)];
        Ok((CheckResult { holds: code.is_none(), code, actual, film, measurements, ..finding }, first_true))
    }

    /// The frames at these moments, each captioned with its time since the stimulus.
    pub(super) fn film<'a>(
        &self,
        sources: &Sources,
        reference: &Stimulus,
        moments: impl IntoIterator<Item = (Timestamp, &'a str)>,
        boxes: &[vision::geometry::Rect],
    ) -> Result<Vec<super::probe::Still>, StepError> {
        let Some(&screen) = sources.screens.first() else { return Ok(Vec::new()) };
        let still = |(at, what): (Timestamp, &str)| {
            let kept = reference.before.get(screen).cloned().flatten().filter(|_| at == reference.began);
            let frame = kept.map_or_else(|| self.shown(screen, at).map(|shown| shown.frame), Ok)?;
            Ok((
                at,
                format!("+{}, {what}", PlanDuration(at.since(reference.at()))),
                super::View::new(frame, boxes.into()),
            ))
        };
        moments.into_iter().map(still).collect()
    }
}
