//! A tag list in a CSV file, whose columns are the keys of a tag.

use std::path::Path;

use serde_json::{Map, Value};

use super::Place;
use super::tag::{TagTable, plain};
use crate::config::table::{self, DELIMITERS, Row};
use crate::config::{Problem, SourceText};
use crate::util::files::MIB;

const MAX_FILE_BYTES: u64 = 8 * MIB;

/// A key, and then the other names of its column.
pub type Column = &'static [&'static str];

const NAME: Column = &["name", "tag", "tag name", "signal", "signal name", "symbol", "variable"];
const COLUMNS: [Column; 9] = [
    NAME,
    &["type", "data type"],
    &["scale", "factor", "scale factor", "scaling", "multiplier", "gain"],
    &["offset"],
    &["unit", "units"],
    &["min", "minimum"],
    &["max", "maximum"],
    &["default", "initial value", "start value"],
    &["values"],
];
const NUMBERS: [&str; 5] = ["scale", "offset", "min", "max", "bit"];
const REMARKS: [&str; 6] = ["", "comment", "description", "note", "notes", "remark"];

pub struct ListedTag<P> {
    pub line: usize,
    pub name: String,
    pub table: TagTable<P>,
}

/// A column that is not understood is left out with a warning, as an export has many.
pub fn read<P: Place>(path: &Path, warnings: &mut Vec<String>) -> Result<Vec<Result<ListedTag<P>, Problem>>, Problem> {
    let source = SourceText::read(path, MAX_FILE_BYTES)?;
    let key_of = |title: &String| {
        let mut columns = COLUMNS.iter().chain(P::COLUMNS);
        columns.find(|names| names.iter().any(|name| plain(name) == plain(title))).map(|names| names[0])
    };
    let is_header = |row: &Row| {
        let keys: Vec<_> = row.cells.iter().filter_map(key_of).collect();
        keys.len() > 1 && keys.contains(&NAME[0])
    };
    let from_header = |delimiter: &u8| {
        let mut rows = table::rows(&source, *delimiter);
        rows.iter().position(is_header).map(|header| (rows.split_off(header), *delimiter))
    };
    let Some((rows, delimiter)) = DELIMITERS.iter().find_map(from_header) else {
        let example = P::COLUMNS[0][0];
        return Err(Problem::new(
            path,
            None,
            format!("it has no header row with columns such as `name` and `{example}`"),
        ));
    };
    let header = &rows[0];
    let keys: Vec<_> = header.cells.iter().map(key_of).collect();
    for (column, (title, key)) in header.cells.iter().zip(&keys).enumerate() {
        match key {
            Some(key) if keys[..column].contains(&Some(key)) => {
                return Err(Problem::new(path, Some(header.line), format!("two columns give the `{key}`; keep one")));
            }
            None if !REMARKS.contains(&plain(title).as_str()) => {
                warnings.push(format!("{}: the column `{title}` is not used", path.display()));
            }
            _ => {}
        }
    }
    let tag = |row: &Row| listed_tag(row, &keys, delimiter).map_err(|why| Problem::new(path, Some(row.line), why));
    Ok(rows[1..].iter().map(tag).collect())
}

fn listed_tag<P: Place>(row: &Row, keys: &[Option<&str>], delimiter: u8) -> Result<ListedTag<P>, String> {
    if row.is_unclosed {
        return Err("a quote is never closed".into());
    }
    if row.cells.iter().skip(keys.len()).any(|cell| !cell.is_empty()) {
        return Err("the row has more cells than the header; put a cell with a separator in quotes".into());
    }
    let filled =
        keys.iter().zip(&row.cells).filter_map(|(key, cell)| Some(((*key)?, cell)).filter(|_| !cell.is_empty()));
    let typed = filled.map(|(key, cell)| Ok((key.to_string(), value(key, cell, delimiter)?)));
    let mut entries = typed.collect::<Result<Map<_, _>, String>>()?;
    let Some(Value::String(name)) = entries.remove(NAME[0]) else { return Err("the row has no name".into()) };
    let table = serde_json::from_value(entries.into()).map_err(|error| format!("`{name}`: {error}"))?;
    Ok(ListedTag { line: row.line, name, table })
}

fn value(key: &str, cell: &str, delimiter: u8) -> Result<Value, String> {
    let number = cell.replace(',', ".").replace('−', "-").parse::<f64>().ok().filter(|number| number.is_finite());
    // Where commas part the cells, a comma in a number is as likely to part thousands.
    let has_groups = |(whole, rest): (&str, &str)| rest.len() == 3 && whole.trim_start_matches('-') != "0";
    Ok(match (key, number) {
        (key, Some(_)) if key != NAME[0] && delimiter == b',' && cell.split_once(',').is_some_and(has_groups) => {
            return Err(format!("the {key} \"{cell}\" is ambiguous; write it with a decimal point, or with no comma"));
        }
        (key, Some(number)) if NUMBERS.contains(&key) || key == "default" => number.into(),
        (key, None) if NUMBERS.contains(&key) => return Err(format!("the {key} \"{cell}\" is no number")),
        ("values", _) => {
            let entries = cell.split([';', ',', '|', '\n']).map(str::trim).filter(|entry| !entry.is_empty());
            let numbered = |entry: &str| entry.split_once(['=', ':']).map(|(n, name)| (n.into(), name.trim().into()));
            entries.clone().map(numbered).collect::<Option<Map<_, _>>>().map_or_else(|| entries.collect(), Value::from)
        }
        _ => cell.into(),
    })
}
