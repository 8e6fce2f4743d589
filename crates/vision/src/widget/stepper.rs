//! Spin boxes that have a minus and a plus, or two arrows, beside their value.

use std::collections::BTreeMap;

use super::screen::MAX_LINE_HEIGHT;
use super::{Handle, Kind, Screen, Widget, only_number};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::shapes::Shape;
use crate::text::is_unit;

// In letter heights.
const REACH: i32 = 16;
/// From a value to two signs that stand on one side of it.
const MAX_GAP: i32 = 6;

/// The sign that lowers, the one that raises, and whether they stand in a row.
const PAIRS: [(&str, &str, bool); 5] = [
    ("minus", "plus", true),
    ("down", "up", true),
    ("back", "forward", true),
    ("minus", "plus", false),
    ("down", "up", false),
];

type Signs = BTreeMap<&'static str, Vec<Rect>>;

pub fn find(screen: &Screen) -> Vec<Widget> {
    let signs: Signs =
        PAIRS.iter().flat_map(|(down, up, _)| [*down, *up]).map(|name| (name, signs(screen, name))).collect();
    let mut found: Vec<Widget> = screen.texts.iter().filter_map(|text| around(screen, &signs, text)).collect();
    // Of two values beside the same signs, theirs is the one between them, in a box with them, or else nearer to them.
    found.sort_by_key(|own| {
        let (Some(text), Some(Handle::Stepper { down, up })) = (&own.text, own.handle) else { return (true, true, 0) };
        let both = Rect::at(down).union(Rect::at(up));
        let is_between = (both.x..both.right()).contains(&text.rect.centre().x);
        (!is_between, !is_boxed_with(screen, text, own.rect), both.distance(text.rect) as i32)
    });
    let mut handles = Vec::new();
    found.retain(|own| {
        !handles.contains(&own.handle) && {
            handles.push(own.handle);
            true
        }
    });
    found
}

fn around(screen: &Screen, signs: &Signs, text: &Element) -> Option<Widget> {
    let (rect, reach) = (text.rect, REACH * screen.size.max(text.size / 2));
    let is_number = text.is_quantity() && only_number(text).is_some();
    let nearest = |name: &str, is_in_row: bool| {
        let is_next = |sign: &Rect| {
            let (way, from, to) = (rect.union(*sign), rect.centre(), sign.centre());
            let is_in_line = if is_in_row { to.y - from.y } else { to.x - from.x }.abs() <= text.size;
            let is_clear =
                || screen.texts_in(way).all(|other| other == text || other.rect == *sign || is_unit(&other.text));
            // A wide field has its value at one end and its signs at the other.
            let is_at_field = || {
                screen.box_around(rect).is_some_and(|own| {
                    own.h <= 3 * text.size + 6
                        && own.w <= 2 * reach
                        && (0..=5 * text.size).contains(&(sign.x - own.right()))
                })
            };
            is_in_line
                && (sign.distance(rect) <= (if is_in_row { reach } else { reach / 4 }) as f32
                    || is_in_row && is_at_field())
                && is_clear()
        };
        signs.get(name)?.iter().copied().filter(is_next).min_by_key(|own| own.distance(rect) as i32)
    };
    let pairs = if is_number { &PAIRS[..] } else { &PAIRS[..1] };
    let (down, up) =
        pairs.iter().find_map(|(down, up, is_in_row)| nearest(down, *is_in_row).zip(nearest(up, *is_in_row)))?;
    let (both, whole) = (down.union(up), rect.union(down).union(up));
    // A card has its title in it too.
    let is_card = |own: Rect| screen.texts_in(own).any(|other| other.is_label() && !other.rect.shares_row(whole));
    let own = screen
        .box_around(rect)
        .filter(|own| own.h <= MAX_LINE_HEIGHT * text.size && own.w <= whole.w + reach && !is_card(*own));
    // A word before two signs is their label, unless it stands in their box.
    let is_far_after = rect.x - both.right() > MAX_GAP * text.size;
    if is_far_after || !is_number && !is_boxed_with(screen, text, both) {
        return None;
    }
    Some(Widget {
        text: Some(text.clone()),
        handle: Some(Handle::Stepper { down: down.centre(), up: up.centre() }),
        ..Widget::new(Kind::Spinbox, own.map_or(whole, |own| own.union(whole)))
    })
}

fn is_boxed_with(screen: &Screen, text: &Element, signs: Rect) -> bool {
    screen.box_around(text.rect).is_some_and(|own| {
        own.h <= MAX_LINE_HEIGHT * text.cap_height()
            && own.w <= 20 * text.cap_height()
            && own.gap_x(signs) < own.h / 2
            && !own.encloses(signs)
    })
}

fn signs(screen: &Screen, name: &str) -> Vec<Rect> {
    let drawn = screen.glyphs.iter().filter(|glyph| glyph.name() == Some(name)).map(|glyph| glyph.rect);
    let written = screen.texts.iter().filter(|sign| name == "plus" && sign.text == "+").map(|sign| sign.rect);
    let mut found: Vec<Rect> = drawn.chain(written).collect();
    // A dash between two rules or on a key is easily taken for a part of them. It is as wide as the plus after it.
    for plus in if name == "minus" { signs(screen, "plus") } else { Vec::new() } {
        let is_its_minus = |own: &Rect| {
            own.h <= 4.max(plus.w / 4)
                && own.w.abs_diff(plus.w) <= 2
                && own.centre().y.abs_diff(plus.centre().y) <= 1
                && (1..14 * plus.w).contains(&(plus.x - own.right()))
                && !screen.texts.iter().any(|text| text.is_quantity() && text.rect.overlaps(*own))
        };
        found.extend(screen.outlines[2].iter().map(Shape::enclosed).filter(is_its_minus));
    }
    found
}
