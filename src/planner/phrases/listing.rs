//! Several things in one noun phrase: `Bass and Treble`, `the first two check boxes`.

use super::noun::subject;
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, amount, earlier};
use crate::step::WidgetKind;
use crate::vocabulary::{Fit, Phrase, Token};

const MAX_RUN: u32 = 12;

/// `A, B and C`. A kind or a place at the end is that of all.
pub fn subjects(reader: &mut Reader, list: &str, phrase: Phrase) -> Read<Vec<Thing>> {
    if let Some(pair) = earlier::pair(reader, phrase) {
        return Ok(pair);
    } else if let Ok(run) = reader.first("several", phrase, run_of) {
        return Ok(run);
    }
    let phrase = reader.without_start("both", phrase);
    let members = with_last_noun(reader, &reader.listed(list, phrase));
    let mut things: Vec<Thing> = members.iter().map(|member| subject(reader, Phrase(member))).collect::<Read<_>>()?;
    // "The passenger's + and - buttons" have one owner.
    let owners = phrase.0.iter().filter(|word| word.keyword == "'s").count();
    if let ([first, later @ ..], 1) = (&mut things[..], owners) {
        later.iter_mut().filter(|thing| !thing.place.is_narrowed()).for_each(|thing| thing.place = first.place.clone());
    }
    if let Some((last, earlier)) = things.split_last_mut() {
        for thing in earlier.iter_mut().filter(|thing| thing.kind.is_none() && !thing.is_image) {
            thing.kind = last.kind.filter(|kind| *kind != WidgetKind::Icon);
            if let (Some(WidgetKind::Icon), Some(icon)) = (last.kind, reader.icon(&thing.label))
                && (thing.is_loose || last.is_lamp || last.is_plural())
            {
                *thing = Thing { label: icon.into(), ..last.clone() };
            }
            thing.place = if thing.place.is_narrowed() { thing.place.clone() } else { last.place.clone() };
        }
    }
    Ok(things)
}

/// `The left and the right arrow` are the left arrow and the right arrow.
fn with_last_noun(reader: &Reader, members: &[Phrase]) -> Vec<Vec<Token>> {
    let is_modifier = |words: Phrase| {
        !reader.is_name(words)
            && ["ordinal", "zone", "orientation"].iter().any(|table| reader.words.key(table, words).is_some())
    };
    let last = members.last().map(|last| reader.without_start("article", *last)).filter(|last| last.0.len() > 1);
    let noun = last.map(|last| last.split_at(1)).filter(|(modifier, _)| is_modifier(*modifier)).map(|(_, noun)| noun.0);
    let whole = |member: &Phrase| {
        [member.0, noun.filter(|_| is_modifier(reader.without_start("article", *member))).unwrap_or_default()].concat()
    };
    members.iter().map(whole).collect()
}

/// `The first two check boxes`.
fn run_of(reader: &mut Reader, fit: &Fit) -> Read<Vec<Thing>> {
    if let Some(outcome) = reader.reword(fit, |reader, phrase| subjects(reader, "and", phrase)) {
        return outcome;
    }
    let (count, mut any) = (amount::count(reader, fit.part("count"))?, subject(reader, fit.part("rest"))?);
    if any.kind.is_none() && reader.words.is("entries", Phrase(&[Token::word(&any.label)])) {
        any = Thing { kind: Some(WidgetKind::Item), place: any.place, ..Thing::default() };
    }
    let nth = |at: i32| Thing { index: Some(if fit.key == "first" { at } else { !at }), ..any.clone() };
    let is_run = any.kind.is_some() && any.label.is_empty() && any.index.is_none() && (2..=MAX_RUN).contains(&count);
    is_run.then(|| (0..count as i32).map(nth).collect()).ok_or(PhraseError::NoFit)
}
