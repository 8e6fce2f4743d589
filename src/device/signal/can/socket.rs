//! A SocketCAN interface, which may go down, vanish and come back.

use std::io;
use std::os::fd::AsRawFd;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use rustix::event::{PollFd, PollFlags, Timespec};
use socketcan::{
    CanAnyFrame, CanDataFrame, CanFdFrame, CanFdSocket, EmbeddedFrame, ExtendedId, Id, Socket, SocketOptions,
    StandardId,
};

use super::{CanLog, CanPort, LinkKind};
use crate::dbc::{BusEvent, CanFrame, CanId, Origin};
use crate::device::DeviceError;
use crate::util::clock::{Timestamp, millis};
use crate::util::sync::{Worker, lock};

const RETRY_INTERVAL: Duration = millis(100);
const RECEIVE_BUFFER_BYTES: usize = 4 << 20;
const ERROR_BUS_OFF: u32 = 0x40;
const ERROR_RESTARTED: u32 = 0x100;

pub struct SocketCan {
    shared: Arc<Shared>,
    _reader: Worker,
}

struct Shared {
    interface: String,
    switches_bit_rate: bool,
    link: Mutex<Option<Link>>,
    log: CanLog,
}

struct Link {
    socket: Arc<CanFdSocket>,
    /// On a real bus, a frame from another program on this machine is not the device's either.
    is_physical: bool,
    overruns: u32,
}

impl SocketCan {
    pub fn open(interface: &str, switches_bit_rate: bool) -> Result<Self, DeviceError> {
        let shared = Arc::new(Shared {
            interface: interface.into(),
            switches_bit_rate,
            link: Mutex::default(),
            log: CanLog::default(),
        });
        *lock(&shared.link) =
            Some(shared.bind().map_err(|error| DeviceError::unavailable(shared.name(), shared.explain(&error)))?);
        let for_thread = Arc::clone(&shared);
        let reader = Worker::spawn("can", move |stop| {
            while !stop.is_raised() {
                match for_thread.drain() {
                    Some(socket) => {
                        let limit = Timespec::try_from(RETRY_INTERVAL).unwrap_or_default();
                        let _ = rustix::event::poll(
                            &mut [PollFd::new(socket.as_raw_socket(), PollFlags::IN)],
                            Some(&limit),
                        );
                    }
                    None => std::thread::sleep(RETRY_INTERVAL),
                }
            }
            // A frame that was sent just before the end belongs in the trace.
            for_thread.drain();
        });
        Ok(Self { _reader: reader.map_err(|error| DeviceError::unavailable(shared.name(), error))?, shared })
    }
}

impl Shared {
    fn name(&self) -> String {
        format!("the CAN interface {}", self.interface)
    }

    fn explain(&self, error: &io::Error) -> String {
        let interface = &self.interface;
        match error.raw_os_error() {
            Some(libc::ENETDOWN) => {
                format!("its link is down; run `ip link set {interface} up`, for an adapter with `type can bitrate N`")
            }
            Some(libc::ENODEV | libc::ENXIO) => "it is not there; plug the adapter in, or correct `interface`".into(),
            Some(libc::EAFNOSUPPORT | libc::EPROTONOSUPPORT) => {
                "this kernel has no SocketCAN; run `modprobe can_raw`".into()
            }
            _ => error.to_string(),
        }
    }

    fn bus_off(&self) -> DeviceError {
        let fix = format!(
            "check the bit rate and the termination; `ip link set {} type can restart-ms 100` lets it recover",
            self.interface
        );
        DeviceError::lost(self.name(), format!("it is bus-off; {fix}"))
    }

    fn bind(&self) -> io::Result<Link> {
        let socket = CanFdSocket::open(&self.interface)?;
        socket.set_nonblocking(true)?;
        socket.set_error_filter_accept_all()?;
        // Our own frames come back once they have been on the wire, with that time.
        socket.set_recv_own_msgs(true)?;
        socket.set_socket_option_int(libc::SOL_SOCKET, libc::SO_TIMESTAMPNS, 1)?;
        socket.set_socket_option_int(libc::SOL_SOCKET, libc::SO_RXQ_OVFL, 1)?;
        socket.as_raw_socket().set_recv_buffer_size(RECEIVE_BUFFER_BYTES)?;
        // Binding to a link that is down succeeds, and leaves this behind.
        socket.as_raw_socket().take_error()?.map_or(Ok(()), Err)?;
        let is_physical = LinkKind::of(&self.interface)? != LinkKind::Virtual;
        Ok(Link { socket: Arc::new(socket), is_physical, overruns: 0 })
    }

