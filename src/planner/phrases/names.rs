//! Labels, signals and the values of signals.

use vision::text::{is_unit, normalise};

use super::PhraseError;
use super::reader::{Read, Reader, Strictness};
use crate::config::{SignalRef, find_named};
use crate::step::{Scalar, template};
use crate::vocabulary::{Matcher, Phrase, Token};

const MAX_UNQUOTED_LABEL: usize = 5;

/// The text, and whether it may be a description.
pub fn label(reader: &Reader, phrase: Phrase) -> Read<(String, bool)> {
    let is_verb = phrase.0.len() == 1 && !phrase.0[0].is_capitalised() && reader.words.is("finite_verb", phrase);
    if is_verb && reader.words.key("kind", phrase).is_none() || phrase.0.contains(&Token::last_subject()) {
        return Err(PhraseError::NoFit);
    }
    // `It pops` and `the tank's` are parts of a sentence.
    let (first, last) = (phrase.split_at(phrase.0.len().min(1)).0, phrase.split_at(phrase.0.len().saturating_sub(1)).1);
    let is_statement = phrase
        .0
        .chunks(1)
        .skip(1)
        .any(|word| !word[0].is_capitalised() && reader.words.is("never_label", Phrase(word)));
    if is_statement
        || phrase.0.len() > 1
            && (reader.words.key("possessive", last).is_some()
                || first.0[0].is_initial && reader.words.is("subject", first))
    {
        return Err(PhraseError::NoFit);
    }
    // `Push Buttons abwählen` is no English.
    if phrase.0.last().is_some_and(|last| {
        !last.is_capitalised() && !last.is_quoted && reader.config.vocabulary.is("infinitive", &last.text)
    }) {
        return Err(PhraseError::NoFit);
    }
    plain_label(reader, phrase).or_else(|error| any_label(reader, phrase).ok_or(error))
}

/// Unless it is a person's name, it counts as a description, so that all of its words must be on the screen and its absence proves nothing.
fn any_label(reader: &Reader, phrase: Phrase) -> Option<(String, bool)> {
    let is_grammar = |word: &[Token]| {
        let lists = ["finite_verb", "negation", "article", "listing", "clause_word", "shown"];
        !reader.is_name(Phrase(word))
            && (lists.iter().any(|list| reader.words.is(list, Phrase(word)))
                || ["state", "number"].iter().any(|table| reader.words.key(table, Phrase(word)).is_some()))
    };
    // `Pepin the Short`.
    let is_epithet = matches!(phrase.0, [_, middle, last] if middle.keyword == "the" && last.is_capitalised())
        && ["finite_verb", "tap", "open"].iter().all(|list| !reader.words.is(list, phrase.split_at(1).0));
    // `Death of a Salesman` and `Rotate by 60°`.
    let is_in_title = |word: &[Token]| {
        !word[0].text.starts_with(char::is_lowercase)
            || ["article", "linking"].iter().any(|list| reader.words.is(list, Phrase(word)))
    };
    let (start, last) = phrase.split_at(phrase.0.len().saturating_sub(1));
    let is_title =
        phrase.0.len() > 3 && phrase.0.chunks(1).all(is_in_title) && reader.is_name(last) && reader.is_name(phrase);
    // `Last saved by`.
    let ends_in_participle = start.0.last().is_some_and(|word| word.text.ends_with("ed"));
    let is_label = reader.strictness == Strictness::AnyLabel
        && (2..=MAX_UNQUOTED_LABEL + usize::from(is_title)).contains(&phrase.0.len())
        && (ends_in_participle || !reader.words.is("dangling", last))
        && (phrase.0[0].is_capitalised() || matches!(phrase.0, [_, middle, _] if middle.keyword == "of"))
        && (is_epithet || is_title || !phrase.0.chunks(1).any(is_grammar));
    phrase.words().filter(|_| is_label).map(|text| (text, !is_epithet))
}

