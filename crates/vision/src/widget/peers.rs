//! Texts that stand in a regular row or column, such as tabs and the items of a list.

use super::form::is_entry;
use super::highlight::{self, Highlight, has_selection};
use super::{Kind, Screen, Table, Widget, options, selection, tree};
use crate::geometry::Rect;
use crate::glyph::GlyphError;
use crate::layout::Element;

/// In letter heights, for a pair, which has no regular pitch to go by.
const MAX_PAIR_GAP: i32 = 9;
/// Between two segments of one control.
pub const MAX_SEAM: i32 = 4;

pub struct Peers<'a> {
    pub members: Vec<&'a Element>,
    pub is_row: bool,
}

impl Peers<'_> {
    /// Around all their texts.
    pub fn rect(&self) -> Rect {
        self.members.iter().map(|text| text.rect).reduce(Rect::union).unwrap_or_default()
    }
}

/// Makes a widget of each text that is not one yet, and says which of them are highlighted. Returns the columns.
pub fn add_labels<'a>(
    screen: &'a Screen,
    tables: &[Table],
    widgets: &mut Vec<Widget>,
) -> Result<Vec<Peers<'a>>, GlyphError> {
    let is_spoken_for = |text: &Element| {
        widgets.iter().any(|widget| match widget.kind {
            Kind::Gauge => widget.rect.contains(text.rect.centre()),
            Kind::Button => widget.label.as_ref().is_some_and(|label| label != text && label.rect.encloses(text.rect)),
            Kind::Dropdown | Kind::Spinbox => {
                [&widget.text, &widget.label].iter().any(|own| own.as_ref() == Some(text))
            }
            Kind::Field => widget.label.as_ref() == Some(text),
            kind => kind.is_toggle() && !widget.is_tentative && widget.label.as_ref() == Some(text),
        })
    };
    let is_name = |text: &&Element| {
        text.confidence >= 0.7
            && text.text.contains(char::is_alphanumeric)
            && !is_prose(text)
            && !text.text.ends_with(':')
            && !tables.iter().any(|table| table.headers.contains(text))
    };
    let texts: Vec<&Element> = screen.texts.iter().filter(is_name).filter(|text| !is_spoken_for(text)).collect();
    // A read-out such as `User: Guest` is no tab, and nor is the cell of a table.
    let is_cell = |text: &Element| tables.iter().any(|table| table.rect.contains(text.rect.centre()));
    let in_rows: Vec<&Element> =
        texts.iter().copied().filter(|text| !is_cell(text) && !text.text.contains(": ")).collect();
    let entries: Vec<Rect> = widgets
        .iter()
        .filter(|own| is_entry(own) || own.kind == Kind::Field && own.text.is_none() && !own.is_tentative)
        .map(|own| own.rect)
        .collect();
    let trees = tree::find(screen, &texts);
    // The first of a card's buttons stands in line with the labels above it.
    let buttons = || widgets.iter().filter(|own| own.kind == Kind::Button);
    let has_neighbour = |own: &Widget| {
        buttons().any(|next| {
            next.rect.h == own.rect.h
                && next.rect.y == own.rect.y
                && (3..own.rect.h / 2).contains(&next.rect.gap_x(own.rect))
        })
    };
    let is_in_button_row = |text: &Element| buttons().any(|own| own.label.as_ref() == Some(text) && has_neighbour(own));
    let in_columns: Vec<&Element> = texts
        .iter()
        .copied()
        .filter(|text| !trees.iter().any(|tree| tree.contains(text)) && !is_in_button_row(text))
        .collect();
    let trees = trees.into_iter().map(|members| Peers { members, is_row: false });
    let groups: Vec<Peers> = groups(screen, &in_rows, true, &entries)
        .into_iter()
        .chain(groups(screen, &in_columns, false, &[]))
        .chain(trees)
        .collect();
    let is_of_values = |group: &Peers| {
        let has_label = |value: &&Element| {
            groups.iter().filter(|labels| !labels.is_row).any(|labels| has_label_in(screen, value, labels))
        };
        match group.is_row {
            true => takes_turns(screen, &group.members),
            false => group.members.iter().all(|value| !is_cell(value) && has_label(value)),
        }
    };
    let of_values: Vec<bool> = groups.iter().map(is_of_values).collect();
    let groups: Vec<Peers> =
        groups.into_iter().zip(of_values).filter(|(_, is_of_values)| !is_of_values).map(|(group, _)| group).collect();
    let is_other = |widget: &&Widget| !widget.is_tentative && !matches!(widget.kind, Kind::Button | Kind::Field);
    let others: Vec<Rect> = widgets.iter().filter(is_other).map(|widget| widget.rect.grown(4, 4)).collect();
    let groups: Vec<Peers> = groups.into_iter().map(|group| without_title(screen, group, &others)).collect();
    let mut judged: Vec<(&Peers, Vec<Highlight>)> =
        groups.iter().map(|group| (group, highlight::of(screen, group, &others))).collect();
    judged.iter_mut().try_for_each(|(group, looks)| selection::review(screen, group, looks))?;
    drop_chance_groups(&mut judged);
    // A text may have peers both ways. The group that has a selection, or else the larger, has the last word.
    judged.sort_by_key(|(group, looks)| (has_selection(looks), group.members.len()));

    for text in &screen.texts {
        let is_own = |widget: &Widget| widget.kind == Kind::Button && widget.label.as_ref() == Some(text);
        if !widgets.iter().any(is_own) {
            widgets.push(Widget { label: Some(text.clone()), ..Widget::new(Kind::Label, text.rect) });
        }
    }
    for (group, looks) in judged {
        options::add(screen, group, &looks, widgets);
    }
    Ok(groups.into_iter().filter(|group| !group.is_row && !group.members.iter().any(|text| is_cell(text))).collect())
}

