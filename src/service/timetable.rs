//! When a schedule's entry fires by the clock. All times are passed in.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};

use crate::config::{Missed, ScheduleEntry};
use crate::util::clock::Timestamp;

/// Later than this, a firing was missed: the service was down, or the clock has jumped over it.
const MAX_LATENESS: TimeDelta = TimeDelta::seconds(60);
/// A clock that goes back by less has been corrected. One that goes back by more was wrong, or is now.
const MAX_CLOCK_CORRECTION: TimeDelta = TimeDelta::hours(3);

#[derive(Clone, Copy)]
pub struct Now {
    pub wall: DateTime<Utc>,
    pub monotonic: Timestamp,
}

impl Now {
    pub fn read() -> Self {
        Self { wall: Utc::now(), monotonic: Timestamp::now() }
    }
}

#[derive(Debug, PartialEq)]
pub enum Due {
    Fire,
    /// Since then, and by the entry's rule it is not made up for.
    Missed(DateTime<Utc>),
}

pub struct Timer {
    /// Up to when firings have been dealt with. It outlives the service.
    pub handled: DateTime<Utc>,
    /// The next firing of a cron pattern, and the time from which it was worked out.
    next_cron: Option<(DateTime<Utc>, Option<DateTime<Utc>>)>,
    /// An interval runs on the monotonic clock, so that setting the time does not move it.
    next_interval: Option<Timestamp>,
}

impl Timer {
    pub fn new(handled: DateTime<Utc>) -> Self {
        Self { handled, next_cron: None, next_interval: None }
    }

    pub fn next(&self, now: Now) -> Option<DateTime<Utc>> {
        self.next_interval.map(|due| now.wall + due.since(now.monotonic)).or(self.next_cron.and_then(|(_, next)| next))
    }

    pub fn poll(&mut self, entry: &ScheduleEntry, now: Now) -> Option<Due> {
        let missed =
            |since: DateTime<Utc>| if entry.missed == Some(Missed::Run) { Due::Fire } else { Due::Missed(since) };
        if let Some(every) = entry.every.map(|every| every.0) {
            let Some(due) = self.next_interval else {
                // The phase is kept across restarts, or frequent ones would keep it from ever firing.
                let idle = (now.wall - self.handled).to_std().unwrap_or_default();
                let into_period = Duration::from_nanos((idle.as_nanos() % every.as_nanos()) as u64);
                self.next_interval = Some(now.monotonic + (every - into_period));
                let since = std::mem::replace(&mut self.handled, now.wall - into_period) + every;
                return (idle >= every).then(|| missed(since));
            };
            if now.monotonic < due {
                return None;
            }
            self.next_interval = Some(due + every * (1 + now.monotonic.since(due).div_duration_f64(every) as u32));
            self.handled = now.wall;
            return Some(Due::Fire);
        }
        let cron = entry.cron.as_ref()?;
        // An unset clock runs the schedule as it sees it, and leaves the record of the real past alone.
        let is_far_behind = self.handled - now.wall > MAX_CLOCK_CORRECTION;
        let from = match self.next_cron {
            Some((from, _)) if is_far_behind && from <= now.wall => from,
            _ if is_far_behind => now.wall,
            _ => self.handled,
        };
        let next = self
            .next_cron
            .filter(|(known, _)| *known == from)
            .map_or_else(|| cron.after(from, entry.zone()), |(_, next)| next);
        self.next_cron = Some((from, next));
        let due = next.filter(|due| *due <= now.wall)?;
        self.next_cron = Some((now.wall, cron.after(now.wall, entry.zone())));
        self.handled = self.handled.max(now.wall);
        let is_recent =
            cron.after((now.wall - MAX_LATENESS).max(from), entry.zone()).is_some_and(|recent| recent <= now.wall);
        Some(if is_recent { Due::Fire } else { missed(due) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What happens at each of these wall-clock times of one December, a steady minute apart.
    fn outcomes(settings: &str, handled: &str, times: &[&str]) -> String {
        let entry: ScheduleEntry = toml::from_str(&format!("name = 'n'\nplans = ['p']\n{settings}")).unwrap();
        let wall = |time: &str| format!("{}{time}:00Z", if time.len() < 10 { "2026-12-" } else { "" }).parse().unwrap();
        let mut timer = Timer::new(wall(handled));
        let poll = |(time, minute): (&&str, u64)| match timer
            .poll(&entry, Now { wall: wall(time), monotonic: Timestamp::default() + Duration::from_secs(60 * minute) })
        {
            None => '.',
            Some(Due::Fire) => 'F',
            Some(Due::Missed(_)) => 'm',
        };
        times.iter().zip(0..).map(poll).collect()
    }

    const NIGHTLY: &str = "cron = '0 2 * * *'\ntimezone = 'UTC'";

    #[test]
    fn a_missed_run_is_skipped_or_made_up_for_once() {
        let times = ["09T12:00", "09T12:01", "10T01:59", "10T02:00", "10T02:01"];
        assert_eq!(outcomes(NIGHTLY, "01T12:00", &times), "m..F.");
        assert_eq!(outcomes(&format!("{NIGHTLY}\nmissed = 'run'"), "01T12:00", &times), "F..F.");
    }

    #[test]
    fn a_clock_that_jumps_causes_no_burst_and_no_repeat() {
        assert_eq!(outcomes(NIGHTLY, "10T01:00", &["10T02:00", "10T01:58", "10T02:00", "11T02:00"]), "F..F");
        let boot = ["1970-01-01T00:00", "1970-01-01T00:01", "10T09:00", "10T09:01", "11T02:00"];
        assert_eq!(outcomes(&format!("{NIGHTLY}\nmissed = 'run'"), "10T02:00", &boot), "....F");
        assert_eq!(outcomes(&format!("{NIGHTLY}\nmissed = 'run'"), "09T02:00", &boot), "..F.F");
        // The record comes from a clock that was years ahead.
        assert_eq!(outcomes(NIGHTLY, "2031-01-01T00:00", &["10T01:59", "10T02:00", "10T02:01", "11T02:00"]), ".F.F");
        assert_eq!(
            outcomes("every = '2m'", "10T02:00", &["10T02:00", "20T00:00", "01T00:00", "01T00:01", "01T00:02"]),
            "..F.F"
        );
    }

    #[test]
    fn an_interval_keeps_its_phase_across_a_restart() {
        assert_eq!(outcomes("every = '3m'", "10T02:00", &["10T02:02", "10T02:03", "10T02:04"]), ".F.");
        assert_eq!(outcomes("every = '3m'", "10T02:00", &["10T02:07", "10T02:08", "10T02:09"]), "m.F");
    }
}
