//! The checks for what is said of one thing: that it is shown, or has a colour.

use vision::color::Hue;
use vision::widget::is_telltale;

use super::place::{self, Place};
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::value::valued;
use super::{PhraseError, amount, names, noun};
use crate::step::{
    Check, Color, Condition, Locator, Position, Presence, Query, Relation, Seen, Selector, ValueTest, WidgetKind,
    WidgetName, WidgetState,
};
use crate::vocabulary::Fit;
use crate::vocabulary::{Phrase, Token};

#[derive(Clone, Copy, PartialEq)]
pub enum Assertion {
    Shown,
    Contained,
    Opens,
    Absent,
    Disappears,
}

impl Assertion {
    pub fn is_negative(self) -> bool {
        matches!(self, Self::Absent | Self::Disappears)
    }
}

pub fn on(place: &Place, seen: Seen) -> Check {
    Check { display: place.display.clone(), ..seen.into() }
}

pub fn absent(check: Check) -> Check {
    Check { presence: Presence { absent: true, ..Presence::default() }, ..check }
}

pub fn all(mut checks: Vec<Check>) -> Check {
    if checks.len() == 1 { checks.remove(0) } else { Condition::All { all: checks }.into() }
}

/// A number with its unit may be part of an element, and so may a bare one in a named place. Anything else must be a whole one.
pub fn text_selector(text: &str, is_part: bool, place: &Place) -> Selector {
    let is_value = names::quantity(text).is_some_and(|(_, unit)| place.is_narrowed() || !unit.is_empty());
    if is_part || is_value { Query::contains(text) } else { Query::text(text) }.selector
}

pub fn mention(reader: &mut Reader, thing: &Thing) {
    reader.state.is_guess |= thing.is_loose && !reader.words.language.capitalises_nouns;
    reader.mention(thing);
}

