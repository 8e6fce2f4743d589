//! Check boxes that are neither on nor off. They have a dash, or a square where others have a tick.

use super::controls::marks;
use super::{Kind, Screen, Widget};
use crate::geometry::{Point, Rect};
use crate::picture::channel_distance;

/// In pixels, of a bevel on both sides together.
const MAX_RIMS: i32 = 3;

pub fn review(screen: &Screen, found: &mut [Widget]) {
    // A gloss or a faint cross looks like a dash to the network.
    for widget in found.iter_mut().filter(|own| own.is_mixed) {
        widget.is_mixed = has_dash(screen, widget.rect) || has_square(screen, widget.rect);
    }
    let is_ticked = |widget: &Widget| widget.kind == Kind::Checkbox && widget.is_on == Some(true);
    let has_ticks = found.iter().any(|widget| is_ticked(widget) && has_strokes(screen, widget.rect));
    let empty = found
        .iter()
        .find(|own| own.kind == Kind::Checkbox && own.is_on == Some(false))
        .map(|own| screen.color(own.rect.centre()));
    let is_filled = |widget: &Widget| {
        empty.is_some_and(|empty| channel_distance(&screen.color(widget.rect.centre()), &empty) >= 80)
    };
    let is_marked = |widget: &Widget| {
        is_ticked(widget)
            || widget.is_mixed && !has_dash(screen, widget.rect)
            || widget.kind == Kind::Checkbox && widget.is_on.is_none() && !widget.is_mixed && is_filled(widget)
    };
    // With no tick on the screen, a square may be that theme's "on". With no empty box, it may be its "off".
    for widget in found.iter_mut().filter(|widget| is_marked(widget) && has_square(screen, widget.rect)) {
        let looks_on = is_ticked(widget) || marks::is_on(screen, widget) == Some(true);
        let is_on = !has_ticks && looks_on && is_filled(widget) && is_filled_to_rim(screen, widget.rect);
        (widget.is_on, widget.is_mixed) = (is_on.then_some(true), has_ticks);
    }
}

/// The square of a box that is partly ticked leaves a gap all around.
fn is_filled_to_rim(screen: &Screen, rect: Rect) -> bool {
    let (middle, fill) = (rect.centre(), screen.color(rect.centre()));
    let is_filled = |x: &i32| channel_distance(&screen.color(Point::new(*x, middle.y)), &fill) < 24;
    let width = [-1, 1].map(|way| (0..rect.w).map(|by| middle.x + way * by).take_while(is_filled).count() as i32);
    width[0] + width[1] > rect.w - MAX_RIMS
}

/// A line across the middle, with the same ground over and under it, and beyond its ends.
fn has_dash(screen: &Screen, rect: Rect) -> bool {
    let (middle, reach) = (rect.centre(), rect.w / 6);
    let at = |x: i32, y: i32| screen.color(middle.moved(Point::new(x, y)));
    let (over, under) = (at(0, -rect.h / 4 - 1), at(0, rect.h / 4));
    let is_dash = |y: i32| {
        let step = channel_distance(&at(0, y), &over).min(channel_distance(&at(0, y), &under));
        let is_ground = |x: i32| 2 * u32::from(channel_distance(&at(x, y), &over)) < step.into();
        let is_inked = |dy: &i32| 2 * u32::from(channel_distance(&at(0, *dy), &over)) >= step.into();
        let thickness = (-rect.h / 4..=rect.h / 4).filter(is_inked).count() as i32;
        let ends = [-1, 1].map(|way| (0..rect.w / 2).find(|x| is_ground(way * x)));
        step >= 12
            && step > channel_distance(&over, &under)
            && matches!(ends, [Some(left), Some(right)] if left.min(right) > reach && left + right > 2 * thickness)
    };
    // A bare dash has no box.
    rect.w >= 2 * rect.h || (-1 - rect.h / 12..=rect.h / 12).any(is_dash)
}

/// Whether its middle has slanting lines, as a tick and a cross do. A square, a rim and a shading go straight.
pub fn has_strokes(screen: &Screen, rect: Rect) -> bool {
    let inner = screen.crop(rect.grown(-rect.w / 4, -rect.h / 4));
    let level = |x: u32, y: u32| inner[(x, y)].0.map(i64::from).iter().sum::<i64>() / 3;
    let (mut slanting, mut straight, mut rise, mut travel) = (0, 0, 0, 0);
    for (x, y) in (1..inner.height()).flat_map(|y| (1..inner.width()).map(move |x| (x, y))) {
        let step = level(x, y) + level(x, y - 1) - level(x - 1, y) - level(x - 1, y - 1);
        let across = step.abs();
        (rise, travel) = (rise + step, travel + across);
        let down = (level(x, y) + level(x - 1, y) - level(x, y - 1) - level(x - 1, y - 1)).abs();
        slanting += across.min(down).pow(2);
        straight += across.max(down).pow(2);
    }
    // A shading from one corner slants too, but only ever gets lighter.
    let is_shading = 10 * rise.abs() > 9 * travel;
    !is_shading && 3 * slanting > straight && slanting > 9 * i64::from(inner.width() * inner.height())
}

/// A square is its own mirror image, which a tick is not, and has no gap at its side, which a cross has.
fn has_square(screen: &Screen, rect: Rect) -> bool {
    let (inner, middle) = (rect.grown(-rect.w / 6, -rect.h / 6), rect.centre());
    // The tick of a box that is greyed out may be barely lighter than the box.
    let colors = screen.crop(inner);
    let contrast = colors.pixels().map(|pixel| channel_distance(&pixel.0, &colors[(0, 0)].0)).max().unwrap_or(0);
    let step = (contrast / 2).clamp(8, 48);
    let places: Vec<Point> =
        (inner.y..inner.bottom()).flat_map(|y| (inner.x..inner.right()).map(move |x| Point::new(x, y))).collect();
    // A bevel puts the face off the middle.
    let is_mirrored = |shift: i32| {
        let mirrored = |at: &Point| screen.color(Point::new(rect.x + rect.right() - 1 + shift - at.x, at.y));
        let alike = places.iter().filter(|at| channel_distance(&screen.color(**at), &mirrored(at)) < step);
        100 * alike.count() >= 97 * places.len()
    };
    let is_filled = |x: i32, y: i32, most: u8| {
        channel_distance(&screen.color(middle.moved(Point::new(x, y))), &screen.color(middle)) < most
    };
    let is_solid = (-rect.w / 6..=rect.w / 6).all(|by| is_filled(by, 0, 24) && is_filled(0, by, 48));
    // The dot of a square radio button has no corners.
    let reach = |x: i32, y: i32| (1..rect.w).take_while(|by| is_filled(x * by, y * by, 48)).count() as i32;
    let span = (-reach(0, -1)..=reach(0, 1)).flat_map(|y| (-reach(-1, 0)..=reach(1, 0)).map(move |x| (x, y)));
    let is_round = 6 * span.clone().filter(|(x, y)| !is_filled(*x, *y, 48)).count() > span.count();
    is_solid && !is_round && !has_strokes(screen, rect) && (-1..=1).any(is_mirrored)
}
