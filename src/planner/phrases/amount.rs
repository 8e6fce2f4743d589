//! Numbers, comparisons, durations and counts.

use vision::text::is_unit;

use super::reader::{Read, Reader};
use super::{PhraseError, names};
use crate::step::value_test::Origin;
use crate::step::{PlanDuration, Scalar, ValueTest};
use crate::vocabulary::{Fit, Phrase};

/// What "about" allows: points of a percentage, and a share of any other number.
pub const ABOUT_PERCENT: f64 = 5.0;
const ABOUT_SHARE: f64 = 0.075;
const MAX_COUNT: u32 = 1000;

/// `22.5 °C`, `one degree` or `${t + 1}`.
pub fn measure(reader: &Reader, phrase: Phrase) -> Read<(Scalar, Option<String>)> {
    let not_a_number = || PhraseError::NotANumber { phrase: phrase.to_string() };
    let spelt = |length: usize| {
        let (number, rest) = phrase.split_at(length);
        Some((
            reader.words.key("number", number).filter(|_| !reader.is_name(number))?.to_string(),
            if rest.is_empty() { String::new() } else { rest.words()? },
        ))
    };
    let (digits, unit) = (phrase.text().and_then(|text| names::number_and_rest(&text)))
        .or_else(|| (1..=phrase.0.len().min(2)).rev().find_map(spelt))
        .ok_or_else(not_a_number)?;
    let symbol =
        reader.config.vocabulary.meaning("unit", &unit).or((unit.is_empty() || is_unit(&unit)).then_some(&unit));
    let symbol = symbol.ok_or_else(not_a_number)?;
    Ok((names::number(digits)?, (!symbol.is_empty()).then(|| symbol.into())))
}

pub fn duration(reader: &Reader, phrase: Phrase) -> Read<PlanDuration> {
    let spelt = || measure(reader, phrase).ok().and_then(|(number, unit)| format!("{number}{}", unit?).parse().ok());
    let written = phrase.words().and_then(|words| words.parse().ok());
    written.or_else(spelt).ok_or_else(|| PhraseError::NotADuration { limit: phrase.to_string() })
}

/// "A dialog" is not "exactly one dialog".
pub fn count(reader: &Reader, phrase: Phrase) -> Read<u32> {
    match measure(reader, phrase) {
        Ok((Scalar::Number(count), None))
            if count.fract() == 0.0
                && (0.0..=f64::from(MAX_COUNT)).contains(&count)
                && !reader.words.is("article", phrase) =>
        {
            Ok(count as u32)
        }
        _ => Err(PhraseError::NoFit),
    }
}

/// How often, where the pattern says so and that is more than once.
pub fn times(reader: &Reader, fit: &Fit) -> Read<Option<u32>> {
    let Some(key) = fit.key_in("times") else { return Ok(None) };
    match key.parse().or_else(|_| count(reader, fit.part("count")))? {
        0 => Err(PhraseError::NoFit),
        count => Ok(Some(count).filter(|count| *count > 1)),
    }
}

/// A number, a comparison or a level. Anything else is an error.
pub fn numeric(reader: &mut Reader, phrase: Phrase) -> Read<ValueTest> {
    let level =
        reader.words.key("level", phrase).filter(|_| !reader.is_name(phrase)).and_then(|key| key.split_once(".."));
    if let Some((Ok(low), Ok(high))) = level.map(|(low, high)| (low.parse::<f64>(), high.parse::<f64>())) {
        let percent = if low == 0.0 {
            low
        } else if high == 100.0 {
            high
        } else {
            (low + high) / 2.0
        };
        return Ok(ValueTest {
            percent: Some(Scalar::Number(percent)),
            tolerance: (high - percent).max(percent - low),
            measured_from: origin_of(reader, phrase),
            ..ValueTest::default()
        });
    }
    reader.first("amounts", phrase, comparison).or_else(|error| {
        let (number, unit) = measure(reader, phrase).map_err(|own| error.or(own))?;
        Ok(match unit.as_deref() {
            Some("%") => ValueTest { percent: Some(number), ..ValueTest::default() },
            _ => ValueTest { number: Some(number), unit, ..ValueTest::default() },
        })
    })
}

