//! The days of a month, in rows of a week.

use crate::geometry::Rect;
use crate::layout::Element;

const WEEK: u8 = 7;
/// Of the 21 days that have one a week later in every month. Small digits are often missed.
const MIN_PAIRS: usize = 10;

pub fn find(texts: &[Element]) -> Option<Rect> {
    let words = texts.iter().flat_map(|text| &text.words);
    let days: Vec<(u8, Rect)> = words
        .filter_map(|word| Some((word.text.parse().ok().filter(|day| (1..=31).contains(day))?, word.rect)))
        .collect();
    let with_next_week = |&(day, own): &(u8, Rect)| {
        let is_under = |(later, other): &&(u8, Rect)| {
            *later == day + WEEK && own.gap_x(*other) < 0 && other.y > own.y && own.gap_y(*other) < 8 * own.h
        };
        days.iter().find(is_under).map(|(_, other)| own.union(*other))
    };
    let pairs: Vec<Rect> = days.iter().filter_map(with_next_week).collect();
    pairs.iter().copied().reduce(Rect::union).filter(|_| pairs.len() >= MIN_PAIRS)
}
