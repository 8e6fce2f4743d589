//! Texts that a reader may take for one although they are several elements.

use super::wrap::{is_capitals, is_next_line, pitch, with_line};
use super::{Element, Flaw};
use crate::text::is_unit;

const MAX_PARTS: usize = 6;
// In heights of a capital.
const CLOSE_PITCH: f32 = 2.15;
const LOOSE_PITCH: f32 = 3.6;
const WIDEST_SPACE: i32 = 3;
const CLOSE_GAP: i32 = 4;
const LOOSE_GAP: i32 = 12;

/// Each value with its unit that is set apart, and each run of lines that stand close.
pub fn compounds(elements: &[Element]) -> Vec<Element> {
    let mut found = Vec::new();
    for first in elements {
        let units = elements.iter().filter(|unit| is_unit_of(first, unit));
        found
            .extend(units.min_by_key(|unit| first.rect.distance(unit.rect) as i32).map(|unit| first.followed_by(unit)));
        let next_line =
            |line: &&Element| elements.iter().find(|next| line.letters() > 0 && is_next_line(line, next, CLOSE_PITCH));
        let mut text = first.clone();
        for line in std::iter::successors(Some(first), next_line).take(MAX_PARTS).skip(1) {
            text = with_line(&text, line);
            found.push(text.clone());
        }
    }
    found
}

pub struct Joined {
    pub text: Element,
    /// Nothing in the wording says that its parts belong together, so only all of it can be a text.
    pub is_whole_only: bool,
}

/// Whatever a forbidden text may be spread over: lines at any alignment and spacing, and words far apart in a row.
pub fn loose_joins(elements: &[Element]) -> Vec<Joined> {
    let rules: [NextOf; 4] = [line_below, next_in_row, rotated_after::<true>, rotated_after::<false>];
    let mut found: Vec<Joined> =
        elements.iter().flat_map(|first| rules.iter().flat_map(|rule| joins(first, elements, *rule))).collect();
    // The wide spaces of a justified or monospaced paragraph part its lines too.
    let lines = whole_lines(elements);
    if lines.len() < elements.len() {
        found.extend(lines.iter().flat_map(|first| joins(first, &lines, line_below)));
    }
    found
}

/// The element that may carry a text on, and whether it is close.
type NextOf = for<'a> fn(&Element, &'a [Element]) -> Option<(&'a Element, bool)>;

fn joins(first: &Element, elements: &[Element], next_of: NextOf) -> Vec<Joined> {
    let is_rotated = |text: &Element| text.flaw == Some(Flaw::Rotated);
    let (mut found, mut last) = (Vec::<Joined>::new(), first);
    while let Some((next, is_close)) = next_of(last, elements)
        && is_rotated(next) == is_rotated(last)
        && found.len() + 1 < MAX_PARTS
    {
        let carries_on = next.text.starts_with(char::is_lowercase)
            || last.text.ends_with('-')
            || is_close && is_capitals(last) && is_capitals(next);
        let (text, was_loose) = found.last().map_or((first, false), |so_far| (&so_far.text, so_far.is_whole_only));
        found.push(Joined { text: with_line(text, next), is_whole_only: was_loose || !carries_on });
        last = next;
    }
    found
}

fn whole_lines(elements: &[Element]) -> Vec<Element> {
    let mut lines: Vec<Element> = Vec::new();
    for next in elements {
        let is_before = |line: &&mut Element| {
            line.rect.shares_row(next.rect)
                && (0..=WIDEST_SPACE * line.cap_height()).contains(&(next.rect.x - line.rect.right()))
        };
        match lines.iter_mut().rfind(is_before) {
            Some(line) => *line = line.followed_by(next),
            None => lines.push(next.clone()),
        }
    }
    lines
}

fn line_below<'a>(line: &Element, elements: &'a [Element]) -> Option<(&'a Element, bool)> {
    let size = line.cap_height();
    let below =
        elements.iter().filter(|next| next.rect.centre().y > line.rect.bottom() && next.rect.gap_x(line.rect) < size);
    let next = below.min_by_key(|next| (next.rect.centre().y / size.max(1), next.rect.x))?;
    let pitch = pitch(line, next);
    (pitch <= if line.letters() > 0 { LOOSE_PITCH } else { CLOSE_PITCH } && (line.letters() > 0 || next.letters() > 0))
        .then_some((next, pitch <= CLOSE_PITCH + 0.5))
}

fn next_in_row<'a>(text: &Element, elements: &'a [Element]) -> Option<(&'a Element, bool)> {
    let right = elements.iter().filter(|next| next.rect.x >= text.rect.right() && next.rect.shares_row(text.rect));
    let next = right.min_by_key(|next| next.rect.x)?;
    let (gap, size) = (next.rect.gap_x(text.rect), text.cap_height());
    (text.letters() > 0 && gap <= LOOSE_GAP * size).then_some((next, gap <= CLOSE_GAP * size))
}

/// The next word of a text that runs up or down the screen.
fn rotated_after<'a, const IS_UP: bool>(text: &Element, elements: &'a [Element]) -> Option<(&'a Element, bool)> {
    let is_next = |next: &&Element| {
        [text, next].iter().all(|part| part.flaw == Some(Flaw::Rotated))
            && next.rect != text.rect
            && (next.rect.y < text.rect.y) == IS_UP
            && next.rect.gap_x(text.rect) < 0
            && next.rect.gap_y(text.rect) <= CLOSE_GAP * text.size
    };
    elements.iter().filter(is_next).min_by_key(|next| next.rect.gap_y(text.rect)).map(|next| (next, true))
}

fn is_unit_of(value: &Element, unit: &Element) -> bool {
    let (ours, theirs) = (value.rect, unit.rect);
    let is_beside =
        theirs.centre().x > ours.right() && ours.gap_y(theirs) < 0 && ours.gap_x(theirs) <= 3 * value.size / 2;
    let is_beneath = theirs.centre().y > ours.bottom()
        && ours.gap_y(theirs) <= value.size
        && 2 * (ours.centre().x - theirs.centre().x).abs() <= value.size;
    (is_beside || is_beneath) && value.text.ends_with(|c: char| c.is_ascii_digit()) && is_unit(&unit.text)
}
