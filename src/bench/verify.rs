//! Checks over time: `timeout`, `within` and `disappears`.
//!
//! A check walks through the recorded past at its own pace, so its verdict is the one that an
//! infinitely fast reader would give.

use std::time::Duration;

use super::probe::{Finding, Probe, Purpose, frames_dropped};
use super::timeline::{LONGEST_MOTION, POLL, REST, Stimulus};
use super::{Bench, Kind, View};
use crate::clock::Timestamp;
use crate::dbc::CanId;
use crate::step::{Check, Code, Condition, Fault, Presence, SignalTest, Source, Span, template};

/// The devices that a check depends on.
#[derive(Default)]
struct Sources {
    screens: Vec<usize>,
    messages: Vec<(usize, CanId)>,
    console: bool,
}

struct Outcome {
    finding: Finding,
    instant: Timestamp,
    /// The last instant before that at which it was seen not to hold.
    last_false: Timestamp,
}

impl Bench {
    pub fn verify(&mut self, check: &Check) -> Result<(), Fault> {
        let check = self.filled(check)?;
        self.conclude(&check).map(drop)
    }

    /// Whether a check holds now, or within its own `timeout`. Not holding is no failure.
    pub fn holds(&mut self, check: &Check) -> Result<bool, Fault> {
        let check = Check { timeout: check.timeout.or(Some(Span(Duration::ZERO))), ..self.filled(check)? };
        let sources = self.sources(&check)?;
        // It decides what to do next, so it is about the present and not about the past.
        self.cursor = self.cursor.max(Timestamp::now() - REST);
        for &screen in &sources.screens {
            let settled = self.settle(screen)?;
            self.cursor = self.next_rest(screen, settled.max(self.cursor))?;
        }
        if !sources.messages.is_empty() || sources.console {
            self.cursor = self.cursor.max(self.stimulus.at() + self.config.timing.reaction.0);
        }
        Ok(self.judge(&check, Purpose::Search)?.1.is_none())
    }

    /// The value that a `read` step stores.
    pub fn read(&mut self, source: &Source, timeout: Option<Span>) -> Result<String, Fault> {
        let condition = match self.filled(source)? {
            Source::Screen(query) => return self.read_screen(&query, timeout),
            Source::Console { console } => Condition::Console { console },
            Source::Signal { signal } => {
                // Any value would do, also one that the device is about to change.
                self.cursor = self.cursor.max(self.reaction_end());
                Condition::Signal { signal, test: SignalTest::default() }
            }
        };
        Ok(self.conclude(&Check { timeout, ..condition.into() })?.unwrap_or_default())
    }

    fn conclude(&mut self, check: &Check) -> Result<Option<String>, Fault> {
        let (finding, failure) = self.judge(check, Purpose::Explain)?;
        let screen = self.shown(self.screen, self.cursor).ok().map(|shown| View::new(shown.frame, Vec::new()));
        let view = finding.view.or(screen.filter(|_| failure.is_some()));
        self.tell(if failure.is_some() { Kind::Missed } else { Kind::Saw }, check, Some(finding.actual.clone()), view);
        match failure {
            None => Ok(finding.value),
            Some(code) => Err(code.because(format!("expected that {check}, but {}", finding.actual))),
        }
    }

