//! Expectations that report what a message says, and do not quote it.

use super::expectation::on_ground;
use super::place::Place;
use super::predicate::{all, on};
use super::reader::{Read, Reader, Strictness};
use super::thing::Thing;
use super::{PhraseError, place};
use crate::step::{Check, Condition, Query, Relation, Seen, Selector, WidgetKind, template};
use crate::vocabulary::{Fit, Phrase};

/// `A red message warns that the softener is low`. It is tried last, as any words would fit.
pub fn reported(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let said = fit.part("said");
    if let Some(text) = said.quoted().filter(|_| fit.words("kind").is_none()) {
        return quoted(reader, fit, text);
    }
    let is_plain = reader.strictness == Strictness::AnyLabel && reader.cuts("join", said).is_empty();
    // A message may well say "this" itself.
    let has_pronoun =
        said.0.chunks(1).map(Phrase).any(|word| {
            reader.words.key("nouns", word) == Some("it") && reader.words.key("demonstrative", word).is_none()
        });
    let label = said.words().filter(|_| is_plain && !has_pronoun).ok_or(PhraseError::NoFit)?;
    let mut within = place::of_fit(reader, fit)?;
    within.add(&reader.state.place, reader.config)?;
    let dialog = (fit.key_in("kind") == Some("dialog")).then(|| Query::widget(WidgetKind::Dialog, ""));
    if let Some(dialog) = &dialog {
        within.add(&Place::related(Relation::Inside, dialog.clone()), reader.config)?;
    } else if fit.words("kind").is_some() {
        return Err(PhraseError::NoFit);
    }
    reader.state.is_guess = true;
    let notice = Thing { label, kind: Some(WidgetKind::Notice), is_loose: true, place: within, ..Thing::default() };
    // Once its words have been seen, their absence tells.
    reader.state.context.message = Some(Thing { is_loose: false, ..notice.clone() });
    let says = in_its_color(fit, &notice.place, &notice.query())?;
    Ok(all(dialog.map(|dialog| on(&notice.place, Seen::of(dialog))).into_iter().chain([says]).collect()))
}

/// `A red banner says "Door open"`.
fn quoted(reader: &mut Reader, fit: &Fit, text: &str) -> Read<Check> {
    let mut place = place::of_fit(reader, fit)?;
    place.add(&reader.state.place, reader.config)?;
    let message = Thing { label: text.into(), is_quoted: true, place, ..Thing::default() };
    reader.mention(&message);
    reader.state.context.message = Some(message.clone());
    let whole = in_its_color(fit, &message.place, &message.as_text())?;
    if !text.contains(' ') || template::has_placeholder(text) {
        return Ok(whole);
    }
    // A message may go on with a second sentence or a remark.
    let regex = format!(r"^{}([.!] | \()", regex::escape(text.trim_end_matches(['.', '!']))).try_into()?;
    let longer = in_its_color(fit, &message.place, &message.placed(Selector::Regex { regex }))?;
    Ok(Condition::Any { any: vec![whole, longer], at_least: None }.into())
}

/// The colour of a message is that of its letters or of its ground.
fn in_its_color(fit: &Fit, place: &Place, query: &Query) -> Read<Check> {
    let says = |color| on(place, Seen { color, ..Seen::of(query.clone()) });
    Ok(match fit.key_in("color").and_then(|name| name.parse().ok()) {
        Some(color) => {
            Condition::Any { any: vec![says(Some(color)), on_ground(says(None), color)?], at_least: None }.into()
        }
        None => says(None),
    })
}
