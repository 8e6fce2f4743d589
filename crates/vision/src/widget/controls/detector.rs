//! The network that finds the parts of controls in a whole picture, with no outline to go by.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, RandomState};

use image::RgbImage;
use image::imageops::{self, FilterType};

use super::Control;
use crate::geometry::Rect;
use crate::glyph::GlyphError;
use crate::widget::Kind;
use crate::widget::network::Network;

static NETWORK: Network = Network::new(include_bytes!("controls.onnx"));
/// In pixels, as it has learnt them.
const LETTER_HEIGHT: f32 = 10.0;
/// Its time grows with them.
const MAX_PIXELS: f32 = 1_000_000.0;
const CELL: u32 = 8;
/// It reads so many rows at once, with a margin. That takes little memory, and a band that has not changed takes no time.
const BAND: u32 = 256;
const MARGIN: u32 = 32;
const MAX_REMEMBERED: usize = 200;
/// In the order of `KINDS` in scripts/widget_networks/controls/scene.py.
const KINDS: [(Kind, Role); 9] = [
    (Kind::Checkbox, Role::Mark),
    (Kind::Radio, Role::Mark),
    (Kind::Switch, Role::Mark),
    (Kind::Button, Role::End),
    (Kind::Dropdown, Role::End),
    (Kind::Field, Role::End),
    (Kind::Spinbox, Role::End),
    (Kind::Button, Role::Start),
    (Kind::Field, Role::Start),
];
/// For each cell. `part_of` names them.
const ANSWERS: usize = KINDS.len() + 10;
const MIN_CHANCE: f32 = 0.5;

/// A button or an entry may be wider than the network sees, so that finds its two ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Mark,
    Start,
    End,
}

pub struct Part {
    pub role: Role,
    pub control: Control,
}

type Cell = [f32; ANSWERS];

#[derive(Default)]
pub struct Detector {
    /// The cells that see a part, by a hash of their band.
    remembered: HashMap<u64, Vec<Cell>>,
    hasher: RandomState,
}

impl Detector {
    pub(super) fn find(&mut self, picture: &RgbImage, letter_height: i32) -> Result<Vec<Part>, GlyphError> {
        let (width, height) = picture.dimensions();
        let factor = (LETTER_HEIGHT / letter_height as f32).min((MAX_PIXELS / (width * height) as f32).sqrt()).min(1.0);
        let [columns, rows] = [width, height].map(|side| ((side as f32 * factor).round() as u32).max(1));
        let small = imageops::resize(picture, columns, rows, FilterType::Triangle);
        if self.remembered.len() > MAX_REMEMBERED {
            self.remembered.clear();
        }
        let mut cells = Vec::new();
        for top in (0..rows).step_by(BAND as usize) {
            cells.extend(self.cells_of_band(&small, top)?);
        }
        Ok(parts_of(cells, [width as f32 / columns as f32, height as f32 / rows as f32]))
    }

    fn cells_of_band(&mut self, picture: &RgbImage, top: u32) -> Result<&[Cell], GlyphError> {
        let (width, height) = picture.dimensions();
        let (first, end) = (top.saturating_sub(MARGIN), height.min(top + BAND + MARGIN));
        let [columns, rows] = [width, end - first].map(|side| side.next_multiple_of(2 * CELL));
        let band = RgbImage::from_fn(columns, rows, |x, y| picture[(x.min(width - 1), (first + y).min(height - 1))]);
        let unknown = match self.remembered.entry(self.hasher.hash_one((top, columns, band.as_raw()))) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(unknown) => unknown,
        };
        let answers =
            NETWORK.run(&[rows as usize, columns as usize, 3], band.iter().copied().map(f32::from).collect())?;
        let placed = |(at, mut cell): (u32, Cell)| {
            let (left, upper) = (at % (columns / CELL) * CELL, first + at / (columns / CELL) * CELL);
            let [chance, .., x, y, _, _] = &mut cell;
            (*x, *y) = (*x + (left + CELL / 2) as f32, *y + (upper + CELL / 2) as f32);
            (*chance > MIN_CHANCE && (top..top + BAND).contains(&upper)).then_some(cell)
        };
        Ok(unknown.insert((0..).zip(answers.as_chunks().0.iter().copied()).filter_map(placed).collect()))
    }
}

/// `scales` lead from the network's pixels to the picture's.
fn parts_of(mut cells: Vec<Cell>, scales: [f32; 2]) -> Vec<Part> {
    cells.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut parts = Vec::new();
    while let Some(best) = cells.pop() {
        // Several cells see one part. Their mean is surer than any of them.
        let place = part_of(best, scales).control.rect;
        let is_same = |other: &mut Cell| part_of(*other, scales).control.rect.coincides(place);
        let views: Vec<_> = cells.extract_if(.., is_same).chain([best]).collect();
        let total: f32 = views.iter().map(|view| view[0]).sum();
        let mut mean = std::array::from_fn(|at| views.iter().map(|view| view[at] * view[0]).sum::<f32>() / total);
        mean[0] = best[0];
        parts.push(part_of(mean, scales));
    }
    parts
}

fn part_of(answers: Cell, [across, down]: [f32; 2]) -> Part {
    let [chance, kinds @ .., off, on, _mixed, disabled, focused, x, y, width, height] = answers;
    let [left, right] = [-0.5, 0.5].map(|side| ((x + side * width.max(1.0)) * across).round() as i32);
    let [top, bottom] = [-0.5, 0.5].map(|side| ((y + side * height.max(1.0)) * down).round() as i32);
    let rect = Rect::from_edges(left, top, right, bottom);
    let likeliest = (0..KINDS.len()).max_by(|a, b| kinds[*a].total_cmp(&kinds[*b])).unwrap_or_default();
    let ((kind, role), kind_chance) = (KINDS[likeliest], kinds[likeliest]);
    Part { role, control: Control { kind, rect, chance, kind_chance, states: [off, on], disabled, focused } }
}
