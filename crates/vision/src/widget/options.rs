//! Makes tabs and items of a row or a column of peers, unless they are the fields of a form.

use super::bars::open_folder_tab;
use super::controls::{self, Control, marks};
use super::form::are_labels_of_form;
use super::highlight::{self, Highlight, has_selection};
use super::peers::{MAX_SEAM, Peers};
use super::screen::MAX_LINE_HEIGHT;
use super::{Kind, Screen, Widget};
use crate::geometry::{Point, Rect};
use crate::layout::Element;
use crate::picture::channel_distance;

/// Peers, with what is drawn around them.
struct Group<'a> {
    screen: &'a Screen<'a>,
    peers: &'a Peers<'a>,
    looks: &'a [Highlight],
    cells: Vec<Option<Rect>>,
    /// Between two cells that follow each other.
    gaps: Vec<f32>,
}

pub fn add(screen: &Screen, peers: &Peers, looks: &[Highlight], widgets: &mut Vec<Widget>) {
    let cells = cells_of(screen, peers);
    let gaps = cells.array_windows().filter_map(|[a, b]| Some(a.as_ref()?.distance((*b)?))).collect();
    let group = Group { screen, peers, looks, cells, gaps };
    if group.is_form(widgets) || are_labels_of_form(screen, peers, looks, widgets) {
        return;
    }
    let fields = group.fields(widgets).count();
    let is_list = !group.are_apart() && (has_selection(looks) || fields > 2 && group.gaps.len() + 1 == fields);
    if let (Some(Some(last)), true) = (group.cells.last(), peers.is_row && is_list) {
        // What is left of a bar after its last tab is no field.
        let is_rest = |own: Rect| own.shares_row(*last) && (0..=MAX_SEAM).contains(&(own.x - last.right()));
        widgets.retain(|own| own.kind != Kind::Field || own.text.is_some() || !is_rest(own.rect));
    }
    if is_list && group.has_clear_selection() {
        widgets.retain(|own| !group.is_marker(own));
    }
    if group.may_label_toggles() {
        return;
    }
    for (text, look) in peers.members.iter().zip(looks).skip(group.begins_with_label().into()) {
        if is_list {
            widgets.retain(|widget| !is_field_of(widget, text));
        }
        let is_own = |widget: &&mut Widget| {
            matches!(widget.kind, Kind::Button | Kind::Label | Kind::Tab | Kind::Item)
                && widget.label.as_ref() == Some(text)
        };
        let Some(widget) = widgets.iter_mut().find(is_own) else { continue };
        // It may be the label of a toggle that was not found.
        widget.is_on = look.is_selected.filter(|is_so| *is_so || !marks::is_on_before(screen, text));
        (widget.is_focused, widget.is_option) = (look.is_focused, look.is_focused.is_some());
        // The open one of a row of tabs may have no box, where the others look like buttons.
        let is_open_tab = peers.is_row && widget.kind == Kind::Label && look.is_selected == Some(true);
        if is_list || is_open_tab && !group.gaps.is_empty() {
            widget.kind = if peers.is_row { Kind::Tab } else { Kind::Item };
        }
    }
}

fn is_field_of(widget: &Widget, text: &Element) -> bool {
    widget.kind == Kind::Field && widget.text.as_ref() == Some(text)
}

