//! Where a frame shows the widgets that a selector names.

mod described;
mod empty;
mod extremes;
mod missing;
mod ordinals;
mod placing;
mod records;

use vision::color::{chroma, of_area};
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::glyph::Glyph;
use vision::layout::Element;
use vision::switch::{self, SwitchState};
use vision::text::TextMatcher;
use vision::widget::{Handle, Kind, Widget, Widgets, drawings_of};

use super::memory::WidgetMemory;
use super::naming::Naming;
use super::status::Statuses;
use super::{Doubt, Match, MatchMode, cells, counting, notice, readout};
use crate::step::{Position, Query, ReasonCode, Relation, StepError, WidgetKind, WidgetName, template};
use crate::vocabulary::Vocabulary;

pub(super) struct WidgetSearch<'a> {
    pub frame: &'a Frame,
    pub screen: &'a Widgets,
    pub memory: &'a WidgetMemory,
    pub vocabulary: &'a Vocabulary,
    pub name: &'a WidgetName,
    pub query: &'a Query,
    pub area: Rect,
    pub anchors: &'a [(Relation, Match)],
}

impl WidgetSearch<'_> {
    /// Where nothing is found and that proves nothing, one match that says why.
    pub fn matches(&self, mode: MatchMode) -> Result<Vec<Match>, StepError> {
        let (name, naming) = (self.name, Naming::new(self.name, self.vocabulary));
        if name.kind == WidgetKind::Icon && !name.label.is_empty() {
            self.vocabulary.required_icon(&name.label).map_err(|unknown| ReasonCode::InvalidStep.because(unknown))?;
        }
        // Where nothing is labelled Level, "the level" is any value.
        if name.kind == WidgetKind::Readout
            && name.loose
            && self.vocabulary.is("own_name", &name.label)
            && naming.widgets(self.screen, false).is_empty()
        {
            return WidgetSearch { name: &WidgetName::new(name.kind, ""), ..*self }.matches(mode);
        } else if let WidgetKind::Notice | WidgetKind::Badge = name.kind {
            return Ok(self.messages(&naming, mode));
        } else if name.kind == WidgetKind::Record {
            return Ok(records::Records(self).find());
        } else if name.kind == WidgetKind::EmptyList {
            return Ok(empty::find(self));
        }
        let rows = self
            .anchors
            .iter()
            .filter(|(relation, _)| matches!(relation, Relation::Near | Relation::Inside | Relation::RightOf));
        let mut rows = rows.filter(|(_, anchor)| {
            !name.label.is_empty() && self.screen.row_at(anchor.rect).is_some_and(|(_, row)| anchor.rect.h <= row.h)
        });
        if let Some(cell) = rows.find_map(|(_, anchor)| cells::at(self.screen, &naming, name.kind, anchor.rect)) {
            return Ok(cell);
        }
        let found = |widget: &&Widget| match name.kind {
            _ if self.is_hinted(widget, &naming) => Match { is_hinted: true, ..Match::of_widget(widget) },
            WidgetKind::Readout if widget.kind.is_container() => self.with_status(Match::of_widget(widget), widget),
            WidgetKind::Readout if !matches!(widget.kind, Kind::Label | Kind::Item | Kind::Tab | Kind::Button) => {
                Match::of_widget(widget)
            }
            WidgetKind::Readout => self.value_of(widget),
            _ if widget.kind == Kind::Dialog && widget.is_tentative => Match::doubted(widget.rect, Doubt::NoFrame),
            WidgetKind::Item if self.screen.row_at(widget.rect).is_some() => {
                let row = widget.label.iter().cloned().chain(cells::beside(self.screen, widget.rect)).collect();
                Match { row, ..Match::of_widget(widget) }
            }
            WidgetKind::Control => match self.worded_state(widget) {
                is_on @ Some(_) => Match::of_widget(&Widget { kind: Kind::Switch, is_on, ..(*widget).clone() }),
                // What a drop-down shows is its selected option.
                None if widget.kind == Kind::Dropdown
                    && widget.text.as_ref().is_some_and(|text| text.is_sure() && naming.is_name_of(&text.text))
                    && widget.name().is_none_or(|own| !naming.is_name_of(own)) =>
                {
                    Match::of_widget(&Widget { is_on: Some(true), ..(*widget).clone() })
                }
                None if widget.kind == Kind::Item => Match::of_widget(&self.statuses().with_doubtful_selection(widget)),
                None => Match::of_widget(widget),
            },
            _ => Match::of_widget(widget),
        };
        let ranks = naming.widgets(self.screen, mode == MatchMode::Misread);
        let placed =
            ranks.iter().map(|equal| self.placed(equal.iter().map(found).collect())).find(|all| !all.is_empty());
        let mut matches = placed.unwrap_or_else(|| self.placed(described::find(self, &naming)));
        // "The field" may be the drop-down that was just used.
        if name.kind == WidgetKind::Field && name.label.is_empty() && self.query.index.is_none() {
            let dropdowns = self.screen.listed().filter(|own| own.kind == Kind::Dropdown).map(Match::of_widget);
            matches.extend(self.placed(dropdowns.filter(|found| self.memory.is_touched(found)).collect()));
        }
        if matches.is_empty() && name.kind == WidgetKind::Readout {
            matches = self.placed(cells::named(self.screen, &naming).into_iter().collect());
        } else if matches.is_empty()
            && matches!(name.kind, WidgetKind::Checkbox | WidgetKind::Switch | WidgetKind::Control)
        {
            matches = self.placed(cells::named_toggle(self.screen, &naming).into_iter().collect());
        }
        if let Some(arrow) = self.arrow_of_anchor(&naming) {
            matches = vec![arrow];
        }
        if matches.is_empty() && naming.quantity == Some("status") {
            matches = self.status_of_anchor();
        }
        // The title of a card may say the same as a row of a table or a list, and have no value.

        let is_row = |found: &Match| match found.row.is_empty() {
            true => {
                name.kind == WidgetKind::Readout
                    && found.doubt.is_none()
                    && self.screen.list_around(found.rect).is_some()
            }
            false => self.screen.row_at(found.rect).is_some(),
        };
        if matches.iter().any(is_row) {
            matches.retain(|found| {
                found.doubt != Some(Doubt::NoValue)
                    || !found.row.is_empty()
                    || self.statuses().is_any_on_card(found.rect)
            });
        }
        if name.kind == WidgetKind::Page {
            matches = self.open_page(matches);
        }
        if name.kind == WidgetKind::List {
            matches = self.meant_lists(matches, mode);
        }
        if let Some(index) = self.query.index.filter(|_| name.loose && name.label.is_empty()) {
            matches = ordinals::counted_through(self, ordinals::called_so(self, matches), index);
        } else if let Some(size @ (Position::Largest | Position::Smallest)) = name.position
            && matches!(name.kind, WidgetKind::Gauge | WidgetKind::Progress | WidgetKind::Readout)
            && !matches.is_empty()
        {
            return Ok(extremes::among(self, matches, size));
        } else if let Some(position) = name.position {
            matches = counting::outermost(ordinals::called_so(self, matches), position, self.area);
        }
        // A touch on the wrong drawing shows in what follows it.
        if let Some(icon) = naming.icon.filter(|_| matches.is_empty() && mode == MatchMode::Misread) {
            let is_likely = |glyph: &&Glyph| drawings_of(icon).iter().any(|drawing| glyph.is_likely(drawing));
            let likely = self.screen.unnamed.iter().filter(is_likely);
            matches = self.placed(likely.map(|glyph| Match { rect: glyph.rect, ..Match::default() }).collect());
        }
        if matches.is_empty() {
            matches.extend(self.doubt(&naming, mode));
        } else if name.label.is_empty()
            && matches.iter().any(|found| found.widget.as_ref().is_some_and(|own| own.icon.is_some()))
            && name.kind != WidgetKind::Control
        {
            let is_lit = |glyph: &&Glyph| {
                name.kind == WidgetKind::Icon || chroma(of_area(&self.frame.crop(glyph.rect.grown(2, 2)))) >= 60
            };
            let unnamed = self.screen.unnamed.iter().filter(is_lit);
            matches.extend(self.placed(unnamed.map(|glyph| Match::doubted(glyph.rect, Doubt::UnnamedIcon)).collect()));
        }
        Ok(matches)
    }

    /// The arrow of a drop-down is a part of it, and no icon.
    fn arrow_of_anchor(&self, naming: &Naming) -> Option<Match> {
        let [(Relation::Near | Relation::Inside | Relation::RightOf, anchor)] = self.anchors else { return None };
        let Handle::Arrow(at) = anchor.widget.as_ref()?.handle? else { return None };
        (naming.icon == Some("down") || self.vocabulary.is("arrow", &self.name.label))
            .then(|| Match { rect: Rect::at(at).grown(4, 4), ..Match::default() })
    }

    /// Notices and badges, which are known by their words.
    fn messages(&self, naming: &Naming, mode: MatchMode) -> Vec<Match> {
        let (words, is_notice) = (template::literal(&self.name.label), self.name.kind == WidgetKind::Notice);
        let found = if is_notice {
            notice::stating(self.screen, &words, self.vocabulary, mode)
        } else {
            let is_status = |badge: &Widget| {
                naming.quantity == Some("status") && badge.name().is_some_and(|own| self.vocabulary.is("status", own))
            };
            let is_it = |badge: &&Widget| {
                words.is_empty() || is_status(badge) || badge.name().is_some_and(|own| naming.is_name_of(own))
            };
            self.screen.badges.iter().filter(is_it).map(Match::of_widget).collect()
        };
        // A notice may say it in other words, and a badge may have a shape that is not seen.
        let is_shown = || self.screen.texts.iter().any(|text| naming.is_name_of(&text.text));
        let may_be_there = self.name.loose || !is_notice && (words.is_empty() || is_shown());
        match self.placed(found) {
            none if none.is_empty() && may_be_there => vec![Match::doubted(self.frame.bounds(), Doubt::UnknownName)],
            found => found,
        }
    }

    fn meant_lists(&self, mut lists: Vec<Match>, mode: MatchMode) -> Vec<Match> {
        // The pages in a sidebar are not what is listed on a page.
        if lists.len() > 1 && self.name.position.is_none() && !self.query.is_narrowed() {
            lists.retain(|list| Some(list.rect) != self.screen.sidebar || self.memory.is_opened_sidebar(list.rect));
        }
        let Some(opened) = self.memory.opened_list().filter(|_| !self.query.is_narrowed()) else { return lists };
        // A table that a menu has covered is in its place, and has none of its words.
        let has_its_words = |list: &Match| {
            let items = list.widget.as_ref().and_then(|own| own.items.as_ref()).zip(opened.items.as_ref());
            items.is_none_or(|(own, before)| own.split(' ').any(|word| before.split(' ').any(|other| other == word)))
        };
        let is_unnamed = |list: &Match| list.widget.as_ref().is_none_or(|own| own.label.is_none());
        let is_described =
            self.name.loose && self.vocabulary.is("entries", &self.name.label) && lists.iter().all(is_unnamed);
        if (self.name.label.is_empty() || is_described) && mode == MatchMode::Possible {
            lists.retain(|list| {
                list.rect.coincides(opened.rect)
                    && (has_its_words(list) || !self.screen.tables.iter().any(|table| table.rect == list.rect))
            });
        }
        let opened = opened.rect;
        // "The Format list" drops down from the box beside that label.
        let wanted = TextMatcher::of_text(&self.name.label);
        let is_its_label = |text: &Element| {
            TextMatcher::of_text(text.text.trim_end_matches(':')).equals(&wanted)
                && text.rect.distance(opened) < (4 * text.size) as f32
        };
        if lists.is_empty() && self.screen.texts.iter().any(is_its_label) {
            let open = self.screen.all.iter().filter(|list| list.kind == Kind::List && list.rect.coincides(opened));
            lists.extend(open.map(Match::of_widget));
        }
        lists
    }

    /// A grey text may as well be the value of a field that is greyed out, unless it says what to enter.
    fn is_hinted(&self, field: &Widget, naming: &Naming) -> bool {
        let is_hint = |text: &Element| {
            let first = text.words.first().map_or("", |word| word.text.trim_end_matches(['.', '…']));
            naming.is_name_of(&text.text) || self.vocabulary.is("hint", first)
        };
        field.kind == Kind::Field && field.is_enabled != Some(true) && field.text.as_ref().is_some_and(is_hint)
    }

    /// Whether it is on, for a plain label whose value is the word On or Off.
    fn worded_state(&self, widget: &Widget) -> Option<bool> {
        let is_plain = matches!(widget.kind, Kind::Label | Kind::Item) && widget.is_on != Some(true);
        let label = widget.label.as_ref().filter(|_| is_plain && self.screen.row_at(widget.rect).is_none())?;
        let (word, state) = switch::beside(self.frame, label, &self.screen.texts)?;
        let is_option = |own: &Widget| {
            let is_its_label = own.kind.is_toggle() && own.label.as_ref().is_some_and(|label| label.rect == word);
            is_its_label || own.kind != Kind::Item && !own.kind.is_container() && own.rect.contains(word.centre())
        };
        let is_word = self.screen.texts.iter().any(|text| text.rect == word) && !self.screen.listed().any(is_option);
        is_word.then_some(state == SwitchState::On)
    }

    fn value_of(&self, label: &Widget) -> Match {
        self.with_status(readout::of_label(self.frame, self.screen, label), label)
    }

    fn with_status(&self, value: Match, name: &Widget) -> Match {
        if value.row.is_empty() {
            self.statuses().under(self.statuses().of_card(value, name), name)
        } else {
            self.statuses().of_row(value)
        }
    }

    fn statuses(&self) -> Statuses<'_> {
        Statuses { screen: self.screen, vocabulary: self.vocabulary }
    }

    /// Where nothing is labelled "Status", the status of X is what is written with X.
    fn status_of_anchor(&self) -> Vec<Match> {
        let [(Relation::Near, anchor)] = self.anchors else {
            return if self.name.kind == WidgetKind::Readout {
                self.placed(self.statuses().unlabelled())
            } else {
                Vec::new()
            };
        };
        let is_its_label = |widget: &&Widget| {
            widget.kind != Kind::Group && widget.label.as_ref().is_some_and(|label| label.rect.coincides(anchor.rect))
        };
        let own = self.screen.all.iter().filter(is_its_label).min_by_key(|widget| widget.text.is_none());
        match (self.name.kind, own) {
            (WidgetKind::Readout, Some(own)) if own.text.is_some() => vec![Match::of_widget(own)],
            (WidgetKind::Readout, Some(own)) => vec![self.value_of(own)],
            _ => Vec::new(),
        }
    }

    /// A tab that is selected is the open page, unless the title names another tab.
    fn open_page(&self, tabs: Vec<Match>) -> Vec<Match> {
        let title = self.screen.title.as_ref();
        // A wizard's page has only a bold first line.
        let first_line =
            self.screen.texts.iter().filter(|text| text.is_label()).min_by_key(|text| text.rect.y).filter(|first| {
                self.screen.group_titled(first.rect).is_some()
                    && self
                        .screen
                        .texts
                        .iter()
                        .filter(|text| text.is_label() && text.rect.shares_row(first.rect))
                        .count()
                        == 1
            });
        if let Some(title) = title
            .or(first_line
                .filter(|_| tabs.iter().all(|tab| tab.widget.as_ref().is_none_or(|own| own.is_on != Some(false)))))
            .filter(|title| title.is_sure() && TextMatcher::of(title).equals(&TextMatcher::of_text(&self.name.label)))
        {
            return vec![Match { rect: title.rect, text: Some(title.text.clone()), ..Match::default() }];
        }
        let is_other_tab = |title: &Element| {
            let is_twin = |widget: &&Widget| {
                widget.label.as_ref().is_some_and(|label| label != title && label.text == title.text)
            };
            self.screen.all.iter().filter(is_twin).any(|twin| twin.is_on == Some(false))
        };
        let open = |found: Match| match found.widget.as_ref().and_then(|widget| widget.is_on) {
            _ if title.is_some_and(is_other_tab) => None,
            Some(true) => Some(found),
            Some(false)
                if found.widget.as_ref().is_some_and(|widget| widget.kind != Kind::Button) || title.is_some() =>
            {
                None
            }
            _ => title.is_none().then_some(Match { doubt: Some(Doubt::NoHeading), ..found }),
        };
        tabs.into_iter().filter_map(open).collect()
    }
}