/// Texts may be in line by chance, as the first tab is with the titles under it.
fn drop_chance_groups(judged: &mut Vec<(&Peers, Vec<Highlight>)>) {
    let is_rival = |(group, looks): &(&Peers, Vec<Highlight>), (other, theirs): &(&Peers, Vec<Highlight>)| {
        let state_there = |text: &&Element| Some(theirs[other.members.iter().position(|own| own == text)?].is_selected);
        let is_pair = looks.len() == 2;
        let is_outdone =
            is_pair && has_selection(theirs) && group.members.iter().any(|text| state_there(text).is_some());
        // What stands out in its column looks like all the others of its row.
        let mut selected = group.members.iter().zip(looks).filter(|(_, look)| look.is_selected == Some(true));
        let is_plain_tab = other.is_row
            && (is_pair || has_selection(theirs))
            && selected.any(|(text, _)| state_there(text) == Some(Some(false)));
        theirs.len() > 2 && (is_outdone || is_plain_tab)
    };
    let all = judged.clone();
    judged.retain(|own| !all.iter().any(|other| is_rival(own, other)));
}

/// The title of a list may stand in line with its items, and would hide which of them is highlighted.
fn without_title<'a>(screen: &Screen, group: Peers<'a>, others: &[Rect]) -> Peers<'a> {
    let [first, second, _, _, ..] = group.members[..] else { return group };
    if group.is_row || highlight::cell(screen, first).is_some() {
        return group;
    }
    let rest = Peers { members: group.members[1..].to_vec(), is_row: false };
    let is_outside = screen.box_around(second.rect).is_some_and(|own| own.y > first.rect.centre().y);
    let weight = |text: &Element| highlight::weight(screen, text, screen.ground_around(text.rect));
    let is_bold = || rest.members.iter().filter(|text| weight(first) > 1.2 * weight(text)).count() > 1;
    let has_selection = |peers: &Peers| {
        has_selection(&highlight::of(screen, peers, others)[peers.members.len() - rest.members.len()..])
    };
    if (is_outside || is_bold()) && !has_selection(&group) && has_selection(&rest) { rest } else { group }
}

/// Whether the nearest text before a value is one of these labels, with nothing drawn under either of the two.
fn has_label_in(screen: &Screen, value: &Element, labels: &Peers) -> bool {
    let before = screen.texts.iter().filter(|text| text.rect.shares_row(value.rect) && text.rect.x < value.rect.x);
    before.max_by_key(|text| text.rect.x).is_some_and(|label| {
        labels.members.contains(&label)
            && screen.box_around(label.rect) == screen.box_around(value.rect)
            && [label, value].iter().all(|text| highlight::cell(screen, text).is_none())
    })
}

