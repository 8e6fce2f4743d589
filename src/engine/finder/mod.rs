//! Finds what a query names in one frame.

mod appearance;
mod content;
mod relation;

use std::collections::HashMap;
use std::sync::Arc;

pub use appearance::Appearance;
pub use content::Content;
use vision::compound::{compounds, is_negated};
use vision::frame::Frame;
use vision::geometry::{Rect, sort_reading_order};
use vision::lamp::silhouette;
use vision::layout::{self, Element};
use vision::ocr::Ocr;
use vision::reference::{DEFAULT_SIMILARITY, Reference};
use vision::text::{TextMatcher, is_unit};
use vision::{picture, switch};

use crate::config::BenchConfig;
use crate::step::{Locator, Query, ReasonCode, Region, Relation, Selector, StepError, SwitchState, template};

/// Lower than for a picture in its own colours, since each colour blends differently at the edges.
const TELLTALE_SIMILARITY: f64 = 0.8;

/// How closely a reading must agree with a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchMode {
    /// As the query says, and surely read. Only this can pass a check.
    Exact,
    /// For a tap: a `text` may be whole words of an element.
    Part,
    /// For a tap: a `text` may be misread.
    Misread,
    /// For an absence: whatever might be it.
    Possible,
}

#[derive(Clone, Debug, Default)]
pub struct Match {
    pub rect: Rect,
    /// The whole element, if it is a text.
    pub text: Option<String>,
    /// What a regular expression captured.
    pub captured: Option<String>,
    pub state: Option<SwitchState>,
    /// The other places that make it the match: its element, its label, the anchors of its relations.
    pub context: Vec<Rect>,
    /// From the anchors of its relations.
    distance: f32,
}

#[derive(Default)]
pub struct Search {
    pub matches: Vec<Match>,
    /// A relation's anchor that is not there, so that nothing could be searched.
    pub missing_anchor: Option<Locator>,
}

pub struct Finder {
    config: Arc<BenchConfig>,
    pub ocr: Ocr,
    references: HashMap<(String, Vec<Rect>, bool), Reference>,
    /// On the test's clock.
    #[cfg(test)]
    pub reading_takes: std::time::Duration,
}

impl Finder {
    pub fn new(config: Arc<BenchConfig>, ocr: Ocr) -> Self {
        Self {
            config,
            ocr,
            references: HashMap::new(),
            #[cfg(test)]
            reading_takes: Default::default(),
        }
    }

    pub(super) fn forget_files(&mut self) {
        self.references.clear();
        self.ocr.repeat_notices();
    }

    pub fn read(&mut self, frame: &Frame, area: Rect, wanted: &str) -> Result<Vec<Element>, StepError> {
        #[cfg(test)]
        crate::util::clock::sleep_until(crate::util::clock::Timestamp::now() + self.reading_takes);
        self.ocr.read(frame, area, wanted).map_err(|error| ReasonCode::Unreadable.because(error))
    }

    pub fn area(&self, frame: &Frame, screen: usize, region: Option<&Region>) -> Result<Rect, StepError> {
        self.config.area(region, screen, frame.bounds()).map_err(|why| ReasonCode::InvalidStep.because(why))
    }

    /// The matches: nearest first where there are relations, else in reading order.
    pub fn find(&mut self, frame: &Frame, screen: usize, query: &Query, fit: MatchMode) -> Result<Search, StepError> {
        self.search(frame, screen, query, fit, false)
    }

    /// The one place to touch: none, or a fault that lists the candidates if there are several.
    pub fn find_target(
        &mut self,
        frame: &Frame,
        screen: usize,
        target: &Locator,
        fits: &[MatchMode],
    ) -> Result<Option<(Match, MatchMode)>, StepError> {
        let query = match target {
            Locator::Point(point) => {
                return Ok(Some((Match { rect: Rect::at(*point), ..Match::default() }, MatchMode::Exact)));
            }
            Locator::Query(query) => query,
        };
        for &fit in fits {
            let mut matches = self.search(frame, screen, query, fit, true)?.matches;
            // Case tells the tab "Page 2" from the label "page 2", where nothing else does.
            let is_verbatim = |found: &Match| found.text.as_ref() == Some(&wanted_text(&query.selector));
            if query.relations.is_empty() && matches.iter().filter(|found| is_verbatim(found)).count() == 1 {
                matches.retain(is_verbatim);
            }
            match &matches[..] {
                [] => {}
                [first, second, ..] if second.distance <= 1.2 * first.distance + 4.0 => {
                    return Err(ambiguous(target, &matches));
                }
                [first, ..] => return Ok(Some((first.clone(), fit))),
            }
        }
        Ok(None)
    }

