//! Expectations that something blinks.

use serde_json::json;
use vision::color::Color;

use super::place::{self, Place};
use super::predicate::{self, Assertion, all};
use super::reader::{Read, Reader};
use super::{PhraseError, amount, listing, noun, state};
use crate::step::{Check, PlanDuration, Presence, Scalar};
use crate::util::clock::millis;
use crate::vocabulary::{Fit, Phrase};

/// `The left indicator blinks green at 1.5 Hz`.
pub fn of_one(reader: &mut Reader, fit: &Fit, color: Option<Color>) -> Read<Check> {
    let subject = fit.part("thing");
    let incomplete = || PhraseError::IncompleteBlink { subject: subject.to_string() };
    let rate = match fit.words("rate").map(|words| amount::measure(reader, words)).transpose()? {
        Some((Scalar::Number(hz), Some(unit))) if unit.eq_ignore_ascii_case("hz") => Some(json!(hz)),
        Some(_) => return Err(incomplete()),
        None => None,
    };
    let lit = match color {
        Some(color) => predicate::colored(reader, subject, &Place::default(), color, false)?,
        None if place::named(reader, subject).is_some() => return Err(incomplete()),
        None => match noun::subject(reader, subject)? {
            thing if thing.is_text() => predicate::shown(reader, &thing, Assertion::Shown)?,
            thing => state::in_state(reader, &thing, "on", false)?,
        },
    };
    match rate {
        Some(rate) => Ok(Check { blinks: Some(rate.try_into()?), ..lit }),
        None => at_any_rate(lit),
    }
}

/// `Both indicators blink together`: each blinks, and so does the state in which all are lit.
pub fn in_step(reader: &mut Reader, things: Phrase) -> Read<Vec<Check>> {
    let things = listing::subjects(reader, "and", things)?;
    let lit: Vec<Check> =
        things.iter().map(|thing| state::in_state(reader, thing, "on", false)).collect::<Read<_>>()?;
    let together = (lit.len() > 1).then(|| all(lit.clone())).ok_or(PhraseError::NoFit)?;
    lit.into_iter().chain([together]).map(at_any_rate).collect()
}

/// Whatever a person would call blinking.
fn at_any_rate(lit: Check) -> Read<Check> {
    let presence = Presence { lasting: Some(PlanDuration(millis(5000))), ..lit.presence };
    Ok(Check { blinks: Some(json!({ "hz": 1.75, "tolerance": 1.25 }).try_into()?), presence, ..lit })
}
