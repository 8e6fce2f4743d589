//! How far the control reaches that a label names. In doubt it reaches further.

use super::layout::Element;
use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::picture::channel_distance;

/// In heights of the label.
const TALLEST_HALF: i32 = 4;
const SAME_SURFACE: u8 = 6;

/// Whether a touch at `point` may work the control of the `label`, among the screen's `elements`.
pub fn belongs_to(frame: &Frame, label: Rect, elements: &[Element], point: Point) -> bool {
    let (spot, around) = (Rect::at(point), label.grown(4, 4));
    let others =
        || elements.iter().filter(|other| other.is_label() && !other.rect.overlaps(label)).map(|other| other.rect);
    let is_nearest = |mut rivals: &mut dyn Iterator<Item = Rect>| {
        Iterator::all(&mut rivals, |rival| label.distance(spot) <= rival.distance(spot))
    };
    let row = Rect { x: 0, w: frame.bounds().w, ..label.grown(0, label.h) };
    around.contains(point)
        || surface(frame, label).is_some_and(|surface| surface.contains(point))
        // Its icon, or the switch at the other end of its row.
        || label.distance(spot) < (TALLEST_HALF * label.h) as f32 && is_nearest(&mut others())
        || row.contains(point) && is_nearest(&mut others().filter(|other| other.overlaps(row)))
}

/// The button or row of one colour that the label lies on, unless that is the page itself.
fn surface(frame: &Frame, label: Rect) -> Option<Rect> {
    let band = Rect { x: 0, w: frame.bounds().w, ..label.grown(0, TALLEST_HALF * label.h) }.clipped(frame.bounds());
    let (picture, start) = (frame.crop(band), ((label.x - 4).max(0) as u32, (label.centre().y - band.y) as u32));
    let (color, (width, height)) = (picture.get_pixel_checked(start.0, start.1)?.0, picture.dimensions());
    let (mut is_seen, mut pending, mut extent) = (vec![false; (width * height) as usize], vec![start], label);
    while let Some((x, y)) = pending.pop() {
        let is_alike =
            picture.get_pixel_checked(x, y).is_some_and(|pixel| channel_distance(&pixel.0, &color) <= SAME_SURFACE);
        if is_alike && !std::mem::replace(&mut is_seen[(y * width + x) as usize], true) {
            extent = extent.union(Rect::at(Point::new(x as i32, band.y + y as i32)));
            pending.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
        }
    }
    (extent.y > band.y && extent.bottom() < band.bottom()).then_some(extent)
}
