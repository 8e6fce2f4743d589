//! What holds other widgets: dialogs, lists and titled groups.

use super::peers::Peers;
use super::{Kind, Measured, Screen, Table, Widget, greyed};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::layout::{self, Element};

const ANSWERS: &str = "ok okay cancel yes no close abort retry ignore dismiss confirm discard accept decline \
    abbrechen ja nein schließen bestätigen annuler oui non fermer";

pub fn is_answer(text: &Element) -> bool {
    ANSWERS.split(' ').any(|answer| answer == text.text.to_lowercase())
}

pub fn dialogs(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let (bounds, mut found) = (screen.bounds, Vec::<Widget>::new());
    for own in screen.boxes.iter().map(|own| with_bars(screen, *own)) {
        let is_sized = own.w >= 10 * screen.size && own.h >= 5 * screen.size && 10 * own.area() < 8 * bounds.area();
        let inside: Vec<&Element> = screen.texts_in(own).collect();
        if !is_sized || inside.len() < 2 || found.iter().any(|dialog| dialog.rect.overlaps(own)) {
            continue;
        }
        let (dx, dy) = (own.centre().x - bounds.centre().x, own.centre().y - bounds.centre().y);
        let is_centred = 20 * dx.abs() <= bounds.w && 5 * dy.abs() <= bounds.h && own.x > 0 && own.y > 0;
        let is_button = |text: &&Element| {
            !known.iter().any(|widget| widget.kind.is_toggle() && widget.label.as_ref() == Some(text))
        };
        // A column of statuses says OK more than once.
        let is_single = |text: &&Element| inside.iter().filter(|other| other.text == text.text).count() == 1;
        let answers = inside.iter().copied().filter(|text| is_answer(text)).filter(is_button).filter(is_single).count();
        let is_asking = answers >= if is_centred { 1 } else { 2 } && answers < inside.len();
        if is_asking || (is_centred || answers > 0) && is_rest_dimmed(screen, own) {
            found.push(Widget { label: inside.first().copied().cloned(), ..Widget::new(Kind::Dialog, own) });
        }
    }
    let answers: Vec<&Element> = screen.texts.iter().filter(|text| is_answer(text)).collect();
    if let (true, [first, .., last]) = (found.is_empty(), &answers[..]) {
        found.push(Widget { is_tentative: true, ..Widget::new(Kind::Dialog, first.rect.union(last.rect)) });
    }
    found
}

/// With the title bar and the row of buttons that lie on it and under it.
fn with_bars(screen: &Screen, own: Rect) -> Rect {
    let is_part = |whole: Rect, other: Rect| {
        other.gap_y(whole) <= 3 && whole.grown(3, screen.bounds.h).encloses(other) && 4 * other.w >= whole.w
    };
    screen.boxes.iter().fold(own, |whole, other| if is_part(whole, *other) { whole.union(*other) } else { whole })
}

fn is_rest_dimmed(screen: &Screen, own: Rect) -> bool {
    let strongest = |is_inside: bool| {
        let texts = screen.texts.iter().filter(|text| own.contains(text.rect.centre()) == is_inside);
        texts.map(|text| greyed::contrast(screen, text)).reduce(f32::max)
    };
    strongest(false).zip(strongest(true)).is_some_and(|(outside, inside)| {
        outside < 0.8 * inside && {
            let level = |color: [u8; 3]| color.iter().map(|level| u32::from(*level)).sum::<u32>();
            10 * level(screen.ground_around(own.grown(12, 12))) < 9 * level(screen.ground_around(own.grown(-8, -8)))
        }
    })
}

