//! What a place, a container or a widget is said to show.

use super::place::{self, Place};
use super::predicate::{self, Assertion, all, on};
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, amount, listing, names, noun, value};
use crate::step::{Check, Color, Condition, Query, Relation, Seen, WidgetKind};
use crate::vocabulary::{Fit, Phrase};

/// `"A" and "B" in red on the cluster`.
pub fn showing(
    reader: &mut Reader,
    things: Phrase,
    within: &Place,
    color: Option<Color>,
    assertion: Assertion,
) -> Read<Vec<Check>> {
    let colored = reader.cuts("in", things).into_iter().find_map(|(before, after)| {
        let (word, rest) = after.split_at(1);
        let color = reader
            .words
            .key("color", word)
            .or(word.0[0].text.starts_with('#').then_some(&*word.0[0].text))?
            .parse::<Color>()
            .ok()?;
        Some(([before.0, rest.0].concat(), color))
    });
    let (things, color) =
        colored.as_ref().filter(|_| color.is_none()).map_or((things, color), |(rest, own)| (Phrase(rest), Some(*own)));
    let (has_or, has_and) = (!reader.cuts("or", things).is_empty(), !reader.cuts("conjunction", things).is_empty());
    let mut members = listing::subjects(reader, "listing", things)?;
    // "Does not show A and B" may mean neither, or not both.
    if has_and && (has_or || assertion == Assertion::Absent) || has_or && assertion == Assertion::Disappears {
        return Err(PhraseError::AmbiguousConjunction { phrase: things.to_string() });
    }
    let check = |thing: &mut Thing| {
        if thing.color.is_some() && (color.is_some() || thing.kind.is_none() && !thing.is_quoted) {
            return Err(PhraseError::TextOrDescription { thing: things.to_string() });
        }
        thing.place.add(within, reader.config)?;
        thing.color = thing.color.or(color);
        predicate::shown(reader, thing, assertion)
    };
    let checks: Vec<Check> = members.iter_mut().map(check).collect::<Read<_>>()?;
    Ok(match checks.len() {
        2.. if has_or && !assertion.is_negative() => vec![Condition::Any { any: checks, at_least: None }.into()],
        2.. if assertion != Assertion::Disappears => vec![all(checks)],
        _ => checks,
    })
}

/// `SUBJECT shows THINGS`, where the subject is a place, something that holds others, or something with a value.
pub fn holding(reader: &mut Reader, fit: &Fit, assertion: Assertion) -> Read<Vec<Check>> {
    let (subject, things) = (fit.part("subject"), fit.part("things"));
    if let Some(place) = place::named(reader, subject)
        .or_else(|| named_within(reader, subject))
        .or_else(|| place::as_subject(reader, subject))
    {
        return showing(reader, things, &place, None, assertion);
    }
    let mut thing = noun::subject(reader, subject)?;
    // An anchor has no colour, and an empty list looks like none.
    if thing.color.is_some() && thing.is_text()
        || assertion == Assertion::Absent
            && (reader.words.is("entries", things)
                || things.0.len() == 1
                    && thing.kind == Some(WidgetKind::List)
                    && !things.0[0].is_capitalised()
                    && !things.0[0].is_quoted)
    {
        return Err(PhraseError::NoFit);
    } else if thing.kind.is_some_and(WidgetKind::is_container) {
        let inside = showing(reader, things, &Place::related(Relation::Inside, thing.query()), None, assertion)?;
        // People call a drop-down a list too.
        let is_named_list =
            thing.kind == Some(WidgetKind::List) && !thing.label.is_empty() && !thing.is_loose && thing.noun == "list";
        if is_named_list
            && assertion == Assertion::Shown
            && fit.words("offer").is_none()
            && inside.len() == 1
            && reader.listed("listing", things).len() == 1
            && let Ok(value) = reader.attempt(|reader| amount::value(reader, things))
        {
            reader.mention(&thing);
            let listed = all([vec![on(&thing.place, Seen::of(thing.query()))], inside].concat());
            let dropdown = Thing { kind: Some(WidgetKind::Dropdown), ..thing.clone() };
            let chosen = on(&thing.place, Seen { value: Some(value), ..Seen::of(dropdown.query()) });
            return Ok(vec![Condition::Any { any: vec![listed, chosen], at_least: None }.into()]);
        }
        reader.mention(&thing);
        return Ok([vec![on(&thing.place, Seen::of(thing.query()))], inside].concat());
    } else if thing.kind == Some(WidgetKind::Dropdown)
        && (fit.words("offer").is_some() || reader.listed("and", things).len() > 1)
    {
        let list = Query::widget(WidgetKind::List, "");
        let offered = showing(reader, things, &Place::related(Relation::Inside, list), None, assertion)?;
        return Ok([vec![predicate::shown(reader, &thing, Assertion::Opens)?], offered].concat());
    } else if thing.kind == Some(WidgetKind::Page) {
        let page = predicate::shown(reader, &thing, Assertion::Shown)?;
        return Ok([vec![page], showing(reader, things, &Place::default(), None, assertion)?].concat());
    }
    let is_literal = reader
        .attempt(|reader| amount::numeric(reader, things))
        .map_or(true, |test| test.tolerance == 0.0 && (test.number.is_some() || test.percent.is_some()));
    if thing.is_quoted && thing.is_text() && is_literal || assertion == Assertion::Absent && thing.is_text() {
        let place = Place { display: thing.place.display.take(), ..Place::default() };
        let mut near = Place::related(Relation::Near, thing.as_text());
        near.add(&place, reader.config)?;
        return showing(reader, things, &near, None, assertion);
    } else if assertion == Assertion::Absent {
        return Err(PhraseError::NegatedValue { subject: subject.to_string() });
    }
    let mut test = amount::value(reader, things)?;
    test.contains = test.value.take_if(|_| assertion == Assertion::Contained);
    Ok(vec![value::valued(reader, &thing, test)?])
}

/// `Climate control on the digital cluster`.
fn named_within(reader: &Reader, subject: Phrase) -> Option<Place> {
    reader.cuts("in", subject).into_iter().find_map(|(inner, outer)| {
        let mut place = place::named(reader, inner)?;
        place.add(&place::named(reader, outer)?, reader.config).ok().map(|()| place)
    })
}

pub fn has_value(reader: &mut Reader, subject: Phrase, value: Phrase, within: &Place) -> Read<Vec<Check>> {
    match place::named(reader, subject) {
        Some(region) if region.is_narrowed() => showing(reader, value, &region, None, Assertion::Shown),
        // "Display: 42".
        Some(screen) if value.words().is_some_and(|words| names::quantity(&words).is_some()) => {
            showing(reader, value, &screen, None, Assertion::Shown)
        }
        Some(_) => Err(PhraseError::NoFit),
        None => {
            let (mut thing, test) = (noun::subject(reader, subject)?, amount::value(reader, value)?);
            thing.place.add(within, reader.config)?;
            Ok(vec![value::valued(reader, &thing, test)?])
        }
    }
}
