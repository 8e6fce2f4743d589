//! Asks the scheduler to wake a thread on time while others keep every core busy.
#![allow(unsafe_code, reason = "the C library has no function for these system calls")]

/// The lowest, which is enough to come before every ordinary thread.
const REAL_TIME_PRIORITY: u32 = 1;
/// The shortest that Linux allows.
const TIME_SLICE_NS: u64 = 100_000;

/// Real-time scheduling needs root or an `RLIMIT_RTPRIO`. Without it, from Linux 6.12 on, a thread with a shorter time
/// slice mostly takes the core when it wakes. Older kernels ignore that, and favour a thread that mostly sleeps anyway.
pub fn wake_promptly() {
    let size = size_of::<libc::sched_attr>();
    // SAFETY: all zeros are a valid `sched_attr`, and the kernel touches no more than `size` bytes of it.
    unsafe {
        let mut own: libc::sched_attr = std::mem::zeroed();
        let set = |wanted: libc::sched_attr| libc::syscall(libc::SYS_sched_setattr, 0, &raw const wanted, 0) == 0;
        if libc::syscall(libc::SYS_sched_getattr, 0, &raw mut own, size, 0) == 0
            && !set(libc::sched_attr {
                sched_policy: libc::SCHED_FIFO as u32,
                sched_priority: REAL_TIME_PRIORITY,
                ..own
            })
        {
            set(libc::sched_attr { sched_runtime: TIME_SLICE_NS, ..own });
        }
    }
}
