//! The keyboard's focus: a ring, a halo or a coloured edge that one widget has, and its like have not.

use image::{Pixel, Rgb};

use super::{Kind, Screen, Widget, greyed};
use crate::color::{Hue, chroma, hue_of};
use crate::geometry::{Point, Rect};
use crate::layout::Element;

const MIN_RING_STEP: u8 = 10;
/// In pixels, between a widget and its ring.
const MAX_OFFSET: i32 = 5;
const MAX_SMEAR: i32 = 4;

/// Only one widget has the keyboard, so where that is seen, no other has.
pub fn settle(screen: &Screen, widgets: &mut [Widget]) {
    if is_speckled(screen) {
        return;
    }
    let controls: Vec<usize> = (0..widgets.len()).filter(|at| takes_keys(&widgets[*at])).collect();
    let drawn: Vec<(&Widget, Rect)> =
        controls.iter().map(|at| (&widgets[*at], with_ring(screen, widgets, &widgets[*at]))).collect();
    let ringed: Vec<usize> = (0..controls.len()).filter(|at| is_ringed(&drawn, *at)).map(|at| controls[at]).collect();
    let is_marked = |at: &usize| {
        let own = &widgets[*at];
        own.kind != Kind::Button && own.is_focused == Some(true) || has_only_colored_edge(screen, widgets, own)
    };
    let marked: Vec<usize> = controls.iter().copied().filter(is_marked).collect();
    if let ([focused], _) | ([], [focused]) = (&ringed[..], &marked[..]) {
        for at in &controls {
            // A coloured edge may be a style, and so does not rule out a remote control's highlight.
            let is_doubted = ringed.is_empty() && widgets[*at].is_option && widgets[*at].is_focused == Some(true);
            widgets[*at].is_focused = Some(at == focused).filter(|is_it| *is_it || !is_doubted);
        }
    }
}

/// JPEG leaves specks around all that is drawn, and they cannot be told from a faint ring.
fn is_speckled(screen: &Screen) -> bool {
    let has_specks = |text: &&Element| {
        let above = screen.crop(Rect { y: text.rect.y - 3, h: 1, ..text.rect });
        let steps =
            above.as_raw().array_windows().filter(|[level, _, _, next]| (1..24).contains(&level.abs_diff(*next)));
        steps.count() > above.len() / 5
    };
    4 * screen.texts.iter().filter(has_specks).count() > screen.texts.len()
}

fn takes_keys(widget: &Widget) -> bool {
    let is_toggle = widget.kind.is_toggle() && widget.kind != Kind::Lamp;
    !widget.is_tentative && (is_toggle || widget.kind == Kind::Button || widget.kind.is_entry())
}

/// Whether it is the one empty box or ring of its column that is not grey. Red would say that it is invalid.
fn has_only_colored_edge(screen: &Screen, all: &[Widget], widget: &Widget) -> bool {
    let is_empty = |own: &&Widget| {
        matches!(own.kind, Kind::Checkbox | Kind::Radio) && own.is_on == Some(false) && own.is_enabled == Some(true)
    };
    let color = |own: &Widget| screen.crop(own.rect).pixels().map(|pixel| pixel.0).max_by_key(|own| chroma(*own));
    let is_peer = |other: &&Widget| other.rect != widget.rect && other.rect.x.abs_diff(widget.rect.x) <= 2;
    let Some(own) = Some(widget).filter(is_empty).and_then(color).filter(|own| hue_of(own) != Hue::Red) else {
        return false;
    };
    let most = all.iter().filter(is_empty).filter(is_peer).filter_map(color).map(chroma).max();
    most.is_some_and(|most| most < 30 && chroma(own) >= most + 50)
}