    fn search(
        &mut self,
        frame: &Frame,
        screen: usize,
        query: &Query,
        fit: MatchMode,
        is_target: bool,
    ) -> Result<Search, StepError> {
        if !frame.has_signal() {
            return Ok(Search::default());
        }
        let mut anchors = Vec::new();
        for (relation, locator) in &query.relations {
            // Part of an element may anchor a tap, but not a verdict: "Outside temp" is not "Temp".
            let fits: &[MatchMode] = if is_target {
                &[MatchMode::Exact, MatchMode::Part, MatchMode::Misread]
            } else {
                &[MatchMode::Exact, MatchMode::Misread]
            };
            match self.find_target(frame, screen, locator, fits)? {
                Some((anchor, _)) => anchors.push((*relation, anchor)),
                None => return Ok(Search { missing_anchor: Some(locator.clone()), ..Search::default() }),
            }
        }
        let area = self.area(frame, screen, query.region.as_ref())?;
        let mut matches = self.candidates(frame, area, &query.selector, fit)?;
        matches.retain(|found| {
            area.contains(found.rect.centre()) || fit == MatchMode::Possible && area.overlaps(found.rect)
        });
        sort_reading_order(&mut matches, |found| found.rect);
        for (relation, anchor) in anchors {
            let needs_texts = relation != Relation::Inside && !matches.is_empty();
            let texts = if needs_texts { self.read(frame, frame.bounds(), "")? } else { Vec::new() };
            // Of several targets, `near` picks the nearest however far that is.
            let holds = |found: &Match| {
                is_target && relation == Relation::Near || relation::holds(relation, found.rect, anchor.rect, &texts)
            };
            matches.retain(|found| found.rect != anchor.rect && holds(found));
            for found in &mut matches {
                found.context.extend(anchor.context.iter().chain([&anchor.rect]));
                found.distance += if relation == Relation::Inside { 0.0 } else { found.rect.distance(anchor.rect) };
            }
        }
        matches.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        if let Some(index) = query.index {
            let index = usize::try_from(index).ok().or(matches.len().checked_sub(index.unsigned_abs() as usize));
            matches = index.and_then(|index| matches.get(index).cloned()).into_iter().collect();
        }
        Ok(Search { matches, missing_anchor: None })
    }

