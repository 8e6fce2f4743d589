//! A USB device that a locked-down host takes for a touchscreen, a keyboard and a mouse.

mod configfs;
mod descriptors;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::time::Duration;

pub use configfs::{controllers, down, node, up};
use rustix::event::{PollFd, PollFlags, Timespec};

use self::descriptors::{CONTACT_COUNT_FEATURE, idle_report, keys_report, mouse_report, touch_report};
use super::emulated::{Contact, MAX_FINGERS, Port, Units};
use super::keymap::Usage;
use crate::config::{HidConfig, Role};
use crate::device::DeviceError;
use crate::step::{Button, Direction, PlanDuration};
use crate::util::clock::Timestamp;

pub struct Gadget {
    name: String,
    nodes: BTreeMap<Role, File>,
    deadline: PlanDuration,
    fingers_down: usize,
    /// For each device whose last report may not have arrived, the one that releases everything on it.
    pending_releases: BTreeMap<Role, Vec<u8>>,
}

impl Gadget {
    /// It need not be plugged in yet.
    pub fn open(config: &HidConfig) -> Result<Self, DeviceError> {
        let name = format!("the USB gadget `{}`", config.name);
        let open = |role: Role| {
            let path = node(config, role).ok_or_else(|| {
                DeviceError::unavailable(
                    &name,
                    "it is not set up as the bench file says; run `benchpilot gadget up` as root",
                )
            })?;
            let file = File::options().write(true).custom_flags(libc::O_NONBLOCK).open(&path).map_err(|error| {
                let fix = "run `benchpilot gadget up --group GROUP` with a group of this user";
                DeviceError::unavailable(&name, format!("{}: {error}; {fix}", path.display()))
            })?;
            Ok((role, file))
        };
        let nodes = config.roles().map(open).collect::<Result<_, DeviceError>>()?;
        // A run that was killed may have left something down. The mouse is spared, since its pointer would jump.
        let pending_releases =
            config.roles().filter(|role| *role != Role::Mouse).map(|role| (role, idle_report(role))).collect();
        Ok(Self { name, nodes, deadline: config.deadline, fingers_down: 0, pending_releases })
    }

    /// Stores the answer to a host's question for the number of fingers. Kernels before 6.12 cannot.
    #[allow(unsafe_code, reason = "an ioctl")]
    pub fn offer_contact_count(&self) -> bool {
        // `struct usb_hidg_report`: id, whether it is for one request only, length, 64 bytes of data, padding.
        type Report = [u8; 72];
        const WRITE_GET_REPORT: rustix::ioctl::Opcode = rustix::ioctl::opcode::write::<Report>(b'g', 0x42);
        let mut report: Report = [0; 72];
        report[0] = CONTACT_COUNT_FEATURE[0];
        report[2..4].copy_from_slice(&2u16.to_ne_bytes());
        report[4..6].copy_from_slice(&CONTACT_COUNT_FEATURE);
        // SAFETY: the request reads 72 bytes, and writes nothing.
        let offer = |node: &File| unsafe {
            rustix::ioctl::ioctl(node, rustix::ioctl::Setter::<WRITE_GET_REPORT, _>::new(report))
        };
        self.nodes.get(&Role::Touch).is_some_and(|node| offer(node).is_ok())
    }

    fn send(&mut self, role: Role, report: &[u8], release: Vec<u8>) -> Result<(), DeviceError> {
        let Some(node) = self.nodes.get(&role) else { return Ok(()) };
        let deadline = Timestamp::now() + self.deadline.0;
        // Releasing first also keeps a press out of the controller's queue while no host is fetching.
        let pending_release = self.pending_releases.insert(role, release);
        pending_release.iter().map(Vec::as_slice).chain([report]).try_for_each(|report| write(node, report, deadline)).map_err(|error| {
            let problem = match (error.kind(), error.raw_os_error()) {
                (_, Some(libc::ESHUTDOWN | libc::ENODEV)) => "it is unplugged, or its host is off; check the USB cable and the device's power".into(),
                (io::ErrorKind::TimedOut, _) => format!(
                    "the host fetched no {} report within {}; it is asleep or unplugged, or nothing on it reads this device",
                    role.name(),
                    self.deadline
                ),
                _ => error.to_string(),
            };
            DeviceError::lost(&self.name, problem)
        })?;
        self.pending_releases.remove(&role);
        Ok(())
    }
}

/// Returns once the host has fetched the report, which is when the node takes the next.
fn write(mut node: &File, report: &[u8], deadline: Timestamp) -> io::Result<()> {
    let wait = |node: &File| loop {
        let left = Timespec::try_from(deadline.since(Timestamp::now())).unwrap_or_default();
        match rustix::event::poll(&mut [PollFd::new(node, PollFlags::OUT)], Some(&left)) {
            Err(rustix::io::Errno::INTR) => {}
            Ok(0) => return Err(io::Error::from(io::ErrorKind::TimedOut)),
            outcome => return outcome.map(drop).map_err(io::Error::from),
        }
    };
    wait(node)?;
    node.write_all(report)?;
    wait(node)
}

impl Port for Gadget {
    fn touch(&mut self, contacts: [Contact; MAX_FINGERS]) -> Result<(), DeviceError> {
        // A finger that lifts is reported once more.
        let down = contacts.iter().filter(|contact| contact.is_down).count();
        let count = down.max(std::mem::replace(&mut self.fingers_down, down));
        let lifted = contacts.map(|contact| Contact { is_down: false, ..contact });
        self.send(Role::Touch, &touch_report(contacts, count), touch_report(lifted, MAX_FINGERS))
    }

    fn mouse(&mut self, at: Units, button: Option<Button>, wheel: Option<Direction>) -> Result<(), DeviceError> {
        self.send(Role::Mouse, &mouse_report(at, button, wheel), mouse_report(at, None, None))
    }

    fn keys(&mut self, role: Role, held: &[Usage]) -> Result<(), DeviceError> {
        self.send(role, &keys_report(role, held), idle_report(role))
    }

    /// A gadget that was set up anew has other nodes, so one that still fails is opened again.
    fn recover(&mut self) -> bool {
        let deadline = Timestamp::now() + self.deadline.0.min(Duration::from_millis(200));
        self.pending_releases
            .retain(|role, release| self.nodes.get(role).is_some_and(|node| write(node, release, deadline).is_err()));
        self.pending_releases.is_empty()
            && self.nodes.values().all(|node| node.metadata().is_ok_and(|node| node.nlink() > 0))
    }

    /// Proves that the host fetches reports, with ones that press nothing.
    fn probe(&mut self) -> Result<(), DeviceError> {
        let roles: Vec<Role> = self.nodes.keys().copied().filter(|role| *role != Role::Mouse).collect();
        roles.repeat(2).into_iter().try_for_each(|role| self.send(role, &idle_report(role), idle_report(role)))
    }
}
