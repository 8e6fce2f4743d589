//! What the relations of a query are measured from.

use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::Element;
use vision::text::TextMatcher;
use vision::widget::{Kind, Widgets};

use super::naming::is_tagged;
use super::{Finder, Match, MatchMode, counting, wanted_text};
use crate::step::{Locator, Query, Relation, Selector, StepError, WidgetKind, WidgetName};

pub(super) struct AnchorSearch<'a> {
    pub finder: &'a mut Finder,
    pub frame: &'a Frame,
    pub screen: usize,
}

impl AnchorSearch<'_> {
    /// The relation may come back as another, where "in X" turns out to mean the row of X.
    pub(super) fn find(
        &mut self,
        relation: Relation,
        locator: &Locator,
        is_target: bool,
    ) -> Result<Option<(Relation, Match)>, StepError> {
        // Part of an element may anchor a tap, but not a verdict: "Outside temp" is not "Temp".
        let modes: &[MatchMode] = if is_target {
            &[MatchMode::Exact, MatchMode::Part, MatchMode::Misread]
        } else {
            &[MatchMode::Exact, MatchMode::Misread]
        };
        if let Some((found, _)) = self.finder.find_target(self.frame, self.screen, locator, modes)? {
            // "The link button" is that text, and not the switch that stands under it.
            let is_button = locator
                .query()
                .and_then(|own| own.selector.widget())
                .is_some_and(|name| name.kind == WidgetKind::Button);
            let label = found
                .widget
                .as_ref()
                .filter(|own| is_button && own.kind == Kind::Switch)
                .and_then(|own| own.label.as_ref());
            let found = label
                .map(|label| Match { rect: label.rect, text: Some(label.text.clone()), ..Match::default() })
                .unwrap_or(found);
            // What is under "the speed" may be on the dial, under its digits.
            let is_value = locator.query().and_then(|own| own.selector.widget()).is_some_and(|name| {
                name.kind == WidgetKind::Readout
                    || name.kind != WidgetKind::Gauge && !self.finder.config.vocabulary.is("instrument", &name.label)
            });
            let dial = found.widget.as_ref().filter(|own| {
                own.kind == Kind::Gauge && is_value && matches!(relation, Relation::Above | Relation::Below)
            });
            let found = dial.and_then(|own| own.text.as_ref()).map(Match::of_value).unwrap_or(found);
            let is_row =
                relation == Relation::Near && found.widget.as_ref().is_some_and(|widget| widget.kind == Kind::Item);
            let row = is_row
                .then(|| self.finder.widgets(self.frame))
                .transpose()?
                .and_then(|widgets| Some(widgets.row_at(found.rect)?.1));
            return Ok(Some(
                row.map_or((relation, found), |rect| (Relation::Inside, Match { rect, ..Match::default() })),
            ));
        }
        let Some(query) = locator.query() else { return Ok(None) };
        if let Selector::Text { text } = &query.selector {
            let mut tagged = self.finder.find(self.frame, self.screen, query, MatchMode::Part)?.matches;
            tagged.retain(|found| found.text.as_ref().is_some_and(|label| is_tagged(label, text)));
            if let [only] = &tagged[..] {
                return Ok(Some((
                    relation,
                    Match { rect: only.context.first().copied().unwrap_or(only.rect), ..only.clone() },
                )));
            }
        }
        match query.selector.widget().filter(|name| relation == Relation::Inside && !name.label.is_empty()) {
            Some(name) if name.kind == WidgetKind::Group => {
                // "On pump P-101" is at `P-101`.
                let tag = name.label.split_once(' ').filter(|(noun, _)| noun.starts_with(char::is_lowercase));
                match (self.home_of(query, &name.label, modes)?, tag) {
                    (None, Some((_, tag))) if tag.starts_with(char::is_uppercase) => self.home_of(query, tag, modes),
                    (home, _) => Ok(home),
                }
            }
            Some(name) if name.kind == WidgetKind::List => {
                let area = self.finder.area(self.frame, self.screen, query.region.as_ref())?;
                let siblings = siblings_of(&*self.finder.widgets(self.frame)?, &name.label, area);
                Ok(siblings.map(|rect| (relation, Match { rect, ..Match::default() })))
            }
            _ => match self.leading_label(query)? {
                None if relation == Relation::Near => Ok(self.cell_with_header(query)?.map(|cell| (relation, cell))),
                label => Ok(label.map(|label| (relation, label))),
            },
        }
    }

    /// Of several anchors alike, the one that the query can be about.
    pub(super) fn among_rivals(
        &mut self,
        query: &Query,
        relation: Relation,
        anchor: &Locator,
    ) -> Result<Option<(Relation, Match)>, StepError> {
        match self.only_with(query, relation, anchor)? {
            None if relation == Relation::Near => {
                Ok(self.only_in_table(anchor, MatchMode::Exact)?.map(|found| (relation, found)))
            }
            found => Ok(found),
        }
    }

    /// The only one that has such a widget right beside it, or on its card. A text could be chosen for its value.
    fn only_with(
        &mut self,
        query: &Query,
        relation: Relation,
        anchor: &Locator,
    ) -> Result<Option<(Relation, Match)>, StepError> {
        let name = match &query.selector {
            Selector::Switch { switch } => Some(WidgetName::new(WidgetKind::Switch, switch)),
            other => other.widget().filter(|name| !name.is_number() && name.only.is_none()).cloned(),
        };
        let (Some(name), Some(anchor)) = (&name, anchor.query()) else {
            return Ok(None);
        };
        let (mut fitting, widgets) = (Vec::new(), self.finder.widgets(self.frame)?);
        for rival in self.finder.find(self.frame, self.screen, anchor, MatchMode::Exact)?.matches {
            let own = [(relation, rival)];
            let found = self.finder.named_widgets(self.frame, self.screen, query, name, &own, MatchMode::Exact)?;
            let reach = 4.0 * own[0].1.rect.h.max(12) as f32;
            let card = widgets.group_titled(own[0].1.rect);
            let sure = || found.iter().filter(|found| found.doubt.is_none());
            match card.filter(|card| relation == Relation::Near && sure().any(|found| card.rect.encloses(found.rect))) {
                Some(card) => fitting.push((Relation::Inside, Match { rect: card.rect, ..Match::default() })),
                None => fitting.extend(own.into_iter().filter(|_| sure().any(|found| found.distance <= reach))),
            }
        }
        Ok(fitting.pop().filter(|_| fitting.is_empty()))
    }

    /// "The Filter alarm" is the cell `Filter` under the header `Alarm`.
    fn cell_with_header(&mut self, query: &Query) -> Result<Option<Match>, StepError> {
        let Selector::Text { text } = &query.selector else { return Ok(None) };
        let Some((name, noun)) = text.rsplit_once(' ') else { return Ok(None) };
        let cell = Locator::from(Query { selector: Selector::Text { text: name.into() }, ..query.clone() });
        let (found, widgets) = (self.only_in_table(&cell, MatchMode::Exact)?, self.finder.widgets(self.frame)?);
        let header = |found: &Match| widgets.row_at(found.rect).and_then(|(table, _)| table.header_of(found.rect));
        Ok(found.filter(|found| header(found).is_some_and(|header| header.text.eq_ignore_ascii_case(noun))))
    }

    /// Of several that read alike, the one in a table has a row.
    fn only_in_table(&mut self, anchor: &Locator, mode: MatchMode) -> Result<Option<Match>, StepError> {
        let Some(query) = anchor.query() else { return Ok(None) };
        let (mut matches, widgets) =
            (self.finder.find(self.frame, self.screen, query, mode)?.matches, self.finder.widgets(self.frame)?);
        matches.retain(|found| widgets.row_at(found.rect).is_some());
        Ok(matches.pop().filter(|_| matches.is_empty()))
    }

    /// "In X", where no group has that title: X is the page that is open, or it begins a row.
    fn home_of(
        &mut self,
        group: &Query,
        name: &str,
        modes: &[MatchMode],
    ) -> Result<Option<(Relation, Match)>, StepError> {
        let text = Locator::from(Query { selector: Selector::Text { text: name.into() }, ..group.clone() });
        let (widgets, inside) =
            (self.finder.widgets(self.frame)?, |rect: Rect| (Relation::Inside, Match { rect, ..Match::default() }));
        for mode in [MatchMode::Exact, MatchMode::Part] {
            let found = self.only_in_table(&text, mode)?;
            if let Some((_, row)) = found.and_then(|found| widgets.row_at(found.rect)) {
                return Ok(Some(inside(row)));
            }
        }
        let page = self
            .finder
            .find(self.frame, self.screen, &Query::widget(WidgetKind::Page, name), MatchMode::Exact)?
            .matches;
        if page.iter().any(|found| {
            found.widget.as_ref().is_none_or(|widget| widget.kind != Kind::Item || widgets.is_in_sidebar(widget.rect))
        }) {
            return Ok(Some(inside(self.frame.bounds())));
        }
        let is_tab = |found: &Match| {
            widgets.listed().any(|own| matches!(own.kind, Kind::Tab | Kind::Button) && own.rect.coincides(found.rect))
        };
        let found = self.finder.find_target(self.frame, self.screen, &text, modes)?.map(|(found, _)| found);
        Ok(found.filter(|found| !is_tab(found)).map(|found| (Relation::Near, found)))
    }

    /// The label of the one element that has it and its value, such as `Flow: 12 l/min`.
    fn leading_label(&mut self, query: &Query) -> Result<Option<Match>, StepError> {
        if !matches!(query.selector, Selector::Text { .. }) || !query.relations.is_empty() || query.index.is_some() {
            return Ok(None);
        }
        let (area, text) =
            (self.finder.area(self.frame, self.screen, query.region.as_ref())?, wanted_text(&query.selector));
        let wanted = TextMatcher::of_text(text.trim_end_matches(':'));
        let is_it =
            |label: &Element| label.is_sure() && TextMatcher::of_text(label.text.trim_end_matches(':')).equals(&wanted);
        let lines = self.finder.read(self.frame, area, &text)?;
        let mut labels = lines.iter().filter_map(Element::label_and_value).map(|[label, _]| label).filter(is_it);
        let only = labels.next().filter(|_| labels.next().is_none());
        Ok(only.map(|label| Match { rect: label.rect, text: Some(label.text), ..Match::default() }))
    }
}

/// The row or column of options that has one with this label.
fn siblings_of(screen: &Widgets, label: &str, area: Rect) -> Option<Rect> {
    let wanted = TextMatcher::of_text(label);
    let is_named = |text: &Element| TextMatcher::of(text).equals(&wanted);
    let options = || {
        screen
            .listed()
            .filter(|widget| widget.is_on.is_some() && widget.kind != Kind::Icon && area.contains(widget.rect.centre()))
    };
    let [own] = options().filter(|widget| widget.label.as_ref().is_some_and(is_named)).collect::<Vec<_>>()[..] else {
        return None;
    };
    let alike: Vec<Match> = screen
        .listed()
        .filter(|widget| widget.kind == own.kind && area.contains(widget.rect.centre()))
        .map(Match::of_widget)
        .collect();
    let run = counting::groups(&alike).into_iter().find(|run| run.iter().any(|found| found.rect == own.rect))?;
    run.iter().map(Match::extent).reduce(Rect::union).filter(|_| run.len() > 1).map(|all| all.grown(2, 2))
}
