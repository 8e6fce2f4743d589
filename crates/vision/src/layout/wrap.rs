//! Telling the lines of one wrapped text from the items of a list, and from a label above its value.

use super::{Element, Word};
use crate::geometry::Rect;
use crate::text::is_unit;

/// From one line to the next, in heights of a capital: ordinary leading, and the widest that is still a paragraph.
const USUAL_PITCH: f32 = 2.15;
const MAX_PITCH: f32 = 2.75;
const NEGATIONS: &str = "not never cannot can't nicht kein keine non pas";
/// No sentence ends with one of these. Alone, as "From" is, it may be a label.
const OPEN_ENDINGS: &str = "yet be been is are was has have could the an of to for with without and or but than from at by \
    noch ist wird wurde der die das mit ohne und oder zu de sans";
/// No text begins with one of these.
const CONTINUATIONS: &str = "with without and or but of because due except until has is was mit ohne und oder aber";

/// The elements, with the lines of each wrapped text made one. A line at one of `apart` stays alone.
pub fn paragraphs(elements: &[Element], apart: &[Rect]) -> Vec<Element> {
    let is_free = |line: &Element| !apart.iter().any(|rect| rect.coincides(line.rect));
    let (mut is_taken, mut found) = (vec![false; elements.len()], Vec::new());
    for (index, first) in elements.iter().enumerate() {
        if is_taken[index] {
            continue;
        }
        let (mut paragraph, mut last) = (first.clone(), first);
        while let Some((index, next)) = elements.iter().enumerate().skip(index + 1).find(|(index, next)| {
            !is_taken[*index]
                && is_next_line(last, next, MAX_PITCH)
                && is_free(last)
                && is_free(next)
                && (is_broken(last, next) || goes_on(first, last, next) && !are_rows(last, next, elements))
        }) {
            (is_taken[index], last) = (true, next);
            paragraph = with_line(&paragraph, next);
        }
        found.push(paragraph);
    }
    found
}

/// A word that was broken at a hyphen is one again. Before a capital or a digit the hyphen is its own.
pub(super) fn with_line(text: &Element, line: &Element) -> Element {
    let (mut words, mut rest) = (text.words.clone(), line.words.iter().cloned());
    if let Some((last, next)) =
        words.last_mut().filter(|_| is_hyphenated(text)).and_then(|last| Some((last, rest.next()?)))
    {
        if next.text.starts_with(char::is_lowercase) || is_capitals(text) {
            last.text.pop();
        }
        last.text += &next.text;
        (last.rect, last.flaw) = (last.rect.union(next.rect), last.flaw.or(next.flaw));
        last.min_confidence = last.min_confidence.min(next.min_confidence);
    }
    words.extend(rest);
    Element::new(words)
}

/// Whether `next` stands where the next line would: flush left, centred or flush right.
pub(super) fn is_next_line(line: &Element, next: &Element, max_pitch: f32) -> bool {
    let (above, below) = (line.rect, next.rect);
    if below.centre().y <= above.bottom() || above.gap_x(below) >= 0 {
        return false;
    }
    let (small, large) = (line.cap_height().min(next.cap_height()), line.cap_height().max(next.cap_height()));
    let offsets = [above.x - below.x, above.centre().x - below.centre().x, above.right() - below.right()];
    offsets.iter().any(|offset| offset.abs() <= large / 2) && 10 * small >= 7 * large && pitch(line, next) <= max_pitch
}

pub(super) fn pitch(line: &Element, next: &Element) -> f32 {
    (next.baseline() - line.baseline()) as f32 / line.cap_height().max(next.cap_height()) as f32
}

/// Whether the wording of `next` carries on that of `line`, in a text that began with `first`.
fn goes_on(first: &Element, line: &Element, next: &Element) -> bool {
    if line.letters() < 2 || line.text.ends_with([':', '.', '!', '?']) || is_unit(&next.text) {
        return false;
    }
    let is_tight = pitch(line, next) <= USUAL_PITCH;
    let is_lower = next.text.starts_with(char::is_lowercase) && next.letters() >= 2;
    // "No" and "In" are also whole texts, and "Plugged in" is one.
    let is_likely_open = is_among("no in on", line.words.last())
        && (is_lower || is_tight && (next.is_quantity() || is_among("no", line.words.last()) && next.letters() > 3));
    let is_open = line.text.ends_with([',', '&'])
        || is_among(OPEN_ENDINGS, line.words.last()) && (line.words.len() > 1 || line != first || is_lower);
    // In a list of names in small letters, the first has no capital either.
    // A capital I is read as a small l, as in the label of a check box under its title.
    let may_be_capital = next.text.starts_with('l')
        && !is_tight
        && next.rect.x > line.rect.x + line.size
        && next.rect.centre().x.abs_diff(line.rect.centre().x) > 4;
    let is_sentence = is_lower
        && !may_be_capital
        && (!first.text.starts_with(char::is_lowercase) || is_tight && line.words.len() > 2);
    let is_continuation = is_among(CONTINUATIONS, next.words.first()) && (is_lower || is_tight);
    line.has_style_of(next) && (is_open || is_likely_open || is_continuation || is_sentence && !line.is_quantity())
}

