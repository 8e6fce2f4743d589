//! A lone 0, in a field or at the start of a scale, which text detectors pass over.

use crate::geometry::{Point, Rect};
use crate::picture::channel_distance;
use crate::shapes::Shape;
use crate::widget::Screen;

/// The upright, hollow ovals that are no part of a text.
pub fn find(screen: &Screen) -> Vec<Rect> {
    let is_zero = |rect: &Rect| {
        let is_upright = (7..=48).contains(&rect.h) && (45 * rect.h..=80 * rect.h).contains(&(100 * rect.w));
        is_upright && !screen.texts.iter().any(|text| text.rect.overlaps(*rect)) && is_oval(screen, *rect)
    };
    screen.outlines[1].iter().map(Shape::enclosed).filter(is_zero).collect()
}

fn is_oval(screen: &Screen, rect: Rect) -> bool {
    let (ground, centre) = (screen.ground_around(rect), rect.centre());
    let level = |x: i32, y: i32| channel_distance(&screen.color(Point::new(x, y)), &ground);
    let ink = screen.crop(rect).pixels().map(|pixel| channel_distance(&pixel.0, &ground)).max().unwrap_or(0);
    let has_ink = |columns: std::ops::Range<i32>, y: i32| columns.into_iter().any(|x| level(x, y) > ink / 2);
    let mut waist = rect.y + rect.h / 4 + 1..rect.bottom() - rect.h / 4 - 1;
    let is_capped = [rect.y..rect.y + 3, rect.bottom() - 3..rect.bottom()]
        .into_iter()
        .all(|mut rows| rows.any(|y| level(centre.x, y) > ink / 2));
    is_capped
        && level(rect.x, rect.y) < ink / 2
        && waist
            .all(|y| level(centre.x, y) < ink / 3 && has_ink(rect.x..centre.x, y) && has_ink(centre.x..rect.right(), y))
}
