//! Trajectories on disk: a folder for each goal, with a route for each variant and starting screen.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::format::{self, Parts, ROUTE_FILE};
use super::{Key, Route};
use crate::config::check_format;
use crate::step::{ReasonCode, StepError};
use crate::util::files::{self, MIB};

/// For one goal. Past it, the one that was stored first goes.
const MAX_ROUTES: usize = 24;

pub struct Store {
    root: PathBuf,
}

pub struct Entry {
    /// Its folder's name.
    pub id: String,
    pub key: Key,
    pub routes: Vec<Route>,
    pub last_used: SystemTime,
}

pub enum Lookup {
    Found(Entry),
    Missing,
    /// With what is wrong with it.
    Damaged(String),
}

fn storage(why: impl std::fmt::Display) -> StepError {
    ReasonCode::Storage.because(why)
}

impl Store {
    pub fn new(state_dir: &Path) -> Self {
        Self { root: state_dir.join("trajectories") }
    }

    fn id(key: &Key) -> String {
        let sentence = key.sentence().to_lowercase();
        let words: Vec<&str> =
            sentence.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let slug: String = words.join("-").chars().take(48).collect();
        format!("{slug}-{}", format::short_hash(&serde_json::to_vec(key).unwrap_or_default()))
            .trim_start_matches('-')
            .into()
    }

    pub fn ids(&self) -> Vec<String> {
        let folders =
            std::fs::read_dir(&self.root).into_iter().flatten().flatten().filter(|entry| entry.path().is_dir());
        let mut ids: Vec<String> = folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        ids.sort();
        ids
    }

    /// A file from a later release is a fault, so that it is neither misread nor replaced.
    pub fn read(&self, id: &str) -> Result<Lookup, StepError> {
        let (folder, path) = (self.root.join(id), self.root.join(id).join(ROUTE_FILE));
        if !path.exists() {
            return Ok(Lookup::Missing);
        }
        let damaged =
            |why: &dyn std::fmt::Display| Ok(Lookup::Damaged(format!("{} is damaged: {why}", path.display())));
        let json: serde_json::Value = match files::read_text(&path, 16 * MIB).map_err(storage)?.parse() {
            Ok(json) => json,
            Err(error) => return damaged(&error),
        };
        check_format(json["format"].as_i64())
            .map_err(|why| storage(format!("{} was left as it is: {why}", path.display())))?;
        let last_used = folder.metadata().and_then(|folder| folder.modified()).unwrap_or(SystemTime::now());
        match format::decode(json, &folder) {
            Ok((key, _)) if Self::id(&key) != id => damaged(&"it is the route of another goal"),
            Ok((key, routes)) => Ok(Lookup::Found(Entry { id: id.into(), key, routes, last_used })),
            Err(error) => damaged(&error),
        }
    }

    /// For a run: it counts as a use, and a damaged file is set aside.
    pub fn load(&self, key: &Key) -> Result<Lookup, StepError> {
        let id = Self::id(key);
        let (lookup, folder) = (self.read(&id)?, self.root.join(&id));
        // A store that is read-only still serves.
        Ok(match lookup {
            Lookup::Damaged(why) if std::fs::rename(folder.join(ROUTE_FILE), folder.join("route.damaged")).is_ok() => {
                Lookup::Damaged(format!("{why}; it is set aside as route.damaged"))
            }
            other => {
                let _ = std::fs::File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
                other
            }
        })
    }

    /// In place of the route for the same setting.
    pub fn save(&self, key: &Key, route: &Route) -> Result<(), StepError> {
        let mut routes = if let Lookup::Found(entry) = self.load(key)? { entry.routes } else { Vec::new() };
        routes.retain(|old| !old.context.is_like(&route.context));
        routes.push(route.clone());
        self.replace(key, &routes[routes.len().saturating_sub(MAX_ROUTES)..])
    }

    pub fn replace(&self, key: &Key, routes: &[Route]) -> Result<(), StepError> {
        format::write(&self.root.join(Self::id(key)), key, routes)
            .map_err(|error| storage(format!("cannot store the route: {error}")))
    }

    /// When an entry was last stored.
    pub fn written(&self, id: &str) -> Option<SystemTime> {
        self.root.join(id).join(ROUTE_FILE).metadata().and_then(|file| file.modified()).ok()
    }

    /// An entry's routes for one variant, as files by name, for another bench. `None` if it has none that can travel.
    pub fn export(&self, id: &str, variant: &Option<String>) -> Result<Option<(Key, Parts)>, StepError> {
        let Lookup::Found(Entry { key, mut routes, .. }) = self.read(id)? else { return Ok(None) };
        routes.retain(|route| route.context.variant == *variant && !route.names_files());
        let parts = format::encode(&key, &routes).map_err(storage)?;
        Ok((!routes.is_empty()).then_some((key, parts)))
    }

    /// Takes in what another bench has exported, and returns the entry's id and key.
    pub fn import(&self, parts: &Parts, variant: &Option<String>) -> Result<(String, Key), StepError> {
        let (key, routes) = format::from_parts(parts).map_err(storage)?;
        if routes.iter().any(|route| route.context.variant != *variant || route.names_files()) {
            return Err(storage("it is for another variant, or names a file by its path"));
        }
        let id = Self::id(&key);
        if self.export(&id, variant)?.is_none_or(|(_, own)| own != *parts) {
            routes.iter().take(MAX_ROUTES).try_for_each(|route| self.save(&key, route))?;
        }
        Ok((id, key))
    }

    pub fn remove(&self, id: &str) -> Result<(), StepError> {
        std::fs::remove_dir_all(self.root.join(id)).map_err(|error| storage(format!("cannot delete {id}: {error}")))
    }
}
