//! The locator and the check to offer for each widget of a frame. Each locator is tried on that frame first.

use serde::Serialize;
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::widget::Widget;

use super::{Finder, MatchMode};
use crate::step::{Check, Query, Scalar, Seen, StepError, ValueTest, WidgetKind, WidgetState};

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

pub fn offers(finder: &mut Finder, frame: &Frame, screen: usize, area: Rect) -> Result<Vec<WidgetOffer>, StepError> {
    let widgets = finder.widgets(frame)?;
    let offer = |widget: &Widget| {
        let locator = locator_of(finder, frame, screen, widget)?;
        Some(WidgetOffer { check: as_it_is(widget, locator.clone()).into(), locator, widget: widget.clone() })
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
