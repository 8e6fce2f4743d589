//! Fitting a text's box to its letters. On a shaded or framed row, the OCR takes in the shading and the frame.

use image::RgbImage;

use crate::geometry::Rect;
use crate::ink::letter_size;
use crate::layout::{Element, Word};
use crate::picture::{self, channel_distance, dominant_color, median_color};
use crate::shapes;

/// In pixels. Less may be the smoothed ends of letters.
const MIN_ERROR: u32 = 3;
const MIN_CONTRAST: u32 = 24;
const MIN_LINE_STEP: u8 = 12;

pub fn fitted(text: Element, picture: &RgbImage) -> Element {
    let letters: Option<Vec<Vec<Rect>>> = text.words.iter().map(|word| letters_of(word, picture)).collect();
    let Some((size, letters)) = letters.and_then(|own| Some((letter_size(&own.concat())?, own))) else {
        let word = |word: &Word| Word { size: word.size.min(text.rect.h), ..word.clone() };
        return without_edges(Element::new(text.words.iter().map(word).collect()), picture);
    };
    let word = |(word, letters): (&Word, Vec<Rect>)| Word {
        rect: letters.into_iter().reduce(Rect::union).unwrap_or(word.rect),
        size,
        ..word.clone()
    };
    let new = Element::new(text.words.iter().zip(letters).map(word).collect());
    let error = |(a, b): (&Word, &Word)| {
        let (a, b) = (a.rect, b.rect);
        a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)).max(a.right().abs_diff(b.right())).max(a.bottom().abs_diff(b.bottom()))
    };
    let is_off =
        text.size.abs_diff(size) >= MIN_ERROR || text.words.iter().zip(&new.words).any(|pair| error(pair) >= MIN_ERROR);
    if is_off { new } else { text }
}

/// In a tight list, letters touch the border and the next row's highlight, which the box then takes in.
fn without_edges(text: Element, picture: &RgbImage) -> Element {
    let (rect, own) = (text.rect, picture::crop(picture, text.rect));
    let ground = dominant_color(own.chunks_exact(3));
    let mask = own.pixels().map(|pixel| channel_distance(&pixel.0, &ground) > 24).collect();
    let marks: Vec<Rect> =
        shapes::connected(mask, own.width() as i32).iter().map(|shape| shape.rect.moved(rect.x, rect.y)).collect();
    let is_edge = |mark: &Rect| {
        mark.w == rect.w
            || mark.h == rect.h
                && mark.w <= 2
                && rect.h > 3 * mark.w
                && (mark.x == rect.x || mark.right() == rect.right())
    };
    let letters: Vec<Rect> = marks.iter().copied().filter(|mark| !is_edge(mark)).collect();
    let (Some(inked), Some(size)) = (letters.iter().copied().reduce(Rect::union), letter_size(&letters)) else {
        return text;
    };
    if letters.len() == marks.len() || 2 * letters.len() < text.text.chars().count().max(3) || inked.h + 2 > rect.h {
        return text;
    }
    let word = |word: &Word| Word { rect: word.rect.intersection(inked).unwrap_or(word.rect), size, ..word.clone() };
    Element::new(text.words.iter().map(word).collect())
}

