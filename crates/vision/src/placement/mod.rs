//! Which label a value or a control belongs to.

mod near;
mod role;
mod side;

use role::{is_bare_unit, is_icon, is_plain_value};
pub use side::Side;

use crate::frame::Frame;
use crate::geometry::Rect;
use crate::layout::Element;

/// In heights of the label.
const NEAR_REACH: i32 = 8;

/// Ordered from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ownership {
    Own,
    /// Something stands between, or another label is as near.
    Unclear,
    /// It is elsewhere, or another label's.
    Foreign,
}

/// Why something is looked for from an anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// A verdict: it must be the anchor's very next value.
    Value,
    /// A touch, or a cell whose row and column are both named: it may be further along.
    Target,
    Cell,
}

/// A candidate and an anchor among the texts of their screen.
pub struct Placement<'a> {
    frame: &'a Frame,
    candidate: Item,
    anchor: Item,
    others: Vec<&'a Element>,
    /// Values outside of it are not what the plan means.
    area: Rect,
    /// The candidate is a number, and its own element has words before it.
    has_own_label: bool,
}

struct Item {
    rect: Rect,
    text: Option<Element>,
}

impl<'a> Placement<'a> {
    pub fn new(frame: &'a Frame, candidate: Rect, anchor: Rect, texts: &'a [Element], area: Rect) -> Self {
        let element = |rect: Rect| texts.iter().find(|text| text.rect.coincides(rect) && !is_icon(text));
        // A number stands where its whole element does, with its unit.
        let whole = element(candidate).filter(|text| !text.rect.coincides(anchor));
        let has_own_label = whole.is_some_and(|text| {
            let before = text.words.iter().filter(|word| word.rect.right() <= candidate.x);
            text.part(candidate).is_quantity() && before.clone().any(|word| word.text.contains(char::is_alphanumeric))
        });
        let candidate = Item { rect: whole.map_or(candidate, |text| text.rect.union(candidate)), text: whole.cloned() };
        let is_other = |text: &&Element| {
            !text.rect.coincides(anchor)
                && !text.rect.coincides(candidate.rect)
                && !is_icon(text)
                && !is_bare_unit(text)
        };
        let others = texts.iter().filter(is_other).collect();
        let anchor = Item { rect: anchor, text: element(anchor).cloned() };
        Self { frame, candidate, anchor, others, area, has_own_label }
    }

    pub fn on_side(&self, side: Side, purpose: Purpose) -> Ownership {
        if !side.has(self.candidate.rect, self.anchor.rect) {
            return Ownership::Foreign;
        }
        let between = self.between(side);
        let ownership = self.alignment(side, purpose);
        if purpose == Purpose::Cell {
            let is_twin = |text: &&Element| self.has_anchors_form(text);
            return if between.iter().any(is_twin) { Ownership::Foreign } else { ownership };
        }
        if (0..between.len()).any(|index| self.is_rival(side, &between, index)) {
            return Ownership::Foreign;
        }
        let is_further = between.iter().any(|text| self.area.contains(text.rect.centre()))
            || self.has_own_label && side == Side::Right;
        // A label in another style may be a subtitle, or the title of the next group.
        let is_in_one_group = || between.iter().all(|text| is_plain_value(text) || self.is_button(text.rect));
        let may_be_further = || {
            purpose == Purpose::Target || self.is_control() && !self.is_button(self.anchor.rect) && is_in_one_group()
        };
        ownership.max(if !is_further || may_be_further() { Ownership::Own } else { Ownership::Unclear })
    }

    /// What is out of line with the anchor is its own only while no other label is more in line.
    fn alignment(&self, side: Side, purpose: Purpose) -> Ownership {
        let (candidate, anchor) = (self.candidate.rect, self.anchor.rect);
        if side.is_in_line(candidate, anchor) {
            return Ownership::Own;
        }
        let offset = |from: Rect| {
            if side.is_vertical() { from.gap_x(candidate) } else { (from.centre().y - candidate.centre().y).abs() }
        };
        let is_beside = |text: Rect| if side.is_vertical() { text.shares_row(anchor) } else { text.gap_x(anchor) < 0 };
        let is_more_in_line = |text: &&Element| {
            let is_subtitle = !side.is_vertical()
                && (anchor.centre().y..text.rect.y + text.rect.h / 4).contains(&candidate.centre().y)
                && 8 * text.cap_height() < 7 * self.anchor.text.as_ref().map_or(0, Element::cap_height);
            let can_be_label = !side.is_vertical() || !text.is_quantity() || purpose == Purpose::Cell;
            is_beside(text.rect) && offset(text.rect) < offset(anchor) && !is_subtitle && can_be_label
        };
        let height = anchor.h.max(candidate.h);
        let is_in_other_row = side.is_vertical()
            && purpose != Purpose::Cell
            && self.row_label().is_some_and(|label| label.rect.gap_x(anchor) < 0 && self.has_anchors_form(label));
        if self.others.iter().any(is_more_in_line)
            || is_in_other_row
            || !side.is_vertical() && candidate.gap_y(anchor) > height
        {
            return Ownership::Foreign;
        }
        // Under a label, a value of its own comes before one further aside, and before one with a label in its row.
        let is_doubtful = side.is_vertical() && purpose == Purpose::Value && !self.is_control() && {
            let has_own = self.neighbour(anchor, side).is_some_and(|text| {
                text.rect.shares_row(candidate) && (self.is_value(text) || self.has_anchors_style(text))
            });
            has_own || candidate.gap_x(anchor) > 2 * NEAR_REACH * height
        };
        if is_doubtful { Ownership::Unclear } else { Ownership::Own }
    }

