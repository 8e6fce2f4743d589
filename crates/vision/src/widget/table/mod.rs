//! Tables: rows of texts that stand in columns, mostly under a row of headers.

mod body;
mod headers;
mod headless;

use super::{Kind, Screen, Widget, bars, highlight};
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
    pub is_whole: bool,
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

/// A column of icons or buttons, such as a bin for each row, has no header.
fn take_in_controls(screen: &Screen, known: &[Widget], table: &mut Table) {
    let buttons = || known.iter().filter(|own| own.kind == Kind::Button).map(|own| own.rect);
    let (own, card) = (table.rect, screen.card_around(table.rows[0].grown(-2 * screen.size, -2)));
    let beside = |row: &Rect| {
        let is_beside = |icon: &Rect| {
            let way = if icon.x > own.x {
                Rect::from_edges(own.right(), row.y, icon.right(), row.bottom())
            } else {
                Rect::from_edges(icon.x, row.y, own.x, row.bottom())
            };
            icon.gap_x(own) >= 0
                && icon.centre().y.abs_diff(row.centre().y) as i32 <= row.h / 4
                && screen.card_around(*icon) == card
                && !screen.texts_in(way).any(|text| text.is_label() && !buttons().any(|own| own.encloses(text.rect)))
        };
        Vec::from_iter(
            screen
                .glyphs
                .iter()
                .map(|glyph| glyph.rect)
                .chain(buttons().filter(|own| own.h <= row.h && own.x > table.rect.x))
                .filter(is_beside),
        )
    };
    let rows: Vec<Vec<Rect>> = table.rows.iter().map(beside).collect();
    let is_in_each_row = |icon: &&Rect| rows.iter().all(|row| row.iter().any(|other| other.gap_x(**icon) < 0));
    let (left, right) = rows[0].iter().filter(is_in_each_row).fold((own.x, own.right()), |(left, right), icon| {
        (left.min(icon.x - screen.size), right.max(icon.right() + screen.size))
    });
    for rect in table.rows.iter_mut().chain([&mut table.rect]) {
        *rect = rect.union(Rect::from_edges(left, rect.y, right, rect.bottom()));
    }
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
        // A tab bar looks like the headers of the real ones.
        let is_only_row = |table: &Table| matches!(table.rows[..], [only] if only.contains(headers[0].rect.centre()));
        if let Some(at) = found.iter().position(is_only_row)
            && let Some(real) = body::under(screen, known, &headers).filter(|own| own.rows.len() > 1)
        {
            found[at] = real;
            continue;
        }
        // A row of one table may be in line with the headers of the next.
        headers.retain(|header| !found.iter().any(|table| table.rect.contains(header.rect.centre())));
        found.extend((headers.len() >= 2).then(|| body::under(screen, known, &headers)).flatten());
    }
    found.retain(|table| {
        !bars::is_one_underlined(screen, table.headers.iter().collect())
            && !bars::are_folder_tabs(screen, &table.headers)
    });
    found.extend(headless::find(screen, known, &found));
    found.iter_mut().for_each(|table| take_in_controls(screen, known, table));
    found
}
