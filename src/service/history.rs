//! Results and measured values in SQLite. It is an index of the run folders, and can be made anew from them.

use std::path::{Path, PathBuf};

use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, Params, params};
use serde_json::{Map, Value};

use super::journal;
use super::record::RunRecord;
use crate::config::{FormatError, check_format};

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS runs (id TEXT PRIMARY KEY, source TEXT, state TEXT, queued TEXT, verdict TEXT,
        message TEXT, duration_ms INTEGER, bytes INTEGER);
    CREATE TABLE IF NOT EXISTS results (run TEXT REFERENCES runs ON DELETE CASCADE, test TEXT, name TEXT, verdict TEXT,
        code TEXT, duration_ms INTEGER);
    CREATE TABLE IF NOT EXISTS measurements (run TEXT REFERENCES runs ON DELETE CASCADE, test TEXT, name TEXT,
        quantity TEXT, value REAL, uncertainty REAL, unit TEXT);
    CREATE INDEX IF NOT EXISTS results_by_run ON results (run);
    CREATE INDEX IF NOT EXISTS measurements_by_run ON measurements (run);
    PRAGMA user_version = 1;";
/// How many of a test's last results are looked at.
const MAX_RECENT_RESULTS: u32 = 20;
const MAX_TREND_POINTS: u32 = 200;

#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    #[error("the history cannot be used: {0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("{0} was left as it is: {1}")]
    Format(PathBuf, FormatError),
}

pub struct History(Connection);

impl History {
    /// A damaged file is set aside. Where none can be written, as on a full disk, the history is kept in memory.
    pub fn open(state_dir: &Path) -> Result<Self, HistoryError> {
        let path = state_dir.join("history.sqlite");
        let open = || Self::prepare(Connection::open(&path)?, &path);
        let is_damage = |error: &rusqlite::Error| {
            matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
        };
        let opened = match open() {
            Err(HistoryError::Sqlite(error))
                if is_damage(&error) && std::fs::rename(&path, path.with_extension("damaged")).is_ok() =>
            {
                journal::storage_problem(&format!("the history was damaged, and is made anew: {error}"));
                open()
            }
            opened => opened,
        };
        match opened {
            Err(error @ HistoryError::Sqlite(_)) => {
                journal::storage_problem(&format!("{error}; it is kept in memory until the next start"));
                Self::in_memory()
            }
            opened => opened,
        }
    }

    pub fn in_memory() -> Result<Self, HistoryError> {
        Self::prepare(Connection::open_in_memory()?, Path::new(""))
    }

