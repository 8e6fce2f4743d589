//! Parting a line at the upright edges of buttons, tabs, fields and table cells, which a detector draws across.

use std::ops::Range;

use image::RgbImage;

use crate::color::chroma;
use crate::geometry::Rect;
use crate::picture::{channel_distance, crop, dominant_color};

const MIN_STEP: u8 = 14;
const MIN_LETTER_HEIGHT: i32 = 6;
/// Letters that stand this close on both sides have a caret between them.
const CARET_ROOM: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub rect: Rect,
    /// An edge parts it from the text before it, however near that is.
    pub is_walled: bool,
}

/// How far each pixel is from the one at its right.
struct Steps {
    levels: Vec<u8>,
    width: i32,
    height: i32,
}

impl Steps {
    fn of(picture: &RgbImage) -> Self {
        let (width, height) = (picture.width() as i32 - 1, picture.height() as i32);
        let rows = picture.chunks_exact(3 * picture.width().max(1) as usize);
        let levels =
            rows.flat_map(|row| row.windows(6).step_by(3).map(|pair| channel_distance(&pair[..3], &pair[3..])));
        Self { levels: levels.collect(), width, height }
    }

    fn at(&self, x: i32, y: i32) -> u8 {
        self.levels[(y * self.width + x) as usize]
    }

    /// The rows around the middle one that pass the test without a break.
    fn rows(&self, test: impl Fn(i32) -> bool) -> Range<i32> {
        let middle = self.height / 2;
        let above = (0..middle).rev().take_while(|y| test(*y)).count() as i32;
        let below = (middle..self.height).take_while(|y| test(*y)).count() as i32;
        if below == 0 { middle..middle } else { middle - above..middle + below }
    }
}