fn plain_label(reader: &Reader, phrase: Phrase) -> Read<(String, bool)> {
    if let Some(text) = phrase.quoted() {
        return Ok((text.into(), false));
    }
    let text = phrase.words().ok_or_else(|| PhraseError::NotALabel { phrase: phrase.to_string() })?;
    let (words, is_capitalised) = (&reader.words, !text.starts_with(char::is_lowercase));
    // The capital of `No error is shown` is the sentence's, and marks no label.
    if let Some(word) = phrase.0.first().filter(|first| first.is_initial && words.is("negation", phrase.split_at(1).0))
    {
        return Err(PhraseError::ReservedWord { word: word.text.clone(), phrase: phrase.to_string() });
    }
    let is_word_of_sentence = phrase.0[0].is_initial || !is_capitalised && words.is("pronoun", phrase);
    if ["article", "pronoun"].iter().any(|list| words.is(list, phrase))
        && phrase.0[0].text.len() > 1
        && is_word_of_sentence
    {
        return Err(PhraseError::NoFit);
    }
    let is_quantity = reader.config.vocabulary.meaning("quantity", &text).is_some() && !reader.is_name(phrase);
    if is_quantity
        || !reader.is_name(phrase)
            && words.key("icon", phrase).is_some()
            && !(is_capitalised && phrase.0.len() == 1 && text.contains(char::is_alphabetic))
    {
        return Ok((text, true));
    }
    // The capital of "Driver temperature" may be only the sentence's.
    let last = phrase.split_at(phrase.0.len() - 1).1;
    if phrase.0.len() > 2 && words.is("dangling", last) && !last.0[0].is_capitalised() {
        return Err(PhraseError::ReservedWord { word: last.0[0].text.clone(), phrase: phrase.to_string() });
    }
    let is_owned_quantity =
        phrase.0[0].is_initial && !last.0[0].is_capitalised() && words.key("quantity", last).is_some();
    // So may that of "Valve V3", where the screen says only V3.
    let is_tag = |text: &str| {
        text.starts_with(char::is_uppercase) && text.ends_with(char::is_numeric) && !text.contains(char::is_lowercase)
    };
    let is_tagged = matches!(phrase.0, [first, tag] if first.is_initial && first.text.contains(char::is_lowercase) && is_tag(&tag.text));
    let mut is_loose = !is_capitalised || words.language.capitalises_nouns || is_owned_quantity || is_tagged;
    // One capitalised word cannot qualify anything: "Tap Next", "Select Red".
    for word in
        phrase.0.chunks(1).map(Phrase).filter(|word| {
            !(reader.is_name(*word) || is_capitalised && phrase.0.len() == 1 && word.0[0].is_capitalised())
        })
    {
        let is_linking = words.is("linking", word) || words.key("zone", word).is_some() && !is_capitalised;
        // "Select all" and "Acknowledge all" are buttons.
        let ends_label = is_capitalised && phrase.0.len() == 2 && std::ptr::eq(word.0, last.0) && words.is("all", word);
        if ends_label || phrase.0.len() == 1 && text == "=" {
            continue;
        }
        // "Fast chargers only" may be a label, and "rear left tyre" is a name.
        let is_side =
            words.key("zone", word).is_some() && phrase.0.chunks(1).any(|other| words.is("axle", Phrase(other)));
        if is_side || is_capitalised && phrase.0.len() > 1 && std::ptr::eq(word.0, last.0) && words.is("only", word) {
            is_loose = true;
            continue;
        }
        let has_meaning =
            words.is("reserved", word) || words.key("color", word).is_some() || words.key("ordinal", word).is_some();
        let is_inner_link = is_linking
            && is_capitalised
            && phrase.0.len() == 3
            && std::ptr::eq(word.0, &phrase.0[1..2])
            && !last.0[0].is_capitalised();
        if words.key("number", word).is_some() && phrase.0.len() > 1
            || reader.is_terse() && !is_inner_link && is_grammar(reader, word)
        {
            return Err(PhraseError::ReservedWord { word: word.0[0].text.clone(), phrase: phrase.to_string() });
        }
        let is_first_word = word.0[0].is_initial
            && !(words.language.capitalises_nouns && phrase.0.len() > 1)
            && word.0[0].text.contains(char::is_alphanumeric)
            && !words.is("article", word)
            && !words.is("negation", word);
        if (has_meaning && !is_first_word) || is_linking && !is_capitalised {
            return Err(PhraseError::ReservedWord { word: word.0[0].text.clone(), phrase: phrase.to_string() });
        }
        is_loose |= is_linking && !is_first_word;
    }
    if phrase.0.len() > MAX_UNQUOTED_LABEL {
        Err(PhraseError::LabelTooLong { phrase: phrase.to_string() })
    } else {
        Ok((text, is_loose))
    }
}

