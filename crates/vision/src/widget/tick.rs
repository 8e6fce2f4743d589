//! The chosen item of a menu may have a tick before or after it, where the others have nothing.

use super::Screen;
use super::peers::Peers;
use crate::geometry::Rect;

/// In letter heights, from a tick to the item after it.
const MAX_LEAD: i32 = 4;

pub fn ticked(screen: &Screen, peers: &Peers) -> Option<usize> {
    if peers.is_row || peers.members.len() <= 2 {
        return None;
    }
    let column = peers.rect();
    let up_to = |tick: Rect| {
        let (left, right) = if tick.x < column.x { (tick.x, column.x - 1) } else { (column.right() + 1, tick.right()) };
        Rect::from_edges(left, column.y, right, column.bottom())
    };
    let is_alone = |tick: &Rect| {
        let is_other = |own: Rect| up_to(*tick).contains(own.centre()) && !tick.grown(2, 2).contains(own.centre());
        !screen.glyphs.iter().map(|own| own.rect).chain(screen.texts.iter().map(|text| text.rect)).any(is_other)
    };
    let is_beside = |tick: &Rect| {
        tick.gap_x(column) > 0
            && column.x - tick.right() <= MAX_LEAD * screen.size
            && up_to(*tick).contains(tick.centre())
    };
    let ticks = screen.glyphs.iter().filter(|own| own.name() == Some("check")).map(|own| own.rect);
    let tick = ticks.filter(is_beside).filter(is_alone).min_by_key(|own| own.gap_x(column))?;
    peers.members.iter().position(|text| text.rect.shares_row(tick))
}
