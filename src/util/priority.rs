//! Asks the scheduler to wake a thread on time while others keep every core busy.
#![allow(unsafe_code, reason = "the C library has no function for these system calls")]

/// The shortest that Linux allows.
const TIME_SLICE_NS: u64 = 100_000;

/// From Linux 6.12 on, a thread with a shorter time slice takes the core when it wakes. That needs no privilege, and
/// gives it no larger share. Older kernels ignore the request, and favour a thread that mostly sleeps anyway.
pub fn wake_promptly() {
    let size = size_of::<libc::sched_attr>();
    // SAFETY: all zeros are a valid `sched_attr`, and the kernel touches no more than `size` bytes of it.
    unsafe {
        let mut attributes: libc::sched_attr = std::mem::zeroed();
        if libc::syscall(libc::SYS_sched_getattr, 0, &raw mut attributes, size, 0) == 0 {
            attributes.sched_runtime = TIME_SLICE_NS;
            libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0);
        }
    }
}