    /// What was found, and the code of the failure if it is one. `ending` is the purpose of the last look.
    fn judge(&mut self, check: &Check, ending: Purpose) -> Result<(Finding, Option<Code>), Fault> {
        if !template::placeholders_in(check).is_empty() {
            return Err(Code::InvalidStep.because("a secret can be typed or sent, but not checked"));
        }
        let sources = self.sources(check)?;
        let reference = match &check.since {
            Some(id) => {
                self.marks.get(id).ok_or_else(|| Code::InvalidStep.because(format!("the step `{id}` has not run")))?
            }
            None => &self.stimulus,
        }
        .clone();
        let mut start = self.cursor;
        if check.within.is_some() {
            start = reference
                .completed
                .ok_or_else(|| Code::InvalidStep.because("`within` has no stimulus before it to count from"))?;
        }
        let timeout = self.timeout(check.timeout);
        let timeout = timeout.max(check.within.map_or(Duration::ZERO, |limit| limit.0));
        if check.presence.disappears {
            let shown = Check { presence: Presence::default(), within: None, ..check.clone() };
            if !self.baseline(&shown, &reference)?.holds {
                let first = self.search(&shown, &sources, &reference, start, start + timeout, ending)?;
                if !first.finding.holds {
                    let actual = format!("it was never seen: {}", first.finding.actual);
                    return Ok((Finding { actual, ..first.finding }, Some(Code::CheckFailed)));
                }
                start = first.instant;
            }
        } else if check.within.is_some() {
            let before = self.baseline(check, &reference)?;
            if before.holds {
                let actual = "it was so before the stimulus, so no time could be measured".into();
                return Ok((Finding { actual, ..before }, Some(Code::AlreadyTrue)));
            }
        }
        // Waiting for an absence would pass a warning that came and went. Only what was there before gets time to go.
        let is_at_once = check.presence.absent && check.timeout.is_none() && check.within.is_none();
        let deadline = if is_at_once { start } else { start + timeout };
        let mut outcome = self.search(check, &sources, &reference, start, deadline, ending)?;
        if is_at_once && !outcome.finding.holds && !self.baseline(check, &reference)?.holds {
            outcome = self.search(check, &sources, &reference, start, start + timeout, ending)?;
        }
        self.confirm(&sources)?;
        self.cursor = self.cursor.max(outcome.instant);
        if !outcome.finding.holds {
            let code = outcome.finding.code.unwrap_or(Code::CheckFailed);
            return Ok((outcome.finding, Some(code)));
        }
        if matches!(check.condition, Condition::Seen { .. }) && !check.presence.ends_absent() {
            self.health.has_booted();
        }
        match check.within {
            Some(limit) => self.measure(check, &sources, &reference, outcome, limit),
            None => Ok((outcome.finding, None)),
        }
    }

    fn baseline(&mut self, check: &Check, reference: &Stimulus) -> Result<Finding, Fault> {
        self.probe(
            check,
            Probe { instant: reference.began, screen: self.screen, reference, purpose: Purpose::Baseline },
        )
    }

    /// Looks from `start` to `deadline` until the check holds.
    fn search(
        &mut self,
        check: &Check,
        sources: &Sources,
        reference: &Stimulus,
        start: Timestamp,
        mut deadline: Timestamp,
        ending: Purpose,
    ) -> Result<Outcome, Fault> {
        let (mut instant, mut last_false) = (start, reference.began);
        if check.presence.ends_absent() && check.since.is_none() {
            // The second that counts is the one after the answer, whose transition is then not read.
            instant = self.settle(self.screen_of(check, self.screen)?)?.max(start);
            deadline = deadline.max(instant);
        }
        loop {
            for &screen in &sources.screens {
                instant = self.next_rest(screen, instant.min(deadline))?;
            }
            instant = instant.min(deadline);
            self.sleep_until(instant)?;
            self.confirm(sources)?;
            let is_last = instant == deadline;
            if is_last {
                let gap = self.longest_gap(sources, start, deadline)?;
                if gap >= LONGEST_MOTION {
                    return Err(frames_dropped(gap));
                }
            }
            let purpose = if is_last { ending } else { Purpose::Search };
            let finding = self.probe(check, Probe { instant, screen: self.screen, reference, purpose })?;
            if finding.holds && instant < self.reaction_end() && self.is_left_over(check, self.screen, &finding)? {
                instant = self.reaction_end();
                deadline = deadline.max(instant);
            } else if finding.holds || is_last {
                return Ok(Outcome { finding, instant, last_false });
            } else {
                last_false = finding.broken_at.unwrap_or(instant);
                let changed = self.next_event(sources, last_false, deadline)?;
                instant = match finding.broken_at {
                    Some(broken_at) if broken_at > instant => broken_at,
                    _ if sources.screens.is_empty() => changed,
                    _ => changed.max(instant + REST),
                };
            }
        }
    }

    /// Whether the check rests on a state from before the stimulus, which the device may be about to end.
    fn is_left_over(&mut self, check: &Check, screen: usize, finding: &Finding) -> Result<bool, Fault> {
        let (reference, screen) = (self.stimulus.clone(), self.screen_of(check, screen)?);
        if check.within.is_some() || check.presence.ends_absent() {
            return Ok(false);
        }
        if !check.condition.parts().is_empty() {
            let mut parts =
                check.condition.parts().iter().map(|part| self.is_left_over(part, screen, &Finding::default()));
            return parts.find(|part| *part != Ok(false)).unwrap_or(Ok(false));
        }
        let mut check = check.clone();
        // Reading the old frame costs little where it is narrowed to the places of the matches.
        if let (Condition::Seen { query, .. }, Some(view)) = (&mut check.condition, &finding.view)
            && !query.is_narrowed()
            && query.index.is_none()
        {
            query.region =
                view.boxes.iter().copied().reduce(crate::geometry::Rect::union).map(crate::step::Region::Rect);
        }
        let before = self.probe(
            &check,
            Probe { instant: reference.began, screen, reference: &reference, purpose: Purpose::Baseline },
        );
        // An old screen on which the check makes no sense does not hold it.
        Ok(before.is_ok_and(|before| before.holds))
    }

