//! Motif's check boxes have no tick. One that is on is sunken, and one that is off is raised.

use super::{Kind, Screen, Widget};
use crate::geometry::{Point, Rect};

/// Between the lit edge of a box and the shaded one.
const MIN_RELIEF: i32 = 50;

/// Many themes sink every box, so only a raised one beside it makes that a state.
pub fn read(screen: &Screen, toggles: &mut [Widget]) {
    let blank = toggles.iter().filter(|own| own.kind == Kind::Checkbox && own.is_on == Some(false)).map(|own| own.rect);
    let raised: Vec<Rect> = blank.filter(|own| relief(screen, *own) >= MIN_RELIEF).collect();
    for toggle in toggles
        .iter_mut()
        .filter(|own| own.kind == Kind::Checkbox && !own.is_mixed && relief(screen, own.rect) <= -MIN_RELIEF)
    {
        if raised.iter().any(|other| other.w.abs_diff(toggle.rect.w) <= 2) {
            toggle.is_on = Some(true);
        }
    }
}

/// By how much its upper and left edges are lighter than the two others.
fn relief(screen: &Screen, own: Rect) -> i32 {
    let (level, middle) = (|x: i32, y: i32| i32::from(screen.color(Point::new(x, y))[1]), own.centre());
    let down = level(middle.x, own.y + 1) - level(middle.x, own.bottom() - 2);
    let across = level(own.x + 1, middle.y) - level(own.right() - 2, middle.y);
    if down.signum() == across.signum() { down.midpoint(across) } else { 0 }
}
