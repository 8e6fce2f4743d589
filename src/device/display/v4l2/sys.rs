//! A V4L2 node and its ioctls. The `v4l` crate gives the handle and the kernel's types; its own wrappers
//! lack multi-planar capture, timings and events, and panic on values that real drivers report.
#![allow(unsafe_code, reason = "ioctls on the kernel's own structures")]

use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::ioctl::opcode;
use v4l::v4l_sys::{
    v4l2_capability, v4l2_dv_timings, v4l2_edid, v4l2_event, v4l2_event_subscription, v4l2_fmtdesc, v4l2_format,
    v4l2_streamparm,
};
use v4l::v4l2::vidioc;

use super::pixels::Layout;

const S_DV_TIMINGS: vidioc::_IOC_TYPE = opcode::read_write::<v4l2_dv_timings>(b'V', 87) as _;
const QUERY_DV_TIMINGS: vidioc::_IOC_TYPE = opcode::read::<v4l2_dv_timings>(b'V', 99) as _;
const DQEVENT: vidioc::_IOC_TYPE = opcode::read::<v4l2_event>(b'V', 89) as _;
const SUBSCRIBE_EVENT: vidioc::_IOC_TYPE = opcode::write::<v4l2_event_subscription>(b'V', 90) as _;
const EVENT_SOURCE_CHANGE: u32 = 5;
const FIELD_NONE: u32 = 1;
const CAP_CAPTURE: u32 = 0x1;
const CAP_CAPTURE_MPLANE: u32 = 0x1000;
const CAP_DEVICE_CAPS: u32 = 0x8000_0000;
const EDID_BLOCK: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Queue {
    Capture = 1,
    Output = 2,
    CapturePlanes = 9,
}

pub struct Node(v4l::Device);

pub struct Identity {
    pub card: String,
    /// `None` for a node that captures no video, such as a UVC stick's metadata node.
    pub queue: Option<Queue>,
}

#[derive(Clone, Copy)]
pub struct Timings(v4l2_dv_timings);

/// A structure of integers, arrays and raw pointers alone.
///
/// # Safety
/// All zeroes must be a valid value.
pub(super) unsafe trait Plain: Sized {
    fn zeroed() -> Self {
        // SAFETY: the implementation has promised it.
        unsafe { std::mem::zeroed() }
    }
}

macro_rules! plain {
    ($($name:ident),*) => {
        // SAFETY: these are C structures with no references and no enums.
        $(unsafe impl Plain for v4l::v4l_sys::$name {})*
    };
}
plain!(v4l2_capability, v4l2_dv_timings, v4l2_edid, v4l2_event, v4l2_event_subscription, v4l2_fmtdesc, v4l2_format);
plain!(v4l2_streamparm, v4l2_requestbuffers, v4l2_buffer, v4l2_plane);

