//! What a route was recorded on: the device's variant, and the screen that it starts from.

use serde::{Deserialize, Serialize};
use vision::frame::Frame;

const GRID: (u32, u32) = (16, 9);
/// Cells of one screen differ by less, in levels of 255.
const SAME_BRIGHTNESS: u8 = 6;
/// A clock or a lamp changes fewer cells.
const MAX_CHANGED_CELLS: usize = 12;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RouteContext {
    /// The bench file's, for what a picture does not tell, such as the language.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[i32; 2]>,
    /// The brightness of the screen's cells, in hexadecimal. It tells themes apart too, and needs no reading.
    #[serde(skip_serializing_if = "String::is_empty")]
    start: String,
}

impl RouteContext {
    /// Without a frame, for what does not depend on the screen.
    pub fn new(variant: Option<String>, frame: Option<&Frame>) -> Self {
        let cells = |frame: &Frame| {
            image::DynamicImage::from(image::imageops::thumbnail(&frame.picture(), GRID.0, GRID.1)).into_luma8()
        };
        Self {
            variant,
            size: frame.map(|frame| [frame.bounds().w, frame.bounds().h]),
            start: frame.map_or(String::new(), |frame| hex::encode(cells(frame).as_raw())),
        }
    }

    pub fn theme(&self) -> Option<&'static str> {
        let cells = hex::decode(&self.start).ok().filter(|cells| !cells.is_empty())?;
        Some(if cells.iter().filter(|cell| **cell < 128).count() * 2 > cells.len() { "dark" } else { "light" })
    }

    /// 0 for the very same.
    pub fn remoteness(&self, other: &Self) -> usize {
        let [ours, theirs] = [self, other].map(|context| hex::decode(&context.start).unwrap_or_default());
        let changed =
            ours.iter().zip(&theirs).filter(|(ours, theirs)| ours.abs_diff(**theirs) > SAME_BRIGHTNESS).count();
        changed + 1000 * usize::from(self.size != other.size)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.variant == other.variant && self.remoteness(other) <= MAX_CHANGED_CELLS
    }
}
