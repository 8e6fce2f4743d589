//! `run` and `act`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use console::Term;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::check::{Plans, has_errors};
use super::{Exit, Status, say};
use crate::agent::CacheMode;
use crate::clock::StopFlag;
use crate::config::BenchConfig;
use crate::plan::{self, Expectation, Origin, Step, StepKind, Test};
use crate::report::{self, Progress, Summary};
use crate::run::Log;

#[derive(clap::Args)]
struct Common {
    /// The bench file
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// Where the reports go [default: STATE_DIR/runs/ID]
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
    /// Run only the test with this id, with all its parameter rows
    #[arg(long = "test", value_name = "ID")]
    ids: Vec<String>,
    /// Run only tests with one of these tags
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Leave out tests with this tag
    #[arg(long = "exclude-tag", value_name = "TAG")]
    excluded_tags: Vec<String>,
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
    let config = BenchConfig::load(&arguments.common.bench)?;
    let (mut tests, problems) = arguments.plans.load(Some(&config));
    if has_errors(&problems) {
        return Ok(Status::Usage);
    }
    let has_id = |test: &Test, id: &String| {
        test.id.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
    };
    if let Some(id) = arguments.ids.iter().find(|id| !tests.iter().any(|test| has_id(test, id))) {
        return Err(Exit::usage(crate::suggest::unknown("test", id, tests.iter().map(|test| test.id.as_str()))));
    }
    tests.retain(|test| {
        let has_tag = |tags: &[String]| tags.iter().any(|tag| test.tags.contains(tag));
        (arguments.ids.is_empty() || arguments.ids.iter().any(|id| has_id(test, id)))
            && (arguments.tags.is_empty() || has_tag(&arguments.tags))
            && !has_tag(&arguments.excluded_tags)
    });
    if tests.iter().all(|test| test.skip.is_some()) {
        return Err(Exit::usage(
            "no test is selected: each is left out by --test, --tag or --exclude-tag, or says `skip`",
        ));
    }
    arguments.common.execute(config, &tests, arguments.verbose)
}

pub fn act(arguments: &ActArguments) -> Result<Status, Exit> {
    let config = BenchConfig::load(&arguments.common.bench)?;
    let origin = Origin { file: Path::new("act").into(), line: 1 };
    let goal =
        StepKind::Goal { goal: arguments.goal.clone(), until: arguments.until.clone().map(Expectation::Sentence) };
    let tests = [Test {
        display: arguments.display.clone(),
        steps: vec![Step::new(goal, origin.clone())],
        ..Test::new("act", &arguments.goal, origin)
    }];
    match plan::lint(&tests, Some(&config)).into_iter().find(|problem| !problem.is_warning) {
        Some(problem) => Err(Exit::usage(problem.message)),
        None => arguments.common.execute(config, &tests, true),
    }
}

impl Common {
    fn execute(&self, config: BenchConfig, tests: &[Test], is_verbose: bool) -> Result<Status, Exit> {
        let id = format!("{}-{}", chrono::Utc::now().format("%Y%m%dT%H%M%SZ"), std::process::id());
        let out = self.out.clone().unwrap_or_else(|| config.state_dir.join("runs").join(id));
        let progress = Progress::new(if self.json { Term::stderr() } else { Term::stdout() }, is_verbose);
        let job =
            Job { cache: self.cache, out: &out, markdown: self.markdown, asc: self.asc, stop: &stop_on_signals()? };
        let summary = job.execute(config, tests, progress)?;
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
        let interfaces: Vec<String> = config.catalog.buses.iter().map(|bus| bus.interface.clone()).collect();
        crate::run::run(&Arc::new(config), tests, self.cache, &log, self.stop);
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