impl Node {
    /// Without blocking.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str().as_encoded_bytes().contains(&0) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let node = Self(v4l::Device::with_path(path)?);
        // A power command must not inherit the grabber.
        rustix::io::fcntl_setfd(node.fd(), rustix::io::FdFlags::CLOEXEC)?;
        Ok(node)
    }

    pub fn fd(&self) -> BorrowedFd<'_> {
        // SAFETY: the device keeps the descriptor open for as long as `self` lives.
        unsafe { BorrowedFd::borrow_raw(self.0.handle().fd()) }
    }

    /// # Safety
    /// `T` must be the type that `request` takes, and any pointer in it valid for what the request does.
    pub(super) unsafe fn call<T>(&self, request: vidioc::_IOC_TYPE, argument: &mut T) -> io::Result<()> {
        loop {
            // SAFETY: the caller's promise.
            match unsafe { v4l::v4l2::ioctl(self.0.handle().fd(), request, std::ptr::from_mut(argument).cast()) } {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }

    /// Waits for any of `events`, and returns those that came.
    pub fn poll(&self, events: PollFlags, limit: Duration) -> io::Result<PollFlags> {
        let fd = self.fd();
        let mut fds = [PollFd::new(&fd, events)];
        match rustix::event::poll(&mut fds, Some(&Timespec::try_from(limit).unwrap_or_default())) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(fds[0].revents()),
            Err(error) => Err(error.into()),
        }
    }

    pub fn identity(&self) -> io::Result<Identity> {
        let mut caps = v4l2_capability::zeroed();
        // SAFETY: the request takes this type.
        unsafe { self.call(vidioc::VIDIOC_QUERYCAP, &mut caps) }?;
        let own = if caps.capabilities & CAP_DEVICE_CAPS != 0 { caps.device_caps } else { caps.capabilities };
        let queues = [(CAP_CAPTURE, Queue::Capture), (CAP_CAPTURE_MPLANE, Queue::CapturePlanes)];
        Ok(Identity {
            card: String::from_utf8_lossy(&caps.card).trim_end_matches('\0').into(),
            queue: queues.into_iter().find(|(flag, _)| own & flag != 0).map(|(_, queue)| queue),
        })
    }

    pub fn formats(&self, queue: Queue) -> Vec<[u8; 4]> {
        let describe = |index: u32| {
            let mut entry = v4l2_fmtdesc { index, type_: queue as u32, ..Plain::zeroed() };
            // SAFETY: the request takes this type.
            unsafe { self.call(vidioc::VIDIOC_ENUM_FMT, &mut entry) }.ok().map(|()| entry.pixelformat.to_le_bytes())
        };
        (0..256).map_while(describe).collect()
    }

    pub fn layout(&self, queue: Queue) -> io::Result<Layout> {
        let mut format = v4l2_format { type_: queue as u32, ..Plain::zeroed() };
        // SAFETY: the request takes this type.
        unsafe { self.call(vidioc::VIDIOC_G_FMT, &mut format) }?;
        Ok(layout_of(&format, queue))
    }

    /// Asks for a format and size, and returns what the driver made of it.
    pub fn set_layout(&self, queue: Queue, fourcc: [u8; 4], width: u32, height: u32) -> io::Result<Layout> {
        let mut format = v4l2_format { type_: queue as u32, ..Plain::zeroed() };
        // SAFETY: the union is all zeroes, and both of its pixel formats begin with these four fields.
        let pix = unsafe { &mut format.fmt.pix };
        (pix.width, pix.height, pix.pixelformat, pix.field) = (width, height, u32::from_le_bytes(fourcc), FIELD_NONE);
        // SAFETY: the request takes this type.
        unsafe { self.call(vidioc::VIDIOC_S_FMT, &mut format) }?;
        Ok(layout_of(&format, queue))
    }

    /// Asks for a frame rate, and returns the one that the driver has, if it says.
    pub fn set_rate(&self, queue: Queue, fps: u32) -> Option<f64> {
        let mut parameters = v4l2_streamparm { type_: queue as u32, ..Plain::zeroed() };
        parameters.parm.capture.timeperframe = v4l::v4l_sys::v4l2_fract { numerator: 1, denominator: fps };
        // SAFETY: the request takes this type, and for a capture queue fills this member of its union.
        let period = unsafe {
            self.call(vidioc::VIDIOC_S_PARM, &mut parameters).ok()?;
            parameters.parm.capture.timeperframe
        };
        (period.numerator > 0).then(|| f64::from(period.denominator) / f64::from(period.numerator))
    }

    /// What an HDMI bridge receives now.
    pub fn query_timings(&self) -> io::Result<Timings> {
        let mut timings = v4l2_dv_timings::zeroed();
        // SAFETY: the request takes this type.
        unsafe { self.call(QUERY_DV_TIMINGS, &mut timings) }.map(|()| Timings(timings))
    }

    /// Whether it is an HDMI bridge, with or without a signal.
    pub fn knows_timings(&self) -> bool {
        let error = self.query_timings().err().and_then(|error| error.raw_os_error());
        !matches!(error, Some(libc::ENOTTY | libc::ENODATA | libc::EINVAL))
    }

    pub fn set_timings(&self, Timings(mut timings): Timings) -> io::Result<()> {
        // SAFETY: the request takes this type.
        unsafe { self.call(S_DV_TIMINGS, &mut timings) }
    }

    pub fn subscribe_to_source_changes(&self) -> io::Result<()> {
        let mut subscription = v4l2_event_subscription { type_: EVENT_SOURCE_CHANGE, ..Plain::zeroed() };
        // SAFETY: the request takes this type.
        unsafe { self.call(SUBSCRIBE_EVENT, &mut subscription) }
    }

    /// Whether the source has changed since this was last asked.
    pub fn take_source_change(&self) -> bool {
        // SAFETY: the request takes this type.
        let next = || unsafe { self.call(DQEVENT, &mut v4l2_event::zeroed()) }.ok();
        std::iter::from_fn(next).take(64).count() > 0
    }

    /// Writes whole blocks of EDID, unless they are there: writing makes the source see an unplugged display.
    /// Returns whether it wrote.
    pub fn ensure_edid(&self, wanted: &[u8]) -> io::Result<bool> {
        let transfer = |request: vidioc::_IOC_TYPE, bytes: &mut [u8]| {
            let blocks = (bytes.len() / EDID_BLOCK) as u32;
            let mut edid = v4l2_edid { blocks, edid: bytes.as_mut_ptr(), ..Plain::zeroed() };
            // SAFETY: the requests take this type, and touch `blocks` blocks at `edid`, which `bytes` holds.
            unsafe { self.call(request, &mut edid) }
        };
        let mut present = vec![0; wanted.len()];
        // Drivers may patch the HDMI address in later blocks.
        if transfer(vidioc::VIDIOC_G_EDID, &mut present).is_ok()
            && present.get(..EDID_BLOCK) == wanted.get(..EDID_BLOCK)
        {
            return Ok(false);
        }
        transfer(vidioc::VIDIOC_S_EDID, &mut wanted.to_vec()).map(|()| true)
    }
}

