//! Whether one frame shows what a check names, in the colour, the state and the number that it names.

use vision::color::{Color, Hue};
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::Element;
use vision::widget::{Kind, Widget};

use super::{Doubt, Finder, Match, MatchMode, cells, colors, list, miss, qualities, rects};
use crate::step::{
    Polarity, Query, ReasonCode, Relation, Seen, Selector, StepError, Truth, ValueTest, WidgetKind, WidgetName,
    WidgetState,
};

#[derive(Clone, Copy)]
pub struct Appearance<'a> {
    pub query: &'a Query,
    pub color: Option<Color>,
    pub share: Option<f64>,
    pub state: Option<WidgetState>,
    pub value: Option<&'a ValueTest>,
    pub count: Option<u32>,
    /// What its value is compared with: the matches as they were, or another widget.
    pub compared: &'a [Match],
}

impl<'a> Appearance<'a> {
    pub fn of(&Seen { ref query, color, share, state, ref value, count, .. }: &'a Seen) -> Self {
        Self { query, color, share, state, value: value.as_ref(), count, compared: &[] }
    }
}

pub struct Sighting {
    /// Whether it is shown. The polarity chooses the rule, and does not negate the answer.
    pub truth: Truth,
    /// Of an unknown: there is no place to search, such as an anchor, and nothing like it is anywhere.
    pub is_blind: bool,
    /// What holds, or what is doubted.
    pub matches: Vec<Match>,
    /// What has the name, but not the state, the value or the colour.
    pub rejected: Vec<Match>,
    /// Of one that fails: it is there, and lit in this other colour.
    pub other_color: Option<Hue>,
}

impl Finder {
    pub fn look(
        &mut self,
        frame: &Frame,
        screen: usize,
        wanted: &Appearance,
        polarity: Polarity,
    ) -> Result<Sighting, StepError> {
        let is_forbidden = polarity == Polarity::Forbidden;
        let mode = if is_forbidden && wanted.count.is_none() { MatchMode::Possible } else { MatchMode::Exact };
        let mut search = match self.search(frame, screen, wanted.query, mode, false) {
            Err(error) if error.code == ReasonCode::AmbiguousTarget => return Ok(Sighting::unknown(false)),
            search => search?,
        };
        // A lamp that is off may not be drawn at all.
        let needs_label = wanted.state.is_some() && wanted.kind() != Some(WidgetKind::Icon) || wanted.value.is_some();
        if search.missing_anchor.is_some() || is_forbidden && needs_label && search.matches.is_empty() {
            let anywhere = Query::new(wanted.query.selector.clone());
            let alike = self.search(frame, screen, &anywhere, MatchMode::Possible, false)?.matches;
            return Ok(Sighting::unknown(wanted.judge(frame, alike, Polarity::Forbidden).truth == Truth::Fails));
        }
        // The card or the row that it stands in may not have been seen as one.
        let is_related = !wanted.query.relations.is_empty() && wanted.query.index.is_none();
        if wanted.means_one(polarity) && is_related && search.matches.is_empty() {
            let anywhere = Query::new(wanted.query.selector.clone());
            if !self.find(frame, screen, &anywhere, MatchMode::Exact)?.matches.is_empty() {
                return Ok(Sighting::unknown(false));
            }
        }
        if wanted.means_one(polarity) {
            self.keep_likeliest(frame, &mut search.matches);
            wanted.keep_readable(&mut search.matches);
        }
        let sighting = wanted.judge(frame, search.matches, polarity);
        // Which one "the profile list" is, is a guess, and the very text stands elsewhere.
        if is_forbidden && sighting.truth == Truth::Fails && wanted.is_in_some_list() {
            let anywhere = Query::new(wanted.query.selector.clone());
            if !self.find(frame, screen, &anywhere, MatchMode::Exact)?.matches.is_empty() {
                return Ok(Sighting::unknown(false));
            }
        }
        // The broad rule finds more, and so an index may count to another match than the strict one does.
        if is_forbidden && sighting.truth == Truth::Fails && wanted.query.index.is_some() {
            return self.look(frame, screen, wanted, Polarity::Wanted);
        }
        Ok(sighting)
    }

    /// What the frame shows, in words for a report, and where. For a miss this may read more than `look` did.
    pub fn explain(
        &mut self,
        frame: &Frame,
        screen: usize,
        wanted: &Appearance,
        sighting: &Sighting,
    ) -> Result<(String, Vec<Rect>), StepError> {
        if let Some(doubted) = miss::describe_doubt(self, frame, wanted.query, &sighting.matches)? {
            return Ok(doubted);
        }
        let mut found = match &sighting.matches[..] {
            [] => match self.find(frame, screen, wanted.query, MatchMode::Exact) {
                Err(error) if error.code == ReasonCode::AmbiguousTarget => {
                    return Ok((format!("the anchor {}", error.message), Vec::new()));
                }
                search => search?.matches,
            },
            matches => matches.to_vec(),
        };
        if wanted.count.is_some() {
            let counted = sighting.matches.len();
            return Ok((format!("there are {counted}; the screen has {}", list(&found)), rects(&found)));
        } else if wanted.means_one(Polarity::Wanted) {
            self.keep_likeliest(frame, &mut found);
        }
        if let Some(first) = found.first() {
            return Ok((wanted.describe(frame, first, sighting.truth), rects(&found)));
        }
        let (instead, boxes) = self.explain_miss(frame, screen, wanted.query)?;
        let advice = match sighting.truth {
            Truth::Unknown if wanted.query.relations.is_empty() => {
                "; open the widget's page first, and name its whole label"
            }
            Truth::Unknown => "; name the whole label, or give a `region` in place of the relation",
            _ => "",
        };
        Ok((instead + advice, boxes))
    }
}

