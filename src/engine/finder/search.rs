//! From a query to its matches: anchors first, then candidates, then relations and the index.

use vision::frame::Frame;
use vision::geometry::{Rect, sort_reading_order};
use vision::layout::{self, Element, Word};
use vision::placement::Ownership;
use vision::widget::{Kind, Widget};

use super::anchors::AnchorSearch;
use super::relation::Relations;
use super::texts::TextSearch;
use super::widgets::WidgetSearch;
use super::{Doubt, Finder, Match, MatchMode, Search, counting, list, pictures, readout, wanted_text};
use crate::config::STATUS_BAR;
use crate::step::{Locator, Query, ReasonCode, Region, Relation, Selector, StepError, WidgetKind, WidgetName};

impl Finder {
    /// The matches: nearest first where there are relations, else in reading order.
    pub fn find(&mut self, frame: &Frame, screen: usize, query: &Query, mode: MatchMode) -> Result<Search, StepError> {
        let mut search = self.search(frame, screen, query, mode, false)?;
        search.matches.retain(|found| mode == MatchMode::Possible || found.doubt.is_none());
        Ok(search)
    }

    /// The one place to touch: none, or an error that lists the candidates if there are several.
    pub fn find_target(
        &mut self,
        frame: &Frame,
        screen: usize,
        target: &Locator,
        modes: &[MatchMode],
    ) -> Result<Option<(Match, MatchMode)>, StepError> {
        let query = match target {
            Locator::Point(point) => {
                return Ok(Some((Match { rect: Rect::at(*point), ..Match::default() }, MatchMode::Exact)));
            }
            Locator::Query(query) => query,
        };
        for &mode in modes {
            let mut matches = self.search(frame, screen, query, mode, true)?.matches;
            // "The icon" may well be one that has no name.
            let is_any_icon =
                query.selector.widget().is_some_and(|name| name.kind == WidgetKind::Icon && name.label.is_empty());
            matches.retain(|found| found.doubt.is_none() || is_any_icon && found.doubt == Some(Doubt::UnnamedIcon));
            // Case tells the tab "Page 2" from the label "page 2", where nothing else does.
            let is_verbatim = |found: &Match| found.text.as_ref() == Some(&wanted_text(&query.selector));
            if query.relations.is_empty() && matches.iter().filter(|found| is_verbatim(found)).count() == 1 {
                matches.retain(is_verbatim);
            }
            if query
                .selector
                .widget()
                .is_some_and(|name| name.label.is_empty() || name.kind == WidgetKind::List && name.loose)
            {
                self.keep_likeliest(frame, &mut matches);
                // Of twins, one that is greyed out is not what a tester would touch.
                let is_usable = |found: &Match| found.widget.as_ref().is_none_or(|own| own.is_enabled != Some(false));
                if matches.iter().any(is_usable) {
                    matches.retain(is_usable);
                }
            }
            // Of two minus signs, "the minus" is the one that was just used.
            if query.relations.is_empty()
                && query
                    .selector
                    .widget()
                    .is_some_and(|name| matches!(self.config.vocabulary.icon(&name.label), Some("plus" | "minus")))
            {
                self.keep_likeliest(frame, &mut matches);
            }
            if let Some(Region::Named(zone)) = query.region.as_ref().filter(|_| query.relations.is_empty())
                && !self.config.regions.contains_key(zone)
            {
                counting::keep_near_edge(&mut matches, zone, frame.bounds());
            }
            match &matches[..] {
                [] => {}
                [first, second, ..] if second.distance <= 1.2 * first.distance + 4.0 => {
                    return Err(ambiguous(target, &matches));
                }
                [first, ..] => return Ok(Some((first.clone(), mode))),
            }
        }
        Ok(None)
    }

    /// The places that an ambiguous target could mean.
    pub fn rivals(&mut self, frame: &Frame, screen: usize, target: &Locator, modes: &[MatchMode]) -> Vec<Rect> {
        let mut searches = modes.iter().filter_map(|mode| self.find(frame, screen, target.query()?, *mode).ok());
        searches.find(|search| !search.matches.is_empty()).map_or(Vec::new(), |search| super::rects(&search.matches))
    }

