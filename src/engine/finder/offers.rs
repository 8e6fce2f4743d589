//! Locators and checks to offer for what a frame shows. Each is tried on that frame first.

use serde::Serialize;
use vision::color::{self, Color};
use vision::frame::Frame;
use vision::geometry::{Point, Rect};
use vision::layout::Element;
use vision::widget::Widget;

use super::{Appearance, Finder, MatchMode};
use crate::step::{
    Check, Locator, Polarity, Query, Region, Relation, Scalar, Seen, Selector, StepError, Truth, ValueTest, WidgetKind,
    WidgetState,
};

/// Of texts, and of widgets.
const MAX_OFFERED: usize = 4;
/// How far beside a text or a widget a click still means it.
const CLICK_MARGIN: i32 = 5;
const MAX_INDEX: i32 = 24;
/// A slider or a needle is never read exactly.
const PERCENT_TOLERANCE: f64 = 3.0;

#[derive(Serialize)]
pub struct WidgetOffer {
    #[serde(flatten)]
    pub widget: Widget,
    pub locator: Query,
    /// That it is as it is now.
    pub check: Check,
}

#[derive(Clone, Copy)]
pub enum Pointed {
    At(Point),
    In(Rect),
}

/// A step as a plan has it.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferedStep {
    Expect(Box<Check>),
    Tap(Box<Locator>),
}

impl Pointed {
    fn means(self, place: Rect) -> bool {
        match self {
            Self::At(point) => place.grown(CLICK_MARGIN, CLICK_MARGIN).contains(point),
            // A box around part of a text means all of it, since checks read whole texts.
            Self::In(area) => area.contains(place.centre()) || place.contains(area.centre()),
        }
    }

    fn area(self) -> Rect {
        match self {
            Self::At(point) => Rect::at(point).grown(CLICK_MARGIN, CLICK_MARGIN),
            Self::In(area) => area,
        }
    }
}

/// The most telling come first. Pixels are offered only where there is no text and no widget.
pub fn offered_steps(
    finder: &mut Finder,
    frame: &Frame,
    screen: usize,
    pointed: Pointed,
) -> Result<Vec<OfferedStep>, StepError> {
    let (elements, widgets) = (finder.read(frame, frame.bounds(), "")?, finder.widgets(frame)?);
    let mut widgets: Vec<&Widget> =
        widgets.listed().filter(|widget| !widget.kind.is_container() && pointed.means(widget.rect)).collect();
    widgets.sort_by_key(|widget| widget.rect.area());
    let mut candidates = Vec::new();
    for widget in widgets.into_iter().take(MAX_OFFERED) {
        let locator = locator_of(finder, frame, screen, widget);
        candidates.extend(locator.map(|locator| (as_it_is(widget, locator.clone()), Locator::from(locator))));
    }
    for element in elements.iter().filter(|element| pointed.means(element.rect)).take(MAX_OFFERED) {
        let locator = name_of(finder, frame, screen, element, &elements);
        candidates.extend(locator.map(|locator| (Seen::of(locator.clone()), locator.into())));
    }
    if candidates.is_empty() {
        let area = pointed.area().clipped(frame.bounds());
        let color = Some(Color::Named(color::hue_of(&color::of_area(&frame.crop(area)))));
        let place = Query { region: Some(Region::Rect(area)), ..Query::new(Selector::Area {}) };
        candidates.push((Seen { color, ..Seen::of(place) }, Locator::Point(pointed.area().centre())));
    }
    let (has_input, mut steps) = (finder.config.screens[screen].input.is_some(), Vec::new());
    for (seen, target) in candidates {
        steps.extend(holds(finder, frame, screen, &seen).then(|| OfferedStep::Expect(Box::new(seen.into()))));
        steps.extend(has_input.then_some(OfferedStep::Tap(Box::new(target))));
    }
    Ok(steps)
}