pub fn shown(reader: &mut Reader, thing: &Thing, assertion: Assertion) -> Read<Check> {
    use WidgetKind::{Dialog, Dropdown, Icon, List, Page};
    let is_drawing = assertion.is_negative()
        && thing.is_loose
        && thing.kind.is_none()
        && reader.config.vocabulary.is("drawings", &thing.label);
    let thing = &match reader.icon(&thing.label) {
        Some(icon) if is_drawing => Thing { label: icon.into(), kind: Some(Icon), is_loose: false, ..thing.clone() },
        _ if assertion != Assertion::Disappears && is_described(reader, thing, assertion) => {
            Thing { is_loose: true, ..thing.clone() }
        }
        _ if thing.color.is_some() => as_value(reader, thing),
        _ => thing.clone(),
    };
    let (is_negative, is_named) = (assertion.is_negative(), !thing.label.is_empty() && !thing.is_loose);
    let icon = reader.icon(&thing.label);
    let is_value = thing.kind.is_none() && names::quantity(&thing.label).is_some();
    let is_text = thing.is_text() && (thing.kind.is_none() || icon.is_none())
        || thing.kind == Some(Dialog) && is_named
        || is_value;
    let of_kind =
        |kind: WidgetKind| Seen { color: thing.color, ..Seen::of(Thing { kind: Some(kind), ..thing.clone() }.query()) };
    let last_word = [Token::word(thing.label.rsplit(' ').next().unwrap_or_default())];
    let is_list = |anchor: &Locator| {
        anchor.query().and_then(|query| query.selector.widget()).is_some_and(|name| name.kind == List)
    };
    let is_in_list = thing.is_text()
        && !is_value
        && thing.place.relations.iter().any(|(relation, anchor)| *relation == Relation::Inside && is_list(anchor));
    let number = WidgetName::new(WidgetKind::Readout, &thing.label);
    let as_readout = (assertion == Assertion::Shown).then(|| as_readout(reader, thing)).flatten();
    let seen = match thing.kind {
        // Tell-tales are icons and would not count, and some icon is on most screens.
        Some(WidgetKind::Lamp | Icon) if is_negative && thing.label.is_empty() && !thing.place.is_narrowed() => {
            return Err(PhraseError::NoFit);
        }
        // "The Inbox badge" may be a number on the inbox.
        Some(WidgetKind::Badge) if is_negative && thing.is_loose && !thing.label.is_empty() => {
            return Err(PhraseError::TextOrDescription { thing: format!("`{} badge`", thing.label) });
        }
        // "A green confirmation" is more likely a message.
        Some(Dialog) if thing.color.is_some() && thing.noun == "confirmation" => return Err(PhraseError::NoFit),
        // Some value is shown on every screen.
        Some(WidgetKind::Readout) if thing.label.is_empty() && !thing.place.is_narrowed() => {
            return Err(PhraseError::NoFit);
        }
        // Its name is not written on a keyboard or a map.
        None if !thing.is_quoted
            && !thing.is_image
            && icon.is_none_or(|_| is_text)
            && reader.words.is("pictures", Phrase(&last_word)) =>
        {
            return Err(PhraseError::TextOrDescription { thing: format!("`{}`", thing.label) });
        }
        Some(List) if is_named && !is_negative => {
            let any = [Page, List].map(|kind| on(&thing.place, of_kind(kind))).into();
            return Ok(Condition::Any { any, at_least: None }.into());
        }
        // The button that opens a dialog often has its title.
        Some(Dialog) if is_named && !is_negative && !thing.place.is_narrowed() => {
            let inside = Place::related(Relation::Inside, Query::widget(Dialog, "")).narrow(thing.as_text());
            let any = [Seen { new: true, ..Seen::of(thing.as_text()) }, Seen::of(inside)];
            mention(reader, thing);
            return Ok(Condition::Any {
                any: any.map(|seen| on(&thing.place, Seen { color: thing.color, ..seen })).into(),
                at_least: None,
            }
            .into());
        }
        None | Some(WidgetKind::Tab) if assertion == Assertion::Opens && !thing.is_image => of_kind(Page),
        Some(Dropdown) if assertion == Assertion::Opens => Seen { new: true, ..Seen::of(Query::widget(List, "")) },
        Some(List) if assertion == Assertion::Opens => Seen { new: true, ..of_kind(List) },
        // An entry of a menu may end in three points.
        None if is_named && assertion == Assertion::Shown && is_in_list => {
            let spelt = |text: &str| {
                on(
                    &thing.place,
                    Seen { color: thing.color, ..Seen::of(thing.placed(text_selector(text, false, &thing.place))) },
                )
            };
            let any = vec![spelt(&thing.label), spelt(&format!("{}...", thing.label))];
            mention(reader, thing);
            return Ok(Condition::Any { any, at_least: None }.into());
        }
        // A keypad and a dial show every number.
        None if is_value
            && !thing.is_quoted
            && !thing.place.is_narrowed()
            && thing.index.is_none()
            && number.is_number() =>
        {
            Seen { color: thing.color, ..Seen::of(Query::new(number.into())) }
        }
        Some(WidgetKind::Lamp) if thing.label.is_empty() && thing.color.is_some() => Seen::of(thing.in_its_color()),
        _ if is_text => Seen {
            color: thing.color,
            ..Seen::of(thing.placed(text_selector(&thing.label, assertion == Assertion::Contained, &thing.place)))
        },
        // The word "warning" is absent from a screen full of warnings.
        None if is_negative && !thing.is_image && !icon.is_some_and(is_telltale) => {
            return Err(PhraseError::TextOrDescription { thing: format!("`{}`", thing.label) });
        }
        Some(Icon) if thing.is_lamp || is_telltale(&thing.label) => {
            Seen { state: thing.color.is_none().then_some(WidgetState::On), ..of_kind(Icon) }
        }
        _ => Seen { color: thing.color, ..Seen::of(thing.query()) },
    };
    mention(reader, thing);
    if is_text && thing.is_quoted && thing.kind.is_none() && !is_negative {
        reader.state.context.message = Some(thing.as_remembered());
    }
    // A button's colour may be that of its face, and its place is that of its box.
    let as_button = Some(of_kind(WidgetKind::Button)).filter(|_| {
        is_text
            && !is_negative
            && thing.kind == Some(WidgetKind::Button)
            && (thing.color.is_some() || thing.place.is_narrowed())
    });
    let presence = Presence {
        absent: assertion == Assertion::Absent,
        disappears: assertion == Assertion::Disappears,
        lasting: None,
    };
    let check = Check { presence, ..on(&thing.place, seen) };
    Ok(match as_readout.or(as_button) {
        Some(widget) => Condition::Any { any: vec![check, on(&thing.place, widget)], at_least: None }.into(),
        None => check,
    })
}

