//! The chosen one of the radio buttons or segments that follow a label.

use vision::geometry::Rect;
use vision::layout::Element;
use vision::widget::{Kind, Widget, Widgets};

use super::{Doubt, Match};

/// Of a label that is followed by a row or a column of options, the one that is chosen.
pub(super) fn chosen_beside(screen: &Widgets, label: &Element) -> Option<Match> {
    let row = row_from(screen, label, label.rect, label.rect.x + 1);
    let option = |text: &Element| option_labelled(screen, text);
    let mut options: Vec<&Widget> = row.iter().copied().map_while(option).collect();
    if row.is_empty() {
        options = options_under(screen, label);
    }
    if options.len() < 2 || option(label).is_some() {
        return None;
    }
    Some(
        match options
            .iter()
            .filter(|option| option.is_on.unwrap_or(option.kind != Kind::Radio || option.is_enabled != Some(false)))
            .collect::<Vec<_>>()[..]
        {
            [only] if only.is_on.is_some() => {
                let context = options.iter().map(|option| option.rect).chain([label.rect]).collect();
                Match { context, ..Match::of_widget(&Widget { text: only.label.clone(), ..(*only).clone() }) }
            }
            _ => Match { text: Some(label.text.clone()), ..Match::doubted(label.rect, Doubt::NoValue) },
        },
    )
}

/// The texts on the label's card that are level with `line`, from `left` onwards.
fn row_from<'a>(screen: &'a Widgets, label: &Element, line: Rect, left: i32) -> Vec<&'a Element> {
    let home = screen.groups_around(label.rect).first().map(|group| group.rect);
    let is_in_row = |text: &&Element| {
        text.rect.shares_row(line) && text.rect.x >= left && home.is_none_or(|home| home.overlaps(text.rect))
    };
    let mut row: Vec<&Element> = screen.texts.iter().filter(is_in_row).collect();
    row.sort_by_key(|text| text.rect.x);
    row
}

fn option_labelled<'a>(screen: &'a Widgets, text: &Element) -> Option<&'a Widget> {
    screen.listed().find(|own| is_option(screen, own) && own.label.as_ref() == Some(text))
}

/// Buttons are options where they nearly touch, and one of them is lit.
fn is_option(screen: &Widgets, widget: &Widget) -> bool {
    let is_segment = |own: &Widget| own.kind == Kind::Button && own.is_option;
    let touches = |other: &Widget| {
        other.rect.shares_row(widget.rect) && (0..=widget.rect.h / 5).contains(&other.rect.gap_x(widget.rect))
    };
    matches!(widget.kind, Kind::Radio | Kind::Tab)
        || is_segment(widget) && screen.listed().any(|other| is_segment(other) && touches(other))
}

/// A column of radio buttons, or a row of options that begins under the label.
fn options_under<'a>(screen: &'a Widgets, label: &Element) -> Vec<&'a Widget> {
    let column = radios_under(screen, label);
    let is_next = |own: &&Widget| {
        is_option(screen, own)
            && (0..5 * label.size / 2).contains(&(own.rect.y - label.rect.bottom()))
            && own.rect.x.abs_diff(label.rect.x) as i32 <= 2 * label.size
    };
    let Some(first) = screen.listed().find(is_next).filter(|_| column.len() < 2) else { return column };
    row_from(screen, label, first.rect, first.rect.x)
        .into_iter()
        .map_while(|text| option_labelled(screen, text))
        .collect()
}

fn radios_under<'a>(screen: &'a Widgets, label: &Element) -> Vec<&'a Widget> {
    let (mut column, mut last) = (Vec::new(), label.rect);
    let is_under = |text: &&Element| {
        text.rect.y >= label.rect.bottom() && (-label.size..6 * label.size).contains(&(text.rect.x - label.rect.x))
    };
    for text in screen.texts.iter().filter(is_under) {
        let is_next = |own: &&Widget| {
            own.kind == Kind::Radio && own.label.as_ref() == Some(text) && own.rect.gap_y(last) < 3 * label.size
        };
        let Some(radio) = screen.listed().find(is_next) else { break };
        column.push(radio);
        last = radio.rect;
    }
    column
}
