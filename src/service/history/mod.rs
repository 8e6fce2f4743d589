//! Results and measured values in SQLite. It is an index of the run folders, and can be made anew from them.

mod tests_over_time;

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use chrono::{DateTime, Utc};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, params};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use tests_over_time::TestHistory;

use super::journal;
use super::record::{RunRecord, State};
use crate::config::FormatError;
use crate::step::Verdict;

/// Each leads to the next format. A run with no `plans` is from before the second, and is indexed again.
const MIGRATIONS: [&str; 2] = [
    "CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, source TEXT, state TEXT, queued TEXT, verdict TEXT,
        message TEXT, duration_ms INTEGER, bytes INTEGER);
    CREATE TABLE IF NOT EXISTS results (run TEXT REFERENCES runs ON DELETE CASCADE, test TEXT, name TEXT, verdict TEXT,
        code TEXT, duration_ms INTEGER);
    CREATE TABLE IF NOT EXISTS measurements (run TEXT REFERENCES runs ON DELETE CASCADE, test TEXT, name TEXT,
        quantity TEXT, value REAL, uncertainty REAL, unit TEXT);
    CREATE INDEX IF NOT EXISTS results_by_run ON results (run);
    CREATE INDEX IF NOT EXISTS measurements_by_run ON measurements (run);",
    "ALTER TABLE runs ADD COLUMN plans TEXT;
    ALTER TABLE results ADD COLUMN plan TEXT NOT NULL DEFAULT '';
    ALTER TABLE results ADD COLUMN why TEXT;
    ALTER TABLE measurements ADD COLUMN plan TEXT NOT NULL DEFAULT '';",
];
const RUN_COLUMNS: &str =
    "id, source, state, queued, verdict, message, duration_ms, bytes, coalesce(plans, '[]') AS plans_json";
const MAX_TREND_POINTS: u32 = 200;
const MAX_REASON_CHARACTERS: usize = 500;
const MAX_LOCK_WAIT: Duration = Duration::from_millis(200);

/// A run that has ended.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct StoredRun {
    pub id: String,
    /// `schedule:NAME`, `api`, `cli` or `script`.
    pub source: String,
    pub plans: Vec<String>,
    pub state: State,
    pub queued: DateTime<Utc>,
    pub verdict: Option<Verdict>,
    pub message: Option<String>,
    /// Null if it never began.
    pub duration_ms: Option<u64>,
    /// Of its folder.
    pub bytes: u64,
}

