//! The far end of a serial port, on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use super::wait_for;

/// Dropping it is unplugging it.
pub struct Terminal {
    file: File,
    link: PathBuf,
}

impl Terminal {
    pub fn plug_in(link: &Path) -> Self {
        let controller = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
        rustix::io::ioctl_fionbio(&controller, true).unwrap();
        std::os::unix::fs::symlink(ptsname(&controller, Vec::new()).unwrap().to_str().unwrap(), link).unwrap();
        Self { file: controller.into(), link: link.into() }
    }

    pub fn print(&self, bytes: &[u8]) {
        (&self.file).write_all(bytes).unwrap();
    }

    /// All that has come, which may be nothing.
    pub fn take_bytes(&self) -> Vec<u8> {
        let mut bytes = [0; 64];
        let count = (&self.file).read(&mut bytes).unwrap_or(0);
        bytes[..count].into()
    }

    pub fn await_bytes(&self, wanted: &[u8]) {
        let mut got = Vec::<u8>::new();
        wait_for(&format!("{wanted:?}"), || {
            got.extend(self.take_bytes());
            (got.len() >= wanted.len()).then_some(())
        });
        assert_eq!(got, wanted);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.link);
    }
}