impl Timings {
    /// Width, height and frames a second, rounded: measured clocks waver.
    pub fn mode(&self) -> (u32, u32, u32) {
        // SAFETY: BT.656/1120 timings are the union's only kind.
        let bt = unsafe { self.0.__bindgen_anon_1.bt };
        let total = |parts: &[u32]| parts.iter().map(|part| f64::from(*part)).sum::<f64>().max(1.0);
        let pixels = total(&[bt.width, bt.hfrontporch, bt.hsync, bt.hbackporch])
            * total(&[bt.height, bt.vfrontporch, bt.vsync, bt.vbackporch]);
        (bt.width, bt.height, (bt.pixelclock as f64 / pixels).round() as u32)
    }
}

fn layout_of(format: &v4l2_format, queue: Queue) -> Layout {
    // SAFETY: the queue's type says which member the driver filled, and every member is plain integers.
    unsafe {
        if queue == Queue::CapturePlanes {
            let pix = format.fmt.pix_mp;
            let planes = pix.plane_fmt;
            let planes = planes.iter().take(pix.num_planes.into());
            Layout {
                fourcc: pix.pixelformat.to_le_bytes(),
                width: pix.width,
                height: pix.height,
                strides: planes.map(|plane| plane.bytesperline).collect(),
                colorspace: pix.colorspace,
                encoding: pix.__bindgen_anon_1.ycbcr_enc.into(),
                quantization: pix.quantization.into(),
            }
        } else {
            let pix = format.fmt.pix;
            Layout {
                fourcc: pix.pixelformat.to_le_bytes(),
                width: pix.width,
                height: pix.height,
                strides: vec![pix.bytesperline],
                colorspace: pix.colorspace,
                encoding: pix.__bindgen_anon_1.ycbcr_enc,
                quantization: pix.quantization,
            }
        }
    }
}
