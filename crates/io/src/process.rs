//! Running another program, with a deadline.

use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::files::MIB;

const MAX_OUTPUT_BYTES: u64 = 16 * MIB;

#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("`{name}` is no program that can be run; install it, and give each argument as a text of its own")]
    NotFound { name: String },
    #[error("{0}")]
    Start(io::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it did not end within {0:?}")]
    Timeout(Duration),
    #[error("{status}: {last_line}")]
    Failed { status: ExitStatus, last_line: String },
}

/// A name with a slash starts at `folder`, and any other is sought in PATH.
pub fn find(name: &str, folder: &Path) -> Result<PathBuf, ProcessError> {
    let folders = match std::env::var_os("PATH").filter(|_| !name.contains('/')) {
        Some(path) => std::env::split_paths(&path).collect(),
        None => vec![folder.into()],
    };
    let can_run = |path: &PathBuf| path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    let found = folders.iter().filter_map(|folder| std::path::absolute(folder.join(name)).ok()).find(can_run);
    found.ok_or_else(|| ProcessError::NotFound { name: name.to_string() })
}

/// Its standard output. Files take the output, so that neither a full pipe nor a daemon that it starts can stall us.
pub fn run(command: &mut Command, limit: Duration) -> Result<String, ProcessError> {
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    // In a group of its own, since Ctrl-C is for us to handle: teardown may still need the program.
    command.process_group(0).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let mut child = command.spawn().map_err(ProcessError::Start)?;
    let began = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if began.elapsed() > limit {
            kill_process_group(Pid::from_child(&child), Signal::KILL).map_err(io::Error::from)?;
            child.wait()?;
            return Err(ProcessError::Timeout(limit));
        }
        std::thread::sleep(Duration::from_millis(4));
    };
    let text = |mut file: std::fs::File| {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes).map(|_| String::from_utf8_lossy(&bytes).into_owned())
    };
    if !status.success() {
        let last_line = excerpt(text(errors)?.trim_end().lines().last().unwrap_or_default()).into();
        return Err(ProcessError::Failed { status, last_line });
    }
    Ok(text(output)?)
}

/// The start of another program's error message. No word is cut, since half a secret could not be redacted.
pub fn excerpt(text: &str) -> &str {
    match text.char_indices().nth(500) {
        Some((limit, _)) => text[..limit].trim_end_matches(|c: char| !c.is_whitespace() && c != '"'),
        None => text,
    }
}
