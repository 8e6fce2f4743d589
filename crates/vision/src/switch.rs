//! Finding the toggle switch that belongs to a label, and which end its knob is at.

use std::fmt;

use image::RgbImage;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::layout::Element;
use super::shapes;
use crate::frame::Frame;
use crate::geometry::Rect;
use crate::picture::channel_distance;

/// Tracks on light themes are barely darker than the page, and a white knob has only its shadow, and the halo
/// under a pointer must not count.
const OUTLINE_STEPS: [u8; 4] = [9, 24, 40, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SwitchState {
    On,
    Off,
}

impl fmt::Display for SwitchState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The switch in the row of `label`: a drawn one with a round knob, or a word such as "On".
pub fn beside(frame: &Frame, label: &Element, elements: &[Element]) -> Option<(Rect, SwitchState)> {
    let band =
        Rect::new(0, label.rect.y, frame.bounds().w, label.rect.h).grown(0, 3 * label.size).clipped(frame.bounds());
    let picture = frame.crop(band);
    let in_row = |rect: Rect| (rect.centre().y - label.rect.centre().y).abs() <= label.size + 2;
    // Round letters that touch look much like a knob in its track.
    let is_lettering = |rect: Rect| {
        let is_other_text = |text: &&Element| text.letters() >= 2 && text.is_sure() && state_word(&text.text).is_none();
        elements.iter().filter(is_other_text).any(|text| text.rect.grown(2, 2).contains(rect.centre()))
    };
    let drawn_with = |step: u8| -> Vec<(Rect, SwitchState)> {
        shapes::outlines(&picture, step)
            .iter()
            .filter(|shape| (label.size..=4 * label.size).contains(&shape.rect.h))
            .filter(|shape| (13 * shape.rect.h..=28 * shape.rect.h).contains(&(10 * shape.rect.w)))
            .filter_map(|shape| Some((shape.rect.moved(0, band.y), knob_side(&picture, shape.rect)?)))
            .filter(|(rect, _)| in_row(*rect) && !rect.overlaps(label.rect) && !is_lettering(*rect))
            .collect()
    };
    let mut drawn = OUTLINE_STEPS.into_iter().map(drawn_with).find(|drawn| !drawn.is_empty()).unwrap_or_default();
    drawn.sort_by_key(|(rect, _)| rect.gap_x(label.rect));

    let next_text = elements
        .iter()
        .filter(|other| other.rect.x >= label.rect.right() && in_row(other.rect) && other.letters() >= 2)
        .filter(|other| !drawn.iter().any(|(rect, _)| rect.contains(other.rect.centre())))
        .min_by_key(|other| other.rect.x);
    let worded = next_text.and_then(|text| Some((text.rect, state_word(&text.text)?)));
    // Another label in between owns the switch behind it.
    let limit = next_text.filter(|_| worded.is_none()).map_or(i32::MAX, |text| text.rect.x - 3 * label.size);
    let leading = drawn.iter().find(|(rect, _)| rect.x < label.rect.x && rect.gap_x(label.rect) < 2 * label.size);
    let trailing = drawn.iter().find(|(rect, _)| rect.x > label.rect.x && rect.right() < limit);
    match (leading, trailing) {
        (Some(_), Some(_)) => None,
        (Some(only), None) | (None, Some(only)) => Some(*only),
        (None, None) => worded,
    }
}

fn state_word(text: &str) -> Option<SwitchState> {
    match text.to_lowercase().as_str() {
        "on" | "enabled" => Some(SwitchState::On),
        "off" | "disabled" => Some(SwitchState::Off),
        _ => None,
    }
}

/// A knob shows as an arc that bulges towards the track's middle. Colour is no guide: themes differ.
fn knob_side(picture: &RgbImage, track: Rect) -> Option<SwitchState> {
    let half = track.h as f32 / 2.0;
    let left = arc_contrast(picture, track, track.x as f32 + half, 1.0);
    let right = arc_contrast(picture, track, track.right() as f32 - half, -1.0);
    let is_clear = |ours: u8, theirs: u8| ours >= 12 && ours / 2 > theirs;
    if is_clear(right, left) { Some(SwitchState::On) } else { is_clear(left, right).then_some(SwitchState::Off) }
}

/// The colour step that runs all along the best-fitting arc around a centre near `centre_x`.
fn arc_contrast(picture: &RgbImage, track: Rect, centre_x: f32, facing: f32) -> u8 {
    let half = track.h as f32 / 2.0;
    let mut best = 0;
    for (dx, dy) in (-2..=2).flat_map(|dx| (-1..=1).map(move |dy| (dx as f32, dy as f32))) {
        let pixel = |radius: f32, degrees: f32| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let (x, y) = (centre_x + dx + facing * radius * cos, track.y as f32 + half + dy + radius * sin);
            picture.get_pixel_checked(x as u32, y as u32).map_or([0; 3], |pixel| pixel.0)
        };
        for radius in (half * 0.45) as i32..=half as i32 {
            let radius = radius as f32;
            let step = |degrees: f32| {
                let within = pixel(radius - 1.5, degrees);
                channel_distance(&within, &pixel(radius, degrees))
                    .max(channel_distance(&within, &pixel(radius + 1.5, degrees)))
            };
            best = best.max(
                [-60.0, -45.0, -30.0, -15.0, 0.0, 15.0, 30.0, 45.0, 60.0].map(step).into_iter().min().unwrap_or(0),
            );
        }
    }
    best
}
