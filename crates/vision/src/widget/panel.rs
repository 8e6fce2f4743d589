//! What holds other widgets: dialogs and titled groups.

use super::{Kind, Screen, Widget, greyed};
use crate::geometry::Rect;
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

pub fn title_above<'a>(screen: &'a Screen, own: Rect) -> Option<&'a Element> {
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
    let under = |above: Rect| screen.boxes_under(above).next();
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
