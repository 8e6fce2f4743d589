//! From words to elements, and what an element's place says about its role.

use serde::Serialize;

use super::text::is_unit;
use crate::geometry::{Point, Rect, sort_reading_order};

/// Readings less sure than this can block an `absent` check, but can pass no check.
const SURE: f32 = 0.6;
/// The confidence of a word that the pixels contradict. No sure word beside it makes up for it.
pub const DOUBTED: f32 = f32::MIN_POSITIVE;
/// In letter heights. A space in a monospaced font is about 1.1, the gap in a menu bar about 1.5.
const WIDE_GAP: f32 = 1.3;

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub text: String,
    pub rect: Rect,
    /// The letter height of the word's line.
    pub size: i32,
    pub confidence: f32,
}

/// A run of words with no wide gap.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Element {
    pub text: String,
    #[serde(rename = "box")]
    pub rect: Rect,
    pub confidence: f32,
    #[serde(skip)]
    pub size: i32,
    #[serde(skip)]
    pub words: Vec<Word>,
}

impl Element {
    fn new(words: Vec<Word>) -> Self {
        Self {
            text: words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "),
            rect: words.iter().map(|word| word.rect).reduce(Rect::union).unwrap_or_default(),
            confidence: words.iter().map(|word| word.confidence).sum::<f32>() / words.len().max(1) as f32,
            size: words.iter().map(|word| word.size).max().unwrap_or(1),
            words,
        }
    }

    pub fn followed_by(&self, next: &Element) -> Self {
        Self::new([&self.words[..], &next.words].concat())
    }

    pub fn is_sure(&self) -> bool {
        self.confidence >= SURE && !self.words.iter().any(|word| word.confidence == DOUBTED)
    }

    pub fn letters(&self) -> usize {
        self.text.chars().filter(|c| c.is_alphabetic()).count()
    }

    /// Mostly letters: a name for something, rather than a value or a misread icon.
    pub fn is_label(&self) -> bool {
        let digits = self.text.chars().filter(char::is_ascii_digit).count();
        // An icon comes out as a letter or two, and seldom surely.
        self.confidence >= if self.letters() > 3 { SURE } else { 0.9 }
            && self.letters() >= 2
            && self.letters() > digits
            && !self.text.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// Joins words into elements, in reading order.
pub fn elements(mut words: Vec<Word>) -> Vec<Element> {
    words.sort_by_key(|word| word.rect.x);
    let mut runs: Vec<Vec<Word>> = Vec::new();
    for word in words {
        match runs.iter_mut().rev().find(|run| run.last().is_some_and(|last| continues(last, &word))) {
            Some(run) => {
                // Two boxes that overlap read a degree sign twice.
                run.pop_if(|last| last.text == "°" && word.text.starts_with('°'));
                if let Some(last) = run.last_mut().filter(|last| last.text.len() > 2 && word.text.starts_with('°')) {
                    last.text = last.text.trim_end_matches('°').into();
                }
                run.push(word);
            }
            None => runs.push(vec![word]),
        }
    }
    let mut elements: Vec<Element> = runs.into_iter().flat_map(without_icons).map(Element::new).collect();
    sort_reading_order(&mut elements, |element| element.rect);
    elements
}

/// Parts a label from the check box, arrow or icon at either end that was read as a character.
fn without_icons(mut run: Vec<Word>) -> Vec<Vec<Word>> {
    let mut runs = Vec::new();
    while matches!(&run[..], [first, next, ..] if is_icon(first, next)) {
        runs.push(vec![run.remove(0)]);
    }
    while matches!(&run[..], [.., before, last] if is_icon(last, before)) {
        runs.push(run.split_off(run.len() - 1));
    }
    runs.push(run);
    runs
}

fn is_icon(word: &Word, neighbour: &Word) -> bool {
    let [only] = word.text.chars().collect::<Vec<_>>()[..] else { return false };
    // Beside a number, a sign or a digit changes the value however unsure it is.
    if neighbour.text.contains(|c: char| c.is_ascii_digit()) && !only.is_alphabetic() {
        return is_pictogram(only);
    }
    let is_oversized = word.rect.w.min(word.rect.h) > neighbour.rect.h * 9 / 10;
    is_pictogram(only) || is_angle(only) || word.confidence < if is_oversized { 0.9 } else { SURE }
}

pub fn is_angle(character: char) -> bool {
    "<>‹›«»".contains(character)
}

/// Bullets, arrows, shapes and dingbats.
pub fn is_pictogram(character: char) -> bool {
    matches!(character, '•' | '√' | '\u{2190}'..='\u{21ff}' | '\u{25a0}'..='\u{27bf}')
}

fn continues(last: &Word, next: &Word) -> bool {
    let (small, large) = (last.size.min(next.size), last.size.max(next.size));
    let size = if 2 * large > 3 * small { small } else { large };
    // A dash or a dot is much lower than its line.
    let line = |word: &Word| word.rect.grown(0, (word.size - word.rect.h).max(0) / 2);
    line(last).shares_row(line(next)) && last.rect.gap_x(next.rect) as f32 <= WIDE_GAP * size as f32
}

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
    let mut labels: Vec<&Element> =
        elements.iter().filter(|element| element.is_label() && is_wide(element) && !is_measure(element)).collect();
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
}

/// A point on the screen's longest list: the largest column of three or more evenly left-aligned labels.
pub fn list(elements: &[Element]) -> Option<(Point, Rect)> {
    let labels: Vec<&Element> = elements.iter().filter(|element| element.is_label()).collect();
    let column_of = |first: &&Element| -> Vec<Rect> {
        labels.iter().filter(|other| (other.rect.x - first.rect.x).abs() <= 3).map(|other| other.rect).collect()
    };
    let column = labels.iter().map(column_of).max_by_key(Vec::len).filter(|column| column.len() >= 3)?;
    Some((column[column.len() / 2].centre(), column.iter().copied().reduce(Rect::union)?))
}

#[cfg(test)]
pub(super) fn element(text: &str) -> Element {
    let word = |(index, text): (usize, &str)| Word {
        text: text.into(),
        rect: Rect::new(index as i32 * 100, 0, 90, 20),
        size: 20,
        confidence: 1.0,
    };
    Element::new(text.split(' ').enumerate().map(word).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_value_with_its_unit_is_no_heading() {
        let sized = |(text, size): (&str, i32)| Element { size, ..element(text) };
        for (large, wanted) in [("km/h", "Media"), ("O km/h", "Media"), ("Ok km/h", "Media"), ("Zone A", "Zone A")] {
            let elements = [(large, 40), ("Media", 27), ("Paused", 15), ("Volume", 15)].map(sized);
            assert_eq!(heading(&elements, Rect::new(0, 0, 1280, 720)).unwrap().text, wanted);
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
