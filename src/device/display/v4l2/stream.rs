//! A running capture with buffers that are mapped from the driver.
#![allow(unsafe_code, reason = "ioctls and mappings of the kernel's buffers")]

use std::io;
use std::time::Duration;

use rustix::mm::{MapFlags, ProtFlags, mmap, munmap};
use v4l::v4l_sys::{v4l2_buffer, v4l2_plane, v4l2_requestbuffers};
use v4l::v4l2::vidioc;

use super::sys::{Node, Plain, Queue};
use crate::util::clock::Timestamp;

const BUFFER_COUNT: u32 = 4;
const MAX_PLANES: usize = 8;
const MEMORY_MMAP: u32 = 1;
const FLAG_ERROR: u32 = 0x40;
const TIMESTAMP_MASK: u32 = 0xe000;
const TIMESTAMP_MONOTONIC: u32 = 0x2000;

pub struct Stream<'a> {
    node: &'a Node,
    queue: Queue,
    /// The planes of each buffer.
    buffers: Vec<Vec<Mapping>>,
}

pub struct Captured<'a> {
    /// Cut to the bytes that the driver filled.
    pub planes: Vec<&'a [u8]>,
    /// The driver's, if it is on our clock.
    pub at: Option<Timestamp>,
    pub sequence: u32,
    pub is_flagged: bool,
}

struct Mapping {
    start: *mut std::ffi::c_void,
    length: usize,
}

/// A buffer's description, which for a multi-planar queue goes on in an array.
struct Descriptor {
    buffer: v4l2_buffer,
    planes: [v4l2_plane; MAX_PLANES],
}

impl<'a> Stream<'a> {
    pub fn start(node: &'a Node, queue: Queue) -> io::Result<Self> {
        let mut request =
            v4l2_requestbuffers { count: BUFFER_COUNT, type_: queue as u32, memory: MEMORY_MMAP, ..Plain::zeroed() };
        // SAFETY: the request takes this type.
        unsafe { node.call(vidioc::VIDIOC_REQBUFS, &mut request) }?;
        let mut stream = Self { node, queue, buffers: Vec::new() };
        for index in 0..request.count.min(4 * BUFFER_COUNT) {
            let Descriptor { buffer, planes } = stream.exchange(vidioc::VIDIOC_QUERYBUF, index)?;
            // SAFETY: for mapped memory the unions hold offsets.
            let places: Vec<(u32, u32)> = unsafe {
                match queue {
                    Queue::CapturePlanes => planes
                        .iter()
                        .take(buffer.length as usize)
                        .map(|plane| (plane.m.mem_offset, plane.length))
                        .collect(),
                    _ => vec![(buffer.m.offset, buffer.length)],
                }
            };
            let map = |(offset, length): (u32, u32)| {
                let (length, rights) = (length as usize, ProtFlags::READ | ProtFlags::WRITE);
                // SAFETY: a new mapping, at an address that the kernel chooses.
                let start =
                    unsafe { mmap(std::ptr::null_mut(), length, rights, MapFlags::SHARED, node.fd(), offset.into()) }?;
                Ok(Mapping { start, length })
            };
            stream.buffers.push(places.into_iter().map(map).collect::<io::Result<_>>()?);
            stream.exchange(vidioc::VIDIOC_QBUF, index)?;
        }
        // SAFETY: the request takes an int.
        unsafe { node.call(vidioc::VIDIOC_STREAMON, &mut (queue as i32)) }?;
        Ok(stream)
    }

    /// Runs QUERYBUF, QBUF or DQBUF.
    fn exchange(&self, request: vidioc::_IOC_TYPE, index: u32) -> io::Result<Descriptor> {
        let mut planes = [v4l2_plane::zeroed(); MAX_PLANES];
        let mut buffer = v4l2_buffer { index, type_: self.queue as u32, memory: MEMORY_MMAP, ..Plain::zeroed() };
        if self.queue == Queue::CapturePlanes {
            (buffer.m.planes, buffer.length) = (planes.as_mut_ptr(), MAX_PLANES as u32);
        }
        // SAFETY: the requests take this type, and `planes` is as long as it says and outlives the call.
        unsafe { self.node.call(request, &mut buffer) }?;
        Ok(Descriptor { buffer, planes })
    }

    /// Lends the oldest filled buffer to `take`, if there is one.
    pub fn next<T>(&mut self, take: impl FnOnce(Captured) -> T) -> io::Result<Option<T>> {
        let Descriptor { buffer, planes } = match self.exchange(vidioc::VIDIOC_DQBUF, 0) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
            outcome => outcome?,
        };
        let mappings = self.buffers.get(buffer.index as usize).ok_or(io::ErrorKind::InvalidData)?;
        let filled = |(mapping, plane): (&Mapping, &v4l2_plane)| {
            let (from, to) = match self.queue {
                Queue::CapturePlanes => (plane.data_offset, plane.bytesused),
                _ => (0, buffer.bytesused),
            };
            // SAFETY: the mapping lives as long as the stream, and the driver leaves a buffer alone until it is queued again.
            let bytes = unsafe { std::slice::from_raw_parts(mapping.start.cast::<u8>(), mapping.length) };
            bytes.get(from as usize..(to as usize).min(mapping.length)).unwrap_or_default()
        };
        let [seconds, micros] = [buffer.timestamp.tv_sec, buffer.timestamp.tv_usec].map(|part| part.max(0) as u64);
        let stamp = Timestamp::default() + Duration::from_secs(seconds) + Duration::from_micros(micros);
        let taken = take(Captured {
            planes: mappings.iter().zip(&planes).map(filled).collect(),
            at: (buffer.flags & TIMESTAMP_MASK == TIMESTAMP_MONOTONIC).then_some(stamp),
            sequence: buffer.sequence,
            is_flagged: buffer.flags & FLAG_ERROR != 0,
        });
        self.exchange(vidioc::VIDIOC_QBUF, buffer.index).map(|_| Some(taken))
    }
}

impl Drop for Stream<'_> {
    fn drop(&mut self) {
        // SAFETY: the request takes an int. If it fails the device is gone, and closing it frees the rest.
        let _ = unsafe { self.node.call(vidioc::VIDIOC_STREAMOFF, &mut (self.queue as i32)) };
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `mmap` gave, and no slice of it outlives `Stream::next`.
        let _ = unsafe { munmap(self.start, self.length) };
    }
}
