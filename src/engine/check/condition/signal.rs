//! The value that the device sends for a signal.

use std::time::Duration;

use super::{Checker, Moment, Probe, Sample, Sources, Subject};
use crate::config::{Access, SignalRef};
use crate::device::signal::{Author, Reading, SignalBus};
use crate::engine::check::sample::Gap;
use crate::engine::{Timeline, invalid};
use crate::step::{PlanDuration, Polarity, SignalTest, StepError};
use crate::util::clock::Timestamp;

pub struct SignalValue<'a> {
    pub found: SignalRef<'a>,
    pub test: &'a SignalTest,
}

/// Whether the plan waits for this value as the device's answer.
fn is_answer(moment: Moment) -> bool {
    !moment.is_baseline && moment.polarity == Polarity::Wanted
}

impl SignalValue<'_> {
    fn passes(&self, bus: &dyn SignalBus, raw: i128) -> Result<bool, StepError> {
        let (signal, test) = (self.found.signal, self.test);
        let (value, carried) = (signal.physical(raw), |raw: i128| bus.as_carried(self.found.into(), raw));
        let is_equal = match &test.equals {
            None => true,
            Some(wanted) => match (wanted.number(), signal.value_name(raw)) {
                (Some(number), _) if test.tolerance > 0.0 => (value - number).abs() <= test.tolerance + 1e-9,
                (None, Some(name)) if name.trim().eq_ignore_ascii_case(wanted.to_string().trim()) => true,
                _ => carried(signal.raw(wanted).map_err(invalid)?) == carried(raw),
            },
        };
        Ok(is_equal && test.min.is_none_or(|min| value >= min) && test.max.is_none_or(|max| value <= max))
    }

    /// What the device has not sent, for a message.
    fn subject_text(&self) -> String {
        let group = &self.found.message.name;
        if *group == self.found.signal.name { group.clone() } else { format!("{group} with it") }
    }

    /// The value at that moment, once the bus can tell. It has a `next` only if that may have been so already.
    fn reading(&self, timeline: &Timeline, moment: Moment) -> Result<Option<Reading>, StepError> {
        let bus = timeline.recordings().bus(self.found.bus)?;
        let read = || bus.value_at(self.found.into(), moment.instant);
        let needs_more = match (bus.access(), read()) {
            _ if moment.is_baseline => false,
            // Only the next poll tells whether the last one still held.
            (Access::Polled, _) => true,
            // A client that has left a value alone may have died, or be about to write it.
            (Access::Served, Some(Reading { at, value: Ok(raw), author, .. })) => {
                let began = moment.reference.began;
                let is_written = matches!(author, Author::Device(written) if written > began);
                is_answer(moment) && at > began && !is_written && author != Author::Bench && self.passes(bus, raw)?
            }
            _ => false,
        };
        if !needs_more {
            return Ok(read().map(|reading| Reading { next: None, ..reading }));
        }
        timeline.await_bus(self.found.bus, moment.instant)?;
        Ok(read())
    }

    /// Why a value that is as wanted is not the device's answer, if it is not.
    fn objection(&self, timeline: &Timeline, author: Author, moment: Moment) -> Option<String> {
        match author {
            Author::Bench => Some("the bench has set that value itself, and the device has not written it".into()),
            Author::Device(at) if at > moment.reference.began => None,
            Author::Device(at)
                if at <= timeline.health.last_switched(moment.instant)
                    && timeline.recordings().bus(self.found.bus).is_ok_and(|bus| bus.access() == Access::Served) =>
            {
                Some("the device has not written it since it was switched".into())
            }
            _ => timeline.ensure_read_since(moment.reference.began).err().map(|unread| unread.message),
        }
    }

    /// A reading that is not stale.
    fn judge(&self, timeline: &Timeline, reading: Reading, moment: Moment) -> Result<Sample, StepError> {
        let (bus, signal) = (timeline.recordings().bus(self.found.bus)?, self.found.signal);
        let raw = match reading.value {
            Ok(raw) => raw,
            Err(why) => return Ok(Sample::unknown(Gap::Doubt, format!("its value is not known: {why}"))),
        };
        let holds = self.passes(bus, raw)?;
        let is_unsettled = match reading.next {
            None => false,
            Some(Ok(next)) => self.passes(bus, next)? != holds,
            Some(Err(_)) => true,
        };
        let is_retained = reading.author == Author::Unknown && bus.access() == Access::Published;
        let objection = match holds {
            _ if is_unsettled => Some("it was changing at that time".into()),
            true if is_answer(moment) => self.objection(timeline, reading.author, moment),
            _ => None,
        };
        let retained = "the broker has only a retained value, which the device may have left long ago";
        let is_no_proof = is_retained && !moment.is_baseline && (is_answer(moment) || !holds);
        if let Some(why) = objection.or(is_no_proof.then(|| retained.into())) {
            return Ok(Sample::unknown(Gap::NoPlace, why));
        }
        let none_since = || format!("the device has sent no {} since the last stimulus", self.subject_text());
        Ok(match (holds, is_answer(moment) && reading.at <= moment.reference.began) {
            (true, true) => Sample::unknown(Gap::NoPlace, none_since() + "; check it before that stimulus"),
            // The next frame of a cyclic message will tell.
            (false, true) if bus.freshness(self.found.into()).is_some() => Sample::unknown(Gap::NoPlace, none_since()),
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
        let (found, instant, timeline) = (self.found, moment.instant, checker.timeline);
        let (bus, group) = (timeline.recordings().bus(found.bus)?, &found.message.name);
        let (is_served, switched) = (bus.access() == Access::Served, timeline.health.last_switched(instant));
        // What the bench's own server held before a stimulus is known, with or without a client.
        let is_known = is_served && moment.is_baseline;
        let is_retained =
            |last: &Reading| !is_served && last.author == Author::Unknown && switched == Timestamp::default();
        let last = self.reading(timeline, moment)?.filter(|last| last.at > switched || is_known || is_retained(last));
        let (freshness, excused) =
            (bus.freshness(found.into()).filter(|_| !is_known), timeline.health.excused_until(instant));
        let heard = last.as_ref().filter(|last| !is_retained(last)).map_or(moment.reference.began, |last| last.at);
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
            Some(reading) => self.judge(timeline, reading, moment)?,
        };
        // A client that has gone cannot write the value, and that is not the device's failure.
        if is_served && moment.explains && sample.fails() {
            timeline.await_bus(found.bus, instant)?;
        }
        let overdue_at = freshness.map(|freshness| heard.max(excused) + freshness + Duration::from_nanos(1));
        Ok(Sample { expires: if is_stale { overdue_at.filter(|_| !is_overdue) } else { stale_at }, ..sample })
    }
}
