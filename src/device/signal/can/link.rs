//! What kind of network interface carries a bus.

use std::io;
use std::path::Path;

use rustix::net::{AddressFamily, RecvFlags, SendFlags, SocketFlags, SocketType};

const INTERFACES: &str = "/sys/class/net";
const ARPHRD_CAN: &str = "280";
const HEADER_BYTES: usize = 16;
const LINK_INFO_BYTES: usize = 16;
const ATTRIBUTE_NESTED: u16 = 0x8000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    /// `vcan` or `vxcan`: the device is another program on this machine.
    Virtual,
    /// Its driver reports each frame once it has been acknowledged.
    Adapter,
    /// As slcan: a frame looks sent as soon as it is written.
    AdapterWithoutEcho,
}

fn attribute_of(interface: &str, name: &str) -> io::Result<String> {
    Ok(std::fs::read_to_string(Path::new(INTERFACES).join(interface).join(name))?.trim().into())
}

/// The names of this machine's CAN interfaces.
pub fn interfaces() -> Vec<String> {
    let entries = std::fs::read_dir(INTERFACES).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into()).collect();
    names.retain(|name| attribute_of(name, "type").is_ok_and(|kind| kind == ARPHRD_CAN));
    names.sort();
    names
}

impl LinkKind {
    /// Only netlink tells: in sysfs, slcan has as little of a parent device as vcan has.
    pub fn of(interface: &str) -> io::Result<Self> {
        let reply = ask_for_link(interface)?;
        let (flags, attributes) = reply
            .get(HEADER_BYTES..)
            .and_then(|link| Some((i32::from_ne_bytes(*link.get(8..)?.first_chunk()?), link.get(LINK_INFO_BYTES..)?)))
            .ok_or(io::ErrorKind::InvalidData)?;
        let kind = find(attributes, libc::IFLA_LINKINFO).and_then(|info| find(info, libc::IFLA_INFO_KIND));
        Ok(match kind {
            Some(b"vcan\0" | b"vxcan\0") => Self::Virtual,
            _ if flags & libc::IFF_ECHO != 0 => Self::Adapter,
            _ => Self::AdapterWithoutEcho,
        })
    }
}

/// The kernel's answer to `RTM_GETLINK`, which is there as soon as the request has been sent.
fn ask_for_link(interface: &str) -> io::Result<Vec<u8>> {
    let socket = rustix::net::socket_with(AddressFamily::NETLINK, SocketType::RAW, SocketFlags::CLOEXEC, None)?;
    let mut request = [0; HEADER_BYTES + LINK_INFO_BYTES];
    request[..4].copy_from_slice(&((HEADER_BYTES + LINK_INFO_BYTES) as u32).to_ne_bytes());
    request[4..6].copy_from_slice(&libc::RTM_GETLINK.to_ne_bytes());
    request[6..8].copy_from_slice(&(libc::NLM_F_REQUEST as u16).to_ne_bytes());
    request[20..24].copy_from_slice(&rustix::net::netdevice::name_to_index(&socket, interface)?.to_ne_bytes());
    rustix::net::send(&socket, &request, SendFlags::empty())?;
    let mut reply = vec![0; 16 << 10];
    let (length, _) = rustix::net::recv(&socket, &mut reply[..], RecvFlags::DONTWAIT)?;
    reply.truncate(length);
    if reply.get(4..6) == Some(&libc::RTM_NEWLINK.to_ne_bytes()) {
        Ok(reply)
    } else {
        Err(io::Error::from_raw_os_error(libc::ENODEV))
    }
}

/// The data of one of a run of netlink attributes.
fn find(mut attributes: &[u8], wanted: u16) -> Option<&[u8]> {
    while let [low, high, first, second, ..] = *attributes {
        let length = usize::from(u16::from_ne_bytes([low, high]));
        let data = attributes.get(4..length)?;
        if u16::from_ne_bytes([first, second]) & !ATTRIBUTE_NESTED == wanted {
            return Some(data);
        }
        attributes = attributes.get(length.next_multiple_of(4)..)?;
    }
    None
}
