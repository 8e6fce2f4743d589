//! `within`: the very frame at which a check became true, and what its time allows to be said.

use std::time::Duration;

use super::checker::{Checker, Moment};
use super::formula::Formula;
use super::sample::{CheckResult, Gap, Judged, Sample};
use super::window::Window;
use crate::engine::{Measurement, Stimulus};
use crate::step::{PlanDuration, ReasonCode, Truth};
use crate::util::clock::Timestamp;

/// Why no time can be measured, if the state may have been there before the stimulus.
pub fn already_true(checker: &mut Checker, formula: &mut Formula, window: &Window) -> Judged<Option<CheckResult>> {
    let before = formula.sample(checker, Moment::before(&window.reference))?;
    // What is to go must have been there, and on a screen that shows nothing it was not.
    let is_true =
        if formula.has_absence() { !before.fails() && before.gap != Some(Gap::Doubt) } else { before.may_hold() };
    let how = if before.holds() { "was" } else { "may have been" };
    let why = format!("it {how} so before the stimulus, so no time could be measured");
    let sample = Sample { view: before.view, ..Sample::unknown(Gap::Doubt, why).with_code(ReasonCode::AlreadyTrue) };
    Ok(is_true.then(|| CheckResult::new(sample, window.start)))
}

/// Goes back from a state that was `found` to the beginning of its unbroken run. An earlier flash of it does not count.
/// Also returns since when it may have held, as behind a pop-up or while it faded in.
fn first_true(
    checker: &mut Checker,
    formula: &mut Formula,
    reference: &Stimulus,
    found: &CheckResult,
) -> Judged<(Timestamp, Timestamp)> {
    let mut events = Vec::new();
    while let Some(next) = checker
        .timeline
        .recorded_event(&formula.sources, *events.last().unwrap_or(&reference.began))?
        .filter(|next| *next <= found.since)
    {
        events.push(next);
    }
    let (mut sure, mut possible) = (found.since, found.since);
    for at in events.into_iter().rev() {
        let sample = formula.sample(checker, Moment::new(at, reference))?;
        match sample.gap {
            None if sample.holds() && sure == possible => (sure, possible) = (at, at),
            Some(Gap::Doubt | Gap::Covered) => possible = at,
            None if sample.holds() => possible = at,
            _ => break,
        }
    }
    Ok((sure, possible))
}

pub fn measure(
    checker: &mut Checker,
    formula: &mut Formula,
    reference: &Stimulus,
    found: CheckResult,
    limit: PlanDuration,
) -> Judged<CheckResult> {
    let (timeline, sources) = (checker.timeline, formula.sources.clone());
    if !found.sample.holds() {
        let moments = [
            (reference.began, "at the stimulus"),
            (reference.at() + limit.0, "at the limit"),
            (found.end, "at the last look"),
        ];
        let keyframes = checker.keyframes(&sources, reference, moments, found.sample.boxes())?;
        return Ok(CheckResult { keyframes, ..found });
    }
    checker.focus = found.sample.boxes().into();
    let (since, possibly_since) = first_true(checker, formula, reference, &found)?;
    // It happened after the frame before, and by this one.
    let latest = since.since(reference.at());
    let earliest =
        possibly_since.since(reference.latest()).saturating_sub(timeline.uncertainty_at(&sources, possibly_since)?);
    let (took, margin) = ((earliest + latest) / 2, (latest - earliest) / 2);
    let plus_minus = if margin.as_millis() > 0 { format!(" ± {}", PlanDuration(margin)) } else { String::new() };
    let timed = found.sample.clone().worded(|actual| format!("it took {}{plus_minus}: {actual}", PlanDuration(took)));
    let unknown =
        |sample: Sample, code| Sample { truth: Truth::Unknown, gap: Some(Gap::Doubt), ..sample.with_code(code) };
    let sample = if since < reference.at() && since.since(reference.began) > limit.0 {
        let why =
            |actual: &str| format!("it came while the stimulus was going on, so no time could be measured: {actual}");
        return Ok(CheckResult { sample: unknown(found.sample.worded(why), ReasonCode::AlreadyTrue), ..found });
    } else if latest <= limit.0 {
        timed
    } else if earliest >= limit.0 {
        timed.negated().with_code(ReasonCode::TooLate)
    } else if possibly_since < since {
        unknown(
            timed.worded(|actual| format!("it could not be seen clearly at the limit; {actual}")),
            ReasonCode::Undecided,
        )
    } else {
        let is_whole = timeline.longest_gap(&sources, [reference.at(), since])?.is_zero();
        let code = if is_whole { ReasonCode::Undecided } else { ReasonCode::FramesDropped };
        let looks = if sources.screens.is_empty() { "polls" } else { "frames" };
        let why = match reference.uncertainty {
            Duration::ZERO => format!("the {looks} are too far apart to tell"),
            unsure => format!("the stimulus took {} to send, which is too long to tell", PlanDuration(unsure)),
        };
        unknown(timed.worded(|actual| format!("{why}; {actual}")), code)
    };
    let just_before = (since - (latest - earliest).max(Duration::from_micros(1)), "just before");
    let at_limit = (!sample.holds()).then_some((reference.at() + limit.0, "at the limit"));
    let moments =
        [Some((reference.began, "at the stimulus")), at_limit, Some(just_before), Some((since, "first true"))];
    let keyframes = checker.keyframes(&sources, reference, moments.into_iter().flatten(), sample.boxes())?;
    let measurements = vec![Measurement::time("latency", took, margin)];
    Ok(CheckResult { sample, since, end: found.end, measurements, keyframes })
}
