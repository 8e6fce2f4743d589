//! Expectations about how many there are, and how many of them are in a state.

use vision::text::is_unit;

use super::place::{self, Place};
use super::predicate::{self, all, on};
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, amount, noun, state};
use crate::step::{Check, Condition, Query, Relation, Scalar, Seen, ValueTest, WidgetKind, WidgetState};
use crate::vocabulary::{Fit, Phrase, Token};

const MAX_NOTEBOOKS: u32 = 8;

/// The list, with so many entries: `four`, or `at least four`.
pub fn with_entries(reader: &mut Reader, list: Seen, count: Phrase) -> Read<Seen> {
    let test = amount::numeric(reader, count).map_err(|_| PhraseError::NoFit)?;
    // An empty list looks like none.
    let is_count = test.number != Some(Scalar::Number(0.0))
        && test.unit.is_none()
        && test.percent.is_none()
        && !reader.words.is("article", count.split_at(count.0.len().saturating_sub(1)).1);
    is_count.then_some(Seen { value: Some(ValueTest { tolerance: 0.0, ..test }), ..list }).ok_or(PhraseError::NoFit)
}

pub fn counted(reader: &mut Reader, fit: &Fit, within: &Place) -> Read<Check> {
    let count = match fit.key {
        "all" | "entries" => 0,
        "only" => 1,
        "shown_times" => amount::times(reader, fit)?.unwrap_or(1),
        _ => amount::count(reader, fit.part("count"))?,
    };
    let words = fit.words("thing").unwrap_or(fit.part("things"));
    // "12 bar" is a pressure.
    if fit.key.starts_with("count") && words.0.first().is_some_and(|first| is_unit(&first.text)) {
        return Err(PhraseError::NoFit);
    }
    let is_any_list = fit.key == "entries"
        && place::named(reader, words).is_some_and(|screen| !screen.is_narrowed() && screen.display.is_none());
    let mut thing = if is_any_list { Thing::default() } else { noun::subject(reader, words)? };
    // "Two of the messages" are entries of a list.
    if thing.kind.is_none()
        && thing.is_loose
        && fit.key == "count"
        && reader.words.is("entries", Phrase(&[Token::word(&thing.label)]))
    {
        thing = Thing { kind: Some(WidgetKind::Item), place: thing.place, ..Thing::default() };
        if fit.words("state").or(fit.words("color")).is_none() {
            return Err(PhraseError::NoFit);
        }
    }
    // Lamps and tabs are on too.
    if thing.kind == Some(WidgetKind::Control)
        && thing.label.is_empty()
        && fit.key == "count"
        && reader.words.is("ticked", fit.part("state"))
    {
        thing.kind = Some(WidgetKind::Checkbox);
    }
    thing.color = thing.color.or(fit.key_in("color").and_then(|name| name.parse().ok()));
    thing.place.add(within, reader.config)?;
    if let Some(place) =
        reader.state.context.looked_at.clone().filter(|_| fit.key == "count" && !thing.place.is_narrowed())
    {
        thing.place.add(&place, reader.config)?;
        reader.state.refers_back = true;
    }
    if let Some(subject) = fit.words("subject") {
        let place = place::read(reader, subject)?;
        // Where a navigation bar is, is not known, and the whole screen would be counted.
        if !place.is_narrowed() && place::named(reader, subject).is_none() {
            return Err(PhraseError::NoFit);
        }
        thing.place.add(&place, reader.config)?;
    }
    let is_toggle = matches!(thing.kind, Some(WidgetKind::Checkbox | WidgetKind::Radio | WidgetKind::Switch))
        || thing.noun == "options";
    if !is_toggle || !thing.is_plural() || thing.label.is_empty() || thing.place.is_narrowed() {
        return so_counted(reader, fit, thing, count);
    }
    // "The Assistance boxes" have that label, or stand under that title.
    let group = Thing { kind: Some(WidgetKind::Group), ..thing.clone() }.query();
    let members = Thing { place: Place::related(Relation::Inside, group), ..thing.as_touched() };
    let thing =
        Thing { kind: thing.kind.filter(|kind| *kind != WidgetKind::Switch).or(Some(WidgetKind::Control)), ..thing };
    // The title alone has that label too, and is in no state.
    let second = on(&thing.place, Seen::of(Query { index: Some(1), ..thing.query() }));
    let labelled = all(vec![second.clone(), so_counted(reader, fit, thing, count)?]);
    let any = vec![all(vec![predicate::absent(second), so_counted(reader, fit, members, count)?]), labelled];
    Ok(Condition::Any { any, at_least: None }.into())
}

