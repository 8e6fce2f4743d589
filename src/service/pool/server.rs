//! One pool's queue, tables and objects on a server.

use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::object_store::{self, GetErrorKind, ObjectStore};
use tokio::io::AsyncReadExt;

use super::connection::{Access, Connection};
use super::queue::Queue;
use super::records::{Durations, Firing, Holder, JobState, MAX_OBJECT_BYTES, PlanningClaim, Presence, RunHeader};
use super::table::{Stored, Table};
use super::{PoolError, random_id};
use crate::config::PoolName;
use crate::service::bundle::Files;
use crate::service::state::is_run_id;
use crate::step::{ReasonCode, StepError};
use crate::util::clock::{Timestamp, millis, sleep_until};
use crate::util::files::MIB;

const DAY: Duration = Duration::from_secs(24 * 3600);
const KEEP_RUNS: Duration = DAY.saturating_mul(7);
const KEEP_KNOWLEDGE: Duration = DAY.saturating_mul(365);
/// The server reserves the room, so a pool takes the first of these that it has.
const OBJECT_STORE_MIB: [u64; 4] = [16_384, 4096, 1024, 128];
const TRANSFER_TIMEOUT: Duration = Duration::from_secs(600);
const MAX_OPENING_TRIES: usize = 5;
const OPENING_PAUSE: Duration = millis(300);

pub struct Pool {
    pub name: String,
    pub(super) connection: Arc<Connection>,
    pub(super) queue: Queue,
    pub(super) runs: Table<RunHeader>,
    pub(super) jobs: Table<JobState>,
    pub(super) benches: Table<Presence>,
    pub(super) planning: Table<PlanningClaim>,
    pub(super) routes: Table<Files>,
    pub(super) durations: Table<Durations>,
    pub(super) firings: Table<Firing>,
    clock: Table<String>,
    objects: ObjectStore,
}

impl Pool {
    pub fn connect(access: &Access, name: &PoolName) -> Result<Self, PoolError> {
        Self::open(&Connection::open(access)?, name)
    }

    /// Makes whatever is not there yet. Of several who make a part at the same moment, the server may refuse some.
    pub(super) fn open(connection: &Arc<Connection>, name: &PoolName) -> Result<Self, PoolError> {
        for _ in 1..MAX_OPENING_TRIES {
            match Self::try_to_open(connection, name) {
                Err(PoolError::Server { .. }) => sleep_until(Timestamp::now() + OPENING_PAUSE),
                opened => return opened,
            }
        }
        Self::try_to_open(connection, name)
    }

    fn try_to_open(connection: &Arc<Connection>, name: &PoolName) -> Result<Self, PoolError> {
        let bucket = |part: &str| format!("benchpilot_{}_{part}", name.as_str());
        Ok(Self {
            name: name.as_str().into(),
            connection: Arc::clone(connection),
            queue: Queue::open(connection, name.as_str(), KEEP_RUNS)?,
            runs: Table::open(connection, bucket("runs"), KEEP_RUNS)?,
            jobs: Table::open(connection, bucket("jobs"), KEEP_RUNS)?,
            benches: Table::open(connection, bucket("benches"), DAY)?,
            planning: Table::open(connection, bucket("planning"), KEEP_RUNS)?,
            routes: Table::open(connection, bucket("routes"), KEEP_KNOWLEDGE)?,
            durations: Table::open(connection, bucket("durations"), KEEP_KNOWLEDGE)?,
            firings: Table::open(connection, bucket("firings"), KEEP_KNOWLEDGE)?,
            clock: Table::open(connection, bucket("clock"), DAY)?,
            objects: open_objects(connection, &bucket("objects"))?,
        })
    }

    /// By the server's clock, which is the only one that all share.
    pub(super) fn now_ms(&self) -> Result<u64, PoolError> {
        self.clock.put("now", &random_id())?;
        let now = self.clock.get("now")?.map(|stored| stored.at_ms);
        now.ok_or_else(|| PoolError::Server { action: "tell the time", cause: "it has lost a record".into() })
    }

