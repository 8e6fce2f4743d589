//! `screen locate`, `get` and `verify`: one question to a model.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{ArgumentError, Exit, Status, say, warn};
use crate::config::{BenchConfig, CacheMode, DisplayConfig, PlannerOptions};
use crate::engine::{Bench, NullObserver};
use crate::plan::Question;
use crate::planner::{Document, GoalRunner};
use crate::step::ReasonCode;
use crate::util::files::{self, MIB};

#[derive(clap::Args)]
pub struct Asking {
    /// The bench file, which names the model. Its display is looked at unless --image is given
    #[arg(long, value_name = "FILE")]
    bench: PathBuf,
    /// A PNG or JPEG picture; for `get`, also a PDF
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
        asking: Asking,
    },
    /// Have a model answer a question
    Get {
        question: String,
        /// A JSON schema for the answer, or a file that holds one
        #[arg(long, value_name = "JSON|FILE")]
        schema: Option<String>,
        #[command(flatten)]
        asking: Asking,
    },
    /// Have a model judge a statement; exit 1 if it is false
    Verify {
        statement: String,
        #[command(flatten)]
        asking: Asking,
    },
}

fn schema(given: &str) -> Result<Value, ArgumentError> {
    let text = if given.trim_start().starts_with('{') { given.into() } else { files::read_text(given.as_ref(), MIB)? };
    let schema = text.parse().map_err(|error| ArgumentError::NotJson { cause: error })?;
    crate::util::schema::check(&schema, None)?;
    Ok(schema)
}

pub fn ask(command: &Command) -> Result<Status, Exit> {
    let (Command::Locate { asking, .. } | Command::Get { asking, .. } | Command::Verify { asking, .. }) = command;
    let (mut config, scratch) = (BenchConfig::load(&asking.bench)?, tempfile::tempdir().map_err(Exit::error)?);
    let guidance = PlannerOptions { model: asking.model.clone(), ..PlannerOptions::default() };
    config.model(crate::config::ModelRole::Read, &guidance).map_err(Exit::usage)?;
    let document = asking.image.as_deref().map(Document::read).transpose().map_err(Exit::usage)?;
    if matches!(document, Some(Document::Pdf(_))) && !matches!(command, Command::Get { .. }) {
        return Err(Exit::usage("only `get` takes a PDF"));
    }
    // It only looks, so it takes neither the bench's lock nor its other devices.
    let mut screen = config.screens.swap_remove(config.screen(asking.display.as_deref()).map_err(Exit::usage)?);
    screen.input = None;
    if let Some(path) = &asking.image {
        screen.display = DisplayConfig::Image { path: path.clone() };
    }
    config.planning.blank.retain(|region| !matches!(region, crate::step::Region::Named(name) if crate::config::find_named(&config.regions, name).is_some_and(|(_, region)| region.display.as_ref().is_some_and(|display| *display != screen.name))));
    let config = BenchConfig {
        screens: vec![screen],
        catalog: Default::default(),
        console: None,
        power: None,
        state_dir: scratch.path().into(),
        ..config
    };
    let agent = GoalRunner::new(&config, CacheMode::Off.into(), |_| ());
    let bench = &mut Bench::open(Arc::new(config), Arc::new(NullObserver), super::run::stop_on_signals()?)?;
    bench.begin_test(None);
    let (outcome, negative) = match command {
        Command::Locate { description, all, .. } => {
            let boxes = agent.locate(bench, description, None, *all, &guidance);
            let lines = |boxes: Vec<vision::geometry::Rect>| {
                boxes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n").into()
            };
            (
                boxes.map(|boxes| {
                    if asking.json { boxes.iter().map(|found| json!({ "box": found })).collect() } else { lines(boxes) }
                }),
                json!([]),
            )
        }
        Command::Get { question, schema: given, .. } => {
            let schema =
                given.as_deref().map(schema).transpose().map_err(|why| Exit::usage(format!("--schema: {why}")))?;
            (
                agent.get(
                    bench,
                    &Question { get: question.clone(), schema, file: asking.image.clone(), into: None },
                    &guidance,
                ),
                Value::Null,
            )
        }
        Command::Verify { statement, .. } => {
            (agent.verify(bench, statement, &guidance).map(|()| true.into()), false.into())
        }
    };
    let print =
        |value: &Value| say(value.as_str().filter(|_| !asking.json).map_or_else(|| value.to_string(), String::from));
    match outcome {
        Ok(value) => {
            print(&value);
            Ok(Status::Passed)
        }
        Err(fault) if matches!(fault.code, ReasonCode::CheckFailed | ReasonCode::NotLocated) => {
            warn(fault);
            asking.json.then(|| print(&negative));
            Ok(Status::Failed)
        }
        Err(fault) => Err(fault.into()),
    }
}
