//! The run folders and their index, kept in step while the disk fills up or the index is deleted, garbled or locked.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde_json::Value;

use super::history::{History, HistoryError};
use super::journal;
use super::record::{CLI_SOURCE, RunRecord, State, plan_name};
use super::recovery::run_folders;
use crate::config::{BenchConfig, check_format};
use crate::report;
use crate::util::files::{self, MIB};
use crate::util::sync::lock;

const MAX_UNSAVED_RUNS: usize = 10_000;

pub struct Archive {
    bench: String,
    /// The bench file's.
    folder: PathBuf,
    runs: PathBuf,
    /// `None` where the history is meant to stay in memory.
    history_file: Option<PathBuf>,
    history: Mutex<History>,
    /// Ended runs whose folders could not be written.
    unsaved: Mutex<VecDeque<RunRecord>>,
    /// Why the history is in memory for now.
    problem: Mutex<Option<String>>,
}

pub fn bytes_in(folder: &Path) -> u64 {
    file_sizes(folder).iter().sum()
}

pub fn file_sizes(folder: &Path) -> Vec<u64> {
    let sizes = |entry: fs::DirEntry| {
        entry.metadata().map(|data| if data.is_dir() { file_sizes(&entry.path()) } else { vec![data.len()] })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().flat_map(sizes).flatten().collect()
}

fn result_in(folder: &Path) -> Value {
    let result = files::read(&folder.join(report::JSON_FILE), 256 * MIB)
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    result.filter(|result| check_format(result["format"].as_i64()).is_ok()).unwrap_or_default()
}

/// For a folder with results and no `run.json`, such as one that `--out` named.
fn record_of(id: &str, result: &Value) -> Option<RunRecord> {
    Some(RunRecord {
        state: State::Finished,
        queued: result["started"].as_str()?.parse().ok()?,
        verdict: serde_json::from_value(result["verdict"].clone()).ok(),
        duration_ms: result["duration_ms"].as_u64(),
        ..RunRecord::new(id.into(), CLI_SOURCE.into(), 0)
    })
}

impl Archive {
    /// It fails only for a history of a newer format.
    pub fn open(config: &BenchConfig) -> Result<Self, HistoryError> {
        let file = config.state_dir.join("history.sqlite");
        let archive = Self { history_file: Some(file.clone()), ..Self::in_memory(config)? };
        match History::open(&file) {
            Ok(history) => *lock(&archive.history) = history,
            Err(newer @ HistoryError::Format(..)) => return Err(newer),
            Err(_) => archive.mend(&mut lock(&archive.history)),
        }
        Ok(archive)
    }

    pub fn in_memory(config: &BenchConfig) -> Result<Self, HistoryError> {
        Ok(Self {
            bench: config.name.clone(),
            folder: config.folder.clone(),
            runs: config.runs_folder(),
            history_file: None,
            history: Mutex::new(History::in_memory()?),
            unsaved: Mutex::default(),
            problem: Mutex::default(),
        })
    }

    pub fn problems(&self) -> Vec<String> {
        let unsaved = Some(lock(&self.unsaved).len()).filter(|count| *count > 0);
        let unsaved = unsaved.map(|count| format!("runs that could not be stored in {}: {count}", self.runs.display()));
        lock(&self.problem).clone().into_iter().chain(unsaved).collect()
    }

    /// Does `work` on the history, and once more on a mended one if it fails.
    pub fn ask<T>(&self, work: impl Fn(&mut History) -> Result<T, HistoryError>) -> Result<T, HistoryError> {
        let history = &mut *lock(&self.history);
        if history.is_changed_by_others() {
            self.mend(history);
        }
        work(history).or_else(|error| {
            self.mend(history);
            work(history).or_else(|_| {
                self.retreat(history, &error);
                work(history)
            })
        })
    }

    pub fn ids(&self) -> HashSet<String> {
        self.ask(|history| history.ids()).unwrap_or_default()
    }

    /// Stores a run that has ended.
    pub fn add(&self, record: &RunRecord) {
        if let Err(error) = record.save_with_report(&self.runs.join(&record.id), &self.bench) {
            journal::storage_problem(&error.to_string());
            let unsaved = &mut *lock(&self.unsaved);
            unsaved.truncate(MAX_UNSAVED_RUNS - 1);
            unsaved.push_front(record.clone());
        }
        if let Err(error) = self.ask(|history| self.index(history, record)) {
            journal::storage_problem(&error.to_string());
        }
    }

    pub fn delete(&self, id: &str) {
        match fs::remove_dir_all(self.runs.join(id)) {
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
                journal::storage_problem(&format!("cannot delete the run {id}: {error}"))
            }
            _ => {
                lock(&self.unsaved).retain(|record| record.id != id);
                drop(self.ask(|history| history.remove(id)));
            }
        }
    }

    /// Makes the history agree with the folders.
    pub fn catch_up(&self) {
        drop(self.ask(|history| self.fill(history)));
    }

    /// Stores what could not be stored before. It costs next to nothing while all is well.
    pub fn retry(&self) {
        loop {
            let Some(record) = lock(&self.unsaved).back().cloned() else { break };
            if record.save_with_report(&self.runs.join(&record.id), &self.bench).is_err() {
                break;
            }
            lock(&self.unsaved).retain(|other| other.id != record.id);
            drop(self.ask(|history| self.index(history, &record)));
        }
        let history = &mut *lock(&self.history);
        if history.is_in_memory() || history.is_changed_by_others() {
            self.mend(history);
        }
    }

    fn index(&self, history: &mut History, record: &RunRecord) -> Result<(), HistoryError> {
        let folder = self.runs.join(&record.id);
        // The report of a run that never began stands for no test.
        let result = if record.duration_ms.is_some() { result_in(&folder) } else { Value::Null };
        let mut names = HashMap::new();
        let plan_of = |file: &str| {
            names.entry(file.to_owned()).or_insert_with(|| plan_name(file.as_ref(), &record.id, &self.folder)).clone()
        };
        history.add(record, &result, bytes_in(&folder), plan_of)
    }

    fn fill(&self, history: &mut History) -> Result<(), HistoryError> {
        let (mut gone, outdated) = (history.ids()?, history.outdated_ids()?);
        let unsaved = lock(&self.unsaved).clone();
        let mut missing: Vec<RunRecord> = unsaved.iter().filter(|record| !gone.remove(&record.id)).cloned().collect();
        for (id, folder) in run_folders(&self.runs) {
            let can_be_renewed = || outdated.contains(&id) && folder.join(report::JSON_FILE).exists();
            if (!gone.remove(&id) || can_be_renewed())
                && !unsaved.iter().any(|record| record.id == id)
                && let Ok(record) = RunRecord::load(&folder)
            {
                missing.extend(record.or_else(|| record_of(&id, &result_in(&folder))).filter(RunRecord::is_over));
            }
        }
        if missing.is_empty() && gone.is_empty() {
            return Ok(());
        }
        history.in_transaction(|history| {
            missing.iter().try_for_each(|record| self.index(history, record))?;
            gone.iter().try_for_each(|id| history.remove(id))
        })
    }

    fn mend(&self, history: &mut History) {
        let Some(file) = &self.history_file else { return };
        match History::open(file).and_then(|mut fresh| self.fill(&mut fresh).map(|()| fresh)) {
            Ok(fresh) => (*history, *lock(&self.problem)) = (fresh, None),
            Err(error) => self.retreat(history, &error),
        }
    }

    fn retreat(&self, history: &mut History, error: &HistoryError) {
        let problem = format!("{error}; it is kept in memory until it can be stored again");
        if lock(&self.problem).replace(problem.clone()).is_none() {
            journal::storage_problem(&problem);
        }
        if !history.is_in_memory()
            && let Ok(mut fresh) = History::in_memory()
            && self.fill(&mut fresh).is_ok()
        {
            *history = fresh;
        }
    }
}
