//! Texts that a reader takes for one although they are several elements: a value with its unit set
//! apart, and a text that is wrapped.

use super::layout::Element;
use super::text::is_unit;

const MAX_LINES: usize = 4;
const NEGATIONS: [&str; 6] = ["not", "no", "non", "nicht", "kein", "keine"];

pub fn compounds(elements: &[Element]) -> Vec<Element> {
    let mut found = Vec::new();
    for first in elements {
        let units = elements.iter().filter(|unit| is_unit_of(first, unit));
        found
            .extend(units.min_by_key(|unit| first.rect.distance(unit.rect) as i32).map(|unit| first.followed_by(unit)));
        let mut paragraph = first.clone();
        let lines = std::iter::successors(Some(first), |line| elements.iter().find(|next| wraps(line, next)));
        for line in lines.take(MAX_LINES).skip(1) {
            paragraph = paragraph.followed_by(line);
            found.push(paragraph.clone());
        }
    }
    found
}

/// Whether the line above turns its meaning round, as "Not" over "connected" does.
pub fn is_negated(element: &Element, elements: &[Element]) -> bool {
    let negates =
        |line: &Element| line.words.last().is_some_and(|word| NEGATIONS.contains(&word.text.to_lowercase().as_str()));
    elements.iter().any(|above| negates(above) && wraps(above, element))
}

fn is_unit_of(value: &Element, unit: &Element) -> bool {
    let (ours, theirs) = (value.rect, unit.rect);
    let is_beside =
        theirs.centre().x > ours.right() && ours.gap_y(theirs) < 0 && ours.gap_x(theirs) <= 3 * value.size / 2;
    let is_beneath = theirs.centre().y > ours.bottom()
        && ours.gap_y(theirs) <= value.size
        && 2 * (ours.centre().x - theirs.centre().x).abs() <= value.size;
    value.text.ends_with(|c: char| c.is_ascii_digit()) && is_unit(&unit.text) && (is_beside || is_beneath)
}

fn wraps(line: &Element, next: &Element) -> bool {
    let (size, above, below) = (line.size.max(next.size), line.rect, next.rect);
    let is_aligned = (above.x - below.x).abs().min((above.centre().x - below.centre().x).abs()) <= size / 2;
    // A line of small letters alone measures lower than its neighbour.
    let is_alike = 10 * line.size.min(next.size) >= 6 * size;
    is_aligned
        && is_alike
        && below.centre().y > above.bottom()
        && 10 * above.gap_y(below) <= 11 * size
        && line.letters() > 0
}
