//! The keyboard's focus: a ring, a halo, a frame or a colour that one control has, and its like have not.

use super::appearance::{Opinion, Opinions};
use super::network::log_odds;
use super::{Kind, Screen, Widget, controls};
use crate::color::{chroma, is_red};
use crate::geometry::{Point, Rect};
use crate::picture::{channel_distance, dominant_color};

// Log odds of having the focus.
const MAX_UNFOCUSED: f32 = -6.0;
const MIN_FOCUSED: f32 = 2.2;
/// The most that the detector takes from them, and adds to them. It sees no peers, and takes a theme's rings for a focus.
const DETECTOR_SAY: (f32, f32) = (-2.0, 5.0);

pub fn judge(screen: &Screen, opinions: &Opinions, widgets: &mut [Widget]) {
    let odds: Vec<f32> = opinions.iter().map(|(at, opinion)| odds_of(screen, &widgets[*at], *opinion)).collect();
    let is_seen = odds.iter().filter(|own| **own > MIN_FOCUSED).count() == 1;
    // Among buttons alone, the one that stands out has a remote control's highlight.
    if !is_seen && opinions.keys().all(|at| widgets[*at].kind == Kind::Button) {
        return;
    }
    for (at, odds) in opinions.keys().zip(odds) {
        let control = &mut widgets[*at];
        // On a form it may have that too, or may be the default button.
        let may_be_highlighted = control.is_focused == Some(true);
        let is_unfocused = is_seen || odds < MAX_UNFOCUSED && !may_be_highlighted && !may_be_edited(screen, control);
        control.is_focused = (is_seen && odds > MIN_FOCUSED).then_some(true).or(is_unfocused.then_some(false));
    }
    // A tab or an item that is highlighted may then be merely selected.
    for (_, other) in widgets.iter_mut().enumerate().filter(|(at, _)| is_seen && !opinions.contains_key(at)) {
        other.is_focused = other.is_focused.filter(|is_focused| !is_focused);
    }
}

/// `opinion` is that of the network that compares the controls.
fn odds_of(screen: &Screen, control: &Widget, opinion: Opinion) -> f32 {
    let seen = controls::of(screen, control).map_or(0.0, |own| log_odds(own.focused));
    let odds = opinion.focused + seen.clamp(DETECTOR_SAY.0, DETECTOR_SAY.1);
    if may_be_invalid(screen, control) { odds.min(MIN_FOCUSED) } else { odds }
}

/// In some themes, only a caret or selected text shows that a field has the focus.
fn may_be_edited(screen: &Screen, control: &Widget) -> bool {
    let Some(letters) = control.text.as_ref().filter(|_| control.kind.is_entry()) else { return false };
    let (text, ground) = (letters.rect, |area: Rect| dominant_color(screen.crop(area).chunks_exact(3)));
    let face = ground(Rect { x: control.rect.x, w: control.rect.w, ..text });
    let over = Rect::new(text.x, text.y - 1, text.w, 2);
    let is_selected = [text, over].iter().all(|own| channel_distance(&ground(*own), &face) >= 24);
    let is_caret = |x: i32| {
        let inked =
            (text.y - 3..text.bottom() + 4).filter(|y| channel_distance(&screen.color(Point::new(x, *y)), &face) >= 60);
        inked.count() as i32 >= letters.cap_height() + 3
    };
    2 * text.w < control.rect.w && (is_selected || (text.right() - 2..text.right() + 4).any(is_caret))
}

/// A red edge marks a wrong or missing value, whether or not the control has the focus.
fn may_be_invalid(screen: &Screen, control: &Widget) -> bool {
    let own = control.rect;
    let edge = (-3..=3).map(|by| screen.color(Point::new(own.centre().x, own.bottom() + by)));
    (control.kind.is_entry() || control.kind.is_toggle() && control.is_on == Some(false))
        && edge.max_by_key(|own| chroma(*own)).is_some_and(is_red)
}
