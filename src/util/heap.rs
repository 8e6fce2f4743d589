//! Keeps glibc's allocator from holding on to memory that is not in use.
#![allow(unsafe_code, reason = "the allocator's own calls")]

/// glibc gives each thread a heap, and each would keep the most that OCR ever took there. Left to itself, it also
/// moves ever larger blocks into those heaps.
pub fn share() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it sets numbers under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 2);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 16 << 20);
    }
}

/// Returns free pages to the kernel. Otherwise the process stays as large as it ever was.
pub fn give_back() {
    #[cfg(target_env = "gnu")]
    // SAFETY: it touches only free chunks, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}