/// A widget's box, and all that is drawn closely around it.
fn with_ring(screen: &Screen, all: &[Widget], widget: &Widget) -> Rect {
    let own = widget.rect;
    let reach = if widget.kind.is_toggle() { own.h } else { own.h / 4 + 2 };
    let near = own.grown(reach, reach);
    let label = widget.label.as_ref().filter(|_| widget.kind.is_toggle());
    let page = Rgb(screen.ground_around(label.map_or(near, |label| label.rect))).to_luma()[0];
    let strength = Rgb(greyed::strongest_color(screen, widget).0).to_luma()[0].abs_diff(page);
    let others = all.iter().filter(|other| takes_keys(other)).map(|other| other.rect);
    let others: Vec<Rect> = others
        .chain(screen.texts.iter().map(|text| text.rect))
        .filter(|other| other.overlaps(near) && !other.coincides(own))
        .map(|other| other.grown(1, 1))
        .collect();
    // A grabber smears colours but not brightness, and the smear may be a part of the box.
    let is_drawn = |at: Point| Rgb(screen.color(at)).to_luma()[0].abs_diff(page) >= MIN_RING_STEP.max(strength / 10);
    let beyond = |edge: Point, (x, y): (i32, i32)| {
        let is_line = |at: Point| (-1..=1).all(|by| is_drawn(at.moved(Point::new(by * y, by * x))));
        let places = (-MAX_SMEAR..=reach).map(|by| (by, edge.moved(Point::new(by * x, by * y))));
        let free = places.take_while(|(by, at)| *by <= 0 || !others.iter().any(|other| other.contains(*at)));
        let lines = free.filter(|(_, at)| is_line(*at)).map(|(by, _)| by);
        lines.fold(None, |last, by| if by - last.unwrap_or(0) <= MAX_OFFSET { Some(by) } else { last }).unwrap_or(0)
    };
    // The halo of a switch is around its knob.
    let ends = [own.x + own.h.min(own.w) / 2, own.right() - own.h.min(own.w) / 2];
    let upright = |y: i32, way: i32| ends.map(|x| beyond(Point::new(x, y), (0, way))).into_iter().max().unwrap_or(0);
    let middle = own.centre().y;
    Rect::from_edges(
        own.x - beyond(Point::new(own.x, middle), (-1, 0)),
        own.y - upright(own.y, -1),
        own.right() + beyond(Point::new(own.right() - 1, middle), (1, 0)),
        own.bottom() + upright(own.bottom() - 1, 1),
    )
}

fn is_ringed(drawn: &[(&Widget, Rect)], index: usize) -> bool {
    let (widget, ours) = drawn[index];
    let is_peer = |other: &Widget| {
        let (a, b) = (widget.rect, other.rect);
        match widget.kind {
            Kind::Button => other.kind == Kind::Button && a.centre().y.abs_diff(b.centre().y) <= 2,
            _ if widget.kind.is_entry() => other.kind.is_entry() && a.centre().x.abs_diff(b.centre().x) <= 2,
            kind => {
                let is_alike = other.kind.is_toggle() && (other.kind == Kind::Switch) == (kind == Kind::Switch);
                is_alike && 3 * (a.centre().x - b.centre().x).abs() <= b.h && a.gap_y(b) < 8 * b.h
            }
        }
    };
    let peers: Vec<Rect> = drawn
        .iter()
        .filter(|(other, _)| !other.rect.coincides(widget.rect) && is_peer(other))
        .map(|(other, drawn)| drawn.union(other.rect))
        .collect();
    let is_further = |theirs: &Rect| match widget.kind {
        Kind::Button => {
            [theirs.y - ours.y, ours.bottom() - theirs.bottom()].iter().all(|by| (2..=theirs.h / 4).contains(by))
        }
        _ if widget.kind.is_entry() => {
            [theirs.x - ours.x, ours.right() - theirs.right()].iter().all(|by| (1..=theirs.h / 4).contains(by))
                && ours.h > theirs.h + 1
        }
        _ => ours.w >= theirs.w + 4 && ours.h >= theirs.h + 4,
    };
    // Of two, one may be larger by design.
    widget.is_enabled != Some(false)
        && peers.len() >= if widget.kind.is_entry() { 1 } else { 2 }
        && peers.iter().all(is_further)
}
