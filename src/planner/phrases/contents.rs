//! What is said of a value besides what it is: its colour, its unit, that it is there, or what it is not.

use vision::text::is_unit;
use vision::widget::MASK;

use super::predicate::absent;
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::value::valued;
use super::{PhraseError, amount, noun, place};
use crate::step::{Check, Color, Condition, ValueTest, WidgetKind};
use crate::vocabulary::Fit;

pub fn check(reader: &mut Reader, fit: &Fit, color: Option<Color>) -> Read<Check> {
    if place::named(reader, fit.part("thing")).is_some() {
        return Err(PhraseError::NoFit);
    }
    let thing = noun::subject(reader, fit.part("thing"))?;
    let equal_to = |text: &str| ValueTest { value: Some(text.into()), ..ValueTest::default() };
    let containing = |text: String| ValueTest { contains: Some(text), ..ValueTest::default() };
    match fit.key {
        "colored_value" if thing.kind.is_none_or(|kind| kind == WidgetKind::Readout) => {
            let test = amount::value(reader, fit.part("value"))?;
            let mut check = valued(reader, &thing, test)?;
            let Condition::Seen(seen) = &mut check.condition else { return Err(PhraseError::NoFit) };
            seen.color = color;
            Ok(check)
        }
        // Any other word may be another way to say the very thing that is denied.
        "opposite" => {
            let words = fit.key_in("opposite").unwrap_or_default().split(", ");
            let any = words.map(|words| valued(reader, &thing, equal_to(words))).collect::<Read<_>>()?;
            Ok(Condition::Any { any, at_least: None }.into())
        }
        "other_number" => {
            let (number, unit) = amount::measure(reader, fit.part("value"))?;
            let none = ValueTest { unit, ..ValueTest::default() };
            let sides = [
                ValueTest { more_than: Some(number.clone()), ..none.clone() },
                ValueTest { less_than: Some(number), ..none },
            ];
            let any = sides.into_iter().map(|test| valued(reader, &thing, test)).collect::<Read<_>>()?;
            Ok(Condition::Any { any, at_least: None }.into())
        }
        "filled" if thing.kind == Some(WidgetKind::Field) => valued(reader, &thing, equal_to("")).map(absent),
        "masked" if thing.kind.is_none_or(|kind| matches!(kind, WidgetKind::Field | WidgetKind::Checkbox)) => {
            let count = fit.words("count").map(|words| amount::count(reader, words)).transpose()?;
            let dots = MASK.to_string().repeat(count.unwrap_or(1) as usize);
            // The capitals of "the PIN" mark no label.
            let field = Thing { kind: Some(WidgetKind::Field), is_loose: !thing.is_quoted, ..thing };
            valued(reader, &field, if count.is_some() { equal_to(&dots) } else { containing(dots) })
        }
        "in_unit" => {
            let words = fit.part("measure").text().unwrap_or_default();
            let unit = reader.config.vocabulary.meaning("unit", &words).unwrap_or(&words).to_string();
            // `kWh/100 km`.
            let unit = if unit.contains('/') { unit.replace(' ', "") } else { unit };
            if is_unit(&unit) { valued(reader, &thing, containing(unit)) } else { Err(PhraseError::NoFit) }
        }
        _ => Err(PhraseError::NoFit),
    }
}
