//! The rows under a row of headers, and whether the two are a table.

use std::collections::BTreeSet;

use super::{MAX_PITCH, Table, are_level, headers, shift, spans};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::picture::channel_distance;
use crate::widget::{Kind, Screen, Widget, greyed, highlight};

struct Columns<'a> {
    screen: &'a Screen<'a>,
    known: &'a [Widget],
    headers: &'a [&'a Element],
    /// The box of each header, where they form one bar.
    cells: Vec<Rect>,
    /// The height of the headers' letters.
    size: i32,
}

struct Body<'a> {
    rows: Vec<&'a [&'a Element]>,
    /// Of the headers, and of each row.
    middles: Vec<i32>,
    is_whole: bool,
}

pub fn under(screen: &Screen, known: &[Widget], headers: &[&Element]) -> Option<Table> {
    let (head, size) = (headers.iter().map(|header| header.rect).reduce(Rect::union)?, headers[0].cap_height());
    let below = screen.texts.iter().filter(|text| text.rect.y >= head.bottom() && text.rect.gap_x(head) < 0);
    let mut below: Vec<&Element> =
        below.filter(|text| text.is_label() || text.is_tag() || text.is_quantity() || text.words.len() > 1).collect();
    below.sort_by_key(|text| text.rect.centre().y);
    let columns = Columns { screen, known, headers, cells: headers::bar(screen, headers), size };
    let Body { rows, middles, is_whole } = columns.body(&below, head.centre().y);
    if rows.is_empty() || columns.is_form(&rows) || !columns.are_headed(&rows) {
        return None;
    }
    let whole = rows.iter().copied().flatten().fold(head, |whole, text| whole.union(text.rect)).grown(2 * size, 0);
    let pitch = middles[middles.len() - 1] - middles[middles.len() - 2];
    let rows: Vec<Rect> = middles[1..].iter().map(|middle| Rect { y: middle - pitch / 2, h: pitch, ..whole }).collect();
    let rect = rows.iter().fold(whole.grown(0, size / 2), |all, row| all.union(*row)).clipped(screen.bounds);
    Some(Table { rect, headers: headers.iter().copied().cloned().collect(), rows, cells: columns.cells, is_whole })
}

