//! Lists, menus and tables, as widgets that hold items.

use super::highlight;
use super::panel::title_above;
use super::peers::Peers;
use super::{Kind, Measured, Screen, Table, Widget};
use crate::color::{Hue, chroma, hue_of};
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::dominant_color;
use crate::shapes::Shape;

/// A table is a list of its rows. A row is known by its first name.
pub fn add_tables(screen: &Screen, tables: &[Table], known: &mut Vec<Widget>) {
    for table in tables {
        let first_name = |row: &Rect| {
            screen.texts_in(*row).filter(|text| text.is_label() || text.is_tag()).min_by_key(|text| text.rect.x)
        };
        let names: Vec<&Element> = table.rows.iter().filter_map(first_name).collect();
        // A list beside other columns looks like a part of a table, but its selected row does not go across them.
        let mut lists = highlight::selected_rows(screen, known);
        lists.retain(|row| 2 * row.w < table.rect.w);
        for cell in known.iter_mut().filter(|widget| table.rect.contains(widget.rect.centre())) {
            let is_in_list = cell.is_on.is_some() && lists.iter().any(|row| row.gap_x(cell.rect) < 0);
            if matches!(cell.kind, Kind::Label | Kind::Item) && !is_in_list {
                let is_name = cell.label.as_ref().is_some_and(|label| names.contains(&label));
                cell.kind = if is_name { Kind::Item } else { Kind::Label };
            }
        }
        if let Some(row) = selected_row(screen, table) {
            for item in known.iter_mut().filter(|own| own.kind == Kind::Item && table.rect.contains(own.rect.centre()))
            {
                item.is_on = item.is_on.or(Some(row.contains(item.rect.centre())));
            }
        }
        // The name of a row is not that of the first of its check boxes.
        for row in &table.rows {
            let is_in_row =
                |own: &Widget| own.kind.is_toggle() && own.kind != Kind::Lamp && row.contains(own.rect.centre());
            if known.iter().filter(|own| is_in_row(own)).count() > 1 {
                known.iter_mut().filter(|own| is_in_row(own)).for_each(|own| own.label = None);
            }
        }
        // A header in a box of its own looks like a field, and with its arrow like a drop-down.
        known.retain(|widget| {
            !matches!(widget.kind, Kind::Field | Kind::Dropdown)
                || !table.headers.iter().any(|header| widget.text.as_ref() == Some(header))
        });
        known.push(Widget {
            label: title_above(screen, table.rect.grown(0, screen.size)).cloned(),
            measured: table.is_whole.then_some(Measured { value: table.rows.len() as f64, margin: 0.0 }),
            items: Some(Element::new(names.iter().flat_map(|text| text.words.clone()).collect()).text),
            ..Widget::new(Kind::List, table.rect)
        });
    }
}

/// The one blue row among plain ones. Other colours tell how grave an alarm is.
fn selected_row(screen: &Screen, table: &Table) -> Option<Rect> {
    let ground = |row: Rect| dominant_color(screen.crop(row).chunks_exact(3));
    let coloured: Vec<Rect> = table.rows.iter().copied().filter(|row| chroma(ground(*row)) >= 60).collect();
    let [only] = coloured[..] else { return None };
    (table.rows.len() > 1 && hue_of(&ground(only)) == Hue::Blue).then_some(only)
}

