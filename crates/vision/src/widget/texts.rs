//! Mending the texts of a screen, where a mark or the edge of a box was taken for a part of one.

use crate::geometry::Rect;
use crate::glyph::Glyph;
use crate::layout::{Element, Flaw, Word};
use crate::picture::channel_distance;
use crate::text::is_unit;

/// The round end of a button or a field is read as a bracket.
pub fn without_round_ends(text: Element, boxes: &[Rect]) -> Option<Element> {
    let is_end = |word: &Word| {
        let is_at = |own: &Rect, end: i32| own.shares_row(word.rect) && 4 * (word.rect.centre().x - end).abs() <= own.h;
        boxes.iter().any(|own| word.text == "(" && is_at(own, own.x) || word.text == ")" && is_at(own, own.right()))
    };
    let words: Vec<Word> = text.words.iter().filter(|word| !is_end(word)).cloned().collect();
    if words.len() == text.words.len() { Some(text) } else { (!words.is_empty()).then(|| Element::new(words)) }
}

/// The left border of a field that has the focus is read as a 1 before its number.
pub fn with_border_doubted(text: Element, boxes: &[Rect]) -> Element {
    let is_border = |own: &Rect| {
        own.x.abs_diff(text.rect.x) <= 2
            && own.contains(text.rect.centre())
            && own.h <= text.rect.h + 4
            && own.w > text.rect.w + text.size
    };
    if !(text.is_quantity() && text.text.starts_with('1') && boxes.iter().any(is_border)) {
        return text;
    }
    Element::new(
        text.words.iter().map(|word| Word { flaw: word.flaw.or(Some(Flaw::LostMark)), ..word.clone() }).collect(),
    )
}

/// The round ends of a badge are read as brackets.
pub fn without_badge(text: Element, boxes: &[Rect]) -> Element {
    let bare = text.text.trim_matches(['(', '[', ']', ')', ' ']);
    let is_badge = |own: &Rect| {
        // A bracket that is really there stands well within its box.
        let is_at_end = |has_bracket: bool, room: i32| has_bracket && 2 * room <= text.size;
        own.grown(3, 3).encloses(text.rect)
            && own.h <= 3 * text.size
            && own.w <= text.rect.w + 3 * text.size
            && (is_at_end(text.text.starts_with(['(', '[']), text.rect.x - own.x)
                || is_at_end(text.text.ends_with([')', ']']), own.right() - text.rect.right()))
    };
    // Those of `Stop (F2)` are its own.
    if bare == text.text || bare.is_empty() || bare.contains(['(', '[', ']', ')']) || !boxes.iter().any(is_badge) {
        return text;
    }
    let words =
        text.words.iter().map(|word| Word { text: word.text.replace(['(', '[', ']', ')'], ""), ..word.clone() });
    Element::new(words.filter(|word| !word.text.is_empty()).collect())
}

/// The number, less a minus that is really the end of the icon before it.
fn without_ray(word: Word, glyphs: &[Glyph]) -> Word {
    let is_its_end = |icon: &Glyph| {
        icon.name().is_some()
            && icon.rect.h >= word.size
            && icon.rect.shares_row(word.rect)
            && (icon.rect.x + 1..icon.rect.right()).contains(&word.rect.x)
    };
    match (word.text.strip_prefix('-'), glyphs.iter().find(|icon| is_its_end(icon))) {
        (Some(rest), Some(icon))
            if word.flaw == Some(Flaw::LostMark) && icon.rect.right() + word.size < word.rect.right() =>
        {
            let rect = Rect::from_edges(icon.rect.right() + 2, word.rect.y, word.rect.right(), word.rect.bottom());
            Word { text: rest.into(), rect, flaw: None, ..word }
        }
        _ => word,
    }
}

/// The word, less the ring or the box before it, which may have been read as its first letter.
fn without_mark(word: &Word, glyphs: &[Glyph]) -> Word {
    let is_start = |glyph: &&Glyph| {
        glyph.is_toggle()
            && (glyph.rect.x - word.rect.x).abs() <= 3
            && glyph.rect.shares_row(word.rect)
            && word.rect.w > 2 * glyph.rect.w
    };
    let Some(mark) = glyphs.iter().find(is_start).map(|own| own.rect) else { return word.clone() };
    let is_large = mark.h + 2 >= word.size;
    let is_sign = |first: char| match first {
        'O' | '0' => is_large,
        _ => !first.is_uppercase() && !first.is_numeric() && first != '°',
    };
    let text = match word.text.strip_prefix(is_sign) {
        Some(rest) if rest.starts_with(char::is_uppercase) && (is_large || rest.len() > 2) => rest,
        // No capital is so small.
        _ if !is_large && word.text.starts_with(char::is_uppercase) && 4 * mark.h <= 3 * word.size => &word.text,
        _ => return word.clone(),
    };
    let rect = Rect::from_edges(mark.right() + 2, word.rect.y, word.rect.right(), word.rect.bottom());
    Word { text: text.into(), rect, ..word.clone() }
}

