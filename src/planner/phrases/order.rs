//! Expectations about the order of texts.

use super::place::Place;
use super::predicate::{all, on};
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, listing, names, noun, value};
use crate::step::{Check, Condition, Relation, Seen, ValueTest, WidgetKind};
use crate::vocabulary::{Fit, Phrase};

/// `A, B and C are listed in this order`, downwards or from the left.
pub fn listed(reader: &mut Reader, things: Phrase, within: &Place) -> Read<Check> {
    let things = listing::subjects(reader, "and", things)?;
    Ok(Condition::Any { any: chains(&things, within)?.into(), at_least: None }.into())
}

/// `B is between A and C`, whichever of the two comes first.
pub fn between(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let [first, middle, last] = ["first", "thing", "second"].map(|slot| noun::subject(reader, fit.part(slot)));
    let mut things = [first?, middle?, last?];
    // A value is between two numbers, and a needle between two letters.
    if [&things[0], &things[2]].iter().any(|end| end.label.len() == 1 || names::number_and_rest(&end.label).is_some()) {
        return Err(PhraseError::NoFit);
    }
    let forwards = chains(&things, &Place::default())?;
    things.reverse();
    Ok(Condition::Any { any: [forwards, chains(&things, &Place::default())?].concat(), at_least: None }.into())
}

/// `"Brake pads worn" is at the top`.
pub fn at_end_of_list(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let thing = noun::subject(reader, fit.part("thing"))?;
    if !thing.is_text() || thing.kind.is_some() {
        return Err(PhraseError::NoFit);
    }
    let index = Some(if fit.key_in("zone") == Some("top") { 0 } else { -1 });
    let item = Thing { kind: Some(WidgetKind::Item), index, place: thing.place.clone(), ..Thing::default() };
    let check = value::valued(reader, &item, ValueTest { value: Some(thing.label.clone()), ..ValueTest::default() })?;
    reader.mention(&thing);
    Ok(check)
}

/// That each follows the one before, in a column and in a row.
fn chains(things: &[Thing], within: &Place) -> Read<[Check; 2]> {
    if things.len() < 2 || !things.iter().all(|thing| thing.is_text() && !thing.place.is_narrowed()) {
        return Err(PhraseError::NoFit);
    }
    Ok([Relation::Below, Relation::RightOf].map(|relation| {
        let follows = |[before, next]: &[Thing; 2]| {
            on(within, Seen::of(within.narrow(Place::related(relation, before.anchor()).narrow(next.as_text()))))
        };
        all(things.array_windows().map(follows).collect())
    }))
}
