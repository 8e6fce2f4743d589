//! The sheets of an xlsx workbook, as rows of text.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::LazyLock;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use regex::bytes::Regex;

use super::load::MAX_FILE_BYTES;
use crate::config::Problem;
use crate::config::table::Row;
use crate::util::files::{self, MIB};

const MAX_UNPACKED_BYTES: u64 = 128 * MIB;
const MAX_COLUMNS: usize = 256;

type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub rows: Vec<Row>,
    /// Cells that are merged downwards: the column, and the first and last line.
    pub merged: Vec<(usize, usize, usize)>,
    /// Formulas that no spreadsheet program has worked out: the column and the line.
    pub uncomputed: Vec<(usize, usize)>,
    /// Numbers with decimals, whose zeros at the end are lost: the column and the line.
    pub fractions: Vec<(usize, usize)>,
}

#[expect(clippy::expect_used, reason = "a constant pattern")]
static STRIKE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"<(\w+:)?strike(\s+val=["'](1|true)["'])?\s*/?>"#).expect("the pattern is valid"));

pub fn sheets(path: &Path, problems: &mut Vec<Problem>) -> Result<Vec<Sheet>, Problem> {
    let bytes = files::read(path, MAX_FILE_BYTES).map_err(|error| Problem::new(path, None, error))?;
    let (sheets, has_strike) = read(&bytes).map_err(|why| {
        Problem::new(path, None, format!("it cannot be read as a workbook: {why}. Save it as .xlsx, with no password"))
    })?;
    let struck = "it has a style for struck-out text, and such text is run like any other; delete what should not run";
    problems.extend(has_strike.then(|| Problem { is_warning: true, ..Problem::new(path, None, struck) }));
    Ok(sheets)
}

/// The visible sheets, each under its name, with a tab between two cells.
pub fn workbook_text(bytes: &[u8]) -> Outcome<String> {
    let text = |sheet: &Sheet| {
        let rows = sheet.rows.iter().map(|row| row.cells.join("\t").replace('\n', " ") + "\n");
        format!("Sheet {}:\n{}\n", sheet.name, rows.collect::<String>())
    };
    Ok(read(bytes)?.0.iter().filter(|sheet| !sheet.is_hidden).map(text).collect())
}

/// Also tells whether any text or style is struck out.
fn read(bytes: &[u8]) -> Outcome<(Vec<Sheet>, bool)> {
    let (mut archive, mut unpacked) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    let mut has_strike = false;
    // The sizes that an archive states need not be true.
    for index in 0..archive.len() {
        let mut part = Vec::new();
        unpacked += archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut part)? as u64;
        has_strike |= STRIKE.is_match(&part);
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(format!("it unpacks to more than the limit of {} MiB", MAX_UNPACKED_BYTES / MIB).into());
        }
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let listed = workbook.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut budget = MAX_UNPACKED_BYTES as usize;
    listed
        .map(|listed| {
            Ok(Sheet {
                is_hidden: listed.visible != SheetVisible::Visible,
                ..sheet(&mut workbook, listed.name, &mut budget)?
            })
        })
        .collect::<Outcome<_>>()
        .map(|sheets| (sheets, has_strike))
}

/// `budget` is in bytes. Cells share their texts in the file, and here they do not.
fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: String, budget: &mut usize) -> Outcome<Sheet> {
    let merged = workbook.merge_cells_by_sheet_name(&name)?.into_iter();
    let merged = merged.map(|cells| (cells.start.1 as usize, cells.start.0 as usize + 1, cells.end.0 as usize + 1));
    let (mut lines, mut uncomputed, mut fractions) = (BTreeMap::<usize, Vec<String>>::new(), Vec::new(), Vec::new());
    let mut reader = workbook.worksheet_cells_reader(&name)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata()? {
        let (line, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
        uncomputed.extend((cell.formula.is_some() && cell.value == DataRef::Empty).then_some((column, line)));
        fractions
            .extend(matches!(cell.value, DataRef::Float(number) if number.fract() != 0.0).then_some((column, line)));
        let text = Data::from(cell.value).to_string().trim().replace("\r\n", "\n");
        if text.is_empty() || column >= MAX_COLUMNS {
            continue;
        }
        let cells = lines.entry(line).or_default();
        let more = (column + 1).saturating_sub(cells.len());
        *budget = budget
            .checked_sub(text.len() + more * size_of::<String>())
            .ok_or_else(|| format!("its cells hold more than the limit of {} MiB", MAX_UNPACKED_BYTES / MIB))?;
        cells.resize(cells.len() + more, String::new());
        cells[column] = text;
    }
    let rows = lines.into_iter().map(|(line, cells)| Row { line, cells, is_unclosed: false }).collect();
    Ok(Sheet {
        name,
        is_hidden: false,
        rows,
        merged: merged.filter(|(_, first, last)| first < last).collect(),
        uncomputed,
        fractions,
    })
}
