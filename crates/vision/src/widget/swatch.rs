//! The patch of colour on a button that chooses one.

use super::screen::{MAX_LINE_HEIGHT, Screen};
use crate::color::chroma;
use crate::geometry::Rect;
use crate::picture::channel_distance;

/// Each is plain and vivid, and has the same narrow margin on all sides of its button.
pub fn find(screen: &Screen) -> Vec<Rect> {
    let is_plain = |patch: &Rect| {
        let color = screen.color(patch.centre());
        chroma(color) >= 60
            && screen.crop(patch.grown(-2, -2)).pixels().all(|own| channel_distance(&own.0, &color) < 12)
    };
    let is_on_button = |patch: &Rect| {
        screen.boxes.iter().any(|own| {
            let margins =
                [patch.x - own.x, patch.y - own.y, own.right() - patch.right(), own.bottom() - patch.bottom()];
            own.h <= MAX_LINE_HEIGHT * screen.size
                && margins.iter().all(|by| (2..=screen.size).contains(by) && by.abs_diff(margins[0]) <= 2)
        })
    };
    let is_wide = |patch: &Rect| patch.h >= screen.size && 2 * patch.w >= 3 * patch.h;
    screen.boxes.iter().copied().filter(is_wide).filter(is_on_button).filter(is_plain).collect()
}
