//! `blinks`: the rate and duty at which a check turns true and false.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use vision::color::Color;
use vision::geometry::Rect;

use super::checker::{Checker, Moment};
use super::formula::Formula;
use super::sample::{CheckResult, Gap, Judged, Sample};
use super::window::Window;
use crate::engine::Measurement;
use crate::step::{Blink, PlanDuration, StepError};
use crate::util::clock::Timestamp;

/// Unless `for` says otherwise.
const WATCHED_PERIODS: f64 = 4.25;

#[derive(Clone, Copy)]
struct Edge {
    at: Timestamp,
    /// How much earlier it may have been.
    uncertainty: Duration,
    is_rising: bool,
}

/// The turns between sure answers. A doubtful frame, as in a fade, is no turn.
#[derive(Default)]
struct Turns {
    is_lit: Option<bool>,
    /// When each came, and whether it lit up.
    turns: Vec<(Timestamp, bool)>,
    place: Vec<Rect>,
    /// Since when it has been lit in another colour, and how.
    other_color: Option<(Timestamp, Sample)>,
}

impl Turns {
    /// Returns what spoils the blinking: a dark display, or a lamp that is lit in another colour for `min_phase`.
    fn note(&mut self, at: Timestamp, sample: Sample, min_phase: Duration) -> Option<Sample> {
        // What it showed before it began to blink does not matter.
        let swapped =
            self.other_color.clone().filter(|(since, _)| at.since(*since) >= min_phase && !self.turns.is_empty());
        match sample.other_color {
            Some(hue) if self.other_color.is_none() => {
                let actual = format!("it turned {} where it should go dark", Color::Named(hue));
                self.other_color = Some((at, Sample { actual, ..sample.clone() }));
            }
            Some(_) => {}
            None => self.other_color = None,
        }
        match sample.gap {
            Some(Gap::Doubt) => {}
            // Until the first turn, its screen may still be on the way.
            Some(_) if self.turns.is_empty() => self.is_lit = None,
            Some(_) => return Some(sample),
            None => {
                if sample.holds() {
                    self.place = sample.boxes().into();
                }
                if self.is_lit.replace(sample.holds()) == Some(!sample.holds()) {
                    self.turns.push((at, sample.holds()));
                }
            }
        }
        swapped.map(|(_, sample)| sample)
    }
}

pub fn watch(
    checker: &mut Checker,
    formula: &mut Formula,
    window: &Window,
    blink: Blink,
    duration: Option<PlanDuration>,
) -> Judged<CheckResult> {
    let (timeline, sources, period) =
        (checker.timeline, formula.sources.clone(), Duration::from_secs_f64(1.0 / blink.hz));
    let (moment, mut seen) = (Moment::new(window.start, &window.reference), Turns::default());
    let duty = blink.duty.unwrap_or(0.5);
    // With fewer than two frames in a phase, another rate could look the same.
    let min_phase = period.mul_f64(duty.min(1.0 - duty) / 2.0);
    // The first turn may be the lamp's beginning in mid-phase, so it only starts the watch.
    let deadline = window.deadline.max(window.start + period * 2);
    let mut blackout = None;
    let first = formula.walk(checker, moment, deadline, |at, sample| {
        if sample.gap == Some(Gap::NotRunning) && seen.is_lit == Some(true) {
            blackout = Some(sample.clone());
        }
        seen.note(at, sample, min_phase);
        if seen.turns.is_empty() { Continue(()) } else { Break(at) }
    })?;
    let Some(first) = first else {
        timeline.ensure_watched(&sources, [window.start, deadline], min_phase)?;
        let last = blackout.map_or_else(|| formula.sample(checker, moment.at(deadline).explained()), Ok)?;
        let waited = PlanDuration(deadline.since(window.start));
        return Ok(CheckResult::new(
            last.refuted().worded(|actual| format!("it did not blink in {waited}: {actual}")),
            deadline,
        ));
    };
    let end = first + duration.map_or(period.mul_f64(WATCHED_PERIODS), |given| given.0.max(period * 3));
    checker.focus.clone_from(&seen.place);
    let spoilt = formula.walk(checker, moment.at(first), end, |at, sample| {
        seen.note(at, sample, min_phase).map_or(Continue(()), |sample| Break((at, sample)))
    })?;
    match spoilt {
        Some((at, sample)) if sample.gap == Some(Gap::Covered) && timeline.cleared() > at => {
            return watch(checker, formula, &window.moved_to(timeline.cleared()), blink, duration);
        }
        Some((at, sample)) => return Ok(CheckResult::new(sample, at)),
        None => timeline.ensure_watched(&sources, [first, end], min_phase)?,
    }
    let edge = |&(at, is_rising): &(Timestamp, bool)| {
        Ok(Edge { at, is_rising, uncertainty: timeline.uncertainty_at(&sources, at)? })
    };
    let edges: Vec<Edge> = seen.turns[1..].iter().map(edge).collect::<Result<_, StepError>>()?;
    let moments = seen.turns.iter().take(6).map(|&(at, is_rising)| (at, if is_rising { "on" } else { "off" }));
    let keyframes = checker.keyframes(&sources, &window.reference, moments, &seen.place)?;
    Ok(CheckResult { keyframes, ..judge(&edges, end, blink) })
}

