//! A page that shows a frame's texts and widgets, and gives a locator for each.

use serde_json::json;
use vision::frame::Frame;
use vision::layout::Element;
use vision::picture;
use vision::text::TextMatcher;

use super::{ReportError, html};
use crate::engine::WidgetOffer;

pub fn annotate(
    frame: &Frame,
    elements: &[Element],
    widgets: &[WidgetOffer],
    engine: &str,
) -> Result<String, ReportError> {
    let described = elements.iter().enumerate().map(|(index, element)| {
        json!({ "text": element.text, "box": element.rect, "confidence": element.confidence, "locator": locator(elements, index) })
    });
    // The larger are drawn first, so that what is on them can be clicked.
    let mut widgets: Vec<&WidgetOffer> = widgets.iter().collect();
    widgets.sort_by_key(|offer| !offer.widget.kind.is_container());
    let offered = widgets.iter().map(|offer| {
        let locator = toml::Value::try_from(&offer.locator).map_err(ReportError::render)?;
        Ok(json!({ "text": offer.widget.to_string(), "box": offer.widget.rect, "locator": locator.to_string() }))
    });
    let context = json!({
        "source": html::data_url("png", &picture::png(&frame.picture()).map_err(ReportError::render)?),
        "width": frame.bounds().w,
        "height": frame.bounds().h,
        "engine": engine,
        "elements": described.collect::<Vec<_>>(),
        "widgets": offered.collect::<Result<Vec<_>, ReportError>>()?,
    });
    html::page(include_str!("annotate.html"), &context)
}

/// A locator in TOML that names this element and none of its twins.
fn locator(elements: &[Element], index: usize) -> String {
    let (element, matcher) = (&elements[index], TextMatcher::of(&elements[index]));
    let is_duplicate = |other: &&Element| TextMatcher::of(other).equals(&matcher);
    // A JSON string is also a TOML one.
    let text = serde_json::Value::from(element.text.replace("${", "$${"));
    match elements.iter().filter(is_duplicate).count() {
        1 => format!("{{ text = {text} }}"),
        _ => format!("{{ text = {text}, index = {} }}", elements[..index].iter().filter(is_duplicate).count()),
    }
}
