//! The checks for what is said of one thing: that it is shown, or has a colour, a state or a value.

use vision::color::Hue;
use vision::text::is_unit;
use vision::widget::is_telltale;

use super::place::{self, Place};
use super::reader::{Read, Reader};
use super::thing::Thing;
use super::{PhraseError, amount, names, noun};
use crate::step::{
    Check, Color, Condition, Locator, Presence, Query, Relation, Scalar, Seen, Selector, SignalTest, ValueTest,
    WidgetKind, WidgetName, WidgetState,
};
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

fn mention(reader: &mut Reader, thing: &Thing) {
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
        Ok(icon) if is_drawing => Thing { label: icon.into(), kind: Some(Icon), is_loose: false, ..thing.clone() },
        _ if assertion != Assertion::Disappears && is_described(reader, thing, assertion) => {
            Thing { is_loose: true, ..thing.clone() }
        }
        _ if thing.color.is_some() => as_value(reader, thing),
        _ => thing.clone(),
    };
    let (is_negative, is_named) = (assertion.is_negative(), !thing.label.is_empty() && !thing.is_loose);
    let icon = reader.icon(&thing.label).ok();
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
        Some(last) => is_message(last) || thing.has_article && assertion == Assertion::Absent,
        None => is_message(&thing.noun) && assertion == Assertion::Absent,
    };
    may_describe && thing.kind.is_none() && !thing.is_quoted && !thing.is_image && !is_known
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
        thing.is_loose && reader.words.key("quantity", Phrase(&last)).is_some() && reader.icon(&thing.label).is_err();
    Thing { kind: thing.kind.or(is_quantity.then_some(WidgetKind::Readout)), ..thing.clone() }
}

/// A region of the bench file, with the lamp of that name if there is one.
fn region_or_thing(reader: &mut Reader, subject: Phrase) -> Read<(Option<Place>, Read<Thing>)> {
    let region = place::named(reader, subject).filter(|place| !place.regions.is_empty());
    let mut thing = reader.attempt(|reader| noun::subject(reader, subject));
    if let (Some(region), Ok(thing)) = (&region, &mut thing) {
        thing.place.add(region, reader.config)?;
    }
    Ok((region, thing))
}

fn telltale(lamp: &Thing) -> Query {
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
        // A dial's needle has its colour whatever the value is.
        let is_arc = kind == WidgetKind::Gauge && reader.words.is("arc", Phrase(&[Token::word(&thing.noun)]));
        is_arc
            || matches!(kind, WidgetKind::Readout | WidgetKind::Progress | WidgetKind::Field)
            || !kind.has_value() && !kind.is_container()
    };
    if !thing.kind.is_none_or(|kind| is_plain(kind) && kind != WidgetKind::Page) || thing.color.is_some() {
        return Err(PhraseError::UnknownColoredThing { subject: subject.to_string() });
    }
    thing.place.add(within, reader.config)?;
    mention(reader, &thing);
    let query = if thing.is_text() && thing.kind.is_none() { thing.as_text() } else { thing.query() };
    let check = with_color(&thing.place, query.clone());
    // "X is not red" also says that X is there, unless it is a lamp.
    Ok(match is_negated {
        true if thing.is_lamp && thing.kind == Some(WidgetKind::Icon) => absent(check),
        true => all(vec![on(&thing.place, Seen::of(query)), absent(check)]),
        // A button that "is grey" cannot be used, however light its grey is.
        false if thing.kind == Some(WidgetKind::Button) && color == Color::Named(Hue::Grey) => {
            on(&thing.place, Seen::in_state(query, WidgetState::Disabled))
        }
        false => check,
    })
}

