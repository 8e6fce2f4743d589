//! A CSV file of parameters.

use std::path::Path;

use serde_json::Value;

use super::load::MAX_FILE_BYTES;
use crate::config::table::{DELIMITERS, Row, rows};
use crate::config::{Problem, SourceText};

/// A parameter table: names in the first row, and a test for each other row. Cells stay as they are written.
pub fn read(path: &Path) -> Result<Vec<Vec<(String, Value)>>, Problem> {
    let source = SourceText::read(path, MAX_FILE_BYTES)?;
    let names_in = |rows: &Vec<Row>| rows.first().map_or(0, |header| header.cells.len());
    let rows =
        DELIMITERS.iter().rev().map(|delimiter| rows(&source, *delimiter)).max_by_key(names_in).unwrap_or_default();
    let Some((header, rows)) = rows.split_first() else { return Ok(Vec::new()) };
    let values = |row: &Row| {
        if row.cells.len() != header.cells.len() || row.is_unclosed {
            return Err(Problem::new(
                path,
                Some(row.line),
                format!("the row does not have the header's {} cells", header.cells.len()),
            ));
        }
        let named = header.cells.iter().zip(&row.cells).filter(|(name, _)| !name.is_empty());
        Ok(named.map(|(name, cell)| (name.clone(), cell.as_str().into())).collect())
    };
    rows.iter().map(values).collect()
}