impl Columns<'_> {
    /// The one that a text stands in.
    fn of(&self, text: &Element) -> Option<usize> {
        let (screen, reach) = (self.screen, 3 * self.size / 2);
        // A header in the middle of its box may stand over texts that are flush left.
        let is_ruled = |header: &Element| {
            let cells = highlight::cell(screen, header).zip(highlight::cell(screen, text));
            cells.is_some_and(|(own, other)| spans(own, text.rect) && own.w.abs_diff(other.w) <= 2)
        };
        // The text of a badge or a button is set in.
        let padded = || {
            let dot = self.known.iter().find(|own| own.kind.is_toggle() && own.label.as_ref() == Some(text));
            let badge = screen.box_around(text.rect).filter(|own| own.w < text.rect.w + 8 * self.size);
            let stepper = self.known.iter().find(|own| own.kind == Kind::Spinbox && own.text.as_ref() == Some(text));
            let edge = badge.or(dot.or(stepper).map(|own| own.rect))?.x;
            self.headers.iter().position(|header| (-3..=reach).contains(&(edge - header.rect.x)))
        };
        let aligned = || self.headers.iter().position(|own| shift(own.rect, text.rect) <= reach || is_ruled(own));
        self.cells.iter().position(|own| spans(*own, text.rect)).or_else(aligned).or_else(padded)
    }

    /// `below` are the texts under the headers, from the top.
    fn body<'t>(&self, below: &'t [&'t Element], head: i32) -> Body<'t> {
        let max_pitch = MAX_PITCH * self.size.max(self.screen.size);
        let (mut rows, mut middles): (Vec<&[&Element]>, _) = (Vec::new(), vec![head]);
        let (mut full, mut is_whole) = (0, true);
        for row in below.chunk_by(|a, b| a.rect.shares_row(b.rect)) {
            let mut columns: BTreeSet<usize> = row.iter().filter_map(|text| self.of(text)).collect();
            // Columns of check boxes under their titles are a form.
            let fits =
                columns.len() == row.len() && row.iter().filter(|text| self.toggle_of(text).is_some()).count() <= 1;
            let in_row = self.known.iter().filter(|own| own.kind.is_toggle() && own.rect.shares_row(row[0].rect));
            columns.extend(in_row.filter_map(|toggle| self.cells.iter().position(|own| spans(*own, toggle.rect))));
            // The box of a text may have taken in a rule.
            let before = middles[middles.len() - 1];
            let middle =
                row.iter().min_by_key(|text| text.rect.h).map_or(before, |text| text.baseline() - self.size / 2);
            let is_regular = match middles[..] {
                [_, .., a, b] => 4 * (middle - b).abs_diff(b - a) as i32 <= b - a,
                _ => middle - before <= max_pitch,
            };
            let is_full = columns.len() >= 2 && 2 * columns.len() >= self.headers.len();
            // A line of text below the table may happen to begin near two of its columns.
            let is_flush =
                |above: &&[&Element]| row.iter().any(|cell| above.iter().any(|own| shift(own.rect, cell.rect) <= 3));
            if matches!(row, [only] if self.is_button(only)) {
                break;
            }
            // Under a bar of headers, a row may have empty cells, and a tree sets its rows in.
            if !fits || !is_regular || self.cells.is_empty() && !(is_full && rows.last().is_none_or(is_flush)) {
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
        Body { rows, middles, is_whole }
    }

    fn toggle_of(&self, label: &Element) -> Option<&Widget> {
        self.known.iter().find(|own| own.kind.is_toggle() && !own.is_tentative && own.label.as_ref() == Some(label))
    }

    fn is_button(&self, text: &Element) -> bool {
        self.known.iter().any(|own| own.kind == Kind::Button && own.label.as_ref() == Some(text))
    }

    fn is_entry(&self, text: &Element) -> bool {
        let is_box = |own: &&Widget| matches!(own.kind, Kind::Field | Kind::Dropdown | Kind::Spinbox);
        self.known.iter().filter(is_box).any(|own| own.text.as_ref() == Some(text))
    }

    /// Groups that stand side by side have a row of titles too.
    fn is_form(&self, rows: &[&[&Element]]) -> bool {
        let (screen, last) = (self.screen, rows[rows.len() - 1]);

        let are_apart = highlight::cell(screen, self.headers[0])
            .zip(highlight::cell(screen, rows[0][0]))
            .is_some_and(|(a, b)| a.gap_y(b) > 4);
        let are_controls = || self.headers.iter().chain(last).all(|text| self.is_entry(text) || self.is_button(text));
        let is_option = |text: &&Element| self.toggle_of(text).is_some_and(|own| own.kind != Kind::Lamp);
        let has_option = || last.iter().any(is_option);
        // A table's row may begin with a check box, but has none with a label further on.
        let have_options = self.cells.is_empty()
            && 2 * rows.iter().filter(|row| row.iter().any(|text| is_option(text) && self.of(text) > Some(0))).count()
                > rows.len();
        let is_one_row =
            rows.len() == 1 && (self.headers.len() < 3 || last.iter().all(|text| self.is_entry(text)) || has_option());
        let is_uneven = self.cells.is_empty() && 2 * rows.iter().filter(|row| are_level(row)).count() <= rows.len();
        let has_labels = rows.iter().all(|row| row.iter().any(|text| text.is_label() && text.text.ends_with(':')));
        is_one_row || have_options || is_uneven || has_labels || are_apart && are_controls()
    }

    fn are_headed(&self, rows: &[&[&Element]]) -> bool {
        let last = rows[rows.len() - 1];
        // Large numbers under small captions are read-outs.
        if last.iter().all(|cell| 4 * cell.cap_height() > 5 * self.size + 2) {
            return false;
        }
        let stands_out =
            |cell: &&Element| self.of(cell).is_some_and(|at| is_set_off(self.screen, self.headers[at], cell));
        // Words over a column of numbers are headers, however they look.
        let is_numeric =
            |at: usize| rows.iter().all(|row| row.iter().any(|cell| self.of(cell) == Some(at) && cell.is_quantity()));
        let has_numbers = self.headers.len() >= 3
            && rows.len() >= 2
            && (0..self.headers.len()).any(is_numeric)
            && !last.iter().any(|text| self.is_entry(text));
        (2 * rows.iter().filter(|row| row.iter().all(stands_out)).count() > rows.len() || has_numbers)
            && is_one_piece(self.screen, self.headers, last)
    }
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
