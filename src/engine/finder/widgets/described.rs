//! What a name stands for where no label fits it: a value by its unit or its place, and a widget by its look.

use vision::geometry::Rect;
use vision::layout::Element;
use vision::widget::{Kind, Widget};

use super::WidgetSearch;
use crate::engine::finder::naming::Naming;
use crate::engine::finder::{Doubt, Match, readout};
use crate::step::{Relation, WidgetKind};

pub(super) fn find(search: &WidgetSearch, naming: &Naming) -> Vec<Match> {
    let is_other =
        |label: &str| search.vocabulary.meaning("quantity", label).is_some_and(|other| Some(other) != naming.quantity);
    let mut matches = match naming.quantity {
        Some(quantity) if search.name.kind.has_value() => readout::of_quantity(search.screen, quantity, is_other),
        Some(quantity) if search.name.kind == WidgetKind::Control => {
            let mut dials = readout::of_quantity(search.screen, quantity, is_other);
            let is_dial = |found: &Match| found.widget.as_ref().is_some_and(|widget| widget.kind == Kind::Gauge);
            dials.retain(|found| is_dial(found) || ["time", "date", "outside temperature"].contains(&quantity));
            dials
        }
        _ => Vec::new(),
    };
    if search.name.kind == WidgetKind::Readout && matches.is_empty() {
        let is_lettered = |name: &str| search.vocabulary.meaning("lettered", name).is_some() && naming.is_name_of(name);
        matches = readout::after_word(search.screen, is_lettered);
    }
    if search.name.kind == WidgetKind::Readout
        && search.name.label.is_empty()
        && let [(relation, anchor)] = search.anchors
    {
        matches.extend(number_at(search, *relation, anchor));
    }
    // The buttons of a bar may be only icons.
    let is_counted = search.query.index.is_some() || search.name.position.is_some();
    if search.name.kind == WidgetKind::Button
        && search.name.label.is_empty()
        && is_counted
        && search.query.is_narrowed()
    {
        matches.extend(search.screen.listed().filter(|own| own.kind == Kind::Icon).map(Match::of_widget));
    }
    if search.name.loose && search.name.kind == WidgetKind::Control && search.vocabulary.is("title", &search.name.label)
    {
        let titles = search.screen.title.iter().filter(|title| title.is_sure());
        matches.extend(titles.map(|title| Match {
            rect: title.rect,
            text: Some(title.text.clone()),
            ..Match::default()
        }));
    }
    if search.name.loose && search.name.kind == WidgetKind::Control {
        matches.extend(unlettered(search, naming).into_iter().map(|rect| Match { rect, ..Match::default() }));
    }
    // "The minutes box" is the one with that unit.
    if let Some(unit) = search
        .vocabulary
        .meaning("unit", &search.name.label)
        .filter(|_| matches.is_empty() && search.name.kind.has_value())
    {
        matches.extend(search.screen.listed().filter(|own| own.unit.as_deref() == Some(unit)).map(Match::of_widget));
    }
    if search.name.kind == WidgetKind::Group && search.vocabulary.is("notebook", &search.name.label) {
        return notebooks(search);
    }
    if matches.is_empty() && matches!(search.name.kind, WidgetKind::Progress | WidgetKind::Slider) {
        matches.extend(bar_under_entry(search, naming));
    }
    // "The temperature" is the one that was just set.
    if matches.is_empty() && search.name.loose && search.name.kind.has_value() && naming.quantity == Some("temperature")
    {
        let is_in_degrees =
            |own: &&Widget| own.handle.is_some() && own.text.as_ref().is_some_and(|text| text.text.contains('°'));
        matches.extend(
            search
                .screen
                .listed()
                .filter(is_in_degrees)
                .map(Match::of_widget)
                .filter(|found| search.memory.is_touched(found)),
        );
    }
    if matches.is_empty() && search.name.loose {
        matches.extend(naming.unlabelled(search.screen).into_iter().map(|widget| match widget.is_tentative {
            true => Match::doubted(widget.rect, Doubt::NoFrame),
            false => Match::of_widget(widget),
        }));
    }
    matches
}

/// They can be counted only where they stand in one row.
fn notebooks(search: &WidgetSearch) -> Vec<Match> {
    let frames = &search.screen.notebooks;
    let is_countable = search.query.index.is_none() || frames.array_windows().all(|[a, b]| a.gap_y(*b) < 0);
    let doubt = (!is_countable).then_some(Doubt::SeveralGroups);
    frames.iter().map(|frame| Match { doubt, ..Match::of_widget(&Widget::new(Kind::Group, *frame)) }).collect()
}

/// "The number above RPM" need not be in a widget, but must be the next text on that side.
fn number_at(search: &WidgetSearch, relation: Relation, anchor: &Match) -> Option<Match> {
    let label = search.screen.texts.iter().find(|text| text.rect.coincides(anchor.rect))?;
    if relation == Relation::Near {
        return Some(search.value_of(&Widget { label: Some(label.clone()), ..Widget::new(Kind::Label, label.rect) }));
    }

    let is_close = |text: &&Element| text.rect.distance(label.rect) <= (3 * text.size.max(label.size)) as f32;
    let next =
        search.placed(search.screen.texts.iter().filter(is_close).map(Match::of_value).collect()).into_iter().next()?;
    let is_number =
        next.widget.as_ref()?.text.as_ref()?.is_quantity() && !readout::is_lettering(search.screen, next.rect);
    is_number.then_some(next)
}

/// What is known by its look, and has no such text that can be read.
fn unlettered(search: &WidgetSearch, naming: &Naming) -> Vec<Rect> {
    let factor = search.name.label.strip_prefix(['x', '×']).and_then(|factor| factor.trim().parse::<f64>().ok());
    match factor {
        _ if naming.icon == Some("calendar") => Vec::from_iter(search.screen.calendar),
        _ if search.vocabulary.is("swatch", &search.name.label) => search.screen.swatches.clone(),
        Some(_) => {
            search.screen.listed().filter(|dial| dial.factor == factor).map(|dial| dial.rect.grown(-2, -2)).collect()
        }
        None => Vec::new(),
    }
}

/// A bar shows the value of the spin box above it, which has taken their label.
fn bar_under_entry(search: &WidgetSearch, naming: &Naming) -> Option<Match> {
    let is_named =
        |own: &&Widget| own.kind == Kind::Spinbox && own.name().is_some_and(|label| naming.is_name_of(label));
    let entry = search.screen.listed().find(is_named)?;
    let is_under = |bar: &&Widget| {
        Naming::may_be(WidgetKind::Progress, bar.kind)
            && bar.label.is_none()
            && bar.rect.gap_x(entry.rect) < 0
            && (0..3 * entry.rect.h).contains(&(bar.rect.y - entry.rect.bottom()))
    };
    search.screen.all.iter().find(is_under).map(Match::of_widget)
}
