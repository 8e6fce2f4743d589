//! The checks for a value that is said of a widget or a signal.

use vision::text::is_unit;

use super::place::{self, Place};
use super::predicate::{absent, all, mention, on};
use super::reader::{Read, Reader};
use super::state::{in_state, is_called_toggle};
use super::thing::Thing;
use super::{PhraseError, amount, names};
use crate::step::{Check, Condition, Relation, Scalar, Seen, SignalTest, ValueTest, WidgetKind};
use crate::vocabulary::{Phrase, Token};

pub fn valued(reader: &mut Reader, thing: &Thing, mut test: ValueTest) -> Read<Check> {
    use WidgetKind::{Control, Field, Item, Readout};
    // "Its knob is on the right".
    if thing.kind == Some(WidgetKind::Switch) && test.measured_from.is_some() {
        mention(reader, thing);
        return Ok(on(&thing.place, Seen { value: Some(test), ..Seen::of(thing.query()) }));
    }
    // "Tap +, and it shows 5" is not about the plus.
    let any = (!test.is_about_text()).then(|| Thing { kind: Some(Readout), ..Thing::default() });
    let worked = reader
        .state
        .context
        .valued
        .clone()
        .or(any)
        .filter(|_| thing.was_tapped && !(thing.kind == Some(WidgetKind::Checkbox) && test.means_empty()));
    let thing = &worked.as_ref().unwrap_or(thing).as_valued(&reader.config.vocabulary);

    // "Checkbox 2 is empty", after it was cleared.
    let is_switched =
        |own: &Thing| own.kind.is_none_or(|kind| kind == Control) && !own.label.is_empty() && own.label == thing.label;
    let is_checkbox = is_called_toggle(reader, thing) || reader.state.context.worked.as_ref().is_some_and(is_switched);
    if test.means_empty() && thing.kind.is_none() && is_checkbox {
        return in_state(reader, thing, "off", false);
    }
    // "The switch shows OFF".
    let worded = test.value.as_deref().and_then(|word| reader.config.vocabulary.meaning("state", word));
    if let (Some(WidgetKind::Switch), Some(key @ ("on" | "off"))) = (thing.kind, worded) {
        return in_state(reader, thing, key, false);
    }
    if thing.is_status && thing.kind.is_none() && test.is_about_text() {
        mention(reader, thing);
        let status = Thing { label: "status".into(), kind: Some(Readout), is_loose: true, ..Thing::default() };
        let query = Place::related(Relation::Near, thing.anchor()).narrow(status.query());
        return Ok(on(&thing.place, Seen { value: Some(test), ..Seen::of(query) }));
    }

    // GTK calls a field an entry.
    let is_field = thing.noun == "entry" && thing.index.is_none() && thing.only.is_none();
    let thing =
        &Thing { kind: if is_field && thing.label.is_empty() { Some(Field) } else { thing.kind }, ..thing.clone() };

    let letter = [Token::word(test.value.as_deref().unwrap_or_default())];
    if let Some(end) = reader.words.key("dial_end", Phrase(&letter)).filter(|_| thing.kind == Some(WidgetKind::Gauge)) {
        test = ValueTest {
            percent: end.parse().ok().map(Scalar::Number),
            tolerance: amount::ABOUT_PERCENT,
            ..ValueTest::default()
        };
    }
    if thing.kind == Some(Field) && test.means_empty() {
        test = ValueTest { value: Some(String::new()), ..ValueTest::default() };
    }
    let kind = match thing.kind {
        Some(WidgetKind::Checkbox | WidgetKind::Radio) if test.means_empty() => {
            let unticked = in_state(reader, thing, "off", false)?;
            if thing.noun != "box" {
                return Ok(unticked);
            }
            let any = vec![unticked, valued(reader, &Thing { kind: Some(Field), ..thing.clone() }, test)?];
            return Ok(Condition::Any { any, at_least: None }.into());
        }
        // A box that holds a value is no check box.
        Some(WidgetKind::Checkbox) if thing.index.is_none() && thing.only.is_none() => Readout,
        Some(Field | WidgetKind::Dropdown) if test.tolerance > 0.0 && test.percent == Some(Scalar::Number(100.0)) => {
            return Err(PhraseError::NoFit);
        }
        _ if thing.is_image || thing.color.is_some() || thing.label.starts_with('°') && is_unit(&thing.label) => {
            return Err(PhraseError::NoFit);
        }
        None | Some(Control) if !thing.label.is_empty() => Readout,
        Some(Item) if !thing.label.is_empty() => Readout,
        Some(kind)
            if kind.has_value() || kind == WidgetKind::Badge || kind == WidgetKind::List && test.change.is_some() =>
        {
            kind
        }
        // "The selected tab is Climate" and "the first entry is X".
        Some(_)
            if thing.label.is_empty()
                && test.is_about_text()
                && (thing.index.is_some() || thing.only.is_some() || thing.position.is_some()) =>
        {
            reader.mention(thing);
            return Ok(on(&thing.place, Seen { value: Some(test), ..Seen::of(thing.query()) }));
        }
        // "The first preset reads 89.1".
        Some(Item | WidgetKind::Button) if thing.index.is_some() && is_bare_number(&test) => {
            let test = ValueTest { contains: test.number.map(|number| number.to_string()), ..ValueTest::default() };
            return Ok(on(&thing.place, Seen { value: Some(test), ..Seen::of(thing.query()) }));
        }
        Some(WidgetKind::Lamp) if thing.noun == "light" && !thing.label.is_empty() && test.is_about_text() => {
            return valued(reader, &Thing { is_lamp: false, ..thing.with_noun_in_label() }, test);
        }
        // "The gear indicator shows P" is about no lamp.
        Some(WidgetKind::Lamp) if thing.noun == "indicator" && !thing.label.is_empty() => Readout,
        Some(WidgetKind::Button)
            if !thing.label.is_empty()
                && reader.words.is("tile", Phrase(&[Token::word(&thing.noun)]))
                && !test.is_about_text() =>
        {
            Readout
        }
        // "The favourites button changes to Remove from favourites".
        Some(WidgetKind::Button)
            if thing.is_loose
                && let Some(label) = test.value.clone().filter(|own| own.to_lowercase().contains(&thing.label)) =>
        {
            let renamed = Thing { label, is_loose: false, ..thing.clone() };
            mention(reader, &renamed);
            return Ok(on(&thing.place, Seen::of(renamed.query())));
        }
        // "The Hold button now says Resume".
        Some(WidgetKind::Button | WidgetKind::Tab) if !thing.is_loose && test.value.is_some() => {
            let renamed = Thing { label: test.value.unwrap_or_default(), ..thing.clone() };
            let gone = (renamed.label != thing.label && !thing.label.is_empty())
                .then(|| absent(on(&thing.place, Seen::of(thing.as_text()))));
            mention(reader, &renamed);
            return Ok(all([on(&thing.place, Seen::of(renamed.query()))].into_iter().chain(gone).collect()));
        }
        _ => return Err(PhraseError::NoFit),
    };
    let thing = Thing { kind: Some(kind), ..thing.clone() };
    mention(reader, &thing);
    Ok(on(&thing.place, Seen { value: Some(test), ..Seen::of(thing.query()) }))
}

