//! Scroll bars that have an arrow at each end.

use super::{Handle, Kind, Measured, Screen, Widget};
use crate::geometry::{Point, Rect};
use crate::glyph::Glyph;
use crate::picture::{channel_distance, median_color};
use crate::shapes::Shape;

pub const SCROLL_BAR: &str = "scroll bar";
/// In letter heights.
const MIN_LENGTH: i32 = 6;
const MIN_STEP: u8 = 6;

/// Each is a slider only for a plan that calls it a scroll bar.
pub fn find(screen: &Screen, _: &[Widget]) -> Vec<Widget> {
    let arrows = |name: &'static str| {
        let is_it = move |glyph: &&Glyph| glyph.name() == Some(name) && glyph.rect.w.max(glyph.rect.h) <= screen.size;
        screen.glyphs.iter().filter(is_it).map(|glyph| glyph.rect)
    };
    // One of two such small arrows may not have been named, but it has the size of the other.
    let twins = |own: Rect| {
        screen.outlines[2]
            .iter()
            .map(Shape::enclosed)
            .filter(move |twin| twin.w.abs_diff(own.w) <= 1 && twin.h.abs_diff(own.h) <= 1)
    };
    let mut found: Vec<Widget> = Vec::new();
    for [start, end] in [["back", "forward"], ["up", "down"]] {
        let is_along = |first: Rect, last: Rect| first.shares_row(last) == (start == "back");
        let named = arrows(start).flat_map(|first| arrows(end).map(move |last| (first, last)));
        let from_start = arrows(start).flat_map(|first| twins(first).map(move |last| (first, last)));
        let from_end = arrows(end).flat_map(|last| twins(last).map(move |first| (first, last)));
        for bar in named
            .chain(from_start)
            .chain(from_end)
            .filter(|(first, last)| is_along(*first, *last))
            .filter_map(|(first, last)| between(screen, first, last))
        {
            if !found.iter().any(|known| known.rect.overlaps(bar.rect)) {
                found.push(bar);
            }
        }
    }
    found
}

fn between(screen: &Screen, first: Rect, last: Rect) -> Option<Widget> {
    let (start, end, side) = (first.centre(), last.centre(), first.w.max(first.h));
    let (dx, dy) = (end.x - start.x, end.y - start.y);
    let (length, rect) = (dx.max(dy), first.union(last).grown(side / 2, side / 2));
    if dx.min(dy).abs() > 1
        || length < MIN_LENGTH * screen.size
        || screen.texts_in(rect).any(|text| text.is_label() || text.is_quantity())
    {
        return None;
    }
    let at = |along: i32| start.moved(if dx > dy { Point::new(along, 0) } else { Point::new(0, along) });
    let way: Vec<i32> = (side + 2..length - side - 1).collect();
    let runs = way.chunk_by(|a, b| channel_distance(&screen.color(at(*a)), &screen.color(at(*b))) < MIN_STEP);
    let runs: Vec<&[i32]> = runs.filter(|run| run.len() as i32 >= side).collect();
    // At an end, the thumb is the part that looks like the arrows' buttons.
    let unlikeness = |run: &[i32]| {
        channel_distance(&median_color(run.iter().map(|along| screen.color(at(*along)))), &screen.ground_around(first))
    };
    let thumb = match runs[..] {
        [_, middle, _] => middle,
        [a, b] if unlikeness(a).abs_diff(unlikeness(b)) >= MIN_STEP => {
            std::cmp::min_by_key(a, b, |run| unlikeness(run))
        }
        _ => return None,
    };
    let (half, play) = (thumb.len() as i32 / 2, (way.len() - thumb.len()) as f64);
    Some(Widget {
        symbol: Some(SCROLL_BAR),
        percent: Some(Measured { value: 100.0 * f64::from(thumb[0] - way[0]) / play, margin: 300.0 / play }),
        handle: Some(Handle::Track {
            start: at(way[0] + half),
            end: at(way[way.len() - 1] - half),
            knob: at(thumb[0] + half),
        }),
        is_tentative: true,
        ..Widget::new(Kind::Slider, rect)
    })
}
