//! The keyboard's focus: a ring, a halo, a frame or a colour that one control has, and its like have not.

mod profile;

use super::network::Network;
use super::{Kind, Screen, Widget};
use crate::color::{Hue, chroma, hue_of};
use crate::geometry::Point;
use crate::glyph::GlyphError;

static NETWORK: Network = Network::new(include_bytes!("focus.onnx"));
// Chances of having the focus.
const MAX_UNFOCUSED: f32 = 0.01;
const MIN_FOCUSED: f32 = 0.9;
/// Each control is compared with every other, which takes too long for more.
const MAX_CONTROLS: usize = 200;

pub fn judge(screen: &Screen, widgets: &mut [Widget]) -> Result<(), GlyphError> {
    let mut controls: Vec<&mut Widget> =
        widgets.iter_mut().filter(|own| !own.is_tentative && profile::KINDS.contains(&own.kind)).collect();
    if controls.len() > MAX_CONTROLS {
        return Ok(());
    }
    let mut chances = NETWORK.chances(&profile::rows(screen, &Vec::from_iter(controls.iter().map(|own| &**own))))?;
    for (_, chance) in controls.iter().zip(&mut chances).filter(|(own, _)| may_be_invalid(screen, own)) {
        *chance = chance.min(MIN_FOCUSED);
    }
    let is_seen = chances.iter().any(|chance| *chance > MIN_FOCUSED);
    // Among buttons alone, the one that stands out has a remote control's highlight.
    if !is_seen && controls.iter().all(|own| own.kind == Kind::Button) {
        return Ok(());
    }
    for (control, chance) in controls.iter_mut().zip(chances) {
        // On a form it may have that too, or may be the default button.
        let may_be_highlighted = !is_seen && control.is_focused == Some(true);
        let is_unfocused = (is_seen || chance < MAX_UNFOCUSED) && !may_be_highlighted;
        control.is_focused = (chance > MIN_FOCUSED).then_some(true).or(is_unfocused.then_some(false));
    }
    // A tab or an item that is highlighted may then be merely selected.
    for other in widgets.iter_mut().filter(|own| is_seen && !profile::KINDS.contains(&own.kind)) {
        other.is_focused = other.is_focused.filter(|is_focused| !is_focused);
    }
    Ok(())
}

/// A red edge marks a wrong or missing value, whether or not the control has the focus.
fn may_be_invalid(screen: &Screen, control: &Widget) -> bool {
    let own = control.rect;
    let edge = (-3..=3).map(|by| screen.color(Point::new(own.centre().x, own.bottom() + by)));
    (control.kind.is_entry() || control.kind.is_toggle() && control.is_on == Some(false))
        && edge.max_by_key(|own| chroma(*own)).is_some_and(|color| hue_of(&color) == Hue::Red)
}
