//! Fields that carry their own label: in a gap of their frame, or in small letters over their value.

use super::arrows::with_arrows;
use super::screen::MAX_LINE_HEIGHT;
use super::{Screen, Widget, highlight};
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::channel_distance;

pub fn find(screen: &Screen) -> Vec<Widget> {
    let is_sized =
        |own: &Rect| (2 * screen.size..=MAX_LINE_HEIGHT * screen.size).contains(&own.h) && own.w >= 2 * own.h;
    let frames = screen.outlines[1].iter().map(|frame| frame.enclosed()).filter(is_sized);
    let filled = screen.boxes.iter().copied().filter(is_sized).filter_map(|own| filled(screen, own));
    frames.filter_map(|own| notched(screen, own)).chain(filled).collect()
}

/// Without what its arrow was read as.
fn texts_in<'a>(screen: &'a Screen, own: Rect) -> impl Iterator<Item = &'a Element> {
    screen.texts_in(own).filter(move |text| !(text.may_be_drawing() && text.rect.x > own.right() - 3 * own.h / 2))
}

/// A group box has other widgets in it.
fn notched(screen: &Screen, own: Rect) -> Option<Widget> {
    let is_in_gap = |text: &&Element| {
        text.is_label()
            && (text.rect.y + 1..text.rect.bottom() - 1).contains(&own.y)
            && (own.x + 4..own.x + 5 * screen.size).contains(&text.rect.x)
            && text.rect.right() < own.right()
            // The row of a list is as wide as the next.
            && highlight::cell(screen, text).is_none_or(|cell| cell.w < own.w - 8)
    };
    let label = screen.texts.iter().find(is_in_gap)?;
    let inside: Vec<&Element> = texts_in(screen, own).filter(|text| *text != label).collect();
    let is_other = |inner: &Rect| own.grown(-4, -4).encloses(*inner) && inner.h > 3 * screen.size / 2;
    let has_others = screen.boxes.iter().any(is_other)
        || screen.glyphs.iter().any(|glyph| glyph.is_toggle() && own.encloses(glyph.rect));
    // A letter that touches the highlight of the next row makes that look taller.
    let level = |by: i32| screen.color(Point::new(label.rect.right().midpoint(own.right()), own.y + by));
    let has_top = (-1..=2).any(|by| channel_distance(&level(by), &level(-3)) >= 12);
    (inside.len() <= 1 && !has_others && has_top).then(|| Widget {
        label: Some(label.clone()),
        ..with_arrows(screen, own.grown(-2, -2), inside.first().copied())
    })
}

/// An entry of a list has its smaller line below.
fn filled(screen: &Screen, own: Rect) -> Option<Widget> {
    let [label, value] = texts_in(screen, own).collect::<Vec<_>>()[..] else { return None };
    let is_over_it = label.is_label()
        && label.rect.x.abs_diff(value.rect.x) <= 2
        && (0..value.cap_height() + 3).contains(&(value.rect.y - label.rect.bottom()))
        && (label.cap_height() + 2..=2 * label.cap_height()).contains(&value.cap_height());
    (is_over_it && own.w >= 3 * own.h)
        .then(|| Widget { label: Some(label.clone()), ..with_arrows(screen, own, Some(value)) })
}