fn holds(finder: &mut Finder, frame: &Frame, screen: usize, seen: &Seen) -> bool {
    finder
        .look(frame, screen, &Appearance::of(seen), Polarity::Wanted)
        .is_ok_and(|sighting| sighting.truth == Truth::Holds)
}

/// The plainest locator that finds this text and no other. `elements` are all those of the frame.
pub fn name_of(
    finder: &mut Finder,
    frame: &Frame,
    screen: usize,
    label: &Element,
    elements: &[Element],
) -> Option<Query> {
    let text = |element: &Element| Query::text(&element.text.replace("${", "$${"));
    let is_unique =
        |other: &&Element| other.is_label() && elements.iter().filter(|twin| twin.text == other.text).count() == 1;
    let mut neighbours: Vec<&Element> = elements.iter().filter(is_unique).collect();
    neighbours.sort_by_key(|other| other.rect.distance(label.rect) as i32);
    let beside = |(relation, other): (Relation, &&Element)| Query {
        relations: [(relation, text(other).into())].into(),
        ..text(label)
    };
    let related = [Relation::RightOf, Relation::Below, Relation::Near]
        .into_iter()
        .flat_map(|relation| neighbours.iter().take(4).map(move |other| (relation, other)));
    let counted = (0..MAX_INDEX).map(|index| Query { index: Some(index), ..text(label) });
    [text(label)].into_iter().chain(related.map(beside)).chain(counted).find(|query| {
        let found = finder.find_target(frame, screen, &query.clone().into(), &[MatchMode::Exact]);
        found.ok().flatten().is_some_and(|(found, _)| found.rect == label.rect)
    })
}

pub fn offers(finder: &mut Finder, frame: &Frame, screen: usize, area: Rect) -> Result<Vec<WidgetOffer>, StepError> {
    let widgets = finder.widgets(frame)?;
    let offer = |widget: &Widget| {
        let locator = locator_of(finder, frame, screen, widget)?;
        let check = Some(as_it_is(widget, locator.clone())).filter(|seen| holds(finder, frame, screen, seen));
        let check = check.unwrap_or_else(|| Seen::of(locator.clone())).into();
        Some(WidgetOffer { check, locator, widget: widget.clone() })
    };
    Ok(widgets.listed().filter(|widget| area.contains(widget.rect.centre())).filter_map(offer).collect())
}

/// The plainest that finds this widget and no other.
pub fn locator_of(finder: &mut Finder, frame: &Frame, screen: usize, widget: &Widget) -> Option<Query> {
    let kind = WidgetKind::of_key(&widget.kind.to_string())?;
    let named = Query::widget(kind, &widget.name().unwrap_or_default().replace("${", "$${"));
    let counted = (0..MAX_INDEX).map(|index| Query { index: Some(index), ..named.clone() });
    [named.clone()].into_iter().chain(counted).find(|query| {
        let search = finder.find(frame, screen, query, MatchMode::Exact);
        search.is_ok_and(|search| matches!(&search.matches[..], [only] if only.rect.coincides(widget.rect)))
    })
}

fn as_it_is(widget: &Widget, locator: Query) -> Seen {
    let (none, seen) = (ValueTest::default(), Seen::of(locator));
    let value = match (widget.number(), &widget.text, widget.percent) {
        (Some(number), ..) if number.margin == 0.0 => {
            Some(ValueTest { number: Some(Scalar::Number(number.value)), ..none })
        }
        (_, _, Some(percent)) => Some(ValueTest {
            percent: Some(Scalar::Number(percent.value.round())),
            tolerance: PERCENT_TOLERANCE,
            ..none
        }),
        (_, Some(text), _) => Some(ValueTest { value: Some(text.text.replace("${", "$${")), ..none }),
        _ => None,
    };
    let state = widget.state().and_then(|state| serde_json::from_value::<WidgetState>(state.into()).ok());
    Seen { state: state.filter(|_| value.is_none()), value, ..seen }
}
