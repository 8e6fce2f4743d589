//! Words such as `Running`, which give the status of something without a label of their own.

use vision::geometry::Rect;
use vision::layout::Element;
use vision::widget::{Kind, Widget, Widgets};

use super::{Doubt, Match, cells};
use crate::vocabulary::Vocabulary;

pub(super) struct Statuses<'a> {
    pub screen: &'a Widgets,
    pub vocabulary: &'a Vocabulary,
}

impl Statuses<'_> {
    /// Those that stand by themselves, as on a badge.
    pub fn unlabelled(&self) -> Vec<Match> {
        let is_wanted = |text: &&Element| {
            self.vocabulary.is("status", &text.text)
                && self.is_free(text)
                && !self.screen.is_in_sidebar(text.rect)
                && self.screen.title.as_ref() != Some(text)
        };
        self.screen.texts.iter().filter(is_wanted).map(Match::of_value).collect()
    }

    /// A row may say `Open` for the command and `Closed` for the feedback. Only a column headed Status then tells which is meant.
    pub fn of_row(&self, mut found: Match) -> Match {
        let is_under_status = |cell: &Element| {
            let header = self.screen.row_at(cell.rect).and_then(|(table, _)| table.header_of(cell.rect));
            header.is_some_and(|header| self.vocabulary.meaning("quantity", &header.text) == Some("status"))
        };
        if found.row.iter().any(is_under_status) {
            found.row.retain(|cell| is_under_status(cell) || !self.is_status(cell));
        }
        let statuses: Vec<&Element> = found.row.iter().filter(|cell| self.is_status(cell)).collect();
        let agree = statuses.array_windows().all(|[a, b]| a.text == b.text);
        if agree { found } else { Match { doubt: Some(Doubt::NoValue), ..found } }
    }

    /// That a row is active may mean that it is selected, or that it says so. Where the two differ, neither is known.
    pub fn with_doubtful_selection(&self, item: &Widget) -> Widget {
        let differs = |cell: &Element| match self.vocabulary.meaning("state", &cell.text) {
            Some("active") => item.is_on == Some(false),
            Some("inactive") => item.is_on == Some(true),
            _ => false,
        };
        let is_clear = !cells::beside(self.screen, item.rect).iter().any(differs);
        Widget { is_on: item.is_on.filter(|_| is_clear), ..item.clone() }
    }

    /// Adds the one status on the card that has that title. A box without any read-out may be a menu of statuses.
    pub fn of_card(&self, value: Match, title: &Widget) -> Match {
        let is_titled = |card: &&Widget| card.kind == Kind::Group && card.label == title.label;
        let Some(card) = self.screen.all.iter().find(is_titled) else { return value };
        let texts = || self.screen.texts.iter().filter(|text| card.rect.encloses(text.rect));
        let is_headed = |text: &&Element| {
            texts().any(|label| {
                label.rect.shares_row(text.rect)
                    && label.rect.x < text.rect.x
                    && self.vocabulary.meaning("quantity", label.text.trim_end_matches(':')) == Some("status")
            })
        };
        if let [only] = texts().filter(is_headed).collect::<Vec<_>>()[..] {
            let own = value.widget.as_ref().and_then(|widget| widget.text.as_ref());
            // The chosen button is the command, which may not have been obeyed.
            let own = own.filter(|text| !text.is_quantity() && !self.is_status(text));
            let row = [only].into_iter().chain(own).chain(texts().filter(|text| text.is_quantity())).cloned().collect();
            return Match {
                row,
                context: vec![card.rect],
                ..if value.doubt.is_some() { Match::of_value(only) } else { value }
            };
        }
        let is_alone = |text: &&Element| {
            let is_its_own = |widget: &Widget| {
                // A badge looks like a button, but no button says Running.
                let is_badge = widget.kind == Kind::Button
                    && self.vocabulary.is("status", &text.text)
                    && !self.vocabulary.is("open", &text.text);
                !matches!(widget.kind, Kind::Item | Kind::Lamp) && !is_badge && widget.label.as_ref() == Some(text)
            };
            !self.screen.listed().any(is_its_own)
                && texts().filter(|other| other.rect.shares_row(text.rect)).count() == 1
        };
        let statuses: Vec<&Element> = texts().filter(|text| self.is_status(text)).collect();
        let ([only], true) =
            (&statuses[..], texts().any(|text| text.is_quantity() || text.label_and_value().is_some()))
        else {
            return value;
        };
        if !is_alone(only) {
            return value;
        }
        match value.widget.as_ref().and_then(|widget| widget.text.clone()) {
            Some(text) if text.is_quantity() => {
                let context = value.context.iter().copied().chain([only.rect]).collect();
                Match { row: vec![text, (*only).clone()], context, ..value }
            }
            Some(_) => value,
            None => {
                Match { context: Vec::from_iter(title.label.as_ref().map(|own| own.rect)), ..Match::of_value(only) }
            }
        }
    }

    /// Whether the card with its title at that place says some status.
    pub fn is_any_on_card(&self, title: Rect) -> bool {
        let is_on =
            |card: &Widget| self.screen.texts.iter().any(|text| card.rect.encloses(text.rect) && self.is_status(text));
        self.screen.group_titled(title).is_some_and(is_on)
    }

    /// Adds the status that is the subtitle of a name.
    pub fn under(&self, value: Match, name: &Widget) -> Match {
        let Some(own) = name.label.as_ref().filter(|_| value.row.is_empty() && !name.kind.is_container()) else {
            return value;
        };
        let is_subtitle = |text: &&Element| {
            (0..=own.size).contains(&(text.rect.y - own.rect.bottom()))
                && text.rect.x.abs_diff(own.rect.x) <= 2
                && text.cap_height() < own.cap_height()
                && self.is_status(text)
        };
        match (self.screen.texts.iter().find(is_subtitle), value.widget.as_ref().and_then(|own| own.text.clone())) {
            (Some(status), None) => Match { context: vec![own.rect], ..Match::of_value(status) },
            (Some(status), Some(text)) if text.is_quantity() => Match { row: vec![text, status.clone()], ..value },
            _ => value,
        }
    }

    /// With or without a word such as `Not` before it.
    fn is_status(&self, text: &Element) -> bool {
        let negated = text.text.split_once(' ').filter(|(first, _)| self.vocabulary.is("negation", first));
        let word = negated.map_or(text.text.as_str(), |(_, rest)| rest);
        self.vocabulary.is("status", word) || self.vocabulary.meaning("state", word).is_some()
    }

    fn is_free(&self, text: &Element) -> bool {
        let screen = self.screen;
        let is_label_before = |other: &Element| {
            other.text.ends_with(':') && other.rect.shares_row(text.rect) && other.rect.x < text.rect.x
        };
        let tabs = || screen.listed().filter(|own| own.kind == Kind::Tab && own.rect.shares_row(text.rect)).count();
        let is_option = |own: &Widget| {
            own.label.as_ref() == Some(text)
                && (own.kind == Kind::Tab && tabs() > 2 || own.kind.is_toggle() && own.kind != Kind::Lamp)
        };
        screen.row_at(text.rect).is_none()
            && !screen.texts.iter().any(is_label_before)
            && !screen.listed().any(is_option)
    }
}