/// "The Success toast" need not say "Success" or "toast", unless the test has seen that it does.
fn is_described(reader: &Reader, thing: &Thing, assertion: Assertion) -> bool {
    let context = &reader.state.context;
    let is_known = context.thing.iter().chain(&context.earlier).any(|own| own.label == thing.label && !own.was_tapped);
    let last = thing.label.rsplit_once(' ').map(|(_, last)| last).filter(|last| last.chars().all(char::is_lowercase));
    let is_message = |noun: &str| reader.config.vocabulary.is("message", noun);
    let may_describe = match last.filter(|_| thing.noun.is_empty()) {
        Some(last) if thing.begins_sentence && reader.config.vocabulary.is("trouble", last) => false,
        Some(last) => is_message(last) || thing.has_article && assertion == Assertion::Absent,
        None => is_message(&thing.noun) && assertion == Assertion::Absent,
    };
    // In "User dnovak", the first word may only say what the name is a name of.
    let is_apposed = thing.label.split_once(' ').is_some_and(|(noun, name)| {
        thing.begins_sentence && reader.config.vocabulary.is("listed", noun) && name.starts_with(char::is_alphabetic)
    });
    (may_describe || is_apposed && assertion == Assertion::Absent)
        && thing.kind.is_none_or(|kind| kind == WidgetKind::Badge)
        && !thing.is_quoted
        && !thing.is_image
        && !is_known
}

/// "The time" may have no label, and the two parts of "Range 312 km" may stand far apart.
fn as_readout(reader: &Reader, thing: &Thing) -> Option<Seen> {
    if thing.kind.is_some() || thing.is_quoted || thing.is_image || thing.color.is_some() {
        return None;
    }
    // "80% is shown next to the slider" is that slider's value.
    if let [(Relation::Near, anchor)] = &thing.place.relations[..]
        && let Some(owner) =
            anchor.query().filter(|own| own.selector.widget().is_some_and(|name| name.kind.has_value()))
        && names::quantity(&thing.label).is_some()
    {
        return Some(Seen {
            value: Some(ValueTest { value: Some(thing.label.clone()), ..ValueTest::default() }),
            ..Seen::of(owner.clone())
        });
    }
    let readout = |label: &str| Thing { label: label.into(), kind: Some(WidgetKind::Readout), ..thing.clone() }.query();
    if thing.is_loose && matches!(reader.config.vocabulary.meaning("quantity", &thing.label), Some("time" | "date")) {
        return Some(Seen::of(readout(&thing.label)));
    }
    let mut cuts = thing.label.match_indices(' ').map(|(at, _)| (&thing.label[..at], &thing.label[at + 1..]));
    // A bare number, as in "Pump 1", is part of the name.
    let is_value = |text: &str| {
        names::quantity(text).is_some_and(|(_, unit)| !unit.is_empty())
            || text.contains('.') && text.chars().all(|c| c.is_ascii_digit() || c == '.')
    };
    let (label, value) = cuts.find(|(label, value)| label.starts_with(char::is_alphabetic) && is_value(value))?;
    let value = Some(ValueTest { value: Some(value.into()), ..ValueTest::default() });
    Some(Seen { value, ..Seen::of(readout(label)) })
}

/// "The oil pressure is red" is about its value, and not its label.
fn as_value(reader: &Reader, thing: &Thing) -> Thing {
    let last = [Token::word(thing.label.rsplit(' ').next().unwrap_or_default())];
    let is_quantity =
        thing.is_loose && reader.words.key("quantity", Phrase(&last)).is_some() && reader.icon(&thing.label).is_none();
    Thing { kind: thing.kind.or(is_quantity.then_some(WidgetKind::Readout)), ..thing.clone() }
}

/// A region of the bench file, with the lamp of that name if there is one.
pub fn region_or_thing(reader: &mut Reader, subject: Phrase) -> Read<(Option<Place>, Read<Thing>)> {
    let region = place::named(reader, subject).filter(|place| !place.regions.is_empty());
    let mut thing = reader.attempt(|reader| noun::subject(reader, subject));
    if let (Some(region), Ok(thing)) = (&region, &mut thing) {
        thing.place.add(region, reader.config)?;
    }
    Ok((region, thing))
}

pub fn telltale(lamp: &Thing) -> Query {
    lamp.placed(Selector::Telltale { telltale: lamp.label.clone() })
}

