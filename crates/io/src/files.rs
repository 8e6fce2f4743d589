//! Bounded reads and atomic writes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub use crate::text::read_text;

pub const MIB: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
    #[error("{path} is larger than the limit of {} MiB", limit / MIB)]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{path} is not in {assumed}, which the bench file gives as `encoding`; save it as UTF-8")]
    OtherEncoding { path: PathBuf, assumed: &'static str },
    #[error(
        "{0} is outside the plans' own folder; a plan that a service runs for a client names its files by relative paths"
    )]
    Outside(PathBuf),
}

impl FileError {
    pub fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.into(), cause }
    }

    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

struct Watch {
    allowed: Option<Vec<PathBuf>>,
    read: BTreeSet<PathBuf>,
}

impl Watch {
    fn note(&mut self, path: &Path) -> Result<(), FileError> {
        let is_in = |folder: &PathBuf| resolved(path).starts_with(resolved(folder));
        if self.allowed.as_ref().is_some_and(|allowed| !allowed.iter().any(is_in)) {
            return Err(FileError::Outside(path.into()));
        }
        self.read.insert(path.into());
        Ok(())
    }
}

/// Runs `work`, and also returns the files that it read. With `allowed`, it can read only in those places.
pub fn watching_reads<T>(allowed: Option<Vec<PathBuf>>, work: impl FnOnce() -> T) -> (T, BTreeSet<PathBuf>) {
    WATCH.set(Some(Watch { allowed, read: BTreeSet::new() }));
    let result = work();
    (result, WATCH.take().map(|watch| watch.read).unwrap_or_default())
}

/// For the bench's own files, which are no part of a plan.
pub fn unwatched<T>(work: impl FnOnce() -> T) -> T {
    let (watch, result) = (WATCH.take(), work());
    WATCH.set(watch);
    result
}

/// The absolute path without `.` and `..`, by its text alone: the file need not be there.
pub fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).unwrap_or_default().components() {
        if part == std::path::Component::ParentDir { _ = whole.pop() } else { whole.push(part) }
    }
    whole
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    WATCH.with_borrow_mut(|watch| watch.as_mut().map_or(Ok(()), |watch| watch.note(path)))?;
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(FileError::reading(path))?;
    if bytes.len() as u64 > limit {
        return Err(FileError::TooLarge { path: path.into(), limit });
    }
    Ok(bytes)
}

pub fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(FileError::writing(path))
}

/// The folder that holds `path`, where relative paths inside that file start.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes the whole file or leaves the old one, and creates its folder.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_with(path, |out| out.write_all(bytes))
}

/// As [`write`], for content that is too large to hold.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return File::create(path).and_then(|mut file| fill(&mut file)).map_err(FileError::writing(path));
    }
    let folder = folder_of(path);
    create_folder(folder)?;
    let replace = || -> io::Result<()> {
        let draft = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
        let mut out = io::BufWriter::new(draft.as_file());
        fill(&mut out).and_then(|()| out.flush())?;
        drop(out);
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    replace().map_err(FileError::writing(path))
}

/// JSON with a line for each value down to `levels`, which diffs well. Pretty-printing gives one for each number.
pub fn readable_json(value: &Value, levels: usize) -> String {
    fn nested(value: &Value, levels: usize, outer: &str) -> String {
        let inner = format!("{outer}  ");
        let block = |lines: Vec<String>, [open, close]: [char; 2]| {
            format!("{open}\n{inner}{}\n{outer}{close}", lines.join(&format!(",\n{inner}")))
        };
        match value {
            Value::Object(table) if levels > 0 => block(
                table
                    .iter()
                    .map(|(key, item)| format!("{}: {}", Value::from(key.as_str()), nested(item, levels - 1, &inner)))
                    .collect(),
                ['{', '}'],
            ),
            Value::Array(items) if levels > 0 && items.iter().any(Value::is_object) => {
                block(items.iter().map(|item| nested(item, levels - 1, &inner)).collect(), ['[', ']'])
            }
            other => other.to_string(),
        }
    }
    nested(value, levels, "") + "\n"
}
