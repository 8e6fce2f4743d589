//! JUnit XML, for Jenkins and GitLab.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestRerun, TestSuite};

use super::summary::TestSummary;
use super::{ReportError, Summary};
use crate::step::{ReasonCode, Verdict};

pub fn render(summary: &Summary) -> Result<String, ReportError> {
    let mut suite = TestSuite::new(summary.bench.as_str());
    suite.set_time(Duration::from_millis(summary.duration_ms));
    suite.add_properties(summary.engine.as_deref().map(|engine| ("ocr_engine", engine)));
    suite.add_test_cases(summary.tests.iter().map(case));
    // With passed and skipped tests alone, a CI server would show a cancelled run as green.
    if summary.was_cancelled
        && summary.tests.iter().all(|test| matches!(test.verdict, Verdict::Passed | Verdict::Skipped))
    {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_type(ReasonCode::Cancelled.to_string()).set_message("the run was cancelled");
        suite.add_test_case(TestCase::new("run", status));
    }
    let mut report = Report::new("benchpilot");
    report.add_test_suite(suite);
    // Beside control characters, which are taken out already, XML cannot hold these two.
    report.to_string().map(|xml| xml.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).map_err(ReportError::render)
}

fn case(test: &TestSummary) -> TestCase {
    let mut status = match test.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Verdict::Error => TestCaseStatus::non_success(NonSuccessKind::Error),
        Verdict::Skipped => TestCaseStatus::skipped(),
    };
    if let Some(reason) = &test.reason {
        status.set_type(reason.code.to_string()).set_message(reason.message.as_str());
        let step = test.broken_step().map_or(String::new(), |step| format!("{}: {}\n", step.place(), step.text));
        status.set_description(step + &reason.message);
    }
    for (attempt, reason) in test.attempts.iter().filter_map(|attempt| Some((attempt, attempt.reason.as_ref()?))) {
        let mut rerun = TestRerun::new(if attempt.verdict == Verdict::Failed {
            NonSuccessKind::Failure
        } else {
            NonSuccessKind::Error
        });
        rerun.set_type(reason.code.to_string()).set_message(reason.message.as_str());
        status.add_rerun(rerun);
    }
    let name = if test.name == test.id { test.id.clone() } else { format!("{} {}", test.id, test.name) };
    let mut case = TestCase::new(name, status);
    let plan = std::path::Path::new(&test.file).file_stem().unwrap_or_default();
    case.set_classname(plan.to_string_lossy().as_ref()).set_time(Duration::from_millis(test.duration_ms));
    case.add_properties(test.requirements.iter().map(|id| ("requirement", id.as_str())));
    case.add_properties(test.tags.iter().map(|tag| ("tag", tag.as_str())));
    case.add_properties(test.bench.as_deref().map(|bench| ("bench", bench)));
    let steps = test.steps.iter().map(|step| format!("{:7} {}{}\n", step.verdict, "  ".repeat(step.depth), step.text));
    case.set_system_out(steps.collect::<String>());
    case
}
