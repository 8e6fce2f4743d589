//! Badges: a word or a number on a small patch of colour.

use super::{Kind, Screen, Widget, greyed};
use crate::color::chroma;
use crate::layout::Element;
use crate::picture::channel_distance;

/// In letter heights. A button has more room.
const MAX_HEIGHT: i32 = 3;
const MAX_PADDING: i32 = 4;

/// Each as a button that holds its text, and is filled with its most vivid colour.
pub fn find(screen: &Screen) -> Vec<Widget> {
    let badge = |text: &Element| {
        let (own, size) = (screen.box_around(text.rect)?, text.cap_height());
        let (ink, ground) = greyed::colors(screen, text);
        // A status in capitals may have one width whatever it says.
        let padding = if text.text.contains(char::is_lowercase) { MAX_PADDING } else { 2 * MAX_PADDING };
        let is_badge = own.h <= MAX_HEIGHT * size
            && own.w <= text.rect.w + padding * size
            && channel_distance(&ground, &screen.ground_around(own.grown(2, 2))) >= 12;
        let fill = Some(if chroma(ink) > chroma(ground).max(60) { ink } else { ground });
        is_badge.then(|| Widget {
            label: Some(text.clone()),
            text: Some(text.clone()),
            fill,
            ..Widget::new(Kind::Button, own)
        })
    };
    screen.texts.iter().filter(|text| text.is_sure()).filter_map(badge).collect()
}