fn letters_of(word: &Word, picture: &RgbImage) -> Option<Vec<Rect>> {
    let margin = 2 + word.size / 4;
    let around = word.rect.grown(margin, margin).clipped(picture::bounds(picture));
    let surroundings = picture::crop(picture, around);
    let usual = median_color(surroundings.pixels().map(|pixel| pixel.0));
    let middle = picture::crop(picture, word.rect.grown(-word.rect.w / 8, -word.rect.h / 8));
    let mut colors: Vec<[u8; 3]> = middle.pixels().map(|pixel| pixel.0).collect();
    colors.sort_unstable_by_key(|color| channel_distance(color, &usual));
    let marks = marks_in(*colors.get(colors.len() * 97 / 100)?, &surroundings);
    let mut letters: Vec<Rect> =
        marks.iter().map(|own| own.moved(around.x, around.y)).filter(|own| own.overlaps(word.rect)).collect();
    // The side of a frame is thinner and far taller than a bracket.
    let is_thin = |own: &Rect| 6 * own.w <= own.h;
    let tallest = letters.iter().filter(|own| !is_thin(own)).map(|own| own.h).max().filter(|_| letters.len() > 3);
    letters.retain(|own| !is_thin(own) || tallest.is_none_or(|tallest| 2 * own.h <= 3 * tallest + 2));
    let size = letter_size(&letters)?;
    let body = letters.iter().copied().filter(|own| 2 * own.h >= size).reduce(Rect::union)?;
    // A dot, an accent or a comma keeps close to the letters, which the corner of a frame does not.
    letters.retain(|own| body.grown(size, size / 3).contains(own.centre()));
    let whole = letters.iter().copied().reduce(Rect::union)?;
    // Strokes that go on over them show that they are only the gaps between bold letters.
    let step = |y: i32| u32::from(picture::strongest_step(picture, whole, y));
    let are_gaps = (whole.y - 3..whole.y).all(|y| y >= around.y && 2 * step(y) > step(whole.centre().y));
    let is_whole = !are_gaps
        && 2 * letters.len() >= word.text.chars().count()
        && 5 * letters.iter().map(|own| own.area()).sum::<i64>() >= 2 * whole.area()
        && word.rect.w - whole.w <= word.rect.h.max(2 * size).min(whole.w / 2)
        && 5 * whole.h >= 2 * word.rect.h;
    is_whole.then_some(letters)
}

/// Each row of pixels has a ground of its own, and what leads out of the picture is no letter.
fn marks_in(ink: [u8; 3], picture: &RgbImage) -> Vec<Rect> {
    let bounds = picture::bounds(picture);
    let mask_of = |row: &[u8]| {
        let distances: Vec<u32> = row.chunks_exact(3).map(|pixel| channel_distance(pixel, &ink).into()).collect();
        let ground = *distances.clone().select_nth_unstable(distances.len() * 3 / 4).1;
        distances.into_iter().map(move |own| ground >= MIN_CONTRAST && 3 * own < 2 * ground)
    };
    let mask = picture.chunks_exact(3 * bounds.w as usize).flat_map(mask_of).collect();
    let marks = shapes::connected(mask, bounds.w).into_iter().map(|shape| shape.rect);
    // A faint line from top to bottom is ink only in some rows.
    let is_line = |own: &Rect| {
        let color = |x: i32, y: i32| picture[(x.clamp(0, bounds.w - 1) as u32, y as u32)].0;
        let has_step =
            |y: i32| (own.x..=own.right()).any(|x| channel_distance(&color(x - 1, y), &color(x, y)) >= MIN_LINE_STEP);
        3 * own.w <= own.h.max(9) && [0, own.y / 2, bounds.h - 1].into_iter().all(has_step)
    };
    marks.filter(|own| bounds.grown(-1, -1).encloses(*own) && !is_line(own)).collect()
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::widget::texts::tests::text_of;

    #[test]
    fn a_gloss_and_a_frame_are_no_part_of_a_text() {
        let letters = Rect::new(12, 12, 37, 12);
        let picture = RgbImage::from_fn(70, 36, |x, y| match (x, y) {
            (5, _) | (_, 27) | (12..49, 12..24) if x % 4 == 0 || x == 5 || y == 27 => Rgb([0; 3]),
            (_, ..10) => Rgb([250; 3]),
            _ => Rgb([200 - y as u8; 3]),
        });
        for read in [Rect::new(12, 5, 37, 19), Rect::new(5, 12, 44, 16), letters] {
            let text = fitted(text_of(&[("Display", read)]), &picture);
            assert_eq!((text.rect, text.size), (letters, 12));
        }
    }
}
