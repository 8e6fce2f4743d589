//! The selected digits of a spin box, whose highlight is so tight that it looks like a letter itself.

use image::{Rgb, RgbImage, imageops};

use crate::color::chroma;
use crate::geometry::Rect;
use crate::ink::border_color;
use crate::picture;
use crate::shapes::{self, Shape};

/// If `line` is highlighted, all of it or under a block cursor: a picture of its letters, black on white, and their box.
pub fn on_own_ground(picture: &RgbImage, line: Rect) -> Option<(RgbImage, Rect)> {
    let coloured = picture.pixels().map(|pixel| chroma(pixel.0) >= 90).collect();
    let is_block = |shape: &&Shape| {
        let (block, is_solid) = (shape.rect, 2 * shape.pixels.len() as i64 >= shape.rect.area());
        is_solid && (8..=40).contains(&block.h) && line.contains(block.centre()) && 2 * block.h >= line.h
    };
    shapes::connected(coloured, picture.width() as i32).iter().filter(is_block).find_map(|shape| {
        let block = shape.rect;
        let (letters, extent) = letters_on(picture, block)?;
        let is_all = (block.w - 4..=block.w + 2 * block.h).contains(&line.w) || is_alone_in_box(picture, block, line);
        let (mut whole, extent) = match around_cursor(picture, block, extent) {
            Some(whole) => whole,
            None if is_all => (RgbImage::from_pixel(picture.width(), picture.height(), Rgb([255; 3])), extent),
            None => return None,
        };
        imageops::replace(&mut whole, &letters, block.x.into(), block.y.into());
        Some((whole, extent.grown(extent.h / 2, extent.h / 5).clipped(picture::bounds(picture))))
    })
}

/// What is written on a highlight, black on white, and where it is in the picture.
fn letters_on(picture: &RgbImage, block: Rect) -> Option<(RgbImage, Rect)> {
    let mut own = picture::crop(picture, block);
    let fill = border_color(&own);
    // A caret at either end is drawn in the opposite colour.
    for x in [0, own.width() - 1] {
        if (0..own.height()).all(|y| picture::channel_distance(&own[(x, y)].0, &fill) > 100) {
            (0..own.height()).for_each(|y| own[(x, y)].0 = fill);
        }
    }
    let letters = marks(&own, fill);
    let (inked, extent) = (
        letters.iter().map(|shape| shape.pixels.len() as i64).sum::<i64>(),
        letters.iter().map(|shape| shape.rect).reduce(Rect::union)?,
    );
    // The corners of a bold 8 are bare, and the hole of a square 0 is solid.
    let is_highlight =
        extent.y > 0 && extent.bottom() < block.h && 2 * extent.h >= block.h && 4 * inked < 3 * extent.area();
    (is_highlight && chroma(fill) >= 90 && 2 * inked < block.area())
        .then(|| (black_on_white(own, fill), extent.moved(block.x, block.y)))
}

fn marks(picture: &RgbImage, ground: [u8; 3]) -> Vec<Shape> {
    let mask = picture.pixels().map(|pixel| picture::channel_distance(&pixel.0, &ground) > 100).collect();
    shapes::connected(mask, picture.width() as i32)
}

/// Thin white letters on a colour lose their finest strokes in recognition.
fn black_on_white(mut picture: RgbImage, ground: [u8; 3]) -> RgbImage {
    let strength = |pixel: &Rgb<u8>| u32::from(picture::channel_distance(&pixel.0, &ground));
    let strongest = picture.pixels().map(strength).fold(1, u32::max);
    picture.pixels_mut().for_each(|pixel| pixel.0 = [255 - (255 * strength(pixel) / strongest) as u8; 3]);
    picture
}

/// A panel highlights the one digit that is being edited. Gives the other digits, black on white, and the box of all.
fn around_cursor(picture: &RgbImage, cursor: Rect, digit: Rect) -> Option<(RgbImage, Rect)> {
    if cursor.w > cursor.h {
        return None;
    }
    let mut rest = picture.clone();
    let ground = border_color(&picture::crop(picture, cursor.grown(2, 2)));
    let cover = RgbImage::from_pixel(cursor.w as u32 + 2, cursor.h as u32 + 2, Rgb(ground));
    imageops::replace(&mut rest, &cover, (cursor.x - 1).into(), (cursor.y - 1).into());
    let is_level = |own: &Rect| own.bottom().abs_diff(digit.bottom()) <= 2 && own.y >= digit.y - 2;
    let others: Vec<Rect> = marks(&rest, ground).iter().map(|shape| shape.rect).filter(is_level).collect();
    let is_next = |own: &Rect| own.y.abs_diff(digit.y) <= 2 && own.gap_x(cursor) <= 2 + digit.h / 5;
    others.iter().any(is_next).then(|| (black_on_white(rest, ground), others.into_iter().fold(digit, Rect::union)))
}

/// The line may be the whole box, with nothing else in it but the arrows at its end.
fn is_alone_in_box(picture: &RgbImage, block: Rect, line: Rect) -> bool {
    let rest = Rect::from_edges(block.right() + 2, block.y + 1, line.right() - 2 * block.h, block.bottom() - 1);
    let is_blank = || {
        let own = picture::crop(picture, rest);
        own.pixels().all(|pixel| picture::channel_distance(&pixel.0, &own[(0, 0)].0) < 24)
    };
    line.h >= block.h + 2 && (0..block.h).contains(&(block.x - line.x)) && rest.w >= 4 && is_blank()
}

/// A line that runs from a label on into its box is cut before the selected digits, which are read by themselves.
pub fn parted(picture: &RgbImage, line: Rect) -> Vec<Rect> {
    let coloured = picture.pixels().map(|pixel| chroma(pixel.0) >= 90).collect();
    let is_selection = |block: &Rect| {
        let is_blank =
            |area: Rect| picture::crop(picture, area).pixels().all(|pixel| pixel.0.iter().all(|level| *level >= 225));
        let has_corners = [block.y, block.bottom() - 1]
            .iter()
            .all(|y| chroma(picture[(block.right() as u32 - 1, *y as u32)].0) >= 90);
        block.x > 3 * block.h
            && has_corners
            && [block.x - 2, block.right()].iter().all(|x| is_blank(Rect { x: *x, w: 2, ..*block }))
            && on_own_ground(picture, *block).is_some()
    };
    let blocks = shapes::connected(coloured, picture.width() as i32);
    let Some(block) = blocks.iter().map(|shape| shape.rect).find(is_selection) else { return vec![line] };
    let (start, end) = (line.x + block.x, line.x + block.right());
    let parts = [(line.x, start - block.h / 2), (start - 2, end + 2), (end + 2, line.right())];
    parts
        .iter()
        .filter(|(left, right)| 2 * (right - left) > block.h)
        .map(|(left, right)| Rect::from_edges(*left, line.y, *right, line.bottom()))
        .collect()
}
