//! The value that the device sends for a signal.

use std::time::Duration;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::config::{Access, SignalRef};
use crate::device::signal::Reading;
use crate::engine::check::sample::Gap;
use crate::engine::invalid;
use crate::step::{PlanDuration, Polarity, SignalTest, StepError};

pub struct SignalValue<'a> {
    pub found: SignalRef<'a>,
    pub test: &'a SignalTest,
}

impl SignalValue<'_> {
    fn passes(&self, raw: i128) -> Result<bool, StepError> {
        let (signal, test) = (self.found.signal, self.test);
        let value = signal.physical(raw);
        let is_equal = match &test.equals {
            None => true,
            Some(wanted) => match (wanted.number(), signal.value_name(raw)) {
                (Some(number), _) if test.tolerance > 0.0 => (value - number).abs() <= test.tolerance + 1e-9,
                (None, Some(name)) if name.trim().eq_ignore_ascii_case(wanted.to_string().trim()) => true,
                _ => signal.raw(wanted).map_err(invalid)? == raw,
            },
        };
        Ok(is_equal && test.min.is_none_or(|min| value >= min) && test.max.is_none_or(|max| value <= max))
    }

    /// What the device has not sent, for a message.
    fn subject_text(&self) -> String {
        let group = &self.found.message.name;
        if *group == self.found.signal.name { group.clone() } else { format!("{group} with it") }
    }

    /// A reading that is not stale. With `is_repeated`, the device is due to stand by its value again.
    fn judge(&self, reading: Reading, moment: Moment, is_repeated: bool) -> Result<Sample, StepError> {
        let raw = match reading.value {
            Ok(raw) => raw,
            Err(why) => return Ok(Sample::unknown(Gap::Doubt, format!("its value is not known: {why}"))),
        };
        let (signal, holds) = (self.found.signal, self.passes(raw)?);
        let is_answer = !moment.is_baseline && moment.polarity == Polarity::Wanted;
        let next = reading.next_polled.filter(|_| !moment.is_baseline);
        if next.map_or(Ok(false), |next| next.map_or(Ok(true), |next| self.passes(next).map(|next| next != holds)))? {
            return Ok(Sample::unknown(Gap::NoPlace, "it changed between two polls at that time"));
        }
        let none_since = || format!("the device has sent no {} since the last stimulus", self.subject_text());
        Ok(match (holds, is_answer && reading.at <= moment.reference.began) {
            (true, _) if is_answer && reading.is_own => {
                Sample::unknown(Gap::NoPlace, "the bench has set that value itself, and the device has not written it")
            }
            (true, true) => Sample::unknown(Gap::NoPlace, none_since() + "; check it before that stimulus"),
            (false, true) if is_repeated => Sample::unknown(Gap::NoPlace, none_since()),
            (false, true) => Sample::new(false, none_since()),
            (holds, false) => Sample {
                value: Some(signal.value_name(raw).map_or_else(|| signal.physical(raw).to_string(), String::from)),
                ..Sample::new(holds, format!("it is {}", signal.describe(raw)))
            },
        })
    }
}

impl Probe for SignalValue<'_> {
    fn subject(&self) -> Subject {
        Subject::Value
    }

    fn sources(&self) -> Sources {
        Sources::group(self.found.bus, self.found.position)
    }

    fn sample(&mut self, checker: &mut Checker, moment: Moment) -> Result<Sample, StepError> {
        let (found, instant, health) = (self.found, moment.instant, &checker.timeline.health);
        let (bus, group) = (checker.timeline.recordings().bus(found.bus)?, &found.message.name);
        let is_served = bus.access() == Access::Served;
        // Only the next poll tells whether the last one still held.
        if bus.access() == Access::Polled && !moment.is_baseline {
            checker.timeline.await_bus(found.bus, instant)?;
        }
        // What the bench's own server held before a stimulus is known, with or without a client.
        let freshness = bus.freshness(found.into()).filter(|_| !(is_served && moment.is_baseline));
        let excused = health.excused_until(instant);
        let last = bus.value_at(found.into(), instant).filter(|last| last.at > health.last_switched(instant));
        let heard = last.as_ref().map_or(moment.reference.began, |last| last.at);
        let stale_at = freshness.map(|freshness| heard + freshness + Duration::from_nanos(1));
        let is_stale = stale_at.is_some_and(|stale_at| instant >= stale_at);
        // A device that has only just had to be up has not yet missed a value.
        let is_overdue = is_stale && freshness.is_some_and(|freshness| instant.since(excused) > freshness);
        let gap = if is_overdue { Gap::Doubt } else { Gap::NoPlace };
        let sample = match last {
            _ if is_served && (is_stale || last.is_none()) => {
                Sample::unknown(gap, "no client is asking the bench's server for anything, so the value is no answer")
            }
            None => Sample::unknown(
                gap,
                format!("the device has sent no {}, so its value is not known", self.subject_text()),
            ),
            Some(_) if is_stale => Sample::unknown(
                gap,
                format!("{group} has not come for {}, so its value is not known", PlanDuration(instant.since(heard))),
            ),
            Some(reading) => self.judge(reading, moment, freshness.is_some())?,
        };
        // A client that has gone cannot write the value, and that is not the device's failure.
        if is_served && moment.explains && sample.fails() {
            checker.timeline.await_bus(found.bus, instant)?;
        }
        let overdue_at = freshness.map(|freshness| heard.max(excused) + freshness + Duration::from_nanos(1));
        Ok(Sample { expires: if is_stale { overdue_at.filter(|_| !is_overdue) } else { stale_at }, ..sample })
    }
}