    /// With the matches that are in doubt.
    pub(super) fn search(
        &mut self,
        frame: &Frame,
        screen: usize,
        query: &Query,
        mode: MatchMode,
        is_target: bool,
    ) -> Result<Search, StepError> {
        if !frame.has_signal() {
            return Ok(Search::default());
        }
        let mut anchors = Vec::new();
        for (relation, locator) in &query.relations {
            let mut anchor = AnchorSearch { finder: self, frame, screen };
            let found = match anchor.find(*relation, locator, is_target) {
                Err(error) if error.code == ReasonCode::AmbiguousTarget => {
                    Some(anchor.among_rivals(query, *relation, locator)?.ok_or(error)?)
                }
                found => found?,
            };
            match found {
                Some(anchor) => anchors.push(anchor),
                None => return Ok(Search { missing_anchor: Some(locator.clone()), ..Search::default() }),
            }
        }
        let area = self.area(frame, screen, query.region.as_ref())?;
        let mut matches = match &query.selector {
            Selector::Widget(name) if name.is_number() => {
                let text = Query { selector: Selector::Text { text: name.label.clone() }, ..query.clone() };
                let mut numbers = self.related(frame, area, &text, &anchors, mode, is_target)?;
                if !numbers.is_empty() {
                    let widgets = self.widgets(frame)?;
                    numbers.retain(|number| !readout::is_lettering(&widgets, number.rect));
                }
                numbers
            }
            Selector::Widget(name) => self.named_widgets(frame, screen, query, name, &anchors, mode)?,
            _ => self.related(frame, area, query, &anchors, mode, is_target)?,
        };
        if let Selector::Switch { .. } = query.selector {
            self.doubt_unchosen_words(frame, &mut matches)?;
        }
        // A switch that is square, or that is really a check box, is known to the reader of widgets alone.
        if let Selector::Switch { switch } = &query.selector
            && (!matches.is_empty() || switch.contains(' ') || self.is_read_with_mark(frame, switch)?)
            && matches.iter().all(|found| found.doubt == Some(Doubt::NoSwitch))
        {
            let name = WidgetName::new(WidgetKind::Control, switch);
            let mut others = self.named_widgets(frame, screen, query, &name, &anchors, mode)?;
            others.retain(|found| {
                found.widget.as_ref().is_some_and(|widget| {
                    // A plain text may be the label of a switch that was not found, but greyed out is greyed out.
                    let is_plain = matches!(widget.kind, Kind::Label | Kind::Icon | Kind::Item)
                        || widget.kind == Kind::Dropdown && widget.is_on.is_some();
                    !widget.is_tentative && (!is_plain || widget.is_enabled == Some(false))
                })
            });
            matches = if others.is_empty() { matches } else { others };
        }
        if let Selector::Heading { .. } = query.selector
            && matches.iter().any(|found| found.doubt == Some(Doubt::NoHeading))
            && let Some(title) = self.widgets(frame)?.title.as_ref().filter(|title| title.is_sure())
        {
            let is_title =
                |found: &&mut Match| found.doubt == Some(Doubt::NoHeading) && found.rect.coincides(title.rect);
            matches.iter_mut().filter(is_title).for_each(|found| found.doubt = None);
        }
        // A status bar may be at the top or at the bottom.
        if query.region == Some(Region::Named(STATUS_BAR.into())) && area == frame.bounds() {
            matches.retain(|found| found.rect == area || !area.grown(0, -area.h / 6).contains(found.rect.centre()));
        }
        if let Some(index) = query.index {
            matches = nth(matches, index).into_iter().collect();
        }
        Ok(Search { matches, missing_anchor: None })
    }

