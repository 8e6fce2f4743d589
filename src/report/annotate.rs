//! A page that shows a frame's texts and widgets, and gives a locator for each.

use serde_json::json;
use vision::frame::Frame;
use vision::layout::Element;
use vision::picture;

use super::{ReportError, html};
use crate::engine::WidgetOffer;
use crate::step::Query;

/// A text has no locator if none finds it alone.
pub fn annotate(
    frame: &Frame,
    texts: &[(Element, Option<Query>)],
    widgets: &[WidgetOffer],
    engine: &str,
) -> Result<String, ReportError> {
    let written =
        |locator: &Query| toml::Value::try_from(locator).map(|value| value.to_string()).map_err(ReportError::render);
    let described = texts.iter().map(|(element, locator)| {
        let locator = locator.as_ref().map_or_else(|| Ok(element.rect.centre().to_string()), written)?;
        Ok(json!({ "text": element.text, "box": element.rect, "confidence": element.confidence, "locator": locator }))
    });
    // The larger are drawn first, so that what is on them can be clicked.
    let mut widgets: Vec<&WidgetOffer> = widgets.iter().collect();
    widgets.sort_by_key(|offer| !offer.widget.kind.is_container());
    let offered = widgets.iter().map(|offer| {
        Ok(json!({ "text": offer.widget.to_string(), "box": offer.widget.rect, "locator": written(&offer.locator)? }))
    });
    let context = json!({
        "source": html::data_url("png", &picture::png(&frame.picture()).map_err(ReportError::render)?),
        "width": frame.bounds().w,
        "height": frame.bounds().h,
        "engine": engine,
        "elements": described.collect::<Result<Vec<_>, ReportError>>()?,
        "widgets": offered.collect::<Result<Vec<_>, ReportError>>()?,
    });
    html::page(include_str!("annotate.html"), &context)
}
