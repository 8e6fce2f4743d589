//! Which text labels a widget.

use super::{Kind, Screen, Widget, gauge, only_number};
use crate::geometry::Rect;
use crate::layout::Element;
use crate::text::is_unit;

/// Two labels whose costs differ less are a toss-up.
const MIN_LEAD: f32 = 0.25;

/// The nearest pairs are made first, and each text serves one widget.
pub fn assign(screen: &Screen, widgets: &mut [Widget], is_due: fn(Kind) -> bool) {
    let (free, solid) = (free_texts(screen, widgets), solid(widgets));
    let is_word = |text: &Element| {
        let is_state = ["on", "off"].contains(&text.text.to_lowercase().as_str());
        text.confidence >= 0.6
            && text.letters() > 0
            && !is_unit(&text.text)
            && !is_state
            && !text.is_quantity()
            && gauge::factor(text).is_none()
    };
    let mut pairs: Vec<(f32, usize, &Element)> = Vec::new();
    for (index, widget) in widgets
        .iter()
        .enumerate()
        .filter(|(_, widget)| widget.label.is_none() && widget.symbol.is_none() && is_due(widget.kind))
    {
        let is_apt =
            |text: &Element| is_word(text) || matches!(widget.kind, Kind::Checkbox | Kind::Radio) && text.is_sure();
        let reachable = free.iter().filter(|text| is_apt(text) && is_clear_way(screen, widget.rect, text, &solid));
        let mut own: Vec<_> = reachable.filter_map(|text| Some((cost(widget, text)?, index, *text))).collect();
        // In a form of two columns, what stands above a value is the value of the row above.
        let before =
            own.iter().map(|pair| pair.2).find(|text| text.rect.shares_row(widget.rect) && text.rect.x < widget.rect.x);
        let is_value_above = |text: &Element| {
            let is_its_label = |other: &&Element| {
                other.rect.shares_row(text.rect)
                    && before.is_some_and(|before| before.rect.x.abs_diff(other.rect.x) <= 2)
                    && screen
                        .card_around(other.rect)
                        .is_some_and(|card| card.encloses(widget.rect) && card.w < screen.bounds.w / 2)
            };
            !text.rect.shares_row(widget.rect) && free.iter().any(is_its_label)
        };
        // What stands over a row of options is their label.
        let heads_options = |text: &Element| {
            let is_next = |other: &Widget| {
                matches!(other.kind, Kind::Tab | Kind::Button | Kind::Radio)
                    && other.is_on.is_some()
                    && other.rect.x.abs_diff(text.rect.x) <= 4
                    && (0..2 * text.size).contains(&(other.rect.y - text.rect.bottom()))
            };
            text.rect.y >= widget.rect.bottom() && widgets.iter().any(is_next)
        };
        own.retain(|pair| !is_value_above(pair.2) && !heads_options(pair.2));
        own.sort_by(|a, b| a.0.total_cmp(&b.0));
        let handicap = if widget.is_tentative { 0.5 } else { 0.0 };
        pairs.extend(own.into_iter().map(|(cost, index, text)| (cost + handicap, index, text)));
    }
    keep_side_of_column(widgets, &mut pairs);
    drop_toss_ups(widgets, &mut pairs);
    keep_labels_under(widgets, &mut pairs);
    keep_labels_before(widgets, &mut pairs);
    keep_usual_side(widgets, &mut pairs);
    keep_to_own_row(widgets, &mut pairs);
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let owners = widgets.iter().filter(|widget| widget.kind != Kind::Label);
    let mut used: Vec<Rect> = owners.filter_map(|widget| Some(widget.label.as_ref()?.rect)).collect();
    for (_, index, text) in pairs {
        let is_shared =
            |other: &Widget| other.rect.coincides(widgets[index].rect) && other.label.as_ref() == Some(text);
        if widgets[index].label.is_none() && (!used.contains(&text.rect) || widgets.iter().any(is_shared)) {
            used.push(text.rect);
            widgets[index].label = Some(text.clone());
        }
    }
    // An empty square or ring with no label is as likely a picture.
    let is_bare = |widget: &Widget| widget.label.is_none() && (widget.kind == Kind::Lamp || widget.is_on.is_none());
    widgets
        .iter_mut()
        .filter(|widget| widget.kind.is_toggle() && is_bare(widget))
        .for_each(|widget| widget.is_tentative = true);
}

