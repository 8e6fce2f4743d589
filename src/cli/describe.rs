//! `completions`, `manual` and `schema`, for shells, packages and editors.

use std::path::PathBuf;

use clap::CommandFactory;

use super::{Arguments, Exit, Status, say};
use crate::config::BenchFile;
use crate::plan;
use crate::util::{files, schema};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FileKind {
    Bench,
    Plan,
}

#[derive(clap::Args)]
pub struct ManualArguments {
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn completions(shell: clap_complete::Shell) -> Result<Status, Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "benchpilot", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Ok(Status::Passed)
}

pub fn manual(ManualArguments { out }: &ManualArguments) -> Result<Status, Exit> {
    files::create_folder(out).map_err(Exit::error)?;
    clap_mangen::generate_to(Arguments::command(), out).map_err(files::FileError::writing(out)).map_err(Exit::error)?;
    Ok(Status::Passed)
}

pub fn schema(of: FileKind) -> Result<Status, Exit> {
    let schema = match of {
        FileKind::Bench => schema::for_editors::<BenchFile>(),
        FileKind::Plan => plan::editor_schema(),
    };
    say(files::readable_json(schema.as_value(), 4).trim_end());
    Ok(Status::Passed)
}
