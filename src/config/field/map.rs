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
const REMARKS: [&str; 8] = ["", "comment", "comments", "description", "note", "notes", "remark", "remarks"];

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
    let filled = keys
        .iter()
        .zip(&row.cells)
        .filter_map(|(key, cell)| Some(((*key)?, cell)).filter(|_| !["", "-", "n/a"].contains(&&*cell.to_lowercase())));
    let typed = filled.map(|(key, cell)| Ok((key.to_string(), value(key, cell, delimiter)?)));
    let mut entries = typed.collect::<Result<Map<_, _>, String>>()?;
    let Some(Value::String(name)) = entries.remove(NAME[0]) else { return Err("the row has no name".into()) };
    let table = serde_json::from_value(entries.into()).map_err(|error| format!("`{name}`: {error}"))?;
    Ok(ListedTag { line: row.line, name, table })
}

/// `Err` for one that is a thousand times larger if its only separator parts thousands.
fn number(cell: &str, delimiter: u8) -> Result<Option<f64>, ()> {
    let digits = cell.replace([' ', '\u{a0}', '\u{202f}', '\''], "").replace('−', "-");
    let (whole, fraction) = digits.rsplit_once(['.', ',']).unwrap_or((&digits, ""));
    let separator = digits[whole.len()..].chars().next();
    // Spreadsheets that write decimal commas part their cells with semicolons.
    let is_usual = separator == Some(if delimiter == b';' { ',' } else { '.' });
    let has_groups = whole.contains(['.', ',']);
    let could_be_thousands = fraction.len() == 3 && !["", "0"].contains(&whole.trim_start_matches('-'));
    let is_grouped_well = whole.split(['.', ',']).skip(1).all(|group| group.len() == 3)
        && separator.is_none_or(|separator| !whole.contains(separator));
    let joined =
        if separator.is_some() { format!("{}.{fraction}", whole.replace(['.', ','], "")) } else { digits.clone() };
    match joined.parse::<f64>().ok().filter(|number| number.is_finite() && is_grouped_well) {
        Some(_) if could_be_thousands && !is_usual && !has_groups => Err(()),
        number => Ok(number),
    }
}

fn value(key: &str, cell: &str, delimiter: u8) -> Result<Value, String> {
    let is_numeric = NUMBERS.contains(&key) || key == "default";
    let ambiguous =
        |()| format!("the {key} \"{cell}\" is ambiguous; write it with no separator, or with a fourth decimal");
    Ok(match (key, if is_numeric { number(cell, delimiter).map_err(ambiguous)? } else { None }) {
        (_, Some(number)) => number.into(),
        (key, None) if NUMBERS.contains(&key) => return Err(format!("the {key} \"{cell}\" is no number")),
        ("values", _) => {
            let entries = cell.split([';', ',', '|', '\n']).map(str::trim).filter(|entry| !entry.is_empty());
            let numbered = |entry: &str| entry.split_once(['=', ':']).map(|(n, name)| (n.into(), name.trim().into()));
            entries.clone().map(numbered).collect::<Option<Map<_, _>>>().map_or_else(|| entries.collect(), Value::from)
        }
        _ => cell.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn a_number_is_read_as_it_is_meant_or_not_at_all() {
        for (cell, delimiter, meant) in [
            ("12,000.25", b',', Ok(Some(12_000.25))),
            ("-12.000,25", b';', Ok(Some(-12_000.25))),
            ("12 000,125", b';', Ok(Some(12_000.125))),
            ("0,125", b',', Ok(Some(0.125))),
            ("1.125", b',', Ok(Some(1.125))),
            ("1,5E-02", b';', Ok(Some(0.015))),
            ("1.125", b';', Err(())),
            ("1,125", b'\t', Err(())),
            ("1,2,3", b';', Ok(None)),
            ("1.2,5", b';', Ok(None)),
            ("NaN", b',', Ok(None)),
        ] {
            assert_eq!(number(cell, delimiter), meant, "{cell}");
        }
    }
}
