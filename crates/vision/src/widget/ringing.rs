//! The ripples that JPEG leaves around a strong edge. In a faint outline they would look like a knob or a border.

use image::{GrayImage, Luma, RgbImage};

use crate::geometry::Rect;
use crate::layout::Element;
use crate::picture;
use crate::shapes::{self, Shape};

/// In pixels. Ripples stay within the block of their edge, which is twice as wide.
const TILE: u32 = 4;
/// Fewer say too little of the picture.
const MIN_TEXTS: usize = 3;
/// In percent of the texts, from the calmest. The others may have a line or a neighbour close by.
const USUAL_TEXT: usize = 35;
/// What is stronger is a pattern on the page.
const MAX_SHARE: f32 = 0.16;
/// The strongest ripples, as a multiple of the usual ones.
const HEADROOM: f32 = 2.0;

pub struct Ringing {
    steps: GrayImage,
    /// For each tile, the largest step that may be a ripple.
    ripples: GrayImage,
}

impl Ringing {
    pub fn of(picture: &RgbImage, texts: &[Element]) -> Self {
        let (width, height) = picture.dimensions();
        let steps = picture::steps(picture);
        let share = HEADROOM * share_around(picture, &steps, texts);
        let ripples = GrayImage::from_fn(width.div_ceil(TILE), height.div_ceil(TILE), |x, y| {
            let around = Rect::new((x * TILE) as i32, (y * TILE) as i32, TILE as i32, TILE as i32).grown(5, 5);
            Luma([if share > 0.0 { (share * f32::from(strongest(&steps, around))) as u8 } else { 0 }])
        });
        Self { steps, ripples }
    }

    /// As `shapes::outlines`, but without the ripples.
    pub fn outlines(&self, step: u8) -> Vec<Shape> {
        let is_edge = |(x, y, own): (u32, u32, &Luma<u8>)| own[0] > step.max(self.ripples[(x / TILE, y / TILE)][0]);
        shapes::connected(self.steps.enumerate_pixels().map(is_edge).collect(), self.steps.width() as i32)
    }
}

fn strongest(steps: &GrayImage, area: Rect) -> u8 {
    let area = area.clipped(Rect::new(0, 0, steps.width() as i32, steps.height() as i32));
    let row = |y: i32| &steps.as_raw()[(y * steps.width() as i32 + area.x) as usize..][..area.w as usize];
    (area.y..area.bottom()).flat_map(row).copied().max().unwrap_or(0)
}

/// How strong the ripples are, as a part of their edge. Without loss, the rows just over and under a text are plain.
fn share_around(picture: &RgbImage, steps: &GrayImage, texts: &[Element]) -> f32 {
    let share = |own: Rect| {
        let ripple = |y: i32| picture::strongest_step(picture, own, y);
        f32::from(ripple(own.y - 2).max(ripple(own.bottom() + 1))) / f32::from(strongest(steps, own).max(1))
    };
    let mut shares: Vec<f32> = texts.iter().filter(|text| text.is_label()).map(|text| share(text.rect)).collect();
    shares.sort_by(f32::total_cmp);
    let usual = shares.get(shares.len() * USUAL_TEXT / 100).filter(|_| shares.len() >= MIN_TEXTS);
    usual.map_or(0.0, |own| own.min(MAX_SHARE))
}