/// Columns of plain texts in a box of their own: list boxes, open menus and drawers.
pub fn add_lists(screen: &Screen, columns: &[Peers], known: &mut Vec<Widget>) {
    let mut found: Vec<Widget> = Vec::new();
    let mut columns: Vec<&Peers> = columns.iter().collect();
    columns.sort_by_key(|column| {
        (column.members[0].is_quantity(), -(column.members.len() as i32), column.members[0].rect.x)
    });
    for column in columns {
        let whole = column.rect();
        let is_button = |text: &Element| {
            known.iter().any(|widget| widget.kind == Kind::Button && widget.label.as_ref() == Some(text))
        };
        let is_its_option = |own: &Widget, text: &Element| {
            own.kind == Kind::Tab
                && own.rect.shares_row(text.rect)
                && own.rect.x > text.rect.right()
                && screen.card_around(text.rect).is_some_and(|card| card.encloses(own.rect))
        };
        // The labels of a form stand in a column too.
        let is_caption = |text: &&Element| {
            known.iter().any(|widget| {
                !matches!(widget.kind, Kind::Label | Kind::Item | Kind::Button)
                    && !widget.is_tentative
                    && (widget.label.as_ref() == Some(text)
                        || widget.text.as_ref() == Some(text)
                        || is_its_option(widget, text))
            })
        };
        if 2 * column.members.iter().copied().filter(is_caption).count() >= column.members.len() {
            continue;
        }
        let is_taken = |own: &Rect| {
            found.iter().chain(known.iter()).any(|other| {
                other.kind.is_container()
                    && other
                        .rect
                        .intersection(*own)
                        .is_some_and(|common| 10 * common.area() > 9 * own.area().max(other.rect.area()))
            })
        };
        // A page has more on it than one column.
        let is_filled = |own: &Rect| {
            2 * column.members.len()
                > screen.texts_in(*own).filter(|text| text.is_label() && !is_button(text)).count().saturating_sub(1)
                || column.members.len() >= 3 && own.area() < screen.bounds.area() / 5
        };
        // So has a card with a title and a few read-outs.
        let is_card = |own: &Rect| {
            let inside = || known.iter().filter(|widget| !widget.is_tentative && own.encloses(widget.rect));
            let is_entry =
                |widget: &Widget| widget.kind == Kind::Field && widget.label.is_some() && widget.label != widget.text;
            let is_chosen = |widget: &Widget| widget.kind == Kind::Item && widget.is_on == Some(true);
            let has_controls = inside()
                .any(|widget| matches!(widget.kind, Kind::Progress | Kind::Gauge | Kind::Spinbox | Kind::Slider))
                || inside().filter(|widget| widget.kind == Kind::Button).count() >= column.members.len();
            let has_number = |name: &&Element| {
                screen
                    .texts_in(*own)
                    .any(|value| value.is_quantity() && value.rect.shares_row(name.rect) && value.rect.x > name.rect.x)
            };
            let are_readouts = column.members.len() == 2
                && column.members.iter().all(has_number)
                && own.h < 12 * screen.size
                && !inside().any(is_chosen);
            are_readouts
                || column.members.len() <= 4 && (inside().any(is_entry) || has_controls && !inside().any(is_chosen))
        };
        let own = box_of(screen, whole, column, known).filter(|own| {
            10 * own.area() < 9 * screen.bounds.area() && !is_taken(own) && is_filled(own) && !is_card(own)
        });
        let Some(own) = own.filter(|_| column.members.iter().filter(|text| is_button(text)).count() < 2) else {
            continue;
        };
        // A row that was not read leaves a gap, and a text that is out of line may be an item or a title.
        let in_column = screen.texts_in(own).filter(|text| {
            text.is_label() && !is_button(text) && text.rect.gap_x(whole) < 0 && text.rect.y > whole.y - 2
        });
        // A table's header stands in line with its rows, above their box.
        let mut members: Vec<&Element> =
            column.members.iter().copied().filter(|text| own.contains(text.rect.centre())).collect();
        // So does a card's title, in larger letters.
        let is_titled = members.split_first().is_some_and(|(first, rest)| {
            let is_selected = |ground: [u8; 3]| {
                chroma(ground) >= 60
                    && ground != screen.ground_around(rest[0].rect)
                    && first.rect.gap_y(rest[0].rect) < first.size
            };
            !rest.is_empty()
                && !is_selected(screen.ground_around(first.rect.grown(-2, -2)))
                && rest.iter().all(|text| 7 * first.cap_height() >= 8 * text.cap_height())
        });
        // A low box with a title and one line is a card.
        let is_top_bar = 10 * own.w > 9 * screen.bounds.w && own.y <= 4;
        if (is_titled || is_top_bar) && members.len() == 2 && own.h < 9 * screen.size {
            continue;
        }
        let title = is_titled.then(|| members.remove(0));
        let in_column = in_column.filter(|text| title != Some(*text));
        let count = members.len();
        let measured = (in_column.count() <= count).then_some(Measured { value: count as f64, margin: 0.0 });
        let words = members.iter().flat_map(|text| text.words.clone()).collect();
        let label = title
            .or_else(|| title_above(screen, own))
            .or_else(|| screen.texts_in(own).next().filter(|first| first.rect.bottom() < whole.y));
        found.push(Widget {
            measured,
            label: label.cloned(),
            items: Some(Element::new(words).text),
            ..Widget::new(Kind::List, own)
        });
        let is_member = |widget: &&mut Widget| {
            widget.kind == Kind::Label && members.iter().any(|text| widget.label.as_ref() == Some(text))
        };
        known.iter_mut().filter(is_member).for_each(|widget| widget.kind = Kind::Item);
        // The frequency beside a station is no item of its own.
        let is_detail = |widget: &&mut Widget| {
            let follows = |name: &&Element| {
                !name.is_quantity() && name.rect.shares_row(widget.rect) && name.rect.right() < widget.rect.x
            };
            widget.kind == Kind::Item
                && own.encloses(widget.rect)
                && widget.label.as_ref().is_some_and(Element::is_quantity)
                && members.iter().any(follows)
        };
        known.iter_mut().filter(is_detail).for_each(|widget| widget.kind = Kind::Label);
    }
    let mut menus = Vec::new();
    for menu in screen.boxes.iter().filter_map(|own| menu(screen, *own, known)) {
        let is_table = known.iter().any(|table| table.kind == Kind::List && table.rect.coincides(menu.rect));
        match found.iter_mut().find(|list| list.rect.coincides(menu.rect)) {
            _ if is_table => {}
            // A first line that is apart from the rest may as well be a title.
            Some(part) if part.measured.zip(menu.measured).is_some_and(|(a, b)| b.value > a.value + 1.0) => {
                menus.push(menu.rect);
                *part = menu
            }
            Some(_) => {}
            None => {
                menus.push(menu.rect);
                found.push(menu)
            }
        }
    }
    menus.into_iter().for_each(|menu| make_items(menu, known));
    // An entry of a menu does not label what the menu lies over.
    for widget in known.iter_mut().filter(|own| matches!(own.kind, Kind::Field | Kind::Dropdown | Kind::Spinbox)) {
        let is_covered = |label: &mut Element| {
            found.iter().any(|list| {
                list.rect.encloses(label.rect)
                    && list.rect.overlaps(widget.rect)
                    && !list.rect.contains(widget.rect.centre())
            })
        };
        widget.label.take_if(is_covered);
    }
    known.extend(found);
}

