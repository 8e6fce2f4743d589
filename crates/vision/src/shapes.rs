//! Connected shapes in a picture.

use image::RgbImage;

use crate::geometry::{Point, Rect};
use crate::picture;

#[derive(Clone, Debug)]
pub struct Shape {
    pub rect: Rect,
    pub pixels: Vec<Point>,
}

impl Shape {
    /// For an outline, the box of the thing itself. An outline begins one pixel before it.
    pub fn enclosed(&self) -> Rect {
        Rect::new(self.rect.x + 1, self.rect.y + 1, (self.rect.w - 1).max(1), (self.rect.h - 1).max(1))
    }
}

/// The groups of set pixels that touch, diagonally too.
pub fn connected(mut mask: Vec<bool>, width: i32) -> Vec<Shape> {
    let bounds = Rect::new(0, 0, width, mask.len() as i32 / width.max(1));
    let mut shapes = Vec::new();
    for start in 0..mask.len() {
        if !std::mem::take(&mut mask[start]) {
            continue;
        }
        let first = Point::new(start as i32 % width, start as i32 / width);
        let mut shape = Shape { rect: Rect::at(first), pixels: vec![first] };
        let mut visited = 0;
        while let Some(&point) = shape.pixels.get(visited) {
            visited += 1;
            for around in 0..9 {
                let next = point.moved(Point::new(around % 3 - 1, around / 3 - 1));
                if bounds.contains(next) && std::mem::take(&mut mask[(next.y * width + next.x) as usize]) {
                    shape.rect = shape.rect.union(Rect::at(next));
                    shape.pixels.push(next);
                }
            }
        }
        shapes.push(shape);
    }
    shapes
}

/// The outlines along which the colour steps by more than `step`, whatever is light and what dark.
pub fn outlines(picture: &RgbImage, step: u8) -> Vec<Shape> {
    connected(picture::steps(picture).iter().map(|own| *own > step).collect(), picture.width() as i32)
}
