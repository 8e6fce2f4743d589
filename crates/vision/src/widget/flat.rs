//! Buttons that have no face, or have an arrow, and are known by the buttons that they stand in line with.

use super::{Kind, Widget};
use crate::layout::Element;

/// A centred text that goes on with a column of two or more buttons is one too.
pub fn take_for_buttons(widgets: &mut [Widget]) {
    while let Some((index, button)) =
        widgets.iter().enumerate().find_map(|(index, own)| Some((index, as_button(widgets, own)?)))
    {
        widgets[index] = button;
    }
}

fn as_button(all: &[Widget], widget: &Widget) -> Option<Widget> {
    let text: &Element = match widget.kind {
        Kind::Label if !all.iter().any(|own| own.kind != Kind::Label && own.rect.contains(widget.rect.centre())) => {
            widget.label.as_ref()
        }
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