/// "The far right" is a place, where "the maximum" is a value.
fn origin_of(reader: &Reader, level: Phrase) -> Option<Origin> {
    let key = level.0.chunks(1).find_map(|word| reader.words.key("origin", Phrase(word)))?;
    serde_json::from_value(key.into()).ok()
}

fn comparison(reader: &mut Reader, fit: &Fit) -> Read<ValueTest> {
    let none = ValueTest::default();
    if fit.key == "between" {
        let ((min, low_unit), (max, unit)) = (measure(reader, fit.part("low"))?, measure(reader, fit.part("high"))?);
        return Ok(ValueTest { min: Some(min), max: Some(max), unit: unit.or(low_unit), ..none });
    } else if let "about" | "tolerance" | "exactly" = fit.key {
        let test = numeric(reader, fit.part("amount"))?;
        let tolerance = match (fit.key, test.number.as_ref().or(test.percent.as_ref()).ok_or(PhraseError::NoFit)?) {
            ("exactly", _) => 0.0,
            ("tolerance", _) => measure(reader, fit.part("tolerance"))?.0.number().ok_or(PhraseError::NoFit)?.abs(),
            _ if test.percent.is_some() => ABOUT_PERCENT,
            (_, number) => number.number().map_or(1.0, |number| (number.abs() * ABOUT_SHARE * 100.0).round() / 100.0),
        };
        let measured_from = test
            .measured_from
            .or(fit.words("origin").and_then(|word| origin_of(reader, word)).filter(|_| test.percent.is_some()));
        return Ok(ValueTest { tolerance: tolerance.max(test.tolerance), measured_from, ..test });
    }
    let (bound, unit) = measure(reader, fit.part("amount"))?;
    let (bound, none) = (Some(bound), ValueTest { unit, ..none });
    Ok(match fit.key {
        "at_least" => ValueTest { min: bound, ..none },
        "at_most" => ValueTest { max: bound, ..none },
        "more_than" => ValueTest { more_than: bound, ..none },
        _ => ValueTest { less_than: bound, ..none },
    })
}

/// What a widget may hold: an amount, or else a text.
pub fn value(reader: &mut Reader, phrase: Phrase) -> Read<ValueTest> {
    let text = |text: String| ValueTest { value: Some(text), ..ValueTest::default() };
    let phrase = reader.words.fits("literal", phrase).first().map_or(phrase, |fit| fit.part("rest"));
    match phrase.quoted() {
        Some(quoted) => Ok(text(quoted.into())),
        None => numeric(reader, phrase).or_else(|error| {
            let (label, is_loose) =
                names::label(reader, phrase).map_err(|own| if error.is_final() { error } else { own })?;
            // "Is given" and "is animated" say something about a value. "Is running" may be one.
            let is_verb = ["ed", "ing", "en", "s"].iter().any(|ending| label.ends_with(ending))
                && label.chars().all(char::is_alphabetic)
                && !is_unit(&label);
            let is_word = phrase.0.len() == 1
                && !is_verb
                && !reader.words.language.capitalises_nouns
                && ["state", "color"].iter().all(|table| reader.words.key(table, phrase).is_none())
                && !["gone", "no_value"].iter().any(|list| reader.words.is(list, phrase));
            // "Is higher than before" and "is working" are no texts.
            if label.starts_with(char::is_lowercase) && !is_word && !reader.words.is("status", phrase) {
                return Err(PhraseError::TextOrDescription { thing: phrase.to_string() });
            }
            reader.state.is_guess |= is_loose && label.starts_with(char::is_lowercase);
            Ok(text(label))
        }),
    }
}
