//! What a table holds where a named column crosses a named row.

use std::cmp::Ordering;

use vision::geometry::Rect;
use vision::layout::Element;
use vision::text::TextMatcher;
use vision::widget::{Kind, Table, Widget, Widgets};

use super::naming::Naming;
use super::readout;
use super::{Doubt, Match};
use crate::step::value_test::SortOrder;
use crate::step::{Truth, WidgetKind};

/// `None` if `place` is in no table, or that has no column of that name.
pub(super) fn at(screen: &Widgets, naming: &Naming, kind: WidgetKind, place: Rect) -> Option<Vec<Match>> {
    let (table, row) = screen.row_at(place)?;
    let header = table.headers.iter().find(|header| naming.is_name_of(&header.text))?;
    let is_there = |widget: &&Widget| {
        row.contains(widget.rect.centre())
            && !widget.kind.is_container()
            && table.header_of(widget.rect) == Some(header)
    };
    let mut inside: Vec<&Widget> = screen.all.iter().filter(is_there).collect();
    if kind == WidgetKind::Field && inside.iter().any(|widget| widget.kind == Kind::Checkbox) {
        return Some(Vec::new());
    }
    inside.retain(|widget| kind == WidgetKind::Readout || Naming::may_be(kind, widget.kind));
    // A field and its text are both there.
    inside.sort_by_key(|widget| (widget.is_tentative, widget.kind == Kind::Label));
    let found = |widget: &&Widget| {
        let text = widget.text.clone().or(widget.label.clone().filter(|_| !widget.kind.is_toggle()));
        Match { context: vec![header.rect, place], ..Match::of_widget(&Widget { text, ..(*widget).clone() }) }
    };
    Some(vec![inside.first().map_or(Match::doubted(header.rect, Doubt::NoValue), found)])
}

/// The one cell whose row and column the name is made of.
pub(super) fn named(screen: &Widgets, naming: &Naming) -> Option<Match> {
    let mut found = Vec::new();
    for (table, row) in screen.tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row))) {
        let cells = || screen.texts.iter().filter(|text| row.contains(text.rect.centre()));
        for (name, cell) in cells().flat_map(|name| cells().map(move |cell| (name, cell))) {
            if let Some(header) = table
                .header_of(cell.rect)
                .filter(|own| name != cell && naming.joins(&name.text, &own.text, readout::quantity_of(cell)))
            {
                let holder =
                    screen.listed().find(|own| own.handle.is_some() && own.text.as_ref() == Some(cell)).cloned();
                let value = holder.unwrap_or(Widget { rect: cell.rect, text: Some(cell.clone()), ..Widget::default() });
                found.push(Match { context: vec![header.rect, name.rect], ..Match::of_widget(&value) });
            }
        }
    }
    found.pop().filter(|_| found.is_empty())
}

/// The one check box whose row and column the name is made of.
pub(super) fn named_toggle(screen: &Widgets, naming: &Naming) -> Option<Match> {
    let of_name = |name: &Element| {
        let (table, row) = screen.row_at(name.rect)?;
        let header = table.headers.iter().find(|header| naming.joins(&name.text, &header.text, None))?;
        let is_there = |own: &&Widget| {
            own.kind.is_toggle() && row.contains(own.rect.centre()) && table.header_of(own.rect) == Some(header)
        };
        screen
            .listed()
            .find(is_there)
            .map(|own| Match { context: vec![header.rect, name.rect], ..Match::of_widget(own) })
    };
    let mut found: Vec<Match> = screen.texts.iter().filter_map(of_name).collect();
    found.pop().filter(|_| found.is_empty())
}

/// The column that has this header, with its cells from the top.
pub(super) fn column(screen: &Widgets, header: &Element) -> Option<Match> {
    let table = screen.tables.iter().find(|table| table.headers.contains(header))?;
    let cell = |row: &Rect| {
        screen.texts.iter().find(|text| row.contains(text.rect.centre()) && table.header_of(text.rect) == Some(header))
    };
    let column: Vec<Element> = table.rows.iter().filter_map(cell).cloned().collect();
    let text = column.first().filter(|_| table.rows.len() == 1).cloned();
    let own = Widget { label: Some(header.clone()), text, ..Widget::new(Kind::Label, header.rect) };
    Some(Match { column, context: vec![table.rect], ..Match::of_widget(&own) })
}

/// By their numbers if all are numbers, and else by their letters. How a date sorts cannot be told from its looks.
pub(super) fn are_sorted(cells: &[Element], order: SortOrder) -> Truth {
    let number = |cell: &Element| match TextMatcher::of(cell).numbers(None)[..] {
        [(number, _)] if cell.is_quantity() => Some(number),
        _ => None,
    };
    let pairs: Vec<Ordering> = match cells.iter().map(number).collect::<Option<Vec<f64>>>() {
        Some(numbers) => numbers.array_windows().map(|[a, b]| a.total_cmp(b)).collect(),
        None => match cells.array_windows().map(|[a, b]| order_of(&a.text, &b.text)).collect() {
            Some(pairs) => pairs,
            None => return Truth::Unknown,
        },
    };
    let wrong = if order == SortOrder::Ascending { Ordering::Greater } else { Ordering::Less };
    match () {
        () if !cells.iter().all(Element::is_sure) || pairs.iter().all(|pair| pair.is_eq()) => Truth::Unknown,
        () => (!pairs.contains(&wrong)).into(),
    }
}

/// Known for words that first differ in a plain letter, and for times and ISO dates, whose largest part comes first.
fn order_of(a: &str, b: &str) -> Option<Ordering> {
    let (a, b) = (a.to_lowercase(), b.to_lowercase());
    let is_time = |text: &str| {
        let shape: String = text.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
        ["00:00", "00:00:00"].contains(&shape.as_str()) || shape.starts_with("0000-00-00")
    };
    let is_plain = |letter: char| letter.is_ascii() && !letter.is_ascii_digit();
    let differ_plainly = a.chars().zip(b.chars()).find(|(a, b)| a != b).is_none_or(|(a, b)| is_plain(a) && is_plain(b));
    // `Jan 5` and `Feb 2` may be dates.
    let have_digits = [&a, &b].iter().all(|text| text.contains(char::is_numeric));
    (is_time(&a) && is_time(&b) || differ_plainly && !have_digits).then(|| a.cmp(&b))
}

/// The other texts of the row that `name` stands in, those after it first.
pub(super) fn beside(screen: &Widgets, name: Rect) -> Vec<Element> {
    let of_row = |(_, row): (&Table, Rect)| screen.texts.iter().filter(move |text| row.contains(text.rect.centre()));
    let is_on_button =
        |text: &Element| screen.listed().any(|own| own.kind == Kind::Button && own.label.as_ref() == Some(text));
    let mut texts: Vec<Element> = screen.row_at(name).into_iter().flat_map(of_row).cloned().collect();
    texts.retain(|text| !text.rect.coincides(name) && !is_on_button(text));
    texts.sort_by_key(|text| (text.rect.x < name.x, text.rect.gap_x(name)));
    texts
}