fn is_bare_number(test: &ValueTest) -> bool {
    test.number.is_some() && *test == ValueTest { number: test.number.clone(), ..ValueTest::default() }
}

/// `NAME is VALUE`, if NAME is a signal.
pub fn signal(reader: &mut Reader, name: Phrase, value: Phrase) -> Read<Check> {
    let is_region = place::named(reader, name).is_some_and(|place| !place.regions.is_empty());
    let is_color = reader.words.key("color", value).is_some();
    // Our own frames are never the device's answer, so a signal that the bench sends is looked for on the screen.
    let is_sent = |signal: &names::NamedSignal| is_region && reader.config.catalog.find_writable(&signal.name).is_ok();
    let signal =
        names::signal(reader, name).filter(|signal| !is_color && !is_sent(signal)).ok_or(PhraseError::NoFit)?;
    let bound = |phrase: Phrase| {
        names::value(phrase, &signal)?.number().ok_or_else(|| PhraseError::NotANumber { phrase: phrase.to_string() })
    };
    let mut test = SignalTest::default();
    match reader.words.fits("amounts", value).first() {
        Some(fit) if fit.key == "between" => {
            (test.min, test.max) = (Some(bound(fit.part("low"))?), Some(bound(fit.part("high"))?))
        }
        Some(fit) if fit.key == "at_least" => test.min = Some(bound(fit.part("amount"))?),
        Some(fit) if fit.key == "at_most" => test.max = Some(bound(fit.part("amount"))?),
        Some(fit) if ["about", "tolerance", "exactly"].contains(&fit.key) => {
            test.equals = Some(names::value(fit.part("amount"), &signal)?);
            test.tolerance = amount::numeric(reader, value)?.tolerance;
        }
        // It may go on: `HVAC_Auto is On, and ...`, or `the speed is shown`.
        _ if value.0.len() > 2 || reader.words.is("shown", value) => {
            test.equals = Some(names::value(value, &signal).map_err(|_| PhraseError::NoFit)?)
        }
        _ => test.equals = Some(names::value(value, &signal)?),
    }
    Ok(Condition::Signal { signal: signal.name, test }.into())
}
