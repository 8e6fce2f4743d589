//! `run` and `act`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use console::Term;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::check::{Plans, has_errors};
use super::{Exit, Status, remote, say};
use crate::clock::StopFlag;
use crate::config::{BenchConfig, CacheMode};
use crate::plan::{self, Expectation, Origin, Step, StepKind, Test};
use crate::report::{self, Progress, Summary};
use crate::run::{Log, Selection, Shard, new_id};
use crate::service::Order;
use crate::service::client::is_listening;

#[derive(clap::Args)]
struct Common {
    /// The bench file. If its service is running, the run joins that service's queue
    #[arg(long, value_name = "FILE", required_unless_present = "remote")]
    bench: Option<PathBuf>,
    /// A service elsewhere to run on, whose token is in BENCHPILOT_TOKEN
    #[arg(long, value_name = "URL|SOCKET", conflicts_with = "bench")]
    remote: Option<String>,
    /// Where the reports go [default: STATE_DIR/runs/ID; with --remote, benchpilot-out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// What to do with stored trajectories
    #[arg(long, value_enum, default_value_t)]
    cache: CacheMode,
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
    /// Print each step as it happens
    #[arg(short, long)]
    verbose: bool,
}

#[derive(clap::Args)]
pub struct ActArguments {
    /// Such as "Open Settings, then turn on Bluetooth"
    goal: String,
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
    let RunArguments { plans, common, selection, verbose } = arguments;
    let config = common.bench.as_deref().map(BenchConfig::load).transpose()?;
    let (tests, problems) = plans.load(config.as_ref());
    if has_errors(&problems) {
        return Ok(Status::Usage);
    }
    let tests = selection.apply(tests).map_err(Exit::usage)?;
    let order = Order {
        plans: plans.paths.clone(),
        selection: selection.clone(),
        params: plans.params.iter().cloned().collect(),
        ..Order::default()
    };
    common.execute(config, &tests, order, *verbose)
}

pub fn act(arguments: &ActArguments) -> Result<Status, Exit> {
    let config = arguments.common.bench.as_deref().map(BenchConfig::load).transpose()?;
    let origin = Origin { file: Path::new("act").into(), line: 1 };
    let goal =
        StepKind::Goal { goal: arguments.goal.clone(), until: arguments.until.clone().map(Expectation::Sentence) };
    let tests = [Test {
        display: arguments.display.clone(),
        steps: vec![Step::new(goal, origin.clone())],
        ..Test::new("act", &arguments.goal, origin)
    }];
    if let Some(problem) = plan::lint(&tests, config.as_ref()).into_iter().find(|problem| !problem.is_warning) {
        return Err(Exit::usage(problem.message));
    }
    // A service takes it as a plan of one step.
    let folder = tempfile::tempdir().map_err(Exit::error)?;
    let (path, text) = (
        folder.path().join("act.toml"),
        toml::to_string(&std::collections::BTreeMap::from([("test", &tests)])).map_err(Exit::error)?,
    );
    crate::files::write(&path, text.as_bytes()).map_err(Exit::error)?;
    arguments.common.execute(config, &tests, Order { plans: vec![path], ..Order::default() }, true)
}

impl Common {
    /// `order` asks a service for the same `tests`.
    fn execute(
        &self,
        config: Option<BenchConfig>,
        tests: &[Test],
        order: Order,
        is_verbose: bool,
    ) -> Result<Status, Exit> {
        let (progress, stop) =
            (Progress::new(if self.json { Term::stderr() } else { Term::stdout() }, is_verbose), stop_on_signals()?);
        let (summary, out) = match config {
            Some(config) if !is_listening(&config.socket()) => {
                let out = self.out.clone().unwrap_or_else(|| config.state_dir.join("runs").join(new_id()));
                let job = Job {
                    cache: self.cache,
                    shard: order.selection.shard,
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
                    (None, Some(config)) => (config.state_dir.join("runs").join(id), false),
                    (out, _) => (out.clone().unwrap_or("benchpilot-out".into()), true),
                };
                remote::run(
                    &address,
                    Order { cache: self.cache, markdown: self.markdown, asc: self.asc, ..order },
                    progress,
                    &stop,
                    out,
                )?
            }
        };
        if self.json {
            say(summary.json().map_err(Exit::error)?.trim_end());
        } else {
            let (calls, took) = (summary.totals().planner_calls, report::duration(summary.duration_ms));
            say(format!(
                "\n{} in {took}; planner calls: {calls}\nReport: {}",
                summary.tally(),
                out.join(report::HTML_FILE).display()
            ));
        }
        Ok(summary.verdict().into())
    }
}

pub struct Job<'a> {
    pub cache: CacheMode,
    pub shard: Option<Shard>,
    pub out: &'a Path,
    pub markdown: bool,
    pub asc: bool,
    pub stop: &'a StopFlag,
}

impl Job<'_> {
    pub fn execute(&self, config: BenchConfig, tests: &[Test], mut progress: Progress) -> Result<Summary, Exit> {
        report::remove_old(self.out).map_err(Exit::error)?;
        let log = Arc::new(
            Log::create(self.out, config.secrets.clone(), Box::new(move |record| progress.show(record)))
                .map_err(Exit::error)?,
        );
        let interfaces = config.catalog.interfaces();
        crate::run::run(&Arc::new(config), tests, (self.cache, self.shard), &log, self.stop);
        let summary = report::write(self.out, self.markdown).map_err(Exit::error)?;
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
