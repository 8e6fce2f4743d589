//! The selected digits of a spin box, whose highlight is so tight that it looks like a letter itself.

use image::RgbImage;

use crate::color::chroma;
use crate::geometry::Rect;
use crate::ink::border_color;
use crate::picture;
use crate::shapes::{self, Shape};

/// If `line` is all highlighted: a picture of its letters alone, black on white, and their box.
pub fn on_own_ground(picture: &RgbImage, line: Rect) -> Option<(RgbImage, Rect)> {
    let coloured = picture.pixels().map(|pixel| chroma(pixel.0) >= 90).collect();
    let is_all = |shape: &&Shape| {
        let (block, is_solid) = (shape.rect, 2 * shape.pixels.len() as i64 >= shape.rect.area());
        is_solid
            && (8..=40).contains(&block.h)
            && line.contains(block.centre())
            && 2 * block.h >= line.h
            && ((block.w - 4..=block.w + 2 * block.h).contains(&line.w) || is_alone_in_box(picture, block, line))
    };

    let block = shapes::connected(coloured, picture.width() as i32).iter().find(is_all)?.rect;
    let mut own = picture::crop(picture, block);
    let fill = border_color(&own);
    // A caret at either end is drawn in the opposite colour.
    for x in [0, own.width() - 1] {
        if (0..own.height()).all(|y| picture::channel_distance(&own[(x, y)].0, &fill) > 100) {
            (0..own.height()).for_each(|y| own[(x, y)].0 = fill);
        }
    }
    let mask = own.pixels().map(|pixel| picture::channel_distance(&pixel.0, &fill) > 100).collect();
    let letters = shapes::connected(mask, block.w);
    let (inked, extent) = (
        letters.iter().map(|shape| shape.pixels.len() as i64).sum::<i64>(),
        letters.iter().map(|shape| shape.rect).reduce(Rect::union)?,
    );
    // The corners of a bold 8 are bare, and the hole of a square 0 is solid.
    let is_highlight =
        extent.y > 0 && extent.bottom() < block.h && 2 * extent.h >= block.h && 4 * inked < 3 * extent.area();
    (is_highlight && chroma(fill) >= 90 && 2 * inked < block.area()).then(|| {
        // Thin white letters on a colour lose their finest strokes in recognition.
        let strongest = own.pixels().map(|pixel| picture::channel_distance(&pixel.0, &fill)).max().map_or(1, u32::from);
        own.pixels_mut().for_each(|pixel| {
            pixel.0 = [255 - (255 * u32::from(picture::channel_distance(&pixel.0, &fill)) / strongest) as u8; 3]
        });
        let mut padded = RgbImage::from_pixel(picture.width(), picture.height(), image::Rgb([255; 3]));
        image::imageops::replace(&mut padded, &own, block.x.into(), block.y.into());
        (padded, extent.moved(block.x, block.y).grown(extent.h / 2, extent.h / 5).clipped(picture::bounds(picture)))
    })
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
