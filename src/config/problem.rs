//! Errors in users' files, each with its place.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::FormatError;
use crate::util::{files, suggest};

const PASTED: [char; 4] = ['\u{a0}', '“', '”', '„'];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub file: PathBuf,
    pub line: Option<usize>,
    /// A warning does not stop a run.
    pub is_warning: bool,
    pub message: String,
}

impl Problem {
    pub fn new(file: &Path, line: Option<usize>, message: impl fmt::Display) -> Self {
        Self { file: file.into(), line, is_warning: false, message: message.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))?;
        write!(f, ": {}: {}", if self.is_warning { "warning" } else { "error" }, self.message)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

/// A file's text, which knows its lines.
pub struct SourceText {
    pub path: PathBuf,
    pub text: String,
    line_ends: Vec<usize>,
}

impl SourceText {
    pub fn read(path: &Path, limit: u64) -> Result<Self, Problem> {
        let text = files::read_text(path, limit).map_err(|error| Problem::new(path, None, error))?;
        Ok(Self { path: path.into(), line_ends: text.match_indices('\n').map(|(at, _)| at).collect(), text })
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    pub fn problem_at(&self, offset: usize, message: impl fmt::Display) -> Problem {
        Problem::new(&self.path, Some(self.line_at(offset)), message)
    }

    /// The text that was parsed stands at `start`.
    pub fn toml_problem(&self, error: &toml::de::Error, start: usize) -> Problem {
        let message = error.message().trim();
        let mut offset = error.span().map(|span| start + span.start);
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        let kind = [("unknown field", "key"), ("unknown variant", "value")]
            .into_iter()
            .find(|(start, _)| message.starts_with(start));
        let message = match (kind, quoted.split_first()) {
            (Some((_, kind)), Some((typed, known))) if !known.is_empty() => {
                // Inside a table with a `kind`, the error points at the table and not at the key.
                offset = offset.map(|start| start + self.text[start..].find(typed).unwrap_or(0));
                suggest::unknown(kind, typed, known.iter().copied()).to_string()
            }
            _ if offset.is_some_and(|offset| {
                self.text.lines().nth(self.line_at(offset) - 1).is_some_and(|line| line.contains(PASTED))
            }) =>
            {
                format!("{message}; the line has a no-break space or curly quotes, as pasted text does")
            }
            _ => message.into(),
        };
        Problem::new(&self.path, offset.map(|offset| self.line_at(offset)), message)
    }
}

/// Every stored format is at version 1. A file from a later release is refused before it is misread.
pub fn check_format(format: Option<i64>) -> Result<(), FormatError> {
    match format {
        None | Some(1) => Ok(()),
        Some(newer @ 2..) => Err(FormatError::Newer { format: newer }),
        Some(other) => Err(FormatError::Unknown { format: other }),
    }
}