    fn candidates(
        &mut self,
        frame: &Frame,
        area: Rect,
        what: &Selector,
        fit: MatchMode,
    ) -> Result<Vec<Match>, StepError> {
        let wanted = wanted_text(what);
        let of = |element: &Element, rect: Rect| Match {
            rect,
            text: Some(element.text.clone()),
            context: vec![element.rect],
            ..Match::default()
        };
        let read_area =
            if matches!(what, Selector::Heading { .. } | Selector::Switch { .. }) { frame.bounds() } else { area };
        let all = match what {
            Selector::Describe { .. } => {
                return Err(ReasonCode::InvalidStep.because("only the target of an action can be described"));
            }
            Selector::Area {} => return Ok(vec![Match { rect: area, ..Match::default() }]),
            Selector::Image { .. } | Selector::Telltale { .. } => {
                let given =
                    if let Selector::Image { similarity, .. } = what { *similarity } else { Some(TELLTALE_SIMILARITY) };
                let least = given.unwrap_or(DEFAULT_SIMILARITY) - if fit == MatchMode::Possible { 0.05 } else { 0.0 };
                return Ok(self.sightings(frame, area, what, least)?.into_iter().map(|(found, _)| found).collect());
            }
            _ => self.read(frame, read_area, &wanted)?,
        };
        let compounds = if matches!(what, Selector::Regex { .. }) { Vec::new() } else { compounds(&all) };
        let elements = all.iter().chain(&compounds).filter(|element| fit != MatchMode::Exact || element.is_sure());
        let spelling = TextMatcher::of_text(&wanted);
        let is_whole = |element: &Element| whole(element, &spelling, fit) && !is_negated(element, &all);
        // A value whose unit cannot be read may well be the one that is to be absent.
        let value = wanted.split_at(wanted.find(|c: char| !c.is_ascii_digit() && !"-.,".contains(c)).unwrap_or(0));
        let bare_value =
            Some(TextMatcher::of_text(value.0)).filter(|_| fit == MatchMode::Possible && is_unit(value.1.trim()));
        let has_no_unit =
            |element: &&Element| !compounds.iter().any(|other| other.words.first() == element.words.first());
        let is_bare_value =
            |element: &&Element| bare_value.as_ref().is_some_and(|value| TextMatcher::of(element).equals(value));
        let mut found: Vec<Match> =
            all.iter().filter(is_bare_value).filter(has_no_unit).map(|element| of(element, element.rect)).collect();
        let matches: Vec<Match> = match what {
            Selector::Text { .. } if matches!(fit, MatchMode::Exact | MatchMode::Misread) => {
                elements.filter(|element| is_whole(element)).map(|element| of(element, element.rect)).collect()
            }
            Selector::Heading { .. } => {
                let heading = layout::heading(&all, frame.bounds()).filter(|element| is_whole(element));
                heading.map(|element| of(element, element.rect)).into_iter().collect()
            }
            Selector::Switch { .. } => {
                let with_switch = |label: &Element| {
                    switch::beside(frame, label, &all)
                        .map(|(rect, state)| Match { state: Some(state), ..of(label, rect) })
                };
                elements.filter(|element| is_whole(element)).filter_map(with_switch).collect()
            }
            Selector::Regex { regex } => {
                let captured = |element: &Element| {
                    Some(Match { captured: Some(regex.extract(&element.text, 0)?.into()), ..of(element, element.rect) })
                };
                elements.filter_map(captured).collect()
            }
            Selector::Number { number, tolerance, unit } => {
                let wanted = number
                    .number()
                    .ok_or_else(|| ReasonCode::InvalidStep.because(format!("\"{number}\" is not a number")))?;
                let unit = unit.as_deref().map(TextMatcher::of_text);
                let numbers = elements.flat_map(|element| {
                    TextMatcher::of(element).numbers(unit.as_ref()).into_iter().map(move |found| (element, found))
                });
                numbers
                    .filter(|(_, (value, _))| (value - wanted).abs() <= tolerance + 1e-9)
                    .map(|(element, (_, rect))| of(element, rect))
                    .collect()
            }
            _ => {
                let parts = |element: &Element| match TextMatcher::of(element) {
                    read if fit == MatchMode::Possible
                        && read.find(&spelling).is_empty()
                        && read.nearly_contains(&spelling, element.is_sure()) =>
                    {
                        vec![element.rect]
                    }
                    read => read.find(&spelling),
                };
                elements.flat_map(|element| parts(element).into_iter().map(|rect| of(element, rect))).collect()
            }
        };
        // What is found in an element is found again in each compound that holds it.
        for next in matches {
            if !found.iter().any(|known| next.rect.encloses(known.rect)) {
                found.push(next);
            }
        }
        Ok(found)
    }

