//! The colours along a line, which the network for the selection is told.

use std::ops::Range;

use super::Screen;
use crate::geometry::Point;

/// It is as thick as its `span`.
pub struct Line {
    pub is_sideways: bool,
    pub start: i32,
    /// 1 or -1.
    pub way: i32,
    pub span: Range<i32>,
}

impl Line {
    /// As `colors_along` in scripts/widget_networks/selection/lines.py. `count` samples are `length` pixels long.
    pub fn colors(&self, screen: &Screen, samples: Range<i32>, count: i32, length: i32) -> Vec<i32> {
        let limit = |number: i32| (number * length).div_euclid(count);
        samples.flat_map(|number| self.sample(screen, limit(number)..limit(number + 1))).collect()
    }

    /// The mean red, green and blue, and how much the green varies across the line, as it does on a dotted edge.
    fn sample(&self, screen: &Screen, distances: Range<i32>) -> [i32; 4] {
        let (mut sums, count) = ([0; 4], (distances.len() * self.span.len()).max(1) as i32);
        for along in distances.map(|distance| self.start + self.way * distance) {
            let color = |across: i32| {
                screen.color(if self.is_sideways { Point::new(along, across) } else { Point::new(across, along) })
            };
            let mut last_green = color(self.span.start)[1];
            for [red, green, blue] in self.span.clone().map(color) {
                let levels = [red, green, blue, green.abs_diff(last_green)];
                sums.iter_mut().zip(levels).for_each(|(sum, level)| *sum += i32::from(level));
                last_green = green;
            }
        }
        sums.map(|sum| sum / count)
    }
}
