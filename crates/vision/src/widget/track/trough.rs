//! Sliders whose knob runs inside a trough, and so does not show in their outline.

use super::{Strip, turned};
use crate::geometry::Rect;
use crate::picture::{channel_distance, median_color};
use crate::widget::{Screen, Widget};

const MIN_THICKNESS: i32 = 7;
const MIN_STEP: u8 = 12;
/// In thicknesses of the trough.
pub const MAX_KNOB: i32 = 3;

impl Strip {
    /// With its knob at an end, it cannot be told from a bar that is nearly empty or nearly full.
    pub(super) fn slider_in_trough(&self, screen: &Screen, track: (i32, i32)) -> Option<Widget> {
        let (rect, thickness) = (turned(self.rect, self.is_vertical), track.1 - track.0);
        if thickness < MIN_THICKNESS || screen.texts_in(rect).any(|text| text.is_clear()) {
            return None;
        }
        let colors = self.colors(screen, track);
        let trough = median_color(colors.iter().copied());
        let is_odd = |at: &usize| channel_distance(&colors[*at], &trough) >= MIN_STEP;
        let rim = (thickness as usize / 4).clamp(2, 5);
        let mut inner = rim..colors.len().checked_sub(rim)?;
        let (first, last) = (inner.clone().find(is_odd)?, inner.rfind(is_odd)?);
        let width = (last - first + 1) as i32;
        let is_knob = first > rim + 1
            && last + rim + 2 < colors.len()
            && (thickness / 2..=MAX_KNOB * thickness).contains(&width)
            && 5 * width <= 2 * self.rect.w;
        (is_knob && self.spans_trough(screen, [first, last], track) && !is_scroll_bar(screen, rect))
            .then(|| self.slider(screen, (first + 1, last + 1), 0.5, track))
    }

    /// A knob begins and ends with a straight edge, which a letter or an icon in a field does not.
    fn spans_trough(&self, screen: &Screen, ends: [usize; 2], (top, bottom): (i32, i32)) -> bool {
        let inset = 1 + (bottom - top) / 5;
        let color = |column: i32, y: i32| screen.color(self.point(self.rect.x + 1 + column, y));
        let is_edge = |(end, way): (usize, i32), y: i32| {
            let outside = color(end as i32 - 2 * way, y);
            (0..3).any(|by| channel_distance(&color(end as i32 + way * by, y), &outside) >= MIN_STEP)
        };
        ends.into_iter().zip([1, -1]).all(|end| (top + 1 + inset..=bottom - inset).all(|y| is_edge(end, y)))
    }
}

/// That lies along an edge of what it scrolls.
fn is_scroll_bar(screen: &Screen, own: Rect) -> bool {
    let is_vertical = own.h > own.w;
    let bar = turned(own, is_vertical);
    screen.boxes.iter().chain([&screen.bounds]).map(|pane| turned(*pane, is_vertical)).any(|pane| {
        pane.h > 3 * bar.h
            && pane.gap_x(bar) < 0
            && pane.w <= bar.w + 6 * bar.h
            && pane.bottom().abs_diff(bar.y).min(pane.bottom().abs_diff(bar.bottom())) <= 4
    })
}
