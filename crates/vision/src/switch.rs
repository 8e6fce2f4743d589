//! Finding the toggle switch that belongs to a label, and whether it is on.

use std::fmt;

use image::RgbImage;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::layout::Element;
use super::{control, shapes};
use crate::color::{Hue, chroma, hue_of};
use crate::frame::Frame;
use crate::geometry::{Point, Rect};
use crate::ink::border_color;
use crate::picture::{channel_distance, crop, dominant_color};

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

/// A drawn switch.
#[derive(Clone, Copy)]
struct Track {
    rect: Rect,
    is_knob_right: bool,
    fill: Fill,
}

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    /// In a colour that says "on".
    Accent,
    /// Far from the page's brightness, as a theme without colours says "on", or with a coloured knob.
    Strong,
    Dull,
}

/// The switch in the row of `label`: a drawn one with a round knob, or a word such as "On".
/// None also where its knob and its colour contradict each other, or several switches of that row do.
pub fn beside(frame: &Frame, label: &Element, elements: &[Element]) -> Option<(Rect, SwitchState)> {
    let band =
        Rect::new(0, label.rect.y, frame.bounds().w, label.rect.h).grown(0, 3 * label.size).clipped(frame.bounds());
    let in_row = |rect: Rect| (rect.centre().y - label.rect.centre().y).abs() <= label.size + 2;
    let mut drawn = tracks(frame, band, label.size, elements, |rect| in_row(rect) && !rect.overlaps(label.rect));
    // What is on other cards is no part of its row. In a table, though, the switch has a cell of its own.
    let card = (!drawn.is_empty())
        .then(|| control::card(frame, label.rect, band))
        .filter(|card| drawn.iter().any(|track| card.contains(track.rect.centre())))
        .unwrap_or(band);
    drawn.retain(|track| card.contains(track.rect.centre()));
    drawn.sort_by_key(|track| track.rect.gap_x(label.rect));

    let texts = || {
        let row = elements.iter().filter(|other| {
            in_row(other.rect) && card.contains(other.rect.centre()) && (other.letters() >= 2 || other.is_tag())
        });
        row.filter(|other| !drawn.iter().any(|track| track.rect.contains(other.rect.centre())))
    };
    let next_text = texts().filter(|other| other.rect.x >= label.rect.right()).min_by_key(|other| other.rect.x);
    let worded = next_text.and_then(|text| Some((text.rect, state_word(&text.text)?)));
    // Another label in between owns the switch behind it.
    let limit = next_text.filter(|_| worded.is_none()).map_or(i32::MAX, |text| text.rect.x - 3 * label.size);
    // In a row that begins with a switch, each one comes before its label.
    let is_led_by_switch = drawn.iter().any(|track| texts().all(|text| text.rect.x > track.rect.x));
    let is_leading = |track: &&Track| {
        let is_next = !texts().any(|text| (track.rect.x..label.rect.x).contains(&text.rect.x));
        track.rect.x < label.rect.x && is_next && (is_led_by_switch || track.rect.gap_x(label.rect) < 2 * label.size)
    };
    let is_trailing = |track: &&Track| {
        track.rect.x > label.rect.x && track.rect.right() < limit && !(is_led_by_switch && next_text.is_some())
    };
    // A table's row may have a switch in each of several columns, and its name does not say which is meant.
    let after = || texts().filter(|text| text.rect.x >= label.rect.right());
    let next_label = after().filter(|text| state_word(&text.text).is_none()).map(|text| text.rect.x).min();
    let is_own = |rect: Rect| next_label.is_none_or(|x| rect.right() < x - 3 * label.size);
    // The round O of a word on a square switch looks like a knob.
    let state = |track: Track| {
        let words = elements.iter().filter(|text| track.rect.contains(text.rect.centre()));
        let written: Vec<SwitchState> = words.filter_map(|text| state_word(&text.text)).collect();
        state(frame, track, label, elements).filter(|own| written.is_empty() || written.contains(own))
    };
    match (drawn.iter().find(is_leading), drawn.iter().find(is_trailing)) {
        (Some(_), Some(_)) => None,
        (Some(only), None) => Some((only.rect, state(*only)?)),
        (None, Some(first)) => {
            let mut all = drawn.iter().filter(is_trailing).filter(|track| is_own(track.rect));
            let agree = all.all(|track| track.is_knob_right == first.is_knob_right);
            Some((first.rect, state(*first).filter(|_| agree)?))
        }
        (None, None) => worded.filter(|(_, first)| {
            after().filter(|text| is_own(text.rect)).all(|text| state_word(&text.text) == Some(*first))
        }),
    }
}

