//! Telling the labels of a form from the items of a list, as both stand in a column.

use super::highlight::{self, Highlight};
use super::peers::Peers;
use super::{Kind, Screen, Widget};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::picture::channel_distance;

/// What has a value, and stands after its label.
pub fn is_entry(widget: &Widget) -> bool {
    !widget.is_tentative && matches!(widget.kind, Kind::Spinbox | Kind::Dropdown | Kind::Slider | Kind::Progress)
}

/// In a form, only a title or the edge of something else looks like a selection. A row that has the focus has a ground of its own.
pub fn are_labels_of_form(screen: &Screen, group: &Peers, looks: &[Highlight], widgets: &[Widget]) -> bool {
    let Some(chosen) = looks.iter().position(|look| look.is_selected == Some(true)).filter(|_| !group.is_row) else {
        return false;
    };
    let selected = highlight::cell(screen, group.members[chosen]);
    let has_entry = |text: &Element| {
        let is_after = |own: &Widget| {
            let way = Rect::from_edges(text.rect.right(), text.rect.y, own.rect.x, text.rect.bottom());
            own.rect.shares_row(text.rect)
                && own.rect.h < 2 * own.rect.w
                && own.rect.x > text.rect.right()
                && screen.card_around(own.rect.grown(8, 8)) == screen.card_around(text.rect)
                && screen.texts_in(way).count() == 0
                && !is_elsewhere(screen, text.rect, selected, own.rect)
                && (own.kind != Kind::Radio || way.w < 16 * screen.size)
        };
        widgets.iter().any(|own| {
            (is_entry(own) || matches!(own.kind, Kind::Field | Kind::Radio) && own.label != Some(text.clone()))
                && is_after(own)
        })
    };
    let entries = group.members.iter().filter(|text| has_entry(text)).count();
    let ground = |at: usize| screen.ground_around(group.members[at].rect);
    let has_own_ground = channel_distance(&ground(chosen), &ground(usize::from(chosen == 0))) >= 6;
    let are_most = 2 * entries > group.members.len();
    match has_own_ground {
        true => are_most && chosen == 0 && !has_entry(group.members[0]),
        false => are_most || entries > 0 && chosen == 0,
    }
}

/// What stands right before a field, a slider or the like is its label, whatever it is in line with.
pub fn free_labels(screen: &Screen, widgets: &mut [Widget]) {
    let unlabelled =
        |own: &&Widget| own.label.is_none() && !own.is_tentative && (is_entry(own) || own.kind == Kind::Field);
    let entries: Vec<Rect> = widgets.iter().filter(unlabelled).map(|own| own.rect).collect();
    let selected = highlight::selected_rows(screen, widgets);
    for item in widgets.iter_mut().filter(|own| matches!(own.kind, Kind::Item | Kind::Tab) && own.is_on != Some(true)) {
        let own = item.rect;
        let selected = selected.iter().copied().filter(|row| row.gap_x(own) < 0).min_by_key(|row| row.gap_y(own));
        let is_next = |entry: &Rect| {
            let way = Rect::from_edges(own.right(), own.y, entry.x, own.bottom());
            entry.x > own.right()
                && entry.gap_y(own) <= 2
                && entry.h < entry.w
                && screen.box_around(own).is_some_and(|home| home.encloses(entry.grown(-2, -2)))
                && screen.texts_in(way).next().is_none()
                && !is_elsewhere(screen, own, selected, *entry)
        };
        if entries.iter().any(is_next) {
            *item = Widget { label: item.label.take(), ..Widget::new(Kind::Label, own) };
        }
    }
}

/// Whether `entry` is in another column of the page than `text`: beyond the end of the `selected` row, or with a label of its own.
fn is_elsewhere(screen: &Screen, text: Rect, selected: Option<Rect>, entry: Rect) -> bool {
    let is_its_label = |other: &Element| {
        let (own, size) = (other.rect, other.cap_height());
        let is_before = own.shares_row(entry) && own.x > text.right() && own.right() <= entry.x;
        let is_above = own.x.abs_diff(entry.x) <= 4 && (0..3 * size / 2).contains(&(entry.y - own.bottom()));
        other.is_label() && (is_before || is_above && highlight::cell(screen, other).is_none())
    };
    let is_far = entry.x - text.right() > 8 * screen.size;
    selected.is_some_and(|row| row.right() < entry.x && row.right() - text.right() > 4 * screen.size)
        || is_far && screen.texts.iter().any(is_its_label)
}