/// The label of a check box stays its label.
fn make_items(menu: Rect, known: &mut [Widget]) {
    let labels: Vec<Rect> =
        known.iter().filter(|own| own.kind.is_toggle()).filter_map(|own| Some(own.label.as_ref()?.rect)).collect();
    let is_entry = |own: &&mut Widget| {
        own.kind == Kind::Label
            && menu.encloses(own.rect)
            && own.label.as_ref().is_some_and(Element::is_label)
            && !labels.contains(&own.rect)
    };
    known.iter_mut().filter(is_entry).for_each(|own| own.kind = Kind::Item);
}

fn box_of(screen: &Screen, whole: Rect, column: &Peers, known: &[Widget]) -> Option<Rect> {
    let plain = screen.box_around(whole).map(|own| with_selected_row(screen, own, column));
    // A selected row that is as wide as the list cuts its box in two, but not its frame.
    let has_selection =
        known.iter().any(|own| own.kind == Kind::Item && own.is_on == Some(true) && whole.encloses(own.rect));
    let frames =
        screen.outlines[1].iter().map(Shape::enclosed).filter(|own| has_selection && own.encloses(whole.grown(3, 1)));
    frames
        .filter(|frame| plain.is_none_or(|own| 5 * frame.area() < 4 * own.area()))
        .min_by_key(|own| own.area())
        .or(plain)
}

/// A coloured row at the top or the bottom of a list lies outside the box of the others. A grey one may be a header.
fn with_selected_row(screen: &Screen, list: Rect, column: &Peers) -> Rect {
    let is_selected = |row: &Rect| {
        row.gap_y(list) <= row.h && chroma(screen.color(Point::new(list.right() - 4, row.centre().y))) >= 60
    };
    let rows = column.members.iter().map(|text| text.rect).filter(|row| !list.contains(row.centre()));
    rows.filter(is_selected).fold(list, Rect::union)
}

pub fn sidebar(screen: &Screen, known: &[Widget], tables: &[Table]) -> Option<Rect> {
    let lists =
        known.iter().filter(|own| own.kind == Kind::List && !tables.iter().any(|table| table.rect.coincides(own.rect)));
    lists.map(|own| own.rect).find(|own| own.x <= 8 && 3 * own.w < screen.bounds.w && 4 * own.h > 3 * screen.bounds.h)
}

/// A box with nothing in it but a column of names, which separators and check boxes keep from being regular.
fn menu(screen: &Screen, own: Rect, known: &[Widget]) -> Option<Widget> {
    let texts: Vec<&Element> = screen.texts_in(own).filter(|text| text.is_label()).collect();
    let (first, last) = (texts.first()?, texts.last()?);
    let is_name = |text: &&Element| {
        (text.rect.x - first.rect.x).abs() <= 3 && text.words.len() <= 4 && !text.text.starts_with(char::is_lowercase)
    };
    let is_tight = first.rect.y - own.y < 3 * first.size && own.bottom() - last.rect.bottom() < 3 * first.size;
    let inside = || known.iter().filter(|widget| own.encloses(widget.rect) && !widget.is_tentative);
    let is_plain = inside().all(|widget| matches!(widget.kind, Kind::Label | Kind::Item | Kind::Icon | Kind::Checkbox));
    let has_few_marks = 2 * inside().filter(|widget| widget.kind == Kind::Checkbox).count() < texts.len();
    let is_menu = texts.len() >= 3 && texts.iter().all(is_name) && is_tight && is_plain && has_few_marks;
    is_menu.then(|| Widget {
        measured: Some(Measured { value: texts.len() as f64, margin: 0.0 }),
        items: Some(Element::new(texts.iter().flat_map(|text| text.words.clone()).collect()).text),
        ..Widget::new(Kind::List, own)
    })
}
