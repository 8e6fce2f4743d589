//! What a frame shows in place of a query that has no match.

use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::{self, Element};
use vision::text::TextMatcher;

use super::{Finder, Match, MatchMode, list, rects, wanted_text};
use crate::step::{Query, Selector, StepError};

/// A picture that is less similar is not worth pointing at.
const MIN_SIMILARITY: f64 = 0.55;

pub(super) fn explain(
    finder: &mut Finder,
    frame: &Frame,
    screen: usize,
    query: &Query,
) -> Result<(String, Vec<Rect>), StepError> {
    let search = finder.search(frame, screen, query, MatchMode::Exact, false)?;
    if let Some(anchor) = search.missing_anchor {
        let (instead, boxes) =
            anchor.query().map_or(Ok(Default::default()), |anchor| explain(finder, frame, screen, anchor))?;
        return Ok((format!("{anchor} is not there to search from; {instead}"), boxes));
    } else if let Some(doubted) = describe_doubt(&search.matches) {
        return Ok(doubted);
    }
    let area = finder.area(frame, screen, query.region.as_ref())?;
    if let Some(index) = query.index {
        let all = finder.find(frame, screen, &Query { index: None, ..query.clone() }, MatchMode::Exact)?.matches;
        if !all.is_empty() {
            return Ok((
                format!("no match has the index {index}; counting from 0, there is only {}", list(&all)),
                rects(&all),
            ));
        }
    }
    if let Some(template) = finder.templates.get(&finder.config, frame, &query.selector)? {
        let closest = template.matches(frame, area, MIN_SIMILARITY).into_iter().next();
        return Ok(closest.map_or(("nothing like it is shown".into(), Vec::new()), |found| {
            (format!("the closest is at {} with a similarity of {:.2}", found.rect, found.similarity), vec![found.rect])
        }));
    }
    let lines = finder.read(frame, area, &wanted_text(&query.selector))?;
    Ok(nearest_texts(layout::paragraphs(&lines, &[]), frame.bounds(), query))
}

pub(super) fn describe_doubt(matches: &[Match]) -> Option<(String, Vec<Rect>)> {
    let (found, doubt) = matches.iter().find_map(|found| Some((found, found.doubt?)))?;
    Some((format!("{} {doubt}", list(std::slice::from_ref(found))), vec![found.rect]))
}

fn nearest_texts(mut texts: Vec<Element>, screen: Rect, query: &Query) -> (String, Vec<Rect>) {
    if let (Selector::Heading { .. }, Some(heading)) = (&query.selector, layout::heading(&texts, screen)) {
        return (format!("the heading is \"{}\"", heading.text), vec![heading.rect]);
    }
    let wanted = TextMatcher::of_text(&wanted_text(&query.selector));
    let likeness = |text: &Element| TextMatcher::of(text).similarity(&wanted);
    texts.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    let as_match = |text: &Element| Match { rect: text.rect, text: Some(text.text.clone()), ..Match::default() };
    let nearest: Vec<Match> = texts.iter().take(3).map(as_match).collect();
    let remark = match texts.first() {
        None => return ("no text is shown there".into(), Vec::new()),
        Some(best) if likeness(best) >= 1.0 && query.is_narrowed() => "it is shown only elsewhere; ",
        Some(_) => "",
    };
    (format!("{remark}the nearest texts are {}", list(&nearest)), rects(&nearest))
}
