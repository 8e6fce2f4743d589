//! Which matches are where the query says.

use vision::widget::Kind;

use super::WidgetSearch;
use crate::engine::finder::{Match, colors, qualities};
use crate::step::{Relation, Truth, WidgetKind};

impl WidgetSearch<'_> {
    /// Those in the query's area and state, and on the right side of its anchors.
    pub(super) fn placed(&self, mut matches: Vec<Match>) -> Vec<Match> {
        matches.retain(|found| self.area.contains(found.rect.centre()));
        if let Some(state) = self.name.only {
            matches.retain(|found| qualities::has_state(found, state, self.name.kind) == Truth::Holds);
        }
        if let Some(color) = self.name.colored {
            // A lamp is drawn like a radio button, but never with a tick.
            let is_ticked = |found: &Match| found.widget.as_ref().is_some_and(|own| own.kind == Kind::Checkbox);
            matches.retain(|found| {
                vision::color::matches(color, &colors::of_match(self.frame, found))
                    && !(self.name.kind == WidgetKind::Lamp && is_ticked(found))
            });
        }
        for (relation, anchor) in self.anchors {
            let place = anchor.extent();
            // "The speed of Pump 1" is on the card with that title.
            let name =
                anchor.widget.as_ref().and_then(|own| own.label.as_ref()).map_or(anchor.rect, |label| label.rect);
            let card = self.screen.group_titled(name).map(|group| group.rect);
            matches.retain_mut(|found| {
                let own = found.extent();
                let is_own_label = found
                    .widget
                    .as_ref()
                    .and_then(|widget| widget.label.as_ref())
                    .is_some_and(|label| label.rect.coincides(anchor.rect));
                // With a label, the side is enough. Without, only what is in line can be meant.
                let is_in_column = !self.name.label.is_empty() || own.gap_x(place) < place.h;
                let is_in_row = own.shares_row(place);
                let is_there = match relation {
                    // The value in a dial is that dial's.
                    Relation::Inside if anchor.rect == found.rect => {
                        self.name.kind == WidgetKind::Readout
                            && anchor.widget.as_ref().is_some_and(|own| !own.kind.is_container())
                    }
                    Relation::Inside => anchor.rect.contains(found.rect.centre()),
                    Relation::Above => own.bottom() <= place.centre().y && is_in_column,
                    Relation::Below => {
                        own.y >= place.centre().y && is_in_column || is_own_label && found.rect.y > place.y
                    }
                    Relation::LeftOf => is_in_row && found.rect.centre().x < place.x,
                    Relation::RightOf => is_in_row && found.rect.centre().x > place.right(),
                    // The rows of a table may stand closer than a label and its value do.
                    Relation::Near
                        if self.screen.row_at(place).zip(self.screen.row_at(own)).is_some_and(|(a, b)| a.1 != b.1) =>
                    {
                        false
                    }
                    Relation::Near => {
                        // An entry of two lines has its buttons between them.
                        let is_beside =
                            (is_in_row || own.gap_y(place) < 0) && card.is_none_or(|card| card.gap_x(own) < 0);
                        let is_on_card = card.is_some_and(|card| card.contains(found.rect.centre()));
                        is_beside
                            || own.gap_x(place) < 0 && own.gap_y(place) <= place.h / 2
                            || is_own_label
                            || is_on_card
                    }
                };
                found.context.push(anchor.rect);
                if *relation != Relation::Inside && !is_own_label {
                    found.distance += own.distance(place)
                        + if is_in_row || *relation != Relation::Near { 0.0 } else { self.area.w as f32 };
                }
                is_there
            });
            // What is under a title ends with its group, though more follows further down.
            let is_title = anchor.widget.as_ref().is_none_or(|own| !own.kind.is_container());
            if let Some(card) = card.filter(|_| is_title && *relation == Relation::Below)
                && matches.iter().any(|found| card.contains(found.rect.centre()))
            {
                matches.retain(|found| card.contains(found.rect.centre()));
            }
        }
        matches.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        matches
    }
}
