//! Goals that bring a widget or a signal to a state or a value.

use super::intent::{Intent, Target};
use super::reader::{Read, Reader};
use super::target::{is_known_word, target, touch};
use super::thing::Thing;
use super::{PhraseError, amount, listing, names, noun, place, predicate, value};
use crate::step::{
    Action, ActionKind, Button, Check, Query, Relation, Scalar, Seen, Selector, ValueTest, WidgetKind, WidgetState,
    value_test,
};
use crate::vocabulary::{Fit, Phrase, Token};

pub(super) fn each_chosen(reader: &mut Reader, fit: &Fit) -> Read<Vec<Intent>> {
    use WidgetKind::{Checkbox, Control, Radio, Switch};
    let (things, repeat) = (listing::subjects(reader, "and", fit.part("things"))?, amount::times(reader, fit)?);
    if let ([entry], "choose") = (&things[..], fit.key)
        && let Some(intents) = counted_option(reader, entry)
    {
        return intents;
    }
    let chosen = |thing: &Thing| match (fit.key, thing.kind) {
        ("choose", _) if repeat.is_some() => touch(reader, thing, &|query| ActionKind::Tap {
            tap: query.into(),
            button: Button::Left,
            repeat,
            offset: None,
        }),
        ("choose", Some(WidgetKind::Readout)) if thing.label.contains(' ') => {
            Ok(Intent::Choose(target(reader, &thing.with_noun_in_label())?, None))
        }
        ("choose", Some(Checkbox | Radio | Switch)) => switched(reader, thing, WidgetState::On),
        ("choose", _) | ("tick", Some(WidgetKind::Item)) if fit.key == "choose" || thing.label.is_empty() => {
            Ok(Intent::Choose(target(reader, thing)?, dropdown_around(thing)))
        }
        // "Check the overview" asks for a look.
        ("check", None) if thing.is_loose || is_known_word(reader, thing) => Err(PhraseError::NoFit),
        ("check", Some(kind)) if !matches!(kind, Checkbox | Radio | Switch | Control) => Err(PhraseError::NoFit),
        _ => switched(reader, thing, if fit.key == "untick" { WidgetState::Off } else { WidgetState::On }),
    };
    things.iter().map(chosen).collect()
}

/// "The second entry in the drop-down" can be counted only once that is open.
fn counted_option(reader: &mut Reader, entry: &Thing) -> Option<Read<Vec<Intent>>> {
    let is_dropdown = |query: &Query| query.selector.widget().is_some_and(|name| name.kind == WidgetKind::Dropdown);
    let dropdown = match (&entry.place.relations[..], &reader.state.context.last_done[..]) {
        ([(Relation::Inside, anchor)], _) => anchor.query().cloned(),
        // "Select the first entry again".
        ([], [Intent::Touch(last, _), Intent::Touch(..)]) if entry.kind == Some(WidgetKind::Item) => {
            Some(last.query.clone())
        }
        _ => None,
    };
    let dropdown = &dropdown.filter(|own| is_dropdown(own) && entry.label.is_empty() && entry.index.is_some())?;
    let is_open =
        matches!(reader.state.context.last_done.last(), Some(Intent::Touch(last, _)) if is_dropdown(&last.query));
    let item = Thing { kind: Some(WidgetKind::Item), index: entry.index, ..Thing::default() };
    Some(target(reader, &item).map(|item| {
        let tap = |query: &Query| {
            Intent::Touch(
                Target { query: query.clone(), widget: query.clone(), ..item.clone() },
                Action::tap(query.clone().into()),
            )
        };
        reader.mention(&Thing { kind: Some(WidgetKind::Dropdown), ..Thing::default() });
        [dropdown, &item.query].into_iter().skip(is_open.into()).map(tap).collect()
    }))
}