/// With words left out, little else tells where a label ends, or in which language the sentence is.
fn is_grammar(reader: &Reader, word: Phrase) -> bool {
    let languages = reader.config.vocabulary.languages().iter().map(Matcher::new);
    let lists: &[&str] =
        if word.0[0].is_initial { &["article", "verbs"] } else { &["reserved", "linking", "verbs", "adverb"] };
    languages.into_iter().any(|words| lists.iter().any(|list| words.is(list, word)))
}

pub struct NamedSignal<'a> {
    /// As steps name it.
    pub name: String,
    pub found: SignalRef<'a>,
}

pub fn signal<'a>(reader: &Reader<'a>, phrase: Phrase) -> Option<NamedSignal<'a>> {
    let (config, phrase) = (reader.config, reader.without_start("article", phrase));
    let text = reader.without_end("signal", reader.without_start("signal", phrase)).text()?;
    let name = find_named(&config.aliases, &text).map_or(text, |(_, alias)| alias.signal.clone());
    let name = if config.catalog.has(&name) { name } else { config.catalog.find_by_words(&name)?.into() };
    Some(NamedSignal { found: config.catalog.find(&name).ok()?, name })
}

/// A number or a variable at the start of `text`, and the unit after it.
pub fn quantity(text: &str) -> Option<(String, String)> {
    let (number, unit) = number_and_rest(text)?;
    (unit.is_empty() || is_unit(&unit)).then_some((number, unit))
}

pub fn number_and_rest(text: &str) -> Option<(String, String)> {
    let text = normalise(text);
    let end = match text.strip_prefix("${") {
        Some(_) => text.find('}')? + 1,
        None => text.find(|c: char| !c.is_ascii_digit() && !"+-.,".contains(c)).unwrap_or(text.len()),
    };
    let (number, rest) = (&text[..end], text[end..].trim());
    (template::has_placeholder(number) || number.replace(',', ".").parse::<f64>().is_ok())
        .then(|| (number.into(), rest.into()))
}

pub fn number(digits: String) -> Read<Scalar> {
    if digits.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3) {
        return Err(PhraseError::AmbiguousComma { number: digits });
    }
    Ok(digits.replace(',', ".").parse().map_or(Scalar::Text(digits), Scalar::Number))
}

/// A value for `signal`. A unit in the sentence must be the signal's: nothing is converted.
pub fn value(phrase: Phrase, signal: &NamedSignal) -> Read<Scalar> {
    let text = phrase.text().ok_or_else(|| PhraseError::NotAValue { phrase: phrase.to_string() })?;
    let signal = signal.found.signal;
    let Some((digits, unit)) = quantity(&text) else {
        let name = Scalar::Text(text);
        return signal.raw(&name).map(|_| name).map_err(PhraseError::from);
    };
    let plain = |unit: &str| {
        normalise(unit).to_lowercase().replace("kph", "km/h").replace("deg", "").replace(['°', ' ', '_'], "")
    };
    if !unit.is_empty() && !signal.unit.is_empty() && plain(&unit) != plain(&signal.unit) {
        return Err(PhraseError::WrongUnit { signal: signal.name.clone(), expected: signal.unit.clone(), unit });
    }
    number(digits)
}
