//! Finding the text field that belongs to a label.

use super::layout::Element;
use super::shapes;
use crate::frame::Frame;
use crate::geometry::Rect;

const OUTLINE_STEP: u8 = 9;

/// The box around the label, else the next one on its right, else one right below it, else, in a mirrored form, the
/// one on its left.
pub fn of(frame: &Frame, label: Rect, elements: &[Element]) -> Option<Rect> {
    let band = Rect::new(0, label.y, frame.bounds().w, label.h).grown(0, 7 * label.h).clipped(frame.bounds());
    let is_field = |rect: &Rect| (label.h * 5 / 4..=5 * label.h).contains(&rect.h) && 2 * rect.w >= 3 * rect.h;
    let is_boxy = |shape: &shapes::Shape| {
        let along_bottom = shape.pixels.iter().filter(|at| at.y >= shape.rect.bottom() - 2).count();
        3 * along_bottom as i32 >= 2 * shape.rect.w
    };
    let outlines = shapes::outlines(&frame.crop(band), OUTLINE_STEP);
    let fields: Vec<Rect> = outlines
        .iter()
        .filter(|shape| is_boxy(shape))
        .map(|shape| shape.rect.moved(0, band.y))
        .filter(is_field)
        .collect();
    let is_next = |field: &&Rect| {
        let is_between = |other: &Element| {
            field.union(label).contains(other.rect.centre())
                && !other.rect.overlaps(label)
                && !other.rect.overlaps(**field)
        };
        !elements.iter().any(|other| (other.is_label() || other.is_tag()) && is_between(other))
    };
    let around = fields.iter().find(|field| field.encloses(label));
    let beside =
        fields.iter().filter(|field| field.shares_row(label) && field.x >= label.right()).min_by_key(|field| field.x);
    let below = fields
        .iter()
        .find(|field| field.y >= label.bottom() && field.gap_x(label) < 0 && field.gap_y(label) <= 2 * label.h);
    let is_first_in_row =
        |field: &&Rect| !elements.iter().any(|other| other.rect.shares_row(**field) && other.rect.right() <= field.x);
    let before =
        fields.iter().filter(|field| field.shares_row(label) && field.right() <= label.x).max_by_key(|field| field.x);
    // One of several lines reaches beyond what was looked at.
    let is_area = |shape: &&shapes::Shape| {
        let along_top = shape.pixels.iter().filter(|at| at.y < shape.rect.y + 2).count();
        let begins_beside = (shape.rect.y + band.y - label.y).abs() <= label.h && shape.rect.x >= label.right();
        begins_beside
            && shape.rect.h > 5 * label.h
            && shape.rect.w > 5 * label.h
            && 3 * along_top as i32 >= 2 * shape.rect.w
    };
    let first_line = |shape: &shapes::Shape| Rect { h: 2 * label.h, ..shape.rect.moved(0, band.y) };
    let area = outlines.iter().filter(is_area).map(first_line).min_by_key(|field| field.x);
    around
        .or(beside.filter(is_next))
        .or(below.filter(is_next))
        .or(area.as_ref().filter(is_next))
        .or(before.filter(is_next).filter(is_first_in_row))
        .copied()
}