    /// Where the reference picture is, and how similar.
    fn sightings(
        &mut self,
        frame: &Frame,
        area: Rect,
        what: &Selector,
        least: f64,
    ) -> Result<Vec<(Match, f64)>, StepError> {
        let (Some((image, mask)), is_lamp) = (what.reference(), matches!(what, Selector::Telltale { .. })) else {
            return Ok(Vec::new());
        };
        let invalid = |why: &dyn std::fmt::Display| {
            ReasonCode::InvalidStep.because(format!("the image {image} cannot be used: {why}"))
        };
        let reference = match self.references.entry((image.into(), mask.into(), is_lamp)) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(new) => {
                let path = self.config.image(image).map_err(|why| invalid(&why))?;
                new.insert(Reference::load(&path, mask, is_lamp).map_err(|why| ReasonCode::InvalidStep.because(why))?)
            }
        };
        let (width, height) = reference.size();
        if width > frame.bounds().w || height > frame.bounds().h {
            return Err(invalid(&"it is larger than the screen"));
        }
        let view = area.grown(width / 2 + 1, height / 2 + 1).clipped(frame.bounds());
        let mut picture = frame.crop(view);
        if is_lamp {
            picture = silhouette(&picture, picture::dominant_color(frame.crop(area).chunks_exact(3)));
        }
        let sightings = reference.search(&picture, least).into_iter();
        Ok(sightings
            .map(|found| (Match { rect: found.rect.moved(view.x, view.y), ..Match::default() }, found.similarity))
            .collect())
    }

    /// What the frame shows in place of a query that has no match, and where.
    pub fn explain_miss(
        &mut self,
        frame: &Frame,
        screen: usize,
        query: &Query,
    ) -> Result<(String, Vec<Rect>), StepError> {
        if let Some(anchor) = self.find(frame, screen, query, MatchMode::Exact)?.missing_anchor {
            let (instead, boxes) =
                anchor.query().map_or(Ok(Default::default()), |anchor| self.explain_miss(frame, screen, anchor))?;
            return Ok((format!("{anchor} is not there to search from; {instead}"), boxes));
        }
        let area = self.area(frame, screen, query.region.as_ref())?;
        if let Some(index) = query.index {
            let all = self.find(frame, screen, &Query { index: None, ..query.clone() }, MatchMode::Exact)?.matches;
            if !all.is_empty() {
                return Ok((
                    format!("no match has the index {index}; counting from 0, there is only {}", list(&all)),
                    rects(&all),
                ));
            }
        }
        if query.selector.reference().is_some() {
            let closest = self.sightings(frame, area, &query.selector, 0.55)?.into_iter().next();
            return Ok(closest.map_or(("nothing like it is shown".into(), Vec::new()), |(found, similarity)| {
                (format!("the closest is at {} with a similarity of {similarity:.2}", found.rect), vec![found.rect])
            }));
        }
        let wanted = wanted_text(&query.selector);
        let (mut elements, spelling) = (self.read(frame, area, &wanted)?, TextMatcher::of_text(&wanted));
        if let (Selector::Heading { .. }, Some(heading)) = (&query.selector, layout::heading(&elements, frame.bounds()))
        {
            return Ok((format!("the heading is \"{}\"", heading.text), vec![heading.rect]));
        }
        let likeness = |element: &Element| TextMatcher::of(element).similarity(&spelling);
        elements.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
        let nearest: Vec<Match> = elements
            .iter()
            .take(3)
            .map(|element| Match { rect: element.rect, text: Some(element.text.clone()), ..Match::default() })
            .collect();
        let remark = match (elements.first(), &query.selector) {
            (None, _) => return Ok(("no text is shown there".into(), Vec::new())),
            (Some(best), _) if likeness(best) < 1.0 => "",
            (Some(best), _) if !best.is_sure() => "it is too faint or blurred to be sure of; ",
            (_, Selector::Heading { .. }) => "no text stands out as a heading; ",
            (_, Selector::Switch { .. }) => "no switch can be read in its row; ",
            _ if query.is_narrowed() => "it is shown only elsewhere; ",
            _ => "",
        };
        Ok((format!("{remark}the nearest texts are {}", list(&nearest)), rects(&nearest)))
    }
}

fn whole(element: &Element, wanted: &TextMatcher, fit: MatchMode) -> bool {
    let read = TextMatcher::of(element);
    read.equals(wanted) || matches!(fit, MatchMode::Misread | MatchMode::Possible) && read.looks_like(wanted)
}

/// The letters that a query needs an OCR engine to know.
fn wanted_text(what: &Selector) -> String {
    match what {
        Selector::Text { text }
        | Selector::Contains { contains: text }
        | Selector::Heading { heading: text }
        | Selector::Switch { switch: text } => template::literal(text),
        Selector::Regex { regex } => regex.clone().into(),
        Selector::Number { number, unit, .. } => format!("{number} {}", unit.as_deref().unwrap_or_default()),
        Selector::Image { .. } | Selector::Telltale { .. } | Selector::Describe { .. } | Selector::Area {} => {
            String::new()
        }
    }
}

pub fn rects(matches: &[Match]) -> Vec<Rect> {
    matches.iter().map(|found| found.rect).collect()
}

pub fn list(matches: &[Match]) -> String {
    const MAX_LISTED: usize = 8;
    let describe = |found: &Match| match &found.text {
        Some(text) => format!("\"{text}\" at {}", found.rect),
        None => format!("a match at {}", found.rect),
    };
    let more = matches.len().checked_sub(MAX_LISTED + 1).map(|more| format!("and {} more", more + 1));
    matches.iter().take(MAX_LISTED).map(describe).chain(more).collect::<Vec<_>>().join(", ")
}

fn ambiguous(target: &Locator, matches: &[Match]) -> StepError {
    ReasonCode::AmbiguousTarget.because(format!(
        "{target} matches {} places: {}; narrow it with `region`, `index` or a relation such as `below`",
        matches.len(),
        list(matches)
    ))
}
