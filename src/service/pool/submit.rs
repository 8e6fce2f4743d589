//! Putting a run into a pool's queue.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use super::records::{Durations, Order, RunHeader, pack};
use super::split::split;
use super::{Pool, PoolError, key_of};
use crate::plan::Test;
use crate::report::Summary;
use crate::service::bundle;
use crate::service::state::RunRequest;
use crate::step::{PlanDuration, Verdict};

pub const DEFAULT_WAIT: PlanDuration = PlanDuration(Duration::from_secs(300));
const MAX_TESTS: usize = 100_000;
/// A job's state holds a reason for each of its tests, and must fit into one message.
const MAX_TESTS_IN_GROUP: usize = 500;

/// By the file's name alone, since each client has the plans in another place.
fn plan_key(file: &Path) -> String {
    key_of(file.file_name().unwrap_or_default().as_encoded_bytes())
}

impl Pool {
    /// `tests` are those that `request` selects.
    pub fn submit(
        &self,
        run: &str,
        title: &str,
        mut request: RunRequest,
        tests: &[Test],
        wait: PlanDuration,
    ) -> Result<(), PoolError> {
        let rounds = usize::from(request.options.repeat.max(1));
        if tests.len() * rounds > MAX_TESTS {
            return Err(PoolError::TooManyTests { limit: MAX_TESTS, place: "" });
        }
        let mut known = HashMap::<&Path, Durations>::new();
        for file in tests.iter().map(|test| &*test.origin.file) {
            if !known.contains_key(file) {
                known.insert(file, self.durations.get(&plan_key(file))?.map(|stored| stored.value).unwrap_or_default());
            }
        }
        let jobs = split(tests, rounds, |test| known.get(&*test.origin.file)?.get(&key_of(&test.id)).copied());
        if jobs.iter().any(|job| job.len() > MAX_TESTS_IN_GROUP) {
            return Err(PoolError::TooManyTests { limit: MAX_TESTS_IN_GROUP, place: " in one group" });
        }
        let (files, indices) = (bundle::pack(&mut request)?, Vec::from_iter(0..jobs.len()));
        self.put_object(run, &pack(&Order { request, files, jobs }))?;
        let (title, tests) = (title.chars().take(200).collect(), tests.len() * rounds);
        self.runs.put(run, &RunHeader { title, tests, queued_ms: self.now_ms()?, wait, closed: None })?;
        // Half a run must not go on with nobody to wait for it.
        self.queue.add(run, &indices, "first").inspect_err(|_| drop(self.cancel(run)))
    }

    /// A test that ended early says little of how long it takes, unless nothing else is known.
    pub(super) fn remember_durations(&self, summary: &Summary) -> Result<(), PoolError> {
        let mut by_plan = HashMap::<String, Vec<_>>::new();
        for test in summary.tests.iter().filter(|test| matches!(test.verdict, Verdict::Passed | Verdict::Failed)) {
            by_plan.entry(plan_key(test.file.as_ref())).or_default().push(test);
        }
        by_plan.iter().try_for_each(|(plan, tests)| {
            let mut durations = self.durations.get(plan)?.map(|stored| stored.value).unwrap_or_default();
            for test in tests {
                let ms = durations.entry(key_of(&test.id)).or_default();
                *ms = if test.verdict == Verdict::Passed { test.duration_ms } else { test.duration_ms.max(*ms) };
            }
            self.durations.put(plan, &durations).map(drop)
        })
    }
}
