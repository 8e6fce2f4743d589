//! Checks that go on behind the steps that follow them: `never`, and states that must last.

use vision::geometry::Rect;

use super::checker::{Checker, Moment};
use super::formula::Formula;
use super::never::{Breach, NeverCheck};
use super::sample::{CheckResult, Gap, Judged};
use super::{PopUps, span, with_checker};
use crate::engine::finder::Touches;
use crate::engine::{Bench, ObservationKind, Stimulus, popups};
use crate::step::{Check, PlanDuration, StepError};
use crate::util::clock::Timestamp;

#[derive(Default)]
pub struct OpenChecks {
    nevers: Vec<NeverCheck>,
    lasting: Vec<LastingState>,
    /// How many checks have been made.
    count: u32,
}

/// A state that has held, and must last for the reaction time or until the next stimulus.
#[derive(Clone)]
struct LastingState {
    check: Check,
    screen: usize,
    reference: Stimulus,
    step_stimuli: Vec<Stimulus>,
    place: Vec<Rect>,
    /// "The slider" stays the one that it was, though the next step touches another.
    touches: Touches,
    since: Timestamp,
    /// When it has lasted for the reaction time.
    due: Timestamp,
    /// The first instant that has not been looked at.
    next: Timestamp,
}

impl OpenChecks {
    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn add(&mut self) {
        self.count = self.count.saturating_add(1);
    }

    /// For steps that have their verdict already.
    pub fn abandon(&mut self) {
        self.lasting.clear();
    }
}

impl LastingState {
    fn first_break(&self, bench: &mut Bench, end: Timestamp) -> Result<Option<Breach>, StepError> {
        let latest = bench.finder.memory.touches();
        bench.finder.memory.restore(self.touches.clone());
        let breach = with_checker(bench, &self.check, PopUps::Leave, |checker| self.scan(checker, end));
        bench.finder.memory.restore(latest);
        breach
    }

    fn scan(&self, checker: &mut Checker, end: Timestamp) -> Judged<Option<Breach>> {
        let formula = &mut Formula::new(&self.check, self.screen, checker.config)?;
        checker.focus.clone_from(&self.place);
        checker.step_stimuli.clone_from(&self.step_stimuli);
        // A pop-up or a blurred frame does not take back what was seen.
        let is_excused = |sample: &super::sample::Sample| matches!(sample.gap, Some(Gap::Covered | Gap::Doubt));
        span::first_break(checker, formula, Moment::new(self.next, &self.reference), end, is_excused)
    }
}

pub(super) fn require_lasting(bench: &mut Bench, check: &Check, result: &CheckResult) -> Result<(), StepError> {
    let (reference, place) = (bench.timeline.stimulus().clone(), result.sample.boxes().into());
    // From before the last stimulus, as with `since`, it has had its next stimulus already.
    if result.since >= reference.began {
        let (check, since) = (check.bare(), result.since);
        let screens = Formula::new(&check, bench.screen, &bench.config)?.sources.screens;
        let due = bench.timeline.seen_for(&screens, since, bench.config.timing.reaction.0)?;
        bench.checks.lasting.push(LastingState {
            check,
            screen: bench.screen,
            reference,
            step_stimuli: bench.timeline.step_stimuli().into(),
            place,
            touches: bench.finder.memory.touches(),
            since,
            due,
            // While an absence beside it was watched, the state itself was not.
            next: if result.sample.looked_until.is_some() { since } else { result.end },
        });
    }
    Ok(())
}

/// Looks at the lasting states up to `limit`, and drops those whose time is over.
fn enforce_lasting(bench: &mut Bench, limit: Option<Timestamp>) -> Result<(), StepError> {
    for state in std::mem::take(&mut bench.checks.lasting) {
        // A power cycle ends a state with its cut, before it counts as a stimulus.
        let ends =
            [bench.timeline.next_stimulus(state.reference.began), bench.timeline.health.next_switch(state.since)];
        let due = ends.into_iter().flatten().fold(state.due, Timestamp::min);
        let end = limit.map_or(due, |limit| limit.min(due));
        if state.next < end
            && let Some((at, sample)) = state.first_break(bench, end)?
        {
            let actual =
                format!("it held for only {}, and then {}", PlanDuration(at.since(state.since)), sample.actual);
            bench.emit_at(at, ObservationKind::Missed, &state.check, Some(actual.clone()), sample.view.clone());
            return Err(sample.reason().because(format!("expected that {}, but {actual}", state.check)));
        }
        bench.checks.lasting.extend((end < due).then(|| LastingState { next: end.max(state.next), ..state }));
    }
    Ok(())
}

/// Waits until it is known whether the states that must last have.
pub fn await_lasting(bench: &mut Bench) -> Result<(), StepError> {
    enforce_lasting(bench, None)
}

/// Looks at what has happened since the last look. That is done after each step, while the history is whole.
pub fn enforce_open(bench: &mut Bench) -> Result<(), StepError> {
    enforce_lasting(bench, Some(Timestamp::now()))?;
    for index in 0..bench.checks.nevers.len() {
        let (mut never, now) = (bench.checks.nevers[index].clone(), Timestamp::now());
        let check = never.check.clone();
        let breach = with_checker(bench, &check, PopUps::Leave, |checker| never.scan(checker, now))?;
        // A step that is about the pop-up would have come by now.
        if never.covered_since().is_some_and(|since| now.since(since) > bench.config.timing.timeout.0) {
            popups::dismiss(bench, &[])?;
        }
        breach.map_or(Ok(()), |breach| Err(report(bench, &never, breach)))?;
        bench.checks.nevers[index] = never;
    }
    Ok(())
}

pub fn open_never(bench: &mut Bench, check: &Check) -> Result<(), StepError> {
    let check = bench.filled(check)?;
    super::trace_signals(bench, &check);
    bench.checks.nevers.push(NeverCheck::open(check, bench.screen, &bench.timeline));
    Ok(())
}

/// Closes the innermost `never`, and with `has_passed` concludes on it.
pub fn close_never(bench: &mut Bench, has_passed: bool) -> Result<(), StepError> {
    let Some(mut never) = bench.checks.nevers.pop().filter(|_| has_passed) else { return Ok(()) };
    let check = never.check.clone();
    let breach = with_checker(bench, &check, PopUps::Dismiss, |checker| never.close(checker))?;
    bench.timeline.pass_to(never.next);
    breach.map_or(Ok(()), |breach| Err(report(bench, &never, breach)))?;
    bench.checks.add();
    let actual = format!("it was not so in {}", PlanDuration(never.next.since(never.opened.began)));
    bench.emit(ObservationKind::Saw, format!("never: {check}"), Some(actual), None);
    Ok(())
}

fn report(bench: &mut Bench, never: &NeverCheck, (at, shown): Breach) -> StepError {
    let (sample, check) = (shown.negated(), &never.check);
    let actual = format!("after {}, {}", PlanDuration(at.since(never.opened.began)), sample.actual);
    bench.checks.add();
    bench.emit_at(at, ObservationKind::Missed, format!("never: {check}"), Some(actual.clone()), sample.view.clone());
    sample.reason().because(format!("it must never be that {check}, but {actual}"))
}
