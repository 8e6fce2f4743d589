//! Motif's check boxes have no tick. One that is on is sunken, and one that is off is raised.

use super::{Kind, Screen, Widget};
use crate::geometry::{Point, Rect};

/// Between the lit edge of a box and the shaded one.
const MIN_RELIEF: i32 = 50;
/// Of the face of one that is on, against a light page. An empty box of other themes is lighter than its page.
const MIN_SHADE: u8 = 10;

/// Many themes sink every mark, so only a raised one beside it makes that a state.
pub fn read(screen: &Screen, toggles: &mut [Widget]) {
    let is_raised = |own: &&Widget| own.is_on == Some(false) && relief(screen, own.rect) >= MIN_RELIEF;
    let raised: Vec<(Kind, i32)> = toggles.iter().filter(is_raised).map(|own| (own.kind, own.rect.w)).collect();
    let has_raised_twin =
        |own: &Widget| raised.iter().any(|(kind, width)| *kind == own.kind && width.abs_diff(own.rect.w) <= 2);
    let has_ticks = toggles.iter().any(|own| (own.kind, own.is_on) == (Kind::Checkbox, Some(true)));
    let is_shaded = |own: Rect| screen.ground_around(own)[1].saturating_sub(screen.color(own.centre())[1]) >= MIN_SHADE;
    let is_sunken = |own: &&mut Widget| {
        matches!(own.kind, Kind::Checkbox | Kind::Radio)
            && !own.is_mixed
            && own.is_on != Some(true)
            && relief(screen, own.rect) <= -MIN_RELIEF
    };
    for toggle in toggles.iter_mut().filter(is_sunken) {
        if has_raised_twin(toggle) {
            // The shading of a ring is too weak a sign to go by.
            toggle.is_on = (toggle.kind == Kind::Checkbox).then_some(true);
        } else if toggle.kind == Kind::Checkbox
            && !has_ticks
            && screen.ground_around(toggle.rect)[1] > 150
            && is_shaded(toggle.rect)
        {
            toggle.is_on = None;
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
