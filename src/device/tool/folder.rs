//! The file tools, which reach the granted folder and nothing else.

use std::path::{Component, Path, PathBuf};

use super::ToolError;
use crate::config::BenchConfig;
use crate::util::files::{self, FileError, MIB};

const MAX_LISTED: usize = 1000;

/// Also refuses a link that leads out.
pub fn inside_granted(config: &BenchConfig, relative: &str) -> Result<PathBuf, ToolError> {
    let folder = config.planning.folder.as_ref().ok_or(ToolError::NoFolder)?;
    let root = files::create_folder(folder).and_then(|()| folder.canonicalize().map_err(FileError::reading(folder)))?;
    let path = root.join(relative);
    let is_plain =
        Path::new(relative).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let existing =
        path.ancestors().find(|part| part.symlink_metadata().is_ok()).and_then(|part| part.canonicalize().ok());
    match existing.filter(|real| is_plain && real.starts_with(&root)) {
        Some(real) if real.is_file() || real.is_dir() => Ok(path),
        _ => Err(ToolError::OutsideFolder { path: relative.to_string() }),
    }
}

pub(super) fn read(config: &BenchConfig, path: &str) -> Result<String, ToolError> {
    files::read_text(&inside_granted(config, path)?, MIB).map_err(ToolError::from)
}

pub(super) fn write(config: &BenchConfig, path: &str, text: &str) -> Result<String, ToolError> {
    files::write(&inside_granted(config, path)?, text.as_bytes())
        .map(|()| format!("wrote {} bytes", text.len()))
        .map_err(ToolError::from)
}

pub(super) fn list(config: &BenchConfig, path: &str) -> Result<String, ToolError> {
    let entries = std::fs::read_dir(inside_granted(config, path)?)
        .map_err(|error| ToolError::List { path: path.to_string(), cause: error })?;
    let name = |entry: std::fs::DirEntry| {
        format!("{}{}", entry.file_name().to_string_lossy(), if entry.path().is_dir() { "/" } else { "" })
    };
    let mut names: Vec<String> = entries.flatten().take(MAX_LISTED).map(name).collect();
    names.sort();
    Ok(names.join("\n"))
}