pub fn colored(reader: &mut Reader, subject: Phrase, within: &Place, color: Color, is_negated: bool) -> Read<Check> {
    let with_color = |place: &Place, query: Query| on(place, Seen { color: Some(color), ..Seen::of(query) });
    let (region, thing) = region_or_thing(reader, subject)?;
    let mut thing = match (region, thing) {
        (_, Ok(lamp)) if lamp.is_image && !is_negated => return Ok(with_color(&lamp.place, telltale(&lamp))),
        (Some(mut region), _) => {
            region.add(within, reader.config)?;
            region.regions.truncate(1);
            let check = with_color(&region, region.narrow(Query::new(Selector::Area {})));
            return Ok(if is_negated { absent(check) } else { check });
        }
        (None, thing) => as_value(reader, &thing?),
    };
    let is_plain = |kind: WidgetKind| {
        matches!(
            kind,
            WidgetKind::Gauge | WidgetKind::Readout | WidgetKind::Progress | WidgetKind::Slider | WidgetKind::Field
        ) || !kind.has_value() && !kind.is_container()
    };
    if thing.is_needle(&reader.config.vocabulary) && thing.color.is_none() {
        thing.place.add(within, reader.config)?;
        let check = valued(reader, &thing, ValueTest { needle: Some(color), ..ValueTest::default() })?;
        return Ok(if is_negated { absent(check) } else { check });
    } else if !thing.kind.is_none_or(|kind| is_plain(kind) && kind != WidgetKind::Page) || thing.color.is_some() {
        return Err(PhraseError::UnknownColoredThing { subject: subject.to_string() });
    }
    thing.place.add(within, reader.config)?;
    thing.is_loose |= is_described(reader, &thing, Assertion::Shown);
    mention(reader, &thing);
    let query = if thing.is_text() && thing.kind.is_none() { thing.as_text() } else { thing.query() };
    let check = with_color(&thing.place, query.clone());
    // "X is not red" also says that X is there, unless it is a lamp.
    Ok(match is_negated {
        true if thing.is_lamp && thing.kind == Some(WidgetKind::Icon) => absent(check),
        true => all(vec![on(&thing.place, Seen::of(query)), absent(check)]),
        // A row that "turns blue" has been selected.
        false if thing.kind == Some(WidgetKind::Item) && !thing.is_loose && thing.index.is_none() => {
            let ground = Seen { color: Some(color), ..Seen::in_state(query, WidgetState::Selected) };
            Condition::Any { any: vec![check, on(&thing.place, ground)], at_least: None }.into()
        }
        // A button that "is grey" cannot be used, however light its grey is.
        false if thing.kind == Some(WidgetKind::Button) && color == Color::Named(Hue::Grey) => {
            on(&thing.place, Seen::in_state(query, WidgetState::Disabled))
        }
        // The name may be that of a lamp beside it, and what "turns grey" may be greyed out.
        false if thing.is_text() && thing.kind.is_none() && !thing.is_quoted => {
            let lamp = Thing { kind: Some(WidgetKind::Lamp), color: Some(color), ..thing.clone() }.in_its_color();
            let greyed = (color == Color::Named(Hue::Grey))
                .then(|| on(&thing.place, Seen::in_state(thing.query(), WidgetState::Disabled)));
            Condition::Any {
                any: [check, on(&thing.place, Seen::of(lamp))].into_iter().chain(greyed).collect(),
                at_least: None,
            }
            .into()
        }
        false => check,
    })
}

/// `The entry is highlighted in blue`: its letters are, or it is selected and its ground is.
pub fn highlighted(reader: &mut Reader, subject: Phrase, color: Color) -> Read<Check> {
    let thing = reader.attempt(|reader| noun::subject(reader, subject))?;
    if thing.kind == Some(WidgetKind::Tab) {
        mention(reader, &thing);
        return Ok(on(
            &thing.place,
            Seen { color: Some(color), ..Seen::in_state(thing.query(), WidgetState::Selected) },
        ));
    } else if place::named(reader, subject).is_some()
        || !thing.is_text() && (thing.is_image || thing.kind.is_some_and(|kind| kind != WidgetKind::Item))
    {
        return Err(PhraseError::NoFit);
    }
    let ground = Seen { color: Some(color), ..Seen::in_state(thing.query(), WidgetState::Selected) };
    let own = colored(reader, subject, &Place::default(), color, false)?;
    if thing.kind == Some(WidgetKind::Item) && matches!(own.condition, Condition::Any { .. }) {
        return Ok(own);
    }
    let any = vec![own, on(&thing.place, ground)];
    Ok(Condition::Any { any, at_least: None }.into())
}

