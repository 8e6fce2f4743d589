//! Which text is the screen's title.

use super::{Element, Flaw};
use crate::color::hue_of;
use crate::geometry::Rect;
use crate::text::is_unit;

/// The screen's title: the label in the top third that is clearly larger than all others there.
/// One of several equal tabs or tiles is never it.
pub fn heading(elements: &[Element], screen: Rect) -> Option<&Element> {
    // A unit takes the size of the large value beside it, which may have been missed, or read as "O" or "Ok".
    let is_measure = |element: &Element| {
        element.words.split_last().is_some_and(|(last, rest)| {
            is_unit(&last.text)
                && rest.iter().flat_map(|word| word.text.chars()).filter(|c| c.is_alphabetic()).count() <= 2
        })
    };
    // An icon can be read surely as letters, but is too square for them.
    let is_wide = |element: &Element| 10 * element.rect.w >= 13 * element.rect.h;
    // So can a tell-tale, which is coloured when it is lit and faint when it is not.
    let is_lamp = |element: &Element| {
        element.flaw == Some(Flaw::Faint)
            || element.text.chars().count() <= 3
                && element.rect.w < 2 * element.rect.h
                && element.words.iter().any(|word| !hue_of(&word.color).is_neutral())
    };
    let mut labels: Vec<&Element> = elements
        .iter()
        .filter(|element| element.is_label() && is_wide(element) && !is_measure(element) && !is_lamp(element))
        .collect();
    let mut sizes: Vec<i32> = labels.iter().map(|label| label.size).collect();
    sizes.sort_unstable();
    let usual = *sizes.get(sizes.len().checked_sub(1)? / 2)?;
    labels.retain(|label| label.rect.centre().y < screen.h / 3);
    labels.sort_by_key(|label| -label.size);
    let rival = labels.get(1).map_or(usual, |second| second.size);
    labels
        .first()
        .copied()
        .filter(|first| sizes.len() == 1 || 100 * first.size >= 115 * rival && first.size > rival + 1)
        .filter(|first| !begins_list(first, elements))
}

/// The size of a word with few capitals is easily misjudged, but its box is no taller than those of the next entries.
fn begins_list(first: &Element, elements: &[Element]) -> bool {
    let is_under = |own: &&Element| own.rect.x.abs_diff(first.rect.x) <= 2 && own.rect.y >= first.rect.y;
    let column: Vec<Rect> = elements.iter().filter(is_under).map(|own| own.rect).take(4).collect();
    column.len() == 4
        && column.array_windows().all(|[a, b, c]| b.y >= a.bottom() && (b.y - a.y).abs_diff(c.y - b.y) <= 4)
        && column[1..].iter().any(|own| own.h + 1 >= first.rect.h)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::element;

    #[test]
    fn a_large_value_with_its_unit_is_no_heading() {
        let sized = |(text, size): (&str, i32)| Element { size, ..element(text) };
        for (large, wanted) in [("km/h", "Media"), ("O km/h", "Media"), ("Ok km/h", "Media"), ("Zone A", "Zone A")] {
            let elements = [(large, 40), ("Media", 27), ("Paused", 15), ("Volume", 15)].map(sized);
            assert_eq!(heading(&elements, Rect::new(0, 0, 1280, 720)).unwrap().text, wanted);
        }
    }

    #[test]
    fn a_lamp_that_is_read_as_letters_is_no_heading() {
        let wide = || Element { size: 32, rect: Rect::new(370, 40, 46, 32), ..element("ED") };
        let mut lit = wide();
        lit.words[0].color = [30, 100, 240];
        for lamp in [lit, Element { flaw: Some(Flaw::Faint), ..wide() }] {
            let elements = [lamp, Element { size: 27, ..element("Media") }, element("Paused")];
            assert_eq!(heading(&elements, Rect::new(0, 0, 1280, 720)).unwrap().text, "Media");
        }
    }

    #[test]
    fn an_icon_that_is_read_as_two_letters_is_no_heading() {
        for (short, width, wanted) in [("ED", 38, "Media"), ("FM", 48, "FM")] {
            let elements = [
                Element { size: 32, rect: Rect::new(370, 40, width, 32), ..element(short) },
                Element { size: 27, ..element("Media") },
                element("Paused"),
            ];
            assert_eq!(heading(&elements, Rect::new(0, 0, 1280, 720)).unwrap().text, wanted);
        }
    }
}
