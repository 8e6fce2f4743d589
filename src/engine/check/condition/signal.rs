//! The value that the device sends for a signal.

use std::time::Duration;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::config::SignalRef;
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
        let (freshness, excused) = (bus.freshness(found.into()), health.excused_until(instant));
        let last = bus.value_at(found.into(), instant).filter(|(at, _)| *at > health.last_switched(instant));
        let heard = last.map_or(moment.reference.began, |(at, _)| at);
        let stale_at = freshness.map(|freshness| heard + freshness + Duration::from_nanos(1));
        let is_stale = stale_at.is_some_and(|stale_at| instant >= stale_at);
        // A device that has only just had to be up has not yet missed a value.
        let is_overdue = is_stale && freshness.is_some_and(|freshness| instant.since(excused) > freshness);
        let gap = if is_overdue { Gap::Doubt } else { Gap::NoPlace };
        let sample = match last {
            None => Sample::unknown(gap, format!("the device has sent no {group} with it, so its value is not known")),
            Some(_) if is_stale => Sample::unknown(
                gap,
                format!("{group} has not come for {}, so its value is not known", PlanDuration(instant.since(heard))),
            ),
            Some((at, raw)) => {
                let is_old = at <= moment.reference.began && !moment.is_baseline && moment.polarity == Polarity::Wanted;
                let none_since = || format!("the device has sent no {group} with it since the last stimulus");
                let value =
                    found.signal.value_name(raw).map_or_else(|| found.signal.physical(raw).to_string(), String::from);
                match (self.passes(raw)?, is_old) {
                    (true, true) => Sample::unknown(Gap::NoPlace, none_since() + "; check it before that stimulus"),
                    // The next frame of a cyclic message will tell.
                    (false, true) if freshness.is_some() => Sample::unknown(Gap::NoPlace, none_since()),
                    (false, true) => Sample::new(false, none_since()),
                    (holds, false) => Sample {
                        value: Some(value),
                        ..Sample::new(holds, format!("it is {}", found.signal.describe(raw)))
                    },
                }
            }
        };
        let overdue_at = freshness.map(|freshness| heard.max(excused) + freshness + Duration::from_nanos(1));
        Ok(Sample { expires: if is_stale { overdue_at.filter(|_| !is_overdue) } else { stale_at }, ..sample })
    }
}
