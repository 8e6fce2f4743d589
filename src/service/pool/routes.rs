//! Keeps a bench's stored routes in step with those of the other benches of its variant.

use std::collections::HashMap;
use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Pool, PoolError, key_of};
use crate::config::BenchConfig;
use crate::route::{Key, Store};
use crate::service::bundle::Files;
use crate::service::journal;

/// With the rest of its record, a goal's routes must fit into one message.
const MAX_ROUTE_BYTES: usize = 900_000;

pub struct SharedRoutes {
    store: Store,
    variant: Option<String>,
    cursor: u64,
    /// For each of the store's entries, when it had last been written as it was sent or received.
    in_step: HashMap<String, SystemTime>,
    /// Of the entries that have a route for this variant.
    keys: HashMap<String, Key>,
}

impl SharedRoutes {
    pub fn new(config: &BenchConfig) -> Self {
        let (store, variant) = (Store::new(&config.state_dir), config.variant.clone());
        Self { store, variant, cursor: 0, in_step: HashMap::new(), keys: HashMap::new() }
    }

    pub fn variant_key(&self) -> String {
        key_of(format!("{:?}", self.variant))
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.keys.values()
    }

    /// Takes in what the others have stored since the last time.
    pub fn pull(&mut self, pool: &Pool) -> Result<(), PoolError> {
        while let Some(stored) = pool.routes.next(&format!("{}.*", self.variant_key()), &mut self.cursor)? {
            let decoded = |(name, content): (&std::path::PathBuf, &String)| {
                Some((name.to_str()?.to_string(), STANDARD.decode(content).ok()?))
            };
            match self.store.import(&stored.value.iter().filter_map(decoded).collect(), &self.variant) {
                Ok((id, key)) => {
                    self.in_step.extend(self.store.written(&id).map(|written| (id.clone(), written)));
                    self.keys.insert(id, key);
                }
                Err(error) => journal::storage_problem(&format!("a route of the pool is left out: {error}")),
            }
        }
        Ok(())
    }

    /// Sends what this bench has stored since the last time.
    pub fn push(&mut self, pool: &Pool) -> Result<(), PoolError> {
        let ids = self.store.ids();
        self.keys.retain(|id, _| ids.binary_search(id).is_ok());
        for id in ids {
            let Some(written) = self.store.written(&id).filter(|written| self.in_step.get(&id) != Some(written)) else {
                continue;
            };
            // One that is damaged is told of when a test needs it.
            if let Ok(Some((key, parts))) = self.store.export(&id, &self.variant) {
                let files: Files =
                    parts.into_iter().map(|(name, bytes)| (name.into(), STANDARD.encode(bytes))).collect();
                if files.values().map(String::len).sum::<usize>() <= MAX_ROUTE_BYTES {
                    pool.routes.put(&format!("{}.{}", self.variant_key(), key_of(&id)), &files)?;
                }
                self.keys.insert(id.clone(), key);
            }
            self.in_step.insert(id, written);
        }
        Ok(())
    }
}
