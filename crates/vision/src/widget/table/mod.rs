//! Tables: a row of headers, and rows of texts that stand under them.

use super::{Kind, Screen, Widget, greyed, highlight};
use crate::geometry::Rect;
use crate::layout::{Element, Word};
use crate::picture::channel_distance;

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

/// The screen's texts, with those parted that were read across two narrow columns.
pub fn with_cells_apart(screen: &Screen) -> Vec<Element> {
    let header_rows = header_rows(screen);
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
    for mut headers in header_rows(screen) {
        // A row of one table may be in line with the headers of the next.
        headers.retain(|header| !found.iter().any(|table| table.rect.contains(header.rect.centre())));
        found.extend((headers.len() >= 2).then(|| under(screen, known, &headers)).flatten());
    }
    found
}

/// Each run of short labels that have one line, one style and one card, from the top.
fn header_rows<'a>(screen: &'a Screen) -> Vec<Vec<&'a Element>> {
    let mut texts: Vec<&Element> = screen.texts.iter().filter(|text| text.letters() > 0 && text.is_sure()).collect();
    texts.sort_by_key(|text| text.rect.x);
    let mut runs: Vec<Vec<&Element>> = Vec::new();
    let begins_next = |run: &[&Element], text: &Element| run.len() > 1 && run[0].text == text.text;
    for text in
        texts.into_iter().filter(|text| text.words.len() <= 4 && !text.is_quantity() && !text.text.ends_with(':'))
    {
        let goes_on = |run: &&mut Vec<&Element>| {
            // A header that comes again begins the next table.
            !begins_next(run, text)
                && run.last().is_some_and(|last| {
                    last.rect.shares_row(text.rect)
                        && last.has_style_of(text)
                        && screen.card_around(last.rect) == screen.card_around(text.rect)
                        && channel_distance(&screen.ground_around(last.rect), &screen.ground_around(text.rect)) < 12
                })
        };
        match runs
            .iter_mut()
            .rev()
            .find(|run| run[0].rect.shares_row(text.rect) && begins_next(run, text) || goes_on(run))
            .filter(goes_on)
        {
            Some(run) => run.push(text),
            None => runs.push(vec![text]),
        }
    }
    // The lit one of a row of tabs has another style, and leaves a gap.
    let has_gap = |[before, after]: &[&Element; 2]| {
        let is_between = |text: &Element| before.rect.right() < text.rect.x && text.rect.right() < after.rect.x;
        screen.texts.iter().any(|text| text.is_label() && text.rect.shares_row(before.rect) && is_between(text))
    };
    runs.retain(|run| run.len() >= 2 && !run.array_windows().any(has_gap));
    runs.sort_by_key(|run| run[0].rect.y);
    runs
}

