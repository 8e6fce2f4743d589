//! Groups that have a title and no frame.

use super::{Kind, Screen, Widget, greyed, highlight};
use crate::geometry::Rect;
use crate::layout::Element;

/// Each reaches down to the next title, and across to the next column of titles.
pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let is_plain = |text: &&Element| {
        text.is_label()
            && !known.iter().any(|own| {
                !matches!(own.kind, Kind::Label | Kind::Group)
                    && !own.is_tentative
                    && [&own.label, &own.text].iter().any(|part| part.as_ref() == Some(text))
            })
    };
    let titles: Vec<&Element> = screen.texts.iter().filter(is_plain).filter(|text| is_title(screen, text)).collect();
    let section = |title: &&Element| {
        let (own, home) = (title.rect, screen.card_around(title.rect).unwrap_or(screen.bounds));
        let peers =
            || titles.iter().filter(|other| 6 * other.cap_height() >= 5 * title.cap_height()).map(|other| other.rect);
        let is_in_column = |other: &Rect| (other.x - own.x).abs() <= 2 * title.size;
        let bottom = peers()
            .filter(|other| is_in_column(other) && other.y > own.bottom())
            .map(|other| other.y)
            .fold(home.bottom(), i32::min);
        let right = peers()
            .filter(|other| other.x > own.right() && other.y < bottom)
            .map(|other| other.x - title.size)
            .fold(home.right(), i32::min);
        let rect = Rect::from_edges(own.x - title.size, own.bottom(), right, bottom).clipped(home);
        Widget { label: Some((*title).clone()), is_tentative: true, ..Widget::new(Kind::Group, rect) }
    };
    let has_frame = |title: &&&Element| {
        known.iter().any(|group| group.kind == Kind::Group && group.label.as_ref() == Some(**title))
    };
    titles.iter().filter(|title| !has_frame(title)).map(section).collect()
}

/// It is larger or bolder than the texts that follow under it.
fn is_title(screen: &Screen, text: &Element) -> bool {
    let weight = |text: &Element| highlight::weight(screen, text, greyed::colors(screen, text).1);
    let is_under = |other: &&Element| {
        let is_next = (0..5 * text.size).contains(&(other.rect.y - text.rect.bottom()));
        other.is_label() && is_next && (-text.size..6 * text.size).contains(&(other.rect.x - text.rect.x))
    };
    let stands_out = |other: &Element| {
        6 * text.cap_height() >= 7 * other.cap_height() + 3
            || text.cap_height() + 1 >= other.cap_height() && weight(text) > 1.25 * weight(other)
    };
    screen.texts.iter().filter(is_under).min_by_key(|other| other.rect.y).is_some_and(stands_out)
}
