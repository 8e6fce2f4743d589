//! The small arrows at the end of a box, which make it a drop-down or a spin box.

use image::RgbImage;

use super::{Handle, Kind, Screen, Widget};
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::{self, channel_distance, dominant_color};
use crate::shapes::{self, Shape};

/// A field, unless the arrows at its end make it a drop-down or a spin box.
pub fn with_arrows(screen: &Screen, own: Rect, text: Option<&Element>) -> Widget {
    let is_frame = |frame: &Rect| frame.encloses(own) && frame.h <= own.h + 10 && frame.w <= own.w + 2 * own.h + 10;
    let frames = screen.outlines[..2].iter().flatten().map(|shape| shape.rect).filter(is_frame);
    let whole = frames.max_by_key(|frame| frame.w).unwrap_or(own);
    // Two arrows may stand side by side.
    let reach = if text.is_some_and(Element::is_quantity) { 5 } else { 3 } * own.h / 2;
    let start = (own.right() - reach).max(text.map_or(own.x, |text| text.rect.right() + 2));
    let zones = [(start, own.right() - 1), (own.right() + 1, whole.right() - 2)];
    let arrows: Vec<(bool, Rect)> = zones
        .iter()
        .filter(|(left, right)| right - left >= 5)
        .flat_map(|(left, right)| arrows(&screen.picture, Rect::from_edges(*left, own.y + 1, *right, own.bottom() - 1)))
        .collect();
    let pointing = |is_down: bool| arrows.iter().find(|arrow| arrow.0 == is_down).map(|arrow| arrow.1.centre());
    let (kind, handle) = match (pointing(true), pointing(false)) {
        (Some(down), Some(up))
            if text.is_some_and(|text| text.text.contains(char::is_numeric)) && !is_one_sign(screen, own, down, up) =>
        {
            (Kind::Spinbox, Some(Handle::Stepper { down, up }))
        }
        (Some(down), _) => (Kind::Dropdown, Some(Handle::Arrow(down))),
        _ => (Kind::Field, None),
    };
    let rect = if kind == Kind::Field { own } else { own.union(Rect { y: own.y, h: own.h, ..whole }) };
    let has_text_box = matches!(handle, Some(Handle::Arrow(at)) if at.x > own.right());
    Widget { text: text.cloned(), handle, has_text_box, ..Widget::new(kind, rect) }
}

/// Two chevrons close together in a tall box open a list. Each of a spin box's has its half of the box.
fn is_one_sign(screen: &Screen, own: Rect, down: Point, up: Point) -> bool {
    let ground = screen.color(Point::new(down.x, down.y.midpoint(up.y)));
    let is_hollow = (1..=2).all(|by| channel_distance(&screen.color(down.moved(Point::new(0, -by))), &ground) < 60);
    down.x.abs_diff(up.x) <= 1 && own.h >= 30 && 3 * (down.y - up.y) < own.h && is_hollow
}

/// Whether a box ends in an arrow up over an arrow down.
pub fn has_stepper(screen: &RgbImage, own: Rect) -> bool {
    let found = arrows(screen, Rect::from_edges(own.right() - own.h, own.y + 1, own.right() - 1, own.bottom() - 1));
    let is_over = |(is_down, up): &(bool, Rect)| {
        !is_down && found.iter().any(|(is_down, down)| *is_down && down.y >= up.bottom() && down.gap_x(*up) < 0)
    };
    found.iter().any(is_over)
}

/// Whether a letter that was read there is a drop-down's arrow. No V or Y is so flat.
pub fn is_flat_arrow(screen: &RgbImage, letter: Rect) -> bool {
    arrows(screen, letter.grown(2, 2)).iter().any(|(is_down, own)| *is_down && 2 * own.w >= 3 * own.h)
}

/// The flat triangles and chevrons in `zone`, each with whether it points down. They are too small for the network.
fn arrows(screen: &RgbImage, zone: Rect) -> Vec<(bool, Rect)> {
    let (zone, picture) = (zone.clipped(picture::bounds(screen)), picture::crop(screen, zone));
    let ground = dominant_color(picture.chunks_exact(3));
    let strengths: Vec<u8> = picture.chunks_exact(3).map(|pixel| channel_distance(pixel, &ground)).collect();
    let least = (strengths.iter().max().map_or(0, |most| u32::from(*most)) * 2 / 5).max(24);
    let arrow = |shape: &Shape| {
        let rect = shape.rect;
        let span = |y: i32| {
            let columns = || shape.pixels.iter().filter(|at| at.y == y).map(|at| at.x);
            columns().max().zip(columns().min()).map_or(0, |(right, left)| right - left + 1)
        };
        let inset = rect.h / 5;
        let (top, bottom) = (span(rect.y + inset), span(rect.bottom() - 1 - inset));
        // A round corner is as steep as the steepest arrow, but its tip is at one side.
        let tip = if top > bottom { rect.bottom() - 1 } else { rect.y };
        let is_centred = shape.pixels.iter().any(|at| at.y == tip && (2 * (at.x - rect.x) + 1 - rect.w).abs() <= 1)
            && shape.pixels.iter().all(|at| at.y != tip || at.x > rect.x && at.x < rect.right() - 1);
        let steepest = if is_centred { 8 } else { 11 };
        let is_flat = rect.w >= 4 && rect.h >= 2 && (steepest * rect.h..=30 * rect.h).contains(&(10 * rect.w));
        let is_pointed = 3 * top.min(bottom) <= 2 * top.max(bottom) && 4 * top.max(bottom) >= 3 * rect.w;
        let is_corner = rect.right() == zone.w && (rect.y == 0 || rect.bottom() == zone.h);
        (is_flat && is_pointed && !is_corner).then_some((top > bottom, rect.moved(zone.x, zone.y)))
    };
    shapes::connected(strengths.iter().map(|strength| u32::from(*strength) >= least).collect(), zone.w)
        .iter()
        .filter_map(arrow)
        .collect()
}
