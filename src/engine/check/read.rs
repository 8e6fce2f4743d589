//! The value that a `read` step stores.

use super::conclude;
use crate::engine::finder::list;
use crate::engine::{Bench, MatchMode, ObservationKind, View, action, popups};
use crate::step::{Check, Condition, Locator, PlanDuration, Query, SignalTest, Source, StepError};

pub fn read(bench: &mut Bench, source: &Source, timeout: Option<PlanDuration>) -> Result<String, StepError> {
    let condition = match bench.filled(source)? {
        Source::Screen(query) => return read_screen(bench, &query, timeout),
        Source::Diag { request, reading } => return action::read_response(bench, request, reading, timeout),
        Source::Console { console, source } => Condition::Console { console, source },
        Source::Signal { signal } => {
            // Any value would do, also one that the device is about to change.
            bench.timeline.pass_to(bench.timeline.reaction_end());
            Condition::Signal { signal, test: SignalTest::default() }
        }
    };
    Ok(conclude(bench, &Check { timeout, ..condition.into() })?.sample.value.unwrap_or_default())
}

fn read_screen(bench: &mut Bench, query: &Query, timeout: Option<PlanDuration>) -> Result<String, StepError> {
    popups::dismiss(bench, &[query])?;
    // Any value would do, also one that the device is about to change.
    bench.await_reaction()?;
    let mut looks = 0;
    let found = bench.watch(bench.timeline.timeout(timeout), |bench, frame| {
        looks += 1;
        let matches = bench.finder.find(frame, bench.screen, query, MatchMode::Exact)?.matches;
        Ok((!matches.is_empty()).then(|| (frame.clone(), matches)))
    })?;
    bench.timeline.skip_to_now();
    if looks > 1 {
        // What was shown while it waited, such as a spinner, is nothing to a later absence.
        bench.timeline.advance_to(bench.timeline.cursor());
    }
    let target = Locator::from(query.clone());
    let Some((frame, matches)) = found else { return Err(action::report_missing(bench, &target)?) };
    let first = if matches.iter().all(|found| found.captured == matches[0].captured) {
        matches[0].clone()
    } else {
        let nearest = bench.finder.find_target(&frame, bench.screen, &target, &[MatchMode::Exact])?;
        nearest.map(|(nearest, _)| nearest).unwrap_or_default()
    };
    let view = View::new(frame, vec![first.rect]);
    bench.emit(ObservationKind::Saw, query, Some(list(std::slice::from_ref(&first))), Some(view));
    Ok(first.captured.unwrap_or_default())
}
