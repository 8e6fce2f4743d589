//! Sliders, progress bars and level bars.

mod pale;
mod trough;

use super::runs::{self, Runs};
use super::{Handle, Kind, Measured, Screen, Widget, masked};
use crate::color::chroma;
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::{channel_distance, median_color};
use crate::shapes::Shape;

const MIN_LENGTH: i32 = 50;
/// Of a second knob. The ticks of a scale are narrower.
const MIN_TWIN_WIDTH: usize = 6;
/// The thickness of a part of a chain that may be a bar by itself.
const MIN_LONE_BAR: i32 = 14;
const MAX_THICKNESS: i32 = 80;
/// Between a knob and its track, or two segments of a bar.
const MAX_BREAK: i32 = 8;
/// Some knobs stop at the track's end with their middle, and others with their edge.
const USUAL_INSET: f64 = 0.35;

pub fn find(screen: &Screen, known: &[Widget]) -> Vec<Widget> {
    let mut found: Vec<Widget> = Vec::new();
    // A faint outline has the whole track, where a strong one may have only its filled part.
    for shapes in &screen.outlines[..2] {
        for is_vertical in [false, true] {
            for track in strips(screen, shapes, is_vertical).iter().filter_map(|strip| strip.widget(screen)) {
                let is_same = |other: &Widget| other.rect.coincides(track.rect);
                found.retain(|other| !(is_same(other) && other.is_tentative && track.kind == Kind::Slider));
                if !found.iter().chain(known).any(is_same) && !is_column_of_toggles(screen, track.rect) {
                    found.push(track);
                }
            }
        }
    }
    found
}

/// Marks that stand close together look like one track, but each has a label after it.
fn is_column_of_toggles(screen: &Screen, track: Rect) -> bool {
    let has_label = |mark: Rect| {
        let is_after =
            |text: &Element| text.rect.shares_row(mark) && (0..2 * mark.w).contains(&(text.rect.x - mark.right()));
        screen.texts.iter().any(|text| text.letters() >= 2 && is_after(text))
    };
    let marks = screen.glyphs.iter().filter(|own| own.is_toggle() && own.name().is_some()).map(|own| own.rect);
    track.h > track.w && marks.filter(|mark| track.grown(2, 2).encloses(*mark) && has_label(*mark)).count() > 1
}

/// A long, thin outline, turned so that it lies along x.
struct Strip {
    is_vertical: bool,
    rect: Rect,
    /// The first and the last row of each column.
    columns: Vec<Option<(i32, i32)>>,
}

fn turned(rect: Rect, is_vertical: bool) -> Rect {
    if is_vertical { Rect::new(rect.y, rect.x, rect.h, rect.w) } else { rect }
}

fn strips(screen: &Screen, shapes: &[Shape], is_vertical: bool) -> Vec<Strip> {
    let is_text = |shape: &Shape| screen.texts.iter().any(|text| text.rect.grown(4, 4).encloses(shape.rect));
    let mut parts: Vec<(Rect, &Shape)> = shapes.iter().map(|shape| (turned(shape.rect, is_vertical), shape)).collect();
    parts.retain(|(rect, shape)| rect.h <= MAX_THICKNESS && rect.w.max(rect.h) >= 8 && !is_text(shape));
    parts.sort_by_key(|(rect, _)| rect.x);
    let mut chains: Vec<(Rect, Vec<&Shape>)> = Vec::new();
    for (rect, shape) in parts {
        let goes_on = |(chain, _): &&mut (Rect, _)| {
            let is_thin = chain.h.min(rect.h) <= 24.max(3 * screen.size / 2);
            (chain.centre().y - rect.centre().y).abs() <= 1 && (0..=MAX_BREAK).contains(&chain.gap_x(rect)) && is_thin
        };
        match chains.iter_mut().rev().take(200).filter(goes_on).min_by_key(|(chain, _)| chain.gap_x(rect)) {
            Some((chain, members)) => {
                *chain = chain.union(rect);
                members.push(shape);
            }
            None => chains.push((rect, vec![shape])),
        }
    }
    // A bar may stand as close to its neighbour as its own parts do.
    let thick = chains.iter().filter(|(_, members)| members.len() > 1).flat_map(|(_, members)| members);
    let thick: Vec<_> = thick
        .map(|shape| (turned(shape.rect, is_vertical), vec![*shape]))
        .filter(|(rect, _)| rect.h >= MIN_LONE_BAR)
        .collect();
    chains.extend(thick);
    chains.retain(|(rect, _)| rect.w >= MIN_LENGTH && 10 * rect.w >= 28 * rect.h);
    chains.sort_by_key(|(rect, _)| -rect.area());
    let strip = |(rect, members): (Rect, Vec<&Shape>)| {
        let mut columns = vec![None; rect.w as usize];
        for pixel in members.iter().flat_map(|shape| &shape.pixels) {
            let (x, y) = if is_vertical { (pixel.y, pixel.x) } else { (pixel.x, pixel.y) };
            let column: &mut Option<(i32, i32)> = &mut columns[(x - rect.x) as usize];
            *column = Some(column.map_or((y, y), |(top, bottom)| (top.min(y), bottom.max(y))));
        }
        Strip { is_vertical, rect, columns }
    };
    chains.into_iter().map(strip).collect()
}

