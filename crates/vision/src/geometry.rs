//! Points and rectangles in capture pixels, and the separate type that inputs take.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The longest side of any picture, and the bound of any coordinate in a file.
pub const MAX_SIDE: i32 = 8192;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "[i32; 2]", into = "[i32; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn moved(self, by: Point) -> Self {
        Self::new(self.x + by.x, self.y + by.y)
    }
}

impl TryFrom<[i32; 2]> for Point {
    type Error = String;

    fn try_from([x, y]: [i32; 2]) -> Result<Self, String> {
        if [x, y].iter().any(|value| !(-MAX_SIDE..=MAX_SIDE).contains(value)) {
            return Err(format!("[{x}, {y}] is beyond the limit of {MAX_SIDE} pixels"));
        }
        Ok(Self { x, y })
    }
}

impl From<Point> for [i32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// `[a, b, c, d, e, f]` takes (x, y) to (ax + by + c, dx + ey + f), as libinput's calibration matrix does.
pub type Affine = [f64; 6];

/// A place on the device's own panel, from 0 to 1 on each axis. Inputs scale it to their units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelPoint {
    x: f64,
    y: f64,
}

impl PanelPoint {
    /// Where `point` lies in `panel`, the part of the capture that shows the device's display.
    pub fn within(panel: Rect, point: Point) -> Option<Self> {
        panel.contains(point).then(|| Self {
            x: (f64::from(point.x - panel.x) + 0.5) / f64::from(panel.w),
            y: (f64::from(point.y - panel.y) + 0.5) / f64::from(panel.h),
        })
    }

    /// Kept on the panel.
    pub fn mapped(self, [a, b, c, d, e, f]: Affine) -> Self {
        let [x, y] =
            [a * self.x + b * self.y + c, d * self.x + e * self.y + f].map(|value| value.clamp(0.0, 1.0 - 1e-9));
        Self { x, y }
    }

    pub fn scaled(self, width: u32, height: u32) -> (u32, u32) {
        ((self.x * f64::from(width)) as u32, (self.y * f64::from(height)) as u32)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "[i32; 4]", into = "[i32; 4]")]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right - left, bottom - top)
    }

    pub const fn at(point: Point) -> Self {
        Self::new(point.x, point.y, 1, 1)
    }

    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub const fn centre(self) -> Point {
        Point::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    pub fn area(self) -> i64 {
        i64::from(self.w) * i64::from(self.h)
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub fn encloses(self, other: Rect) -> bool {
        self.union(other) == self
    }

    pub fn intersection(self, other: Rect) -> Option<Rect> {
        let common = Self::from_edges(
            self.x.max(other.x),
            self.y.max(other.y),
            self.right().min(other.right()),
            self.bottom().min(other.bottom()),
        );
        (common.w > 0 && common.h > 0).then_some(common)
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.intersection(other).is_some()
    }

    /// Whether one has the other's middle. The boxes of two rows may overlap a little, and never this much.
    pub fn coincides(self, other: Rect) -> bool {
        self.contains(other.centre()) || other.contains(self.centre())
    }

    pub fn union(self, other: Rect) -> Rect {
        Self::from_edges(
            self.x.min(other.x),
            self.y.min(other.y),
            self.right().max(other.right()),
            self.bottom().max(other.bottom()),
        )
    }

    pub const fn grown(self, dx: i32, dy: i32) -> Rect {
        Self::new(self.x - dx, self.y - dy, self.w + 2 * dx, self.h + 2 * dy)
    }

    /// The part inside `bounds`; empty if there is none.
    pub fn clipped(self, bounds: Rect) -> Rect {
        self.intersection(bounds).unwrap_or(Rect::new(bounds.x, bounds.y, 0, 0))
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Rect {
        Self::new(self.x + dx, self.y + dy, self.w, self.h)
    }

    /// The horizontal space between the two; negative where their columns overlap.
    pub fn gap_x(self, other: Rect) -> i32 {
        self.x.max(other.x) - self.right().min(other.right())
    }

    /// The vertical space between the two; negative where their rows overlap.
    pub fn gap_y(self, other: Rect) -> i32 {
        self.y.max(other.y) - self.bottom().min(other.bottom())
    }

    pub fn distance(self, other: Rect) -> f32 {
        (self.gap_x(other).max(0) as f32).hypot(self.gap_y(other).max(0) as f32)
    }

    pub fn shares_row(self, other: Rect) -> bool {
        -2 * self.gap_y(other) >= self.h.min(other.h)
    }
}

/// Joins rectangles that overlap, until none do.
pub fn merge_overlapping(rects: impl IntoIterator<Item = Rect>) -> Vec<Rect> {
    let mut merged: Vec<Rect> = Vec::new();
    for mut rect in rects {
        while let Some(index) = merged.iter().position(|other| other.overlaps(rect)) {
            rect = rect.union(merged.swap_remove(index));
        }
        merged.push(rect);
    }
    merged
}

/// Sorts top to bottom, and left to right within a row.
pub fn sort_reading_order<T>(items: &mut [T], rect: impl Fn(&T) -> Rect) {
    items.sort_by_key(|item| rect(item).centre().y);
    let mut rest = items;
    while let Some(first) = rest.first().map(&rect) {
        let same_row = rest.iter().take_while(|item| rect(item).shares_row(first)).count();
        let (row, below) = rest.split_at_mut(same_row.max(1));
        row.sort_by_key(|item| rect(item).x);
        rest = below;
    }
}

impl TryFrom<[i32; 4]> for Rect {
    type Error = String;

    fn try_from([x, y, w, h]: [i32; 4]) -> Result<Self, String> {
        let rect = Self { x, y, w, h };
        if x < 0 || y < 0 || w < 1 || h < 1 || x.max(y).max(w).max(h) > MAX_SIDE {
            return Err(format!("{rect} is not [x, y, width, height] with a positive size, within {MAX_SIDE} pixels"));
        }
        Ok(rect)
    }
}

impl From<Rect> for [i32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.x, rect.y, rect.w, rect.h]
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}, {}, {}]", self.x, self.y, self.w, self.h)
    }
}
