//! The built-in planner's grammar. Its wordings are in the [vocabulary](crate::vocabulary), and here is what they mean.
//!
//! A sentence is understood whole or not at all: every word must be taken by a pattern, and a word that could change
//! the meaning never becomes part of a label.

mod amount;
mod blinking;
mod clauses;
mod comparison;
mod contents;
mod count;
mod earlier;
mod error;
mod expectation;
mod first_step;
mod goal;
mod intent;
mod listing;
mod names;
mod notice;
mod noun;
mod opening;
mod order;
mod place;
mod predicate;
mod reader;
mod setting;
mod sharing;
mod shown;
mod state;
mod target;
#[cfg(test)]
mod tests;
mod thing;
mod typing;
mod value;

pub use error::PhraseError;
pub use intent::{Intent, Target};
pub use reader::Context;
use reader::{Reader, Strictness};

use crate::config::BenchConfig;
use crate::step::Check;
use crate::vocabulary::{self, Phrase};

pub struct Meaning<T> {
    pub parts: Vec<T>,
    /// It takes a description for a name. A model would do better.
    pub is_guess: bool,
    /// It says "it" or "the value", and so means something else after another sentence.
    pub refers_back: bool,
    /// For the next sentence.
    pub context: Context,
}

/// The error says which part was not understood.
pub fn goal(sentence: &str, config: &BenchConfig, context: &Context) -> Result<Meaning<Intent>, PhraseError> {
    let mut meaning = understand(sentence, config, context, clauses::parse)?;
    meaning.context.first_step.note_goal(&meaning.parts);
    Ok(meaning)
}

pub fn expectation(sentence: &str, config: &BenchConfig, context: &Context) -> Result<Meaning<Check>, PhraseError> {
    let mut meaning = understand(sentence, config, context, expectation::parse)?;
    meaning.context.first_step.note_checks(&meaning.parts);
    Ok(meaning)
}

fn understand<T>(
    sentence: &str,
    config: &BenchConfig,
    context: &Context,
    parse: fn(&mut Reader, Phrase) -> Result<Vec<T>, PhraseError>,
) -> Result<Meaning<T>, PhraseError> {
    let (tokens, mut objection) = (vocabulary::split(sentence)?, None::<(usize, PhraseError)>);
    // A terse reading in one language must not go before a full one in another.
    let languages = |strictness| config.vocabulary.languages().iter().map(move |language| (language, strictness));
    for (language, strictness) in
        [Strictness::Full, Strictness::Terse, Strictness::AnyLabel].into_iter().flat_map(languages)
    {
        if strictness == Strictness::AnyLabel && language.capitalises_nouns {
            continue;
        }
        let mut reader = Reader::new(config, language, context.clone(), strictness);
        reader.may_be_bare = reader.is_terse() && Phrase(&tokens).statements().count() == 1;
        let is_retry = strictness != Strictness::Full;
        let statements = Phrase(&tokens).statements().map(|statement| parse(&mut reader, statement));
        match statements.collect::<Result<Vec<_>, _>>() {
            _ if reader.words.is_exhausted() && is_retry => break,
            _ if reader.words.is_exhausted() => return Err(PhraseError::TooIntricate),
            Ok(parts) if parts.is_empty() => return Err(PhraseError::Empty),
            Ok(parts) => return Ok(reader.into_meaning(parts.into_iter().flatten().collect())),
            Err(_) if is_retry => {}
            // The language that has most of its small words is the one that it was written in.
            Err(error) => {
                let known = tokens.chunks(1).filter(|word| reader.words.is("reserved", Phrase(word))).count();
                objection = objection.filter(|(most, _)| *most >= known).or(Some((known, error)));
            }
        }
    }
    Err(objection.map_or(PhraseError::Empty, |(_, error)| error))
}
