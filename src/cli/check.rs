//! `check`, and the loading of plans that `run` shares with it.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{ArgumentError, Exit, Status, say, warn};
use crate::config::{BenchConfig, Problem};
use crate::plan::{Params, Test};
use crate::run::{preflight, sentences};
use crate::util::text::noting_encodings;

#[derive(clap::Args)]
pub struct Plans {
    /// TOML, CSV or xlsx plans, or folders of them
    #[arg(required = true, value_name = "PLAN")]
    pub paths: Vec<PathBuf>,
    /// Give ${NAME} a value, in place of the plan's default
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parameter)]
    pub params: Vec<(String, Value)>,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    plans: Plans,
    /// Also check signals, regions, displays and sentences against this bench file
    #[arg(long, value_name = "FILE")]
    bench: Option<PathBuf>,
    /// Print the tests and the problems as JSON
    #[arg(long)]
    json: bool,
}

fn parameter(text: &str) -> Result<(String, Value), ArgumentError> {
    let (name, value) = text.split_once('=').ok_or(ArgumentError::Form("NAME=VALUE"))?;
    // 007 and 1.50 stay texts, since as numbers they would be spelt otherwise.
    let number = serde_json::from_str::<serde_json::Number>(value).ok().filter(|number| number.to_string() == value);
    Ok((name.into(), number.map_or_else(|| value.into(), Value::Number)))
}

impl Plans {
    /// Prints the problems.
    pub fn load(&self, bench: Option<&BenchConfig>) -> (Vec<Test>, Vec<Problem>) {
        let (tests, mut problems) = preflight(&self.paths, &self.params.iter().cloned().collect::<Params>(), bench);
        if tests.is_empty() && !has_errors(&problems) {
            problems.extend(self.paths.iter().map(|path| {
                Problem::new(
                    path,
                    None,
                    "there is no test in it; begin one with [[test]], or in a table with a row below the header",
                )
            }));
        }
        problems.iter().for_each(warn);
        (tests, problems)
    }
}

pub fn has_errors(problems: &[Problem]) -> bool {
    problems.iter().any(|problem| !problem.is_warning)
}

pub fn check(arguments: &Arguments) -> Result<Status, Exit> {
    let (bench, mut encodings) = noting_encodings(|| arguments.bench.as_deref().map(BenchConfig::load).transpose());
    let (bench, mut problems) = match bench {
        Ok(bench) => (bench, Vec::new()),
        Err(problems) => (None, problems.0),
    };
    let dbc_warnings = bench.iter().flat_map(|bench| &bench.catalog.buses).flat_map(|bus| &bus.database.warnings);
    let path = arguments.bench.as_deref().unwrap_or(std::path::Path::new(""));
    let model_warnings = bench.iter().flat_map(|bench| &bench.models).flat_map(|(_, model)| model.warning());
    let warnings = dbc_warnings.cloned().chain(model_warnings);
    problems.extend(warnings.map(|warning| Problem { is_warning: true, ..Problem::new(path, None, warning) }));
    if bench.as_ref().is_some_and(|bench| bench.service.listen.is_some() && bench.service.token.is_none()) {
        problems.push(Problem::new(path, None, "`listen` needs a token; write token = \"${secret:API_TOKEN}\""));
    }
    problems.iter().for_each(warn);
    let ((tests, in_plans), of_plans) = noting_encodings(|| arguments.plans.load(bench.as_ref()));
    encodings.extend(of_plans);
    problems.extend(in_plans);
    let warnings = problems.iter().filter(|problem| problem.is_warning).count();
    // Without a bench file, a sentence can name no signal, region or image.
    let words = bench.unwrap_or_else(|| BenchConfig::of_image(path));
    let understood: Vec<_> =
        tests.iter().flat_map(|test| sentences(test, &words).into_iter().map(move |own| (test, own))).collect();
    if arguments.json {
        let listed = understood.iter().map(
            |(test, own)| json!({ "test": test.id, "text": own.text, "understood_as": own.meaning.as_ref().ok() }),
        );
        let encodings: serde_json::Map<String, Value> =
            encodings.into_iter().map(|(path, name)| (path.display().to_string(), name.into())).collect();
        let listed: Vec<Value> = listed.collect();
        say(format!(
            "{:#}",
            json!({ "tests": tests, "problems": problems, "sentences": listed, "encodings": encodings })
        ));
    } else {
        for (path, name) in encodings {
            say(format!("note: {} was read as {name}", path.display()));
        }
        let otherwise = if words.models.is_empty() { "not understood" } else { "left to the model" };
        for (test, own) in &understood {
            say(format!("{}: {}\n    => {}", test.id, own.text.trim(), own.meaning.as_deref().unwrap_or(otherwise)));
        }
        let unchecked =
            if arguments.bench.is_none() { "; give --bench to check signals, regions and sentences too" } else { "" };
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        say(format!(
            "{}, {}, {}{unchecked}",
            count(tests.len(), "test"),
            count(problems.len() - warnings, "error"),
            count(warnings, "warning")
        ));
    }
    Ok(if has_errors(&problems) { Status::Usage } else { Status::Passed })
}
