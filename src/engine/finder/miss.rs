//! What a frame shows in place of a query that has no match.

use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::{self, Element};
use vision::text::TextMatcher;
use vision::widget::{Kind, Widget};

use super::{Doubt, Finder, Match, MatchMode, list, rects, wanted_text};
use crate::step::{Query, StepError};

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
    } else if let Some(doubted) = describe_doubt(finder, frame, query, &search.matches)? {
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
    if query.selector.widget().is_some() && query.selector.heading().is_none() {
        return Ok((format!("it is not there. {}", offer(finder, frame, query)?), Vec::new()));
    }
    let lines = finder.read(frame, area, &wanted_text(&query.selector))?;
    Ok(nearest_texts(layout::paragraphs(&lines, &[]), frame.bounds(), query))
}

pub(super) fn describe_doubt(
    finder: &mut Finder,
    frame: &Frame,
    query: &Query,
    matches: &[Match],
) -> Result<Option<(String, Vec<Rect>)>, StepError> {
    Ok(match matches.iter().find_map(|found| Some((found, found.doubt?))) {
        Some((_, doubt @ Doubt::UnknownName)) => {
            Some((format!("{doubt}. {}", offer(finder, frame, query)?), Vec::new()))
        }
        Some((found, doubt)) => Some((format!("{} {doubt}", list(std::slice::from_ref(found))), vec![found.rect])),
        None => None,
    })
}

/// What the screen has, with the widgets of the kind that was asked for first.
fn offer(finder: &mut Finder, frame: &Frame, query: &Query) -> Result<String, StepError> {
    const MAX_OFFERED: usize = 16;
    let (widgets, kind) = (finder.widgets(frame)?, query.selector.widget().map(|name| name.kind.to_string()));
    let is_text = |widget: &&Widget| widget.kind == Kind::Label && widget.label.as_ref().is_some_and(Element::is_label);
    let mut all: Vec<&Widget> = widgets.listed().chain(widgets.all.iter().filter(is_text)).collect();
    all.sort_by_key(|widget| Some(widget.kind.to_string()) != kind);
    let more = all
        .len()
        .checked_sub(MAX_OFFERED + 1)
        .map(|more| format!("and {} more, which `screen widgets` lists", more + 1));
    let listed: Vec<String> = all.iter().take(MAX_OFFERED).map(ToString::to_string).chain(more).collect();
    Ok(format!("The screen has {}", if listed.is_empty() { "no widget".into() } else { listed.join(", ") }))
}

fn nearest_texts(mut texts: Vec<Element>, screen: Rect, query: &Query) -> (String, Vec<Rect>) {
    if let (Some(_), Some(heading)) = (query.selector.heading(), layout::heading(&texts, screen)) {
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
