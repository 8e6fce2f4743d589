//! Expectations that compare a value with what it was, or with another.

use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, amount, noun, value};
use crate::step::{Check, Scalar, ValueTest, WidgetKind, value_test};
use crate::vocabulary::Fit;

pub fn changed(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let thing = noun::subject(reader, fit.part("thing"))?;
    let is_slider = thing.kind == Some(WidgetKind::Slider) || fit.words("sideways").is_none();
    let context = &reader.state.context;
    let is_too_long_ago = fit.words("first_step").is_some() && !context.first_step.is_before_last_action();
    if context.is_noted_late || is_too_long_ago || !is_slider {
        return Err(PhraseError::NoFit);
    }
    let (by, unit) = fit.words("amount").map(|words| amount::measure(reader, words)).transpose()?.unzip();
    let change = match (fit.key, by) {
        ("unchanged", _) => Scalar::Number(0.0),
        ("rose", by) => by.unwrap_or(Scalar::Text(value_test::UP.into())),
        (_, by) => by.map_or(Scalar::Text(value_test::DOWN.into()), Scalar::negated),
    };
    let measured_from = fit.words("sideways").map(|_| value_test::Origin::Left);
    value::valued(
        reader,
        &thing,
        ValueTest { change: Some(change), measured_from, unit: unit.flatten(), ..ValueTest::default() },
    )
}

/// `The value rises from 5 to 8`.
pub fn moved(reader: &mut Reader, fit: &Fit) -> Read<Vec<Check>> {
    let (from, to) = (amount::measure(reader, fit.part("old"))?.0, amount::measure(reader, fit.part("value"))?);
    let change =
        to.0.number()
            .zip(from.number())
            .map(|(to, from)| Scalar::Number(((to - from) * 1e6).round() / 1e6))
            .ok_or(PhraseError::NoFit)?;
    let thing = noun::subject(reader, fit.part("thing"))?;
    let changed =
        value::valued(reader, &thing, ValueTest { change: Some(change), unit: to.1, ..ValueTest::default() })?;
    let reached = amount::numeric(reader, fit.part("value"))?;
    Ok(vec![value::valued(reader, &thing, reached)?, changed])
}

/// `The Oil bar is higher than the Fuel bar`.
pub fn compared(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    // "Below the maximum value" would else be taken for a place.
    let is_bound = fit.key != "same" && reader.words.key("bound", fit.part("other")).is_some();
    if !is_bound && reader.attempt(|reader| amount::numeric(reader, fit.part("other"))).is_ok() {
        return Err(PhraseError::NoFit);
    }
    let (thing, other) = (noun::subject(reader, fit.part("thing"))?, noun::subject(reader, fit.part("other"))?);
    // One dial is smaller than another whatever they show.
    let is_dial = |thing: &Thing| thing.is_dial(&reader.config.vocabulary);
    if fit.words("size").is_some() && (is_dial(&thing) || is_dial(&other)) {
        return Err(PhraseError::NoFit);
    }
    // "The mode equals Eco" is about a text.
    let has_value = |thing: &Thing| {
        thing.kind.map_or(
            fit.key != "same" || thing.label.contains(' ') || fit.words("same").is_some(),
            WidgetKind::has_value,
        )
    };
    if !has_value(&other) || other.is_quoted && fit.key == "same" && other.kind.is_none() {
        return Err(PhraseError::NoFit);
    }
    let (other, none) = (Some(other.as_widget(WidgetKind::Readout).into()), ValueTest::default());
    let test = match fit.key {
        "higher" => ValueTest { higher_than: other, ..none },
        "lower" => ValueTest { lower_than: other, ..none },
        _ => ValueTest { same_as: other, ..none },
    };
    value::valued(reader, &thing, test)
}

/// `The needle agrees with the digits`, both of one dial.
pub fn agrees(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let dial = noun::subject(reader, fit.part("thing"))?;
    if !dial.is_dial(&reader.config.vocabulary) {
        return Err(PhraseError::NoFit);
    }
    let dial = Thing { kind: Some(WidgetKind::Gauge), ..dial };
    value::valued(reader, &dial, ValueTest { same_as: Some(dial.query().into()), ..ValueTest::default() })
}
