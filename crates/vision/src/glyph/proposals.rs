//! Which outlines may be one drawing.

use crate::geometry::Rect;
use crate::layout::{Element, Word, is_pictogram};
use crate::shapes::Shape;

const MIN_SIDE: i32 = 7;
const MAX_SIDE: i32 = 140;
/// Larger ones are a column of toggles.
const MAX_DOT: i32 = 8;
/// Between two parts of one drawing.
const MAX_GAP: i32 = 18;
const BUTTON_SIDE: std::ops::RangeInclusive<i32> = 24..=80;
/// More outlines than this are a photograph, a map or noise.
const MAX_PARTS: usize = 2500;

pub struct Proposal {
    pub rect: Rect,
    /// Nothing stands so close that it would be a part of the same drawing.
    pub stands_alone: bool,
    pub has_parts: bool,
    /// Three parts in one line, which may be too small for their shape to tell.
    pub is_dots: bool,
}

struct Cluster {
    rect: Rect,
    parts: usize,
    /// The widest gap within it.
    gap: i32,
}

pub fn of(outlines: &[Vec<Shape>], texts: &[Element], boxes: &[Rect]) -> Vec<Proposal> {
    let buttons: Vec<Rect> =
        boxes.iter().copied().filter(|own| BUTTON_SIDE.contains(&own.h) && BUTTON_SIDE.contains(&own.w)).collect();
    let words: Vec<&Word> = texts.iter().flat_map(lettering).collect();
    let is_letter = |part: Rect| {
        words.iter().any(|word| {
            // The box of a word may have taken in the check box before it.
            let is_large = 10 * part.w.min(part.h) >= 11 * word.size;
            let is_read_as_letter = part.x <= word.rect.x + 1 && begins_with_ring(&word.text);
            let is_mark = (is_large || is_read_as_letter) && part.w.abs_diff(part.h) <= 1;
            word.rect.grown(3, 3).encloses(part) && !is_mark
        })
    };
    let mut proposals: Vec<Proposal> = Vec::new();
    for shapes in outlines {
        let mut parts: Vec<Rect> = shapes
            .iter()
            .filter(|shape| !buttons.iter().any(|own| is_piece_of_border(shape, *own)))
            .map(Shape::enclosed)
            .collect();
        parts.retain(|part| (2..=MAX_SIDE).contains(&part.w.max(part.h)) && !is_letter(*part));
        for next in if parts.len() <= MAX_PARTS { clusters(&parts) } else { Vec::new() } {
            match proposals.iter_mut().find(|known| known.rect == next.rect) {
                Some(known) => known.stands_alone |= next.stands_alone,
                None => proposals.push(next),
            }
        }
    }
    proposals
}

/// Only a part of a button's border may stand out, and would be joined with the icon on it.
fn is_piece_of_border(shape: &Shape, button: Rect) -> bool {
    let is_whole = shape.rect.w + 3 >= button.w && shape.rect.h + 3 >= button.h;
    !is_whole
        && button.grown(4, 4).encloses(shape.rect)
        && !shape.pixels.iter().any(|at| button.grown(-4, -4).contains(*at))
}

/// Such as `OSlow`.
fn begins_with_ring(word: &str) -> bool {
    let rest: Vec<char> = word.strip_prefix(['O', 'o', '0', '口']).unwrap_or_default().chars().take(2).collect();
    matches!(rest[..], [first, second] if first.is_uppercase() && second.is_lowercase())
}

/// The words that are surely no icon.
fn lettering(text: &Element) -> impl Iterator<Item = &Word> {
    let is_lettering = |(index, word): &(usize, &Word)| match word.text.chars().count() {
        // A ticked box between two labels is read as a V.
        1 if word.rect.w.abs_diff(word.rect.h) <= 2 && word.rect.w >= word.size => false,
        1 if word.text.starts_with(is_pictogram) => false,
        _ if (1..text.words.len() - 1).contains(index) => true,
        0 | 1 => false,
        // A tell-tale may be read as "ED" or "(P)".
        2 | 3 => word.confidence >= 0.7 && 10 * word.rect.w >= 17 * word.rect.h,
        _ => word.confidence >= 0.7 && 10 * word.rect.w >= 15 * word.rect.h,
    };
    text.words.iter().enumerate().filter(is_lettering).map(|(_, word)| word)
}

/// Joins the nearest parts first, and proposes each group on the way.
fn clusters(parts: &[Rect]) -> Vec<Proposal> {
    let frame_of = |part: &Rect| {
        parts.iter().filter(|other| *other != part && other.encloses(*part)).min_by_key(|other| other.area())
    };
    let frames: Vec<Option<&Rect>> = parts.iter().map(frame_of).collect();
    let mut links: Vec<(i32, usize, usize)> = Vec::new();
    for a in 0..parts.len() {
        let gaps = (0..a).map(|b| (parts[a].gap_x(parts[b]).max(parts[a].gap_y(parts[b])).max(0), a, b));
        links.extend(gaps.filter(|(gap, _, b)| *gap <= MAX_GAP && frames[a] == frames[*b]));
    }
    links.sort_unstable();
    let mut groups: Vec<Option<Cluster>> =
        parts.iter().map(|part| Some(Cluster { rect: *part, parts: 1, gap: 0 })).collect();
    let (mut group_of, mut proposals): (Vec<usize>, _) = ((0..parts.len()).collect(), Vec::new());
    for (gap, a, b) in links {
        let (a, b) = (group_of[a], group_of[b]);
        if a != b
            && let (Some(ours), Some(theirs)) = (groups[a].take(), groups[b].take())
        {
            proposals.extend([ours.proposal(gap), theirs.proposal(gap)].into_iter().flatten());
            groups[a] = Some(Cluster { rect: ours.rect.union(theirs.rect), parts: ours.parts + theirs.parts, gap });
            group_of.iter_mut().filter(|group| **group == b).for_each(|group| *group = a);
        }
    }
    proposals.extend(groups.iter().flatten().filter_map(|group| group.proposal(i32::MAX / 8)));
    proposals
}

impl Cluster {
    /// `clearance` is the gap to the nearest thing outside it.
    fn proposal(&self, clearance: i32) -> Option<Proposal> {
        let (long, short) = (self.rect.w.max(self.rect.h), self.rect.w.min(self.rect.h));
        let is_dots = self.parts == 3 && long <= 9 * short;
        let is_dash = self.parts == 1 && self.rect.h <= 8 && self.rect.w <= 48 && self.rect.w > self.rect.h;
        let is_shaped = (MIN_SIDE..=MAX_SIDE).contains(&long) && (long <= 3 * short || is_dots || is_dash);
        let stands_alone = clearance > self.gap + 1 && 6 * clearance > long;
        (is_shaped && 2 * self.gap <= long && (stands_alone || self.parts == 1 && short >= 9)).then_some(Proposal {
            rect: self.rect,
            stands_alone,
            has_parts: self.parts > 1,
            is_dots: is_dots && short <= MAX_DOT && (7 * short..=11 * short).contains(&(2 * long)),
        })
    }
}