/// `The entry is highlighted in blue`: its letters are, or it is selected and its ground is.
pub fn highlighted(reader: &mut Reader, subject: Phrase, color: Color) -> Read<Check> {
    let thing = reader.attempt(|reader| noun::subject(reader, subject))?;
    if place::named(reader, subject).is_some() || !thing.is_text() && thing.kind != Some(WidgetKind::Item) {
        return Err(PhraseError::NoFit);
    }
    let ground = Seen { color: Some(color), ..Seen::in_state(thing.query(), WidgetState::Selected) };
    let any = vec![colored(reader, subject, &Place::default(), color, false)?, on(&thing.place, ground)];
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

pub fn state_of(key: &str) -> WidgetState {
    match key {
        "usable" => WidgetState::Enabled,
        "greyed" => WidgetState::Disabled,
        "active" => WidgetState::Selected,
        "inactive" => WidgetState::Unselected,
        "activated" => WidgetState::On,
        "deactivated" => WidgetState::Off,
        other => serde_json::from_value(other.into()).unwrap_or(WidgetState::Focused),
    }
}

/// A button or a field that is deactivated is greyed out, where a check box is off.
pub fn state_for(thing: &Thing, key: &str) -> WidgetState {
    let is_operated = thing.kind.is_some_and(|kind| kind == WidgetKind::Button || kind.has_value());
    state_of(match key {
        "activated" if is_operated => "enabled",
        "deactivated" if is_operated => "disabled",
        other => other,
    })
}

/// `key` is one of the vocabulary's `[state]`.
pub fn states(reader: &mut Reader, subjects: Phrase, within: &Place, key: &str, is_negated: bool) -> Read<Check> {
    let things = match region_or_thing(reader, subjects)? {
        (Some(_), Ok(lamp)) if lamp.is_image && lamp.is_lamp => vec![lamp],
        (Some(_), _) => return Err(PhraseError::MissingColor { subject: subjects.to_string() }),
        (None, _) => noun::subjects(reader, "and", subjects)?,
    };
    let check = |mut thing: Thing| {
        thing.place.add(within, reader.config)?;
        let (one, said) = (in_state(reader, &thing, key, is_negated)?, state_for(&thing, key));
        // "The radio buttons are disabled" is about all of them, and not the one that was touched.
        let is_all = thing.is_plural() && thing.label.is_empty() && thing.index.is_none() && !thing.is_lamp;
        let other = if is_negated { Some(said) } else { said.opposite() }
            .filter(|_| is_all && thing.kind != Some(WidgetKind::Icon));
        let none = other.map(|state| on(&thing.place, Seen { count: Some(0), ..Seen::in_state(thing.query(), state) }));
        Ok(all([one].into_iter().chain(none).collect()))
    };
    Ok(all(things.into_iter().map(check).collect::<Read<_>>()?))
}

/// "Disabled" means off of what has just been switched, and greyed out of what is called by its kind.
fn meant_state<'k>(reader: &Reader, thing: &Thing, key: &'k str) -> &'k str {
    let context = &reader.state.context;
    let is_same = |other: &Thing| !thing.label.is_empty() && other.label.eq_ignore_ascii_case(&thing.label);
    let is_worked = context.worked.as_ref().is_some_and(is_same);
    let words: Vec<Token> =
        thing.label.split(' ').filter(|word| !word.contains(char::is_numeric)).map(Token::word).collect();
    let is_called_so = matches!(reader.words.key("kind", Phrase(&words)), Some("checkbox" | "radio"));
    let is_setting = thing.kind.is_none_or(|kind| kind == WidgetKind::Control);
    match key {
        "enabled" if is_setting && is_called_so => "usable",
        "disabled" if is_setting && is_called_so => "greyed",
        "disabled" if thing.kind == Some(WidgetKind::Switch) && !is_worked => "greyed",
        // A switch with no label that can be used is not what "enabled" asks for.
        "enabled" if thing.kind == Some(WidgetKind::Switch) && thing.label.is_empty() => "on",
        "enabled" if is_setting && is_worked => "on",
        "disabled" if is_setting && is_worked => "off",
        key => key,
    }
}

