//! Which number and which unit show the value of a slider, a bar, a dial or a box.

use super::caption::{free_texts, is_clear_way, solid};
use super::{Handle, Kind, Screen, Widget, only_number};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::text::is_unit;

/// A percentage over or under a bar that agrees with it is surely its own. Its label may then stand beyond that.
pub fn add_percentages(screen: &Screen, widgets: &mut [Widget]) {
    for bar in widgets.iter_mut().filter(|own| own.kind == Kind::Progress && own.text.is_none() && !own.is_tentative) {
        let is_its_own = |text: &&Element| {
            let agrees =
                only_number(text).zip(bar.percent).is_some_and(|(own, share)| (own - share.value).abs() <= 3.0);
            let is_stacked =
                text.rect.gap_x(bar.rect) < 0 && (0..=2 * screen.size).contains(&text.rect.gap_y(bar.rect));
            text.is_quantity() && text.text.ends_with('%') && agrees && is_stacked
        };
        if let [only] = screen.texts.iter().filter(is_its_own).collect::<Vec<_>>()[..] {
            bar.text = Some(only.clone());
        }
    }
}

/// Gives each slider and bar the number that is written beside it.
pub fn add_readouts(screen: &Screen, widgets: &mut [Widget]) {
    let (free, solid) = (free_texts(screen, widgets), solid(widgets));
    for widget in widgets.iter_mut().filter(|widget| matches!(widget.kind, Kind::Slider | Kind::Progress | Kind::Gauge))
    {
        if let Some([label, value]) =
            widget.label.as_ref().and_then(Element::label_and_value).filter(|parts| parts[1].is_quantity())
        {
            (widget.label, widget.text) = (Some(label), widget.text.take().or(Some(value)));
        } else if widget.text.is_none() && widget.kind != Kind::Gauge {
            // A number of its scale is no read-out.
            let beside = || {
                beside_bar(screen, widget, &free, &solid)
                    .filter(|text| widget.measured.is_none() || agrees(widget, text))
            };
            widget.text = over_knob(screen, widget).or_else(beside).cloned();
        } else if widget.text.is_none() {
            widget.text = under_dial(widget.rect, &free)
                .filter(|text| widget.measured.is_none() || agrees(widget, text))
                .cloned();
        }
    }
}

fn agrees(widget: &Widget, text: &Element) -> bool {
    only_number(text).zip(widget.measured).is_some_and(|(own, needle)| (own - needle.value).abs() <= needle.margin)
}

/// The number in a bubble that is one shape with the knob.
fn over_knob<'a>(screen: &'a Screen, slider: &Widget) -> Option<&'a Element> {
    let Some(Handle::Track { knob, .. }) = slider.handle else { return None };
    // A ringed knob, or a tick mark beside it, is read as one digit.
    let is_number = |text: &Element| text.is_quantity() && (text.text.len() > 1 || text.is_clear());
    screen
        .texts_in(slider.rect)
        .find(|text| is_number(text) && text.is_sure() && text.rect.centre().x.abs_diff(knob.x) <= 3)
}

fn under_dial<'a>(dial: Rect, free: &[&'a Element]) -> Option<&'a Element> {
    let is_its_own = |text: &&Element| {
        let is_under = (-text.size..=2 * text.size).contains(&(text.rect.y - dial.bottom()));
        text.is_quantity() && is_under && 8 * text.rect.centre().x.abs_diff(dial.centre().x) as i32 <= dial.w
    };
    free.iter().copied().find(is_its_own)
}

/// Gives each box with a number the unit that stands after it.
pub fn add_units(screen: &Screen, widgets: &mut [Widget]) {
    let has_number = |own: &&mut Widget| {
        matches!(own.kind, Kind::Field | Kind::Spinbox) && own.text.as_ref().is_some_and(Element::is_quantity)
    };
    for widget in widgets.iter_mut().filter(has_number) {
        let is_its_unit = |text: &&Element| {
            let gap = text.rect.x - widget.rect.right();
            is_unit(&text.text)
                && text.is_sure()
                && text.rect.shares_row(widget.rect)
                && (0..=3 * screen.size).contains(&gap)
        };
        widget.unit = screen.texts.iter().find(is_its_unit).map(|unit| unit.text.clone());
    }
}

