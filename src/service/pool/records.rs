//! What clients and benches store on the server.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use chrono::{DateTime, Utc};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::PoolError;
use crate::config::check_format;
use crate::run::SelectedTest;
use crate::service::bundle::Files;
use crate::service::state::RunRequest;
use crate::step::{PlanDuration, ReasonCode, StepError};
use crate::util::files::MIB;

/// Of an order or of a job's evidence, packed or not.
pub const MAX_OBJECT_BYTES: u64 = 192 * MIB;
/// A test that takes down so many benches is not given another.
pub const MAX_ATTEMPTS: usize = 3;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: i64,
    value: T,
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(&Versioned { format: 1, value }).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(what: &str, bytes: &[u8]) -> Result<T, PoolError> {
    let damaged = |error| PoolError::unreadable(what, error);
    let head: Versioned<serde::de::IgnoredAny> = serde_json::from_slice(bytes).map_err(damaged)?;
    check_format(Some(head.format)).map_err(|error| PoolError::unreadable(what, error))?;
    serde_json::from_slice::<Versioned<T>>(bytes).map(|whole| whole.value).map_err(damaged)
}

pub fn pack(value: &impl Serialize) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&encode(value)).and_then(|()| encoder.finish()).unwrap_or_default()
}

pub fn unpack<T: DeserializeOwned>(what: &str, packed: &[u8]) -> Result<T, PoolError> {
    let mut bytes = Vec::new();
    let read = GzDecoder::new(packed).take(MAX_OBJECT_BYTES + 1).read_to_end(&mut bytes);
    if read.map_err(|error| PoolError::unreadable(what, error))? as u64 > MAX_OBJECT_BYTES {
        return Err(PoolError::unreadable(what, format!("it is over the limit of {} MiB", MAX_OBJECT_BYTES / MIB)));
    }
    decode(what, &bytes)
}

/// The little of a run that everybody looks up.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunHeader {
    pub title: String,
    pub tests: usize,
    /// By the server's clock.
    pub queued_ms: u64,
    /// How long a test waits for a bench that can take it.
    pub wait: PlanDuration,
    /// Once this is set no job begins, and it is the reason of each test that is left.
    pub closed: Option<StepError>,
}

impl RunHeader {
    pub fn is_cancelled(&self) -> bool {
        self.closed.as_ref().is_some_and(|reason| reason.code == ReasonCode::Skipped)
    }

    pub fn queued(&self) -> DateTime<Utc> {
        DateTime::from_timestamp_millis(self.queued_ms as i64).unwrap_or_default()
    }
}

/// The whole of what a client asks for. It is one object, which each bench fetches once.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub request: RunRequest,
    pub files: Files,
    /// In the order in which they are handed out.
    pub jobs: Vec<Vec<OrderedTest>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OrderedTest {
    /// Its place in the reports.
    pub place: usize,
    pub test: SelectedTest,
    /// From 1, in a run that is repeated.
    pub round: Option<usize>,
}

impl OrderedTest {
    /// As the reports have it.
    pub fn id(&self) -> String {
        self.test.id_in(self.round)
    }
}

/// A message of the queue.
#[derive(Clone, Serialize, Deserialize)]
pub struct JobId {
    pub run: String,
    pub index: usize,
}

impl JobId {
    pub fn key(&self) -> String {
        format!("{}.{}", self.run, self.index)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct JobState {
    pub holder: Option<Holder>,
    /// What the holder has seen fail so far, by the test's place in the job. That stands even if the holder dies.
    pub failures: BTreeMap<usize, StepError>,
    /// The attempts that came to nothing, as their benches were lost or faulty.
    pub earlier: Vec<Attempt>,
    pub declined: Option<Declined>,
    /// It is set once, and never changed.
    pub outcome: Option<Attempt>,
}

impl JobState {
    /// Ends the holder's attempt.
    pub fn take_attempt(&mut self, ending: Ending) -> Attempt {
        let bench = self.holder.take().map(|holder| holder.bench);
        Attempt { bench, ending, failures: std::mem::take(&mut self.failures) }
    }

    /// Ends an attempt that gave no verdict. The last that is allowed is the job's outcome.
    pub fn set_aside(&mut self, ending: Ending) {
        let attempt = self.take_attempt(ending);
        if self.earlier.len() + 1 < MAX_ATTEMPTS { self.earlier.push(attempt) } else { self.outcome = Some(attempt) }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    pub bench: String,
    /// Of the bench's process, since two benches may have one name.
    pub member: String,
    /// New each time that a bench takes a job.
    pub ticket: String,
}

impl Holder {
    /// `how` completes "the bench NAME".
    pub fn lost(&self, how: &str) -> Ending {
        Ending::NotRun(ReasonCode::BenchLost.because(format!("the bench {} {how}", self.bench)))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Declined {
    pub since_ms: u64,
    /// The members whose bench files lack what the job needs.
    pub by: Vec<String>,
    /// Those of the first few.
    pub reasons: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attempt {
    pub bench: Option<String>,
    pub ending: Ending,
    pub failures: BTreeMap<usize, StepError>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// With its packed evidence in Base64.
    Inline(String),
    /// With the name of the object that holds its evidence.
    Stored(String),
    NotRun(StepError),
    /// No bench would run these plans.
    Rejected(String),
}

/// A bench's sign of life.
#[derive(Clone, Serialize, Deserialize)]
pub struct Presence {
    pub bench: String,
    pub variant: Option<String>,
    pub lost_after: PlanDuration,
    /// Why it takes no test.
    pub problem: Option<String>,
    /// What it is doing, unless it is idle.
    pub activity: Option<String>,
    /// Of the job that it has.
    pub ticket: Option<String>,
}

/// Who is planning a sentence for the others.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PlanningClaim {
    pub holder: Option<Holder>,
    pub tries: u8,
}

/// A schedule's last firing.
#[derive(Clone, Serialize, Deserialize)]
pub struct Firing {
    /// By the clock of the bench that fired.
    pub time: DateTime<Utc>,
    /// Of the watched file.
    pub digest: Option<String>,
    /// The last two, newest first.
    pub runs: Vec<String>,
}

/// How long the tests of one plan took last time, in milliseconds, by the keys of their ids.
pub type Durations = BTreeMap<String, u64>;