    /// Finds the very frame at which the check became true, and compares its time with the limit.
    fn measure(
        &mut self,
        check: &Check,
        sources: &Sources,
        reference: &Stimulus,
        outcome: Outcome,
        limit: Span,
    ) -> Result<(Finding, Option<Code>), Fault> {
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
        let took = first_true.since(reference.at());
        let gap = self.longest_gap(sources, reference.at(), reference.at() + limit.0)?;
        if took > limit.0 && !gap.is_zero() {
            return Err(frames_dropped(gap));
        }
        let actual = format!("it took {}: {}", Span(took), finding.actual);
        Ok((Finding { actual, ..finding }, (took > limit.0).then_some(Code::TooLate)))
    }

    fn sources(&self, check: &Check) -> Result<Sources, Fault> {
        let mut sources = Sources::default();
        let mut pending = vec![(check, self.screen)];
        while let Some((check, screen)) = pending.pop() {
            let screen = self.screen_of(check, screen)?;
            match &check.condition {
                Condition::All { all: parts } | Condition::Any { any: parts, .. } => {
                    pending.extend(parts.iter().map(|part| (part, screen)))
                }
                Condition::Console { .. } => sources.console = true,
                Condition::Signal { signal, .. } => {
                    let found = self.config.catalog.find(signal).map_err(|why| Code::InvalidStep.because(why))?;
                    sources.messages.push((found.bus, found.message.id));
                }
                _ if sources.screens.contains(&screen) => {}
                _ => sources.screens.push(screen),
            }
        }
        Ok(sources)
    }

    /// Proves every source live, and returns how far all their records are complete.
    fn confirm(&mut self, sources: &Sources) -> Result<Timestamp, Fault> {
        let asked = Timestamp::now();
        for &screen in &sources.screens {
            self.confirm_display(screen)?;
        }
        for &(bus, _) in &sources.messages {
            let port = self.devices.port(bus)?;
            port.confirm()?;
            self.health.ensure_no(&port.log().outages)?;
        }
        if sources.console {
            self.devices.console()?;
            self.confirm_console()?;
        }
        Ok(asked)
    }

    /// When any source first had something new after `instant`, as far as is recorded.
    fn recorded_event(&mut self, sources: &Sources, instant: Timestamp) -> Result<Option<Timestamp>, Fault> {
        let mut events = Vec::new();
        for &screen in &sources.screens {
            let shown = self.shown(screen, instant)?;
            events.extend(if shown.from > instant { Some(shown.from) } else { shown.until });
        }
        for &(bus, id) in &sources.messages {
            events.extend(
                self.devices
                    .bus(bus)?
                    .port
                    .log()
                    .after(id, crate::can::Origin::Theirs, instant, 1)
                    .first()
                    .map(|(at, _)| *at),
            );
        }
        if sources.console {
            let lines = self.devices.console()?.printed().between(self.stimulus.began.min(instant), Timestamp::now());
            events.extend(lines.iter().map(|(at, _)| *at).find(|at| *at > instant));
        }
        Ok(events.into_iter().min())
    }

    fn next_event(&mut self, sources: &Sources, instant: Timestamp, deadline: Timestamp) -> Result<Timestamp, Fault> {
        let mut known_until = instant;
        loop {
            match self.recorded_event(sources, instant)? {
                Some(event) => return Ok(event.min(deadline)),
                None if known_until >= deadline => return Ok(deadline),
                None => self.sleep_until(deadline.min(known_until + POLL))?,
            }
            known_until = self.confirm(sources)?;
        }
    }

    fn longest_gap(&self, sources: &Sources, start: Timestamp, end: Timestamp) -> Result<Duration, Fault> {
        sources.screens.iter().try_fold(Duration::ZERO, |longest, &screen| {
            Ok(longest.max(self.devices.display(screen)?.history().longest_gap(start, end)))
        })
    }
}
