//! Parting what was read as one text, but belongs to several widgets.

use image::RgbImage;

use super::fitting::fitted;
use super::wall::{MIN_EDGE, walled_gap};
use crate::geometry::Rect;
use crate::glyph::Glyph;
use crate::layout::{Element, Word};
use crate::picture::{self, channel_distance};
use crate::shapes::Shape;

/// A real word, such as the No of "No Signal", is read more surely.
const MAX_MARK_CONFIDENCE: f32 = 0.95;

/// A label that stands close to its field is read in one with the field's text.
pub fn parted_at_boxes(text: Element, boxes: &[Rect]) -> Vec<Element> {
    let home = |word: &Word| {
        boxes.iter().find(|own| {
            own.grown(4, 4).encloses(word.rect)
                && own.contains(word.rect.centre())
                && 2 * own.h >= 3 * word.size
                && own.w >= 3 * word.size
        })
    };
    text.words.chunk_by(|a, b| home(a) == home(b)).map(|words| Element::new(words.into())).collect()
}

/// Tabs that stand close are read as one text, of which the selected one has a line under it.
pub fn parted_at_underline(text: Element, outlines: &[Shape]) -> Vec<Element> {
    let gap_at_end = |line: Rect| {
        let is_under = line.h <= text.size / 3 + 1 && (3..2 * text.size).contains(&(line.y - text.baseline()));
        let is_over = |word: &Word| line.grown(2, 2 * text.rect.h).encloses(word.rect);
        let is_cut = text.words.iter().any(|word| !is_over(word) && word.rect.gap_x(line) < -2);
        let ends = text.words.array_windows().filter(|[a, b]| is_under && !is_cut && is_over(a) != is_over(b));
        ends.map(|[a, b]| a.rect.gap_x(b.rect)).min().filter(|gap| 10 * gap >= 7 * text.size)
    };
    let Some(gap) =
        outlines.iter().map(|shape| shape.rect).filter(|line| line.gap_x(text.rect) < 0).find_map(gap_at_end)
    else {
        return vec![text];
    };
    text.words.chunk_by(|a, b| 4 * a.rect.gap_x(b.rect) < 3 * gap).map(|words| Element::new(words.into())).collect()
}

/// Tabs that stand close are read as one text, though a line or the end of a face runs between two of them.
pub fn parted_at_edges(text: Element, picture: &RgbImage) -> Vec<Element> {
    let has_edge = |a: &Word, b: &Word| {
        let gap = Rect::from_edges(a.rect.right() + 2, text.rect.y - 1, b.rect.x - 2, text.rect.bottom() + 1);
        let gap = picture::crop(picture, gap);
        let is_step = |x: u32, y: u32| channel_distance(&gap[(x - 2, y)].0, &gap[(x, y)].0) >= MIN_EDGE;
        (2..gap.width()).any(|x| (0..gap.height()).all(|y| is_step(x, y)))
    };
    let (mut words, mut ends) = (text.words.clone(), Vec::new());
    for at in 1..words.len() {
        let [a, b] = [&words[at - 1], &words[at]];
        let gap = (is_name(a) && is_name(b)).then(|| walled_gap(a.rect, b.rect, text.size, picture)).flatten();
        ends.extend((gap.is_some() || b.rect.x - a.rect.right() >= text.size.max(6) && has_edge(a, b)).then_some(at));
        if let Some(gap) = gap {
            let [a, b] = [a.rect, b.rect];
            words[at - 1].rect = Rect::from_edges(a.x, a.y, gap.start, a.bottom());
            words[at].rect = Rect::from_edges(gap.end, b.y, b.right(), b.bottom());
        }
    }
    if ends.is_empty() {
        return vec![text];
    }
    let (starts, ends) = ([&[0], &ends[..]].concat(), [&ends[..], &[words.len()]].concat());
    starts.into_iter().zip(ends).map(|(start, end)| fitted(Element::new(words[start..end].into()), picture)).collect()
}

fn is_name(word: &Word) -> bool {
    word.text.starts_with(char::is_uppercase) && word.text.len() > 2 && word.text.chars().all(char::is_alphanumeric)
}

/// Names that stand as far from each other as from the next one in their row are as many texts.
pub fn parted_like_row(text: &Element, texts: &[Element]) -> Vec<Element> {
    let is_next = |other: &&Element| {
        other.is_label() && other.baseline().abs_diff(text.baseline()) <= 2 && other.rect.gap_x(text.rect) > 0
    };
    let pitch = texts.iter().filter(is_next).map(|other| other.rect.gap_x(text.rect)).min().unwrap_or(i32::MAX / 8);
    let are_apart =
        |a: &Word, b: &Word| is_name(a) && is_name(b) && 4 * a.rect.gap_x(b.rect) >= 3 * pitch.max(text.size);
    text.words.chunk_by(|a, b| !are_apart(a, b)).map(|words| Element::new(words.into())).collect()
}