/// `The needle is in the red zone`.
pub fn pointing_at(reader: &mut Reader, subject: Phrase, color: Color, is_negated: bool) -> Read<Check> {
    let thing = noun::subject(reader, subject)?;
    if thing.kind.is_some_and(|kind| !matches!(kind, WidgetKind::Gauge | WidgetKind::Readout)) {
        return Err(PhraseError::NoFit);
    }
    let gauge = Thing { kind: Some(WidgetKind::Gauge), ..thing };
    let check = valued(reader, &gauge, ValueTest { zone: Some(color), ..ValueTest::default() })?;
    Ok(if is_negated { absent(check) } else { check })
}

/// `The scale of the speedometer runs from 0 to 280`, and `its red zone begins at 200`.
pub fn scaled(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let thing = noun::subject(reader, fit.part("thing"))?;
    if thing.kind.is_some_and(|kind| kind != WidgetKind::Gauge) {
        return Err(PhraseError::NoFit);
    }
    let end =
        |slot: &str| fit.words(slot).map(|words| amount::measure(reader, words).map(|(number, _)| number)).transpose();
    let test = match fit.key {
        "red_zone" => ValueTest { red_from: end("low")?, red_to: end("high")?, ..ValueTest::default() },
        _ => ValueTest { scale_from: end("low")?, scale_to: end("high")?, ..ValueTest::default() },
    };
    valued(reader, &Thing { kind: Some(WidgetKind::Gauge), ..thing }, test)
}

/// `The speedometer is the largest dial` and `Oil is the fullest`.
pub fn extreme(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let thing = noun::subject(reader, fit.part("thing"))?;
    let kind = if fit.key == "largest" { WidgetKind::Gauge } else { WidgetKind::Progress };
    if thing.kind.is_some_and(|own| own != kind) || thing.label.is_empty() {
        return Err(PhraseError::NoFit);
    }
    let (thing, position) =
        (Thing { kind: Some(kind), ..thing }, serde_json::from_value(fit.key_in("size").into()).ok());
    mention(reader, &thing);
    Ok(on(&thing.place, Seen::of(Thing { position, ..thing.clone() }.query())))
}

/// `The speedometer is in the centre` says where it is, and not where its needle is.
pub fn located(reader: &mut Reader, fit: &Fit) -> Read<Check> {
    let thing = noun::subject(reader, fit.part("thing"))?;
    let (vocabulary, zone) = (&reader.config.vocabulary, Place::zone(fit.key_in("zone").unwrap_or_default()));

    let is_dial = vocabulary.is("instrument", &thing.label)
        || thing.position == Some(Position::Largest) && thing.is_dial(vocabulary);
    if thing.kind == Some(WidgetKind::Group) && !thing.label.is_empty() && !thing.place.is_narrowed() {
        return shown(reader, &Thing { place: zone, ..thing }, Assertion::Shown);
    } else if !is_dial || thing.is_needle(vocabulary) {
        return Err(PhraseError::NoFit);
    }
    // Which dial it is must not depend on the place that is checked.
    let dial = Thing { kind: Some(WidgetKind::Gauge), ..thing };
    let value = Place::related(Relation::Inside, dial.query()).narrow(Query::widget(WidgetKind::Readout, ""));
    mention(reader, &dial);
    Ok(on(&dial.place, Seen::of(if dial.label.is_empty() { zone.narrow(value) } else { zone.narrow(dial.query()) })))
}

/// `The dial is labelled RPM`, on its face or beside it. Lettering that is not found may be too small to read.
pub fn lettered(reader: &mut Reader, dial: &Thing, label: String) -> Check {
    reader.mention(dial);
    let place = if dial.label.is_empty() { dial.place.clone() } else { Place::default() };
    let face = Place::related(Relation::Inside, Thing { place, ..dial.clone() }.as_widget(WidgetKind::Gauge));
    let on_face = Thing { label: label.clone(), is_loose: true, place: face, ..Thing::default() };
    let beside = dial.label.is_empty().then(|| Thing { label, ..dial.clone() });
    let mut any: Vec<Check> =
        [on_face].into_iter().chain(beside).map(|own| on(&dial.place, Seen::of(own.query()))).collect();
    if any.len() == 1 { any.remove(0) } else { Condition::Any { any, at_least: None }.into() }
}