/// A slider may stand under a row that has its label and, in a box, its value.
pub fn share_with_sliders(widgets: &mut [Widget]) {
    let as_readout = |own: &Widget| match own.kind {
        Kind::Field => Some(own.clone()).filter(|own| own.text.as_ref().is_some_and(Element::is_quantity)),
        // A snug box looks like a button, but a row of presets has several.
        Kind::Button
            if !widgets.iter().any(|other| {
                other.kind == Kind::Button && other.rect != own.rect && other.rect.shares_row(own.rect)
            }) =>
        {
            Some(Widget { text: Some(own.label.clone().filter(Element::is_quantity)?), label: None, ..own.clone() })
        }
        _ => None,
    };
    let readouts: Vec<Widget> = widgets.iter().filter_map(as_readout).collect();
    for slider in widgets.iter_mut().filter(|own| own.kind == Kind::Slider && own.text.is_none()) {
        let is_over_it = |field: &&Widget| {
            let is_shared = slider.label.is_none() || field.label.is_none();
            is_shared
                && field.rect.gap_x(slider.rect) < 0
                && (0..field.rect.h).contains(&(slider.rect.y - field.rect.bottom()))
        };
        if let Some(field) = readouts.iter().find(is_over_it) {
            (slider.label, slider.text) = (slider.label.take().or(field.label.clone()), field.text.clone());
        }
    }
}

/// The one number in the row of the bar or of its label, or over its knob. Two are the ends of its scale.
fn beside_bar<'a>(screen: &Screen, widget: &Widget, free: &[&'a Element], widgets: &[Rect]) -> Option<&'a Element> {
    let own = widget.rect;
    let is_near = |text: &&&Element| {
        let (rect, size) = (text.rect, text.size.max(screen.size));
        let is_in_row = own.w > own.h
            && (rect.centre().y - own.centre().y).abs() <= size / 2 + 2
            && rect.gap_x(own) <= if rect.x > own.x { 8 } else { 5 } * size;
        let is_stacked = rect.gap_x(own) < 0 && rect.gap_y(own) <= 2 * size;
        let is_with_label = widget.label.as_ref().is_some_and(|label| label.rect.gap_y(rect) < 0);
        // At the other end of the line of a label that stands over it.
        let is_opposite = is_with_label
            && rect.y < own.y
            && rect.gap_y(own) <= 3 * size
            && rect.right().abs_diff(own.right()) as i32 <= 2 * size;
        let is_nearest = widgets.iter().all(|other| other.distance(rect) >= own.distance(rect));
        let is_beside = own.h > own.w && rect.gap_y(own) < 0 && rect.gap_x(own) <= 2 * size;
        let is_on_axis_of = |bar: Rect| {
            bar.h > 3 * bar.w
                && bar.centre().x.abs_diff(rect.centre().x) <= 2
                && (0..=2 * size).contains(&rect.gap_y(bar))
        };
        let is_nearest = is_on_axis_of(own) || is_nearest && !widgets.iter().copied().any(is_on_axis_of);
        text.is_quantity()
            && (is_in_row || is_opposite || is_stacked && is_with_label || (is_stacked || is_beside) && is_nearest)
            && is_clear_way(screen, own, text, widgets)
    };
    let numbers: Vec<&Element> = free.iter().filter(is_near).copied().collect();
    let beside_label = |text: &&&Element| widget.label.as_ref().is_some_and(|label| label.rect.gap_y(text.rect) < 0);
    match (&numbers[..], &numbers.iter().filter(beside_label).collect::<Vec<_>>()[..]) {
        ([only], _) => Some(only),
        (_, [only]) => Some(only),
        _ => None,
    }
}