/// In "Under Mode, choose Eco", Mode may be a drop-down.
fn dropdown_around(option: &Thing) -> Option<Box<Query>> {
    let [(Relation::Inside | Relation::Below | Relation::Near, anchor)] = &option.place.relations[..] else {
        return None;
    };
    // A drop-down is set to a text, and "the second entry" has none.
    if option.label.is_empty() {
        return None;
    }
    if let Some(dropdown) =
        anchor.query().filter(|own| own.selector.widget().is_some_and(|name| name.kind == WidgetKind::Dropdown))
    {
        return Some(Box::new(dropdown.clone()));
    }
    let name = anchor.query()?.as_widget().selector.widget()?.label.clone();
    (!name.is_empty()).then(|| Box::new(Query::widget(WidgetKind::Dropdown, &name)))
}

pub(super) fn switched(reader: &mut Reader, thing: &Thing, state: WidgetState) -> Read<Intent> {
    let thing = &thing.as_switched();
    let target = target(reader, &Thing { kind: thing.kind.or(Some(WidgetKind::Control)), ..thing.clone() })?;
    let query = target.widget.clone();
    let action =
        ActionKind::Adjust { adjust: query.clone().into(), to: Some(Scalar::Text(state.to_string())), by: None };
    let reached = Thing { kind: thing.kind.or(Some(WidgetKind::Control)), ..thing.as_remembered() }.query();
    Ok(Intent::Adjust(Target { query, ..target }, action.into(), Box::new(Seen::in_state(reached, state).into())))
}

pub(super) fn pick(reader: &mut Reader, fit: &Fit, from: Thing) -> Read<Intent> {
    match from.kind {
        Some(WidgetKind::List) if reader.words.key("kind", Phrase(&[Token::word(&from.noun)])) == Some("table") => {
            Err(PhraseError::NoFit)
        }
        Some(WidgetKind::List) if fit.words("from").is_some() && from.is_quoted => {
            pick(reader, fit, Thing { kind: Some(WidgetKind::Dropdown), ..from })
        }
        Some(WidgetKind::List)
            if !from.place.is_narrowed() && (from.label.is_empty() || from.is_loose || fit.words("from").is_some()) =>
        {
            let option = noun::read(reader, fit.part("value"))?;
            reader.state.is_guess |= from.is_loose;
            let dropdown = Thing { kind: Some(WidgetKind::Dropdown), is_loose: !from.label.is_empty(), ..from }.query();
            Ok(Intent::Choose(target(reader, &option)?, Some(Box::new(dropdown))))
        }
        Some(WidgetKind::Group | WidgetKind::Control) if from.label.is_empty() && fit.words("as").is_some() => {
            pick(reader, fit, from.with_noun_in_label())
        }
        Some(WidgetKind::Progress) => Err(PhraseError::NoFit),
        Some(WidgetKind::Readout) if from.label.is_empty() => Err(PhraseError::NoFit),
        // "In the Pump box" is a place, where there may be a drop-down of that name.
        Some(WidgetKind::Checkbox)
            if from.noun == "box" && (from.is_loose || from.label.is_empty() || fit.words("from").is_some()) =>
        {
            pick(reader, fit, Thing { kind: Some(WidgetKind::Readout), ..from })
        }
        Some(WidgetKind::Control) if !from.label.is_empty() => pick(reader, fit, Thing { kind: None, ..from }),
        kind if kind.map_or(fit.words("from").or(fit.words("as")).is_some(), WidgetKind::has_value) => {
            let mut test = amount::value(reader, fit.part("value"))?;
            if kind == Some(WidgetKind::Dropdown) {
                test = ValueTest { value: Some(names::label(reader, fit.part("value"))?.0), ..ValueTest::default() };
            }
            adjusted(reader, from, test)
        }
        _ => Err(PhraseError::NoFit),
    }
}

