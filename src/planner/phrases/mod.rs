//! The built-in planner's grammar. A sentence is understood whole or not at all: every word must
//! be taken by a rule, and a word that could change the meaning never becomes part of a label.

mod error;
mod expectation;
mod goal;
mod names;
#[cfg(test)]
mod tests;
mod tokens;

pub use error::PhraseError;
pub use goal::Intent;
pub use names::Target;

use crate::config::BenchConfig;
use crate::step::Check;

/// The error says which part was not understood.
pub fn goal(sentence: &str, config: &BenchConfig) -> Result<Vec<Intent>, PhraseError> {
    goal::parse(tokens::Phrase(&tokens::split(sentence)?), config)
}

pub fn expectation(sentence: &str, config: &BenchConfig) -> Result<Vec<Check>, PhraseError> {
    expectation::parse(tokens::Phrase(&tokens::split(sentence)?), config)
}
