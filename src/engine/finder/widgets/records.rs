//! The rows and cards that a plural such as "pumps" stands for.

use vision::geometry::Rect;
use vision::layout::Element;
use vision::widget::{Kind, Table, Widget};

use super::WidgetSearch;
use crate::engine::finder::description::Description;
use crate::engine::finder::{Doubt, Match, cells};

pub(super) struct Records<'a>(pub &'a WidgetSearch<'a>);

impl Records<'_> {
    /// The rows of one table, or cards. Where the screen does not say which are meant, one match in doubt.
    pub(super) fn find(&self) -> Vec<Match> {
        let name = Description::new(&self.0.name.label, self.0.vocabulary);
        let is_named = |text: &Element| name.is_mentioned_in(&text.text);
        let is_card = |own: &&Widget| {
            own.kind == Kind::Group && own.label.as_ref().is_some_and(|title| is_named(title) && is_numbered(title))
        };
        let cards: Vec<&Widget> = self.0.screen.all.iter().filter(is_card).collect();
        let tables: Vec<(&Table, Vec<Rect>)> =
            self.0.screen.tables.iter().filter_map(|table| Some((table, self.rows_named(table, &is_named)?))).collect();
        let (found, is_whole): (Vec<Match>, bool) = match (&tables[..], &cards[..]) {
            ([(table, rows)], []) => (rows.iter().filter_map(|row| self.of_row(*row)).collect(), table.is_whole),
            ([], [_, ..]) => {
                // The card of another such title may not have been seen.
                let is_on_card = |text: &Element| cards.iter().any(|card| card.label.as_ref() == Some(text));
                let mut titles = self.0.screen.texts.iter().filter(|text| is_named(text) && is_numbered(text));
                (cards.iter().map(|card| self.of_card(card)).collect(), titles.all(is_on_card))
            }
            _ => (Vec::new(), false),
        };
        let unknown = (!is_whole).then(|| Match::doubted(self.0.frame.bounds(), Doubt::UnknownName));
        self.0.placed(found).into_iter().chain(unknown).collect()
    }

    /// All rows if the table is about such things, and else those that begin with the word.
    fn rows_named(&self, table: &Table, is_named: &dyn Fn(&Element) -> bool) -> Option<Vec<Rect>> {
        let list = self.0.screen.listed().find(|own| own.kind == Kind::List && own.rect == table.rect);
        let groups = self.0.screen.groups_around(table.rect).into_iter().filter(|own| own.rect.encloses(table.rows[0]));
        let titles = list.into_iter().chain(groups.take(1)).filter_map(|own| own.label.as_ref());
        let tabs = self
            .0
            .screen
            .listed()
            .filter(|own| own.kind == Kind::Tab && own.is_on == Some(true) && own.rect.y < table.rect.y);
        let page = tabs
            .filter_map(|tab| tab.label.as_ref())
            .chain(&self.0.screen.title)
            .filter(|_| self.0.screen.tables.len() == 1);
        let is_about_them = table.headers.iter().chain(titles).chain(page).any(is_named);
        let is_one = |row: &Rect| is_about_them || self.first_cell(*row).is_some_and(is_named);
        Some(Vec::from_iter(table.rows.iter().copied().filter(is_one))).filter(|rows| !rows.is_empty())
    }

    fn first_cell(&self, row: Rect) -> Option<&Element> {
        self.0.screen.texts.iter().filter(|text| row.contains(text.rect.centre())).min_by_key(|text| text.rect.x)
    }

    fn of_row(&self, row: Rect) -> Option<Match> {
        let first = self.first_cell(row)?;
        let own = Widget { rect: first.rect, text: Some(first.clone()), ..Widget::default() };
        let cells = Match { row: cells::beside(self.0.screen, first.rect), ..Match::of_widget(&own) };
        Some(surely_there(self.0.statuses().of_row(cells)))
    }

    fn of_card(&self, card: &Widget) -> Match {
        Match { rect: card.rect, ..surely_there(self.0.value_of(card)) }
    }
}

/// `Pump 2` is one of several, where `Pumps` is the title of all.
fn is_numbered(title: &Element) -> bool {
    title.words.len() <= 3
        && title.words.last().is_some_and(|last| last.text.len() == 1 || last.text.contains(char::is_numeric))
}

/// A record whose value is in doubt is still one.
fn surely_there(found: Match) -> Match {
    if found.doubt.is_some() { Match { rect: found.rect, ..Match::default() } } else { found }
}