    /// The word `Off` after a label may be one of several options, and not the chosen one.
    fn doubt_unchosen_words(&mut self, frame: &Frame, switches: &mut [Match]) -> Result<(), StepError> {
        for found in switches.iter_mut().filter(|found| found.is_worded) {
            let is_unchosen = |option: &Widget| {
                matches!(option.kind, Kind::Radio | Kind::Checkbox | Kind::Tab)
                    && option.is_on != Some(true)
                    && option.label.as_ref().is_some_and(|label| label.rect.coincides(found.rect))
            };
            if self.widgets(frame)?.listed().any(is_unchosen) {
                (found.widget, found.doubt) = (None, Some(Doubt::NoSwitch));
            }
        }
        Ok(())
    }

    /// Whether a label is read in one with a drawing beside it, as in `Oil ✓ Water`.
    fn is_read_with_mark(&mut self, frame: &Frame, label: &str) -> Result<bool, StepError> {
        let is_mark = |word: &Word| word.text.chars().count() == 1 && !word.text.contains(char::is_numeric);
        let is_with_mark = |pair: &[Word; 2]| {
            pair.iter().any(is_mark) && pair.iter().any(|word| word.text.eq_ignore_ascii_case(label))
        };
        Ok(self.read(frame, frame.bounds(), label)?.iter().any(|text| text.words.array_windows().any(is_with_mark)))
    }

    pub(super) fn named_widgets(
        &mut self,
        frame: &Frame,
        screen: usize,
        query: &Query,
        name: &WidgetName,
        anchors: &[(Relation, Match)],
        mode: MatchMode,
    ) -> Result<Vec<Match>, StepError> {
        let area = self.area(frame, screen, query.region.as_ref())?;
        let titles = match query.selector.heading() {
            Some(title) => {
                self.candidates(frame, area, &Query::new(Selector::Heading { heading: title.into() }), mode, &[])?
            }
            None => Vec::new(),
        };
        if titles.iter().any(|title| title.doubt.is_none()) {
            return Ok(titles);
        }
        let widgets = self.widgets_for(frame, &wanted_text(&query.selector))?;
        let (memory, vocabulary) = (&self.memory, &self.config.vocabulary);
        let matches =
            WidgetSearch { frame, screen: &widgets, memory, vocabulary, name, query, area, anchors }.matches(mode)?;
        // Without a title, only a tab can tell that another page is open.
        let is_tab = |title: &Match| {
            widgets
                .listed()
                .any(|tab| tab.is_on.is_some() && tab.kind != Kind::Button && tab.rect.coincides(title.rect))
        };
        Ok(if matches.is_empty() && !titles.iter().any(is_tab) { titles } else { matches })
    }

    /// The texts or pictures that stand in the query's relations, the nearest first.
    fn related(
        &mut self,
        frame: &Frame,
        area: Rect,
        query: &Query,
        anchors: &[(Relation, Match)],
        mode: MatchMode,
        is_target: bool,
    ) -> Result<Vec<Match>, StepError> {
        let labels: Vec<Rect> =
            anchors.iter().filter(|(_, anchor)| anchor.text.is_some()).map(|(_, anchor)| anchor.rect).collect();
        let mut matches = self.candidates(frame, area, query, mode, &labels)?;
        matches.retain(|found| {
            let may_reach_in = mode == MatchMode::Possible && (found.text.is_some() || found.doubt.is_none());
            area.contains(found.rect.centre()) || may_reach_in && area.overlaps(found.rect)
        });
        sort_reading_order(&mut matches, |found| found.rect);
        for &(relation, ref anchor) in anchors {
            let is_textual = matches.iter().any(|found| found.text.is_some() || anchor.text.is_some());
            let lines = if is_textual && relation != Relation::Inside {
                self.read(frame, frame.bounds(), "")?
            } else {
                Vec::new()
            };
            let relations = Relations {
                frame,
                query,
                texts: &layout::paragraphs(&layout::with_labels_apart(lines, &labels), &labels),
                area,
                is_target,
            };
            matches.retain_mut(|found| {
                let ownership = relations.judge(relation, found.rect, anchor.rect);
                found.doubt = found.doubt.or((ownership == Ownership::Unclear).then_some(Doubt::NotNext));
                found.context.extend(anchor.context.iter().chain([&anchor.rect]));
                found.distance += if relation == Relation::Inside { 0.0 } else { found.rect.distance(anchor.rect) };
                ownership != Ownership::Foreign
            });
        }
        matches.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        Ok(matches)
    }

