//! Where a frame shows the widgets that a selector names.

use vision::color::{chroma, of_area, of_letters};
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::glyph::Glyph;
use vision::layout::Element;
use vision::switch::{self, SwitchState};
use vision::text::TextMatcher;
use vision::widget::{Kind, Widget, Widgets, drawings_of, is_telltale};

use super::memory::WidgetMemory;
use super::naming::Naming;
use super::status::Statuses;
use super::{Doubt, Match, MatchMode, cells, colors, counting, notice, qualities, readout};
use crate::step::{Query, ReasonCode, Relation, StepError, Truth, WidgetKind, WidgetName, template};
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
            self.vocabulary.icon(&name.label).map_err(|unknown| ReasonCode::InvalidStep.because(unknown))?;
        }
        if name.kind == WidgetKind::Notice {
            let found = self.placed(notice::stating(self.screen, &template::literal(&name.label), self.vocabulary));
            // It may be said in other words.
            return Ok(if found.is_empty() && name.loose {
                vec![Match::doubted(self.frame.bounds(), Doubt::UnknownName)]
            } else {
                found
            });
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
        let mut matches = placed.unwrap_or_else(|| self.placed(self.described(&naming)));
        if matches.is_empty() && name.kind == WidgetKind::Readout {
            matches = self.placed(cells::named(self.screen, &naming).into_iter().collect());
        }
        if matches.is_empty() && naming.quantity == Some("status") {
            matches = self.status_of_anchor();
        }
        // The title of a card may say the same as a row of a table, and have no value.
        if matches.iter().any(|found| !found.row.is_empty() && self.screen.row_at(found.rect).is_some()) {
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
            matches = self.counted_through(self.called_so(matches), index);
        } else if let Some(position) = name.position {
            matches = counting::outermost(self.called_so(matches), position, self.area);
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

    fn meant_lists(&self, mut lists: Vec<Match>, mode: MatchMode) -> Vec<Match> {
        // The pages in a sidebar are not what is listed on a page.
        if lists.len() > 1 && self.name.position.is_none() && !self.query.is_narrowed() {
            lists.retain(|list| Some(list.rect) != self.screen.sidebar || self.memory.is_opened_sidebar(list.rect));
        }
        let Some(opened) = self.memory.opened_list().filter(|_| !self.query.is_narrowed()) else { return lists };
        if self.name.label.is_empty() && mode == MatchMode::Possible {
            lists.retain(|list| list.rect.coincides(opened));
        }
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

    /// "The first togglebutton" is one of those that say so, where there are several.
    fn called_so(&self, matches: Vec<Match>) -> Vec<Match> {
        let is_called_so = |found: &&Match| {
            let label = found.widget.as_ref().and_then(|widget| widget.name());
            label.and_then(|label| self.vocabulary.meaning("kind", label)).and_then(WidgetKind::of_key)
                == Some(self.name.kind)
        };
        let called: Vec<Match> = matches.iter().filter(is_called_so).cloned().collect();
        if called.len() > 1 { called } else { matches }
    }

    /// A sentence's ordinal counts within one group. Where that could be any of several, all are in doubt.
    fn counted_through(&self, matches: Vec<Match>, index: i32) -> Vec<Match> {
        let least = 2.max(1 + if index < 0 { !index } else { index } as usize);
        let is_in_list = |found: &Match| {
            self.screen.all.iter().any(|list| list.kind == Kind::List && list.rect.encloses(found.rect))
        };
        let preferences: [counting::Preference; 5] = [
            &|group| group.len() >= least,
            &|group| self.name.kind == WidgetKind::Item && group.iter().all(is_in_list),
            &|group| group.iter().all(|found| self.memory.has_come(self.frame, found.rect)),
            &|group| group.iter().any(|found| self.memory.is_touched(found)),
            &|group| {
                self.name.kind == WidgetKind::Item && group.iter().all(|found| self.screen.row_at(found.rect).is_some())
            },
        ];
        let doubted = |found: &Match| Match { doubt: Some(Doubt::SeveralGroups), ..found.clone() };
        let list_of = |found: &Match| {
            // A list may be seen where there is none, and must not cut a column of buttons in two.
            let is_around = |list: &Widget| list.kind == Kind::List && list.rect.contains(found.rect.centre());
            self.screen.all.iter().position(is_around).filter(|_| self.name.kind == WidgetKind::Item)
        };
        let mut by_list = matches.clone();
        by_list.sort_by_key(list_of);
        let groups = by_list.chunk_by(|a, b| list_of(a) == list_of(b)).flat_map(counting::groups).collect();
        counting::meant(groups, &preferences).unwrap_or_else(|| matches.iter().map(doubted).collect())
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

    fn described(&self, naming: &Naming) -> Vec<Match> {
        let is_other = |label: &str| {
            self.vocabulary.meaning("quantity", label).is_some_and(|other| Some(other) != naming.quantity)
        };
        let mut matches = match naming.quantity {
            Some(quantity) if self.name.kind.has_value() => readout::of_quantity(self.screen, quantity, is_other),
            Some(quantity) if self.name.kind == WidgetKind::Control => {
                let mut dials = readout::of_quantity(self.screen, quantity, is_other);
                dials.retain(|found| found.widget.as_ref().is_some_and(|widget| widget.kind == Kind::Gauge));
                dials
            }
            _ => Vec::new(),
        };
        if self.name.kind == WidgetKind::Readout && matches.is_empty() {
            let is_lettered =
                |name: &str| self.vocabulary.meaning("lettered", name).is_some() && naming.is_name_of(name);
            matches = readout::after_word(self.screen, is_lettered);
        }
        // "The temperature" is the one that was just set.
        if matches.is_empty() && self.name.loose && self.name.kind.has_value() && naming.quantity == Some("temperature")
        {
            let is_in_degrees =
                |own: &&Widget| own.handle.is_some() && own.text.as_ref().is_some_and(|text| text.text.contains('°'));
            matches.extend(
                self.screen
                    .listed()
                    .filter(is_in_degrees)
                    .map(Match::of_widget)
                    .filter(|found| self.memory.is_touched(found)),
            );
        }
        if matches.is_empty() && self.name.loose {
            matches.extend(naming.unlabelled(self.screen).into_iter().map(|widget| match widget.is_tentative {
                true => Match::doubted(widget.rect, Doubt::NoFrame),
                false => Match::of_widget(widget),
            }));
        }
        matches
    }

    /// Those in the query's area and state, and on the right side of its anchors.
    fn placed(&self, mut matches: Vec<Match>) -> Vec<Match> {
        matches.retain(|found| self.area.contains(found.rect.centre()));
        if let Some(state) = self.name.only {
            matches.retain(|found| qualities::has_state(found, state, self.name.kind) == Truth::Holds);
        }
        if let Some(color) = self.name.colored {
            matches.retain(|found| vision::color::matches(color, &colors::of_match(self.frame, found)));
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
                    Relation::Inside => anchor.rect.contains(found.rect.centre()) && anchor.rect != found.rect,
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
                        let is_beside = is_in_row && card.is_none_or(|card| card.gap_x(own) < 0);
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
        }
        matches.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        matches
    }

    /// A tab that is selected is the open page, unless the title names another tab.
    fn open_page(&self, tabs: Vec<Match>) -> Vec<Match> {
        let title = self.screen.title.as_ref();
        if let Some(title) = title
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

    fn doubt(&self, naming: &Naming, mode: MatchMode) -> Option<Match> {
        let (name, whole) = (self.name, self.frame.bounds());
        let wanted = TextMatcher::of_text(&name.label);
        let is_like = |text: &&Element| {
            let read = TextMatcher::of_text(text.text.trim_end_matches(':'));
            read.equals(&wanted) || (mode == MatchMode::Possible || !text.is_clear()) && read.looks_like(&wanted)
        };
        let is_placed = |rect: Rect| !self.placed(vec![Match { rect, ..Match::default() }]).is_empty();
        let label = self.screen.texts.iter().filter(is_like).find(|text| name.only.is_some() || is_placed(text.rect));
        let is_named_elsewhere = self.query.is_narrowed() && !naming.widgets(self.screen, false).is_empty();
        // "The Area filter" may be what is labelled Area.
        let may_describe =
            || mode != MatchMode::Possible && self.screen.texts.iter().any(|text| naming.is_partly(&text.text));
        let drawing = naming.icon.and_then(|icon| self.possible_places(icon).into_iter().find(|rect| is_placed(*rect)));
        match (name.kind, label, drawing) {
            (WidgetKind::Control | WidgetKind::Button, None, Some(rect)) | (WidgetKind::Icon, _, Some(rect)) => {
                Some(Match::doubted(rect, Doubt::UnnamedIcon))
            }
            (WidgetKind::Icon, ..) if !name.label.is_empty() => None,
            (WidgetKind::Lamp, ..) if name.colored.is_some() && !name.loose && !name.label.is_empty() => None,
            (WidgetKind::Page, ..) if !name.loose || label.is_some() => None,
            (WidgetKind::Dialog | WidgetKind::List, ..) if name.label.is_empty() => None,
            // A pop-up that is only a line of text on a box is not seen as one.
            (WidgetKind::Dialog, ..) if name.loose => {
                let says_more = |text: &&Element| {
                    let read = TextMatcher::of(text);
                    name.label.contains(' ') && !read.find(&wanted).is_empty() && !read.equals(&wanted)
                };
                let text = self.screen.texts.iter().find(says_more)?;
                Some(Match { text: Some(text.text.clone()), ..Match::doubted(text.rect, Doubt::NoWidget) })
            }
            // A list that has no frame is not seen as one.
            (WidgetKind::List, ..) if name.loose && mode == MatchMode::Possible => None,
            (_, Some(text), _) => {
                Some(Match { text: Some(text.text.clone()), ..Match::doubted(text.rect, Doubt::NoWidget) })
            }
            _ if name.label.is_empty() || (name.loose || may_describe()) && !is_named_elsewhere => {
                Some(Match::doubted(whole, Doubt::UnknownName))
            }
            _ => None,
        }
    }

    /// An icon of an unusual drawing, or one that is taken for letters or for another, must not count as absent.
    fn possible_places(&self, icon: &str) -> Vec<Rect> {
        let drawings = drawings_of(icon);
        let last = drawings.iter().find_map(|drawing| self.memory.seen_icons.get(drawing).copied());
        let could_be_lit = |rect: Rect| !is_telltale(icon) || chroma(of_area(&self.frame.crop(rect.grown(2, 2)))) >= 60;
        let is_suspect = |rect: &Rect| {
            could_be_lit(*rect) && last.is_none_or(|last| last.coincides(*rect) && last.w.abs_diff(rect.w) <= 6)
        };
        let may_be = |glyph: &&Glyph| {
            drawings.iter().any(|drawing| glyph.may_be(drawing)) || !glyph.is_toggle() && is_suspect(&glyph.rect)
        };
        let is_squarish =
            |text: &&Element| text.text.chars().count() <= 3 && text.rect.w < 2 * text.rect.h && !text.is_quantity();
        let misread = self
            .screen
            .texts
            .iter()
            .filter(is_squarish)
            .filter(|text| is_telltale(icon) || last.is_some() || !text.is_clear());
        let misread = misread.map(|text| text.rect).filter(is_suspect);
        // A tell-tale may be its own name in colour.
        let spelt = self
            .screen
            .texts
            .iter()
            .filter(|text| is_telltale(icon) && self.vocabulary.icon(&text.text).is_ok_and(|own| own == icon));
        let spelt = spelt
            .filter(|text| chroma(of_letters(&self.frame.crop(text.rect.grown(2, 2)))) >= 60)
            .map(|text| text.rect);
        self.screen.unnamed.iter().filter(may_be).map(|glyph| glyph.rect).chain(misread).chain(spelt).collect()
    }
}