impl Strip {
    fn point(&self, along: i32, across: i32) -> Point {
        if self.is_vertical { Point::new(across, along) } else { Point::new(along, across) }
    }

    fn thickness(&self, column: usize) -> i32 {
        self.columns[column].map_or(0, |(top, bottom)| bottom - top)
    }

    fn widget(&self, screen: &Screen) -> Option<Widget> {
        let mut sorted: Vec<(i32, i32)> = self.columns.iter().flatten().copied().collect();
        sorted.sort_by_key(|(top, bottom)| bottom - top);
        let (top, bottom) = sorted[sorted.len() / 2];
        let is_track = |(first, last): &&(i32, i32)| (first - top).abs() <= 3 && (last - bottom).abs() <= 3;
        let rect = turned(self.rect, self.is_vertical);
        let is_password = |own: Rect| own.h <= 2 * rect.h + 8 && masked::dots(screen, own).is_some();
        let has_words = screen.texts_in(rect).any(|text| !text.is_quantity() && text.letters() >= 2)
            || screen.box_around(rect).is_some_and(is_password);
        if 10 * sorted.iter().filter(is_track).count() < 6 * self.columns.len() || bottom == top || has_words {
            return None;
        }
        let whole = self.with_pale_ends(screen, (top, bottom));
        match whole.knobs((top, bottom))[..] {
            [] => whole.slider_in_trough(screen, (top, bottom)).or_else(|| whole.bar(screen, (top, bottom))),
            [knob] => Some(whole.slider(screen, knob, USUAL_INSET, (top, bottom))),
            // A range has two values, and nothing says which one is meant.
            _ => Some(Widget::new(Kind::Slider, rect)),
        }
    }

    fn with_pale_ends(&self, screen: &Screen, track: (i32, i32)) -> Self {
        let (own, knobs, last) = (self.rect, self.knobs(track), self.columns.len() - 1);
        let length = |column: usize, way: i32, room: i32| {
            let is_at_knob = knobs.iter().any(|knob| knob.0.abs_diff(column).min(knob.1.abs_diff(column)) <= 3);
            let color = |by: i32, y: i32| screen.color(self.point(own.x + column as i32 + way * (1 + by), y));
            pale::length(color, track, if is_at_knob { MAX_BREAK } else { 2 }, room)
        };
        let before = length(0, -1, own.x);
        let after = length(last, 1, turned(screen.bounds, self.is_vertical).w - own.right());
        let pale = |length: i32| vec![Some(track); length as usize];
        Self {
            is_vertical: self.is_vertical,
            rect: Rect { x: own.x - before, w: before + own.w + after, ..own },
            columns: [pale(before), self.columns.clone(), pale(after)].concat(),
        }
    }

    /// The first and the last column of what stands out most from the track, and of its twins.
    fn knobs(&self, (top, bottom): (i32, i32)) -> Vec<(usize, usize)> {
        let track = bottom - top;
        let columns: Vec<usize> =
            (0..self.columns.len()).filter(|at| self.thickness(*at) >= track + 3 + track / 8).collect();
        let runs = || columns.chunk_by(|a, b| b - a <= 3);
        let Some(widest) = runs().max_by_key(|run| run.len()) else { return Vec::new() };
        let is_twin = |run: &&[usize]| *run == widest || run.len() >= MIN_TWIN_WIDTH && run.len() + 2 >= widest.len();
        runs().filter(is_twin).filter_map(|run| self.knob(run, (top, bottom))).collect()
    }

    fn knob(&self, run: &[usize], (top, bottom): (i32, i32)) -> Option<(usize, usize)> {
        let track = bottom - top;
        let (first, last, tallest) = (run[0], run[run.len() - 1], run.iter().map(|at| self.thickness(*at)).max()?);
        let is_shaped = (2..=3 * tallest).contains(&(run.len() as i32)) && 5 * run.len() <= 2 * self.columns.len();
        // A knob stands out on both sides, where the button of a scroll bar may have one faint edge.
        let is_centred =
            run.iter().filter_map(|at| self.columns[*at]).any(|(first, last)| first < top && last > bottom);
        (is_shaped && is_centred && tallest >= 8 && tallest >= track + 5).then_some((first, last))
    }

    /// The colour of each column, clear of the border and of a number that is written on the bar.
    fn colors(&self, screen: &Screen, (top, bottom): (i32, i32)) -> Vec<[u8; 3]> {
        let inset = (bottom - top) / 5;
        let rows = top + 1 + inset..=(bottom - inset).max(top + 1);
        let color = |x: i32| median_color(rows.clone().map(|y| screen.color(self.point(x, y))));
        let mut colors: Vec<[u8; 3]> = (self.rect.x + 1..self.rect.right()).map(color).collect();
        for text in screen.texts_in(turned(self.rect, self.is_vertical)) {
            let own = turned(text.rect, self.is_vertical).grown(1, 2);
            for x in own.x.max(self.rect.x + 1)..own.right().min(self.rect.right()) {
                colors[(x - self.rect.x - 1) as usize] = screen.color(self.point(x, own.y.max(top + 2)));
            }
        }
        colors
    }

