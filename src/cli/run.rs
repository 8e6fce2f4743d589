//! `run` and `act`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use console::Term;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::check::{Plans, has_errors};
use super::{Exit, Status, pool, remote, say};
use crate::config::{BenchConfig, Mode, PlannerOptions, RunOptions};
use crate::engine::ObservationKind;
use crate::plan::{self, Expectation, Origin, Step, StepKind, Test};
use crate::report::{self, Interim, Progress, Summary, TestSummary};
use crate::run::{FolderLock, Log, Record, Selection, Shard, new_id};
use crate::service::client::is_listening;
use crate::service::{RunRecord, RunRequest, close_dead_runs, run_folders};
use crate::util::clock::StopFlag;

const ACT_ID: &str = "act";

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("place").required(true)))]
struct Common {
    /// The bench file. If its service is running, the run joins that service's queue
    #[arg(long, value_name = "FILE", group = "place")]
    bench: Option<PathBuf>,
    /// A service elsewhere to run on, whose token is in BENCHPILOT_TOKEN
    #[arg(long, value_name = "URL|SOCKET", group = "place")]
    remote: Option<String>,
    /// Where the reports go [default: STATE_DIR/runs/ID; elsewhere, benchpilot-out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    options: RunOptions,
    /// Also write report.md
    #[arg(long)]
    markdown: bool,
    /// Also write the CAN trace as can.asc, for Vector's tools
    #[arg(long)]
    asc: bool,
    /// Print result.json, and the progress on standard error
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct RunArguments {
    #[command(flatten)]
    plans: Plans,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    pool: pool::RunArguments,
    /// Print each step as it happens
    #[arg(short, long)]
    verbose: bool,
}

#[derive(clap::Args)]
pub struct ActArguments {
    /// Such as "Open Settings, then turn on Bluetooth". With --continue, by default the earlier one
    #[arg(required_unless_present = "earlier")]
    goal: Option<String>,
    /// Go on from an earlier `act`, of which a model is told [default: the one in --out, else the bench's last]
    #[arg(long = "continue", value_name = "RUN_DIR", num_args = 0..=1, require_equals = true)]
    earlier: Option<Option<PathBuf>>,
    /// One of the bench file's [models], in place of the built-in planner
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1000))]
    max_steps: Option<u32>,
    /// What holds once it is reached, such as 'The screen shows "Connected"'
    #[arg(long, value_name = "SENTENCE")]
    until: Option<String>,
    /// The display to act on [default: the bench's first]
    #[arg(long, value_name = "NAME")]
    display: Option<String>,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &RunArguments) -> Result<Status, Exit> {
    let RunArguments { plans, common, selection, pool, verbose } = arguments;
    let config = common.bench.as_deref().map(BenchConfig::load).transpose()?;
    let (tests, problems) = plans.load(config.as_ref());
    if has_errors(&problems) {
        return Ok(Status::Usage);
    }
    let tests = selection.apply(tests).map_err(Exit::usage)?;
    let request = RunRequest {
        plans: plans.paths.clone(),
        selection: selection.clone(),
        params: plans.params.iter().cloned().collect(),
        ..RunRequest::default()
    };
    match &pool.pool {
        Some(address) => {
            let out = pool::Output { out: common.out.clone(), json: common.json, verbose: *verbose };
            pool::run(address, pool, common.complete(request), &tests, &out)
        }
        None => common.execute(config, &tests, request, *verbose),
    }
}

pub fn act(arguments: &ActArguments) -> Result<Status, Exit> {
    let config = arguments.common.bench.as_deref().map(BenchConfig::load).transpose()?;
    let origin = Origin { file: Path::new("act").into(), line: 1 };
    let earlier = arguments
        .earlier
        .as_ref()
        .map(|named| earlier_act(named.as_ref().or(arguments.common.out.as_ref()), config.as_ref()))
        .transpose()?;
    let text = arguments.goal.clone().or(earlier.as_ref().map(|act| act.name.clone())).unwrap_or_default();
    let planner_options = PlannerOptions {
        model: arguments.model.clone(),
        mode: arguments.mode,
        max_steps: arguments.max_steps,
        earlier: earlier.as_ref().map(earlier_summary),
        ..PlannerOptions::default()
    };
    let goal = StepKind::Goal { goal: text.clone(), until: arguments.until.clone().map(Expectation::Sentence) };
    let steps = vec![Step::new(goal, origin.clone()).planned_with(planner_options)];
    let tests = [Test { display: arguments.display.clone(), steps, ..Test::new(ACT_ID, &text, origin) }];
    if let Some(problem) = plan::lint(&tests, config.as_ref()).into_iter().find(|problem| !problem.is_warning) {
        return Err(Exit::usage(problem.message));
    }
    // A service takes it as a plan of one step.
    let folder = tempfile::tempdir().map_err(Exit::error)?;
    let (path, text) = (
        folder.path().join("act.toml"),
        toml::to_string(&std::collections::BTreeMap::from([("test", &tests)])).map_err(Exit::error)?,
    );
    crate::util::files::write(&path, text.as_bytes()).map_err(Exit::error)?;
    arguments.common.execute(config, &tests, RunRequest { plans: vec![path], ..RunRequest::default() }, true)
}

