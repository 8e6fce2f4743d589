//! The rows of texts that may be a table's headers.

use crate::geometry::Rect;
use crate::layout::Element;
use crate::picture::channel_distance;
use crate::widget::{Screen, highlight};

/// Each run of short labels that have one line, one style and one card, from the top.
pub fn rows<'a>(screen: &'a Screen) -> Vec<Vec<&'a Element>> {
    let may_be_header = |text: &&Element| {
        text.letters() > 0
            && text.is_sure()
            && text.words.len() <= 4
            && !text.is_quantity()
            && !text.text.ends_with(':')
    };
    let mut texts: Vec<&Element> = screen.texts.iter().filter(may_be_header).collect();
    texts.sort_by_key(|text| text.rect.x);
    let mut runs: Vec<Vec<&Element>> = Vec::new();
    for text in texts {
        // A header that comes again begins the next table.
        let comes_again =
            |run: &[&Element]| run.len() > 1 && run[0].text == text.text && run[0].rect.shares_row(text.rect);
        match runs.iter_mut().rfind(|run| comes_again(run) || are_alike(screen, run[run.len() - 1], text)) {
            Some(run) if !comes_again(run) => run.push(text),
            _ => runs.push(vec![text]),
        }
    }
    // The lit one of a row of tabs has another style, and leaves a gap.
    let has_gap = |[before, after]: &[&Element; 2]| {
        let is_between = |text: &Element| before.rect.right() < text.rect.x && text.rect.right() < after.rect.x;
        screen.texts.iter().any(|text| text.is_label() && text.rect.shares_row(before.rect) && is_between(text))
    };
    runs.retain(|run| run.len() >= 2 && !run.array_windows().any(has_gap));
    runs.sort_by_key(|run| run[0].rect.y);
    runs
}

fn are_alike(screen: &Screen, a: &Element, b: &Element) -> bool {
    a.rect.shares_row(b.rect)
        && a.has_style_of(b)
        && screen.card_around(a.rect) == screen.card_around(b.rect)
        && channel_distance(&screen.ground_around(a.rect), &screen.ground_around(b.rect)) < 12
}

/// The boxes of the headers if they touch each other, and else none.
pub fn bar(screen: &Screen, headers: &[&Element]) -> Vec<Rect> {
    let cells: Option<Vec<Rect>> = headers.iter().map(|header| highlight::cell(screen, header)).collect();
    let is_bar = |cells: &Vec<Rect>| {
        cells.array_windows().all(|[a, b]| (0..=4).contains(&a.gap_x(*b)) && a.h.abs_diff(b.h) <= 2)
    };
    // A row of tabs goes on with the lit one.
    let has_lit_tab = |cells: &Vec<Rect>| {
        let bar = cells.iter().copied().fold(cells[0], Rect::union);
        let is_lit = |text: &Element| {
            channel_distance(&screen.ground_around(text.rect), &screen.ground_around(headers[0].rect)) >= 12
        };
        screen
            .texts_in(bar.grown(cells[0].w, 0))
            .any(|text| text.is_label() && text.baseline().abs_diff(headers[0].baseline()) <= 2 && is_lit(text))
    };
    cells.filter(|cells| is_bar(cells) && !has_lit_tab(cells)).unwrap_or_default()
}
