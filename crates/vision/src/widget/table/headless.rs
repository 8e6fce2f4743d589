//! Lists whose rows have several columns and no headers, as a playlist has.

use super::{MAX_PITCH, Table, are_level, shift};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::text::is_unit;
use crate::widget::{Kind, Screen, Widget};

const MIN_ROWS: usize = 3;
/// An even number of columns may be labels and their values.
const COLUMNS: [usize; 2] = [3, 5];

/// `tables` are those with headers.
pub fn find(screen: &Screen, known: &[Widget], tables: &[Table]) -> Vec<Table> {
    let is_cell = |text: &&Element| {
        let is_its_own = |own: &Widget| {
            !own.is_tentative
                && own.kind != Kind::Lamp
                && [&own.label, &own.text].iter().any(|part| part.as_ref() == Some(text))
        };
        (text.is_label() || text.is_tag() || text.is_quantity() && text.is_sure())
            && !known.iter().any(is_its_own)
            && !tables.iter().any(|table| table.rect.contains(text.rect.centre()))
    };
    let mut texts: Vec<(Option<Rect>, &Element)> =
        screen.texts.iter().filter(is_cell).map(|text| (screen.card_around(text.rect), text)).collect();
    texts.sort_by_key(|(card, text)| (card.map(|own| (own.x, own.y, own.area())), text.rect.centre().y));
    let row = |texts: &[(Option<Rect>, &'_ Element)]| {
        let mut row: Vec<Element> = texts.iter().map(|(_, text)| (*text).clone()).collect();
        row.sort_by_key(|text| text.rect.x);
        row
    };
    let rows: Vec<Vec<Element>> = texts.chunk_by(|a, b| a.0 == b.0 && a.1.rect.shares_row(b.1.rect)).map(row).collect();
    let goes_on = |a: &Vec<Element>, b: &Vec<Element>| {
        a.len() == b.len()
            && a.iter().zip(b).all(|(a, b)| shift(a.rect, b.rect) <= 3)
            && (1..=MAX_PITCH * screen.size).contains(&(b[0].baseline() - a[0].baseline()))
    };
    rows.chunk_by(goes_on).filter_map(|rows| table(screen, rows)).collect()
}

fn table(screen: &Screen, rows: &[Vec<Element>]) -> Option<Table> {
    let pitches: Vec<i32> = rows.array_windows().map(|[a, b]| b[0].baseline() - a[0].baseline()).collect();
    let is_row = |row: &Vec<Element>| {
        // The captions of a grid of tiles are all alike.
        let are_alike = row.iter().all(|text| text.is_label() && text.has_style_of(&row[0]));
        are_level(&Vec::from_iter(row))
            && !are_alike
            && row.iter().any(Element::is_label)
            && !row.iter().any(|text| is_unit(&text.text) || text.text.ends_with(':'))
    };
    let is_table = rows.len() >= MIN_ROWS
        && COLUMNS.contains(&rows[0].len())
        && pitches.iter().all(|pitch| pitch.abs_diff(pitches[0]) <= 3)
        && rows.iter().all(is_row);
    let whole = rows.iter().flatten().map(|text| text.rect).reduce(Rect::union).filter(|_| is_table)?;
    let (whole, pitch) = (whole.grown(2 * screen.size, 0), pitches[0]);
    let place =
        |row: &Vec<Element>| Rect { y: row[0].baseline() - (row[0].cap_height() + pitch) / 2, h: pitch, ..whole };
    let places: Vec<Rect> = rows.iter().map(place).collect();
    // A row that lacks a cell, or has one more, may come before or after.
    let is_in_step = |text: &Element| {
        let steps = [text.baseline() - rows[rows.len() - 1][0].baseline(), rows[0][0].baseline() - text.baseline()];
        steps.iter().any(|step| step.abs_diff(pitch) <= 3) && rows[0].iter().any(|own| shift(own.rect, text.rect) <= 3)
    };
    Some(Table {
        rect: places.iter().copied().reduce(Rect::union)?.clipped(screen.bounds),
        headers: Vec::new(),
        rows: places,
        cells: Vec::new(),
        is_whole: !screen.texts.iter().any(|text| is_in_step(text) && text.cap_height() <= rows[0][0].cap_height() + 1),
    })
}
