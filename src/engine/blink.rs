//! `blinks`: the rate and duty at which a check turns true and false.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Bench;
use super::observation::Measurement;
use super::probe::{CheckResult, Probe, Purpose};
use super::sources::Sources;
use crate::step::{Blink, Check, PlanDuration, ReasonCode, StepError};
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

impl Bench {
    pub(super) fn watch_blinking(
        &mut self,
        check: &Check,
        blink: Blink,
        sources: &Sources,
    ) -> Result<CheckResult, StepError> {
        let (lit, reference, period) = (check.bare(), self.stimulus.clone(), Duration::from_secs_f64(1.0 / blink.hz));
        let (mut edges, mut state, mut boxes) = (Vec::<Edge>::new(), None, Vec::new());
        let mut note_edge = |bench: &mut Self, instant: Timestamp| {
            let finding = bench.probe(
                &lit,
                Probe { instant, screen: bench.screen, reference: &reference, purpose: Purpose::Search },
            )?;
            if let Some(view) = finding.view.filter(|_| finding.holds) {
                boxes = view.boxes;
            }
            let is_edge = state.replace(finding.holds).is_some_and(|before| before != finding.holds);
            Ok::<_, StepError>(is_edge.then_some(Edge {
                at: instant,
                uncertainty: bench.uncertainty_at(sources, instant)?,
                is_rising: finding.holds,
            }))
        };
        // The first edge may be the lamp's beginning in mid-phase, so it only starts the watch.
        let window = [self.cursor, self.cursor + self.timeout(check.timeout).max(period * 2)];
        let first = self.walk(sources, window, |bench, instant| {
            Ok(note_edge(bench, instant)?.map_or(ControlFlow::Continue(()), ControlFlow::Break))
        })?;
        let span = check.presence.lasting.map_or(period.mul_f64(WATCHED_PERIODS), |span| span.0.max(period * 3));
        let window = first.map_or(window, |first| [first.at, first.at + span]);
        if first.is_some() {
            self.walk(sources, window, |bench, instant| {
                edges.extend(note_edge(bench, instant)?);
                Ok(ControlFlow::<()>::Continue(()))
            })?;
        }
        self.cursor = window[1];
        let duty = blink.duty.unwrap_or(0.5);
        // With fewer than two frames in a phase, another rate could look the same.
        self.ensure_watched(sources, window, period.mul_f64(duty.min(1.0 - duty) / 2.0))?;

        let mut finding = match first {
            Some(_) => judge(&edges, window[1], blink),
            None => {
                let last = self.probe(
                    &lit,
                    Probe { instant: window[1], screen: self.screen, reference: &reference, purpose: Purpose::Explain },
                )?;
                CheckResult {
                    holds: false,
                    actual: format!(
                        "it did not blink in {}: {}",
                        PlanDuration(window[1].since(window[0])),
                        last.actual
                    ),
                    ..last
                }
            }
        };
        let moments =
            first.iter().chain(&edges).take(6).map(|edge| (edge.at, if edge.is_rising { "on" } else { "off" }));
        finding.film = self.film(sources, &reference, moments, &boxes)?;
        Ok(finding)
    }
}

fn judge(edges: &[Edge], end: Timestamp, blink: Blink) -> CheckResult {
    let periods = edges.len().saturating_sub(1) / 2;
    if periods == 0 {
        return CheckResult::new(false, "it did not blink for a whole period");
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
    let [shortest, longest] = [2.0, -2.0].map(|times| 1.0 / (blink.hz + times * blink.tolerance).max(blink.hz / 1.5));
    let is_regular =
        edges.array_windows().all(|[from, _, to]| (shortest - blur..=longest + blur).contains(&seconds(from, to)))
            && end.since(edges[edges.len() - 2].at).as_secs_f64() <= longest + blur;
    let wanted = [(&rate, Some(blink.hz), blink.tolerance), (&lit, blink.duty, blink.duty_tolerance)];
    let misses = wanted.map(|(measured, value, tolerance)| {
        value.map(|value| ((measured.value - value).abs() - tolerance, measured.uncertainty))
    });
    let (code, remark) = if misses.iter().flatten().any(|(miss, uncertainty)| miss > uncertainty) {
        (Some(ReasonCode::CheckFailed), "")
    } else if !is_regular {
        (Some(ReasonCode::CheckFailed), ", and not evenly to the end")
    } else if misses.iter().flatten().any(|(miss, uncertainty)| -miss < *uncertainty) {
        (Some(ReasonCode::Undecided), ", which is too near the tolerance to tell; watch it longer with `for`")
    } else {
        (None, "")
    };
    CheckResult { code, measurements: vec![rate, lit], ..CheckResult::new(code.is_none(), actual + remark) }
}