/// Whether each text in plain letters is followed by one in bold, as a label is by its value.
fn takes_turns(screen: &Screen, row: &[&Element]) -> bool {
    let weight = |text: &Element| highlight::weight(screen, text, screen.ground_around(text.rect));
    let (pairs, rest) = row.as_chunks();
    pairs.len() > 1 && rest.is_empty() && pairs.iter().all(|[label, value]| weight(value) > 1.25 * weight(label))
}

fn is_prose(text: &Element) -> bool {
    text.words.len() > if text.text.starts_with(char::is_lowercase) || text.text.ends_with(['.', ',']) { 2 } else { 6 }
}

/// A line does not go on across one of the `walls`.
fn groups<'a>(screen: &Screen, texts: &[&'a Element], is_row: bool, walls: &[Rect]) -> Vec<Peers<'a>> {
    let mut sorted = texts.to_vec();
    sorted.sort_by_key(|text| if is_row { text.rect.x } else { text.rect.y });
    let mut lines: Vec<Vec<&Element>> = Vec::new();
    for text in sorted {
        let is_on_same_card = |last: &Element| {
            if !is_row {
                return !is_across_bar(screen, last, text);
            }
            // The open one of a row of folder tabs is a part of its page.
            screen.card_around(last.rect) == screen.card_around(text.rect)
                || last.rect.gap_x(text.rect) <= 3 * screen.size
                    && highlight::cell(screen, last).is_none() != highlight::cell(screen, text).is_none()
        };
        let is_walled = |last: &Element| walls.iter().any(|wall| last.rect.union(text.rect).contains(wall.centre()));
        let goes_on = |line: &&mut Vec<&Element>| {
            line.last()
                .is_some_and(|last| is_in_line(screen, last, text, is_row) && is_on_same_card(last) && !is_walled(last))
        };
        match lines
            .iter_mut()
            .filter(goes_on)
            .max_by_key(|line| line.last().map(|last| last.rect.x * i32::from(is_row) + last.rect.y))
        {
            Some(line) => line.push(text),
            None => lines.push(vec![text]),
        }
    }
    let runs = lines.iter().flat_map(|line| regular_runs(screen, line, is_row));
    runs.map(|members| Peers { members, is_row }).collect()
}

/// A title bar or a tab bar is as wide as a selected row, but what stands under it is not the next row.
fn is_across_bar(screen: &Screen, above: &Element, below: &Element) -> bool {
    let is_on_card = screen.card_around(below.rect).is_some_and(|card| 5 * card.w < 4 * screen.bounds.w);
    screen.box_around(above.rect).is_some_and(|bar| {
        let labels =
            |row: Rect| screen.texts.iter().filter(|text| text.is_label() && text.rect.shares_row(row)).count();
        let is_bar = bar.y <= 4 && is_on_card || labels(above.rect) >= 3 && labels(below.rect) != labels(above.rect);
        20 * bar.w >= 19 * screen.bounds.w && bar.bottom() < below.rect.y && is_bar
    })
}

/// The frame that begins right under a text.
fn frame_under(screen: &Screen, title: &Element) -> Option<Rect> {
    let size = title.cap_height();
    screen.boxes.iter().copied().find(|own| {
        (0..2 * size).contains(&(own.y - title.rect.bottom()))
            && (-2..3 * size).contains(&(title.rect.x - own.x))
            && own.h >= 4 * size
    })
}

fn is_in_line(screen: &Screen, a: &Element, b: &Element, is_row: bool) -> bool {
    let (small, large) = (a.cap_height().min(b.cap_height()), a.cap_height().max(b.cap_height()));
    let is_aligned = if is_row {
        // The open tab may stand higher.
        let rise = (a.baseline() - b.baseline()).abs();
        (2 * rise <= small || 3 * rise <= 2 * small && a.rect.gap_x(b.rect) < 6 * small) && a.rect.gap_x(b.rect) > 0
    } else {
        let shift = (a.rect.x - b.rect.x).abs().min((a.rect.centre().x - b.rect.centre().x).abs());
        shift <= 2 + small / 6 && b.rect.centre().y > a.rect.bottom()
    };
    // The segments of one control may say Off, 1, 2 and 3.
    let are_segments = || {
        let cells = highlight::cell(screen, a).zip(highlight::cell(screen, b));
        is_row && cells.is_some_and(|(a, b)| a.h == b.h && a.gap_x(b) <= MAX_SEAM)
    };
    is_aligned
        && 4 * large <= 5 * small + 4
        && (a.is_quantity() == b.is_quantity()
            || are_segments()
            || !is_row && (is_misread_name(a) || is_misread_name(b)))
}

