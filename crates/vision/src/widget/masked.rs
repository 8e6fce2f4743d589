//! The dots of a password field. A recogniser cannot count them.

use super::{Kind, Screen, Widget};
use crate::geometry::Rect;
use crate::layout::{Element, Word};
use crate::picture::channel_distance;
use crate::shapes::{self, Shape};

/// What a field's text has for each dot.
pub const MASK: char = '•';
/// The smallest that tells a dot from the point of an ellipsis.
const MIN_SIDE: i32 = 3;

pub fn read(screen: &Screen, widgets: &mut [Widget]) {
    for field in widgets.iter_mut().filter(|widget| widget.kind == Kind::Field) {
        if let Some(dots) = dots(screen, field.rect) {
            let rect = dots.iter().copied().fold(dots[0], Rect::union);
            let text = MASK.to_string().repeat(dots.len());
            let word = Word { text, rect, size: rect.h, confidence: 1.0, min_confidence: 1.0, ..Word::default() };
            field.text = Some(Element::new(vec![word]));
        }
    }
}

/// If the field has nothing else, but for a caret and an icon at its end.
pub fn dots(screen: &Screen, field: Rect) -> Option<Vec<Rect>> {
    let inside = Rect { w: field.w - field.h, ..field }.grown(-2, -2);
    let ground = screen.color(Rect { x: field.right() - field.h - 4, w: 1, ..field }.moved(0, -field.h / 3).centre());
    let strength = |at| channel_distance(&screen.color(at), &ground);
    let picture = screen.crop(inside);
    let ink = picture.pixels().map(|pixel| channel_distance(&pixel.0, &ground)).max().filter(|ink| *ink >= 60)?;
    let mask = picture.pixels().map(|pixel| channel_distance(&pixel.0, &ground) > ink / 2).collect();
    let shapes = shapes::connected(mask, picture.width() as i32);
    let is_caret = |shape: &&Shape| shape.rect.w <= 2 && shape.rect.h >= screen.size;
    let mut dots: Vec<Rect> =
        shapes.iter().filter(|shape| !is_caret(shape)).map(|shape| shape.rect.moved(inside.x, inside.y)).collect();
    dots.sort_by_key(|dot| dot.x);
    let [first, second, ..] = dots[..] else { return None };
    let is_dot = |dot: &Rect| {
        let is_round = (MIN_SIDE..=screen.size).contains(&dot.h) && dot.w.abs_diff(dot.h) <= 1;
        is_round
            && dot.y.abs_diff(first.y) <= 1
            && dot.h.abs_diff(first.h) <= 1
            && strength(dot.centre()) > ink - ink / 4
    };
    let is_at_start = first.x - field.x <= field.h && field.w >= 3 * field.h;
    let is_level = 6 * (first.centre().y - field.centre().y).abs() <= field.h;
    let are_regular = dots.array_windows().all(|[a, b]| (b.x - a.x).abs_diff(second.x - first.x) <= 1);
    let is_whole = dots.iter().all(|dot| dot.right() + (second.x - first.x) < inside.right());
    (dots.iter().all(is_dot) && is_at_start && is_level && are_regular && is_whole).then_some(dots)
}
