//! Has one bench plan a sentence while the others that need it wait, so that it is planned only once.

use std::collections::BTreeSet;

use super::records::{Holder, PlanningClaim};
use super::routes::SharedRoutes;
use super::{Pool, PoolError, key_of};
use crate::plan::{Expectation, Step, StepKind, Test};
use crate::route::values::{self, Values};

/// After so many tests that have not passed with a sentence, the others no longer wait for its route.
const MAX_TRIES: u8 = 3;

/// What a step's route is stored under: its sentence, and a goal's `until`.
fn sentence(step: &Step) -> Option<(String, String)> {
    match &step.kind {
        StepKind::Goal { goal, until } => {
            Some((goal.clone(), until.as_ref().map(Expectation::to_string).unwrap_or_default()))
        }
        StepKind::Expect { expect: Expectation::Sentence(sentence) } => Some((sentence.clone(), String::new())),
        StepKind::Do(action) if step.kind.may_use_model() => Some((action.to_string(), String::new())),
        _ => None,
    }
}

pub fn uses_routes(tests: &[Test]) -> bool {
    let mut is_used = false;
    tests.iter().for_each(|test| test.walk(&mut |step, _| is_used |= sentence(step).is_some()));
    is_used
}

/// The keys of the claims for the sentences that have no route yet. Every bench takes them in this order, so no two
/// wait for each other.
pub fn unplanned(run: &str, tests: &[Test], routes: &SharedRoutes) -> BTreeSet<String> {
    let has_route = |(text, until): &(String, String)| {
        routes.keys().any(|key| key.sentence() == text && key.expect.as_deref().unwrap_or_default().contains(until))
    };
    let mut claims = BTreeSet::new();
    for test in tests.iter().filter(|test| test.skip.is_none()) {
        test.walk(&mut |step, _| {
            let Some(own) = sentence(step) else { return };
            // One route serves all the rows of a test's parameters.
            let mut values: Values = step.planner_options().values.clone();
            values.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
            let general = (values::opened(&own.0, &values), values::opened(&own.1, &values));
            if !has_route(&own) && !has_route(&general) {
                claims.insert(format!("{run}.{}.{}", routes.variant_key(), key_of(format!("{general:?}"))));
            }
        });
    }
    claims
}

/// Returns false while another bench is planning it.
pub fn claim(pool: &Pool, key: &str, me: &Holder) -> Result<bool, PoolError> {
    let mut is_taken = false;
    pool.planning.swap(key, |stored| {
        let (claim, at_ms) = stored.map(|stored| (stored.value, stored.at_ms)).unwrap_or_default();
        is_taken = claim
            .holder
            .as_ref()
            .map_or(Ok(false), |other| Ok::<_, PoolError>(other.member != me.member && !pool.is_lost(other, at_ms)?))?;
        Ok((!is_taken && claim.tries < MAX_TRIES).then(|| PlanningClaim { holder: Some(me.clone()), ..claim }))
    })?;
    Ok(!is_taken)
}

/// `has_passed` is `None` for a test that did not run. One that has passed has stored all that there was to store.
pub fn release(pool: &Pool, key: &str, me: &Holder, has_passed: Option<bool>) -> Result<(), PoolError> {
    let released = |claim: PlanningClaim| {
        let tries = has_passed.map_or(claim.tries, |has_passed| if has_passed { MAX_TRIES } else { claim.tries + 1 });
        PlanningClaim { holder: None, tries }
    };
    let is_mine = |claim: &PlanningClaim| claim.holder.as_ref() == Some(me);
    pool.planning.swap(key, |stored| Ok(stored.map(|stored| stored.value).filter(is_mine).map(released))).map(drop)
}