/// A table is a list of its rows. A row is known by its first name.
pub fn add_tables(screen: &Screen, tables: &[Table], known: &mut Vec<Widget>) {
    for table in tables {
        let first_name = |row: &Rect| {
            screen.texts_in(*row).filter(|text| text.is_label() || text.is_tag()).min_by_key(|text| text.rect.x)
        };
        let names: Vec<&Element> = table.rows.iter().filter_map(first_name).collect();
        for cell in known.iter_mut().filter(|widget| table.rect.contains(widget.rect.centre())) {
            if matches!(cell.kind, Kind::Label | Kind::Item) {
                let is_name = cell.label.as_ref().is_some_and(|label| names.contains(&label));
                cell.kind = if is_name { Kind::Item } else { Kind::Label };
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

/// Columns of plain texts in a box of their own: list boxes, open menus and drawers.
pub fn add_lists(screen: &Screen, columns: &[Peers], known: &mut Vec<Widget>) {
    let mut found: Vec<Widget> = Vec::new();
    let mut columns: Vec<&Peers> = columns.iter().collect();
    columns.sort_by_key(|column| {
        (column.members[0].is_quantity(), -(column.members.len() as i32), column.members[0].rect.x)
    });
    for column in columns {
        let whole = column.members.iter().map(|text| text.rect).reduce(Rect::union).unwrap_or_default();
        let is_button = |text: &Element| {
            known.iter().any(|widget| widget.kind == Kind::Button && widget.label.as_ref() == Some(text))
        };
        // The labels of a form stand in a column too.
        let is_caption = |text: &&Element| {
            known.iter().any(|widget| {
                !matches!(widget.kind, Kind::Label | Kind::Item | Kind::Button)
                    && !widget.is_tentative
                    && (widget.label.as_ref() == Some(text) || widget.text.as_ref() == Some(text))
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
                .any(|widget| matches!(widget.kind, Kind::Progress | Kind::Gauge | Kind::Spinbox))
                || inside().filter(|widget| widget.kind == Kind::Button).count() >= column.members.len();
            column.members.len() <= 4 && (inside().any(is_entry) || has_controls && !inside().any(is_chosen))
        };
        let own = screen.box_around(whole).map(|own| with_selected_row(screen, own, column)).filter(|own| {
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
    }
    for menu in screen.boxes.iter().filter_map(|own| menu(screen, *own, known)) {
        let is_table = known.iter().any(|table| table.kind == Kind::List && table.rect.coincides(menu.rect));
        match found.iter_mut().find(|list| list.rect.coincides(menu.rect)) {
            _ if is_table => {}
            // A first line that is apart from the rest may as well be a title.
            Some(part) if part.measured.zip(menu.measured).is_some_and(|(a, b)| b.value > a.value + 1.0) => {
                *part = menu
            }
            Some(_) => {}
            None => found.push(menu),
        }
    }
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

pub fn title<'a>(screen: &'a Screen) -> Option<&'a Element> {
    // The first row of a list has its like under it.
    let is_row =
        |own: &Rect| screen.boxes.iter().filter(|next| next.w == own.w && next.h.abs_diff(own.h) <= 3).count() > 2;
    let is_bar =
        |own: &&Rect| 20 * own.w >= 19 * screen.bounds.w && 6 * own.bottom() <= screen.bounds.h && !is_row(own);
    let on_bar = |bar: &Rect| match screen.texts_in(*bar).filter(|text| text.is_label()).collect::<Vec<_>>()[..] {
        [only] if only.cap_height() > screen.size => Some(only),
        _ => None,
    };
    layout::heading(&screen.texts, screen.bounds).or_else(|| screen.boxes.iter().filter(is_bar).find_map(on_bar))
}

fn title_above<'a>(screen: &'a Screen, own: Rect) -> Option<&'a Element> {
    let is_title = |text: &&Element| {
        let is_on_top = (own.y - 3 * text.size..=own.y + text.size / 2).contains(&text.rect.centre().y);
        // What is written on the widget above is its own.
        let is_free = || screen.box_around(text.rect).is_none_or(|home| home.overlaps(own));
        text.letters() >= 2 && is_on_top && (own.x - text.size..own.centre().x).contains(&text.rect.x) && is_free()
    };
    screen.texts.iter().filter(is_title).min_by_key(|text| text.rect.x)
}

/// A selected row that is as wide as its card cuts that in two.
fn across_selected_row(screen: &Screen, top: Rect, known: &[Widget]) -> Rect {
    let under = |above: Rect| {
        screen.boxes.iter().copied().find(|own| {
            own.x.abs_diff(above.x) <= 2 && own.w.abs_diff(above.w) <= 3 && own.y.abs_diff(above.bottom()) <= 1
        })
    };
    let is_selected = |row: &Rect| {
        known.iter().any(|item| item.kind == Kind::Item && item.is_on == Some(true) && row.contains(item.rect.centre()))
    };
    under(top).filter(is_selected).map_or(top, |row| top.union(under(row).unwrap_or(row)))
}

/// Each frame or card, under the title on its top and under the first text in it.
pub fn groups(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let frames = screen.outlines[0].iter().map(|shape| shape.rect);
    let bars = screen.boxes.iter().filter(|bar| 10 * bar.w < 9 * screen.bounds.w);
    let with_bars = bars.filter_map(|bar| Some(bar.union(screen.body_under(*bar)?)));
    let mut found: Vec<Widget> = Vec::new();
    for own in screen
        .boxes
        .iter()
        .map(|own| across_selected_row(screen, *own, known))
        .chain(frames)
        .chain(with_bars)
        .filter(|own| own.h >= 3 * screen.size && own.w >= 6 * screen.size)
    {
        let first = screen
            .texts_in(own)
            .next()
            .filter(|first| first.rect.y < own.y + 4 * first.size && screen.texts_in(own).count() > 1);
        for title in [title_above(screen, own), first].into_iter().flatten() {
            let is_control = known.iter().any(|widget| {
                let is_option = widget.kind.is_toggle()
                    && widget.kind != Kind::Lamp
                    && own.encloses(widget.rect)
                    && widget.rect.y > own.y + 4;
                (is_option || matches!(widget.kind, Kind::Tab | Kind::Item | Kind::Button))
                    && widget.label.as_ref() == Some(title)
                    || widget.kind == Kind::Dropdown && widget.text.as_ref() == Some(title)
            });
            let is_header = known
                .iter()
                .any(|table| table.kind == Kind::List && own.h < table.rect.h && table.rect.contains(own.centre()));
            if !is_control
                && !is_header
                && !found.iter().any(|group| group.label.as_ref() == Some(title))
                && known.iter().any(|widget| own.encloses(widget.rect) && widget.rect != own)
            {
                found.push(Widget { label: Some(title.clone()), is_tentative: true, ..Widget::new(Kind::Group, own) });
            }
        }
    }
    found
}