/// One character in a colour of its own before a label, as the red cross on a Cancel button is read.
fn begins_with_icon(text: &Element) -> bool {
    let [first, label, ..] = &text.words[..] else { return false };
    let is_mark = matches!(first.text.as_bytes(), [only] if b"Xx(<".contains(only));
    is_mark && label.text.starts_with(char::is_uppercase) && channel_distance(&first.color, &label.color) >= 60
}

/// The text, less the words that are really icons, in the pieces that this leaves.
pub fn without_drawings(text: &Element, glyphs: &[Glyph]) -> Vec<Element> {
    let is_drawing = |word: &Word| {
        let is_beside_number = text.words.iter().any(|other| {
            other != word && other.text.contains(char::is_numeric) && other.rect.gap_x(word.rect) < other.size
        });
        let is_number = word.text.chars().all(char::is_numeric) && word.confidence >= 0.9;
        // Two switches, one over the other, are read as an 8.
        let is_toggle_in_it =
            |glyph: &&Glyph| glyph.is_toggle() && glyph.name().is_some() && word.rect.grown(2, 2).encloses(glyph.rect);
        let switches = glyphs.iter().filter(is_toggle_in_it).filter(|glyph| 2 * glyph.rect.w >= 3 * glyph.rect.h);
        let is_ring = text.words.len() == 1 && ["O", "o"].contains(&word.text.as_str());
        // The gap after a radio button may be read as dots.
        let is_dotted_ring = word
            .text
            .strip_prefix(['O', 'o'])
            .is_some_and(|rest| rest.starts_with("..") && rest.trim_matches('.').is_empty());
        word.text.chars().count() == 1 && switches.count() > 1
            || is_dotted_ring && glyphs.iter().any(|glyph| is_toggle_in_it(&glyph))
            || glyphs.iter().any(|glyph| {
                let is_covered = glyph.rect.contains(word.rect.centre()) && 3 * glyph.rect.w >= 2 * word.rect.w;
                let is_inside = (glyph.is_toggle() || word.confidence >= 0.9)
                    && word.text.chars().count() > 1
                    && 3 * glyph.rect.w >= 4 * word.rect.w;
                let is_mark = glyph.is_toggle() && 10 * glyph.rect.w >= 9 * glyph.rect.h;
                // The recogniser is seldom sure of a lone plus, and seldom wrong about it.
                let is_likelier = glyph.name().is_some()
                    || word.confidence < 0.9 && !(word.text == "+" && glyph.may_be("plus"))
                    || is_ring;
                // A sign or a digit changes a value, so it stays unless it is plainly something else.
                let is_stray = glyph.name().is_some() && word.confidence < 0.9 && glyph.rect.h > 2 * word.rect.h;
                let is_in_value = is_beside_number
                    && !(is_mark && glyph.name().is_some())
                    && (is_unit(&word.text) || word.text == "°");
                is_covered
                    && is_likelier
                    && !is_inside
                    && !is_in_value
                    && (is_mark || is_stray || !is_number && !is_beside_number)
            })
    };
    // The recogniser wavers between two spellings of these, and so is never sure of one.
    let is_degrees = |word: &Word| ["°C", "°F"].contains(&word.text.as_str());
    let pieces = text.words[begins_with_icon(text).into()..]
        .split(|word| !is_degrees(word) && is_drawing(word))
        .filter(|words| !words.is_empty());
    pieces
        .map(|words| Element::new(words.iter().map(|word| without_ray(without_mark(word, glyphs), glyphs)).collect()))
        .collect()
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn text_of(words: &[(&str, Rect)]) -> Element {
        let word = |(text, rect): &(&str, Rect)| Word {
            text: (*text).into(),
            rect: *rect,
            size: rect.h,
            confidence: 1.0,
            min_confidence: 1.0,
            color: [0; 3],
            flaw: None,
            is_walled: false,
        };
        Element::new(words.iter().map(word).collect())
    }

    #[test]
    fn a_bracket_goes_only_at_the_end_of_a_box() {
        let text = text_of(&[("(", Rect::new(20, 10, 4, 20)), ("79", Rect::new(32, 14, 20, 12))]);
        let in_box_from = |x: i32| without_round_ends(text.clone(), &[Rect::new(x, 6, 100, 28)]).unwrap().text;
        assert_eq!([in_box_from(20), in_box_from(8)], ["79", "( 79"]);
    }
}
