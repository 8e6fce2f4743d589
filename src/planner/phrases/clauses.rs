//! Cutting a goal into its clauses.

use super::PhraseError;
use super::goal::meaning;
use super::intent::Intent;
use super::opening;
use super::place::Place;
use super::reader::{Read, Reader};
use crate::vocabulary::{Phrase, Token};

pub fn parse(reader: &mut Reader, statement: Phrase) -> Read<Vec<Intent>> {
    reader.state.place = Place::default();
    match clauses(reader, statement) {
        Err(error) if reader.may_be_bare && !error.is_final() => reader.first("bare_goals", statement, meaning),
        Err(error) if !error.is_final() && !reader.is_terse() => {
            Err(objection_to_start(reader, statement).unwrap_or(error))
        }
        outcome => outcome,
    }
}

/// Where only the first clause is at fault, the message is about that one.
fn objection_to_start(reader: &mut Reader, statement: Phrase) -> Option<PhraseError> {
    let (first, rest) = *reader.cuts("join", statement).first()?;
    let objection = reader.attempt(|reader| clause(reader, first)).err()?;
    reader.attempt(|reader| clauses(reader, rest)).is_ok().then_some(objection)
}

/// Two clauses go before one, whose list could take the second for a label.
pub(super) fn clauses(reader: &mut Reader, statement: Phrase) -> Read<Vec<Intent>> {
    let mut objection = PhraseError::NoFit;
    for (first, rest) in reader.cuts("join", statement) {
        let both = reader.attempt(|reader| {
            let done =
                clause(reader, first).map_err(|error| if error.is_final() { error } else { PhraseError::NoFit })?;
            let rest = match (reader.attempt(|reader| clauses(reader, rest)), with_verb_of(reader, statement, rest)) {
                (Err(error), Some(whole)) if !error.is_final() => clauses(reader, Phrase(&whole)).map_err(|_| error)?,
                (outcome, _) => outcome?,
            };
            Ok([done, rest].concat())
        });
        match both {
            Err(error) if !error.is_final() => objection = objection.or(error),
            outcome => return outcome,
        }
    }
    clause(reader, statement).map_err(|own| objection.or(own))
}

/// A verb is said once for all in `Press 1, 2, +` and `Type "a" into X and "b" into Y`. `Tap Save and Exit` may be one label.
fn with_verb_of(reader: &Reader, statement: Phrase, rest: Phrase) -> Option<Vec<Token>> {
    let is_verb = |start: &Phrase| reader.words.key("shared_verb", *start).is_some();
    let verb = (1..statement.0.len().min(7)).rev().map(|length| statement.split_at(length).0).find(is_verb)?;
    let (next, is_typed) = (rest.0.first()?, reader.words.key("shared_verb", verb) == Some("type"));
    let is_key = next.text.chars().count() <= 2 && !next.text.starts_with(char::is_lowercase);
    let is_listed = statement.0.iter().any(|token| token.keyword == ",") && next.is_capitalised();
    let is_next_thing = next.is_quoted || is_key || is_listed || reader.words.is("article", rest.split_at(1).0);
    let has_field = !reader.cuts("into", rest).is_empty();
    (if is_typed { has_field } else { is_next_thing }).then(|| [verb.0, rest.0].concat())
}

pub(super) fn clause(reader: &mut Reader, clause: Phrase) -> Read<Vec<Intent>> {
    let intents = reader.first_or_terse(["goals", "terse_goals"], Phrase(&opening::of_goal(reader, clause)), meaning);
    intents.map_err(|error| error.or(PhraseError::UnknownAction { clause: clause.to_string() }))
}
