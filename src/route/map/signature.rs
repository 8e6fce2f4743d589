//! Telling screens apart by their labels, whatever their values, places and size.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vision::frame::Frame;
use vision::layout::{self, Element};

/// A menu or a dialog brings more, and a misreading or a song's title fewer.
const MAX_STRAYS: usize = 2;
/// What is left of the light behind a dialog. Between a day and a night theme there is more difference.
const DIMMED: std::ops::Range<f64> = 0.3..0.8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ScreenSignature {
    pub heading: Option<String>,
    pub labels: BTreeSet<String>,
    brightness: u8,
}

/// A label that names something, and holds no value.
pub fn is_steady(element: &Element) -> bool {
    let has_value = element.text.split(' ').any(|word| word.chars().filter(char::is_ascii_digit).count() > 1);
    element.is_label() && element.confidence >= 0.8 && (3..=40).contains(&element.letters()) && !has_value
}

impl ScreenSignature {
    pub fn of(frame: &Frame, elements: &[Element]) -> Self {
        let mean = image::DynamicImage::from(image::imageops::thumbnail(&frame.picture(), 1, 1)).into_luma8();
        // Among many texts of one size, the one that seems largest is no title.
        let stands_out = |heading: &&Element| {
            2 * elements.iter().filter(|other| 13 * other.size <= 10 * heading.size).count() >= elements.len() - 1
        };
        Self {
            heading: layout::heading(elements, frame.bounds()).filter(stands_out).map(|heading| heading.text.clone()),
            labels: elements.iter().filter(|element| is_steady(element)).map(|element| element.text.clone()).collect(),
            brightness: mean.first().copied().unwrap_or(0),
        }
    }

    /// How many labels differ, if it is this screen. `further` are labels that show once this one is scrolled.
    pub fn distance(&self, seen: &Self, further: &BTreeSet<String>) -> Option<usize> {
        let new = seen.labels.difference(&self.labels).filter(|label| !further.contains(*label)).count();
        let (shared, gone) = (seen.labels.len() - new, self.labels.difference(&seen.labels).count());
        let [dimmer, brighter] = [u8::min, u8::max].map(|pick| f64::from(pick(self.brightness, seen.brightness)) + 2.0);
        let is_titled_alike = self.heading == seen.heading
            || self.labels.len() > 20 && (self.heading.is_none() || seen.heading.is_none());
        let is_alike = new <= MAX_STRAYS.max(seen.labels.len() / 15).min(shared) && 2 * shared >= self.labels.len();
        let is_under_dialog = new > 0 && DIMMED.contains(&(dimmer / brighter));
        (is_titled_alike && is_alike && !is_under_dialog).then_some(new + gone)
    }
}
