//! Statements that share their subject, and subjects that share what is said of them.

use super::expectation::clause;
use super::reader::{Read, Reader};
use super::{PhraseError, listing, names};
use crate::step::Check;
use crate::vocabulary::{Phrase, Token};

/// In `The switch is on and has turned blue`, the second statement is about the switch too.
pub fn with_subject(reader: &Reader, first: Phrase, statement: Phrase) -> Option<Vec<Token>> {
    let begins_with_verb = statement.0.len() > 1 && is_verb(reader, statement.split_at(1).0);
    begins_with_verb.then(|| [&subject_of(reader, first), statement.0].concat())
}

/// In `The bar is amber and shorter than the Oil bar`, the verb is shared too.
pub fn with_subject_and_verb(reader: &Reader, first: Phrase, rest: Phrase) -> Option<Vec<Token>> {
    let is_complement =
        (1..rest.0.len().min(3)).any(|length| reader.words.is("complement_start", rest.split_at(length).0));
    let subject = subject_of(reader, first);
    let verb = Token::word(if subject != [Token::last_subject()] { "are" } else { "is" });
    (is_complement && !reader.is_name(rest)).then(|| [&subject[..], &[verb], rest.0].concat())
}

/// Several subjects must be named again, as "it" is only the last of them.
fn subject_of(reader: &Reader, statement: Phrase) -> Vec<Token> {
    let verb = statement.0.chunks(1).position(|word| is_verb(reader, Phrase(word)));
    let subjects = statement.split_at(verb.unwrap_or(0)).0;
    let are_several = !reader.cuts("conjunction", subjects).is_empty() || reader.words.key("pair", subjects).is_some();
    if are_several { subjects.0.to_vec() } else { vec![Token::last_subject()] }
}

/// `Bass, Mid and Treble are all at 0`.
pub fn of_each(reader: &mut Reader, statement: Phrase) -> Read<Vec<Check>> {
    let verb = statement.0.chunks(1).skip(1).position(|word| is_verb(reader, Phrase(word)));
    let (subjects, predicate) = statement.split_at(1 + verb.ok_or(PhraseError::NoFit)?);
    if !reader.words.is("plural_verb", predicate.split_at(1).0) {
        return Err(PhraseError::NoFit);
    }
    let things = listing::subjects(reader, "and", reader.without_end("each", subjects))?;
    // What tells them apart would be forgotten.
    if things.len() < 2 || things.iter().any(|thing| thing.color.is_some() || thing.only.is_some()) {
        return Err(PhraseError::NoFit);
    }
    let is_each = |at: usize| at < 3 && reader.words.is("each", Phrase(&predicate.0[at..=at]));
    let said = (0..predicate.0.len()).filter(|at| !is_each(*at)).map(|at| predicate.0[at].clone());
    let said: Vec<Token> = [Token::last_subject()].into_iter().chain(said).collect();
    // `Minimum and Maximum are 0 and 20`.
    let (start, rest) = Phrase(&said).split_at(said.len().min(2));
    let values = Some(reader.listed("and", rest)).filter(|values| {
        values.len() == things.len()
            && values.iter().all(|value| value.words().is_some_and(|words| names::quantity(&words).is_some()))
    });
    let mut checks = Vec::new();
    for (at, thing) in things.iter().enumerate() {
        reader.mention(thing);
        let own = values.as_ref().map_or(said.clone(), |values| [start.0, values[at].0].concat());
        checks.extend(clause(reader, Phrase(&own))?);
    }
    Ok(checks)
}

fn is_verb(reader: &Reader, word: Phrase) -> bool {
    !word.0[0].is_capitalised() && reader.words.is("finite_verb", word)
}