/// The test of the `act` in this folder, or else of the bench's last.
fn earlier_act(folder: Option<&PathBuf>, config: Option<&BenchConfig>) -> Result<TestSummary, Exit> {
    let folders = match folder {
        Some(folder) => vec![folder.clone()],
        None => config.iter().flat_map(|config| run_folders(&config.runs_folder())).map(|(_, folder)| folder).collect(),
    };
    let act = folders
        .iter()
        .rev()
        .take(100)
        .find_map(|folder| Summary::read(folder).ok()?.tests.pop().filter(|test| test.id == ACT_ID));
    act.ok_or_else(|| Exit::usage("there is no earlier `act` to continue; name its folder as --continue=RUN_DIR"))
}

fn earlier_summary(act: &TestSummary) -> String {
    let actions =
        act.steps.iter().flat_map(|step| &step.observations).filter(|seen| seen.kind == ObservationKind::Did).take(60);
    let end =
        act.reason.as_ref().map_or("It was reached.".into(), |reason| format!("It was not reached: {}", reason.code));
    format!(
        "The goal was: {}\n{}{end}",
        act.name,
        actions.map(|seen| format!("Done: {}\n", seen.text)).collect::<String>()
    )
}

pub const DEFAULT_OUT: &str = "benchpilot-out";

/// With `--json`, standard output is for the result alone.
pub fn progress(is_json: bool, is_verbose: bool) -> Progress {
    Progress::new(if is_json { Term::stderr() } else { Term::stdout() }, is_verbose)
}

/// The last words of a run whose reports are in `out`.
pub fn conclude(summary: &Summary, out: &Path, is_json: bool) -> Result<Status, Exit> {
    if is_json {
        say(summary.json().map_err(Exit::error)?.trim_end());
    } else {
        let (totals, took) = (summary.totals(), report::duration(summary.duration_ms));
        let tokens = (totals.model_requests > 0)
            .then(|| format!("; model requests: {}, tokens: {}", totals.model_requests, totals.tokens));
        let calls = format!("{}{}", totals.planner_calls, tokens.unwrap_or_default());
        say(format!(
            "\n{} in {took}; planner calls: {calls}\nReport: {}",
            summary.tally(),
            out.join(report::HTML_FILE).display()
        ));
    }
    Ok(summary.verdict().into())
}

impl Common {
    fn complete(&self, request: RunRequest) -> RunRequest {
        RunRequest { options: self.options, markdown: self.markdown, asc: self.asc, ..request }
    }

    /// `request` asks a service for the same `tests`.
    fn execute(
        &self,
        config: Option<BenchConfig>,
        tests: &[Test],
        request: RunRequest,
        is_verbose: bool,
    ) -> Result<Status, Exit> {
        let (progress, stop) = (progress(self.json, is_verbose), stop_on_signals()?);
        let (summary, out) = match config {
            Some(config) if !is_listening(&config.socket()) => {
                let out = self.out.clone().unwrap_or_else(|| config.runs_folder().join(new_id()));
                let job = Job {
                    options: self.options,
                    shard: request.selection.shard,
                    out: &out,
                    markdown: self.markdown,
                    asc: self.asc,
                    stop: &stop,
                };
                (job.execute(config, tests, progress)?, out)
            }
            config => {
                let address = config.as_ref().map_or_else(
                    || self.remote.clone().unwrap_or_default(),
                    |config| config.socket().display().to_string(),
                );
                let out = |id: &str| match (&self.out, &config) {
                    (None, Some(config)) => (config.runs_folder().join(id), false),
                    (out, _) => (out.clone().unwrap_or(DEFAULT_OUT.into()), true),
                };
                let (folder, is_copy) = out("");
                let _lock = is_copy.then(|| FolderLock::take(&folder)).transpose().map_err(Exit::error)?;
                remote::run(&address, self.complete(request), progress, &stop, out)?
            }
        };
        conclude(&summary, &out, self.json)
    }
}

pub struct Job<'a> {
    pub options: RunOptions,
    pub shard: Option<Shard>,
    pub out: &'a Path,
    pub markdown: bool,
    pub asc: bool,
    pub stop: &'a StopFlag,
}

impl Job<'_> {
    pub fn execute(&self, config: BenchConfig, tests: &[Test], mut progress: Progress) -> Result<Summary, Exit> {
        close_dead_runs(&config);
        let _lock = FolderLock::take(self.out).map_err(Exit::error)?;
        let mut record = RunRecord::of_own_run(self.out, &config);
        record.iter().try_for_each(|record| record.save(self.out)).map_err(Exit::error)?;
        report::remove_old(self.out).map_err(Exit::error)?;
        let mut interim = Interim::new(self.out.into());
        let listener = Box::new(move |record: &Record| {
            progress.show(record);
            interim.follow(&record.event);
        });
        let log = Arc::new(Log::create(self.out, config.secrets.clone(), listener).map_err(Exit::error)?);
        let interfaces = config.catalog.interfaces();
        crate::run::announce(&log, &config, tests, self.options, self.shard);
        crate::run::run(&Arc::new(config), tests, self.options, &log, self.stop);
        let summary = report::write(self.out, self.markdown).map_err(Exit::error)?;
        if let Some(record) = &mut record {
            record.end(&summary, self.stop.is_raised());
            record.save(self.out).map_err(Exit::error)?;
        }
        if self.asc {
            report::write_asc(self.out, &interfaces).map_err(Exit::error)?;
        }
        Ok(summary)
    }
}

/// The first signal ends the run with teardown and a report. A second Ctrl-C ends it at once.
pub fn stop_on_signals() -> Result<StopFlag, Exit> {
    let stop = StopFlag::default();
    signal_hook::flag::register_conditional_shutdown(SIGINT, Status::Error as i32, stop.handle())
        .map_err(Exit::error)?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, stop.handle()).map_err(Exit::error)?;
    }
    Ok(stop)
}
