//! A message's cycle time.

use std::time::Duration;

use crate::engine::check::checker::Checker;
use crate::engine::check::sample::{CheckResult, Sample};
use crate::engine::check::window::Window;
use crate::engine::timeline::{Sources, updates_lost};
use crate::engine::{Measurement, invalid};
use crate::step::{PlanDuration, StepError};
use crate::util::clock::millis;

pub struct Cycle {
    period: Duration,
    /// Of the mean.
    tolerance: Duration,
    longest_gap: Duration,
}

impl Cycle {
    pub fn new(period: Duration, tolerance: Option<PlanDuration>, longest_gap: Option<PlanDuration>) -> Self {
        Self {
            period,
            tolerance: tolerance.map_or(period / 10, |given| given.0),
            longest_gap: longest_gap.map_or(period * 3 / 2, |given| given.0),
        }
    }
}

pub fn judge(
    checker: &Checker,
    message: &str,
    wanted: Cycle,
    window: &Window,
    lasting: Option<PlanDuration>,
) -> Result<CheckResult, StepError> {
    let (timeline, found) = (checker.timeline, checker.config.catalog.message(message).map_err(invalid)?);
    let (bus, sources) = (timeline.recordings().bus(found.bus)?, Sources::group(found.bus, found.position));
    // As for any state, there is time for it to begin.
    let start = timeline.next_event(&sources, window.start, window.deadline)?;
    let end = start + lasting.map_or(millis(1000).max(wanted.period * 10), |given| given.0.max(wanted.period * 3));
    let mut edges = vec![start];
    while let [.., last] = edges[..]
        && last < end
    {
        edges.push(timeline.next_event(&sources, last, end)?);
        if !bus.is_complete_since(found.position, last) {
            return Err(updates_lost());
        }
    }
    let arrivals = &edges[1..edges.len() - 1];
    let [first, .., last] = *arrivals else {
        let actual = format!("it came {} times in {}", arrivals.len(), PlanDuration(end.since(start)));
        return Ok(CheckResult::new(Sample::new(false, actual), end));
    };
    let gap = edges.array_windows().map(|[before, after]| after.since(*before)).max().unwrap_or_default();
    let mean = last.since(first) / (arrivals.len() - 1) as u32;
    let actual = format!(
        "{} frames came {:.1}ms apart on average, and the longest gap was {}",
        arrivals.len(),
        mean.as_secs_f64() * 1e3,
        PlanDuration(gap)
    );
    let holds = mean.abs_diff(wanted.period) <= wanted.tolerance && gap <= wanted.longest_gap;
    let measurements =
        [("cycle", mean), ("longest_gap", gap)].map(|(name, time)| Measurement::time(name, time, Duration::ZERO));
    Ok(CheckResult { measurements: measurements.into(), ..CheckResult::new(Sample::new(holds, actual), end) })
}
