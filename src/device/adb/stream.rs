//! A running `adb shell`, which ends when this is dropped.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};

use crate::util::process::excerpt;

pub struct Stream {
    child: Child,
    input: ChildStdin,
    output: ChildStdout,
    errors: File,
}

impl Stream {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        let errors = tempfile::tempfile()?;
        // In a group of its own, since Ctrl-C is for us to handle: teardown still needs the device.
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors.try_clone()?);
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, input, output, errors })
    }

    /// It cannot block, since each short line is answered before the next is sent.
    pub fn send_line(&mut self, line: &str) -> io::Result<()> {
        self.input.write_all(format!("{line}\n").as_bytes()).map_err(|_| self.ended())
    }

    /// Appends what comes within `wait`, and returns how many bytes that was.
    pub fn receive(&mut self, into: &mut Vec<u8>, wait: Duration) -> io::Result<usize> {
        match poll(&mut [PollFd::new(&self.output, PollFlags::IN)], Timespec::try_from(wait).ok().as_ref()) {
            Ok(0) | Err(Errno::INTR) => return Ok(0),
            ready => ready?,
        };
        let mut bytes = [0; 1 << 16];
        match self.output.read(&mut bytes)? {
            0 => Err(self.ended()),
            count => {
                into.extend(&bytes[..count]);
                Ok(count)
            }
        }
    }

    fn ended(&self) -> io::Error {
        let mut bytes = [0; 2048];
        let count = self.errors.read_at(&mut bytes, 0).unwrap_or(0);
        io::Error::other(match String::from_utf8_lossy(&bytes[..count]).trim().lines().next() {
            Some(said) => format!("the connection has ended: {}", excerpt(said)),
            None => "the connection has ended".into(),
        })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
    }
}
