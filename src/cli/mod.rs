//! The command line.

mod ask;
mod cache;
mod can;
mod can_codec;
mod can_live;
mod check;
mod demo;
mod describe;
mod eval;
mod explore;
mod gadget;
mod measure;
mod models;
mod pool;
mod remote;
mod report;
mod run;
mod screen;
mod script;
mod serve;
mod setup;
mod sim;

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::step::{ReasonCode, StepError, Verdict};
use crate::util::files::FileError;
use crate::util::schema::SchemaError;

const EXIT_STATUS: &str = "Exit status: 0 passed; 1 a test failed, or something was not found; \
    2 bad usage, bench file or plan; 3 no failure, but an error kept a test from its verdict.";

/// Runs goal-based test plans against a device's display, touch input and CAN bus.
#[derive(Parser)]
#[command(name = "benchpilot", version, after_help = EXIT_STATUS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plan, replay and catch a defect on the built-in cockpit
    Demo(demo::Arguments),
    /// Run plans on a bench, or on a pool of benches
    Run(run::RunArguments),
    /// Reach one goal on a bench
    Act(run::ActArguments),
    /// Turn what you do on the device, in a browser, into a plan
    Record(script::RecordArguments),
    /// Find the mistakes in plans, without hardware
    Check(check::Arguments),
    /// Run the service: the schedule, the API and the page
    Serve(serve::ServeArguments),
    /// Look at a rack's pool of benches, fetch or cancel its runs, and set up its server
    #[command(subcommand)]
    Pool(pool::Command),
    /// Print the schedule's next firings
    Schedule(serve::ScheduleArguments),
    /// Offer the bench to a coding agent, by MCP on standard input and output
    Mcp(serve::McpArguments),
    /// List, show, prune, accept and revert stored routes
    Cache(cache::Arguments),
    /// Build the map of screens by trying every label
    Explore(explore::ExploreArguments),
    /// Write the map of screens as a page
    Map(explore::MapArguments),
    /// Work with the results of runs
    #[command(subcommand)]
    Report(report::Command),
    /// Look at a bench's display or at a picture
    #[command(subcommand)]
    Screen(screen::Command),
    /// List, decode, encode, send and watch CAN signals
    #[command(subcommand)]
    Can(can::Command),
    /// Fetch the OCR weights, or try out a language model
    #[command(subcommand)]
    Models(models::Command),
    /// Find this machine's devices, and write a bench file for them
    Init(setup::InitArguments),
    /// Try each device of a bench, and print the fix for each problem
    Doctor(setup::DoctorArguments),
    /// Measure the active area, the touch mapping and the capture latency
    Calibrate(setup::CalibrateArguments),
    /// Set up or take down the USB gadget that touches the device
    #[command(subcommand)]
    Gadget(gadget::Command),
    /// Run the simulated cockpit on kernel devices, for a bench without a device
    Sim(sim::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the JSON schema of bench files or of plans, for editors
    Schema { of: describe::FileKind },
    /// Hold the bench for a script until standard input closes, and print the socket of its API
    #[command(hide = true)]
    Session(script::SessionArguments),
    /// Write the man pages
    #[command(hide = true)]
    Manual(describe::ManualArguments),
    /// Time inner parts, for the project's benchmarks. It may change in any version
    #[command(hide = true, subcommand)]
    Measure(measure::Command),
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Passed = 0,
    Failed = 1,
    Usage = 2,
    Error = 3,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed | Verdict::Skipped => Self::Passed,
            Verdict::Failed => Self::Failed,
            Verdict::Error => Self::Error,
        }
    }
}

/// Why the value of an argument cannot be read.
#[derive(Debug, thiserror::Error)]
enum ArgumentError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Schema(#[from] SchemaError),
    #[error("write it as {0}")]
    Form(&'static str),
    #[error("{0}")]
    Rect(String),
    #[error("it is not JSON: {cause}")]
    NotJson { cause: serde_json::Error },
}

/// Why a command ended early.
struct Exit {
    status: Status,
    message: String,
}

impl Exit {
    fn usage(why: impl Display) -> Self {
        Self { status: Status::Usage, message: format!("error: {why}") }
    }

    fn error(why: impl Display) -> Self {
        Self { status: Status::Error, ..Self::usage(why) }
    }
}

impl From<crate::config::Problems> for Exit {
    fn from(problems: crate::config::Problems) -> Self {
        Self { status: Status::Usage, message: problems.to_string() }
    }
}

impl From<StepError> for Exit {
    fn from(error: StepError) -> Self {
        let status = if error.code == ReasonCode::InvalidStep { Status::Usage } else { error.verdict().into() };
        Self { status, ..Self::usage(error) }
    }
}

/// As [`main`], with tools of your own for plans and models. Call it once.
pub fn main_with_tools(tools: impl IntoIterator<Item = Box<dyn crate::step::Tool>>) -> ExitCode {
    crate::step::PROGRAM_TOOLS.get_or_init(|| tools.into_iter().map(Into::into).collect());
    main()
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    crate::util::heap::share();
    let outcome = match Arguments::parse().command {
        Command::Demo(arguments) => demo::demo(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Act(arguments) => run::act(&arguments),
        Command::Record(arguments) => script::record(&arguments),
        Command::Session(arguments) => script::session(&arguments),
        Command::Check(arguments) => check::check(&arguments),
        Command::Screen(command) => screen::screen(&command),
        Command::Serve(arguments) => serve::serve(&arguments),
        Command::Pool(command) => pool::pool(&command),
        Command::Schedule(arguments) => serve::schedule(&arguments),
        Command::Mcp(arguments) => serve::mcp(&arguments),
        Command::Cache(arguments) => cache::cache(&arguments),
        Command::Explore(arguments) => explore::explore(&arguments),
        Command::Map(arguments) => explore::map(&arguments),
        Command::Report(command) => report::report(&command),
        Command::Can(command) => can::can(&command),
        Command::Models(command) => models::models(&command),
        Command::Init(arguments) => setup::init(&arguments),
        Command::Doctor(arguments) => setup::doctor(&arguments),
        Command::Calibrate(arguments) => setup::calibrate(&arguments),
        Command::Gadget(command) => gadget::gadget(&command),
        Command::Sim(arguments) => sim::sim(&arguments),
        Command::Completions { shell } => describe::completions(shell),
        Command::Schema { of } => describe::schema(of),
        Command::Measure(command) => measure::measure(&command),
        Command::Manual(arguments) => describe::manual(&arguments),
    };
    let status = outcome.unwrap_or_else(|exit| {
        warn(&exit.message);
        exit.status
    });
    ExitCode::from(status as u8)
}

/// Unlike `println!`, does not panic when the reader has gone, as with `| head`.
fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn warn(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