fn under(screen: &Screen, known: &[Widget], headers: &[&Element]) -> Option<Table> {
    let (head, size) = (headers.iter().map(|header| header.rect).reduce(Rect::union)?, headers[0].cap_height());
    let below = screen.texts.iter().filter(|text| text.rect.y >= head.bottom() && text.rect.gap_x(head) < 0);
    let mut below: Vec<&Element> =
        below.filter(|text| text.is_label() || text.is_tag() || text.is_quantity() || text.words.len() > 1).collect();
    below.sort_by_key(|text| text.rect.centre().y);
    let (cells, max_pitch) = (header_bar(screen, headers), MAX_PITCH * size.max(screen.size));
    let column = |text: &Element| {
        // A header in the middle of its box may stand over texts that are flush left.
        let is_ruled = |header: &Element| {
            let cells = highlight::cell(screen, header).zip(highlight::cell(screen, text));
            cells.is_some_and(|(own, other)| spans(own, text.rect) && own.w.abs_diff(other.w) <= 2)
        };
        // The text of a badge or a button is set in.
        let padded = || {
            let dot =
                known.iter().find(|own| own.kind.is_toggle() && own.label.as_ref() == Some(text)).map(|own| own.rect);
            let edge = screen.box_around(text.rect).filter(|own| own.w < text.rect.w + 8 * size).or(dot)?.x;
            headers.iter().position(|header| (-3..=3 * size / 2).contains(&(edge - header.rect.x)))
        };
        let aligned =
            || headers.iter().position(|header| shift(header.rect, text.rect) <= 3 * size / 2 || is_ruled(header));
        cells.iter().position(|own| spans(*own, text.rect)).or_else(aligned).or_else(padded)
    };
    let toggles = || known.iter().filter(|widget| widget.kind.is_toggle() && !widget.is_tentative);
    // Columns of check boxes under their titles are a form.
    let is_caption = |text: &&&Element| toggles().any(|widget| widget.label.as_ref() == Some(text));
    let (mut rows, mut middles): (Vec<&[&Element]>, _) = (Vec::new(), vec![head.centre().y]);
    let (mut full, mut is_whole) = (0, true);
    for row in below.chunk_by(|a, b| a.rect.shares_row(b.rect)) {
        let mut columns: std::collections::BTreeSet<usize> = row.iter().filter_map(|text| column(text)).collect();
        let fits = columns.len() == row.len() && row.iter().filter(is_caption).count() <= 1;
        let in_row = known.iter().filter(|own| own.kind.is_toggle() && own.rect.shares_row(row[0].rect));
        columns.extend(in_row.filter_map(|toggle| cells.iter().position(|own| spans(*own, toggle.rect))));
        // The box of a text may have taken in a rule.
        let before = middles[middles.len() - 1];
        let middle = row.iter().min_by_key(|text| text.rect.h).map_or(before, |text| text.baseline() - size / 2);
        let is_regular = match middles[..] {
            [_, .., a, b] => 4 * (middle - b).abs_diff(b - a) as i32 <= b - a,
            _ => middle - before <= max_pitch,
        };
        let is_full = columns.len() >= 2 && 2 * columns.len() >= headers.len();
        // A line of text below the table may happen to begin near two of its columns.
        let is_flush =
            |above: &&[&Element]| row.iter().any(|cell| above.iter().any(|own| shift(own.rect, cell.rect) <= 3));
        // Under a bar of headers, a row may have empty cells, and a tree sets its rows in.
        if !fits || !is_regular || cells.is_empty() && !(is_full && rows.last().is_none_or(is_flush)) {
            is_whole = !(is_full && rows.last().is_some_and(is_flush) && middle - before <= max_pitch);
            break;
        }
        rows.push(row);
        middles.push(middle);
        full = if is_full { rows.len() } else { full };
    }
    is_whole &= full == rows.len();
    rows.truncate(full);
    middles.truncate(full + 1);
    let is_entry = |text: &&Element| {
        known.iter().any(|own| {
            matches!(own.kind, Kind::Field | Kind::Dropdown | Kind::Spinbox) && own.text.as_ref() == Some(text)
        })
    };
    let last = rows.last().filter(|last| rows.len() >= 2 || headers.len() >= 3 && !last.iter().all(is_entry))?;
    // Columns of fields and buttons that stand apart are a form.
    let is_button =
        |text: &&Element| known.iter().any(|own| own.kind == Kind::Button && own.label.as_ref() == Some(text));
    let are_apart = highlight::cell(screen, headers[0])
        .zip(highlight::cell(screen, rows[0][0]))
        .is_some_and(|(a, b)| a.gap_y(b) > 4);
    if are_apart && headers.iter().chain(last.iter()).all(|text| is_entry(text) || is_button(text)) {
        return None;
    }
    // Large numbers under small captions are read-outs.
    if last.iter().all(|cell| 4 * cell.cap_height() > 5 * size + 2) {
        return None;
    }
    let stands_out = |cell: &&Element| column(cell).is_some_and(|at| is_set_off(screen, headers[at], cell));
    let is_headed = |row: &&&[&Element]| row.iter().all(stands_out);
    // Words over a column of numbers are headers, however they look.
    let is_numeric =
        |at: usize| rows.iter().all(|row| row.iter().any(|cell| column(cell) == Some(at) && cell.is_quantity()));
    let has_numbers =
        headers.len() >= 3 && rows.len() >= 2 && (0..headers.len()).any(is_numeric) && !last.iter().any(is_entry);
    if 2 * rows.iter().filter(is_headed).count() <= rows.len() && !has_numbers || !is_one_piece(screen, headers, last) {
        return None;
    }
    let whole = rows.iter().copied().flatten().fold(head, |whole, text| whole.union(text.rect)).grown(2 * size, 0);
    let pitch = middles[middles.len() - 1] - middles[middles.len() - 2];
    let rows: Vec<Rect> = middles[1..].iter().map(|middle| Rect { y: middle - pitch / 2, h: pitch, ..whole }).collect();
    let rect = rows.iter().fold(whole.grown(0, size / 2), |all, row| all.union(*row)).clipped(screen.bounds);
    Some(Table { rect, headers: headers.iter().copied().cloned().collect(), rows, cells, is_whole })
}

/// The boxes of the headers if they touch each other, and else none.
fn header_bar(screen: &Screen, headers: &[&Element]) -> Vec<Rect> {
    let cells: Option<Vec<Rect>> = headers.iter().map(|header| highlight::cell(screen, header)).collect();
    let is_bar = |cells: &Vec<Rect>| {
        cells.array_windows().all(|[a, b]| (0..=4).contains(&a.gap_x(*b)) && a.h.abs_diff(b.h) <= 2)
    };
    // A row of tabs goes on with the lit one.
    let has_lit_tab = |cells: &Vec<Rect>| {
        let bar = cells.iter().copied().fold(cells[0], Rect::union);
        let is_lit = |text: &Element| {
            channel_distance(&screen.ground_around(text.rect), &screen.ground_around(headers[0].rect)) >= 12
        };
        screen
            .texts_in(bar.grown(cells[0].w, 0))
            .any(|text| text.is_label() && text.baseline().abs_diff(headers[0].baseline()) <= 2 && is_lit(text))
    };
    cells.filter(|cells| is_bar(cells) && !has_lit_tab(cells)).unwrap_or_default()
}

/// By its ground, its colour, its box or its weight.
fn is_set_off(screen: &Screen, header: &Element, cell: &Element) -> bool {
    let [(ink, ground), (cell_ink, cell_ground)] = [header, cell].map(|text| greyed::colors(screen, text));
    channel_distance(&ground, &cell_ground) >= 6
        || channel_distance(&ink, &cell_ink) >= 45
        || highlight::cell(screen, header).is_some() && highlight::cell(screen, cell).is_none()
        || highlight::weight(screen, header, ground) > 1.2 * highlight::weight(screen, cell, cell_ground)
}

/// Under a row of tabs, the columns lie on different cards, or one of the tabs is lit.
fn is_one_piece(screen: &Screen, headers: &[&Element], row: &[&Element]) -> bool {
    let cards: Vec<Option<Rect>> = row.iter().map(|text| screen.card_around(text.rect)).collect();
    let inks: Vec<_> = headers.iter().map(|header| greyed::colors(screen, header).0).collect();
    cards.iter().all(|card| *card == cards[0]) && inks.iter().all(|ink| channel_distance(ink, &inks[0]) < 45)
}
