//! Switches that say their state in one half and are blank in the other. The word may be on the track or on the knob.

use super::controls::marks;
use super::screen::MAX_LINE_HEIGHT;
use super::{Kind, Screen, Widget};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::picture::channel_distance;
use crate::shapes::Shape;
use crate::switch::{self, SwitchState};

pub fn around(screen: &Screen, word: &Element) -> Option<Widget> {
    let is_on = switch::state_word(&word.text).filter(|_| word.is_sure())? == SwitchState::On;
    let face = screen.box_around(word.rect).filter(|own| own.h <= MAX_LINE_HEIGHT * screen.size)?;
    let is_track = |own: &Rect, slack: i32| {
        let [before, after] = [face.x - own.x, own.right() - face.right()];
        let rest = Rect::new(if after > before { face.right() } else { own.x }, own.y, before.max(after), own.h);
        // A drop-down would have its arrow there.
        let is_blank = || {
            let core = screen.crop(rest.grown(-rest.w / 4, -own.h / 4));
            core.pixels().all(|pixel| channel_distance(&pixel.0, &screen.color(rest.centre())) <= 16)
        };
        own.encloses(word.rect)
            && own.h.abs_diff(face.h) as i32 <= 2 * slack
            && own.w <= 4 * own.h
            && before.min(after).abs() <= 1 + slack
            && (own.h / 2..=face.w + 2 * slack).contains(&rest.w)
            && is_blank()
            // A round knob at the wrong end contradicts the word.
            && ((after > before) == is_on || switch::is_knob_right(&screen.picture, *own) != Some(!is_on))
    };
    let mut outlines = screen.outlines.iter().flatten().map(Shape::enclosed);
    let seen = || marks::switches(screen).find(|own| is_track(own, own.h / 4));
    let track = outlines.find(|own| is_track(own, 3.max(own.h / 8))).or_else(seen)?;
    Some(Widget { is_on: Some(is_on), ..Widget::new(Kind::Switch, track) })
}