    /// In small type a 6 and an 8 differ by fewer pixels than a grabber's noise changes, so they are read.
    fn with_same_digits(
        &mut self,
        frame: &Frame,
        reference: &Frame,
        matches: Vec<Match>,
    ) -> Result<Vec<Match>, StepError> {
        let mut digits = |frame: &Frame, area: Rect| {
            let texts = self.read(frame, area, "")?;
            let inside =
                texts.iter().filter(|text| area.grown(2, 2).encloses(text.rect) && text.text.chars().count() > 1);
            let is_legible = inside.clone().all(Element::is_clear);
            Ok::<_, StepError>(
                Some(inside.flat_map(|text| text.text.chars()).filter(char::is_ascii_digit).collect::<String>())
                    .filter(|own| is_legible && !own.is_empty()),
            )
        };
        let mut same = Vec::new();
        for found in matches {
            let wanted = if found.is_identical { None } else { digits(reference, reference.bounds())? };
            if wanted.is_none() || digits(frame, found.rect)?.is_none_or(|own| Some(own) == wanted) {
                same.push(found);
            }
        }
        Ok(same)
    }

    fn candidates(
        &mut self,
        frame: &Frame,
        area: Rect,
        query: &Query,
        mode: MatchMode,
        anchors: &[Rect],
    ) -> Result<Vec<Match>, StepError> {
        let selector = &query.selector;
        if let Some(template) = self.templates.get(&self.config, frame, selector)? {
            let is_narrowed = !query.relations.is_empty() || query.index.is_some();
            let (matches, reference) =
                (pictures::candidates(template, frame, area, selector, mode, is_narrowed), template.legible.clone());
            return reference
                .map_or(Ok(matches.clone()), |reference| self.with_same_digits(frame, &reference, matches));
        }
        let view = match selector {
            Selector::Describe { .. } => {
                return Err(ReasonCode::InvalidStep.because("only the target of an action can be described"));
            }
            Selector::Area {} => return Ok(vec![Match { rect: area, ..Match::default() }]),
            Selector::Heading { .. } | Selector::Switch { .. } => frame.bounds(),
            _ => area,
        };
        let wanted = wanted_text(selector);
        let mut lines = self.read(frame, view, &wanted)?;
        // A region that cuts a wrapped text does not make one line of it a whole.
        let worded = lines.iter().filter(|line| line.letters() >= 2 && !line.is_quantity());
        let wider =
            worded.fold(view, |wider, line| wider.union(line.rect.grown(0, 2 * line.size))).clipped(frame.bounds());
        if !view.encloses(wider) {
            lines = self.read(frame, wider, &wanted)?;
        }
        TextSearch::new(frame, selector, mode, &layout::with_labels_apart(lines, anchors), anchors).candidates()
    }
}

/// A negative index counts from the last. A match in doubt on the way puts the count in doubt.
fn nth(mut matches: Vec<Match>, index: i32) -> Option<Match> {
    // Where none was seen for sure, there may be any number.
    if let [only] = &matches[..]
        && only.doubt == Some(Doubt::UnknownName)
    {
        return matches.pop();
    } else if index < 0 {
        matches.reverse();
    }
    let counted = matches.get(..=if index < 0 { !index } else { index } as usize)?;
    Some(Match { doubt: counted.iter().rev().find_map(|found| found.doubt), ..counted.last()?.clone() })
}

fn ambiguous(target: &Locator, matches: &[Match]) -> StepError {
    ReasonCode::AmbiguousTarget.because(format!(
        "{target} matches {} places: {}; narrow it with `region`, `index` or a relation such as `below`",
        matches.len(),
        list(matches)
    ))
}
