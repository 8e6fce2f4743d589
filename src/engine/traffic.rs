//! Checks on what the device sends: a signal's value, and a message's coming, absence and cycle time.

use std::time::Duration;

use super::Bench;
use super::observation::Measurement;
use super::probe::{CheckResult, Probe, Purpose};
use crate::dbc::{CanId, Origin, Signal};
use crate::step::{Check, PlanDuration, ReasonCode, SignalTest, StepError};
use crate::util::clock::{Timestamp, millis};

/// A cyclic signal's value is stale once this many of its frames have failed to come.
const STALE_CYCLES: u32 = 5;
const MIN_FRESHNESS: Duration = millis(500);

pub(super) fn freshness(cycle: Duration) -> Duration {
    (cycle * STALE_CYCLES).max(MIN_FRESHNESS)
}

fn invalid(why: impl std::fmt::Display) -> StepError {
    ReasonCode::InvalidStep.because(why)
}

pub(super) fn overrun() -> StepError {
    ReasonCode::FramesDropped.because("CAN frames that this check needs were lost before they could be read")
}

fn passes(test: &SignalTest, signal: &Signal, raw: i128) -> Result<bool, String> {
    let value = signal.physical(raw);
    let is_equal = match &test.equals {
        None => true,
        Some(wanted) => match (wanted.number(), signal.value_name(raw)) {
            (Some(number), _) if test.tolerance > 0.0 => (value - number).abs() <= test.tolerance + 1e-9,
            (None, Some(name)) if name.trim().eq_ignore_ascii_case(wanted.to_string().trim()) => true,
            _ => signal.raw(wanted).map_err(|error| error.to_string())? == raw,
        },
    };
    Ok(is_equal && test.min.is_none_or(|min| value >= min) && test.max.is_none_or(|max| value <= max))
}

impl Bench {
    pub(super) fn probe_signal(
        &mut self,
        name: &str,
        test: &SignalTest,
        probe: Probe,
    ) -> Result<CheckResult, StepError> {
        let config = std::sync::Arc::clone(&self.config);
        let found = config.catalog.find(name).map_err(invalid)?;
        self.follow(found, Origin::Rx);
        let (message, log) = (found.message, self.devices.bus(found.bus)?.port().log());
        let unknown = |why: String| Ok(CheckResult { is_unknown: true, ..CheckResult::new(false, why) });
        let last = log.last(message.id, probe.instant, |data| message.read(found.index, data));
        let Some((at, raw)) = last.filter(|(at, _)| *at > probe.reference.began || probe.purpose == Purpose::Baseline)
        else {
            return unknown(format!("the device has sent no {} with it since the last stimulus", message.name));
        };
        let is_multiplexed = !message.page_of(found.index).is_empty();
        let freshness = message.cycle.filter(|_| !is_multiplexed).map(freshness);
        if freshness.is_some_and(|freshness| probe.instant.since(at) > freshness) {
            return unknown(format!("{} has not come for {}", message.name, PlanDuration(probe.instant.since(at))));
        }
        let holds = passes(test, found.signal, raw).map_err(invalid)?;
        let value = found.signal.value_name(raw).map_or_else(|| found.signal.physical(raw).to_string(), String::from);
        Ok(CheckResult {
            value: Some(value),
            ..CheckResult::new(holds, format!("it is {}", found.signal.describe(raw)))
        })
    }

    /// With `away`, that it does not come for so long.
    pub(super) fn probe_message(
        &mut self,
        name: &str,
        away: Option<PlanDuration>,
        probe: Probe,
    ) -> Result<CheckResult, StepError> {
        let found = self.config.catalog.message(name).map_err(invalid)?;
        let (bus, id) = (found.bus, found.message.id);
        let span = away.unwrap_or(self.config.timing.absent_for).0.max(found.message.cycle.unwrap_or_default() * 2);
        let (start, end) = match (probe.purpose, away) {
            (Purpose::Baseline, _) => (probe.instant - span, probe.instant),
            (_, Some(_)) => (probe.instant, probe.instant + span),
            (_, None) => (probe.reference.began, probe.instant),
        };
        let times = self.arrivals(bus, id, start, end, away.is_some())?;
        Ok(match (times.last(), away) {
            (Some(last), _) => CheckResult {
                broken_at: away.map(|_| *last),
                ..CheckResult::new(away.is_none(), format!("it came {} times", times.len()))
            },
            (None, Some(_)) => CheckResult::new(true, format!("it did not come for {}", PlanDuration(span))),
            (None, None) => CheckResult::new(false, "it has not come since the last stimulus"),
        })
    }

    /// When the device sent this id after `start` and up to `end`, once that is over.
    fn arrivals(
        &self,
        bus: usize,
        id: CanId,
        start: Timestamp,
        end: Timestamp,
        must_be_all: bool,
    ) -> Result<Vec<Timestamp>, StepError> {
        let (log, mut times) = (self.devices.bus(bus)?.port().log(), Vec::new());
        loop {
            let (known, from) = (self.confirm_bus(bus)?, times.last().copied().unwrap_or(start));
            if must_be_all && !log.is_whole_since(id, from) {
                return Err(overrun());
            }
            times.extend(
                log.after(id, Origin::Rx, from, usize::MAX).into_iter().map(|(at, _)| at).filter(|at| *at <= end),
            );
            if known >= end {
                return Ok(times);
            }
            self.sleep_until(end.min(Timestamp::now() + millis(250)))?;
        }
    }

    pub(super) fn watch_cycle(
        &mut self,
        name: &str,
        cycle: Duration,
        limits: [Option<PlanDuration>; 2],
        check: &Check,
    ) -> Result<CheckResult, StepError> {
        let found = self.config.catalog.message(name).map_err(invalid)?;
        let [tolerance, longest] = [(limits[0], cycle / 10), (limits[1], cycle * 3 / 2)]
            .map(|(given, usual)| given.map_or(usual, |span| span.0));
        // As for any state, there is time for it to begin.
        let (sources, span) = (self.sources(check)?, check.presence.lasting);
        let start = self.next_event(&sources, self.cursor, self.cursor + self.timeout(check.timeout))?;
        self.cursor = start + span.map_or(millis(1000).max(cycle * 10), |span| span.0.max(cycle * 3));
        let times = self.arrivals(found.bus, found.message.id, start, self.cursor, true)?;
        let [first, .., last] = times[..] else {
            return Ok(CheckResult::new(
                false,
                format!("it came {} times in {}", times.len(), PlanDuration(self.cursor.since(start))),
            ));
        };
        let edges: Vec<Timestamp> = [start].into_iter().chain(times.iter().copied()).chain([self.cursor]).collect();
        let gap = edges.array_windows().map(|[before, after]| after.since(*before)).max().unwrap_or_default();
        let mean = last.since(first) / (times.len() - 1) as u32;
        let actual = format!(
            "{} frames came {:.1}ms apart on average, and the longest gap was {}",
            times.len(),
            mean.as_secs_f64() * 1e3,
            PlanDuration(gap)
        );
        let measurements = vec![
            Measurement::time("cycle", mean, Duration::ZERO),
            Measurement::time("longest_gap", gap, Duration::ZERO),
        ];
        Ok(CheckResult {
            measurements,
            ..CheckResult::new(mean.abs_diff(cycle) <= tolerance && gap <= longest, actual)
        })
    }
}