impl Sighting {
    fn unknown(is_blind: bool) -> Self {
        Self { truth: Truth::Unknown, is_blind, matches: Vec::new(), rejected: Vec::new(), other_color: None }
    }
}

impl Appearance<'_> {
    fn kind(&self) -> Option<WidgetKind> {
        self.query.selector.widget().map(|name| name.kind)
    }

    fn is_in_some_list(&self) -> bool {
        let is_some_list = |name: &WidgetName| name.kind == WidgetKind::List && name.loose && !name.label.is_empty();
        let mut anchors = self.query.relations.iter().filter(|(relation, _)| **relation == Relation::Inside);
        self.count.is_none()
            && self.state.is_none()
            && self.color.is_none()
            && anchors.any(|(_, anchor)| anchor.query().and_then(|own| own.selector.widget()).is_some_and(is_some_list))
    }

    /// "The slider is at 80%" is about one slider, and any other that happens to be so proves nothing.
    fn means_one(&self, polarity: Polarity) -> bool {
        let is_lit_so = self.color.is_some() && self.kind() == Some(WidgetKind::Lamp);
        let has_quality = self.state.is_some() || self.value.is_some() || is_lit_so;
        let is_widget = self.kind().is_some_and(|kind| kind != WidgetKind::Icon);
        is_widget && has_quality && self.count.is_none() && polarity == Polarity::Wanted
    }

    /// Of sliders with no label, one that shows no number is not the one whose number is asked for.
    fn keep_readable(&self, matches: &mut Vec<Match>) {
        let has_number = |found: &Match| found.widget.as_ref().is_some_and(|widget| widget.number().is_some());
        let is_unnamed =
            self.query.selector.widget().is_some_and(|name| name.kind == WidgetKind::Slider && name.label.is_empty());
        if is_unnamed
            && self.value.is_some_and(|test| !test.is_in_percent() && test.change.is_none() && test.other().is_none())
            && matches.iter().any(has_number)
        {
            matches.retain(has_number);
        }
    }

    fn judge(&self, frame: &Frame, mut matches: Vec<Match>, polarity: Polarity) -> Sighting {
        let (mut other_color, candidates) = (None, matches.len());
        // The lamps of a row share their label, and one of them does not speak for the others.
        let label_of_lamp = |found: &Match| {
            found.widget.as_ref().filter(|own| own.kind == Kind::Lamp).and_then(|own| Some(own.label.as_ref()?.rect))
        };
        let is_row =
            matches.array_windows().any(|[a, b]| label_of_lamp(a).is_some() && label_of_lamp(a) == label_of_lamp(b));
        let means_all = self.means_one(polarity) || is_row && polarity == Polarity::Wanted;
        let mut fits = |found: &mut Match| {
            if found.doubt.is_some_and(Doubt::hides_qualities) {
                return true;
            }
            // A needle has its colour whatever the value is.
            let has_no_arc = |own: &Widget| own.kind == Kind::Gauge && own.fill.is_none() && own.measured.is_some();
            if self.color.is_some()
                && self.kind() == Some(WidgetKind::Gauge)
                && found.widget.as_deref().is_some_and(has_no_arc)
            {
                found.doubt = Some(Doubt::NoState);
                return true;
            }
            let color = self.color.map(|color| colors::read(frame, found, self, color, polarity));
            other_color = other_color.or(color.as_ref().and_then(|color| color.other));
            let (state, value) = (self.has_state(found), self.has_value(found));
            let unread =
                [(state, Doubt::NoState), (value, Doubt::NoReading)].into_iter().find(|part| part.0 == Truth::Unknown);
            found.doubt = found.doubt.or(unread.map(|part| part.1));
            state != Truth::Fails && value != Truth::Fails && color.is_none_or(|color| color.has_it)
        };
        let rejected = matches.extract_if(.., |found| !fits(found)).collect();
        let sure = matches.iter().filter(|found| found.doubt.is_none()).count();
        // A text tells which of several unnamed drop-downs is meant. A state or a number does not.
        let is_telling = self.value.is_some_and(|test| test.is_about_text() && test.value.as_deref() != Some(""))
            && self.query.selector.widget().is_some_and(|name| name.label.is_empty());
        let is_described =
            self.query.selector.widget().is_some_and(|name| name.loose && name.kind == WidgetKind::Control);
        let truth = match self.count.map(|count| count as usize) {
            Some(_)
                if matches.iter().any(|found| matches!(found.doubt, Some(Doubt::UnknownName | Doubt::NoWidget))) =>
            {
                Truth::Unknown
            }
            // "The protocol options" may be those under the label Protocol.
            Some(2..)
                if is_described
                    && matches!(&matches[..], [only] if only.widget.as_ref().is_some_and(|own| own.kind == Kind::Label)) =>
            {
                Truth::Unknown
            }
            Some(count) if sure > count || matches.len() < count => Truth::Fails,
            Some(_) if matches.len() > sure => Truth::Unknown,
            Some(_) => Truth::Holds,
            None if means_all && !is_telling && (1..candidates).contains(&sure) => {
                matches.iter_mut().for_each(|found| found.doubt = Some(Doubt::Several));
                Truth::Unknown
            }
            None if sure > 0 => {
                matches.retain(|found| found.doubt.is_none());
                Truth::Holds
            }
            None if matches.is_empty() => Truth::Fails,
            None => Truth::Unknown,
        };
        Sighting {
            truth,
            is_blind: false,
            matches,
            rejected,
            other_color: other_color.filter(|_| truth == Truth::Fails),
        }
    }

    fn has_state(&self, found: &Match) -> Truth {
        // "The second switch" names a widget, and no setting.
        let is_unnamed = self.query.selector.widget().is_some_and(|name| name.label.is_empty());
        let asked = self.kind().unwrap_or(WidgetKind::Switch);
        let asked = if asked == WidgetKind::Switch && is_unnamed { WidgetKind::Control } else { asked };
        self.state.map_or(Truth::Holds, |state| qualities::has_state(found, state, asked))
    }

    fn has_value(&self, found: &Match) -> Truth {
        let before = self.compared.iter().find(|old| old.extent().overlaps(found.extent()));
        match (self.value, &found.widget) {
            (None, _) => Truth::Holds,
            (Some(test), _) if found.is_hinted && (test.value.as_deref() == Some("") || test.means_empty()) => {
                Truth::Holds
            }
            (Some(ValueTest { order: Some(order), .. }), _) => cells::are_sorted(&found.column, *order),
            (Some(test), Some(widget)) if test.other().is_some() => match self.compared {
                [Match { widget: Some(other), .. }] if other.rect != widget.rect => {
                    qualities::compare(widget, test, other)
                }
                [_] if test.same_as.is_some() && test.other().as_ref() == Some(self.query) => {
                    qualities::needle_agrees(widget)
                }
                _ => Truth::Unknown,
            },
            // "The alarm is Acknowledged" does not say in which column. A number could be another column's.
            (Some(test), Some(widget)) if test.is_about_text() && !found.row.is_empty() => {
                let cell = |text: &Element| {
                    qualities::has_value(&Widget { text: Some(text.clone()), ..(**widget).clone() }, test, None)
                };
                Truth::at_least(1, found.row.iter().map(cell))
            }
            // Unless its unit is that of one cell alone.
            (Some(test @ ValueTest { change: None, .. }), Some(widget))
                if let Some(unit) = test.unit.as_deref().or(test.is_in_percent().then_some("%"))
                    && let [only] = found
                        .row
                        .iter()
                        .filter(|cell| {
                            cell.is_quantity()
                                && cell.text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-., ".contains(c))
                                    == unit
                        })
                        .collect::<Vec<_>>()[..] =>
            {
                qualities::has_value(&Widget { text: Some(only.clone()), ..(**widget).clone() }, test, None)
            }
            (Some(test), Some(widget)) => {
                let may_be_meant = |cell: &Element| {
                    let cell = Widget { text: Some(cell.clone()), ..(**widget).clone() };
                    cell.number().is_some() && qualities::has_value(&cell, test, None) == Truth::Holds
                };
                match qualities::has_value(widget, test, before.and_then(|old| old.widget.as_deref())) {
                    Truth::Fails if found.row.iter().any(may_be_meant) => Truth::Unknown,
                    truth => truth,
                }
            }
            (Some(_), None) => Truth::Unknown,
        }
    }

    fn describe(&self, frame: &Frame, found: &Match, truth: Truth) -> String {
        let is_area = self.query.selector == (Selector::Area {});
        let place = if is_area { found.rect.to_string() } else { list(std::slice::from_ref(found)) };
        // Whatever holds has the colour by the broad rule too, which also names a small spot of it.
        let polarity = if truth == Truth::Holds { Polarity::Forbidden } else { Polarity::Wanted };
        match (self.color.map(|color| colors::read(frame, found, self, color, polarity).description), self.compared) {
            (Some(color), _) => format!("{place} is {color}"),
            (_, other @ [_, ..]) if self.value.and_then(ValueTest::other).is_some() => {
                format!("there are {place} and {}", list(other))
            }
            (_, before @ [_, ..]) => format!("there is {place}, and before there was {}", list(before)),
            _ if found.widget.is_some() => format!("there is {place}"),
            _ => place,
        }
    }
}
