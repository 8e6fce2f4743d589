//! The line between two tabs that were read as one text.

use std::ops::Range;

use image::RgbImage;

use crate::geometry::Rect;
use crate::picture::{self, channel_distance};

/// Between the faces of two tabs, or a face and a line.
pub const MIN_EDGE: u8 = 10;

/// The columns between two words, if a line with room on both sides runs through them. Their boxes may have taken it in.
pub fn walled_gap(a: Rect, b: Rect, size: i32, picture: &RgbImage) -> Option<Range<i32>> {
    // The upper corners of a tab may be round or cut off.
    let middle = a.centre().y.midpoint(b.centre().y);
    let area = Rect::from_edges(a.centre().x, middle - size / 4, b.centre().x, middle + size / 2);
    let band = picture::crop(picture, area);
    let steps = |x: u32| {
        let band = &band;
        (0..band.height()).map(move |y| channel_distance(&band[(x - 1, y)].0, &band[(x, y)].0))
    };
    let columns: Vec<u32> = (1..band.width()).filter(|x| steps(*x).all(|step| step < MIN_EDGE)).collect();
    let rooms: Vec<&[u32]> =
        columns.chunk_by(|a, b| a + 1 == *b).filter(|own| own.len() as i32 >= (size / 5).max(2)).collect();
    // An l at the end of a word goes no lower than its neighbours.
    let goes_on = |x: u32| {
        let below = picture::crop(picture, Rect::new(area.x + x as i32 - 1, middle + size / 2 + 2, 2, 1));
        below.width() == 2 && below.height() == 1 && channel_distance(&below[(0, 0)].0, &below[(1, 0)].0) >= MIN_EDGE
    };
    let is_wall = |mut between: Range<u32>| {
        let is_line = |x: u32| steps(x).all(|step| step >= MIN_EDGE);
        let is_straight = |x: u32| is_line(x) || steps(x).all(|step| step < 4 * MIN_EDGE);
        between.len() as i32 <= 3 + size / 3
            && between.clone().all(is_straight)
            && between.any(|x| is_line(x) && goes_on(x))
    };
    let near = a.right().min(b.x) - size..=a.right().max(b.x) + size;
    let walls = rooms.array_windows().filter(|[left, right]| is_wall(left[left.len() - 1] + 1..right[0]));
    walls
        .map(|[left, right]| area.x + left[0] as i32 - 1..area.x + right[right.len() - 1] as i32 + 1)
        .find(|gap| gap.len() as i32 >= size && near.contains(&gap.start.midpoint(gap.end)))
}
