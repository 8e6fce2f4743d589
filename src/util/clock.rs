//! The one clock that frames, CAN frames, console lines and actions share.

use std::ops::{Add, Sub};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

/// An instant on `CLOCK_MONOTONIC`, which is also the clock of V4L2 buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(Duration);

impl Timestamp {
    pub fn now() -> Self {
        #[cfg(test)]
        if let Some(now) = controlled::now() {
            return now;
        }
        let now = clock_gettime(ClockId::Monotonic);
        Self(Duration::new(now.tv_sec as u64, now.tv_nsec as u32))
    }

    /// Zero when `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    pub fn elapsed(self) -> Duration {
        Self::now().since(self)
    }
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration))
    }
}

impl Sub<Duration> for Timestamp {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(duration))
    }
}

pub const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A request to stop, shared between threads and with signal handlers.
#[derive(Clone, Debug, Default)]
pub struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    pub fn raise(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    pub fn handle(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0)
    }
}

pub fn sleep_until(instant: Timestamp) {
    #[cfg(test)]
    if controlled::now().is_some() {
        return controlled::advance(instant);
    }
    std::thread::sleep(instant.since(Timestamp::now()));
}

/// A clock for one test's thread, which moves only when that thread sleeps.
#[cfg(test)]
pub mod controlled {
    use std::cell::{Cell, RefCell};
    use std::time::Duration;

    use super::Timestamp;

    /// When it is next due, its period, and its work.
    type Beat = (Timestamp, Duration, Box<dyn FnMut()>);

    thread_local! {
        static NOW: Cell<Option<Timestamp>> = const { Cell::new(None) };
        static BEAT: RefCell<Option<Beat>> = const { RefCell::new(None) };
    }

    pub struct Guard;

    impl Drop for Guard {
        fn drop(&mut self) {
            NOW.take();
            BEAT.take();
        }
    }

    pub fn start() -> Guard {
        NOW.set(Some(Timestamp(Duration::from_secs(1000))));
        Guard
    }

    pub fn every(period: Duration, work: impl FnMut() + 'static) {
        BEAT.set(Some((Timestamp::now(), period, Box::new(work))));
    }

    pub(super) fn now() -> Option<Timestamp> {
        NOW.get()
    }

    pub(super) fn advance(to: Timestamp) {
        BEAT.with_borrow_mut(|beat| {
            while let Some((due, period, work)) = beat.as_mut().filter(|(due, ..)| *due <= to) {
                NOW.set(Some(*due));
                work();
                *due = *due + *period;
            }
        });
        NOW.set(NOW.get().max(Some(to)));
    }
}
