//! Tables: rows of texts that stand in columns, mostly under a row of headers.

mod body;
mod headers;
mod headless;

use super::{Screen, Widget, highlight};
use crate::geometry::Rect;
use crate::layout::{Element, Word};

/// In letter heights, from one row's middle to the next.
const MAX_PITCH: i32 = 7;

#[derive(Clone, Debug)]
pub struct Table {
    /// With its headers.
    pub rect: Rect,
    /// From left to right.
    pub headers: Vec<Element>,
    /// Each as wide as the table.
    pub rows: Vec<Rect>,
    /// The box of each header, where they form one bar.
    cells: Vec<Rect>,
    /// No row follows that could not be read as one.
    pub(super) is_whole: bool,
}

impl Table {
    /// The header that something in the table stands under.
    pub fn header_of(&self, cell: Rect) -> Option<&Element> {
        if let Some(at) = self.cells.iter().position(|own| spans(*own, cell)) {
            return self.headers.get(at);
        }
        let nearest =
            self.headers.iter().min_by_key(|header| header.rect.gap_x(cell).max(0) * 1000 + shift(header.rect, cell));
        nearest.filter(|header| header.rect.gap_x(cell) < 2 * header.size)
    }
}

fn spans(header: Rect, cell: Rect) -> bool {
    header.x <= cell.x && cell.right() <= header.right()
}

/// How far two texts are from being aligned by their left, their middle or their right.
fn shift(a: Rect, b: Rect) -> i32 {
    [a.x - b.x, a.centre().x - b.centre().x, a.right() - b.right()].map(i32::abs).into_iter().min().unwrap_or(0)
}

/// Whether the texts stand on one line, or have their middles on one.
fn are_level(row: &[&Element]) -> bool {
    let Some(first) = row.iter().min_by_key(|text| text.rect.h) else { return true };
    let is_near = |a: i32, b: i32| (a - b).abs() <= 2 + first.cap_height() / 8;
    let middle = |text: &Element| text.baseline() - text.cap_height() / 2;
    row.iter().all(|text| is_near(text.baseline(), first.baseline()) || is_near(middle(text), middle(first)))
}

/// The screen's texts, with those parted that were read across two narrow columns.
pub fn with_cells_apart(screen: &Screen) -> Vec<Element> {
    let header_rows = headers::rows(screen);
    let begins_column = |word: &Word| {
        let is_flush = |text: &Element| text.rect.x.abs_diff(word.rect.x) <= 2;
        let is_its_header = |header: &&Element| {
            let is_cell =
                |text: &Element| text.rect.y > header.rect.bottom() && text.rect.gap_y(word.rect) < 4 * word.size;
            is_flush(header)
                && header.rect.bottom() < word.rect.y
                && highlight::cell(screen, header).is_some()
                && screen.texts.iter().any(|text| is_flush(text) && is_cell(text))
        };
        header_rows.iter().any(|headers| headers[1..].iter().any(is_its_header))
    };
    let parted = |text: &Element| {
        Vec::from_iter(text.words.chunk_by(|_, next| !begins_column(next)).map(|words| Element::new(words.into())))
    };
    screen.texts.iter().flat_map(parted).collect()
}

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Table> {
    let mut found: Vec<Table> = Vec::new();
    for mut headers in headers::rows(screen) {
        // A row of one table may be in line with the headers of the next.
        headers.retain(|header| !found.iter().any(|table| table.rect.contains(header.rect.centre())));
        found.extend((headers.len() >= 2).then(|| body::under(screen, known, &headers)).flatten());
    }
    found.extend(headless::find(screen, known, &found));
    found
}