/// An icon or a bar before an item is read as a letter or two of it. The items around it show where it begins.
pub fn parted_like_column(text: &Element, texts: &[Element]) -> Vec<Element> {
    let [mark, name, ..] = &text.words[..] else { return vec![text.clone()] };
    let is_flush = |other: &&Element| {
        other.is_label()
            && other.rect.x.abs_diff(name.rect.x) <= 2 + name.size as u32 / 8
            && other.rect.gap_y(name.rect) < 10 * name.size
    };
    let is_initial = matches!(mark.text.as_bytes(), [b'A'..=b'Z', b'.']);
    let is_apart = mark.text.trim_end_matches('.').chars().count() <= 3
        && !is_initial
        && !mark.text.contains(char::is_numeric)
        && mark.confidence < MAX_MARK_CONFIDENCE
        && name.text.starts_with(char::is_uppercase)
        && 5 * mark.rect.gap_x(name.rect) >= 3 * name.size
        && texts.iter().filter(is_flush).count() > usize::from(mark.confidence >= 0.9);
    if is_apart {
        [&text.words[..1], &text.words[1..]].map(|words| Element::new(words.into())).into()
    } else {
        vec![text.clone()]
    }
}

/// In a status bar, the time is read in one with what stands well apart from it.
pub fn parted_at_clock(text: Element, screen: Rect) -> Vec<Element> {
    if screen.grown(0, -screen.h / 8).contains(text.rect.centre()) {
        return vec![text];
    }
    let is_time = |word: &Word| matches!(word.text.as_bytes(), [b'0'..=b'9', .., b':', b'0'..=b'5', b'0'..=b'9']);
    let are_one = |a: &Word, b: &Word| {
        !(is_time(a) || is_time(b)) || a.text.ends_with(':') || 4 * a.rect.gap_x(b.rect) < 3 * a.size
    };
    text.words.chunk_by(are_one).map(|words| Element::new(words.into())).collect()
}

/// The word on a switch is read in one with the label beside it.
pub fn parted_at_switches(text: Element, glyphs: &[Glyph]) -> Vec<Element> {
    let is_on_switch = |word: &Word| glyphs.iter().any(|own| own.is_switch() && own.rect.contains(word.rect.centre()));
    text.words.chunk_by(|a, b| is_on_switch(a) == is_on_switch(b)).map(|words| Element::new(words.into())).collect()
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;
    use crate::widget::texts::tests::text_of;

    #[test]
    fn a_line_between_two_words_parts_them() {
        let text = text_of(&[("Files", Rect::new(4, 10, 40, 12)), ("Sound", Rect::new(60, 10, 40, 12))]);
        let parts = |line: u8| {
            let picture = RgbImage::from_fn(110, 30, |x, _| Rgb([if x == 52 { line } else { 220 }; 3]));
            parted_at_edges(text.clone(), &picture).len()
        };
        assert_eq!([parts(150), parts(220)], [2, 1]);
    }

    #[test]
    fn a_line_that_two_words_have_taken_in_parts_them_and_an_l_does_not() {
        let text = text_of(&[("Files", Rect::new(4, 10, 49, 12)), ("Sound", Rect::new(52, 10, 48, 12))]);
        let parts = |line: std::ops::Range<u32>| {
            let is_letter = |x: u32, y: u32| (10..22).contains(&y) && x.is_multiple_of(2) && !(45..60).contains(&x);
            let is_inked = |x: u32, y: u32| is_letter(x, y) || x == 52 && line.contains(&y);
            let picture = RgbImage::from_fn(110, 34, |x, y| Rgb([if is_inked(x, y) { 0 } else { 220 }; 3]));
            parted_at_edges(text.clone(), &picture).len()
        };
        assert_eq!([parts(12..30), parts(10..22)], [2, 1]);
    }

    #[test]
    fn only_a_doubtful_word_is_parted_from_an_item() {
        let column = [40, 70].map(|y| text_of(&[("Source", Rect::new(40, y, 50, 12))]));
        let parts = |confidence: f32| {
            let mut words = text_of(&[("No", Rect::new(10, 10, 18, 12)), ("Signal", Rect::new(40, 10, 50, 12))]).words;
            words[0].confidence = confidence;
            parted_like_column(&Element::new(words), &column).len()
        };
        assert_eq!([parts(0.85), parts(0.99)], [2, 1]);
    }
}
