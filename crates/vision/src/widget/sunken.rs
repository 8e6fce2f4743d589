//! Motif's check boxes have no tick. One that is on is sunken, and one that is off is raised.

use super::{Kind, Screen, Widget};
use crate::geometry::{Point, Rect};

/// Between the lit edge of a box and the shaded one.
const MIN_RELIEF: i32 = 50;

/// Many themes sink every mark, so only a raised one beside it makes that a state.
pub fn read(screen: &Screen, toggles: &mut [Widget]) {
    let is_raised = |own: &&Widget| own.is_on == Some(false) && relief(screen, own.rect) >= MIN_RELIEF;
    let raised: Vec<(Kind, i32)> = toggles.iter().filter(is_raised).map(|own| (own.kind, own.rect.w)).collect();
    let has_raised_twin =
        |own: &Widget| raised.iter().any(|(kind, width)| *kind == own.kind && width.abs_diff(own.rect.w) <= 2);
    for toggle in toggles.iter_mut().filter(|own| matches!(own.kind, Kind::Checkbox | Kind::Radio) && !own.is_mixed) {
        if has_raised_twin(toggle) && relief(screen, toggle.rect) <= -MIN_RELIEF {
            // The shading of a ring is too weak a sign to go by.
            toggle.is_on = (toggle.kind == Kind::Checkbox || toggle.is_on == Some(true)).then_some(true);
        }
    }
}

/// By how much its upper and left edges are lighter than the two others.
fn relief(screen: &Screen, own: Rect) -> i32 {
    let (level, middle) = (|x: i32, y: i32| i32::from(screen.color(Point::new(x, y))[1]), own.centre());
    let at_depth = |depth: i32| {
        let down = level(middle.x, own.y + depth) - level(middle.x, own.bottom() - 1 - depth);
        let across = level(own.x + depth, middle.y) - level(own.right() - 1 - depth, middle.y);
        if down.signum() == across.signum() { down.midpoint(across) } else { 0 }
    };
    (0..2).map(at_depth).max_by_key(|step| step.abs()).unwrap_or(0)
}
