//! How far the control reaches that a label names. In doubt it reaches further.

use super::layout::Element;
use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::ink::border_color;
use crate::picture::{channel_distance, crop};

// In heights of the label.
const TALLEST_HALF: i32 = 4;
const TALLEST_TILE: i32 = 12;
const WIDEST_SIDE: i32 = 20;

const SAME_SURFACE: u8 = 6;
/// How far a button's gradient may lead from the colour around its label.
const MAX_SHADE: u8 = 40;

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

/// Whether the label lies on or in a box of its own: a filled or outlined button, a tile or a tab.
/// A title on the page, on a bar across the screen or on a large panel does not.
pub fn is_on_button(frame: &Frame, label: Rect) -> bool {
    button(frame, label).is_some()
}

pub(crate) fn button(frame: &Frame, label: Rect) -> Option<Rect> {
    let view = label.grown(WIDEST_SIDE * label.h, TALLEST_TILE * label.h).clipped(frame.bounds());
    let area = flood(frame, label, view)?;
    let screen = frame.bounds();
    // Where the view ends before the screen does, a surface that reaches its edge goes on.
    let is_open = [
        area.x == view.x && view.x > 0,
        area.y == view.y && view.y > 0,
        area.right() == view.right() && view.right() < screen.w,
        area.bottom() == view.bottom() && view.bottom() < screen.h,
    ];
    // The fringe that JPEG leaves beside a bright edge is a surface too, but does not surround the label.
    let surrounds = area.y < label.y && area.bottom() > label.bottom();
    (surrounds && !is_open.contains(&true) && 10 * area.w < 9 * screen.w && 10 * area.h < 9 * screen.h).then_some(area)
}

/// How far the card or the row that the label lies on reaches within `view`.
pub(crate) fn card(frame: &Frame, label: Rect, view: Rect) -> Rect {
    flood(frame, label, view).unwrap_or(view)
}

/// The button or row of one colour that the label lies on, unless that is the page itself.
fn surface(frame: &Frame, label: Rect) -> Option<Rect> {
    let band = Rect { x: 0, w: frame.bounds().w, ..label.grown(0, TALLEST_HALF * label.h) }.clipped(frame.bounds());
    flood(frame, label, band).filter(|area| area.y > band.y && area.bottom() < band.bottom())
}

/// How far the label's ground reaches within `view`. It may shade gently.
fn flood(frame: &Frame, label: Rect, view: Rect) -> Option<Rect> {
    let picture = frame.crop(view);
    let around = label.grown(2, 2).intersection(view)?.moved(-view.x, -view.y);
    let ground = border_color(&crop(&picture, around));
    let color = |at: Point| picture.get_pixel_checked(at.x as u32, at.y as u32).map(|pixel| pixel.0);
    let rim = (around.x..around.right()).flat_map(|x| [Point::new(x, around.y), Point::new(x, around.bottom() - 1)]);
    let mut pending: Vec<(Point, [u8; 3])> = rim.map(|at| (at, ground)).collect();
    let (mut is_seen, mut extent) = (vec![false; view.area() as usize], label);
    while let Some((at, from)) = pending.pop() {
        let is_alike =
            |own: &[u8; 3]| channel_distance(own, &from) <= SAME_SURFACE && channel_distance(own, &ground) <= MAX_SHADE;
        let Some(own) = color(at).filter(is_alike) else { continue };
        if !std::mem::replace(&mut is_seen[(at.y * view.w + at.x) as usize], true) {
            extent = extent.union(Rect::at(at).moved(view.x, view.y));
            // The mean lags behind, so that the soft edge of a pale button is not walked over in small steps.
            let mean =
                [0, 1, 2].map(|channel| ((2 * u16::from(from[channel]) + u16::from(own[channel]) + 1) / 3) as u8);
            pending.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| (at.moved(Point::new(x, y)), mean)));
        }
    }
    Some(extent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::painted;

    #[test]
    fn a_label_is_on_a_button_only_in_a_box_of_its_own() {
        let (page, label, button) = ([240; 3], Rect::new(100, 40, 60, 14), Rect::new(80, 28, 100, 40));
        let is_on = |boxes: &[(Rect, [u8; 3])]| {
            let boxes = [boxes, &[(label, [0; 3])]].concat();
            is_on_button(&Frame::new(&painted((800, 480), page, &boxes)), label)
        };
        assert!(is_on(&[(button, [228; 3])]), "filled");
        assert!(is_on(&[(button, [120; 3]), (button.grown(-1, -1), page)]), "outlined");
        assert!(is_on(&[(Rect::new(0, 0, 260, 70), [40, 90, 200])]), "a tab in the corner");
        assert!(!is_on(&[]), "the page");
        assert!(!is_on(&[(Rect::new(0, 0, 800, 70), [40, 90, 200])]), "a bar");
        assert!(!is_on(&[(Rect::new(20, 20, 600, 400), [200; 3])]), "a panel");
    }
}
