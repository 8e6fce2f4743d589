//! The sheets of an xlsx workbook, as rows of text.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::load::MAX_FILE_BYTES;
use super::table::Row;
use crate::config::Problem;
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
}

pub fn sheets(path: &Path) -> Result<Vec<Sheet>, Problem> {
    let bytes = files::read(path, MAX_FILE_BYTES).map_err(|error| Problem::new(path, None, error))?;
    read(&bytes).map_err(|why| {
        Problem::new(path, None, format!("it cannot be read as a workbook: {why}. Save it as .xlsx, with no password"))
    })
}

fn read(bytes: &[u8]) -> Outcome<Vec<Sheet>> {
    let (mut archive, mut unpacked) = (zip::ZipArchive::new(Cursor::new(bytes))?, 0);
    // The sizes that an archive states need not be true.
    for index in 0..archive.len() {
        unpacked += io::copy(&mut archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1), &mut io::sink())?;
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
        .collect()
}

/// `budget` is in bytes. Cells share their texts in the file, and here they do not.
fn sheet(workbook: &mut Xlsx<Cursor<&[u8]>>, name: String, budget: &mut usize) -> Outcome<Sheet> {
    let merged = workbook.merge_cells_by_sheet_name(&name)?.into_iter();
    let merged = merged.map(|cells| (cells.start.1 as usize, cells.start.0 as usize + 1, cells.end.0 as usize + 1));
    let (mut lines, mut uncomputed) = (BTreeMap::<usize, Vec<String>>::new(), Vec::new());
    let mut reader = workbook.worksheet_cells_reader(&name)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata()? {
        let (line, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
        uncomputed.extend((cell.formula.is_some() && cell.value == DataRef::Empty).then_some((column, line)));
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
    })
}
