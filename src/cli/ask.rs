//! `screen locate`, `get` and `verify`: one question to a model.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{ArgumentError, Exit, Status, say, warn};
use crate::config::{BenchConfig, CacheMode, DisplayConfig, PlannerOptions};
use crate::engine::{Bench, NullObserver, Planner};
use crate::plan::{Question, StepKind};
use crate::planner::{self, Document, GoalRunner};
use crate::step::ReasonCode;
use crate::util::files::{self, MIB};

#[derive(clap::Args)]
pub struct QuestionArguments {
    /// The bench file, which names the model. Its display is looked at unless --image is given
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// A PNG or JPEG picture; for `get`, also a PDF, Word, Excel or PowerPoint file
    #[arg(long, visible_alias = "file", value_name = "FILE")]
    image: Option<PathBuf>,
    /// Which of the bench's displays [default: its first]
    #[arg(long, value_name = "NAME")]
    display: Option<String>,
    /// One of the bench file's [models]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Have a model find what is described; exit 1 if it does not
    Locate {
        description: String,
        /// Every such thing, in reading order
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        arguments: QuestionArguments,
    },
    /// Have a model answer a question
    Get {
        question: String,
        /// A JSON schema for the answer, or a file that holds one
        #[arg(long, value_name = "JSON|FILE")]
        schema: Option<String>,
        #[command(flatten)]
        arguments: QuestionArguments,
    },
    /// Have a model judge a statement; exit 1 if it is false
    Verify {
        statement: String,
        #[command(flatten)]
        arguments: QuestionArguments,
    },
}

fn schema(given: &str) -> Result<Value, ArgumentError> {
    let text = if given.trim_start().starts_with('{') { given.into() } else { files::read_text(given.as_ref(), MIB)? };
    let schema = text.parse().map_err(|error| ArgumentError::NotJson { cause: error })?;
    crate::util::schema::check(&schema, None)?;
    Ok(schema)
}

pub fn ask(command: &Command) -> Result<Status, Exit> {
    let (Command::Locate { arguments, .. } | Command::Get { arguments, .. } | Command::Verify { arguments, .. }) =
        command;
    let (mut config, scratch) = (BenchConfig::load(&arguments.bench)?, tempfile::tempdir().map_err(Exit::error)?);
    let options = PlannerOptions { model: arguments.model.clone(), ..PlannerOptions::default() };
    config.model(crate::config::ModelRole::Read, &options).map_err(Exit::usage)?;
    let document = arguments.image.as_deref().map(Document::read).transpose().map_err(Exit::usage)?;
    if matches!(document, Some(Document::Pdf(_) | Document::Text(_))) && !matches!(command, Command::Get { .. }) {
        return Err(Exit::usage("only `get` takes a document"));
    }
    // It only looks, so it takes neither the bench's lock nor its other devices.
    let mut screen = config.screens.swap_remove(config.screen(arguments.display.as_deref()).map_err(Exit::usage)?);
    screen.input = None;
    if let Some(path) = &arguments.image {
        screen.display = DisplayConfig::Image { path: path.clone(), alive: None };
    }
    config.planning.blank.retain(|region| !matches!(region, crate::step::Region::Named(name) if crate::config::find_named(&config.regions, name).is_some_and(|(_, region)| region.display.as_ref().is_some_and(|display| *display != screen.name))));
    let config = BenchConfig {
        screens: vec![screen],
        catalog: Default::default(),
        consoles: Vec::new(),
        power: None,
        state_dir: scratch.path().into(),
        ..config
    };
    let goal_runner = GoalRunner::new(&config, CacheMode::Off.into(), |_| ());
    let bench = &mut Bench::open(Arc::new(config), Arc::new(NullObserver), super::run::stop_on_signals()?)?;
    bench.begin_test(None);
    let (outcome, negative) = match command {
        Command::Locate { description, all, .. } => {
            let boxes = planner::locate(&goal_runner, bench, description, None, *all, &options);
            let lines = |boxes: Vec<vision::geometry::Rect>| {
                boxes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n").into()
            };
            (
                boxes.map(|boxes| {
                    if arguments.json {
                        boxes.iter().map(|found| json!({ "box": found })).collect()
                    } else {
                        lines(boxes)
                    }
                }),
                json!([]),
            )
        }
        Command::Get { question, schema: given, .. } => {
            let schema =
                given.as_deref().map(schema).transpose().map_err(|why| Exit::usage(format!("--schema: {why}")))?;
            (
                goal_runner.take(
                    bench,
                    &StepKind::Get(Question {
                        get: question.clone(),
                        schema,
                        file: arguments.image.clone(),
                        into: None,
                    }),
                    &options,
                ),
                Value::Null,
            )
        }
        Command::Verify { statement, .. } => (
            goal_runner.take(bench, &StepKind::Verify { verify: statement.clone() }, &options).map(|_| true.into()),
            false.into(),
        ),
    };
    let print =
        |value: &Value| say(value.as_str().filter(|_| !arguments.json).map_or_else(|| value.to_string(), String::from));
    match outcome {
        Ok(value) => {
            print(&value);
            Ok(Status::Passed)
        }
        Err(error) if matches!(error.code, ReasonCode::CheckFailed | ReasonCode::NotLocated) => {
            warn(error);
            arguments.json.then(|| print(&negative));
            Ok(Status::Failed)
        }
        Err(error) => Err(error.into()),
    }
}