/// In some fonts, O and l are read as digits. No number begins with a zero and a letter.
fn is_misread_name(text: &Element) -> bool {
    matches!(text.text.as_bytes(), [b'0', b'a'..=b'w' | b'y' | b'z', _, _, ..])
}

/// Whether the two stand at the two ends of their card, or are one row of a list whose next row lines up with both.
fn is_label_and_value(screen: &Screen, label: &Element, value: &Element) -> bool {
    let insets = screen.card_around(label.rect).map(|card| (label.rect.x - card.x, card.right() - value.rect.right()));
    if insets.is_some_and(|(left, right)| left <= 3 * screen.size && left.abs_diff(right) <= 4) {
        return true;
    }
    let is_next = |text: &&Element, own: &Element| (1..4 * own.cap_height()).contains(&text.rect.gap_y(own.rect));
    let values = screen.texts.iter().filter(|text| {
        is_next(text, value)
            && (text.rect.x.abs_diff(value.rect.x) <= 2 || text.rect.right().abs_diff(value.rect.right()) <= 2)
    });
    let labels = || screen.texts.iter().filter(|text| is_next(text, label) && text.rect.x.abs_diff(label.rect.x) <= 2);
    values.into_iter().any(|other| labels().any(|own| own.rect.shares_row(other.rect) && own.has_style_of(label)))
}

/// The stretches of a line in which the pitch, or in a row the gap, stays the same. The longest are taken first.
fn regular_runs<'a>(screen: &Screen, line: &[&'a Element], is_row: bool) -> Vec<Vec<&'a Element>> {
    let size = line[0].cap_height();
    let pitch = |a: &Element, b: &Element| {
        if is_row { b.rect.centre().x - a.rect.centre().x } else { b.baseline() - a.baseline() }
    };
    let is_same = |a: i32, b: i32| (a - b).abs() <= 2 + a.min(b) / 8;
    let is_regular = |[a, b, c]: &[&Element; 3]| {
        let gaps = [a.rect.gap_x(b.rect), b.rect.gap_x(c.rect)];
        let are_close = gaps.iter().all(|gap| *gap <= MAX_PAIR_GAP * size);
        // Far apart, only an exact pitch is no accident.
        let is_exact = |a: i32, b: i32| (a - b).abs() <= 3 + a / 64;
        if is_row {
            are_close
                || is_exact(pitch(a, b), pitch(b, c))
                || is_exact(gaps[0], gaps[1])
                || is_exact(b.rect.x - a.rect.x, c.rect.x - b.rect.x)
        } else {
            is_same(pitch(a, b), pitch(b, c))
        }
    };
    let is_pair = |a: &Element, b: &Element| {
        let cells = highlight::cell(screen, a).zip(highlight::cell(screen, b));
        let is_subtitle = !is_row && a.rect.gap_y(b.rect) < size && 7 * a.cap_height() >= 8 * b.cap_height();
        !is_subtitle && a.rect.distance(b.rect) <= (if is_row { MAX_PAIR_GAP } else { MAX_PAIR_GAP / 2 } * size) as f32
            || is_row
                && line.len() == 2
                && !is_label_and_value(screen, a, b)
                && frame_under(screen, a).zip(frame_under(screen, b)).is_none_or(|(a, b)| a == b)
            || cells.is_some_and(|(a, b)| a.distance(b) <= (2 * size) as f32)
    };
    let stretch = |start: usize| {
        let length = 2 + line[start..].array_windows().take_while(|three| is_regular(three)).count();
        (length > 2 || is_pair(line[start], line[start + 1])).then_some(start..start + length)
    };
    let longest = (0..line.len().saturating_sub(1))
        .filter_map(stretch)
        .max_by_key(|run| (run.len(), -pitch(line[run.start], line[run.start + 1])));
    let Some(run) = longest else { return Vec::new() };
    // The first item of a list may happen to have the pitch of what stands above it.
    let begins_next = !is_row && line[run.end - 1..].first_chunk().is_some_and(is_regular);
    let rest =
        [&line[..run.start], &line[run.end - usize::from(begins_next)..]].into_iter().filter(|rest| rest.len() > 1);
    rest.flat_map(|rest| regular_runs(screen, rest, is_row)).chain([line[run.clone()].to_vec()]).collect()
}