pub(super) fn set(reader: &mut Reader, fit: &Fit) -> Read<Intent> {
    let (name, value) = (fit.part("thing"), fit.part("value"));
    if let Some(signal) = names::signal(reader, name).filter(|_| fit.words("by_hand").is_none()) {
        let shown = (fit.key == "set_and_verify").then(|| display_check(reader, name, value)).transpose()?;
        let is_one_value = reader.cuts("join", value).is_empty();
        let value =
            names::value(value, &signal).map_err(|error| if is_one_value { error } else { PhraseError::NoFit })?;
        return Ok(Intent::Set { value, signal: signal.name, shown });
    } else if fit.key == "set_and_verify" || name.words().is_some_and(|name| name.contains('_')) {
        return Err(PhraseError::UnknownSignal { name: name.to_string() });
    }
    let (thing, test) = (noun::subject(reader, name)?, amount::value(reader, value)?);
    adjusted(reader, thing, test)
}

/// `test` is what is to hold afterwards.
pub(super) fn adjusted(reader: &mut Reader, thing: Thing, mut test: ValueTest) -> Read<Intent> {
    let percent = if test.is_in_percent() { "%" } else { "" };
    let origin = test.measured_from.map_or(String::new(), |origin| format!(" {origin}"));
    let scalar =
        |amount: &Scalar| if percent.is_empty() { amount.clone() } else { Scalar::Text(format!("{amount}%{origin}")) };
    let to = test.number.as_ref().or(test.percent.as_ref()).map(scalar).or(test.value.clone().map(Scalar::Text));
    let by = test.change.as_ref().map(scalar);
    if to.is_none() && by.is_none() {
        return Err(PhraseError::NoFit);
    }
    test.tolerance = if percent.is_empty() { test.tolerance } else { amount::ABOUT_PERCENT };
    adjustment(reader, &thing, [to, by], test)
}

fn adjustment(reader: &mut Reader, thing: &Thing, [to, by]: [Option<Scalar>; 2], test: ValueTest) -> Read<Intent> {
    let thing = thing.as_valued(&reader.config.vocabulary);
    let thing =
        Thing { kind: thing.kind.filter(|kind| *kind != WidgetKind::Control).or(Some(WidgetKind::Readout)), ..thing };
    let target = target(reader, &thing)?;
    let action = ActionKind::Adjust { adjust: target.query.clone().into(), to, by };
    // In "the slider under 50.0", the number is about to change.
    let is_number =
        |anchor: &Query| matches!(&anchor.selector, Selector::Text { text } if names::quantity(text).is_some());
    let is_named_by_value = thing.place.relations.iter().any(|(_, anchor)| anchor.query().is_some_and(is_number));
    let afterwards = if thing.kind == Some(WidgetKind::Dropdown) || thing.color.is_some() || is_named_by_value {
        Thing { orientation: thing.orientation, ..thing.as_touched() }
    } else {
        thing
    };
    Ok(Intent::Adjust(target, action.into(), Box::new(value::valued(reader, &afterwards, test)?)))
}

pub(super) fn stepped(reader: &mut Reader, thing: Thing, is_up: bool, steps: &Scalar) -> Read<Intent> {
    let way = Scalar::Text(if is_up { value_test::UP } else { value_test::DOWN }.into());
    let by = Scalar::Text(format!("{steps} step{}", if steps.number().map(f64::abs) == Some(1.0) { "" } else { "s" }));
    adjustment(reader, &thing, [None, Some(by)], ValueTest { change: Some(way), ..ValueTest::default() })
}

fn display_check(reader: &Reader, name: Phrase, value: Phrase) -> Read<Check> {
    let (place, text) = (place::named(reader, name).unwrap_or_default(), value.text().unwrap_or_default());
    if names::quantity(&text).is_none_or(|(_, unit)| unit.is_empty()) && place.regions.is_empty() {
        return Err(PhraseError::UnplacedValue { value: value.to_string(), name: name.to_string() });
    }
    Ok(predicate::on(&place, Seen::of(place.narrow(Query::new(predicate::text_selector(&text, false, &place))))))
}
