//! Trees: lists whose entries are set in by their depth.

use super::Screen;
use crate::layout::Element;

const MIN_ENTRIES: usize = 4;
/// In letter heights.
const MAX_PITCH: i32 = 4;
const MAX_INDENT: i32 = 4;
/// What an entry that can be unfolded has before it.
const EXPANDERS: [&str; 4] = ["down", "forward", "plus", "minus"];

/// The entries of each, from the top.
pub fn find<'a>(screen: &Screen, texts: &[&'a Element]) -> Vec<Vec<&'a Element>> {
    let mut sorted: Vec<&Element> = texts.iter().copied().filter(|text| text.letters() >= 2).collect();
    sorted.sort_by_key(|text| text.rect.y);
    let mut columns: Vec<Vec<&Element>> = Vec::new();
    for text in sorted {
        match columns.iter_mut().find(|column| goes_on(column, text, screen.size)) {
            Some(column) => column.push(text),
            None => columns.push(vec![text]),
        }
    }
    let has_expander = |text: &Element| {
        screen.glyphs.iter().any(|glyph| {
            glyph.name().is_some_and(|name| EXPANDERS.contains(&name))
                && glyph.rect.shares_row(text.rect)
                && (0..3 * screen.size).contains(&(text.rect.x - glyph.rect.right()))
        })
    };
    let is_parent = |[entry, next]: &[&Element; 2]| next.rect.x > entry.rect.x + screen.size / 2 && has_expander(entry);
    columns.retain(|column| column.len() >= MIN_ENTRIES && column.array_windows().any(is_parent));
    columns
}

fn goes_on(column: &[&Element], text: &Element, size: i32) -> bool {
    let last = column[column.len() - 1];
    let pitch = text.baseline() - last.baseline();
    let is_regular = match column {
        [first, second, ..] => pitch.abs_diff(second.baseline() - first.baseline()) <= 2,
        _ => (size..=MAX_PITCH * size).contains(&pitch),
    };
    is_regular && (column[0].rect.x - 3..=last.rect.x + MAX_INDENT * size).contains(&text.rect.x)
}
