//! `models eval`: how a model does on the simulated cockpit, whose true state is known.

use std::path::PathBuf;

use console::Term;
use serde_json::json;

use super::check::{Plans, has_errors};
use super::run::{Job, stop_on_signals};
use super::{Exit, Status, demo, say};
use crate::config::{BenchConfig, CacheMode, MODEL_TOOLS, ModelRole, PlannerOptions, Planning};
use crate::engine::Phase;
use crate::report::{self, Progress, TestSummary};
use crate::run::Selection;
use crate::step::Verdict;

const PLAN: &[u8] = include_bytes!("../../config/demo/eval.toml");

#[derive(clap::Args)]
pub struct Arguments {
    /// The bench file that names the model. None of its devices, own tools or knowledge is used
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// One of its [models], for every role
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Where the report goes
    #[arg(long, value_name = "DIR", default_value = "benchpilot-eval")]
    out: PathBuf,
    /// The most steps for a goal
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..=1000))]
    max_steps: u32,
    #[command(flatten)]
    selection: Selection,
    #[arg(long)]
    json: bool,
}

/// A case's first step is the model's. Those after it tell whether what it claimed is so.
fn outcome(case: &TestSummary) -> &'static str {
    let claim = case.steps.iter().find(|step| step.phase == Phase::Test).map(|step| step.verdict);
    match (claim, case.tags.iter().any(|tag| tag == "false")) {
        (Some(Verdict::Passed), false) if case.verdict == Verdict::Passed => "success",
        (Some(Verdict::Passed), _) => "false pass",
        (Some(Verdict::Failed), false) => "false alarm",
        (Some(_), true) => "rightly no pass",
        _ => "no result",
    }
}

pub fn eval(arguments: &Arguments) -> Result<Status, Exit> {
    let (own, folder) = (BenchConfig::load(&arguments.bench)?, demo::unpack(&arguments.out)?);
    let planner_options = PlannerOptions {
        model: arguments.model.clone(),
        max_steps: Some(arguments.max_steps),
        exclude_tools: own
            .planning
            .planner_options
            .exclude_tools
            .iter()
            .filter(|name| MODEL_TOOLS.contains(&name.as_str()))
            .cloned()
            .collect(),
        ..PlannerOptions::default()
    };
    let model = own.model(ModelRole::Plan, &planner_options).map_err(Exit::usage)?.1.name.clone();
    let mut config = BenchConfig::load(&folder.join("bench.toml"))?;
    config.planning =
        Planning { planner_options, skips_builtin: true, folder: None, blank: Vec::new(), ..own.planning };
    config.planning.role_models.iter_mut().filter(|_| arguments.model.is_some()).for_each(|name| *name = None);
    (config.models, config.secrets, config.ocr, config.folder) = (own.models, own.secrets, own.ocr, own.folder);
    config.tools.clear();
    config.sim.dead_button = Some("Cooling".into());
    crate::util::files::write(&folder.join("eval.toml"), PLAN).map_err(Exit::error)?;
    let (tests, problems) = Plans { paths: vec![folder.join("eval.toml")], params: Vec::new() }.load(Some(&config));
    if has_errors(&problems) {
        return Ok(Status::Usage);
    }
    let job = Job {
        options: CacheMode::Off.into(),
        shard: None,
        out: &arguments.out,
        markdown: false,
        asc: false,
        stop: &stop_on_signals()?,
    };
    let summary = job.execute(
        config,
        &arguments.selection.apply(tests).map_err(Exit::usage)?,
        Progress::new(Term::stderr(), false),
    )?;

    let count = |wanted: &str| summary.tests.iter().filter(|case| outcome(case) == wanted).count();
    let possible = summary.tests.iter().filter(|case| !case.tags.iter().any(|tag| tag == "false")).count();
    let (totals, false_passes) = (summary.totals(), count("false pass"));
    if arguments.json {
        let case = |case: &TestSummary| json!({ "id": case.id, "outcome": outcome(case), "reason": case.reason, "steps": case.model_requests, "tokens": case.tokens(), "duration_ms": case.duration_ms });
        say(json!({
            "model": model, "cases": summary.tests.iter().map(case).collect::<Vec<_>>(), "possible": possible, "successes": count("success"),
            "false_passes": false_passes, "false_alarms": count("false alarm"), "steps": totals.model_requests, "tokens": totals.tokens, "duration_ms": summary.duration_ms,
        }));
    } else {
        say(format!("{:22}{:17}{:>6}{:>9}{:>12}  reason", "case", "outcome", "steps", "tokens", "time"));
        for case in &summary.tests {
            let reason = case.reason.as_ref().map_or(String::new(), |reason| reason.code.to_string());
            say(format!(
                "{:22}{:17}{:6}{:9}{:>12}  {reason}",
                case.id,
                outcome(case),
                case.model_requests,
                case.tokens(),
                report::duration(case.duration_ms)
            )
            .trim_end());
        }
        say(format!(
            "\n{model}: success in {} of {possible} possible cases; {false_passes} false passes and {} false alarms in all {}\n{} steps, {} tokens, {}\nReport: {}",
            count("success"),
            count("false alarm"),
            summary.tests.len(),
            totals.model_requests,
            totals.tokens,
            report::duration(summary.duration_ms),
            arguments.out.join(report::HTML_FILE).display()
        ));
    }
    Ok(if false_passes > 0 {
        Status::Failed
    } else if totals.model_requests == 0 {
        Status::Error
    } else {
        Status::Passed
    })
}
