//! The console on a pseudo-terminal.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use crate::device::DeviceError;
use crate::device::console::Console;
use crate::sim::Simulator;
use crate::util::clock::millis;
use crate::util::sync::Worker;

const MAX_COMMAND_BYTES: usize = 4096;

struct Terminal {
    controller: File,
    /// Held open, so that our end does not hang up between two readers.
    _device: File,
    link: PathBuf,
}

impl Terminal {
    fn open(link: &Path) -> io::Result<Self> {
        let controller = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC)?;
        grantpt(&controller).and_then(|()| unlockpt(&controller))?;
        rustix::io::ioctl_fionbio(&controller, true)?;
        let path = ptsname(&controller, Vec::new())?.to_string_lossy().into_owned();
        let device = File::options().read(true).custom_flags(libc::O_NOCTTY).open(&path)?;
        let mut settings = tcgetattr(&device)?;
        settings.make_raw();
        tcsetattr(&device, OptionalActions::Now, &settings)?;
        if fs::read_link(link).is_ok_and(|old| old.starts_with("/dev/pts")) {
            fs::remove_file(link)?;
        }
        std::os::unix::fs::symlink(path, link)?;
        Ok(Self { controller: controller.into(), _device: device, link: link.into() })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.link);
    }
}

pub fn attach(cockpit: Simulator, link: &Path) -> Result<Worker, DeviceError> {
    let serve = |mut terminal: Terminal| {
        Worker::spawn("pty", move |stop| {
            let (mut command, mut bytes) = (Vec::new(), [0; 256]);
            while !stop.is_raised() {
                let count = terminal.controller.read(&mut bytes).unwrap_or(0);
                for &byte in &bytes[..count] {
                    if matches!(byte, b'\r' | b'\n') || command.len() == MAX_COMMAND_BYTES {
                        let _ = cockpit.send_line(&String::from_utf8_lossy(&std::mem::take(&mut command)));
                    } else {
                        command.push(byte);
                    }
                }
                // As on a serial line, what nobody reads is lost.
                for line in cockpit.printed().take_new(false).0.into_iter().map(|line| line.text) {
                    let _ = terminal.controller.write_all(format!("{line}\r\n").as_bytes());
                }
                std::thread::sleep(millis(10));
            }
        })
    };
    Terminal::open(link).and_then(serve).map_err(|error| DeviceError::unavailable(link.display(), error))
}