    /// The texts of their row or column that stand between the two, from the anchor on.
    fn between(&self, side: Side) -> Vec<&'a Element> {
        let (candidate, anchor) = (self.candidate.rect, self.anchor.rect);
        let is_between = |text: &&Element| {
            side.has(text.rect, anchor)
                && side.opposite().has(text.rect, candidate)
                && (side.is_in_line(text.rect, anchor) || side.is_in_line(text.rect, candidate))
        };
        let mut between: Vec<&Element> = self.others.iter().copied().filter(is_between).collect();
        between.sort_by_key(|text| side.gap(text.rect, anchor));
        between
    }

    /// Whether `between[index]` is a label like the anchor, which owns what comes after it.
    fn is_rival(&self, side: Side, between: &[&Element], index: usize) -> bool {
        let text = between[index];
        if self.has_anchors_form(text) {
            return true;
        }
        let is_in_table = self.anchor.text.as_ref().is_some_and(Element::is_tag) && !text.is_tag();
        if is_plain_value(text) || is_in_table || self.is_button(text.rect) {
            return false;
        }
        let before = index.checked_sub(1).map(|index| between[index]);
        let follows_value = before.is_some_and(|before| self.is_value(before) || !self.has_anchors_style(before));
        let after = between.get(index + 1).map_or(self.candidate.rect, |text| text.rect);
        let is_grouped =
            2 * side.gap(text.rect, after) < side.gap(text.rect, before.map_or(self.anchor.rect, |text| text.rect));
        // In a column of pairs, each label has more room above it than below.
        let starts_pair = side.is_vertical()
            && index == 1
            && between.len() == 2
            && {
                let rows = [self.anchor.text.as_ref(), before, Some(text), self.candidate.text.as_ref()]
                    .map(|text| text.map(Element::baseline));
                matches!(rows, [Some(a), Some(b), Some(c), Some(d)] if 4 * (c - b).abs() > 5 * (b - a).abs().max((d - c).abs()))
            };
        let names_number = index + 1 == between.len() && self.candidate.text.as_ref().is_some_and(Element::is_quantity);
        let is_title = || side.is_vertical() && self.is_control();
        // After a row that is indented, a text that is flush with the anchor again begins the next group.
        let is_flush = |text: &Element| (text.rect.x - self.anchor.rect.x).abs() <= 2;
        text.text.ends_with(':')
            || before.is_some_and(|before| !is_flush(before)) && is_flush(text) && is_title()
            || before.is_some_and(|before| self.is_button(before.rect))
            || (self.anchor.text.is_none() || self.has_anchors_style(text))
                && (follows_value || is_grouped || starts_pair || names_number || is_title())
    }

    fn neighbour(&self, from: Rect, side: Side) -> Option<&'a Element> {
        let is_neighbour = |text: &&Element| {
            side.has(text.rect, from)
                && side.is_in_line(text.rect, from)
                && (!side.is_vertical() || text.rect.gap_y(from) <= NEAR_REACH * from.h)
        };
        self.others.iter().copied().filter(is_neighbour).min_by_key(|text| side.gap(text.rect, from))
    }

    /// The label that leads the candidate's row, if that is nearer than the anchor or in the anchor's column.
    fn row_label(&self) -> Option<&'a Element> {
        let (candidate, anchor) = (self.candidate.rect, self.anchor.rect);
        self.neighbour(candidate, Side::Left).filter(|text| {
            !self.is_value(text)
                && (text.rect.gap_x(anchor) < 0 || text.rect.distance(candidate) < anchor.distance(candidate))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Ownership::{Foreign, Own, Unclear};
    use super::*;
    use crate::testing::{element_at, painted};

    /// A text in brackets is on a button.
    fn judge(
        screen: &[(&str, i32, i32)],
        candidate: usize,
        anchor: usize,
        rule: impl Fn(Placement) -> Ownership,
    ) -> Ownership {
        let texts: Vec<Element> =
            screen.iter().map(|(text, x, y)| element_at(text.trim_matches(['[', ']']), x + 30, y + 30)).collect();
        let buttons = screen.iter().zip(&texts).filter(|((text, ..), _)| text.starts_with('['));
        let boxes: Vec<_> = buttons.map(|(_, text)| (text.rect.grown(10, 8), [70; 3])).collect();
        let frame = Frame::new(&painted((900, 500), [10; 3], &boxes));
        rule(Placement::new(&frame, texts[candidate].rect, texts[anchor].rect, &texts, frame.bounds()))
    }

    fn side(side: Side, purpose: Purpose) -> impl Fn(Placement) -> Ownership {
        move |placement| placement.on_side(side, purpose)
    }

    #[test]
    fn a_value_belongs_to_the_label_before_it() {
        let row = [("Low", 0, 0), ("3 V", 100, 0), ("Peak", 300, 0), ("9 V", 400, 0)];
        assert_eq!([1, 3].map(|value| judge(&row, value, 0, side(Side::Right, Purpose::Value))), [Own, Foreign]);
        let table =
            [("L1", 0, 40), ("230 V", 100, 40), ("5 A", 250, 40), ("Current", 250, 0), ("L2", 0, 80), ("7 A", 250, 80)];
        assert_eq!(
            [1, 2, 5].map(|value| judge(&table, value, 0, side(Side::Right, Purpose::Value))),
            [Own, Unclear, Foreign]
        );
        assert_eq!(judge(&table, 2, 0, side(Side::Right, Purpose::Cell)), Own);
        assert_eq!(judge(&table, 5, 3, side(Side::Below, Purpose::Cell)), Own);
    }

    #[test]
    fn near_finds_the_side_on_which_values_stand() {
        let near = |screen: &[_], value, label| judge(screen, value, label, |placement| placement.into_value());
        let below = [("Flow", 0, 0), ("61 °C", 0, 40), ("Return", 0, 80), ("38 °C", 0, 120)];
        assert_eq!([near(&below, 1, 0), near(&below, 3, 2), near(&below, 1, 2)], [Own, Own, Foreign]);
        let above = [("61 °C", 0, 0), ("Flow", 0, 30), ("38 °C", 0, 100), ("Return", 0, 130)];
        assert_eq!([near(&above, 0, 1), near(&above, 2, 3), near(&above, 2, 1)], [Own, Own, Foreign]);
        let form = [("Flow", 0, 0), ("61 °C", 500, 0), ("Return", 0, 40), ("38 °C", 500, 40)];
        assert_eq!([near(&form, 1, 0), near(&form, 3, 0)], [Own, Foreign]);
        let words = [("Dn", 0, 0), ("Venting", 60, 0), ("Up", 180, 0), ("Soaking", 240, 0)];
        assert_eq!([near(&words, 1, 0), near(&words, 3, 2)], [Own, Own]);
        let mirrored = [("Venting", 0, 0), ("Dn", 120, 0), ("Soaking", 175, 0), ("Up", 300, 0)];
        assert_eq!([near(&mirrored, 0, 1), near(&mirrored, 2, 1)], [Own, Unclear]);
    }

    #[test]
    fn a_touch_goes_along_its_row_or_into_its_group_and_no_further() {
        let pumps = [
            ("M-1", 0, 0),
            ("Stopped", 100, 0),
            ("[Run]", 300, 0),
            ("M-2", 0, 50),
            ("[Run]", 300, 50),
            ("M-3", 450, 0),
            ("[Run]", 600, 0),
        ];
        assert_eq!(
            [2, 4, 6].map(|button| judge(&pumps, button, 0, side(Side::Right, Purpose::Target))),
            [Own, Foreign, Foreign]
        );
        assert_eq!([2, 4].map(|button| judge(&pumps, button, 0, |placement| placement.into_target())), [Own, Foreign]);
        let groups = [("Blower", 0, 0), ("[Low]", 0, 50), ("[Max]", 200, 100), ("Heater", 0, 170), ("[Max]", 200, 220)];
        assert_eq!([2, 4].map(|button| judge(&groups, button, 0, side(Side::Below, Purpose::Target))), [Own, Foreign]);
    }

    #[test]
    fn a_button_past_a_title_in_any_style_is_not_the_anchors() {
        let screen = [("Blower", 30, 30), ("Basic", 50, 70), ("Heater", 30, 110), ("Soft", 50, 150)];
        let mut texts = screen.map(|(text, x, y)| element_at(text, x, y));
        texts[1..3].iter_mut().for_each(|text| text.words[0].color = [90, 160, 90]);
        let frame = Frame::new(&painted((900, 500), [10; 3], &[(texts[3].rect.grown(10, 8), [70; 3])]));
        let placement = Placement::new(&frame, texts[3].rect, texts[0].rect, &texts, frame.bounds());
        assert_eq!(
            [Purpose::Value, Purpose::Target].map(|purpose| placement.on_side(Side::Below, purpose)),
            [Foreign; 2]
        );
    }
}