impl Group<'_> {
    /// The members that were taken for fields, by their index.
    fn fields<'a>(&self, widgets: &'a [Widget]) -> impl Iterator<Item = (usize, &'a Widget)> {
        let members = self.peers.members.iter().enumerate();
        members.filter_map(|(at, text)| Some((at, widgets.iter().find(|own| is_field_of(own, text))?)))
    }

    /// Of three or more, as two differ from each other alike.
    fn has_clear_selection(&self) -> bool {
        self.looks.len() > 2 && has_selection(self.looks)
    }

    fn are_folder_tabs(&self) -> bool {
        let members = &self.peers.members;
        let grounds = || Vec::from_iter(members.iter().map(|text| self.screen.ground_around(text.rect)));
        let is_open = |at: usize| self.looks[at].is_selected == Some(true) && self.cells[at].is_none();
        self.peers.is_row
            && has_selection(self.looks)
            && open_folder_tab(self.screen, members, &grounds()).is_some_and(is_open)
    }

    fn are_apart(&self) -> bool {
        let has_selection = has_selection(self.looks);
        // The frame of a list, less its selected row, may be a box around one other row.
        let is_of_cells = self.peers.is_row || !has_selection || 2 * self.gaps.len() >= self.cells.len() - 1;
        // A box may have been found inside its border, which grows with the letters.
        let seam = if has_selection { (self.screen.size / 4 + 1).max(3) } else { 3 };
        is_of_cells
            && !self.gaps.is_empty()
            && self.gaps.iter().all(|gap| *gap > seam as f32)
            && !self.are_folder_tabs()
    }

    /// A selected row looks like a field, but fields stand apart, or take turns with their labels.
    fn is_form(&self, widgets: &[Widget]) -> bool {
        let fields: Vec<(usize, &Widget)> = self.fields(widgets).collect();
        if fields.is_empty() || self.are_folder_tabs() {
            return false;
        }
        let is_plain = |at: usize| self.looks[at].is_selected == Some(false);
        // So does what is left of a bar beside the selected tab.
        let is_bar =
            self.has_clear_selection() && fields.iter().all(|(at, own)| is_plain(*at) || self.has_pitch_of(own.rect));
        // So do the rows of a list that has rules, though not to the detector.
        let is_seen = |field: &Widget| controls::of(self.screen, field).is_some_and(Control::is_sure);
        let is_ruled = !self.peers.is_row
            && self.has_clear_selection()
            && !fields.iter().any(|(at, own)| is_plain(*at) && is_seen(own));
        let is_underlined =
            fields.iter().any(|(at, _)| highlight::cell(self.screen, self.peers.members[*at]).is_none());
        self.are_apart()
            || self.peers.is_row && !is_bar
            || !is_ruled && (is_underlined || fields.len() > 1 && self.gaps.is_empty())
            || fields.len() == 1 && !has_selection(self.looks)
    }

    /// Such labels differ in their letters or by the frame of the focus. No row of theirs is highlighted.
    fn may_label_toggles(&self) -> bool {
        let is_row =
            |(cell, text): (&Option<Rect>, &&Element)| cell.is_some_and(|own| own.w > text.rect.w + 3 * text.size);
        !self.peers.is_row
            && !self.cells.iter().zip(&self.peers.members).any(is_row)
            && marks::may_stand_before(self.screen, &self.peers.members)
    }

    /// Whether each member begins about as far from the last as that face is wide.
    fn has_pitch_of(&self, face: Rect) -> bool {
        self.peers.members.array_windows().all(|[a, b]| (b.rect.x - a.rect.x - face.w).abs() <= 2 + face.w / 8)
    }

    /// The line that marks the selected one looks like a full bar.
    fn is_marker(&self, bar: &Widget) -> bool {
        let is_along = |(text, look): (&&Element, &Highlight)| {
            look.is_selected == Some(true)
                && bar.rect.grown(0, 2 * text.size).encloses(text.rect)
                && bar.rect.h < text.size + 2
        };
        bar.kind == Kind::Progress
            && bar.percent.is_some_and(|share| share.value > 95.0)
            && self.peers.members.iter().zip(self.looks).any(is_along)
    }

    /// The one text with no box, before segments of which one is chosen, is their label.
    fn begins_with_label(&self) -> bool {
        self.peers.is_row
            && self.has_clear_selection()
            && self.cells[0].is_none()
            && self.looks[0].is_selected == Some(false)
            && self.cells[1..].iter().all(Option::is_some)
            && !share_frame(self.screen, self.peers.members[0], self.peers.members[1])
    }
}

/// Whether one low outline goes around both, and ends near the first.
fn share_frame(screen: &Screen, first: &Element, second: &Element) -> bool {
    screen.outlines[0].iter().map(|shape| shape.rect).any(|own| {
        own.encloses(first.rect.union(second.rect))
            && own.h <= MAX_LINE_HEIGHT * first.size
            && (first.rect.x - own.x).abs_diff(first.rect.gap_x(second.rect) / 2) <= 4
    })
}

/// A tinted row may merge with the frame of its list. A label between two fields has the page's colour instead.
fn cells_of(screen: &Screen, group: &Peers) -> Vec<Option<Rect>> {
    let mut cells: Vec<Option<Rect>> = group.members.iter().map(|text| highlight::cell(screen, text)).collect();
    if let ([Some(above), middle @ None, Some(below)], false) = (&mut cells[..], group.is_row) {
        let row = Rect::from_edges(above.x, above.bottom(), above.right(), below.y);
        let page = screen.color(Point::new(row.x - screen.size / 2, row.centre().y));
        let is_tinted = channel_distance(&screen.ground_around(group.members[1].rect), &page) >= 5;
        *middle = (is_tinted && above.x == below.x && above.w == below.w).then_some(row);
    }
    cells
}