/// `pairs` has those of one widget together, the best first.
fn drop_toss_ups(widgets: &[Widget], pairs: &mut Vec<(f32, usize, &Element)>) {
    let is_toss_up = |own: &&[(f32, usize, &Element)]| {
        matches!(own, [first, second, ..] if widgets[first.1].kind.is_toggle()
            && second.0 - first.0 < MIN_LEAD && first.2.rect.gap_x(second.2.rect) > 0)
    };
    *pairs = pairs.chunk_by(|a, b| a.1 == b.1).filter(|own| !is_toss_up(own)).flatten().copied().collect();
}

/// In a row of toggles that have their labels under them, the text before the first is the row's title.
fn keep_labels_under(widgets: &[Widget], pairs: &mut Vec<(f32, usize, &Element)>) {
    let is_under = |(_, index, text): &(f32, usize, &Element)| text.rect.y >= widgets[*index].rect.bottom();
    let has_no_other = |index: usize| pairs.iter().filter(|pair| pair.1 == index).all(is_under);
    let is_in_such_row = |own: &&(f32, usize, &Element)| {
        let is_peer = |other: &&(f32, usize, &Element)| {
            other.1 != own.1 && widgets[other.1].kind == widgets[own.1].kind && other.2.rect.shares_row(own.2.rect)
        };
        widgets[own.1].kind.is_toggle()
            && is_under(own)
            && pairs.iter().filter(is_peer).any(|other| has_no_other(other.1))
    };
    let settled: Vec<usize> = pairs.iter().filter(is_in_such_row).map(|pair| pair.1).collect();
    pairs.retain(|pair| !settled.contains(&pair.1) || is_under(pair));
}

/// In a row that begins with a label and ends with a toggle, each label belongs to the toggle after it.
fn keep_labels_before(widgets: &[Widget], pairs: &mut Vec<(f32, usize, &Element)>) {
    let beside = |pairs: &[(f32, usize, &Element)], index: usize, is_before: bool| {
        let own = widgets[index].rect;
        let is_there =
            |text: &Rect| text.shares_row(own) && (text.x < own.x) == is_before && text.gap_x(own) <= 2 * own.h;
        pairs.iter().filter(|pair| pair.1 == index).map(|pair| pair.2.rect).find(is_there)
    };
    for last in (0..widgets.len()).filter(|index| widgets[*index].kind.is_toggle()) {
        if pairs.iter().any(|pair| pair.1 == last && pair.2.rect.x > widgets[last].rect.x) {
            continue;
        }
        let (mut chain, mut label) = (Vec::new(), beside(pairs, last, true));
        while let Some((earlier, taken)) = label.and_then(|label| {
            let is_earlier = |index: &usize| {
                widgets[*index].kind == widgets[last].kind && beside(pairs, *index, false) == Some(label)
            };
            Some(((0..widgets.len()).find(is_earlier)?, label))
        }) {
            chain.push((earlier, taken));
            label = beside(pairs, earlier, true);
        }
        if label.is_some() {
            pairs.retain(|pair| !chain.contains(&(pair.1, pair.2.rect)));
        }
    }
}

/// In a column of toggles, the labels are on the side on which each of them has one in its own row.
fn keep_side_of_column(widgets: &[Widget], pairs: &mut Vec<(f32, usize, &Element)>) {
    let is_before = |(_, index, text): &(f32, usize, &Element)| text.rect.x < widgets[*index].rect.x;
    let has_label = |index: usize, side: bool| {
        let is_level = |text: &Element| 2 * (text.rect.centre().y - widgets[index].rect.centre().y).abs() <= text.size;
        pairs.iter().any(|pair| pair.1 == index && is_before(pair) == side && is_level(pair.2))
    };
    let is_wrong = |pair: &&(f32, usize, &Element)| {
        let own = &widgets[pair.1];
        let is_peer = |other: &Widget| {
            other.kind == own.kind
                && other.rect.x.abs_diff(own.rect.x) <= 2
                && other.rect.gap_y(own.rect) < 6 * own.rect.h
        };
        let column = || (0..widgets.len()).filter(|index| is_peer(&widgets[*index]));
        let [ours, theirs] = [is_before(pair), !is_before(pair)].map(|side| column().all(|at| has_label(at, side)));
        own.kind.is_toggle() && column().count() > 2 && theirs && !ours
    };
    let wrong: Vec<_> = pairs.iter().filter(is_wrong).copied().collect();
    pairs.retain(|pair| !wrong.contains(pair));
}

