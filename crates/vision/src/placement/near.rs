//! What is near a label, where the plan does not say on which side.

use super::{NEAR_REACH, Ownership, Placement, Purpose, Side, is_plain_value};
use crate::control;
use crate::geometry::Rect;
use crate::layout::Element;

impl Placement<'_> {
    /// Whether it is the value that goes with the anchor, on whichever side the screen puts its values.
    pub fn into_value(mut self) -> Ownership {
        // The labels and values of other cards have no claim, however near they stand.
        let both = self.anchor.rect.union(self.candidate.rect);
        let view = Rect { x: 0, w: self.frame.bounds().w, ..both.grown(0, 2 * NEAR_REACH * self.anchor.rect.h) };
        let card = control::card(self.frame, self.anchor.rect, view.clipped(self.frame.bounds()));
        if card.contains(self.candidate.rect.centre()) {
            self.others.retain(|text| card.contains(text.rect.centre()));
        }
        self.among_neighbours()
    }

    fn among_neighbours(&self) -> Ownership {
        let (candidate, anchor) = (self.candidate.rect, self.anchor.rect);
        let (distance, reach) = (candidate.distance(anchor), (NEAR_REACH * anchor.h.max(candidate.h)) as f32);
        let side = Side::ALL.into_iter().find(|side| side.has(candidate, anchor) && side.is_in_line(candidate, anchor));
        let labels = || self.others.iter().filter(|text| !self.is_value(text));
        let own = match side {
            _ if candidate.coincides(anchor) => return Ownership::Own,
            Some(side) if side.is_vertical() && distance > reach => Ownership::Foreign,
            Some(side) if self.between(side).is_empty() && !(self.has_own_label && side == Side::Right) => {
                self.claim(side, candidate)
            }
            Some(side) => self.on_side(side, Purpose::Value).max(Ownership::Unclear),
            None if distance > reach || labels().any(|label| label.rect.distance(candidate) < distance) => {
                Ownership::Foreign
            }
            None if self.row_label().is_some() => Ownership::Foreign,
            None => Ownership::Own,
        };
        // Of the anchor's values on several sides, it means the nearest. One in line goes before one that is not.
        let is_better = |other: Side| {
            self.neighbour(anchor, other).is_some_and(|value| {
                let is_nearer = 1.25 * value.rect.distance(anchor) < distance
                    || side.is_none() && value.rect.distance(anchor) <= 2.0 * reach;
                self.is_value(value) && is_nearer && self.claim(other, value.rect) == Ownership::Own
            })
        };
        let has_better = Side::ALL.into_iter().any(|other| Some(other) != side && is_better(other));
        let has_row_label = side.is_none_or(Side::is_vertical) && self.row_label().is_some();
        own.max(if has_better || has_row_label { Ownership::Unclear } else { Ownership::Own })
    }

    /// Whether a touch that is to be near the anchor may take it: however far, but not from another label.
    pub fn into_target(self) -> Ownership {
        let (candidate, anchor) = (self.candidate.rect, self.anchor.rect);
        if candidate.shares_row(anchor) && !candidate.coincides(anchor) {
            return self.on_side(if candidate.x > anchor.x { Side::Right } else { Side::Left }, Purpose::Target);
        }
        let is_peer =
            |text: &Element| self.has_anchors_form(text) || self.has_anchors_style(text) && !self.is_value(text);
        let owns = |text: &Element| {
            text.rect.shares_row(candidate) && text.rect.gap_x(anchor) < 0
                || 1.5 * text.rect.distance(candidate) < anchor.distance(candidate)
        };
        let is_taken = self.others.iter().any(|text| is_peer(text) && owns(text) && !self.is_button(text.rect));
        if is_taken { Ownership::Foreign } else { Ownership::Own }
    }

    /// Whether the anchor's neighbour `value` is its own, and not that of the label on the value's other side.
    fn claim(&self, side: Side, value: Rect) -> Ownership {
        let anchor = self.anchor.rect;
        let Some(rival) = self.neighbour(value, side).filter(|text| !self.is_value(text)) else {
            return Ownership::Own;
        };
        let (ours, theirs) = (side.gap(value, anchor), side.gap(value, rival.rect));
        let by_distance = match () {
            () if 10 * ours < 7 * theirs => Ownership::Own,
            () if 10 * theirs < 7 * ours => Ownership::Foreign,
            () => Ownership::Unclear,
        };
        // Where labels and values take turns, the two ends of the line tell which comes first.
        let ends_in_value =
            |from: Rect, side: Side| self.line(from, side).last().is_some_and(|text| self.is_value(text));
        let by_order = match (ends_in_value(anchor, side.opposite()), ends_in_value(rival.rect, side)) {
            (false, true) => Ownership::Own,
            (true, false) => Ownership::Foreign,
            _ => Ownership::Unclear,
        };
        if by_order == Ownership::Unclear && self.may_pair_the_other_way(side, value, rival) {
            return by_distance.max(Ownership::Unclear);
        }
        match (by_distance, by_order) {
            (Ownership::Unclear, Ownership::Unclear) if side == Side::Right => Ownership::Own,
            (Ownership::Unclear, order) => order,
            (Ownership::Foreign, Ownership::Unclear) if side == Side::Right => Ownership::Unclear,
            (_, order) if order != Ownership::Unclear && !side.is_vertical() && by_distance != order => {
                if side == Side::Right && order == Ownership::Own { order } else { Ownership::Unclear }
            }
            (distance, _) => distance,
        }
    }

    /// Of a row of words in one style: pairing the two would leave a word over at either end.
    fn may_pair_the_other_way(&self, side: Side, value: Rect, rival: &Element) -> bool {
        let (anchor, back) = (self.anchor.rect, side.opposite());
        let is_in_step = |before: &Element| {
            let gap = side.gap(before.rect, anchor);
            self.has_anchors_style(before) && gap <= 3 * side.gap(value, anchor).max(side.gap(value, rival.rect))
        };
        let is_word =
            self.candidate.text.as_ref().is_some_and(|own| !is_plain_value(own) && self.has_anchors_style(own));
        is_word
            && !side.is_vertical()
            && self.has_anchors_style(rival)
            && self.neighbour(anchor, back).is_some_and(is_in_step)
            && self.line(anchor, back).count() % 2 == 1
            && self.line(value, side).count() % 2 == 1
    }

    /// The texts in line with `from` on one side, the nearest first.
    fn line(&self, from: Rect, side: Side) -> impl Iterator<Item = &Element> {
        std::iter::successors(self.neighbour(from, side), move |text| self.neighbour(text.rect, side))
            .take(self.others.len())
    }
}
