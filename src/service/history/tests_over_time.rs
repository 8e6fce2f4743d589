//! Each test over all the runs on record: whether it is broken, since when, and whether it is flaky.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{History, HistoryError};
use crate::step::{ReasonCode, Verdict};

/// How many of a test's last results are listed, and tell whether it is flaky.
const MAX_RECENT_RESULTS: usize = 20;
/// Twice is one bad build.
const MIN_FLAKY_FLIPS: usize = 3;

/// A test is its plan and its id.
#[derive(Serialize, JsonSchema)]
pub struct TestHistory {
    /// The plan's path from the bench file's folder, or from that of the client that sent it.
    pub plan: String,
    pub id: String,
    pub name: String,
    /// The last one that was not `skipped`, if there is one.
    pub verdict: Verdict,
    /// Why that one did not pass.
    pub reason: Option<String>,
    /// For a test that does not pass, the first result of its present trouble.
    pub since: Option<TestResult>,
    pub last_passed: Option<TestResult>,
    /// It has lately passed on a retry, or gone between passed and failed three times.
    pub flaky: bool,
    /// The last 20, oldest first.
    pub results: Vec<TestResult>,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct TestResult {
    pub run: String,
    pub time: String,
    pub verdict: Verdict,
}

struct Row {
    result: TestResult,
    name: String,
    code: Option<String>,
    why: Option<String>,
}

impl History {
    /// Those that fail come first, the newest failure at the top.
    pub fn tests(&self) -> Result<Vec<TestHistory>, HistoryError> {
        let query =
            "SELECT plan, test, run, queued, results.verdict, name, code, why FROM runs JOIN results ON run = id
            WHERE test IS NOT NULL ORDER BY queued DESC, id DESC";
        let (mut statement, mut tests) = (self.connection.prepare(query)?, HashMap::new());
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let verdict = serde_json::from_value(row.get::<_, Option<String>>(4)?.into()).unwrap_or(Verdict::Error);
            let result = TestResult { run: row.get(2)?, time: row.get(3)?, verdict };
            let name = row.get::<_, Option<String>>(5)?.unwrap_or_default();
            let (key, row): ((String, String), _) =
                ((row.get(0)?, row.get(1)?), Row { result, name, code: row.get(6)?, why: row.get(7)? });
            tests.entry(key).or_insert_with_key(|(plan, id)| TestHistory::new(plan, id, &row.name)).add_earlier(row);
        }
        let mut tests: Vec<TestHistory> = tests.into_values().map(TestHistory::finished).collect();
        let urgency = |test: &TestHistory| {
            let since = test.since.as_ref().map(|since| since.time.clone());
            std::cmp::Reverse((test.verdict == Verdict::Failed, since, test.flaky))
        };
        tests.sort_by(|a, b| {
            let by_name = || {
                alphanumeric_sort::compare_str(&a.plan, &b.plan)
                    .then_with(|| alphanumeric_sort::compare_str(&a.id, &b.id))
            };
            urgency(a).cmp(&urgency(b)).then_with(by_name)
        });
        Ok(tests)
    }
}

impl TestHistory {
    fn new(plan: &str, id: &str, name: &str) -> Self {
        Self {
            plan: plan.into(),
            id: id.into(),
            name: name.into(),
            verdict: Verdict::Skipped,
            reason: None,
            since: None,
            last_passed: None,
            flaky: false,
            results: Vec::new(),
        }
    }

    fn add_earlier(&mut self, Row { result, code, why, .. }: Row) {
        if self.results.len() < MAX_RECENT_RESULTS {
            self.flaky |= code.as_deref() == Some("flaky");
            self.results.push(result.clone());
        }
        // A test that was stopped says nothing of the device or the bench.
        let was_stopped = code == Some(ReasonCode::Cancelled.to_string());
        if result.verdict == Verdict::Skipped || was_stopped || self.last_passed.is_some() {
            return;
        }
        // An error of the bench does not mend a test that failed before it.
        if self.verdict == Verdict::Skipped || self.verdict == Verdict::Error && result.verdict == Verdict::Failed {
            (self.verdict, self.reason) = (result.verdict, why);
        }
        match result.verdict {
            Verdict::Passed => self.last_passed = Some(result),
            verdict if verdict == self.verdict => self.since = Some(result),
            _ => {}
        }
    }

    fn finished(mut self) -> Self {
        self.results.reverse();
        let mut verdicts: Vec<Verdict> = self.results.iter().map(|result| result.verdict).collect();
        verdicts.retain(|verdict| matches!(verdict, Verdict::Passed | Verdict::Failed));
        verdicts.dedup();
        self.flaky |= verdicts.len() > MIN_FLAKY_FLIPS;
        self
    }
}