fn so_counted(reader: &mut Reader, fit: &Fit, thing: Thing, count: u32) -> Read<Check> {
    // Of buttons, these may mean lit or usable.
    if thing.kind == Some(WidgetKind::Button) && matches!(fit.key_in("state"), Some("active" | "inactive")) {
        return Err(PhraseError::NoFit);
    }
    let state = fit.key_in("state").map(|key| state::state_for(&thing, key));
    let so_many = |thing: &Thing, state, count| {
        on(&thing.place, Seen { state, count: Some(count), color: thing.color, ..Seen::of(thing.query()) })
    };
    let exists = |thing: &Thing| on(&thing.place, Seen::of(thing.query()));
    match (fit.key, thing.kind) {
        ("entries", None | Some(WidgetKind::List | WidgetKind::Group)) => {
            let list = Thing { kind: Some(WidgetKind::List), ..thing };
            reader.mention(&list);
            Ok(on(&list.place, with_entries(reader, Seen::of(list.query()), fit.part("count"))?))
        }
        ("entries", Some(WidgetKind::Dropdown)) => {
            so_counted(reader, fit, Thing { kind: Some(WidgetKind::List), ..Thing::default() }, count)
        }
        ("entries", Some(WidgetKind::Tab | WidgetKind::Page)) if !thing.label.is_empty() => {
            let page = predicate::shown(reader, &thing, predicate::Assertion::Opens)?;
            let list = Thing { kind: Some(WidgetKind::List), ..Thing::default() };
            Ok(all(vec![page, so_counted(reader, fit, list, count)?]))
        }
        ("shown_times", None) if thing.is_text() => {
            Ok(on(&thing.place, Seen { count: Some(count), ..Seen::of(thing.as_text()) }))
        }
        ("only", None) if thing.is_text() || reader.words.language.capitalises_nouns => {
            let own = state::in_state(reader, &thing, fit.key_in("state").unwrap_or_default(), false)?;
            let siblings = Place::related(Relation::Inside, thing.as_widget(WidgetKind::List));
            let any = Thing { kind: Some(WidgetKind::Control), place: siblings, ..Thing::default() };
            Ok(all(vec![own, so_many(&any, state, 1)]))
        }
        ("all_at", Some(kind)) if kind.has_value() => {
            let value = Some(amount::numeric(reader, fit.part("value"))?);
            let there = Seen { value, count: Some(count), ..Seen::of(thing.query()) };
            Ok(all(vec![so_many(&thing, None, count), on(&thing.place, there)]))
        }
        ("some_at", Some(kind)) if kind.has_value() => {
            let value = Some(amount::value(reader, fit.part("value"))?);
            Ok(on(&thing.place, Seen { value, count: Some(count), ..Seen::of(thing.query()) }))
        }
        ("entries" | "all_at" | "some_at", _) | (_, None) => Err(PhraseError::NoFit),
        ("only", _) => {
            let own = state::in_state(reader, &thing, fit.key_in("state").unwrap_or_default(), false)?;
            Ok(all(vec![own, so_many(&Thing { place: thing.place.clone(), ..thing.as_touched() }, state, 1)]))
        }
        // "Both options" are two that were spoken of, and not all that can be touched.
        ("all", Some(WidgetKind::Control)) if !thing.place.is_narrowed() && thing.label.is_empty() => {
            Err(PhraseError::NoFit)
        }
        // Of a row of lamps, only the first may have been given the label.
        ("all", _) => Ok(all(vec![
            exists(&Thing { index: (!thing.label.is_empty() && thing.is_plural()).then_some(1), ..thing.clone() }),
            so_many(&thing, Some(state.and_then(|own| own.opposite()).ok_or(PhraseError::NoFit)?), 0),
        ])),
        _ if count == 0 && (state.is_none() || thing.is_lamp) => Err(PhraseError::NoFit),
        _ if count == 0 => Ok(all(vec![exists(&thing), so_many(&thing, state, 0)])),
        _ => {
            reader.mention(&thing);
            Ok(so_many(&thing, state, count))
        }
    }
}