    pub(super) fn header(&self, run: &str) -> Result<RunHeader, PoolError> {
        let stored = if is_run_id(run) { self.runs.get(run)? } else { None };
        stored.map(|stored| stored.value).ok_or_else(|| PoolError::UnknownRun(run.into()))
    }

    /// Returns whether it was still open.
    pub(super) fn close(&self, run: &str, reason: &StepError) -> Result<bool, PoolError> {
        self.runs.swap(run, |stored| {
            let open = stored.map(|stored| stored.value).filter(|header| header.closed.is_none());
            Ok(open.map(|header| RunHeader { closed: Some(reason.clone()), ..header }))
        })
    }

    /// Returns whether the run was still going on.
    pub fn cancel(&self, run: &str) -> Result<bool, PoolError> {
        self.header(run)?;
        let reason = ReasonCode::Skipped.because("the run was cancelled before this test began");
        Ok(self.queue.counts()?.contains_key(run) && self.close(run, &reason)?)
    }

    /// Whether a bench no longer works on what it has claimed. `claimed_ms` is when the claim was last written.
    pub(super) fn is_lost(&self, holder: &Holder, claimed_ms: u64) -> Result<bool, PoolError> {
        let now_ms = self.now_ms()?;
        let Some(presence) = self.benches.get(&holder.member)? else { return Ok(true) };
        let patience = presence.value.lost_after.0;
        // A presence that is not well after the claim may have been made up before it.
        let has_moved_on = presence.value.ticket.as_ref() != Some(&holder.ticket)
            && presence.at_ms > claimed_ms + patience.as_millis() as u64 / 2;
        // While the server was away, nobody could give a sign of life.
        Ok(has_moved_on || presence.is_silent(now_ms) && self.connection.uptime() > patience)
    }

    /// The benches that are alive, well or not.
    pub(super) fn live_benches(&self) -> Result<Vec<Stored<Presence>>, PoolError> {
        let now_ms = self.now_ms()?;
        Ok(self.benches.all_from(0)?.into_iter().filter(|presence| !presence.is_silent(now_ms)).collect())
    }

    pub(super) fn put_object(&self, name: &str, mut bytes: &[u8]) -> Result<(), PoolError> {
        self.connection.call_within(TRANSFER_TIMEOUT, "store a file", self.objects.put(name, &mut bytes)).map(drop)
    }

    pub(super) fn object(&self, name: &str) -> Result<Vec<u8>, PoolError> {
        let read = async {
            let object = match self.objects.get(name).await {
                Err(error) if error.kind() == GetErrorKind::NotFound => return Ok(None),
                object => object?,
            };
            let mut bytes = Vec::new();
            object.take(MAX_OBJECT_BYTES).read_to_end(&mut bytes).await?;
            Ok::<_, async_nats::Error>(Some(bytes))
        };
        let bytes = self.connection.call_within(TRANSFER_TIMEOUT, "hand out a file", read)?;
        bytes.ok_or_else(|| PoolError::unreadable(name, "the server no longer has it"))
    }
}

impl Stored<Presence> {
    pub fn is_silent(&self, now_ms: u64) -> bool {
        Duration::from_millis(now_ms.saturating_sub(self.at_ms)) > self.value.lost_after.0
    }
}

fn open_objects(connection: &Connection, bucket: &str) -> Result<ObjectStore, PoolError> {
    let jetstream = &connection.jetstream;
    connection.call("make the pool's store of files", async {
        let mut refusal = String::new();
        for mebibytes in OBJECT_STORE_MIB {
            if let Ok(store) = jetstream.get_object_store(bucket).await {
                return Ok(store);
            }
            let (bucket, max_bytes) = (bucket.to_string(), (mebibytes * MIB) as i64);
            let config = object_store::Config { bucket, max_age: KEEP_RUNS, max_bytes, ..Default::default() };
            match jetstream.create_object_store(config).await {
                Ok(store) => return Ok(store),
                Err(error) => refusal = error.to_string(),
            }
        }
        Err(refusal)
    })
}