/// A label between two rows of gauges is on the side on which all of them have one.
fn keep_usual_side(widgets: &[Widget], pairs: &mut Vec<(f32, usize, &Element)>) {
    let is_below = |(_, index, text): &(f32, usize, &Element)| {
        let (own, y) = (&widgets[*index], text.rect.centre().y);
        (own.kind == Kind::Gauge && own.rect.gap_y(text.rect) > 0).then_some(y > own.rect.y)
    };
    let [above, below] = [false, true].map(|side| {
        let labelled = pairs.iter().filter(|pair| is_below(pair) == Some(side)).map(|pair| pair.1);
        labelled.collect::<std::collections::BTreeSet<_>>().len()
    });
    let is_shared = |pair: &(f32, usize, &Element)| {
        pairs.iter().any(|other| other.2 == pair.2 && is_below(other) == Some(below > above))
    };
    let is_wrong =
        |pair: &&(f32, usize, &Element)| above != below && is_below(pair) == Some(below < above) && is_shared(pair);
    let wrong: Vec<_> = pairs.iter().filter(is_wrong).copied().collect();
    pairs.retain(|pair| !wrong.contains(pair));
}

/// A label that has a widget beside it does not go to a wider one under the two.
fn keep_to_own_row(widgets: &[Widget], pairs: &mut Vec<(f32, usize, &Element)>) {
    let beside = pairs
        .iter()
        .filter(|(_, index, text)| !widgets[*index].is_tentative && text.rect.shares_row(widgets[*index].rect));
    let rows: Vec<(Rect, Rect)> = beside.map(|(_, index, text)| (text.rect, widgets[*index].rect)).collect();
    pairs.retain(|(_, index, text)| {
        let own = widgets[*index].rect;
        !rows.iter().any(|(label, other)| {
            *label == text.rect && other.x > label.x && own.y >= other.bottom() && own.gap_x(*other) < 0
        })
    });
}

pub fn solid(widgets: &[Widget]) -> Vec<Rect> {
    widgets
        .iter()
        .filter(|widget| !widget.is_tentative && widget.kind != Kind::Label)
        .map(|widget| widget.rect)
        .collect()
}

/// Those that are not written on a widget.
pub fn free_texts<'a>(screen: &'a Screen, widgets: &[Widget]) -> Vec<&'a Element> {
    let holds = |widget: &&Widget| {
        !matches!(widget.kind, Kind::Gauge | Kind::Label | Kind::Checkbox | Kind::Radio | Kind::Lamp)
    };
    screen
        .texts
        .iter()
        .filter(|text| !widgets.iter().filter(holds).any(|widget| widget.rect.contains(text.rect.centre())))
        .collect()
}

