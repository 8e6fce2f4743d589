//! Tells a folder whose run is going on from one whose run has died.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use crate::util::files::{self, FileError};

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("another run is writing to {0}; wait until it ends, or name another folder with --out")]
    InUse(PathBuf),
}

/// The kernel frees it when its holder dies, however that happens.
pub struct FolderLock {
    _folder: File,
}

impl FolderLock {
    pub fn take(folder: &Path) -> Result<Self, FolderError> {
        files::create_folder(folder)?;
        let opened = File::open(folder).map_err(FileError::writing(folder))?;
        match opened.try_lock() {
            Err(TryLockError::WouldBlock) => Err(FolderError::InUse(folder.into())),
            // Some network shares cannot lock a folder, and reports must still get there.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { _folder: opened }),
        }
    }
}