/// For a switch of any shape whose knob has been seen.
pub(crate) fn state_of(
    frame: &Frame,
    rect: Rect,
    is_knob_right: bool,
    label: &Element,
    elements: &[Element],
) -> Option<SwitchState> {
    let mut words =
        elements.iter().filter(|text| rect.contains(text.rect.centre())).filter_map(|text| state_word(&text.text));
    let written = words.next().filter(|_| words.next().is_none());
    // A word that agrees with the knob's side needs no colour.
    if written.is_some_and(|own| (own == SwitchState::On) == is_knob_right) {
        return written;
    }
    let around = rect.grown(4, 4).clipped(frame.bounds());
    let fill = fill(&frame.crop(around), rect.moved(-around.x, -around.y), is_knob_right);
    state(frame, Track { rect, is_knob_right, fill }, label, elements)
        .filter(|own| written.is_none_or(|word| word == *own))
}

fn tracks(frame: &Frame, area: Rect, size: i32, elements: &[Element], is_wanted: impl Fn(Rect) -> bool) -> Vec<Track> {
    let picture = frame.crop(area);
    // Round letters that touch look much like a knob in its track.
    let is_lettering = |rect: Rect| {
        let is_other_text = |text: &&Element| text.letters() >= 2 && text.is_sure() && state_word(&text.text).is_none();
        elements.iter().filter(is_other_text).any(|text| text.rect.grown(2, 2).contains(rect.centre()))
    };
    let track = |own: Rect| {
        let rect = Some(own.moved(area.x, area.y)).filter(|rect| is_wanted(*rect) && !is_lettering(*rect))?;
        let is_knob_right = is_knob_right(&picture, own)?;
        Some(Track { rect, is_knob_right, fill: fill(&picture, own, is_knob_right) })
    };
    let drawn_with = |step: u8| -> Vec<Track> {
        shapes::outlines(&picture, step)
            .iter()
            .filter(|shape| (size..=4 * size).contains(&shape.rect.h))
            .filter(|shape| (13 * shape.rect.h..=28 * shape.rect.h).contains(&(10 * shape.rect.w)))
            .filter_map(|shape| track(shape.rect))
            .collect()
    };
    OUTLINE_STEPS.into_iter().map(drawn_with).find(|drawn| !drawn.is_empty()).unwrap_or_default()
}

/// Of the end that the knob leaves free. Red says "off" as often as "on".
fn fill(picture: &RgbImage, track: Rect, is_knob_right: bool) -> Fill {
    let x = if is_knob_right { track.x + track.h / 4 } else { track.right() - track.h * 3 / 4 };
    let free = crop(picture, Rect::new(x, track.y + track.h / 3, track.h / 2, track.h / 3 + 1));
    let (color, page) = (dominant_color(free.chunks_exact(3)), border_color(&crop(picture, track.grown(3, 3))));
    let knob = crop(picture, Rect::at(Point::new(track.right() - track.h / 2, track.centre().y)).grown(1, 1));
    let is_knob_lit = is_knob_right && chroma(dominant_color(knob.chunks_exact(3))) >= 60;
    match (hue_of(&color), channel_distance(&color, &page)) {
        (hue, 40..) if !hue.is_neutral() && hue != Hue::Red => Fill::Accent,
        (_, 150..) => Fill::Strong,
        _ if is_knob_lit => Fill::Strong,
        _ => Fill::Dull,
    }
}

/// A knob is at the right when on, and in a mirrored layout at the left. So colour and knob are read together.
fn state(frame: &Frame, track: Track, label: &Element, elements: &[Element]) -> Option<SwitchState> {
    let is_before_label = track.rect.x < label.rect.x;
    let is_mirrored = is_before_label && is_set_from_the_right(track.rect, label, elements);
    match (track.fill, track.is_knob_right, is_mirrored) {
        (Fill::Accent, true, _) => return Some(SwitchState::On),
        (Fill::Accent, false, true) => return Some(SwitchState::On),
        (Fill::Dull | Fill::Strong, false, false) => return Some(SwitchState::Off),
        _ => {}
    }
    let column = Rect { y: 0, h: frame.bounds().h, ..track.rect.grown(track.rect.h, 0) }.clipped(frame.bounds());
    let others = tracks(frame, column, label.size, elements, |rect| !rect.overlaps(track.rect));
    let has = |is_accent: bool, is_knob_right: bool| {
        others.iter().any(|other| (other.fill == Fill::Accent) == is_accent && other.is_knob_right == is_knob_right)
    };
    // Of two grey halves, either may be the knob.
    let is_plainly_right = || {
        let around = track.rect.grown(4, 4).clipped(frame.bounds());
        is_set_from_the_left(label, elements)
            && is_knob_right(&frame.crop(around), track.rect.moved(-around.x, -around.y)) == Some(true)
    };
    // The other switches of its column may show which way this screen's switches go.
    let is_on = match (track.fill, track.is_knob_right) {
        (Fill::Accent, _) if has(true, true) => false,
        (Fill::Accent, _) if has(false, true) => true,
        (Fill::Accent, _) => return None,
        (Fill::Strong, true) if has(true, false) && !is_mirrored => return None,
        (_, true) if has(true, false) => false,
        (_, is_right) if has(true, true) => is_right,
        (Fill::Dull, true) if is_mirrored => false,
        (fill, true) if !is_mirrored && (!is_before_label || fill == Fill::Strong || is_plainly_right()) => true,
        _ => return None,
    };
    Some(if is_on { SwitchState::On } else { SwitchState::Off })
}

