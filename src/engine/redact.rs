//! What of a frame may be kept or may leave the box.

use image::Rgb;
use vision::frame::Frame;
use vision::geometry::Rect;
use vision::layout::Element;
use vision::text::TextMatcher;

use super::Bench;
use crate::step::StepError;

/// A frame as a model may see it.
pub struct RedactedFrame {
    pub frame: Frame,
    pub elements: Vec<Element>,
    /// The texts that were covered, which no message to the model may repeat.
    pub hidden: Vec<String>,
}

fn covered(frame: &Frame, areas: &[Rect]) -> Frame {
    if areas.is_empty() {
        return frame.clone();
    }
    let mut picture = frame.picture();
    for area in areas.iter().filter_map(|area| area.intersection(frame.bounds())) {
        let grey = image::RgbImage::from_pixel(area.w as u32, area.h as u32, Rgb([128; 3]));
        image::imageops::replace(&mut picture, &grey, area.x.into(), area.y.into());
    }
    Frame::following(Some(frame), &picture, 0)
}

/// The places of the texts that show a secret which was entered.
pub fn secret_areas(bench: &mut Bench, frame: &Frame) -> Result<Vec<Rect>, StepError> {
    let secrets: Vec<TextMatcher> =
        bench.config.secrets.entered().iter().map(|secret| TextMatcher::of_text(secret.expose())).collect();
    if secrets.is_empty() || !frame.has_signal() {
        return Ok(Vec::new());
    }
    let shows_one =
        |element: &Element| secrets.iter().any(|secret| TextMatcher::of(element).nearly_contains(secret, false));
    Ok(bench.elements(frame)?.into_iter().filter(shows_one).map(|element| element.rect.grown(4, 4)).collect())
}

/// A frame that cannot be read is withheld.
pub(super) fn without_secrets(bench: &mut Bench, frame: Frame) -> Option<Frame> {
    Some(covered(&frame, &secret_areas(bench, &frame).ok()?))
}

pub fn for_model(bench: &mut Bench, frame: &Frame) -> Result<RedactedFrame, StepError> {
    let mut areas = secret_areas(bench, frame)?;
    areas
        .extend(bench.config.planning.blank.iter().filter_map(|region| bench.config.region(region, bench.screen).ok()));
    let all = if frame.has_signal() { bench.elements(frame)? } else { Vec::new() };
    let (hidden, elements): (Vec<_>, _) =
        all.into_iter().partition(|element| areas.iter().any(|area| area.overlaps(element.rect)));
    Ok(RedactedFrame {
        frame: covered(frame, &areas),
        elements,
        hidden: hidden.into_iter().map(|element| element.text).collect(),
    })
}
