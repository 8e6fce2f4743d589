//! A page that shows a frame's elements, and gives a locator for each.

use serde_json::json;
use vision::frame::Frame;
use vision::layout::Element;
use vision::picture;
use vision::text::TextMatcher;

use super::{ReportError, html};

pub fn annotate(frame: &Frame, elements: &[Element], engine: &str) -> Result<String, ReportError> {
    let described = elements.iter().enumerate().map(|(index, element)| {
        json!({ "text": element.text, "box": element.rect, "confidence": element.confidence, "locator": locator(elements, index) })
    });
    let context = json!({
        "source": html::data_url("png", &picture::png(&frame.picture()).map_err(ReportError::render)?),
        "width": frame.bounds().w,
        "height": frame.bounds().h,
        "engine": engine,
        "elements": described.collect::<Vec<_>>(),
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
