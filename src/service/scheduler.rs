//! Puts the schedule's runs into the queue.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pool::{self, Cause};
use super::record::{RunRecord, State};
use super::state::{RunRequest, ServiceState, SubmitError};
use super::timetable::{Due, Now, Timer};
use super::{ServiceError, journal};
use crate::config::{BenchConfig, Missed, Overlap, RunOptions, ScheduleEntry, check_format};
use crate::run::Selection;
use crate::util::clock::{Timestamp, millis};
use crate::util::files::{self, MIB};
use crate::util::sync::lock;

/// A watched file must rest this long, so that a build is not taken while it is being copied.
const MIN_FILE_UNCHANGED: Duration = millis(2000);

#[derive(Clone, Serialize, JsonSchema)]
pub struct Upcoming {
    pub name: String,
    pub when: String,
    pub next: Option<DateTime<Utc>>,
}

/// `schedule.json`.
#[derive(Default, Serialize, Deserialize)]
struct SavedSchedule {
    format: i64,
    entries: BTreeMap<String, SavedEntry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct SavedEntry {
    /// The entry's triggers. With others, nothing counts as missed.
    when: String,
    handled: DateTime<Utc>,
    /// The watched file as it last was.
    watched: Option<String>,
}

struct Trigger {
    timer: Timer,
    watched: Option<String>,
    /// What the file has changed to, and since when.
    settling: Option<(Option<String>, Timestamp)>,
}

pub struct Scheduler {
    service: Arc<ServiceState>,
    config: Option<Arc<BenchConfig>>,
    saved_schedule: SavedSchedule,
    triggers: Vec<Trigger>,
}

fn when(entry: &ScheduleEntry) -> String {
    let triggers = [
        entry.cron.as_ref().map(|cron| format!("{} ({})", cron.text, entry.zone())),
        entry.every.map(|every| format!("every {}", crate::report::duration(every.0.as_millis() as u64))),
        entry.at_start.then(|| "at start".into()),
        entry.watch.as_ref().map(|path| format!("when {} changes", path.display())),
    ];
    triggers.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn fingerprint(path: &Path) -> Option<String> {
    std::fs::metadata(path)
        .ok()
        .map(|file| format!("{} bytes at {}.{:09}", file.len(), file.mtime(), file.mtime_nsec()))
}

fn schedule_file(config: &BenchConfig) -> PathBuf {
    config.state_dir.join("schedule.json")
}

impl SavedSchedule {
    /// A damaged file costs only the knowledge of what was missed.
    fn load(config: &BenchConfig) -> Result<Self, ServiceError> {
        let path = schedule_file(config);
        let json: serde_json::Value =
            files::read(&path, 4 * MIB).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        check_format(json["format"].as_i64()).map_err(|error| ServiceError::Format(path, error))?;
        Ok(Self { format: 1, ..serde_json::from_value(json).unwrap_or_default() })
    }

    fn trigger(&self, entry: &ScheduleEntry, now: Now) -> Trigger {
        let known = self.entries.get(&entry.name).filter(|known| known.when == when(entry));
        // A build that came while the service was down is tested, unless the entry says otherwise.
        let watched = known
            .filter(|_| entry.missed != Some(Missed::Skip))
            .map_or_else(|| entry.watch.as_deref().and_then(fingerprint), |known| known.watched.clone());
        Trigger { timer: Timer::new(known.map_or(now.wall, |known| known.handled)), watched, settling: None }
    }
}

type DueTimes = Vec<DateTime<Utc>>;

/// Each entry's triggers, and its next due times by the clock.
pub fn upcoming(config: &BenchConfig, count: usize) -> Result<Vec<(String, DueTimes)>, ServiceError> {
    let (saved_schedule, now) = (SavedSchedule::load(config)?, Now::read());
    let due_times = |entry: &ScheduleEntry| {
        let mut timer = saved_schedule.trigger(entry, now).timer;
        timer.poll(entry, now);
        let after = |last: &DateTime<Utc>| {
            entry.every.map(|every| *last + every.0).or_else(|| entry.cron.as_ref()?.after(*last, entry.zone()))
        };
        (when(entry), std::iter::successors(timer.next(now), after).take(count).collect())
    };
    Ok(config.schedule.iter().map(due_times).collect())
}

impl RunRequest {
    pub fn of_entry(entry: &ScheduleEntry) -> Self {
        let selection =
            Selection { tags: entry.tags.clone(), exclude_tags: entry.exclude_tags.clone(), ..Selection::default() };
        Self {
            plans: entry.plans.clone(),
            selection,
            params: entry.params.clone(),
            options: RunOptions {
                cache: entry.cache,
                strict: entry.strict,
                repeat: 1,
                retries: entry.retries,
                report_megabytes: None,
            },
            ..Self::default()
        }
    }
}

/// Queues a run of the entry now, and returns its id.
pub(super) fn submit_entry(service: &Arc<ServiceState>, entry: &ScheduleEntry) -> Result<String, SubmitError> {
    if entry.pool.is_some() {
        return pool::fire(service, entry, Cause::Request, Overlap::Queue);
    }
    let record = RunRecord::new(crate::run::new_id(), format!("schedule:{}", entry.name), entry.priority);
    let id = record.id.clone();
    service.submit(record, RunRequest::of_entry(entry), None).map(|()| id)
}

impl Scheduler {
    pub fn new(service: Arc<ServiceState>) -> Result<Self, ServiceError> {
        Ok(Self {
            saved_schedule: SavedSchedule::load(&service.config())?,
            service,
            config: None,
            triggers: Vec::new(),
        })
    }

    pub fn tick(&mut self) {
        let (config, now) = (self.service.config(), Now::read());
        let previous = self.config.replace(Arc::clone(&config));
        if !previous.as_ref().is_some_and(|previous| Arc::ptr_eq(previous, &config)) {
            self.triggers = config.schedule.iter().map(|entry| self.saved_schedule.trigger(entry, now)).collect();
        }
        let (mut entries, mut upcoming) = (BTreeMap::new(), Vec::new());
        for (entry, trigger) in config.schedule.iter().zip(&mut self.triggers) {
            let (due, has_changed) = (trigger.timer.poll(entry, now), trigger.has_new_file(entry));
            if let Some(Due::Missed(since)) = due {
                journal::firing_skipped(
                    &entry.name,
                    &format!("it was due at {since}, while the service was down or the clock wrong"),
                );
            }
            let causes = [
                (has_changed, Cause::NewFile),
                (due == Some(Due::Fire), Cause::Clock),
                (entry.at_start && previous.is_none(), Cause::Start),
            ];
            if let Some((_, cause)) = causes.into_iter().find(|(is_given, _)| *is_given) {
                fire(&self.service, entry, cause);
            }
            entries.insert(
                entry.name.clone(),
                SavedEntry { when: when(entry), handled: trigger.timer.handled, watched: trigger.watched.clone() },
            );
            upcoming.push(Upcoming { name: entry.name.clone(), when: when(entry), next: trigger.timer.next(now) });
        }
        *lock(&self.service.upcoming) = upcoming;
        if entries != self.saved_schedule.entries {
            self.saved_schedule.entries = entries;
            let saved = files::write_with(&schedule_file(&config), |out| {
                Ok(serde_json::to_writer_pretty(out, &self.saved_schedule)?)
            });
            saved.unwrap_or_else(|error| journal::storage_problem(&error.to_string()));
        }
    }
}

impl Trigger {
    fn has_new_file(&mut self, entry: &ScheduleEntry) -> bool {
        let seen = entry.watch.as_deref().and_then(fingerprint);
        match self.settling.take().filter(|(settling, _)| *settling == seen) {
            _ if seen == self.watched || seen.is_none() => {}
            Some((_, since)) if since.elapsed() >= MIN_FILE_UNCHANGED => {
                self.watched = seen;
                return true;
            }
            settling => self.settling = settling.or(Some((seen, Timestamp::now()))),
        }
        false
    }
}

fn fire(service: &Arc<ServiceState>, entry: &ScheduleEntry, cause: Cause) {
    let overlap = entry.overlap.unwrap_or(if cause == Cause::NewFile { Overlap::Queue } else { Overlap::Skip });
    let (source, queue_state) = (format!("schedule:{}", entry.name), lock(&service.queue_state));
    let is_busy = queue_state
        .queue
        .iter()
        .chain(queue_state.running.iter().filter(|_| overlap == Overlap::Skip))
        .any(|job| job.record.source == source);
    drop(queue_state);
    let submit = || match entry.pool {
        Some(_) => pool::fire(service, entry, cause, overlap),
        None => submit_entry(service, entry),
    };
    if is_busy {
        journal::firing_skipped(&entry.name, "its last run has not ended");
    } else if let Err(why) = submit() {
        journal::firing_skipped(&entry.name, &why.to_string());
        let mut record = RunRecord::new(crate::run::new_id(), source, entry.priority);
        record.end_without_verdict(State::Rejected, why);
        service.conclude(&record);
    }
}
