//! What `above`, `right_of`, `near` and the others mean.

use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::Element;
use vision::placement::{Ownership, Placement, Purpose, Side};

use crate::step::{Query, Relation};

pub(super) struct Relations<'a> {
    pub frame: &'a Frame,
    pub query: &'a Query,
    /// The screen's elements, which tell what belongs to another row or column.
    pub texts: &'a [Element],
    /// The query's region.
    pub area: Rect,
    pub is_target: bool,
}

impl Relations<'_> {
    pub fn judge(&self, relation: Relation, candidate: Rect, anchor: Rect) -> Ownership {
        let placement = || Placement::new(self.frame, candidate, anchor, self.texts, self.area);
        let side = match relation {
            _ if candidate == anchor => return Ownership::Foreign,
            Relation::Inside if anchor.contains(candidate.centre()) => return Ownership::Own,
            Relation::Inside => return Ownership::Foreign,
            Relation::Near if self.is_target => return placement().into_target(),
            Relation::Near if self.purpose() == Purpose::Value => return placement().into_value(),
            // The row of a cell, as in `"P-101" shows 5 A below "Current"`.
            Relation::Near if candidate.shares_row(anchor) => {
                if candidate.x > anchor.x {
                    Side::Right
                } else {
                    Side::Left
                }
            }
            Relation::Near => return placement().into_value(),
            Relation::Above => Side::Above,
            Relation::Below => Side::Below,
            Relation::LeftOf => Side::Left,
            Relation::RightOf => Side::Right,
        };
        placement().on_side(side, self.purpose())
    }

    fn purpose(&self) -> Purpose {
        let has = |relations: &[Relation]| relations.iter().any(|relation| self.query.relations.contains_key(relation));
        if has(&[Relation::Above, Relation::Below]) && has(&[Relation::LeftOf, Relation::RightOf, Relation::Near]) {
            Purpose::Cell
        } else if self.is_target || self.query.index.is_some() {
            Purpose::Target
        } else {
            Purpose::Value
        }
    }
}