pub fn in_state(reader: &mut Reader, thing: &Thing, key: &str, is_negated: bool) -> Read<Check> {
    use WidgetKind::{Button, Control, Icon, Page, Switch, Tab};
    if let Some(dropdown) = thing.holder(WidgetKind::Dropdown).filter(|_| key == "selected" && !is_negated) {
        let value = Some(ValueTest { value: Some(thing.label.clone()), ..ValueTest::default() });
        return Ok(on(&thing.place, Seen { value, ..Seen::of(dropdown.clone()) }));
    }
    let thing = &if ["on", "off"].contains(&key) { thing.as_setting() } else { thing.clone() };
    let key = meant_state(reader, thing, key);
    let said = state_for(thing, key);
    let state = if is_negated {
        said.opposite().ok_or(PhraseError::NegatedValue { subject: format!("`{}`", thing.label) })?
    } else {
        said
    };
    let means_lamp = thing.kind.is_none() && reader.icon(&thing.label).is_ok_and(is_telltale);
    mention(reader, thing);
    if let Some(is_on) = state.is_on().filter(|_| thing.is_image && thing.is_lamp || thing.kind == Some(Icon)) {
        let lit =
            if thing.is_image { Seen::of(telltale(thing)) } else { Seen::in_state(thing.query(), WidgetState::On) };
        let check = on(&thing.place, Seen { color: thing.color.filter(|_| is_on), ..lit });
        return Ok(if is_on { check } else { absent(check) });
    } else if thing.kind == Some(WidgetKind::Lamp) && thing.color.is_some() && state == WidgetState::On {
        return Ok(on(&thing.place, Seen { color: thing.color, ..Seen::in_state(thing.query(), state) }));
    } else if let (Some(WidgetKind::Group), WidgetState::Enabled | WidgetState::Disabled) = (thing.kind, state) {
        return Ok(whole_group(thing, state));
    } else if thing.is_image || thing.color.is_some() || thing.kind.is_some_and(WidgetKind::is_container) {
        return Err(PhraseError::UnknownColoredThing { subject: format!("`{}`", thing.label) });
    }
    // An active button is one that is lit, or one that has just become usable.
    if let (Some(Button), "active" | "inactive") = (thing.kind, key) {
        let is_active = state == WidgetState::Selected;
        let usable = if is_active { WidgetState::Enabled } else { WidgetState::Disabled };
        let either = [(state, !is_active), (usable, is_active)];
        let any = either.map(|(state, new)| on(&thing.place, Seen { new, ..Seen::in_state(thing.query(), state) }));
        return Ok(Condition::Any { any: any.into(), at_least: None }.into());
    }
    // Without a kind, only the screen tells whether it is such a button.
    if thing.is_text() && thing.kind.is_none() && ["active", "inactive"].contains(&key) {
        let in_state = |state, new| on(&thing.place, Seen { new, ..Seen::in_state(thing.query(), state) });
        return Ok(match state {
            WidgetState::Selected => Condition::Any {
                any: vec![in_state(state, false), in_state(WidgetState::Enabled, true)],
                at_least: None,
            }
            .into(),
            _ => in_state(WidgetState::Inactive, false),
        });
    }
    // A setting that is "enabled" is on, and one that is "greyed out" may be either.
    let is_setting = ["on", "off", "enabled", "disabled", "activated", "deactivated"].contains(&key);
    let kind = match thing.kind {
        None | Some(Control) if thing.index.is_some() => Control,
        None | Some(Control) if is_setting && !means_lamp && (!thing.is_loose || state.is_on().is_none()) => Switch,
        Some(Switch) if !is_setting && state.is_on().is_none() && !thing.label.is_empty() => Control,
        Some(Page) if state.is_on() == Some(true) => return shown(reader, thing, Assertion::Shown),
        Some(Page) => Tab,
        kind => kind.unwrap_or(Control),
    };
    let query = Thing { kind: Some(kind), is_loose: thing.is_loose || means_lamp, ..thing.clone() }.query();
    Ok(on(&thing.place, Seen::in_state(query, state)))
}

/// A group is greyed out when nothing in it can be used.
fn whole_group(group: &Thing, state: WidgetState) -> Check {
    let inside = Place::related(Relation::Inside, group.query()).narrow(Query::widget(WidgetKind::Control, ""));
    let others = Seen { state: state.opposite(), count: Some(0), ..Seen::of(inside.clone()) };
    all(vec![on(&group.place, Seen::of(inside)), on(&group.place, others)])
}

pub fn valued(reader: &mut Reader, thing: &Thing, mut test: ValueTest) -> Read<Check> {
    use WidgetKind::{Control, Field, Item, Readout};
    // "Tap +, and it shows 5" is not about the plus.
    let any = (!test.is_about_text()).then(|| Thing { kind: Some(Readout), ..Thing::default() });
    let worked = reader.state.context.valued.clone().or(any).filter(|_| thing.was_tapped);
    let thing = &worked.as_ref().unwrap_or(thing).as_valued();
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
    // "The mode" has that very word for its label.
    let is_own_label =
        thing.kind == Some(Control) && thing.label.is_empty() && thing.index.is_none() && thing.only.is_none();
    let thing = &if is_own_label {
        Thing { label: thing.noun.clone(), is_loose: true, ..thing.clone() }
    } else {
        thing.clone()
    };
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
        Some(WidgetKind::Checkbox) if test.means_empty() => {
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
        Some(kind) if kind.has_value() || kind == WidgetKind::List && test.change.is_some() => kind,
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
        // "The gear indicator shows P" is about no lamp.
        Some(WidgetKind::Lamp) if thing.noun == "indicator" && !thing.label.is_empty() => Readout,
        Some(WidgetKind::Button)
            if !thing.label.is_empty()
                && reader.words.is("tile", Phrase(&[Token::word(&thing.noun)]))
                && !test.is_about_text() =>
        {
            Readout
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