fn judge(edges: &[Edge], end: Timestamp, blink: Blink) -> CheckResult {
    let periods = edges.len().saturating_sub(1) / 2;
    if periods == 0 {
        return CheckResult::new(Sample::new(false, "it did not blink for a whole period"), end);
    }
    let (whole, seconds) = (&edges[..=2 * periods], |from: &Edge, to: &Edge| to.at.since(from.at).as_secs_f64());
    let (span, blur) = (
        seconds(&whole[0], &whole[2 * periods]),
        whole.iter().map(|edge| edge.uncertainty).max().unwrap_or_default().as_secs_f64(),
    );
    let hz = periods as f64 / span;
    let duty =
        whole.array_windows().filter(|[from, _]| from.is_rising).map(|[from, to]| seconds(from, to)).sum::<f64>()
            / span;
    let [rate, lit] =
        [Measurement::new("rate", hz, hz * blur / span, "Hz"), Measurement::new("duty", duty, hz * blur, "")];
    let actual =
        format!("it blinked at {hz:.2} ± {:.2} Hz with a duty of {duty:.2} ± {:.2}", rate.uncertainty, lit.uncertainty);

    // A right mean can hide a skipped flash, or an end to the blinking.
    let [shortest, longest] = [2.0, -2.0]
        .map(|times| 1.0 / (blink.hz + times * blink.tolerance).max((blink.hz / 1.5).min(blink.hz - blink.tolerance)));
    let is_regular =
        edges.array_windows().all(|[from, _, to]| (shortest - blur..=longest + blur).contains(&seconds(from, to)))
            && end.since(edges[edges.len() - 2].at).as_secs_f64() <= longest + blur;
    let wanted = [(&rate, Some(blink.hz), blink.tolerance), (&lit, blink.duty, blink.duty_tolerance)];
    let misses = wanted.map(|(measured, value, tolerance)| {
        value.map(|value| ((measured.value - value).abs() - tolerance, measured.uncertainty))
    });
    let sample = if misses.iter().flatten().any(|(miss, uncertainty)| miss > uncertainty) {
        Sample::new(false, actual)
    } else if !is_regular {
        Sample::new(false, actual + ", and not evenly to the end")
    } else if misses.iter().flatten().any(|(miss, uncertainty)| -miss < *uncertainty) {
        Sample::unknown(Gap::Doubt, actual + ", which is too near the tolerance to tell; watch it longer with `for`")
    } else {
        Sample::new(true, actual)
    };
    CheckResult { measurements: vec![rate, lit], ..CheckResult::new(sample, end) }
}
