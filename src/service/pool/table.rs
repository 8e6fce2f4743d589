//! A key-value bucket of JSON records.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use async_nats::jetstream::kv::{self, Operation, UpdateErrorKind};
use async_nats::jetstream::stream::{self, DirectGetErrorKind, DiscardPolicy};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::PoolError;
use super::connection::Connection;
use super::records::{decode, encode};

/// Of a record that others keep changing at the same time.
const MAX_SWAP_TRIES: usize = 200;

pub(super) struct Table<T> {
    connection: Arc<Connection>,
    store: kv::Store,
    record: PhantomData<fn() -> T>,
}

pub(super) struct Stored<T> {
    pub key: String,
    pub value: T,
    /// When it was written, by the server's clock. The benches' own clocks need not agree.
    pub at_ms: u64,
}

fn epoch_ms(nanoseconds: i128) -> u64 {
    (nanoseconds / 1_000_000) as u64
}

impl<T: Serialize + DeserializeOwned> Table<T> {
    pub fn open(connection: &Arc<Connection>, bucket: String, max_age: Duration) -> Result<Self, PoolError> {
        let jetstream = &connection.jetstream;
        // The crate's own way to make a bucket reads a field of the account that a server of version 2.9 does not have.
        let config = stream::Config {
            name: format!("KV_{bucket}"),
            subjects: vec![format!("$KV.{bucket}.>")],
            max_messages_per_subject: 1,
            max_age,
            discard: DiscardPolicy::New,
            allow_direct: true,
            allow_rollup: true,
            ..stream::Config::default()
        };
        connection.call("make the pool's tables", jetstream.get_or_create_stream(config))?;
        let store = connection.call("make the pool's tables", jetstream.get_key_value(bucket))?;
        Ok(Self { connection: Arc::clone(connection), store, record: PhantomData })
    }

    /// With its revision, which a deleted record has too.
    fn entry(&self, key: &str) -> Result<(Option<Stored<T>>, u64), PoolError> {
        match self.connection.call("read a record", self.store.entry(key))? {
            Some(entry) if entry.operation == Operation::Put => {
                let (value, at_ms) = (decode(key, &entry.value)?, epoch_ms(entry.created.unix_timestamp_nanos()));
                Ok((Some(Stored { key: entry.key, value, at_ms }), entry.revision))
            }
            other => Ok((None, other.map_or(0, |entry| entry.revision))),
        }
    }

    pub fn get(&self, key: &str) -> Result<Option<Stored<T>>, PoolError> {
        Ok(self.entry(key)?.0)
    }

    /// Returns the record's place in the order of all writes.
    pub fn put(&self, key: &str, value: &T) -> Result<u64, PoolError> {
        self.connection.call("store a record", self.store.put(key, encode(value).into()))
    }

    pub fn delete(&self, key: &str) -> Result<(), PoolError> {
        self.connection.call("delete a record", self.store.delete(key))
    }

    /// Stores what `change` makes of the present record, unless somebody else has changed that meanwhile; then `change`
    /// is asked again. It returns `None` to leave the record alone. The result is whether it was stored.
    pub fn swap(
        &self,
        key: &str,
        mut change: impl FnMut(Option<Stored<T>>) -> Result<Option<T>, PoolError>,
    ) -> Result<bool, PoolError> {
        for _ in 0..MAX_SWAP_TRIES {
            let (old, revision) = self.entry(key)?;
            let Some(new) = change(old)? else { return Ok(false) };
            let update = async {
                match self.store.update(key, encode(&new).into(), revision).await {
                    Err(error) if error.kind() == UpdateErrorKind::WrongLastRevision => Ok(false),
                    outcome => outcome.map(|_| true),
                }
            };
            if self.connection.call("store a record", update)? {
                return Ok(true);
            }
        }
        Err(PoolError::Server { action: "store a record", cause: format!("others keep changing {key}") })
    }

    /// The next record from `cursor` on whose key matches, in the order of writing. It leaves out those that cannot be
    /// read. The server keeps nothing for a reader, so a restart loses nobody's place.
    pub fn next(&self, pattern: &str, cursor: &mut u64) -> Result<Option<Stored<T>>, PoolError> {
        let prefix = &self.store.prefix;
        loop {
            let read = async {
                let subject = format!("{prefix}{pattern}");
                match self.store.stream.direct_get_next_for_subject(subject, Some((*cursor).max(1))).await {
                    Err(error) if error.kind() == DirectGetErrorKind::NotFound => Ok(None),
                    outcome => outcome.map(Some),
                }
            };
            let Some(message) = self.connection.call("read a record", read)? else { return Ok(None) };
            *cursor = message.sequence + 1;
            let key = message.subject.as_str().strip_prefix(prefix.as_str()).unwrap_or_default().to_string();
            if let Ok(value) = decode(&key, &message.payload) {
                return Ok(Some(Stored { key, value, at_ms: epoch_ms(message.time.unix_timestamp_nanos()) }));
            }
        }
    }

    /// The place of the last write.
    pub fn end(&self) -> Result<u64, PoolError> {
        Ok(self.connection.call("read a table", self.store.stream.get_info())?.state.last_sequence)
    }

    /// Every record that was written from that place on, each once.
    pub fn all_from(&self, mut cursor: u64) -> Result<Vec<Stored<T>>, PoolError> {
        let (mut records, end) = (std::collections::BTreeMap::new(), self.end()?);
        // A record that is rewritten meanwhile moves past `end`, and is found there.
        for _ in 0..2 * end.saturating_sub(cursor) + 2 {
            let Some(record) = self.next(">", &mut cursor)? else { break };
            records.insert(record.key.clone(), record);
        }
        Ok(records.into_values().collect())
    }
}
