//! The bench file's `[service]` and `[[schedule]]` tables.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::LazyLock;

use chrono::{DateTime, Local, NaiveDateTime, TimeDelta, TimeZone, Timelike, Utc};
use chrono_tz::Tz;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{PoolConfig, PoolName};
use crate::step::PlanDuration;
use crate::util::clock::millis;
use crate::util::suggest::UnknownName;

/// A time that a schedule cannot have.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScheduleError {
    #[error(transparent)]
    UnknownZone(#[from] UnknownName),
    #[error("\"{text}\" is not a cron pattern like \"0 2 * * *\": {cause}")]
    InvalidCron { text: String, cause: String },
    #[error("\"{text}\" never comes")]
    NeverFires { text: String },
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ServiceConfig {
    /// By default `api.sock` in the state folder.
    pub socket: Option<PathBuf>,
    pub listen: Option<SocketAddr>,
    pub token: Option<String>,
    /// With it, `listen` speaks HTTPS alone.
    pub tls: Option<TlsFiles>,
    /// The names under which this machine is reached, beside its own and its addresses.
    pub hosts: Vec<String>,
    pub webhook: Option<String>,
    pub queue_limit: usize,
    pub keep_days: u32,
    pub keep_megabytes: u64,
    /// A runner that gives no sign of life for this long is hung.
    pub hung_after: PlanDuration,
}

/// PEM files, such as `benchpilot init --tls` makes.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TlsFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

impl Default for ServiceConfig {
    fn default() -> Self {
        Self {
            socket: None,
            listen: None,
            token: None,
            tls: None,
            hosts: Vec::new(),
            webhook: None,
            queue_limit: 100,
            keep_days: 90,
            keep_megabytes: 10_000,
            hung_after: PlanDuration(millis(300_000)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CacheMode {
    /// Replay what is stored; plan and store the rest
    #[default]
    Auto,
    /// Plan everything, and replace what is stored
    Record,
    /// Never call a planner; what is not stored is an error
    Replay,
    /// Plan everything, and store nothing
    Off,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScheduleEntry {
    pub name: String,
    pub cron: Option<Cron>,
    /// By default the machine's.
    pub timezone: Option<Zone>,
    pub every: Option<PlanDuration>,
    #[serde(default)]
    pub at_start: bool,
    pub watch: Option<PathBuf>,
    pub plans: Vec<PathBuf>,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub exclude_tags: Vec<String>,
    #[serde(default)]
    pub params: BTreeMap<String, Value>,
    #[serde(default)]
    pub cache: CacheMode,
    #[serde(default)]
    pub strict: bool,
    #[serde(default)]
    pub retries: u8,
    #[serde(default)]
    pub priority: i8,
    /// When it fires while its last run is still queued or running.
    pub overlap: Option<Overlap>,
    /// When it should have fired while the service was down.
    pub missed: Option<Missed>,
    /// One of the `names` under [pool], to run the tests on. Of the benches that have this entry, one fires.
    pub pool: Option<PoolName>,
    /// How long a test waits in the pool for a bench that can take it. By default 5m.
    pub wait: Option<PlanDuration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Overlap {
    Skip,
    /// One run may wait behind the one that is running.
    Queue,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Missed {
    Skip,
    /// Once, however many were missed.
    Run,
}

impl ScheduleEntry {
    pub(super) fn first_error(&self, pool: Option<&PoolConfig>) -> Option<&'static str> {
        let is_served = |name: &PoolName| pool.is_some_and(|pool| pool.names.contains(name));
        let errors = [
            (self.name.trim().is_empty() || self.plans.is_empty(), "a schedule needs a `name` and `plans`"),
            (self.cron.is_some() && self.every.is_some(), "`cron` and `every` cannot go together; keep one"),
            (
                self.cron.is_none() && self.every.is_none() && !self.at_start && self.watch.is_none(),
                "it never fires; give `cron`, `every`, `at_start` or `watch`",
            ),
            (self.every.is_some_and(|every| every.0 < millis(1000)), "`every` is at least 1s"),
            (self.timezone.is_some() && self.cron.is_none(), "`timezone` goes with `cron`"),
            (self.pool.as_ref().is_some_and(|name| !is_served(name)), "`pool` is one of the `names` under [pool]"),
            (self.pool.is_some() && self.retries > 0, "a pool never tries a failed test again; leave out `retries`"),
            (self.pool.is_none() && self.wait.is_some(), "`wait` goes with `pool`"),
        ];
        errors.into_iter().find(|(is_violated, _)| *is_violated).map(|(_, why)| why)
    }

    pub fn zone(&self) -> Tz {
        static OF_MACHINE: LazyLock<Tz> = LazyLock::new(|| machine_zone().unwrap_or(Tz::UTC));
        self.timezone.map_or_else(|| *OF_MACHINE, |zone| zone.0)
    }
}

/// `TZ` may also be a path, or a rule such as `CET-1CEST,M3.5.0,M10.5.0/3`. For a rule, it is a zone with the same times for a year.
fn machine_zone() -> Option<Tz> {
    let setting = std::env::var("TZ").ok().or(iana_time_zone::get_timezone().ok()).unwrap_or_default();
    let name = setting.rsplit("zoneinfo/").next()?.trim_start_matches(':');
    let now = Utc::now();
    let agrees = |zone: &Tz| {
        let mut hours = (0..366 * 24).map(|hours| now + TimeDelta::hours(hours));
        hours.all(|time| time.with_timezone(zone).naive_local() == time.with_timezone(&Local).naive_local())
    };
    let alike = chrono_tz::TZ_VARIANTS.into_iter().filter(|zone| name.starts_with(zone.name()));
    name.parse().ok().or_else(|| alike.chain([Tz::UTC]).chain(chrono_tz::TZ_VARIANTS).find(agrees))
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(!try_from, with = "String")]
pub struct Zone(Tz);

impl TryFrom<String> for Zone {
    type Error = ScheduleError;

    fn try_from(name: String) -> Result<Self, ScheduleError> {
        name.parse().map(Self).map_err(|_| {
            crate::util::suggest::unknown("time zone", &name, chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name()))
                .into()
        })
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(!try_from, with = "String")]
pub struct Cron {
    pub text: String,
    pattern: croner::Cron,
}

impl TryFrom<String> for Cron {
    type Error = ScheduleError;

    fn try_from(text: String) -> Result<Self, ScheduleError> {
        let pattern = text
            .parse::<croner::Cron>()
            .map_err(|error| ScheduleError::InvalidCron { text: text.clone(), cause: error.to_string() })?;
        let cron = Self { text, pattern };
        cron.after(DateTime::UNIX_EPOCH, Tz::UTC)
            .map(|_| cron.clone())
            .ok_or_else(|| ScheduleError::NeverFires { text: cron.text.clone() })
    }
}

impl Cron {
    fn next_local_time(&self, time: NaiveDateTime) -> Option<NaiveDateTime> {
        self.pattern.find_next_occurrence(&time.with_nanosecond(0)?.and_utc(), false).ok().map(|next| next.naive_utc())
    }

    /// A time that daylight saving leaves out comes when the gap ends. One that it repeats comes the first time
    /// round, and again only if the pattern is for every hour.
    pub fn after(&self, instant: DateTime<Utc>, zone: Tz) -> Option<DateTime<Utc>> {
        let is_hourly = (0..24).all(|hour| self.pattern.pattern.hour_match(hour).unwrap_or(false));
        let instants = |wall: NaiveDateTime| {
            let real = (0..=24 * 60)
                .map(|minutes| zone.from_local_datetime(&(wall + TimeDelta::minutes(minutes))))
                .find(|time| time.earliest().is_some());
            real.into_iter()
                .flat_map(move |time| [time.earliest(), time.latest().filter(|_| is_hourly)])
                .flatten()
                .map(|time| time.to_utc())
        };
        // The wall clock by the offset of now, and by that of a little later, which differ as a change comes near.
        let walls =
            [0, 2].map(TimeDelta::hours).map(|ahead| (instant + ahead).with_timezone(&zone).naive_local() - ahead);
        let first = |wall: NaiveDateTime| {
            let times = std::iter::successors(self.next_local_time(wall), |time| self.next_local_time(*time));
            times.take(10_000).find_map(|time| instants(time).find(|next| *next > instant))
        };
        [walls[0], walls[0].min(walls[1])].into_iter().filter_map(first).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn firings(pattern: &str, from: &str, count: usize) -> String {
        let cron = Cron::try_from(pattern.to_string()).unwrap();
        let times = std::iter::successors(Some(from.parse().unwrap()), |last| cron.after(*last, Tz::Europe__Berlin));
        times.skip(1).take(count).map(|time| time.format("%d %H:%M").to_string()).collect::<Vec<_>>().join(", ")
    }

    /// In Berlin the clocks change at 01:00 UTC on 29 March and 25 October 2026.
    #[test]
    fn daylight_saving_neither_drops_nor_doubles_a_nightly_run() {
        assert_eq!(firings("30 2 * * *", "2026-03-27T12:00:00Z", 3), "28 01:30, 29 01:00, 30 00:30");
        assert_eq!(firings("30 2 * * *", "2026-10-23T12:00:00Z", 3), "24 00:30, 25 00:30, 26 01:30");
        assert_eq!(
            firings("*/30 * * * *", "2026-10-24T23:45:00Z", 5),
            "25 00:00, 25 00:30, 25 01:00, 25 01:30, 25 02:00"
        );
        for hours in ["*/1", "0-23"] {
            assert_eq!(firings(&format!("0 {hours} * * *"), "2026-10-24T23:45:00Z", 3), "25 00:00, 25 01:00, 25 02:00");
        }
        assert_eq!(firings("*/30 * * * *", "2026-03-29T00:15:00Z", 3), "29 00:30, 29 01:00, 29 01:30");
        assert!(Cron::try_from("0 2 30 2 *".to_string()).is_err());
    }
}
