//! `once` and `for`, which look at every frame of a stretch.

use std::ops::ControlFlow::{Break, Continue};

use super::checker::{Checker, Moment};
use super::formula::Formula;
use super::sample::{CheckResult, Gap, Judged, Sample};
use super::state;
use super::window::Window;
use crate::step::PlanDuration;
use crate::util::clock::Timestamp;

/// The first frame since the stimulus in which the formula holds, however briefly.
pub fn once(checker: &mut Checker, formula: &mut Formula, window: &Window) -> Judged<CheckResult> {
    let (reference, deadline) = (&window.reference, window.deadline);
    // What is left from before the stimulus has not appeared: it must go and come again.
    let was_there = reference.completed.is_some() && formula.sample(checker, Moment::before(reference))?.may_hold();
    let (moment, mut must_go, mut unseen) = (Moment::new(reference.began, reference), was_there, None);
    let found = formula.walk(checker, moment, deadline, |at, sample| {
        must_go &= !sample.fails();
        match sample.gap {
            None if sample.holds() && !must_go => return Break((at, sample)),
            Some(Gap::Doubt | Gap::Covered) if !must_go => unseen = unseen.take().or(Some(sample)),
            _ => {}
        }
        Continue(())
    })?;
    if let Some((at, sample)) = found {
        return Ok(CheckResult::new(sample, at));
    }
    let shortest = checker.config.timing.shortest_event.0;
    checker.timeline.ensure_watched(&formula.sources, [reference.began, deadline], shortest)?;
    let sample = match unseen {
        Some(unseen) => unseen.worded(|actual| format!("it may have come unseen: {actual}")),
        None => {
            let missed = if must_go { "it was there before and never went" } else { "it never came" };
            let last = formula.sample(checker, moment.at(deadline).explained())?;
            last.refuted().worded(|actual| format!("{missed}; at the end, {actual}"))
        }
    };
    Ok(CheckResult::new(sample, deadline))
}

/// The beginning of a state that is to last. One that is there from the start must not go in between.
pub fn beginning(checker: &mut Checker, formula: &mut Formula, window: &Window) -> Judged<CheckResult> {
    checker.timeline.reach_all(&formula.sources, window.start)?;
    match formula.sample(checker, Moment::new(window.start, &window.reference))? {
        sample if sample.holds() && !formula.has_absence() => Ok(CheckResult::new(sample, window.start)),
        _ => state::search(checker, formula, window),
    }
}

/// The first look in the span at which a state that has held no longer surely does.
pub fn first_break(
    checker: &mut Checker,
    formula: &mut Formula,
    first: Moment,
    end: Timestamp,
    is_excused: fn(&Sample) -> bool,
) -> Judged<Option<(Timestamp, Sample)>> {
    let broken = formula.walk(checker, first, end, |at, sample| {
        if sample.holds() || is_excused(&sample) { Continue(()) } else { Break(at) }
    })?;
    let Some(at) = broken else { return Ok(None) };
    let moment = first.at(at).explained();
    let sample = formula.sample(checker, moment)?.refuted();
    Ok(Some((at, formula.resolve(checker, moment, sample, Sample::fails)?)))
}

/// Goes on from a state that has `begun` to hold.
pub fn hold(
    checker: &mut Checker,
    formula: &mut Formula,
    window: &Window,
    begun: CheckResult,
    duration: PlanDuration,
) -> Judged<CheckResult> {
    let (timeline, reference, mut start) = (checker.timeline, &window.reference, begun.since);
    checker.focus = begun.sample.boxes().into();
    // A state from before the stimulus must outlast the reaction time too.
    let is_left_over = formula.is_left_over(checker, Moment::new(start, reference))?;
    loop {
        let end = (start + duration.0).max(if is_left_over { timeline.reaction_end() } else { begun.end });
        match first_break(checker, formula, Moment::new(start, reference), end, |_| false)? {
            None => {
                timeline.ensure_watched(&formula.sources, [start, end], checker.config.timing.shortest_event.0)?;
                let sample = begun.sample.worded(|actual| format!("{actual}, and so for {duration}"));
                return Ok(CheckResult { sample, end, ..begun });
            }
            // Nothing was seen to fail, so the time begins again with the first frame that is not covered.
            Some((at, sample)) if sample.gap == Some(Gap::Covered) && timeline.cleared() > at => {
                let is_covered = |sample: &Sample| sample.gap == Some(Gap::Covered);
                let uncovered =
                    formula.walk(checker, Moment::new(at, reference), timeline.cleared(), |at, sample| {
                        if is_covered(&sample) { Continue(()) } else { Break(at) }
                    })?;
                start = uncovered.filter(|uncovered| *uncovered > at).unwrap_or(timeline.cleared());
            }
            Some((at, sample)) => {
                let moments = [(start, "it holds"), (at, "it no longer does")];
                let keyframes = checker.keyframes(&formula.sources, reference, moments, begun.sample.boxes())?;
                let held = PlanDuration(at.since(start));
                let sample = sample.worded(|actual| format!("it held for only {held}, and then {actual}"));
                return Ok(CheckResult { keyframes, measurements: begun.measurements, ..CheckResult::new(sample, at) });
            }
        }
    }
}