/// Names each widget that has no label after the icon before it, or on it.
pub fn add_symbols(widgets: &mut [Widget]) {
    let icons: Vec<(&'static str, Rect)> =
        widgets.iter().filter_map(|widget| Some((widget.icon?, widget.rect))).collect();
    let others: Vec<Rect> =
        widgets.iter().filter(|widget| widget.icon.is_none() && !widget.is_tentative).map(|own| own.rect).collect();
    let may_have_one =
        |kind: Kind| matches!(kind, Kind::Switch | Kind::Slider | Kind::Progress | Kind::Gauge | Kind::Spinbox);
    for widget in widgets.iter_mut().filter(|own| may_have_one(own.kind) && own.label.is_none() && own.symbol.is_none())
    {
        let own = widget.rect;
        let is_its = |(name, icon): &&(&str, Rect)| {
            let is_before = icon.shares_row(own) && icon.right() <= own.x && icon.gap_x(own) <= 3 * icon.h;
            let is_clear = || !others.iter().any(|other| *other != own && other.overlaps(icon.union(own)));
            !["plus", "minus", "up", "down", "back", "forward"].contains(name)
                && (widget.kind == Kind::Gauge && own.encloses(*icon) || is_before && is_clear())
        };
        if let [only] = icons.iter().filter(is_its).collect::<Vec<_>>()[..] {
            widget.symbol = Some(only.0);
        }
    }
}

/// In letter heights, weighted by how usual that side is.
fn cost(widget: &Widget, text: &Element) -> Option<f32> {
    let (label, size) = (text.rect, text.cap_height().max(6) as f32);
    let is_between = |value: &Rect| {
        let is_over_bar = widget.kind == Kind::Progress && value.shares_row(label) && label.right() < widget.rect.x;
        is_over_bar || value.gap_x(label) < 0 && (label.bottom()..widget.rect.y).contains(&value.centre().y)
    };
    let value = widget.text.as_ref().map(|value| value.rect).filter(is_between);
    let own = value.map_or(widget.rect, |value| widget.rect.union(value));
    let [across, down] = [own.gap_x(label), own.gap_y(label)].map(|gap| gap.max(0) as f32 / size);
    let rise = (own.centre().y - label.centre().y) as f32 / size;
    let is_in_row = rise.abs() <= 1.3 && own.gap_y(label) < 0 || own.h <= 8 && rise.abs() <= 0.6;
    let (is_left, is_above) = (label.centre().x < own.x, label.centre().y < own.y);
    let is_beside = is_in_row && (is_left || label.centre().x > own.right());
    let is_stacked = own.gap_x(label) < 0 && (is_above || label.centre().y > own.bottom());
    let is_centred = ((own.centre().x - label.centre().x).abs() as f32) < size;
    let is_flush = ((own.x - label.x).abs() as f32) < 1.2 * size;
    // Of a title and its subtitle, the title.
    let off_row = if rise > 0.0 { 0.1 * rise } else { -0.5 * rise };
    let cost = match widget.kind {
        kind if kind.is_toggle()
            && (own.h as f32) < size * if is_beside && !is_left && across < 1.0 { 0.45 } else { 0.7 } =>
        {
            return None;
        }
        kind if kind.is_toggle() && is_beside && is_left => 0.5 + across.min(2.5) + 0.02 * across + off_row,
        kind if kind.is_toggle() && is_beside => across + off_row,
        kind if kind.is_toggle() => (is_stacked && is_centred && down < 2.0).then_some(4.0 + down)?,
        Kind::Gauge if has_other_value(widget, text) => return None,
        Kind::Gauge if own.contains(label.centre()) => is_centred.then_some(1.0)?,
        Kind::Gauge if is_stacked && is_centred => (0.7 * down).min(12.0 * down * size / own.w as f32),
        Kind::Gauge => (is_above && across < 6.0).then_some(2.0 + down.hypot(across) / 2.0)?,
        _ if is_beside && is_left => 0.6 + (0.2 * across).min(4.5 + 0.02 * across) + off_row,
        _ if is_beside => 4.0 + across,
        _ if !is_stacked || down > 4.0 => return None,
        // A hint or an error message under the field before.
        _ if !is_flush && !is_centred && text.words.len() > 4 => return None,
        _ if own.h > own.w => {
            if is_centred || is_flush {
                0.5 * down
            } else {
                3.0 + down
            }
        }
        _ if is_above => {
            if is_flush {
                0.6 * down
            } else {
                2.5 + down
            }
        }
        _ => 4.0 + down,
    };
    (cost <= 6.5).then_some(cost)
}

/// `Outside 7 °C` is a read-out of its own, however near to a dial it stands.
fn has_other_value(dial: &Widget, text: &Element) -> bool {
    let value = text.label_and_value().and_then(|[_, value]| only_number(&value));
    value.zip(dial.measured).is_some_and(|(value, needle)| {
        (value - needle.value).abs() > 4.0 * needle.margin
            && text.rect.centre().x.abs_diff(dial.rect.centre().x) as i32 > dial.rect.w / 8
    })
}

/// Nothing stands between the two, and no box has only the text.
pub fn is_clear_way(screen: &Screen, widget: Rect, text: &Element, widgets: &[Rect]) -> bool {
    let label = text.rect;
    let way = if widget.gap_x(label) > 0 {
        Rect::from_edges(widget.right().min(label.right()), label.y, widget.x.max(label.x), label.bottom())
    } else {
        Rect::from_edges(label.x, widget.bottom().min(label.bottom()), label.right(), widget.y.max(label.y))
    };
    let is_between = |other: Rect| other != widget && !other.coincides(widget) && other.overlaps(way.grown(-1, -1));
    let is_apart = |own: Rect, other: Rect| {
        screen.box_around(own).is_some_and(|card| !card.overlaps(other) && card.h > 4 * label.h)
    };
    let is_elsewhere =
        is_apart(label, widget) || widget.h < 2 * label.h && widget.gap_x(label) > 0 && is_apart(widget, label);
    !is_elsewhere
        && !widgets.iter().any(|other| is_between(*other))
        && !screen
            .texts
            .iter()
            .any(|other| other != text && other.is_label() && other.letters() > 3 && is_between(other.rect))
}