/// Whether `line` cannot be the end of a text, whatever stands beside it.
fn is_broken(line: &Element, next: &Element) -> bool {
    let is_mid_sentence = line.words.len() > 1
        && is_among(OPEN_ENDINGS, line.words.last())
        && (next.text.starts_with(char::is_lowercase) || line.words.iter().any(|word| is_among(NEGATIONS, Some(word))));
    let is_unfinished =
        is_hyphenated(line) || (is_mid_sentence || is_among(NEGATIONS, line.words.last())) && !is_unit(&next.text);
    is_unfinished && line.letters() >= 2 && (pitch(line, next) <= USUAL_PITCH || line.has_style_of(next))
}

fn is_among(list: &str, word: Option<&Word>) -> bool {
    word.is_some_and(|word| list.split_whitespace().any(|known| known.eq_ignore_ascii_case(&word.text)))
}

/// Whether each line has a label or a value of its own beside it, as the rows of a table have.
fn are_rows(line: &Element, next: &Element, elements: &[Element]) -> bool {
    // What stands on another card shares a row now and then, but seldom a baseline.
    let label = |own: &Element| {
        let is_in_row = |other: &Element| 4 * (other.baseline() - own.baseline()).abs() <= own.cap_height();
        elements
            .iter()
            .filter(|other| other.rect.right() < own.rect.x && is_in_row(other))
            .max_by_key(|other| other.rect.x)
    };
    let [upper, lower] = [line, next].map(label);
    pitch(line, next) > USUAL_PITCH
        && upper.zip(lower).is_some_and(|(upper, lower)| upper != lower && !lower.text.starts_with(char::is_lowercase))
}

fn is_hyphenated(line: &Element) -> bool {
    line.text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic))
}

pub(super) fn is_capitals(line: &Element) -> bool {
    line.letters() > 0 && !line.text.contains(char::is_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::element_at;

    fn texts(lines: &[&str], pitch: i32) -> Vec<String> {
        let lines: Vec<Element> = lines.iter().zip(0..).map(|(line, row)| element_at(line, 0, pitch * row)).collect();
        paragraphs(&lines, &[]).into_iter().map(|text| text.text).collect()
    }

    #[test]
    fn the_lines_of_a_sentence_are_one_text() {
        assert_eq!(texts(&["Backup finished", "with warnings"], 34), ["Backup finished with warnings"]);
        assert_eq!(texts(&["Valve dis-", "abled"], 34), ["Valve disabled"]);
        assert_eq!(texts(&["HEATER NOT", "READY"], 34), ["HEATER NOT READY"]);
        assert_eq!(texts(&["Service in", "300 km"], 34), ["Service in 300 km"]);
        assert_eq!(texts(&["Filter", "blocked"], 52), ["Filter blocked"]);
    }

    #[test]
    fn rows_beside_a_wrapped_text_do_not_part_it() {
        let beside = |lines: [&str; 2], offset: i32| {
            let rows = [element_at("Speed", 0, offset), element_at("Load", 0, 52 + offset)];
            let all = [&rows[..], &[element_at(lines[0], 400, 0), element_at(lines[1], 400, 52)]].concat();
            paragraphs(&all, &[]).len() - rows.len()
        };
        assert_eq!([beside(["Not", "reachable"], 0), beside(["Filter", "blocked"], 8)], [1, 1]);
        assert_eq!([beside(["Could not be", "saved"], 0), beside(["NOT YET", "SAVED"], 0)], [1, 1]);
        assert_eq!(beside(["High", "normal"], 0), 2);
    }

    #[test]
    fn a_list_and_a_label_above_its_value_are_several() {
        let apart: [&[&str]; 7] = [
            &["From", "Berlin"],
            &["Radio", "Phone", "Media"],
            &["left", "right"],
            &["Range", "412 km"],
            &["Speed", "km/h"],
            &["State:", "idle"],
            &["Yes", "No", "All"],
        ];
        for lines in apart {
            assert_eq!(texts(lines, 34), lines);
        }
        assert_eq!(texts(&["Filter", "blocked"], 70).len(), 2);
    }
}
