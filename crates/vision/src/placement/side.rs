//! The four sides of an anchor.

use crate::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Above,
    Below,
    Left,
    Right,
}

impl Side {
    pub(super) const ALL: [Side; 4] = [Side::Right, Side::Below, Side::Above, Side::Left];

    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Self::Above | Self::Below)
    }

    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Above => Self::Below,
            Self::Below => Self::Above,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Whether `rect` is on this side of `from`.
    pub(super) fn has(self, rect: Rect, from: Rect) -> bool {
        let centre = rect.centre();
        match self {
            Self::Above => centre.y < from.y,
            Self::Below => centre.y >= from.bottom(),
            Self::Left => centre.x < from.x,
            Self::Right => centre.x >= from.right(),
        }
    }

    pub(super) fn is_in_line(self, a: Rect, b: Rect) -> bool {
        if self.is_vertical() { a.gap_x(b) < 0 } else { a.shares_row(b) }
    }

    pub(super) fn gap(self, a: Rect, b: Rect) -> i32 {
        if self.is_vertical() { a.gap_y(b) } else { a.gap_x(b) }
    }
}