    /// Logs all that has come, and returns the socket if the link is up.
    fn drain(&self) -> Option<Arc<CanFdSocket>> {
        let slot = &mut *lock(&self.link);
        if slot.is_none() {
            *slot = self.bind().inspect(|_| self.log.outages.end(Timestamp::now())).ok();
        }
        let (link, began) = (slot.as_mut()?, Timestamp::now());
        loop {
            match receive(&link.socket) {
                Ok(received) => {
                    let is_latest = received.at > began;
                    self.take(link, received);
                    // On a flooded bus there is always another.
                    if is_latest {
                        return Some(Arc::clone(&link.socket));
                    }
                }
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                    return Some(Arc::clone(&link.socket));
                }
                Err(error) => {
                    self.log.outages.begin(
                        Timestamp::now(),
                        DeviceError::lost(self.name(), self.explain(&error)),
                        false,
                    );
                    *slot = None;
                    return None;
                }
            }
        }
    }

    fn take(&self, link: &mut Link, Received { frame, is_fd, at, flags, overruns }: Received) {
        if overruns.is_some_and(|count| std::mem::replace(&mut link.overruns, count) != count) {
            self.log.note_overrun(at);
        }
        let (word, data) = (frame.can_id, frame.data[..usize::from(frame.len).min(64)].to_vec());
        let id = if word & libc::CAN_EFF_FLAG != 0 {
            CanId::Extended(word & libc::CAN_EFF_MASK)
        } else {
            CanId::Standard(word as u16 & 0x7ff)
        };
        let is_ours = flags & libc::MSG_CONFIRM != 0 || link.is_physical && flags & libc::MSG_DONTROUTE != 0;
        let switches_bit_rate = is_fd.then_some(i32::from(frame.flags) & libc::CANFD_BRS != 0);
        let is_error = word & libc::CAN_ERR_FLAG != 0;
        match is_error {
            true if word & ERROR_BUS_OFF != 0 => self.log.outages.begin(at, self.bus_off(), false),
            true if word & ERROR_RESTARTED == 0 => {}
            _ => self.log.outages.end(at),
        }
        self.log.push(
            at,
            match word & libc::CAN_RTR_FLAG {
                _ if is_error => BusEvent::Error(word & libc::CAN_ERR_MASK, data),
                0 => BusEvent::Data(
                    CanFrame { id, data, is_fd, switches_bit_rate },
                    if is_ours { Origin::Tx } else { Origin::Rx },
                ),
                _ => BusEvent::Remote(id),
            },
        );
    }
}

impl CanPort for SocketCan {
    fn log(&self) -> &CanLog {
        &self.shared.log
    }

    fn confirm(&self) -> Result<Timestamp, DeviceError> {
        let asked = Timestamp::now();
        self.shared.drain();
        Ok(asked)
    }

    fn send(&self, frame: &CanFrame) -> Result<bool, DeviceError> {
        let shared = &self.shared;
        let lost = |problem: String| DeviceError::lost(shared.name(), problem);
        let socket = lock(&shared.link).as_ref().map(|link| Arc::clone(&link.socket));
        let socket = socket.ok_or_else(|| {
            shared.log.outages.current().map_or_else(|| lost("it is closed".into()), |outage| outage.cause)
        })?;
        let id: Option<Id> = match frame.id {
            CanId::Standard(id) => StandardId::new(id).map(Id::from),
            CanId::Extended(id) => ExtendedId::new(id).map(Id::from),
        };
        let built = id.and_then(|id| match frame.is_fd {
            true => CanFdFrame::new(id, &frame.data).map(|mut built| {
                built.set_brs(frame.switches_bit_rate.unwrap_or(shared.switches_bit_rate));
                CanAnyFrame::Fd(built)
            }),
            false => CanDataFrame::new(id, &frame.data).map(CanAnyFrame::Normal),
        });
        match socket.write_frame(&built.ok_or_else(|| lost(format!("{frame} is no valid frame")))?) {
            Ok(()) => Ok(true),
            Err(error) => match error.raw_os_error() {
                Some(libc::ENOBUFS | libc::EAGAIN | libc::EINTR) => Ok(false),
                Some(libc::EINVAL) if frame.is_fd => {
                    Err(lost("it does not carry CAN FD; set it up with `fd on`, or `mtu 72` for vcan".into()))
                }
                _ => Err(lost(shared.explain(&error))),
            },
        }
    }
}

struct Received {
    frame: libc::canfd_frame,
    is_fd: bool,
    at: Timestamp,
    flags: i32,
    /// How many frames the socket has had to drop in all.
    overruns: Option<u32>,
}

/// The crate's own reads drop the flags that tell whose frame it is, and the count of lost frames.
#[allow(unsafe_code, reason = "recvmsg and its control messages")]
fn receive(socket: &CanFdSocket) -> io::Result<Received> {
    let (mut frame, mut control) = (socketcan::frame::canfd_frame_default(), [0u64; 16]);
    let mut part = libc::iovec { iov_base: (&raw mut frame).cast(), iov_len: size_of_val(&frame) };
    // SAFETY: all zeroes are a valid header.
    let mut header: libc::msghdr = unsafe { std::mem::zeroed() };
    (header.msg_iov, header.msg_iovlen) = (&raw mut part, 1);
    (header.msg_control, header.msg_controllen) = (control.as_mut_ptr().cast(), size_of_val(&control) as _);
    // SAFETY: the header points at buffers of the lengths that it states, which outlive the call.
    let length = usize::try_from(unsafe { libc::recvmsg(socket.as_raw_fd(), &raw mut header, 0) })
        .map_err(|_| io::Error::last_os_error())?;
    let mut received = Received {
        frame,
        is_fd: length == libc::CANFD_MTU,
        at: Timestamp::now(),
        flags: header.msg_flags,
        overruns: None,
    };
    // SAFETY: the kernel has filled `control` with whole messages, each with the data that its type says.
    unsafe {
        let mut message = libc::CMSG_FIRSTHDR(&raw const header);
        while let Some(found) = message.as_ref() {
            match (found.cmsg_level, found.cmsg_type) {
                (libc::SOL_SOCKET, libc::SO_RXQ_OVFL) => {
                    received.overruns = Some(libc::CMSG_DATA(found).cast::<u32>().read_unaligned())
                }
                (libc::SOL_SOCKET, libc::SO_TIMESTAMPNS) => {
                    let stamp = socketcan::timestamp::timespec_to_system_time(
                        libc::CMSG_DATA(found).cast::<libc::timespec>().read_unaligned(),
                    );
                    // It is wall-clock time, so only its age is used, and not even that if the clock has been set since.
                    let age = SystemTime::now().duration_since(stamp).ok().filter(|age| age.as_secs() < 2);
                    received.at = Timestamp::now() - age.unwrap_or_default();
                }
                _ => {}
            }
            message = libc::CMSG_NXTHDR(&raw const header, found);
        }
    }
    Ok(received)
}