/// By its script, by a switch at the far end of the row, or by labels that are flush right.
fn is_set_from_the_right(switch: Rect, label: &Element, elements: &[Element]) -> bool {
    let column = || {
        elements
            .iter()
            .filter(|other| {
                other.is_label() && other.rect.gap_x(label.rect) < 0 && other.rect.gap_y(label.rect) < 8 * label.size
            })
            .map(|other| other.rect)
    };
    let is_flush = |ours: i32, theirs: i32| (ours - theirs).abs() <= 3;
    let flush_left = column().filter(|other| is_flush(other.x, label.rect.x)).count();
    label.text.contains(|c| ('\u{590}'..='\u{8ff}').contains(&c))
        || flush_left < 2 && switch.gap_x(label.rect) > 4 * label.size
        || column().filter(|other| is_flush(other.right(), label.rect.right())).count() > flush_left.max(1)
}

/// By two more labels that are flush left with it, and end elsewhere.
fn is_set_from_the_left(label: &Element, elements: &[Element]) -> bool {
    let is_ragged = |other: &&Element| {
        let own = other.rect;
        other.is_label()
            && own.x.abs_diff(label.rect.x) <= 3
            && own.right().abs_diff(label.rect.right()) > 3
            && own.gap_y(label.rect) < 8 * label.size
    };
    elements.iter().filter(is_ragged).count() >= 2
}

/// Whether a switch may have this on its track, where its knob is often read as one more letter.
pub(crate) fn may_be_state_word(text: &str) -> bool {
    let text = text.to_lowercase();
    let knob = ['o', '0', 'c', 'i', 'l', 'd'];
    let readings = [Some(text.as_str()), text.strip_prefix(knob), text.strip_suffix(knob)];
    readings.into_iter().flatten().any(|word| ["on", "off", "yes", "no", "ein", "an", "aus"].contains(&word))
        || state_word(&text).is_some()
}

pub(crate) fn state_word(text: &str) -> Option<SwitchState> {
    match text.to_lowercase().as_str() {
        "on" | "enabled" => Some(SwitchState::On),
        "off" | "disabled" => Some(SwitchState::Off),
        _ => None,
    }
}

/// A knob shows as an arc that bulges towards the track's middle.
pub(crate) fn is_knob_right(picture: &RgbImage, track: Rect) -> Option<bool> {
    let half = track.h as f32 / 2.0;
    let left = arc_contrast(picture, track, track.x as f32 + half, 1.0);
    let right = arc_contrast(picture, track, track.right() as f32 - half, -1.0);
    let is_clear = |ours: u8, theirs: u8| ours >= 12 && ours / 2 > theirs;
    if is_clear(right, left) { Some(true) } else { is_clear(left, right).then_some(false) }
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

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::SwitchState::{Off, On};
    use super::*;
    use crate::testing::element_at;

    const BLUE: [u8; 3] = [40, 130, 240];
    const GREY: [u8; 3] = [85, 90, 100];

    /// A row for each track's colour and whether its knob is at the right.
    fn states(label_x: i32, switch_x: i32, rows: &[([u8; 3], bool)]) -> Vec<Option<SwitchState>> {
        let frame = Frame::new(&RgbImage::from_fn(500, 80 * rows.len() as u32, |x, y| {
            let ((color, is_right), x, y) = (rows[y as usize / 80], x as i32 - switch_x, y as i32 % 80 - 40);
            let is_within = |centre: i32, radius: i32| (x - centre).pow(2) + y * y <= radius * radius;
            let track = if is_within(x.clamp(16, 48), 16) { color } else { [16; 3] };
            Rgb(if is_within(if is_right { 48 } else { 16 }, 12) { [255; 3] } else { track })
        }));
        let labels: Vec<Element> =
            (0..rows.len() as i32).map(|row| element_at("Heater", label_x, 30 + 80 * row)).collect();
        labels.iter().map(|label| beside(&frame, label, &labels).map(|(_, state)| state)).collect()
    }

    #[test]
    fn colour_and_knob_are_read_together() {
        assert_eq!(states(20, 400, &[(BLUE, true), (GREY, false), (GREY, true)]), [Some(On), Some(Off), Some(On)]);
        assert_eq!(states(400, 20, &[(BLUE, false), (GREY, true)]), [Some(On), Some(Off)]);
        assert_eq!(states(400, 20, &[(GREY, true)]), [Some(Off)]);
        assert_eq!(states(20, 400, &[(BLUE, false), (BLUE, true)]), [Some(Off), Some(On)]);
        assert_eq!(states(20, 400, &[(BLUE, false)]), [None]);
        assert_eq!(states(100, 20, &[(GREY, true)]), [None]);
    }
}
