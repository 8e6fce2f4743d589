//! The file tools, which reach the granted folder and nothing else.

use std::path::{Component, Path, PathBuf};

use crate::config::BenchConfig;
use crate::util::files::{self, FileError, MIB};

const MAX_LISTED: usize = 1000;

/// Also refuses a link that leads out.
pub fn inside_granted(config: &BenchConfig, relative: &str) -> Result<PathBuf, String> {
    let folder =
        config.planning.folder.as_ref().ok_or("no folder is granted; name one as `folder` under [planning]")?;
    let root = files::create_folder(folder)
        .and_then(|()| folder.canonicalize().map_err(FileError::reading(folder)))
        .map_err(|error| error.to_string())?;
    let path = root.join(relative);
    let is_plain =
        Path::new(relative).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let existing =
        path.ancestors().find(|part| part.symlink_metadata().is_ok()).and_then(|part| part.canonicalize().ok());
    match existing.filter(|real| is_plain && real.starts_with(&root)) {
        Some(real) if real.is_file() || real.is_dir() => Ok(path),
        _ => Err(format!("\"{relative}\" is no plain file or folder inside the granted folder")),
    }
}

pub(super) fn read(config: &BenchConfig, path: &str) -> Result<String, String> {
    files::read_text(&inside_granted(config, path)?, MIB).map_err(|error| error.to_string())
}

pub(super) fn write(config: &BenchConfig, path: &str, text: &str) -> Result<String, String> {
    files::write(&inside_granted(config, path)?, text.as_bytes())
        .map(|()| format!("wrote {} bytes", text.len()))
        .map_err(|error| error.to_string())
}

pub(super) fn list(config: &BenchConfig, path: &str) -> Result<String, String> {
    let entries =
        std::fs::read_dir(inside_granted(config, path)?).map_err(|error| format!("cannot list \"{path}\": {error}"))?;
    let name = |entry: std::fs::DirEntry| {
        format!("{}{}", entry.file_name().to_string_lossy(), if entry.path().is_dir() { "/" } else { "" })
    };
    let mut names: Vec<String> = entries.flatten().take(MAX_LISTED).map(name).collect();
    names.sort();
    Ok(names.join("\n"))
}