    fn prepare(connection: Connection, path: &Path) -> Result<Self, HistoryError> {
        let version: i64 = connection.query_row("PRAGMA user_version", [], |row| row.get(0))?;
        check_format((version != 0).then_some(version)).map_err(|why| HistoryError::Format(path.into(), why))?;
        if connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? != "ok" {
            return Err(
                rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT), None).into()
            );
        }
        connection.execute_batch("PRAGMA foreign_keys = ON")?;
        if version == 0 {
            connection.execute_batch(&format!("BEGIN; {SCHEMA} COMMIT;"))?;
        }
        Ok(Self(connection))
    }

    /// `result` is the run's `result.json`, or null.
    pub fn add(&mut self, record: &RunRecord, result: &Value, bytes: u64) -> Result<(), HistoryError> {
        let (run, transaction) = (serde_json::to_value(record).unwrap_or_default(), self.0.transaction()?);
        let [state, verdict] = ["state", "verdict"].map(|key| run[key].as_str());
        transaction.execute("DELETE FROM runs WHERE id = ?", [&record.id])?;
        let queued = record.queued.to_rfc3339_opts(chrono::SecondsFormat::Millis, true);
        let row = params![
            record.id,
            record.source,
            state,
            queued,
            verdict,
            record.message,
            run["duration_ms"].as_i64(),
            bytes as i64
        ];
        transaction.execute("INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        for test in result["tests"].as_array().into_iter().flatten() {
            let [id, name, verdict] = ["id", "name", "verdict"].map(|key| test[key].as_str());
            let code = test["reason"]["code"].as_str().or((test["flaky"] == true).then_some("flaky"));
            let row = params![record.id, id, name, verdict, code, test["duration_ms"].as_i64()];
            transaction.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", row)?;
            for measured in test["measurements"].as_array().into_iter().flatten() {
                let [name, quantity, unit] = ["name", "quantity", "unit"].map(|key| measured[key].as_str());
                let row = params![
                    record.id,
                    id,
                    name,
                    quantity,
                    measured["value"].as_f64(),
                    measured["uncertainty"].as_f64(),
                    unit
                ];
                transaction.execute("INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?, ?)", row)?;
            }
        }
        Ok(transaction.commit()?)
    }

    pub fn remove(&self, id: &str) -> Result<(), HistoryError> {
        Ok(self.0.execute("DELETE FROM runs WHERE id = ?", [id]).map(drop)?)
    }

    /// Each row as a JSON object. A column whose name ends in `_json` holds JSON.
    fn rows(&self, query: &str, parameters: impl Params) -> Result<Vec<Value>, HistoryError> {
        let mut statement = self.0.prepare(query)?;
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
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// The newest first.
    pub fn runs(&self, limit: u32, offset: u32) -> Result<Vec<Value>, HistoryError> {
        self.rows("SELECT * FROM runs ORDER BY queued DESC, id DESC LIMIT ? OFFSET ?", [limit, offset])
    }

    pub fn run(&self, id: &str) -> Result<Option<Value>, HistoryError> {
        Ok(self.rows("SELECT * FROM runs WHERE id = ?", [id])?.pop())
    }

    /// Of the last run from this source that was not cancelled.
    pub fn last_verdict(&self, source: &str) -> Option<String> {
        let query = "SELECT verdict FROM runs WHERE source = ? AND state != 'cancelled' ORDER BY queued DESC LIMIT 1";
        self.0.query_row(query, [source], |row| row.get(0)).ok()
    }

    /// A test is flaky if it passed on a retry, or went between passed and failed three times or more: twice is one bad build.
    pub fn tests(&self) -> Result<Vec<Value>, HistoryError> {
        let query = "
            WITH recent AS (SELECT * FROM (
                SELECT test, name, run, queued, results.verdict, code, row_number() OVER (PARTITION BY test ORDER BY queued DESC) AS age
                FROM results JOIN runs ON run = id) WHERE age <= ?),
            flips AS (SELECT test, count(*) FILTER (WHERE verdict != before) AS flips FROM (
                SELECT test, verdict, lag(verdict) OVER (PARTITION BY test ORDER BY age) AS before
                FROM recent WHERE verdict IN ('passed', 'failed')) GROUP BY test)
            SELECT test AS id, max(name) FILTER (WHERE age = 1) AS name, iif(flips >= 3 OR max(code = 'flaky'), 'true', 'false') AS flaky_json,
                json_group_array(json_object('run', run, 'verdict', verdict) ORDER BY age DESC) AS results_json
            FROM recent LEFT JOIN flips USING (test) GROUP BY test ORDER BY flaky_json DESC, test";
        self.rows(query, [MAX_RECENT_RESULTS])
    }

    pub fn trends(&self) -> Result<Vec<Value>, HistoryError> {
        let query = "
            SELECT test, name, quantity, unit, json_group_array(
                json_object('run', run, 'time', queued, 'value', value, 'uncertainty', uncertainty) ORDER BY age DESC) AS points_json
            FROM (SELECT *, row_number() OVER (PARTITION BY test, name, quantity ORDER BY queued DESC) AS age
                FROM measurements JOIN runs ON run = id)
            WHERE age <= ? GROUP BY test, name, quantity, unit ORDER BY test, name";
        self.rows(query, [MAX_TREND_POINTS])
    }
}