/// The parts of `line`, whose pixels the picture has. Where there is an edge, they are no taller than their letters need.
pub fn split(picture: &RgbImage, line: Rect) -> Vec<Cell> {
    let (steps, whole) = (Steps::of(picture), vec![Cell { rect: line, is_walled: false }]);
    let runs: Vec<Range<i32>> = (0..steps.width).map(|x| steps.rows(|y| steps.at(x, y) >= MIN_STEP)).collect();
    let is_long = |x: i32| runs.get(x as usize).is_some_and(|run| 10 * run.len() as i32 >= 6 * steps.height);
    let lettered: Vec<i32> = (0..steps.width).filter(|x| !(x - 1..=x + 1).any(is_long)).collect();
    let letters = steps.rows(|y| lettered.iter().filter(|x| steps.at(**x, y) >= MIN_STEP).count() >= 2);
    let height = letters.len() as i32;
    let strongest = |x: i32| letters.clone().map(|y| steps.at(x, y)).max().unwrap_or(0);
    let ink = lettered.iter().map(|x| strongest(*x)).max().unwrap_or(0);
    let is_edge = |x: &i32| {
        let (run, margin) = (&runs[*x as usize], (height / 6).max(2));
        // A bracket stands out above and below small letters too.
        let is_no_bracket =
            run.len() as i32 >= steps.height.min(2 * height) || 10 * u32::from(strongest(*x)) < 6 * u32::from(ink);
        is_long(*x) && run.start + margin <= letters.start && run.end >= letters.end + margin && is_no_bracket
    };
    let columns: Vec<i32> = (0..steps.width).filter(is_edge).collect();
    let has_letters = |within: Range<i32>| lettered.iter().any(|x| within.contains(x) && strongest(*x) >= ink / 4);
    let mut edges: Vec<Range<i32>> =
        columns.chunk_by(|a, b| b - a <= 3).map(|edge| edge[0]..edge[edge.len() - 1] + 2).collect();
    // A label may touch its field. A caret has one ground on both sides, and the edge of a selection a coloured one.
    let parts_greys = |edge: &Range<i32>| {
        let ground = |x: i32| dominant_color(crop(picture, Rect::new(x, 0, 2 * height, line.h)).chunks_exact(3));
        let [left, right] = [edge.start - 2 * height, edge.end].map(ground);
        chroma(left).max(chroma(right)) < 24 && (24..100).contains(&channel_distance(&left, &right))
    };
    edges.retain(|edge| {
        !has_letters(edge.start - CARET_ROOM..edge.start)
            || !has_letters(edge.end..edge.end + CARET_ROOM)
            || parts_greys(edge)
    });
    // In some fonts a J stands out both ways, and has a hook at its foot.
    edges.retain(|edge| {
        let stem = (edge.start - 3..edge.start).find(|x| is_long(*x)).unwrap_or(edge.start);
        let is_inked = |mut rows: Range<i32>| {
            rows.any(|y| ((stem - height / 3 - 1).max(0)..stem - 1).any(|x| steps.at(x, y) >= ink / 3))
        };
        let is_before_letters = has_letters(edge.end..edge.end + height / 3 + 1);
        !(is_before_letters && is_inked(letters.end..steps.height) && !is_inked(0..letters.end - 1))
    });
    if edges.is_empty() || height < MIN_LETTER_HEIGHT {
        return whole;
    }
    let room = (height / 3).max(2);
    let rows = Rect::from_edges(0, letters.start - room, line.w, letters.end + room).moved(line.x, line.y);
    let starts = [0].into_iter().chain(edges.iter().map(|edge| edge.end));
    let ends = edges.iter().map(|edge| edge.start).chain([line.w]);
    let cell = |(start, end): (i32, i32)| {
        let rect = Rect::from_edges(line.x + start, line.y, line.x + end, line.bottom()).intersection(rows)?;
        Some(Cell { rect, is_walled: start > 0 })
    };
    let cells: Vec<Cell> = starts.zip(ends).filter(|(start, end)| has_letters(*start..*end)).filter_map(cell).collect();
    if cells.is_empty() { whole } else { cells }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::painted;

    /// Between two words whose letters are 12 pixels high.
    fn cells(mark: Rect, color: [u8; 3]) -> Vec<Cell> {
        let mut marks = [20, 26, 32, 38, 70, 76, 82].map(|x| (Rect::new(x, 12, 2, 12), [0; 3])).to_vec();
        marks.push((mark, color));
        split(&painted((100, 36), [240; 3], &marks), Rect::new(0, 0, 100, 36))
    }

    #[test]
    fn a_line_is_parted_at_an_edge() {
        let parts = [(Rect::new(0, 8, 54, 20), false), (Rect::new(57, 8, 43, 20), true)];
        assert_eq!(cells(Rect::new(55, 2, 1, 32), [180; 3]), parts.map(|(rect, is_walled)| Cell { rect, is_walled }));
    }

    #[test]
    fn a_label_that_touches_its_field_is_parted_from_the_value() {
        let mut marks = vec![(Rect::new(50, 2, 50, 32), [255; 3]), (Rect::new(49, 2, 1, 32), [90; 3])];
        marks.extend([27, 33, 39, 45, 52, 58, 64].map(|x| (Rect::new(x, 12, 2, 12), [0; 3])));
        assert_eq!(split(&painted((100, 36), [192; 3], &marks), Rect::new(0, 0, 100, 36)).len(), 2);
    }

    #[test]
    fn a_j_that_reaches_below_the_line_is_no_edge() {
        let mut marks = [16, 22, 28, 34].map(|x| (Rect::new(x, 5, 2, 14), [0; 3])).to_vec();
        marks.extend([Rect::new(10, 0, 2, 24), Rect::new(6, 22, 5, 2)].map(|part| (part, [0; 3])));
        let line = Rect::new(0, 0, 44, 24);
        assert_eq!(split(&painted((44, 24), [240; 3], &marks), line), [Cell { rect: line, is_walled: false }]);
    }

    #[test]
    fn a_large_one_a_bracket_and_a_caret_are_no_edges() {
        for mark in [Rect::new(55, 0, 2, 24), Rect::new(55, 7, 2, 22), Rect::new(29, 0, 1, 36)] {
            assert_eq!(cells(mark, [0; 3]), [Cell { rect: Rect::new(0, 0, 100, 36), is_walled: false }], "{mark}");
        }
    }
}