    /// `inset` is how far the middle of the knob stops short of an end, in widths of the knob.
    fn slider(&self, screen: &Screen, (first, last): (usize, usize), inset: f64, track: (i32, i32)) -> Widget {
        let (length, colors) = (self.columns.len() as f64, self.colors(screen, track));
        let (middle, width) = ((first + last) as f64 / 2.0, (last - first + 1) as f64);
        let (inset, flush) = (width * inset, 2.0);
        let share = match (first as f64 <= flush, length - last as f64 <= flush + 1.0) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => ((middle - inset) / (length - 2.0 * inset)).clamp(0.0, 1.0),
        };
        let side = |part: &[[u8; 3]]| (part.len() > 4).then(|| median_color(part.iter().copied()));
        let mut sides = [side(&colors[..first.min(colors.len())]), side(&colors[last.min(colors.len())..])];
        self.is_vertical.then(|| sides.reverse());
        let is_reversed = matches!(sides, [Some(low), Some(high)] if runs::is_reversed([low, high]));
        let at = |along: f64| self.point(self.rect.x + 1 + along.round() as i32, (track.0 + track.1 + 1) / 2);
        let (mut start, mut end, mut share) = (at(inset), at(length - 1.0 - inset), share);
        if self.is_vertical != is_reversed {
            (start, end, share) = (end, start, 1.0 - share);
        }
        let margin = 100.0 * (1.0 + 0.8 * width * (share - 0.5).abs()) / length;
        Widget {
            percent: Some(Measured { value: 100.0 * share, margin }),
            handle: Some(Handle::Track { start, end, knob: at(middle) }),
            ..Widget::new(Kind::Slider, turned(self.rect, self.is_vertical))
        }
    }

    fn bar(&self, screen: &Screen, track: (i32, i32)) -> Option<Widget> {
        let (rect, thickness) = (turned(self.rect, self.is_vertical), track.1 - track.0);
        let has_drawing =
            screen.glyphs.iter().any(|glyph| rect.contains(glyph.rect.centre()) && glyph.rect.h + 6 < rect.h);
        let text: Option<&Element> = screen.texts_in(rect).next();
        let ends = [self.columns.len() / 8, self.columns.len() * 7 / 8].map(|at| self.thickness(at));
        // A tab's underline lies on a thinner rule.
        let is_under_row = || {
            screen
                .texts_in(Rect { y: rect.y - 3 * screen.size, h: 3 * screen.size, ..rect })
                .filter(|text| text.is_label())
                .count()
                > 2
        };
        let is_even = thickness > 4 || ends[0] == ends[1] && (self.is_vertical || !is_under_row());
        if thickness < 2
            || 20 * rect.w > 19 * screen.bounds.w && (thickness < 8 || rect.x < 10)
            || has_drawing
            || !is_even
            || text.is_some_and(|text| !text.text.contains('%'))
        {
            return None;
        }
        // A level may be a thin line in the middle of its trough.
        let middle = track.0.midpoint(track.1);
        let mut colors = self.colors(screen, track);
        if thickness >= 6 && text.is_none() && matches!(runs::of(&colors[2..colors.len() - 2]), Some(Runs::One(_))) {
            colors = self.colors(screen, (middle, middle + 1));
        }
        self.is_vertical.then(|| colors.reverse());
        let border = (thickness as usize / 5).clamp(1, 3);
        let (length, ground) = (colors.len() as f64, screen.ground_around(rect));
        let longest_knob = f64::from(trough::MAX_KNOB * thickness);
        let (share, is_tentative) = match runs::of(colors.get(border..colors.len() - border)?)? {
            // In greys, a faint fill on a strong track looks like a strong fill from the other end.
            Runs::Two(_, [first, last]) if runs::is_fainter_grey(first, last, ground) => (None, false),
            // A knob at the far end of a trough looks like a short fill from there.
            Runs::Two(share, colors) if runs::is_reversed(colors) && (1.0 - share) * length <= longest_knob => {
                (None, false)
            }
            Runs::Two(share, colors) => {
                let share = (border as f64 + share * (length - 2.0 * border as f64)) / length;
                (Some(if runs::is_reversed(colors) { 1.0 - share } else { share }), false)
            }
            Runs::One(color) if chroma(color) >= 100 => (Some(1.0), true),
            Runs::One(color) => ((channel_distance(&color, &ground) < 70).then_some(0.0), true),
        };
        let percent = share.map(|share| Measured { value: 100.0 * share, margin: 0.5 + 200.0 / length });
        Some(Widget { percent, is_tentative, text: text.cloned(), ..Widget::new(Kind::Progress, rect) })
    }
}
