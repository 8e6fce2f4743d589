//! The entries of a menu that open another one.

use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::picture::{channel_distance, dominant_color};
use crate::shapes::{self, Shape};

/// In pixels, from a touch to the right end of its entry.
const MAX_REACH: i32 = 320;
const HALF_HEIGHT: i32 = 7;
/// In pixels, between the arrow and the edge of its menu.
const MAX_MARGIN: i32 = 16;

/// Whether the row that is touched ends in a small solid triangle that points to the right.
pub fn has_arrow(frame: &Frame, touch: Point) -> bool {
    let row = Rect::new(touch.x, touch.y - HALF_HEIGHT, MAX_REACH, 2 * HALF_HEIGHT).clipped(frame.bounds());
    let picture = frame.crop(row);
    let ground = dominant_color(frame.crop(Rect { w: 40, ..row }).chunks_exact(3));
    let marks =
        shapes::connected(picture.pixels().map(|pixel| channel_distance(&pixel.0, &ground) >= 60).collect(), row.w);
    let Some(edge) = marks.iter().filter(|mark| mark.rect.h == row.h).map(|mark| mark.rect.x).min() else {
        return false;
    };
    marks.iter().any(|mark| (0..=MAX_MARGIN).contains(&(edge - mark.rect.right())) && points_right(mark))
}

fn points_right(mark: &Shape) -> bool {
    let own = mark.rect;
    let heights: Vec<i32> =
        (own.x..own.right()).map(|x| mark.pixels.iter().filter(|at| at.x == x).count() as i32).collect();
    own.w >= 3
        && own.h > own.w
        && heights[0] >= own.h - 1
        && heights.array_windows().all(|[a, b]| b <= a)
        && 2 * heights[heights.len() - 1] <= own.h
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::painted;

    #[test]
    fn only_a_triangle_at_the_edge_opens_a_submenu() {
        let has_arrow_at = |x: i32, heights: [i32; 4]| {
            let columns =
                heights.iter().zip(x..).map(|(height, x)| (Rect::new(x, 20 - height / 2, 1, *height), [60; 3]));
            let parts: Vec<_> = columns.chain([(Rect::new(130, 0, 1, 40), [140; 3])]).collect();
            has_arrow(&Frame::new(&painted((200, 40), [255; 3], &parts)), Point::new(40, 20))
        };
        assert!(has_arrow_at(120, [7, 7, 5, 3]));
        assert!(!has_arrow_at(120, [3, 5, 7, 7]) && !has_arrow_at(120, [7; 4]) && !has_arrow_at(90, [7, 7, 5, 3]));
    }
}
