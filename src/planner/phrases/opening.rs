//! The first word of a sentence, such as `First` or `Continue`, may mean nothing, or tell which thing is meant.

use super::reader::Reader;
use crate::vocabulary::{Phrase, Token};

/// The statement, in a form whose first word cannot be dropped if it is a part of the subject.
pub fn of_statement(reader: &Reader, statement: Phrase) -> Vec<Token> {
    let mut words = statement.0.to_vec();
    if begins_with_label(reader, statement) {
        words[0].keyword.clear();
    } else if begins_with_ordinal(reader, statement) {
        let ordinal = Token::word(&words[0].text.to_lowercase());
        words.splice(..1, [Token::word("the"), ordinal]);
    }
    words
}

/// The same for a goal, where only one such as `First box is ticked` begins with its subject.
pub fn of_goal(reader: &Reader, goal: Phrase) -> Vec<Token> {
    let is_passive =
        is_noun(reader, word(goal, 1)) && (2..goal.0.len()).any(|at| reader.words.is("finite_verb", word(goal, at)));
    if is_passive { of_statement(reader, goal) } else { goal.0.to_vec() }
}

/// As `First Item`, `First name`, `Next greyed out` and `Continue button` do.
fn begins_with_label(reader: &Reader, statement: Phrase) -> bool {
    let (words, [first, next]) = (&reader.words, [0, 1].map(|at| word(statement, at)));
    if next.is_empty() || !first.0[0].is_capitalised() {
        return false;
    }
    let rest = statement.split_at(1).1;
    let is_whole_name = reader.is_name(rest)
        || words.is("finite_verb", next)
        || words.key("complement", rest).is_some()
        || words.key("quantity", statement.split_at(2).0).is_some();
    let is_said_of = |own: Phrase| {
        !reader.is_name(own)
            && (["finite_verb", "adverb", "negation", "shown"].iter().any(|list| words.is(list, own))
                || words.key("state", own).is_some())
    };
    let is_on_widget = matches!(words.key("kind", next), Some("button" | "tab" | "checkbox" | "radio" | "control"));
    words.is("sequence", first) && is_whole_name
        || words.is("usual_label", first) && is_on_widget && is_said_of(word(statement, 2))
}

/// As `First box` and `First and second box` do. A whole subject follows in `First the dialog opens`.
fn begins_with_ordinal(reader: &Reader, statement: Phrase) -> bool {
    let is_ordinal = |own: Phrase| reader.words.key("ordinal", own).is_some();
    let is_listed = reader
        .cuts("listing", statement)
        .first()
        .is_some_and(|(first, rest)| is_ordinal(*first) && is_ordinal(word(reader.without_start("article", *rest), 0)));
    let [first, next] = [0, 1].map(|at| word(statement, at));
    let is_subject_next = next.0.iter().all(|own| own.is_quoted || own.keyword == ",")
        || reader.is_name(next)
        || ["article", "definite", "subject", "actor", "verify", "asking", "negation"]
            .iter()
            .any(|list| reader.words.is(list, next));
    is_listed || reader.words.is("sequence", first) && (is_ordinal(first) && !is_subject_next || is_noun(reader, next))
}

fn is_noun(reader: &Reader, word: Phrase) -> bool {
    ["kind", "one", "entry"].iter().any(|table| reader.words.key(table, word).is_some())
}

/// Empty beyond the end.
fn word(phrase: Phrase<'_>, at: usize) -> Phrase<'_> {
    Phrase(phrase.0.get(at..=at).unwrap_or_default())
}
