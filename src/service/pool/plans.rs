//! A run's plans on a bench, unpacked in a folder that they cannot reach out of.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;

use super::records::{Order, OrderedTest, unpack};
use super::{Pool, PoolError};
use crate::config::{BenchConfig, RunOptions};
use crate::plan::Test;
use crate::service::bundle::{self, BundleError};
use crate::util::files::{self, FileError};

/// Why a bench does not run a job.
pub enum Objection {
    /// No bench would.
    Rejected(String),
    /// One with another bench file might.
    Declined(String),
}

pub struct Plans {
    pub options: RunOptions,
    jobs: Vec<Vec<OrderedTest>>,
    tests: HashMap<String, Test>,
    folder: TempDir,
}

impl Plans {
    /// The inner error is why no bench would run them.
    pub fn fetch(pool: &Pool, run: &str, config: &BenchConfig) -> Result<Result<Self, String>, PoolError> {
        let order: Order = match pool.object(run).and_then(|packed| unpack("the run's plans", &packed)) {
            Err(error) if !error.is_transient() => return Ok(Err(error.to_string())),
            order => order?,
        };
        let parent = Self::folder(config);
        files::create_folder(&parent)?;
        let folder = tempfile::tempdir_in(files::resolved(&parent)).map_err(FileError::writing(&parent))?;
        let tests = bundle::unpack(&order.files, folder.path())
            .and_then(|()| bundle::read(&order.request, folder.path(), config));
        let tests = match tests {
            Ok(tests) => tests.into_iter().map(|test| (test.id.clone(), test)).collect(),
            Err(BundleError::File(error @ FileError::Write { .. })) if is_own_fault(&error) => return Err(error.into()),
            Err(error) => return Ok(Err(error.to_string())),
        };
        // Each round is a job of its own, and a failure is never tried again.
        let options = RunOptions { repeat: 1, retries: 0, ..order.request.options };
        Ok(Ok(Self { options, jobs: order.jobs, tests, folder }))
    }

    /// Where all are unpacked.
    pub fn folder(config: &BenchConfig) -> std::path::PathBuf {
        config.state_dir.join("pool")
    }

    /// The tests of a job, checked against the bench file.
    pub fn job(&self, index: usize, config: &BenchConfig) -> Result<Vec<Test>, Objection> {
        let missing = |what: String| Objection::Rejected(format!("the plans have no {what}"));
        let own = |ordered: &OrderedTest| {
            let test =
                self.tests.get(&ordered.test.id).ok_or_else(|| missing(format!("test `{}`", ordered.test.id)))?;
            Ok(Test { id: ordered.id(), ..test.clone() })
        };
        let job = self.jobs.get(index).ok_or_else(|| missing(format!("job {index}")))?;
        let mut tests = job.iter().map(own).collect::<Result<Vec<_>, _>>()?;
        let (root, to_run) =
            (self.folder.path(), Vec::from_iter(tests.iter().filter(|test| test.skip.is_none()).cloned()));
        bundle::ensure_inside(&to_run, root).map_err(|error| Objection::Rejected(error.to_string()))?;
        bundle::inspect(&to_run, root, config).map_err(|error| Objection::Declined(error.to_string()))?;
        // The history knows a test by its plan's name, which must not change from run to run.
        for test in &mut tests {
            test.origin.file = Arc::<Path>::from(test.origin.file.strip_prefix(root).unwrap_or(&test.origin.file));
        }
        Ok(tests)
    }
}

/// As against a name that no file can have.
fn is_own_fault(error: &FileError) -> bool {
    use std::io::ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    matches!(error, FileError::Write { cause, .. }
        if matches!(cause.kind(), StorageFull | QuotaExceeded | ReadOnlyFilesystem | PermissionDenied))
}