/// `Three of the four heaters report OK`, of the rows of a table or of cards.
pub fn records(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let is_plural = |noun: &String| noun.ends_with('s') && noun.chars().all(char::is_lowercase) && !is_unit(noun);
    let noun = fit
        .part("plural")
        .words()
        .filter(is_plural)
        .filter(|noun| reader.config.vocabulary.meaning("kind", noun).is_none_or(|key| key == "group"));
    let label = noun.ok_or(PhraseError::NoFit)?;
    let thing = Thing { label, kind: Some(WidgetKind::Record), place: reader.state.place.clone(), ..Thing::default() };
    let number = |slot: &str| fit.words(slot).map(|words| amount::count(reader, words)).transpose();
    let (total, count) = (number("total")?, number("count")?);
    let value = fit.words("value").map(|words| amount::value(reader, words)).transpose()?;
    if value.as_ref().is_some_and(|test| test.value.is_none()) {
        return Err(PhraseError::NoFit);
    }
    let so_many = |count, value| on(&thing.place, Seen { count: Some(count), value, ..Seen::of(thing.query()) });
    let with_value = value.zip(count.or(total)).map(|(value, count)| so_many(count, Some(value)));
    reader.state.is_guess = true;
    Ok(all(total.map(|total| so_many(total, None)).into_iter().chain(with_value).collect()))
}

/// `The message list is empty` and `No messages are left`.
pub fn none_listed(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let list = fit.words("thing").map(|words| noun::subject(reader, words)).transpose()?;
    if list.as_ref().is_some_and(|own| own.kind != Some(WidgetKind::List)) {
        return Err(PhraseError::NoFit);
    }
    let list =
        list.unwrap_or_else(|| Thing { label: fit.part("entries").words().unwrap_or_default(), ..Thing::default() });
    let label =
        if reader.config.vocabulary.is("any_entries", &list.label) { String::new() } else { list.label.to_lowercase() };
    Ok(on(&list.place, Seen::of(list.place.narrow(Query::widget(WidgetKind::EmptyList, &label)))))
}

/// `The other three notebooks stay on page 1`: so many of one more do, and the last one that was spoken of does not.
pub fn other_notebooks(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let (count, tab) = (amount::count(reader, fit.part("count"))?, noun::read(reader, fit.part("thing"))?);
    let is_notebook =
        |place: &Place| place.group_name().is_some_and(|name| reader.config.vocabulary.is("notebook", name));
    let own = reader
        .state
        .context
        .place
        .clone()
        .filter(is_notebook)
        .filter(|_| count < MAX_NOTEBOOKS)
        .ok_or(PhraseError::NoFit)?;
    let is_in =
        |place: Place, state| on(&place, Seen::in_state(Thing { place: place.clone(), ..tab.clone() }.query(), state));
    let nth =
        |index: u32| Place::related(Relation::Inside, Thing { index: Some(index as i32), ..Thing::notebook() }.query());
    let any = (0..=count).map(|index| is_in(nth(index), WidgetState::Selected)).collect();
    reader.state.refers_back = true;
    Ok(all(vec![is_in(own, WidgetState::Unselected), Condition::Any { any, at_least: Some(count as _) }.into()]))
}