/// The last values of one measurement, oldest first.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Trend {
    plan: String,
    test: String,
    name: String,
    quantity: String,
    unit: String,
    points: Vec<TrendPoint>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct TrendPoint {
    run: String,
    time: String,
    value: Option<f64>,
    uncertainty: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    #[error("the history cannot be used: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("the history has a row that cannot be read: {0}")]
    Row(#[from] serde_json::Error),
    #[error("{0} was left as it is: {1}")]
    Format(PathBuf, FormatError),
}

pub struct History {
    connection: Connection,
    /// Its file, and how that was after the last change from here.
    file: Option<(PathBuf, Option<Fingerprint>)>,
}

/// The inode, the size and the time of the last change.
type Fingerprint = (u64, u64, Option<SystemTime>);

fn fingerprint(path: &Path) -> Option<Fingerprint> {
    path.metadata().ok().map(|file| (file.ino(), file.len(), file.modified().ok()))
}

impl History {
    /// A damaged file is set aside.
    pub fn open(path: &Path) -> Result<Self, HistoryError> {
        let open = || Self::prepare(Connection::open(path)?, path);
        let is_damage = |error: &rusqlite::Error| {
            matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
        };
        let connection = match open() {
            Err(HistoryError::Sqlite(error))
                if is_damage(&error) && std::fs::rename(path, path.with_extension("damaged")).is_ok() =>
            {
                journal::storage_problem(&format!("the history was damaged, and is made anew: {error}"));
                open()
            }
            opened => opened,
        }?;
        Ok(Self { connection, file: Some((path.into(), fingerprint(path))) })
    }

    pub fn in_memory() -> Result<Self, HistoryError> {
        Ok(Self { connection: Self::prepare(Connection::open_in_memory()?, Path::new(""))?, file: None })
    }

    pub fn is_in_memory(&self) -> bool {
        self.file.is_none()
    }

    /// SQLite goes on reading a file that has been deleted, and pages that have been overwritten.
    pub fn is_changed_by_others(&self) -> bool {
        self.file.as_ref().is_some_and(|(path, left)| fingerprint(path) != *left)
    }

    fn note_own_change(&mut self) {
        self.file.iter_mut().for_each(|(path, left)| *left = fingerprint(path));
    }

    fn prepare(connection: Connection, path: &Path) -> Result<Connection, HistoryError> {
        connection.busy_timeout(MAX_LOCK_WAIT)?;
        let version: i64 = connection.query_row("PRAGMA user_version", [], |row| row.get(0))?;
        let due = usize::try_from(version).ok().and_then(|done| MIGRATIONS.get(done..));
        let due = due.ok_or_else(|| HistoryError::Format(path.into(), FormatError::Newer { format: version }))?;
        if connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
            return Err(
                rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT), None).into()
            );
        }
        // The empty transaction fails while another program holds a lock.
        connection.execute_batch("PRAGMA foreign_keys = ON; BEGIN EXCLUSIVE; COMMIT")?;
        if !due.is_empty() {
            let version = MIGRATIONS.len();
            connection.execute_batch(&format!("BEGIN; {} PRAGMA user_version = {version}; COMMIT;", due.concat()))?;
        }
        Ok(connection)
    }

    /// `result` is the run's `result.json`, or null. `plan_of` names a plan by the path that a result has for it.
    pub fn add(
        &mut self,
        record: &RunRecord,
        result: &Value,
        bytes: u64,
        mut plan_of: impl FnMut(&str) -> String,
    ) -> Result<(), HistoryError> {
        let (run, transaction) = (serde_json::to_value(record)?, self.connection.savepoint()?);
        let [state, verdict] = ["state", "verdict"].map(|key| run[key].as_str());
        let tests = result["tests"].as_array().into_iter().flatten();
        let tests: Vec<_> = tests.map(|test| (plan_of(test["file"].as_str().unwrap_or_default()), test)).collect();
        let mut plans = record.plans.clone();
        for (plan, _) in tests.iter().filter(|(plan, _)| record.plans.is_empty() && !plan.is_empty()) {
            plans.extend((!plans.contains(plan)).then(|| plan.clone()));
        }
        transaction.execute("DELETE FROM runs WHERE id = ?", [&record.id])?;
        let queued = record.queued.to_rfc3339_opts(chrono::SecondsFormat::Millis, true);
        let (took, plans) = (run["duration_ms"].as_i64(), serde_json::to_string(&plans)?);
        let row = params![record.id, record.source, state, queued, verdict, record.message, took, bytes as i64, plans];
        transaction.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        for (plan, test) in &tests {
            let [id, name, verdict] = ["id", "name", "verdict"].map(|key| test[key].as_str());
            let code = test["reason"]["code"].as_str().or((test["flaky"] == true).then_some("flaky"));
            let why = test["reason"]["message"].as_str();
            let why = why.map(|why| why.chars().take(MAX_REASON_CHARACTERS).collect::<String>());
            let row = params![record.id, id, name, verdict, code, test["duration_ms"].as_i64(), plan, why];
            transaction.prepare_cached("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(row)?;
            for measured in test["measurements"].as_array().into_iter().flatten() {
                let [name, quantity, unit] =
                    ["name", "quantity", "unit"].map(|key| measured[key].as_str().unwrap_or(""));
                let [value, uncertainty] = ["value", "uncertainty"].map(|key| measured[key].as_f64());
                let row = params![record.id, id, name, quantity, value, uncertainty, unit, plan];
                transaction.prepare_cached("INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(row)?;
            }
        }
        transaction.commit()?;
        self.note_own_change();
        Ok(())
    }

    /// All of `work` or none of it. One commit is far quicker than one for each run.
    pub fn in_transaction(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), HistoryError>,
    ) -> Result<(), HistoryError> {
        self.connection.execute_batch("BEGIN")?;
        let outcome = work(self).and_then(|()| Ok(self.connection.execute_batch("COMMIT")?));
        // After some errors SQLite has rolled back by itself.
        if !self.connection.is_autocommit() {
            self.connection.execute_batch("ROLLBACK")?;
        }
        self.note_own_change();
        outcome
    }

    pub fn remove(&mut self, id: &str) -> Result<(), HistoryError> {
        self.connection.execute("DELETE FROM runs WHERE id = ?", [id])?;
        self.note_own_change();
        Ok(())
    }

    pub fn ids(&self) -> Result<HashSet<String>, HistoryError> {
        self.ids_where("true")
    }

    /// Of the runs that an older format has indexed.
    pub fn outdated_ids(&self) -> Result<HashSet<String>, HistoryError> {
        self.ids_where("plans IS NULL")
    }

    fn ids_where(&self, condition: &'static str) -> Result<HashSet<String>, HistoryError> {
        let mut statement = self.connection.prepare(&format!("SELECT id FROM runs WHERE {condition}"))?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Columns become fields by their names. One whose name ends in `_json` holds JSON.
    fn rows<T: DeserializeOwned>(&self, query: &str, parameters: impl Params) -> Result<Vec<T>, HistoryError> {
        let mut statement = self.connection.prepare(query)?;
        let names: Vec<String> = statement.column_names().map(String::from).collect();
        let rows = statement.query_map(parameters, |row| {
            let cell = |(index, name): (usize, &String)| {
                Ok(match (row.get_ref(index)?, name.strip_suffix("_json")) {
                    (ValueRef::Text(text), Some(name)) => {
                        (name.into(), serde_json::from_slice(text).unwrap_or_default())
                    }
                    (ValueRef::Text(text), None) => (name.clone(), String::from_utf8_lossy(text).into()),
                    (ValueRef::Integer(number), _) => (name.clone(), number.into()),
                    (ValueRef::Real(number), _) => (name.clone(), number.into()),
                    _ => (name.clone(), Value::Null),
                })
            };
            names.iter().enumerate().map(cell).collect::<Result<Map<_, _>, _>>().map(Value::Object)
        })?;
        rows.map(|row| Ok(serde_json::from_value(row?)?)).collect()
    }

    /// The newest first.
    pub fn runs(&self, limit: u32, offset: u32) -> Result<Vec<StoredRun>, HistoryError> {
        let query = format!("SELECT {RUN_COLUMNS} FROM runs ORDER BY queued DESC, id DESC LIMIT ? OFFSET ?");
        self.rows(&query, [limit, offset])
    }

    pub fn run(&self, id: &str) -> Result<Option<StoredRun>, HistoryError> {
        Ok(self.rows(&format!("SELECT {RUN_COLUMNS} FROM runs WHERE id = ?"), [id])?.pop())
    }

    /// Of the last run from this source that was not cancelled. With `plans`, only runs of just these count.
    pub fn last_verdict(&self, source: &str, plans: &[String]) -> Result<Option<String>, HistoryError> {
        let query = "SELECT verdict FROM runs WHERE source = ?1 AND ?2 IN ('[]', plans) AND state != 'cancelled'
            ORDER BY queued DESC LIMIT 1";
        let plans = serde_json::to_string(plans)?;
        Ok(self.connection.query_row(query, [source, &plans], |row| row.get(0)).optional()?.flatten())
    }

    pub fn trends(&self) -> Result<Vec<Trend>, HistoryError> {
        let query = "
            SELECT plan, test, name, quantity, unit, json_group_array(
                json_object('run', run, 'time', queued, 'value', value, 'uncertainty', uncertainty) ORDER BY age DESC) AS points_json
            FROM (SELECT *, row_number() OVER (PARTITION BY plan, test, name, quantity ORDER BY queued DESC) AS age
                FROM measurements JOIN runs ON run = id)
            WHERE age <= ? GROUP BY plan, test, name, quantity, unit ORDER BY plan, test, name";
        self.rows(query, [MAX_TREND_POINTS])
    }
}
