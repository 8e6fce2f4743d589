//! `report merge`.

use std::path::PathBuf;

use super::{Exit, Status, say};
use crate::report;
use crate::run::FolderLock;
use crate::util::files::resolved;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Join runs, such as the shards of a suite. The exit status is that of the whole
    Merge {
        #[arg(required = true, value_name = "RUN_DIR")]
        runs: Vec<PathBuf>,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Also write report.md
        #[arg(long)]
        markdown: bool,
    },
}

pub fn report(Command::Merge { runs, out, markdown }: &Command) -> Result<Status, Exit> {
    if runs.iter().any(|run| resolved(run) == resolved(out)) {
        return Err(Exit::usage("--out is one of the runs, which would be lost; name another folder"));
    }
    let _lock = FolderLock::take(out).map_err(Exit::error)?;
    report::remove_old(out).map_err(Exit::error)?;
    report::merge(runs, out).map_err(Exit::usage)?;
    let summary = report::write(out, *markdown).map_err(Exit::error)?;
    say(format!("{}\nReport: {}", summary.tally(), out.join(report::HTML_FILE).display()));
    Ok(summary.verdict().into())
}
