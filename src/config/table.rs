//! CSV files as spreadsheets save them.

use super::SourceText;

pub const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// A quote in it is never closed, so that it has swallowed the rest of the file.
    pub is_unclosed: bool,
}

impl Row {
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }
}

/// The rows that are not empty, without Excel's `sep=` line.
pub fn rows(source: &SourceText, delimiter: u8) -> Vec<Row> {
    const END_MARK: &str = "\u{0}end of the file\u{0}";
    // A last line of our own comes out as a row of its own only if every quote was closed.
    let text = format!("{}\n{END_MARK}", source.text);
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        Row {
            line: source.line_at(start + text[start..].bytes().take_while(|byte| *byte == b'\n').count()),
            is_unclosed: record.iter().any(|cell| cell.ends_with(END_MARK)),
            cells: record.iter().map(|cell| cell.trim().into()).collect(),
        }
    };
    let is_content = |row: &Row| {
        row.cells != [END_MARK]
            && !row.cells.concat().is_empty()
            && !row.cell(Some(0)).to_lowercase().starts_with("sep=")
    };
    reader.records().flatten().map(row).filter(is_content).collect()
}
