//! Buttons that have no face, or have an arrow, and are known by the buttons that they stand in line with.

use super::{Kind, Screen, Widget};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::shapes::Shape;

pub fn take_for_buttons(screen: &Screen, widgets: &mut [Widget]) {
    let as_button = |all: &[Widget], own: &Widget| next_in_column(all, own).or_else(|| next_in_row(screen, all, own));
    while let Some((index, button)) =
        widgets.iter().enumerate().find_map(|(index, own)| Some((index, as_button(widgets, own)?)))
    {
        widgets[index] = button;
    }
}

/// A centred text that goes on with a column of two or more buttons is one too.
fn next_in_column(all: &[Widget], widget: &Widget) -> Option<Widget> {
    let text: &Element = match widget.kind {
        _ if is_bare(all, widget) => widget.label.as_ref(),
        Kind::Dropdown => widget.text.as_ref(),
        _ => None,
    }?;
    let is_above = |own: &&Widget| {
        let slack = if widget.kind == Kind::Dropdown { text.size } else { 3 };
        own.kind == Kind::Button
            && own.rect.bottom() <= text.rect.y
            && (own.rect.centre().x - text.rect.centre().x).abs() <= slack
    };
    let mut above: Vec<&Widget> = all.iter().filter(is_above).collect();
    above.sort_by_key(|own| -own.rect.y);
    let [last, before, ..] = above[..] else { return None };
    let baseline = |own: &Widget| own.label.as_ref().map(Element::baseline);
    let (pitch, step) = (baseline(last)? - baseline(before)?, text.baseline() - baseline(last)?);
    let is_next = last.rect.w.abs_diff(before.rect.w) <= 3
        && pitch < 2 * last.rect.h
        && step.abs_diff(pitch) <= 2
        && text.is_label()
        && 2 * text.rect.w < last.rect.w + text.rect.w / 2;
    let rect = if widget.kind == Kind::Dropdown { widget.rect } else { last.rect.moved(0, step) };
    is_next.then(|| Widget {
        kind: Kind::Button,
        rect,
        label: Some(text.clone()),
        text: None,
        handle: None,
        ..widget.clone()
    })
}

/// A text beside a button is one too if it has a faint face or a shadow, or stands as far from it as the row's others do.
fn next_in_row(screen: &Screen, all: &[Widget], widget: &Widget) -> Option<Widget> {
    let text = widget.label.as_ref().filter(|text| is_bare(all, widget) && text.is_label())?;
    let row: Vec<(Rect, Rect)> = all
        .iter()
        .filter(|own| own.kind == Kind::Button)
        .filter_map(|own| Some((own.rect, own.label.as_ref()?)))
        .filter(|(_, label)| {
            label.rect.y.abs_diff(text.rect.y) <= 2 && 2 * label.rect.h.abs_diff(text.rect.h) as i32 <= label.rect.h
        })
        .map(|(face, label)| (face, label.rect))
        .collect();
    let (face, label) = *row.iter().min_by_key(|(face, _)| face.gap_x(text.rect))?;
    let padding = label.x - face.x;
    let is_face = |own: &Rect| {
        own.encloses(text.rect.grown(4, 2))
            && own.centre().x.abs_diff(text.rect.centre().x) <= 3
            && 4 * own.h.abs_diff(face.h) as i32 <= face.h
            && (1..2 * face.h).contains(&own.gap_x(face))
    };
    let is_as_far = |(other_face, other): &(Rect, Rect)| {
        let [theirs, ours] = [*other, text.rect].map(|own| match other_face.w == face.w {
            true => (own.centre().x - label.centre().x).abs(),
            false => own.gap_x(label),
        });
        (3..face.h).contains(&other_face.gap_x(face)) && theirs.abs_diff(ours) <= 3
    };
    let rect =
        screen.outlines[0].iter().map(Shape::enclosed).find(is_face).or_else(|| {
            row.iter().any(is_as_far).then(|| Rect { y: face.y, h: face.h, ..text.rect.grown(padding, 0) })
        })?;
    Some(Widget { kind: Kind::Button, rect, ..widget.clone() })
}

fn is_bare(all: &[Widget], widget: &Widget) -> bool {
    widget.kind == Kind::Label
        && !all.iter().any(|own| own.kind != Kind::Label && own.rect.contains(widget.rect.centre()))
}
