//! Parting a line that a detector drew across two grounds, such as a selected and an unselected button.

use image::RgbImage;

use crate::geometry::Rect;
use crate::picture::channel_distance;

const SAME_GROUND: u8 = 24;
const OTHER_GROUND: u8 = 40;
/// The width of an outline between the two, with its blur.
const MAX_SEAM: u32 = 6;

/// The parts of `line`, whose pixels the picture has. Each has one ground, from which its ink can be told.
pub fn split(picture: &RgbImage, line: Rect) -> Vec<Rect> {
    let (width, height) = picture.dimensions();
    let plain = |x: u32| {
        let color = picture.get_pixel_checked(x, height / 2)?.0;
        (height / 4..height - height / 4)
            .all(|y| channel_distance(&picture[(x, y)].0, &color) <= SAME_GROUND)
            .then_some(color)
    };
    let columns: Vec<(u32, [u8; 3])> = (0..width).filter_map(|x| Some((x, plain(x)?))).collect();
    let stretches = columns.chunk_by(|a, b| a.0 + 1 == b.0 && channel_distance(&a.1, &b.1) <= SAME_GROUND / 2);
    // No stroke of a letter is so wide.
    let grounds: Vec<_> = stretches.filter(|stretch| 3 * stretch.len() as u32 >= height.max(12)).collect();
    let seams = grounds.array_windows().filter_map(|[left, right]| {
        let (end, start) = (left.last()?.0 + 1, right.first()?.0);
        let differs = channel_distance(&left[left.len() / 2].1, &right[right.len() / 2].1) > OTHER_GROUND;
        (differs && start - end <= MAX_SEAM).then_some((end as i32 - 2, start as i32 + 2))
    });
    let (mut parts, mut left) = (Vec::new(), 0);
    for (end, start) in seams.chain([(line.w, 0)]) {
        parts.push(Rect::new(line.x + left, line.y, end - left, line.h));
        left = start;
    }
    if parts.len() > 1 {
        parts.retain(|part| 2 * part.w >= line.h);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::painted;

    #[test]
    fn a_line_is_parted_between_two_buttons_and_not_at_a_letter() {
        let (line, stem) = (Rect::new(0, 0, 160, 24), (Rect::new(20, 4, 4, 16), [0; 3]));
        assert_eq!(split(&painted((160, 24), [220; 3], &[stem]), line), [line]);
        let selected = (Rect::new(80, 0, 80, 24), [30, 100, 240]);
        let parts = split(&painted((160, 24), [220; 3], &[stem, selected]), line);
        assert_eq!(parts, [Rect::new(0, 0, 78, 24), Rect::new(82, 0, 78, 24)]);
    }
}
